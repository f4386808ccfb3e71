// A blast grows steadily from its edge to its middle. It reaches a cell if it reaches the one
// before it on the line from the middle, and nothing there or in between withstands it.
#include "rules/blasts/blasts.h"

#include "rules/air/air.h"
#include "rules/health/health.h"
#include "rules/items/items.h"
#include "rules/physics/physics.h"
#include "rules/staff/blame.h"
#include "sim/events.h"
#include "sim/walking.h"
#include "world/pieces.h"

// Blocks a second; and the share of that which is upwards, so that things fly and do not slide.
#define FASTEST_THROW 25.0
#define THROW_LIFT 0.3
// The rest of its damage is brute. The stuns are in seconds.
#define BURN_SHARE 0.25
#define STUN_PER_DAMAGE 0.03
#define LONGEST_STUN 4.0

// A cylinder goes as far up and down as its radius, but at least this far: from floor to ceiling.
enum { SHORTEST_CYLINDER = 3 };

DEFINE_FIELDS(Explosive, explosive, EXPLOSIVE_FIELDS, .radius = 0);
DEFINE_FIELDS(Fuse, fuse, FUSE_FIELDS, .due = 0);

enum { REACHED = 1, SHUT = 2 };

typedef struct {
    Sim *sim;
    Int3 middle;
    double radius;
    Cells cells;
    uint8_t *marks;
    EntityIds near;
} Blast;

static uint8_t *mark_at(const Blast *blast, Int3 cell) {
    Int3 at = int3_sub(cell, blast->cells.min), last = int3_sub(blast->cells.max, blast->cells.min);
    return &blast->marks[((size_t)at.y * (size_t)(last.z + 1) + (size_t)at.z) *
                             (size_t)(last.x + 1) +
                         (size_t)at.x];
}

static double force_at(const Blast *blast, Int3 cell) {
    Vec3 apart = vec3_of(int3_sub(cell, blast->middle));
    apart.y = blast->sim->kind->blast == BLAST_CYLINDER ? 0 : apart.y;
    double distance = sqrt(vec3_dot(apart, apart));
    return distance <= blast->radius
               ? blast->sim->kind->blast_slope * (blast->radius + 0.5 - distance)
               : 0;
}

static double felt_at(const Blast *blast, Int3 cell) {
    return cells_contain(blast->cells, cell) && *mark_at(blast, cell) & REACHED
               ? force_at(blast, cell)
               : 0;
}

static bool withstands(const Blast *blast, CellValue block, Int3 cell) {
    const Block *kind = grid_block(blast->sim->grid, block);
    return block && (kind->liquid || kind->strength >= force_at(blast, cell));
}

static bool shelters(const Blast *blast, Int3 cell) {
    const Grid *grid = blast->sim->grid;
    return *mark_at(blast, cell) & SHUT ||
           (grid_solid(grid, cell) && withstands(blast, grid_get(grid, PLANE_BLOCK, cell), cell));
}

// By any of the ways along the axes, since the two may touch only at an edge or a corner.
static bool passes(const Blast *blast, Int3 from, Int3 to) {
    if (int3_equal(from, to))
        return true;
    if (shelters(blast, from))
        return false;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        Face face = face_towards(axis, to.on[axis] > from.on[axis]);
        if (to.on[axis] != from.on[axis] &&
            !withstands(blast, grid_pane(blast->sim->grid, from, face), from) &&
            passes(blast, int3_step(from, face), to))
            return true;
    }
    return false;
}

// A cylinder spreads on the level first, and then goes up and down.
static Int3 cell_before(const Blast *blast, Int3 cell) {
    Int3 apart = int3_sub(cell, blast->middle);
    if (blast->sim->kind->blast == BLAST_CYLINDER && apart.y)
        return int3_step(cell, apart.y > 0 ? FACE_BOTTOM : FACE_TOP);
    int32_t longest = MAX(MAX(abs(apart.x), abs(apart.y)), abs(apart.z));
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        if (apart.on[axis] && 2 * abs(apart.on[axis]) >= longest)
            cell.on[axis] -= apart.on[axis] > 0 ? 1 : -1;
    return cell;
}

