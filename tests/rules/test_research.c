#include "client/research/briefed.h"
#include "rules/hands/hands.h"
#include "rules/research/lab.h"
#include "sim/worlds.h"
#include "support/meadow.h"
#include "support/party.h"
#include "support/voyage.h"

// Everything is within reach of the scientist.
typedef struct {
    Scenario world;
    int scientist, store, bench, cabinet, desk, console;
} Lab;

static int powered(Scenario *world, const char *what) {
    int entity = spawn(world, "%s", what);
    run(world, "send %d power_on", entity);
    return entity;
}

static Lab lab_in(Scenario world) {
    Lab lab = {.world = world};
    lab.scientist = spawn(&lab.world, "crew 5 1 5");
    lab.store = spawn(&lab.world, "sample_store 4 1 5");
    lab.cabinet = spawn(&lab.world, "lab_cabinet 6 1 5");
    lab.bench = powered(&lab.world, "lab_bench 5 1 4");
    lab.desk = powered(&lab.world, "lab_desk 5 1 6");
    lab.console = powered(&lab.world, "research_console 6 1 6");
    return lab;
}

static void face(Lab *lab, int target) {
    Vec3 at = position_of(&lab->world, target);
    run(&lab->world, "face %d %g %g %g", lab->scientist, at.x, at.y + 0.45, at.z);
}

static void work(Lab *lab, int target, const char *label, int seconds) {
    face(lab, target);
    run(&lab->world, "do %d %s\ntick %d", lab->scientist, label, seconds * TICKS_PER_SECOND);
}

static void write_up(Lab *lab, const char *sample) {
    run(&lab->world, "give %d %s\nhold %d %s", lab->scientist, sample, lab->scientist, sample);
    work(lab, lab->bench, "run an experiment", 12);
    work(lab, lab->bench, "write the report", 5);
}

static void file(Lab *lab) {
    run(&lab->world, "hold %d report", lab->scientist);
    work(lab, lab->cabinet, "archive the report", 1);
}

static int64_t earned(Lab *lab) {
    return sum_at(run(&lab->world, "research"), "points");
}

static bool is_working(const Lab *lab) {
    return work_of(lab->world.sim->entities, sim_find(lab->world.sim, (EntityId)lab->scientist));
}

static int64_t carried(Lab *lab, const char *item) {
    return amount_at(run(&lab->world, "inventory %d", lab->scientist), "items", item);
}

TEST(a_report_is_not_processed_until_it_is_in_the_cabinet_and_someone_works_there) {
    Lab lab = lab_in(two_rooms(NULL));
    write_up(&lab, "samples/dust");
    assert_int_equal(carried(&lab, "report"), 1);
    assert_int_equal(carried(&lab, "samples/dust"), 0);
    face(&lab, lab.desk);
    run(&lab.world, "do %d process reports", lab.scientist);
    assert_false(is_working(&lab));
    run(&lab.world, "tick 900");
    assert_int_equal(earned(&lab), 0);

    file(&lab);
    run(&lab.world, "tick 1800");
    assert_int_equal(carried(&lab, "report"), 0);
    assert_int_equal(earned(&lab), 0);

    work(&lab, lab.desk, "process reports", 20);
    assert_int_equal(earned(&lab), 5);
    put_at(&lab.world, lab.scientist, 2.5, 1, 2.5);
    run(&lab.world, "tick 900");
    assert_int_equal(earned(&lab), 5);
    put_at(&lab.world, lab.scientist, 5.5, 1, 5.5);
    work(&lab, lab.desk, "process reports", 0);
    run(&lab.world, "send %d power_off\ntick 900", lab.desk);
    assert_int_equal(earned(&lab), 5);
    scenario_end(&lab.world);
}

TEST(a_report_never_yields_past_its_maximum_and_its_traces_take_far_longer) {
    Lab lab = lab_in(two_rooms(NULL));
    write_up(&lab, "crystal");
    file(&lab);
    work(&lab, lab.desk, "process reports", 60);
    work(&lab, lab.desk, "process reports", 30);
    Json *result = run(&lab.world, "research");
    assert_int_equal(amount_at(result, "points", "physics"), 45);
    assert_int_equal(amount_at(result, "points", "materials"), 30);
    work(&lab, lab.desk, "process reports", 60);
    work(&lab, lab.desk, "process reports", 60);
    assert_int_equal(earned(&lab), 75);

    // It takes its progress with it to another cabinet.
    run(&lab.world, "remove %d\ntick 30", lab.cabinet);
    lab.cabinet = spawn(&lab.world, "lab_cabinet 4 1 6");
    Order take = {(EntityId)lab.scientist, ORDER_TAKE,
                  .target = (EntityId)voyage_find(&lab.world, "report")};
    assert_true(submit_order(lab.world.sim, take, NULL, &(Error){""}));
    file(&lab);
    run(&lab.world, "set %d {\"lab_desk\": {\"pace\": 20}}", lab.desk);
    for (int i = 0; i < 3; i++)
        work(&lab, lab.desk, "process reports", 50);
    assert_false(is_working(&lab));
    assert_int_equal(earned(&lab), 75 + 10);
    assert_int_equal(number_at(run(&lab.world, "research"), "reports"), 1);
    assert_int_equal(count_tagged(&lab.world, "report"), 0);
    scenario_end(&lab.world);
}

