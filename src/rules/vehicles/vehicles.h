// rules/vehicles/vehicles.h: craft that people board and pilot. A craft's hull is its `health`, its
// hold is its `container` and its headlamps are its `light`. One that is an item too is a tender,
// which is kept in the hold of another, its mother. sim/piloting.h moves them.
#pragma once
#include "sim/currents.h"
#include "sim/piloting.h"

// A vehicle has these of its own, and each fitting in its hold adds to them.
#define RATING_FIELDS(X, S)                                                              \
    X(S, REAL, hull, "The damage that wrecks it", RANGE(0, 1e6))                         \
    X(S, REAL, battery, "Its charge when full", RANGE(0, 1e6))                           \
    X(S, REAL, air, "Seconds for which its crew can breathe", RANGE(0, 1e6))             \
    X(S, REAL, speed, "Blocks a second at full ahead", RANGE(0, 40))                     \
    X(S, REAL, crush_depth, "Blocks of water over it that it can bear", RANGE(0, 1e6))   \
    X(S, INT, torpedoes, "How many it carries", RANGE(0, 1000))                          \
    X(S, REAL, reach, "Of its grabber, in blocks from its middle", RANGE(0, 16))         \
    X(S, REAL, dash, "Blocks a second at which it dashes, or 0", RANGE(0, 60))           \
    X(S, REAL, shield, "Seconds for which its shield lasts, or 0", RANGE(0, 600))        \
    X(S, REAL, drill, "Its drill eats blocks of less hardness than this", RANGE(0, 1e6)) \
    X(S, REAL, tow_line, "Blocks of line for what is towable, or 0", RANGE(0, 16))       \
    X(S, BOOL, heatproof, "What is hot does not hurt it", PLAIN)
DECLARE_COMPONENT(Fitting, fitting, RATING_FIELDS);

#define VEHICLE_FIELDS(X, S)                                                      \
    RATING_FIELDS(X, S)                                                           \
    X(S, INT, seats, "How many may board", RANGE(1, SEAT_LIMIT))                  \
    X(S, REAL, response, "How quickly it gains and loses speed", RANGE(0.1, 10))  \
    X(S, NAME, torpedo, "An archetype with a projectile", .kind = KIND_ARCHETYPE) \
    X(S, REAL, interval, "Seconds from one torpedo to the next", RANGE(0.1, 60))  \
    X(S, NAME, engine, "The sound that it makes with someone aboard", .kind = KIND_SOUND)
DECLARE_COMPONENT(Vehicle, vehicle, VEHICLE_FIELDS);

#define HOT_FIELDS(X, S)                                                               \
    X(S, VEC3, size, "Width, height and depth; it does not turn", RANGE(0, 128))       \
    X(S, REAL, damage, "Each second, to a craft that is not heatproof", RANGE(0, 1e6)) \
    X(S, BOOL, on, "Whether it is hot now", PLAIN)
DECLARE_COMPONENT(Hot, hot, HOT_FIELDS);

#define SLIPWAY_FIELDS(X, S) X(S, NAME, craft, "What they get", .kind = KIND_ARCHETYPE)
// A player on foot in a submerged world is put in the nearest empty craft, or else in a new one: of
// the first slipway's kind, or with none, of the first archetype that is a vehicle and no item.
DECLARE_COMPONENT(Slipway, slipway, SLIPWAY_FIELDS);

#define TICKS_LEFT RANGE(0, 1e6), SECRET
#define UPKEEP_FIELDS(X, S)                                                         \
    X(S, REAL, battery_used, "Of its charge", RANGE(0, 1e9), SECRET)                \
    X(S, REAL, air_used, "Seconds", RANGE(0, 1e9), SECRET)                          \
    X(S, INT, fired, "Torpedoes that are not yet made anew", RANGE(0, 1e6), SECRET) \
    X(S, REAL, making, "Ticks of work on the next", TICKS_LEFT)                     \
    X(S, INT, fire_wait, "Ticks until it may fire", TICKS_LEFT)                     \
    X(S, INT, dash_wait, "Ticks until it may dash", TICKS_LEFT)                     \
    X(S, INT, shield_wait, "Ticks until it may raise its shield", TICKS_LEFT)       \
    X(S, INT, shield_left, "Ticks until that falls", TICKS_LEFT)                    \
    X(S, INT, held, "Ticks for which something holds it fast", TICKS_LEFT)          \
    X(S, ENTITY, mother, "What it was launched from, or 0", PLAIN)                  \
    X(S, ENTITY, towing, "What is on its line, or 0", PLAIN)                        \
    X(S, BOOL, shielded, "Nothing hurts it", PLAIN)                                 \
    X(S, BOOL, drilling, "Its drill is running", PLAIN)
