// Our own station, left to its NPCs for half an hour.
#include "base/os.h"
#include "rules/crew/crew.h"
#include "rules/health/appetite.h"
#include "support/hosted.h"
#include "support/station.h"

enum { CREW_LIMIT = 32, LOOK_SECONDS = 10, HALF_SECONDS = 15 * 60, STILL_LIMIT = 6 * 60 };

typedef struct {
    EntityId id;
    Vec3 position;
    int still; // seconds
} Watched;

static size_t list_crew(const Sim *sim, Watched *crew) {
    size_t count = 0;
    for (Cursor each = entities_with(sim->entities, &worker_fields); cursor_next(&each);)
        crew[count++ % CREW_LIMIT] = (Watched){.id = each.entity.id};
    assert_in_range(count, 10, CREW_LIMIT);
    return count;
}

static void check_on(const Sim *sim, Watched *npc) {
    EntityRef entity = sim_find(sim, npc->id);
    assert_present(entity.slot);
    const Appetite *appetite = appetite_of(sim->entities, entity);
    assert_true(health_of(sim->entities, entity)->damage == 0);
    assert_true(appetite->hunger < 80 && appetite->thirst < 80);
    Vec3 position = place_of(sim->entities, entity)->position;
    bool moved = vec3_distance(position, npc->position) > 2;
    npc->position = moved ? position : npc->position;
    npc->still = moved ? 0 : npc->still + LOOK_SECONDS;
    if (npc->still > STILL_LIMIT)
        fail_msg("%s is stuck, at: %s", sim_title(sim, entity),
                 worker_of(sim->entities, entity)->doing.bytes);
}

static void watch(Scenario *world, Watched *crew, size_t count) {
    for (int second = 0; second < HALF_SECONDS; second += LOOK_SECONDS) {
        run(world, "tick %d", LOOK_SECONDS * TICKS_PER_SECOND);
        for (size_t i = 0; i < count; i++)
            check_on(world->sim, &crew[i]);
    }
}

TEST(the_crew_lives_and_works_and_a_save_midway_changes_nothing) {
    Host host, again;
    Scenario world = hosted_open(&host, "station", NULL, test_path("alone.save"), NULL);
    Watched crew[CREW_LIMIT];
    size_t count = list_crew(world.sim, crew);
    watch(&world, crew, count);
    run(&world, "save");
    Buffer bytes = {0};
    Error error;
    assert_ok(
        os_read_file(test_path("alone.save"), &bytes, &error) &&
            os_write_file(test_path("midway.save"), buffer_slice(&bytes), FILE_SHARED, &error),
        &error);
    VEC_FREE(&bytes);
    watch(&world, crew, count);
    assert_true(sum_at(run(&world, "research"), "points") > 100);

    Scenario loaded = hosted_open(&again, "station", NULL, test_path("midway.save"), NULL);
    run(&loaded, "tick %d", HALF_SECONDS * TICKS_PER_SECOND);
    assert_int_equal(hosted_close(&again, &loaded), hosted_close(&host, &world));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_crew_lives_and_works_and_a_save_midway_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
