// The shipped station.
#include "import/map_spread.h"

static Map *open_outpost(void) {
    return import_file(PERIGEE_SOURCE_DIR "/content/station/maps/outpost.pmap", 0, NULL);
}

static bool is_beside(const Table *reached, Int3 cell) {
    for (Face face = 0; face < FACE_COUNT; face++)
        if (table_number(reached, int3_key(int3_step(cell, face))))
            return true;
    return false;
}

static void no_room_is_open_to_space(void **state) {
    (void)state;
    Map *map = open_outpost();
    Table vacuum = spread(map, int3(-1, 1, -1), AS_AIR);
    Cells cells = {int3(0, 1, 0), int3(map->size.x - 1, 1, map->size.z - 1)};
    assert_true(vacuum.count > 0);
    BOX_EACH (cell, cells)
        if (table_number(&vacuum, int3_key(cell)))
            assert_string_equal(grid_area(map->grid, cell), "");
    table_free(&vacuum);
    map_destroy(map);
}

static void the_crew_reach_all_but_the_captains_office(void **state) {
    (void)state;
    Map *map = open_outpost();
    Table walked = spread(map, first_tagged(map, "spawn_point")->cell, AS_WALKER);
    assert_true(is_beside(&walked, first_tagged(map, "lockers/tools")->cell));
    assert_true(is_beside(&walked, first_tagged(map, "id_cards/captain")->cell));
    VEC_EACH (placement, &map->placements) {
        bool is_captains = strcmp(grid_area(map->grid, placement->cell), "Captain's office") == 0;
        if (is_tagged(map, placement, "airlock"))
            assert_true(is_beside(&walked, placement->cell));
        if (is_tagged(map, placement, "light_switch"))
            assert_int_equal(table_number(&walked, int3_key(placement->cell)), !is_captains);
    }
    table_free(&walked);
    map_destroy(map);
}

static void nothing_stands_before_a_door_and_the_works_can_be_walked_up_to(void **state) {
    (void)state;
    static const char *const works[] = {"apc",
                                        "air_alarm",
                                        "chute",
                                        "sink",
                                        "toilet",
                                        "tap",
                                        "pump",
                                        "filter",
                                        "valve",
                                        "silo",
                                        "treatment",
                                        "storage",
                                        "engine",
                                        "gas_pump",
                                        "gas_tank",
                                        "gravity_generator",
                                        "cycler",
                                        "lever",
                                        "lab_bench",
                                        "lab_cabinet",
                                        "lab_desk",
                                        "sample_store",
                                        "research_console",
                                        "fabricator",
                                        "material_store",
                                        "medical_bed",
                                        "medicine_cabinet",
                                        "armoury_rack",
                                        "ammo_dispenser",
                                        "cell",
                                        "supply_rack",
                                        "cargo_console",
                                        "cargo_pad",
                                        "planter",
                                        "seed_store",
                                        "stove",
                                        "fridge",
                                        "counter",
                                        "id_console",
                                        "evacuation_console",
                                        "intercom",
                                        "containment",
                                        "post"};
    Map *map = open_outpost();
    Table walked = spread(map, first_tagged(map, "spawn_point")->cell, AS_WALKER), doors = {0};
    VEC_EACH (placement, &map->placements)
        if (is_tagged(map, placement, "airlock") || is_tagged(map, placement, "firelock"))
            table_set_number(&doors, int3_key(placement->cell), 1);
    VEC_EACH (placement, &map->placements) {
        Int3 cell = placement->cell;
        bool is_door = is_tagged(map, placement, "airlock") || is_tagged(map, placement, "shutter");
        if (!is_door && is_in_the_way(map, placement) && is_beside(&doors, cell))
            fail_msg("Something at %d %d %d blocks a door", cell.x, cell.y, cell.z);
        if (strcmp(grid_area(map->grid, cell), "Captain's office") == 0)
            continue;
        for (size_t i = 0; i < COUNT_OF(works); i++)
            if (is_tagged(map, placement, works[i]) && !is_beside(&walked, cell))
                fail_msg("The %s at %d %d %d is out of reach", works[i], cell.x, cell.y, cell.z);
    }
    for (size_t i = 0; i < COUNT_OF(works); i++)
        assert_present(first_tagged(map, works[i]));
    table_free(&doors);
    table_free(&walked);
    map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_room_is_open_to_space),
        cmocka_unit_test(the_crew_reach_all_but_the_captains_office),
        cmocka_unit_test(nothing_stands_before_a_door_and_the_works_can_be_walked_up_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
