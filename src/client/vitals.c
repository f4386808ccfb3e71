#include "client/vitals.h"

#include "client/body/diagram.h"
#include "client/hotbar.h"
#include "client/hud.h"
#include "rules/health/appetite.h"
#include "rules/health/dragging.h"

#include <stdio.h>

#define STING_SECONDS 0.9
#define ACHE_STING 0.3
#define FALL_SECONDS 0.7
#define WIDTH 200.0F
#define FIGURE_HEIGHT 92.0F
#define SMALL_FIGURE_HEIGHT 56.0F
#define LINE 22.0F
#define SYMPTOM_HEIGHT 18.0F
#define PADDING 10.0F
#define BAR_HEIGHT 6.0F
#define METER_HEIGHT 28.0F
#define NOTICE_TOP 64.0F
#define NOTICE_STEP 84.0F
#define SATED_SECONDS 5.0
// The air is not mentioned while it is within these.
enum { LOW_KPA = 80, HIGH_KPA = 130, COLD_KELVIN = 273, HOT_KELVIN = 313, LOW_TANK_SECONDS = 60 };
enum { EDGE_BANDS = 12 };

static const struct {
    const char *title, *advice;
} troubles[] = {
    [TROUBLE_OXYGEN] = {"No oxygen", "Find air, or wear a helmet and a tank"},
    [TROUBLE_LOW_PRESSURE] = {"Low pressure", "Find air, or wear a suit and a helmet"},
    [TROUBLE_HIGH_PRESSURE] = {"High pressure", "Get out of here"},
    [TROUBLE_POISON] = {"Poisonous air", "Get out, or wear a helmet and a tank"},
    [TROUBLE_HEAT] = {"Burning", "Get away from the heat"},
    [TROUBLE_WATER] = {"Drowning", "Swim up"},
    [TROUBLE_COLD] = {"Freezing", "Find warmth, or wear a suit"},
};

typedef enum { NEED_BREATH, NEED_HEALTH, NEED_FOOD, NEED_WATER, NEED_COUNT } Need;

static const struct {
    const char *label, *icon;
    Pixel color;
    double low;                // the share that is left when it starts to alarm
    const char *warning;       // from then on, or NULL
    const char *harm, *remedy; // once none is left, unless it is among the troubles
} needs[] = {
    [NEED_BREATH] = {"Breath",
                     "sprites/hud/breath",
                     {196, 236, 255, 255},
                     0.4,
                     .warning = "You are running out of breath: swim up"},
    [NEED_HEALTH] = {"Health", "sprites/hud/heart", {240, 96, 96, 255}, .low = 0.3},
    [NEED_FOOD] = {"Food",
                   "sprites/hud/food",
                   {240, 176, 84, 255},
                   0.15,
                   "You are hungry: eat soon, or you will starve",
                   "Starving",
                   "Hold some food, and eat it"},
    [NEED_WATER] = {"Water",
                    "sprites/hud/water",
                    {92, 164, 255, 255},
                    0.15,
                    "You are thirsty: drink soon, from a tap, a lake or a flask",
                    "Dying of thirst",
                    "Look at water, and drink"},
};

typedef struct {
    Need need;
    double left;
} Meter;

typedef struct {
    size_t count, meter_count;
    Meter meters[NEED_COUNT];
    struct {
        const char *label;
        char value[32];
        bool alarming;
    } items[5];
} Lines;

static double eased(double share, bool rises, double seconds) {
    return CLAMP(share + (rises ? seconds : -2 * seconds) / FALL_SECONDS, 0, 1);
}

void vitals_update(Vitals *vitals, const Connection *connection, double seconds) {
    const Sim *sim = connection->sim;
    const Health *health = health_of(sim->entities, sim_find(sim, connection->self));
    if (vitals->body != connection->self && health)
        *vitals = (Vitals){connection->self, .damage = health->damage};
    vitals->sting = MAX(vitals->sting - seconds / STING_SECONDS, 0);
    if (health && health->damage > vitals->damage)
        vitals->sting =
            CLAMP(0.5 + 5 * (health->damage - vitals->damage) / health->limit, vitals->sting, 1);
    vitals->damage = health ? health->damage : vitals->damage;
    const Appetite *appetite = appetite_of(sim->entities, sim_find(sim, connection->self));
    double now = appetite ? appetite->hunger + appetite->thirst : 0;
    vitals->sated = now < vitals->needs ? SATED_SECONDS : MAX(vitals->sated - seconds, 0);
    vitals->needs = now;
    EntityRef self = sim_find(sim, connection->self);
    bool dead = connection_dead(connection) && !connection_bodiless(connection);
    vitals->fallen =
        eased(vitals->fallen, dead || entity_has(sim->entities, self, &prone_fields), seconds);
    vitals->dimmed = eased(vitals->dimmed, dead || plight_read(sim, self).unconscious, seconds);
}

