// What stops air: airtight blocks and panes, and entities with a seal.
#include "rules/air/rooms.h"

// A seal that stands further than this from the middle of its cell is on a face.
#define EDGE_OFFSET 0.25

// The first three are the cell's west, bottom and north faces.
enum { SEAL_DOORWAY = AXIS_COUNT, SEAL_SHUT, SEAL_KINDS };

typedef struct {
    uint32_t rows[SEAL_KINDS][CHUNK_SIDE];
} SealLayer;

// What one entity adds to those.
typedef struct {
    Int3 cell;
    uint32_t kinds; // as bits
} Seal;

static uint32_t pane_bits(const Grid *grid, const Values *panes, int z) {
    uint32_t bits = 0;
    for (int x = 0; panes && x < CHUNK_SIDE; x++)
        if (panes->at[z][x] && grid_block(grid, panes->at[z][x])->airtight)
            bits |= 1U << x;
    return bits;
}

RowFacts walls_row(const Sim *sim, Int3 row) {
    Int3 first = row_cell(row, 0);
    int y = row.y & CHUNK_MASK, z = row.z & CHUNK_MASK;
    const Chunk *chunk = grid_chunk(sim->grid, int3_shift(first, CHUNK_BITS));
    const AirLayer *layer = air_layer(sim->air, first);
    RowFacts facts = {.open = chunk ? ~chunk->layers[y]->airtight[z] : UINT32_MAX,
                      .kept = layer ? layer->kept[z] : 0};
    for (Axis axis = 0; chunk && chunk->details && axis < AXIS_COUNT; axis++)
        facts.walls[axis] = pane_bits(sim->grid, chunk_values(chunk, PLANE_PANE + axis, y), z);
    const SealLayer *seals =
        sim->air ? table_pointer(&sim->air->seal_layers, int3_key(layer_of(first))) : NULL;
    if (!seals)
        return facts;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        facts.walls[axis] |= seals->rows[axis][z];
    facts.doorway = seals->rows[SEAL_DOORWAY][z];
    facts.open &= ~seals->rows[SEAL_SHUT][z];
    return facts;
}

static uint32_t slid(uint32_t own, uint32_t next, Face face) {
    return face == FACE_EAST ? own >> 1 | next << CHUNK_MASK : own << 1 | next >> CHUNK_MASK;
}

RowFacts walls_beside(const Sim *sim, Span span, const RowFacts *own, Face face) {
    Axis axis = face_axis(face);
    bool stays = axis == AXIS_X && !(span.bits >> (face == FACE_EAST ? CHUNK_MASK : 0) & 1);
    RowFacts next = stays ? (RowFacts){0} : walls_row(sim, int3_step(span.row, face));
    if (axis == AXIS_X)
        next = (RowFacts){slid(own->open, next.open, face),
                          slid(own->doorway, next.doorway, face),
                          slid(own->kept, next.kept, face),
                          {slid(own->walls[AXIS_X], next.walls[AXIS_X], face)}};
    next.open &= span.bits & ~(face_sign(face) > 0 ? next.walls : own->walls)[axis];
    return next;
}

bool air_is_open(const Sim *sim, Int3 cell) {
    return walls_row(sim, row_of(cell)).open >> (cell.x & CHUNK_MASK) & 1;
}

uint32_t air_ways_out(const Sim *sim, Int3 cell) {
    Span span = {row_of(cell), 1U << (cell.x & CHUNK_MASK)};
    RowFacts own = walls_row(sim, span.row);
    uint32_t ways = 0;
    for (Face face = 0; face < FACE_COUNT; face++)
        ways |= (uint32_t)(walls_beside(sim, span, &own, face).open != 0) << face;
    return ways;
}

static Seal seal_of(const Sim *sim, EntityRef entity) {
    if (!entity_has(sim->entities, entity, &seal_fields) || inside_of(sim->entities, entity))
        return (Seal){0};
    const Place *place = place_of(sim->entities, entity);
    const Body *body = body_of(sim->entities, entity);
    bool shut = !leaves_of(sim->entities, entity) || (body && body->solid);
    Int3 cell = vec3_cell(place->position);
    Axis axis = face_axis(yaw_face(place->yaw));
    double offset = place->position.on[axis] - cell_foot(cell).on[axis];
    if (fabs(offset) <= EDGE_OFFSET)
        return (Seal){cell, 1U << SEAL_DOORWAY | (uint32_t)shut << SEAL_SHUT};
    cell.on[axis] += offset > 0;
    return shut ? (Seal){cell, 1U << axis} : (Seal){0};
}

// Several seals may share a cell.
static void count_seal(Air *air, Int3 cell, uint32_t kinds, bool arrives) {
    for (; kinds; kinds &= kinds - 1) {
        int kind = __builtin_ctz(kinds);
        Key key = int3_key(cell);
        key.high |= (uint64_t)kind << 32;
        uint64_t count = table_count(&air->seal_counts, key, arrives);
        if (count != arrives)
            continue;
        SealLayer *layer = table_pointer(&air->seal_layers, int3_key(layer_of(cell)));
        if (!layer)
            table_set_pointer(&air->seal_layers, int3_key(layer_of(cell)), layer = NEW(SealLayer));
        layer->rows[kind][cell.z & CHUNK_MASK] ^= 1U << (cell.x & CHUNK_MASK);
        air->bounds = cells_union(air->bounds, (Cells){cell, cell});
        VEC_PUSH(&air->pending, (Reshaping){{cell, cell}, kind == SEAL_SHUT});
    }
}

static void replace_seal(Sim *sim, EntityId id, Seal now) {
    Air *air = air_of(sim);
    Seal *was = table_pointer(&air->seals, key_of(id));
    // Adding first means that what stayed the same never reaches a count of zero.
    count_seal(air, now.cell, now.kinds, true);
    if (was)
        count_seal(air, was->cell, was->kinds, false);
    if (was && now.kinds) {
        *was = now;
    } else if (now.kinds) {
        table_set_pointer(&air->seals, key_of(id), memory_copy(&now, sizeof now));
    } else if (was) {
        table_remove(&air->seals, key_of(id));
        free(was);
    }
}

void walls_note_seal(Sim *sim, EntityRef entity) {
    replace_seal(sim, entity.id, seal_of(sim, entity));
}

void walls_forget_seal(Sim *sim, EntityRef entity) {
    replace_seal(sim, entity.id, (Seal){0});
}
