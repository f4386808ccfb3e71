// Whatever imports must make a map that saves and reads back.
#include "fuzz/target.h"
#include "import/formats.h"
#include "import/map_checks.h"

static void try_input(Slice input) {
    static ImportTables tables;
    Error error;
    if (!tables.listings.count)
        assert_ok(tables_add_packs(&tables, test_content(), &error), &error);
    Json *report = json_object_new_object();
    Map *map = dmm_import(test_content(), &tables, input, &(ImportRequest){0}, report, &error);
    if (map && is_quick_to_save(map)) {
        spawn_point_ensure(map);
        assert_survives_saving(map);
    }
    map_destroy(map);
    json_object_put(report);
}

static void sow(Seeds *seeds) {
    seeds_add_text(
        seeds,
        "'a' = (/turf/closed/wall,/area/station)\n'b' = (/turf/open/space,/area/space)\n"
        "'c' = (/obj/structure/cable{icon_state = '1-4'},/obj/machinery/power/apc{dir = 4; "
        "pixel_x = -25},/obj/machinery/light,/obj/effect/landmark/start/cook,"
        "/turf/open/floor/iron,/area/station/medical)\n"
        "'d' = (/obj/machinery/door/airlock{name = 'Way'; req_access = list('brig'); id_tag = 'a'},"
        "/obj/machinery/atmospherics/pipe/smart/manifold4w/supply,/obj/structure/window{dir = 1},"
        "/turf/open/floor/plating{initial_gas_mix = 'o2=22;n2=82;TEMP=293.15'},/area/station)\n"
        "(1,1,1) = {'\naaaab\naccdb\naaaab\n'}\n");
    seeds_add_text(seeds, "//MAP CONVERTED BY dmm2tgm.py\n'aa' = (\n/obj/structure/ladder,\n"
                          "/turf/open/floor/iron,\n/area/station)\n\n(1,1,1) = {'\naa\naa\n'}\n"
                          "(2,1,1) = {'\naa\naa\n'}\n(1,1,2) = {'\naaaa\naaaa\n'}\n");
}

DEFINE_TARGET(dmm);
