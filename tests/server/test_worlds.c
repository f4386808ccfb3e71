// Several worlds in one save, and the shuttle between two of them.
#include "sim/worlds.h"
#include "support/hosted.h"
#include "support/party.h"
#include "support/voyage.h"
#include "world/land.h"

#include <sqlite3.h>
#include <stdio.h>

#define FLIGHT_SECONDS 8.5
enum { FLIGHT_TICKS = 255 };

static void end_and_verify(Party *party, Host *host, const char *recording) {
    Error error;
    party->world.sim = NULL; // it is the host's
    party_end(party);
    assert_ok(host_finish(host, &error), &error);
    assert_ok(replayed_worlds_hash(recording, host->content, &error) == worlds_hash(host->sim),
              &error);
    host_close(host);
}

static int board(Party *party, const Guest *guest, const char *position) {
    int body = (int)guest->connection->self;
    run(&party->world, "set %d {\"place\": {\"position\": [%s]}}", body, position);
    return body;
}

static void assert_hears(Guest *guest, const char *part) {
    char *heard = guest_heard(guest);
    assert_contains(heard, part);
    free(heard);
}

static void assert_stands_in(const Guest *guest, const Sim *sim, double height) {
    const Connection *connection = guest->connection;
    EntityRef body = sim_find(sim, connection->self);
    assert_false(guest->ended);
    assert_present(body.slot);
    assert_int_equal(connection->sim->state.kind, sim->state.kind);
    assert_near(body_of(sim->entities, body)->size.y, height, 0);
    assert_near(vec3_distance(prediction_position(&connection->prediction),
                              place_of(sim->entities, body)->position),
                0, 0.1); // they may be being shoved
}

TEST(players_fly_down_and_back_with_cargo_while_one_stays_behind) {
    Host host;
    Options options = {.record = test_path("trip.rec")};
    Party *party = party_start(voyage_open(&host, &options, NULL), 8);
    Scenario *world = &party->world;
    voyage_dismiss_crew(world);
    int locker = voyage_load_cargo(world), helm = voyage_find(world, "shuttle/helm");
    Guest *pilot = party_join(party, "a.key", "Ada"), *stayer = party_join(party, "b.key", "Bo"),
          *sleeper = party_join(party, "c.key", "Cy");
    int ada = board(party, pilot, "30.5, 1, 60.5"), cy = board(party, sleeper, "29.5, 1, 59.5");
    party_leave(sleeper);
    uint64_t census = voyage_census(host.sim);
    run(world, "face %d 30.5 1.4 62.6\nsend %d use", ada, helm);
    party_wait(party, 4);
    assert_int_equal(worlds_of(host.sim)->count, 1);
    assert_true(vec3_distance(pilot->connection->prediction.tremor, vec3(0, 0, 0)) > 0);
    party_wait(party, FLIGHT_SECONDS - 4);

    Sim *planet = worlds_find(host.sim, slice_of("planet"));
    assert_present(planet);
    assert_stands_in(pilot, planet, 1.8);
    assert_stands_in(stayer, host.sim, 0.9);
    assert_false(sim_find(stayer->connection->sim, (EntityId)ada).slot);
    assert_true(sim_find(pilot->connection->sim, (EntityId)locker).slot);
    assert_string_equal(voyage_world_of(host.sim, cy), "planet");
    assert_int_equal(voyage_census(host.sim), census);
    assert_int_equal(planet->state.tick, host.sim->state.tick);
    assert_hears(stayer, "Ada travelled to planet");
    assert_contains(refuse(world, "get %d", ada), "is in the world planet");

    // They talk, each walks in their own world, and names stay unique.
    Vec3 before = position_of(world, (int)stayer->connection->self);
    stayer->connection->controls.forward = 1;
    connection_send(pilot->connection, MESSAGE_CHAT, slice_of("Trees!"));
    connection_send(stayer->connection, MESSAGE_LINE, slice_of("who"));
    party_wait(party, 0.5);
    stayer->connection->controls.forward = 0;
    assert_true(vec3_distance(before, position_of(world, (int)stayer->connection->self)) > 0.5);
    assert_hears(stayer, "in.Ada: \"planet\"");
    assert_hears(pilot, "Ada: Trees!");
    assert_stands_in(party_join(party, "c.key", ""), planet, 1.8);
    assert_stands_in(party_join(party, "d.key", "Ada"), host.sim, 0.9);
    party_wait(party, 0.1);
    assert_hears(pilot, "Ada 2 joined");
    census = voyage_census(host.sim); // the newcomer has brought some

    // The one who stayed calls it back.
    assert_string_equal(state_of(world, helm), "away");
    run(world, "send %d use", voyage_find(world, "shuttle/hatch"));
    for (int i = 0; i < 2 * FLIGHT_TICKS && !sim_find(host.sim, (EntityId)ada).slot; i++)
        party_wait(party, TICK_SECONDS);
    assert_near(position_of(world, ada).z, 60.5, 0.1); // before the crew push past her
    party_wait(party, 0.2);
    assert_stands_in(pilot, host.sim, 0.9);
    assert_string_equal(voyage_world_of(host.sim, locker), "station");
    party_wait(party, 3.5); // for it to land
    assert_string_equal(state_of(world, voyage_find(world, "shuttle/hatch")), "open");
    assert_int_equal(voyage_census(host.sim), census);
    end_and_verify(party, &host, options.record);
}

