// Plays the sea's campaign from the scripts in this folder, by a player's commands alone. With a
// mission's name as its argument, it plays only that, with the prizes of those before.
#include "base/os.h"
#include "rules/health/health.h"
#include "rules/missions/missions.h"
#include "rules/missions/shops.h"
#include "rules/travel/travel.h"
#include "rules/vehicles/vehicles.h"
#include "sim/players.h"
#include "sim/worlds.h"
#include "support/station.h"
#include "support/voyage.h"

static const char *only;

typedef struct {
    Observer observer;
    Host host;
    Scenario world;
    int player;
    int wrecks; // ticks for which a craft lay wrecked
} Run;

// Crossing between worlds is the server's own doing.
static void on_command(Observer *self, const CommandType *type, const void *arguments) {
    (void)arguments;
    const Run *run = (const Run *)self;
    if (type != &walk_command && type != &torch_command && type != &arrive_command &&
        type != &depart_command &&
        !rulebook_request(run->host.sim->rules, slice_of(type->fields->name)))
        fail_msg("no player can send the command %s", type->fields->name);
}

static void on_tick(Observer *self) {
    Run *run = (Run *)self;
    run->wrecks += entities_first(run->world.console.sim->entities, &salvage_fields).slot != NULL;
}

static void on_world(Observer *self, Sim *added) {
    sim_observe(added, self);
}

static void begin(Run *own, const char *kind) {
    *own = (Run){.observer = {.command = on_command, .tick = on_tick, .world = on_world}};
    own->world = voyage_open(&own->host, &(Options){.world = kind}, NULL);
    EntityId id = 0;
    Error error;
    assert_ok(submit_join(own->host.sim, (Join){slice_of("key"), slice_of("Kit")}, &id, &error),
              &error);
    own->player = (int)id;
    run(&own->world, "tick 2");
}

static void play(Run *own, const char *name) {
    char *path = string_format(PERIGEE_SOURCE_DIR "/tests/sea/%s.txt", name);
    Buffer script = {0}, line = {0};
    Error error;
    assert_ok(os_read_file(path, &script, &error), &error);
    uint64_t began = own->host.sim->state.tick;
    int number = 0;
    for (size_t at = 0; at < script.count; at++, line.count = 0) {
        for (; at < script.count && script.items[at] != '\n'; at++)
            if (script.items[at] == '$' && ++at)
                buffer_print(&line, "%d", own->player);
            else
                buffer_append(&line, &script.items[at], 1);
        Json *result = console_run(&own->world.console, buffer_slice(&line));
        number++;
        if (result && (!console_succeeded(result) || own->wrecks))
            fail_msg("%s.txt:%d: %.*s: %s", name, number, SLICE_PRINT(buffer_slice(&line)),
                     own->wrecks ? "the craft was wrecked" : text_at(result, "error"));
        json_object_put(result);
    }
    const Sim *sim = own->world.console.sim;
    EntityRef craft = voyages_mother(sim, sim_find(sim, (EntityId)own->player));
    const Health *hull = health_of(sim->entities, craft);
    print_message("%s: %d s, a haul of %d, and %.0f%% of the hull\n", name,
                  (int)((sim->state.tick - began) / TICKS_PER_SECOND), shops_haul(sim, craft),
                  hull ? 100 - 100 * hull->damage / hull->limit : 100);
    VEC_FREE(&script);
    VEC_FREE(&line);
    free(path);
}

static void win(Run *own, const char *name) {
    play(own, name);
    Json *result = run(&own->world, "tick 12\nquests");
    if (!json_object_get_boolean(json_get(result, "won")))
        fail_msg("%s is not won: %s", name, json_text(json_get(result, "quests")));
}

TEST(one_mission_is_won) {
    const Content *content = test_content();
    NameId id = 0;
    Error error;
    assert_ok(content_require(content, KIND_MISSION, slice_of(only), &id, &error), &error);
    Run own;
    begin(&own, content_name(content, KIND_WORLD, content->missions[id].world));
    EntityRef craft = vehicles_of(own.host.sim, sim_find(own.host.sim, (EntityId)own.player));
    for (NameId earlier = 0; (earlier = mission_after(content, earlier)) != id;)
        for (uint32_t i = 0; i < content->missions[earlier].prizes.count; i++)
            run(&own.world, "give %d %s", (int)craft.id,
                content_name(content, KIND_ARCHETYPE, content->missions[earlier].prizes.items[i]));
    sim_observe(own.host.sim, &own.observer);
    win(&own, only);
    voyage_close(&own.host, &own.world);
}

// There may be nothing to skip, or to repair.
static void attempt(Run *own, const char *verb, const char *rest) {
    char *line = string_format("%s %d %s", verb, own->player, rest);
    json_object_put(console_run(&own->world.console, slice_of(line)));
    free(line);
}

// The board and the shop are within reach of where players arrive.
static void walk_back(Run *own) {
    Sim *sim = own->host.sim;
    const Json *points = json_get(run(&own->world, "find spawn_point"), "entities");
    Int3 quay =
        sim_cell(sim, sim_find(sim, json_object_get_uint64(json_object_array_get_idx(points, 0))));
    run(&own->world, "drive %d %d %d %d", own->player, quay.x, quay.y, quay.z);
}

TEST(the_missions_in_order_pay_the_debt_and_reach_the_ending) {
    const Content *content = test_content();
    Run own;
    Scenario *world = &own.world;
    begin(&own, "sea");
    sim_observe(own.host.sim, &own.observer);
    play(&own, "opening");
    int count = 0;
    for (NameId id = 0; (id = mission_after(content, id)); count++) {
        const char *name = content_name(content, KIND_MISSION, id);
        walk_back(&own);
        run(world, "dive %d %s", own.player, name);
        run(world, "tick 2");
        win(&own, name);
        run(world, "surface %d", own.player);
        run(world, "tick 12");
        attempt(&own, "skip", "");
        walk_back(&own);
        run(world, "trade %d sell", own.player);
        attempt(&own, "trade", "repair");
    }
    assert_true(count >= 8);
    walk_back(&own);
    play(&own, "ending");
    assert_int_equal(amount_at(run(world, "tallies"), "tallies", "debt"), 0);
    assert_int_equal(amount_at(run(world, "tallies"), "tallies", "ending"), 1);
    voyage_close(&own.host, world);
}

int main(int count, char **words) {
    only = count > 1 ? words[1] : NULL;
    const struct CMUnitTest one[] = {cmocka_unit_test(one_mission_is_won)},
                            all[] = {cmocka_unit_test(
                                the_missions_in_order_pay_the_debt_and_reach_the_ending)};
    return only ? cmocka_run_group_tests(one, NULL, NULL) : cmocka_run_group_tests(all, NULL, NULL);
}
