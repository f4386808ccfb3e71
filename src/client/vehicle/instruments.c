#include "client/vehicle/instruments.h"

#include "client/hud.h"
#include "client/vehicle/cockpit.h"
#include "rules/health/health.h"
#include "rules/vehicles/boarding.h"
#include "rules/vehicles/gear.h"
#include "rules/vehicles/upkeep.h"

#include <stdio.h>

#define COLOR_BRASS ((Pixel){176, 136, 72, 255})
#define COLOR_DANGER ((Pixel){255, 112, 96, 255})
#define LOW_SHARE 0.2
#define CONSOLE_WIDTH 900.0F
#define KEY_GAP 6.0F
enum { KEY_LIMIT = 8, PIP_LIMIT = 24 };

static double depth_of(const Bridge *bridge, const Sim *sim) {
    return piloting_depth(sim, place_of(sim->entities, bridge->craft)->position);
}

static double hull_of(const Bridge *bridge, const Sim *sim) {
    const Health *health = health_of(sim->entities, bridge->craft);
    return health ? health->limit - health->damage : 0;
}

const char *instruments_warning(const Bridge *bridge, const Sim *sim) {
    const Dashboard *dashboard = &bridge->dashboard;
    const Fitting *rating = &bridge->rating;
    if (!dashboard->craft)
        return NULL;
    if (bridge->wrecked)
        return hull_of(bridge, sim) <= 0 ? "Wrecked: the hull has given way"
               : dashboard->breath <= 0  ? "Adrift: out of air"
                                         : "Adrift: the battery is flat";
    return depth_of(bridge, sim) > rating->crush_depth       ? "Too deep: the hull is being crushed"
           : dashboard->scalded                              ? "Too hot: the hull is scalding"
           : dashboard->held                                 ? "Held fast"
           : hull_of(bridge, sim) < LOW_SHARE * rating->hull ? "The hull is failing"
           : dashboard->breath < LOW_SHARE / 2 * rating->air ? "Air is low"
           : dashboard->charge < LOW_SHARE / 2 * rating->battery ? "The battery is low"
                                                                 : NULL;
}

typedef struct {
    const char *name;
    char value[32];
    double share;
    bool alarming;
    Pixel color;
} Meter;

// Returns the room for its bar.
static Rect draw_heading(Ui *ui, Rect rect, const Meter *meter) {
    char name[32];
    snprintf(name, sizeof name, "%s%s", meter->name, meter->alarming ? " !" : "");
    Rect head = cut_top(&rect, 24, 3);
    ui_label(ui, head, name,
             (TextStyle){FONT_SMALL, meter->alarming ? COLOR_DANGER : COLOR_DIM, 0});
    ui_label(ui, head, meter->value,
             (TextStyle){FONT_BOLD, meter->alarming ? COLOR_DANGER : COLOR_TEXT, 1});
    return cut_top(&rect, 11, 0);
}

static void draw_meter(Ui *ui, Rect rect, const Meter *meter) {
    ui_meter(ui, draw_heading(ui, rect, meter), CLAMP(meter->share, 0, 1),
             meter->alarming ? COLOR_DANGER : meter->color);
}

static Meter store_meter(const char *name, double left, double full, Pixel color) {
    Meter meter = {name, .share = left / MAX(full, 1), .color = color};
    meter.alarming = meter.share < LOW_SHARE;
    snprintf(meter.value, sizeof meter.value, "%d", (int)ceil(left));
    return meter;
}

static void draw_torpedoes(Ui *ui, Rect rect, const Bridge *bridge) {
    int32_t loaded = bridge->dashboard.loaded, most = bridge->rating.torpedoes;
    Meter meter = store_meter("Torpedoes", loaded, most, COLOR_WARNING);
    meter.alarming = !loaded;
    if (most > PIP_LIMIT) {
        draw_meter(ui, rect, &meter);
        return;
    }
    Rect row = draw_heading(ui, rect, &meter);
    float step = (row.width + 3) / (float)most;
    for (int32_t i = 0; i < most; i++) {
        Rect pip = {row.x + step * (float)i, row.y, step - 3, row.height};
        canvas_box(ui->canvas, i < loaded ? pip : cut_bottom(&pip, 2, 0),
                   i < loaded ? COLOR_WARNING : COLOR_DIM);
    }
}

