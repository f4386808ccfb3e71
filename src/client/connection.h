// client/connection.h: a player's end of a link: their copy of the world near them, and their own
// movement. It needs no window. Times are seconds on any one clock.
#pragma once
#include "client/joining/fetch.h"
#include "client/prediction.h"
#include "client/tracks.h"
#include "net/link.h"

typedef enum { LINE_CHAT, LINE_SPOKEN, LINE_NOTICE, LINE_CONSOLE, LINE_RULES } LineKind;

// Why a player is no longer on a server, or never was.
typedef enum {
    ENDING_OTHER,
    ENDING_LOST,     // it cannot be reached
    ENDING_GOODBYE,  // it said why
    ENDING_VERSION,  // it speaks another protocol
    ENDING_PASSWORD, // it wants one, or another
    ENDING_NEW_KEY,  // it is not the one that had its address before
    ENDING_TRANSFER, // it has handed them to another
} Ending;

typedef struct {
    LineKind kind;
    char *text;
    Int3 color; // of a spoken one
} HeardLine;

// A record of a family's news.
typedef struct {
    const FieldTable *type;
    Record record;
    char *bytes; // which its slices borrow
} Tiding;
typedef VEC(Tiding) Tidings;

void tidings_clear(Tidings *tidings);

typedef struct {
    Link *link;
    const Content *content;
    // What a reload has replaced, and what it brought. The first content is borrowed.
    VEC(Sim *) old_sims;
    VEC(Content *) reloaded;
    Buffer bundle;
    Fetch *fetch; // until the welcome, if it began with connection_enter
    FetchProgress fetched;
    Ending ending;
    Text next_address; // these two are for ENDING_TRANSFER
    Fingerprint next_key;
    Sim *sim; // NULL until the server has said welcome; it is never ticked
    EntityId self;
    Place own_place; // as the server last gave it
    Controls controls;
    bool calm; // the player wants no shaking
    Prediction prediction;
    Tracks tracks;
    Table landmarks;      // the entities that outlast their chunks
    VEC(HeardLine) heard; // since connection_forget_heard
    VEC(Noise) noises;    // whoever plays them empties it
    VEC(Burst) bursts;    // whoever shows them empties it
    Tidings news;         // whoever hears them clears it
    Tidings briefs;
    VEC(Belonging) belongings;
    Readings readings; // of the scanner that the player holds
    EntityId shut_in;  // a locker or a craft; the player's own body is then not in the copy
    EntityId boarded;  // the craft whose heading they were last given
    bool pilots;       // they did then
    bool in_cockpit;   // they would rather see from there than from behind
    bool died_in_there;
    Work struggle;     // to get out of it, unless it ends at 0
    Text refusal;      // why the last thing that failed did
    double refused_at; // when
    double round_trip; // seconds
    double now, last_heard, last_ping;
    double tick_offset; // the server's tick, less our clock in ticks
    bool awaits_welcome, has_ack;
    Ack ack;
    Buffer steps, sealed;
} Connection;

// Takes over the link, and says hello.
Connection *connection_create(Link *link, const Content *content, const char *name, double now);
// The same for one who may lack the server's packs, which connection_update then fetches.
Connection *connection_enter(Link *link, const Visitor *visitor, double now);
void connection_destroy(Connection *connection);

// Reads what has come, takes the steps that are due and sends them. Fails, saying why, once the
// connection has ended.
bool connection_update(Connection *connection, double now, Error *error);
// `kind` is MESSAGE_CHAT or MESSAGE_LINE.
void connection_send(Connection *connection, MessageKind kind, Slice text);
// Sends one of a family's requests, as in REQUEST(connection, Craft, craft, .recipe = id). It goes
// after the steps so far, so that it is judged from where the player sees themselves.
#define REQUEST(connection, Type, label, ...) \
    connection_request(connection, &label##_command, &(Type){__VA_ARGS__})
void connection_request(Connection *connection, const CommandType *type, const void *arguments);
void connection_order(Connection *connection, Order order);
// One of the records of that type in the player's briefing, in the server's order; or NULL.
const void *connection_brief(const Connection *connection, const FieldTable *type, size_t index);
// After a reload, frees the worlds and content that it replaced, once nothing else points to them.
void connection_forget_old(Connection *connection);
void connection_forget_heard(Connection *connection);

// Whether the player's body and the world around it have come.
static inline bool connection_ready(const Connection *connection) {
    return connection->prediction.placed;
}

// Whether the player is still in their dead body.
bool connection_dead(const Connection *connection);
// Whether they are a ghost, or an onlooker in the lobby.
bool connection_bodiless(const Connection *connection);
// Whether the player is shut in something that cannot be seen: a parcel in a disposal pipe.
bool connection_riding(const Connection *connection);

// The craft that they are aboard. Its slot is NULL if there is none, or it has not come yet.
EntityRef connection_craft(const Connection *connection);
// What their steps move: their body, or the craft that they pilot.
EntityRef connection_steered(const Connection *connection);

// The moment at which others are drawn.
double connection_shown_tick(const Connection *connection);
