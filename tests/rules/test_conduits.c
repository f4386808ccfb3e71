#include "support/station.h"

#include "base/random.h"
#include "rules/conduits/conduits.h"
#include "store/transplant.h"

TEST(a_player_lays_and_cuts_conduits_only_where_they_can_get_at_them) {
    Scenario world = two_rooms(NULL);
    run(&world,
        "spawn crew 4 1 4\ngive 1 cable 5\ngive 1 pipe 5\ngive 1 crowbar\ngive 1 wirecutters\n"
        "paint 5 0 4 top sprites/floors/hall\nface 1 5.5 1 4.5\nhold 1 cable");
    assert_contains(refuse(&world, "do 1 lay cable"), "Lift the tiles first");
    run(&world, "hold 1 crowbar\ndo 1 lift the tiles\ntick 20\nhold 1 cable\ndo 1 lay cable\nhold "
                "1 pipe\ndo 1 lay water pipe");
    assert_int_equal(json_object_array_length(json_get(run(&world, "scan 5 1 4"), "conduits")), 2);
    assert_contains(refuse(&world, "do 1 lay water pipe"), "water pipe");
    run(&world, "hold 1 floor_tile\ndo 1 lay tiles\nhold 1 wirecutters");
    assert_null(json_get(json_get(run(&world, "offers 1"), "offers"), "Cut the cable"));
    run(&world,
        "hold 1 crowbar\ndo 1 lift the tiles\ntick 20\nhold 1 wirecutters\ndo 1 cut the cable");
    assert_int_equal(amount_at(run(&world, "inventory 1"), "items", "cable"), 5);
    run(&world, "fill 4 1 5 4 1 5 scaffold\nface 1 4.5 1.5 5\nhold 1 cable\ndo 1 lay cable");
    assert_contains(text_at(run(&world, "scan 4 1 5"), "conduits"), "[4,1,5]");
    scenario_end(&world);
}

TEST(all_kinds_share_a_block_and_none_joins_another) {
    Scenario world = scenario_start(NULL, "void");
    uint32_t kinds = names_count(&test_content()->names[KIND_CONDUIT]) - 1;
    for (NameId id = 1; id <= kinds; id++)
        run(&world, "lay %s 0 0 0 %u 0 0", content_name(test_content(), KIND_CONDUIT, id), id);
    for (NameId id = 1; id <= kinds; id++) {
        Tie tie = conduits_at(world.sim, (Spot){int3(0, 0, 0), test_content()->conduits[id].lane});
        assert_present(tie.mesh);
        assert_int_equal(tie.mesh->pieces.count, id + 1);
    }
    scenario_end(&world);
}

// Everything about every network, in the order that pieces_all meets them.
static void describe_networks(Sim *sim, Buffer *out) {
    Spots spots = {0};
    pieces_all(sim->grid, UINT32_MAX, &spots);
    VEC_EACH (spot, &spots) {
        Tie tie = conduits_at(sim, *spot);
        assert_present(tie.mesh);
        assert_true(int3_equal(tie.mesh->pieces.items[tie.index].cell, spot->cell));
        put_unsigned(out, tie.mesh->pieces.count);
        put_unsigned(out, tie.index);
        buffer_append(out, &tie.mesh->pieces.items[tie.index], sizeof(Piece));
    }
    VEC_FREE(&spots);
}

static void edit_at_random(Scenario *world, Random *random) {
    static const char *const kinds[] = {"pipe", "sewage_pipe", "gas_pipe"}, *const junctions[] = {
                                                                                "valve", "pump",
                                                                                "gas_mixer",
                                                                                "gas_valve"};
    int x = random_between(random, -4, 4), y = random_between(random, 0, 1),
        z = random_between(random, -4, 4);
    int pick = random_between(random, 0, 11),
        id = random_between(random, 1, (int32_t)world->sim->state.last_entity + 1);
    char *lines[] = {
        string_format("lay %s %d %d %d %d %d %d", kinds[pick % 3], x, y, z, x + pick % 2 * 2, y,
                      z + pick / 6 * (1 - pick % 2)),
        string_format("cut %s %d %d %d %d %d %d", kinds[pick % 3], x, y, z, x, y, z + pick / 3),
        string_format("spawn %s %d 1 %d {\"place\": {\"yaw\": %d}}", junctions[pick % 4], x, z,
                      pick / 4 * 90),
        string_format("send %d use", id),
        string_format(pick < 6 ? "remove %d" : "set %d {\"place\": {\"yaw\": 270}}", id),
    };
    json_object_put(
        console_run(&world->console, slice_of(lines[random_next(random) % COUNT_OF(lines)])));
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        free(lines[i]);
}

TEST(after_any_edits_the_networks_are_those_of_a_rebuild_from_scratch) {
    for (Random seed = 0; seed < 4; seed++) {
        Scenario edited = scenario_start(NULL, "void"), rebuilt = scenario_start(NULL, "void");
        Random one = seed, other = seed;
        for (int step = 0; step < 400; step++) {
            edit_at_random(&edited, &one);
            edit_at_random(&rebuilt, &other);
            Buffer kept = {0}, fresh = {0};
            describe_networks(edited.sim, &kept);
            if (step % 8 == 7) {
                Error error;
                assert_ok(transplant(rebuilt.sim, test_content(), &error), &error);
                describe_networks(rebuilt.sim, &fresh);
                assert_int_equal(kept.count, fresh.count);
                assert_memory_equal(kept.items, fresh.items, kept.count);
            }
            VEC_FREE(&kept);
            VEC_FREE(&fresh);
        }
        scenario_end(&edited);
        scenario_end(&rebuilt);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_lays_and_cuts_conduits_only_where_they_can_get_at_them),
        cmocka_unit_test(all_kinds_share_a_block_and_none_joins_another),
        cmocka_unit_test(after_any_edits_the_networks_are_those_of_a_rebuild_from_scratch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