static void draw_gauges(Ui *ui, Rect rect, const Bridge *bridge, const Sim *sim) {
    const Dashboard *dashboard = &bridge->dashboard;
    const Fitting *rating = &bridge->rating;
    double depth = depth_of(bridge, sim);
    Meter meters[] = {
        store_meter("Hull", hull_of(bridge, sim), rating->hull, COLOR_GOOD),
        store_meter("Battery", dashboard->charge, rating->battery, (Pixel){240, 220, 110, 255}),
        store_meter("Air", dashboard->breath, rating->air, COLOR_ACCENT),
        {"Depth", .share = depth / MAX(rating->crush_depth, 1),
         .alarming = depth > rating->crush_depth - 4, .color = {150, 160, 240, 255}}};
    snprintf(meters[2].value, sizeof meters[2].value, "%d:%02d", dashboard->breath / 60,
             dashboard->breath % 60);
    snprintf(meters[3].value, sizeof meters[3].value, "%d of %d", (int)depth,
             (int)rating->crush_depth);
    const size_t count = COUNT_OF(meters) + (rating->torpedoes > 0);
    float gap = 22, width = (rect.width + gap) / (float)count - gap;
    for (size_t i = 0; i < COUNT_OF(meters); i++)
        draw_meter(ui, cut_left(&rect, width, gap), &meters[i]);
    if (rating->torpedoes)
        draw_torpedoes(ui, rect, bridge);
}

typedef struct {
    Action action;
    const char *label;
    double wait; // seconds
    double wait_in_all;
    bool on;
} CraftKey;

typedef struct {
    CraftKey items[KEY_LIMIT];
    size_t count;
} CraftKeys;

static void offer(CraftKeys *keys, bool has, CraftKey key) {
    if (has)
        keys->items[keys->count++] = key;
}

static double seconds_until(const Sim *sim, uint64_t tick) {
    return tick > sim->state.tick ? (double)(tick - sim->state.tick) * TICK_SECONDS : 0;
}

static CraftKeys list_keys(const Bridge *bridge, const Connection *connection) {
    const Sim *sim = connection->sim;
    const Fitting *rating = &bridge->rating;
    const Upkeep *upkeep = upkeep_of(sim->entities, bridge->craft);
    const Light *light = light_of(sim->entities, bridge->craft);
    CraftKeys keys = {0};
    offer(&keys, bridge->crews && rating->torpedoes, (CraftKey){ACTION_FIRE, .label = "Fire"});
    offer(&keys, bridge->pilots && rating->dash > 0,
          (CraftKey){ACTION_DASH, "Dash", seconds_until(sim, bridge->dashboard.dash_ready),
                     .wait_in_all = DASH_SECONDS});
    offer(&keys, bridge->crews && rating->shield > 0,
          (CraftKey){ACTION_SHIELD, "Shield", seconds_until(sim, bridge->dashboard.shield_ready),
                     SHIELD_SECONDS + rating->shield, upkeep && upkeep->shielded});
    offer(&keys, bridge->crews && rating->drill > 0,
          (CraftKey){ACTION_DRILL, "Drill", .on = upkeep && upkeep->drilling});
    offer(&keys, light && bridge->pilots,
          (CraftKey){ACTION_TORCH, "Lamps", .on = light && light->on});
    offer(&keys, true, (CraftKey){ACTION_VIEW, .label = "View"});
    offer(&keys, true, (CraftKey){ACTION_INVENTORY, .label = "Hold"});
    const char *hatch = bridge->mother.slot            ? "Dock"
                        : !sim->kind->submerged        ? "Climb out"
                        : bridge_tender(connection, 0) ? "Launch"
                                                       : NULL;
    offer(&keys, hatch != NULL, (CraftKey){ACTION_HATCH, .label = hatch});
    return keys;
}

