// net/messages.h: everything that a client and a server say to each other.
#pragma once
#include "rules/hands/hands.h"
#include "rules/scanner/scanner.h"
#include "sim/events.h"
#include "sim/players.h"

enum { PROTOCOL_VERSION = 6, DEFAULT_PORT = 26713 };
// How many chunks around their own a player is told about; and on a land, how many on the level.
enum { INTEREST_RADIUS = 4, LAND_INTEREST_RADIUS = 8 };
// A client sends no further steps while this many are unacknowledged.
enum { INPUT_WINDOW = 64 };
// Either side gives up on the other after this long a silence.
enum { SILENCE_SECONDS = 30 };

#define HELLO_FIELDS(X, S)                                                                \
    X(S, INT, protocol, "PROTOCOL_VERSION", PLAIN)                                        \
    X(S, COUNT, content, "The hash of its packs, or 0 to be offered the server's", PLAIN) \
    X(S, SLICE, name, "What the player is called", PLAIN)                                 \
    X(S, SLICE, password, "The server's, or nothing", PLAIN)
// The first three are in every version, and a game sends no other until it is asked.
DECLARE_FIELDS(Hello, hello, HELLO_FIELDS);

#define INPUT_FIELDS(X, S)                                      \
    X(S, COUNT, number, "One more than the step before", PLAIN) \
    X(S, REAL, forward, "How hard", RANGE(-1, 1))               \
    X(S, REAL, right, "How hard", RANGE(-1, 1))                 \
    X(S, REAL, yaw, "Where the player looks", RANGE(0, 360))    \
    X(S, REAL, pitch, "Where the player looks", RANGE(-90, 90)) \
    X(S, BOOL, run, "Whether they run", PLAIN)                  \
    X(S, BOOL, torch, "Switch their torch", PLAIN)              \
    X(S, INT, rise, "Up or down", RANGE(-1, 1))
// One tick of a player's keys. It never holds a position.
DECLARE_FIELDS(Input, input, INPUT_FIELDS);

static inline Walk input_walk(const Input *input, EntityId entity) {
    return (Walk){entity,     input->forward, input->right, input->run,
                  input->yaw, input->pitch,   input->rise};
}

#define WORDS_FIELDS(X, S) X(S, SLICE, text, "The words", PLAIN)
DECLARE_FIELDS(Words, words, WORDS_FIELDS);

#define STAMP_FIELDS(X, S) X(S, COUNT, value, "A tick, or the sender's clock", PLAIN)
DECLARE_FIELDS(Stamp, stamp, STAMP_FIELDS);

#define ENVELOPE_FIELDS(X, S)                                                          \
    X(S, SLICE, type, "The name of one of a family's requests, or of its news", PLAIN) \
    X(S, SLICE, fields, "Those that differ from the defaults", PLAIN)
DECLARE_FIELDS(Envelope, envelope, ENVELOPE_FIELDS);

#define BRIEF_FIELDS(X, S)                                                     \
    X(S, COUNT, index, "Which it replaces; or the next after the last", PLAIN) \
    ENVELOPE_FIELDS(X, S)
DECLARE_FIELDS(Brief, brief, BRIEF_FIELDS);

#define WELCOME_FIELDS(X, S)                                   \
    X(S, ENTITY, entity, "The player's body", PLAIN)           \
    X(S, NAME, world, "The kind of world", .kind = KIND_WORLD) \
    X(S, INT, height, "Its height, or 0", RANGE(0, 2048))      \
    X(S, SLICE, land, "The recipe that the client makes its land from, or nothing", PLAIN)
// Whatever the client knew of a world is at an end.
DECLARE_FIELDS(Welcome, welcome, WELCOME_FIELDS);

#define TINT_NEWS_FIELDS(X, S)                   \
    X(S, NAME, tint, "Which", .kind = KIND_TINT) \
    X(S, SLICE, colors, "A TintTable, which a script may have made", PLAIN)
DECLARE_FIELDS(TintNews, tint_news, TINT_NEWS_FIELDS);

#define REGION_FIELDS(X, S) \
    X(S, INT3, at, "A chunk", RANGE(-COORDINATE_LIMIT / 32.0 - 64, COORDINATE_LIMIT / 32.0 + 64))
