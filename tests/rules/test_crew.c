// NPCs in a small station: a hall to the north, and three rooms off it behind doors.
#include "base/random.h"
#include "rules/arms/arms.h"
#include "rules/crew/mind.h"
#include "rules/hands/holding.h"
#include "rules/health/health.h"
#include "rules/minds/spots.h"
#include "rules/repairs/repairs.h"
#include "rules/security/security.h"
#include "support/crew.h"
#include "world/pieces.h"

#include <stdio.h>

static Scenario small_station(void) {
    return scenario_from_map("at 2..24 2..16 hull*4\n"
                             "at 3..23 3..7 hull nothing*2 hull; area 1 Hall\n"
                             "at 3..9 9..15 hull nothing*2 hull; area 1 Store\n"
                             "at 11..17 9..15 hull nothing*2 hull; area 1 Lab\n"
                             "at 19..21 9..11 hull nothing*2 hull; area 1 Brig\n"
                             "at 6 8 hull nothing hull*2\n"
                             "at 14 8 hull nothing hull*2\n"
                             "at 20 8 hull nothing hull*2\n"
                             "place 6 1 8 airlock\n"
                             "place 14 1 8 airlock 0 {'reader': {'any': ['science']}}\n"
                             "place 20 1 8 airlock 0 {'reader': {'any': ['security']}}\n"
                             "place 20 1 10 cell\n"
                             "place 4 1 4 spawn_point\n");
}

static const char *room_of(const Scenario *world, int entity) {
    return grid_area(world->sim->grid, vec3_cell(position_of(world, entity)));
}

static bool is_in(const Scenario *world, int entity, const char *room) {
    return strcmp(room_of(world, entity), room) == 0;
}

static bool is_airtight(const Scenario *world, int x, int y, int z) {
    return grid_block(world->sim->grid, grid_get(world->sim->grid, PLANE_BLOCK, int3(x, y, z)))
        ->airtight;
}

TEST(they_go_only_through_the_doors_that_their_card_opens) {
    Scenario world = small_station();
    int scientist = hire(&world, "scientist", "5 1 5"), cook = hire(&world, "cook", "7 1 5");
    spawn(&world, "sample_store 12 1 15");
    WITHIN(&world, 20, is_in(&world, scientist, "Lab"));
    assert_string_equal(errand_of(&world, scientist), "Fetching a sample");
    for (int second = 0; second < 240; second++) {
        run(&world, "tick 30");
        assert_false(is_in(&world, cook, "Lab") || is_in(&world, cook, "Brig"));
    }
    scenario_end(&world);
}

TEST(they_find_another_way_when_a_wall_goes_up) {
    Scenario world = small_station();
    int scientist = hire(&world, "scientist", "4 1 7");
    spawn(&world, "sample_store 23 1 7");
    WITHIN(&world, 5, position_of(&world, scientist).x > 6);
    run(&world, "fill 10 1 4 10 2 7 hull");
    WITHIN(&world, 20, position_of(&world, scientist).x > 21);
    assert_string_equal(errand_of(&world, scientist), "Fetching a sample");
    scenario_end(&world);
}

TEST(a_crowd_gets_through_one_door_both_ways) {
    Scenario world = small_station();
    run(&world, "fill 3 1 3 23 2 7 nothing");
    int crowd[12];
    for (int i = 0; i < 12; i++) {
        char cell[32];
        snprintf(cell, sizeof cell, "%d 1 %d", 3 + i / 2, i % 2 ? 5 : 12);
        crowd[i] = hire(&world, "cook", cell);
    }
    run(&world, "tick 6");
    for (int i = 0; i < 12; i++) {
        Sim *sim = world.sim;
        Npc npc = {
            .sim = sim, .self = sim_find(sim, (EntityId)crowd[i]), .duty = &(Duty){.hurry = false}};
        Ways *ways = mind_ways(&npc, false, false);
        ways_spread(ways, WAY_LIMIT);
        mind_set_off(&npc, int3(3 + i / 2, 1, i % 2 ? 14 : 3));
    }
    for (int i = 0; i < 12; i++)
        WITHIN(&world, 25, is_in(&world, crowd[i], i % 2 ? "Store" : "Hall"));
    scenario_end(&world);
}

