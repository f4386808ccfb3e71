// The land's things are entities only near people. So an explorer leaves nothing behind to store.
#include "rules/land/nature.h"

#include "rules/items/items.h"
#include "sim/hash.h"

// In chunks: things are made this near to someone, and taken back when nobody is within one more.
enum { WAKING_REACH = 1 };

static uint64_t hash_of(Sim *sim, EntityRef entity) {
    return sim_hash_entity(sim, entity, &wild_fields);
}

static void forget(Sim *sim, Int3 cell) {
    table_remove(&sim->nature->wild, int3_key(cell));
    if (!sim->nature->retiring)
        grid_set(sim->grid, PLANE_TAKEN, cell, 1);
}

static void tame(Sim *sim, EntityRef entity) {
    forget(sim, wild_of(sim->entities, entity)->cell);
    wild_drop(sim->entities, entity);
}

void wild_note(Sim *sim, EntityRef entity) {
    const Wild *wild = wild_of(sim->entities, entity);
    if (!wild)
        return;
    table_set_number(&nature_of(sim)->wild, int3_key(wild->cell), entity.id);
    if (inside_of(sim->entities, entity) || walker_of(sim->entities, entity) ||
        vec3_distance(place_of(sim->entities, entity)->position, cell_foot(wild->cell)) > 0)
        VEC_PUSH(&sim->nature->noted, entity.id);
}

void wild_removing(Sim *sim, EntityRef entity) {
    const Wild *wild = wild_of(sim->entities, entity);
    if (wild && nature_of(sim))
        forget(sim, wild->cell);
}

void wild_settle(Sim *sim) {
    VEC_EACH (id, &sim->nature->noted)
        if (wild_of(sim->entities, sim_find(sim, *id)))
            tame(sim, sim_find(sim, *id));
    sim->nature->noted.count = 0;
}

static const LandThings *things_of(Sim *sim, Int3 column) {
    sim->nature->things.count = 0;
    land_things(sim->grid->land, grid_survey(sim->grid, column), &sim->nature->things);
    return &sim->nature->things;
}

static EntityRef entity_of(const Sim *sim, const LandThing *thing) {
    EntityRef entity = sim_find(sim, table_number(&sim->nature->wild, int3_key(thing->cell)));
    return wild_of(sim->entities, entity) ? entity : (EntityRef){0};
}

static EntityRef make(Sim *sim, const LandThing *thing) {
    EntityRef entity = sim_spawn(sim, thing->archetype,
                                 (Place){cell_foot(thing->cell), land_thing_yaw(thing), 0}, NULL);
    *wild_add(sim->entities, entity) = (Wild){thing->cell, hash_of(sim, entity)};
    wild_note(sim, entity);
    return entity;
}

static void wake(Sim *sim, Int3 column) {
    table_set_number(&sim->nature->awake, int3_key(column), 1);
    VEC_EACH (thing, things_of(sim, column))
        if (!entity_of(sim, thing).slot && land_thing_stands(sim->grid, thing) &&
            sim_check_cell(sim, thing->cell, &(Error){""}))
            make(sim, thing);
}

static void retire(Sim *sim, EntityRef entity) {
    if (wild_of(sim->entities, entity)->hash != hash_of(sim, entity) ||
        container_of(sim->entities, entity)) {
        tame(sim, entity);
        return;
    }
    sim->nature->retiring = true;
    sim_remove(sim, entity.id);
    sim->nature->retiring = false;
}

static Int3 column_of(Int3 chunk) {
    return int3(chunk.x, 0, chunk.z);
}

static void list_columns(const Nature *nature, int32_t reach, Table *columns) {
    VEC_EACH (chunk, &nature->people) {
        Cells near = cells_around(column_of(*chunk), reach);
        near.min.y = near.max.y = 0;
        BOX_EACH (column, near)
            table_set_number(columns, int3_key(column), 1);
    }
}

void wild_step(Sim *sim) {
    Nature *nature = sim->nature;
    Table *kept = &nature->kept;
    table_clear(kept);
    list_columns(nature, WAKING_REACH + 1, kept);
    for (Cursor each = entities_with(sim->entities, &wild_fields); cursor_next(&each);)
        if (!table_find(kept, int3_key(column_of(int3_shift(
                                  wild_of(sim->entities, each.entity)->cell, CHUNK_BITS)))))
            retire(sim, each.entity);
    TABLE_EACH (entry, kept)
        entry->number = 1 + table_number(&nature->awake, entry->key);
    table_clear(&nature->awake);
    TABLE_EACH (entry, kept)
        if (entry->number > 1)
            table_set_number(&nature->awake, entry->key, 1);
    VEC_EACH (chunk, &nature->people) {
        Cells near = cells_around(column_of(*chunk), WAKING_REACH);
        near.min.y = near.max.y = 0;
        BOX_EACH (column, near)
            if (!table_find(&nature->awake, int3_key(column)))
                wake(sim, column);
    }
}

// A thing that is built over or dug under becomes the world's own, and an item falls.
void wild_disturb(Sim *sim, Cells cells) {
    Int3 column = column_of(int3_shift(cells.min, CHUNK_BITS));
    table_remove(&sim->nature->awake, int3_key(column));
    if (!sim->nature->wild.count)
        return;
    VEC_EACH (thing, things_of(sim, column)) {
        EntityRef entity = entity_of(sim, thing);
        if (!entity.slot || land_thing_stands(sim->grid, thing))
            continue;
        tame(sim, entity);
        if (item_of(sim->entities, entity))
            items_loosen(sim, entity);
    }
}

static int compare_chunks(const void *first, const void *second) {
    return int3_compare(*(const Int3 *)first, *(const Int3 *)second);
}

// Visits the things that stand in touched chunks, in an order that depends only on where they are.
static void each_in_touched(Sim *sim, void (*visit)(Sim *, const LandThing *)) {
    VEC(Int3) touched = {0};
    TABLE_EACH (entry, &sim->grid->chunks)
        if (((const Chunk *)entry->pointer)->touched)
            VEC_PUSH(&touched, int3_from_key(entry->key));
    VEC_SORT(&touched, compare_chunks);
    VEC_EACH (at, &touched)
        VEC_EACH (thing, things_of(sim, *at))
            if (cells_contain(chunk_cells(*at), thing->cell) &&
                sim_check_cell(sim, thing->cell, &(Error){""}) &&
                land_thing_stands(sim->grid, thing))
                visit(sim, thing);
    VEC_FREE(&touched);
}

static void keep(Sim *sim, const LandThing *thing) {
    EntityRef entity = entity_of(sim, thing);
    tame(sim, entity.slot ? entity : make(sim, thing));
}

void wild_uproot(Sim *sim) {
    each_in_touched(sim, keep);
    for (Cursor each = entities_with(sim->entities, &wild_fields); cursor_next(&each);)
        retire(sim, each.entity);
    table_clear(&sim->nature->awake);
}

static void strike_out(Sim *sim, const LandThing *thing) {
    grid_set(sim->grid, PLANE_TAKEN, thing->cell, 1);
}

void wild_keep_out(Sim *sim) {
    each_in_touched(sim, strike_out);
}
