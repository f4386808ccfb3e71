#include "client/vehicle/lookout.h"

#include "rules/health/health.h"
#include "rules/vehicles/gear.h"
#include "world/collide.h"

// The boom, in widths of the craft: how far back and up it goes, and the least at which the craft
// is not in the way of the view.
#define BOOM_BACK 3.7
#define BOOM_UP 1.35
#define SHORTEST_BOOM 1.6
#define LOWEST_BOOM 0.5 // as a share of its height
#define BOOM_RATE 3.0
// In blocks: the room around the camera, how finely the boom is tried, and how far short of rock it
// likes to end.
#define CAMERA_ROOM 0.18
#define BOOM_STEP 0.1
#define BOOM_MARGIN 0.7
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

// How much of the way is clear, with a margin from what ends it.
static double clear_share(const Grid *grid, Vec3 from, Vec3 way) {
    double length = vec3_length(way);
    for (int step = 1; step * BOOM_STEP < length + BOOM_MARGIN; step++)
        if (!has_room(grid, vec3_add(from, vec3_scale(way, step * BOOM_STEP / length))))
            return CLAMP(((step - 1) * BOOM_STEP - BOOM_MARGIN) / length, 0, 1);
    return 1;
}

// Under a low roof it droops a little before it shortens, but never so far that the hull hides the
// way ahead.
static Vec3 boom_end(Lookout *lookout, const Grid *grid, const Camera *camera, Vec3 middle,
                     double width, double seconds) {
    CameraAxes axes = camera_axes(camera);
    Vec3 back = vec3_scale(axes.forward, -(BOOM_BACK * width + 0.6) * (1 + 0.15 * lookout->rush));
    Vec3 high = vec3_add(back, vec3_scale(axes.up, BOOM_UP * width + 0.1));
    Vec3 low = vec3_mix(back, high, LOWEST_BOOM);
    double gain = clear_share(grid, middle, low) - clear_share(grid, middle, high);
    lookout->droop += (CLAMP(4 * gain, 0, 1) - lookout->droop) * eased(BOOM_RATE, seconds);
    Vec3 boom = vec3_mix(high, low, lookout->droop);
    double clear = clear_share(grid, middle, boom);
    // It draws in smoothly for as long as the margin lasts.
    lookout->boom +=
        (clear - lookout->boom) * eased(clear < lookout->boom ? 4 * BOOM_RATE : BOOM_RATE, seconds);
    lookout->boom = MIN(lookout->boom, clear > 0 ? clear + BOOM_MARGIN / vec3_length(boom) : 0);
    return vec3_add(middle, vec3_scale(boom, lookout->boom));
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
        *lookout = (Lookout){.boom = 0.5, .damage = damage, .craft = bridge->craft.id};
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
    Vec3 behind = boom_end(lookout, sim->grid, camera, attitude->middle, width, house->seconds);
    if (!house->connection->in_cockpit)
        camera->eye = behind;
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
