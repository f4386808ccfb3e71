// The shipped station at work: its power, air, water, disposals and cycling airlock.
#include "content/job.h"
#include "import/map_checks.h"
#include "rules/air/ducts.h"
#include "rules/fluids/fluids.h"
#include "rules/items/items.h"
#include "rules/jobs/jobs.h"
#include "rules/power/power.h"
#include "sim/machine.h"
#include "support/scenario.h"

static Cursor all_with(const Scenario *world, const FieldTable *component) {
    return entities_with(world->sim->entities, component);
}

static Scenario crewed_outpost(void) {
    Map *map = import_file(PERIGEE_SOURCE_DIR "/content/station/maps/outpost.pmap", 0, NULL);
    Scenario world = scenario_start(NULL, "station");
    Error error;
    assert_ok(map_start(map, world.sim, &error), &error);
    map_destroy(map);
    return world;
}

// With nobody to breathe its air or mend it.
static Scenario outpost(void) {
    Scenario world = crewed_outpost();
    for (Cursor each = all_with(&world, &employee_fields); cursor_next(&each);)
        run(&world, "remove %d", (int)each.entity.id);
    return world;
}

static void wait_seconds(Scenario *world, int seconds) {
    run(world, "tick %d", seconds * TICKS_PER_SECOND);
}

static bool is_a(const Scenario *world, EntityRef entity, const char *tag) {
    NameId id = 0;
    assert_true(names_find(&world->sim->content->names[KIND_TAG], slice_of(tag), &id));
    return machine_has_tag(world->sim, entity, id);
}

static EntityRef thing_at(const Scenario *world, const char *tag, int x, int z) {
    for (Cursor each = all_with(world, &place_fields); cursor_next(&each);)
        if (int3_equal(sim_cell(world->sim, each.entity), int3(x, 1, z)) &&
            is_a(world, each.entity, tag))
            return each.entity;
    test_fail(tag, __FILE__, __LINE__);
}

static int number_at(const Scenario *world, const char *tag, int x, int z) {
    return (int)thing_at(world, tag, x, z).id;
}

static bool is_in(const Scenario *world, EntityRef entity, const char *state) {
    NameId name = 0;
    assert_true(names_find(&world->sim->content->names[KIND_STATE], slice_of(state), &name));
    return name_list_has(&machine_of(world->sim->entities, entity)->states, name);
}

static void expect(const Scenario *world, EntityRef entity, bool holds, const char *otherwise) {
    Int3 cell = sim_cell(world->sim, entity);
    if (!holds)
        fail_msg("%s at %d %d %d %s", sim_title(world->sim, entity), cell.x, cell.y, cell.z,
                 otherwise);
}

static double kpa_at(Scenario *world, int x, int z) {
    return json_object_get_double(json_get(run(world, "air %d 1 %d", x, z), "kpa"));
}

static int64_t millimoles_lost(Scenario *world) {
    Mixture vented = air_vented(world->sim);
    return amounts_total(&vented);
}

static bool is_lit(const Scenario *world, const char *tag, int x, int z) {
    return light_of(world->sim->entities, thing_at(world, tag, x, z))->on;
}

static void assert_all_is_well(Scenario *world) {
    Entities *entities = world->sim->entities;
    for (Cursor each = all_with(world, &power_fields); cursor_next(&each);) {
        expect(world, each.entity, power_of(entities, each.entity)->told == TOLD_ON, "is not fed");
        if (is_a(world, each.entity, "lamp"))
            expect(world, each.entity, light_of(entities, each.entity)->on, "is dark");
    }
    for (Cursor each = all_with(world, &controller_fields); cursor_next(&each);) {
        const Controller *controller = controller_of(entities, each.entity);
        expect(world, each.entity, controller->fed && !controller->endless, "has no cable");
    }
    for (Cursor each = all_with(world, &air_sensor_fields); cursor_next(&each);) {
        if (is_a(world, each.entity, "firelock"))
            expect(world, each.entity, is_in(world, each.entity, "open"), "is shut");
        if (is_a(world, each.entity, "air_alarm"))
            expect(world, each.entity, is_in(world, each.entity, "calm"), "rings");
    }
    assert_false(world->sim->state.weightless);
    assert_string_equal(text_at(run(world, "fluid total"), "spilled"), "{}");
}

