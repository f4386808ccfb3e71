#include "rules/research/outfitting.h"

#include "rules/jobs/jobs.h"
#include "rules/research/lab.h"
#include "sim/machine.h"

// A room is looked at this far from its post.
enum { REACH = 9, SIDE = 2 * REACH + 1, RING = 8 };

DEFINE_FIELDS(LabPlan, lab_plan, LAB_PLAN_FIELDS, .job = 0);

// Clockwise from north, so that a side's yaw is 45 times its index.
static const Int3 ring[RING] = {{{0, 0, -1}}, {{1, 0, -1}}, {{1, 0, 0}},  {{1, 0, 1}},
                                {{0, 0, 1}},  {{-1, 0, 1}}, {{-1, 0, 0}}, {{-1, 0, -1}}};

typedef struct {
    CellValue area;
    size_t count;
    Int3 cells[SIDE * SIDE]; // that can be walked to from the post, nearest first
} Room;

typedef struct {
    bool solid, door, post;
    int front;   // the side that a solid machine there faces, or -1
    bool wanted; // it is, or inherits, the archetype that was asked about
} Contents;

static Contents contents_of(const Sim *sim, Int3 cell, NameId archetype) {
    Contents contents = {.front = -1,
                         .solid = grid_solid(sim->grid, cell) ||
                                  !grid_solid(sim->grid, int3_add(cell, int3(0, -1, 0)))};
    NameId tag =
        content_find(sim->content, KIND_TAG, content_name(sim->content, KIND_ARCHETYPE, archetype));
    SpaceSearch search = space_within(&sim->space, (Cells){cell, cell});
    for (const Occupant *other; (other = space_next(&search));) {
        EntityRef entity = sim_find(sim, other->id);
        if (!int3_equal(sim_cell(sim, entity), cell))
            continue;
        contents.solid |= other->solid;
        if (other->solid && machine_of(sim->entities, entity))
            contents.front =
                floor_to_int(place_of(sim->entities, entity)->yaw / 45 + 0.5) & (RING - 1);
        contents.door |= leaves_of(sim->entities, entity) != NULL;
        contents.post |= post_of(sim->entities, entity) != NULL;
        contents.wanted |=
            archetype_has_tag(&sim->content->archetypes[entity.slot->archetype], tag);
    }
    return contents;
}

static bool is_open(const Sim *sim, Int3 cell) {
    return !contents_of(sim, cell, 0).solid;
}

static bool has_cell(const Room *room, Int3 cell) {
    for (size_t i = 0; i < room->count; i++)
        if (int3_equal(room->cells[i], cell))
            return true;
    return false;
}

static void survey(const Sim *sim, Int3 post, Room *room) {
    *room = (Room){grid_area_value(sim->grid, post), 1, {post}};
    Cells bounds = {int3_add(post, int3(-REACH, 0, -REACH)), int3_add(post, int3(REACH, 0, REACH))};
    for (size_t i = 0; i < room->count; i++) {
        for (Face face = 0; face < FACE_COUNT; face++) {
            Int3 next = int3_step(room->cells[i], face);
            if (cells_contain(bounds, next) && !grid_pane(sim->grid, room->cells[i], face) &&
                grid_area_value(sim->grid, next) == room->area && !has_cell(room, next) &&
                is_open(sim, next))
                room->cells[room->count++] = next;
        }
    }
}

// Whether one stands beside the floor of the room already.
static bool is_fitted(const Sim *sim, const Room *room, NameId archetype) {
    for (size_t i = 0; i < room->count; i++) {
        for (int side = 0; side < RING; side += 2) {
            Int3 cell = int3_add(room->cells[i], ring[side]);
            if (grid_area_value(sim->grid, cell) == room->area &&
                contents_of(sim, cell, archetype).wanted)
                return true;
        }
    }
    return false;
}

// Whether people could still walk round it, through one unbroken run of the cells beside it, and
// get at the doors and machines there.
static bool can_be_spared(const Sim *sim, Int3 cell) {
    int runs = 0;
    bool panes = false;
    for (int side = 0; side < RING; side++) {
        Int3 next = int3_add(cell, ring[side]);
        Contents contents = contents_of(sim, next, 0);
        if (contents.door || contents.front == (side + RING / 2) % RING)
            return false;
        runs += !contents.solid && !is_open(sim, int3_add(cell, ring[(side + 1) % RING]));
        for (Face face = 0; face < FACE_COUNT; face++)
            panes |= !contents.solid && grid_pane(sim->grid, next, face);
    }
    Contents own = contents_of(sim, cell, 0);
    return runs <= 1 && !panes && !own.solid && !own.post && !own.door;
}

// The side that it should face, or -1.
static int facing(const Sim *sim, Int3 cell, bool needs_wall) {
    for (int side = 0; side < RING; side += 2)
        if (is_open(sim, int3_add(cell, ring[side])) &&
            (!needs_wall || grid_solid(sim->grid, int3_add(cell, ring[(side + RING / 2) % RING]))))
            return side;
    return -1;
}

static bool fit(Sim *sim, const Room *room, NameId archetype, bool needs_wall) {
    for (const Int3 *cell = room->cells; cell < room->cells + room->count; cell++) {
        int side = facing(sim, *cell, needs_wall);
        if (side >= 0 && can_be_spared(sim, *cell)) {
            EntityRef made =
                sim_spawn(sim, archetype, (Place){cell_foot(*cell), .yaw = 45.0 * side}, NULL);
            machine_send(sim, made, sim->kind->map_event, 0);
            return true;
        }
    }
    return false;
}

static void outfit(Sim *sim, Int3 post, const NameList *fittings) {
    Room room;
    for (const NameId *id = fittings->items; id < fittings->items + fittings->count; id++) {
        survey(sim, post, &room);
        if (*id && !is_fitted(sim, &room, *id) && !fit(sim, &room, *id, true) &&
            !fit(sim, &room, *id, false))
            return;
    }
}

void outfitting_begin(Sim *sim) {
    if (entities_first(sim->entities, &lab_cabinet_fields).slot)
        return;
    for (NameId id = 1; id < names_count(&sim->content->names[KIND_ARCHETYPE]); id++) {
        const LabPlan *plan = archetype_component(sim->content, id, &lab_plan_fields);
        if (!plan)
            continue;
        for (Cursor each = entities_with(sim->entities, &post_fields); cursor_next(&each);)
            if (post_of(sim->entities, each.entity)->job == plan->job)
                outfit(sim, sim_cell(sim, each.entity), &plan->fittings);
    }
}
