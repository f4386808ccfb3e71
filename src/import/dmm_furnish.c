// Places the things of the floor plan. Seen from above a thing needs no wall to hang on and has no
// back, so much of this is working out what its mapper meant.
#include "import/dmm_overrides.h"
#include "import/dmm_sources.h"

#include <xxhash.h>

// An archetype whose picture lies this far behind its middle hangs on a wall.
#define HUNG_DEPTH 0.25
#define DECAL_THICKNESS (1.0 / 512)
// A thing that is moved this many pixels is meant to be on the wall, or in the next tile.
enum { PIXELS_TO_WALL = 10, PIXELS_TO_NEXT_TILE = SPRITE_SIDE / 2 };

typedef struct {
    const Plan *plan;
    Table overrides; // for each thing and pose, what its placements share
    Buffer name, channel;
    Sources sources;
} Furnisher;

typedef struct {
    Int3 cell;
    int yaw;
    bool passable;
    bool standing; // it is meant to hang, but has no wall
    bool idle;     // it starts switched off
    bool manned;   // it is a post, and one who starts there has air
    Hookup hookup;
} Pose;

static bool is_hung(const Thing *thing) {
    return thing->look && thing->look->offset.z < -HUNG_DEPTH;
}

static int pixels_moved(const DmmAtom *atom) {
    return MAX(abs(atom->pixel_x), abs(atom->pixel_y));
}

static bool has_wall(const Plan *plan, Int3 cell, Side side) {
    return plan_barred(plan, cell, side % SIDE_COUNT);
}

// The families disagree on whether dir points at the wall, but a pixel offset always does.
static Side meant_wall(const Thing *thing) {
    const DmmAtom *atom = thing->atom;
    if (pixels_moved(atom) < PIXELS_TO_WALL)
        return (Side)(thing->yaw / 90);
    if (abs(atom->pixel_x) > abs(atom->pixel_y))
        return atom->pixel_x > 0 ? SIDE_EAST : SIDE_WEST;
    return atom->pixel_y > 0 ? SIDE_NORTH : SIDE_SOUTH;
}

// The order in which other sides are tried: the opposite one, then those beside it.
static Side alternative(Side first, unsigned attempt) {
    return (first + (unsigned[]){0, 2, 1, 3}[attempt]) % SIDE_COUNT;
}

static Pose hang_on_wall(const Plan *plan, Int3 cell, Side meant) {
    unsigned attempt = 0;
    while (attempt < SIDE_COUNT && !has_wall(plan, cell, alternative(meant, attempt)))
        attempt++;
    return (Pose){.cell = cell,
                  .yaw = (int)side_opposite(alternative(meant, attempt % SIDE_COUNT)) * 90,
                  .standing = attempt == SIDE_COUNT};
}

// A sign is often put on the wall's own tile. It steps out, into a room if there is one.
static Pose step_out_of_wall(const Plan *plan, Int3 cell, Side facing) {
    Pose pose = {.cell = cell, .yaw = (int)facing * 90};
    int best = 0;
    for (unsigned attempt = 0; attempt < SIDE_COUNT; attempt++) {
        Side side = alternative(facing, attempt);
        Int3 next = side_step(cell, side);
        const Tile *tile = plan_tile(plan, next);
        int score = tile->wall || tile->door || !plan_holds(plan, next) ? 0
                    : tile->ceiling && !tile->outdoors                  ? 2
                                                                        : 1;
        if (score > best) {
            best = score;
            pose = (Pose){.cell = next, .yaw = (int)side * 90};
        }
    }
    return pose;
}

// A locker that was given no dir stands with its back to a wall.
static int yaw_from_wall(const Plan *plan, Int3 cell) {
    for (unsigned attempt = 0; attempt < SIDE_COUNT; attempt++) {
        Side back = alternative(SIDE_NORTH, attempt);
        if (has_wall(plan, cell, back) && !has_wall(plan, cell, side_opposite(back)))
            return (int)side_opposite(back) * 90;
    }
    return SIDE_SOUTH * 90;
}

