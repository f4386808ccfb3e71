#include "editor/studio_preview.h"

#include "rules/rules.h"
#include "sim/appearance.h"
#include "sim/commands.h"
#include "sim/machine.h"

#define USUAL_YAW 205.0
#define USUAL_TILT 22.0
#define FIELD_OF_VIEW 24.0
#define DEGREES_A_UNIT 0.6

enum { STILL_FLOOR = 1, WALKING_FLOOR = 24 };

// One with air, so that what breathes lives.
static NameId world_for(const Content *content) {
    NameId best = 1;
    for (NameId id = 1; id < names_count(&content->names[KIND_WORLD]); id++)
        best = amounts_total(&content->worlds[id].outside) ? id : best;
    return best;
}

static NameId user_of(const Content *content, NameId machine) {
    for (NameId id = 1; id < names_count(&content->names[KIND_ARCHETYPE]); id++) {
        const MachineRun *run = archetype_component(content, id, &machine_fields);
        if (run && run->kind == machine)
            return id;
    }
    return 0;
}

static void frame_entity(StudioPreview *preview, EntityRef entity) {
    const Sim *sim = preview->sim;
    Appearance seen = appearance_of(sim, entity);
    const Look *look = look_of(sim->entities, entity);
    if (seen.model) {
        Box box = sim->content->models[seen.model].bounds;
        preview->size = vec3_distance(box.min, box.max) * seen.scale;
        preview->middle = vec3(0, (box.min.y + box.max.y) / 2 * seen.scale, 0);
    } else if (look) {
        preview->size = 1.7;
        preview->middle = vec3(0, 0.45 + look->offset.y, 0);
    }
}

// A machine that no archetype has runs in an entity with nothing else.
static void spawn(StudioPreview *preview, NameId archetype, NameId machine) {
    Sim *sim = preview->sim;
    MachineRun run = {.kind = machine};
    PatchPart part = {entities_component(sim->entities, &machine_fields), 1, &run};
    EntityRef entity = sim_spawn(sim, archetype, (Place){.position = vec3(0.5, 1, 0.5)},
                                 machine ? &(Patch){&part, 1, 1} : NULL);
    preview->entity = entity.id;
    frame_entity(preview, entity);
    studio_preview_send(preview, content_name(sim->content, KIND_EVENT, sim->kind->map_event));
}

void studio_preview_clear(StudioPreview *preview) {
    if (preview->sim) {
        view_destroy(preview->view);
        sim_destroy(preview->sim);
    }
    *preview = (StudioPreview){.yaw = preview->yaw, .tilt = preview->tilt};
}

void studio_preview_show(StudioPreview *preview, const Content *content, NameKind kind,
                         const char *name) {
    studio_preview_clear(preview);
    Sim *sim = preview->sim =
        sim_create(game_rules, content, (WorldState){.kind = world_for(content)});
    NameId id = 0;
    names_find(&content->names[kind], slice_of(name), &id);
    preview->runs = id && kind == KIND_MACHINE;

    NameId archetype = kind == KIND_ARCHETYPE ? id
                       : kind == KIND_RECIPE  ? content->recipes[id].output.item
                       : kind == KIND_FEATURE ? content->features[id].archetype
                       : kind == KIND_STEP    ? content->steps[id].change.places
                       : preview->runs        ? user_of(content, id)
                                              : 0;
    NameId block = kind == KIND_BLOCK     ? id
                   : kind == KIND_STEP    ? content->steps[id].change.to
                   : kind == KIND_FEATURE ? content->features[id].block
                                          : 0;
    int32_t side = preview->runs && archetype_component(content, archetype, &walker_fields)
                       ? WALKING_FLOOR
                       : STILL_FLOOR;
    Error error;
    if (id && (archetype || block || preview->runs))
        submit_fill(sim, (Fill){int3(-side, 0, -side), int3(side, 0, side), sim->kind->raft}, NULL,
                    &error);
    if (id && (archetype || preview->runs)) {
        spawn(preview, archetype, preview->runs ? id : 0);
    } else if (id && block) {
        submit_fill(sim, (Fill){int3(0, 1, 0), int3(0, 1, 0), block}, NULL, &error);
        preview->middle = vec3(0.5, 1.5, 0.5);
        preview->size = 2.2;
    }
    sim_settle(sim);
    preview->view = view_create(sim, INT32_MAX);
}

void studio_preview_send(StudioPreview *preview, const char *event) {
    Send send = {.entity = preview->entity};
    if (names_find(&preview->sim->content->names[KIND_EVENT], slice_of(event), &send.event))
        submit_send(preview->sim, send, NULL, &(Error){""});
}

static void turn(StudioPreview *preview, Ui *ui, Rect hole) {
    Touch touch = ui_touch(ui, hole);
    if (touch.gripped && !touch.pressed) {
        preview->yaw += (ui->x - preview->pointer.x) * DEGREES_A_UNIT;
        preview->tilt = CLAMP(preview->tilt + (ui->y - preview->pointer.y) * DEGREES_A_UNIT,
                              2 - USUAL_TILT, 85 - USUAL_TILT);
    }
    preview->pointer = (Point){ui->x, ui->y};
}

void studio_preview_frame(StudioPreview *preview, Display *display, Rect hole, double seconds) {
    Sim *sim = preview->sim;
    preview->seconds += seconds;
    preview->phase += preview->runs ? MIN(seconds, 0.25) * TICKS_PER_SECOND : 0;
    while (preview->phase >= 1) {
        preview->phase--;
        sim_tick(sim);
    }
    turn(preview, &display->ui, hole);
    const Place *place = place_of(sim->entities, sim_find(sim, preview->entity));
    Vec3 middle = place ? vec3_add(place->position, preview->middle) : preview->middle;
    // Through a long lens, it looks much the same wherever in the window the hole is.
    // That of one that runs is at the bottom, and so is looked down on already.
    Rect screen = display->ui.screen;
    Camera camera =
        display_camera(display, middle, USUAL_YAW + preview->yaw,
                       -USUAL_TILT - preview->tilt + (preview->runs ? FIELD_OF_VIEW / 2 : 0));
    double unit =
        MAX(preview->size, 0.5) * (preview->runs ? 1 : 1.4) / MAX(MIN(hole.width, hole.height), 90);
    CameraAxes axes = camera_axes(&camera);
    double distance = unit * screen.height / 2 / tan(FIELD_OF_VIEW / 360 * M_PI);
    camera.fov = FIELD_OF_VIEW;
    camera.range = (int32_t)MIN(2 * distance + VIEW_RANGE, 1000);
    camera.eye = vec3_add(
        vec3_add(middle, vec3_scale(axes.forward, -distance)),
        vec3_add(vec3_scale(axes.right, unit * ((screen.width - hole.width) / 2 - hole.x)),
                 vec3_scale(axes.up, unit * (hole.y - (screen.height - hole.height) / 2))));
    view_build(preview->view, &(Viewpoint){.camera = camera, .seconds = preview->seconds});
    preview->view->scene.ambient = vec3(0.85, 0.85, 0.85);
}