TEST(left_alone_it_comes_to_rest_and_loses_nothing) {
    Scenario world = outpost();
    Mixture air = air_in_rooms(world.sim);
    wait_seconds(&world, 60);
    assert_all_is_well(&world);
    Mixture later = air_in_rooms(world.sim);
    assert_int_equal(amounts_total(&later), amounts_total(&air));
    assert_int_equal(millimoles_lost(&world), 0);
    assert_int_equal(air_awake_cells(world.sim), 0);
    assert_int_equal(fluids_awake_pipes(world.sim), 0);
    for (Cursor each = all_with(&world, &battery_fields); cursor_next(&each);) {
        const Battery *battery = battery_of(world.sim->entities, each.entity);
        expect(&world, each.entity, battery->percent == 100, "is running down");
    }
    for (Cursor each = all_with(&world, &generator_fields); cursor_next(&each);) {
        const Generator *generator = generator_of(world.sim->entities, each.entity);
        expect(&world, each.entity,
               conduits_under(world.sim, sim_cell(world.sim, each.entity), MEDIUM_POWER).mesh ||
                   is_a(&world, each.entity, "portable_generator"),
               "has no cable");
        expect(&world, each.entity, !generator->on || !generator->refuel, "burns fuel");
        expect(&world, each.entity, !generator->solar || generator->output > 0, "gives nothing");
    }
    scenario_end(&world);
}

TEST(with_its_crew_at_work_it_stays_in_balance) {
    Scenario world = crewed_outpost();
    Sim *sim = world.sim;
    Amounts fluids = fluids_total(sim);
    for (NameId job = 1; job < names_count(&sim->content->names[KIND_JOB]); job++) {
        bool filled = false;
        for (Cursor each = all_with(&world, &employee_fields); cursor_next(&each);)
            filled |= employee_of(sim->entities, each.entity)->job == job;
        assert_int_equal(filled, sim->content->jobs[job].crew);
    }
    wait_seconds(&world, 45);
    assert_all_is_well(&world);
    assert_int_equal(millimoles_lost(&world), 0);
    Amounts later = fluids_total(sim);
    assert_int_equal(amounts_total(&later), amounts_total(&fluids));
    for (Cursor each = all_with(&world, &battery_fields); cursor_next(&each);)
        expect(&world, each.entity, battery_of(sim->entities, each.entity)->percent == 100,
               "is running down");
    scenario_end(&world);
}

// Marks the cells of the room that a cell is in.
static void mark_room(const Sim *sim, Int3 start, const Table *doorways, Table *marked) {
    VEC(Int3) waiting = {0};
    VEC_PUSH(&waiting, start);
    while (waiting.count) {
        Int3 cell = waiting.items[--waiting.count];
        if (table_number(marked, int3_key(cell)) || table_number(doorways, int3_key(cell)))
            continue;
        table_set_number(marked, int3_key(cell), 1);
        for (uint32_t ways = air_ways_out(sim, cell); ways; ways &= ways - 1)
            VEC_PUSH(&waiting, int3_step(cell, (Face)__builtin_ctz(ways)));
    }
    VEC_FREE(&waiting);
}

TEST(every_room_has_a_vent_and_a_scrubber_that_lead_to_atmospherics) {
    Scenario world = outpost();
    Sim *sim = world.sim;
    Mesh *supply =
        conduits_port(sim, thing_at(&world, "gas_pump", 52, 13), MEDIUM_GAS, PORT_OUTLET).mesh;
    Mesh *waste =
        conduits_port(sim, thing_at(&world, "gas_tank", 55, 10), MEDIUM_GAS, PORT_OWN).mesh;
    assert_true(supply && waste);
    Table doorways = {0}, supplied = {0}, scrubbed = {0};
    for (Cursor each = all_with(&world, &seal_fields); cursor_next(&each);)
        if (!is_a(&world, each.entity, "thin_door"))
            table_set_number(&doorways, int3_key(sim_cell(sim, each.entity)), 1);
    for (Cursor each = all_with(&world, &blower_fields); cursor_next(&each);) {
        bool scrubs = is_a(&world, each.entity, "scrubber");
        if (!scrubs && !is_a(&world, each.entity, "vent") &&
            !is_a(&world, each.entity, "cycler_pump"))
            continue;
        Mesh *mesh = conduits_port(sim, each.entity, MEDIUM_GAS, PORT_OWN).mesh;
        expect(&world, each.entity, mesh == (scrubs ? waste : supply), "is not on the main");
        mark_room(sim, sim_cell(sim, each.entity), &doorways, scrubs ? &scrubbed : &supplied);
    }
    Cells deck = sim->grid->bounds;
    deck.min.y = deck.max.y = 1;
    BOX_EACH (cell, deck) {
        Key key = int3_key(cell);
        if (air_room(sim, cell).litres > 0 && grid_area(sim->grid, cell)[0] &&
            !table_number(&doorways, key) &&
            !(table_number(&supplied, key) && table_number(&scrubbed, key)))
            fail_msg("The room at %d 1 %d lacks a vent or a scrubber", cell.x, cell.z);
    }
    table_free(&doorways);
    table_free(&supplied);
    table_free(&scrubbed);
    scenario_end(&world);
}

