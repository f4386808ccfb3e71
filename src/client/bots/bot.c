#include "client/bots/bot.h"

#include "rules/arms/arms.h"
#include "rules/ghosts/respawn.h"
#include "rules/shift/lobby.h"
#include "rules/shift/roll.h"
#include "rules/speech/speech.h"

// The mean seconds from one of each to the next.
#define THOUGHT_SECONDS 0.4
#define CHAT_SECONDS 45.0
#define SHOT_SECONDS 30.0
#define BUILD_SECONDS 90.0
#define TAKE_SECONDS 15.0
// A client is briefed on what it holds within this.
#define DRAWING_SECONDS 0.6
enum { WAYS_TRIED = 4, MOST_CARRIED = 8 };

static const char *const remarks[] = {
    "Hello there.",        "Which way is the bar?", "Has anyone seen the engineer?",
    "Mind the wet floor.", "I need a crowbar.",     "The lights are flickering again.",
};

static double about(Bot *bot, double seconds) {
    return bot->connection->now + seconds * (0.5 + random_real(&bot->random));
}

static Vec3 eye_of(const Connection *connection) {
    return vec3_add(connection->prediction.stride.position, vec3(0, connection->sim->kind->eye, 0));
}

static Aim look(const Bot *bot, double yaw, double pitch, double reach) {
    const Connection *connection = bot->connection;
    return aim_from(connection->sim, connection->self, eye_of(connection),
                    look_direction(yaw, pitch), reach);
}

// Of a few ways along the grid, the one that is clear for longest. A door is as good as a corridor.
static void choose_way(Bot *bot) {
    const Sim *sim = bot->connection->sim;
    double best = -1;
    for (int i = 0; i < WAYS_TRIED; i++) {
        double yaw = 45 * random_between(&bot->random, 0, 7) + 10 * random_real(&bot->random) - 5;
        Aim aim = look(bot, yaw, 0, 8);
        double clear = leaves_of(sim->entities, sim_find(sim, aim.entity)) ? 8
                       : aim.entity    ? vec3_distance(aim.box.min, eye_of(bot->connection))
                       : aim.hit.block ? aim.hit.distance
                                       : 8;
        if (clear > best) {
            best = clear;
            bot->heading = yaw;
        }
    }
}

static Offers offers_toward(const Bot *bot, double yaw, double pitch) {
    const Connection *connection = bot->connection;
    const Sim *sim = connection->sim;
    Aim aim = look(bot, yaw, pitch, sim->kind->reach);
    Offers offers;
    offers_list(sim, sim_find(sim, connection->self), eye_of(connection),
                look_direction(yaw, pitch), &aim, &offers);
    return offers;
}

static bool take_offer(Bot *bot, double yaw, double pitch, OrderKind kind) {
    Offers offers = offers_toward(bot, yaw, pitch);
    for (const Offer *offer = offers.items; offer < offers.items + offers.count; offer++) {
        if (offer->order.kind == kind && !offer->refusal && !offer->needs &&
            (kind != ORDER_ACT || offer->order.event == aim_use_event(bot->connection->sim))) {
            connection_order(bot->connection, offer->order);
            return true;
        }
    }
    return false;
}

static bool open_door(Bot *bot) {
    const Sim *sim = bot->connection->sim;
    Aim aim = look(bot, bot->connection->controls.yaw, 0, sim->kind->reach);
    const Leaves *leaves = leaves_of(sim->entities, sim_find(sim, aim.entity));
    return leaves && !leaves->open && take_offer(bot, bot->connection->controls.yaw, 0, ORDER_ACT);
}

// Turns to the first loose thing within reach.
static void take_or_drop(Bot *bot) {
    Connection *connection = bot->connection;
    const Sim *sim = connection->sim;
    if (connection->belongings.count > MOST_CARRIED) {
        const Belonging *last = &connection->belongings.items[connection->belongings.count - 1];
        connection_order(connection, (Order){.kind = ORDER_DROP, .target = last->item});
        bot->next_take = about(bot, TAKE_SECONDS);
        return;
    }
    Vec3 eye = eye_of(connection);
    SpaceSearch search = space_within(&sim->space, cells_around(vec3_cell(eye), 1));
    for (const Occupant *occupant; (occupant = space_next(&search));) {
        EntityRef entity = sim_find(sim, occupant->id);
        if (item_of(sim->entities, entity) &&
            aim_reach(sim, eye, aim_box(sim, entity), entity.id, sim->kind->reach) == REACH_CLEAR) {
            connection_order(connection, (Order){.kind = ORDER_TAKE, .target = entity.id});
            bot->next_take = about(bot, TAKE_SECONDS);
            return;
        }
    }
}

typedef enum { NOT_CARRIED, BEING_DRAWN, IN_HAND } Holding;

static Holding hold(Bot *bot, const char *tag) {
    Connection *connection = bot->connection;
    const Sim *sim = connection->sim;
    const Hands *hands = hands_of(sim->entities, sim_find(sim, connection->self));
    VEC_EACH (each, &connection->belongings) {
        if (!hands || each->holder != connection->self || each->slot >= HOTBAR_SLOTS ||
            !archetype_is(sim->content, each->archetype, tag))
            continue;
        if (each->slot == hands->selected)
            return IN_HAND;
        connection_order(connection, (Order){.kind = ORDER_SELECT, .slot = each->slot});
        return BEING_DRAWN;
    }
    return NOT_CARRIED;
}

