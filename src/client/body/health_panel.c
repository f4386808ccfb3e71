#include "client/body/health_panel.h"

#include "client/body/diagram.h"
#include "rules/medicine/medicine.h"
#include "sim/machine.h"

#include <stdio.h>

#define WIDTH 760.0F
#define LINE 26.0F
#define FIGURE_HEIGHT 250.0F
#define COLUMN 86.0F
// All but the rows of the parts.
#define FIXED_HEIGHT 400.0F

typedef struct {
    Module module;
    EntityId patient;
} HealthPanel;

static const struct {
    const char *title, *remedy;
    Pixel color;
} harms[HARM_COUNT] = {
    [HARM_BRUTE] = {"Brute", "Bandage", {240, 96, 96, 255}},
    [HARM_BURN] = {"Burn", "Burn salve", {255, 176, 84, 255}},
    [HARM_TOXIN] = {"Toxin", "Antitoxin", {140, 214, 110, 255}},
    [HARM_SUFFOCATION] = {"Suffocation", "Blood pack", {110, 180, 255, 255}},
};

static void hear(Module *self, const Playhouse *house, const FieldTable *type,
                 const void *details) {
    (void)house;
    if (type != &diagnosis_fields)
        return;
    ((HealthPanel *)self)->patient = ((const Diagnosis *)details)->patient;
    self->open = true;
}

static void draw_amount(Ui *ui, Rect cell, double amount, const char *unit, Pixel color) {
    char text[32] = "–";
    if (amount > 0)
        snprintf(text, sizeof text, "%.*f%s", *unit ? 1 : 0, fmax(amount, *unit ? 0.1 : 1), unit);
    ui_label(ui, cell, text,
             (TextStyle){amount > 0 ? FONT_BOLD : FONT_TEXT, amount > 0 ? color : COLOR_DIM, 1});
}

static void draw_summary(Ui *ui, Rect *rest, const Sim *sim, EntityRef patient,
                         const Hurts *hurts) {
    Rect row = cut_top(rest, LINE, 4);
    bool dead = health_dead(sim, patient);
    double left = dead ? 0 : 1 - hurts->damage / hurts->limit;
    char text[32];
    snprintf(text, sizeof text, "Health %.0f%%", floor(100 * left + 1e-6));
    ui_label(ui, cut_right(&row, 130, 0), text, (TextStyle){FONT_BOLD, COLOR_TEXT, 1});
    Buffer notes = {0};
    machine_notes(sim, patient, &notes);
    Text line;
    snprintf(line.bytes, sizeof line.bytes, "%.100s%s%.*s", sim_title(sim, patient),
             notes.count ? ": " : "", (int)MIN(notes.count, 140), notes.count ? notes.items : "");
    VEC_FREE(&notes);
    ui_label(ui, row, line.bytes, (TextStyle){FONT_BOLD, dead ? COLOR_DANGER : COLOR_TEXT, 0});
    ui_meter(ui, cut_top(rest, 8, 14), left, left < 0.5 ? COLOR_DANGER : COLOR_GOOD);
}

static void draw_harms(Ui *ui, Rect *rest, const Hurts *hurts) {
    for (Harm kind = 0; kind < HARM_COUNT; kind++) {
        Rect row = cut_top(rest, LINE, 0);
        double amount = hurts_total(hurts, kind);
        ui_label(ui, cut_left(&row, 120, 0), harms[kind].title,
                 (TextStyle){FONT_TEXT, COLOR_TEXT, 0});
        ui_label(ui, cut_right(&row, 120, 0), amount > 0 ? harms[kind].remedy : "",
                 (TextStyle){FONT_TEXT, COLOR_ACCENT, 1});
        draw_amount(ui, cut_right(&row, 48, 0), amount, "", COLOR_TEXT);
        ui_meter(ui, rect_centred(row, row.width, 8), amount / hurts->limit, harms[kind].color);
    }
    cut_top(rest, 12, 0);
}

