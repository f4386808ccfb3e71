#include "rules/plots/meteors.h"

#include "rules/plots/wrecking.h"
#include "world/collide.h"

DEFINE_FIELDS(Meteor, meteor, METEOR_FIELDS, .speed = 10, .range = 160, .radius = 1);

// Finds the cell of the first block, pane or solid body on its way.
static bool meets(const Sim *sim, EntityId self, Vec3 from, Vec3 way, double reach, Int3 *cell) {
    RayHit hit;
    bool met = collide_ray(sim->grid, from, way, reach, &hit);
    if (met) {
        *cell = hit.cell;
        reach = hit.distance;
    }
    EntityId nearest = 0;
    SpaceSearch search = space_near(&sim->space, box_grow((Box){from, from}, reach));
    for (const Occupant *other; (other = space_next(&search));) {
        double distance =
            other->solid && other->id != self ? collide_ray_box(other->box, from, way) : INFINITY;
        if (distance < reach || (distance == reach && other->id < nearest)) {
            reach = distance;
            nearest = other->id;
        }
    }
    if (nearest)
        *cell = sim_cell(sim, sim_find(sim, nearest));
    return met || nearest;
}

static void fly(Sim *sim, EntityRef entity) {
    Meteor meteor = *meteor_of(sim->entities, entity);
    Place place = *place_of(sim->entities, entity);
    Vec3 way = look_direction(place.yaw, place.pitch);
    double stride = meteor.speed * TICK_SECONDS;
    Vec3 next = vec3_add(place.position, vec3_scale(way, stride));
    Int3 cell = {0};
    if (meets(sim, entity.id, place.position, way, stride, &cell)) {
        sim_remove(sim, entity.id);
        if (wreck_strength(sim, cell) <= meteor.punch)
            wreck_all_in(sim, cell);
        submit_explode(sim, (Explode){.cell = cell, .radius = meteor.radius}, NULL, &(Error){""});
    } else if (meteor.range <= stride ||
               !cells_contain(cells_around(int3(0, 0, 0), COORDINATE_LIMIT), vec3_cell(next))) {
        sim_remove(sim, entity.id);
    } else {
        meteor_edit(sim->entities, entity)->range -= stride;
        place_edit(sim->entities, entity)->position = next;
        sim_reindex(sim, entity);
    }
}

void meteors_step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &meteor_fields); cursor_next(&each);)
        if (each.entity.slot->space_handle)
            fly(sim, each.entity);
}
