#include "server/moderation/deeds.h"

#include "rules/blasts/blasts.h"
#include "rules/hands/hands.h"
#include "rules/health/health.h"
#include "rules/staff/undoing.h"

#include <stdio.h>

// Copied, since a deed may be the end of its doer.
typedef struct {
    Text name, key;
} Culprit;

// A fixture that a deed has made or removed.
typedef struct {
    EntityId id;
    NameId archetype;
    Int3 cell;
    Json *blueprint; // NULL if it was made
} Fixture;

typedef struct {
    Plane part;
    Int3 cell;
    PartState was;
} Touched;

typedef struct {
    Blotter blotter;
    Journal *journal;
    Table armers; // an explosive -> the Culprit who last had to do with it
    int depth;
    // The rest is about the outermost deed, if it is a player's.
    bool known;
    Culprit culprit;
    NameId means;  // what they hold, or the explosive
    EntityId used; // the fixture that they worked on
    Json *stock;   // or NULL
    Losses overwritten;
    VEC(Touched) touched;
    VEC(Fixture) fixtures;
    Table places; // a part of a cell -> its index in `touched`, plus one
    Buffer text, part, was, now;
} Deeds;

Entry deeds_entry(const Sim *sim, EntityRef doer, EntryKind kind) {
    const Player *player = player_of(sim->entities, doer);
    return (Entry){kind, .name = slice_of(sim_title(sim, doer)),
                   .key = slice_of(player ? player->key.bytes : ""),
                   .world = slice_of(world_name(sim)),
                   .cell = sim_cell(sim, items_root(sim, doer))};
}

static Entry culprits_entry(const Deeds *deeds, const Sim *sim, EntryKind kind, Int3 cell) {
    return (Entry){kind, .name = slice_of(deeds->known ? deeds->culprit.name.bytes : ""),
                   .key = slice_of(deeds->known ? deeds->culprit.key.bytes : ""),
                   .world = slice_of(world_name(sim)), .cell = cell};
}

static const char *archetype_name(const Sim *sim, NameId archetype) {
    return content_name(sim->content, KIND_ARCHETYPE, archetype);
}

// Its words are those in `text`, which it empties.
static void add(Deeds *deeds, const Sim *sim, Entry entry, NameId means) {
    if (means)
        buffer_print(&deeds->text, ", with %s", archetype_name(sim, means));
    entry.text = buffer_slice(&deeds->text);
    journal_add(deeds->journal, entry);
    deeds->text.count = 0;
}

// What the deed made and used up goes with its first change.
static void add_change(Deeds *deeds, const Sim *sim, Entry entry) {
    entry.seed = sim->state.seed;
    entry.stock = slice_of(deeds->stock ? json_text(deeds->stock) : "");
    add(deeds, sim, entry, deeds->means);
    json_object_put(deeds->stock);
    deeds->stock = NULL;
}

static void begin(Blotter *self, Sim *sim, EntityId id) {
    Deeds *deeds = (Deeds *)self;
    if (deeds->depth++)
        return;
    EntityRef doer = sim_find(sim, id);
    const Player *player = player_of(sim->entities, doer);
    const Culprit *armer = table_pointer(&deeds->armers, key_of(id));
    deeds->known = player || (armer && doer.slot);
    if (!deeds->known)
        return;
    EntityRef means = player ? hands_held(sim, doer) : doer;
    deeds->means = means.slot ? means.slot->archetype : 0;
    deeds->culprit = player ? (Culprit){.key = player->key} : *armer;
    if (player)
        snprintf(deeds->culprit.name.bytes, sizeof(Text), "%s", sim_title(sim, doer));
    sim->grid->overwritten = &deeds->overwritten;
}

// From the last write back to the first, which knows what there was before them all.
static void list_touched(Deeds *deeds, const Grid *grid) {
    for (size_t i = deeds->overwritten.count; i--;) {
        Loss loss = deeds->overwritten.items[i];
        Plane part = part_of_plane(loss.plane);
        if (!plane_is_built(loss.plane))
            continue;
        Key key = part_key(part, loss.cell);
        if (!table_number(&deeds->places, key)) {
            VEC_PUSH(&deeds->touched, (Touched){part, loss.cell, part_read(grid, part, loss.cell)});
            table_set_number(&deeds->places, key, deeds->touched.count);
        }
        Touched *touched = &deeds->touched.items[table_number(&deeds->places, key) - 1];
        touched->was.values[loss.plane - part] = loss.was;
    }
}

