// rules/attire/attire.h: what people look like.
#pragma once
#include "sim/commands.h"

#define LOOKS_FIELDS(X, S)                                   \
    X(S, INT, skin, "Which of the skin tones", RANGE(0, 5))  \
    X(S, INT, hair, "Which of the hair styles", RANGE(0, 7)) \
    X(S, INT, hair_color, "Which of the hair colours", RANGE(0, 7))
// A person who has it is drawn in layers, and not as their look's sprite.
DECLARE_COMPONENT(PersonLooks, looks, LOOKS_FIELDS);

// What each of those is called. They end with NULL.
extern const char *const attire_skin_names[];
extern const char *const attire_hair_names[];
extern const char *const attire_hair_color_names[];

#define ATTIRE_FIELDS(X, S)                                                \
    X(S, NAME, uniform, "The sheet of their clothes", .kind = KIND_SPRITE) \
    X(S, NAME, suit, "The garment over that", .kind = KIND_ARCHETYPE)      \
    X(S, NAME, belt, "The one at their waist", .kind = KIND_ARCHETYPE)     \
    X(S, NAME, back, "The one on their back", .kind = KIND_ARCHETYPE)      \
    X(S, NAME, head, "The one on their head", .kind = KIND_ARCHETYPE)
// What all can see of what a person wears. The garments follow their slots.
DECLARE_COMPONENT(Attire, attire, ATTIRE_FIELDS);

#define GARMENT_FIELDS(X, S)                                                                  \
    X(S, NAME, sprite, "Its sheet, which is laid over whoever wears it", .kind = KIND_SPRITE) \
    X(S, BOOL, covers, "On the head it hides the hair; as a suit, the uniform and hands", PLAIN)
DECLARE_COMPONENT(Garment, garment, GARMENT_FIELDS);

extern const Family attire_family;

// From the world's random stream.
PersonLooks attire_random_looks(Sim *sim);
// Shows what is worn, after a holder's slots have changed. It does nothing but to people.
void attire_refresh(Sim *sim, EntityRef person);
