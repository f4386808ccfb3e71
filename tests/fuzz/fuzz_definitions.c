// The JSON files of a pack, of every kind, as fuzz/small_pack.h spells them.
#include "fuzz/small_pack.h"
#include "fuzz/target.h"

static void try_input(Slice input) {
    Strings mistakes = {0};
    content_destroy(small_pack_load(input, &mistakes));
    strings_free(&mistakes);
}

// The first two of each folder.
static void sow(Seeds *seeds) {
    Table taken = {0};
    VEC_EACH (file, &test_content()->files) {
        Slice folder = {file->path, strcspn(file->path, "/")};
        if (text_ends_with(file->path, ".json") && !text_is(folder, "import") &&
            file->bytes.count < 6000 && table_count(&taken, names_key(folder), true) <= 2)
            small_pack_around(file, seeds_add(seeds));
    }
    table_free(&taken);
}

DEFINE_TARGET(definitions);
