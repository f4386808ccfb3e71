// JSON as people type it. Writing a changed value over its text must give text with that value.
#include "base/json_edit.h"
#include "base/json_rewrite.h"
#include "fuzz/target.h"

static void try_input(Slice input) {
    Error error;
    Json *json = json_parse(input, &error);
    json = json ? json : json_object_new_object();
    json_set(json, "title", json_object_new_string("Changed"));
    json_set(json, "inherits", NULL);
    Buffer text = {0};
    json_rewrite(input, json, &text);
    json_lost_comment(input, buffer_slice(&text));
    Json *again = json_parse(buffer_slice(&text), &error);
    assert_ok(again, &error);
    assert_string_equal(json_words(json_member(again, "title")), "Changed");
    json_object_put(again);
    json_object_put(json);
    VEC_FREE(&text);
}

static void sow(Seeds *seeds) {
    seeds_add_text(seeds, "\xef\xbb\xbf// A note.\r\n{'Title': 'a\\u00e9', /* b */ "
                          "'inherits': [1, -2.5e3, null,],\r\n}");
    seeds_add_text(seeds, "{'a': {'b': 1} /* never closed }");
    seeds_add_text(seeds, "{/** a **/ 'title': 1 /* b */}");
    seeds_add_shipped(seeds, "machines", 600);
}

DEFINE_TARGET(json);
