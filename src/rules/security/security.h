// rules/security/security.h: crimes, and what is done about them. NPCs notice an offence by sight
// or by sound. One who is seen is a suspect, whom officers seek where they were last seen.
#pragma once
#include "sim/commands.h"

#define ALERT_FIELDS(X, S)                                                         \
    X(S, ENTITY, culprit, "Who did it", SECRET)                                    \
    X(S, VEC3, position, "Where they were", ANYWHERE, SECRET)                      \
    X(S, COUNT, lapses, "The tick at which it is forgotten", TICK_RANGE, SECRET)   \
    X(S, BOOL, seen, "It was seen, and not only heard", SECRET)                    \
    X(S, BOOL, threatened, "It was done to them, or with a gun near them", SECRET) \
    X(S, BOOL, shot_at, "It was that with a gun", SECRET)                          \
    X(S, BOOL, unreported, "They have yet to call for security", SECRET)
// An NPC has one for a while after they notice an offence.
DECLARE_COMPONENT(Alert, alert, ALERT_FIELDS);

#define SUSPECT_FIELDS(X, S)                                                                     \
    X(S, VEC3, seen, "Where they last were", ANYWHERE, SECRET)                                   \
    X(S, COUNT, seen_at, "At which tick", TICK_RANGE, SECRET)                                    \
    X(S, BOOL, armed, "They have fired a gun, or are hostile", SECRET)                           \
    X(S, COUNT, warned_at, "The tick at which an officer warned them, or 0", TICK_RANGE, SECRET) \
    X(S, VEC3, warned, "Where they stood then", ANYWHERE, SECRET)                                \
    X(S, BOOL, resists, "They have run or fought since", SECRET)
// Anyone who looks at them is told that they are wanted.
DECLARE_COMPONENT(Suspect, suspect, SUSPECT_FIELDS);

#define BRIG_FIELDS(X, S)                                                               \
    X(S, REAL, seconds, "For which it holds someone", RANGE(1, 36000), SECRET)          \
    X(S, REAL, armed_seconds, "The same for an armed suspect", RANGE(1, 36000), SECRET) \
    X(S, NAMES, seizes, "Tags of what is taken from them", .kind = KIND_TAG, SECRET)
// The floor of a cell, whose action `jail` locks up whoever the actor drags.
DECLARE_COMPONENT(Brig, brig, BRIG_FIELDS);

#define SENTENCE_FIELDS(X, S)                                                                   \
    X(S, COUNT, ends, "The tick at which they are let out", TICK_RANGE)                         \
    X(S, ENTITY, cell, "Where they are held", SECRET)                                           \
    X(S, COUNT, parole, "After that: the tick until which the way out admits them", TICK_RANGE, \
      SECRET)
// While it is served, their card opens nothing.
DECLARE_COMPONENT(Sentence, sentence, SENTENCE_FIELDS);

// In blocks.
#define SIGHT_RANGE 14.0

extern const Family security_family;

// Makes them a suspect, if they are not one, who is where they stand.
void security_accuse(Sim *sim, EntityRef person, bool armed);
// An NPC who has seen an offence calls it in.
void security_speak_up(Sim *sim, EntityRef person);

// In cells.c.
bool cells_is_escorting(const Sim *sim, EntityRef cell, EntityRef officer);
void cells_jail(Sim *sim, EntityRef cell, EntityRef officer);
void cells_brief(const Sim *sim, EntityRef player, Briefing *briefing);
// Twice a second.
void cells_serve(Sim *sim, EntityRef prisoner);
