// sim/components.h: the components that the simulation itself knows. Families of rules add theirs.
#pragma once
#include "sim/entities.h"

#define PLACE_FIELDS(X, S)                                            \
    X(S, VEC3, position, "The middle of its underside", ANYWHERE)     \
    X(S, REAL, yaw, "Degrees: 0 is north, 90 east", RANGE(-360, 360)) \
    X(S, REAL, pitch, "Degrees: positive is up", RANGE(-90, 90))
DECLARE_COMPONENT(Place, place, PLACE_FIELDS);

#define LABEL_FIELDS(X, S) X(S, TEXT, name, "Shown instead of its title", PLAIN)
DECLARE_COMPONENT(Label, label, LABEL_FIELDS);

// The widest that a body may be, which bounds how far a search for neighbours must look.
#define BODY_SIZE_LIMIT 6

#define BODY_FIELDS(X, S)                                                  \
    X(S, VEC3, size, "Width, height and depth", RANGE(0, BODY_SIZE_LIMIT)) \
    X(S, BOOL, solid, "Stops walkers", PLAIN)                              \
    X(S, BOOL, opaque, "Stops light and sight in its cell", PLAIN)
DECLARE_COMPONENT(Body, body, BODY_FIELDS);

typedef enum { SHAPE_BILLBOARD, SHAPE_BOX } Shape;

// The furthest that a picture may be moved from its entity.
#define LOOK_OFFSET_LIMIT 2

#define LOOK_FIELDS(X, S)                                                           \
    X(S, CHOICE, shape, "A billboard or a box", .choices = shape_names)             \
    X(S, NAME, sprite, "The billboard, or the box's front", .kind = KIND_SPRITE)    \
    X(S, NAME, back, "The box's back", .kind = KIND_SPRITE)                         \
    X(S, NAME, side, "The box's sides", .kind = KIND_SPRITE)                        \
    X(S, NAME, top, "The box's top and underside", .kind = KIND_SPRITE)             \
    X(S, NAME, overlay, "Drawn over the box's front and back", .kind = KIND_SPRITE) \
    X(S, NAME, marks, "Drawn over that", .kind = KIND_SPRITE)                       \
    X(S, NAME, lights, "Drawn over both, and glowing", .kind = KIND_SPRITE)         \
    X(S, BOOL, ajar, "The box's front is swung open", PLAIN)                        \
    X(S, BOOL, hollow, "Draws the box's inside too", PLAIN)                         \
    X(S, VEC3, size, "Width, height and depth", RANGE(0, 1))                        \
    X(S, VEC3, offset, "To its right, up and forward",                              \
      RANGE(-LOOK_OFFSET_LIMIT, LOOK_OFFSET_LIMIT))                                 \
    X(S, REAL, scale, "Shrinks a billboard", RANGE(0.05, 1))                        \
    X(S, REAL, glow, "The least brightness it is drawn with", RANGE(0, 1))          \
    X(S, REAL, fps, "Frames a second", RANGE(0, 60))                                \
    X(S, INT3, tint, "Multiplies its lights, or all if it has none", RANGE(0, 255))
DECLARE_COMPONENT(Look, look, LOOK_FIELDS);

#define MODEL_FIELDS(X, S)                                                                        \
    X(S, NAME, model, "What it is drawn as, in place of any look", .kind = KIND_MODEL)            \
    X(S, NAMES, variants, "What other varieties of it are drawn as", .kind = KIND_MODEL)          \
    X(S, REAL, scale, "Blocks for each unit of the model", RANGE(0.0001, 100))                    \
    X(S, REAL, spread, "How far varieties stray from that, as a share", RANGE(0, 0.9))            \
    X(S, INT, variety, "Which it is; if 0, that follows from its first yaw", RANGE(0, 255))       \
    X(S, INT3, tint, "Multiplies its dyed colours, or all if it has none", RANGE(0, 255))         \
    X(S, BOOL, paired, "It is drawn twice, back to back, as a kit's one-sided walls need", PLAIN) \
    X(S, TEXT, animation, "What it plays; if none, that follows from how it moves", PLAIN)        \
    X(S, REAL, speed, "How fast that is played", RANGE(0, 100))                                   \
    X(S, BOOL, once, "That stops at its end", PLAIN)
