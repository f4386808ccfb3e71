#include "client/connection.h"

#include "client/replica.h"
#include "client/voice/captions.h"
#include "content/bundle.h"
#include "net/haze_codec.h"
#include "net/tls.h"
#include "rules/health/health.h"
#include "rules/rules.h"
#include "rules/travel/travel.h"
#include "sim/bodiless.h"
#include "sim/ground.h"
#include "sim/piloting.h"
#include "world/grid_codec.h"

#define MALFORMED "the server sent something malformed: "
#define SECONDS_BETWEEN_PINGS 1.0
// The clock follows arrival times slowly, which evens out jitter, unless it is this far out.
#define CLOCK_JUMP_TICKS 8.0
#define CLOCK_GAIN 0.04
enum { NOISES_KEPT = 256, BURSTS_KEPT = 256, TIDINGS_KEPT = 2048 };

static Connection *connection_on(Link *link, const Content *content, double now) {
    Connection *connection = NEW(Connection);
    *connection = (Connection){
        .link = link, .content = content, .now = now, .last_heard = now, .awaits_welcome = true};
    return connection;
}

Connection *connection_enter(Link *link, const Visitor *visitor, double now) {
    Connection *connection = connection_on(link, visitor->content, now);
    connection->fetch = fetch_begin(link, visitor);
    return connection;
}

Connection *connection_create(Link *link, const Content *content, const char *name, double now) {
    Connection *connection = connection_on(link, content, now);
    link_put(link, &(Message){MESSAGE_HELLO, .hello = {.protocol = PROTOCOL_VERSION,
                                                       .content = content->hash,
                                                       .name = slice_of(name)}});
    link_flush(link);
    return connection;
}

void connection_destroy(Connection *connection) {
    if (!connection)
        return;
    connection_forget_heard(connection);
    content_destroy(fetch_end(connection->fetch));
    link_destroy(connection->link);
    sim_destroy(connection->sim);
    table_free(&connection->landmarks);
    connection_forget_old(connection);
    VEC_EACH (content, &connection->reloaded)
        content_destroy(*content);
    VEC_FREE(&connection->reloaded);
    VEC_FREE(&connection->old_sims);
    VEC_FREE(&connection->bundle);
    tracks_free(&connection->tracks);
    VEC_FREE(&connection->heard);
    VEC_FREE(&connection->steps);
    VEC_FREE(&connection->sealed);
    tidings_clear(&connection->news);
    tidings_clear(&connection->briefs);
    VEC_FREE(&connection->news);
    VEC_FREE(&connection->briefs);
    VEC_FREE(&connection->noises);
    VEC_FREE(&connection->bursts);
    VEC_FREE(&connection->belongings);
    free(connection);
}

void connection_forget_old(Connection *connection) {
    VEC_EACH (sim, &connection->old_sims)
        sim_destroy(*sim);
    connection->old_sims.count = 0;
    for (; connection->reloaded.count > 1; connection->reloaded.count--) {
        Content **newest = &connection->reloaded.items[connection->reloaded.count - 1];
        content_destroy(newest[-1]);
        newest[-1] = *newest;
    }
}

void connection_forget_heard(Connection *connection) {
    VEC_EACH (line, &connection->heard)
        free(line->text);
    connection->heard.count = 0;
}

void connection_send(Connection *connection, MessageKind kind, Slice text) {
    link_put(connection->link, &(Message){kind, .words = {text}});
}

void connection_request(Connection *connection, const CommandType *type, const void *arguments) {
    link_put(connection->link,
             &(Message){MESSAGE_REQUEST,
                        .envelope = envelope_seal(type->fields, arguments, &connection->sealed)});
}

void connection_order(Connection *connection, Order order) {
    connection_request(connection, &order_command, &order);
}

static void tidings_keep_first(Tidings *tidings, size_t count) {
    while (tidings->count > count)
        free(tidings->items[--tidings->count].bytes);
}

