#include "sim/piloting.h"

#include "base/rotation.h"
#include "sim/currents.h"
#include "world/collide.h"

// The share of its speed ahead that it has in other directions, and on dry land.
#define SIDEWAYS_PACE 0.65
#define AGROUND_PACE 0.15
// It loses speed across its heading this many times faster than along it, so it goes where it
// points.
#define KEEL_GRIP 1.7
// Blocks a second.
#define STILL_SPEED 0.03
#define BOBBING_SPEED 0.8
#define FASTEST_FALL 40.0
#define LEAST_BOUNCE 2.5
#define BOUNCE_KEPT 0.25
// The shares of its height that are under water when it floats, and when its screw still bites.
#define DRAUGHT 0.6
#define LEAST_DRAUGHT 0.25
// Caves are made of steps. It slips round an edge that it overlaps by no more than this, in blocks,
// and keeps this share of its speed in each tick of that.
#define SLIP_REACH 1.1
#define SLIP_KEPT 0.93
#define SLIP_PROBE 0.2
#define LEAST_SLIP_SPEED 2.5
enum { DEEPEST_SOUNDING = 256 };

DEFINE_FIELDS(Helm, helm, HELM_FIELDS, .response = 2);

EntityRef piloting_craft(const Sim *sim, EntityRef person) {
    const Inside *inside = inside_of(sim->entities, person);
    EntityRef holder = sim_find(sim, inside && inside->slot >= FIRST_SEAT ? inside->holder : 0);
    return helm_of(sim->entities, holder) ? holder : (EntityRef){0};
}

static double sound_to(const Sim *sim, Vec3 position, int most) {
    Int3 cell = vec3_cell(position);
    int count = 0;
    while (count < most && grid_liquid(sim->grid, int3(cell.x, cell.y + count, cell.z)))
        count++;
    return count ? cell.y + count - position.y : 0;
}

double piloting_depth(const Sim *sim, Vec3 position) {
    return sim->kind->submerged ? MAX(sim->kind->surface - position.y, 0)
                                : sound_to(sim, position, DEEPEST_SOUNDING);
}

// A craft in one tick.
typedef struct {
    const Sim *sim;
    EntityRef craft;
    Vec3 size, thrust;
    Stride *stride;
} Voyage;

static Vec3 thrust_of(const Helm *helm, const Walk *walk) {
    Vec3 level = yaw_direction(walk->yaw);
    Vec3 thrust = vec3_scale(look_direction(walk->yaw, walk->pitch),
                             walk->forward * (walk->forward < 0 ? SIDEWAYS_PACE : 1));
    thrust =
        vec3_add(thrust, vec3_scale(vec3(-level.z * walk->right, walk->rise, level.x * walk->right),
                                    SIDEWAYS_PACE));
    return vec3_scale(thrust, helm->speed / MAX(sqrt(vec3_dot(thrust, thrust)), 1));
}

static Vec3 dragged_to(Vec3 velocity, Vec3 wanted, Vec3 heading, double response) {
    Vec3 gap = vec3_sub(wanted, velocity);
    if (vec3_dot(gap, gap) < STILL_SPEED * STILL_SPEED)
        return wanted;
    Vec3 along = vec3_scale(heading, vec3_dot(gap, heading));
    Vec3 pull = vec3_add(along, vec3_scale(vec3_sub(gap, along), KEEL_GRIP));
    return vec3_add(velocity, vec3_scale(pull, response * TICK_SECONDS));
}

// `room` is how far it must rise to float.
static double surfacing(double wanted, double thrust, double room) {
    if (room > 1 || thrust < -BOBBING_SPEED)
        return wanted;
    return fabs(room) < STILL_SPEED ? 0 : MIN(MAX(wanted, BOBBING_SPEED), 2 * room);
}