static bool is_control(const Thing *thing) {
    return thing->rule->role == ROLE_BUTTON || thing->rule->role == ROLE_SWITCH;
}

// Our stairs are a tile longer than the source's, so a railing across their well moves back too.
static Int3 railing_cell(const Plan *plan, Int3 cell, Side side) {
    Int3 below = int3_step(cell, FACE_BOTTOM);
    if (plan_tile(plan, side_step(below, side))->stairs == side + 1)
        side = side_opposite(side);
    else if (plan_tile(plan, below)->stairs != side_opposite(side) + 1)
        return cell;
    return plan_holds(plan, side_step(cell, side)) ? side_step(cell, side) : cell;
}

static Pose find_pose(const Plan *plan, const Thing *thing, Int3 cell) {
    Pose pose = {.cell = cell, .yaw = thing->yaw};
    if (is_hung(thing) && plan_tile(plan, cell)->wall)
        pose = step_out_of_wall(plan, cell, meant_wall(thing));
    else if (is_hung(thing))
        pose = hang_on_wall(plan, cell, meant_wall(thing));
    else if (thing->rule->role == ROLE_RAILING)
        pose.cell = railing_cell(plan, cell, (Side)(thing->yaw / 90));
    else if (thing->rule->role == ROLE_BELT)
        pose.yaw = plan_belt_yaw(plan, thing, cell);
    else if (!thing->look && !thing->has_dir)
        pose.yaw = spawn_point_yaw(plan->map->grid, at_height(cell, OBJECT_Y));
    else if (thing->solid && !thing->has_dir && thing->look->shape == SHAPE_BOX)
        pose.yaw = yaw_from_wall(plan, cell);
    // A control that is not moved to a wall is on a desk, if there is one.
    if (is_control(thing) && is_hung(thing) && !thing->has_dir &&
        pixels_moved(thing->atom) < PIXELS_TO_WALL)
        pose.standing |= plan_tile(plan, cell)->furnished;
    // A body stays behind when its picture moves, and nobody should bump into what they cannot see.
    pose.passable = thing->solid && (plan->sites[plan_index(plan, cell)].cleared ||
                                     pixels_moved(thing->atom) >= PIXELS_TO_NEXT_TILE);
    // A vent would blow the station's air into space for as long as it had any.
    pose.idle = plan->sites[plan_index(plan, cell)].draughty && thing->rule->role == ROLE_VENT;
    pose.manned = thing->rule->job && !plan->sites[plan_index(plan, cell)].exposed;
    plan_hook_ports(plan, thing, cell, &pose.hookup, &pose.yaw);
    return pose;
}

// To a 1,024th of a block, so that a diagonal prints short.
static double tidy_offset(double blocks) {
    return round(CLAMP(blocks, -LOOK_OFFSET_LIMIT, LOOK_OFFSET_LIMIT) * 1024) / 1024 + 0.0;
}

static Vec3 moved_offset(const Thing *thing, int yaw) {
    Vec3 moved =
        vec3_scale(vec3(thing->atom->pixel_x, 0, -thing->atom->pixel_y), 1.0 / SPRITE_SIDE);
    double right = vec3_dot(moved, yaw_direction(yaw + 90));
    double forward = vec3_dot(moved, yaw_direction(yaw));
    // What hangs on a wall only slides along it, and not past the end of its own tile.
    if (is_hung(thing)) {
        double room = (1 - thing->look->size.x) / 2;
        right = CLAMP(right, -room, room);
        forward = 0;
    }
    Vec3 offset = thing->look->offset;
    if (tidy_offset(right) == 0 && tidy_offset(forward) == 0)
        return offset;
    return vec3(tidy_offset(offset.x + right), offset.y, tidy_offset(offset.z + forward));
}

