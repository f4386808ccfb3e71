// client/dolls.h: a person as layers of skin, hair and clothes.
#pragma once
#include "client/figures.h"
#include "sim/sim.h"

struct PersonLooks;

// What a person looks like from one side.
typedef struct {
    size_t count;
    Ply plies[10]; // from the back to the front
} Doll;

// Standing, with nothing over their uniform, which may be 0.
Doll dolls_standing(const Content *content, const struct PersonLooks *looks, NameId uniform,
                    SpriteView view);
// The sheet that shows most of what a person wears, or 0 if they are not drawn in layers.
NameId dolls_clothes(const Sim *sim, EntityRef person);
// Draws a person who has looks, or who lies on the floor. Fails if their look will do instead.
bool dolls_add(Scene *scene, const Lights *lights, Crops *crops, const Sim *sim, EntityRef person,
               const Subject *subject);
