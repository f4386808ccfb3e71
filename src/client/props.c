#include "client/props.h"

#include "client/buildings.h"
#include "client/cages.h"
#include "client/dolls.h"
#include "client/gaits.h"
#include "client/gestures.h"
#include "client/groves.h"
#include "client/water/lamps.h"
#include "rules/land/land.h"
#include "sim/appearance.h"
#include "sim/piloting.h"

#define CRAFT_CLEARANCE 1.2
// In blocks. Further off, nothing sways, and no lamp or torch is looked for.
#define NEAR_RANGE 64.0
// Beyond this, fewer and fewer of the land's things are drawn.
#define THINNING_RANGE 224.0
// Nothing is drawn that is smaller than this share of its distance.
#define SMALLEST_SHARE 0.006
// How far beyond its size at rest an animation may reach.
#define POSED_REACH 1.5
#define LARGEST_RADIUS 1024.0
// Where lamps and torches are measured on something tall.
#define LAMP_HEIGHT 1.0
enum { GROVE_RANGE_LIMIT = 1024, POSE_LIMIT = 1 << 18 };

struct Props {
    const Sim *sim;
    Groves groves;
    Gaits gaits;
    Cages cages;
    Buildings buildings;
    Table woken; // the cells of the land's things that are entities just now
};

// One model that may be in view.
typedef struct {
    Appearance appearance;
    Vec3 foot;
    double yaw;
    Int3 tint;
    Rotation tilt;
    EntityId id; // 0 for what the land has put there
} Prop;

Props *props_create(const View *view) {
    Props *props = NEW(Props);
    props->sim = view->sim;
    return props;
}

void props_destroy(Props *props) {
    groves_free(&props->groves);
    gaits_free(&props->gaits);
    buildings_free(&props->buildings);
    cages_free(&props->cages);
    table_free(&props->woken);
    free(props);
}

bool props_complete(const Props *props) {
    return props->groves.known == props->groves.order.count &&
           !(props->cages.hurried && props->cages.unfinished);
}

// In a plan, everything is as far off as would show as much.
static double distance_to(const Camera *camera, Vec3 point) {
    return camera->span != 0 ? camera->span : vec3_distance(point, camera->eye);
}

static bool is_upright(const Prop *prop) {
    return vec3_dot(prop->tilt.axis, prop->tilt.axis) == 0;
}

static bool may_see(const View *view, const Prop *prop, const Model *model, double distance) {
    const Camera *camera = &view->scene.camera;
    double scale = prop->appearance.scale,
           radius = MIN(model->radius * scale * (model->joints ? POSED_REACH : 1), LARGEST_RADIUS);
    Vec3 apart = vec3_sub(prop->foot, camera->eye);
    double range = camera->range + radius / 2;
    if (prop->foot.y >= view->cut || radius < distance * SMALLEST_SHARE ||
        apart.x * apart.x + apart.z * apart.z > range * range)
        return false;
    if (view->scene.water.range > 0 && distance > view->scene.water.range + radius)
        return false;
    Box box = box_grow((Box){prop->foot, prop->foot}, radius), own = model->bounds;
    if (!model->joints && is_upright(prop)) {
        double x = MAX(own.max.x, -own.min.x), z = MAX(own.max.z, -own.min.z);
        double width = 2 * MIN(sqrt(x * x + z * z) * scale, radius);
        box = box_standing(prop->foot, vec3(width, CLAMP(own.max.y * scale, 0, radius), width));
        box.min.y += CLAMP(own.min.y * scale, -radius, 0);
    }
    return view_may_see(view, box);
}

static Affine place_of_prop(const Prop *prop, Vec3 eye) {
    double scale = prop->appearance.scale;
    Vec3 ahead = vec3_scale(yaw_direction(prop->yaw), scale), foot = vec3_sub(prop->foot, eye);
    Vec3 axes[] = {vec3(-ahead.z, 0, ahead.x), vec3(0, scale, 0), vec3_scale(ahead, -1)};
    for (Axis axis = 0; !is_upright(prop) && axis < AXIS_COUNT; axis++)
        axes[axis] = rotation_apply(prop->tilt, axes[axis]);
    return affine_from_axes(axes[0], axes[1], axes[2], foot);
}