// A control with no wall stands on the furniture of its tile, or on the floor.
static Vec3 picture_offset(const Plan *plan, const Thing *thing, Pose pose) {
    if (is_control(thing) && pose.standing)
        return vec3(moved_offset(thing, pose.yaw).x, plan_tile(plan, pose.cell)->top, 0);
    if (thing->rule->role == ROLE_DECAL)
        return vec3_add(thing->look->offset, vec3(0, thing->layer * DECAL_THICKNESS, 0));
    // The engine turns a door, which would carry its offset round with it.
    bool is_door = thing->rule->role == ROLE_THIN_DOOR ||
                   archetype_values(plan->content, thing->rule->entity, "door");
    if (is_door || thing->item || thing->rule->role == ROLE_DESK || !pixels_moved(thing->atom))
        return thing->look->offset;
    return moved_offset(thing, pose.yaw);
}

static void add_pose(const Plan *plan, const Thing *thing, Pose pose, Json **overrides) {
    if (pose.passable)
        override_field(overrides, "body", "solid", json_object_new_boolean(false));
    if (vec3_dot(thing->shift, thing->shift) > 0)
        override_vector(overrides, "place", "position",
                        vec3_add(cell_foot(at_height(pose.cell, OBJECT_Y)), thing->shift));
    if (pose.manned)
        override_field(
            overrides, "post", "job",
            json_object_new_string(content_name(plan->content, KIND_JOB, thing->rule->job)));
    if (!thing->look)
        return;
    Vec3 offset = picture_offset(plan, thing, pose);
    if (vec3_distance(offset, thing->look->offset) > 0)
        override_vector(overrides, "look", "offset", offset);
}

static Json *make_overrides(Furnisher *furnisher, const Thing *thing, Pose pose) {
    Json *overrides = NULL;
    dmm_show_string(thing->atom->name, sizeof(Text) - 1, &furnisher->name);
    if (!furnisher->name.count)
        buffer_append(&furnisher->name, thing->rule->name.bytes, strlen(thing->rule->name.bytes));
    if (furnisher->name.count)
        override_field(&overrides, "label", "name", json_slice(buffer_slice(&furnisher->name)));
    if (furnisher->channel.count)
        override_field(&overrides, "wiring", "channel",
                       json_slice(buffer_slice(&furnisher->channel)));
    add_pose(furnisher->plan, thing, pose, &overrides);
    override_settings(&overrides, furnisher->plan->content, thing);
    if (pose.idle)
        override_state(&overrides,
                       archetype_state(furnisher->plan->content, thing->rule->entity, "off"));
    override_hookup(&overrides, furnisher->plan->content, pose.hookup);
    return sources_add(&furnisher->sources, thing->atom, overrides);
}

// Of all that its overrides depend on. Most things are like one in another entry.
static uint64_t hash_thing(const Thing *thing, uint64_t seed) {
    bool is_lit = thing->rule->role == ROLE_LAMP || thing->rule->role == ROLE_SWITCH;
    const uint64_t facts[] = {seed,
                              thing->atom->path,
                              (uint64_t)thing->layer,
                              is_lit ? thing->area : 0,
                              (uintptr_t)thing->rule,
                              (uintptr_t)thing->state,
                              (uintptr_t)thing->pairing,
                              XXH3_64bits(thing->atom->edits.bytes, thing->atom->edits.size),
                              XXH3_64bits(&thing->reader, sizeof thing->reader),
                              XXH3_64bits(&thing->contents, sizeof thing->contents),
                              XXH3_64bits(&thing->shift, sizeof thing->shift)};
    return XXH3_64bits(facts, sizeof facts);
}

// Placements with the same key have the same overrides.
static Key key_of_pose(const Plan *plan, const Thing *thing, Int3 cell, Pose pose) {
    uint64_t which = 0;
    for (Opening opening = OPENING_OWN; opening < OPENING_COUNT; opening++)
        which = which << 8 | pose.hookup.conduits[opening];
    which = (which << 3 | pose.hookup.intake) << 1 | pose.hookup.flipped;
    uint64_t where = thing_is_singular(thing) || pose.standing ? plan_index(plan, cell) : 0;
    return (Key){hash_thing(thing, which),
                 (where * 360 + (uint64_t)pose.yaw) << 4 | (uint64_t)pose.manned << 3 |
                     (uint64_t)pose.idle << 2 | (uint64_t)pose.passable << 1 |
                     (uint64_t)pose.standing};
}

