// BYOND's .dmi: a PNG with a note that says which of its cells belong to which state.
#include "import/dmi.h"

#include "base/os.h"
#include "content/content.h"
#include "import/art.h"

enum { USUAL_SIDE = 32, LONGEST_DELAY = 1000000 };

typedef struct {
    IconSheet *sheet;
    // Of the last state:
    int frames;
    VEC(double) delays;
} Parser;

static bool finish_state(Parser *parser, Error *error) {
    IconSheet *sheet = parser->sheet;
    if (!sheet->states.count)
        return true;
    IconState *state = &sheet->states.items[sheet->states.count - 1];
    for (size_t i = 0; i < (size_t)parser->frames; i++) {
        IconFrame frame = {.seconds =
                               (i < parser->delays.count ? parser->delays.items[i] : 1) / 10};
        for (int direction = 0; direction < state->directions; direction++) {
            if (sheet->cells == SPRITE_CELL_LIMIT)
                return error_set(error, "it has more than the limit of %d pictures",
                                 SPRITE_CELL_LIMIT);
            if (!picture_of_cell(sheet->images.items, sheet->width, sheet->height, sheet->cells++,
                                 &frame.picture))
                return error_set(error, "the image ends before the pictures of the state \"%s\" do",
                                 state->name);
            VEC_PUSH(&state->frames[direction], frame);
        }
    }
    return true;
}

static bool start_state(Parser *parser, Slice quoted, Error *error) {
    if (quoted.size < 2 || quoted.bytes[0] != '"' || quoted.bytes[quoted.size - 1] != '"')
        return error_set(error, "its name must be in quotes");
    Buffer name = {0};
    for (size_t i = 1; i + 1 < quoted.size; i++) {
        i += quoted.bytes[i] == '\\' && i + 2 < quoted.size;
        VEC_PUSH(&name, quoted.bytes[i]);
    }
    VEC_PUSH(&name, '\0');
    VEC_PUSH(&parser->sheet->states, (IconState){.name = name.items, .directions = 1});
    parser->frames = 1;
    parser->delays.count = 0;
    return true;
}

static bool read_delays(Parser *parser, Slice list, Error *error) {
    for (parser->delays.count = 0; list.size;) {
        double delay = 0;
        if (!text_to_real(text_trim(text_take_until(&list, ',')), &delay, error))
            return false;
        VEC_PUSH(&parser->delays, CLAMP(delay, 0, LONGEST_DELAY));
    }
    return true;
}

static bool read_number(Slice text, int high, int *number, Error *error) {
    int64_t value = 0;
    bool ok = text_to_integer(text, 1, high, &value, error);
    *number = (int)value;
    return ok;
}

static bool read_setting(Parser *parser, Slice key, Slice value, Error *error) {
    IconSheet *sheet = parser->sheet;
    if (text_is(key, "state"))
        return start_state(parser, value, error);
    if (!sheet->states.count) {
        int *side = text_is(key, "width")    ? &sheet->width
                    : text_is(key, "height") ? &sheet->height
                                             : NULL;
        return !side || read_number(value, IMAGE_SIDE_LIMIT, side, error);
    }
    IconState *state = &sheet->states.items[sheet->states.count - 1];
    if (text_is(key, "dirs"))
        return read_number(value, ICON_DIRECTION_COUNT, &state->directions, error) &&
               (state->directions == 1 || state->directions % 4 == 0 ||
                error_set(error, "it must be 1, 4 or 8"));
    if (text_is(key, "frames"))
        return read_number(value, SPRITE_CELL_LIMIT, &parser->frames, error);
    if (text_is(key, "delay"))
        return read_delays(parser, value, error);
    state->moving |= text_is(key, "movement") && !text_is(value, "0");
    state->rewind |= text_is(key, "rewind") && !text_is(value, "0");
    return true;
}

static bool read_description(Parser *parser, Slice text, Error *error) {
    for (size_t number = 1; text.size; number++) {
        Slice value = text_trim(text_take_until(&text, '\n')),
              key = text_trim(text_take_until(&value, '='));
        if (text_is(key, "# END DMI"))
            return finish_state(parser, error);
        if (text_is(key, "state") && !finish_state(parser, error))
            return false;
        if (!read_setting(parser, key, text_trim(value), error))
            return error_prefix(error, "line %zu of its description: %.*s: ", number,
                                SLICE_PRINT(key));
    }
    return error_set(error, "its description is cut short");
}

bool dmi_parse(Slice png, IconSheet *sheet, Error *error) {
    *sheet = (IconSheet){.width = USUAL_SIDE, .height = USUAL_SIDE};
    VEC_PUSH(&sheet->images, (Image){0});
    Strings notes = {0};
    bool ok = image_decode_noted(png, sheet->images.items, &notes, error);
    const char *description = NULL;
    for (size_t i = 0; i < notes.count; i += 2) {
        if (strstr(notes.items[i + 1], "# BEGIN DMI"))
            description = notes.items[i + 1];
        else
            buffer_print(&sheet->credits, "%s: %s\n", notes.items[i], notes.items[i + 1]);
    }
    Parser parser = {.sheet = sheet};
    ok = ok &&
         (description
              ? read_description(&parser, slice_of(description), error)
              : error_set(
                    error,
                    "it is a PNG with no description of its states; paint programs drop that"));
    VEC_FREE(&parser.delays);
    strings_free(&notes);
    return ok;
}

bool dmi_read(const char *path, IconSheet *sheet, Error *error) {
    Buffer bytes = {0};
    *sheet = (IconSheet){0};
    bool ok = os_read_file(path, &bytes, error) &&
              (dmi_parse(buffer_slice(&bytes), sheet, error) || error_prefix(error, "%s: ", path));
    VEC_FREE(&bytes);
    return ok;
}

static bool dmi_import(const char *path, const char *stem, Draft *draft, Json *report,
                       Error *error) {
    IconSheet sheet;
    bool ok =
        dmi_read(path, &sheet, error) && icon_add_states(&sheet, path, stem, draft, report, error);
    icon_sheet_free(&sheet);
    return ok;
}

const Format dmi_format = {{".dmi"}, .read_art = dmi_import};
