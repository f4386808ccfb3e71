#include "client/shift/pieces.h"

#include "content/job.h"

#include <stdio.h>

#define KIT_SIDE 40.0F
#define COLOR_BOOTH ((Pixel){44, 58, 82, 255})

ShortText pieces_clock(uint64_t ticks) {
    ShortText words;
    unsigned seconds = (unsigned)((ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND);
    snprintf(words.text, sizeof words.text, "%u:%02u", seconds / 60, seconds % 60);
    return words;
}

ShortText pieces_clock_until(const Playhouse *house, uint64_t tick) {
    return pieces_clock(tick - MIN(tick, house->connection->sim->state.tick));
}

void pieces_heading(Ui *ui, Rect *room, const char *title) {
    ui_label(ui, cut_top(room, 22, 2), title, (TextStyle){FONT_BOLD, COLOR_ACCENT, 0});
    canvas_box(ui->canvas, cut_top(room, 1, 7), COLOR_SLOT);
}

void pieces_paragraph(Ui *ui, Rect *room, const char *text, TextStyle style) {
    float height = 0;
    for (Slice rest = slice_of(text); rest.size; height += canvas_line_height(style.font))
        canvas_take_line(ui->canvas, style.font, &rest, room->width);
    ui_paragraph(ui, cut_top(room, MIN(height + 1, room->height), 10), text, style);
}

void pieces_figure(const Playhouse *house, Rect rect, const PersonLooks *looks, NameId uniform,
                   SpriteView view) {
    Canvas *canvas = house->display->canvas;
    canvas_box(canvas, rect, COLOR_BOOTH);
    portraits_draw_person(canvas, rect_inset(rect, 8, 10), house->connection->sim->content, looks,
                          uniform, view);
}

static void draw_access(const Playhouse *house, Rect *room, const Job *job) {
    char text[512] = "Only public doors";
    for (size_t i = 0, used = 0; i < job->access.count; i++, used = strlen(text))
        snprintf(text + used, sizeof text - used, "%s%s", i ? ", " : "",
                 content_name(house->connection->sim->content, KIND_ACCESS, job->access.items[i]));
    pieces_heading(&house->display->ui, room, "Its card opens");
    pieces_paragraph(&house->display->ui, room, text, (TextStyle){FONT_TEXT, COLOR_DIM, 0});
}

static void draw_kit(const Playhouse *house, Rect room, const Job *job) {
    Display *display = house->display;
    const Content *content = house->connection->sim->content;
    pieces_heading(&display->ui, &room, "Its kit");
    Rect row = {0}, pointed = {0};
    const char *title = NULL;
    for (uint32_t i = 0; i < job->kit.count + job->stacks.count; i++) {
        if (row.width < KIT_SIDE && room.height < KIT_SIDE)
            break;
        row = row.width < KIT_SIDE ? cut_top(&room, KIT_SIDE, 4) : row;
        Rect slot = cut_left(&row, KIT_SIDE, 4);
        Lot lot = {.item = i < job->kit.count ? job->kit.items[i]
                                              : job->stacks.items[i - job->kit.count]};
        canvas_box(display->canvas, slot, COLOR_SLOT);
        portraits_draw(&display->portraits, display->canvas, rect_inset(slot, 4, 4), content, &lot);
        if (ui_points_at(&display->ui, slot)) {
            pointed = slot;
            title = content->archetypes[lot.item].title.bytes;
        }
    }
    if (title)
        ui_tooltip(&display->ui, pointed, title);
}

void pieces_job(const Playhouse *house, Rect room, NameId job) {
    const Job *own = &house->connection->sim->content->jobs[job];
    pieces_heading(&house->display->ui, &room, own->title.bytes);
    pieces_paragraph(&house->display->ui, &room, own->purpose.bytes,
                     (TextStyle){FONT_TEXT, COLOR_TEXT, 0});
    draw_access(house, &room, own);
    draw_kit(house, room, own);
}
