#include "client/view.h"

#include "base/workers.h"
#include "client/dolls.h"
#include "client/gestures.h"
#include "client/groves.h"
#include "client/looks.h"
#include "client/props.h"
#include "client/water/drift.h"
#include "client/water/lamps.h"
#include "client/weather.h"
#include "rules/air/air.h"
#include "rules/building/building.h"
#include "rules/furniture/furniture.h"
#include "rules/health/health.h"
#include "sim/appearance.h"
#include "sim/lighting.h"
#include "sim/shapes.h"

// How far away, in blocks, players are tagged and torches drawn by the shader.
#define TAG_RANGE 16.0
#define TORCH_RANGE 48.0
// In blocks: a larger model casts the shade of one this size.
#define CROWN_LIMIT 32.0
// Where a held light is, as a share of its holder's height.
#define HELD_HEIGHT 0.7
#define SECONDS_BETWEEN_HAZES 0.2
enum { MESH_THREAD_LIMIT = 4, OPENNESS_STEPS = 1 << 20, DEEPEST_BURIAL = 3 };

// Its workers must not outlive the grid and the content that they read.
static void on_reload(Observer *self, const Content *before) {
    (void)before;
    View *view = (View *)self;
    landscape_destroy(view->landscape);
    view->landscape = NULL;
    table_clear(&view->crops.by_ply);
}

static Crown crown_of(const void *context, const LandThing *thing) {
    const Sim *sim = ((const View *)context)->sim;
    const ModelLook *look = groves_look(sim, thing->archetype);
    Appearance appearance =
        look ? appearance_of_variety(look, look->variety ? (uint8_t)look->variety : thing->variety)
             : (Appearance){0};
    if (!appearance.model || !land_thing_stands(sim->grid, thing))
        return (Crown){0};
    Box bounds = sim->content->models[appearance.model].bounds;
    Vec3 size = vec3_scale(vec3_sub(bounds.max, bounds.min), appearance.scale);
    return (Crown){MIN((size.x + size.z) / 4, CROWN_LIMIT),
                   MIN(bounds.max.y * appearance.scale, CROWN_LIMIT)};
}

static void add_built(const void *context, Box within, Slabs *slabs) {
    const Shelter *shelter = &((const View *)context)->shelter;
    if (!box_meets(shelter->bounds, within))
        return;
    TABLE_EACH (entry, &shelter->pieces.by_entity) {
        const Solid *solid = entry->pointer;
        for (size_t i = 0; i < solid->count && box_meets(solid->bounds, within); i++)
            VEC_PUSH(slabs, solid->slabs[i]);
    }
}

static int mesh_threads(void) {
    return MIN(workers_wanted() - 1, MESH_THREAD_LIMIT);
}

// A client may hear of its land and its tints late, and an admin may change the land.
static void follow_land(View *view) {
    const Sim *sim = view->sim;
    if (!sim->grid->land) {
        view->terrain = view->terrain ? view->terrain
                                      : terrain_create(view->lights, view->cut,
                                                       sim->kind->submerged, mesh_threads());
    } else if (!view->landscape || !landscape_is_current(view->landscape, sim->tints)) {
        landscape_destroy(view->landscape);
        view->landscape =
            landscape_create(view->lights, sim->tints, (Casters){crown_of, add_built, view},
                             view->cut, mesh_threads());
    }
}

View *view_create(Sim *sim, int32_t cut) {
    View *view = NEW(View);
    view->observer.reload = on_reload;
    sim_observe(sim, &view->observer);
    view->sim = sim;
    view->cut = cut;
    view->lights = sim_lights(sim);
    follow_land(view);
    view->floods = NEW_ARRAY(Flood, TORCH_LIMIT);
    view->pipework = pipework_make(sim->content);
    view->props = props_create(view);
    return view;
}

