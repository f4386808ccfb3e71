// Being aboard a craft, and what is seen of everyone's.
#include "client/modules.h"

#include "client/hud.h"
#include "client/map_marks.h"
#include "client/vehicle/cockpit.h"
#include "client/vehicle/effects.h"
#include "client/vehicle/hold_panel.h"
#include "client/vehicle/instruments.h"
#include "client/vehicle/lookout.h"

#include <stdio.h>

#define ALARM_SECONDS 2.5
#define STOWED_SECONDS 2.5
#define HINT_SECONDS 10.0
// A tender's mother is pointed out from this many blocks off.
#define POINTER_RANGE 7.0

typedef struct {
    Module module;
    Bridge bridge; // its entities hold for one frame
    Attitudes attitudes;
    Lookout lookout;
    Effects effects;
    MapMarks marks;
    EntityId hidden;
    bool firing; // the button went down aboard, and is still down
    double next_shot, next_alarm;
    double underway; // seconds aboard
    Grabbed stowed;
    double stowed_at;
} Crewman;

static void hear(Module *self, const Playhouse *house, const FieldTable *type,
                 const void *details) {
    Crewman *crewman = (Crewman *)self;
    effects_hear(&crewman->effects, house->view, type, details);
    const Grabbed *grabbed = type == &grabbed_fields ? details : NULL;
    if (grabbed && grabbed->item && grabbed->craft == house->connection->shut_in) {
        crewman->stowed = *grabbed;
        crewman->stowed_at = house->connection->now;
    }
}

static void fire(Crewman *crewman, Connection *connection) {
    const Vehicle *vehicle = vehicle_of(connection->sim->entities, connection_craft(connection));
    if (!vehicle || connection->now < crewman->next_shot)
        return;
    crewman->next_shot = connection->now + vehicle->interval + TICK_SECONDS;
    bridge_operate(&crewman->bridge, connection, OPERATE_FIRE, 0);
}

static void work_hatch(Crewman *crewman, Connection *connection) {
    const Stowed *first = bridge_tender(connection, 0);
    if (crewman->bridge.mother.id)
        bridge_operate(&crewman->bridge, connection, OPERATE_DOCK, 0);
    else if (!connection->sim->kind->submerged || !first)
        bridge_operate(&crewman->bridge, connection, OPERATE_LEAVE, 0);
    else if (bridge_tender(connection, 1))
        crewman->module.open = true;
    else
        bridge_operate(&crewman->bridge, connection, OPERATE_LAUNCH, first->item);
}

// It would only be refused, and the instruments already say why.
static bool is_futile(const Bridge *bridge, const Upkeep *upkeep, Action action) {
    return bridge->crews &&
           ((action == ACTION_FIRE && bridge->rating.torpedoes && !bridge->dashboard.loaded) ||
            (action == ACTION_GRAB && !bridge->prize.id && !(upkeep && upkeep->towing)));
}

static bool press(Module *self, const Playhouse *house, const InputEvent *event, Action action) {
    (void)event;
    Crewman *crewman = (Crewman *)self;
    const Bridge *bridge = &crewman->bridge;
    Connection *connection = house->connection;
    EntityRef craft = connection_craft(connection);
    if (!craft.slot || bridge->watches)
        return false;
    const Upkeep *upkeep = upkeep_of(connection->sim->entities, craft);
    const Stowed *tender = action >= ACTION_SLOT_1 && action <= ACTION_SLOT_8
                               ? bridge_tender(connection, action - ACTION_SLOT_1)
                               : NULL;
    crewman->firing |= action == ACTION_FIRE;
    if (tender)
        bridge_operate(bridge, connection, OPERATE_LAUNCH, tender->item);
    else if (is_futile(bridge, upkeep, action))
        display_cue(house->display, "arms/empty");
    else if (action == ACTION_FIRE)
        fire(crewman, connection);
    else if (action == ACTION_GRAB)
        bridge_operate(bridge, connection, OPERATE_GRAB,
                       upkeep && upkeep->towing ? 0 : bridge->prize.id);
    else if (action == ACTION_SHIELD)
        bridge_operate(bridge, connection, OPERATE_SHIELD, 0);
    else if (action == ACTION_DRILL)
        bridge_operate(bridge, connection, OPERATE_DRILL, 0);
    else if (action == ACTION_HATCH)
        work_hatch(crewman, connection);
    else if (action == ACTION_VIEW || action == ACTION_CRAFTING)
        connection->in_cockpit = !connection->in_cockpit;
    else if (action == ACTION_INVENTORY)
        self->open = true;
    else
        return false;
    return true;
}

