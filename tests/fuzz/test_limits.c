// Input past each limit that the docs state is refused, with little memory to do it in.
#include "base/os.h"
#include "content/catalogue.h"
#include "fuzz/target.h"
#include "import/map_checks.h"
#include "net/link.h"
#include "server/config.h"
#include "store/recording/blocks.h"
#include "support/scenario.h"

#include <event2/bufferevent.h>
#include <unistd.h>
#include <zlib.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer chose the name.
const char *__asan_default_options(void);
const char *__asan_default_options(void) {
    return "hard_rss_limit_mb=400:max_allocation_size_mb=64:quarantine_size_mb=16";
}
// NOLINTEND(bugprone-reserved-identifier)

// It holds until the next call.
static const char *repeated(const char *head, const char *part, int times, const char *tail) {
    static Buffer text;
    text.count = 0;
    buffer_print(&text, "%s", head);
    while (times--)
        buffer_append(&text, part, strlen(part));
    buffer_print(&text, "%s", tail);
    return text.items;
}

// It takes no room on the disk.
static const char *huge_file(const char *name, size_t size) {
    const char *path = test_file(name, "");
    assert_int_equal(truncate(path, (off_t)size), 0);
    return path;
}

static void refuse_map(const char *path, const char *cause) {
    assert_import_fails((const char *[]){path, NULL}, 0, cause);
}

static void refuse_art(const char *path, const char *cause) {
    Error error;
    assert_false(
        import_art(&(Strings){(char *[]){(char *)path}, 1, 1}, test_path("art"), NULL, &error));
    assert_contains(error.message, cause);
}

TEST(files_of_more_than_256_mib) {
    const char *maps[] = {"a.pmap", "a.dmm", "a.png", "a.vox", "a.tmx"},
               *art[] = {"a.dmi", "a.gltf", "a.glb"};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        refuse_map(huge_file(maps[i], FILE_SIZE_LIMIT + 1), "256 MiB");
    for (size_t i = 0; i < COUNT_OF(art); i++)
        refuse_art(huge_file(art[i], FILE_SIZE_LIMIT + 1), "256 MiB");
    Error error;
    test_file("huge/pack.json", "{\"name\": \"huge\"}");
    huge_file("huge/blocks/a.json", FILE_SIZE_LIMIT + 1);
    assert_null(test_content_with(test_path("huge"), &error));
    assert_contains(error.message, "256 MiB");
    Config config;
    assert_false(
        config_open(&config, huge_file("a.json", CONFIG_SIZE_LIMIT + 1), &(Options){0}, &error));
    assert_contains(error.message, "4 MiB");
    config_free(&config);
}

#define SPACE "\"a\" = (/turf/open/space,/area/space)\n"

TEST(maps_that_are_too_wide_or_too_full) {
    refuse_map(test_file("b.pmap", "pmap 1\nsize 2049 4 4\nend\n"), "2048");
    refuse_map(
        test_file("b.pmap", "pmap 1\nsize 2048 2048 2048\nat 0..2047 0..2047 hull*2048\nend\n"),
        "limit");
    refuse_map(test_file("b.dmm", repeated(SPACE "(1,1,1) = {\"\n", "a", 2049, "\n\"}")), "2048");
    refuse_map(
        test_file("b.dmm", repeated("\"a\" = (", "/obj/structure/cable,", 33,
                                    "/turf/open/floor,/area/station)\n(1,1,1) = {\"\na\n\"}")),
        "32 cables");
    char *key = string_copy(repeated("\"a\" = (", "/obj/structure/closet,", 500,
                                     "/turf/open/floor,/area/station)\n(1,1,1) = {\"\n")),
         *row = string_copy(repeated("", "a", 70, "\n"));
    refuse_map(test_file("b.dmm", repeated(key, row, 70, "\"}")), "2000000 entities");
    free(key);
    free(row);
    refuse_map(test_file("b.tmx", "<map orientation='orthogonal' width='2049' height='1' "
                                  "tilewidth='32' tileheight='32'><layer width='2049' height='1'>"
                                  "<data encoding='csv'>0</data></layer></map>"),
               "2048");
    // Two voxels, of which the second is moved 3,000 along.
    static const char vox[] =
        "VOX \x96\0\0\0MAIN\0\0\0\0\xd9\0\0\0SIZE\x0c\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0"
        "XYZI\x08\0\0\0\0\0\0\0\1\0\0\0\0\0\0\1"
        "nGRP\x14\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\2\0\0\0\1\0\0\0\2\0\0\0"
        "nSHP\x14\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0"
        "nTRN\x2e\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\1\0\0\0\xff\xff\xff\xff\xff\xff\xff\xff\1\0\0\0"
        "\1\0\0\0\2\0\0\0_t\x08\0\0\0"
        "3000 0 0";
    char bytes[sizeof vox];
    memcpy(bytes, vox, sizeof vox);
    bytes[16] = (char)(sizeof vox - 21);
    refuse_map(fuzz_file("b.vox", (Slice){bytes, sizeof vox - 1}), "2048 a side");
}