TEST(they_flee_vacuum_and_fire_and_stay_out) {
    for (int burning = 0; burning < 2; burning++) {
        Scenario world = small_station();
        int cook = hire(&world, "cook", "7 1 12");
        if (burning)
            run(&world, "air add 3 1 15 plasma 20\nair heat 3 1 15 1500");
        else
            run(&world, "fill 2 1 14 2 1 14 scaffold");
        WITHIN(&world, 15, is_in(&world, cook, "Hall"));
        for (int second = 0; second < 100; second++) {
            run(&world, "tick 30");
            assert_false(second > 3 && is_in(&world, cook, "Store"));
        }
        assert_true(health_is_able(world.sim, sim_find(world.sim, (EntityId)cook)));
        assert_true(kpa_at(&world, "12 1 4") > 75);
        scenario_end(&world);
    }
}

TEST(a_breach_is_patched_in_a_wall_a_floor_and_a_window) {
    Scenario world = small_station();
    run(&world, "fill 5 1 16 5 1 16 glass");
    int engineer = hire(&world, "engineer", "22 1 4");
    int steel = (int)holding_count(world.sim, (EntityId)engineer,
                                   content_find(world.sim->content, KIND_TAG, "steel"));
    run(&world, "tick 30\nfill 2 1 12 2 1 12 nothing\nfill 7 0 12 7 0 12 nothing\nfill 5 1 16 5 1 "
                "16 nothing");
    WITHIN(&world, 90,
           is_airtight(&world, 2, 1, 12) && is_airtight(&world, 7, 0, 12) &&
               is_airtight(&world, 5, 1, 16));
    assert_string_equal(text_at(run(&world, "block 5 1 16"), "block"), "glass");
    assert_int_equal(holding_count(world.sim, (EntityId)engineer,
                                   content_find(world.sim->content, KIND_TAG, "steel")),
                     steel - 8);
    run(&world, "tick 60\nair fill 5 1 12");
    assert_null(entities_first(world.sim->entities, &damage_fields).slot);
    assert_true(kpa_at(&world, "12 1 4") > 70);
    scenario_end(&world);
}

TEST(a_blast_in_the_hull_is_patched) {
    Scenario world = small_station();
    hire(&world, "engineer", "22 1 4");
    spawn(&world, "supply_rack 23 1 3");
    run(&world, "tick 30\nexplode 4 1 14 3");
    assert_true(air_room(world.sim, int3(8, 1, 10)).leaks);
    WITHIN(&world, 200, !air_room(world.sim, int3(8, 1, 10)).leaks);
    scenario_end(&world);
}

TEST(a_cable_is_mended_and_an_inner_wall_is_left_down) {
    Scenario world = small_station();
    hire(&world, "engineer", "22 1 4");
    run(&world, "lay cable 4 0 5 12 0 5\npaint 8 0 5 top sprites/floors/hall");
    Spot spot = {
        int3(8, 0, 5),
        test_content()->conduits[content_find(world.sim->content, KIND_CONDUIT, "cable")].lane};
    run(&world, "cut cable 8 0 5 8 0 5\nfill 10 1 12 10 1 12 nothing");
    assert_false(piece_conduit(world.sim->grid, spot));
    WITHIN(&world, 30, piece_links(world.sim->grid, spot) == (1 << FACE_WEST | 1 << FACE_EAST));
    run(&world, "tick 900");
    assert_false(is_airtight(&world, 10, 1, 12));
    scenario_end(&world);
}

static void punch(Scenario *world, int attacker, int victim) {
    Vec3 at = position_of(world, victim);
    run(world, "face %d %f %f %f", attacker, at.x, at.y + 0.5, at.z);
    assert_int_equal(entity_in(run(world, "swing %d", attacker)), victim);
}

