#include "client/voice/voice.h"

#include "client/figures.h"
#include "rules/ghosts/haunting.h"

// The least light that a ghost sees by.
#define DIMMEST vec3(0.5, 0.54, 0.68)
// Under the open sky, less of that light is shown.
#define NIGHT_GAIN 1.8
#define OPACITY 0.62
// In heights of a person: a ghost is not drawn nearer than the first, nor named beyond the second.
#define NEAREST 0.8
#define NAME_RANGE 16.0

// The server keeps a follower at the same spot, but later than its target is drawn.
static void update(Module *self, const Playhouse *house, Viewpoint *viewpoint) {
    (void)self;
    const Connection *connection = house->connection;
    const Sim *sim = connection->sim;
    const Ghost *ghost = voice_ghost(connection);
    viewpoint->aims &= !connection_bodiless(connection);
    EntityRef target = sim_find(sim, ghost ? ghost->follows : 0);
    if (target.slot)
        viewpoint->camera.eye = vec3_add(
            haunting_spot(sim, voice_pose(connection, target).position, connection->controls.yaw),
            vec3(0, sim->kind->eye, 0));
}

// Fails if it is not to be seen.
static bool find_middle(const Playhouse *house, EntityRef ghost, Vec3 *middle) {
    const Connection *connection = house->connection;
    double height = connection->sim->kind->person_size.y;
    *middle = vec3_add(voice_pose(connection, ghost).position, vec3(0, height * 0.6, 0));
    return ghost.id != connection->self &&
           vec3_distance(*middle, house->view->scene.camera.eye) > NEAREST * height &&
           view_may_see(house->view, (Box){*middle, *middle});
}

static void add(Module *self, const Playhouse *house) {
    (void)self;
    const Sim *sim = house->connection->sim;
    Scene *scene = &house->view->scene;
    if (!voice_ghost(house->connection))
        return;
    double gain = scene->daylight.has_sun && scene->daylight.sun.y < 0 ? NIGHT_GAIN : 1;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        scene->ambient.on[axis] = MAX(scene->ambient.on[axis], gain * DIMMEST.on[axis]);
    for (Cursor each = entities_with(sim->entities, &ghost_fields); cursor_next(&each);) {
        const Look *look = look_of(sim->entities, each.entity);
        Vec3 middle;
        if (!look || !find_middle(house, each.entity, &middle))
            continue;
        Picture picture = figures_facing(&scene->camera, middle, sim->kind->person_size.y * 0.8);
        picture.cell = figures_cell(sim->content, look->sprite, scene->seconds * look->fps);
        picture.tint = look->tint;
        picture.glow = 1;
        figures_veil(scene, house->view->lights, picture, OPACITY);
    }
}

static void draw(Module *self, const Playhouse *house) {
    (void)self;
    const Sim *sim = house->connection->sim;
    const Camera *camera = &house->view->scene.camera;
    Ui *ui = &house->display->ui;
    double height = sim->kind->person_size.y;
    if (!voice_ghost(house->connection))
        return;
    for (Cursor each = entities_with(sim->entities, &ghost_fields); cursor_next(&each);) {
        Vec3 middle;
        float x = 0, y = 0, scale = canvas_scale(ui->canvas);
        if (find_middle(house, each.entity, &middle) &&
            vec3_distance(middle, camera->eye) < NAME_RANGE * height &&
            camera_project(camera, vec3_add(middle, vec3(0, height * 0.4, 0)), &x, &y))
            ui_plate(ui, x / scale, y / scale - canvas_line_height(FONT_TEXT),
                     sim_title(sim, each.entity), (TextStyle){FONT_TEXT, COLOR_DIM, 0.5F});
    }
}

Module *second_sight_create(void) {
    Module *module = NEW(Module);
    *module = (Module){.update = update, .add = add, .draw = draw};
    return module;
}
