#include "client/plan.h"

#include "base/workers.h"
#include "client/chart.h"
#include "client/hud.h"
#include "client/minimap.h"
#include "client/water/sonar.h"
#include "world/land.h"

#include <stdio.h>

// Zooms are in units to a block.
#define NEAREST_ZOOM 32.0
#define NEAREST_LAND_ZOOM 8.0
#define FURTHEST_LAND_ZOOM (1.0 / 32)
#define USUAL_LAND_ZOOM 0.75
#define ZOOM_STEP 1.3
#define ZOOM_STEPS_PER_SECOND 6.0
#define PAN_UNITS_PER_SECOND 700.0
#define UNITS_PER_SAMPLE 1.3 // of a land, at the least
#define SECONDS_BETWEEN_DECKS 2.0
#define BAR_HEIGHT 36.0F
enum { CAVE_DETAIL = 4 }; // pixels to a block

struct Plan {
    const Sim *sim;
    Swatches swatches;
    Chart chart;
    double age; // of a deck's chart
    // A land's is drawn by a worker.
    Workers *workers;
    Land *land;
    ChartSheet sheet;
    Chart next;
    bool drawing;

    Rect window;
    Vec3 middle;
    double zoom; // 0 until it is first shown
    bool dragging;
    Point pointer;
    MapMarks marks;
    Contacts contacts;
};

Plan *plan_open(const Connection *connection) {
    Plan *plan = NEW(Plan);
    plan->sim = connection->sim;
    plan->swatches = swatches_make(plan->sim->content);
    swatches_follow(&plan->swatches, plan->sim->tints);
    plan->age = INFINITY;
    if (plan->sim->grid->land) {
        plan->land = land_hold(plan->sim->grid->land);
        plan->workers = workers_create(1);
    }
    return plan;
}

void plan_close(Plan *plan) {
    if (!plan)
        return;
    if (plan->workers)
        workers_wait(plan->workers);
    workers_destroy(plan->workers);
    land_release(plan->land);
    chart_free(&plan->chart);
    chart_free(&plan->next);
    swatches_free(&plan->swatches);
    map_marks_free(&plan->marks);
    VEC_FREE(&plan->contacts);
    free(plan);
}

static Point spot_of(const Plan *plan, Vec3 point) {
    Rect window = plan->window;
    return (Point){window.x + window.width / 2 + (float)((point.x - plan->middle.x) * plan->zoom),
                   window.y + window.height / 2 + (float)((point.z - plan->middle.z) * plan->zoom)};
}

static Vec3 point_at(const Plan *plan, Point spot) {
    Point middle = spot_of(plan, plan->middle);
    return vec3_add(plan->middle,
                    vec3_scale(vec3(spot.x - middle.x, 0, spot.y - middle.y), 1 / plan->zoom));
}

static Box shown_box(const Plan *plan) {
    Rect window = plan->window;
    return (Box){point_at(plan, (Point){window.x, window.y}),
                 point_at(plan, (Point){window.x + window.width, window.y + window.height})};
}

static Box chart_box(const Chart *chart) {
    Vec3 corner = vec3(chart->west, 0, chart->north),
         size = vec3(chart->picture.image.width, 0, chart->picture.image.height);
    return (Box){corner, vec3_add(corner, vec3_scale(size, chart->blocks_per_pixel))};
}

static double fitting_zoom(const Plan *plan) {
    Box box = box_grow(chart_box(&plan->chart), 1);
    return MIN(MIN(plan->window.width / (box.max.x - box.min.x),
                   plan->window.height / (box.max.z - box.min.z)),
               NEAREST_ZOOM);
}

// The whole station, or the land around the player.
static void show_usual(Plan *plan, Vec3 foot) {
    Box box = chart_box(&plan->chart);
    plan->middle = plan->land ? foot : vec3_mix(box.min, box.max, 0.5);
    plan->zoom = plan->land ? USUAL_LAND_ZOOM : fitting_zoom(plan);
}