// The rules give one to every vehicle. All zeros is a craft that lacks nothing.
DECLARE_COMPONENT(Upkeep, upkeep, UPKEEP_FIELDS);

typedef enum {
    OPERATE_FIRE,
    OPERATE_GRAB, // `target`, or with none what they aim at; it hooks and drops a tow too
    OPERATE_SHIELD,
    OPERATE_DRILL,  // on or off
    OPERATE_LAUNCH, // the tender `target`
    OPERATE_DOCK,
    OPERATE_LEAVE,
    OPERATE_YIELD, // gives the helm to the gunner
} Operation;

#define OPERATE_FIELDS(X, S)                                       \
    X(S, ENTITY, entity, "Who does it, aboard a craft", PLAIN)     \
    X(S, CHOICE, kind, "An Operation", .choices = operation_names) \
    X(S, REAL, yaw, "Where they aim", RANGE(-360, 360))            \
    X(S, REAL, pitch, "Where they aim", RANGE(-90, 90))            \
    X(S, ENTITY, target, "For grab and launch", PLAIN)
// Its result is what was fired, grabbed or launched.
DECLARE_COMMAND(Operate, operate, OPERATE_FIELDS);

extern const Family vehicles_family;

// The craft that they are in. Its slot is NULL if there is none.
static inline EntityRef vehicles_of(const Sim *sim, EntityRef person) {
    return piloting_craft(sim, person);
}

// Whoever is in one of its SEAT_LIMIT seats, even if they have logged off.
EntityRef vehicles_seated(const Sim *sim, EntityRef craft, int32_t seat);
// The first and the second aboard who are able and have not logged off.
EntityRef vehicles_pilot(const Sim *sim, EntityRef craft);
EntityRef vehicles_gunner(const Sim *sim, EntityRef craft);
bool vehicles_has_seat(const Sim *sim, EntityRef craft);
// What launched a tender that is out. Its slot is NULL for any other.
EntityRef vehicles_mother(const Sim *sim, EntityRef craft);
// Its own figures with those of its fittings. All zeros for what is no craft.
Fitting vehicles_rating(const Sim *sim, EntityRef craft);
// The archetype that a player gets who has none, or 0.
NameId vehicles_usual(const Sim *sim);
bool vehicles_wrecked(const Sim *sim, EntityRef craft);

static inline bool vehicles_shielded(const Sim *sim, EntityRef craft) {
    const Upkeep *upkeep = upkeep_of(sim->entities, craft);
    return upkeep && upkeep->shielded;
}

// Whether harm passes it by: a craft that is shielded or stilled, or has nobody at the helm.
static inline bool vehicles_immune(const Sim *sim, EntityRef entity) {
    const Helm *helm = helm_of(sim->entities, entity);
    return helm && (!helm->pilot || helm->stilled || vehicles_shielded(sim, entity));
}

// From anywhere. The fittings and tenders in their pockets go into the hold.
bool vehicles_board(Sim *sim, EntityRef craft, EntityRef person, Error *error);
// These do nothing to someone who is not aboard, and to what is no craft.
void vehicles_leave(Sim *sim, EntityRef person, Vec3 position);
// Docks its tenders at once, from anywhere in its world.
void vehicles_recall(Sim *sim, EntityRef craft);
// Battery, air and torpedoes.
void vehicles_resupply(Sim *sim, EntityRef craft);
// The hull. It is no longer wrecked, and has at least a little charge and air.
void vehicles_repair(Sim *sim, EntityRef craft);
// Puts it there, still, with its crew, who look the same way.
void vehicles_put(Sim *sim, EntityRef craft, Place place);
// Neither of these touches one that is immune. A dash breaks the hold.
void vehicles_drain(Sim *sim, EntityRef craft, double share_of_battery);
void vehicles_hold(Sim *sim, EntityRef craft, double seconds);
