// rules/hands/hands.h: what a person does to things. All of it is checked for reach and a clear
// line.
#pragma once
#include "rules/items/items.h"
#include "sim/aim.h"
#include "sim/commands.h"

typedef enum { GESTURE_NONE, GESTURE_USE, GESTURE_SWING, GESTURE_KICK } Gesture;
extern const char *const gesture_names[];

#define HANDS_FIELDS(X, S)                                                                   \
    X(S, INT, selected, "The hotbar slot that is held", RANGE(0, HOTBAR_SLOTS - 1))          \
    X(S, NAME, held, "What is in that slot, for all to see", .kind = KIND_ARCHETYPE)         \
    X(S, NAME, picture, "Its sprite, which may not be its archetype's", .kind = KIND_SPRITE) \
    X(S, CHOICE, gesture, "What they last did", .choices = gesture_names)                    \
    X(S, COUNT, gesture_tick, "When", TICK_RANGE)
DECLARE_COMPONENT(Hands, hands, HANDS_FIELDS);

typedef enum {
    ORDER_TAKE,   // picks `target` up
    ORDER_ACT,    // sends `event` to `target`
    ORDER_BUILD,  // does `step` to `cell` and `face`
    ORDER_EAT,    // eats or drinks what is held
    ORDER_DRINK,  // drinks from the liquid in `cell`
    ORDER_SELECT, // holds the hotbar's `slot`
    ORDER_MOVE,   // moves `amount` (0 is all) of the carried item `target` to `slot` of `holder`
    ORDER_DROP,   // drops `amount` of the carried item `target`, or of what is held if that is 0
    ORDER_THROW,  // the same, hard
    ORDER_SWING,  // swings what is held, at `target` if that is not 0
    ORDER_KICK,   // kicks, at `target` if that is not 0
    ORDER_MARK,   // gives the waypoint `target` a `name`, a `color` and perhaps a `beacon`
    ORDER_PUT,    // stands one of what is held where they look
} OrderKind;
extern const char *const order_names[];

#define ORDER_FIELDS(X, S)                                                              \
    X(S, ENTITY, entity, "Who does it; the server fills this in", PLAIN)                \
    X(S, CHOICE, kind, "An OrderKind", .choices = order_names)                          \
    X(S, ENTITY, target, "What it is done to", PLAIN)                                   \
    X(S, NAME, event, "For act", .kind = KIND_EVENT)                                    \
    X(S, NAME, step, "For build", .kind = KIND_STEP)                                    \
    X(S, INT3, cell, "For build", ANYWHERE)                                             \
    X(S, CHOICE, face, "For build", .choices = face_names)                              \
    X(S, ENTITY, holder, "For move: the person, or a container that they carry", PLAIN) \
    X(S, INT, slot, "For select and move", RANGE(0, SLOT_LIMIT - 1))                    \
    X(S, INT, amount, "For move, drop and throw", RANGE(0, 1000))                       \
    X(S, SLICE, name, "For mark", PLAIN)                                                \
    X(S, INT3, color, "For mark", RANGE(0, 255))                                        \
    X(S, BOOL, beacon, "For mark", PLAIN)
// A refusal's message is for the player.
DECLARE_COMMAND(Order, order, ORDER_FIELDS);

#define WORK_FIELDS(X, S)                                            \
    X(S, TEXT, label, "What is being done", PLAIN)                   \
    X(S, COUNT, began, "The tick it began", TICK_RANGE)              \
    X(S, COUNT, ends, "The tick it will be done", TICK_RANGE)        \
    X(S, VEC3, spot, "Where the worker must stay", ANYWHERE, SECRET) \
    X(S, ENTITY, tool, "What they must keep hold of", SECRET)        \
    X(S, ENTITY, target, "As in the order", SECRET)                  \
    X(S, NAME, event, "As in the order", .kind = KIND_EVENT, SECRET) \
    X(S, NAME, step, "As in the order", .kind = KIND_STEP, SECRET)   \
    X(S, INT3, cell, "As in the order", ANYWHERE, SECRET)            \
    X(S, CHOICE, face, "As in the order", .choices = face_names, SECRET)
// A person has one while they do something that takes time.
DECLARE_COMPONENT(Work, work, WORK_FIELDS);

extern const Family hands_family;

// Its slot is NULL if the hand is empty.
EntityRef hands_held(const Sim *sim, EntityRef person);
// Where something that is put down would stand. Fails unless that is level and within reach.
bool hands_find_spot(const Sim *sim, EntityRef person, Vec3 eye, Vec3 direction, Vec3 *spot);
// Fails, saying why, for someone who is prone or cuffed.
bool hands_require_able(const Sim *sim, EntityRef person, Error *error);
Vec3 hands_eye(const Sim *sim, EntityRef person);
void hands_gesture(Sim *sim, EntityRef person, Gesture gesture);
// How many times faster than by hand they do a task, with what they hold.
double hands_pace(const Sim *sim, EntityRef person, const Task *task);
// Shows what is in the hand, after its slots have changed. It does nothing to what has no hands.
void hands_refresh(Sim *sim, EntityRef person);

// Something that a person could do to what they look at.
typedef struct {
    Order order;
    const char *label;   // "Weld shut"
    const char *refusal; // why it will not work, if that can be seen beforehand; or NULL
    bool by_hand;        // for the use key; otherwise it is done with what is held
    const char *needs;   // the tag of a tool that they do not hold, or NULL if they can do it now
} Offer;

enum { OFFER_LIMIT = 24 };
typedef struct {
    size_t count;
    Offer items[OFFER_LIMIT];
} Offers;

// Lists what is within reach of `aim`, the likeliest first. It works on a client's copy too.
void offers_list(const Sim *sim, EntityRef person, Vec3 eye, Vec3 direction, const Aim *aim,
                 Offers *offers);