// A small picture whose header claims that size.
static const char *claiming(const char *name, uint32_t width, uint32_t height) {
    enum { HEADER = 12, HEADER_SIZE = 17 };
    Buffer png = {0};
    fuzz_picture(1, &png);
    memcpy(png.items + HEADER + 4,
           (uint32_t[]){__builtin_bswap32(width), __builtin_bswap32(height)}, 8);
    uint32_t sum = __builtin_bswap32((uint32_t)crc32(0, (Bytef *)png.items + HEADER, HEADER_SIZE));
    memcpy(png.items + HEADER + HEADER_SIZE, &sum, sizeof sum);
    const char *path = fuzz_file(name, buffer_slice(&png));
    VEC_FREE(&png);
    return path;
}

TEST(images_and_models_that_are_too_large) {
    refuse_map(claiming("c.png", 16385, 1), "16384");
    refuse_map(claiming("c.png", 8001, 8000), "64000000");
    refuse_art(claiming("c.dmi", 16384, 16384), "64000000");
    refuse_art(test_file("c.gltf", "{\"asset\": {\"version\": \"2.0\"}, "
                                   "\"accessors\": [{\"count\": 4000000}]}"),
               "1048576");
    Model model = {.joints = MODEL_JOINT_LIMIT + 1};
    Buffer bytes = {0};
    Error error;
    model_write(&model, &bytes);
    assert_false(model_read(buffer_slice(&bytes), &model, &error));
    assert_contains(error.message, "256");
    VEC_FREE(&bytes);
}

TEST(nesting_deeper_than_64) {
    Error error;
    assert_null(json_parse(slice_of(repeated("{\"a\":", "[", 100000, "")), &error));
    assert_contains(error.message, "too deep");
    refuse_map(test_file("d.dmm", repeated("\"a\" = (/turf{a = ", "list(", 100000, "")), "64");
    refuse_map(test_file("d.tmx", repeated("<map>", "<group>", 100000, "")), "64");
}

TEST(console_lines_that_ask_too_much) {
    Scenario world = scenario_start(NULL, "void");
    world.console.live = true;
    run(&world, "spawn crew 0 1 0");
    assert_contains(refuse(&world, "block 2000000001 0 0"), "2000000000");
    assert_contains(refuse(&world, "fill 0 0 0 700 700 700 hull"), "8192");
    assert_contains(refuse(&world, "lay cable 0 0 0 100000 0 0"), "100000");
    assert_contains(refuse(&world, "explode 0 0 0 65"), "64");
    assert_contains(refuse(&world, "tick 18001"), "18000");
    assert_contains(refuse(&world, "summon crew 0 0 0 501"), "500");
    assert_contains(refuse(&world, "%s", repeated("say ", "é", 501, "")), "500");
    assert_contains(refuse(&world, "%s", repeated("join ", "a", 33, "")), "32");
    assert_contains(
        refuse(&world, "%s", repeated("set 1 {\"label\": {\"name\": \"", "a", 256, "\"}}")), "255");
    Json *result = console_run(&world.console, slice_of(repeated("say ", "a", 65533, "")));
    assert_contains(text_at(result, "error"), "65536");
    json_object_put(result);
    scenario_end(&world);
}

// A zstd frame that claims that size, and has nothing.
static Slice bomb(uint64_t size) {
    static char frame[16] = "\x28\xb5\x2f\xfd\xe0";
    memcpy(frame + 5, &size, sizeof size);
    frame[13] = 1;
    return (Slice){frame, sizeof frame};
}

