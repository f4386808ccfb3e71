// rules/speech/speech.h: talk, aloud and by radio. Each line is told only to those who hear it.
#pragma once
#include "sim/commands.h"

#define SPEAK_FIELDS(X, S)                                                             \
    X(S, ENTITY, entity, "Who speaks", PLAIN)                                          \
    X(S, NAME, channel, "A radio channel, or none to speak aloud", .kind = KIND_RADIO) \
    X(S, SLICE, text, "One line", PLAIN)
// It is refused to the unconscious, aloud in vacuum, and on a channel that they do not have.
// Whatever the dead say goes to the dead.
DECLARE_COMMAND(Speak, speak, SPEAK_FIELDS);

#define ANNOUNCE_FIELDS(X, S) X(S, SLICE, text, "One line", PLAIN)
// Puts the host's line in the chat of everyone in every world, with a chime.
DECLARE_COMMAND(Announce, announce, ANNOUNCE_FIELDS);

typedef enum {
    MANNER_UNHEARD,
    MANNER_ALOUD,
    MANNER_MUFFLED,
    MANNER_RADIO,
    MANNER_DEAD,
    MANNER_ANNOUNCED
} Manner;
extern const char *const manner_names[];

#define SPOKEN_FIELDS(X, S)                                                       \
    X(S, CHOICE, manner, "How it is heard", .choices = manner_names)              \
    X(S, NAME, channel, "If that is by radio", .kind = KIND_RADIO)                \
    X(S, ENTITY, speaker, "Who said it, if they are within earshot; or 0", PLAIN) \
    X(S, SLICE, name, "What they are called", PLAIN)                              \
    X(S, SLICE, text, "As much as can be made out", PLAIN)
DECLARE_FIELDS(Spoken, spoken, SPOKEN_FIELDS);

#define TUNING_FIELDS(X, S)                                                    \
    X(S, NAMES, channels, "Those that the player has now", .kind = KIND_RADIO) \
    X(S, BOOL, crewed, "Some world of the save has a crew", PLAIN)             \
    X(S, BOOL, hushed, "What they say out of character goes only to the dead", PLAIN)
// Each player is briefed with one.
DECLARE_FIELDS(Tuning, tuning, TUNING_FIELDS);

extern const Family speech_family;

// How a listener, in any world of the save, would hear a line that may be spoken.
Manner speech_reaches(const Sim *sim, const Speak *speak, const Sim *there, EntityRef listener);
// Submits a line out of character, for everyone; but during a round the dead tell only the dead.
// Entity 0 is the host.
bool speech_say(Sim *sim, EntityId entity, Slice text, Error *error);
