#include "client/cages.h"

#include "base/random.h"

// In blocks. Rays start this far inside a piece's edges, clear of those that it is joined to, and
// this far off its faces.
#define INSET 0.3
#define STANDOFF 0.12
// Anything less deep than this, and twice as wide, is a wall; any less high is a floor or a roof.
#define THIN 0.45
// The share of a lamp's light that gets round a piece.
#define LAMP_LEAK 0.3
// The sun counts as having moved when it has gone this share of a radian.
enum { SUN_STEPS = 24 };
// Pieces that are measured in a frame after a change, and otherwise; and the frames between those
// other sweeps, which notice changes to blocks.
enum { HURRIED_BUDGET = 16, IDLE_BUDGET = 2, IDLE_FRAMES = 120 };

typedef struct {
    uint64_t sweep;
    CageLight corners[CAGE_CORNERS];
    CageForm form;
} Cage;

void cages_free(Cages *cages) {
    table_free_pointers(&cages->by_entity);
    VEC_FREE(&cages->lamps);
    VEC_FREE(&cages->gone);
}

static uint64_t mixed_in(uint64_t hash, Int3 value) {
    return random_mix(random_mix(hash ^ int3_key(value).low) ^ int3_key(value).high);
}

// Those that walk are torches. Returns a hash of them.
static uint64_t gather_lamps(Cages *cages, const View *view) {
    Entities *entities = view->sim->entities;
    Box near = box_grow(view->shelter.bounds, LIGHT_REACH);
    uint64_t hash = 0;
    cages->lamps.count = 0;
    for (Cursor each = entities_with(entities, &light_fields); cursor_next(&each);) {
        const Light *light = light_of(entities, each.entity);
        if (!light->on || !each.entity.slot->space_handle || walker_of(entities, each.entity))
            continue;
        Vec3 at = vec3_add(place_of(entities, each.entity)->position, vec3(0, light->height, 0));
        if (!box_meets(near, (Box){at, at}))
            continue;
        VEC_PUSH(&cages->lamps,
                 (Beacon){at, MAX(light->color.x, MAX(light->color.y, light->color.z))});
        hash += mixed_in(rgbs_of(light->color), vec3_cell(at));
    }
    return hash;
}

static void forget_the_gone(Cages *cages, const Shelter *shelter) {
    cages->gone.count = 0;
    TABLE_EACH (entry, &cages->by_entity)
        if (!solids_find(&shelter->pieces, entry->key.low))
            VEC_PUSH(&cages->gone, entry->key.low);
    VEC_EACH (id, &cages->gone) {
        free(table_pointer(&cages->by_entity, key_of(*id)));
        table_remove(&cages->by_entity, key_of(*id));
    }
}

void cages_begin_frame(Cages *cages, const View *view) {
    if (!view->shelter.pieces.by_entity.count && !cages->by_entity.count)
        return;
    bool loaded = !view->landscape || landscape_complete(view->landscape);
    uint64_t conditions = mixed_in(gather_lamps(cages, view) + 2 * view->shelter.version + loaded,
                                   vec3_cell(vec3_scale(view->scene.daylight.caster, SUN_STEPS)));
    bool changed = conditions != cages->conditions;
    cages->frame++;
    // A sweep is seen through, or the same few would be measured again and again.
    if (!cages->unfinished && (changed || cages->frame > cages->sweep_began + IDLE_FRAMES)) {
        forget_the_gone(cages, &view->shelter);
        cages->sweep++;
        cages->sweep_began = cages->frame;
        cages->conditions = conditions;
        cages->hurried = false;
    }
    cages->hurried |= changed;
    cages->budget = cages->hurried ? HURRIED_BUDGET : IDLE_BUDGET;
    cages->unfinished = false;
}

static CageForm form_of(const Model *model, const Solid *solid) {
    Vec3 size = vec3_sub(model->bounds.max, model->bounds.min);
    if (size.z < THIN && size.x > 2 * THIN)
        return CAGE_UPRIGHT;
    return solid->slabs[0].height < THIN && MIN(size.x, size.z) > 2 * THIN ? CAGE_LEVEL
                                                                           : CAGE_BLOCK;
}

