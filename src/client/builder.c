#include "client/builder.h"

#include "client/ghost.h"
#include "client/handling.h"
#include "client/hotbar.h"
#include "client/hud.h"

#include <stdio.h>

#define TILE_WIDTH 110.0F
#define TILE_HEIGHT 76.0F
#define TILE_GAP 4.0F
#define CATEGORY_WIDTH 92.0F
// Every plug's step comes round again after this many.
enum { TURNS = 720, COLUMNS = 7, ROWS_SHOWN = 6 };

void builder_free(Builder *builder) {
    VEC_FREE(&builder->pieces);
    *builder = (Builder){0};
}

static int category_order(const Piece *a, const Piece *b) {
    return strcmp(a->buildable->category.bytes, b->buildable->category.bytes);
}

static int palette_order(const void *one, const void *other) {
    const Piece *a = one, *b = other;
    return category_order(a, b) ? category_order(a, b) : strcmp(a->title, b->title);
}

static const ShapeKind *shape_of_piece(const Content *content, const Piece *piece) {
    return carpentry_shape(content, piece->archetype);
}

static void choose(Builder *builder, size_t index) {
    builder->turn = index == builder->chosen ? builder->turn : 0;
    builder->chosen = index;
}

void builder_update(Builder *builder, const Connection *connection) {
    const Content *content = connection->sim->content;
    NameId held = belongings_held(connection);
    if (held == builder->tool)
        return;
    builder->tool = held;
    builder->proposal = (Proposal){.refusal = ""};
    bool first = !builder->pieces.capacity;
    builder->pieces.count = 0;
    for (NameId id = 1; id < names_count(&content->names[KIND_ARCHETYPE]); id++) {
        const Buildable *buildable = carpentry_buildable(content, id);
        if (buildable && buildable->tool &&
            archetype_has_tag(&content->archetypes[held], buildable->tool))
            VEC_PUSH(&builder->pieces, (Piece){id, content->archetypes[id].title.bytes, buildable});
    }
    VEC_SORT(&builder->pieces, palette_order);
    if (builder_is_active(builder) && builder->chosen >= builder->pieces.count)
        choose(builder, 0);
    // A building starts with a foundation.
    for (size_t i = builder->pieces.count; first && i--;)
        if (shape_of_piece(content, &builder->pieces.items[i])->legs.count)
            choose(builder, i);
}

static int32_t stock_for(const Connection *connection, const Piece *piece) {
    return belongings_count(connection, &(Lot){.item = piece->buildable->material});
}

static bool can_afford(const Connection *connection, const Piece *piece) {
    return !piece->buildable->material || stock_for(connection, piece) >= piece->buildable->cost;
}

static const char *material_of(const Connection *connection, const Piece *piece) {
    return content_name(connection->sim->content, KIND_ARCHETYPE, piece->buildable->material);
}

void builder_aim(Builder *builder, const Connection *connection, View *view) {
    const Sim *sim = connection->sim;
    const Camera *camera = &view->scene.camera;
    const Piece *piece = &builder->pieces.items[builder->chosen];
    Proposal *proposal = &builder->proposal;
    *proposal = carpentry_propose(sim, sim_find(sim, connection->self), piece->archetype,
                                  camera->eye, camera_axes(camera).forward, builder->turn);
    if (!can_afford(connection, piece)) {
        snprintf(builder->shortage, sizeof builder->shortage, "It takes %d %s, and you have %d",
                 piece->buildable->cost, material_of(connection, piece),
                 stock_for(connection, piece));
        proposal->refusal = builder->shortage;
    }
    ghost_add(view, shape_of_piece(sim->content, piece), &proposal->place, !proposal->refusal);
}

static void pick(Builder *builder, EntityRef entity) {
    for (size_t i = 0; entity.slot && i < builder->pieces.count; i++)
        if (builder->pieces.items[i].archetype == entity.slot->archetype)
            choose(builder, i);
}

bool builder_act(Builder *builder, Connection *connection, const View *view, Action action) {
    const Offer *with_tool = handling_with_held(&view->offers);
    switch (action) {
    case ACTION_APPLY:
        // The server has the last word, and its refusal is heard.
        if (builder->proposal.order.piece)
            connection_request(connection, &erect_command, &builder->proposal.order);
        return true;
    case ACTION_PIVOT_LEFT:
    case ACTION_PIVOT_RIGHT:
        builder->turn = (builder->turn + (action == ACTION_PIVOT_LEFT ? -1 : 1)) % TURNS;
        return true;
    case ACTION_PICK:
        pick(builder, sim_find(view->sim, view->aim.entity));
        return true;
    case ACTION_TAKE_DOWN:
        if (with_tool)
            connection_order(connection, with_tool->order);
        return true;
    default:
        return false;
    }
}

static void draw_picture(Display *display, Rect rect, const Content *content, const Piece *piece) {
    portraits_draw(&display->portraits, display->canvas, rect, content,
                   &(Lot){.item = piece->archetype});
}

