// The palette: all that can be placed, by shelf, or as a search finds it on all of them.
#include "editor/cursors.h"
#include "editor/panels.h"
#include "editor/papers.h"
#include "editor/tools.h"
#include "store/pmap.h"

#include <stdio.h>

#define PALETTE_WIDTH 244.0F
#define TILE_HEIGHT 72.0F
#define CAPTION_LINE 14.0F
enum { TILE_COLUMNS = 3, SHELVES_IN_A_ROW = 4, ROWS_ABOVE_CHOSEN = 3 };

static const struct {
    const char *title, *one, *help;
    NameKind kind;
} shelves[SHELF_COUNT] = {
    {"Blocks", "block", "Walls, floors and ceilings", KIND_BLOCK},
    {"Things", "thing", "Doors, lamps, machines, items, triggers and spawn points", KIND_ARCHETYPE},
    {"Paint", "paint", "A sprite for one face of a block", KIND_SPRITE},
    {"Panes", "pane", "Thin walls, between two cells", KIND_BLOCK},
    {"Conduits", "conduit", "Cables and pipes, each in its own lane", KIND_CONDUIT},
    {"Areas", "area", "The names of rooms. Type a new one to make it", KIND_COUNT},
    {"Prefabs", "prefab", "Saved selections, and the maps of the packs", KIND_MAP},
};

void palette_refresh(Palette *palette) {
    palette->listed = false;
}

void palette_free(Palette *palette) {
    text_field_destroy(palette->search);
    VEC_FREE(&palette->searched);
    VEC_FREE(&palette->swatches);
    strings_free(&palette->prefabs);
}

static Swatch swatch_of(const Editor *editor, int shelf, NameId id) {
    const Content *content = editor->content;
    NameKind kind = shelves[shelf].kind;
    Swatch swatch = {.shelf = shelf, .name = id};
    if (shelf == BRUSH_AREA) {
        swatch.key = swatch.title = grid_name(editor->sketch->map->grid, PLANE_AREA, (CellValue)id);
        return swatch;
    }
    swatch.key = content_name(content, kind, id);
    swatch.icon = kind == KIND_CONDUIT ? (Icon){0} : panel_icon(content, kind, id);
    swatch.title = kind == KIND_BLOCK       ? content->blocks[id].title.bytes
                   : kind == KIND_ARCHETYPE ? content->archetypes[id].title.bytes
                   : kind == KIND_CONDUIT   ? content->conduits[id].title.bytes
                                            : "";
    swatch.title = *swatch.title && strcmp(swatch.title, swatch.key) != 0
                       ? swatch.title
                       : text_after_slash(swatch.key);
    return swatch;
}

// What stations are built of comes before the rest.
static bool is_usual(const Editor *editor, const Swatch *swatch) {
    if (swatch->shelf == BRUSH_THING)
        return editor->content->archetypes[swatch->name].title.bytes[0];
    if (swatch->shelf == BRUSH_BLOCK)
        return strstr(content_name(editor->content, KIND_SPRITE,
                                   editor->content->blocks[swatch->name].sprite),
                      "/blocks/");
    if (swatch->shelf == BRUSH_PANE)
        return editor->content->blocks[swatch->name].draw == DRAW_GLASS;
    return swatch->shelf != BRUSH_PAINT || strstr(swatch->key, "/walls/") ||
           strstr(swatch->key, "/floors/") || strstr(swatch->key, "/ceilings/");
}

// Lower comes first: an exact name, what is usual, the shelf that is open, and then things by
// category.
static int rank_of(const Editor *editor, const Swatch *swatch) {
    const Palette *palette = &editor->palette;
    int category = swatch->shelf == BRUSH_THING ? (int)editor->mirror->categories[swatch->name] : 0,
        shelf = swatch->shelf == palette->shelf ? 0 : 1 + swatch->shelf;
    return !text_is(buffer_slice(&palette->searched), swatch->key) << 12 |
           !is_usual(editor, swatch) << 11 | shelf << 7 | category;
}

static void offer(Editor *editor, Swatch swatch) {
    char words[1024];
    snprintf(words, sizeof words, "%s %s %s %s", swatch.key, swatch.title,
             shelves[swatch.shelf].one,
             swatch.shelf == BRUSH_THING ? category_titles[editor->mirror->categories[swatch.name]]
                                         : "");
    swatch.rank = rank_of(editor, &swatch);
    if (search_matches(buffer_slice(&editor->palette.searched), words))
        VEC_PUSH(&editor->palette.swatches, swatch);
}

static int compare_swatches(const void *first, const void *second) {
    const Swatch *a = first, *b = second;
    return a->rank != b->rank ? a->rank - b->rank : strcmp(a->key, b->key);
}

