// rules/arms/projectiles.h: what guns fire. Each is an entity that is nowhere in space: clients are
// told how it set out and what it struck, and not where it is.
#pragma once
#include "rules/health/health.h"

#define PROJECTILE_FIELDS(X, S)                                                              \
    X(S, REAL, speed, "Blocks a second as it leaves", RANGE(1, 10000))                       \
    X(S, REAL, range, "The blocks after which it is spent", RANGE(1, 256))                   \
    X(S, REAL, drop, "The share of gravity that it feels", RANGE(0, 10))                     \
    X(S, REAL, damage, "At its full power", RANGE(0, 1e6))                                   \
    X(S, CHOICE, harm, "The kind of that", .choices = harm_names)                            \
    X(S, REAL, piercing, "The share of armour that it ignores", RANGE(0, 1))                 \
    X(S, REAL, stun, "Seconds for which it knocks down", RANGE(0, 600))                      \
    X(S, REAL, power, "The hardness that it can pass through, in all", RANGE(0, 1e6))        \
    X(S, BOOL, ricochets, "It glances off what is hard", PLAIN)                              \
    X(S, BOOL, beam, "It is light, which passes glass and water, and is drawn whole", PLAIN) \
    X(S, BOOL, swims, "Water does not slow it", PLAIN)                                       \
    X(S, REAL, splash, "Blocks within which its end hurts others too, by up to half",        \
      RANGE(0, 16))                                                                          \
    X(S, NAME, spares, "A tag of what it passes without harm", .kind = KIND_TAG)             \
    X(S, INT3, color, "Of its tracer", RANGE(0, 255))                                        \
    X(S, REAL, width, "Of that, in blocks", RANGE(0, 1))                                     \
    X(S, NAME, sound, "Of its end", .kind = KIND_SOUND)
// Whatever is made with one sets out at once, the way that it faces.
DECLARE_COMPONENT(Projectile, projectile, PROJECTILE_FIELDS);

#define FLIGHT_FIELDS(X, S)                                                       \
    X(S, VEC3, velocity, "Blocks a second", RANGE(-1e5, 1e5), SECRET)             \
    X(S, INT3, cell, "The last that it was let into", ANYWHERE, SECRET)           \
    X(S, REAL, force, "The share of its power that is left", RANGE(0, 1), SECRET) \
    X(S, REAL, flown, "Blocks so far", RANGE(0, 1e6), SECRET)                     \
    X(S, ENTITY, shooter, "Whose doing it is, or 0", SECRET)                      \
    X(S, COUNTS, passed, "The entities that it has left behind, and cannot strike", SECRET)
DECLARE_COMPONENT(Flight, flight, FLIGHT_FIELDS);

#define PLATING_FIELDS(X, S)                                                                     \
    X(S, REAL, hardness, "The power that a projectile spends to pass through it", RANGE(0, 1e6), \
      SECRET)                                                                                    \
    X(S, REAL, ricochet, "A projectile glances off it at fewer degrees than this", RANGE(0, 90), \
      SECRET)
// Without one, a body is as soft as flesh if it walks, and otherwise as hard as its health is high.
DECLARE_COMPONENT(Plating, plating, PLATING_FIELDS);

#define TRACER_FIELDS(X, S)                                                    \
    X(S, ENTITY, projectile, "Which", PLAIN)                                   \
    X(S, NAME, archetype, "What it is", .kind = KIND_ARCHETYPE)                \
    X(S, ENTITY, shooter, "Whose gun it leaves, or 0 after a ricochet", PLAIN) \
    X(S, VEC3, position, "From where", PLAIN)                                  \
    X(S, VEC3, velocity, "Blocks a second", RANGE(-1e5, 1e5))
// News of a projectile that sets out, or takes a new way.
DECLARE_FIELDS(Tracer, tracer, TRACER_FIELDS);

typedef enum { FATE_STOPPED, FATE_GLANCED, FATE_PIERCED } Fate;
typedef enum { STRUCK_BLOCK, STRUCK_GLASS, STRUCK_THING, STRUCK_FLESH, STRUCK_ARMOUR } Struck;

#define STRIKE_FIELDS(X, S)                                                                   \
    X(S, ENTITY, projectile, "Which", PLAIN)                                                  \
    X(S, NAME, archetype, "What it is", .kind = KIND_ARCHETYPE)                               \
    X(S, ENTITY, shooter, "Whose doing it is, or 0", PLAIN)                                   \
    X(S, VEC3, position, "Where", PLAIN)                                                      \
    X(S, VEC3, normal, "Out of the surface", RANGE(-2, 2))                                    \
    X(S, CHOICE, struck, "What it met; glass is a block that broke", .choices = struck_names) \
    X(S, CHOICE, fate, "What became of it", .choices = fate_names)
// News of a projectile that meets something.
DECLARE_FIELDS(Strike, strike, STRIKE_FIELDS);

// Makes one and flies it through this tick, and first through the `lag` ticks before, among the
// bodies as they were then. Returns its number, though it may be gone already.
EntityId projectiles_fire(Sim *sim, NameId archetype, Place muzzle, EntityId shooter, int lag);
void projectiles_spawned(Sim *sim, EntityRef entity);
void projectiles_step(Sim *sim);
