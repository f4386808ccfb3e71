// On a mission: its goals in a corner, where to go, what has just been done, and the way home.
#include "client/hud.h"
#include "client/map_marks.h"
#include "client/mission/course.h"
#include "client/mission/panels.h"
#include "client/vehicle/attitudes.h"
#include "client/vehicle/bridge.h"
#include "rules/dialogue/dialogue.h"
#include "rules/missions/missions.h"

#include <stdio.h>

#define CARD_WIDTH 300.0F
#define BANNER_SECONDS 3.5
// Below the messages from the harbour.
#define BANNER_TOP 186.0F
// The last blow is seen to land before the panel comes, and within limits a message is heard out.
#define VICTORY_SECONDS 3.0
#define LONGEST_VICTORY 12.0
#define MARK_RATE 8.0
// In blocks, from another craft's middle to its pilot's name.
#define NAME_LIFT 1.3
enum { QUESTS_SHOWN = 6 };

typedef struct {
    Module module;
    MapMarks marks;
    Course course;
    Vec3 aside; // from the goal to where its mark is shown
    Milestone milestone;
    double shown; // seconds since that
} OutingModule;

static const Outing *outing_in(const Playhouse *house) {
    return connection_brief(house->connection, &outing_fields, 0);
}

static void hear(Module *self, const Playhouse *house, const FieldTable *type,
                 const void *details) {
    OutingModule *module = (OutingModule *)self;
    if (type != &milestone_fields)
        return;
    module->milestone = *(const Milestone *)details;
    module->shown = 0;
    display_cue(house->display, module->milestone.won ? "mission/won" : "mission/goal");
}

static bool press(Module *self, const Playhouse *house, const InputEvent *event, Action action) {
    (void)event;
    bool opens = action == ACTION_SHIFT && outing_in(house);
    self->open |= opens;
    return opens;
}

static void draw_quest(Ui *ui, Rect row, const QuestNews *quest) {
    char figure[32] = "";
    if (quest->need > 1)
        snprintf(figure, sizeof figure, "%d / %d", quest->have, quest->need);
    Pixel color = quest->met ? COLOR_GOOD : quest->optional ? COLOR_DIM : COLOR_TEXT;
    ui_label(ui, cut_left(&row, 20, 0),
             quest->met        ? "✓"
             : quest->optional ? "◇"
                               : "◆",
             (TextStyle){FONT_SMALL, quest->met ? color : COLOR_ACCENT, 0});
    ui_label(ui, cut_right(&row, *figure ? 52 : 0, 0), figure,
             (TextStyle){FONT_BOLD, COLOR_ACCENT, 1});
    ui_label(ui, row, quest->text.bytes, (TextStyle){FONT_SMALL, color, 0});
}

static size_t list_quests(const Connection *connection, bool met_too, const QuestNews **quests,
                          size_t room) {
    size_t count = 0;
    const QuestNews *quest = NULL;
    for (int optional = 0; optional < 2; optional++) {
        size_t first = count;
        for (size_t i = 0;
             count < room && (quest = connection_brief(connection, &quest_news_fields, i)); i++) {
            if (quest->optional != optional || (quest->met && !met_too))
                continue;
            size_t at = count++;
            for (; at > first && quests[at - 1]->stage > quest->stage; at--)
                quests[at] = quests[at - 1];
            quests[at] = quest;
        }
    }
    return count;
}

static void draw_mark(OutingModule *module, const Playhouse *house, const QuestNews *quest) {
    const Sim *sim = house->connection->sim;
    EntityRef craft = connection_craft(house->connection);
    Bearing bearing = {quest->mark, 0};
    if (craft.slot) {
        Box body = sim_body_box(sim, craft);
        Passing passing = {sim_middle(sim, craft), quest->mark, body.max.x - body.min.x};
        course_advance(&module->course, sim->grid, passing, house->seconds);
        bearing = course_bearing(&module->course, sim->grid, passing);
    }
    module->aside = vec3_mix(module->aside, vec3_sub(bearing.position, quest->mark),
                             eased(MARK_RATE, house->seconds));
    map_marks_draw_pointer(&module->marks, &house->display->ui, &house->view->scene.camera,
                           &(Mark){vec3_add(quest->mark, module->aside), quest->text.bytes,
                                   COLOR_ACCENT, .beyond = bearing.beyond});
}

static void draw_card(OutingModule *module, const Playhouse *house, const Outing *outing) {
    Ui *ui = &house->display->ui;
    const QuestNews *quests[QUESTS_SHOWN];
    size_t count = list_quests(house->connection, false, quests, QUESTS_SHOWN);
    Rect card = {ui->screen.width - HUD_MARGIN - CARD_WIDTH, HUD_MARGIN, CARD_WIDTH,
                 12 + MISSION_LINE * (float)(count + 1)};
    canvas_box(ui->canvas, card, COLOR_PLATE);
    card = rect_inset(card, 10, 6);
    bool marked = false;
    for (size_t i = 0; i < count; i++) {
        draw_quest(ui, cut_top(&card, MISSION_LINE, 0), quests[i]);
        if (quests[i]->marked && !marked && !house->covered)
            draw_mark(module, house, quests[i]);
        marked |= quests[i]->marked;
    }
    char text[96];
    snprintf(text, sizeof text, "[%s] %s", display_key(house->display, ACTION_SHIFT).text,
             outing->won && outing->homeward ? "Back to the harbour"
             : outing->won                   ? "Mission complete"
                                             : "Mission");
    ui_label(ui, card, text, (TextStyle){FONT_SMALL, outing->won ? COLOR_GOOD : COLOR_DIM, 0});
    snprintf(text, sizeof text, "Haul %d", outing->haul);
    ui_label(ui, card, outing->haul ? text : "", (TextStyle){FONT_BOLD, COLOR_GOOD, 1});
}

