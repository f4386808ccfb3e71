#include "client/vehicle/lookout.h"

#include "rules/health/health.h"
#include "rules/vehicles/gear.h"
#include "world/collide.h"

// The boom, in widths of the craft: how far back and up it goes, and the least at which the craft
// is not in the way of the view.
#define BOOM_BACK 3.3
#define BOOM_UP 0.95
#define SHORTEST_BOOM 0.95
#define BOOM_RATE 3.0
// In blocks: the room around the camera, and how finely the boom is tried.
#define CAMERA_ROOM 0.18
#define BOOM_STEP 0.1
// From behind, a shot crosses the line of sight where that meets rock, but within these distances.
#define NEAREST_AIM 8.0
#define FURTHEST_AIM 22.0
#define RUSH_DEGREES 14.0
#define RUSH_RATE 6.0
#define PAIN_RATE 3.0
#define SHAKE_DEGREES 1.2

static bool has_room(const Grid *grid, Vec3 point) {
    Cells cells = box_cells(box_grow((Box){point, point}, CAMERA_ROOM));
    BOX_EACH (cell, cells)
        if (grid_solid(grid, cell))
            return false;
    return true;
}

// How much of the way is clear.
static double clear_share(const Grid *grid, Vec3 from, Vec3 way) {
    int steps = (int)(vec3_length(way) / BOOM_STEP) + 1;
    for (int step = 1; step <= steps; step++)
        if (!has_room(grid, vec3_add(from, vec3_scale(way, (double)step / steps))))
            return (double)(step - 1) / steps;
    return 1;
}

// Under a low roof or over a floor it flattens before it shortens, so that it follows down a
// tunnel.
static Vec3 boom_end(Lookout *lookout, const Grid *grid, const Camera *camera, Vec3 middle,
                     double width, double seconds) {
    CameraAxes axes = camera_axes(camera);
    Vec3 back = vec3_scale(axes.forward, -(BOOM_BACK * width + 0.6) * (1 + 0.15 * lookout->rush));
    Vec3 up = vec3_scale(axes.up, BOOM_UP * width + 0.1);
    double clear = clear_share(grid, middle, back);
    lookout->boom = MIN(clear, lookout->boom + (clear - lookout->boom) * eased(BOOM_RATE, seconds));
    Vec3 behind = vec3_add(middle, vec3_scale(back, lookout->boom));
    up = vec3_scale(up, sqrt(lookout->boom));
    double raised = clear_share(grid, behind, up);
    lookout->raised =
        MIN(raised, lookout->raised + (raised - lookout->raised) * eased(BOOM_RATE, seconds));
    return vec3_add(behind, vec3_scale(up, lookout->raised));
}

static Vec3 aim_through(const Grid *grid, const Camera *camera, Vec3 middle) {
    Vec3 forward = camera_axes(camera).forward;
    double back = vec3_dot(vec3_sub(middle, camera->eye), forward);
    RayHit hit;
    double distance = collide_ray(grid, camera->eye, forward, back + FURTHEST_AIM, &hit)
                          ? MAX(hit.distance, back + NEAREST_AIM)
                          : back + FURTHEST_AIM;
    Vec3 way = vec3_sub(vec3_add(camera->eye, vec3_scale(forward, distance)), middle);
    return vec3_scale(way, 1 / vec3_length(way));
}

static void feel(Lookout *lookout, const Bridge *bridge, const Attitude *attitude,
                 const Playhouse *house, Viewpoint *viewpoint) {
    const Health *health = health_of(house->connection->sim->entities, bridge->craft);
    double damage = health ? health->damage : 0, cruise = MAX(bridge->rating.speed, 1);
    if (lookout->craft != bridge->craft.id)
        *lookout = (Lookout){.boom = 0.5, .raised = 1, .damage = damage, .craft = bridge->craft.id};
    if (damage > lookout->damage)
        lookout->pain = MIN(lookout->pain + 0.3 + (damage - lookout->damage) / 25, 1);
    lookout->damage = damage;
    lookout->pain *= 1 - eased(PAIN_RATE, house->seconds);
    double rush = viewpoint->calm ? 0 : CLAMP(attitude->speed / cruise - 0.7, 0, 1);
    lookout->rush += (rush - lookout->rush) * eased(RUSH_RATE, house->seconds);
    viewpoint->camera.fov += RUSH_DEGREES * lookout->rush;
    if (lookout->pain > 0.02)
        viewpoint->mist =
            mist_over(viewpoint->mist, (Mist){vec3(0.7, 0.1, 0.05), 0.3 * lookout->pain});
}

void lookout_update(Lookout *lookout, Bridge *bridge, const Attitude *attitude,
                    const Playhouse *house, Viewpoint *viewpoint) {
    const Sim *sim = house->connection->sim;
    Camera *camera = &viewpoint->camera;
    feel(lookout, bridge, attitude, house, viewpoint);
    Box body = sim_body_box(sim, bridge->craft);
    double width = body.max.x - body.min.x;
    // The cockpit is high enough to see over the water that it floats in.
    camera->eye = vec3_add(attitude->middle, vec3(0, 0.25 * (body.max.y - body.min.y), 0));
    if (!house->connection->in_cockpit)
        camera->eye = boom_end(lookout, sim->grid, camera, attitude->middle, width, house->seconds);
    bridge->inside = house->connection->in_cockpit && !bridge->watches;
    viewpoint->craft_posture = view_posture(house->view, viewpoint, bridge->craft);
    viewpoint->craft = bridge->craft.id;
    viewpoint->in_cockpit =
        !bridge->watches && vec3_distance(camera->eye, attitude->middle) < SHORTEST_BOOM * width;
    bridge->middle = attitude->middle;
    bridge->bank = viewpoint->calm ? 0 : attitude->bank;
    bridge->swing =
        bridge->pilots && !viewpoint->calm ? remainder(camera->yaw - attitude->yaw, 360) : 0;
    bridge->aim = aim_through(sim->grid, camera, attitude->middle);
    if (bridge->crews && !bridge->wrecked) {
        bridge->prize = gear_prize(sim, bridge->craft, bridge->rating.reach, bridge->aim);
        if (bridge->rating.torpedoes)
            bridge->quarry = gear_quarry(sim, bridge->craft, bridge->aim);
    }
    double shake = viewpoint->calm ? 0 : SHAKE_DEGREES * lookout->pain * lookout->pain;
    camera->yaw += shake * sin(viewpoint->seconds * 57);
    camera->pitch = CLAMP(camera->pitch + shake * sin(viewpoint->seconds * 43), -90, 90);
}
