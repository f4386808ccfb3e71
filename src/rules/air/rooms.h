// rules/air/rooms.h: how air is kept, for this folder only.
//
// Only enclosed cells are kept. Any other open cell is the outside. A room with a hole in it stays
// until it is like the outside, and is then let go. The open cells of doorways are rooms of their
// own, called gates, so that a door that moves changes nothing about the rooms beside it.
//
// Which cells are kept, and what is in them, is the state. Rooms follow from that and the walls,
// and one sleeps only when a step would leave it as it is, so none of that needs saving.
#pragma once
#include "rules/air/air.h"

enum { STRIP_CELLS = 8, ROW_STRIPS = CHUNK_SIDE / STRIP_CELLS, TICKS_PER_STEP = 2 };
#define STEP_SECONDS (TICKS_PER_STEP * TICK_SECONDS)
// Nothing is added to a cell, or on average to a room, past this. Flow needs the room above it.
#define CELL_LIMIT (1 << 28)
// Pressures nearer than this count as equal.
#define EVEN_KPA 0.25
// Cells that differ by no more than these count as mixed.
enum { EVEN_MILLIMOLES = 200, EVEN_JOULES = 4000 };

typedef struct Room Room;
typedef int32_t Lanes __attribute__((vector_size(4 * STRIP_CELLS), aligned(4)));

// Cells in a row from west to east.
typedef struct {
    Room *rooms[STRIP_CELLS];
    uint8_t lit;    // the cells that burn in this step
    Lanes values[]; // as in a Mixture
} Strip;

// A gas of a missing pack lies still until that returns.
typedef struct {
    char *name;
    int32_t at[LAYER_CELLS];
} ForeignGas;

// One height of one chunk.
typedef struct {
    Int3 at;                   // as layer_of gives it
    uint32_t kept[CHUNK_SIDE]; // bit x of [z]
    Strip *strips[CHUNK_SIDE][ROW_STRIPS];
    VEC(ForeignGas) foreign;
    bool haze_stale;
} AirLayer;

// The cells that a room has in one strip.
typedef struct {
    Strip *strip, *beside[FACE_COUNT];
    Int3 first;                      // the strip's first cell
    uint8_t mask, links[FACE_COUNT]; // its cells, and those that have another through each face
} Part;

typedef struct {
    Int3 cell;
    Face face;
} Opening;

struct Room {
    VEC(Part) parts; // by position; none once it has been broken up
    VEC(AirLayer *) layers;
    VEC(Opening) openings; // of a gate, to anything else; of any other room, to the outside
    Int3 first;
    int64_t cells;
    Mixture total;
    bool is_gate;
    uint64_t changed;     // the step in which it last did
    uint64_t quiet_until; // the tick before which its wind is not heard again
};

// Cells of one row of a chunk: `row` has X in chunks, and Y and Z in blocks.
typedef struct {
    Int3 row;
    uint32_t bits;
} Span;
typedef VEC(Span) Spans;

typedef struct {
    Cells cells;
    bool only_gates; // a door moved, and no more
} Reshaping;

typedef struct Air {
    uint32_t width; // of a strip's values
    Table layers;   // -> AirLayer
    VEC(Room *) rooms;
    bool sorted;                // and with no broken rooms among them
    uint64_t step;              // counts from 2
    uint64_t changed, reshaped; // the steps in which any room last did, and was
    Cells bounds;               // of seals and kept cells
    Table seals, seal_counts, seal_layers;
    VEC(Reshaping) pending;
    VEC(AirLayer *) stale_haze;
    VEC(Lanes) scratch;
    EntityId ledger;
} Air;

static inline Int3 row_of(Int3 cell) {
    return int3(cell.x >> CHUNK_BITS, cell.y, cell.z);
}

static inline Int3 row_cell(Int3 row, int x) {
    return int3(row.x * CHUNK_SIDE + x, row.y, row.z);
}

// In cells.c.
Air *air_of(Sim *sim);
void air_destroy(Sim *sim);
AirLayer *air_layer(const Air *air, Int3 cell);
Strip *air_strip(const Air *air, Int3 cell);
// NULL for a cell that is not kept.
Room *air_room_at(const Air *air, Int3 cell);
Mixture strip_mixture(const Air *air, const Strip *strip, int lane);
// The cells must be empty.
void air_keep(Sim *sim, Span span);
// Returns what they held.
Mixture air_let_go(Sim *sim, Span span);
// Wakes a room whose cells have been written, and marks them.
void room_touch(Sim *sim, Room *room);
// Changes one kept cell.
void air_add_to_cell(Sim *sim, Int3 cell, const Mixture *mixture, int64_t times);

// In codec.c.
extern const BulkKind air_bulk;

// In walls.c. What is known of each cell of a row, as bits.
typedef struct {
    uint32_t open, doorway, kept;
    uint32_t walls[AXIS_COUNT]; // on its west, bottom and north faces
} RowFacts;
RowFacts walls_row(const Sim *sim, Int3 row);
// The same for the cells through one face of those in `span`, whose own facts are given. Only those
// that air can get to are open.
RowFacts walls_beside(const Sim *sim, Span span, const RowFacts *own, Face face);
void walls_note_seal(Sim *sim, EntityRef entity);
void walls_forget_seal(Sim *sim, EntityRef entity);

// In floods.c. Keeps every enclosed space that has a cell in the box, and appends its spans.
typedef struct {
    Table layers;
    Spans waiting, found;
} Floods;
void floods_enclose(Sim *sim, Floods *floods, Cells cells, Spans *kept);
// Leaves in `found` the kept cells that are one room with those, by position.
void floods_room(const Sim *sim, Floods *floods, Span seed);
void floods_forget(Floods *floods);
// The bits of a row that are in a box.
uint32_t row_bits(Int3 row, Cells cells);

// In rooms.c.
void rooms_settle(Sim *sim);
// Makes a room part of the outside.
void room_let_go(Sim *sim, Room *room);
void rooms_sort(Air *air);
void room_free(Room *room);

// In stir.c.
void room_stir(Sim *sim, Room *room);
Mixture room_take(Sim *sim, Room *room, double share);
// The same for the heat alone.
void room_cool(Sim *sim, Room *room, double share);
// Shares it out evenly. What is past the limit is vented.
void room_give(Sim *sim, Room *room, const Mixture *mixture);
// Makes every cell the same, as nearly as can be.
void room_level(Sim *sim, Room *room, Mixture total);

static inline double room_kpa(const Sim *sim, const Room *room) {
    return mixture_kpa(sim->content, &room->total, (double)room->cells * CELL_LITRES);
}

// In openings.c, fire.c and wind.c.
void room_leak(Sim *sim, Room *room);
void gate_pass(Sim *sim, Room *gate);
void room_burn(Sim *sim, Room *room);
// Air rushes out of `from`, or out of the outside if that is NULL, through an opening of `owner`.
void wind_blow(Sim *sim, Room *owner, const Room *from, Opening opening, double kpa);