DECLARE_COMPONENT(ModelLook, model, MODEL_FIELDS);

#define LEAVES_FIELDS(X, S)                                   \
    X(S, BOOL, open, "Whether the halves slide apart", PLAIN) \
    X(S, REAL, seconds, "How long they travel", RANGE(0.01, 60))
DECLARE_COMPONENT(Leaves, leaves, LEAVES_FIELDS);

#define LIGHT_FIELDS(X, S)                                 \
    X(S, INT3, color, "Red, green and blue", RANGE(0, 15)) \
    X(S, BOOL, on, "Whether it shines", PLAIN)             \
    X(S, REAL, height, "How far above the position it is", RANGE(0, 16))
DECLARE_COMPONENT(Light, light, LIGHT_FIELDS);

#define TICK_RANGE RANGE(0, (double)ENTITY_LIMIT)

COMPONENT_FUNCTIONS(MachineRun, machine);

#define TIMER_FIELDS(X, S)                                                               \
    X(S, COUNTS, since, "By region: the tick its state was entered", TICK_RANGE, SECRET) \
    X(S, COUNTS, rule, "By region: its next timed rule plus one, or 0", SECRET)
// Only a machine with timed rules still to fire has one, so the others cost nothing.
DECLARE_COMPONENT(Timer, timer, TIMER_FIELDS);

#define WALKER_FIELDS(X, S)                                                                        \
    X(S, REAL, speed, "As a share of a person's", RANGE(0, 4))                                     \
    X(S, REAL, pace, "The share of that which its wounds leave it; the rules set it", RANGE(0, 1)) \
    X(S, BOOL, collides, "Whether other entities stop it", PLAIN)                                  \
    X(S, BOOL, flies, "It does not fall; a player goes where they look, fast", PLAIN)              \
    X(S, BOOL, swims, "In water it neither floats up nor is slowed", PLAIN)                        \
    X(S, BOOL, squeezes, "Others who walk do not stop it", PLAIN)
DECLARE_COMPONENT(Walker, walker, WALKER_FIELDS);

#define MOTION_FIELDS(X, S)                                                                 \
    X(S, VEC3, velocity, "Blocks a second", RANGE(-1000, 1000), SECRET)                     \
    X(S, VEC3, wish, "The velocity it goes at by itself; on foot, up is a jump",            \
      RANGE(-1000, 1000), SECRET)                                                           \
    X(S, VEC3, drift, "What wind or a belt adds to that; it dies away", RANGE(-1000, 1000)) \
    X(S, BOOL, bumped, "Whether its last step met something", SECRET)                       \
    X(S, INT, steered, "Ticks left until it moves by itself", RANGE(0, 1000), SECRET)
// A walker that is at rest has none, and sleeps.
DECLARE_COMPONENT(Motion, motion, MOTION_FIELDS);

#define INSIDE_FIELDS(X, S)                       \
    X(S, ENTITY, holder, "What it is in", SECRET) \
    X(S, INT, slot, "Which of its slots", RANGE(0, 255), SECRET)
// What has one is nowhere in space, and so is not seen, met or sent to anyone.
DECLARE_COMPONENT(Inside, inside, INSIDE_FIELDS);

#define HUM_FIELDS(X, S) \
    X(S, NAME, sound, "What it sounds like all the time, or none", .kind = KIND_SOUND)
DECLARE_COMPONENT(Hum, hum, HUM_FIELDS);

#define LINK_FIELDS(X, S) X(S, TEXT, channel, "Signals reach all else with the same one", SECRET)
DECLARE_COMPONENT(Wiring, wiring, LINK_FIELDS);

#define PLAYER_FIELDS(X, S) X(S, TEXT, key, "The fingerprint of the player's key", SECRET)
DECLARE_COMPONENT(Player, player, PLAYER_FIELDS);

// Takes its size from the world.
extern const FieldTable person_fields;
// Keeps its place, but nobody sees it or bumps into it: the body of a player who has left.
extern const FieldTable away_fields;