void vitals_affect(const Vitals *vitals, const Sim *sim, Viewpoint *viewpoint) {
    double fallen = viewpoint->calm ? ceil(vitals->fallen) : vitals->fallen;
    viewpoint->camera.eye.y -= 0.7 * sim->kind->eye * fallen * fallen;
    viewpoint->mist = (Mist){vec3(0.05, 0.01, 0.02), 0.85 * vitals->dimmed};
}

static void draw_edge(Ui *ui, double sting) {
    float band = ui->screen.height / 110;
    for (int i = 0; i < EDGE_BANDS; i++) {
        double left = 1 - (double)i / EDGE_BANDS;
        canvas_frame(ui->canvas,
                     rect_inset(ui->screen, roundf(band) * (float)i, roundf(band) * (float)i),
                     roundf(band), (Pixel){210, 16, 16, (uint8_t)(230 * sting * left * left)});
    }
}

// Returns where to write its value.
static char *add_line(Lines *lines, const char *label, bool alarming) {
    lines->items[lines->count].label = label;
    lines->items[lines->count].alarming = alarming;
    return lines->items[lines->count++].value;
}

static void list_air(Lines *lines, const Lungs *lungs) {
    const size_t size = sizeof lines->items[0].value;
    Trouble trouble = (Trouble)lungs->trouble;
    if (lungs->kpa < LOW_KPA || lungs->kpa > HIGH_KPA)
        snprintf(add_line(lines, "Pressure",
                          trouble == TROUBLE_LOW_PRESSURE || trouble == TROUBLE_HIGH_PRESSURE),
                 size, "%d kPa", lungs->kpa);
    if (lungs->kpa > 0 && (lungs->kelvin < COLD_KELVIN || lungs->kelvin > HOT_KELVIN))
        snprintf(add_line(lines, "Temperature", trouble == TROUBLE_HEAT || trouble == TROUBLE_COLD),
                 size, "%.0f °C", lungs->kelvin - 273.0);
    if (lungs->tank >= 0)
        snprintf(add_line(lines, "Air tank", lungs->tank < LOW_TANK_SECONDS), size, "%d:%02d",
                 lungs->tank / 60, lungs->tank % 60);
}

static void add_meter(Lines *lines, Need need, double left, bool shown) {
    if (shown)
        lines->meters[lines->meter_count++] = (Meter){need, CLAMP(left, 0, 1)};
}

static void list_meters(Lines *lines, const Vitals *vitals, const Connection *connection) {
    const Sim *sim = connection->sim;
    EntityRef self = sim_find(sim, connection->self);
    const Health *health = health_of(sim->entities, self);
    const Lungs *lungs = lungs_of(sim->entities, self);
    const Appetite *appetite = appetite_of(sim->entities, self);
    if (lungs)
        add_meter(lines, NEED_BREATH, 1 - (double)lungs->held / MAX(lungs->breath, 1), lungs->held);
    if (health)
        add_meter(lines, NEED_HEALTH, 1 - health->damage / health->limit, health->damage > 0);
    if (!appetite)
        return;
    bool dining = vitals->sated > 0 ||
                  archetype_component(sim->content, belongings_held(connection), &edible_fields);
    add_meter(lines, NEED_FOOD, 1 - appetite->hunger / 100,
              sim->kind->hunger > 0 && (dining || appetite->hunger >= NEED_FELT));
    add_meter(lines, NEED_WATER, 1 - appetite->thirst / 100,
              sim->kind->thirst > 0 && (dining || appetite->thirst >= NEED_FELT));
}

static bool is_low(const Meter *meter) {
    return meter->left < needs[meter->need].low;
}

