// rules/repairs/repairs.h: what engineers have to mend. Where there are NPCs, a lost wall, floor or
// window that lets the air out leaves a note with the archetype `notes/breach`, and a lost cable
// one with `notes/broken_cable`.
#pragma once
#include "sim/commands.h"

enum { DAMAGE_LIMIT = 1000 };

#define DAMAGE_FIELDS(X, S)                                                            \
    X(S, NAME, block, "What was there", .kind = KIND_BLOCK, SECRET)                    \
    X(S, BOOL, pane, "That was a pane, on `face`", SECRET)                             \
    X(S, CHOICE, face, "As that says", .choices = face_names, SECRET)                  \
    X(S, NAME, conduit, "Or the conduit that was there", .kind = KIND_CONDUIT, SECRET) \
    X(S, COUNT, shunned, "The tick until which nobody tries it again", TICK_RANGE, SECRET)
// It goes once its cell is whole again, whoever has seen to that.
DECLARE_COMPONENT(Damage, damage, DAMAGE_FIELDS);

extern const Family repairs_family;

bool repairs_is_mended(const Sim *sim, EntityRef note);
