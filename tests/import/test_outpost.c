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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_room_is_open_to_space),
        cmocka_unit_test(the_crew_reach_all_but_the_captains_office),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
