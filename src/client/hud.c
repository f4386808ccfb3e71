#include "client/hud.h"

#include "rules/power/power.h"
#include "sim/machine.h"

#include <inttypes.h>
#include <stdio.h>

#define COLOR_PLATE ((Pixel){12, 17, 28, 170})
#define MARGIN 16.0F

// Text on a dark plate, which can be read against any wall.
static void draw_plate(Canvas *canvas, float x, float y, const char *text, TextStyle style) {
    float width = canvas_text_width(canvas, style.font, slice_of(text));
    canvas_box(
        canvas,
        (Rect){x - width * style.align - 8, y - 2, width + 16, canvas_line_height(style.font) + 4},
        COLOR_PLATE);
    canvas_text(canvas, x, y, slice_of(text), style);
}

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

static void draw_action(Canvas *canvas, float x, float y, const View *view, EntityRef entity) {
    const Sim *sim = view->sim;
    const State *state = machine_current(sim, entity);
    const Power *power = power_of(sim->entities, entity);
    if (!state || !state->hint.bytes[0] || view->aim.hit.distance > sim->kind->reach)
        return;
    char action[sizeof(Text) + 8];
    snprintf(action, sizeof action, "[E] %s", state->hint.bytes);
    if (machine_answers(sim, entity, aim_use_event(sim)))
        draw_plate(canvas, x, y, action, (TextStyle){FONT_BOLD, COLOR_ACCENT, 0.5F});
    else if (power && !power->on)
        draw_plate(canvas, x, y, "No power", (TextStyle){FONT_BOLD, COLOR_WARNING, 0.5F});
}

static void draw_aim(Canvas *canvas, float x, float y, const View *view) {
    const Aim *aim = &view->aim;
    EntityRef entity = sim_find(view->sim, aim->entity);
    if (entity.slot) {
        draw_plate(canvas, x, y, sim_title(view->sim, entity),
                   (TextStyle){FONT_TEXT, COLOR_TEXT, 0.5F});
        draw_action(canvas, x, y + canvas_line_height(FONT_TEXT) + 4, view, entity);
    } else if (aim->hit.block) {
        char name[sizeof(Text) + 8];
        snprintf(name, sizeof name, "%s%s",
                 grid_block(view->sim->grid, aim->hit.block)->title.bytes,
                 aim->hit.pane ? " pane" : "");
        draw_plate(canvas, x, y, name, (TextStyle){FONT_TEXT, COLOR_DIM, 0.5F});
    }
}

void hud_draw(Canvas *canvas, Rect screen, const View *view) {
    const Camera *camera = &view->scene.camera;
    VEC_EACH (tag, &view->tags) {
        float x = 0, y = 0, scale = canvas_scale(canvas);
        if (tag->entity != view->aim.entity && camera_project(camera, tag->above, &x, &y))
            draw_plate(canvas, x / scale, y / scale - canvas_line_height(FONT_TEXT),
                       sim_title(view->sim, sim_find(view->sim, tag->entity)),
                       (TextStyle){FONT_TEXT, COLOR_TEXT, 0.5F});
    }
    draw_crosshair(canvas, screen.width / 2, screen.height / 2);
    draw_aim(canvas, screen.width / 2, screen.height / 2 + 30, view);
    const char *area = grid_area(view->sim->grid, vec3_cell(camera->eye));
    if (*area)
        draw_plate(canvas, MARGIN + 8, MARGIN, area, (TextStyle){FONT_BOLD, COLOR_TEXT, 0});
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
    float height = canvas_line_height(FONT_MONO), width = 360, x = screen.width - MARGIN - width;
    canvas_box(display->canvas, (Rect){x - 10, MARGIN - 2, width + 10, height * (float)count + 12},
               COLOR_PANEL);
    for (size_t i = 0; i < count; i++)
        canvas_text(display->canvas, x, MARGIN + 4 + height * (float)i, slice_of(lines[i]),
                    (TextStyle){FONT_MONO, COLOR_TEXT, 0});
}

static const char *const menu_keys[][2] = {
    {"W A S D", "Walk"},    {"Shift", "Run"},  {"Mouse or arrows", "Look"},
    {"E or click", "Use"},  {"F", "Torch"},    {"T or Enter", "Chat"},
    {"` or F1", "Console"}, {"F3", "Figures"}, {"F11", "Full screen"},
};
enum { TROUBLE_LINES = 4 };
#define MENU_STEP 26.0F

static Rect menu_panel(Rect screen, bool ended) {
    size_t rows = ended ? TROUBLE_LINES : COUNT_OF(menu_keys);
    float width = 440, height = 156 + MENU_STEP * (float)rows;
    return (Rect){(screen.width - width) / 2, (screen.height - height) / 2, width, height};
}

Rect hud_quit_button(Rect screen, bool ended) {
    Rect panel = menu_panel(screen, ended);
    return (Rect){screen.width / 2 + (ended ? -92 : 8), panel.y + panel.height - 58, 184, 34};
}

static void draw_button(Canvas *canvas, Rect rect, const char *label) {
    canvas_box(canvas, rect, (Pixel){38, 58, 88, 255});
    canvas_text(canvas, rect.x + rect.width / 2, rect.y + 7, slice_of(label),
                (TextStyle){FONT_BOLD, COLOR_ACCENT, 0.5F});
}

void hud_draw_menu(Canvas *canvas, Rect screen, const char *trouble) {
    Rect panel = menu_panel(screen, trouble != NULL),
         button = hud_quit_button(screen, trouble != NULL);
    float middle = screen.width / 2, top = panel.y + 76;
    canvas_box(canvas, panel, COLOR_PANEL);
    canvas_box(canvas, (Rect){panel.x, panel.y, panel.width, 3},
               trouble ? COLOR_WARNING : COLOR_ACCENT);
    canvas_text(canvas, middle, panel.y + 22, slice_of("PERIGEE"),
                (TextStyle){FONT_TITLE, COLOR_TEXT, 0.5F});
    draw_button(canvas, button, "[Q] Quit");
    if (trouble) {
        Slice rest = slice_of(trouble);
        for (int i = 0; i < TROUBLE_LINES; i++)
            canvas_text(canvas, middle, top + MENU_STEP * (float)i,
                        canvas_take_line(canvas, FONT_TEXT, &rest, panel.width - 48),
                        (TextStyle){FONT_TEXT, COLOR_TEXT, 0.5F});
        return;
    }
    button.x -= button.width + 16;
    draw_button(canvas, button, "[Esc] Play on");
    for (size_t i = 0; i < COUNT_OF(menu_keys); i++) {
        float row = top + MENU_STEP * (float)i;
        canvas_text(canvas, middle + 4, row, slice_of(menu_keys[i][0]),
                    (TextStyle){FONT_BOLD, COLOR_TEXT, 1});
        canvas_text(canvas, middle + 28, row, slice_of(menu_keys[i][1]),
                    (TextStyle){FONT_TEXT, COLOR_DIM, 0});
    }
}

void hud_draw_hint(Canvas *canvas, Rect screen, const char *text) {
    draw_plate(canvas, screen.width / 2, screen.height - MARGIN - canvas_line_height(FONT_TEXT),
               text, (TextStyle){FONT_TEXT, COLOR_TEXT, 0.5F});
}
