// rules/dialogue/dialogue.h: talking to people. A dialogue is a machine that nothing runs by
// itself: each player has their own place in it, and its rules act on the speaker, with that player
// as the actor.
#pragma once
#include "content/utterance.h"
#include "sim/commands.h"

#define TALKER_FIELDS(X, S)                                                             \
    X(S, NAME, dialogue, "What the action `talk` begins", .kind = KIND_MACHINE, SECRET) \
    X(S, NAME, picture, "Shown in place of its portrait", .kind = KIND_SPRITE)          \
    X(S, BOOL, turns, "It turns to whoever talks to it", SECRET)
DECLARE_COMPONENT(Talker, talker, TALKER_FIELDS);

#define CONVERSATION_FIELDS(X, S)                                             \
    X(S, ENTITY, talker, "Who they are talking to", SECRET)                   \
    X(S, NAME, dialogue, "Which", .kind = KIND_MACHINE, SECRET)               \
    X(S, NAME, state, "Where in it, or none yet", .kind = KIND_STATE, SECRET) \
    X(S, INT, turn, "How many answers they have given", RANGE(0, 1e9), SECRET)
DECLARE_COMPONENT(Conversation, conversation, CONVERSATION_FIELDS);

#define REMARK_FIELDS(X, S)                                                      \
    X(S, TEXT, text, "With its blanks filled in", PLAIN)                         \
    X(S, TEXT, name, "Who says it", PLAIN)                                       \
    X(S, NAME, picture, "Shown beside it", .kind = KIND_SPRITE)                  \
    X(S, NAME, portrait, "Or else what this looks like", .kind = KIND_ARCHETYPE) \
    X(S, ENTITY, talker, "Who they are talking to, or 0 in a cinematic", PLAIN)  \
    X(S, INT, turn, "As in the conversation; or in a cinematic, the beat", RANGE(0, 1e9))
// A player who is in a conversation is briefed with one, and with each of the answers.
DECLARE_FIELDS(Remark, remark, REMARK_FIELDS);

#define RETORT_FIELDS(X, S)                                              \
    X(S, NAME, event, "What to choose; none leaves", .kind = KIND_EVENT) \
    X(S, TEXT, label, "What they would say", PLAIN)                      \
    X(S, TEXT, locked, "Why they cannot, or nothing", PLAIN)
DECLARE_FIELDS(Retort, retort, RETORT_FIELDS);

#define CHOOSE_FIELDS(X, S)                                                \
    X(S, ENTITY, entity, "Who answers", PLAIN)                             \
    X(S, NAME, event, "As in the answer; none leaves", .kind = KIND_EVENT) \
    X(S, INT, turn, "As in what is answered, so that a double click is one", RANGE(0, 1e9))
DECLARE_COMMAND(Choose, choose, CHOOSE_FIELDS);

typedef struct {
    Remark remark;
    size_t count;
    Retort retorts[RETORT_LIMIT];
} Exchange;

extern const Family dialogue_family;

// What they are being told and may answer. Returns false if they are talking to nobody.
bool dialogue_exchange(const Sim *sim, EntityRef person, Exchange *exchange);
// An utterance as that listener gets it. `talker` may be nobody.
Remark dialogue_remark(const Sim *sim, const Utterance *utterance, EntityRef talker,
                       EntityRef listener);