static void shoot(Bot *bot) {
    Connection *connection = bot->connection;
    Holding holding = hold(bot, "gun");
    bot->next_shot =
        holding == BEING_DRAWN ? connection->now + DRAWING_SECONDS : about(bot, SHOT_SECONDS);
    const GunReadout *readout = connection_brief(connection, &gun_readout_fields, 0);
    if (holding == IN_HAND && readout && !readout->rounds)
        REQUEST(connection, Reload, reload, .entity = 0);
    else if (holding == IN_HAND)
        REQUEST(connection, Shoot, shoot, .yaw = yaw_normal(connection->controls.yaw), .pitch = -8,
                .seen = (uint64_t)MAX(connection_shown_tick(connection), 0));
}

static void build(Bot *bot) {
    Connection *connection = bot->connection;
    Holding holding = hold(bot, "steel");
    bool began = holding == IN_HAND && connection->controls.forward == 0 &&
                 take_offer(bot, connection->controls.yaw, -25, ORDER_BUILD);
    if (holding == NOT_CARRIED || (holding == IN_HAND && connection->controls.forward == 0))
        bot->next_build = about(bot, began ? BUILD_SECONDS : BUILD_SECONDS / 10);
    connection->controls.forward = 0;
}

// Mostly aloud, and now and then to the whole server.
static void chat(Bot *bot) {
    Slice remark = slice_of(remarks[random_next(&bot->random) % COUNT_OF(remarks)]);
    bot->next_chat = about(bot, CHAT_SECONDS);
    if (random_between(&bot->random, 0, 4))
        REQUEST(bot->connection, Speak, speak, .text = remark);
    else
        connection_send(bot->connection, MESSAGE_CHAT, remark);
}

// Returns whether it has a body to play in.
static bool seek_body(Bot *bot) {
    Connection *connection = bot->connection;
    const Standing *standing = connection_brief(connection, &standing_fields, 0);
    NameId job = 0;
    if (!connection_dead(connection) && !connection_bodiless(connection))
        return true;
    if (!standing || !standing->applicant)
        REQUEST(connection, Respawn, respawn, .entity = 0);
    else if (standing->phase == PHASE_LOBBY && !standing->ready)
        REQUEST(connection, Ready, ready, .on = true);
    else if (standing->phase != PHASE_LOBBY &&
             names_find(&connection->content->names[KIND_JOB], slice_of("assistant"), &job))
        REQUEST(connection, TakeJob, take_job, .job = job);
    connection->controls.forward = 0;
    bot->next_thought = about(bot, 5);
    return false;
}

static void walk(Bot *bot) {
    Controls *controls = &bot->connection->controls;
    Vec3 position = bot->connection->prediction.stride.position;
    bool stuck = controls->forward != 0 && vec3_distance(position, bot->was) < 0.3;
    bot->was = position;
    controls->forward = 1;
    controls->rise = stuck && bot->connection->sim->grid->land;
    if (open_door(bot) && random_between(&bot->random, 0, 2)) {
        bot->next_thought = about(bot, 2 * THOUGHT_SECONDS);
    } else if (stuck || !random_between(&bot->random, 0, 15)) {
        choose_way(bot);
        controls->run = !random_between(&bot->random, 0, 3);
    }
    bot->turn_by = remainder(bot->heading - controls->yaw, 360) / 5;
}

static void think(Bot *bot) {
    Connection *connection = bot->connection;
    double now = connection->now;
    const Sim *sim = connection->sim;
    if (!seek_body(bot) || work_of(sim->entities, sim_find(sim, connection->self)))
        return;
    if (now >= bot->next_chat)
        chat(bot);
    if (now >= bot->next_build) {
        build(bot);
        return;
    }
    if (now >= bot->next_shot)
        shoot(bot);
    else if (now >= bot->next_take)
        take_or_drop(bot);
    walk(bot);
}

void bot_play(Bot *bot) {
    Connection *connection = bot->connection;
    if (!connection->sim || !connection_ready(connection))
        return;
    if (bot->next_thought == 0) {
        bot->next_chat = connection->now + CHAT_SECONDS * random_real(&bot->random);
        bot->next_shot = connection->now + SHOT_SECONDS * random_real(&bot->random);
        bot->next_build = connection->now + BUILD_SECONDS * random_real(&bot->random);
    }
    if (connection->now >= bot->next_thought) {
        bot->next_thought = about(bot, THOUGHT_SECONDS);
        think(bot);
    }
    // Like a hand on a mouse, it is never quite still while it walks.
    Controls *controls = &connection->controls;
    if (fabs(remainder(bot->heading - controls->yaw, 360)) > fabs(bot->turn_by) / 2 + 2)
        controls->yaw += bot->turn_by;
    if (controls->forward != 0) {
        controls->yaw += random_real(&bot->random) - 0.5;
        controls->pitch = CLAMP(controls->pitch + random_real(&bot->random) - 0.5, -10, 10);
    }
    connection_forget_heard(connection);
    tidings_clear(&connection->news);
    connection->noises.count = connection->bursts.count = 0;
    connection_forget_old(connection);
}
