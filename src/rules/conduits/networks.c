// A change breaks up the networks that it touches, and each is found again, by a flood, when it is
// next asked for. So a network never depends on the order in which it was built.
#include "rules/conduits/networks.h"

Networks *networks_of(Sim *sim) {
    if (!sim->networks)
        sim->networks = NEW(Networks);
    return sim->networks;
}

static void free_meshes(Meshes *meshes) {
    VEC_EACH (mesh, meshes) {
        if (*mesh)
            VEC_FREE(&(*mesh)->pieces);
        free(*mesh);
    }
    meshes->count = 0;
}

void networks_destroy(Sim *sim) {
    Networks *networks = sim->networks;
    if (!networks)
        return;
    free_meshes(&networks->meshes);
    free_meshes(&networks->broken);
    table_free(&networks->ties);
    table_free_pointers(&networks->junctions);
    table_free(&networks->junction_cells);
    VEC_FREE(&networks->meshes);
    VEC_FREE(&networks->broken);
    VEC_FREE(&networks->free_numbers);
    VEC_FREE(&networks->pending);
    VEC_FREE(&networks->changes);
    free(networks);
}

static Tie known_tie(const Networks *networks, Spot spot) {
    uint64_t tie = table_number(&networks->ties, spot_key(spot));
    return (Tie){tie ? networks->meshes.items[(tie >> 32) - 1] : NULL, (uint32_t)tie};
}

static void set_tie(Networks *networks, const Mesh *mesh, size_t index) {
    table_set_number(&networks->ties, spot_key((Spot){mesh->pieces.items[index].cell, mesh->lane}),
                     ((uint64_t)mesh->number + 1) << 32 | index);
}

// Returns the index of the piece that comes first by position.
static uint32_t flood(Sim *sim, Mesh *mesh, Int3 start) {
    Networks *networks = sim->networks;
    uint32_t first = 0;
    VEC_PUSH(&mesh->pieces, (Piece){.cell = start});
    set_tie(networks, mesh, 0);
    for (uint32_t at = 0; at < mesh->pieces.count; at++) {
        Spot spot = {mesh->pieces.items[at].cell, mesh->lane};
        if (int3_compare(spot.cell, mesh->pieces.items[first].cell) < 0)
            first = at;
        for (uint32_t links = ports_links(sim, spot); links; links &= links - 1) {
            Face face = (Face)__builtin_ctz(links);
            if (mesh->pieces.items[at].linked[face])
                continue;
            Spot beside = spot_step(spot, face);
            Tie tie = known_tie(networks, beside);
            if (!tie.mesh) {
                tie.index = (uint32_t)mesh->pieces.count;
                VEC_PUSH(&mesh->pieces, (Piece){.cell = beside.cell});
                set_tie(networks, mesh, tie.index);
            }
            mesh->pieces.items[at].linked[face] = tie.index + 1;
            mesh->pieces.items[tie.index].linked[face_opposite(face)] = at + 1;
        }
    }
    return first;
}

// Puts the pieces in the order that a flood from `first` would have found them.
static void reorder(Networks *networks, Mesh *mesh, uint32_t first) {
    size_t count = mesh->pieces.count;
    Piece *old = memory_copy(mesh->pieces.items, count * sizeof *old), *pieces = mesh->pieces.items;
    uint32_t *moved = NEW_ARRAY(uint32_t, count + 1), placed = 1; // both are indices plus one
    pieces[0] = old[first];
    moved[first + 1] = 1;
    for (size_t at = 0; at < count; at++) {
        for (Face face = 0; face < FACE_COUNT; face++) {
            uint32_t was = pieces[at].linked[face];
            if (was && !moved[was]) {
                pieces[placed] = old[was - 1];
                moved[was] = ++placed;
            }
            pieces[at].linked[face] = moved[was];
        }
        set_tie(networks, mesh, at);
    }
    free(old);
    free(moved);
}