// A piece has a cage. Anything else takes the sky and the sun at its middle.
static void light(Props *props, const View *view, const Prop *prop, bool near,
                  ModelInstance *instance) {
    const Scene *scene = &view->scene;
    Box bounds = props->sim->content->models[instance->model].bounds;
    Vec3 middle = affine_point(instance->place, vec3_mix(bounds.min, bounds.max, 0.5));
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        middle.on[axis] = scene->camera.eye.on[axis] + CLAMP(middle.on[axis], -1e6, 1e6);
    middle = near && prop->id ? view_unbury(view, middle) : middle;
    Vec3 low =
        vec3(middle.x, near ? MIN(middle.y, prop->foot.y + LAMP_HEIGHT) : middle.y, middle.z);
    low = near && prop->id ? view_unbury(view, low) : low;
    if (near && scene->torch_count) {
        TorchReach reach = scene_torch_reach(scene, view->lights, vec3_cell(low));
        _Static_assert(sizeof reach == sizeof instance->reach, "a byte for each torch");
        memcpy(instance->reach, reach.of, sizeof reach);
    }
    if (prop->id && cages_light(&props->cages, view, prop->id, instance))
        return;
    Exposure exposure = view_exposure(view, middle);
    Sunshine sunshine = {scene->daylight.has_sun ? exposure.sky : 0, exposure.sunlit};
    if (near && prop->id)
        sunshine = shelter_dim(&view->shelter, sunshine, middle, scene->daylight.caster, prop->id);
    instance->sky = (uint8_t)(255 * sunshine.sky);
    instance->sunlit = (uint8_t)(255 * sunshine.sunlit);
    Int3 lamps = rgbs_color(near ? lights_of_lamps(view->lights, vec3_cell(low)) : exposure.lamps);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        instance->lamps[axis] = (uint8_t)lamps.on[axis];
}

static void dye(const Props *props, const Prop *prop, const Model *model, ModelInstance *instance) {
    Pixel climate = {255, 255, 255, 255};
    if (model->climate_id) {
        climate = groves_tint(&props->groves, &props->sim->tints[model->climate_id],
                              vec3_cell(prop->foot));
        climate.r = (uint8_t)CLAMP(climate.r * (1 + 1.8 * prop->appearance.warmth), 0, 255);
        climate.g = (uint8_t)CLAMP(climate.g * (1 + 0.6 * prop->appearance.warmth), 0, 255);
    }
    instance->dye[0] = (uint8_t)(prop->tint.x * climate.r / 255);
    instance->dye[1] = (uint8_t)(prop->tint.y * climate.g / 255);
    instance->dye[2] = (uint8_t)(prop->tint.z * climate.b / 255);
    instance->dyed_whole = !model->dyed;
}

// Gusts roll over the land as two waves.
static double gust_at(Vec3 foot, double seconds) {
    double downwind = fmod(foot.x, 4096) * 0.21 + fmod(foot.z, 4096) * 0.13;
    return 0.65 * sin(seconds * 1.1 - downwind) + 0.35 * sin(seconds * 2.3 - 2.7 * downwind);
}

// Returns NULL if it cannot be seen.
static ModelInstance *add_prop(Props *props, View *view, const Prop *prop) {
    Scene *scene = &view->scene;
    const Model *model = &props->sim->content->models[prop->appearance.model];
    double distance = distance_to(&scene->camera, prop->foot);
    if (!may_see(view, prop, model, distance))
        return NULL;
    ModelInstance instance = {place_of_prop(prop, scene->camera.eye), .pose = -1,
                              .model = prop->appearance.model};
    while (instance.level + 1U < model->levels.count &&
           distance > model->levels.items[instance.level + 1] * prop->appearance.scale)
        instance.level++;
    bool near = distance < NEAR_RANGE;
    if (near && (scene->daylight.has_sun || scene->water.present) && is_upright(prop))
        instance.gust =
            (float)(gust_at(prop->foot, scene->seconds) * MIN(prop->appearance.scale, 1));
    light(props, view, prop, near, &instance);
    dye(props, prop, model, &instance);
    VEC_PUSH(&scene->models.instances, instance);
    return &scene->models.instances.items[scene->models.instances.count - 1];
}

// The commonest colour of a sprite's shoulders, so that a person wears the same in every world.
static Int3 outfit_color(const Content *content, NameId sprite) {
    enum { LEFT = 10, WIDTH = 12, ROW = 16 };
    const Pixel *row =
        &content->cells.items[content->sprites[sprite].first].pixels[ROW * SPRITE_SIDE + LEFT];
    int best = 0, most = 0;
    for (int i = 0; i < WIDTH; i++) {
        int same = 0;
        for (int other = 0; other < WIDTH; other++)
            same += row[i].a && memcmp(&row[i], &row[other], sizeof *row) == 0;
        best = same > most ? i : best;
        most = MAX(same, most);
    }
    return most ? int3(row[best].r, row[best].g, row[best].b) : int3(255, 255, 255);
}

static NameId outfit_of(const Sim *sim, EntityRef person) {
    const Look *look = look_of(sim->entities, person);
    NameId clothes = dolls_clothes(sim, person);
    return clothes || !look ? clothes : look->sprite;
}

// The water throws some of a beam back on what carries it.
static void spill_on(ModelInstance *instance, Light light) {
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        instance->lamps[axis] = (uint8_t)MAX(instance->lamps[axis], light.color.on[axis] / 2);
}

