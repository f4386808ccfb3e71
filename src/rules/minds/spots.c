#include "rules/minds/spots.h"

#include "rules/hands/hands.h"
#include "sim/ground.h"

#define GOLDEN_DEGREES 137.50776405
// How far under the surface a wet spot is.
#define SPOT_DEPTH 0.7
// The sines of the sun's height at which the sky is at its darkest, night falls, and it is day.
#define DARKEST_SUN (-0.15)
#define NIGHT_SUN (-0.05)
#define FULL_SUN 0.15
// The sky's light at night, and how far up something can still shade a cell from it.
enum { MOONLIGHT = 2, SHADE_REACH = 48 };

static bool spot_in(const Sim *sim, Int3 cell, Niche *spot) {
    const Grid *grid = sim->grid;
    if (grid_solid(grid, cell))
        return false;
    bool wet = grid_liquid(grid, cell);
    Int3 next = int3_step(cell, wet ? FACE_TOP : FACE_BOTTOM);
    if (wet ? grid_liquid(grid, next) : !grid_solid(grid, next))
        return false;
    *spot = (Niche){cell_foot(cell), grid_get(grid, PLANE_BLOCK, wet ? cell : next), wet};
    spot->position.y += wet ? 1 - SPOT_DEPTH : 0;
    return sim_check_cell(sim, cell, &(Error){""});
}

bool spot_near(const Sim *sim, Int3 cell, int32_t reach, Niche *spot) {
    for (int32_t apart = 0; apart <= reach; apart++)
        if (spot_in(sim, int3(cell.x, cell.y - apart, cell.z), spot) ||
            (apart && spot_in(sim, int3(cell.x, cell.y + apart, cell.z), spot)))
            return true;
    return false;
}

bool spot_has_room(const Sim *sim, Vec3 position, Vec3 size) {
    Box box = box_grow(box_standing(position, size), -COLLIDE_SKIN);
    if (grid_any_solid(sim->grid, box_cells(box)))
        return false;
    SolidSearch shapes = solids_near(&sim->solids, box);
    SlabTouch touch;
    for (const Solid *solid; (solid = solids_next(&shapes));)
        for (size_t i = 0; i < solid->count; i++)
            if (slab_touch(&solid->slabs[i], position, MAX(size.x, size.z) / 2, &touch) &&
                touch.top > box.min.y && touch.bottom < box.max.y)
                return false;
    SpaceSearch bodies = space_near(&sim->space, box);
    for (const Occupant *other; (other = space_next(&bodies));)
        if (other->solid && box_meets(other->box, box))
            return false;
    return true;
}

Vec3 spot_spiral(int32_t index) {
    return vec3_scale(yaw_direction(yaw_normal(index * GOLDEN_DEGREES)), sqrt(index / M_PI));
}

static bool blocks_stop(const Grid *grid, Vec3 from, Vec3 direction, double reach, bool looking) {
    for (RayHit hit; collide_ray(grid, from, direction, reach, &hit);) {
        const Block *block = grid_block(grid, hit.block);
        if (looking ? block->draw == DRAW_OPAQUE && !hit.pane : block->solid || hit.pane)
            return true;
        double passed = hit.distance + 0.001;
        from = vec3_add(from, vec3_scale(direction, passed));
        reach -= passed;
    }
    return false;
}

// The doors that slide are bodies, and most lands have none.
static bool doors_stop(const Sim *sim, Vec3 from, Vec3 to, Vec3 direction, EntityId skipped) {
    const Entities *entities = sim->entities;
    if (!entities->stores[entities_component(entities, &leaves_fields)].owners.count)
        return false;
    SpaceSearch search = space_near(&sim->space, box_union((Box){from, from}, (Box){to, to}));
    for (const Occupant *other; (other = space_next(&search));)
        if (other->solid && other->id != skipped && leaves_of(entities, sim_find(sim, other->id)) &&
            collide_ray_box(other->box, from, direction) < vec3_distance(from, to))
            return true;
    return false;
}

bool spots_are_joined(const Sim *sim, Vec3 from, Vec3 to, EntityId skipped, bool looking) {
    double distance = vec3_distance(from, to);
    if (distance == 0)
        return true;
    Vec3 direction = vec3_scale(vec3_sub(to, from), 1 / distance);
    return !blocks_stop(sim->grid, from, direction, distance, looking) &&
           !solids_ray(&sim->solids, from, direction, distance, skipped).id &&
           !doors_stop(sim, from, to, direction, skipped);
}

static int32_t brightness(const Light *light) {
    return light && light->on ? MAX(MAX(light->color.x, light->color.y), light->color.z) : 0;
}

// Its own, or that in its hand if that is brighter.
static const Light *lamp_of(const Sim *sim, EntityRef entity) {
    const Light *own = light_of(sim->entities, entity),
                *held = light_of(sim->entities, hands_held(sim, entity));
    return brightness(held) > brightness(own) ? held : own;
}

Glow spot_glow(const Sim *sim, Vec3 point, int32_t least) {
    Glow best = {0};
    SpaceSearch search =
        space_within(&sim->space, cells_around(vec3_cell(point), LIGHT_MAX - least + 1));
    for (const Occupant *other; (other = space_next(&search));) {
        EntityRef entity = sim_find(sim, other->id);
        const Light *light = lamp_of(sim, entity);
        if (!brightness(light))
            continue;
        Vec3 lamp = place_of(sim->entities, entity)->position;
        lamp.y += MAX(light->height, 0.1);
        double level = brightness(light) - vec3_distance(lamp, point);
        if (level >= least &&
            (level > best.level || (level == best.level && other->id < best.lamp)) &&
            spots_are_joined(sim, point, lamp, other->id, true))
            best = (Glow){other->id, level};
    }
    return best;
}

// It shines straight down, and from there spreads sideways as a lamp's light does.
static int32_t sky_light(const Sim *sim, Vec3 point) {
    for (int32_t apart = 0; apart < LIGHT_MAX; apart++) {
        for (int32_t yaw = 0; yaw < (apart ? 360 : 1); yaw += 90) {
            Vec3 beside = vec3_add(point, vec3_scale(yaw_direction(yaw), apart));
            if (spots_are_joined(sim, point, beside, 0, true) &&
                spots_are_joined(sim, beside, vec3_add(beside, vec3(0, SHADE_REACH, 0)), 0, true))
                return LIGHT_MAX - apart;
        }
    }
    return 0;
}

static double sun_height(const Sim *sim) {
    return ground_sun(ground_hour(sim, (double)sim->state.tick)).y;
}

int32_t spot_light(const Sim *sim, Vec3 point, bool realtime) {
    double day = realtime ? (sun_height(sim) - DARKEST_SUN) / (FULL_SUN - DARKEST_SUN) : 1;
    double open = MOONLIGHT + (LIGHT_MAX - MOONLIGHT) * CLAMP(day, 0, 1);
    double sky = sim->kind->day > 0 ? sky_light(sim, point) * open / LIGHT_MAX : 0;
    double lamps = sky < LIGHT_MAX ? spot_glow(sim, point, floor_to_int(sky) + 1).level : 0;
    return floor_to_int(MAX(sky, lamps));
}

bool spots_at_night(const Sim *sim) {
    return sun_height(sim) < NIGHT_SUN;
}
