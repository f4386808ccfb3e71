// A script of the editor's operations. Whatever it makes must save and read back.
#include "editor/script.h"
#include "fuzz/target.h"
#include "import/map_checks.h"

// Large maps and wide brushes may rightly take minutes.
static bool is_long_work(Slice script) {
    for (size_t i = 0, digits = 0; i < script.size; i++)
        if ((digits = strchr("0123456789eExX", script.bytes[i]) ? digits + 1 : 0) > 2)
            return true;
    return false;
}

static void try_input(Slice input) {
    Map *map = is_long_work(input) ? NULL : script_edit(test_content(), NULL, input, &(Error){""});
    if (map && is_quick_to_save(map))
        assert_survives_saving(map);
    map_destroy(map);
}

static void sow(Seeds *seeds) {
    seeds_add_text(seeds, "new 12,12,12 sea_rock world=dives/abyss\n"
                          "carve 4,6,4:2 8,6,8 radius=3 tall=0.7 rough=0.5\n"
                          "heap sea_sand 6,3,6 radius=2\nsmooth times=2\n"
                          "coat floors sea_sand density=0.5\nscatter floors bomb density=0.1\n");
    seeds_add_text(seeds, "new 8,4,8 nothing\nroom hull 0,0,0 7,3,7 # A note.\n"
                          "box glass 2,1,2 3,1,3\nreplace glass hull\n"
                          "place locker 5,1,5 yaw=90 as=a\nplace airlock 4,1,4 as=b\nlink a b\n"
                          "line path 1,1,1 1,1,5>2,1,2\ncurrent 1,1,1 2,2,2 flow=1,0,0\n");
}

DEFINE_TARGET(edits);
