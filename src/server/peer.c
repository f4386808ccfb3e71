#include "server/peer.h"

#include "rules/speech/speech.h"
#include "server/service.h"
#include "sim/piloting.h"
#include "sim/worlds.h"
#include "world/land.h"

#include <inttypes.h>

// A client earns a little over one step a tick, which allows for a fast clock, and can save a few
// up to catch up after a hiccup. So however fast it sends, it cannot outrun anyone.
#define STEPS_PER_TICK 1.02
enum { STEPS_SAVED = 10, COMFORTABLE_QUEUE = 2, LONGEST_QUEUE = 4 };
enum { REPLY_LIMIT = 32 << 10 };

const char *const authority_names[] = {"player", "moderator", "admin", NULL};

Peer *peer_create(Link *link, bool local, const Limits *limits) {
    Peer *peer = NEW(Peer);
    peer->link = link;
    peer->local = local;
    peer->authority = local ? AUTHORITY_ADMIN : AUTHORITY_PLAYER;
    peer->limits = limits;
    peer->talk_credit = limits->lines_saved;
    peer->order_credit = limits->orders_saved;
    return peer;
}

void peer_destroy(Peer *peer) {
    link_destroy(peer->link);
    interest_free(&peer->interest);
    belongings_free(&peer->belongings);
    scans_free(&peer->scans);
    briefs_free(&peer->briefs);
    free(peer);
}

const char *peer_name(const Peer *peer) {
    const Sim *sim = worlds_holding(peer->sim, peer->entity);
    return sim ? sim_title(sim, sim_find(sim, peer->entity)) : "";
}

void peer_notice(Peer *peer, const char *text) {
    link_put(peer->link, &(Message){MESSAGE_NOTICE, .words = {slice_of(text)}});
}

void peers_tell_host(const Peers *peers, Slice text) {
    VEC_EACH (peer, peers)
        if ((*peer)->entity && (*peer)->local)
            link_put((*peer)->link, &(Message){MESSAGE_NOTICE, .words = {text}});
}

static void run_line(Peer *peer, Server *server, Slice line) {
    Console console = server_console(server, peer);
    Json *result = console_run(&console, line);
    if (!result)
        return;
    Buffer words = {0};
    console_describe(result, &words);
    if (words.count > REPLY_LIMIT) {
        words.count = REPLY_LIMIT;
        buffer_print(&words, " (cut short)\n");
    }
    link_put(peer->link, &(Message){MESSAGE_REPLY, .words = {buffer_slice(&words)}});
    peer->asks_to_quit |= console.quit;
    VEC_FREE(&words);
    json_object_put(result);
}

static bool pay_for_line(Peer *peer) {
    if (!peer->local && peer->talk_credit < 1) {
        peer_notice(peer, "Too fast: that line was not sent.");
        return false;
    }
    peer->talk_credit--;
    return true;
}

static bool pay_for_speech(Peer *peer) {
    if (!pay_for_line(peer))
        return false;
    if (peer->muted)
        peer_notice(peer, MUTED_WORDS);
    return !peer->muted;
}

// It is told once, until it has slowed down for long enough to have saved up again.
static bool may_order(Peer *peer) {
    if (peer->order_credit >= 1)
        return true;
    if (!peer->ignored)
        peer_notice(peer, "Too fast: some of what you do is being ignored.");
    peer->ignored = true;
    return false;
}

static void talk(Peer *peer, Server *server, const Message *message) {
    Error error;
    if (message->kind == MESSAGE_LINE ? !pay_for_line(peer) : !pay_for_speech(peer))
        return;
    if (message->kind == MESSAGE_LINE)
        run_line(peer, server, message->words.text);
    else if (!speech_say(peer->sim, peer->entity, message->words.text, &error))
        peer_notice(peer, error.message);
}

void peer_refuse(Peer *peer, Slice why) {
    link_put(peer->link, &(Message){MESSAGE_REFUSAL, .words = {why}});
}

static void take_step(Peer *peer, Sim *sim) {
    const Input *input = &peer->inputs[peer->taken++ % INPUT_WINDOW];
    Error error; // the host may have taken the body's legs or torch away, which is no fault
    submit_walk(sim, input_walk(input, peer->entity), NULL, &error);
    if (input->torch)
        submit_torch(sim, (SwitchTorch){peer->entity}, NULL, &error);
    peer->step_credit--;
}

static bool obey(Peer *peer, Sim *sim, Envelope request, Error *error) {
    const CommandType *type = rulebook_request(sim->rules, request.type);
    Record arguments;
    if (!envelope_open(request, type ? type->fields : NULL, sim->content, &arguments, error))
        return false;
    // The steps that were sent before it say where the player stood and looked.
    while (peer->taken < peer->received && peer->step_credit >= 1)
        take_step(peer, sim);
    if (!may_order(peer) || (type == &speak_command && !pay_for_speech(peer)))
        return true;
    peer->order_credit--;
    memcpy(&arguments, &peer->entity, sizeof peer->entity);
    Error refusal;
    if (!sim_submit(sim, type, &arguments, NULL, &refusal))
        peer_refuse(peer, slice_of(refusal.message));
    peer->briefs.due = true;
    return true;
}

