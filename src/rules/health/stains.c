#include "rules/health/stains.h"

#include "rules/water/water.h"
#include "sim/aim.h"

// In blocks: how far blood flies, how far apart stains are, and how far one stands off its face.
#define SPATTER_REACH 2.5
#define SPACING 0.55
#define LIFT (1.0 / 96)

DEFINE_FIELDS(Stain, stain, STAIN_FIELDS, .outdoors = 60);
DEFINE_FIELDS(Spilt, spilt, SPILT_FIELDS, .tick = 0);

// Two on one face must not overlap, or they would flicker.
static bool is_stained(const Sim *sim, Vec3 position, bool on_floor) {
    SpaceSearch search = space_within(&sim->space, cells_around(vec3_cell(position), 1));
    for (const Occupant *other; (other = space_next(&search));) {
        EntityRef entity = sim_find(sim, other->id);
        const Look *look = look_of(sim->entities, entity);
        Vec3 gap = vec3_sub(place_of(sim->entities, entity)->position, position);
        if (look && stain_of(sim->entities, entity) && (look->size.y == 0) == on_floor &&
            MAX(MAX(fabs(gap.x), fabs(gap.z)), fabs(gap.y)) < SPACING)
            return true;
    }
    return false;
}

static void make_room(Sim *sim) {
    size_t count = 0;
    for (Cursor each = entities_with(sim->entities, &spilt_fields); cursor_next(&each);)
        count++;
    if (count >= STAIN_LIMIT)
        sim_remove(sim, entities_first(sim->entities, &spilt_fields).id);
}

static void leave_stain(Sim *sim, NameId archetype, Vec3 from, Vec3 direction, double reach) {
    const Stain *stain = archetype_component(sim->content, archetype, &stain_fields);
    const Look *usual = archetype_component(sim->content, archetype, &look_fields);
    RayHit hit;
    if (!stain || !usual || !collide_ray(sim->grid, from, direction, reach, &hit) || hit.pane ||
        hit.distance <= 0)
        return;
    bool on_floor = hit.face == FACE_TOP;
    const NameList *pictures = on_floor ? &stain->floors : &stain->walls;
    double side = usual->size.x;
    // It is kept within the one face, so that it hangs over no edge.
    Box face = box_of_face(hit.cell, hit.face);
    Place place = {.position = vec3_add(from, vec3_scale(direction, hit.distance))};
    Vec3 out = vec3_of(int3_step(int3(0, 0, 0), hit.face));
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        place.position.on[axis] = axis == face_axis(hit.face)
                                      ? face.min.on[axis] + LIFT * out.on[axis]
                                      : CLAMP(place.position.on[axis], face.min.on[axis] + side / 2,
                                              face.max.on[axis] - side / 2);
    place.position.y -= on_floor ? 0 : side / 2;
    if (!pictures->count || is_stained(sim, place.position, on_floor))
        return;
    make_room(sim);
    uint64_t turn = sim->state.last_entity;
    place.yaw = on_floor    ? 90 * (double)(turn % 4)
                : out.x > 0 ? 90
                : out.x < 0 ? 270
                            : 90 + 90 * out.z;
    EntityRef made = sim_spawn(sim, archetype, place, NULL);
    *spilt_add(sim->entities, made) = (Spilt){sim->state.tick, hit.cell};
    Look *look = look_add(sim->entities, made);
    look->sprite = pictures->items[turn % pictures->count];
    look->size = on_floor ? vec3(side, 0, side) : vec3(side, side, 0);
    look->offset = vec3(0, 0, 0);
}

void stains_drop(Sim *sim, NameId archetype, EntityRef body) {
    Vec3 foot = place_of(sim->entities, body)->position;
    if (archetype && body.slot->space_handle && !water_at(sim, vec3_cell(foot)))
        leave_stain(sim, archetype, vec3_add(foot, vec3(0, 0.25, 0)), vec3(0, -1, 0),
                    SPATTER_REACH);
}

void stains_spatter(Sim *sim, NameId archetype, Vec3 from, Vec3 direction) {
    if (archetype && vec3_dot(direction, direction) > 0)
        leave_stain(sim, archetype, from, direction, SPATTER_REACH);
}

void stains_age(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &spilt_fields); cursor_next(&each);) {
        const Spilt *spilt = spilt_of(sim->entities, each.entity);
        const Stain *stain = stain_of(sim->entities, each.entity);
        bool weathered =
            stain && sim->grid->land &&
            sim->state.tick >= spilt->tick + (uint64_t)stain->outdoors * TICKS_PER_SECOND;
        if (weathered || !grid_solid(sim->grid, spilt->block))
            sim_remove(sim, each.entity.id);
    }
}
