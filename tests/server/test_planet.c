#include "base/os.h"
#include "base/random.h"
#include "sim/ground.h"
#include "sim/hash.h"
#include "sim/players.h"
#include "support/hosted.h"
#include "support/meadow.h"
#include "support/party.h"

TEST(flying_far_keeps_memory_flat_and_the_save_small) {
    Host host;
    const char *path = test_path("flight.save");
    Scenario world = hosted_open(&host, "planet", NULL, path, NULL);
    int flier = entity_in(run(&world, "spawn crew 0 200 0"));
    run(&world, "fly %d", flier);
    size_t most_chunks = 0, most_entities = 0;
    for (int tick = 0; position_of(&world, flier).x < 20000; tick++) {
        assert_true(submit_walk(world.sim,
                                (Walk){(EntityId)flier, .forward = 1, .run = true, .yaw = 90}, NULL,
                                &(Error){""}));
        sim_tick(world.sim);
        if (tick % 150 == 0)
            run(&world, "save");
        most_chunks = MAX(most_chunks, world.sim->grid->chunks.count);
        most_entities = MAX(most_entities, world.sim->entities->count);
        assert_true(tick < 20000);
    }
    assert_in_range(most_chunks, 1, 400);
    assert_in_range(most_entities, 50, 600);
    hosted_close(&host, &world);
    assert_in_range(os_file_size(path), 1, 200 << 10);
}

TEST(a_hut_and_the_ground_under_it_outlast_a_restart_and_an_edit_of_the_land) {
    Host host;
    const char *path = test_path("hut.save");
    Scenario world = hosted_open(&host, "meadow", meadow_pack(""), path, NULL);
    run(&world, "spawn crew 0 1 0\nfill 2 1 2 6 4 6 planks\nfill 3 1 3 5 3 5 nothing\nfill 64 -64 "
                "64 95 -33 95 nothing\n"
                "give 1 crystal\nhold 1 crystal\ndrop 1\ntick 60");
    int trees = count_tagged(&world, "tree");
    run(&world, "remove %s",
        json_text(json_object_array_get_idx(json_get(world.result, "entities"), 0)));
    put_at(&world, 1, 9000.5, 1, 0.5);
    run(&world, "tick 30");
    uint64_t hash = hosted_close(&host, &world);

    world = hosted_open(&host, "meadow", meadow_pack(", \"inland_height\": 50"), path, NULL);
    assert_int_equal(sim_hash(world.sim), hash);
    put_at(&world, 1, 0.5, 1, 0.5);
    run(&world, "tick 30");
    assert_string_equal(block_at(&world, 2, 4, 2), "planks");
    assert_string_equal(block_at(&world, 70, -40, 70), "nothing");
    assert_string_equal(block_at(&world, -700, 0, 700), "grass");
    assert_int_equal(count_tagged(&world, "tree"), trees - 1);
    assert_int_equal(count_tagged(&world, "crystal"), 1);

    meadow_pack(", \"inland_height\": 60");
    Error error;
    assert_ok(host_reload(&host, &error), &error);
    assert_string_equal(block_at(&world, -900, 0, 700), "grass");
    run(&world, "land reset");
    hosted_close(&host, &world);
    world = hosted_open(&host, "meadow", meadow_pack(""), path, NULL);
    assert_string_equal(block_at(&world, -900, 20, 700), "stone");
    assert_string_equal(block_at(&world, 2, 4, 2), "planks");
    hosted_close(&host, &world);
}

static void play(Scenario *world, int crew, Random *random) {
    Int3 at = vec3_cell(position_of(world, crew));
    at = int3_add(at, int3(random_between(random, -20, 20), random_between(random, -6, 1),
                           random_between(random, -20, 20)));
    static const char *const blocks[] = {"nothing", "nothing", "water", "stone"};
    int32_t dice = random_between(random, 0, 19);
    if (dice < 12)
        run(world, "fill %d %d %d %d %d %d %s", at.x, at.y, at.z, at.x + dice, at.y + 1, at.z + 2,
            blocks[dice % 4]);
    else if (dice == 12)
        put_at(world, crew, at.x + 70.5, 40, at.z + 0.5);
    else if (dice == 13)
        run(world, "explode %d %d %d 3", at.x + 30, at.y, at.z);
    run(world, "jump %d\nwalk %d %d %d", crew, crew, random_between(random, 0, 359),
        random_between(random, 1, 14));
}