void tidings_clear(Tidings *tidings) {
    tidings_keep_first(tidings, 0);
}

const void *connection_brief(const Connection *connection, const FieldTable *type, size_t index) {
    VEC_EACH (brief, &connection->briefs)
        if (brief->type == type && !index--)
            return &brief->record;
    return NULL;
}

bool connection_dead(const Connection *connection) {
    return connection->died_in_there ||
           health_dead(connection->sim, sim_find(connection->sim, connection->self));
}

bool connection_bodiless(const Connection *connection) {
    const Sim *sim = connection->sim;
    return entity_has(sim->entities, sim_find(sim, connection->self), &bodiless_fields);
}

bool connection_riding(const Connection *connection) {
    return connection->shut_in && !sim_find(connection->sim, connection->shut_in).slot;
}

EntityRef connection_craft(const Connection *connection) {
    EntityRef holder = sim_find(connection->sim, connection->shut_in);
    return helm_of(connection->sim->entities, holder) ? holder : (EntityRef){0};
}

EntityRef connection_steered(const Connection *connection) {
    EntityRef craft = connection_craft(connection);
    const Helm *helm = helm_of(connection->sim->entities, craft);
    return helm && helm->pilot == connection->self ? craft
                                                   : sim_find(connection->sim, connection->self);
}

double connection_shown_tick(const Connection *connection) {
    return connection->now * TICKS_PER_SECOND + connection->tick_offset - INTERPOLATION_TICKS;
}

static void follow_clock(Connection *connection, uint64_t tick) {
    connection->sim->state.tick = tick;
    double drift = (double)tick - connection->now * TICKS_PER_SECOND - connection->tick_offset;
    connection->tick_offset += fabs(drift) > CLOCK_JUMP_TICKS ? drift : drift * CLOCK_GAIN;
    if (tick % TICKS_PER_SECOND == 0)
        tracks_prune(&connection->tracks, (double)tick - TICKS_PER_SECOND);
}

static void hear(Connection *connection, LineKind kind, Slice who, const char *between,
                 Slice what) {
    char *text = string_format("%.*s%s%.*s", SLICE_PRINT(who), between, SLICE_PRINT(what));
    VEC_PUSH(&connection->heard, (HeardLine){.kind = kind, .text = text});
}

// The welcome names its world by the numbers of the new content, so it is read only after this.
static bool take_bundle(Connection *connection, Error *error) {
    Schema schema = rulebook_schema(game_rules);
    Content *content =
        bundle_read(&schema, connection->content, buffer_slice(&connection->bundle), error);
    VEC_FREE(&connection->bundle);
    if (!content)
        return false;
    VEC_PUSH(&connection->reloaded, content);
    connection->content = content;
    connection->belongings.count = connection->noises.count = 0;
    connection->bursts.count = connection->readings.count = 0;
    tidings_clear(&connection->news);
    tidings_clear(&connection->briefs);
    return connection->awaits_welcome = true;
}

static bool take_bundle_part(Connection *connection, Slice part, Error *error) {
    if (!part.size)
        return take_bundle(connection, error);
    buffer_append(&connection->bundle, part.bytes, part.size);
    return connection->bundle.count <= BUNDLE_LIMIT ||
           error_set(error, "changed packs of more than %d MiB", BUNDLE_LIMIT >> 20);
}

static bool take_reading(Readings *readings, const Reading *reading, Error *error) {
    if (readings->count == COUNT_OF(readings->items))
        return error_set(error, "more readings than a scanner gives");
    readings->items[readings->count++] = *reading;
    return true;
}

