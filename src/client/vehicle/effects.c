#include "client/vehicle/effects.h"

#include "base/random.h"
#include "client/loose_models.h"
#include "client/vehicle/bridge.h"

#define GRAB_SECONDS 0.4
#define RUBBLE_SECONDS 0.8
#define DRILL_DEGREES_A_SECOND 900.0
enum { RING_SIDES = 28, CHIPS = 6 };

void effects_hear(Effects *effects, const View *view, const FieldTable *type, const void *details) {
    if (type == &grabbed_fields) {
        size_t at = effects->grab_count++ % GRAB_LIMIT;
        effects->grabs[at].told = *(const Grabbed *)details;
        effects->grabs[at].began = view->scene.seconds;
    } else if (type == &drilled_fields) {
        size_t at = effects->rubble_count++ % RUBBLE_LIMIT;
        effects->rubble[at].told = *(const Drilled *)details;
        effects->rubble[at].began = view->scene.seconds;
    }
}

static Picture line_between(const View *view, Vec3 from, Vec3 to, double width, Int3 color) {
    Picture line = figures_ribbon(&view->scene.camera, from, vec3_sub(to, from), width);
    line.crop[2] = line.crop[3] = 1;
    line.tint = color;
    line.glow = 0.7;
    return line;
}

static void add_line(View *view, Vec3 from, Vec3 to, double width, Int3 color) {
    figures_solid(&view->scene, view->lights, line_between(view, from, to, width, color));
}

static double width_of(const Sim *sim, EntityRef craft) {
    Box box = sim_body_box(sim, craft);
    return box.max.x - box.min.x;
}

// The claw is out at once, and is wound in with what it has.
static void add_grab(View *view, const Attitude *attitude, const Grabbed *grab, double share) {
    const Content *content = view->sim->content;
    double width = width_of(view->sim, sim_find(view->sim, grab->craft));
    Vec3 from =
        vec3_add(attitude->middle, attitude_offset(attitude, vec3(0, -0.35 * width, -0.6 * width)));
    Vec3 claw = vec3_mix(grab->position, from, share * share);
    add_line(view, from, claw, 0.05, int3(200, 160, 90));
    CameraAxes axes = camera_axes(&view->scene.camera);
    for (int side = -1; side <= 1; side += 2) {
        Vec3 knuckle = vec3_add(claw, vec3_scale(axes.right, 0.22 * side));
        add_line(view, vec3_mix(claw, from, 0.08), knuckle, 0.06, int3(235, 200, 110));
        add_line(view, knuckle, vec3_add(claw, vec3_scale(axes.up, 0.2)), 0.05,
                 int3(235, 200, 110));
    }
    const Look *look = grab->item ? archetype_component(content, grab->item, &look_fields) : NULL;
    if (!look || !look->sprite)
        return;
    Picture item =
        figures_facing(&view->scene.camera, vec3_add(claw, vec3_scale(axes.up, 0.2)), 0.9);
    item.cell = figures_cell(content, look->sprite, 0);
    item.tint = TINT_WHITE;
    item.glow = 0.8;
    figures_solid(&view->scene, view->lights, item);
}

static void add_rubble(View *view, const Drilled *drilled, double age) {
    const Content *content = view->sim->content;
    Random random = random_mix(int3_key(drilled->cell).low + (uint64_t)drilled->cell.y);
    for (int i = 0; i < CHIPS; i++) {
        Vec3 point = cell_middle(drilled->cell);
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            point.on[axis] += (2 * random_real(&random) - 1) * (0.4 + sqrt(age));
        point.y -= age * age;
        Picture chip =
            figures_facing(&view->scene.camera, point, 0.25 * (1 - age / RUBBLE_SECONDS));
        chip.cell = figures_cell(content, content->blocks[drilled->block].sprite, 0);
        chip.crop[0] = chip.crop[1] = (float)(4 * i);
        chip.crop[2] = chip.crop[3] = 6;
        chip.tint = TINT_WHITE;
        chip.glow = 0.4;
        figures_solid(&view->scene, view->lights, chip);
    }
}

// Three rings that turn about it, and one that always faces the eye.
static void add_shield(View *view, const Attitude *attitude, double radius) {
    CameraAxes axes = camera_axes(&view->scene.camera);
    for (int ring = 0; ring < 4; ring++) {
        Vec3 across =
            ring ? yaw_direction(fmod(70 * view->scene.seconds, 360) + 60 * ring) : axes.right;
        Vec3 up = ring ? vec3(0, 1, 0) : axes.up, last = {0};
        for (int side = 0; side <= RING_SIDES; side++) {
            Vec3 round = vec3_scale(yaw_direction(360.0 * side / RING_SIDES), radius);
            Vec3 point = vec3_add(attitude->middle,
                                  vec3_add(vec3_scale(across, round.x), vec3_scale(up, round.z)));
            Picture line = line_between(view, last, point, ring ? 0.04 : 0.1, int3(150, 240, 255));
            line.glow = 1;
            if (side)
                figures_veil(&view->scene, view->lights, line, ring ? 0.35 : 0.7);
            last = point;
        }
    }
}

// From the cockpit it must not be in the way.
static void add_drill(View *view, const Attitude *attitude, double width, bool hidden) {
    NameId model = 0;
    names_find(&view->sim->content->names[KIND_MODEL], slice_of("models/craft/drill"), &model);
    Vec3 nose =
        vec3_add(attitude->middle,
                 attitude_offset(attitude, vec3(0, (hidden ? -0.3 : -0.15) * width, -0.8 * width)));
    loose_models_add(view, model, nose,
                     attitude_offset(attitude, vec3(0, 0, (hidden ? -0.35 : -0.5) * width)),
                     fmod(DRILL_DEGREES_A_SECOND * view->scene.seconds, 360));
}

static void add_gear(View *view, const Connection *connection, const Attitude *attitude,
                     bool hidden) {
    const Sim *sim = view->sim;
    EntityRef craft = sim_find(sim, attitude->craft);
    const Upkeep *upkeep = upkeep_of(sim->entities, craft);
    if (!upkeep)
        return;
    double width = width_of(sim, craft);
    if (upkeep->shielded && !hidden)
        add_shield(view, attitude, 1.15 * width);
    if (upkeep->drilling)
        add_drill(view, attitude, width, hidden);
    EntityRef load = sim_find(sim, upkeep->towing);
    Vec3 stern =
        vec3_add(attitude->middle, attitude_offset(attitude, vec3(0, 0.25 * width, 0.7 * width)));
    if (load.slot)
        add_line(view, stern, bridge_shown_at(connection, load), 0.05, int3(225, 200, 140));
}

void effects_add(const Effects *effects, const Attitudes *attitudes, const Connection *connection,
                 View *view, EntityId hidden) {
    VEC_EACH (attitude, attitudes)
        add_gear(view, connection, attitude, attitude->craft == hidden);
    for (size_t i = 0; i < MIN(effects->grab_count, GRAB_LIMIT); i++) {
        const Attitude *attitude = attitudes_find(attitudes, effects->grabs[i].told.craft);
        double share = (view->scene.seconds - effects->grabs[i].began) / GRAB_SECONDS;
        if (attitude && share < 1)
            add_grab(view, attitude, &effects->grabs[i].told, share);
    }
    for (size_t i = 0; i < MIN(effects->rubble_count, RUBBLE_LIMIT); i++) {
        double age = view->scene.seconds - effects->rubble[i].began;
        if (age < RUBBLE_SECONDS)
            add_rubble(view, &effects->rubble[i].told, age);
    }
}
