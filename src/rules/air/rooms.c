// Keeps the rooms in step with the walls. A change breaks up the rooms that it touches, and floods
// find them again.
#include "rules/air/rooms.h"

// How far air is pushed, through walls, out of a space that has been filled completely.
enum { SQUEEZE_REACH = 3 };

// What a broken room has left over: the air of its cells that can no longer hold any.
typedef struct {
    Room *room; // which no cell points to any more
    Mixture ousted;
    Cells from;
    Spans left; // its other cells
} Remains;

typedef struct {
    Sim *sim;
    Floods floods;
    Spans loose; // kept cells that may have no room
    VEC(Remains) remains;
} Rebuild;

static Span span_of(const Part *part) {
    return (Span){row_of(part->first), (uint32_t)part->mask << (part->first.x & CHUNK_MASK)};
}

static void empty_room(Air *air, Room *room) {
    VEC_FREE(&room->parts);
    VEC_FREE(&room->layers);
    VEC_FREE(&room->openings);
    if (air) {
        air->sorted = false;
        air->changed = air->reshaped = air->step;
    }
}

void room_free(Room *room) {
    empty_room(NULL, room);
    free(room);
}

void room_let_go(Sim *sim, Room *room) {
    VEC_EACH (part, &room->parts)
        air_let_go(sim, span_of(part));
    air_vent(sim, &room->total, 1);
    empty_room(sim->air, room);
}

static void label(const Part *part, Room *room) {
    for (uint32_t bits = part->mask; bits; bits &= bits - 1)
        part->strip->rooms[__builtin_ctz(bits)] = room;
}

static void oust(Rebuild *rebuild, Span span, Remains *remains) {
    Span blocked = {span.row, span.bits & ~walls_row(rebuild->sim, span.row).open};
    if (blocked.bits) {
        Mixture held = air_let_go(rebuild->sim, blocked);
        amounts_add(&remains->ousted, &held, 1);
        remains->from = cells_union(
            remains->from, (Cells){row_cell(span.row, __builtin_ctz(blocked.bits)),
                                   row_cell(span.row, CHUNK_MASK - __builtin_clz(blocked.bits))});
    }
    if ((span.bits &= ~blocked.bits)) {
        VEC_PUSH(&remains->left, span);
        VEC_PUSH(&rebuild->loose, span);
    }
}

static void break_up(Rebuild *rebuild, Room *room) {
    Remains remains = {.room = room, .from = cells_none()};
    uint32_t bits = 0;
    VEC_EACH (part, &room->parts) {
        label(part, NULL);
        Span span = span_of(part);
        bits |= span.bits;
        if (part + 1 == room->parts.items + room->parts.count ||
            !int3_equal(row_of(part[1].first), span.row)) {
            oust(rebuild, (Span){span.row, bits}, &remains);
            bits = 0;
        }
    }
    if (!cells_empty(remains.from))
        VEC_PUSH(&rebuild->remains, remains);
    else
        VEC_FREE(&remains.left);
    empty_room(rebuild->sim->air, room);
}

// The room of the first of these kept cells, or NULL, and takes all that share it off the span.
static Room *take_room(const Air *air, Span *span) {
    Strip *const *strips = air_layer(air, row_cell(span->row, 0))->strips[span->row.z & CHUNK_MASK];
    int first = __builtin_ctz(span->bits);
    Room *room = strips[first / STRIP_CELLS]->rooms[first % STRIP_CELLS];
    for (uint32_t bits = span->bits; bits; bits &= bits - 1) {
        int x = __builtin_ctz(bits);
        span->bits ^= (uint32_t)(strips[x / STRIP_CELLS]->rooms[x % STRIP_CELLS] == room) << x;
    }
    return room;
}

static void break_up_span(Rebuild *rebuild, Span span, bool only_gates) {
    while (span.bits) {
        Room *room = take_room(rebuild->sim->air, &span);
        if (room && (room->is_gate || !only_gates))
            break_up(rebuild, room);
    }
}