void builder_draw(const Builder *builder, Display *display, const Connection *connection) {
    Ui *ui = &display->ui;
    const Piece *piece = &builder->pieces.items[builder->chosen];
    char cost[sizeof(Text) + 32] = "";
    if (piece->buildable->material)
        snprintf(cost, sizeof cost, "%d %s, of your %d", piece->buildable->cost,
                 material_of(connection, piece), stock_for(connection, piece));
    static const ToolKey keys[] = {
        {ACTION_APPLY, "Build"},           {ACTION_PALETTE, "Choose a piece"},
        {ACTION_PIVOT_LEFT, "Pivot left"}, {ACTION_PIVOT_RIGHT, "Pivot right"},
        {ACTION_PICK, "Pick this kind"},   {ACTION_TAKE_DOWN, "Take down"}};
    draw_picture(display, hud_draw_tool(display, piece->title, cost, keys, COUNT_OF(keys)),
                 connection->sim->content, piece);
    const char *refusal = builder->proposal.refusal;
    char verdict[sizeof builder->shortage + 8];
    snprintf(verdict, sizeof verdict, "%s %s", refusal ? "✗" : "✓",
             refusal ? refusal : piece->title);
    ui_plate(ui, ui->screen.width / 2, ui->screen.height - HOTBAR_HEIGHT - 28, verdict,
             (TextStyle){FONT_BOLD, refusal ? COLOR_WARNING : COLOR_GOOD, 0.5F});
}

// The piece after the last one in the row that starts at `first`.
static size_t row_end(const Builder *builder, size_t first) {
    const Piece *pieces = builder->pieces.items;
    size_t end = first + 1;
    while (end < MIN(builder->pieces.count, first + COLUMNS) &&
           !category_order(&pieces[first], &pieces[end]))
        end++;
    return end;
}

// Returns whether it was chosen.
static bool run_tile(Builder *builder, Display *display, const Connection *connection, Rect tile,
                     size_t index) {
    Ui *ui = &display->ui;
    const Piece *piece = &builder->pieces.items[index];
    if (index == builder->chosen && !builder->focused) {
        ui->focus = ui->widgets.count;
        builder->focused = true;
    }
    bool worked = ui_button_as(ui, tile, (ButtonLook){"", .lit = index == builder->chosen}),
         affordable = can_afford(connection, piece);
    if (worked)
        choose(builder, index);
    tile = rect_inset(tile, 2, 3);
    ui_label(ui, cut_bottom(&tile, 16, 0), piece->title, (TextStyle){FONT_SMALL, COLOR_TEXT, 0.5F});
    Rect price = cut_right(&tile, 32, 0);
    draw_picture(display, tile, connection->sim->content, piece);
    char cost[24];
    snprintf(cost, sizeof cost, "%s%d", affordable ? "" : "✗", piece->buildable->cost);
    ui_label(ui, cut_top(&price, 22, 0), cost,
             (TextStyle){FONT_BOLD, affordable ? COLOR_TEXT : COLOR_WARNING, 0.5F});
    portraits_draw(&display->portraits, ui->canvas, cut_top(&price, 22, 0),
                   connection->sim->content, &(Lot){.item = piece->buildable->material});
    return worked;
}

bool builder_run_palette(Builder *builder, Display *display, const Connection *connection) {
    Ui *ui = &display->ui;
    size_t count = 0;
    for (size_t at = 0; at < builder->pieces.count; at = row_end(builder, at))
        count++;
    Rect panel = rect_centred(
        ui->screen, 2 * PANEL_PADDING + CATEGORY_WIDTH + COLUMNS * (TILE_WIDTH + TILE_GAP),
        2 * PANEL_PADDING + PANEL_TITLE_HEIGHT +
            (float)MIN(count, ROWS_SHOWN) * (TILE_HEIGHT + TILE_GAP));
    ListRows rows =
        ui_list(ui, ui_panel(ui, panel, "Build"), count, TILE_HEIGHT, &builder->scrolled);
    bool done = false;
    for (size_t at = 0, index = 0; index < rows.end; at = row_end(builder, at), index++) {
        if (index < rows.first)
            continue;
        Rect row = list_row(rows, index), label = cut_left(&row, CATEGORY_WIDTH, 0);
        const Piece *first = &builder->pieces.items[at];
        if (index == rows.first || category_order(first - 1, first))
            ui_label(ui, label, first->buildable->category.bytes,
                     (TextStyle){FONT_BOLD, COLOR_DIM, 0});
        float width = (row.width + TILE_GAP) / COLUMNS - TILE_GAP;
        for (size_t i = at; i < row_end(builder, at); i++)
            done |= run_tile(builder, display, connection, cut_left(&row, width, TILE_GAP), i);
    }
    done |= ui_button(
        ui, (Rect){panel.x + panel.width - PANEL_PADDING - 110, panel.y + PANEL_PADDING, 110, 32},
        "Close");
    return !done && !ui_take_key(ui, KEY_ESCAPE);
}