TEST(firelocks_hold_a_breach_and_the_largest_room_fills_again) {
    Scenario world = outpost();
    run(&world, "fill 23 2 47 23 3 49 nothing");
    wait_seconds(&world, 25);
    assert_true(kpa_at(&world, 30, 50) < 20);
    assert_true(is_in(&world, thing_at(&world, "firelock", 30, 40), "closed"));
    assert_true(is_in(&world, thing_at(&world, "air_alarm", 33, 41), "ringing"));
    assert_true(kpa_at(&world, 30, 38) > 95);
    run(&world, "fill 23 2 47 23 3 49 glass");
    wait_seconds(&world, 75);
    assert_near(kpa_at(&world, 30, 50), 101, 3);
    assert_all_is_well(&world);
    // From 9,000 kPa, so there is enough to do that many times.
    assert_true(gas_holder_of(world.sim->entities, thing_at(&world, "gas_tank", 52, 10))->kpa >
                8200);
    scenario_end(&world);
}

// The vents of the other sections could hold the pressure up, and empty the tanks doing so.
TEST(a_small_hole_in_the_corridor_is_shut_off_too) {
    Scenario world = outpost();
    run(&world, "fill 39 3 17 39 3 17 nothing");
    wait_seconds(&world, 25);
    assert_true(kpa_at(&world, 30, 18) < 20);
    assert_true(kpa_at(&world, 18, 28) > 95 && kpa_at(&world, 42, 28) > 95);
    scenario_end(&world);
}

TEST(cutting_a_feeder_darkens_its_room_once_the_battery_drains) {
    Scenario world = outpost();
    EntityRef apc = thing_at(&world, "apc", 25, 15);
    run(&world, "cut cable 30 0 16 30 0 16\ntick 60");
    assert_true(is_lit(&world, "lamp", 24, 14));
    // Skips to some seconds before the lighting is shed.
    run(&world, "set %d {\"battery\": {\"charge\": %d}}", (int)apc.id,
        (int)((double)battery_of(world.sim->entities, apc)->capacity * 0.1502));
    wait_seconds(&world, 5);
    assert_false(is_lit(&world, "lamp", 24, 14));
    assert_true(is_lit(&world, "emergency_lamp", 25, 15));
    assert_true(is_lit(&world, "lamp", 30, 18));
    run(&world, "lay cable 30 0 16 30 0 16\ntick 60");
    assert_all_is_well(&world);
    scenario_end(&world);
}

TEST(all_power_goes_through_the_storage) {
    Scenario world = outpost();
    for (Cursor each = all_with(&world, &battery_fields); cursor_next(&each);)
        if (is_a(&world, each.entity, "storage"))
            machine_tell(world.sim, each.entity, "use");
    wait_seconds(&world, 2);
    for (Cursor each = all_with(&world, &controller_fields); cursor_next(&each);) {
        const char *area = grid_area(world.sim->grid, sim_cell(world.sim, each.entity));
        bool fed = controller_of(world.sim->entities, each.entity)->fed;
        expect(&world, each.entity, fed == (strcmp(area, "Shuttle") == 0), "is fed wrongly");
    }
    scenario_end(&world);
}

static bool is_fixture(const Scenario *world, EntityRef entity) {
    return is_a(world, entity, "sink") || is_a(world, entity, "toilet") ||
           is_a(world, entity, "tap");
}