static void draw_meter(Ui *ui, Rect row, const Content *content, const Meter *meter) {
    Rect icon = cut_left(&row, METER_HEIGHT, 6), bar = cut_bottom(&row, BAR_HEIGHT, 0);
    NameId sprite = 0;
    if (names_find(&content->names[KIND_SPRITE], slice_of(needs[meter->need].icon), &sprite))
        canvas_picture(ui->canvas, icon, content,
                       sprite_cell(&content->sprites[sprite], 0, VIEW_FRONT),
                       (Pixel){255, 255, 255, 255});
    char value[24];
    snprintf(value, sizeof value, "%s%.0f%%", is_low(meter) ? "⚠ " : "",
             fmax(floor(100 * meter->left + 1e-6), meter->left > 0));
    ui_label(ui, row, needs[meter->need].label, (TextStyle){FONT_TEXT, COLOR_DIM, 0});
    ui_label(ui, row, value, (TextStyle){FONT_BOLD, is_low(meter) ? COLOR_DANGER : COLOR_TEXT, 1});
    ui_meter(ui, bar, meter->left, needs[meter->need].color);
}

static void draw_body(Ui *ui, Rect row, const Sim *sim, EntityRef self) {
    Hurts hurts = hurts_read(sim, self);
    diagram_draw(ui, cut_left(&row, DIAGRAM_ASPECT * row.height, 14), sim->content, &hurts);
    Symptoms symptoms = diagram_symptoms(sim, self);
    size_t count = MIN(symptoms.count, (size_t)(row.height / SYMPTOM_HEIGHT));
    row = rect_centred(row, row.width, SYMPTOM_HEIGHT * (float)count);
    for (size_t i = 0; i < count; i++)
        ui_label(ui, cut_top(&row, SYMPTOM_HEIGHT, 0), symptoms.items[i].word,
                 (TextStyle){FONT_SMALL, symptoms.items[i].color, 0});
}

// With nothing to tell, there is only this.
static void draw_sound_body(Ui *ui, const Sim *sim, EntityRef self) {
    Hurts hurts = hurts_read(sim, self);
    float width = DIAGRAM_ASPECT * SMALL_FIGURE_HEIGHT + PADDING,
          height = SMALL_FIGURE_HEIGHT + PADDING;
    Rect plate = {ui->screen.width - HUD_MARGIN - width, ui->screen.height - 10 - height, width,
                  height};
    canvas_box(ui->canvas, plate, COLOR_PLATE);
    diagram_draw(ui, rect_inset(plate, PADDING / 2, PADDING / 2), sim->content, &hurts);
}

static void draw_lines(Ui *ui, const Lines *lines, const Sim *sim, EntityRef self) {
    bool hurt = injuries_apply_to(sim, self) &&
                (health_of(sim->entities, self)->damage > 0 || diagram_symptoms(sim, self).count);
    if (!hurt && !lines->count && !lines->meter_count) {
        if (injuries_apply_to(sim, self))
            draw_sound_body(ui, sim, self);
        return;
    }
    float height = 2 * PADDING + LINE * (float)lines->count +
                   (METER_HEIGHT + 4) * (float)lines->meter_count + (hurt ? FIGURE_HEIGHT + 6 : 0);
    Rect plate = {ui->screen.width - HUD_MARGIN - WIDTH, ui->screen.height - 10 - height, WIDTH,
                  height};
    canvas_box(ui->canvas, plate, COLOR_PANEL);
    Rect inside = rect_inset(plate, PADDING, PADDING);
    if (hurt)
        draw_body(ui, cut_top(&inside, FIGURE_HEIGHT, 6), sim, self);
    for (size_t i = 0; i < lines->count; i++) {
        Rect row = cut_top(&inside, LINE, 0);
        bool alarming = lines->items[i].alarming;
        char value[sizeof lines->items[i].value + 8];
        snprintf(value, sizeof value, "%s%s", alarming ? "⚠ " : "", lines->items[i].value);
        ui_label(ui, row, lines->items[i].label, (TextStyle){FONT_TEXT, COLOR_DIM, 0});
        ui_label(ui, row, value, (TextStyle){FONT_BOLD, alarming ? COLOR_DANGER : COLOR_TEXT, 1});
    }
    for (size_t i = 0; i < lines->meter_count; i++)
        draw_meter(ui, cut_top(&inside, METER_HEIGHT, 4), sim->content, &lines->meters[i]);
}