static Vec3 next_velocity(const Voyage *voyage, const Helm *helm, Vec3 heading) {
    const Sim *sim = voyage->sim;
    Vec3 position = voyage->stride->position, velocity = voyage->stride->velocity;
    double height = voyage->size.y;
    double water = sim->kind->submerged ? INFINITY : sound_to(sim, position, (int)height + 3);
    if (water < LEAST_DRAUGHT * height) {
        Vec3 crawl = vec3(voyage->thrust.x * AGROUND_PACE, 0, voyage->thrust.z * AGROUND_PACE);
        if (velocity.y == 0)
            velocity = dragged_to(velocity, crawl, vec3(0, 1, 0), helm->response);
        velocity.y = MAX(velocity.y - sim->kind->gravity * TICK_SECONDS, -FASTEST_FALL);
        return velocity;
    }
    const Motion *motion = motion_of(sim->entities, voyage->craft);
    Vec3 wanted = vec3_add(currents_at(sim, vec3_add(position, vec3(0, height / 2, 0))),
                           vec3_add(voyage->thrust, motion ? motion->drift : vec3(0, 0, 0)));
    wanted.y += helm->lift;
    if (helm->lift >= 0)
        wanted.y = surfacing(wanted.y, voyage->thrust.y, water - DRAUGHT * height);
    return dragged_to(velocity, wanted, heading, helm->response);
}

static double clearance(const Voyage *voyage, Vec3 position, Axis axis, double distance) {
    const WorldKind *kind = voyage->sim->kind;
    if (kind->submerged && axis == AXIS_Y && distance > 0)
        distance = CLAMP(kind->surface - voyage->size.y - position.y, 0, distance);
    return walking_clearance(voyage->sim, voyage->craft, box_standing(position, voyage->size), axis,
                             distance);
}

// How far it must move along an axis, to one side, to be out of the row of cells on the other.
static double sidestep(const Voyage *voyage, Axis across, int side) {
    Box box = box_standing(voyage->stride->position, voyage->size);
    double trailing = side > 0 ? box.min.on[across] : -box.max.on[across];
    return side * (floor(trailing + COLLIDE_SKIN) + 1 - trailing);
}

// Whether it could go on along an axis after that shift, which its pilot is not pulling against.
static bool gets_round(const Voyage *voyage, Axis axis, double sign, Vec3 shift) {
    Vec3 at = voyage->stride->position;
    for (Axis across = 0; across < AXIS_COUNT; across++) {
        double way = shift.on[across];
        if (way != 0 &&
            (voyage->thrust.on[across] * copysign(1, way) < -0.7 * fabs(voyage->thrust.on[axis]) ||
             clearance(voyage, at, across, way) != way))
            return false;
        at.on[across] += way;
    }
    return clearance(voyage, at, axis, sign * SLIP_PROBE) == sign * SLIP_PROBE;
}

// The shortest shift that gets it round, or zero.
static Vec3 way_round(const Voyage *voyage, Axis axis, double sign) {
    Axis first = (axis + 1) % AXIS_COUNT, second = (axis + 2) % AXIS_COUNT;
    Vec3 best = vec3(0, 0, 0);
    double least = SLIP_REACH + COLLIDE_SKIN;
    for (int sides = 0; sides < 9; sides++) {
        Vec3 shift = vec3(0, 0, 0);
        shift.on[first] = sidestep(voyage, first, sides % 3 - 1);
        shift.on[second] = sidestep(voyage, second, sides / 3 - 1);
        double length = vec3_length(shift);
        if (length > 0 && length < least && gets_round(voyage, axis, sign, shift)) {
            least = length;
            best = shift;
        }
    }
    return best;
}

// Only a way that it is well driven in counts, or it would creep along every floor and wall.
static bool slip(const Voyage *voyage, Axis axis, double left) {
    Stride *stride = voyage->stride;
    double speed = stride->velocity.on[axis], sign = speed > 0 ? 1 : -1;
    double push = voyage->thrust.on[axis] * sign;
    if (push <= 0 || 2 * push < vec3_length(voyage->thrust))
        return false;
    Vec3 shift = way_round(voyage, axis, sign);
    if (vec3_length(shift) == 0)
        return false;
    double most = MAX(fabs(speed), LEAST_SLIP_SPEED) * TICK_SECONDS;
    for (Axis across = 0; across < AXIS_COUNT; across++) {
        if (shift.on[across] == 0)
            continue;
        stride->position.on[across] +=
            clearance(voyage, stride->position, across, CLAMP(shift.on[across], -most, most));
        if (stride->velocity.on[across] * shift.on[across] < 0)
            stride->velocity.on[across] = 0;
    }
    stride->velocity.on[axis] *= SLIP_KEPT;
    // It goes in at once, before anything can draw it back across.
    stride->position.on[axis] += clearance(voyage, stride->position, axis, left);
    return true;
}