static void draw_parts(Ui *ui, Rect *rest, const Hurts *hurts, size_t count) {
    static const char *const headings[] = {"BLEEDING", "BURN", "BRUTE"};
    Rect row = cut_top(rest, LINE, 0);
    ui_label(ui, row, "PART", (TextStyle){FONT_SMALL, COLOR_DIM, 0});
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        ui_label(ui, cut_right(&row, COLUMN, 0), headings[i],
                 (TextStyle){FONT_SMALL, COLOR_DIM, 1});
    for (size_t i = 0; i < count; i++) {
        const PartHurts *part = &hurts->parts[i];
        double severity = hurts_severity(hurts, i);
        row = cut_top(rest, LINE, 0);
        canvas_box(ui->canvas, (Rect){row.x, row.y, row.width, 1}, COLOR_SLOT);
        draw_amount(ui, cut_right(&row, COLUMN, 0), part->bleeding, "/s", COLOR_DANGER);
        draw_amount(ui, cut_right(&row, COLUMN, 0), part->burn, "", diagram_color(severity));
        draw_amount(ui, cut_right(&row, COLUMN, 0), part->brute, "", diagram_color(severity));
        ui_label(ui, row, part->kind->title.bytes, (TextStyle){FONT_TEXT, COLOR_TEXT, 0});
        if (severity >= 1)
            ui_label(ui, row, "Maimed", (TextStyle){FONT_BOLD, COLOR_DANGER, 1});
    }
}

static void draw_figure(Ui *ui, Rect column, const Sim *sim, EntityRef patient,
                        const Hurts *hurts) {
    Rect figure = rect_centred(cut_top(&column, FIGURE_HEIGHT, 8), DIAGRAM_ASPECT * FIGURE_HEIGHT,
                               FIGURE_HEIGHT);
    diagram_draw(ui, figure, sim->content, hurts);
    Rect feet = cut_bottom(&figure, LINE, 0);
    ui_label(ui, feet, "L", (TextStyle){FONT_SMALL, COLOR_DIM, 0});
    ui_label(ui, feet, "R", (TextStyle){FONT_SMALL, COLOR_DIM, 1});
    Symptoms symptoms = diagram_symptoms(sim, patient);
    for (size_t i = 0; i < symptoms.count && column.height >= 20; i += 2) {
        Rect row = cut_top(&column, 20, 0);
        for (size_t j = i; j < MIN(i + 2, symptoms.count); j++)
            ui_label(ui, cut_left(&row, column.width / 2, 0), symptoms.items[j].word,
                     (TextStyle){FONT_SMALL, symptoms.items[j].color, 0.5F});
    }
}

static const char *advice_for(const Sim *sim, EntityRef patient, const Hurts *hurts) {
    Plight plight = plight_read(sim, patient);
    NameId revivable = 0;
    names_find(&sim->content->names[KIND_TAG], slice_of("revivable"), &revivable);
    if (health_dead(sim, patient))
        return machine_has_tag(sim, patient, revivable) ? "Use a defibrillator, soon."
                                                        : "Nothing can be done.";
    return plight.bleeding                      ? "Stop the bleeding first, with a bandage."
           : plight.ill                         ? "Antitoxin ends the illness."
           : plight.unconscious && !plight.abed ? "Treat them here, or drag them to a medical bed."
           : plight.wounded                     ? "Give what is named above, or rest in a bed."
           : hurts->damage > 0                  ? "This will mend by itself."
                                                : "Nothing is wrong.";
}

// It stays live for as long as the patient is near.
static bool run(Module *self, const Playhouse *house) {
    const Sim *sim = house->connection->sim;
    Ui *ui = &house->display->ui;
    EntityRef patient = sim_find(sim, ((HealthPanel *)self)->patient);
    if (!injuries_apply_to(sim, patient) ||
        vec3_distance(place_of(sim->entities, patient)->position,
                      prediction_position(&house->connection->prediction)) > 3 * sim->kind->reach)
        return false;
    Hurts hurts = hurts_read(sim, patient);
    size_t rows = MIN(hurts.count, (size_t)((ui->screen.height - FIXED_HEIGHT) / LINE));
    Rect inside =
        ui_panel(ui, rect_centred(ui->screen, WIDTH, FIXED_HEIGHT + LINE * (float)MAX(rows, 6)),
                 "Health scan");
    Rect foot = cut_bottom(&inside, ROW_HEIGHT, ROW_GAP);
    draw_summary(ui, &inside, sim, patient, &hurts);
    draw_figure(ui, cut_left(&inside, 180, 28), sim, patient, &hurts);
    draw_harms(ui, &inside, &hurts);
    draw_parts(ui, &inside, &hurts, rows);
    bool closes = ui_button(ui, cut_right(&foot, 130, ROW_GAP), "Close");
    ui_label(ui, foot, advice_for(sim, patient, &hurts), (TextStyle){FONT_TEXT, COLOR_ACCENT, 0});
    return !closes && !ui_take_key(ui, KEY_ESCAPE);
}

Module *health_panel_create(void) {
    HealthPanel *panel = NEW(HealthPanel);
    panel->module = (Module){.hear = hear, .run = run};
    return &panel->module;
}