// One that is on is underlined, and one that must be waited for fills up from the left.
static void draw_keys(Display *display, Rect row, const CraftKeys *keys) {
    Ui *ui = &display->ui;
    char texts[KEY_LIMIT][96];
    float widths[KEY_LIMIT], total = -KEY_GAP;
    for (size_t i = 0; i < keys->count; i++) {
        snprintf(texts[i], sizeof texts[i], "[%s] %s",
                 display_key(display, keys->items[i].action).text, keys->items[i].label);
        widths[i] = canvas_text_width(ui->canvas, FONT_SMALL, slice_of(texts[i])) + 16;
        total += widths[i] + KEY_GAP;
    }
    row = rect_centred(row, total, row.height);
    for (size_t i = 0; i < keys->count; i++) {
        const CraftKey *key = &keys->items[i];
        Rect rect = cut_left(&row, widths[i], KEY_GAP), filled = rect;
        filled.width *= key->wait > 0 ? (float)CLAMP(1 - key->wait / key->wait_in_all, 0, 1) : 1;
        canvas_box(ui->canvas, filled, COLOR_SLOT);
        if (key->wait > 0) {
            canvas_frame(ui->canvas, rect, 1, COLOR_SLOT);
            snprintf(texts[i], sizeof texts[i], "%s  %d", key->label, (int)ceil(key->wait));
        }
        ui_label(ui, rect, texts[i],
                 (TextStyle){FONT_SMALL, key->wait > 0 && !key->on ? COLOR_DIM : COLOR_TEXT, 0.5F});
        if (key->on)
            canvas_box(ui->canvas, cut_bottom(&rect, 2, 0), COLOR_ACCENT);
    }
}

static void draw_console(const Bridge *bridge, const Playhouse *house) {
    Ui *ui = &house->display->ui;
    float width = MIN(CONSOLE_WIDTH, ui->screen.width - 2 * HUD_MARGIN);
    Rect panel = {(ui->screen.width - width) / 2, ui->screen.height - CONSOLE_HEIGHT + 6, width,
                  CONSOLE_HEIGHT - 14};
    canvas_box(ui->canvas, panel, bridge->inside ? (Pixel){12, 17, 26, 255} : COLOR_PLATE);
    canvas_frame(ui->canvas, panel, bridge->inside ? 2 : 1, COLOR_BRASS);
    panel = rect_inset(panel, 16, 6);
    draw_gauges(ui, cut_top(&panel, 38, 9), bridge, house->connection->sim);
    CraftKeys keys = list_keys(bridge, house->connection);
    draw_keys(house->display, cut_top(&panel, 24, 0), &keys);
}

static bool find_on_screen(const Playhouse *house, Vec3 position, Point *at) {
    float scale = canvas_scale(house->display->ui.canvas);
    bool ahead = camera_project(&house->view->scene.camera, position, &at->x, &at->y);
    *at = (Point){at->x / scale, at->y / scale};
    return ahead;
}

static void draw_corners(Canvas *canvas, Point at, float reach, Pixel color) {
    for (int corner = 0; corner < 4; corner++) {
        bool right = corner & 1, low = corner & 2;
        float x = at.x + (right ? reach : -reach), y = at.y + (low ? reach : -reach);
        canvas_box(canvas, (Rect){right ? x - 9 : x, low ? y - 2 : y, 9, 2}, color);
        canvas_box(canvas, (Rect){right ? x - 2 : x, low ? y - 9 : y, 2, 9}, color);
    }
}

