#include "client/shelter.h"

#include "rules/carpentry/carpentry.h"
#include "sim/shapes.h"

// In blocks: how far rays look for a roof and for a wall, and how much of one is searched at once.
#define ROOF_REACH 16.0
#define WALL_REACH 9.0
#define STRETCH 3.0
// The share of the sky's light that comes in under a roof by each of four sides that is open.
#define SKY_BY_A_SIDE 0.12F

void shelter_free(Shelter *shelter) {
    solids_free(&shelter->pieces);
    VEC_FREE(&shelter->gone);
}

static const Solid *standing_piece(const Sim *sim, EntityRef entity) {
    return entity_has(sim->entities, entity, &buildable_fields) && !tilt_of(sim->entities, entity)
               ? solids_find(&sim->solids, entity.id)
               : NULL;
}

// With no `now`, it is taken out.
static void replace(Shelter *shelter, Landscape *landscape, EntityId id, const Solid *now) {
    const Solid *before = solids_find(&shelter->pieces, id);
    if (landscape && before)
        landscape_reshade(landscape, before->bounds);
    if (landscape && now)
        landscape_reshade(landscape, now->bounds);
    solids_put(&shelter->pieces, id, now ? now->slabs : NULL, now ? now->count : 0);
    shelter->version++;
}

void shelter_update(Shelter *shelter, const Sim *sim, Landscape *landscape) {
    size_t count = 0;
    for (Cursor each = entities_with(sim->entities, &buildable_fields); cursor_next(&each);) {
        const Solid *now = standing_piece(sim, each.entity),
                    *before = solids_find(&shelter->pieces, each.entity.id);
        if (!now)
            continue;
        shelter->bounds = count++ ? box_union(shelter->bounds, now->bounds) : now->bounds;
        if (!before || before->count != now->count || !box_equal(before->bounds, now->bounds))
            replace(shelter, landscape, now->id, now);
    }
    if (count == shelter->pieces.by_entity.count)
        return;
    shelter->gone.count = 0;
    TABLE_EACH (entry, &shelter->pieces.by_entity)
        if (!standing_piece(sim, sim_find(sim, entry->key.low)))
            VEC_PUSH(&shelter->gone, entry->key.low);
    VEC_EACH (id, &shelter->gone)
        replace(shelter, landscape, *id, NULL);
}

bool shelter_blocks(const Shelter *shelter, Vec3 from, Vec3 way, double reach, EntityId skipped) {
    for (int done = 0; shelter->pieces.by_entity.count && done * STRETCH < reach; done++) {
        Vec3 start = vec3_add(from, vec3_scale(way, done * STRETCH)),
             end = vec3_add(start, vec3_scale(way, STRETCH));
        if (box_meets(shelter->bounds, box_union((Box){start, start}, (Box){end, end})) &&
            solids_ray(&shelter->pieces, start, way, MIN(reach - done * STRETCH, STRETCH + 0.5),
                       skipped)
                .id)
            return true;
    }
    return false;
}

Sunshine shelter_dim(const Shelter *shelter, Sunshine open, Vec3 point, Vec3 caster,
                     EntityId skipped) {
    if (open.sunlit > 0 && shelter_blocks(shelter, point, caster, SHADE_REACH, skipped))
        open.sunlit = 0;
    if (open.sky <= 0 || !shelter_blocks(shelter, point, vec3(0, 1, 0), ROOF_REACH, skipped))
        return open;
    float share = SKY_UNDER_A_ROOF;
    for (int side = 0; side < 4; side++)
        if (!shelter_blocks(shelter, point, yaw_direction(35 + 90 * side), WALL_REACH, skipped))
            share += SKY_BY_A_SIDE;
    open.sky *= MIN(share, 1);
    return open;
}