TEST(an_assault_ends_in_a_cell_and_the_prisoner_is_let_out) {
    Scenario world = small_station();
    int officer = hire(&world, "security", "20 1 4"), victim = hire(&world, "cook", "5 1 12");
    int thug = spawn(&world, "player 6 1 12");
    run(&world, "give %d pistol", thug);
    run(&world, "give %d snack", thug);
    run(&world, "hold %d snack", thug);
    punch(&world, thug, victim);
    assert_true(has_component(&world, thug, &suspect_fields));
    WITHIN(&world, 2, strcmp(errand_of(&world, victim), "Running away") == 0);
    WITHIN(&world, 30, has_component(&world, thug, &cuffed_fields));
    assert_false(has_component(&world, thug, &prone_fields)); // who stands still is not stunned
    WITHIN(&world, 40, has_component(&world, thug, &sentence_fields));
    run(&world, "tick 450");
    assert_true(is_in(&world, thug, "Brig") && !is_in(&world, officer, "Brig"));
    assert_int_equal(amount_at(run(&world, "inventory %d", officer), "items", "pistol"), 2);
    assert_int_equal(amount_at(run(&world, "inventory %d", thug), "items", "pistol"), 0);
    int door = json_object_get_int(
        json_object_array_get_idx(json_get(run(&world, "find airlock"), "entities"), 2));
    EntityRef prisoner = sim_find(world.sim, (EntityId)thug),
              gate = sim_find(world.sim, (EntityId)door);
    assert_string_equal(state_of(&world, door), "closed");
    assert_false(items_admit(world.sim, gate, prisoner) ||
                 has_component(&world, thug, &cuffed_fields));
    WITHIN(&world, 90, items_admit(world.sim, gate, prisoner));
    scenario_end(&world);
}

TEST(one_who_runs_is_stunned_and_walks_home_after_the_sentence) {
    Scenario world = small_station();
    hire(&world, "security", "12 1 4");
    int thug = hire(&world, "cook", "5 1 4"), victim = spawn(&world, "crew 6 1 4");
    punch(&world, thug, victim);
    WITHIN(&world, 10,
           suspect_of(world.sim->entities, sim_find(world.sim, (EntityId)thug))->warned_at);
    run(&world, "tick 9");
    Vec3 at = position_of(&world, thug);
    run(&world, "set %d {\"place\": {\"position\": [%f, 1, %f]}}", victim, at.x, at.z + 0.9);
    punch(&world, thug, victim);
    WITHIN(&world, 20, has_component(&world, thug, &prone_fields));
    WITHIN(&world, 60, has_component(&world, thug, &sentence_fields));
    run(&world, "tick 1800");
    assert_true(is_in(&world, thug, "Brig"));
    WITHIN(&world, 120, is_in(&world, thug, "Hall"));
    scenario_end(&world);
}

TEST(a_crime_that_nobody_sees_or_hears_goes_unpunished_and_a_shot_is_followed) {
    Scenario world = small_station();
    int officer = hire(&world, "security", "22 1 4");
    int thug = spawn(&world, "crew 4 1 14"), victim = spawn(&world, "crew 5 1 14");
    punch(&world, thug, victim);
    assert_false(has_component(&world, thug, &suspect_fields) ||
                 has_component(&world, officer, &alert_fields));
    run(&world, "give %d pistol", thug);
    run(&world, "hold %d pistol", thug);
    run(&world, "tick 12");
    Error error;
    assert_ok(submit_shoot(world.sim, (Shoot){(EntityId)thug, 90, 0, 0}, NULL, &error), &error);
    assert_false(has_component(&world, thug, &suspect_fields));
    WITHIN(&world, 2, strcmp(errand_of(&world, officer), "Following a noise") == 0);
    WITHIN(&world, 20, has_component(&world, thug, &suspect_fields));
    scenario_end(&world);
}

TEST(an_officer_who_is_shot_at_takes_cover_and_shoots) {
    Scenario world = small_station();
    run(&world, "fill 14 1 3 14 2 4 hull");
    int officer = hire(&world, "security", "16 1 6"), gunman = spawn(&world, "crew 5 1 6");
    Sim *sim = world.sim;
    run(&world, "give %d pistol", gunman);
    run(&world, "hold %d pistol", gunman);
    run(&world, "tick 12");
    Error error;
    assert_ok(submit_shoot(sim, (Shoot){(EntityId)gunman, 270, 0, 0}, NULL, &error), &error);
    EntityRef foe = sim_find(sim, (EntityId)gunman), own = sim_find(sim, (EntityId)officer);
    WITHIN(&world, 3, !spots_are_joined(sim, hands_eye(sim, foe), sim_middle(sim, own), 0, false));
    assert_true(health_of(sim->entities, foe)->damage == 0);
    WITHIN(&world, 8, health_of(sim->entities, foe)->damage > 0);
    scenario_end(&world);
}