bool peer_handle(Peer *peer, Server *server, const Message *message, Error *error) {
    switch (message->kind) {
    case MESSAGE_INPUT:
        if (message->input.number != peer->received + 1)
            return error_set(error, "step %" PRIu64 " is out of order", message->input.number);
        if (peer->received - peer->taken == INPUT_WINDOW)
            return error_set(error, "more steps than there has been time for");
        peer->inputs[peer->received++ % INPUT_WINDOW] = message->input;
        return true;
    case MESSAGE_REQUEST:
        return obey(peer, peer->sim, message->envelope, error);
    case MESSAGE_CHAT:
    case MESSAGE_LINE:
        talk(peer, server, message);
        return true;
    case MESSAGE_PING:
        link_put(peer->link, &(Message){MESSAGE_PONG, .stamp = message->stamp});
        return true;
    default:
        return error_set(error, "a message that a player does not send");
    }
}

// Its movement is lost, but its buttons pass to the next step.
static void skip_step(Peer *peer) {
    const Input *input = &peer->inputs[peer->taken++ % INPUT_WINDOW];
    Input *next = &peer->inputs[peer->taken % INPUT_WINDOW];
    next->torch ^= input->torch;
    next->rise = next->rise ? next->rise : input->rise;
}

void peer_earn(Peer *peer, uint32_t ticks) {
    double seconds = ticks * TICK_SECONDS;
    const Limits *limits = peer->limits;
    peer->talk_credit =
        MIN(peer->talk_credit + limits->lines_per_second * seconds, limits->lines_saved);
    peer->order_credit =
        MIN(peer->order_credit + limits->orders_per_second * seconds, limits->orders_saved);
    peer->ignored &= peer->order_credit < limits->orders_saved;
}

void peer_step(Peer *peer, Sim *sim) {
    peer->step_credit = MIN(peer->step_credit + STEPS_PER_TICK, STEPS_SAVED);
    peer_earn(peer, 1);
    // One a tick looks smooth to others, and a short queue rides out jitter.
    if (peer->taken < peer->received)
        take_step(peer, sim);
    if (peer->received - peer->taken > COMFORTABLE_QUEUE && peer->step_credit >= 1)
        take_step(peer, sim);
    while (peer->received - peer->taken > LONGEST_QUEUE + (uint64_t)peer->step_credit)
        skip_step(peer);
}

static bool looks_as_last_step(const Peer *peer, const Place *place) {
    const Input *step = &peer->inputs[(peer->taken - 1) % INPUT_WINDOW];
    return peer->taken && place->yaw == step->yaw && place->pitch == step->pitch;
}

// A walker's client has foreseen nearly all that it would be told, so every other tick will do.
static void acknowledge(Peer *peer, const Ack *ack) {
    bool may_wait = peer->just_acknowledged && !peer->local && !ack->turned &&
                    ack->number > peer->acknowledged.number;
    peer->just_acknowledged = !may_wait && fields_differing(&ack_fields, ack, &peer->acknowledged);
    if (!peer->just_acknowledged)
        return;
    link_put(peer->link, &(Message){MESSAGE_ACK, .ack = *ack});
    peer->acknowledged = *ack;
}

void peer_serve(Peer *peer, News *news) {
    Sim *sim = news->sim;
    EntityRef entity = sim_find(sim, peer->entity);
    EntityRef craft = piloting_craft(sim, entity), moved = craft.slot ? craft : entity;
    const Motion *motion = motion_of(sim->entities, moved);
    const Place *place = place_of(sim->entities, moved);
    Ack ack = {peer->taken,
               place->position,
               motion ? motion->velocity : vec3(0, 0, 0),
               craft.slot || !looks_as_last_step(peer, place),
               sim->state.weightless,
               sim->state.hours_moved};
    peer->belongings.due |= table_number(&news->restocked, key_of(entity.id)) != 0;
    peer->interest.glimpses.knows_own_place = !ack.turned;
    bool has_room = link_backlog(peer->link) < BACKLOG_BUDGET;
    if (has_room)
        link_put(peer->link, &(Message){MESSAGE_TICK, .stamp = {sim->state.tick}});
    interest_serve(&peer->interest, news, entity, peer->link);
    if (!has_room)
        return;
    belongings_serve(&peer->belongings, sim, entity, peer->link);
    scans_serve(&peer->scans, sim, entity, peer->link);
    briefs_serve(&peer->briefs, sim, entity, peer->link);
    acknowledge(peer, &ack);
}

void peer_follow(Peer *peer, Sim *sim) {
    if (sim != peer->sim) {
        peer_welcome(peer, sim);
        return;
    }
    link_put(peer->link, &(Message){MESSAGE_BODY, .entity_news = {.entity = peer->entity}});
    peer->briefs.told = peer->just_acknowledged = false;
    peer->acknowledged = (Ack){0};
}

void peer_welcome(Peer *peer, Sim *sim) {
    peer->sim = sim;
    Slice land = sim->grid->land ? land_recipe(sim->grid->land) : slice_of("");
    link_put(peer->link, &(Message){MESSAGE_WELCOME, .welcome = {peer->entity, sim->state.kind,
                                                                 sim->state.height, land}});
    for (NameId tint = 1; tint < names_count(&sim->content->names[KIND_TINT]); tint++)
        link_put(
            peer->link,
            &(Message){MESSAGE_TINT,
                       .tint_news = {tint, {(const char *)&sim->tints[tint], sizeof(TintTable)}}});
    interest_free(&peer->interest);
    peer->interest = (Interest){0};
    peer->belongings.told = peer->scans.told = 0;
    peer->briefs.told = peer->just_acknowledged = false;
    peer->acknowledged = (Ack){0};
}
