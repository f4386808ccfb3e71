// Finds where a piece goes, and whether it can. It looks only at what is within reach, so the size
// of a building makes no difference.
#include "rules/carpentry/carpentry.h"

#include "sim/footing.h"
#include "world/collide.h"

// In blocks: how near the line of sight a socket must be, and how far past where that ends.
#define SNAP_RADIUS 1.25
#define SNAP_DEPTH 1.0
// A socket that is further off will do if the line passes this near the middle of the piece, as it
// does through a doorway.
#define THROUGH_RADIUS 0.9
// What counts against a joint, beside each block between it and that line: a block between the line
// and the piece's middle, a block from the eye, and the piece's being hidden behind another.
#define MIDDLE_WEIGHT 0.45
#define DISTANCE_WEIGHT 0.1
#define HIDDEN_WEIGHT 0.6
// What counts for one that is just where the line ends, and less up to SNAP_RADIUS from there. It
// fades with distance too, since a line that ends far off may have been aimed at the air.
#define TOUCHED_WEIGHT 1.0
// A piece with legs is lifted over ground that is up to this much higher than the point aimed at.
enum { LEVELLING_LIMIT = 2 };
#define SAME_PLACE 0.02

const ShapeKind *carpentry_shape(const Content *content, NameId archetype) {
    const Shaped *shaped = archetype_component(content, archetype, &shape_fields);
    return &content->shapes[shaped ? shaped->kind : 0];
}

const Buildable *carpentry_buildable(const Content *content, NameId archetype) {
    return carpentry_shape(content, archetype)->parts.count
               ? archetype_component(content, archetype, &buildable_fields)
               : NULL;
}

typedef struct {
    size_t count;
    Slab slabs[SHAPE_LIST_LIMIT];
    Box bounds;
} Outline;

static void outline_at(const ShapeKind *shape, const Place *place, Outline *outline) {
    outline->count = shape->parts.count;
    outline->bounds = (Box){place->position, place->position};
    for (size_t i = 0; i < outline->count; i++) {
        outline->slabs[i] = slab_of(&shape->parts.items[i], place->position, place->yaw);
        outline->bounds = box_union(outline->bounds, slab_bounds(&outline->slabs[i]));
    }
}

// Pieces overlap at every corner, so two are in each other's way only if one holds the middle of a
// part of the other.
static bool meets_piece(const Sim *sim, const Outline *outline) {
    SolidSearch search = solids_near(&sim->solids, outline->bounds);
    for (const Solid *solid; (solid = solids_next(&search));) {
        if (support_of(sim->entities, sim_find(sim, solid->id)))
            continue;
        for (const Slab *own = outline->slabs; own < outline->slabs + outline->count; own++)
            for (const Slab *other = solid->slabs; other < solid->slabs + solid->count; other++)
                if (slab_holds(own, slab_centre(other), SAME_PLACE) ||
                    slab_holds(other, slab_centre(own), SAME_PLACE))
                    return true;
    }
    return false;
}

// Someone may step up onto what is built at their feet.
static bool meets_body(const Sim *sim, const Outline *outline) {
    SpaceSearch search = space_near(&sim->space, outline->bounds);
    for (const Occupant *other; (other = space_next(&search));) {
        Vec3 size = vec3_sub(other->box.max, other->box.min), axis = box_middle(other->box);
        SlabTouch touch;
        for (size_t i = 0; other->solid && i < outline->count; i++)
            if (slab_touch(&outline->slabs[i], axis, MIN(size.x, size.z) / 2 - SAME_PLACE,
                           &touch) &&
                touch.top > other->box.min.y + (other->walker ? STEP_SHARE * size.y : SAME_PLACE) &&
                touch.bottom < other->box.max.y)
                return true;
    }
    return false;
}

static bool is_buried(const Sim *sim, const Outline *outline) {
    bool buried = true;
    for (size_t i = 0; i < outline->count; i++)
        buried &= grid_solid(sim->grid, vec3_cell(slab_centre(&outline->slabs[i])));
    return buried;
}

static Vec3 point_of(const Place *place, Vec3 at) {
    return vec3_add(place->position, vec3_facing(at, yaw_direction(place->yaw)));
}