static bool can_study_at(Lab *lab, int x) {
    int desk = spawn(&lab->world, "lab_desk %d 1 9", x);
    put_at(&lab->world, lab->scientist, x + 0.5, 1, 8.5);
    run(&lab->world, "send %d power_on", desk);
    work(lab, desk, "process reports", 0);
    return is_working(lab);
}

TEST(a_lab_is_an_area_or_else_what_is_near) {
    Lab lab = lab_in(two_rooms(NULL));
    write_up(&lab, "samples/mould");
    file(&lab);
    assert_true(can_study_at(&lab, 9));
    assert_false(can_study_at(&lab, 20));
    Grid *grid = lab.world.sim->grid;
    grid_fill(grid, PLANE_AREA, (Cells){int3(1, 0, 1), int3(21, 0, 10)},
              (CellValue)names_add(&grid->areas, slice_of("Lab")));
    grid_fill(grid, PLANE_AREA, (Cells){int3(7, 0, 8), int3(8, 0, 10)},
              (CellValue)names_add(&grid->areas, slice_of("Closet")));
    assert_true(can_study_at(&lab, 19));
    assert_false(can_study_at(&lab, 7));
    scenario_end(&lab.world);
}

TEST(nobody_carries_more_than_three_reports_even_in_a_bag) {
    Lab lab = lab_in(two_rooms(NULL));
    Sim *sim = lab.world.sim;
    for (int i = 0; i < 4; i++)
        write_up(&lab, "samples/plate");
    assert_int_equal(carried(&lab, "report"), 3);
    assert_string_equal(state_of(&lab.world, lab.bench), "finished");
    assert_contains(refuse(&lab.world, "give %d report", lab.scientist), "room for 0");
    int bag = spawn(&lab.world, "backpack 4 1 4");
    run(&lab.world, "give %d report", bag);
    Error error;
    Order take = {(EntityId)lab.scientist, ORDER_TAKE, .target = (EntityId)bag};
    assert_false(submit_order(sim, take, NULL, &error));
    assert_contains(error.message, "no more than 3");
    file(&lab);
    assert_ok(submit_order(sim, take, NULL, &error), &error);
    scenario_end(&lab.world);
}

TEST(the_store_runs_out_and_restocks_and_only_samples_go_on_the_bench) {
    Lab lab = lab_in(two_rooms(NULL));
    for (int i = 0; i < 4; i++)
        work(&lab, lab.store, "take a sample", 1);
    assert_string_equal(text_at(run(&lab.world, "inventory %d", lab.scientist), "items"),
                        "{\"samples/dust\":2,\"samples/mould\":1,\"samples/plate\":1}");
    assert_string_equal(state_of(&lab.world, lab.store), "none_left");
    run(&lab.world, "tick 1400");
    assert_string_equal(state_of(&lab.world, lab.store), "one_left");
    run(&lab.world, "give %d wrench\nhold %d wrench", lab.scientist, lab.scientist);
    face(&lab, lab.bench);
    assert_contains(refuse(&lab.world, "do %d run an experiment", lab.scientist), "sample");
    scenario_end(&lab.world);
}

TEST(a_scientist_left_alone_earns_points_and_spends_none) {
    Lab lab = lab_in(two_rooms(NULL));
    run(&lab.world, "remove %d", lab.scientist);
    spawn(&lab.world, "npc 2 1 2 {'employee': {'job': 'scientist'}}");
    run(&lab.world, "tick %d", 60 * TICKS_PER_SECOND);
    assert_true(earned(&lab) > 0);
    run(&lab.world, "tick %d", 240 * TICKS_PER_SECOND);
    assert_true(earned(&lab) >= 30);
    assert_int_equal(sum_at(lab.world.result, "unspent"), sum_at(lab.world.result, "points"));
    scenario_end(&lab.world);
}

