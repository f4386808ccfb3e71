// Sites are looked for around the things that stand on the station, since the bounds of a grid
// depend on its history, and most of what is within them is empty space.
#include "rules/plots/sites.h"

#include "rules/air/air.h"
#include "rules/jobs/jobs.h"
#include "rules/plots/census.h"
#include "rules/travel/travel.h"
#include "sim/machine.h"
#include "world/collide.h"
#include "world/pieces.h"

enum { TRIES = 64, STRAY = 3, HIGHEST_ROOM = 8, SHUTTLE_MARGIN = 4 };
// In blocks: from how far the hull is looked at, and how far from it a site in space is.
#define SURVEY_DISTANCE 400.0
#define APPROACH 56.0
// Above the floor, so that it is level with the windows.
#define FLIGHT_HEIGHT 0.7
// The pitch in degrees. What came in level would be hidden by the furniture before a window.
#define DIVE (-14.0)
// How far in a wall may go before the air; and how far strikes from space stray from the first.
#define THICKEST_WALL 2
#define SWARM_BLOCKS 9.0
#define SWARM_DEGREES 8.0
// Further than this from anyone counts as no further.
#define SECLUSION 24.0
// A smaller room may be an airlock or a cupboard, with no way on.
#define ROOMY_CELLS 60.0
// A larger one is a thoroughfare, whose loss cuts a station in two.
#define HALL_CELLS 500.0

typedef struct {
    Sim *sim;
    Random *random;
    const Place *near;
    const Sites *taken;
    EntityIds anchors, players;
} Search;

static double either_way(Random *random) {
    return 2 * random_real(random) - 1;
}

// The way out is spared.
static bool is_by_a_shuttle(const Sim *sim, Int3 cell) {
    return travel_is_near_cabin(sim, cell, SHUTTLE_MARGIN);
}

static double nearest_with(const Sim *sim, const FieldTable *component, Vec3 point) {
    double nearest = SECLUSION;
    for (Cursor each = entities_with(sim->entities, component); cursor_next(&each);)
        if (each.entity.slot->space_handle)
            nearest =
                fmin(nearest, vec3_distance(place_of(sim->entities, each.entity)->position, point));
    return nearest;
}

static Int3 cell_by_anchor(const Search *search, const EntityIds *anchors) {
    Int3 cell =
        search->near
            ? vec3_cell(search->near->position)
            : sim_cell(search->sim, sim_find(search->sim, draw_one_of(search->random, anchors)));
    // What hangs from a ceiling stands for the floor under it.
    for (int drop = 0; drop < HIGHEST_ROOM && cell.y > 1 &&
                       !grid_solid(search->sim->grid, int3_step(cell, FACE_BOTTOM));
         drop++)
        cell.y--;
    cell.x += random_between(search->random, -STRAY, STRAY);
    cell.z += random_between(search->random, -STRAY, STRAY);
    return cell;
}

// A point on a line through the station, and the heading along it.
static Place draw_course(const Search *search) {
    Random *random = search->random;
    if (search->near) {
        Vec3 aim = vec3_add(search->near->position,
                            vec3_scale(look_direction(search->near->yaw, DIVE), APPROACH));
        Vec3 aside =
            vec3_scale(yaw_direction(search->near->yaw + 90), SWARM_BLOCKS * either_way(random));
        return (Place){vec3_add(aim, aside),
                       yaw_normal(search->near->yaw + SWARM_DEGREES * either_way(random)), 0};
    }
    bool at_player = search->players.count && random_next(random) % 2;
    Int3 cell = cell_by_anchor(search, at_player ? &search->players : &search->anchors);
    return (Place){vec3_add(cell_foot(cell), vec3(0, FLIGHT_HEIGHT, 0)), 360 * random_real(random),
                   0};
}

// Each of these two tries one place, and returns how good it is, or 0 if it will not do.

// Best is a thin wall of a side room, and a window that a player may be looking through.
static double try_space(const Search *search, Place *place) {
    const Sim *sim = search->sim;
    Place course = draw_course(search);
    Vec3 way = yaw_direction(course.yaw);
    Vec3 from = vec3_sub(course.position, vec3_scale(way, SURVEY_DISTANCE));
    RayHit hit;
    if (!collide_ray(sim->grid, from, way, SURVEY_DISTANCE + APPROACH, &hit) ||
        hit.distance < APPROACH || is_by_a_shuttle(sim, hit.cell))
        return 0;
    int depth = -1;
    Int3 behind;
    do
        behind = vec3_cell(vec3_add(from, vec3_scale(way, hit.distance + ++depth + 0.1)));
    while (depth <= THICKEST_WALL && !census_good_air(sim, behind));
    Vec3 dive = look_direction(course.yaw, DIVE);
    Vec3 start =
        vec3_sub(vec3_add(from, vec3_scale(way, hit.distance)), vec3_scale(dive, APPROACH));
    if (depth > THICKEST_WALL || collide_ray(sim->grid, start, dive, APPROACH - 0.1, &(RayHit){0}))
        return 0;
    *place = (Place){start, course.yaw, DIVE};
    double watched = 1 - nearest_with(sim, &player_fields, cell_middle(hit.cell)) / SECLUSION;
    bool window = grid_block(sim->grid, hit.block)->draw != DRAW_OPAQUE;
    bool hall = air_room(sim, behind).litres > HALL_CELLS * CELL_LITRES;
    return 1 + 2 * (depth < THICKEST_WALL) + 3 * !hall + window + watched +
           1.5 * random_real(search->random);
}

