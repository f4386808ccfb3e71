// Space Station 14's .rsi: a folder with a meta.json and a PNG for each state.
#include "base/os.h"
#include "content/content.h"
#include "import/art.h"
#include "import/dmi.h"

enum { LONGEST_SECONDS = 100000 };

typedef struct {
    IconSheet *sheet;
    const char *folder;
    size_t cells, pixels; // of all the states so far
} Parser;

static bool rsi_is_named(const char *path) {
    Slice stem = draft_stem(path);
    const char *ending = stem.bytes + stem.size;
    return text_is((Slice){ending, strcspn(ending, "/")}, ".rsi");
}

static bool read_image(Parser *parser, const char *state, Image *image, Error *error) {
    char *path = string_format("%s/%s.png", parser->folder, state);
    bool ok = image_read(path, image, error);
    free(path);
    if (!ok)
        return false;
    VEC_PUSH(&parser->sheet->images, *image);
    parser->pixels += (size_t)image->width * (size_t)image->height;
    return parser->pixels <= IMAGE_PIXEL_LIMIT ||
           error_set(error, "the images pass the limit of %d pixels in all", IMAGE_PIXEL_LIMIT);
}

// With no `delays` there is one frame. `*cell` counts through the state's image.
static bool read_frames(Parser *parser, const Json *delays, const Image *image, size_t *cell,
                        IconFrames *frames, Error *error) {
    if (delays && !json_expect(delays, json_type_array, error))
        return error_prefix(error, "delays: ");
    size_t listed = delays ? json_object_array_length(delays) : 0;
    parser->sheet->cells += delays ? listed : 1;
    for (size_t i = 0; i < MAX(listed, 1); i++) {
        double seconds = listed ? json_object_get_double(json_object_array_get_idx(delays, i)) : 1;
        IconFrame frame = {.seconds = fmin(fmax(seconds, 0), LONGEST_SECONDS)};
        if (parser->cells++ == SPRITE_CELL_LIMIT)
            return error_set(error, "there are more than the limit of %d pictures",
                             SPRITE_CELL_LIMIT);
        if (!picture_of_cell(image, parser->sheet->width, parser->sheet->height, (*cell)++,
                             &frame.picture))
            return error_set(error, "its PNG is %dx%d, too small for its pictures", image->width,
                             image->height);
        VEC_PUSH(frames, frame);
    }
    return true;
}

static bool read_pictures(Parser *parser, const Json *json, IconState *state, Error *error) {
    const Json *directions = json_get(json, "directions"), *delays = json_get(json, "delays");
    state->directions = directions ? json_object_get_int(directions) : 1;
    if (strpbrk(state->name, "/\\"))
        return error_set(error, "its name must not lead to another folder");
    if (state->directions != 1 && state->directions != 4 && state->directions != 8)
        return error_set(error, "directions: it must be 1, 4 or 8");
    if (delays && (!json_object_is_type(delays, json_type_array) ||
                   json_object_array_length(delays) != (size_t)state->directions))
        return error_set(error, "delays: it must hold a list for each direction");
    Image image;
    size_t cell = 0;
    bool ok = read_image(parser, state->name, &image, error);
    for (size_t i = 0; ok && i < (size_t)state->directions; i++)
        ok = read_frames(parser, delays ? json_object_array_get_idx(delays, i) : NULL, &image,
                         &cell, &state->frames[i], error);
    return ok;
}

static bool read_state(Parser *parser, const Json *json, Error *error) {
    Slice name;
    if (!json_expect(json, json_type_object, error) ||
        !json_to_slice(json_get(json, "name"), &name, error))
        return error_prefix(error, "each state needs a name: ");
    IconState state = {.name = string_format("%.*s", SLICE_PRINT(name))};
    bool ok = read_pictures(parser, json, &state, error);
    VEC_PUSH(&parser->sheet->states, state);
    return ok || error_prefix(error, "state \"%s\": ", state.name);
}

static bool read_meta(Parser *parser, const Json *meta, Error *error) {
    static const char *const credits[] = {"license", "copyright"};
    IconSheet *sheet = parser->sheet;
    for (size_t i = 0; i < COUNT_OF(credits); i++)
        if (json_get(meta, credits[i]))
            buffer_print(&sheet->credits, "%s: %s\n", credits[i],
                         json_object_get_string(json_get(meta, credits[i])));
    const Json *size = json_get(meta, "size"), *states = json_get(meta, "states");
    sheet->width = json_object_get_int(json_object_object_get(size, "x"));
    sheet->height = json_object_get_int(json_object_object_get(size, "y"));
    if (MIN(sheet->width, sheet->height) < 1)
        return error_set(error, "size: it needs an x and a y of 1 or more");
    bool ok = json_expect(states, json_type_array, error) || error_prefix(error, "states: ");
    for (size_t i = 0; ok && i < json_object_array_length(states); i++)
        ok = read_state(parser, json_object_array_get_idx(states, i), error);
    return ok;
}

bool rsi_read(const char *folder, IconSheet *sheet, Error *error) {
    *sheet = (IconSheet){0};
    char *path = string_format("%s%smeta.json", folder, text_ends_with(folder, "/") ? "" : "/");
    Buffer text = {0};
    bool ok = os_read_file(path, &text, error);
    if (ok) {
        Json *meta = json_parse(buffer_slice(&text), error);
        ok = (meta && read_meta(&(Parser){.sheet = sheet, .folder = folder}, meta, error)) ||
             error_prefix(error, "%s: ", path);
        json_object_put(meta);
    }
    VEC_FREE(&text);
    free(path);
    return ok;
}

static bool rsi_import(const char *path, const char *stem, Draft *draft, Json *report,
                       Error *error) {
    IconSheet sheet;
    bool ok =
        rsi_read(path, &sheet, error) && icon_add_states(&sheet, path, stem, draft, report, error);
    icon_sheet_free(&sheet);
    return ok;
}

const Format rsi_format = {.is_named = rsi_is_named, .read_art = rsi_import};
