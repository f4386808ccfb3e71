#include "client/water/lamps.h"

#include "client/looks.h"
#include "rules/hunters/hunters.h"
#include "sim/lighting.h"
#include "sim/piloting.h"
#include "world/collide.h"

#define BEAM_GAIN 1.6
#define REACH_PER_LEVEL 0.75
// In blocks. A lamp this near the eye casts no shadow that could be seen, so no rays are spent.
#define NEAR_THE_EYE 10.0
#define STOP_SLACK 3.0
// A lamp is faint at its end and its rim, so it is drawn this much larger than what it covers.
#define SEARCHLIGHT_SPILL 1.2
#define SHAFT_SHARE 0.4
#define SHAFT_OPACITY 0.5
enum { RIM_RAYS = 8 };

Beam lamps_beam(const Sim *sim, EntityRef entity) {
    const Beam *own = beam_of(sim->entities, entity);
    if (own || !helm_of(sim->entities, entity))
        return own ? *own : (Beam){0};
    Beam usual = *(const Beam *)beam_fields.defaults;
    const Body *body = body_of(sim->entities, entity);
    usual.ahead = body ? body->size.z / 2 : 0;
    return usual;
}

static bool is_moving(const View *view, const Viewpoint *viewpoint, EntityRef entity) {
    const Entities *entities = view->sim->entities;
    return lamps_beam(view->sim, entity).reach > 0 || motion_of(entities, entity) ||
           (viewpoint->tracks && table_find(&viewpoint->tracks->by_entity, key_of(entity.id)));
}

static void hold(View *view, EntityRef entity) {
    if (entity.slot->space_handle && view_light_carried(view->sim, entity).on) {
        sim_hold_light(view->sim, entity.id, true);
        VEC_PUSH(&view->lamps, entity.id);
    }
}

void lamps_hold(View *view, const Viewpoint *viewpoint) {
    Entities *entities = view->sim->entities;
    VEC_EACH (id, &view->lamps)
        sim_hold_light(view->sim, *id, false);
    view->lamps.count = 0;
    for (Cursor each = entities_with(entities, &walker_fields); cursor_next(&each);)
        hold(view, each.entity);
    for (Cursor each = entities_with(entities, &light_fields); cursor_next(&each);)
        if (!walker_of(entities, each.entity) && is_moving(view, viewpoint, each.entity))
            hold(view, each.entity);
}

static WaterLamp cone_of(const View *view, const Viewpoint *viewpoint, EntityRef entity, Beam beam,
                         Vec3 color, double height) {
    Posture posture = view_posture(view, viewpoint, entity);
    Vec3 way = vec3_dot(posture.tilt.axis, posture.tilt.axis) > 0
                   ? rotation_apply(posture.tilt, yaw_direction(posture.yaw))
                   : look_direction(posture.yaw, place_of(view->sim->entities, entity)->pitch);
    return (WaterLamp){
        vec3_add(posture.foot, vec3_add(vec3(0, height, 0), vec3_scale(way, beam.ahead))),
        way,
        vec3_scale(color, BEAM_GAIN),
        beam.reach,
        beam.reach,
        cos(beam.degrees / 2 * RADIANS_PER_DEGREE)};
}

static WaterLamp searchlight_lamp(const View *view, const Viewpoint *viewpoint, EntityRef entity) {
    const Searchlight *light = searchlight_of(view->sim->entities, entity);
    Box body = sim_body_box(view->sim, entity);
    Vec3 half = vec3_scale(vec3_sub(body.max, body.min), 0.5);
    return cone_of(view, viewpoint, entity,
                   (Beam){SEARCHLIGHT_SPILL * light->length,
                          MAX(2 * SEARCHLIGHT_SPILL * light->cone, 1), half.z},
                   vec3_scale(vec3_of(light->color), 1.0 / 255), half.y);
}

static WaterLamp lamp_of(const View *view, const Viewpoint *viewpoint, EntityRef entity) {
    Light light = view_light_carried(view->sim, entity);
    Vec3 color = vec3_scale(vec3_of(light.color), 1.0 / LIGHT_MAX);
    Beam beam = lamps_beam(view->sim, entity);
    if (beam.reach > 0)
        return cone_of(view, viewpoint, entity, beam, color, light.height);
    return water_lamp_all_round(
        vec3_add(view_posture(view, viewpoint, entity).foot, vec3(0, light.height, 0)), color,
        REACH_PER_LEVEL * MAX(MAX(light.color.x, light.color.y), MAX(light.color.z, 1)));
}