// The plain way: a body is tried in the middle of each cell, and on the way to each next.
static bool is_clear(const Sim *sim, Vec3 foot) {
    Box box =
        box_grow(box_standing(vec3(foot.x, foot.y + 0.1, foot.z), vec3(0.6, 0.7, 0.6)), 0.001);
    Cells cells = box_cells(box);
    BOX_EACH (cell, cells)
        if (grid_solid(sim->grid, cell))
            return false;
    bool clear = true;
    for (Cursor each = entities_with(sim->entities, &body_fields); cursor_next(&each);)
        clear &= !body_of(sim->entities, each.entity)->solid ||
                 walker_of(sim->entities, each.entity) ||
                 !box_meets(sim_body_box(sim, each.entity), box);
    return clear;
}

enum { SIDE = 14 };

static void flood_plainly(const Sim *sim, Int3 cell, int steps, int found[SIDE][SIDE]) {
    int *own = &found[cell.z - 26][cell.x - 26];
    if (*own >= 0 && *own <= steps)
        return;
    *own = steps;
    for (size_t i = 0; i < COUNT_OF(level_faces); i++) {
        Int3 next = int3_step(cell, level_faces[i]);
        if (!grid_solid(sim->grid, next) &&
            (found[next.z - 26][next.x - 26] < 0 || found[next.z - 26][next.x - 26] > steps + 1) &&
            !grid_pane(sim->grid, cell, level_faces[i]) && is_clear(sim, cell_foot(next)) &&
            is_clear(sim, vec3_mix(cell_foot(cell), cell_foot(next), 0.5)))
            flood_plainly(sim, next, steps + 1, found);
    }
}

// The room lies across the corner of four chunks.
TEST(ways_match_a_plain_flood_after_any_changes) {
    Scenario world =
        scenario_from_map("at 26..39 26..39 hull*4\nat 27..38 27..38 hull nothing*2 hull\n");
    Sim *sim = world.sim;
    int npc = hire(&world, "cook", "27 1 27"), things[SIDE][SIDE] = {{0}};
    Random random = 8;
    for (int round = 0; round < 60; round++) {
        int x = random_between(&random, 28, 38), z = random_between(&random, 28, 38),
            kind = random_between(&random, 0, 4);
        int *thing = &things[z - 26][x - 26];
        if (*thing)
            run(&world, "remove %d", *thing);
        *thing = kind == 0 ? spawn(&world, "table %d 1 %d", x, z) : 0;
        if (kind == 1 || kind == 2)
            run(&world, "pane %d 1 %d %s glass", x, z, kind == 1 ? "west" : "north");
        else if (kind)
            run(&world, "fill %d 1 %d %d 1 %d %s", x, z, x, z, kind == 3 ? "hull" : "nothing");
        Ways *ways = &crew_of(sim)->ways;
        ways_start(ways, sim, (Wayfarer){.person = sim_find(sim, (EntityId)npc)}, &(int32_t){0});
        ways_spread(ways, WAY_LIMIT);
        int found[SIDE][SIDE];
        memset(found, -1, sizeof found);
        flood_plainly(sim, int3(27, 1, 27), 0, found);
        Cells room = {int3(26, 1, 26), int3(39, 1, 39)};
        BOX_EACH (cell, room)
            assert_int_equal(ways_steps(ways, cell), found[cell.z - 26][cell.x - 26]);
    }
    scenario_end(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_go_only_through_the_doors_that_their_card_opens),
        cmocka_unit_test(they_find_another_way_when_a_wall_goes_up),
        cmocka_unit_test(a_crowd_gets_through_one_door_both_ways),
        cmocka_unit_test(they_flee_vacuum_and_fire_and_stay_out),
        cmocka_unit_test(a_breach_is_patched_in_a_wall_a_floor_and_a_window),
        cmocka_unit_test(a_blast_in_the_hull_is_patched),
        cmocka_unit_test(a_cable_is_mended_and_an_inner_wall_is_left_down),
        cmocka_unit_test(an_assault_ends_in_a_cell_and_the_prisoner_is_let_out),
        cmocka_unit_test(one_who_runs_is_stunned_and_walks_home_after_the_sentence),
        cmocka_unit_test(a_crime_that_nobody_sees_or_hears_goes_unpunished_and_a_shot_is_followed),
        cmocka_unit_test(an_officer_who_is_shot_at_takes_cover_and_shoots),
        cmocka_unit_test(ways_match_a_plain_flood_after_any_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