// It replaces the one at `index`, or follows the last.
static bool take_tiding(const Content *content, Envelope envelope, Tidings *tidings, size_t index,
                        Error *error) {
    if (index >= TIDINGS_KEPT)
        return true;
    if (index > tidings->count)
        return error_set(error, "a brief out of order");
    Buffer own = {0};
    buffer_append(&own, envelope.fields.bytes, envelope.fields.size);
    envelope.fields = buffer_slice(&own);
    Tiding tiding = {rulebook_news(game_rules, envelope.type), .bytes = own.items};
    if (!envelope_open(envelope, tiding.type, content, &tiding.record, error)) {
        VEC_FREE(&own);
        return false;
    }
    if (index == tidings->count)
        VEC_PUSH(tidings, (Tiding){0});
    free(tidings->items[index].bytes);
    tidings->items[index] = tiding;
    return true;
}

static bool take_news(Connection *connection, Envelope envelope, Error *error) {
    const Content *content = connection->content;
    if (text_is(envelope.type, spoken_fields.name)) {
        Record record;
        if (!envelope_open(envelope, &spoken_fields, content, &record, error))
            return false;
        const Spoken *spoken = (const Spoken *)&record;
        VEC_PUSH(&connection->heard, (HeardLine){LINE_SPOKEN, caption_text(content, spoken),
                                                 caption_color(content, spoken)});
    }
    return take_tiding(content, envelope, &connection->news, connection->news.count, error);
}

// They look where the new body looks, if they know it yet.
static void take_body(Connection *connection, EntityId body) {
    const Place *place = place_of(connection->sim->entities, sim_find(connection->sim, body));
    connection->self = body;
    connection->died_in_there = false;
    if (!place)
        return;
    connection->own_place = *place;
    connection->controls.yaw = place->yaw;
    connection->controls.pitch = place->pitch;
}

static bool take_welcome(Connection *connection, const Welcome *welcome, Error *error) {
    Content *fetched = fetch_end(connection->fetch);
    connection->fetch = NULL;
    if (fetched)
        VEC_PUSH(&connection->reloaded, fetched);
    if (connection->sim)
        VEC_PUSH(&connection->old_sims, connection->sim);
    connection->awaits_welcome = false;
    connection->self = welcome->entity;
    connection->boarded = 0;
    table_clear(&connection->landmarks);
    tracks_free(&connection->tracks);
    connection->tracks = (Tracks){0};
    connection->sim = sim_create(game_rules, connection->content,
                                 (WorldState){.kind = welcome->world, .height = welcome->height});
    connection->sim->is_copy = true;
    return !welcome->land.size || ground_set_land(connection->sim, welcome->land, error);
}

