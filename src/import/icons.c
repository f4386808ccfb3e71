// Turns the states of a .dmi or .rsi into sprites.
#include "content/content.h"
#include "import/art.h"
#include "import/dmi.h"

// Times are counted in milliseconds.
enum { SHORTEST_STEP = 20, STEP_LIMIT = IMAGE_SIDE_LIMIT / SPRITE_SIDE };

static const IconDirection straight[VIEW_COUNT] = {ICON_SOUTH, ICON_NORTH, ICON_EAST, ICON_WEST};
static const IconDirection diagonal[VIEW_COUNT] = {ICON_SOUTHEAST, ICON_NORTHWEST, ICON_NORTHEAST,
                                                   ICON_SOUTHWEST};

void icon_sheet_free(IconSheet *sheet) {
    VEC_EACH (state, &sheet->states) {
        free(state->name);
        for (size_t i = 0; i < ICON_DIRECTION_COUNT; i++)
            VEC_FREE(&state->frames[i]);
    }
    VEC_EACH (image, &sheet->images)
        free(image->pixels);
    VEC_FREE(&sheet->states);
    VEC_FREE(&sheet->images);
    VEC_FREE(&sheet->credits);
}

const IconState *icon_find(const IconSheet *sheet, Slice name) {
    const IconState *found = NULL;
    VEC_EACH (state, &sheet->states)
        if (strlen(state->name) == name.size &&
            (!name.size || memcmp(state->name, name.bytes, name.size) == 0) &&
            (!found || (found->moving && !state->moving)))
            found = state;
    return found;
}

bool picture_of_cell(const Image *image, int width, int height, size_t number, Picture *picture) {
    size_t columns = (size_t)(image->width / width), rows = (size_t)(image->height / height);
    if (!columns || number / columns >= rows)
        return false;
    *picture = (Picture){image->pixels + number / columns * (size_t)height * (size_t)image->width +
                             number % columns * (size_t)width,
                         width, height, image->width};
    return true;
}

// Clear pixels have any colour, and so get no say in it. A sprite's outline stays as thick as it
// can, since what is less than half opaque is not drawn.
static Pixel mean_of(Picture picture, int left, int top, int right, int bottom) {
    uint64_t r = 0, g = 0, b = 0, a = 0, shown = 0, all = 0;
    for (int y = top; y < MAX(bottom, top + 1); y++) {
        for (int x = left; x < MAX(right, left + 1); x++) {
            Pixel pixel = picture.corner[y * picture.stride + x];
            r += (uint64_t)pixel.r * pixel.a;
            g += (uint64_t)pixel.g * pixel.a;
            b += (uint64_t)pixel.b * pixel.a;
            a += pixel.a;
            shown += pixel.a != 0;
            all++;
        }
    }
    if (!a || !shown || 2 * shown < all)
        return (Pixel){0};
    return (Pixel){(uint8_t)(r / a), (uint8_t)(g / a), (uint8_t)(b / a), (uint8_t)(a / shown)};
}

void picture_fit(Picture picture, Pixel *cell, int stride) {
    int longest = MAX(picture.width, picture.height);
    int width = MAX(picture.width * SPRITE_SIDE / longest, 1),
        height = MAX(picture.height * SPRITE_SIDE / longest, 1);
    cell += (SPRITE_SIDE - height) * stride + (SPRITE_SIDE - width) / 2;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            cell[y * stride + x] =
                mean_of(picture, x * picture.width / width, y * picture.height / height,
                        (x + 1) * picture.width / width, (y + 1) * picture.height / height);
}

// The frames of one direction in the order that they play.
typedef struct {
    const IconFrames *frames;
    size_t turns;
} Reel;

static Reel reel_of(const IconState *state, IconDirection direction) {
    const IconFrames *frames =
        &state->frames[(int)direction < state->directions ? direction : ICON_SOUTH];
    return (Reel){frames,
                  state->rewind && frames->count > 1 ? 2 * frames->count - 2 : frames->count};
}

static const IconFrame *frame_at(Reel reel, size_t turn) {
    return &reel.frames->items[turn < reel.frames->count ? turn : reel.turns - turn];
}

static int64_t time_of(Reel reel, size_t turn) {
    return llround(fmax(frame_at(reel, turn)->seconds * 1000, SHORTEST_STEP));
}

static int64_t repeats_of(Reel reel, size_t turn, int64_t step) {
    return MAX((time_of(reel, turn) + step / 2) / step, 1);
}