// What is at `fixed` stays there.
static void zoom_by(Plan *plan, double steps, Point fixed) {
    Vec3 before = point_at(plan, fixed);
    double wanted = plan->zoom * pow(ZOOM_STEP, steps);
    plan->zoom = plan->land ? CLAMP(wanted, FURTHEST_LAND_ZOOM, NEAREST_LAND_ZOOM)
                            : CLAMP(wanted, fitting_zoom(plan), NEAREST_ZOOM);
    plan->middle = vec3_add(plan->middle, vec3_sub(before, point_at(plan, fixed)));
}

static void pan_by(Plan *plan, double right, double down) {
    Box bounds = plan->land ? box_of_cells(cells_around(int3(0, 0, 0), COORDINATE_LIMIT))
                            : chart_box(&plan->chart);
    plan->middle.x = CLAMP(plan->middle.x + right / plan->zoom, bounds.min.x, bounds.max.x);
    plan->middle.z = CLAMP(plan->middle.z + down / plan->zoom, bounds.min.z, bounds.max.z);
}

static int held_axis(const Display *display, Button less, Button more) {
    return window_holds(display->window, more) - window_holds(display->window, less);
}

static int walking_axis(const Display *display, Action less, Action more) {
    return display_holds(display, more) - display_holds(display, less);
}

static void steer(Plan *plan, Display *display, double seconds) {
    Ui *ui = &display->ui;
    Point pointer = {ui->x, ui->y}, middle = spot_of(plan, plan->middle);
    int notches = ui_take_key(ui, KEY_PAGE_UP) - ui_take_key(ui, KEY_PAGE_DOWN);
    zoom_by(plan, notches, ui->pointing ? pointer : middle);
    double nearer = held_axis(display, BUTTON_MINUS, BUTTON_EQUALS) +
                    held_axis(display, BUTTON_KP_MINUS, BUTTON_KP_PLUS) +
                    held_axis(display, PAD_LEFTSHOULDER, PAD_RIGHTSHOULDER) +
                    window_stick(display->window, STICK_RIGHT).up;
    zoom_by(plan, nearer * ZOOM_STEPS_PER_SECOND * seconds, middle);

    StickTilt push = window_stick(display->window, STICK_LEFT);
    push.right += held_axis(display, BUTTON_LEFT, BUTTON_RIGHT) +
                  walking_axis(display, ACTION_LEFT, ACTION_RIGHT);
    push.up += held_axis(display, BUTTON_DOWN, BUTTON_UP) +
               walking_axis(display, ACTION_BACK, ACTION_FORWARD);
    pan_by(plan, push.right * PAN_UNITS_PER_SECOND * seconds,
           -push.up * PAN_UNITS_PER_SECOND * seconds);
    if (plan->dragging)
        pan_by(plan, plan->pointer.x - pointer.x, plan->pointer.y - pointer.y);
    plan->dragging = window_holds(display->window, MOUSE_LEFT);
    plan->pointer = pointer;
}

static void draw_sheet(void *context, size_t index, int worker) {
    (void)index, (void)worker;
    Plan *plan = context;
    chart_draw_land(&plan->next, plan->land, &plan->swatches, plan->sheet);
}

// Whole surveys, on a lattice, so that a pan does not make the picture shimmer.
static ChartSheet sheet_for(const Plan *plan) {
    int32_t stride = 1;
    while (stride * plan->zoom < UNITS_PER_SAMPLE)
        stride *= 2;
    Box box = shown_box(plan);
    int32_t span = stride * CHUNK_SIDE;
    Cells tiles = cells_grow(
        box_cells((Box){vec3_scale(box.min, 1.0 / span), vec3_scale(box.max, 1.0 / span)}), 1);
    return (ChartSheet){tiles.min.x * span, tiles.min.z * span, stride,
                        tiles.max.x - tiles.min.x + 1, tiles.max.z - tiles.min.z + 1};
}

static void follow_land(Plan *plan) {
    if (workers_busy(plan->workers))
        return;
    if (plan->drawing) {
        Chart drawn = plan->next;
        plan->next = plan->chart;
        plan->chart = drawn;
    }
    ChartSheet wanted = sheet_for(plan);
    plan->drawing = memcmp(&wanted, &plan->sheet, sizeof wanted) != 0;
    plan->sheet = wanted;
    if (plan->drawing)
        workers_start(plan->workers, draw_sheet, plan, 1);
}

