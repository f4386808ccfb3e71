#include "rules/crew/floors.h"

#include "rules/air/air.h"
#include "rules/ladders/ladders.h"

#include <xxhash.h>

// What a person keeps clear on each side.
#define ELBOW_ROOM 0.005
// Past this many, they are all forgotten.
enum { DECK_LIMIT = 1024 };

const Face level_faces[4] = {FACE_WEST, FACE_EAST, FACE_NORTH, FACE_SOUTH};

typedef enum { ROLE_NONE, ROLE_SOLID, ROLE_DOOR, ROLE_LADDER } Role;

void floors_free(Floors *floors) {
    table_free_pointers(&floors->decks);
    table_free(&floors->furniture);
    *floors = (Floors){0};
}

static Role role_of(const Sim *sim, EntityRef entity) {
    const Entities *entities = sim->entities;
    if (walker_of(entities, entity) || inside_of(entities, entity) ||
        entity_has(entities, entity, &away_fields))
        return ROLE_NONE;
    if (leaves_of(entities, entity) || entity_has(entities, entity, &seal_fields))
        return ROLE_DOOR;
    const Body *body = body_of(entities, entity);
    return body && body->solid ? ROLE_SOLID : ladder_of(entities, entity) ? ROLE_LADDER : ROLE_NONE;
}

static uint64_t signature_of(Role role, const Box *box) {
    return role ? XXH3_64bits_withSeed(box, sizeof *box, role) | 1 : 0;
}

Box floors_passage(const Sim *sim, Int3 cell, Face face, double length) {
    Box box = box_grow(box_standing(cell_foot(cell), sim->kind->person_size), ELBOW_ROOM);
    box.min.y += 0.05;
    box.max.y -= 0.05;
    (face_sign(face) > 0 ? &box.max : &box.min)->on[face_axis(face)] += length * face_sign(face);
    return box;
}

static uint16_t tile_of_grid(const Sim *sim, Int3 cell) {
    const Grid *grid = sim->grid;
    bool floored =
        grid_solid(grid, int3_step(cell, FACE_BOTTOM)) || grid_pane(grid, cell, FACE_BOTTOM);
    // Only the lowest floor of a bounded world bears people where it is missing.
    if (!floored && !(sim->state.height && cell.y == 1))
        return TILE_BLOCKED | TILE_HOLE;
    uint16_t tile = floored ? 0 : TILE_HOLE;
    for (int32_t up = 0; up < sim->kind->person_size.y; up++, cell.y++) {
        if (grid_solid(grid, cell) || grid_liquid(grid, cell))
            return TILE_BLOCKED;
        for (size_t i = 0; i < COUNT_OF(level_faces); i++)
            tile |= (uint16_t)((grid_pane(grid, cell, level_faces[i]) != 0) << level_faces[i]);
    }
    return tile;
}

static uint16_t tile_of_furniture(const Sim *sim, Role role, Box box, Int3 cell) {
    if (role == ROLE_LADDER)
        return int3_equal(floors_cell(box.min), cell) ? TILE_LADDER : 0;
    bool central = box_meets(box, floors_passage(sim, cell, FACE_EAST, 0));
    uint16_t faces = 0;
    for (size_t i = 0; i < COUNT_OF(level_faces); i++)
        faces |= (uint16_t)(box_meets(box, floors_passage(sim, cell, level_faces[i], 0.18))
                            << level_faces[i]);
    if (role == ROLE_DOOR)
        return (uint16_t)(faces << TILE_DOORS | (central ? TILE_DOORWAY : 0));
    return central ? TILE_BLOCKED : faces;
}

static void survey(Floors *floors, const Sim *sim, Deck *deck) {
    Cells cells = {deck->origin, int3_add(deck->origin, int3(CHUNK_MASK, 0, CHUNK_MASK))};
    BOX_EACH (cell, cells)
        deck->tiles[deck_index(cell)] = tile_of_grid(sim, cell);
    SpaceSearch search = space_near(&sim->space, box_grow(box_of_cells(cells), 1));
    for (const Occupant *other; (other = space_next(&search));) {
        Role role = other->walker ? ROLE_NONE : role_of(sim, sim_find(sim, other->id));
        if (!role)
            continue;
        table_set_number(&floors->furniture, key_of(other->id), signature_of(role, &other->box));
        Cells under = box_cells(other->box);
        under.min.y = under.max.y = deck->origin.y;
        under = cells_overlap(under, cells);
        BOX_EACH (cell, under)
            deck->tiles[deck_index(cell)] |= tile_of_furniture(sim, role, other->box, cell);
    }
    deck->stale = false;
}

Deck *floors_known_deck(Floors *floors, Int3 cell) {
    Int3 layer = layer_of(cell);
    if (floors->last && int3_equal(floors->last->origin, layer_origin(layer)))
        return floors->last;
    Deck *deck = table_pointer(&floors->decks, int3_key(layer));
    return deck ? floors->last = deck : NULL;
}

Deck *floors_deck(Floors *floors, const Sim *sim, Int3 cell) {
    Deck *deck = floors_known_deck(floors, cell);
    if (!deck) {
        deck = NEW(Deck);
        deck->origin = layer_origin(layer_of(cell));
        deck->stale = true;
        table_set_pointer(&floors->decks, int3_key(layer_of(cell)), deck);
    }
    if (deck->stale)
        survey(floors, sim, deck);
    return deck;
}

static void spoil(Floors *floors, Cells cells) {
    cells = cells_grow(cells, 1);
    cells.min.y -= BODY_SIZE_LIMIT;
    Cells layers = {layer_of(cells.min), layer_of(cells.max)};
    BOX_EACH (layer, layers) {
        Deck *deck = table_pointer(&floors->decks, int3_key(layer));
        if (deck)
            deck->stale = true;
    }
}

void floors_refresh(Floors *floors, Sim *sim) {
    if (!sim->grid->watched[WATCH_FLOORS])
        grid_watch(sim->grid, WATCH_FLOORS);
    for (Cells cells; grid_take_change(sim->grid, WATCH_FLOORS, &cells);)
        spoil(floors, cells);
    if (floors->decks.count > DECK_LIMIT)
        floors_free(floors);
    // A land can be changed for another without a mark.
    if (sim->grid->land)
        TABLE_EACH (entry, &floors->decks)
            ((Deck *)entry->pointer)->stale = true;
}

void floors_note(Floors *floors, const Sim *sim, EntityRef entity, bool removed) {
    if (!floors->decks.count)
        return;
    Box box = sim_body_box(sim, entity);
    uint64_t was = table_number(&floors->furniture, key_of(entity.id)),
             now = removed ? 0 : signature_of(role_of(sim, entity), &box);
    if (was == now)
        return;
    table_remove(&floors->furniture, key_of(entity.id));
    spoil(floors, box_cells(box));
    if (entity.slot->space_handle)
        spoil(floors, box_cells(space_occupant(&sim->space, entity.slot->space_handle)->box));
}