void view_destroy(View *view) {
    if (!view)
        return;
    props_destroy(view->props);
    sim_unobserve(view->sim, &view->observer);
    terrain_destroy(view->terrain);
    landscape_destroy(view->landscape);
    shelter_free(&view->shelter);
    sight_free(&view->sight);
    scene_free(&view->scene);
    table_free(&view->crops.by_ply);
    table_free(&view->leaves);
    table_free(&view->last_leaves);
    VEC_FREE(&view->tags);
    VEC_FREE(&view->lamps);
    pipework_free(&view->pipework);
    clouds_free(&view->clouds);
    free(view->floods);
    free(view);
}

Exposure view_exposure(const View *view, Vec3 position) {
    Sunshine sunshine =
        view->landscape ? landscape_sunshine(view->landscape, position) : (Sunshine){1, 1};
    return (Exposure){lights_of_lamps(view->lights, vec3_cell(position)), sunshine.sky,
                      sunshine.sunlit};
}

// Land that is not loaded is left so.
static bool is_in_a_block(const View *view, Int3 cell) {
    const Grid *grid = view->sim->grid;
    return grid_loaded(grid, int3_shift(cell, CHUNK_BITS)) && grid_opaque(grid, cell);
}

Vec3 view_lamps(const View *view, Vec3 position) {
    Vec3 sum = {0};
    double total = 1e-9;
    Int3 first = vec3_cell(vec3_sub(position, vec3(0.5, 0.5, 0.5)));
    Cells cells = {first, int3_add(first, int3(1, 1, 1))};
    BOX_EACH (cell, cells) {
        Rgbs lamps = lights_of_lamps(view->lights, cell);
        if (!lamps) // it may be a block, which has no say
            continue;
        Vec3 apart = vec3_sub(position, cell_middle(cell));
        double weight = (1.001 - fabs(apart.x)) * (1.001 - fabs(apart.y)) * (1.001 - fabs(apart.z));
        sum = vec3_add(sum, vec3_scale(vec3_of(rgbs_color(lamps)), weight));
        total += weight;
    }
    return vec3_scale(sum, 1 / total);
}

Vec3 view_unbury(const View *view, Vec3 position) {
    for (int up = 0; up <= DEEPEST_BURIAL; up++)
        if (!is_in_a_block(view, int3_add(vec3_cell(position), int3(0, up, 0))))
            return up ? vec3(position.x, floor(position.y) + up + 0.1, position.z) : position;
    return position;
}

bool view_may_see(const View *view, Box box) {
    return sight_sees_any(&view->sight, box_cells(box)) &&
           (!view->landscape || landscape_may_see(view->landscape, box));
}

bool view_complete(const View *view) {
    return (!view->landscape || landscape_complete(view->landscape)) && props_complete(view->props);
}

static Pose pose_of(const View *view, const Viewpoint *viewpoint, EntityRef entity) {
    return tracks_pose(viewpoint->tracks, entity.id, viewpoint->tick,
                       place_of(view->sim->entities, entity));
}

Posture view_posture(const View *view, const Viewpoint *viewpoint, EntityRef entity) {
    if (entity.id == viewpoint->craft)
        return viewpoint->craft_posture;
    Pose pose = pose_of(view, viewpoint, entity);
    return (Posture){
        pose.position, pose.yaw,
        tracks_tilt(viewpoint->tracks, entity.id, viewpoint->tick, shapes_tilt(view->sim, entity))};
}

Light view_light_carried(const Sim *sim, EntityRef entity) {
    const Light *own = light_of(sim->entities, entity),
                *held = looks_held(sim, entity, &light_fields);
    Light both = own && own->on ? *own : (Light){0};
    if (held && held->on)
        both = (Light){int3_max(both.color, held->color), true,
                       HELD_HEIGHT * sim->kind->person_size.y};
    return both;
}

static Vec3 torch_position(const View *view, const Viewpoint *viewpoint, EntityRef entity) {
    if (entity.id == viewpoint->self)
        return viewpoint->camera.eye;
    return vec3_add(pose_of(view, viewpoint, entity).position,
                    vec3(0, view_light_carried(view->sim, entity).height, 0));
}