static void refuse_frame(uint32_t head, Slice bytes, const char *cause) {
    Network *network = network_create();
    Link *ours = NULL, *theirs = NULL;
    link_create_pair(network, &ours, &theirs);
    bufferevent_write(link_stream(ours), &(uint32_t){__builtin_bswap32(head)}, sizeof head);
    bufferevent_write(link_stream(ours), bytes.bytes, bytes.size);
    network_pump(network, 0);
    Error error;
    assert_int_equal(link_receive(theirs, test_content(), FRAME_LIMIT, &(Message){0}, &error),
                     RECEIVED_GARBAGE);
    assert_contains(error.message, cause);
    link_destroy(ours);
    link_destroy(theirs);
    network_destroy(network);
}

TEST(messages_of_more_than_a_mib_packed_or_not) {
    refuse_frame(2 * (FRAME_LIMIT + 1), slice_of("a"), "1048576");
    refuse_frame(UINT32_MAX, slice_of("a"), "1048576");
    refuse_frame(2 * 16 + 1, bomb(1 << 30), "cannot be unpacked");
}

TEST(packs_that_a_server_offers_past_what_a_client_takes) {
    const struct {
        int files;
        size_t size;
        const char *cause;
    } offers[] = {{1, LISTED_SIZE_LIMIT + 1, "64 MiB"},
                  {5, LISTED_SIZE_LIMIT, "256 MiB"},
                  {CATALOGUE_FILE_LIMIT + 1, 0, "32768"}};
    for (size_t i = 0; i < COUNT_OF(offers); i++) {
        Buffer text = {0};
        Digest digest = digest_of(slice_of(""));
        put_slice(&text, slice_of(""));
        for (int file = 0; file < offers[i].files; file++) {
            put_slice(&text, slice_of("audio/a.ogg"));
            put_slice(&text, slice_of("a"));
            put_unsigned(&text, offers[i].size);
            put_slice(&text, (Slice){(const char *)&digest, sizeof(Digest)});
        }
        Catalogue catalogue = {0};
        Error error;
        assert_false(catalogue_read(&catalogue, buffer_slice(&text), &error));
        assert_contains(error.message, offers[i].cause);
        catalogue_free(&catalogue);
        VEC_FREE(&text);
    }
}

TEST(a_block_of_a_recording_that_unpacks_to_too_much) {
    Error error;
    Slice frame = bomb(BLOCK_SIZE_LIMIT + 1);
    FILE *file = fopen(fuzz_file("e.rec", frame), "rb");
    assert_present(file);
    assert_false(
        blocks_read(file, &(BlockHead){.size = frame.size}, (Slice){0}, &(Buffer){0}, &error));
    fclose(file);
    assert_contains(error.message, "damaged");
}

TEST(scripts_that_take_too_much_memory_or_time) {
    Error error;
    test_file("greedy/pack.json", "{\"name\": \"greedy\"}");
    test_file("greedy/scripts/main.lua",
              "perigee.verb('hoard', 'Hoard', function() local all = {} "
              "for i = 1, 100 do all[i] = string.rep('a', 1 << 10):rep(1 << 10) end end)\n"
              "perigee.verb('spin', 'Spin', function() while true do end end)\n");
    Content *content = test_content_with(test_path("greedy"), &error);
    assert_ok(content, &error);
    for (int spins = 0; spins < 2; spins++) {
        Scenario world = scenario_start(content, "void");
        assert_contains(text_at(run(&world, spins ? "spin" : "hoard"), "events"),
                        spins ? "too long" : "64 MiB");
        scenario_end(&world);
    }
    content_destroy(content);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_of_more_than_256_mib),
        cmocka_unit_test(maps_that_are_too_wide_or_too_full),
        cmocka_unit_test(images_and_models_that_are_too_large),
        cmocka_unit_test(nesting_deeper_than_64),
        cmocka_unit_test(console_lines_that_ask_too_much),
        cmocka_unit_test(messages_of_more_than_a_mib_packed_or_not),
        cmocka_unit_test(packs_that_a_server_offers_past_what_a_client_takes),
        cmocka_unit_test(a_block_of_a_recording_that_unpacks_to_too_much),
        cmocka_unit_test(scripts_that_take_too_much_memory_or_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