static void draw_caves(Plan *plan, Int3 middle) {
    const Grid *grid = plan->sim->grid;
    Cells layer = cells_overlap(cells_grow(cells_union(grid->bounds, cells_around(middle, 0)), 1),
                                cells_around(middle, SOUNDING_LIMIT / 2 - 1));
    layer.min.y = layer.max.y = middle.y;
    soundings_draw(&plan->chart, grid, &plan->swatches, layer, CAVE_DETAIL);
}

static void follow_deck(Plan *plan, const Connection *connection, Vec3 foot, double seconds) {
    plan->age += seconds;
    if (plan->age < SECONDS_BETWEEN_DECKS)
        return;
    plan->age = 0;
    if (plan->sim->kind->submerged)
        draw_caves(plan, vec3_cell(sonar_focus(connection)));
    else
        chart_draw_deck(&plan->chart, plan->sim, &plan->swatches,
                        minimap_frame(plan->sim, foot, false).middle);
}

static void draw_chart(const Plan *plan, Canvas *canvas) {
    const Chart *chart = &plan->chart;
    Box box = shown_box(plan);
    double scale = 1 / chart->blocks_per_pixel;
    canvas_inset(
        canvas, plan->window,
        (Inset){.picture = &chart->picture,
                .crop = {(box.min.x - chart->west) * scale, (box.min.z - chart->north) * scale,
                         (box.max.x - box.min.x) * scale, (box.max.z - box.min.z) * scale}});
}

static bool is_shown(const Plan *plan, Point spot) {
    return rects_meet(plan->window, (Rect){spot.x, spot.y, 0, 0});
}

// What is beyond the window is brought in to near its edge, in the right direction.
static Point spot_within(const Plan *plan, Vec3 point) {
    Point spot = spot_of(plan, point), middle = spot_of(plan, plan->middle);
    if (is_shown(plan, spot))
        return spot;
    Rect room = rect_inset(plan->window, 120, 40);
    float over =
        MAX(2 * fabsf(spot.x - middle.x) / room.width, 2 * fabsf(spot.y - middle.y) / room.height);
    return (Point){middle.x + (spot.x - middle.x) / over, middle.y + (spot.y - middle.y) / over};
}

// One that was brought in says how much further it is.
static void draw_name(Plan *plan, Canvas *canvas, Vec3 point, const char *name) {
    Point at = spot_within(plan, point);
    Vec3 there = point_at(plan, at);
    char text[sizeof(Text) + 48];
    snprintf(text, sizeof text, "%s  ·  %.0f m on", name,
             hypot(point.x - there.x, point.z - there.z));
    map_marks_name(&plan->marks, canvas, at, is_shown(plan, spot_of(plan, point)) ? name : text);
}

// A name keeps to its room's width if it can, and may stray a little. Otherwise it waits for a
// nearer view.
static void draw_room(Plan *plan, Canvas *canvas, const ChartRoom *room) {
    static const float widths[] = {1.1F, 1.7F, 2.6F}, shifts[] = {0, -0.25F, 0.25F};
    Point at = spot_of(plan, room->middle);
    float side = (float)(sqrt(room->cells) * plan->zoom);
    if (!is_shown(plan, at))
        return;
    Caption caption = {grid_name(plan->sim->grid, PLANE_AREA, room->area),
                       .font = side > 150 ? FONT_TEXT : FONT_SMALL};
    for (size_t i = 0; i < COUNT_OF(shifts) * COUNT_OF(widths); i++) {
        caption.width = side * widths[i % COUNT_OF(widths)];
        if (map_marks_caption(&plan->marks, canvas,
                              (Point){at.x, at.y + shifts[i / COUNT_OF(widths)] * MIN(side, 80)},
                              caption))
            return;
    }
}

