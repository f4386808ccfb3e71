// Editing from text: the brushes, lines and links, the short rows of a .pmap, and the shipped
// levels.
#include "base/os.h"
#include "editor/script.h"
#include "store/pmap.h"
#include "support/support.h"

#define LEVELS PERIGEE_SOURCE_DIR "/tools/levels"

static char *text_of(const Map *map) {
    Buffer text = {0};
    pmap_write(map, &text);
    return text.items;
}

// The map of a pack whose name ends as the source's does, in whatever folder.
static const PackFile *map_made_from(const char *source) {
    const Content *content = test_content();
    for (NameId id = 1; id < names_count(&content->names[KIND_MAP]); id++) {
        const char *name = content_name(content, KIND_MAP, id), *slash = strrchr(name, '/');
        if (text_is((Slice){source, strcspn(source, ".")}, slash ? slash + 1 : name))
            return content_file(content, KIND_MAP, id);
    }
    test_fail(source, __FILE__, __LINE__);
}

TEST(each_level_source_gives_its_map) {
    Strings sources = {0};
    Error error;
    assert_ok(os_list_folder(LEVELS, &sources, &error), &error);
    assert_true(sources.count > 0);
    VEC_EACH (source, &sources) {
        if (!text_ends_with(*source, ".edit"))
            continue;
        char *path = string_format(LEVELS "/%s", *source);
        Buffer script = {0};
        assert_ok(os_read_file(path, &script, &error), &error);
        Map *map = script_edit(test_content(), NULL, buffer_slice(&script), &error);
        assert_ok(map, &error);
        char *text = text_of(map);
        const PackFile *file = map_made_from(*source);
        if (strlen(text) != file->bytes.count || memcmp(text, file->bytes.items, strlen(text)) != 0)
            fail_msg("run: perigee edit %s --script %s", file->origin, path);
        free(text);
        free(path);
        VEC_FREE(&script);
        map_destroy(map);
    }
    strings_free(&sources);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_level_source_gives_its_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
