#include "client/voice/voice.h"

#include "client/hud.h"
#include "client/voice/mortals.h"
#include "rules/ghosts/respawn.h"

#include <stdio.h>

// A key that was pressed in the fight must not make the choice.
#define DEAF_SECONDS 0.4
#define CARD_WIDTH 560.0F
#define CHOICE_HEIGHT 52.0F
#define KEY_WIDTH 76.0F

typedef struct {
    Module module;
    Mortals mortals;
    bool dead, risen;
    bool embodied; // in this world, at some time; one who came as a ghost needs no death screen
    bool watching; // they have put the death screen away
    double died_at;
    EntityId forsaken; // whom they have asked to stop following
} Hereafter;

static const Afterlife *afterlife_of(const Connection *connection) {
    return connection_brief(connection, &afterlife_fields, 0);
}

static void watch(Hereafter *hereafter, Connection *connection) {
    if (!hereafter->watching && connection_dead(connection))
        REQUEST(connection, Rise, rise, .entity = 0);
    hereafter->watching = true;
}

static void live_again(Connection *connection, const Afterlife *afterlife) {
    if (afterlife->revived)
        REQUEST(connection, Possess, possess, .body = afterlife->body);
    else if (afterlife->may_restart)
        REQUEST(connection, Respawn, respawn, .entity = 0);
}

static void follow_next(Hereafter *hereafter, Connection *connection, bool backwards) {
    const Ghost *ghost = voice_ghost(connection);
    EntityId next = ghost ? mortals_next(&hereafter->mortals, ghost->follows, backwards) : 0;
    if (!next)
        return;
    mortals_ask(&hereafter->mortals, connection);
    REQUEST(connection, Haunt, haunt, .target = next, .follow = true);
    hereafter->watching = true;
}

static bool press(Module *self, const Playhouse *house, const InputEvent *event, Action action) {
    Hereafter *hereafter = (Hereafter *)self;
    Connection *connection = house->connection;
    const Afterlife *afterlife = afterlife_of(connection);
    if (!afterlife)
        return false;
    if (event->repeated || connection->now < hereafter->died_at + DEAF_SECONDS)
        return action == ACTION_USE || action == ACTION_INVENTORY || action == ACTION_CRAFTING;
    if (action == ACTION_USE)
        live_again(connection, afterlife);
    if (action == ACTION_RISE || action == ACTION_INVENTORY)
        watch(hereafter, connection);
    if (action == ACTION_NEXT_SLOT || action == ACTION_LAST_SLOT)
        follow_next(hereafter, connection, action == ACTION_LAST_SLOT);
    self->open = action == ACTION_INVENTORY;
    return action == ACTION_USE || action == ACTION_INVENTORY || action == ACTION_CRAFTING;
}

static void hear(Module *self, const Playhouse *house, const FieldTable *type,
                 const void *details) {
    (void)house;
    if (type == &mortal_fields)
        mortals_hear(&((Hereafter *)self)->mortals, details);
}

static void update(Module *self, const Playhouse *house, Viewpoint *viewpoint) {
    (void)viewpoint;
    Hereafter *hereafter = (Hereafter *)self;
    Connection *connection = house->connection;
    const Controls *controls = &connection->controls;
    const Ghost *ghost = voice_ghost(connection);
    bool dead = afterlife_of(connection) != NULL;
    hereafter->embodied |=
        connection->shut_in ||
        (sim_find(connection->sim, connection->self).slot && !connection_bodiless(connection));
    if (dead && !hereafter->dead) {
        hereafter->died_at = connection->now;
        hereafter->watching = !hereafter->embodied;
    }
    if (ghost && !hereafter->risen && hereafter->embodied)
        display_cue(house->display, "voice/rise");
    if (ghost && (!hereafter->risen || !hereafter->mortals.known || self->open))
        mortals_ask(&hereafter->mortals, connection);
    hereafter->dead = dead;
    hereafter->risen = ghost != NULL;
    self->open &= dead;
    bool moves = ghost && (controls->forward != 0 || controls->right != 0 || controls->rise);
    hereafter->watching |= moves;
    if (moves && ghost->follows && ghost->follows != hereafter->forsaken)
        REQUEST(connection, Haunt, haunt, .target = 0, .follow = true);
    hereafter->forsaken = moves ? ghost->follows : 0;
}