TEST(every_fixture_runs_and_its_sewage_comes_back_as_water) {
    Scenario world = outpost();
    Sim *sim = world.sim;
    Amounts before = fluids_total(sim);
    Mesh *water =
        conduits_port(sim, thing_at(&world, "filter", 47, 44), MEDIUM_FLUID, PORT_OUTLET).mesh;
    Mesh *sewer =
        conduits_port(sim, thing_at(&world, "treatment", 41, 46), MEDIUM_FLUID, PORT_OWN).mesh;
    for (Cursor each = all_with(&world, &pump_fields); cursor_next(&each);) {
        if (!is_fixture(&world, each.entity))
            continue;
        expect(&world, each.entity,
               conduits_port(sim, each.entity, MEDIUM_FLUID, PORT_OWN).mesh == water,
               "has no water");
        expect(&world, each.entity,
               is_a(&world, each.entity, "tap") ||
                   conduits_port(sim, each.entity, MEDIUM_FLUID, PORT_OUTLET).mesh == sewer,
               "has no sewer");
        machine_tell(sim, each.entity, "use");
    }
    NameId sewage = 0;
    assert_true(names_find(&sim->content->names[KIND_FLUID], slice_of("sewage"), &sewage));
    wait_seconds(&world, 90);
    Amounts after = fluids_total(sim);
    assert_int_equal(amounts_total(&after), amounts_total(&before));
    assert_true(after.of[sewage] < before.of[sewage] - 300);
    assert_int_equal(fluid_holder_of(sim->entities, thing_at(&world, "silo", 43, 46))->percent,
                     100);
    assert_int_equal(fluids_awake_pipes(sim), 0);
    for (Cursor each = all_with(&world, &pump_fields); cursor_next(&each);) {
        const FluidHolder *holder = fluid_holder_of(sim->entities, each.entity);
        if (is_fixture(&world, each.entity))
            expect(&world, each.entity, holder->percent == 100 && !holder->mixed, "is foul or dry");
    }
    assert_all_is_well(&world);
    scenario_end(&world);
}

TEST(every_chute_delivers_to_the_belt_in_disposals) {
    Scenario world = outpost();
    EntityIds chutes = {0}, sent = {0};
    for (Cursor each = all_with(&world, &container_fields); cursor_next(&each);)
        if (is_a(&world, each.entity, "chute"))
            VEC_PUSH(&chutes, each.entity.id);
    assert_true(chutes.count >= 8);
    VEC_EACH (chute, &chutes) {
        Int3 cell = sim_cell(world.sim, sim_find(world.sim, *chute));
        int person = entity_in(run(&world, "spawn crew %d 1 %d", cell.x, cell.z));
        NameId climb = 0;
        assert_true(names_find(&world.sim->content->names[KIND_EVENT], slice_of("climb"), &climb));
        machine_send(world.sim, sim_find(world.sim, *chute), climb, (EntityId)person);
        VEC_PUSH(&sent, (EntityId)person);
    }
    int rubbish = number_at(&world, "rubbish", 1, 46);
    run(&world, "send %d use", number_at(&world, "lever", 2, 45));
    wait_seconds(&world, 25);
    VEC_EACH (person, &sent)
        assert_string_equal(
            grid_area(world.sim->grid, vec3_cell(position_of(&world, (int)*person))), "Disposals");
    assert_true(position_of(&world, rubbish).x > 2.5);
    VEC_FREE(&chutes);
    VEC_FREE(&sent);
    scenario_end(&world);
}

// The station, with someone in a suit before the cargo airlock.
typedef struct {
    Scenario world;
    int person;
} Trip;

static Trip start_trip(void) {
    Trip trip = {outpost(), 0};
    trip.person =
        entity_in(run(&trip.world, "spawn player 10 1 45 {\"container\": {\"starts_with\": "
                                   "[\"id_card\", \"space_suit\", \"helmet\", \"air_tank\"]}}"));
    return trip;
}

static bool door_is(const Trip *trip, int z, const char *state) {
    return is_in(&trip->world, thing_at(&trip->world, "airlock", 10, z), state);
}

enum { INNER = 46, CHAMBER = 48, OUTER = 49 };

static void stand_at(Trip *trip, int z) {
    run(&trip->world, "set %d {\"place\": {\"position\": [10.5, 1, %d.5]}}", trip->person, z);
}

static void press(Trip *trip, double x, double z, const char *label) {
    run(&trip->world, "face %d %g 1.6 %g\ndo %d %s", trip->person, x, z, trip->person, label);
}

// Waits for a door, and checks on the way that the two are never ajar together.
static void await_door(Trip *trip, int z) {
    for (int ticks = 0; !door_is(trip, z, "open") || ticks < 6; ticks += 3) {
        assert_true(ticks < 30 * TICKS_PER_SECOND);
        run(&trip->world, "tick 3");
        assert_true(door_is(trip, INNER, "closed") || door_is(trip, OUTER, "closed"));
    }
    assert_true(door_is(trip, z == INNER ? OUTER : INNER, "bolted"));
}

