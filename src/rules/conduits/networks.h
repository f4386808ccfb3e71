// rules/conduits/networks.h: what a world remembers of its networks, for this folder only.
#pragma once
#include "rules/conduits/conduits.h"

typedef struct Networks {
    Table ties;    // spot -> its mesh's number + 1 in the high half, and its index in the low
    Meshes meshes; // by number; NULL where there is none
    VEC(uint32_t) free_numbers;
    Table junctions;      // entity -> how it last parted its piece
    Table junction_cells; // cell -> how many stand in it
    Boxes pending, changes;
    Meshes broken;
} Networks;

Networks *networks_of(Sim *sim);
void networks_settle(Sim *sim);
void networks_destroy(Sim *sim);

// In ports.c. The links of a piece that no junction parts.
uint32_t ports_links(const Sim *sim, Spot spot);
void ports_note(Sim *sim, EntityRef entity);
void ports_forget(Sim *sim, EntityRef entity);