static bool take_message(Connection *connection, const Message *message, Error *error) {
    Sim *sim = connection->sim;
    if (connection->awaits_welcome && message->kind != MESSAGE_WELCOME)
        return error_set(error, "a message out of turn");
    switch (message->kind) {
    case MESSAGE_PACKS:
        return take_bundle_part(connection, message->words.text, error);
    case MESSAGE_WELCOME:
        return take_welcome(connection, &message->welcome, error);
    case MESSAGE_BODY:
        take_body(connection, message->entity_news.entity);
        return true;
    case MESSAGE_TINT:
        if (message->tint_news.colors.size != sizeof(TintTable))
            return error_set(error, "a tint of the wrong size");
        memcpy(&sim->tints[message->tint_news.tint], message->tint_news.colors.bytes,
               sizeof(TintTable));
        return true;
    case MESSAGE_TICK:
        follow_clock(connection, message->stamp.value);
        return true;
    case MESSAGE_FORGET:
    case MESSAGE_ENTITY:
    case MESSAGE_GONE:
    case MESSAGE_PEOPLE:
        return replica_take(connection, message, error);
    case MESSAGE_CELLS:
        return grid_decode(sim->grid, message->words.text, error);
    case MESSAGE_HAZE:
        return haze_decode(&sim->haze, sim->content, layer_of(message->haze_news.origin),
                           message->haze_news.marks, error);
    case MESSAGE_ACK:
        connection->ack = message->ack;
        replica_follow_ack(connection);
        sim->state.weightless = message->ack.weightless;
        sim->state.hours_moved = message->ack.hours_moved;
        return connection->has_ack = true;
    case MESSAGE_PONG:
        connection->round_trip = connection->now - (double)message->stamp.value / 1e6;
        return true;
    case MESSAGE_CARRYING:
        connection->shut_in = message->carrying.shut_in;
        connection->died_in_there = message->carrying.dead;
        connection->struggle = (Work){.label = message->carrying.label,
                                      .began = message->carrying.began,
                                      .ends = message->carrying.ends};
        connection->belongings.count = 0;
        return true;
    case MESSAGE_BELONGING:
        VEC_PUSH(&connection->belongings, message->belonging);
        return true;
    case MESSAGE_SCAN:
        connection->readings.count = 0;
        return true;
    case MESSAGE_READING:
        return take_reading(&connection->readings, &message->reading, error);
    case MESSAGE_NEWS:
        return take_news(connection, message->envelope, error);
    case MESSAGE_BRIEFING:
        tidings_keep_first(&connection->briefs, message->stamp.value);
        return true;
    case MESSAGE_BRIEF:
        return take_tiding(connection->content,
                           (Envelope){message->brief.type, message->brief.fields},
                           &connection->briefs, message->brief.index, error);
    case MESSAGE_BURST:
        if (connection->bursts.count < BURSTS_KEPT)
            VEC_PUSH(&connection->bursts, message->burst);
        return true;
    case MESSAGE_NOISE:
        if (connection->noises.count < NOISES_KEPT)
            VEC_PUSH(&connection->noises, message->noise);
        return true;
    case MESSAGE_REFUSAL:
        connection->refused_at = connection->now;
        return text_set(
            &connection->refusal,
            (Slice){message->words.text.bytes, MIN(message->words.text.size, sizeof(Text) - 1)},
            error);
    case MESSAGE_SAID:
        hear(connection, LINE_CHAT, message->said.name, ": ", message->said.text);
        return true;
    case MESSAGE_PRESENCE:
        hear(connection, LINE_NOTICE, message->presence.name, " ",
             slice_of(message->presence.joined ? "joined" : "left"));
        return true;
    case MESSAGE_RULES:
        hear(connection, LINE_RULES, (Slice){0}, "", message->words.text);
        return true;
    case MESSAGE_NOTICE:
    case MESSAGE_REPLY:
        hear(connection, message->kind == MESSAGE_REPLY ? LINE_CONSOLE : LINE_NOTICE, (Slice){0},
             "", message->words.text);
        return true;
    default:
        return error_set(error, "a message that a server does not send");
    }
}

// Every version has these words in that refusal. The first servers had no more, and no advice.
static bool take_goodbye(Connection *connection, Slice why, Error *error) {
    char *text = text_printable(why);
    const char *mismatch = strstr(text, "the server speaks protocol ");
    if (connection->ending != ENDING_PASSWORD)
        connection->ending = mismatch ? ENDING_VERSION : ENDING_GOODBYE;
    error_write(
        error,
        mismatch == text
            ? "disconnected: the server is older than your game: ask its host to update it (%s)"
            : "disconnected: %s",
        text);
    free(text);
    return false;
}

static bool take_transfer(Connection *connection, const Transfer *transfer, Error *error) {
    Text *address = &connection->next_address;
    if (!text_is_printable(transfer->address) || !text_set(address, transfer->address, error) ||
        !address_parse(address->bytes, &(Address){0}, error) ||
        !fingerprint_read(transfer->key, &connection->next_key))
        return error_set(error,
                         "the server sent you on to another, with a malformed address or key");
    connection->ending = ENDING_TRANSFER;
    return error_set(error, "going on to the server at %s", address->bytes);
}