Tie conduits_at(Sim *sim, Spot spot) {
    Networks *networks = networks_of(sim);
    NameId conduit = piece_conduit(sim->grid, spot);
    Tie tie = conduit ? known_tie(networks, spot) : (Tie){0};
    if (!conduit || tie.mesh)
        return tie;
    Mesh *mesh = NEW(Mesh);
    *mesh = (Mesh){.lane = spot.lane, .medium = (Medium)sim->content->conduits[conduit].carries};
    if (!networks->free_numbers.count) {
        VEC_PUSH(&networks->free_numbers, (uint32_t)networks->meshes.count);
        VEC_PUSH(&networks->meshes, NULL);
    }
    mesh->number = networks->free_numbers.items[--networks->free_numbers.count];
    networks->meshes.items[mesh->number] = mesh;
    uint32_t first = flood(sim, mesh, spot.cell);
    if (first)
        reorder(networks, mesh, first);
    for (size_t i = 0; mesh->medium == MEDIUM_GAS && i < mesh->pieces.count; i++) {
        Spot own = {mesh->pieces.items[i].cell, mesh->lane};
        mesh->litres += sim->content->conduits[piece_conduit(sim->grid, own)].litres;
    }
    return known_tie(networks, spot);
}

static void break_up(Networks *networks, Mesh *mesh) {
    VEC_EACH (piece, &mesh->pieces)
        table_remove(&networks->ties, spot_key((Spot){piece->cell, mesh->lane}));
    networks->meshes.items[mesh->number] = NULL;
    VEC_PUSH(&networks->free_numbers, mesh->number);
    VEC_PUSH(&networks->broken, mesh);
}

static void break_up_in_chunk(Networks *networks, const Chunk *chunk, Cells cells) {
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        for (Cells layer = cells; layer.min.y <= cells.max.y; layer.min.y++) {
            layer.max.y = layer.min.y;
            if (!chunk_values(chunk, PLANE_CONDUIT + (Plane)lane, layer.min.y & CHUNK_MASK))
                continue;
            BOX_EACH (cell, layer) {
                Mesh *mesh = known_tie(networks, (Spot){cell, lane}).mesh;
                if (mesh)
                    break_up(networks, mesh);
            }
        }
    }
}

void networks_settle(Sim *sim) {
    Networks *networks = networks_of(sim);
    if (!sim->grid->watched[WATCH_CONDUITS])
        grid_watch(sim->grid, WATCH_CONDUITS);
    free_meshes(&networks->broken);
    Boxes done = networks->changes;
    done.count = 0;
    networks->changes = networks->pending;
    networks->pending = done;
    for (Cells cells; grid_take_change(sim->grid, WATCH_CONDUITS, &cells);)
        VEC_PUSH(&networks->changes, cells);
    for (size_t i = 0; networks->ties.count && i < networks->changes.count; i++) {
        // A new piece may turn the junction beside it, which then frees the piece beyond.
        Cells cells = cells_grow(networks->changes.items[i], 2);
        Cells chunks = cells_shift(cells, CHUNK_BITS);
        BOX_EACH (at, chunks) {
            const Chunk *chunk = grid_loaded(sim->grid, at);
            if (chunk && chunk->details)
                break_up_in_chunk(networks, chunk, cells_overlap(cells, chunk_cells(at)));
        }
    }
}

const Meshes *conduits_broken(const Sim *sim) {
    return &sim->networks->broken;
}

const Boxes *conduits_changes(const Sim *sim) {
    return &sim->networks->changes;
}

void mesh_distances(const Mesh *mesh, const PieceNumbers *from, PieceNumbers *steps) {
    steps->count = 0;
    VEC_RESERVE(steps, 2 * mesh->pieces.count); // the second half is the queue
    steps->count = mesh->pieces.count;
    uint32_t *queue = steps->items + steps->count, queued = 0;
    memset(steps->items, 0xff, steps->count * sizeof *steps->items);
    VEC_EACH (start, from)
        if (steps->items[*start] == UNREACHED)
            steps->items[queue[queued++] = *start] = 0;
    for (uint32_t at = 0; at < queued; at++) {
        for (Face face = 0; face < FACE_COUNT; face++) {
            uint32_t next = mesh->pieces.items[queue[at]].linked[face];
            if (next && steps->items[next - 1] == UNREACHED)
                steps->items[queue[queued++] = next - 1] = steps->items[queue[at]] + 1;
        }
    }
}

Face mesh_descent(const Mesh *mesh, const PieceNumbers *steps, uint32_t index) {
    const uint32_t *linked = mesh->pieces.items[index].linked;
    Face face = 0;
    while (face < FACE_COUNT &&
           !(linked[face] && steps->items[linked[face] - 1] < steps->items[index]))
        face++;
    return face;
}
