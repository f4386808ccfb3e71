#include "client/hud.h"

#include "content/job.h"
#include "rules/crew/crew.h"
#include "rules/health/health.h"
#include "rules/jobs/jobs.h"
#include "rules/security/security.h"
#include "sim/machine.h"
#include "world/land.h"

#include <inttypes.h>
#include <stdio.h>

static void draw_crosshair(Canvas *canvas, float x, float y) {
    canvas_invert(canvas, (Rect){x - 9, y - 1, 18, 2});
    canvas_invert(canvas, (Rect){x - 1, y - 9, 2, 8});
    canvas_invert(canvas, (Rect){x - 1, y + 1, 2, 8});
    // Middle grey is its own inverse, so the cross also has a shadow.
    Pixel shadow = {0, 0, 0, 110};
    for (int side = 0; side < 2; side++) {
        canvas_box(canvas, (Rect){side ? x + 1 : x - 9, y + 1, 8, 1}, shadow);
        canvas_box(canvas, (Rect){x + 1, side ? y + 2 : y - 9, 1, side ? 7 : 8}, shadow);
    }
}

static void add_note(Buffer *notes, const char *note) {
    if (*note)
        buffer_print(notes, "%s%s", notes->count ? ", " : "", note);
}

static void note_person(const Sim *sim, EntityRef entity, Buffer *notes) {
    const Employee *employee = employee_of(sim->entities, entity);
    const Worker *worker = worker_of(sim->entities, entity);
    add_note(notes, employee && employee->job ? sim->content->jobs[employee->job].title.bytes : "");
    add_note(notes, suspect_of(sim->entities, entity) ? "wanted" : "");
    if (worker && worker->doing.bytes[0])
        buffer_print(notes, "%s%s", notes->count ? "  ·  " : "", worker->doing.bytes);
}

AimWords hud_aim_words(const View *view) {
    AimWords words = {"", ""};
    const Aim *aim = &view->aim;
    EntityRef entity = sim_find(view->sim, aim->entity);
    if (entity.slot) {
        Buffer notes = {0};
        machine_notes(view->sim, entity, &notes);
        note_person(view->sim, entity, &notes);
        snprintf(words.name, sizeof words.name, "%s", sim_title(view->sim, entity));
        snprintf(words.notes, sizeof words.notes, "%.*s", SLICE_PRINT(buffer_slice(&notes)));
        VEC_FREE(&notes);
    } else if (aim->hit.block) {
        snprintf(words.name, sizeof words.name, "%s%s",
                 grid_block(view->sim->grid, aim->hit.block)->title.bytes,
                 aim->hit.pane ? " pane" : "");
    }
    return words;
}

static void draw_damage(Ui *ui, float x, float y, const View *view) {
    const Health *health = health_of(view->sim->entities, sim_find(view->sim, view->aim.entity));
    if (!health || health->dead || health->damage == 0)
        return;
    Rect bar = {x - 60, y, 120, 6};
    canvas_box(ui->canvas, rect_inset(bar, -2, -2), COLOR_PANEL);
    ui_meter(ui, bar, 1 - health->damage / health->limit, COLOR_WARNING);
}

static void draw_aim(Ui *ui, float x, float y, const View *view) {
    AimWords words = hud_aim_words(view);
    char line[sizeof words + 8];
    snprintf(line, sizeof line, "%s%s%s", words.name, *words.notes ? "  ·  " : "", words.notes);
    if (*line)
        ui_plate(ui, x, y, line,
                 (TextStyle){FONT_TEXT, view->aim.entity ? COLOR_TEXT : COLOR_DIM, 0.5F});
}

const char *hud_place_name(const Grid *grid, Int3 cell) {
    const char *area = grid_area(grid, cell);
    if (*area || !grid->land)
        return area;
    const LandSurvey *survey = grid_survey(grid, int3_shift(cell, CHUNK_BITS));
    return land_biome(grid->land,
                      survey->biome[(cell.z & CHUNK_MASK) * CHUNK_SIDE + (cell.x & CHUNK_MASK)])
        ->title.bytes;
}

void hud_draw(Ui *ui, const View *view) {
    const Camera *camera = &view->scene.camera;
    VEC_EACH (tag, &view->tags) {
        float x = 0, y = 0, scale = canvas_scale(ui->canvas);
        if (tag->entity != view->aim.entity && camera_project(camera, tag->above, &x, &y))
            ui_plate(ui, x / scale, y / scale - canvas_line_height(FONT_TEXT),
                     sim_title(view->sim, sim_find(view->sim, tag->entity)),
                     (TextStyle){FONT_TEXT, COLOR_TEXT, 0.5F});
    }
    float x = ui->screen.width / 2, y = ui->screen.height / 2;
    draw_crosshair(ui->canvas, x, y);
    draw_damage(ui, x, y + HUD_FIRST_LINE - 12, view);
    draw_aim(ui, x, y + HUD_FIRST_LINE, view);
}

void hud_draw_place(Ui *ui, const View *view, Rect minimap) {
    const char *place = hud_place_name(view->sim->grid, vec3_cell(view->scene.camera.eye));
    float spare = minimap.width - canvas_text_width(ui->canvas, FONT_BOLD, slice_of(place));
    if (*place)
        ui_plate(ui, minimap.x + MAX(spare / 2, 8), minimap.y + minimap.height * 1.07F, place,
                 (TextStyle){FONT_BOLD, COLOR_TEXT, 0});
}