static void slide(const Voyage *voyage, Axis axis) {
    Stride *stride = voyage->stride;
    double speed = stride->velocity.on[axis], wanted = speed * TICK_SECONDS;
    double moved = wanted == 0 ? 0 : clearance(voyage, stride->position, axis, wanted);
    stride->position.on[axis] += moved;
    if (moved == wanted || slip(voyage, axis, wanted - moved))
        return;
    if (axis == AXIS_Y && speed > 0 && voyage->sim->kind->submerged &&
        stride->position.y + voyage->size.y > voyage->sim->kind->surface - COLLIDE_SKIN)
        speed = 0; // the surface is soft
    stride->velocity.on[axis] = fabs(speed) > LEAST_BOUNCE ? -BOUNCE_KEPT * speed : 0;
    stride->landed = MAX(stride->landed, fabs(speed));
    stride->bumped |= axis != AXIS_Y;
}

void piloting_predict(const Sim *sim, EntityRef craft, const Walk *walk, Stride *stride) {
    const Helm *helm = helm_of(sim->entities, craft);
    const Body *body = body_of(sim->entities, craft);
    if (!helm || !body || helm->stilled) {
        *stride = (Stride){stride->position, .resting = true};
        return;
    }
    // It is as deep as it is wide, so that it can always turn.
    double width = MAX(MAX(body->size.x, body->size.z), 0.01);
    Voyage voyage = {sim, craft, vec3(width, MAX(body->size.y, 0.01), width), thrust_of(helm, walk),
                     stride};
    Vec3 heading = look_direction(walk->yaw, walk->pitch), before = stride->position;
    stride->velocity = walk->run && helm->dash > 0 ? vec3_scale(heading, helm->dash)
                                                   : next_velocity(&voyage, helm, heading);
    stride->landed = 0;
    stride->bumped = false;
    slide(&voyage, AXIS_X);
    slide(&voyage, AXIS_Z);
    slide(&voyage, AXIS_Y);
    stride->resting = vec3_dot(stride->velocity, stride->velocity) == 0 &&
                      vec3_distance(before, stride->position) == 0;
}

void piloting_bring_crew(Sim *sim, EntityRef craft) {
    Vec3 position = place_of(sim->entities, craft)->position;
    for (uint64_t seat = FIRST_SEAT; seat < FIRST_SEAT + SEAT_LIMIT; seat++) {
        EntityRef person = sim_find(sim, table_number(&sim->slots, (Key){craft.id, seat}));
        if (person.slot && vec3_distance(place_of(sim->entities, person)->position, position) != 0)
            place_edit(sim->entities, person)->position = position;
    }
}

static bool move(Sim *sim, EntityRef craft, const Walk *walk) {
    Stride stride = {.position = place_of(sim->entities, craft)->position,
                     .velocity = motion_of(sim->entities, craft)->velocity};
    piloting_predict(sim, craft, walk, &stride);
    *place_add(sim->entities, craft) = (Place){stride.position, walk->yaw, walk->pitch};
    motion_add(sim->entities, craft)->velocity = stride.velocity;
    Helm *helm = helm_add(sim->entities, craft);
    helm->bump = helm->pilot ? MAX(helm->bump, stride.landed) : 0;
    if (walk->run && helm->dash > 0) {
        helm->dash = 0;
        helm->dashed = true;
    }
    Box box = sim_body_box(sim, craft);
    if (craft.slot->space_handle)
        space_move(&sim->space, craft.slot->space_handle, stride.position, &box);
    piloting_bring_crew(sim, craft);
    return stride.resting;
}

void piloting_walk(Sim *sim, EntityRef person, const Walk *walk) {
    EntityRef craft = piloting_craft(sim, person);
    Place *place = place_add(sim->entities, person);
    place->yaw = walk->yaw;
    place->pitch = walk->pitch;
    if (helm_of(sim->entities, craft)->pilot != person.id || !craft.slot->space_handle)
        return;
    motion_add(sim->entities, craft)->steered = STEERED_TICKS;
    move(sim, craft, walk);
}

// One that is left to itself levels out.
bool piloting_coast(Sim *sim, EntityRef craft) {
    const Place *place = place_of(sim->entities, craft);
    bool levels = !helm_of(sim->entities, craft)->pilot && place->pitch != 0;
    double pitch = levels ? place->pitch - CLAMP(place->pitch, -2, 2) : place->pitch;
    return move(sim, craft, &(Walk){.yaw = place->yaw, .pitch = pitch}) && !levels;
}
