// perigee shot.
#include "app/subcommands.h"
#include "client/display.h"
#include "server/host.h"
#include "sim/lighting.h"
#include "sim/players.h"

// How many blocks a plan shows from top to bottom around --at.
#define PLAN_SPAN 22.5
#define LAND_PLAN_SPAN 120.0
enum { PLAN_RANGE = 4096, LAND_PLAN_RANGE = 400 };

// Looks down on the whole world, or on what is around --at.
static void frame_plan(const Options *options, const Sim *sim, Camera *camera) {
    camera->pitch = -90;
    camera->yaw = options->yaw;
    camera->span = PLAN_SPAN;
    camera->range = PLAN_RANGE;
    if (sim->grid->land) {
        camera->span = LAND_PLAN_SPAN;
        camera->range =
            (int32_t)MIN(hypot(camera->width, camera->height) / camera->height * camera->span / 2,
                         LAND_PLAN_RANGE) +
            1;
    }
    if (sim->grid->land || options->given & WITH(AT) || cells_empty(sim->grid->bounds))
        return;
    Box bounds = box_grow(box_of_cells(sim->grid->bounds), 1);
    Vec3 size = size_turned(vec3_sub(bounds.max, bounds.min), camera->yaw);
    camera->span = MAX(size.z, size.x * camera->height / camera->width);
    camera->eye.x = (bounds.min.x + bounds.max.x) / 2;
    camera->eye.z = (bounds.min.z + bounds.max.z) / 2;
}

static bool take_picture(const Options *options, Sim *sim, Error *error) {
    Display *display =
        display_open(sim->content,
                     (WindowSetup){WINDOW_OFFSCREEN, options->width, options->height, true}, error);
    if (!display)
        return false;
    Place start = players_spawn_place(sim);
    Vec3 eye = options->given & WITH(AT) ? options->at : sim_eye_over(sim, start.position);
    Camera camera = display_camera(
        display, eye, options->given & (WITH(LOOK) | WITH(AT)) ? options->yaw : start.yaw,
        options->pitch);
    camera.range = options->range ? (int32_t)options->range : camera.range;
    bool plan = options->given & WITH(TOP);
    if (plan)
        frame_plan(options, sim, &camera);
    // A plan cuts through the walls just above the eye; an eye above the roof shows the ground
    // floor.
    int32_t level = sim->state.height && eye.y >= sim->state.height - 1 ? 1 : floor_to_int(eye.y);
    // Out of doors, a land is shown whole.
    bool cuts = plan && lights_at(sim_lights(sim), vec3_cell(eye)) >> RGBS_SKY < LIGHT_MAX;
    View *view = view_create(sim, cuts ? level + 1 : INT32_MAX);
    do
        view_build(view, &(Viewpoint){.camera = camera});
    while (!view_complete(view));
    renderer_draw(display->renderer, &view->scene, NULL);
    Image image = renderer_read(camera.width, camera.height);
    bool ok = image_write(&image, options->output, error);
    free(image.pixels);
    view_destroy(view);
    display_close(display);
    return ok;
}

bool run_shot(const Options *options, Error *error) {
    const char *ending = strrchr(options->output, '.');
    if (ending && !strchr(ending, '/') && !text_ends_with(ending, ".png"))
        return error_set(error, "%s: the picture is a PNG, so its name must end in .png",
                         options->output);
    Host host;
    if (!host_open(&host, options, save_operand(options), 0, error))
        return false;
    bool ok = take_picture(options, host.sim, error) &&
              (!host.save || save_has_world(host.save) || host_finish(&host, error));
    host_close(&host);
    return ok;
}