static void break_up_box(Rebuild *rebuild, Cells cells, bool only_gates) {
    Sim *sim = rebuild->sim;
    Cells layers = {layer_of(cells.min), layer_of(cells.max)};
    BOX_EACH (at, layers) {
        const AirLayer *layer = table_pointer(&sim->air->layers, int3_key(at));
        for (int z = 0; layer && z < CHUNK_SIDE; z++) {
            Span span = {int3(at.x, at.y, at.z * CHUNK_SIDE + z), 0};
            if (!(span.bits = layer->kept[z] & row_bits(span.row, cells)))
                continue;
            break_up_span(rebuild, span, only_gates);
            // Those that have just been loaded never had a room, and their blocks may be new.
            Span blocked = {span.row, span.bits & layer->kept[z] & ~walls_row(sim, span.row).open};
            if (blocked.bits && !only_gates) {
                Mixture held = air_let_go(sim, blocked);
                air_vent(sim, &held, 1);
            }
            VEC_PUSH(&rebuild->loose, span);
        }
    }
}

static void add_openings(Room *room, Span span, Face face) {
    for (uint32_t bits = span.bits; bits; bits &= bits - 1)
        VEC_PUSH(&room->openings, (Opening){row_cell(span.row, __builtin_ctz(bits)), face});
}

static void add_part(Air *air, Room *room, Span span, const uint32_t *links, int x) {
    Part part = {.first = row_cell(span.row, x), .mask = (uint8_t)(span.bits >> x)};
    part.strip = air_strip(air, part.first);
    for (Face face = 0; face < FACE_COUNT; face++) {
        Int3 next =
            face == FACE_EAST ? row_cell(span.row, x + STRIP_CELLS) : int3_step(part.first, face);
        part.links[face] = (uint8_t)(links[face] >> x);
        Strip *beside = part.links[face] ? air_strip(air, next) : NULL;
        part.beside[face] = beside ? beside : part.strip;
    }
    label(&part, room);
    room->cells += __builtin_popcount(part.mask);
    for (uint32_t i = 0; i < air->width; i++) {
        int64_t sum = 0;
        for (int lane = 0; lane < STRIP_CELLS; lane++)
            sum += part.strip->values[i][lane] * (part.mask >> lane & 1);
        room->total.of[i] += sum;
    }
    VEC_PUSH(&room->parts, part);
}

static void add_span(Sim *sim, Room *room, Span span, Table *layers) {
    RowFacts own = walls_row(sim, span.row);
    room->is_gate = own.doorway & span.bits;
    uint32_t links[FACE_COUNT];
    for (Face face = 0; face < FACE_COUNT; face++) {
        RowFacts beside = walls_beside(sim, span, &own, face);
        links[face] =
            beside.open & beside.kept & (room->is_gate ? beside.doorway : ~beside.doorway);
        add_openings(room,
                     (Span){span.row, beside.open & (room->is_gate ? ~links[face] : ~beside.kept)},
                     face);
    }
    for (int x = 0; x < CHUNK_SIDE; x += STRIP_CELLS)
        if ((uint8_t)(span.bits >> x))
            add_part(sim->air, room, span, links, x);
    AirLayer *layer = air_layer(sim->air, row_cell(span.row, 0));
    if (table_count(layers, int3_key(layer->at), true) == 1)
        VEC_PUSH(&room->layers, layer);
}

static void make_room(Rebuild *rebuild, Span seed) {
    Sim *sim = rebuild->sim;
    floods_room(sim, &rebuild->floods, seed);
    const Spans *found = &rebuild->floods.found;
    // It takes in any room that the newly kept cells have joined it to.
    VEC_EACH (span, found)
        break_up_span(rebuild, *span, false);
    Room *room = NEW(Room);
    room->first = row_cell(found->items->row, __builtin_ctz(found->items->bits));
    room->changed = sim->air->changed = sim->air->reshaped = sim->air->step;
    Table layers = {0};
    VEC_EACH (span, found)
        add_span(sim, room, *span, &layers);
    table_free(&layers);
    VEC_PUSH(&sim->air->rooms, room);
    sim->air->sorted = false;
}

static void make_rooms(Rebuild *rebuild) {
    const Air *air = rebuild->sim->air;
    for (size_t i = 0; i < rebuild->loose.count; i++) {
        Span span = rebuild->loose.items[i];
        span.bits &= air_layer(air, row_cell(span.row, 0))->kept[span.row.z & CHUNK_MASK];
        while (span.bits) {
            Span before = span;
            if (take_room(air, &span))
                continue;
            make_room(rebuild, (Span){span.row, before.bits & -before.bits});
            span = before;
        }
    }
}