static void describe_part(Deeds *deeds, const Grid *grid, const Touched *touched, PartState now) {
    CellValue was = touched->was.values[0], is = now.values[0];
    const char *before = grid_name(grid, touched->part, was),
               *after = grid_name(grid, touched->part, is);
    if (was == is)
        buffer_print(&deeds->text, "changed the surface of %s", after);
    else if (was && is)
        buffer_print(&deeds->text, "turned %s into %s", before, after);
    else
        buffer_print(&deeds->text, "%s %s", was ? "removed" : "placed", was ? before : after);
    if (touched->part != PLANE_BLOCK && touched->part < PLANE_CONDUIT)
        buffer_print(&deeds->text, " (%s)", deeds->part.items);
}

static void add_part(Deeds *deeds, const Sim *sim, const Touched *touched) {
    PartState now = part_read(sim->grid, touched->part, touched->cell);
    if (part_states_equal(now, touched->was))
        return;
    deeds->part.count = deeds->was.count = deeds->now.count = 0;
    part_put_name(touched->part, &deeds->part);
    part_put_state(sim->grid, touched->part, touched->was, &deeds->was);
    part_put_state(sim->grid, touched->part, now, &deeds->now);
    describe_part(deeds, sim->grid, touched, now);
    Entry entry = culprits_entry(deeds, sim, ENTRY_CHANGE, touched->cell);
    entry.part = buffer_slice(&deeds->part);
    entry.was = buffer_slice(&deeds->was);
    entry.now = buffer_slice(&deeds->now);
    add_change(deeds, sim, entry);
}

static void add_fixture(Deeds *deeds, const Sim *sim, const Fixture *fixture) {
    const char *name = archetype_name(sim, fixture->archetype);
    Entry entry = culprits_entry(deeds, sim, ENTRY_CHANGE, fixture->cell);
    entry.part = slice_of(PART_FIXTURE);
    entry.entity = fixture->id;
    *(fixture->blueprint ? &entry.was : &entry.now) = slice_of(name);
    entry.blueprint = slice_of(fixture->blueprint ? json_text(fixture->blueprint) : "");
    buffer_print(&deeds->text, "%s %s", fixture->blueprint ? "removed" : "placed", name);
    add_change(deeds, sim, entry);
}

static void add_work(Deeds *deeds, const Sim *sim, EntityRef fixture) {
    Entry entry = culprits_entry(deeds, sim, ENTRY_CHANGE, sim_cell(sim, fixture));
    entry.part = slice_of(PART_WORK);
    entry.entity = fixture.id;
    buffer_print(&deeds->text, "worked on %s", archetype_name(sim, fixture.slot->archetype));
    add_change(deeds, sim, entry);
}

static void end(Blotter *self, Sim *sim) {
    Deeds *deeds = (Deeds *)self;
    if (--deeds->depth || !deeds->known)
        return;
    sim->grid->overwritten = NULL;
    list_touched(deeds, sim->grid);
    for (size_t i = deeds->touched.count; i--;)
        add_part(deeds, sim, &deeds->touched.items[i]);
    VEC_EACH (fixture, &deeds->fixtures) {
        EntityRef made = sim_find(sim, fixture->id);
        if (made.slot)
            fixture->cell = sim_cell(sim, made);
        if (fixture->blueprint || undoing_is_fixture(sim, made))
            add_fixture(deeds, sim, fixture);
        json_object_put(fixture->blueprint);
    }
    if (deeds->stock && undoing_is_fixture(sim, sim_find(sim, deeds->used)))
        add_work(deeds, sim, sim_find(sim, deeds->used));
    json_object_put(deeds->stock);
    deeds->stock = NULL;
    deeds->known = false;
    deeds->used = 0;
    // A blast's worth of these is not kept for the next blow.
    VEC_FREE(&deeds->overwritten);
    VEC_FREE(&deeds->touched);
    VEC_FREE(&deeds->fixtures);
    table_free(&deeds->places);
    deeds->places = (Table){0};
}

static void forget_armer(Deeds *deeds, EntityId explosive) {
    free(table_pointer(&deeds->armers, key_of(explosive)));
    table_remove(&deeds->armers, key_of(explosive));
}