// Craft pass through each other, so the camera behind one may be inside the next.
static bool is_round_camera(const Sim *sim, const Viewpoint *viewpoint, EntityRef entity) {
    if (entity.id == viewpoint->craft)
        return viewpoint->in_cockpit;
    return viewpoint->craft && helm_of(sim->entities, entity) &&
           box_distance(sim_body_box(sim, entity), viewpoint->camera.eye) < CRAFT_CLEARANCE;
}

static void add_entity(Props *props, View *view, const Viewpoint *viewpoint, EntityRef entity) {
    const Sim *sim = props->sim;
    Prop prop = {.appearance = appearance_of(sim, entity)};
    if (!prop.appearance.model || !entity.slot->space_handle || entity.id == viewpoint->self ||
        is_round_camera(sim, viewpoint, entity))
        return;
    const Wild *wild = wild_of(sim->entities, entity);
    if (wild)
        table_set_number(&props->woken, int3_key(wild->cell), 1);
    Posture posture = view_posture(view, viewpoint, entity);
    const ModelLook *look = model_of(sim->entities, entity);
    prop.foot = posture.foot;
    prop.yaw = posture.yaw;
    prop.tilt = posture.tilt;
    prop.id = wild && !walker_of(sim->entities, entity) ? 0 : entity.id;
    prop.tint = look ? look->tint : outfit_color(sim->content, outfit_of(sim, entity));
    if (look && look->paired) {
        Prop back = prop;
        back.yaw += 180;
        add_prop(props, view, &back);
    }
    ModelInstance *instance = add_prop(props, view, &prop);
    if (!instance)
        return;
    if (view->scene.water.present && lamps_beam(sim, entity).reach > 0)
        spill_on(instance, view_light_carried(sim, entity));
    instance->highlighted = entity.id == view->aim.entity;
    const Model *model = &sim->content->models[instance->model];
    ModelList *list = &view->scene.models;
    size_t first = list->poses.count;
    if (model->animations.count && first < POSE_LIMIT)
        gaits_pose(&props->gaits, sim, viewpoint, entity, model, list);
    instance->pose = list->poses.count > first ? (float)first : -1;
    if (instance->pose >= 0 && hands_of(sim->entities, entity))
        gestures_pose(view, viewpoint, entity, instance);
    if (instance->cage)
        buildings_hold_back(&props->buildings, list, entity.id);
}

// Each thing has its own distance at which it shrinks away, and those that are left grow to make up
// for it.
static double thinned_size(const LandThing *thing, double distance) {
    if (distance <= THINNING_RANGE)
        return 1;
    double kept = THINNING_RANGE / distance,
           rank = ((thing->variety * 97 + (thing->cell.x ^ thing->cell.z)) & 255) / 256.0;
    double left = (kept * sqrt(kept) * 1.1 - rank) * 10 / kept;
    return CLAMP(left, 0, 1) * (1.5 - 0.5 * kept);
}

static void add_thing(Props *props, View *view, const LandThing *thing) {
    Vec3 foot = cell_foot(thing->cell);
    double size = thinned_size(thing, distance_to(&view->scene.camera, foot));
    if (size == 0 || table_find(&props->woken, int3_key(thing->cell)) ||
        !land_thing_stands(props->sim->grid, thing))
        return;
    const ModelLook *look = groves_look(props->sim, thing->archetype);
    Prop prop = {
        appearance_of_variety(look, look->variety ? (uint8_t)look->variety : thing->variety), foot,
        land_thing_yaw(thing), look->tint, .tilt = {.w = 1}};
    prop.appearance.scale *= size;
    add_prop(props, view, &prop);
}

static void add_things(Props *props, View *view) {
    for (size_t i = 0; i < props->groves.order.count; i++) {
        const Grove *grove = groves_nth(&props->groves, i);
        if (grove && grove->things.count && view_may_see(view, grove->box))
            VEC_EACH (thing, &grove->things)
                add_thing(props, view, thing);
    }
}

void props_add(Props *props, View *view, const Viewpoint *viewpoint) {
    const Camera *camera = &view->scene.camera;
    Entities *entities = props->sim->entities;
    double range = camera->span != 0 ? MIN(camera->range, 2 * camera->span) : camera->range;
    groves_update(&props->groves, props->sim, camera->eye,
                  (int32_t)CLAMP(range, 1, GROVE_RANGE_LIMIT));
    gaits_begin_frame(&props->gaits, viewpoint->seconds);
    cages_begin_frame(&props->cages, view);
    table_clear(&props->woken);
    view->scene.models.content = props->sim->content;
    for (Cursor each = entities_with(entities, &model_fields); cursor_next(&each);)
        add_entity(props, view, viewpoint, each.entity);
    for (Cursor each = entities_with(entities, &person_fields); cursor_next(&each);)
        if (!model_of(entities, each.entity))
            add_entity(props, view, viewpoint, each.entity);
    buildings_add(&props->buildings, &view->scene);
    add_things(props, view);
}