static bool is_free(const Search *search, Int3 cell) {
    Box box = box_grow(box_of_cells((Cells){cell, cell}), -0.1);
    SpaceSearch others = space_near(&search->sim->space, box);
    for (const Occupant *other; (other = space_next(&others));)
        if (other->solid && box_meets(other->box, box))
            return false;
    VEC_EACH (site, search->taken)
        if (int3_equal(vec3_cell(site->place.position), cell))
            return false;
    return true;
}

static bool is_floor(const Search *search, Int3 cell) {
    const Sim *sim = search->sim;
    return grid_solid(sim->grid, int3_step(cell, FACE_BOTTOM)) && census_good_air(sim, cell) &&
           is_free(search, cell) && !is_by_a_shuttle(sim, cell);
}

static double try_room(const Search *search, Place *place) {
    const Sim *sim = search->sim;
    Int3 cell = cell_by_anchor(search, &search->anchors);
    if (!is_floor(search, cell))
        return 0;
    *place = (Place){cell_foot(cell), 360 * random_real(search->random), 0};
    if (search->near)
        return 1 / (1 + vec3_distance(place->position, search->near->position));
    double roominess = fmin(air_room(sim, cell).litres / (ROOMY_CELLS * CELL_LITRES), 1);
    return roominess * roominess * (1 + nearest_with(sim, &employee_fields, place->position));
}

static void find_best(const Search *search, double (*attempt)(const Search *, Place *),
                      Sites *sites) {
    Site best = {0};
    double highest = 0;
    for (int i = 0; i < TRIES; i++) {
        Place place = {0};
        double worth = attempt(search, &place);
        if (worth > highest)
            best.place = place;
        highest = fmax(highest, worth);
    }
    if (highest > 0)
        VEC_PUSH(sites, best);
}

static void find_places(Sim *sim, SiteKind kind, int32_t count, const Place *near, Sites *sites) {
    Search search = {sim, &sim->state.random, near, sites, {0}, {0}};
    for (Cursor each = entities_with(sim->entities, &look_fields); cursor_next(&each);)
        if (each.entity.slot->space_handle)
            VEC_PUSH(&search.anchors, each.entity.id);
    census_players(sim, &search.players);
    for (int32_t i = 0; search.anchors.count && i < count; i++)
        find_best(&search, kind == SITE_SPACE ? try_space : try_room, sites);
    VEC_FREE(&search.anchors);
    VEC_FREE(&search.players);
}

// Moves up to `count` of the candidates, at random, to `sites`.
static void draw_sites(Sim *sim, Sites *candidates, int32_t count, Sites *sites) {
    for (; count && candidates->count; count--) {
        int32_t at = random_between(&sim->state.random, 0, (int32_t)candidates->count - 1);
        VEC_PUSH(sites, candidates->items[at]);
        candidates->items[at] = candidates->items[--candidates->count];
    }
    VEC_FREE(candidates);
}

// One that has no use for the event is no site.
static Sites list_tagged(Sim *sim, const Incident *incident) {
    Sites found = {0};
    census_tagged(sim, &incident->at, &sim->scratch);
    VEC_EACH (id, &sim->scratch) {
        EntityRef entity = sim_find(sim, *id);
        if (entity.slot && entity.slot->space_handle &&
            (!incident->sends || machine_rule(sim, entity, incident->sends, (EntityRef){0})))
            VEC_PUSH(&found, (Site){*place_of(sim->entities, entity), *id});
    }
    return found;
}

// Only those in the middle of a run, under free floor, so that someone can get to them.
static Sites list_pieces(Sim *sim, NameId conduit) {
    Sites found = {0}, none = {0};
    const Search search = {.sim = sim, .taken = &none};
    Spots spots = {0};
    pieces_all(sim->grid, 1U << sim->content->conduits[conduit].lane, &spots);
    VEC_EACH (spot, &spots)
        if (piece_conduit(sim->grid, *spot) == conduit &&
            __builtin_popcount(piece_links(sim->grid, *spot)) >= 2 &&
            is_floor(&search, int3_step(spot->cell, FACE_TOP)))
            VEC_PUSH(&found, (Site){.place.position = cell_foot(int3_step(spot->cell, FACE_TOP))});
    VEC_FREE(&spots);
    return found;
}

void sites_find(Sim *sim, const Incident *incident, int32_t count, const Place *near,
                Sites *sites) {
    if (incident->where == SITE_SPACE || incident->where == SITE_ROOM) {
        find_places(sim, incident->where, count, near, sites);
    } else if (incident->where != SITE_NONE) {
        Sites candidates = incident->where == SITE_TAGGED ? list_tagged(sim, incident)
                                                          : list_pieces(sim, incident->conduit);
        draw_sites(sim, &candidates, count, sites);
    }
}
