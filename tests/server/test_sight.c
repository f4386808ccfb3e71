// What a player is and is not sent of other people and of restless things.
#include "base/random.h"
#include "net/people.h"
#include "rules/health/appetite.h"
#include "server/sightlines.h"
#include "support/party.h"

static bool is_plainly_visible(const Grid *grid, Vec3 eye, Vec3 target) {
    int steps = (int)(vec3_distance(eye, target) * 400) + 1;
    for (int i = 0; i <= steps; i++) {
        Vec3 at = vec3_add(eye, vec3_scale(vec3_sub(target, eye), (double)i / steps));
        // A ray that only grazes a corner counts as stopped.
        for (int corner = 0; corner < 4; corner++)
            if (grid_solid(grid, vec3_cell(vec3_add(at, vec3(corner % 2 ? 0.01 : -0.01, 0,
                                                             corner / 2 ? 0.01 : -0.01)))))
                return false;
    }
    return true;
}

static Vec3 any_open_place(const Grid *grid, Random *random) {
    for (;;) {
        Vec3 at = vec3(random_real(random) * 40 - 20, 1, random_real(random) * 40 - 20);
        if (!grid_solid(grid, vec3_cell(at)))
            return at;
    }
}

TEST(whoever_a_ray_reaches_is_seen_and_nobody_beyond_a_wall_is) {
    Scenario world = scenario_start(NULL, "station");
    run(&world, "fill -20 0 -20 19 0 19 hull\nfill 5 1 -40 5 2 40 hull");
    Random random = 7;
    for (int i = 0; i < 90; i++) {
        int x = random_between(&random, -20, 19), z = random_between(&random, -20, 19);
        run(&world, "fill %d 1 %d %d 2 %d hull", x, z, x, z);
    }
    Sightlines *lines = NEW(Sightlines);
    const Grid *grid = lines->grid = world.sim->grid;
    int visible = 0, walled_off = 0;
    for (int viewer = 0; viewer < 30; viewer++) {
        Vec3 eye = vec3_add(any_open_place(grid, &random), vec3(0, 0.6, 0));
        sightlines_stand(lines, eye, vec3(0, 0, 0));
        for (int other = 0; other < 30; other++) {
            Vec3 foot = any_open_place(grid, &random);
            foot.y += other % 3 ? 0 : 0.5; // in a jump, they are in two layers
            bool seen = sightlines_see(lines, foot, 0.9);
            if ((eye.x < 5) != (foot.x < 5)) {
                walled_off++;
                assert_false(seen);
            } else if (is_plainly_visible(grid, eye, vec3_add(foot, vec3(0, 0.45, 0)))) {
                visible++;
                assert_true(seen);
            }
        }
    }
    assert_true(visible > 100 && walled_off > 100);
    sightlines_free(lines);
    free(lines);
    scenario_end(&world);
}

TEST(a_rough_place_comes_back_near_enough_anywhere_in_the_world) {
    Random random = 3;
    Buffer bytes = {0};
    for (int i = 0; i < 2000; i++) {
        Place place = {.yaw = random_real(&random) * 360, .pitch = random_real(&random) * 180 - 90};
        Vec3 known;
        for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
            place.position.on[axis] = (random_real(&random) - 0.5) * (i % 2 ? 2e9 : 100);
            known.on[axis] =
                place.position.on[axis] + (random_real(&random) - 0.5) * 0.8 * PEOPLE_SPAN;
        }
        uint32_t period = 1 + (uint32_t)i % LONGEST_PERIOD;
        bytes.count = 0;
        people_put(&bytes, &(PeopleRecord){(uint32_t)i, 0, place_roughly(&place), period});
        Reader reader = {.rest = buffer_slice(&bytes)};
        PeopleRecord record = people_take(&reader);
        assert_true(!reader.failed && !reader.rest.size && bytes.count <= 8);
        assert_true(record.number == (uint32_t)i && record.period == period);
        Place back = place_near(record.place, known);
        assert_near(vec3_distance(back.position, place.position), 0, 0.03);
        assert_near(remainder(back.yaw - place.yaw, 360), 0, 1.5);
        assert_near(back.pitch, place.pitch, 3);
    }
    VEC_FREE(&bytes);
}

