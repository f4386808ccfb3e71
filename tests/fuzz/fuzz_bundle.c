// Packs as a server sends them, or as a recording holds a reload.
#include "content/bundle.h"
#include "fuzz/small_pack.h"
#include "fuzz/target.h"
#include "rules/rules.h"

#define FIRST_FILES "\ffluids/water.json\n{\"title\": \"Water\"}\fscripts/a.lua\nlocal a = 1"

static Content *load(const char *text) {
    Strings mistakes = {0};
    Content *content = small_pack_load(slice_of(text), &mistakes);
    assert_string_equal(mistakes.count ? mistakes.items[0] : "", "");
    return content;
}

static void try_input(Slice input) {
    static const Content *before;
    before = before ? before : load(FIRST_FILES);
    Schema schema = rulebook_schema(game_rules);
    Content *content = bundle_read(&schema, before, input, &(Error){""});
    if (content) // a world is next to be made of it
        sim_destroy(sim_create(game_rules, content, (WorldState){0}));
    content_destroy(content);
}

static void sow(Seeds *seeds) {
    Content *before = load(FIRST_FILES),
            *now = load(FIRST_FILES "\fentities/a.json\n{\"title\": \"A\", \"tags\": [\"b\"]}");
    bundle_write(before, now, BUNDLE_EVERYTHING, seeds_add(seeds));
    bundle_write(before, now, BUNDLE_NO_SCRIPTS, seeds_add(seeds));
    content_destroy(before);
    content_destroy(now);
}

DEFINE_TARGET(bundle);