static void draw_choice(Display *display, Rect row, Action action, const char *title,
                        const char *note) {
    Ui *ui = &display->ui;
    bool open = action != ACTION_NONE;
    Rect key = rect_inset(cut_left(&row, KEY_WIDTH, 16), 0, 8);
    if (open) {
        canvas_box(ui->canvas, key, COLOR_SLOT);
        ui_label(ui, key, display_key(display, action).text,
                 (TextStyle){FONT_BOLD, COLOR_ACCENT, 0.5F});
    }
    ui_label(ui, cut_top(&row, CHOICE_HEIGHT / 2 + 2, 0), title,
             (TextStyle){FONT_BOLD, open ? COLOR_TEXT : COLOR_DIM, 0});
    ui_label(ui, cut_top(&row, canvas_line_height(FONT_SMALL), 0), note,
             (TextStyle){FONT_SMALL, COLOR_DIM, 0});
}

static void draw_death(Display *display, const Afterlife *afterlife) {
    Ui *ui = &display->ui;
    Rect card = {(ui->screen.width - CARD_WIDTH) / 2, 56, CARD_WIDTH,
                 PANEL_TITLE_HEIGHT + 3 * CHOICE_HEIGHT + 2 * PANEL_PADDING};
    Rect inside =
        ui_panel(ui, card, afterlife->revived ? "You have been revived" : "You have died");
    draw_choice(display, cut_top(&inside, CHOICE_HEIGHT, 0), ACTION_RISE, "Watch as a ghost",
                "Fly through walls, hear the living, and talk to the dead");
    draw_choice(display, cut_top(&inside, CHOICE_HEIGHT, 0), ACTION_INVENTORY,
                "Follow one of the crew, or take one over", "Any whom no player has can be yours");
    Rect last = cut_top(&inside, CHOICE_HEIGHT, 0);
    if (afterlife->revived)
        draw_choice(display, last, ACTION_USE, "Return to your body", "It lives again");
    else if (afterlife->may_restart)
        draw_choice(display, last, ACTION_USE, "Start again", "What you carried stays here");
    else
        draw_choice(display, last, ACTION_NONE, "Nobody starts again during a round",
                    "If a medic revives your body, you can return to it");
}

static void draw_keys(const Playhouse *house, const Afterlife *afterlife) {
    Display *display = house->display;
    Ui *ui = &display->ui;
    const Sim *sim = house->connection->sim;
    const Ghost *ghost = voice_ghost(house->connection);
    EntityRef target = sim_find(sim, ghost ? ghost->follows : 0);
    char line[2 * sizeof(Text)], restart[64] = "";
    if (afterlife->revived)
        snprintf(line, sizeof line, "You have been revived: [%s] returns to your body",
                 display_key(display, ACTION_USE).text);
    else if (target.slot)
        snprintf(line, sizeof line, "Following %s. Move to stop.", sim_title(sim, target));
    else
        snprintf(line, sizeof line, "You are a ghost");
    float bottom = ui->screen.height - HUD_MARGIN;
    ui_plate(ui, ui->screen.width / 2, bottom - 2 * HUD_LINE, line,
             (TextStyle){FONT_BOLD, afterlife->revived ? COLOR_GOOD : COLOR_ACCENT, 0.5F});
    if (afterlife->may_restart && !afterlife->revived)
        snprintf(restart, sizeof restart, "   ·   %s  start again",
                 display_key(display, ACTION_USE).text);
    snprintf(line, sizeof line, "%s / %s  up, down   ·   %s  the crew   ·   %s  follow the next%s",
             display_key(display, ACTION_RISE).text, display_key(display, ACTION_SINK).text,
             display_key(display, ACTION_INVENTORY).text,
             display_key(display, ACTION_NEXT_SLOT).text, restart);
    hud_draw_hint(ui, bottom, line);
}

static void draw(Module *self, const Playhouse *house) {
    const Afterlife *afterlife = afterlife_of(house->connection);
    if (afterlife && ((const Hereafter *)self)->watching)
        draw_keys(house, afterlife);
    else if (afterlife)
        draw_death(house->display, afterlife);
}

static bool run(Module *self, const Playhouse *house) {
    return mortals_run(&((Hereafter *)self)->mortals, house);
}

static void release(Module *self) {
    mortals_free(&((Hereafter *)self)->mortals);
}

Module *afterlife_create(void) {
    Hereafter *hereafter = NEW(Hereafter);
    hereafter->module = (Module){.hear = hear,
                                 .press = press,
                                 .update = update,
                                 .draw = draw,
                                 .run = run,
                                 .release = release};
    return &hereafter->module;
}