static int64_t in_all_worlds(Scenario *world, const char *verb, const char *key, const char *name) {
    int64_t total = 0;
    VEC_EACH (each, worlds_of(world->sim))
        total += amount_at(run(world, "world %s\n%s", world_name(*each), verb), key, name);
    run(world, "world station");
    return total;
}

TEST(saving_and_loading_throughout_a_trip_equals_never_stopping_and_spills_nothing) {
    Host steady_host, host;
    const char *path = test_path("stopping.save");
    Scenario steady = voyage_open(&steady_host, &(Options){0}, NULL),
             stopping = voyage_open(&host, &(Options){0}, path);
    voyage_load_cargo(&steady);
    voyage_load_cargo(&stopping);
    int helm = voyage_find(&steady, "shuttle/helm");
    int64_t plasma = in_all_worlds(&steady, "air total", "held", "plasma");
    // The stops fall before, at and after the tick of each crossing.
    const int legs[] = {100, 40, 1, 1, 120, 0, 292, 1, 100};
    for (size_t i = 0; i < COUNT_OF(legs); i++) {
        for (int which = 0; which < 2; which++) {
            if (!i || !legs[i])
                run(which ? &steady : &stopping, "send %d use", helm);
            run(which ? &steady : &stopping, "tick %d", legs[i]);
        }
        assert_int_equal(voyage_close(&host, &stopping), worlds_hash(steady.sim));
        stopping = voyage_open(&host, &(Options){0}, path);
        assert_int_equal(worlds_hash(host.sim), worlds_hash(steady.sim));
        assert_int_equal(in_all_worlds(&steady, "air total", "held", "plasma"), plasma);
        if (legs[i])
            continue;
        run(&stopping, "world planet");
        assert_string_equal(text_at(run(&stopping, "fluid total"), "cells"), "{\"oil\":321}");
        assert_true(amount_at(run(&stopping, "air total"), "held", "plasma") > 0);
        assert_int_equal(sum_at(run(&stopping, "world station\nfluid total"), "spilled"), 0);
    }
    assert_string_equal(state_of(&stopping, helm), "docked");
    voyage_close(&host, &stopping);
    voyage_close(&steady_host, &steady);
}

TEST(from_any_new_planet_one_can_walk_aboard_and_reach_the_station_even_after_a_reset) {
    for (int seed = 1; seed <= 4; seed++) {
        Host host;
        Scenario world = voyage_open(
            &host, &(Options){.world = "planet", .seed = seed, .given = WITH(SEED)}, NULL);
        int helm = voyage_find(&world, "shuttle/helm");
        Int3 at = vec3_cell(position_of(&world, helm));
        assert_true(vec3_distance(vec3_of(at), vec3_of(land_spawn(host.sim->grid->land))) < 50);
        assert_false(grid_solid(host.sim->grid, land_spawn(host.sim->grid->land)));
        int crew = spawn(&world, "crew %d %d %d", at.x, at.y, at.z - 7);
        int rider =
            spawn(&world, "crew %d %d %d", at.x + 1, at.y, at.z); // where the engine will be
        if (seed == 1)
            run(&world, "land reset planet 99");
        run(&world, "walk %d 180 60\nface %d %f %f %f\nuse %d\ntick %d", crew, crew, at.x + 0.5,
            at.y + 0.6, at.z + 0.7, crew, FLIGHT_TICKS);
        assert_string_not_equal(text_at(run(&world, "world station\nget %d", rider), "cell"),
                                "[31,1,62]");
        run(&world, "remove %d", rider);
        run(&world, "walk %d 0 90", crew);
        // One of the crew may be in the way at first, or have opened the next door.
        const Sim *station = world.console.sim;
        assert_true(place_of(station->entities, sim_find(station, (EntityId)crew))->position.z <
                    57);
        assert_int_equal(world.console.sim->state.seed, seed);
        voyage_close(&host, &world);
    }
}