TEST(saving_and_going_on_equals_never_stopping_and_the_recording_verifies) {
    Host steady_host, host;
    const char *path = test_path("stop.save"), *recording = test_path("steady.rec");
    Scenario steady = hosted_open(&steady_host, "planet", NULL, NULL, recording),
             stopping = hosted_open(&host, "planet", NULL, path, NULL);
    Random one = 1, other = 1;
    int crew = entity_in(run(&steady, "spawn crew -100 30 -10 {\"health\": null}"));
    run(&stopping, "spawn crew -100 30 -10 {\"health\": null}");
    for (int step = 1; step <= 240; step++) {
        play(&steady, crew, &one);
        play(&stopping, crew, &other);
        if (step == 200) {
            run(&steady, "land reset planet 4\ntime 3");
            run(&stopping, "land reset planet 4\ntime 3");
        }
        if (step % 30)
            continue;
        assert_int_equal(hosted_close(&host, &stopping), sim_hash(steady.sim));
        stopping = hosted_open(&host, "planet", NULL, path, NULL);
    }
    hosted_close(&host, &stopping);
    uint64_t hash = hosted_close(&steady_host, &steady);
    Error error;
    assert_ok(replayed_hash(recording, test_content(), &error) == hash, &error);
}

static void assert_same_blocks(const Sim *server, const Sim *client, Int3 middle) {
    Cells cells = cells_around(middle, 12);
    BOX_EACH (cell, cells)
        assert_int_equal(grid_get(client->grid, PLANE_BLOCK, cell),
                         grid_get(server->grid, PLANE_BLOCK, cell));
}

TEST(players_see_the_same_land_with_its_edits_its_hour_and_its_reset) {
    Party *party = party_start(scenario_start(NULL, "planet"), 8);
    Scenario *world = &party->world;
    Guest *first = party_join(party, "a.key", "Ada");
    int self = (int)first->connection->self;
    Int3 at = vec3_cell(position_of(world, self));
    run(world, "fill %d %d %d %d %d %d nothing\nfill 32 -32 32 63 -1 63 nothing\ntime 19", at.x + 3,
        at.y - 9, at.z, at.x + 6, at.y, at.z + 4);
    Guest *second = party_join(party, "b.key", "Bo");
    first->connection->controls = (Controls){.forward = 1, .yaw = 270, .rise = 1};
    party_wait(party, 2);
    assert_near(first->connection->prediction.worst_correction, 0, 1e-9);
    first->connection->controls = (Controls){0};
    for (int round = 0; round < 2; round++) {
        for (Guest *guest = first; guest <= second; guest++) {
            const Sim *copy = guest->connection->sim;
            assert_same_blocks(world->sim, copy, at);
            assert_same_blocks(world->sim, copy, int3(60, -5, 60));
            assert_same_blocks(world->sim, copy, int3(-200, 5, 300));
            assert_near(ground_hour(copy, (double)world->sim->state.tick),
                        ground_hour(world->sim, (double)world->sim->state.tick), 1e-9);
        }
        run(world, "land reset planet 9");
        party_wait(party, 2);
    }
    party_end(party);
}

TEST(a_script_colours_the_grass_for_every_player) {
    test_file("autumn/pack.json", "{\"name\": \"autumn\"}");
    test_file("autumn/scripts/main.lua",
              "perigee.tint('grass', function(heat, wet) return 255 * heat, 100, 200 * wet end)");
    Error error;
    Content *content = test_content_with(test_path("autumn"), &error);
    assert_ok(content, &error);
    Party *party = party_start(scenario_start(content, "planet"), 8);
    NameId grass = 0;
    assert_ok(content_require(content, KIND_TINT, slice_of("grass"), &grass, &error), &error);
    Pixel color =
        tint_at(&party_join(party, "a.key", "Ada")->connection->sim->tints[grass], 255, 0);
    assert_true(color.r > 250 && color.g == 100 && color.b == 0);
    party_end(party);
    content_destroy(content);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flying_far_keeps_memory_flat_and_the_save_small),
        cmocka_unit_test(a_hut_and_the_ground_under_it_outlast_a_restart_and_an_edit_of_the_land),
        cmocka_unit_test(saving_and_going_on_equals_never_stopping_and_the_recording_verifies),
        cmocka_unit_test(players_see_the_same_land_with_its_edits_its_hour_and_its_reset),
        cmocka_unit_test(a_script_colours_the_grass_for_every_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
