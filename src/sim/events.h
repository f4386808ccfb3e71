// sim/events.h: what a world tells those who watch it.
#pragma once
#include "content/content.h"

#define STATE_CHANGED_FIELDS(X, S)                     \
    X(S, ENTITY, entity, "Whose machine moved", PLAIN) \
    X(S, NAME, state, "The state it entered", .kind = KIND_STATE)
DECLARE_FIELDS(StateChanged, state_changed, STATE_CHANGED_FIELDS);

#define SAID_FIELDS(X, S)                            \
    X(S, SLICE, name, "Who spoke", PLAIN)            \
    X(S, SLICE, text, "What they said", PLAIN)       \
    X(S, ENTITY, entity, "The speaker, or 0", PLAIN) \
    X(S, SLICE, channel, "A radio's name, aloud, dead or announcement; or nothing", PLAIN)
// One with no channel is for everyone. Any other has been told to those who may hear it.
DECLARE_FIELDS(Said, said, SAID_FIELDS);

#define PRESENCE_FIELDS(X, S)              \
    X(S, SLICE, name, "The player", PLAIN) \
    X(S, BOOL, joined, "Whether they came or went", PLAIN)
DECLARE_FIELDS(Presence, presence, PRESENCE_FIELDS);

#define NOISE_FIELDS(X, S)                                 \
    X(S, NAME, sound, "What is heard", .kind = KIND_SOUND) \
    X(S, VEC3, position, "Where it comes from", PLAIN)
DECLARE_FIELDS(Noise, noise, NOISE_FIELDS);

typedef enum { BURST_BLAST, BURST_GUST, BURST_POUR } BurstKind;

#define BURST_FIELDS(X, S)                                                            \
    X(S, CHOICE, kind, "A BurstKind", .choices = burst_names)                         \
    X(S, VEC3, position, "Where", ANYWHERE)                                           \
    X(S, CHOICE, face, "Which way a gust blows", .choices = face_names)               \
    X(S, REAL, size, "A blast's radius, or a gust's blocks a second", RANGE(0, 1000)) \
    X(S, NAME, fluid, "What is poured", .kind = KIND_FLUID)
// Something that is seen for a moment. One that goes on is told again every second.
DECLARE_FIELDS(Burst, burst, BURST_FIELDS);

#define REFUSED_FIELDS(X, S)                           \
    X(S, ENTITY, entity, "Who tried something", PLAIN) \
    X(S, SLICE, why, "Why it did not work", PLAIN)
DECLARE_FIELDS(Refused, refused, REFUSED_FIELDS);

#define FIRED_FIELDS(X, S)                                                          \
    X(S, ENTITY, entity, "Whose machine answered an event without refusing", PLAIN) \
    X(S, NAME, event, "The event", .kind = KIND_EVENT)                              \
    X(S, ENTITY, actor, "Who caused it, or 0", PLAIN)
DECLARE_FIELDS(Fired, fired, FIRED_FIELDS);

#define SCRIPT_FAILED_FIELDS(X, S) X(S, SLICE, message, "The pack, file, line and cause", PLAIN)
DECLARE_FIELDS(ScriptFailed, script_failed, SCRIPT_FAILED_FIELDS);

// Whatever was not touched is now another land.
extern const FieldTable land_changed_fields;