TEST(the_console_lists_makes_and_switches_worlds_and_sends_things_there) {
    Host host;
    const char *path = test_path("many.save");
    Scenario world = voyage_open(&host, &(Options){.world = "void"}, path);
    int locker = spawn(&world, "locker 1 1 1");
    run(&world, "give %d wood 3\nworld new attic void\nworld new cellar void", locker);
    assert_contains(refuse(&world, "world new Attic void"), "already a world");
    assert_contains(refuse(&world, "world plnet"), "did you mean \"planet\"");
    assert_contains(refuse(&world, "travel 99 planet"), "no entity 99");
    assert_contains(refuse(&world, "travel %d void", locker), "already there");
    assert_string_equal(text_at(run(&world, "worlds"), "worlds"),
                        "{\"void\":\"void\",\"attic\":\"void\",\"cellar\":\"void\"}");
    int first = spawn(&world, "chair 0 1 0");
    run(&world, "world attic");
    assert_int_equal(spawn(&world, "chair 0 1 0"), first + 1);
    // There and back and on again, all within one commit.
    run(&world, "save\ntravel %d cellar\ntravel %d void\ntravel %d attic", locker, locker, locker);
    uint64_t hash = voyage_close(&host, &world);

    Error error;
    assert_false(host_open(&host, &(Options){.world = "planet"}, path, 0, &error));
    assert_contains(error.message, "conflicts with --world");
    world = voyage_open(&host, &(Options){.world = "void"}, path);
    assert_int_equal(strtoull(text_at(run(&world, "hash"), "hash"), NULL, 16), hash);
    assert_string_equal(text_at(run(&world, "world attic\ninventory %d", locker), "items"),
                        "{\"wood\":3}");
    voyage_close(&host, &world);
}

static char *write_moon_pack(void) {
    test_file("moon/pack.json", "{\"name\": \"moon\", \"depends\": [\"station\"]}");
    test_file("moon/worlds/moon.json", "{\"inherits\": \"planet\", \"gravity\": 4}");
    test_file("moon/entities/cheese.json", "{\"inherits\": \"rock\"}");
    test_file("moon/entities/moon_landing.json",
              "{\"components\": {\"landing\": {\"world\": \"moon\", \"map\": \"maps/pad\"}}}");
    test_file("moon/maps/pad.pmap",
              "pmap 1\nsize 3 4 5\nat 0..2 0..4 concrete\nplace 1 1 4 shuttle/lander_helm 0 "
              "{\"berth\": {\"route\": \"moon\", \"world\": \"void\"}}\nend\n");
    return (char *)test_path("moon");
}

TEST(a_mods_world_and_what_it_put_in_a_locker_wait_for_its_return) {
    char *pack = write_moon_pack();
    Options plain = {.world = "void"}, modded = {.world = "void", .packs = {&pack, 1, 1}};
    const char *path = test_path("moon.save");
    Host host;
    Scenario world = voyage_open(&host, &modded, path);
    run(&world, "fill -9 0 -9 9 0 9 hull");
    int helm = spawn(&world, "shuttle/helm 0 1 4 {'berth': {'route': 'moon', 'world': 'moon'}}");
    int crate = spawn(&world, "locker 0 1 2"), locker = spawn(&world, "locker 5 1 5");
    run(&world, "give %d wood 3\ngive %d cheese 2\nsend %d use\ntick %d", crate, locker, helm,
        FLIGHT_TICKS);
    assert_string_equal(voyage_world_of(host.sim, crate), "moon");
    voyage_close(&host, &world);

    world = voyage_open(&host, &plain, path);
    assert_string_equal(text_at(run(&world, "worlds"), "worlds"),
                        "{\"void\":\"void\",\"moon\":null}");
    assert_contains(refuse(&world, "world new moon void"), "needs a pack");
    int rock = spawn(&world, "rock 0 1 2");
    run(&world, "send %d use\ntick %d\nsend %d use\ntick %d", helm, FLIGHT_TICKS, helm,
        FLIGHT_TICKS);
    assert_string_equal(state_of(&world, helm), "docked");
    assert_string_equal(voyage_world_of(host.sim, rock), "void");
    run(&world, "world new attic void\ntravel %d attic", locker);
    voyage_close(&host, &world);

    world = voyage_open(&host, &modded, path);
    assert_string_equal(text_at(run(&world, "world moon\ninventory %d", crate), "items"),
                        "{\"wood\":3}");
    assert_int_equal(world.console.sim->state.tick, host.sim->state.tick);
    assert_string_equal(text_at(run(&world, "world attic\ninventory %d", locker), "items"),
                        "{\"cheese\":2}");
    voyage_close(&host, &world);
}