// The nearest lights that walk are taken out of the grid for the shader. Any more stay in it.
static void choose_torches(View *view, const Viewpoint *viewpoint) {
    Sim *sim = view->sim;
    struct {
        EntityId id;
        double distance;
    } nearest[TORCH_LIMIT + 1] = {0};
    for (Cursor each = entities_with(sim->entities, &walker_fields); cursor_next(&each);) {
        if (!view_light_carried(sim, each.entity).on || !each.entity.slot->space_handle)
            continue;
        double distance =
            vec3_distance(torch_position(view, viewpoint, each.entity), viewpoint->camera.eye);
        int at = TORCH_LIMIT;
        for (; distance < TORCH_RANGE && at &&
               (!nearest[at - 1].id || nearest[at - 1].distance > distance);
             at--)
            nearest[at] = nearest[at - 1];
        nearest[at].id = each.entity.id;
        nearest[at].distance = distance;
    }
    for (int i = 0; i < TORCH_LIMIT; i++)
        if (view->torches[i])
            sim_hold_light(sim, view->torches[i], false);
    for (int i = 0; i < TORCH_LIMIT; i++)
        if ((view->torches[i] = nearest[i].id))
            sim_hold_light(sim, view->torches[i], true);
}

static void add_torches(View *view, const Viewpoint *viewpoint, const Lights *lights) {
    Scene *scene = &view->scene;
    for (int i = 0; i < TORCH_LIMIT && view->torches[i]; i++) {
        EntityRef entity = sim_find(view->sim, view->torches[i]);
        Torch torch = {torch_position(view, viewpoint, entity),
                       rgbs_of(view_light_carried(view->sim, entity).color), &view->floods[i]};
        if (!sight_sees_any(&view->sight,
                            cells_around(vec3_cell(torch.position), LIGHT_REACH * 3 / 4)))
            continue;
        lights_flood(lights, vec3_cell(torch.position), LIGHT_REACH, &view->floods[i]);
        scene->torches[scene->torch_count++] = torch;
    }
}

// Leaves move towards where their machine wants them. Those that come into view are already there.
static double openness_of(View *view, EntityRef entity, double seconds) {
    const Leaves *leaves = leaves_of(view->sim->entities, entity);
    if (!leaves)
        return 0;
    uint64_t last = table_number(&view->last_leaves, key_of(entity.id));
    double open = last ? (double)(last - 1) / OPENNESS_STEPS : leaves->open;
    open += (leaves->open ? seconds : -seconds) / leaves->seconds;
    open = CLAMP(open, 0, 1);
    table_set_number(&view->leaves, key_of(entity.id), (uint64_t)(open * OPENNESS_STEPS) + 1);
    return open;
}

static void add_entity(View *view, const Viewpoint *viewpoint, EntityRef entity, double seconds) {
    const Entities *entities = view->sim->entities;
    Subject subject = {.look = look_of(entities, entity)};
    if (!subject.look || entity.id == viewpoint->self)
        return;
    subject.pose = pose_of(view, viewpoint, entity);
    bool is_person = entity_has(entities, entity, &person_fields);
    // People are drawn at the usual size, and grow with the world's.
    double stature = is_person ? view->sim->kind->person_size.y /
                                     ((const WorldKind *)world_fields.defaults)->person_size.y
                               : 1;
    Vec3 size = vec3_scale(subject.look->size, stature),
         foot = look_foot(subject.look, subject.pose.position, subject.pose.yaw);
    // Wide enough for it to be turned any way.
    double width = subject.look->shape == SHAPE_BOX && fmod(subject.pose.yaw, 90) != 0
                       ? hypot(size.x, size.z)
                       : MAX(size.x, size.z);
    Box box = box_standing(vec3_add(foot, vec3(0, 0.01, 0)),
                           vec3(width * 0.98, size.y * 0.98, width * 0.98));
    if (subject.pose.position.y >= view->cut || !view_may_see(view, box))
        return;
    Look look = looks_shown(view->sim, entity), fluid;
    look.scale *= stature;
    subject.look = &look;
    subject.walker = walker_of(entities, entity) != NULL;
    subject.openness = openness_of(view, entity, seconds);
    subject.highlighted = entity.id == view->aim.entity;
    subject.pose.position.y -= furniture_eye_drop(view->sim, entity);
    bool lying = is_person && entity_has(entities, entity, &prone_fields);
    if (hands_of(entities, entity) && !lying)
        gestures_add_others(view, viewpoint, entity, &subject);
    if (!is_person ||
        !dolls_add(&view->scene, view->lights, &view->crops, view->sim, entity, &subject))
        figures_add(&view->scene, view->lights, &subject);
    if (looks_gauge(view->sim, entity, &fluid))
        figures_add(&view->scene, view->lights, &(Subject){.look = &fluid, .pose = subject.pose});
    Vec3 above = vec3_add(foot, vec3(0, size.y, 0));
    if (player_of(entities, entity) && vec3_distance(above, viewpoint->camera.eye) < TAG_RANGE &&
        sight_sees_any(&view->sight, cells_around(vec3_cell(foot), 0)))
        VEC_PUSH(&view->tags, (NameTag){entity.id, above});
}