static int64_t common_divisor(int64_t a, int64_t b) {
    while (b) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

typedef struct {
    int64_t step, steps;
} Timing;

// The longest step that divides every delay, or a longer one if the image would be too wide. Even
// then no frame is skipped.
static Timing timing_of(const IconState *state) {
    Timing timing = {0};
    int64_t longest = 0;
    for (int i = 0; i < state->directions; i++) {
        Reel reel = reel_of(state, (IconDirection)i);
        for (size_t turn = 0; reel.turns > 1 && turn < reel.turns; turn++) {
            timing.step = common_divisor(timing.step, time_of(reel, turn));
            longest = MAX(longest, time_of(reel, turn));
        }
    }
    for (timing.step = MAX(timing.step, SHORTEST_STEP);; timing.step *= 2) {
        timing.steps = 1;
        for (int i = 0; i < state->directions; i++) {
            Reel reel = reel_of(state, (IconDirection)i);
            int64_t steps = 0;
            for (size_t turn = 0; reel.turns > 1 && turn < reel.turns; turn++)
                steps += repeats_of(reel, turn, timing.step);
            timing.steps = MAX(timing.steps, steps);
        }
        if (timing.steps <= STEP_LIMIT || timing.step >= longest)
            return timing;
    }
}

static void draw_reel(Reel reel, int64_t step, Pixel *row, int width) {
    for (int x = 0, turn = 0; x < width; turn = (turn + 1) % (int)reel.turns) {
        const Pixel *first = row + x;
        picture_fit(frame_at(reel, (size_t)turn)->picture, row + x, width);
        int64_t repeats = reel.turns > 1 ? repeats_of(reel, (size_t)turn, step) : STEP_LIMIT;
        for (x += SPRITE_SIDE; --repeats && x < width; x += SPRITE_SIDE)
            for (ptrdiff_t y = 0; y < SPRITE_SIDE; y++)
                memcpy(row + y * width + x, first + y * width, SPRITE_SIDE * sizeof(Pixel));
    }
}

Image icon_sprite(const IconState *state, const IconDirection *views, int view_count, double *fps) {
    if (!views) {
        views = straight;
        view_count = MIN(state->directions, VIEW_COUNT);
    }
    Timing timing = timing_of(state);
    *fps = timing.steps > 1 ? 1000.0 / (double)timing.step : 0;
    Image image = {.width = (int)MIN(timing.steps, STEP_LIMIT) * SPRITE_SIDE,
                   .height = view_count * SPRITE_SIDE};
    image.pixels = NEW_ARRAY(Pixel, (size_t)image.width * (size_t)image.height);
    for (ptrdiff_t view = 0; view < view_count; view++)
        draw_reel(reel_of(state, views[view]), timing.step,
                  image.pixels + view * SPRITE_SIDE * image.width, image.width);
    return image;
}

void icon_add_credits(const IconSheet *sheet, const char *path, const char *stem, Draft *draft) {
    Buffer *out = draft_file(draft, sheet->credits.count ? DRAFT_REPLACE : DRAFT_KEEP,
                             "credits/%s.txt", stem);
    buffer_print(
        out, "source: %s\n%s", draft_stem(path).bytes,
        sheet->credits.count
            ? sheet->credits.items
            : "It names no licence or author. Write them here before you share this pack.\n");
}

typedef struct {
    const char *stem;
    Draft *draft;
    Json *report;
    Names names;
} Import;

static void add_sprite(Import *import, const IconState *state, bool turned) {
    char *wanted = string_format("%s%s%s", *state->name ? state->name : "default",
                                 state->moving ? "_moving" : "", turned ? "_diagonal" : "");
    char *name = string_format("%s/%s", import->stem,
                               draft_fresh_name(&import->names, slice_of(wanted), "state"));
    char *sprite = string_format("sprites/%s", name);
    double fps = 0;
    Image image = icon_sprite(state, turned ? diagonal : NULL, VIEW_COUNT, &fps);
    draft_sprite(import->draft, sprite, &image);
    buffer_print(art_add_archetype(import->draft, name, import->report),
                 "{ \"components\": { \"look\": { \"sprite\": \"%s\", \"fps\": %g } } }\n", sprite,
                 fps);
    free(image.pixels);
    free(sprite);
    free(name);
    free(wanted);
}

static bool check_sheet(const IconSheet *sheet, Error *error) {
    // The other packs need room too.
    const int64_t limit = SPRITE_CELL_LIMIT / 2;
    int64_t cells = 0;
    VEC_EACH (state, &sheet->states) {
        int64_t steps = timing_of(state).steps;
        if (steps > STEP_LIMIT)
            return error_set(error, "the state \"%s\" has more than the limit of %d frames",
                             state->name, STEP_LIMIT);
        cells += steps * state->directions;
    }
    if (cells > limit)
        return error_set(error, "its states need more than the limit of %d pictures", (int)limit);
    return cells || error_set(error, "it has no states");
}

bool icon_add_states(const IconSheet *sheet, const char *path, const char *stem, Draft *draft,
                     Json *report, Error *error) {
    if (!check_sheet(sheet, error))
        return error_prefix(error, "%s: ", path);
    Import import = {.stem = stem, .draft = draft, .report = report};
    VEC_EACH (state, &sheet->states) {
        add_sprite(&import, state, false);
        if (state->directions > VIEW_COUNT)
            add_sprite(&import, state, true);
    }
    report_count(report, "states", sheet->states.count);
    report_count(report, "cells", sheet->cells);
    if (MAX(sheet->width, sheet->height) != SPRITE_SIDE)
        report_note(report,
                    string_format("The pictures of %s were scaled from %dx%d to fit a block.", stem,
                                  sheet->width, sheet->height));
    icon_add_credits(sheet, path, stem, draft);
    names_free(&import.names);
    return true;
}