static bool is_chosen(const Editor *editor, const Swatch *swatch) {
    return swatch->name && (int)editor->brush.kind == swatch->shelf &&
           editor->brush.name == swatch->name && !editor->floating;
}

static size_t columns_of(const Palette *palette) {
    return !palette->searched.count && palette->shelf <= BRUSH_PANE ? TILE_COLUMNS : 1;
}

static void list_swatches(Editor *editor) {
    Palette *palette = &editor->palette;
    const Names *areas = &editor->sketch->map->grid->areas;
    palette->swatches.count = palette->scrolled = 0;
    palette->listed = true;
    palette->areas = names_count(areas);
    strings_free(&palette->prefabs);
    papers_list_prefabs(&palette->prefabs);
    for (int shelf = 0; shelf < SHELF_COUNT; shelf++) {
        if (shelf != palette->shelf && !palette->searched.count)
            continue;
        const Names *names =
            shelf == BRUSH_AREA ? areas : &editor->content->names[shelves[shelf].kind];
        for (NameId id = 1; id < names_count(names); id++)
            offer(editor, swatch_of(editor, shelf, id));
        for (size_t i = 0; shelf == SHELF_PREFABS && i < palette->prefabs.count; i++)
            offer(editor, (Swatch){shelf, 0, palette->prefabs.items[i],
                                   .title = palette->prefabs.items[i]});
    }
    NameId known = 0;
    if (palette->shelf == BRUSH_AREA &&
        !names_find(areas, buffer_slice(&palette->searched), &known))
        VEC_PUSH(&palette->swatches,
                 (Swatch){BRUSH_AREA, 0, "", palette->searched.items, .rank = -1});
    VEC_SORT(&palette->swatches, compare_swatches);
    for (size_t i = 0; !palette->searched.count && i < palette->swatches.count; i++)
        if (is_chosen(editor, &palette->swatches.items[i]))
            palette->scrolled = MAX(i / columns_of(palette), ROWS_ABOVE_CHOSEN) - ROWS_ABOVE_CHOSEN;
}

static void choose(Editor *editor, Swatch swatch) {
    Error error;
    if (swatch.shelf == SHELF_PREFABS) {
        Map *clip =
            swatch.name
                ? pmap_read(
                      editor->content,
                      buffer_slice(&content_file(editor->content, KIND_MAP, swatch.name)->bytes),
                      &error)
                : papers_read_prefab(editor, swatch.key, &error);
        editor_float(editor, clip);
        if (!clip)
            editor_warn(editor, error.message);
        return;
    }
    CellValue area = 0;
    if (!swatch.name &&
        !grid_intern(editor->sketch->map->grid, PLANE_AREA, slice_of(swatch.title), &area, &error))
        editor_warn(editor, error.message);
    else
        editor_choose(editor, (BrushKind)swatch.shelf, swatch.name ? swatch.name : area, NULL);
}

// Titles often differ only in their last word, so one that is too wide goes on a second line.
static void draw_caption(Ui *ui, Rect rect, const char *title) {
    const TextStyle style = {FONT_SMALL, COLOR_TEXT, 0.5F};
    const char *gap = strrchr(title, ' ');
    if (!gap || canvas_text_width(ui->canvas, FONT_SMALL, slice_of(title)) <= rect.width) {
        ui_label(ui, rect, title, style);
        return;
    }
    char first[64];
    snprintf(first, sizeof first, "%.*s", (int)(gap - title), title);
    ui_label(ui, cut_top(&rect, CAPTION_LINE, 0), first, style);
    ui_label(ui, rect, gap + 1, style);
}

static bool run_tile(Editor *editor, Rect rect, const Swatch *swatch) {
    Ui *ui = &editor->display->ui;
    char help[256];
    snprintf(help, sizeof help, "%.100s  (%.100s)", swatch->title, swatch->key);
    bool pressed =
        panel_button(editor, rect, (SmallLook){"", help, .lit = is_chosen(editor, swatch)});
    rect = rect_inset(rect, 0, 2);
    draw_caption(ui, cut_bottom(&rect, 2 * CAPTION_LINE, 0), swatch->title);
    panel_draw_icon(editor, rect, swatch->icon);
    return pressed;
}

