// rules/staff/blame.h: tells a host who did what. Nothing comes back from it, so a world goes on
// the same whether or not anyone is listening.
#pragma once
#include "sim/worlds.h"

typedef enum {
    NOTE_MADE,
    NOTE_REMOVING,
    NOTE_HURT,
    NOTE_USED,
    NOTE_STOCK,
    NOTE_SET_OFF,
    NOTE_BLAST
} NoteKind;

typedef struct {
    NoteKind kind;
    EntityRef entity; // what it is about; none for stock or a blast
    double amount;    // damage; a blast's radius; or items made, and less than 0 if used up
    Int3 cell;        // of a blast
    NameId item;
    const char *text; // the kind of damage, or the label of a use
    EntityId by;      // who hurt it, if that is not the deed's doer; or 0
} BlameNote;

typedef struct Blotter {
    // All that changes between these two is the doing of a person or of an explosive. They nest.
    void (*begin)(struct Blotter *self, Sim *sim, EntityId doer);
    void (*end)(struct Blotter *self, Sim *sim);
    void (*note)(struct Blotter *self, Sim *sim, const BlameNote *note);
} Blotter;

static inline void blame_begin(Sim *sim, EntityId doer) {
    if (sim->worlds->blotter)
        sim->worlds->blotter->begin(sim->worlds->blotter, sim, doer);
}

static inline void blame_end(Sim *sim) {
    if (sim->worlds->blotter)
        sim->worlds->blotter->end(sim->worlds->blotter, sim);
}

static inline void blame_note(Sim *sim, BlameNote note) {
    if (sim->worlds->blotter)
        sim->worlds->blotter->note(sim->worlds->blotter, sim, &note);
}
