#include "base/json_edit.h"
#include "base/json_rewrite.h"
#include "base/random.h"
#include "support/support.h"

static Json *parse(Slice text) {
    Error error;
    Json *json = json_parse(text, &error);
    if (!json)
        fail_msg("%s in %.*s", error.message, SLICE_PRINT(text));
    return json;
}

static void assert_becomes(const char *before, const char *value, const char *after) {
    Json *json = parse(slice_of(value));
    Buffer out = {0};
    json_rewrite(slice_of(before), json, &out);
    buffer_print(&out, "%s", "");
    assert_string_equal(out.items, after);
    VEC_FREE(&out);
    json_object_put(json);
}

TEST(an_edit_changes_only_its_own_part) {
    assert_becomes("{ 'a' :1.50, /* why */ \"b\": 2 }", "{'a': 1.5, 'b': 3}",
                   "{ 'a' :1.50, /* why */ \"b\": 3 }");
    assert_becomes("\xef\xbb\xbf{\r\n\t\"a\": 1, // one\r\n}\r\n", "{'a': 1, 'b': [1, 2]}",
                   "\xef\xbb\xbf{\r\n\t\"a\": 1, // one\r\n\t\"b\": [1, 2],\r\n}\r\n");
    assert_becomes("{\n  \"a\": 1 // one\n}", "{'a': 1, 'b': {'c': true}}",
                   "{\n  \"a\": 1, // one\n  \"b\": { \"c\": true }\n}");
    assert_becomes("{\n  // first\n  \"a\": [1,2],\n  \"z\": 0\n}", "{'b': [1, 2], 'z': 0}",
                   "{\n  // first\n  \"b\": [1,2],\n  \"z\": 0\n}");
    assert_becomes("{ \"a\": [\"x\", \"y\"] }", "{'a': ['y']}", "{ \"a\": [\"y\"] }");
    assert_becomes("", "{'a': {}, 'b': null}", "{\n  \"a\": {},\n  \"b\": null\n}\n");
}

TEST(a_comment_that_goes_is_named) {
    Slice before = slice_of("{ \"a\": \"// text\", /* x */ \"b\": 1 /* x */ } // end");
    assert_int_equal(json_lost_comment(before, before).size, 0);
    assert_true(text_is(json_lost_comment(before, slice_of("{ /* x */ } // end")), "/* x */"));
}

// With a byte-order mark, CRLF, a comment at the end of each line, and trailing commas.
static void as_typed(Slice text, Buffer *out) {
    out->count = 0;
    buffer_print(out, "\xef\xbb\xbf");
    for (size_t i = 0; i < text.size; i++) {
        Slice next = text_trim((Slice){text.bytes + i, text.size - i});
        if (text.bytes[i] != '\n')
            buffer_append(out, &text.bytes[i], 1);
        else
            buffer_print(
                out, "%s // %zu\r\n",
                next.size && strchr("}]", next.bytes[0]) && !strchr(",{[", text.bytes[i - 1]) ? ","
                                                                                              : "",
                i);
    }
}

static void edit_at_random(Json *json, Random *random) {
    bool object = json_object_is_type(json, json_type_object);
    size_t count = object ? (size_t)json_object_object_length(json) : json_count(json),
           at = count ? random_next(random) % count : 0, index = 0;
    char *key = NULL, *fresh = string_format("k\"%d", random_between(random, 0, 1 << 30));
    if (object) {
        json_object_object_foreach (json, name, unused) {
            (void)unused;
            key = index++ == at ? string_copy(name) : key;
        }
    }
    Json *item = key ? json_member(json, key) : object ? NULL : json_item(json, at);
    int32_t choice = count ? random_between(random, 0, 7) : 0;
    if (choice > 2 &&
        (json_object_is_type(item, json_type_object) || json_object_is_type(item, json_type_array)))
        edit_at_random(item, random);
    else if (!object && choice == 1)
        json_object_array_del_idx(json, at, 1);
    else if (!object)
        json_object_array_put_idx(json, choice ? at : count, json_copy(json_item(json, 0)));
    else if (choice == 2)
        json_rename(json, key, fresh);
    else
        json_set(json, choice ? key : fresh,
                 choice == 1 ? NULL
                 : choice    ? json_object_new_string(fresh)
                             : json_as_list(item));
    free(key);
    free(fresh);
}

static void check_file(Slice text, Random *random) {
    Json *json = parse(text);
    Buffer before = {0}, after = {0};
    json_rewrite(text, json, &before);
    assert_int_equal(before.count, text.size);
    assert_memory_equal(before.items, text.bytes, text.size);
    for (int i = 0; i < 6; i++) {
        edit_at_random(json, random);
        json_rewrite(buffer_slice(&before), json, &after);
        Json *read = parse(buffer_slice(&after));
        assert_true(json_object_equal(read, json));
        json_object_put(read);
        before.count = 0;
        buffer_append(&before, after.items, after.count);
    }
    VEC_FREE(&before);
    VEC_FREE(&after);
    json_object_put(json);
}

TEST(every_shipped_file_keeps_its_bytes_and_reads_back_after_random_edits) {
    Random random = 7;
    Buffer typed = {0};
    size_t count = 0;
    VEC_EACH (file, &test_content()->files) {
        if (!text_ends_with(file->path, ".json") || pack_file_name(file, "import").size)
            continue;
        check_file(buffer_slice(&file->bytes), &random);
        as_typed(buffer_slice(&file->bytes), &typed);
        check_file(buffer_slice(&typed), &random);
        count++;
    }
    assert_true(count > 300);
    VEC_FREE(&typed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_changes_only_its_own_part),
        cmocka_unit_test(a_comment_that_goes_is_named),
        cmocka_unit_test(every_shipped_file_keeps_its_bytes_and_reads_back_after_random_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