// The height of its top or its underside at a point, or else `otherwise`.
static double surface_at(const Solid *solid, Vec3 point, bool top, double otherwise) {
    double nearest = INFINITY, sign = top ? 1 : -1;
    point.y = (top ? solid->bounds.max.y : solid->bounds.min.y) + sign;
    for (size_t i = 0; i < solid->count; i++)
        nearest = MIN(nearest, slab_ray(&solid->slabs[i], point, vec3(0, -sign, 0)));
    return isinf(nearest) ? otherwise : point.y - sign * nearest;
}

static bool sees_a_lamp(const Cages *cages, const Shelter *shelter, Vec3 point, EntityId skipped) {
    VEC_EACH (lamp, &cages->lamps) {
        double distance = vec3_distance(lamp->position, point) + 1e-6;
        if (distance < lamp->reach &&
            !shelter_blocks(shelter, point,
                            vec3_scale(vec3_sub(lamp->position, point), 1 / distance), distance,
                            skipped))
            return true;
    }
    return false;
}

// Lamps are measured at the very corner, so that pieces agree where they meet.
static CageLight measure(const Cages *cages, const View *view, const Solid *solid,
                         const ModelInstance *instance, CageForm form, int index) {
    Box bounds = view->sim->content->models[instance->model].bounds;
    Vec3 own, inner, eye = view->scene.camera.eye;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        bool high = index >> axis & 1;
        double inwards = form == CAGE_UPRIGHT && axis == AXIS_Z
                             ? -STANDOFF
                             : MIN(INSET, (bounds.max.on[axis] - bounds.min.on[axis]) / 4);
        own.on[axis] = (high ? bounds.max : bounds.min).on[axis];
        inner.on[axis] = own.on[axis] + (high ? -inwards : inwards);
    }
    Vec3 corner = vec3_add(eye, affine_point(instance->place, own)),
         probe = vec3_add(eye, affine_point(instance->place, inner));
    bool top = index >> AXIS_Y & 1;
    if (form == CAGE_LEVEL) {
        probe.y = surface_at(solid, probe, top, corner.y) + (top ? STANDOFF : -STANDOFF);
    } else if (form == CAGE_UPRIGHT && top) {
        Vec3 within = vec3_add(eye, affine_point(instance->place, vec3(inner.x, 0, 0)));
        probe.y = MIN(probe.y, surface_at(solid, within, true, corner.y) - STANDOFF);
    }
    EntityId skipped = form == CAGE_BLOCK ? solid->id : 0;
    probe = view_unbury(view, probe);
    Exposure exposure = view_exposure(view, probe);
    Sunshine sunshine = shelter_dim(&view->shelter, (Sunshine){exposure.sky, exposure.sunlit},
                                    probe, view->scene.daylight.caster, skipped);
    Vec3 lamps = view_lamps(view, view_unbury(view, corner));
    if (vec3_dot(lamps, lamps) > 0 && !sees_a_lamp(cages, &view->shelter, probe, skipped))
        lamps = vec3_scale(lamps, LAMP_LEAK);
    return cage_light(lamps, view->scene.daylight.has_sun ? sunshine.sky : 0, sunshine.sunlit);
}

bool cages_light(Cages *cages, const View *view, EntityId id, ModelInstance *instance) {
    const Solid *solid = solids_find(&view->shelter.pieces, id);
    if (!solid)
        return false;
    Cage *cage = table_pointer(&cages->by_entity, key_of(id));
    bool due = !cage || cage->sweep != cages->sweep;
    cages->hurried |= !cage;
    cages->unfinished |= due;
    if (due && cages->budget > 0) {
        cages->budget--;
        if (!cage)
            table_set_pointer(&cages->by_entity, key_of(id), cage = NEW(Cage));
        cage->sweep = cages->sweep;
        cage->form = form_of(&view->sim->content->models[instance->model], solid);
        for (int i = 0; i < CAGE_CORNERS; i++)
            cage->corners[i] = measure(cages, view, solid, instance, cage->form, i);
    }
    if (!cage)
        return false;
    instance->cage = (uint8_t)cage->form;
    memcpy(instance->corners, cage->corners, sizeof cage->corners);
    return true;
}