static double free_length(const Grid *grid, const WaterLamp *lamp, Vec3 way) {
    RayHit hit;
    return collide_ray(grid, lamp->position, way, lamp->reach, &hit) ? hit.distance : lamp->reach;
}

// So that a beam which plays on a wall does not light the cave behind it.
static double stop_of(const Grid *grid, const WaterLamp *lamp) {
    CameraAxes axes =
        camera_axes(&(Camera){.yaw = atan2(lamp->way.x, -lamp->way.z) / RADIANS_PER_DEGREE,
                              .pitch = asin(CLAMP(lamp->way.y, -1, 1)) / RADIANS_PER_DEGREE});
    double furthest = free_length(grid, lamp, lamp->way), angle = 0.7 * acos(lamp->rim);
    for (int i = 0; i < RIM_RAYS && furthest < lamp->reach; i++) {
        Vec3 round = vec3_scale(yaw_direction(360.0 * i / RIM_RAYS), sin(angle));
        Vec3 aside = vec3_add(vec3_scale(axes.right, round.x), vec3_scale(axes.up, round.z));
        furthest = fmax(
            furthest, free_length(grid, lamp, vec3_add(vec3_scale(lamp->way, cos(angle)), aside)));
    }
    return furthest + STOP_SLACK;
}

static void offer(View *view, WaterLamp lamp) {
    Vec3 middle = vec3_add(lamp.position, vec3_scale(lamp.way, lamp.reach / 2));
    if (view_may_see(view, box_grow((Box){middle, middle}, lamp.reach * 0.6)))
        water_offer_lamp(&view->scene.water, lamp, view->scene.camera.eye);
}

void lamps_add(View *view, const Viewpoint *viewpoint) {
    Water *water = &view->scene.water;
    Vec3 eye = view->scene.camera.eye;
    VEC_EACH (id, &view->lamps)
        offer(view, lamp_of(view, viewpoint, sim_find(view->sim, *id)));
    for (Cursor each = entities_with(view->sim->entities, &searchlight_fields); cursor_next(&each);)
        if (each.entity.slot->space_handle &&
            searchlight_of(view->sim->entities, each.entity)->length > 0)
            offer(view, searchlight_lamp(view, viewpoint, each.entity));
    bursts_add_flashes(&view->bursts, &view->scene);
    for (WaterLamp *lamp = water->lamps; lamp < water->lamps + water->lamp_count; lamp++)
        if (lamp->rim > 0 && vec3_distance(lamp->position, eye) > NEAR_THE_EYE)
            lamp->stop = stop_of(view->sim->grid, lamp);
}

// It is a flat picture, so it fades as it comes to be seen end on.
static void add_shaft(View *view, const WaterLamp *lamp) {
    Scene *scene = &view->scene;
    const Content *content = view->sim->content;
    Vec3 towards = vec3_sub(scene->camera.eye, lamp->position);
    double distance = vec3_distance(scene->camera.eye, lamp->position),
           end_on = vec3_dot(towards, lamp->way) / MAX(distance, 0.01),
           dark = 1 - water_daylight(&scene->water, lamp->position.y),
           opacity = SHAFT_OPACITY * dark * CLAMP(distance / 4 - 1, 0, 1);
    Int3 tint = vec3_cell(vec3_scale(lamp->color, 255 / BEAM_GAIN));
    if (fabs(end_on) < 0.9 && opacity > 0) {
        double length = SHAFT_SHARE * lamp->reach;
        Picture shaft =
            figures_ribbon(&scene->camera, lamp->position, vec3_scale(lamp->way, length),
                           length * tan(acos(lamp->rim)) * 1.3);
        shaft = (Picture){shaft.corner, shaft.down, shaft.across, .tint = tint}; // it points down
        shaft.cell = figures_cell(content, looks_sprite(content, "sprites/effects/shaft"), 0);
        shaft.glow = 1;
        figures_veil(scene, view->lights, shaft, opacity * (1 - end_on * end_on / 0.81));
    }
    if (end_on > 0 && distance > 2) {
        Picture halo = figures_facing(&scene->camera, lamp->position, 1 + 1.5 * end_on);
        halo.cell = figures_cell(content, looks_sprite(content, "sprites/effects/billow"), 0);
        halo.tint = tint;
        halo.glow = 1;
        figures_veil(scene, view->lights, halo, end_on);
    }
}

void lamps_add_shafts(View *view) {
    const Water *water = &view->scene.water;
    for (int i = 0; i < water->lamp_count; i++)
        if (water->lamps[i].rim > 0)
            add_shaft(view, &water->lamps[i]);
}
