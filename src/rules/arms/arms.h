// rules/arms/arms.h: guns, and what feeds them. Every gun has the tag `gun`. What knocks people
// down is tagged `stunner`, and a gun that kills `lethal`.
#pragma once
#include "sim/commands.h"

#define GUN_FIELDS(X, S)                                                                   \
    X(S, NAME, fires, "An archetype with a projectile", .kind = KIND_ARCHETYPE)            \
    X(S, INT, pellets, "How many of that one round makes", RANGE(1, 32))                   \
    X(S, REAL, spread, "Degrees by which each may stray", RANGE(0, 45))                    \
    X(S, REAL, interval, "Seconds from one shot to the next", RANGE(0.05, 60))             \
    X(S, BOOL, automatic, "It fires for as long as the button is held", PLAIN)             \
    X(S, NAME, takes, "A tag of the magazines that it is reloaded from", .kind = KIND_TAG) \
    X(S, REAL, reload_seconds, "How long that takes", RANGE(0, 60))                        \
    X(S, NAME, sound, "Of a shot", .kind = KIND_SOUND)                                     \
    X(S, NAME, reload_sound, "Of reloading", .kind = KIND_SOUND)                           \
    X(S, NAME, aimed, "What it looks like to whoever aims it", .kind = KIND_SPRITE)        \
    X(S, INT3, muzzle, "The pixel of that at which it flashes, and the size of the flash", \
      RANGE(0, 64))                                                                        \
    X(S, REAL, kick, "Degrees by which a shot lifts a player's aim", RANGE(0, 20))
// It needs a magazine of its own.
DECLARE_COMPONENT(Gun, gun, GUN_FIELDS);

// One of a gun's times, in the whole ticks that it really takes.
static inline int32_t gun_ticks(double seconds) {
    return (int32_t)(seconds * TICKS_PER_SECOND + 0.5);
}

#define ROUNDS_RANGE RANGE(0, 10000)

#define MAGAZINE_FIELDS(X, S)                                                                  \
    X(S, INT, rounds, "How many shots are in it", ROUNDS_RANGE)                                \
    X(S, INT, capacity, "How many fit", ROUNDS_RANGE)                                          \
    X(S, BOOL, rechargeable, "A recharger fills it, and a spare one is kept when it is empty", \
      PLAIN)                                                                                   \
    X(S, REAL, regains, "Seconds in which it gains a round by itself, or 0", RANGE(0, 3600))
// In a gun, or in a spare magazine or cell.
DECLARE_COMPONENT(Magazine, magazine, MAGAZINE_FIELDS);

#define RELOADING_FIELDS(X, S)                               \
    X(S, ENTITY, gun, "What they must keep hold of", SECRET) \
    X(S, INT, ticks, "Until it is done", RANGE(0, 1e6), SECRET)
// A person has one while they do.
DECLARE_COMPONENT(Reloading, reloading, RELOADING_FIELDS);

#define SHOOT_FIELDS(X, S)                                          \
    X(S, ENTITY, entity, "Who fires the gun that they hold", PLAIN) \
    X(S, REAL, yaw, "Where they aim", RANGE(-360, 360))             \
    X(S, REAL, pitch, "Where they aim", RANGE(-90, 90))             \
    X(S, COUNT, seen, "The tick at which they saw the others, or 0 for now", TICK_RANGE)
// The shot leaves their eye. Its result is the first projectile, which may be gone already.
DECLARE_COMMAND(Shoot, shoot, SHOOT_FIELDS);

#define RELOAD_FIELDS(X, S) X(S, ENTITY, entity, "Who reloads the gun that they hold", PLAIN)
// It takes time, in which they may walk. The rounds move at the end, from the emptiest spare first.
DECLARE_COMMAND(Reload, reload, RELOAD_FIELDS);

#define GUN_READOUT_FIELDS(X, S)                                 \
    X(S, ENTITY, gun, "The one in the player's hand", PLAIN)     \
    X(S, INT, rounds, "In it", ROUNDS_RANGE)                     \
    X(S, INT, capacity, "How many fit", ROUNDS_RANGE)            \
    X(S, INT, spare, "The rounds that they carry for it", PLAIN) \
    X(S, COUNT, reloaded, "The tick at which reloading ends, or 0", TICK_RANGE)
// In the briefing of a player who holds a gun or a spare.
DECLARE_FIELDS(GunReadout, gun_readout, GUN_READOUT_FIELDS);

extern const Family arms_family;

// Whether `shoot` would fire what they hold at this moment.
bool arms_can_fire(const Sim *sim, EntityRef person);
// The rounds in a gun or a spare, wherever it is; 0 for anything else.
int32_t arms_rounds(const Sim *sim, EntityRef item);
// The rounds that they carry, in bags too, to reload that gun with.
int32_t arms_spare_rounds(const Sim *sim, EntityRef person, EntityRef gun);
