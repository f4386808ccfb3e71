// The list of its packs' files that a server sends to a client.
#include "content/catalogue.h"
#include "fuzz/small_pack.h"
#include "fuzz/target.h"

static void try_input(Slice input) {
    Catalogue catalogue = {0};
    if (catalogue_read(&catalogue, input, &(Error){""}))
        assert_true(catalogue.total <= LISTED_TOTAL_LIMIT);
    catalogue_free(&catalogue);
}

static void sow(Seeds *seeds) {
    Strings mistakes = {0};
    Content *content =
        small_pack_load(slice_of("\ffluids/water.json\n{}\fentities/a.json\n{}"), &mistakes);
    Catalogue catalogue = {0};
    assert_true(catalogue_make(&catalogue, content, SIZE_MAX));
    buffer_append(seeds_add(seeds), catalogue.text.items, catalogue.text.count);
    catalogue_free(&catalogue);
    content_destroy(content);
    strings_free(&mistakes);
}

DEFINE_TARGET(catalogue);