static Place joined_place(const Place *host, const Socket *socket, const Plug *plug, int32_t turn) {
    double yaw = yaw_normal(host->yaw + socket->yaw + 180 - plug->yaw + turn * plug->step);
    return (Place){vec3_sub(point_of(host, socket->at), vec3_facing(plug->at, yaw_direction(yaw))),
                   yaw, 0};
}

static const char *place_joined(const Sim *sim, const ShapeKind *shape, const Erect *order,
                                Place *place) {
    EntityRef host = sim_find(sim, order->host);
    const ShapeKind *its = shapes_kind(sim, host);
    if (!solids_find(&sim->solids, host.id) || tilt_of(sim->entities, host) ||
        (size_t)order->socket >= its->sockets.count || (size_t)order->plug >= shape->plugs.count ||
        !name_list_has(&shape->plugs.items[order->plug].to, its->sockets.items[order->socket].kind))
        return "It does not fit there";
    *place = joined_place(place_of(sim->entities, host), &its->sockets.items[order->socket],
                          &shape->plugs.items[order->plug], order->turn);
    return NULL;
}

bool carpentry_has_footing(const Sim *sim, Vec3 point) {
    Vec3 below = vec3_sub(point, vec3(0, SAME_PLACE, 0));
    bool held = grid_solid(sim->grid, vec3_cell(below));
    SolidSearch search = solids_near(&sim->solids, (Box){below, below});
    for (const Solid *solid; (solid = solids_next(&search));)
        for (size_t i = 0; i < solid->count; i++)
            held |= solid->slabs[i].top_slope == 0 && slab_holds(&solid->slabs[i], below, 0) &&
                    !tilt_of(sim->entities, sim_find(sim, solid->id));
    return held;
}

static const char *place_standing(const Sim *sim, const ShapeKind *shape, const Erect *order,
                                  Place *place) {
    *place = (Place){order->position, order->yaw, 0};
    if (!carpentry_buildable(sim->content, order->piece)->stands)
        return "It must join another piece";
    VEC_EACH (leg, &shape->legs)
        while (place->position.y < order->position.y + LEVELLING_LIMIT &&
               grid_solid(sim->grid,
                          vec3_cell(vec3_add(point_of(place, leg->at), vec3(0, SAME_PLACE, 0)))))
            place->position.y++;
    return carpentry_has_footing(sim, order->position) ? NULL : "It needs something to stand on";
}

void carpentry_judge(const Sim *sim, Proposal *proposal) {
    const Erect *order = &proposal->order;
    const ShapeKind *shape = carpentry_shape(sim->content, order->piece);
    proposal->refusal =
        !carpentry_buildable(sim->content, order->piece)
            ? "That cannot be built"
            : (order->host ? place_joined : place_standing)(sim, shape, order, &proposal->place);
    if (proposal->refusal)
        return;
    Outline outline;
    outline_at(shape, &proposal->place, &outline);
    Cells cells = box_cells(box_grow(outline.bounds, -SAME_PLACE));
    if (!sim_check_cell(sim, cells.min, &(Error){""}) ||
        !sim_check_cell(sim, cells.max, &(Error){""}))
        proposal->refusal = "There is no room for it";
    else if (is_buried(sim, &outline))
        proposal->refusal = "It would be under the ground";
    else if (meets_piece(sim, &outline) || meets_body(sim, &outline))
        proposal->refusal = "Something is in the way";
}

typedef struct {
    const Sim *sim;
    Vec3 eye, direction;
    double length; // of the line of sight
    const ShapeKind *shape;
    Vec3 middle; // of that, from its position
    Vec3 end;    // of the line of sight
    Proposal best;
    double least; // its cost
} Search;

static double off_line(const Search *search, Vec3 point) {
    double along = vec3_dot(vec3_sub(point, search->eye), search->direction);
    return vec3_distance(
        point, vec3_add(search->eye, vec3_scale(search->direction,
                                                CLAMP(along, 0, search->length + SNAP_DEPTH))));
}