// Those that may come at any time, and else the rest.
static bool take_any(Connection *connection, const Message *message, Error *error) {
    if (message->kind == MESSAGE_GOODBYE)
        return take_goodbye(connection, message->words.text, error);
    if (message->kind == MESSAGE_TRANSFER)
        return take_transfer(connection, &message->transfer, error);
    if (message->kind == MESSAGE_PASSWORD) {
        connection->ending = ENDING_PASSWORD;
        return true;
    }
    if (!connection->fetch || (message->kind != MESSAGE_OFFER && message->kind != MESSAGE_FILES))
        return take_message(connection, message, error) || error_prefix(error, MALFORMED);
    bool ok = fetch_take(connection->fetch, message, error);
    connection->content = fetch_content(connection->fetch);
    connection->fetched = fetch_progress(connection->fetch);
    return ok;
}

static bool take_messages(Connection *connection, Error *error) {
    Message message;
    for (Received received; (received = link_receive(connection->link, connection->content,
                                                     FRAME_LIMIT, &message, error));) {
        connection->last_heard = connection->now;
        if (received == RECEIVED_GARBAGE)
            return error_prefix(error, MALFORMED);
        if (!take_any(connection, &message, error))
            return false;
    }
    bool closed = link_status(connection->link) == LINK_CLOSED;
    if (!closed && connection->now - connection->last_heard < SILENCE_SECONDS)
        return true;
    connection->ending = ENDING_LOST;
    if (closed)
        return error_set(error, "disconnected: %s", link_cause(connection->link));
    return error_set(error, "disconnected: the server has been silent for %d seconds",
                     SILENCE_SECONDS);
}

// What a player in a cabin feels of its flight.
static Vec3 tremor(const Connection *connection) {
    Sim *sim = connection->sim;
    Int3 cell = vec3_cell(connection->prediction.stride.position);
    double size = 0, now = connection->now;
    for (Cursor each = entities_with(sim->entities, &berth_fields); cursor_next(&each);)
        if (!connection->calm && cells_contain(travel_cabin(sim, each.entity), cell))
            size = MAX(size, berth_of(sim->entities, each.entity)->shaking);
    return vec3_scale(vec3(sin(now * 53), sin(now * 71), sin(now * 37)), size);
}

// Whoever boards a craft, or takes its helm, looks the way that it points.
static void follow_craft(Connection *connection) {
    EntityRef craft = connection_craft(connection);
    bool pilots = craft.slot && connection_steered(connection).id == craft.id;
    if (craft.slot && (craft.id != connection->boarded || (pilots && !connection->pilots))) {
        connection->own_place = *place_of(connection->sim->entities, craft);
        connection->controls.yaw = connection->own_place.yaw;
        connection->controls.pitch = connection->own_place.pitch;
    }
    connection->boarded = craft.id;
    connection->pilots = pilots;
    if (craft.slot && !pilots) {
        connection->prediction.before = connection->prediction.stride.position;
        connection->controls.torch = false;
    }
}

bool connection_update(Connection *connection, double now, Error *error) {
    double seconds = now - connection->now;
    connection->now = now;
    // Time that we spent asleep ourselves is not the server's silence.
    connection->last_heard += MAX(seconds - 1, 0);
    if (!take_messages(connection, error))
        return false;
    if (!connection->sim)
        return true;
    follow_craft(connection);
    EntityRef self = connection_steered(connection);
    if ((self.slot || connection->shut_in) && connection->has_ack) {
        prediction_acknowledge(&connection->prediction, connection->sim, self, &connection->ack);
        connection->has_ack = false;
    }
    connection->prediction.tremor = tremor(connection);
    connection->steps.count = 0;
    if (self.slot && connection_ready(connection))
        prediction_advance(&connection->prediction, connection->sim, self, &connection->controls,
                           seconds, &connection->steps);
    link_put_bytes(connection->link, buffer_slice(&connection->steps));
    if (now - connection->last_ping >= SECONDS_BETWEEN_PINGS) {
        link_put(connection->link, &(Message){MESSAGE_PING, .stamp = {(uint64_t)(now * 1e6)}});
        connection->last_ping = now;
    }
    link_flush(connection->link);
    return true;
}