// 0 if it is left out.
static NameId archetype_at(const Plan *plan, const Thing *thing, Pose *pose) {
    const PathRule *rule = thing->rule;
    const Tile *tile = plan_tile(plan, pose->cell);
    if (rule->role == ROLE_FIRELOCK)
        return tile->firelock && plan->sites[plan_index(plan, pose->cell)].sealed ? rule->entity
                                                                                  : rule->unfed;
    if (rule->role == ROLE_STORAGE && !plan_hook_storage(plan, pose->cell, &pose->hookup) &&
        rule->unfed)
        return rule->unfed;
    // An alarm that is walled in would ring for ever.
    return tile->wall && archetype_values(plan->content, rule->entity, "air_sensor") ? 0
                                                                                     : rule->entity;
}

static void place_thing(Furnisher *furnisher, const Thing *thing, Int3 cell) {
    const Plan *plan = furnisher->plan;
    plan_channel(plan, thing, cell, &furnisher->channel);
    Pose pose = find_pose(plan, thing, cell);
    NameId archetype = archetype_at(plan, thing, &pose);
    if (!archetype) {
        sources_note_atom(&furnisher->sources, thing->atom, cell);
        return;
    }
    Key key = key_of_pose(plan, thing, cell, pose);
    Json *overrides = json_object_get(table_pointer(&furnisher->overrides, key));
    if (!overrides && (overrides = make_overrides(furnisher, thing, pose)) != NULL)
        table_set_pointer(&furnisher->overrides, key, overrides);
    Int3 block = at_height(pose.cell, OBJECT_Y);
    VEC_PUSH(&plan->map->placements, (Placement){archetype, block, pose.yaw, overrides});
    if (thing->rule->with && (!pose.standing || thing->rule->role == ROLE_LADDER) &&
        !grid_solid(plan->map->grid, at_height(pose.cell, UPPER_Y)))
        VEC_PUSH(&plan->map->placements, (Placement){thing->rule->with, block, pose.yaw, NULL});
}

// The order of placing, which decides where new players appear.
typedef enum { RANK_ARRIVALS, RANK_ARRIVALS_AREA, RANK_INDOORS, RANK_OUTDOORS, RANK_COUNT } Rank;

static Rank rank_of(const Plan *plan, const Thing *thing, Int3 cell) {
    if (thing->rule->arrivals)
        return RANK_ARRIVALS;
    if (plan->sites[plan_index(plan, cell)].exposed)
        return RANK_OUTDOORS;
    return plan_tile(plan, cell)->arrivals ? RANK_ARRIVALS_AREA : RANK_INDOORS;
}

static void place_rank(Furnisher *furnisher, Rank rank) {
    const Plan *plan = furnisher->plan;
    Cells cells = plan_cells(plan);
    BOX_EACH (cell, cells) {
        const Tile *tile = plan_tile(plan, cell);
        for (uint32_t i = 0; i < tile->thing_count; i++) {
            const Thing *thing = plan_thing(plan, tile, i);
            if (rank_of(plan, thing, cell) == rank)
                place_thing(furnisher, thing, cell);
        }
    }
}

void plan_furnish(const Plan *plan) {
    Furnisher furnisher = {.plan = plan, .sources = sources_begin(plan)};
    for (Rank rank = 0; rank < RANK_COUNT; rank++)
        place_rank(&furnisher, rank);
    sources_note_rest(&furnisher.sources);
    sources_free(&furnisher.sources);
    table_free(&furnisher.overrides);
    VEC_FREE(&furnisher.name);
    VEC_FREE(&furnisher.channel);
}
