// A first day on the planet, with only the commands that a player's keys give.
#include "sim/players.h"
#include "sim/shapes.h"
#include "support/hosted.h"
#include "support/wildlife.h"
#include "world/land.h"

typedef struct {
    Host host;
    Scenario world;
    int id;
} Castaway;

static Vec3 own_position(const Castaway *self) {
    return position_of(&self->world, self->id);
}

static void join(Castaway *self) {
    EntityId id = 0;
    Error error;
    assert_ok(submit_join(self->world.sim, (Join){slice_of("key"), slice_of("Ada")}, &id, &error),
              &error);
    self->id = (int)id;
    run(&self->world, "tick 10");
}

// It jumps at whatever it bumps into, and goes round what is too high for that.
static bool step_towards(Castaway *self, Vec3 goal, double near, int *stuck) {
    Sim *sim = self->world.sim;
    Vec3 before = own_position(self), way = vec3_sub(goal, before);
    if (hypot(way.x, way.z) < near)
        return false;
    double yaw = round(atan2(way.x, -way.z) / RADIANS_PER_DEGREE) + (*stuck > 20 ? 75 : 0);
    Walk walk = {(EntityId)self->id, hypot(way.x, way.z) > 1 ? 1 : 0.3, .run = true,
                 .yaw = yaw_normal(yaw), .rise = *stuck > 0};
    assert_true(submit_walk(sim, walk, NULL, &(Error){""}));
    sim_tick(sim);
    Vec3 after = own_position(self);
    bool held_up = hypot(after.x - before.x, after.z - before.z) < 0.03;
    *stuck = held_up ? *stuck + 1 : *stuck > 20 && *stuck < 35 ? *stuck + 1 : 0;
    return true;
}

static void walk_to(Castaway *self, Vec3 goal, double near) {
    for (int ticks = 0, stuck = 0; step_towards(self, goal, near, &stuck); ticks++)
        assert_true(ticks < 6000);
    run(&self->world, "tick 30");
}

static void face(Castaway *self, Vec3 point) {
    run(&self->world, "face %d %f %f %f", self->id, point.x, point.y, point.z);
}

// Or 0. What is carried does not count.
static int nearest(Castaway *self, const char *tag) {
    const Json *found = json_get(run(&self->world, "find %s", tag), "entities");
    int best = 0;
    for (size_t i = 0; i < json_object_array_length(found); i++) {
        int id = json_object_get_int(json_object_array_get_idx(found, i));
        if (!inside_of(self->world.sim->entities, sim_find(self->world.sim, (EntityId)id)) &&
            (!best ||
             level_gap(&self->world, id, self->id) < level_gap(&self->world, best, self->id)))
            best = id;
    }
    return best;
}

static int carried(Castaway *self, const char *item) {
    return json_object_get_int(
        json_get(json_get(run(&self->world, "inventory %d", self->id), "items"), item));
}

static void gather(Castaway *self, const char *item, int count) {
    for (int tries = 0; carried(self, item) < count; tries++) {
        assert_true(tries < 3 * count);
        Vec3 there = position_of(&self->world, nearest(self, item));
        walk_to(self, there, 1.2);
        face(self, vec3_add(there, vec3(0, 0.1, 0)));
        run(&self->world, "use %d", self->id);
    }
}

// Returns where it stood.
static Vec3 fell_a_tree(Castaway *self) {
    Scenario *world = &self->world;
    walk_to(self, position_of(world, nearest(self, "tree")), 1.5);
    int tree = nearest(self, "tree");
    Vec3 foot = position_of(world, tree);
    run(world, "hold %d axe", self->id);
    face(self, vec3_add(foot, vec3(0, 1.5, 0)));
    for (int blows = 0; strcmp(doing(world, tree), "felled") != 0; blows++) {
        assert_true(blows < 10);
        run(world, "swing %d\ntick 10", self->id);
    }
    run(world, "tick 240");
    const Solid *log = solids_find(&world->sim->solids, (EntityId)tree);
    assert_present(log);
    assert_true(log->bounds.max.y - log->bounds.min.y < 3.5);
    Vec3 middle = slab_centre(log->slabs);
    walk_to(self, middle, 1.5);
    face(self, middle);
    run(world, "do %d cut into wood\ntick 90", self->id);
    assert_false(exists(world, tree));
    return foot;
}

static int build(Castaway *self, const char *piece, Vec3 at) {
    face(self, at);
    return entity_in(run(&self->world, "build %d pieces/%s", self->id, piece));
}