TEST(a_reload_reaches_every_world_or_none_and_the_dead_start_again_where_they_died) {
    char *pack = write_moon_pack();
    Options options = {.world = "void", .packs = {&pack, 1, 1}, .record = test_path("reload.rec")};
    Host host;
    Error error;
    Party *party = party_start(voyage_open(&host, &options, test_path("reload.save")), 8);
    Scenario *world = &party->world;
    Guest *here = party_join(party, "a.key", "Ada"), *there = party_join(party, "b.key", "Bo");
    int bo = (int)there->connection->self;
    world->console.player = (EntityId)bo; // as at the console in the game
    run(world, "give %d cheese 1\nworld moon", bo);
    party_wait(party, 0.5);
    remove(test_path("moon/entities/cheese.json"));
    assert_false(host_reload(&host, &error));
    assert_ptr_equal(host.sim->content, host.content);
    test_file("moon/entities/cheese.json", "{\"inherits\": \"rock\", \"title\": \"Brie\"}");
    assert_ok(host_reload(&host, &error), &error);
    party_wait(party, 1);
    assert_stands_in(here, host.sim, 0.9);
    assert_stands_in(there, world->console.sim = worlds_find(host.sim, slice_of("moon")), 1.8);
    assert_int_equal(there->connection->content->hash, host.reloaded->hash);

    run(world, "send %d die\nrespawn %d", bo, bo);
    party_wait(party, 1);
    assert_stands_in(there, world->console.sim, 1.8);
    end_and_verify(party, &host, options.record);
}

TEST(a_save_of_format_2_opens_whole_and_takes_more_worlds) {
    Host host;
    const char *path = test_path("second.save");
    Scenario world = voyage_open(&host, &(Options){.world = "void"}, path);
    run(&world,
        "fill 0 0 0 4 3 4 hull\nfill 1 1 1 3 2 3 nothing\nair fill 1 1 1\nspawn rock 2 1 2");
    uint64_t hash = voyage_close(&host, &world);
    sqlite3 *database = NULL;
    sqlite3_open(path, &database);
    assert_int_equal(sqlite3_exec(database, "PRAGMA user_version = 2", NULL, NULL, NULL),
                     SQLITE_OK);
    sqlite3_close(database);
    world = voyage_open(&host, &(Options){0}, path);
    assert_int_equal(worlds_hash(host.sim), hash);
    run(&world, "travel %d planet", voyage_find(&world, "rock"));
    hash = voyage_close(&host, &world);
    world = voyage_open(&host, &(Options){0}, path);
    assert_int_equal(voyage_close(&host, &world), hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(players_fly_down_and_back_with_cargo_while_one_stays_behind),
        cmocka_unit_test(
            saving_and_loading_throughout_a_trip_equals_never_stopping_and_spills_nothing),
        cmocka_unit_test(
            from_any_new_planet_one_can_walk_aboard_and_reach_the_station_even_after_a_reset),
        cmocka_unit_test(the_console_lists_makes_and_switches_worlds_and_sends_things_there),
        cmocka_unit_test(a_mods_world_and_what_it_put_in_a_locker_wait_for_its_return),
        cmocka_unit_test(
            a_reload_reaches_every_world_or_none_and_the_dead_start_again_where_they_died),
        cmocka_unit_test(a_save_of_format_2_opens_whole_and_takes_more_worlds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