DECLARE_FIELDS(Region, region, REGION_FIELDS);
// It is no chunk, and every client knows it. It holds the landmarks, wherever they stand.
#define LANDMARK_REGION int3(0, COORDINATE_LIMIT / CHUNK_SIDE + 32, 0)

#define HAZE_NEWS_FIELDS(X, S)                                             \
    X(S, INT3, origin, "The first cell of one layer of a chunk", ANYWHERE) \
    X(S, SLICE, marks, "As net/haze_codec.h writes them", PLAIN)
DECLARE_FIELDS(HazeNews, haze_news, HAZE_NEWS_FIELDS);

#define ENTITY_NEWS_FIELDS(X, S)                                                                \
    X(S, ENTITY, entity, "Which", PLAIN)                                                        \
    X(S, NAME, archetype, "What it starts afresh from; 0 for a change", .kind = KIND_ARCHETYPE) \
    X(S, SLICE, delta, "As net/delta.h writes it", PLAIN)                                       \
    X(S, BOOL, landmark, "It belongs to LANDMARK_REGION, and not to its chunk", PLAIN)
DECLARE_FIELDS(EntityNews, entity_news, ENTITY_NEWS_FIELDS);

#define ACK_FIELDS(X, S)                                                                       \
    X(S, COUNT, number, "The last step taken", PLAIN)                                          \
    X(S, VEC3, position, "Where the body is", ANYWHERE)                                        \
    X(S, VEC3, velocity, "How it moves", RANGE(-1000, 1000))                                   \
    X(S, BOOL, turned, "It looks another way than that step did, and its place is told apart", \
      PLAIN)                                                                                   \
    X(S, BOOL, weightless, "The world's gravity has failed", PLAIN)                            \
    X(S, REAL, hours_moved, "As in its state", RANGE(0, 24))
DECLARE_FIELDS(Ack, ack, ACK_FIELDS);

#define SLOT_FIELDS(X, S)                                                                  \
    X(S, ENTITY, holder, "The player, or a container that they carry", PLAIN)              \
    X(S, INT, slot, "Which of its slots", RANGE(0, SLOT_LIMIT - 1))                        \
    X(S, ENTITY, item, "What is in it", PLAIN)                                             \
    X(S, NAME, archetype, "Of the item", .kind = KIND_ARCHETYPE)                           \
    X(S, NAME, sprite, "Its picture", .kind = KIND_SPRITE)                                 \
    X(S, TEXT, title, "What to call it, with its modifiers", PLAIN)                        \
    X(S, INT, amount, "How many", RANGE(0, 1000))                                          \
    X(S, CHOICE, wear, "Where it can be worn", .choices = wear_names)                      \
    X(S, INT, slots, "How many it has itself, if it is a container", RANGE(0, SLOT_LIMIT)) \
    X(S, NAMES, modifiers, "Of the item", .kind = KIND_MODIFIER)
// One thing that a player carries. Nobody else is told of it.
DECLARE_FIELDS(Belonging, belonging, SLOT_FIELDS);

#define CARRYING_FIELDS(X, S)                                            \
    X(S, ENTITY, shut_in, "What the player is shut in, or 0", PLAIN)     \
    X(S, TEXT, label, "Their work in there, as in the component", PLAIN) \
    X(S, COUNT, began, "The tick it began", PLAIN)                       \
    X(S, COUNT, ends, "The tick it will be done, or 0", PLAIN)           \
    X(S, BOOL, dead, "They have died in there", PLAIN)
DECLARE_FIELDS(Carrying, carrying, CARRYING_FIELDS);

#define TRANSFER_FIELDS(X, S)                                            \
    X(S, SLICE, address, "Of the server that now has the player", PLAIN) \
    X(S, SLICE, key, "The fingerprint that it must prove", PLAIN)
DECLARE_FIELDS(Transfer, transfer, TRANSFER_FIELDS);

#define PACK_OFFER_FIELDS(X, S)                                              \
    X(S, SLICE, version, "Of the server's program", PLAIN)                   \
    X(S, COUNT, content, "The hash of its packs", PLAIN)                     \
    X(S, SLICE, catalogue, "The digest of their content/catalogue.h", PLAIN) \
    X(S, COUNT, size, "Of that", PLAIN)