// Returns its door, which is left shut.
static int build_a_hut(Castaway *self) {
    Scenario *world = &self->world;
    run(world, "craft %d mallet\nhold %d mallet", self->id, self->id);
    Vec3 middle = vec3_add(
        position_of(world, build(self, "foundation", vec3_add(own_position(self), vec3(0, 0, 2)))),
        vec3(0, 0.2, 0));
    walk_to(self, middle, 0.15);
    int doorway = 0;
    for (int side = 0; side < 4; side++)
        doorway = build(self, side < 3 ? "wall" : "door_wall",
                        vec3_add(middle, vec3_scale(yaw_direction(90 * side + 90), 0.9)));
    build(self, "ridge_steep", vec3_add(middle, vec3(0, 2.7, -0.7)));
    int door = build(self, "door", vec3_add(position_of(world, doorway), vec3(0, 0.5, 0)));
    run(world, "do %d open", self->id);
    walk_to(self, vec3_add(middle, vec3(0, 0, -2.5)), 0.3);
    const Solid *leaf = solids_find(&world->sim->solids, (EntityId)door);
    assert_present(leaf);
    face(self, slab_centre(leaf->slabs));
    run(world, "do %d close", self->id);
    return door;
}

static Vec3 nearest_water(const Castaway *self) {
    enum { STRIDE = 12, SPAN = STRIDE * CHUNK_SIDE };
    Vec3 here = own_position(self), best = vec3(INFINITY, 0, 0);
    LandSurvey *survey = NEW(LandSurvey);
    land_survey(self->world.sim->grid->land, (int32_t)here.x - SPAN / 2, (int32_t)here.z - SPAN / 2,
                STRIDE, survey);
    for (int i = 0; i < LAYER_CELLS; i++) {
        Vec3 point = cell_foot(int3(survey->x + i % CHUNK_SIDE * STRIDE, survey->water[i],
                                    survey->z + i / CHUNK_SIDE * STRIDE));
        if (survey->water[i] > survey->ground[i] + 3 &&
            vec3_distance(point, here) < vec3_distance(best, here))
            best = point;
    }
    free(survey);
    assert_true(isfinite(best.x));
    return best;
}

static void catch_a_salmon(Castaway *self) {
    Scenario *world = &self->world;
    walk_to(self, nearest_water(self), 14);
    for (int ticks = 0, stuck = 0; !carried(self, "salmon"); ticks++) {
        assert_true(ticks < 5000);
        int fish = nearest(self, "creatures/salmon");
        if (fish && step_towards(self, position_of(world, fish), 2.5, &stuck))
            continue;
        if (fish)
            face(self, vec3_add(position_of(world, fish), vec3(0, 0.1, 0)));
        if (fish && json_get(json_get(run(world, "offers %d", self->id), "offers"), "Catch"))
            run(world, "do %d catch", self->id);
        run(world, "tick 1");
    }
}

static bool has_tree_at(Castaway *self, Vec3 foot) {
    const Json *found = json_get(run(&self->world, "find tree"), "entities");
    bool any = false;
    for (size_t i = 0; i < json_object_array_length(found); i++)
        any |= vec3_distance(position_of(&self->world,
                                         json_object_get_int(json_object_array_get_idx(found, i))),
                             foot) < 1;
    return any;
}

TEST(from_nothing_to_a_hut_a_fire_and_a_cooked_fish_which_outlast_a_restart) {
    const char *save = test_path("day.save"), *recording = test_path("day.rec");
    Castaway self = {0};
    Scenario *world = &self.world;
    *world = hosted_open(&self.host, "planet", NULL, save, recording);
    join(&self);
    gather(&self, "wood", 2);
    gather(&self, "rock", 4);
    run(world, "craft %d axe", self.id);
    Vec3 stump = fell_a_tree(&self);
    fell_a_tree(&self);
    int door = build_a_hut(&self);
    Vec3 home = own_position(&self);
    run(world, "craft %d campfire\nhold %d campfire", self.id, self.id);
    face(&self, vec3_add(home, vec3(1.5, -0.5, 0)));
    run(world, "do %d set down\nhold %d axe\ndrop %d\ntick 60", self.id, self.id, self.id);
    int axe = nearest(&self, "axe");
    Vec3 dropped = position_of(world, axe);
    catch_a_salmon(&self);
    walk_to(&self, home, 2);
    run(world, "craft %d cooked_salmon\nhold %d salmon", self.id, self.id);
    face(&self, vec3_add(own_position(&self), vec3(0, 50, 0)));
    run(world, "tick 3000\ndo %d eat", self.id);
    assert_int_equal(carried(&self, "salmon+cooked"), 0);
    assert_true(json_object_get_double(json_get(run(world, "time"), "hour")) < 18);
    walk_to(&self, vec3_add(home, vec3(-250, 0, -100)), 3);
    uint64_t hash = hosted_close(&self.host, world);
    Error error;
    assert_ok(replayed_hash(recording, test_content(), &error) == hash, &error);

    *world = hosted_open(&self.host, "planet", NULL, save, NULL);
    join(&self);
    walk_to(&self, stump, 3);
    assert_false(has_tree_at(&self, stump));
    assert_true(count_tagged(world, "tree") > 0);
    assert_int_equal(count_tagged(world, "piece"), 7);
    assert_string_equal(doing(world, door), "shut");
    assert_int_equal(count_tagged(world, "fire"), 1);
    assert_near(vec3_distance(position_of(world, axe), dropped), 0, 0);
    hosted_close(&self.host, world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(from_nothing_to_a_hut_a_fire_and_a_cooked_fish_which_outlast_a_restart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