static void trace(Blast *blast) {
    int32_t reach = (int32_t)blast->radius;
    Cells eighth = {int3(0, 0, 0), int3(reach, MAX(reach, SHORTEST_CYLINDER), reach)};
    BOX_EACH (apart, eighth) {
        for (int signs = 0; signs < 8; signs++) {
            Int3 cell = int3_add(blast->middle, int3(signs & 1 ? -apart.x : apart.x,
                                                     signs & 2 ? -apart.y : apart.y,
                                                     signs & 4 ? -apart.z : apart.z));
            if (!cells_contain(blast->cells, cell) || force_at(blast, cell) == 0)
                continue;
            Int3 before = cell_before(blast, cell);
            if (int3_equal(cell, before) ||
                (*mark_at(blast, before) & REACHED && passes(blast, before, cell)))
                *mark_at(blast, cell) |= REACHED;
        }
    }
}

static void find_entities(Blast *blast) {
    const Sim *sim = blast->sim;
    SpaceSearch search = space_within(&sim->space, blast->cells);
    for (const Occupant *other; (other = space_next(&search));) {
        EntityRef entity = sim_find(sim, other->id);
        Int3 cell = sim_cell(sim, entity);
        if (!cells_contain(blast->cells, cell))
            continue;
        VEC_PUSH(&blast->near, other->id);
        const Health *health = health_of(sim->entities, entity);
        if (other->solid && entity_has(sim->entities, entity, &seal_fields) &&
            (!health ||
             health->damage + force_at(blast, cell) * sim->kind->blast_damage < health->limit))
            *mark_at(blast, cell) |= SHUT;
    }
    entity_ids_sort(&blast->near);
}

static void wreck_cell(const Blast *blast, Int3 cell, double force) {
    Sim *sim = blast->sim;
    Mixture air = air_at(sim, cell);
    if (amounts_total(&air))
        air_heat_cell(sim, cell,
                      mixture_kelvin(sim->content, &air) + force * sim->kind->blast_kelvin);
    if (shelters(blast, cell) && !(*mark_at(blast, cell) & SHUT))
        return;
    CellValue block = grid_get(sim->grid, PLANE_BLOCK, cell);
    if (block && !withstands(blast, block, cell))
        grid_remove_block(sim->grid, cell);
    for (Face face = 0; face < FACE_COUNT; face++) {
        CellValue pane = grid_pane(sim->grid, cell, face);
        if (pane && !withstands(blast, pane, cell))
            grid_set_pane(sim->grid, cell, face, 0);
    }
}

static void wreck(const Blast *blast) {
    Sim *sim = blast->sim;
    BOX_EACH (cell, blast->cells)
        if (*mark_at(blast, cell) & REACHED)
            wreck_cell(blast, cell, force_at(blast, cell));
    Spots spots = {0};
    pieces_within(sim->grid, blast->cells, &spots);
    VEC_EACH (spot, &spots)
        if (felt_at(blast, spot->cell) >
            sim->content->conduits[piece_conduit(sim->grid, *spot)].strength)
            piece_remove(sim->grid, *spot);
    VEC_FREE(&spots);
    walking_wake(sim, blast->cells);
}

static void light_fuse(Sim *sim, EntityRef entity, EntityRef actor) {
    (void)actor;
    const Explosive *explosive = explosive_of(sim->entities, entity);
    if (explosive && !fuse_of(sim->entities, entity))
        fuse_add(sim->entities, entity)->due =
            sim->state.tick + 1 + (uint64_t)(explosive->delay * TICKS_PER_SECOND);
}

void blasts_jolt(Sim *sim, EntityRef entity, double force) {
    const Explosive *explosive = explosive_of(sim->entities, entity);
    if (!explosive || force < explosive->set_off_by || fuse_of(sim->entities, entity))
        return;
    blame_note(sim, (BlameNote){NOTE_SET_OFF, .entity = entity});
    light_fuse(sim, entity, (EntityRef){0});
}