static void add_entities(View *view, const Viewpoint *viewpoint, double seconds) {
    Table drawn = view->leaves;
    view->leaves = view->last_leaves;
    view->last_leaves = drawn;
    table_clear(&view->leaves);
    view->tags.count = 0;
    TABLE_EACH (entry, &view->sim->space.bins) {
        const Bin *bin = entry->pointer;
        if (sight_sees_any(&view->sight, cells_grow(bin_cells(bin), LOOK_OFFSET_LIMIT)))
            VEC_EACH (occupant, &bin->occupants)
                add_entity(view, viewpoint, sim_find(view->sim, occupant->id), seconds);
    }
}

// Shows where the likeliest step would build, or what it would take apart.
static void outline_site(View *view, const Offer *offer) {
    const StepChange *change = &view->sim->content->steps[offer->order.step].change;
    NameId conduit = change->lays ? change->lays : change->cuts;
    Site site = {offer->order.cell, (Face)offer->order.face};
    figures_outline(&view->scene,
                    conduit ? pipework_box(&view->pipework, view->sim->grid, site.cell, conduit)
                    : change->from ? view->aim.box
                                   : building_box(change, site),
                    offer->refusal ? (Pixel){255, 170, 90, 255} : (Pixel){150, 222, 255, 255});
}

static void add_aim(View *view, const Viewpoint *viewpoint) {
    const Camera *camera = &viewpoint->camera;
    view->aim = viewpoint->aims
                    ? aim_from(view->sim, viewpoint->self, camera->eye, camera_axes(camera).forward,
                               MAX(AIM_HEIGHT, view->sim->kind->reach))
                    : (Aim){0};
    offers_list(view->sim, sim_find(view->sim, viewpoint->aims ? viewpoint->self : 0), camera->eye,
                camera_axes(camera).forward, &view->aim, &view->offers);
    const Look *look = look_of(view->sim->entities, sim_find(view->sim, view->aim.entity));
    if (look && look->shape == SHAPE_BOX && !look->ajar)
        figures_outline(&view->scene, view->aim.box, (Pixel){150, 222, 255, 255});
    else if (view->offers.count && view->offers.items[0].order.kind == ORDER_BUILD &&
             !view->offers.items[0].needs)
        outline_site(view, &view->offers.items[0]);
    else if (view->aim.hit.block)
        figures_outline(&view->scene, view->aim.box, (Pixel){200, 214, 230, 190});
}

static void add_pipework(View *view, const Viewpoint *viewpoint) {
    const Scanner *scanner =
        looks_held(view->sim, sim_find(view->sim, viewpoint->self), &scanner_fields);
    pipework_add(&view->pipework, view->lights, &view->sight, view->cut,
                 scanner ? scanner->reach : 0, &view->scene);
    if (scanner && viewpoint->readings)
        pipework_add_arrows(&view->pipework, view->lights, viewpoint->readings, &view->scene);
}