static bool is_hidden(const Search *search, Vec3 point) {
    double distance = MAX(vec3_distance(point, search->eye), SAME_PLACE);
    return solids_ray(&search->sim->solids, search->eye,
                      vec3_scale(vec3_sub(point, search->eye), 1 / distance), distance, 0)
        .id;
}

// The choice is made as if it were not pivoted, so that pivoting never moves it to another joint.
static void try_socket(Search *search, EntityRef host, int32_t index) {
    const Socket *socket = &shapes_kind(search->sim, host)->sockets.items[index];
    const Place *place = place_of(search->sim->entities, host);
    Vec3 joint = point_of(place, socket->at);
    double off = off_line(search, joint),
           touched = MAX(1 - vec3_distance(joint, search->end) / SNAP_RADIUS, 0) *
                     MAX(1 - search->length / (search->sim->kind->reach + SNAP_DEPTH), 0);
    for (size_t i = 0; off < SNAP_RADIUS + THROUGH_RADIUS && i < search->shape->plugs.count; i++) {
        const Plug *plug = &search->shape->plugs.items[i];
        if (!name_list_has(&plug->to, socket->kind))
            continue;
        Place straight = joined_place(place, socket, plug, 0);
        Vec3 middle = point_of(&straight, search->middle);
        if (off >= SNAP_RADIUS && off_line(search, middle) >= THROUGH_RADIUS)
            continue;
        double cost = off + DISTANCE_WEIGHT * vec3_distance(joint, search->eye) +
                      MIDDLE_WEIGHT * off_line(search, middle) - TOUCHED_WEIGHT * touched;
        cost += cost < search->least && is_hidden(search, middle) ? HIDDEN_WEIGHT : 0;
        if (cost >= search->least)
            continue;
        Proposal proposal = search->best;
        proposal.order.host = host.id;
        proposal.order.socket = index;
        proposal.order.plug = (int32_t)i;
        carpentry_judge(search->sim, &proposal);
        Outline outline;
        outline_at(search->shape, &proposal.place, &outline);
        cost += is_buried(search->sim, &outline) || meets_piece(search->sim, &outline)
                    ? 2 * SNAP_RADIUS
                    : 0;
        if (cost < search->least) {
            search->best = proposal;
            search->least = cost;
        }
    }
}

double carpentry_sight(const Sim *sim, EntityId person, Vec3 eye, Vec3 direction, double length) {
    RayHit hit;
    length = collide_ray(sim->grid, eye, direction, length, &hit) ? hit.distance : length;
    return solids_ray(&sim->solids, eye, direction, length, person).distance;
}

Proposal carpentry_propose(const Sim *sim, EntityRef person, NameId piece, Vec3 eye, Vec3 direction,
                           int32_t turn) {
    Search search = {
        sim,
        eye,
        direction,
        carpentry_sight(sim, person.id, eye, direction, sim->kind->reach + BUILDING_REACH),
        carpentry_shape(sim->content, piece),
        .least = INFINITY};
    Vec3 end = search.end = vec3_add(eye, vec3_scale(direction, search.length));
    double facing = atan2(direction.x, -direction.z) / RADIANS_PER_DEGREE;
    // In whole steps, so that two buildings are easily lined up.
    search.best.order =
        (Erect){person.id, piece, .turn = turn, .position = end,
                .yaw = yaw_normal(FREE_TURN * (floor(facing / FREE_TURN + 0.5) + turn))};
    carpentry_judge(sim, &search.best);
    Outline outline;
    outline_at(search.shape, &(Place){0}, &outline);
    search.middle = box_middle(outline.bounds);
    search.least = search.best.refusal ? INFINITY : 2 * SNAP_RADIUS;
    SolidSearch near =
        solids_near(&sim->solids, box_grow(box_union((Box){eye, eye}, (Box){end, end}),
                                           SNAP_RADIUS + SNAP_DEPTH));
    for (const Solid *solid; (solid = solids_next(&near));) {
        EntityRef host = sim_find(sim, solid->id);
        for (size_t i = 0;
             !tilt_of(sim->entities, host) && i < shapes_kind(sim, host)->sockets.count; i++)
            try_socket(&search, host, (int32_t)i);
    }
    return search.best;
}
