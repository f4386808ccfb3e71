// Whatever sheet is read must become sprites.
#include "fuzz/target.h"
#include "import/dmi.h"

#include <zlib.h>

static void put_word(Buffer *out, size_t word) {
    for (int shift = 24; shift >= 0; shift -= 8)
        VEC_PUSH(out, (char)(word >> shift));
}

static void describe_picture(Slice description, Buffer *png) {
    static const char note[] = "tEXtDescription", end[] = "\0\0\0\0IEND\xae\x42\x60\x82";
    fuzz_picture(64, png);
    png->count -= sizeof end - 1;
    put_word(png, sizeof note - 4 + description.size);
    size_t start = png->count;
    buffer_append(png, note, sizeof note);
    buffer_append(png, description.bytes, description.size);
    put_word(png, crc32(0, (Bytef *)png->items + start, (uInt)(png->count - start)));
    buffer_append(png, end, sizeof end - 1);
}

// A changed PNG fails its checksum, so any other input is taken as the description in a good one.
static void try_input(Slice input) {
    Buffer png = {0};
    if (input.size && input.bytes[0] != '\x89') {
        describe_picture(input, &png);
        input = buffer_slice(&png);
    }
    Error error;
    IconSheet sheet;
    Draft draft = {0};
    Json *report = json_object_new_object();
    if (dmi_parse(input, &sheet, &error))
        icon_add_states(&sheet, "a.dmi", "a", &draft, report, &error);
    icon_sheet_free(&sheet);
    draft_free(&draft);
    json_object_put(report);
    VEC_FREE(&png);
}

static void sow(Seeds *seeds) {
    seeds_add_text(seeds, "# BEGIN DMI\nversion = 4.0\n\twidth = 16\n\theight = 16\n"
                          "state = 'door'\n\tdirs = 4\n\tframes = 2\n\tdelay = 3,1\n\trewind = 1\n"
                          "state = 'door'\n\tdirs = 8\n\tframes = 1\n\tmovement = 1\n# END DMI\n");
    Buffer *whole = seeds_add(seeds);
    describe_picture(buffer_slice(&seeds->items[0]), whole);
}

DEFINE_TARGET(dmi);
