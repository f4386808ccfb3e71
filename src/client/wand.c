#include "client/wand.h"

#include "client/hotbar.h"
#include "client/hud.h"
#include "rules/carpentry/carpentry.h"

#include <stdio.h>

// In blocks: how far it reaches, and how far short of what it hits it summons.
#define RANGE_BLOCKS 48.0
#define CLEARANCE 0.1
#define PICTURE_SIDE 40.0F

static const char *const numbers[] = {"1", "2", "5", "10", "20", "50", "100", "200", "500", NULL};

void wand_free(Wand *wand) {
    search_free(&wand->search);
    VEC_FREE(&wand->listed);
    *wand = (Wand){0};
}

bool wand_is_held(const Connection *connection) {
    return archetype_is(connection->sim->content, belongings_held(connection), "wand");
}

void wand_wave(Wand *wand, Connection *connection, const Camera *camera) {
    const Sim *sim = connection->sim;
    Vec3 ahead = camera_axes(camera).forward;
    double length = carpentry_sight(sim, connection->self, camera->eye, ahead, RANGE_BLOCKS);
    Int3 cell = vec3_cell(vec3_add(camera->eye, vec3_scale(ahead, length - CLEARANCE)));
    char *line = string_format("summon %s %d %d %d %s",
                               content_name(sim->content, KIND_ARCHETYPE, wand->chosen), cell.x,
                               cell.y, cell.z, numbers[wand->number]);
    connection_send(connection, MESSAGE_LINE, slice_of(line));
    free(line);
    wand->awaits_answer = true;
}

void wand_listen(Wand *wand, Connection *connection) {
    VEC_EACH (line, &connection->heard)
        if (wand->awaits_answer && line->kind == LINE_CONSOLE) {
            line->kind = strncmp(line->text, "error", strlen("error")) ? LINE_CONSOLE : LINE_NOTICE;
            wand->awaits_answer = false;
        }
}

static const char *title_of(const Content *content, NameId archetype) {
    const char *title = content->archetypes[archetype].title.bytes;
    return *title ? title : content_name(content, KIND_ARCHETYPE, archetype);
}

void wand_draw(const Wand *wand, Display *display, const Content *content) {
    static const ToolKey keys[] = {{ACTION_APPLY, "Summon"}, {ACTION_PALETTE, "Choose what"}};
    char number[32];
    snprintf(number, sizeof number, "%s at a time", numbers[wand->number]);
    Rect picture =
        hud_draw_tool(display, wand->chosen ? title_of(content, wand->chosen) : "Nothing yet",
                      number, keys, COUNT_OF(keys));
    portraits_draw(&display->portraits, display->canvas, picture, content,
                   &(Lot){.item = wand->chosen});
}

// What is called just that comes first.
static void list_archetypes(Wand *wand, const Content *content) {
    wand->listed.count = wand->scrolled = 0;
    for (int exact = 1; exact >= 0; exact--)
        for (NameId id = 1; id < names_count(&content->names[KIND_ARCHETYPE]); id++) {
            const char *title = title_of(content, id);
            bool titled = search_finds(&wand->search, title);
            if ((titled && text_length(slice_of(title)) == wand->search.count) == exact &&
                (titled || search_finds(&wand->search, content_name(content, KIND_ARCHETYPE, id))))
                VEC_PUSH(&wand->listed, id);
        }
}

bool wand_run_panel(Wand *wand, Display *display, const Content *content) {
    Ui *ui = &display->ui;
    Rect inside = ui_panel(ui, rect_centred(ui->screen, 620, 574), "Summon"),
         top = cut_top(&inside, ROW_HEIGHT, ROW_GAP), foot = cut_bottom(&inside, ROW_HEIGHT, 12),
         number = cut_right(&top, 140, ROW_GAP), caption = cut_right(&top, 90, ROW_GAP);
    bool entered = search_run(&wand->search, ui, top, "Search");
    if (wand->search.changed || !wand->listed.capacity)
        list_archetypes(wand, content);
    NameId chosen = entered && wand->listed.count ? wand->listed.items[0] : 0;
    ui_label(ui, caption, "How many", (TextStyle){FONT_TEXT, COLOR_DIM, 1});
    ui_choice(ui, number, numbers, &wand->number);
    bool closed = ui_button(ui, cut_right(&foot, 110, ROW_GAP), "Close");
    ui_label(ui, foot, "The wand obeys only the host", (TextStyle){FONT_SMALL, COLOR_DIM, 0});
    ListRows rows = ui_list(ui, inside, wand->listed.count, 38, &wand->scrolled);
    for (size_t i = rows.first; i < rows.end; i++) {
        Rect row = list_row(rows, i);
        NameId id = wand->listed.items[i];
        if (ui_button_as(ui, row,
                         (ButtonLook){title_of(content, id),
                                      content_name(content, KIND_ARCHETYPE, id),
                                      .lit = id == wand->chosen, .indent = PICTURE_SIDE}))
            chosen = id;
        portraits_draw(&display->portraits, ui->canvas,
                       (Rect){row.x + 6, row.y + 2, PICTURE_SIDE, row.height - 4}, content,
                       &(Lot){.item = id});
    }
    wand->chosen = chosen ? chosen : wand->chosen;
    return !chosen && !closed && !ui_take_key(ui, KEY_ESCAPE);
}
