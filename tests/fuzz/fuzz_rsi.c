// Any meta.json is a sheet or an error.
#include "base/os.h"
#include "fuzz/target.h"
#include "import/dmi.h"

static void try_input(Slice input) {
    static const char *folder;
    Error error;
    if (!folder) {
        Buffer png = {0};
        assert_ok(os_make_folder(folder = test_path("a.rsi"), &error), &error);
        fuzz_picture(64, &png);
        fuzz_file("a.rsi/a.png", buffer_slice(&png));
        VEC_FREE(&png);
    }
    fuzz_file("a.rsi/meta.json", input);
    IconSheet sheet;
    rsi_read(folder, &sheet, &error);
    icon_sheet_free(&sheet);
}

static void sow(Seeds *seeds) {
    seeds_add_text(seeds, "{'version': 1, 'license': 'CC0', 'copyright': '', "
                          "'size': {'x': 16, 'y': 16}, 'states': [{'name': 'a', 'directions': 4, "
                          "'delays': [[0.1, 0.2], [1], [], [0.5, 0.5]]}, {'name': 'a'}]}");
}

DEFINE_TARGET(rsi);
