// A save's file. What its rows hold has the targets chunk, bulk, recipe and entity.
#include "base/os.h"
#include "fuzz/target.h"
#include "rules/rules.h"
#include "support/hosted.h"

static void try_input(Slice input) {
    Error error;
    Save *save = save_open(fuzz_file("a.save", input), &error);
    Sim *sim =
        save && save_has_world(save) ? save_load(save, game_rules, test_content(), &error) : NULL;
    if (sim)
        sim_tick(sim);
    save_close(save);
    sim_destroy(sim);
}

static void sow(Seeds *seeds) {
    Host host;
    Error error;
    const char *path = test_path("seed.save");
    Scenario world = hosted_open(&host, "void", NULL, path, NULL);
    run(&world, "fill 0 0 0 3 2 3 hull\nfill 1 1 1 2 1 2 nothing\nair fill 1 1 1\n"
                "spawn locker 1 1 1\nspawn crew 2 1 2\ngive 2 steel 3\ntick 2");
    hosted_close(&host, &world);
    assert_ok(os_read_file(path, seeds_add(seeds), &error), &error);
}

DEFINE_TARGET(save);