static void update(Module *self, const Playhouse *house, Viewpoint *viewpoint) {
    Crewman *crewman = (Crewman *)self;
    Connection *connection = house->connection;
    Bridge *bridge = &crewman->bridge;
    attitudes_update(&crewman->attitudes, connection, viewpoint->tick, house->seconds);
    *bridge = bridge_read(connection);
    const Attitude *attitude = attitudes_find(&crewman->attitudes, bridge->craft.id);
    crewman->firing &= attitude && house->playing && display_holds(house->display, ACTION_FIRE);
    crewman->hidden = 0;
    if (!attitude)
        return;
    lookout_update(&crewman->lookout, bridge, attitude, house, viewpoint);
    crewman->hidden = viewpoint->in_cockpit ? bridge->craft.id : 0;
    if (bridge->watches)
        return;
    crewman->underway += MIN(house->seconds, 0.25);
    if (crewman->firing && bridge->crews && bridge->dashboard.loaded && !bridge->wrecked)
        fire(crewman, connection);
    if (instruments_warning(bridge, connection->sim) && !bridge->wrecked &&
        connection->now > crewman->next_alarm) {
        crewman->next_alarm = connection->now + ALARM_SECONDS;
        display_cue(house->display, "craft/alarm");
    }
}

static void add(Module *self, const Playhouse *house) {
    const Crewman *crewman = (Crewman *)self;
    effects_add(&crewman->effects, &crewman->attitudes, house->connection, house->view,
                crewman->hidden);
}

static void frame(Module *self, const Playhouse *house) {
    const Bridge *bridge = &((Crewman *)self)->bridge;
    if (bridge->inside)
        cockpit_draw(bridge, house);
}

static void draw_hint(Display *display, float bottom) {
    char hint[384];
    if (window_uses_pad(display->window))
        snprintf(hint, sizeof hint,
                 "Left stick  drive   ·   Right stick  steer   ·   %s %s  down and up",
                 display_key(display, ACTION_LAST_SLOT).text,
                 display_key(display, ACTION_NEXT_SLOT).text);
    else
        snprintf(hint, sizeof hint, "%s  drive   ·   Mouse  steer   ·   %s  up   ·   %s  down",
                 display_walking_keys(display).text, display_key(display, ACTION_RISE).text,
                 display_key(display, ACTION_SINK).text);
    hud_draw_hint(&display->ui, bottom, hint);
}

static void draw(Module *self, const Playhouse *house) {
    Crewman *crewman = (Crewman *)self;
    const Bridge *bridge = &crewman->bridge;
    const Connection *connection = house->connection;
    const Sim *sim = connection->sim;
    Ui *ui = &house->display->ui;
    if (!bridge->craft.slot || bridge->watches || connection_dead(connection))
        return;
    instruments_draw(bridge, house);
    float above = ui->screen.height - CONSOLE_HEIGHT - 30 - (bridge->prize.slot ? HUD_LINE + 2 : 0);
    if (crewman->stowed.item && connection->now - crewman->stowed_at < STOWED_SECONDS) {
        char text[256];
        snprintf(text, sizeof text, "In the hold: %.200s × %d",
                 sim->content->archetypes[crewman->stowed.item].title.bytes,
                 crewman->stowed.amount);
        ui_plate(ui, ui->screen.width / 2, above, text, (TextStyle){FONT_BOLD, COLOR_GOOD, 0.5F});
    } else if (bridge->pilots && crewman->underway < HINT_SECONDS && !bridge->prize.slot &&
               !bridge->mother.slot) {
        draw_hint(house->display, ui->screen.height - CONSOLE_HEIGHT);
    }
    if (!bridge->mother.slot || house->covered)
        return;
    Mark mother = {sim_middle(sim, bridge->mother), sim_title(sim, bridge->mother),
                   .color = COLOR_WARNING};
    crewman->marks.taken.count = 0;
    if (vec3_distance(mother.position, bridge->middle) > POINTER_RANGE)
        map_marks_draw_pointer(&crewman->marks, ui, &house->view->scene.camera, &mother);
}

static bool run(Module *self, const Playhouse *house) {
    return hold_panel_run(&((Crewman *)self)->bridge, house);
}

static void release(Module *self) {
    Crewman *crewman = (Crewman *)self;
    VEC_FREE(&crewman->attitudes);
    map_marks_free(&crewman->marks);
}

void vehicle_modules_add(Modules *modules) {
    Crewman *crewman = NEW(Crewman);
    crewman->module = (Module){.hear = hear,
                               .press = press,
                               .update = update,
                               .add = add,
                               .frame = frame,
                               .draw = draw,
                               .run = run,
                               .release = release};
    VEC_PUSH(modules, &crewman->module);
}
