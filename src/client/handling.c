#include "client/handling.h"

#include "client/hotbar.h"
#include "client/hud.h"
#include "rules/arms/arms.h"
#include "rules/health/appetite.h"
#include "rules/health/blows.h"
#include "sim/machine.h"

#include <stdio.h>

#define ANSWER_SECONDS 0.3
#define REFUSAL_SECONDS 3.0
#define REPEAT_SECONDS 0.25
#define BLOW_SECONDS 0.4
#define KEY_GAP 22.0F

// Which of the offers each key stands for.
typedef struct {
    const Offer *by_hand, *with_held;
    size_t with_held_count;
} Shortcuts;

static Shortcuts shortcuts_of(const Offers *offers) {
    Shortcuts found = {0};
    for (const Offer *offer = offers->items; offer < offers->items + offers->count; offer++) {
        if (offer->needs)
            continue;
        if (offer->by_hand && !found.by_hand)
            found.by_hand = offer;
        if (!offer->by_hand && !found.with_held_count++)
            found.with_held = offer;
    }
    return found;
}

const Offer *handling_with_held(const Offers *offers) {
    return shortcuts_of(offers).with_held;
}

static bool can_be_hit(const View *view) {
    const Sim *sim = view->sim;
    EntityRef target = sim_find(sim, view->aim.entity);
    return vulnerable_of(sim->entities, target) && !health_dead(sim, target) &&
           aim_reach(sim, view->scene.camera.eye, view->aim.box, target.id, sim->kind->reach) !=
               REACH_TOO_FAR;
}

static void swing(Handling *handling, Connection *connection, const View *view) {
    connection_order(connection, (Order){.kind = ORDER_SWING, .target = view->aim.entity});
    handling->striking = true;
    handling->repeat_at = connection->now + BLOW_SECONDS;
}

int32_t handling_slot(const Handling *handling, const Connection *connection) {
    const Sim *sim = connection->sim;
    const Hands *hands = hands_of(sim->entities, sim_find(sim, connection->self));
    return hands && connection->now >= handling->asked_until ? hands->selected
                                                             : handling->asked_slot;
}

void handling_select(Handling *handling, Connection *connection, Action action) {
    int32_t slot = handling_slot(handling, connection);
    if (action >= ACTION_SLOT_1 && action <= ACTION_SLOT_8)
        slot = (int32_t)(action - ACTION_SLOT_1);
    else if (action == ACTION_NEXT_SLOT || action == ACTION_LAST_SLOT)
        slot = (slot + (action == ACTION_NEXT_SLOT ? 1 : HOTBAR_SLOTS - 1)) % HOTBAR_SLOTS;
    else
        return;
    *handling =
        (Handling){.asked_slot = slot,
                   .asked_until = connection->now + connection->round_trip + ANSWER_SECONDS};
    connection_order(connection, (Order){.kind = ORDER_SELECT, .slot = slot});
}

const Order *handling_choose(Connection *connection, const Offer *offer) {
    if (offer->order.kind == ORDER_MARK)
        return &offer->order;
    connection_order(connection, offer->order);
    return NULL;
}

static void begin(Handling *handling, Connection *connection, Action action, const Offer *offer) {
    handling->unfinished = handling_choose(connection, offer);
    handling->repeating = action;
    handling->repeat_at = connection->now + connection->round_trip + REPEAT_SECONDS;
    snprintf(handling->label.bytes, sizeof handling->label.bytes, "%s",
             offer->order.kind == ORDER_BUILD ? offer->label : "");
}

void handling_repeat(Handling *handling, Connection *connection, const View *view,
                     const Display *display) {
    const Sim *sim = connection->sim;
    if (!display_holds(display, handling->repeating))
        handling->label.bytes[0] = 0;
    Shortcuts keys = shortcuts_of(&view->offers);
    handling->striking &= display_holds(display, ACTION_APPLY);
    if (handling->striking && !keys.with_held && connection->now >= handling->repeat_at &&
        can_be_hit(view))
        swing(handling, connection, view);
    const Offer *offer = handling->repeating == ACTION_USE ? keys.by_hand : keys.with_held;
    if (offer && !offer->refusal && strcmp(offer->label, handling->label.bytes) == 0 &&
        connection->now >= handling->repeat_at &&
        !work_of(sim->entities, sim_find(sim, connection->self)))
        begin(handling, connection, handling->repeating, offer);
}

bool handling_act(Handling *handling, Connection *connection, const View *view, Action action) {
    handling->unfinished = NULL;
    if (connection_dead(connection) || connection_bodiless(connection))
        return false;
    if (connection->shut_in) {
        if (action == ACTION_USE && !connection_riding(connection))
            connection_order(connection, (Order){.kind = ORDER_ACT,
                                                 .target = connection->shut_in,
                                                 .event = aim_use_event(connection->sim)});
        return false;
    }
    handling_select(handling, connection, action);
    Shortcuts keys = shortcuts_of(&view->offers);
    if (action == ACTION_OFFERS || (action == ACTION_APPLY && keys.with_held_count > 1))
        return view->offers.count > 0;
    if (action == ACTION_USE && keys.by_hand)
        begin(handling, connection, action, keys.by_hand);
    else if (action == ACTION_APPLY && keys.with_held)
        begin(handling, connection, action, keys.with_held);
    else if (action == ACTION_APPLY)
        swing(handling, connection, view);
    else if (action == ACTION_KICK)
        connection_order(connection, (Order){.kind = ORDER_KICK, .target = view->aim.entity});
    else if (action == ACTION_DROP || action == ACTION_THROW)
        connection_order(connection,
                         (Order){.kind = action == ACTION_DROP ? ORDER_DROP : ORDER_THROW});
    return false;
}