static bool run_row(Editor *editor, Rect rect, const Swatch *swatch) {
    char note[32];
    if (swatch->shelf == BRUSH_CONDUIT)
        snprintf(note, sizeof note, "lane %d", editor->content->conduits[swatch->name].lane);
    else
        snprintf(note, sizeof note, "%s%s", swatch->rank < 0 ? "new " : "",
                 shelves[swatch->shelf].one);
    Int3 tint = editor->content->conduits[swatch->shelf == BRUSH_CONDUIT ? swatch->name : 0].tint;
    if (swatch->shelf == BRUSH_AREA || swatch->shelf == BRUSH_CONDUIT)
        canvas_box(editor->display->canvas, rect_inset(cut_left(&rect, 8, 2), 0, 3),
                   swatch->shelf == BRUSH_AREA
                       ? area_color(swatch->title)
                       : (Pixel){(uint8_t)tint.x, (uint8_t)tint.y, (uint8_t)tint.z, 255});
    return panel_row(editor, rect, swatch->icon,
                     swatch->shelf == BRUSH_PAINT ? swatch->key + strcspn(swatch->key, "/") + 1
                                                  : swatch->title,
                     note, is_chosen(editor, swatch));
}

static void run_shelves(Editor *editor, Rect *room) {
    Palette *palette = &editor->palette;
    Rect rows[] = {cut_top(room, PANEL_ROW - 2, PANEL_GAP),
                   cut_top(room, PANEL_ROW - 2, PANEL_GAP)};
    for (int shelf = 0; shelf < SHELF_COUNT; shelf++) {
        int row = shelf / SHELVES_IN_A_ROW;
        Rect rect = panel_part(rows[row], shelf % SHELVES_IN_A_ROW,
                               row ? SHELF_COUNT - SHELVES_IN_A_ROW : SHELVES_IN_A_ROW);
        if (!panel_button(editor, rect,
                          (SmallLook){shelves[shelf].title, shelves[shelf].help,
                                      .lit = palette->shelf == shelf}))
            continue;
        text_field_set(palette->search, "");
        if (shelf != SHELF_PREFABS)
            editor_choose(editor, (BrushKind)shelf, editor->chosen[shelf], NULL);
        palette->shelf = shelf;
        palette->listed = false;
    }
}

static void draw_brush(Editor *editor, Rect rect) {
    const Brush *brush = &editor->brush;
    canvas_box(editor->display->canvas, rect, FORM_COLOR_WELL);
    rect = rect_inset(rect, 4, 2);
    if (!brush->name) {
        panel_text(editor, rect, COLOR_DIM, "Nothing is chosen");
        return;
    }
    Swatch swatch = swatch_of(editor, (int)brush->kind, brush->name);
    if (swatch.icon.picture || swatch.icon.modelled)
        panel_draw_icon(editor, cut_left(&rect, rect.height, 8), swatch.icon);
    panel_text(editor, cut_top(&rect, rect.height / 2, 0), COLOR_ACCENT, "%s", swatch.title);
    if (brush->kind == BRUSH_THING)
        panel_text(editor, rect, COLOR_DIM, "faces %.0f° (R turns)%s", brush->yaw,
                   brush->overrides ? ", edited" : "");
    else
        panel_text(editor, rect, COLOR_DIM, "%s", shelves[brush->kind].one);
}

void palette_run(Editor *editor, Rect *rest) {
    Palette *palette = &editor->palette;
    Rect room = panel_back(editor, cut_left(rest, PALETTE_WIDTH, 0));
    run_shelves(editor, &room);
    bool entered =
        panel_field(editor, cut_top(&room, PANEL_ROW + 2, PANEL_GAP), palette->search,
                    palette->shelf == BRUSH_AREA ? "Search, or name an area" : "Search  ( / )");
    draw_brush(editor, cut_bottom(&room, 42, PANEL_GAP));
    if (panel_field_changed(palette->search, &palette->searched) || !palette->listed ||
        palette->areas != names_count(&editor->sketch->map->grid->areas))
        list_swatches(editor);
    size_t columns = columns_of(palette), count = palette->swatches.count;
    bool tiled = columns > 1;
    const Swatch *chosen = entered && count ? palette->swatches.items : NULL;
    ListRows rows = panel_list(editor, room, (count + columns - 1) / columns,
                               tiled ? TILE_HEIGHT : 34, &palette->scrolled);
    for (size_t i = rows.first * columns; i < MIN(rows.end * columns, count); i++) {
        Rect rect = panel_part(list_row(rows, i / columns), (int)(i % columns), (int)columns);
        if ((tiled ? run_tile : run_row)(editor, rect, &palette->swatches.items[i]))
            chosen = &palette->swatches.items[i];
    }
    if (!count)
        panel_text(editor, cut_top(&room, PANEL_ROW, 0), COLOR_DIM, "Nothing here");
    if (chosen)
        choose(editor, *chosen);
    if (chosen && entered) {
        palette->shelf = chosen->shelf;
        text_field_set(palette->search, "");
    }
}