static void throw_entity(const Blast *blast, EntityRef entity, double force) {
    Sim *sim = blast->sim;
    Vec3 away = vec3_sub(place_of(sim->entities, entity)->position, cell_foot(blast->middle));
    away.y = sim->kind->blast == BLAST_CYLINDER ? 0 : away.y;
    double speed = MIN(force * sim->kind->blast_push, FASTEST_THROW);
    Vec3 velocity = vec3_scale(away, speed / MAX(sqrt(vec3_dot(away, away)), 0.1));
    velocity.y += THROW_LIFT * speed;
    if (rigid_of(sim->entities, entity)) {
        physics_fling(sim, entity, velocity);
        return;
    }
    items_loosen(sim, entity);
    motion_add(sim->entities, entity)->velocity = velocity;
}

static void strike(const Blast *blast, EntityRef entity) {
    Sim *sim = blast->sim;
    double force =
        entity.slot && entity.slot->space_handle ? felt_at(blast, sim_cell(sim, entity)) : 0;
    if (force == 0)
        return;
    blasts_jolt(sim, entity, force);
    if (walker_of(sim->entities, entity) || item_of(sim->entities, entity) ||
        rigid_of(sim->entities, entity))
        throw_entity(blast, entity, force);
    double damage = force * sim->kind->blast_damage;
    health_wound(sim, entity, (Wound){.kind = HARM_BURN, .damage = damage * BURN_SHARE});
    entity = sim_find(sim, entity.id);
    if (entity.slot)
        health_wound(sim, entity,
                     (Wound){.kind = HARM_BRUTE,
                             .damage = damage - damage * BURN_SHARE,
                             .stun = MIN(damage * STUN_PER_DAMAGE, LONGEST_STUN)});
}

static void explode(Sim *sim, Int3 middle, double radius) {
    Blast blast = {sim, middle, radius, cells_around(int3(0, 0, 0), COORDINATE_LIMIT), NULL, {0}};
    if (sim->state.height) {
        blast.cells.min.y = 0;
        blast.cells.max.y = sim->state.height - 1;
    }
    Cells around = cells_around(middle, (int32_t)radius);
    if (sim->kind->blast == BLAST_CYLINDER) {
        around.min.y = MIN(around.min.y, middle.y - SHORTEST_CYLINDER);
        around.max.y = MAX(around.max.y, middle.y + SHORTEST_CYLINDER);
    }
    blast.cells = cells_overlap(blast.cells, around);
    if (!cells_contain(blast.cells, middle))
        return;
    blast.marks = NEW_ARRAY(uint8_t, (size_t)cells_volume(blast.cells));
    sim_sound_named(sim, "blast", cell_middle(middle));
    sim_emit(sim, &burst_fields, &(Burst){BURST_BLAST, cell_middle(middle), FACE_TOP, radius, 0});
    blame_note(sim, (BlameNote){NOTE_BLAST, .amount = radius, .cell = middle});
    find_entities(&blast);
    trace(&blast);
    wreck(&blast);
    VEC_EACH (id, &blast.near)
        strike(&blast, sim_find(sim, *id));
    free(blast.marks);
    VEC_FREE(&blast.near);
}

static bool apply_explode(Sim *sim, const Explode *order, EntityId *result, Error *error) {
    *result = 0;
    if (!sim_check_cell(sim, order->cell, error))
        return false;
    explode(sim, order->cell, order->radius);
    return true;
}
DEFINE_COMMAND(Explode, explode, EXPLODE_FIELDS, .radius = 0);

static void burn_fuses(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &fuse_fields); cursor_next(&each);) {
        if (fuse_of(sim->entities, each.entity)->due > sim->state.tick)
            continue;
        const Explosive *explosive = explosive_of(sim->entities, each.entity);
        double radius = explosive ? explosive->radius : 0;
        Int3 cell = sim_cell(sim, items_root(sim, each.entity));
        blame_begin(sim, each.entity.id);
        sim_remove(sim, each.entity.id);
        explode(sim, cell, radius);
        blame_end(sim);
    }
}

const Family blasts_family = {
    .components = (const FieldTable *const[]){&explosive_fields, &fuse_fields, NULL},
    .commands = (const CommandType *const[]){&explode_command, NULL},
    .actions = (const ActionType[]){{"detonate", light_fuse}, {0}},
    .step = burn_fuses,
};
