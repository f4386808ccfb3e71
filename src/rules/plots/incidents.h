// rules/plots/incidents.h: starts the incidents that content defines, and sees them through.
#pragma once
#include "content/incident.h"
#include "sim/commands.h"

#define BEFALLING_FIELDS(X, S)                                                            \
    X(S, NAME, incident, "Which", .kind = KIND_INCIDENT)                                  \
    X(S, COUNT, due, "The tick of its next strike", TICK_RANGE)                           \
    X(S, INT, left, "How many strikes are to come", RANGE(0, STRIKE_LIMIT))               \
    X(S, BOOL, sited, "Its place is that of its first strike", PLAIN)                     \
    X(S, BOOL, on_the_spot, "It strikes at its place, where something set it off", PLAIN) \
    X(S, BOOL, gentle, "It is called off if no player is there", PLAIN)
// An incident that is under way is an entity with one, which no player is told of.
DECLARE_COMPONENT(Befalling, befalling, BEFALLING_FIELDS);

#define OMEN_FIELDS(X, S) \
    X(S, NAME, incident, "What the action `befall` starts where it stands", .kind = KIND_INCIDENT)
DECLARE_COMPONENT(Omen, omen, OMEN_FIELDS);

#define BEFALL_FIELDS(X, S)                              \
    X(S, NAME, incident, "Which", .kind = KIND_INCIDENT) \
    X(S, REAL, warning, "Seconds until it strikes, or -1 for its own", RANGE(-1, 86400))
DECLARE_COMMAND(Befall, befall, BEFALL_FIELDS);

// Fails, starting nothing, where it has no site. It draws on the world's random stream either way.
bool incidents_start(Sim *sim, NameId incident, bool gentle);
void incidents_step(Sim *sim);
// The action `befall`.
void incidents_set_off(Sim *sim, EntityRef entity, EntityRef actor);