static void draw_notice(Ui *ui, float y, const char *title, const char *advice) {
    float width = 48 + fmaxf(canvas_text_width(ui->canvas, FONT_TITLE, slice_of(title)),
                             canvas_text_width(ui->canvas, FONT_TEXT, slice_of(advice)));
    Rect plate = {(ui->screen.width - width) / 2, y, width, 76};
    canvas_box(ui->canvas, plate, COLOR_PANEL);
    canvas_frame(ui->canvas, plate, 2, COLOR_DANGER);
    plate = rect_inset(plate, 0, 8);
    ui_label(ui, cut_top(&plate, 36, 0), title, (TextStyle){FONT_TITLE, COLOR_DANGER, 0.5F});
    ui_label(ui, plate, advice, (TextStyle){FONT_TEXT, COLOR_TEXT, 0.5F});
}

// Returns where the next notice goes.
static float draw_helplessness(Ui *ui, const Sim *sim, EntityRef self) {
    Plight plight = plight_read(sim, self);
    const Dragged *dragged = dragged_of(sim->entities, self);
    EntityRef dragger = sim_find(sim, dragged ? dragged->by : 0);
    const char *title = plight.unconscious                                ? "Unconscious"
                        : plight.stunned                                  ? "Stunned"
                        : entity_has(sim->entities, self, &cuffed_fields) ? "Handcuffed"
                                                                          : NULL;
    if (!title)
        return NOTICE_TOP;
    char advice[sizeof(Text) + 32];
    snprintf(advice, sizeof advice, "%s%s", dragger.slot ? sim_title(sim, dragger) : "",
             dragger.slot         ? " is taking you away"
             : plight.unconscious ? "You will come round if your wounds mend"
             : plight.stunned     ? "You will be on your feet in a moment"
                                  : "You can walk, but you cannot use your hands");
    draw_notice(ui, NOTICE_TOP, title, advice);
    return NOTICE_TOP + NOTICE_STEP;
}

static void draw_reminders(Ui *ui, float y, const Sim *sim, EntityRef self) {
    Plight plight = plight_read(sim, self);
    const char *reminder =
        !health_is_able(sim, self) ? NULL
        : plight.bleeding ? "You are bleeding: hold a bandage and apply it, or find a medic"
        : plight.ill      ? "You are ill from fouled water: antitoxin cures it"
        : plight.hauling
            ? "You are dragging someone: use a bed to lay them on it, or them to let go"
            : NULL;
    if (reminder)
        ui_plate(ui, ui->screen.width / 2, y, reminder,
                 (TextStyle){FONT_BOLD, plight.wounded ? COLOR_WARNING : COLOR_TEXT, 0.5F});
}

// Returns where the next goes.
static float draw_warnings(Ui *ui, float y, const Lines *lines) {
    for (const Meter *meter = lines->meters; meter < lines->meters + lines->meter_count; meter++) {
        if (meter->left == 0 && needs[meter->need].harm) {
            draw_notice(ui, y, needs[meter->need].harm, needs[meter->need].remedy);
            y += NOTICE_STEP;
        } else if (is_low(meter) && needs[meter->need].warning) {
            ui_plate(ui, ui->screen.width / 2, y, needs[meter->need].warning,
                     (TextStyle){FONT_BOLD, COLOR_WARNING, 0.5F});
            y += HUD_LINE;
        }
    }
    return y;
}

void vitals_draw(const Vitals *vitals, Ui *ui, const Connection *connection) {
    const Sim *sim = connection->sim;
    EntityRef self = sim_find(sim, connection->self);
    const Lungs *lungs = lungs_of(sim->entities, self);
    if (connection_bodiless(connection))
        return;
    if (vitals->dimmed > 0)
        canvas_box(ui->canvas, ui->screen, (Pixel){6, 2, 4, (uint8_t)(150 * vitals->dimmed)});
    double sting = MAX(vitals->sting, plight_read(sim, self).aching ? ACHE_STING : 0);
    if (sting > 0)
        draw_edge(ui, sting);
    Lines lines = {0};
    const size_t size = sizeof lines.items[0].value;
    if (sim->state.weightless)
        snprintf(add_line(&lines, "Gravity", false), size, "Weightless");
    // Until the first breath it reads as a vacuum that does no harm.
    if (lungs && (lungs->kpa || lungs->trouble || lungs->tank >= 0))
        list_air(&lines, lungs);
    list_meters(&lines, vitals, connection);
    draw_lines(ui, &lines, sim, self);
    float y = draw_helplessness(ui, sim, self);
    if (lungs && lungs->trouble)
        draw_notice(ui, y, troubles[lungs->trouble].title, troubles[lungs->trouble].advice);
    else
        draw_reminders(ui, draw_warnings(ui, y, &lines), sim, self);
}
