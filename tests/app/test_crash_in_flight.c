// The real server is killed while the shuttle flies to and fro and the save is being written.
#include "support/program.h"
#include "support/voyage.h"

enum { KILLS = 16, FLIGHTS = 3, STEPS_PER_FLIGHT = 7, TICKS_PER_STEP = 37, CALLING_TICKS = 150 };

// Launches it and calls it back in turn, with a commit after each step of the flight.
static void write_flights(int helm, Buffer *lines) {
    for (int flight = 0; flight < FLIGHTS; flight++) {
        buffer_print(lines, "send %d use\ntick %d\n", helm, flight % 2 ? CALLING_TICKS : 0);
        for (int step = 0; step < STEPS_PER_FLIGHT; step++)
            buffer_print(lines, "tick %d\nsay step\nsave\n", TICKS_PER_STEP);
    }
}

TEST(wherever_the_server_dies_every_item_exists_exactly_once) {
    const char *fresh = test_path("fresh.save"), *path = test_path("crash.save");
    Host host;
    Error error;
    Scenario world = voyage_open(&host, &(Options){0}, fresh);
    voyage_dismiss_crew(&world);
    int locker = voyage_load_cargo(&world), helm = voyage_find(&world, "shuttle/helm");
    int tank = spawn(&world, "tank 30 1 58"), crew = spawn(&world, "crew " CABIN_CELL);
    run(&world, "fluid %d set oil 321", tank);
    uint64_t census = voyage_census(host.sim);
    voyage_close(&host, &world);
    Buffer bytes = {0}, lines = {0};
    assert_ok(os_read_file(fresh, &bytes, &error), &error);
    write_flights(helm, &lines);

    // Each is killed just as a commit begins, and most around the two crossings.
    const int steps[KILLS] = {1, 3, 4, 4, 4, 4, 4, 5, 7, 9, 11, 11, 11, 11, 12, 18};
    int below = 0;
    for (int kill = 0; kill < KILLS; kill++) {
        assert_ok(os_write_file(path, buffer_slice(&bytes), FILE_SHARED, &error), &error);
        Program *server = program_serve(WORDS(path), (char[32]){""});
        assert_true(process_write(&server->process, buffer_slice(&lines)));
        for (int step = 0; step < steps[kill]; step++)
            program_await(server, "<Host> step");
        os_sleep(0.002 * (kill % 5) * (kill % 5));
        process_stop(&server->process, true);
        program_finish(server);

        world = voyage_open(&host, &(Options){0}, path);
        assert_int_equal(voyage_census(host.sim), census);
        const char *where = voyage_world_of(host.sim, locker);
        assert_string_equal(voyage_world_of(host.sim, crew), where);
        below += strcmp(where, "planet") == 0;
        run(&world, "world %s", where);
        assert_int_equal(amount_at(run(&world, "fluid %d", tank), "cells", "oil"), 321);
        // The flight goes on from where it was.
        run(&world, "tick 450\nworld station");
        assert_string_equal(state_of(&world, helm),
                            strcmp(voyage_world_of(host.sim, locker), "planet") ? "docked"
                                                                                : "away");
        assert_int_equal(voyage_census(host.sim), census);
        voyage_close(&host, &world);
    }
    assert_in_range(below, 1, KILLS - 1);
    VEC_FREE(&bytes);
    VEC_FREE(&lines);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wherever_the_server_dies_every_item_exists_exactly_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