TEST(the_airlock_cycles_a_person_out_and_back_and_keeps_its_air) {
    Trip trip = start_trip();
    Scenario *world = &trip.world;
    press(&trip, 9.5, 45.97, "call");
    await_door(&trip, INNER);
    run(world, "walk %d 180 33", trip.person);
    press(&trip, 10.03, 48.5, "cycle out");
    await_door(&trip, OUTER);
    run(world, "walk %d 180 22\ntick 10", trip.person);
    assert_true(position_of(world, trip.person).z > 50);
    // Someone calls it away, and it is called back from outside.
    run(world, "send %d use", number_at(world, "cycler", 10, CHAMBER));
    await_door(&trip, INNER);
    press(&trip, 9.5, 50.03, "call");
    await_door(&trip, OUTER);
    run(world, "walk %d 0 22", trip.person);
    press(&trip, 10.03, 48.5, "cycle in");
    await_door(&trip, INNER);
    run(world, "walk %d 0 40", trip.person);
    assert_true(position_of(world, trip.person).z < INNER);
    assert_near(kpa_at(world, 10, 47), 101, 3);
    // The chamber holds 330 moles, and was emptied twice.
    assert_true(millimoles_lost(world) < 8000);
    assert_all_is_well(world);
    scenario_end(world);
}

TEST(someone_in_the_doorway_stops_the_cycle_and_a_bolted_door_calls_it) {
    Trip trip = start_trip();
    Scenario *world = &trip.world;
    press(&trip, 9.5, 45.97, "call");
    await_door(&trip, INNER);
    stand_at(&trip, INNER);
    run(world, "send %d call_out", number_at(world, "cycler", 10, CHAMBER));
    wait_seconds(world, 12);
    assert_true(is_in(world, thing_at(world, "cycler", 10, CHAMBER), "inside"));
    assert_true(door_is(&trip, INNER, "open") && door_is(&trip, OUTER, "bolted"));
    assert_int_equal(millimoles_lost(world), 0);
    stand_at(&trip, CHAMBER);
    press(&trip, 10.5, 49.5, "call");
    await_door(&trip, OUTER);
    scenario_end(world);
}

TEST(a_power_cut_in_the_middle_of_a_cycle_traps_nobody) {
    Trip trip = start_trip();
    Scenario *world = &trip.world;
    int apc = number_at(world, "apc", 11, 47);
    stand_at(&trip, CHAMBER);
    press(&trip, 10.03, 48.5, "cycle out");
    wait_seconds(world, 1);
    assert_true(door_is(&trip, INNER, "bolted") && door_is(&trip, OUTER, "bolted"));
    run(world, "send %d life\ntick 30", apc);
    stand_at(&trip, 47);
    press(&trip, 10.5, 46.5, "crank open");
    wait_seconds(world, 6);
    assert_true(door_is(&trip, INNER, "open") && door_is(&trip, OUTER, "closed"));
    run(world, "send %d life\ntick 45", apc);
    await_door(&trip, INNER);
    assert_int_equal(millimoles_lost(world), 0);
    scenario_end(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(left_alone_it_comes_to_rest_and_loses_nothing),
        cmocka_unit_test(with_its_crew_at_work_it_stays_in_balance),
        cmocka_unit_test(every_room_has_a_vent_and_a_scrubber_that_lead_to_atmospherics),
        cmocka_unit_test(firelocks_hold_a_breach_and_the_largest_room_fills_again),
        cmocka_unit_test(a_small_hole_in_the_corridor_is_shut_off_too),
        cmocka_unit_test(cutting_a_feeder_darkens_its_room_once_the_battery_drains),
        cmocka_unit_test(all_power_goes_through_the_storage),
        cmocka_unit_test(every_fixture_runs_and_its_sewage_comes_back_as_water),
        cmocka_unit_test(every_chute_delivers_to_the_belt_in_disposals),
        cmocka_unit_test(the_airlock_cycles_a_person_out_and_back_and_keeps_its_air),
        cmocka_unit_test(someone_in_the_doorway_stops_the_cycle_and_a_bolted_door_calls_it),
        cmocka_unit_test(a_power_cut_in_the_middle_of_a_cycle_traps_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
