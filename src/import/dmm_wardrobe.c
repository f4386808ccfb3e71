#include "import/dmm_wardrobe.h"

#include "base/os.h"

#include <xxhash.h>

enum { HALF_ALPHA = 128 };

typedef struct {
    IconSheet sheet;
    const char *stem;
} Sheet;

// Views lie one below the other.
typedef struct {
    Pixel at[VIEW_COUNT][SPRITE_SIDE][SPRITE_SIDE];
    int views;
} Canvas;

// The folder may be the game's, its `icons`, or any below that. No name leads out of it.
static char *find_file(const char *folder, Slice name) {
    char *inside = string_format("%.*s", SLICE_PRINT(name)), *found = NULL;
    for (const char *rest = inside; !found && rest; rest = strchr(rest + 1, '/')) {
        found = string_format("%s/%s", folder, rest);
        if (strstr(rest, "..") || os_path_kind(found) != PATH_FILE) {
            free(found);
            found = NULL;
        }
    }
    free(inside);
    return found;
}

static const Sheet *open_sheet(Wardrobe *wardrobe, Slice name) {
    Sheet *sheet = table_pointer(&wardrobe->sheets, names_key(name));
    if (sheet)
        return sheet;
    sheet = NEW(Sheet);
    table_set_pointer(&wardrobe->sheets, names_key(name), sheet);
    char *path = find_file(wardrobe->folder, name);
    if (path && dmi_read(path, &sheet->sheet, &(Error){""})) {
        sheet->stem = draft_fresh_name(&wardrobe->stems, draft_stem(path), "sheet");
        if (wardrobe->pack)
            icon_add_credits(&sheet->sheet, path, sheet->stem, wardrobe->pack);
    } else {
        icon_sheet_free(&sheet->sheet);
    }
    free(path);
    return sheet;
}

static void draw_over(Canvas *canvas, int view, const IconState *state, IconDirection direction) {
    Pixel layer[SPRITE_SIDE][SPRITE_SIDE] = {0};
    const IconFrames *frames =
        &state->frames[(int)direction < state->directions ? direction : ICON_SOUTH];
    if (frames->count)
        picture_fit(frames->items[0].picture, layer[0], SPRITE_SIDE);
    for (int y = 0; y < SPRITE_SIDE; y++)
        for (int x = 0; x < SPRITE_SIDE; x++)
            if (layer[y][x].a >= HALF_ALPHA)
                canvas->at[view][y][x] = layer[y][x];
}

// Only the bottom state must be there. The views of a sprite are in the order of directions.
static bool draw_states(Canvas *canvas, const IconSheet *sheet, Icon icon, bool turns,
                        IconDirection direction) {
    Slice rest = icon.states;
    const IconState *state = icon_find(sheet, icon.layered ? text_take_word(&rest) : rest);
    if (!state)
        return false;
    canvas->views = turns && state->directions > 1 ? VIEW_COUNT : 1;
    for (;;) {
        for (int view = 0; state && view < canvas->views; view++)
            draw_over(canvas, view, state, view ? (IconDirection)view : direction);
        Slice next = icon.layered ? text_take_word(&rest) : (Slice){0};
        if (!next.size)
            return true;
        state = icon_find(sheet, next);
    }
}

// What any of its views shows, in X and Y.
static Cells find_bounds(const Canvas *canvas) {
    Cells bounds = cells_none(),
          all = {.max = int3(SPRITE_SIDE - 1, SPRITE_SIDE - 1, canvas->views - 1)};
    BOX_EACH (at, all)
        if (canvas->at[at.z][at.y][at.x].a)
            bounds = cells_union(bounds, (Cells){at, at});
    return bounds;
}

// Stretches what is within `bounds` over the part of its cell that the look shows.
static void fit(Canvas *canvas, Cells bounds, const Look *look, Worn *worn) {
    int width = bounds.max.x - bounds.min.x + 1, height = bounds.max.y - bounds.min.y + 1;
    bool is_box = look->shape == SHAPE_BOX, is_low = look_is_low(look);
    worn->width = is_box ? (int)ceil(look->size.x * SPRITE_SIDE) : width;
    worn->height =
        is_box ? (int)ceil((is_low ? look->size.z : look->size.y) * SPRITE_SIDE) : height;
    int left = (SPRITE_SIDE - worn->width) / 2,
        top = (SPRITE_SIDE - worn->height) / (is_low ? 2 : 1);
    Canvas fitted = {.views = canvas->views};
    Cells shown = {.max = int3(worn->width - 1, worn->height - 1, canvas->views - 1)};
    BOX_EACH (at, shown)
        fitted.at[at.z][top + at.y][left + at.x] =
            canvas->at[at.z][bounds.min.y + at.y * height / worn->height]
                      [bounds.min.x + at.x * width / worn->width];
    // A crop is about the middle, so an odd width would begin at half a pixel.
    worn->width += worn->width % 2;
    *canvas = fitted;
}

// Its name follows from its pixels, so that both passes agree, and like pictures are kept once.
static NameId keep(const Wardrobe *wardrobe, const Sheet *sheet, Icon icon, Canvas *canvas) {
    Names own = {0};
    uint64_t hash = XXH3_64bits(canvas->at, sizeof canvas->at);
    char *name = string_format("sprites/icons/%s/%s-%08x", sheet->stem,
                               draft_fresh_name(&own, icon.states, "default"), (unsigned)hash);
    if (wardrobe->pack)
        draft_sprite(wardrobe->pack, name,
                     &(Image){SPRITE_SIDE, SPRITE_SIDE * canvas->views, canvas->at[0][0]});
    NameId sprite = 0;
    bool known = names_find(&wardrobe->content->names[KIND_SPRITE], slice_of(name), &sprite);
    names_free(&own);
    free(name);
    return known ? sprite : 0;
}

bool wardrobe_cut(Wardrobe *wardrobe, Icon icon, const Look *look, IconDirection direction,
                  Worn *worn) {
    if (!icon.sheet.size)
        return false;
    const Sheet *sheet = open_sheet(wardrobe, icon.sheet);
    Canvas canvas = {0};
    if (!draw_states(&canvas, &sheet->sheet, icon, look && look->shape == SHAPE_BILLBOARD,
                     direction))
        return false;
    Cells bounds = find_bounds(&canvas);
    if (cells_empty(bounds))
        return false;
    if (look)
        fit(&canvas, bounds, look, worn);
    worn->sprite = keep(wardrobe, sheet, icon, &canvas);
    return true;
}

void wardrobe_free(Wardrobe *wardrobe) {
    TABLE_EACH (entry, &wardrobe->sheets) {
        icon_sheet_free(&((Sheet *)entry->pointer)->sheet);
        free(entry->pointer);
    }
    table_free(&wardrobe->sheets);
    names_free(&wardrobe->stems);
}