void hud_draw_slit(Ui *ui) {
    const Pixel wall = {7, 9, 14, 255};
    Rect rest = ui->screen, slit = rect_centred(rest, rest.width * 0.55F, 64);
    canvas_box(ui->canvas, cut_top(&rest, slit.y, 0), wall);
    canvas_box(ui->canvas, cut_bottom(&rest, slit.y, 0), wall);
    canvas_box(ui->canvas, cut_left(&rest, slit.x, 0), wall);
    canvas_box(ui->canvas, cut_right(&rest, slit.x, 0), wall);
    canvas_frame(ui->canvas, slit, 6, (Pixel){7, 9, 14, 150});
}

void hud_draw_ride(Ui *ui, double seconds) {
    enum { SEAMS = 9 };
    canvas_box(ui->canvas, ui->screen, (Pixel){7, 9, 14, 255});
    for (int seam = SEAMS; seam > 0; seam--) {
        float depth = (float)(seam + 0.3 - fmod(3 * seconds, 1)),
              side = 1.4F * ui->screen.height / depth;
        canvas_frame(ui->canvas, rect_centred(ui->screen, side, side), side / 40,
                     (Pixel){96, 108, 104, (uint8_t)(200 * fmaxf(1 - depth / SEAMS, 0))});
    }
    hud_draw_hint(ui, ui->screen.height - 80, "You are being carried through the disposal pipes");
}

Rect hud_draw_tool(Display *display, const char *title, const char *note, const ToolKey *keys,
                   size_t count) {
    const float width = 226, side = 56, line = 19, padding = 8,
                height = 2 * padding + side + 4 + line * (float)count;
    Ui *ui = &display->ui;
    Rect card = {ui->screen.width - HUD_MARGIN - width, HUD_MARGIN, width, height};
    canvas_box(ui->canvas, card, COLOR_PLATE);
    card = rect_inset(card, padding, padding);
    Rect head = cut_top(&card, side, 4), picture = cut_left(&head, side, padding);
    head = rect_inset(head, 0, 6);
    ui_label(ui, cut_top(&head, 22, 0), title, (TextStyle){FONT_BOLD, COLOR_TEXT, 0});
    ui_label(ui, head, note, (TextStyle){FONT_SMALL, COLOR_TEXT, 0});
    for (size_t i = 0; i < count; i++) {
        Rect row = cut_top(&card, line, 0);
        ui_label(ui, row, keys[i].label, (TextStyle){FONT_SMALL, COLOR_TEXT, 0});
        ui_label(ui, row, display_key(display, keys[i].action).text,
                 (TextStyle){FONT_SMALL, COLOR_ACCENT, 1});
    }
    return picture;
}

void hud_draw_debug(const Display *display, Rect screen, const View *view,
                    const Connection *connection, FrameTimes times) {
    const Camera *camera = &view->scene.camera;
    Int3 light = rgbs_color(lights_at(view->lights, vec3_cell(camera->eye)));
    char lines[7][96];
    snprintf(lines[0], sizeof lines[0], "frame %.1f ms (%.0f fps), worst %.1f ms",
             times.frame_seconds * 1e3, 1 / MAX(times.frame_seconds, 1e-5),
             times.worst_frame_seconds * 1e3);
    snprintf(lines[1], sizeof lines[1], "%u draw calls, %u quads, %u sprites",
             display->counts.draw_calls, display->counts.quads, display->counts.figures);
    snprintf(lines[2], sizeof lines[2], "eye %.2f %.2f %.2f", camera->eye.x, camera->eye.y,
             camera->eye.z);
    snprintf(lines[3], sizeof lines[3], "yaw %.0f pitch %.0f, light %d %d %d", camera->yaw,
             camera->pitch, light.x, light.y, light.z);
    snprintf(lines[4], sizeof lines[4], "you are entity %" PRIu64 ", looking at %" PRIu64,
             connection->self, view->aim.entity);
    snprintf(lines[5], sizeof lines[5], "tick %" PRIu64 ", round trip %.0f ms",
             view->sim->state.tick, connection->round_trip * 1e3);
    snprintf(lines[6], sizeof lines[6], "%.42s", renderer_device());
    size_t count = COUNT_OF(lines);
    float height = canvas_line_height(FONT_MONO), width = 360,
          x = screen.width - HUD_MARGIN - width;
    canvas_box(display->canvas,
               (Rect){x - 10, HUD_MARGIN - 2, width + 10, height * (float)count + 12}, COLOR_PANEL);
    for (size_t i = 0; i < count; i++)
        canvas_text(display->canvas, x, HUD_MARGIN + 4 + height * (float)i, slice_of(lines[i]),
                    (TextStyle){FONT_MONO, COLOR_TEXT, 0});
}

void hud_draw_hint(Ui *ui, float bottom, const char *text) {
    ui_plate(ui, ui->screen.width / 2, bottom - canvas_line_height(FONT_TEXT), text,
             (TextStyle){FONT_TEXT, COLOR_TEXT, 0.5F});
}