TEST(points_buy_a_tech_once_at_a_console_that_has_power) {
    Lab lab = lab_in(two_rooms(NULL));
    Scenario *world = &lab.world;
    int who = lab.scientist, at = lab.console;
    run(world, "research grant materials 19");
    assert_contains(refuse(world, "research buy %d %d power_tools", who, at), "20 points");
    run(world, "research grant materials 60");
    assert_contains(refuse(world, "research buy %d %d mining", who, at), "first: Power tools");
    assert_contains(refuse(world, "research buy %d %d power_tools", who, lab.desk), "there");
    assert_contains(
        refuse(world, "research buy %d %d optics", who, powered(world, "research_console 20 1 5")),
        "too far");
    run(world, "send %d power_off", at);
    assert_contains(refuse(world, "research buy %d %d power_tools", who, at), "no power");
    run(world, "send %d power_on\nresearch buy %d %d power_tools", at, who, at);
    assert_contains(refuse(world, "research buy %d %d power_tools", who, at), "already");
    Json *result = run(world, "research buy %d %d mining", who, at);
    assert_string_equal(text_at(result, "unlocked"), "[\"mining\",\"power_tools\"]");
    assert_int_equal(amount_at(result, "points", "materials"), 79);
    assert_int_equal(amount_at(result, "unspent", "materials"), 9);
    scenario_end(world);
}

TEST(a_save_keeps_work_in_hand_and_the_planet_shares_what_is_known) {
    const char *save = test_path("lab.save");
    Options options = {.world = "void"};
    Host host;
    Scenario world = voyage_open(&host, &options, save);
    run(&world, "fill 0 0 0 11 3 11 hull\nfill 1 1 1 10 2 10 nothing\nair fill 5 1 5");
    Lab lab = lab_in(world);
    write_up(&lab, "iron");
    file(&lab);
    work(&lab, lab.desk, "process reports", 21);
    run(&lab.world, "research unlock mining");
    uint64_t hash = voyage_close(&host, &lab.world);

    lab.world = voyage_open(&host, &options, save);
    assert_int_equal(worlds_hash(lab.world.sim), hash);
    assert_int_equal(earned(&lab), 10);
    run(&lab.world, "tick %d", 29 * TICKS_PER_SECOND);
    assert_int_equal(earned(&lab), 25);
    run(&lab.world, "world planet");
    int explorer = spawn(&lab.world, "crew 0 200 0");
    spawn(&lab.world, "inventions/field_fabricator 1 200 0");
    run(&lab.world, "give %d steel 5\ngive %d cable 3", explorer, explorer);
    assert_contains(text_at(run(&lab.world, "craft %d fabricator/drill", explorer), "items"),
                    "drill");
    assert_int_equal(earned(&lab), 25);
    voyage_close(&host, &lab.world);
}

TEST(every_player_hears_what_one_of_them_buys) {
    Scenario world = two_rooms(NULL);
    run(&world, "spawn spawn_point 5 1 5\nresearch grant physics 30");
    EntityId console = (EntityId)powered(&world, "research_console 5 1 4");
    Party *party = party_start(world, 2);
    Connection *buyer = party_join(party, "a", "Ada")->connection,
               *other = party_join(party, "b", "Ben")->connection;
    NameId optics = 0;
    assert_true(names_find(&test_content()->names[KIND_TECH], slice_of("optics"), &optics));
    party_wait(party, 0.5);
    assert_false(knowledge_has(briefed_knowledge(other), optics));
    REQUEST(buyer, Unlock, unlock, .console = console, .tech = optics);
    REQUEST(other, Unlock, unlock, .console = console, .tech = optics);
    party_wait(party, 0.5);
    assert_true(knowledge_has(briefed_knowledge(other), optics));
    assert_int_equal(amounts_total(&briefed_knowledge(other)->earned), 30);
    assert_int_equal(amounts_total(&briefed_knowledge(other)->spent), 20);
    party_end(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_report_is_not_processed_until_it_is_in_the_cabinet_and_someone_works_there),
        cmocka_unit_test(a_report_never_yields_past_its_maximum_and_its_traces_take_far_longer),
        cmocka_unit_test(a_lab_is_an_area_or_else_what_is_near),
        cmocka_unit_test(nobody_carries_more_than_three_reports_even_in_a_bag),
        cmocka_unit_test(the_store_runs_out_and_restocks_and_only_samples_go_on_the_bench),
        cmocka_unit_test(a_scientist_left_alone_earns_points_and_spends_none),
        cmocka_unit_test(points_buy_a_tech_once_at_a_console_that_has_power),
        cmocka_unit_test(a_save_keeps_work_in_hand_and_the_planet_shares_what_is_known),
        cmocka_unit_test(every_player_hears_what_one_of_them_buys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