static void note_armer(Deeds *deeds, const Sim *sim, EntityRef entity) {
    if (!explosive_of(sim->entities, entity))
        return;
    forget_armer(deeds, entity.id);
    if (deeds->known)
        table_set_pointer(&deeds->armers, key_of(entity.id),
                          memory_copy(&deeds->culprit, sizeof deeds->culprit));
}

static void note_removal(Deeds *deeds, const Sim *sim, EntityRef entity) {
    forget_armer(deeds, entity.id);
    if (deeds->known && undoing_is_fixture(sim, entity))
        VEC_PUSH(&deeds->fixtures,
                 (Fixture){entity.id, entity.slot->archetype, sim_cell(sim, entity),
                           undoing_blueprint(sim, entity, entity.id == deeds->used)});
}

// Only those in which a player has a part, and which are on something alive.
static void note_attack(Deeds *deeds, const Sim *sim, const BlameNote *note) {
    EntityRef victim = note->entity, by = sim_find(sim, note->by);
    const Player *player = player_of(sim->entities, victim);
    if (!(deeds->known || (by.slot && player)) || item_of(sim->entities, victim) ||
        !walker_of(sim->entities, victim) || !health_of(sim->entities, victim))
        return;
    Entry entry = deeds->known ? culprits_entry(deeds, sim, ENTRY_ATTACK, int3(0, 0, 0))
                               : deeds_entry(sim, by, ENTRY_ATTACK);
    entry.cell = sim_cell(sim, items_root(sim, victim));
    entry.victim = slice_of(player ? player->key.bytes : "");
    buffer_print(&deeds->text, "hit %s for %.0f %s", sim_title(sim, victim), note->amount,
                 note->text);
    add(deeds, sim, entry, deeds->known ? deeds->means : 0);
}

static void note_use(Deeds *deeds, const Sim *sim, const BlameNote *note) {
    note_armer(deeds, sim, note->entity);
    if (!deeds->known)
        return;
    const Player *player = player_of(sim->entities, note->entity);
    Entry entry =
        culprits_entry(deeds, sim, ENTRY_USE, sim_cell(sim, items_root(sim, note->entity)));
    entry.victim = slice_of(player ? player->key.bytes : "");
    deeds->used = note->entity.id;
    buffer_print(&deeds->text, "%s: %s", sim_title(sim, note->entity), note->text);
    add(deeds, sim, entry, 0);
}

static void note_stock(Deeds *deeds, const Sim *sim, const BlameNote *note) {
    deeds->stock = deeds->stock ? deeds->stock : json_object_new_object();
    deeds_tally(deeds->stock, archetype_name(sim, note->item), (int64_t)note->amount);
}

static void take_note(Blotter *self, Sim *sim, const BlameNote *note) {
    Deeds *deeds = (Deeds *)self;
    switch (note->kind) {
    case NOTE_MADE:
        if (deeds->known)
            VEC_PUSH(&deeds->fixtures,
                     (Fixture){.id = note->entity.id, .archetype = note->entity.slot->archetype});
        break;
    case NOTE_REMOVING:
        note_removal(deeds, sim, note->entity);
        break;
    case NOTE_HURT:
        note_attack(deeds, sim, note);
        break;
    case NOTE_USED:
        note_use(deeds, sim, note);
        break;
    case NOTE_STOCK:
        if (deeds->known && note->item)
            note_stock(deeds, sim, note);
        break;
    case NOTE_SET_OFF:
        note_armer(deeds, sim, note->entity);
        break;
    case NOTE_BLAST:
        buffer_print(&deeds->text, "an explosion of radius %g", note->amount);
        add(deeds, sim, culprits_entry(deeds, sim, ENTRY_BLAST, note->cell),
            deeds->known ? deeds->means : 0);
    }
}

Blotter *deeds_create(Journal *journal) {
    Deeds *deeds = NEW(Deeds);
    deeds->blotter = (Blotter){begin, end, take_note};
    deeds->journal = journal;
    return &deeds->blotter;
}

void deeds_destroy(Blotter *blotter) {
    Deeds *deeds = (Deeds *)blotter;
    table_free_pointers(&deeds->armers);
    VEC_FREE(&deeds->text);
    VEC_FREE(&deeds->part);
    VEC_FREE(&deeds->was);
    VEC_FREE(&deeds->now);
    free(deeds);
}

void deeds_tally(Json *stock, const char *item, int64_t amount) {
    amount += json_object_get_int64(json_object_object_get(stock, item));
    json_object_object_add(stock, item, json_object_new_int64(amount));
}