// Whatever was offered and asked for before it is at an end.
DECLARE_FIELDS(PackOffer, pack_offer, PACK_OFFER_FIELDS);

enum { WANT_LIMIT = 1024 };
#define WANT_FIELDS(X, S)                            \
    X(S, SLICE, catalogue, "As in the offer", PLAIN) \
    X(S, SLICE, files, "Their numbers in it from 1, or 0 for itself; none if it has all", PLAIN)
// Those that were last asked for must all have come.
DECLARE_FIELDS(Want, want, WANT_FIELDS);

// The first two keep their numbers in every version, so that a mismatch can be explained.
#define MESSAGES(X)                                                                  \
    X(HELLO, hello)   /* to the server */                                            \
    X(GOODBYE, words) /* to a client: why it is dropped */                           \
    X(INPUT, input)   /* to the server, as are the next four */                      \
    X(REQUEST, envelope)                                                             \
    X(CHAT, words)                                                                   \
    X(LINE, words) /* for the console */                                             \
    X(PING, stamp)                                                                   \
    X(PONG, stamp)  /* to a client, as are the rest */                               \
    X(PACKS, words) /* part of a content/bundle.h, which an empty one ends */        \
    X(WELCOME, welcome)                                                              \
    X(BODY, entity_news) /* the player has another, in the same world */             \
    X(TINT, tint_news)                                                               \
    X(TICK, stamp)    /* what follows is as of this tick */                          \
    X(FORGET, region) /* its haze, entities and, without a height, cells */          \
    X(CELLS, words)   /* as world/grid_codec.h writes them */                        \
    X(HAZE, haze_news)                                                               \
    X(ENTITY, entity_news)                                                           \
    X(GONE, entity_news)                                                             \
    X(PEOPLE, words) /* as net/people.h writes them */                               \
    X(ACK, ack)                                                                      \
    X(CARRYING, carrying) /* all that they carry follows afresh */                   \
    X(BELONGING, belonging)                                                          \
    X(SCAN, stamp) /* all that their scanner reads follows afresh */                 \
    X(READING, reading)                                                              \
    X(NEWS, envelope)                                                                \
    X(BRIEFING, stamp) /* only so many of their briefs still stand */                \
    X(BRIEF, brief)                                                                  \
    X(BURST, burst)                                                                  \
    X(NOISE, noise)                                                                  \
    X(REFUSAL, words) /* why what they tried did not work */                         \
    X(SAID, said)                                                                    \
    X(PRESENCE, presence)                                                            \
    X(PASSWORD, words)    /* one is needed, or that was not it; a goodbye follows */ \
    X(RULES, words)       /* of this server, for whoever has joined */               \
    X(TRANSFER, transfer) /* a goodbye follows */                                    \
    X(OFFER, pack_offer)  /* of packs, to one that has not joined */                 \
    X(WANT, want)         /* from that one */                                        \
    X(FILES, words)       /* the next part of one of those */                        \
    X(NOTICE, words)      /* for this player's chat */                               \
    X(REPLY, words)       /* from the console */

#define MESSAGE_KIND(KIND, label) MESSAGE_##KIND,
typedef enum { MESSAGES(MESSAGE_KIND) MESSAGE_COUNT } MessageKind;

typedef struct {
    MessageKind kind;
    union {
        char body; // where each of the others starts
        Hello hello;
        Input input;
        Words words;
        Stamp stamp;
        Welcome welcome;
        TintNews tint_news;
        Region region;
        HazeNews haze_news;
        EntityNews entity_news;
        Ack ack;
        Envelope envelope;
        Brief brief;
        Carrying carrying;
        Belonging belonging;
        Reading reading;
        Burst burst;
        Noise noise;
        Said said;
        Presence presence;
        Transfer transfer;
        PackOffer offer;
        Want want;
    };
} Message;

void message_put(Buffer *out, const Message *message);
// Its slices borrow from the reader's bytes.
bool message_take(Reader *reader, const Content *content, Message *message, Error *error);

// It borrows `room`, and empties that first.
Envelope envelope_seal(const FieldTable *type, const void *record, Buffer *room);
// `type` is what its name was found to be, or NULL. The record's slices borrow from the envelope.
bool envelope_open(Envelope envelope, const FieldTable *type, const Content *content,
                   Record *record, Error *error);