static void draw_marks(Plan *plan, Ui *ui, const Connection *connection, Vec3 foot) {
    MapMarks *marks = &plan->marks;
    map_marks_list(marks, connection);
    VEC_EACH (mark, &marks->marks)
        map_marks_draw(marks, ui->canvas, spot_within(plan, mark->position), mark);
    map_marks_draw_self(marks, ui->canvas, spot_within(plan, foot), connection->controls.yaw);
    VEC_EACH (mark, &marks->marks)
        draw_name(plan, ui->canvas, mark->position, mark->name);
    draw_name(plan, ui->canvas, foot, "You");
    VEC_EACH (room, &plan->chart.rooms)
        draw_room(plan, ui->canvas, room);
}

static void draw_contacts(Plan *plan, Ui *ui, const Connection *connection) {
    Vec3 focus = sonar_focus(connection);
    contacts_list(&plan->contacts, connection, focus);
    VEC_EACH (contact, &plan->contacts)
        if (is_shown(plan, spot_of(plan, contact->position)))
            contacts_draw(ui->canvas, spot_of(plan, contact->position), contact->sort,
                          contact->position.y - focus.y, 1);
    contacts_draw_legend(ui, (Point){plan->window.x + HUD_MARGIN, plan->window.y + HUD_MARGIN});
}

static void draw_scale(const Plan *plan, Ui *ui, Rect bar) {
    double blocks = pow(10, floor(log10(160 / plan->zoom)));
    blocks *= blocks * plan->zoom < 32 ? 5 : blocks * plan->zoom < 80 ? 2 : 1;
    Rect line = cut_right(&bar, (float)(blocks * plan->zoom), ROW_GAP);
    canvas_box(ui->canvas, rect_centred(line, line.width, 3), COLOR_TEXT);
    char text[48];
    snprintf(text, sizeof text, "North is up   ·   %.0f m", blocks);
    ui_label(ui, bar, text, (TextStyle){FONT_TEXT, COLOR_DIM, 1});
}

static void draw_bars(const Plan *plan, Display *display, Vec3 foot) {
    Ui *ui = &display->ui;
    Rect rest = ui->screen, head = cut_top(&rest, BAR_HEIGHT, 0),
         keys = cut_bottom(&rest, BAR_HEIGHT, 0);
    canvas_box(ui->canvas, head, INSET_BACKDROP);
    canvas_box(ui->canvas, keys, INSET_BACKDROP);
    head = rect_inset(head, HUD_MARGIN, 0);
    Int3 cell = vec3_cell(foot);
    const char *place = hud_place_name(plan->sim->grid, cell);
    char text[sizeof(Text) + 64];
    snprintf(text, sizeof text, "%s%s%d, %d", place, *place ? "   ·   " : "", cell.x, cell.z);
    ui_label(ui, cut_left(&head, head.width / 2, 0), text, (TextStyle){FONT_BOLD, COLOR_TEXT, 0});
    draw_scale(plan, ui, head);
    snprintf(text, sizeof text, "%s  reset   ·   %s  close",
             window_uses_pad(display->window)
                 ? "Left stick  move   ·   Bumpers  zoom   ·   Pad A"
                 : "Drag or arrows  move   ·   Wheel, + or -  zoom   ·   Enter",
             display_key(display, ACTION_PLAN).text);
    ui_label(ui, keys, text, (TextStyle){FONT_TEXT, COLOR_DIM, 0.5F});
}

bool plan_run(Plan *plan, Display *display, const Connection *connection, double seconds) {
    Ui *ui = &display->ui;
    Vec3 foot = prediction_position(&connection->prediction);
    plan->window = rect_inset(ui->screen, 0, BAR_HEIGHT);
    if (!plan->land)
        follow_deck(plan, connection, foot, seconds);
    if (plan->zoom == 0 || ui_take_key(ui, KEY_ENTER))
        show_usual(plan, foot);
    steer(plan, display, seconds);
    if (plan->land)
        follow_land(plan);
    if (plan->chart.picture.image.pixels)
        draw_chart(plan, ui->canvas);
    else
        canvas_box(ui->canvas, plan->window, INSET_BACKDROP);
    if (plan->sim->kind->submerged)
        draw_contacts(plan, ui, connection);
    draw_marks(plan, ui, connection, foot);
    draw_bars(plan, display, foot);
    return !ui_take_key(ui, KEY_ESCAPE);
}
