// Real stations, left to run with nobody aboard.
#include "import/map_checks.h"

#include "rules/air/ducts.h"
#include "rules/power/power.h"
#include "support/scenario.h"

enum { MINUTE = 60 * TICKS_PER_SECOND };

typedef VEC(EntityRef) Found;
typedef VEC(Int3) Spaces;

typedef struct {
    Scenario world;
    Spaces living; // a sample of the cells that started with standard air
} Station;

static Found find(Station *station, const char *tag) {
    Json *list = json_get(run(&station->world, "find %s", tag), "entities");
    Found found = {0};
    for (size_t i = 0; i < json_object_array_length(list); i++)
        VEC_PUSH(&found, sim_find(station->world.sim,
                                  json_object_get_uint64(json_object_array_get_idx(list, i))));
    return found;
}

static double kpa_at(Station *station, Int3 cell) {
    Json *air = run(&station->world, "air %d %d %d", cell.x, cell.y, cell.z);
    return json_object_get_double(json_get(air, "kpa"));
}

static void pass(Station *station, int ticks) {
    for (int i = 0; i < ticks; i++)
        sim_tick(station->world.sim);
}

static Station open_station(const char *file) {
    Map *map = import_file(test_corpus(file), 0, NULL);
    // A crew would mend what these tests break.
    VEC_EACH (placement, &map->placements)
        if (placement->overrides)
            json_object_object_del(placement->overrides, "post");
    Station station = {.world = scenario_start(NULL, "station")};
    Error error;
    assert_ok(map_start(map, station.world.sim, &error), &error);
    for (int z = 0; z < map->size.z; z += 3)
        for (int x = 0; x < map->size.x; x += 3)
            if (fabs(kpa_at(&station, int3(x, 1, z)) - 101) < 5)
                VEC_PUSH(&station.living, int3(x, 1, z));
    map_destroy(map);
    return station;
}

static double room_moles(Station *station) {
    double total = 0;
    json_object_object_foreach (json_get(run(&station->world, "air total"), "rooms"), gas, amount) {
        (void)gas;
        total += json_object_get_double(amount);
    }
    return total;
}

// The stores of gas hold most of the total, and would hide the loss of a whole department.
static double living_kpa(Station *station) {
    double total = 0;
    VEC_EACH (cell, &station->living)
        total += kpa_at(station, *cell);
    return total / (double)station->living.count;
}

static CellValue area_of(const Station *station, EntityRef entity) {
    return grid_area_value(station->world.sim->grid, sim_cell(station->world.sim, entity));
}

// Of the lamps in an area, or of all the others. It is not a number if there are none.
static double share_lit(Station *station, CellValue area, bool inside) {
    Found lamps = find(station, "lamp");
    double all = 0, lit = 0;
    VEC_EACH (lamp, &lamps) {
        if ((area_of(station, *lamp) == area) != inside)
            continue;
        all++;
        lit += light_of(station->world.sim->entities, *lamp)->on;
    }
    VEC_FREE(&lamps);
    return all > 0 ? lit / all : NAN;
}

static void check_left_alone(Station *station) {
    double moles = room_moles(station), kpa = living_kpa(station);
    pass(station, 10 * MINUTE);
    double kept = room_moles(station) / moles, breathed = living_kpa(station) / kpa;
    double lit = share_lit(station, 0, false);
    print_message("ten minutes: %.3f of all gas, %.3f of the air, %.3f lit\n", kept, breathed, lit);
    assert_true(kept >= 0.95 && breathed >= 0.95 && lit >= 0.9);
}

static void check_refilling(Station *station) {
    Found vents = find(station, "vent");
    assert_present(vents.items);
    size_t chosen = 0;
    // Those of airlocks are off.
    while (chosen + 1 < vents.count &&
           !blower_of(station->world.sim->entities, vents.items[chosen])->on)
        chosen++;
    Int3 at = sim_cell(station->world.sim, vents.items[chosen]);
    VEC_FREE(&vents);
    run(&station->world, "fill %d 3 %d %d 3 %d nothing", at.x, at.z, at.x, at.z);
    pass(station, MINUTE / 3);
    assert_true(kpa_at(station, at) < 80);
    run(&station->world, "fill %d 3 %d %d 3 %d hull", at.x, at.z, at.x, at.z);
    pass(station, 2 * MINUTE);
    assert_true(kpa_at(station, at) > 95);
}

// Cuts off the first controller that has lamps and ends its cable, and gives its area.
static CellValue cut_a_feeder(Station *station) {
    Found controllers = find(station, "apc");
    CellValue area = 0;
    VEC_EACH (apc, &controllers) {
        Int3 at = int3_step(sim_cell(station->world.sim, *apc), FACE_BOTTOM);
        if (__builtin_popcount(piece_links(station->world.sim->grid, (Spot){at, 0})) != 1 ||
            isnan(share_lit(station, area_of(station, *apc), true)))
            continue;
        run(&station->world, "cut cable %d 0 %d %d 0 %d", at.x, at.z, at.x, at.z);
        area = area_of(station, *apc);
        break;
    }
    VEC_FREE(&controllers);
    assert_true(area);
    return area;
}

static void check_engines(Station *station) {
    Found engines = find(station, "engine");
    VEC_EACH (engine, &engines)
        run(&station->world, "send %d start", (int)engine->id);
    VEC_FREE(&engines);
    CellValue cut_off = cut_a_feeder(station);
    pass(station, 5 * MINUTE);
    assert_true(share_lit(station, cut_off, true) > 0.9);
    pass(station, 55 * MINUTE);
    double lit = share_lit(station, cut_off, false);
    print_message("an hour more: %.3f lit\n", lit);
    assert_true(lit >= 0.9);
    assert_true(share_lit(station, cut_off, true) == 0);
    Found gravity = find(station, "gravity_generator");
    VEC_EACH (generator, &gravity)
        assert_true(power_allows(station->world.sim, *generator));
    VEC_FREE(&gravity);
}

static void a_station_lives(void **state) {
    Station station = open_station(*state);
    check_left_alone(&station);
    check_refilling(&station);
    check_engines(&station);
    VEC_FREE(&station.living);
    scenario_end(&station.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        {"MetaStation", a_station_lives, .initial_state = "ss13/maps/MetaStation.dmm"},
        {"MiniStation", a_station_lives, .initial_state = "ss13/maps/MiniStation.dmm"},
        {"exodus", a_station_lives, .initial_state = "ss13/maps/exodus-1.dmm"},
    };
    if (!test_corpus("ss13/maps"))
        return TEST_SKIPPED;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
