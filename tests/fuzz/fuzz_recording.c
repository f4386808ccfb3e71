// A recording. A changed block fails its checksum, so an input that has no signature is taken as
// plain blocks, each a kind, a tick and bytes, which are then written as a recorder would.
#include "base/os.h"
#include "console/scripts.h"
#include "fuzz/target.h"
#include "rules/rules.h"
#include "store/recording/blocks.h"
#include "support/hosted.h"

enum { MOST_TICKS = 30 };

static const char *write_blocks(Slice input) {
    Error error;
    const char *path = fuzz_file("a.rec", (Slice){0});
    FILE *file = blocks_create(path, &error);
    assert_ok(file, &error);
    for (Reader reader = {.rest = input}; reader_has_more(&reader);) {
        BlockKind kind = (BlockKind)take_below(&reader, BLOCK_KIND_COUNT);
        uint64_t tick = take_unsigned(&reader);
        assert_true(blocks_write(file, kind, tick, take_slice(&reader), (Slice){0}));
    }
    fclose(file);
    return path;
}

// It goes on after a difference, so as to reach what comes later.
static void try_input(Slice input) {
    Error error;
    Strings packs = {0};
    const char *path =
        input.size && input.bytes[0] == 'P' ? fuzz_file("a.rec", input) : write_blocks(input);
    Replay *replay = replay_open(path, &packs, &error);
    Sim *sim = replay ? replay_start(replay, game_rules, test_content(), &error) : NULL;
    if (sim && scripts_attach(sim, &error)) {
        replay_check_origin(replay, test_content(), &error);
        for (int tick = 0; tick < MOST_TICKS; tick++)
            replay_step(replay, sim, &error);
        sim_destroy(replay_seek(replay, sim, replay_span(replay).first_tick + 3, &error));
    }
    sim_destroy(sim);
    replay_close(replay);
    strings_free(&packs);
}

static void sow(Seeds *seeds) {
    Host host;
    Error error;
    const char *path = test_path("seed.rec");
    Scenario world = hosted_open(&host, "void", NULL, NULL, NULL);
    run(&world,
        "fill 0 0 0 3 2 3 hull\nfill 1 1 1 2 1 2 nothing\nair fill 1 1 1\nspawn crew 2 1 2");
    assert_ok(host.recorder = recorder_start(path, world.sim, &host.packs, &error), &error);
    run(&world, "walk 1 90 2\nspawn locker 1 1 1\ngive 1 steel 3\nworld_new other void\ntick 2\n"
                "world other\nfill 0 0 0 1 0 1 glass\ntick 1");
    hosted_close(&host, &world);
    assert_ok(os_read_file(path, seeds_add(seeds), &error), &error);

    FILE *file = fopen(path, "rb");
    BlockHeads heads = {0};
    Buffer bytes = {0}, *plain = seeds_add(seeds);
    assert_ok(file && blocks_list(file, &heads, &error), &error);
    VEC_EACH (head, &heads) {
        assert_ok(blocks_read(file, head, (Slice){0}, &bytes, &error), &error);
        put_unsigned(plain, head->kind);
        put_unsigned(plain, head->tick);
        put_slice(plain, buffer_slice(&bytes));
    }
    VEC_FREE(&bytes);
    VEC_FREE(&heads);
    fclose(file);
}

DEFINE_TARGET(recording);