static void draw_quarry(const Playhouse *house, EntityRef quarry) {
    Ui *ui = &house->display->ui;
    const Health *health = health_of(house->connection->sim->entities, quarry);
    Point at = {0};
    if (!health || !find_on_screen(house, bridge_shown_at(house->connection, quarry), &at))
        return;
    draw_corners(ui->canvas, at, 26, COLOR_DANGER);
    if (health->damage > 0)
        ui_meter(ui, (Rect){at.x - 26, at.y + 31, 52, 4}, 1 - health->damage / health->limit,
                 COLOR_DANGER);
}

static void draw_prompt(const Playhouse *house, float y, Action action, const char *verb,
                        EntityRef thing) {
    Ui *ui = &house->display->ui;
    char text[384];
    snprintf(text, sizeof text, "[%s] %s %.200s", display_key(house->display, action).text, verb,
             sim_title(house->connection->sim, thing));
    ui_plate(ui, ui->screen.width / 2, y, text, (TextStyle){FONT_BOLD, COLOR_ACCENT, 0.5F});
}

static void draw_prompts(const Bridge *bridge, const Playhouse *house) {
    const Sim *sim = house->connection->sim;
    Ui *ui = &house->display->ui;
    const Upkeep *upkeep = upkeep_of(sim->entities, bridge->craft);
    EntityRef load = sim_find(sim, upkeep ? upkeep->towing : 0);
    float y = ui->screen.height - CONSOLE_HEIGHT - 30;
    Point at = {0};
    if (load.slot && bridge->crews) {
        draw_prompt(house, y, ACTION_GRAB, "Cast off:", load);
    } else if (bridge->prize.slot) {
        draw_prompt(house, y, ACTION_GRAB,
                    gear_is_towable(sim, bridge->prize) ? "Tow:" : "Grab:", bridge->prize);
        if (find_on_screen(house, bridge_shown_at(house->connection, bridge->prize), &at))
            draw_corners(ui->canvas, at, 18, COLOR_ACCENT);
    }
    if (bridge->mother.slot &&
        vec3_distance(bridge->middle, sim_middle(sim, bridge->mother)) < DOCKING_REACH)
        draw_prompt(house, y - HUD_LINE - 2, ACTION_HATCH, "Dock with the", bridge->mother);
}

// Its wings stay level with the horizon as the craft banks.
static void draw_sight(Ui *ui, const Bridge *bridge) {
    float x = ui->screen.width / 2, y = ui->screen.height / 2;
    float roll = bridge->inside ? (float)(-bridge->bank * RADIANS_PER_DEGREE) : 0;
    float c = cosf(roll), s = sinf(roll), length = bridge->inside ? 46 : 20;
    const Pixel shade = {0, 8, 14, 150}, white = {235, 245, 250, 220};
    for (int pass = 0; pass < 2; pass++) {
        float half = pass ? 1 : 2;
        canvas_box(ui->canvas, (Rect){x - half - 0.5F, y - half - 0.5F, 2 * half + 1, 2 * half + 1},
                   pass ? white : shade);
        for (int side = -1; side <= 1; side += 2) {
            float near = 10.0F * (float)side, far = length * (float)side;
            const Point wing[] = {{x + near * c + half * s, y + near * s - half * c},
                                  {x + far * c + half * s, y + far * s - half * c},
                                  {x + near * c - half * s, y + near * s + half * c},
                                  {x + far * c - half * s, y + far * s + half * c}};
            canvas_quad(ui->canvas, wing, pass ? white : shade);
        }
    }
}

void instruments_draw(const Bridge *bridge, const Playhouse *house) {
    Ui *ui = &house->display->ui;
    if (!bridge->dashboard.craft)
        return;
    draw_console(bridge, house);
    if (!house->covered) {
        draw_sight(ui, bridge);
        draw_quarry(house, bridge->quarry);
        draw_prompts(bridge, house);
    }
    const char *warning = instruments_warning(bridge, house->connection->sim);
    if (warning)
        ui_plate(ui, ui->screen.width / 2, ui->screen.height * 0.27F, warning,
                 (TextStyle){FONT_BOLD, COLOR_DANGER, 0.5F});
}
