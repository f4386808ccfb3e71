// The catalogue that a server offers to a client that lacks one of its files.
#include "client/connection.h"
#include "content/catalogue.h"
#include "fuzz/small_pack.h"
#include "fuzz/target.h"

#define OWN_FILES "\ffluids/water.json\n{\"title\": \"Water\"}"
#define LACKING "{\"title\": \"A\", \"tags\": [\"b\"]}"

static Content *load(const char *text) {
    Strings mistakes = {0};
    Content *content = small_pack_load(slice_of(text), &mistakes);
    assert_int_equal(mistakes.count, 0);
    return content;
}

static void try_input(Slice input) {
    static const Content *own;
    own = own ? own : load(OWN_FILES);
    Network *network = network_create();
    Link *ours = NULL, *theirs = NULL;
    link_create_pair(network, &ours, &theirs);
    Connection *connection = connection_enter(theirs, &(Visitor){.name = "", .content = own}, 0);
    Digest digest = digest_of(input);
    link_put(ours, &(Message){MESSAGE_OFFER,
                              .offer = {.catalogue = digest_slice(&digest), .size = input.size}});
    link_put(ours, &(Message){MESSAGE_FILES, .words = {input}});
    link_put(ours, &(Message){MESSAGE_FILES, .words = {slice_of(LACKING)}});
    link_flush(ours);
    network_pump(network, 0);
    connection_update(connection, 0, &(Error){""});
    connection_destroy(connection);
    link_destroy(ours);
    network_destroy(network);
}

static void sow(Seeds *seeds) {
    Content *content = load(OWN_FILES "\fentities/a.json\n" LACKING);
    Catalogue catalogue = {0};
    catalogue_make(&catalogue, content, SIZE_MAX);
    buffer_append(seeds_add(seeds), catalogue.text.items, catalogue.text.count);
    catalogue_free(&catalogue);
    content_destroy(content);
}

DEFINE_TARGET(fetch);
