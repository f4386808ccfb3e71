// Any text is a map or an error.
#include "fuzz/target.h"
#include "import/formats.h"

static void try_input(Slice input) {
    static bool has_sheet;
    if (!has_sheet) {
        Buffer png = {0};
        fuzz_picture(64, &png);
        has_sheet = fuzz_file("tilesheet.png", buffer_slice(&png));
        VEC_FREE(&png);
    }
    Draft draft = {0};
    Json *report = json_object_new_object();
    map_destroy(tiled_format.read_map(test_content(), fuzz_file("a.tmx", input), &draft, report,
                                      &(Error){""}));
    draft_free(&draft);
    json_object_put(report);
}

static void sow(Seeds *seeds) {
    seeds_add_text(
        seeds,
        "<map orientation='orthogonal' width='32' height='32' tilewidth='32' tileheight='32'>"
        "<tileset firstgid='1' tilewidth='32' tileheight='32'><image source='tilesheet.png'/>"
        "</tileset><group><layer width='2' height='1'><data encoding='csv'>1,2</data></layer>"
        "<layer width='32' height='32'><data encoding='base64' compression='zlib'>"
        "eJztwwEJAAAMBKHL8P3DrsdQcNVUVVXV1w/BwEgB</data></layer></group>"
        "<objectgroup><object gid='2147483650' x='32' y='32' width='32' height='32'><properties>"
        "<property name='glow' value='0.5'/></properties></object></objectgroup></map>");
    seeds_add_text(
        seeds, "{'orientation': 'orthogonal', 'width': 2, 'height': 1, 'tilewidth': 32, "
               "'tileheight': 32, 'tilesets': [{'firstgid': 1, 'tilewidth': 32, 'tileheight': 32, "
               "'image': 'tilesheet.png'}], 'layers': [{'type': 'tilelayer', 'chunks': [{'x': -2, "
               "'y': 0, 'width': 2, 'height': 1, 'data': [1, 3]}]}, {'type': 'objectgroup', "
               "'objects': [{'x': 1, 'y': 1, 'type': 'locker', 'name': 'a'}]}]}");
}

DEFINE_TARGET(tiled);