static Guest *join_at(Party *party, const char *key, double x, double z) {
    Guest *guest = party_join(party, key, "");
    run(&party->world, "set %d {\"place\": {\"position\": [%.1f, 1, %.1f]}}",
        (int)guest->connection->self, x, z);
    return guest;
}

static bool knows(const Guest *guest, EntityId id) {
    return sim_find(guest->connection->sim, id).slot;
}

TEST(a_shut_door_hides_people_and_glass_does_not) {
    Party *party = party_start(scenario_start(NULL, "station"), 8);
    Scenario *world = &party->world;
    run(world, "fill -9 0 -9 9 3 9 hull\nfill -8 1 -8 8 2 8 nothing\nfill 0 1 -8 0 2 8 hull\n"
               "fill 0 1 0 0 1 0 nothing");
    int door = entity_in(run(world, "spawn airlock 0 1 0"));
    run(world, "send %d power_on", door);
    Guest *west = join_at(party, "a.key", -4.5, 0.5), *east = join_at(party, "b.key", 4.5, 0.5);
    EntityId other = east->connection->self;
    party_wait(party, 1.5);
    assert_false(knows(west, other));
    run(world, "send %d open", door);
    party_wait(party, 1.5);
    assert_true(knows(west, other));
    run(world, "send %d close", door);
    party_wait(party, 3);
    assert_false(knows(west, other));
    run(world, "fill 0 1 1 0 1 8 glass\nset %d {\"place\": {\"position\": [4.5, 1, 6.5]}}",
        (int)other);
    party_wait(party, 0.5);
    assert_true(knows(west, other));
    party_end(party);
}

TEST(a_crowd_costs_a_bounded_number_of_bytes_each) {
    Party *party = party_start(scenario_start(NULL, "station"), 8);
    Scenario *world = &party->world;
    run(world, "fill -21 0 -21 21 3 21 hull\nfill -20 1 -20 20 2 20 nothing");
    for (int i = 0; i < 200; i++)
        run(world, "spawn cleaning_bot %d 1 %d", i % 20 * 2 - 19, i / 20 * 2 - 19);
    const Connection *connection = join_at(party, "a.key", 0.5, 10.5)->connection;
    party_wait(party, 5);
    uint64_t before = link_bytes_received(connection->link);
    party_wait(party, 1);
    assert_int_equal(connection->sim->entities->count, 201);
    assert_in_range(link_bytes_received(connection->link) - before, 1000, 12000);
    party_end(party);
}

static double known_x(const Guest *guest, int id) {
    const Sim *sim = guest->connection->sim;
    return place_of(sim->entities, sim_find(sim, (EntityId)id))->position.x;
}

TEST(a_drifting_item_is_followed_from_near_by_and_known_to_all_at_rest) {
    Party *party = party_start(scenario_start(NULL, "station"), 8);
    Scenario *world = &party->world;
    run(world, "fill -1 0 -1 100 3 9 hull\nfill 0 1 0 99 2 8 nothing");
    int item = entity_in(run(world, "spawn wrench 2 1 2"));
    Guest *near = join_at(party, "a.key", 4.5, 4.5), *far = join_at(party, "b.key", 90.5, 4.5);
    party_wait(party, 1);
    for (int push = 0; push < 20; push++) {
        run(world, "set %d {\"motion\": {\"drift\": [4, 0, 0]}}", item);
        party_wait(party, TICK_SECONDS);
    }
    double x = position_of(world, item).x;
    assert_true(x > 3.5);
    assert_near(known_x(near, item), x, 0.3);
    assert_true(known_x(far, item) < 3);
    party_wait(party, 4);
    assert_near(known_x(near, item), position_of(world, item).x, 0);
    assert_near(known_x(far, item), position_of(world, item).x, 0);
    party_end(party);
}

static bool knows_states(const Guest *guest, const Sim *truth, int id) {
    const Sim *sim = guest->connection->sim;
    return !fields_differing(&machine_fields,
                             machine_of(sim->entities, sim_find(sim, (EntityId)id)),
                             machine_of(truth->entities, sim_find(truth, (EntityId)id)));
}

