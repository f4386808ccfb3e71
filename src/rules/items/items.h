// rules/items/items.h: things that are carried, and what holds them. An item is an entity; one that
// is in a slot has `inside`, and is nowhere in space.
#pragma once
#include "sim/commands.h"

// A person's slots: the hotbar, the rest of the 40, and then what they wear.
enum { HOTBAR_SLOTS = 8, POCKET_SLOTS = 40, PERSON_SLOTS = POCKET_SLOTS + 5, SLOT_LIMIT = 64 };
typedef enum { WEAR_NOWHERE, WEAR_CARD, WEAR_HEAD, WEAR_BACK, WEAR_BELT, WEAR_SUIT } Wear;

static inline int32_t wear_slot(Wear wear) {
    return POCKET_SLOTS + (int32_t)wear - 1;
}
extern const char *const wear_names[];
// A bag in a bag in a locker is three deep.
enum { NESTING_DEPTH_LIMIT = 8 };

#define ITEM_FIELDS(X, S)                                                  \
    X(S, INT, amount, "How many there are", RANGE(1, 1000))                \
    X(S, INT, stack, "How many fit in one slot", RANGE(1, 1000))           \
    X(S, NAMES, modifiers, "Such as cooked or wet", .kind = KIND_MODIFIER) \
    X(S, CHOICE, wear, "Where it can be worn", .choices = wear_names)
DECLARE_COMPONENT(Item, item, ITEM_FIELDS);

#define GUISE_FIELDS(X, S)                                                        \
    X(S, NAME, modifier, "An item that is made with this", .kind = KIND_MODIFIER) \
    X(S, NAME, sprite, "Has this picture instead", .kind = KIND_SPRITE)
DECLARE_COMPONENT(Guise, guise, GUISE_FIELDS);

#define TOOL_FIELDS(X, S) \
    X(S, REAL, speed, "How many times faster the work is that it helps", RANGE(1, 100))
DECLARE_COMPONENT(Tool, tool, TOOL_FIELDS);

#define CONTAINER_FIELDS(X, S)                                         \
    X(S, INT, slots, "How many things it holds", RANGE(1, SLOT_LIMIT)) \
    X(S, NAMES, starts_with, "What is in it when it is made", .kind = KIND_ARCHETYPE, SECRET)
DECLARE_COMPONENT(Container, container, CONTAINER_FIELDS);

#define CARD_FIELDS(X, S) X(S, NAMES, access, "What it opens", .kind = KIND_ACCESS, SECRET)
DECLARE_COMPONENT(Card, card, CARD_FIELDS);

#define READER_FIELDS(X, S)                                                \
    X(S, NAMES, all, "A card must have all of these", .kind = KIND_ACCESS) \
    X(S, NAMES, any, "And one of these, if there are any", .kind = KIND_ACCESS)
DECLARE_COMPONENT(CardReader, reader, READER_FIELDS);

#define PASS_FIELDS(X, S)                                            \
    X(S, BOOL, suspended, "No card opens anything for them", SECRET) \
    X(S, COUNTS, doors, "Entities that admit them whatever their card", SECRET)
DECLARE_COMPONENT(Pass, pass, PASS_FIELDS);

#define GIVE_FIELDS(X, S)                                                       \
    X(S, ENTITY, entity, "Who or what gets them", PLAIN)                        \
    X(S, TEXT, item, "An archetype, with modifiers as in salmon+cooked", PLAIN) \
    X(S, INT, amount, "How many", RANGE(1, 64000))
DECLARE_COMMAND(Give, give, GIVE_FIELDS);

extern const Family items_family;

// Its slot is NULL if that slot is empty.
EntityRef items_in_slot(const Sim *sim, EntityId holder, int32_t slot);
// The outermost thing that holds it, or itself.
EntityRef items_root(const Sim *sim, EntityRef entity);
// Where that is.
Vec3 items_position(const Sim *sim, EntityRef entity);
// Whether it is `holder`, or is in it at any depth.
bool items_within(const Sim *sim, EntityRef entity, EntityId holder);

// Moves `amount` of an item, or all of it if that is 0, into one slot. It joins a like stack there,
// and trades places with anything else. Fails having changed nothing.
bool items_move(Sim *sim, EntityRef item, int32_t amount, EntityRef holder, int32_t slot,
                Error *error);
// Onto like stacks, and then into the first empty slot. Fails, changing nothing, unless all fits.
bool items_stow(Sim *sim, EntityRef item, EntityRef holder, Error *error);
// Takes `amount` off a stack as an entity of its own, in no slot; 0 or all of it gives the item
// itself.
EntityRef items_split(Sim *sim, EntityRef item, int32_t amount);
// These two check nothing. The slot must be empty.
void items_put(Sim *sim, EntityRef item, EntityRef holder, int32_t slot);
void items_take_out(Sim *sim, EntityRef item);
// Takes it out of whatever holds it and leaves it there, as on a shelf.
void items_place(Sim *sim, EntityRef item, Vec3 position);
// Takes it out of whatever holds it and lets it fall from there.
void items_release(Sim *sim, EntityRef item, Vec3 position, Vec3 velocity);
// The same for all that a holder has in it.
void items_tip_out(Sim *sim, EntityRef holder, Vec3 position, Vec3 velocity);
// Stows it; or if it does not fit, or there is no holder, lets it fall from there.
void items_hand_to(Sim *sim, EntityRef item, EntityRef holder, Vec3 position);
// Puts an item or a person into the first empty slot of a holder, if there is one.
void items_shut_in(Sim *sim, EntityRef entity, EntityRef holder);
// Makes an item that has lain still so far ready to move.
void items_loosen(Sim *sim, EntityRef entity);
// The items and walkers whose position is in the box, in the order of their numbers.
void items_find_loose(const Sim *sim, Cells cells, EntityIds *found);
// Makes items in a holder. What does not fit, or all of it if there is no holder, falls at
// `position`.
void items_make(Sim *sim, NameId archetype, int32_t amount, NameList modifiers, EntityRef holder,
                Vec3 position);
void items_use_up(Sim *sim, EntityRef item, int32_t amount);
// NULL if the archetype is no item.
const Item *items_defaults(const Sim *sim, NameId archetype);
// How many of an item would fit.
int32_t items_room(const Sim *sim, EntityRef holder, NameId archetype, NameList modifiers);
// Whether it is a card with that access.
bool items_grant(const Sim *sim, EntityRef item, NameId access);
// The same for the one that a person wears or holds.
bool items_entitle(const Sim *sim, EntityRef person, NameId access);
// Whether its reader passes the card that the actor wears, or the one in their hand.
bool items_admit(const Sim *sim, EntityRef entity, EntityRef actor);
// Appends "salmon+cooked".
void items_name(const Content *content, NameId archetype, const NameList *modifiers, Buffer *out);
