// import/dmm_sources.h: keeps the path and edits of every object in the map, as `source.text`. An
// entity has its own. What has no entity, or is too long for it, goes into notes on its tile.
#pragma once
#include "import/dmm_plan.h"

typedef struct {
    const Plan *plan;
    NameId note; // the archetype, or 0 if the packs have none
    Table known; // overrides that say only this, by a hash of their text
    Buffer text;
} Sources;

Sources sources_begin(const Plan *plan);
void sources_free(Sources *sources);

// Takes over the overrides of an atom's entity, which may be NULL, and returns them with its
// source.
Json *sources_add(Sources *sources, const DmmAtom *atom, Json *overrides);
// For a thing that was left out after all.
void sources_note_atom(Sources *sources, const DmmAtom *atom, Int3 cell);
// For the objects of every tile that are not among its things.
void sources_note_rest(Sources *sources);
