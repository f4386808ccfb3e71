// rules/minds/minds.h: creatures. A mind is a state machine that is sent `think` five times a
// second. Its conditions ask the senses, and its states set how it steers.
#pragma once
#include "sim/sim.h"

enum { TICKS_PER_THOUGHT = 6 };
// In blocks. It bounds the cost of looking about.
#define SENSE_LIMIT 48
#define SENSE_RANGE RANGE(0, SENSE_LIMIT)

#define MIND_FIELDS(X, S)                                                                        \
    X(S, ENTITY, target, "What it has in mind, until that is gone, dead or far away", SECRET)    \
    X(S, REAL, hunger, "From 0 to 1, at which it is hungry", RANGE(0, 1), SECRET)                \
    X(S, REAL, hungers, "The seconds that this takes, or 0 for never", RANGE(0, 1e6), SECRET)    \
    X(S, BOOL, alarmed, "One of its kin has called it to a target", SECRET)                      \
    X(S, REAL, endures, "With no more than this share of its health it is wounded", RANGE(0, 1), \
      SECRET)                                                                                    \
    X(S, REAL, wakes,                                                                            \
      "It dozes with no player this near; 0 is 160 on a land, and never elsewhere",              \
      RANGE(0, 1000), SECRET)                                                                    \
    X(S, BOOL, dozing, "No player is near, so it neither thinks nor moves", SECRET)
DECLARE_COMPONENT(Mind, mind, MIND_FIELDS);

#define SENSES_FIELDS(X, S)                                                                     \
    X(S, NAMES, prey, "Tags of what it looks for", .kind = KIND_TAG, SECRET)                    \
    X(S, REAL, sight, "How far it sees those", SENSE_RANGE, SECRET)                             \
    X(S, REAL, cone, "Degrees from straight ahead within which it does", RANGE(1, 180), SECRET) \
    X(S, NAME, ignores, "A tag of what it never notices", .kind = KIND_TAG, SECRET)             \
    X(S, NAMES, threats, "Tags of what it minds being near", .kind = KIND_TAG, SECRET)          \
    X(S, REAL, wary, "How near that is", SENSE_RANGE, SECRET)                                   \
    X(S, INT, glare, "A lamp that is this bright is a threat too; 0 is none", RANGE(0, 15),     \
      SECRET)                                                                                   \
    X(S, REAL, smell, "Within this it needs no line of sight", SENSE_RANGE, SECRET)             \
    X(S, NAME, kin, "A tag of those that it herds with and calls to", .kind = KIND_TAG, SECRET) \
    X(S, REAL, earshot, "How far away they may be", SENSE_RANGE, SECRET)                        \
    X(S, REAL, reach, "The gap between two bodies at which it is at its target", RANGE(0, 16),  \
      SECRET)
DECLARE_COMPONENT(Senses, senses, SENSES_FIELDS);

typedef enum {
    STEER_STAND,
    STEER_WATCH,
    STEER_WANDER,
    STEER_HERD,
    STEER_GO,
    STEER_SEEK,
    STEER_FLEE,
    STEER_CIRCLE,
    STEER_DIVE,
    STEER_WATER,
    STEER_SHORE,
    STEER_PERCH,
    STEER_ROAM,
    STEER_KEEP
} SteerMode;
typedef enum { KEEPS_LAND, KEEPS_WATER, KEEPS_EITHER, KEEPS_BED } Keeps;

#define STEER_FIELDS(X, S)                                                                        \
    X(S, CHOICE, mode, "Where it tries to go", .choices = mode_names, SECRET)                     \
    X(S, REAL, speed, "Blocks a second", RANGE(0, 30), SECRET)                                    \
    X(S, REAL, turn, "Degrees a second", RANGE(1, 5400), SECRET)                                  \
    X(S, REAL, range, "How far it goes at a time, or the radius of a circle", RANGE(1, 32),       \
      SECRET)                                                                                     \
    X(S, REAL, height, "How far above the ground it flies", RANGE(0, 32), SECRET)                 \
    X(S, REAL, hop, "If above 0, it gets about on land by leaps this high", RANGE(0, 8), SECRET)  \
    X(S, REAL, recoil, "Blocks a second at which a blow sends it flying", RANGE(0, 30), SECRET)   \
    X(S, REAL, leash, "Further than this from its spot it has strayed", RANGE(1, 1000), SECRET)   \
    X(S, REAL, slack, "What a long leg of its route adds to that", RANGE(0, 1e10), SECRET)        \
    X(S, REAL, lean, "Degrees by which a diver's model may tip up or down", RANGE(0, 90), SECRET) \
    X(S, CHOICE, keeps, "What it keeps to", .choices = keeps_names, SECRET)                       \
    X(S, VEC3, spot, "A place that it remembers; at first, where it was made", ANYWHERE, SECRET)
DECLARE_COMPONENT(Steer, steer, STEER_FIELDS);

#define COURSE_FIELDS(X, S)                                                                      \
    X(S, CHOICE, mode, "What it was planned for", .choices = mode_names, SECRET)                 \
    X(S, VEC3, goal, "The point that it is making for", ANYWHERE, SECRET)                        \
    X(S, COUNT, review, "The tick at which it plans again", TICK_RANGE, SECRET)                  \
    X(S, BOOL, direct, "Nothing is between it and its target, so the goal follows that", SECRET) \
    X(S, BOOL, arrived, "It has got where it was going", SECRET)                                 \
    X(S, BOOL, stuck, "It has found no way there", SECRET)                                       \
    X(S, BOOL, flung, "It has leapt or been knocked, and has yet to come down", SECRET)
// What steering has worked out. Whatever steers is given one.
DECLARE_COMPONENT(Course, course, COURSE_FIELDS);

#define ATTACK_FIELDS(X, S)                                                                 \
    X(S, REAL, damage, "Of one blow", RANGE(0, 1e6), SECRET)                                \
    X(S, REAL, push, "Blocks a second that it gives its victim", RANGE(-30, 30), SECRET)    \
    X(S, REAL, drains, "The share of a craft's battery that it takes", RANGE(0, 1), SECRET) \
    X(S, REAL, holds, "Seconds for which it stalls a craft", RANGE(0, 60), SECRET)          \
    X(S, BOOL, armed, "It attacks as soon as it is at its target, once", SECRET)            \
    X(S, NAME, sound, "Of a blow that lands", .kind = KIND_SOUND, SECRET)                   \
    X(S, ENTITY, victim, "Whom a blow is about to land on", SECRET)
DECLARE_COMPONENT(Attack, attack, ATTACK_FIELDS);

#define GRIP_FIELDS(X, S)                         \
    X(S, ENTITY, load, "What it carries", SECRET) \
    X(S, VEC3, at, "Where: to its right, up and forward", RANGE(-4, 4), SECRET)
DECLARE_COMPONENT(Grip, grip, GRIP_FIELDS);

#define CARRIED_FIELDS(X, S) X(S, ENTITY, by, "Whose grip it is in", SECRET)
// Unlike what is `inside` something, it is still seen.
DECLARE_COMPONENT(Carried, carried, CARRIED_FIELDS);

#define LOOT_FIELDS(X, S) \
    X(S, NAMES, items, "One for each time that it is named", .kind = KIND_ARCHETYPE, SECRET)
DECLARE_COMPONENT(Loot, loot, LOOT_FIELDS);

extern const Family minds_family;