static void update_lights(View *view, const Viewpoint *viewpoint) {
    if (viewpoint->seconds >= view->haze_due) {
        view->haze_due = viewpoint->seconds + SECONDS_BETWEEN_HAZES;
        air_refresh_haze(view->sim);
        firelight_update(&view->firelight, &view->sim->haze, viewpoint->camera.eye, view->lights);
    }
    bool submerged = view->scene.water.present;
    bursts_update(&view->bursts, submerged ? NULL : view->lights, viewpoint->seconds);
    (submerged ? lamps_hold : choose_torches)(view, viewpoint);
    sim_lights(view->sim);
}

// On a land, hills and caves are the landscape's to tell.
static void trace_sight(View *view) {
    Scene *scene = &view->scene;
    bool plan = scene->camera.span != 0;
    Frustum frustum = camera_frustum(&scene->camera);
    frustum.round = scene->water.range > 0;
    if (plan || view->landscape)
        sight_open(&view->sight, frustum);
    else
        sight_trace(&view->sight, view->lights, frustum);
    if (plan) { // in which dark rooms should show too, and there is no fog
        scene->ambient = vec3_mix(scene->ambient, vec3(1, 1, 1), view->landscape ? 0.2 : 0.4);
        scene->daylight.fog_end = 2 * (scene->daylight.fog_start = 2.0 * scene->camera.range);
    }
    scene->shows_sky = !plan && sight_sees_sky(&view->sight);
    if (scene->water.present) // in the dark, the murk is the same all round
        scene->shows_sky = !plan && water_daylight(&scene->water, scene->camera.eye.y) > 0;
}

// The murk ends the view, unless the camera's own range is shorter. A plan has none.
static void submerge(Scene *scene, const WorldKind *kind) {
    double range = kind->murk_range > 0 ? kind->murk_range : INFINITY;
    range = scene->camera.span == 0 ? fmin(range, scene->camera.range) : 0;
    scene->water = (Water){true, kind->murk, range, .surface = kind->surface};
    scene->daylight = (Daylight){0};
    if (range > 0)
        scene->camera.range = (int32_t)ceil(range);
}

void view_burst(View *view, const Burst *burst) {
    bursts_start(&view->bursts, burst, view->scene.camera.eye, view->scene.seconds);
}

void view_build(View *view, const Viewpoint *viewpoint) {
    Scene *scene = &view->scene;
    double seconds = viewpoint->seconds - scene->seconds;
    scene_clear(scene);
    scene->camera = viewpoint->camera;
    scene->seconds = viewpoint->seconds;
    scene->ambient = view->sim->kind->ambient;
    scene->daylight = weather_daylight(
        view->sim, viewpoint->tracks ? viewpoint->tick : (double)view->sim->state.tick,
        &scene->camera);
    scene->water = (Water){0};
    if (view->sim->kind->submerged)
        submerge(scene, view->sim->kind);

    update_lights(view, viewpoint);
    follow_land(view);
    shelter_update(&view->shelter, view->sim, view->landscape);
    scene->shelter = &view->shelter;
    scene->sight = &view->sight;
    if (!viewpoint->calm)
        bursts_shake(&view->bursts, scene->seconds, &scene->camera);
    trace_sight(view);
    const WorldKind *kind = view->sim->kind;
    if (scene->shows_sky && kind->backdrop)
        figures_backdrop(scene, &view->sim->content->sprites[kind->backdrop],
                         kind->backdrop_angles);
    add_torches(view, viewpoint, view->lights);
    if (scene->water.present)
        lamps_add(view, viewpoint);
    if (view->landscape) {
        landscape_update(view->landscape, scene);
        landscape_draw(view->landscape, &view->sight, scene);
    } else {
        terrain_draw(view->terrain, &view->sight, scene);
    }
    add_aim(view, viewpoint);
    gestures_add_own(view, viewpoint);
    add_entities(view, viewpoint, seconds);
    props_add(view->props, view, viewpoint);
    add_pipework(view, viewpoint);
    clouds_add(&view->clouds, view->sim, view->lights, &view->sight, view->cut, seconds, scene);
    if (scene->water.range > 0) {
        drift_add(view, viewpoint, seconds);
        lamps_add_shafts(view);
    }
    bursts_add(&view->bursts, view->sim, view->lights, &view->sight, scene);
    scene->mist = mist_over(scene->mist, viewpoint->mist);
}