typedef struct {
    size_t count;
    struct {
        char text[2 * sizeof(Text)];
        Pixel color;
    } items[4];
} Prompts;

static void add_prompt(Prompts *prompts, ButtonLabel key, const char *label, const char *refusal,
                       Pixel color) {
    snprintf(prompts->items[prompts->count].text, sizeof prompts->items[0].text, "[%s] %s%s%s",
             key.text, label, refusal ? ": " : "", refusal ? refusal : "");
    prompts->items[prompts->count++].color = refusal ? COLOR_WARNING : color;
}

// An offer does not know the modifiers of what is held.
static const char *label_of_offer(const Connection *connection, const Offer *offer) {
    const Sim *sim = connection->sim;
    const Hands *hands = hands_of(sim->entities, sim_find(sim, connection->self));
    const Belonging *held = hands && offer->order.kind == ORDER_EAT
                                ? belonging_in(connection, connection->self, hands->selected)
                                : NULL;
    const Edible *edible =
        held ? archetype_component(sim->content, held->archetype, &edible_fields) : NULL;
    return edible && edible->needs && !name_list_has(&held->modifiers, edible->needs)
               ? "Eat it raw"
               : offer->label;
}

static bool is_station(const Sim *sim, EntityRef entity) {
    for (NameId id = 1; entity.slot && id < names_count(&sim->content->names[KIND_RECIPE]); id++) {
        NameId station = sim->content->recipes[id].method.station;
        if (station && machine_has_tag(sim, entity, station))
            return true;
    }
    return false;
}

static void list_prompts(const Display *display, const Connection *connection, const View *view,
                         Action apply, Prompts *prompts) {
    const Offers *offers = &view->offers;
    Shortcuts keys = shortcuts_of(offers);
    bool chooses = keys.with_held_count > 1 && apply == ACTION_APPLY;
    if (keys.by_hand)
        add_prompt(prompts, display_key(display, ACTION_USE), keys.by_hand->label,
                   keys.by_hand->refusal, COLOR_ACCENT);
    if (chooses)
        add_prompt(prompts, display_key(display, apply), "Choose…", NULL, COLOR_ACCENT);
    else if (keys.with_held)
        add_prompt(prompts, display_key(display, apply), label_of_offer(connection, keys.with_held),
                   keys.with_held->refusal, COLOR_ACCENT);
    size_t shown = prompts->count;
    if (!keys.with_held && apply == ACTION_APPLY && can_be_hit(view) &&
        !connection_brief(connection, &gun_readout_fields, 0))
        add_prompt(prompts, display_key(display, apply), "Hit", NULL, COLOR_ACCENT);
    if (is_station(view->sim, sim_find(view->sim, view->aim.entity)))
        add_prompt(prompts, display_crafting_key(display), "Craft", NULL, COLOR_ACCENT);
    if (offers->count > shown && !chooses)
        add_prompt(prompts, display_key(display, ACTION_OFFERS),
                   prompts->count ? "More" : "Actions", NULL, COLOR_DIM);
}

void handling_draw_keys(Display *display, const Connection *connection, const View *view,
                        Action apply) {
    Ui *ui = &display->ui;
    Prompts prompts = {0};
    if (connection->shut_in)
        add_prompt(&prompts, display_key(display, ACTION_USE), "Get out", NULL, COLOR_ACCENT);
    else
        list_prompts(display, connection, view, apply, &prompts);
    float widths[COUNT_OF(prompts.items)] = {0}, x = (ui->screen.width + KEY_GAP) / 2;
    for (size_t i = 0; i < prompts.count; i++) {
        widths[i] = canvas_text_width(ui->canvas, FONT_BOLD, slice_of(prompts.items[i].text));
        x -= (widths[i] + KEY_GAP) / 2;
    }
    for (size_t i = 0; i < prompts.count; x += widths[i++] + KEY_GAP)
        ui_plate(ui, x, ui->screen.height / 2 + HUD_FIRST_LINE + HUD_LINE, prompts.items[i].text,
                 (TextStyle){FONT_BOLD, prompts.items[i].color, 0});
}

static void draw_work(Ui *ui, const Work *work, double tick, float y) {
    Rect plate = {ui->screen.width / 2 - 130, y, 260, 42};
    canvas_box(ui->canvas, plate, COLOR_PLATE);
    plate = rect_inset(plate, 10, 4);
    ui_label(ui, cut_top(&plate, 22, 2), work->label.bytes,
             (TextStyle){FONT_TEXT, COLOR_TEXT, 0.5F});
    ui_progress(ui, cut_top(&plate, 6, 0),
                (tick - (double)work->began) / fmax((double)work->ends - (double)work->began, 1));
}

void handling_draw_outcome(Ui *ui, const Connection *connection, float y) {
    const Sim *sim = connection->sim;
    const Work *work = connection->struggle.ends
                           ? &connection->struggle
                           : work_of(sim->entities, sim_find(sim, connection->self));
    if (work)
        draw_work(ui, work, (double)sim->state.tick, y);
    if (connection->refusal.bytes[0] && connection->now - connection->refused_at < REFUSAL_SECONDS)
        ui_plate(ui, ui->screen.width / 2, y + (work ? 48 : 2), connection->refusal.bytes,
                 (TextStyle){FONT_BOLD, COLOR_WARNING, 0.5F});
}
