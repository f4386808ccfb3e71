// What a client makes of a server that is not as it should be. The test plays the server.
#include "base/os.h"
#include "client/joining/entrance.h"
#include "content/catalogue.h"
#include "support/support.h"

typedef struct {
    Network *network;
    Link *server;
    Connection *connection;
    Error trouble;
} Call;

static Call call_open(void) {
    Call call = {.network = network_create()};
    Link *theirs = NULL;
    link_create_pair(call.network, &call.server, &theirs);
    call.connection = connection_enter(
        theirs, &(Visitor){"Ada", test_content(), .cache = {test_path("cache"), PACK_CACHE_LIMIT}},
        0);
    return call;
}

// Returns whether the client goes on.
static bool say(Call *call, Message message) {
    link_put(call->server, &message);
    link_flush(call->server);
    network_pump(call->network, 0);
    return connection_update(call->connection, 0, &call->trouble);
}

static void call_close(Call *call, const char *trouble) {
    assert_contains(call->trouble.message, trouble);
    connection_destroy(call->connection);
    link_destroy(call->server);
    network_destroy(call->network);
}

static bool offer(Call *call, Digest digest, uint64_t size) {
    return say(
        call, (Message){MESSAGE_OFFER, .offer = {slice_of("9.9"), 1, digest_slice(&digest), size}});
}

// Offers and sends a catalogue of that many files, all of that path and size, and named as `bytes`.
static bool list(Call *call, const char *path, uint64_t size, int count, const char *bytes) {
    Buffer text = {0};
    Digest digest = digest_of(slice_of(bytes));
    put_slice(&text, (Slice){"\1\0\0\0", 4});
    while (count--) {
        put_slice(&text, slice_of(path));
        put_slice(&text, slice_of("mod"));
        put_unsigned(&text, size);
        put_slice(&text, digest_slice(&digest));
    }
    bool ok = offer(call, digest_of(buffer_slice(&text)), text.count);
    for (size_t at = 0; ok && at < text.count; at += 1 << 16)
        ok = say(call, (Message){MESSAGE_FILES,
                                 .words = {{text.items + at, MIN(text.count - at, 1 << 16)}}});
    VEC_FREE(&text);
    return ok;
}

TEST(packs_past_a_limit_or_with_a_script_are_refused_before_a_file_is_fetched) {
    static const struct {
        const char *path;
        uint64_t size;
        int count;
        const char *trouble;
    } cases[] = {{"audio/a.wav", LISTED_SIZE_LIMIT + 1, 1, "larger than the limit of 64 MiB"},
                 {"audio/a.wav", LISTED_SIZE_LIMIT, 5, "larger than the limit of 256 MiB"},
                 {"audio/a.wav", 1, CATALOGUE_FILE_LIMIT + 1, "limit of 32768 files"},
                 {"Scripts/main.lua", 1, 1, "takes only data"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Call call = call_open();
        assert_false(list(&call, cases[i].path, cases[i].size, cases[i].count, "x"));
        call_close(&call, cases[i].trouble);
    }
    Call call = call_open();
    assert_false(offer(&call, (Digest){{0}}, UINT64_MAX));
    call_close(&call, "larger than the limit of 8 MiB");
}

static bool is_cached(const PackCache *cache, const char *text) {
    char *bytes = pack_cache_find(cache, digest_of(slice_of(text)), strlen(text));
    bool found = bytes;
    free(bytes);
    return found;
}

TEST(a_server_chooses_neither_what_a_digest_holds_nor_where_it_is_kept) {
    Call call = call_open();
    assert_true(list(&call, "blocks/a.json", 4, 1, "good"));
    assert_false(say(&call, (Message){MESSAGE_FILES, .words = {slice_of("evil")}}));
    call_close(&call, "not the one that it offered");
    PackCache cache = {test_path("cache"), PACK_CACHE_LIMIT};
    assert_false(is_cached(&cache, "good") || is_cached(&cache, "evil"));

    call = call_open();
    assert_true(list(&call, "blocks/b.json", 4, 1, "good"));
    assert_false(say(&call, (Message){MESSAGE_FILES, .words = {slice_of("good, and more")}}));
    call_close(&call, "not asked for");

    call = call_open();
    assert_true(list(&call, "../escaped.json", 2, 1, "{}"));
    assert_false(say(&call, (Message){MESSAGE_FILES, .words = {slice_of("{}")}}));
    call_close(&call, "the server runs Perigee 9.9");
    assert_int_equal(os_path_kind(test_path("escaped.json")), PATH_MISSING);
    assert_true(is_cached(&cache, "{}"));
}

TEST(a_full_cache_gives_up_its_own_files_and_no_others) {
    PackCache cache = {test_path("small"), 40000};
    const char *note = test_file("small/notes.txt", "mine");
    for (int i = 0; i < 50; i++) {
        char *text = string_format("%1000d", i);
        pack_cache_make_room(&cache, 1, strlen(text));
        pack_cache_keep(&cache, digest_of(slice_of(text)), slice_of(text));
        assert_true(is_cached(&cache, text));
        free(text);
    }
    Strings names = {0};
    assert_true(os_list_folder(cache.folder, &names, &(Error){""}));
    assert_int_equal(names.count, 40000 / (1000 + 4096) + 1);
    assert_int_equal(os_path_kind(note), PATH_FILE);
    strings_free(&names);
}

TEST(a_refusal_says_what_can_be_done_about_it) {
    static const struct {
        const char *goodbye, *trouble;
        Ending ending;
    } cases[] = {{"update it (the server speaks protocol 900 and this game speaks 5)", "update it",
                  ENDING_VERSION},
                 {"the server speaks protocol 4 and this game speaks 5", "the server is older",
                  ENDING_VERSION},
                 {"you are banned: fire", "you are banned: fire", ENDING_GOODBYE},
                 {"", "disconnected", ENDING_GOODBYE}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Call call = call_open();
        assert_false(say(&call, (Message){MESSAGE_GOODBYE, .words = {slice_of(cases[i].goodbye)}}));
        assert_int_equal(call.connection->ending, cases[i].ending);
        call_close(&call, cases[i].trouble);
    }
    Call call = call_open();
    assert_false(
        say(&call, (Message){MESSAGE_TRANSFER, .transfer = {slice_of("127.0.0.1:1"), {0}}}));
    assert_int_equal(call.connection->ending, ENDING_OTHER);
    call_close(&call, "malformed address or key");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(packs_past_a_limit_or_with_a_script_are_refused_before_a_file_is_fetched),
        cmocka_unit_test(a_server_chooses_neither_what_a_digest_holds_nor_where_it_is_kept),
        cmocka_unit_test(a_full_cache_gives_up_its_own_files_and_no_others),
        cmocka_unit_test(a_refusal_says_what_can_be_done_about_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