static void draw_pilots(const Playhouse *house) {
    const Connection *connection = house->connection;
    Ui *ui = &house->display->ui;
    const Sortie *sortie = NULL;
    for (size_t i = 0; (sortie = connection_brief(connection, &sortie_fields, i)); i++) {
        EntityRef craft = sim_find(connection->sim, sortie->craft);
        float x = 0, y = 0, scale = canvas_scale(ui->canvas);
        if (craft.slot && craft.slot->space_handle && craft.id != connection->shut_in &&
            camera_project(&house->view->scene.camera,
                           vec3_add(bridge_shown_at(connection, craft), vec3(0, NAME_LIFT, 0)), &x,
                           &y))
            ui_plate(ui, x / scale, y / scale - canvas_line_height(FONT_TEXT), sortie->pilot.bytes,
                     (TextStyle){FONT_TEXT, COLOR_TEXT, 0.5F});
    }
}

static void draw(Module *self, const Playhouse *house) {
    OutingModule *module = (OutingModule *)self;
    Ui *ui = &house->display->ui;
    const Outing *outing = outing_in(house);
    if (!outing)
        return;
    if (!house->covered)
        draw_pilots(house);
    draw_card(module, house, outing);
    module->shown += house->seconds;
    char text[sizeof(Text) + 8];
    snprintf(text, sizeof text, "✓ %s",
             module->milestone.won ? "Mission complete" : module->milestone.text.bytes);
    if (outing->lost)
        ui_plate(ui, ui->screen.width / 2, BANNER_TOP, "Lost! Back to the last checkpoint…",
                 (TextStyle){FONT_TITLE, COLOR_WARNING, 0.5F});
    else if (module->shown < BANNER_SECONDS &&
             (module->milestone.won || module->milestone.text.bytes[0]))
        ui_plate(ui, ui->screen.width / 2, BANNER_TOP, text,
                 (TextStyle){module->milestone.won ? FONT_TITLE : FONT_BOLD, COLOR_GOOD, 0.5F});
    bool is_told = connection_brief(house->connection, &remark_fields, 0) != NULL;
    if (module->milestone.won && module->shown > (is_told ? LONGEST_VICTORY : VICTORY_SECONDS)) {
        module->milestone = (Milestone){0};
        self->open = true;
    }
}

static void draw_rewards(const Playhouse *house, Rect *rest, const Outing *outing,
                         const Mission *mission) {
    char text[96];
    snprintf(text, sizeof text, "%s %d   ·   The shop will give %d for your haul",
             outing->won ? "Paid" : "Pays", mission->pays, outing->haul);
    ui_label(&house->display->ui, cut_top(rest, MISSION_LINE + ROW_GAP, 0),
             outing->mission ? text : "", (TextStyle){FONT_BOLD, COLOR_GOOD, 0});
    for (uint32_t i = 0; i < mission->prizes.count && rest->height > MISSION_LINE; i++)
        mission_draw_item(house, rest, mission->prizes.items[i]);
}

static bool run(Module *self, const Playhouse *house) {
    (void)self;
    Ui *ui = &house->display->ui;
    const Outing *outing = outing_in(house);
    if (!outing)
        return false;
    const Mission *mission = &house->connection->sim->content->missions[outing->mission];
    const QuestNews *quests[2 * QUESTS_SHOWN];
    size_t count = list_quests(house->connection, true, quests, COUNT_OF(quests));
    float height = 200 + MISSION_LINE * (float)count + 32 * (float)mission->prizes.count;
    Rect inside = ui_panel(ui, rect_centred(ui->screen, 560, MIN(height, ui->screen.height)),
                           outing->won       ? "Mission complete"
                           : outing->mission ? mission->title.bytes
                                             : "Mission"),
         foot = cut_bottom(&inside, ROW_HEIGHT, ROW_GAP);
    for (size_t i = 0; i < count; i++)
        draw_quest(ui, cut_top(&inside, MISSION_LINE, 0), quests[i]);
    cut_top(&inside, ROW_GAP, 0);
    draw_rewards(house, &inside, outing, mission);
    bool stays = ui_button(ui, cut_left(&foot, (foot.width - ROW_GAP) / 2, ROW_GAP),
                           outing->won ? "Look around" : "Carry on");
    bool leaves = outing->homeward && ui_button(ui, foot, "Back to the harbour");
    if (leaves)
        REQUEST(house->connection, Resurface, resurface, .entity = 0);
    return !stays && !leaves && !ui_take_key(ui, KEY_ESCAPE);
}

static void release(Module *self) {
    OutingModule *module = (OutingModule *)self;
    map_marks_free(&module->marks);
    course_free(&module->course);
}

Module *outing_create(void) {
    OutingModule *module = NEW(OutingModule);
    module->module =
        (Module){.hear = hear, .press = press, .draw = draw, .run = run, .release = release};
    return &module->module;
}