// The fullest room beside the cell; or if a whole room was filled, the first one near it.
static Room *find_refuge(const Sim *sim, const Remains *remains) {
    Room *best = NULL;
    for (Face face = 0; face < FACE_COUNT; face++) {
        Room *room = air_room_at(sim->air, int3_step(remains->from.min, face));
        if (room && air_ways_out(sim, remains->from.min) >> face & 1 &&
            (!best || room_kpa(sim, room) > room_kpa(sim, best)))
            best = room;
    }
    for (int32_t reach = 1; !best && !remains->room->is_gate && reach <= SQUEEZE_REACH; reach++) {
        Cells near = cells_grow(remains->from, reach);
        BOX_EACH (cell, near)
            best = best ? best : air_room_at(sim->air, cell);
    }
    return best;
}

// What was ousted goes to the rooms that the rest of its own has become, by their share of it.
static void push_aside(Sim *sim, Remains *remains) {
    Table shares = {0};
    VEC(Room *) heirs = {0};
    uint64_t left = 0;
    VEC_EACH (span, &remains->left) {
        while (span->bits) {
            uint32_t before = span->bits;
            Room *room = take_room(sim->air, span);
            uint64_t had = table_number(&shares, int3_key(room->first));
            uint64_t cells = (uint64_t)__builtin_popcount(before ^ span->bits);
            table_set_number(&shares, int3_key(room->first), had + cells);
            left += cells;
            if (!had)
                VEC_PUSH(&heirs, room);
        }
    }
    VEC_EACH (heir, &heirs) {
        uint64_t cells = table_number(&shares, int3_key((*heir)->first));
        Mixture share = mixture_scaled(&remains->ousted, (double)cells / (double)left);
        amounts_add(&remains->ousted, &share, -1);
        left -= cells;
        room_give(sim, *heir, &share);
    }
    Room *refuge = heirs.count ? NULL : find_refuge(sim, remains);
    if (refuge)
        room_give(sim, refuge, &remains->ousted);
    else
        air_vent(sim, &remains->ousted, 1);
    table_free(&shares);
    VEC_FREE(&heirs);
    VEC_FREE(&remains->left);
}

void rooms_settle(Sim *sim) {
    Air *air = air_of(sim);
    if (sim->kind->submerged) {
        air->pending.count = 0;
        return;
    }
    if (!sim->grid->watched[WATCH_AIR])
        grid_watch(sim->grid, WATCH_AIR);
    for (Cells cells; grid_take_change(sim->grid, WATCH_AIR, &cells);)
        VEC_PUSH(&air->pending, (Reshaping){cells, false});
    if (!air->pending.count)
        return;
    Rebuild rebuild = {.sim = sim};
    for (size_t i = 0; i < air->pending.count; i++)
        break_up_box(&rebuild, cells_grow(air->pending.items[i].cells, 1),
                     air->pending.items[i].only_gates);
    for (size_t i = 0; i < air->pending.count; i++)
        floods_enclose(sim, &rebuild.floods, cells_grow(air->pending.items[i].cells, 1),
                       &rebuild.loose);
    air->pending.count = 0;
    floods_forget(&rebuild.floods);
    make_rooms(&rebuild);
    VEC_EACH (remains, &rebuild.remains)
        push_aside(sim, remains);
    floods_forget(&rebuild.floods);
    VEC_FREE(&rebuild.loose);
    VEC_FREE(&rebuild.remains);
}

static int compare_rooms(const void *first, const void *second) {
    return int3_compare((*(Room *const *)first)->first, (*(Room *const *)second)->first);
}

void rooms_sort(Air *air) {
    if (air->sorted)
        return;
    size_t count = 0;
    VEC_EACH (room, &air->rooms) {
        if ((*room)->parts.count)
            air->rooms.items[count++] = *room;
        else
            room_free(*room);
    }
    air->rooms.count = count;
    VEC_SORT(&air->rooms, compare_rooms);
    air->sorted = true;
}