TEST(all_see_a_door_open_and_whoever_is_or_comes_within_reach_knows_its_states) {
    Party *party = party_start(scenario_start(NULL, "station"), 8);
    Scenario *world = &party->world;
    run(world, "fill -1 0 -1 60 3 9 hull\nfill 0 1 0 59 2 8 nothing");
    int door = entity_in(run(world, "spawn airlock 2 1 4"));
    Guest *near = join_at(party, "a.key", 4.5, 4.5), *far = join_at(party, "b.key", 50.5, 4.5);
    party_wait(party, 1);
    run(world, "send %d power_on\nsend %d open", door, door);
    party_wait(party, 0.15);
    const Sim *seen = far->connection->sim;
    assert_true(leaves_of(seen->entities, sim_find(seen, (EntityId)door))->open);
    assert_true(knows_states(near, world->sim, door));
    party_wait(party, 1);
    assert_false(knows_states(far, world->sim, door));
    run(world, "set %d {\"place\": {\"position\": [4.5, 1, 6.5]}}", (int)far->connection->self);
    party_wait(party, 0.6);
    assert_true(knows_states(far, world->sim, door));
    party_end(party);
}

TEST(a_walker_knows_their_own_place_and_is_turned_by_the_server) {
    Party *party = party_start(scenario_start(NULL, "station"), 8);
    Scenario *world = &party->world;
    run(world, "fill -21 0 -21 21 3 21 hull\nfill -20 1 -20 20 2 20 nothing");
    Connection *own = join_at(party, "a.key", 0.5, 0.5)->connection;
    party_wait(party, 1);
    own->controls = (Controls){.forward = 1, .yaw = 40, .pitch = 10};
    party_wait(party, 1);
    const Place *known = place_of(own->sim->entities, sim_find(own->sim, own->self));
    assert_near(vec3_distance(known->position, position_of(world, (int)own->self)), 0, 0.4);
    assert_true(vec3_distance(known->position, vec3(0.5, 1, 0.5)) > 1);
    own->controls.forward = 0;
    party_wait(party, 1);
    assert_false(fields_differing(&place_fields,
                                  place_of(own->sim->entities, sim_find(own->sim, own->self)),
                                  place_of(world->sim->entities, sim_find(world->sim, own->self))));
    run(world, "set %d {\"place\": {\"yaw\": 200}}", (int)own->self);
    party_wait(party, 0.2);
    assert_near(own->controls.yaw, 200, 0);
    party_end(party);
}

static double known_hunger(const Guest *guest, EntityId id) {
    const Sim *sim = guest->connection->sim;
    return appetite_of(sim->entities, sim_find(sim, id))->hunger;
}

TEST(growing_hunger_is_told_only_to_the_hungry) {
    Party *party = party_start(scenario_start(NULL, "station"), 8);
    run(&party->world, "fill -9 0 -9 9 3 9 hull\nfill -8 1 -8 8 2 8 nothing");
    Guest *hungry = join_at(party, "a.key", 0.5, 0.5), *other = join_at(party, "b.key", 3.5, 0.5);
    EntityId id = hungry->connection->self;
    party_wait(party, 1);
    run(&party->world, "set %d {\"appetite\": {\"hunger\": 60}}", (int)id);
    party_wait(party, 0.15);
    assert_near(known_hunger(hungry, id), 60, 1);
    assert_near(known_hunger(other, id), 0, 1);
    party_end(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whoever_a_ray_reaches_is_seen_and_nobody_beyond_a_wall_is),
        cmocka_unit_test(a_rough_place_comes_back_near_enough_anywhere_in_the_world),
        cmocka_unit_test(a_shut_door_hides_people_and_glass_does_not),
        cmocka_unit_test(a_crowd_costs_a_bounded_number_of_bytes_each),
        cmocka_unit_test(a_drifting_item_is_followed_from_near_by_and_known_to_all_at_rest),
        cmocka_unit_test(all_see_a_door_open_and_whoever_is_or_comes_within_reach_knows_its_states),
        cmocka_unit_test(a_walker_knows_their_own_place_and_is_turned_by_the_server),
        cmocka_unit_test(growing_hunger_is_told_only_to_the_hungry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
