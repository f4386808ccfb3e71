#include "content/machine_graph.h"
#include "content/shipped.h"
#include "rules/cinematics/cinematics.h"
#include "rules/dialogue/dialogue.h"
#include "rules/rules.h"
#include "rules/tallies/tallies.h"
#include "rules/vehicles/vehicles.h"
#include "server/host.h"
#include "sim/hash.h"
#include "store/story_checks.h"
#include "support/hosted.h"
#include "support/party.h"

#define PACK (PERIGEE_SOURCE_DIR "/examples/story")

enum { TOUR_TICKS = 12 * TICKS_PER_SECOND };

static Content *content;

static int load(__attribute__((unused)) void **state) {
    return !(content = test_content_with(PACK, &(Error){""}));
}

static int unload(__attribute__((unused)) void **state) {
    content_destroy(content);
    return 0;
}

static NameId named(const Content *in, NameKind kind, const char *name) {
    NameId id = 0;
    assert_true(names_find(&in->names[kind], slice_of(name), &id));
    return id;
}

static int tokens(const Scenario *world) {
    return tallies_get(world->sim, named(world->sim->content, KIND_TALLY, "tokens"));
}

// A room with the keeper in reach of where players appear, and a door that he opens.
typedef struct {
    Scenario world;
    int keeper, door;
} Hall;

static Hall hall_in(Scenario world) {
    Hall hall = {.world = world};
    run(&hall.world, "fill 0 0 0 15 3 15 hull\nfill 1 1 1 14 2 14 nothing\nair fill 5 1 5");
    run(&hall.world, "spawn spawn_point 5 1 5");
    hall.keeper = entity_in(run(&hall.world, "spawn keeper 5 1 4"));
    hall.door = entity_in(
        run(&hall.world, "spawn airlock 20 1 20 {\"wiring\": {\"channel\": \"keeper\"}}"));
    run(&hall.world, "send %d power_on", hall.door);
    return hall;
}

static int arrive(Hall *hall, const char *name) {
    return entity_in(run(&hall->world, "join %s", name));
}

static void greet(Hall *hall, int who) {
    run(&hall->world, "talk %d %d\nchoose %d next", who, hall->keeper, who);
}

static const char *watching(Scenario *world, int who) {
    return text_at(run(world, "watching %d", who), "watching");
}

TEST(each_player_has_their_own_conversation_and_only_one_gets_the_gift) {
    Hall hall = hall_in(scenario_start(content, "void"));
    Scenario *world = &hall.world;
    int ada = arrive(&hall, "Ada"), ben = arrive(&hall, "Ben");
    greet(&hall, ada);
    assert_contains(text_at(run(world, "talk %d %d", ben, hall.keeper), "says"), "Ben, is it?");
    assert_contains(text_at(run(world, "talk %d", ada), "says"), "You have 150 tokens");
    assert_contains(text_at(run(world, "choose %d 1", ben), "choices"), "gift");

    run(world, "choose %d gift", ada);
    Choose late = {(EntityId)ben, named(content, KIND_EVENT, "gift"), .turn = 1};
    assert_false(submit_choose(world->sim, late, NULL, &(Error){""}));
    assert_null(strstr(text_at(run(world, "talk %d", ben), "choices"), "gift"));
    assert_contains(text_at(run(world, "inventory %d", ada), "items"), "glowstick");
    assert_null(strstr(text_at(run(world, "inventory %d", ben), "items"), "glowstick"));

    run(world, "tally tokens -51");
    assert_contains(text_at(run(world, "talk %d", ben), "choices"), "It costs 100 tokens");
    assert_contains(refuse(world, "choose %d tour", ben), "It costs 100 tokens");
    assert_contains(refuse(world, "choose %d cal", ben), "did you mean \"call\"");
    // She is a stranger only once.
    assert_contains(text_at(run(world, "talk %d %d", ada, hall.keeper), "says"), "99 tokens");
    run(world, "walk %d 180 90", ada);
    assert_contains(refuse(world, "choose %d bye", ada), "not talking");
    assert_contains(refuse(world, "talk %d %d", ada, hall.keeper), "too far");
    scenario_end(world);
}

// The hash of the whole world, long after a tour that was skipped at that tick, if it ran so long.
static uint64_t after_tour(int skipped_at) {
    Hall hall = hall_in(scenario_start(content, "void"));
    Scenario *world = &hall.world;
    int ada = arrive(&hall, "Ada");
    // A watcher neither breathes nor hungers.
    run(world, "set %d {\"lungs\": null, \"appetite\": null}", ada);
    greet(&hall, ada);
    run(world, "choose %d tour", ada);
    Vec3 start = position_of(world, hall.keeper);
    run(world, "tick %d\nskip %d\ntick %d", skipped_at, ada, TOUR_TICKS + 1 - skipped_at);
    assert_int_equal(tokens(world), 60);
    assert_near(vec3_distance(position_of(world, hall.keeper), start), 1, 1e-9);
    assert_contains(text_at(run(world, "inventory %d", ada), "items"), "\"glowstick\":1");
    assert_string_equal(text_at(run(world, "get %d", hall.door), "state"), "open");
    // The door's timer knows when it opened.
    run(world, "remove %d", hall.door);
    uint64_t hash = sim_hash(world->sim);
    scenario_end(world);
    return hash;
}

TEST(skipping_at_any_moment_comes_to_the_same_as_watching) {
    uint64_t watched = after_tour(TOUR_TICKS);
    for (int tick = 0; tick < TOUR_TICKS; tick += 125)
        assert_int_equal(after_tour(tick), watched);
}

TEST(the_watcher_is_safe_and_still_while_others_play_on) {
    Hall hall = hall_in(scenario_start(content, "void"));
    Scenario *world = &hall.world;
    int ada = arrive(&hall, "Ada"), ben = arrive(&hall, "Ben");
    run(world, "play keeper/call %d\nplay keeper/tour %d", ada, ada);
    assert_string_equal(watching(world, ada), "keeper/tour");
    assert_string_equal(watching(world, ben), "");
    Vec3 hers = position_of(world, ada), his = position_of(world, ben);
    run(world, "walk %d 180 20\nwalk %d 225 20", ada, ben);
    assert_near(vec3_distance(position_of(world, ada), hers), 0, 0);
    assert_true(vec3_distance(position_of(world, ben), his) > 1);
    run(world, "wound %d brute 500\nwound %d brute 500\ntick 2", ada, ben);
    assert_int_equal(json_object_array_length(json_get(run(world, "find dead"), "entities")), 1);

    // The message has waited, and leaves her free.
    assert_string_equal(text_at(run(world, "skip %d", ada), "watching"), "keeper/call");
    run(world, "walk %d 180 40", ada);
    assert_true(vec3_distance(position_of(world, ada), hers) > 1);
    assert_contains(text_at(run(world, "watching %d", ada), "says"), "It is later, Ada");
    scenario_end(world);
}

TEST(a_craft_holds_still_for_its_pilot) {
    Scenario world = scenario_start(content, "dive");
    run(&world, "spawn spawn_point 0 40 0");
    int ada = entity_in(run(&world, "join Ada"));
    EntityRef craft = vehicles_of(world.sim, sim_find(world.sim, (EntityId)ada));
    assert_present(craft.slot);
    run(&world, "thrust %d 20\nplay keeper/tour %d\ntick 2", ada, ada);
    Vec3 held = position_of(&world, (int)craft.id);
    run(&world, "thrust %d 60", ada);
    assert_near(vec3_distance(position_of(&world, (int)craft.id), held), 0, 0);
    assert_true(vehicles_immune(world.sim, craft));
    run(&world, "skip %d\nthrust %d 60", ada, ada);
    assert_true(vec3_distance(position_of(&world, (int)craft.id), held) > 2);
    assert_false(vehicles_immune(world.sim, craft));
    scenario_end(&world);
}

TEST(triggers_play_once_for_each_or_once_for_all) {
    static const char *const kinds[] = {"each", "first"};
    for (size_t first = 0; first < COUNT_OF(kinds); first++) {
        Hall hall = hall_in(scenario_start(content, "void"));
        Scenario *world = &hall.world;
        run(world, "spawn scenes/%s 5 1 5 {\"cue\": {\"cinematic\": \"keeper/call\"}}",
            kinds[first]);
        int ada = arrive(&hall, "Ada");
        assert_string_equal(watching(world, ada), "keeper/call");
        int ben = arrive(&hall, "Ben");
        assert_string_equal(watching(world, ben), first ? "" : "keeper/call");
        run(world, "skip %d\nskip %d\nwalk %d 180 70\nwalk %d 90 70", ada, ben, ada, ben);
        run(world, "walk %d 0 60", ada);
        assert_string_equal(watching(world, ada), "");
        scenario_end(world);
    }
}

TEST(effects_happen_once_for_a_whole_audience_and_wait_for_the_last) {
    Hall hall = hall_in(scenario_start(content, "void"));
    Scenario *world = &hall.world;
    int ada = arrive(&hall, "Ada"), ben = arrive(&hall, "Ben");
    run(world, "play keeper/tour\ntick 5\nskip %d", ada);
    assert_int_equal(tokens(world), 150);
    // He goes, and she need not wait for him to come back.
    assert_true(submit_leave(world->sim, (Leave){(EntityId)ben}, NULL, &(Error){""}));
    run(world, "tick 1");
    assert_int_equal(tokens(world), 160);
    assert_string_equal(watching(world, arrive(&hall, "Ben")), "keeper/tour");
    run(world, "tick %d", TOUR_TICKS);
    assert_string_equal(watching(world, ben), "");
    assert_int_equal(tokens(world), 160);
    scenario_end(world);
}

TEST(a_save_and_a_replay_keep_a_conversation_and_a_cinematic) {
    const char *save = test_path("story.save"), *recording = test_path("story.rec");
    Host host;
    Hall hall = hall_in(hosted_open(&host, "void", PACK, save, recording));
    Scenario *world = &hall.world;
    int ada = arrive(&hall, "Ada"), ben = arrive(&hall, "Ben");
    greet(&hall, ada);
    greet(&hall, ben);
    run(world, "choose %d tour\ntick 130", ada);
    int left = json_object_get_int(json_get(run(world, "watching %d", ada), "ticks_left"));
    uint64_t hash = hosted_close(&host, world);
    assert_int_equal(replayed_hash(recording, content, &(Error){""}), hash);

    *world = hosted_open(&host, "void", PACK, save, NULL);
    arrive(&hall, "Ada");
    arrive(&hall, "Ben");
    assert_int_equal(json_object_get_int(json_get(run(world, "watching %d", ada), "ticks_left")),
                     left - 2);
    assert_contains(text_at(run(world, "talk %d", ben), "says"), "You have 50 tokens");
    run(world, "tick %d", left);
    assert_int_equal(tokens(world), 60);
    hosted_close(&host, world);
}

TEST(a_client_is_told_its_own_words_and_can_work_out_the_camera) {
    Hall hall = hall_in(scenario_start(content, "void"));
    Party *party = party_start(hall.world, 2);
    Connection *ada = party_join(party, "a", "Ada")->connection,
               *ben = party_join(party, "b", "Ben")->connection;
    connection_order(ada, (Order){.kind = ORDER_ACT,
                                  .target = (EntityId)hall.keeper,
                                  .event = named(content, KIND_EVENT, "use")});
    party_wait(party, 0.4);
    const Remark *remark = connection_brief(ada, &remark_fields, 0);
    assert_present(remark);
    assert_string_equal(remark->name.bytes, "Keeper");
    assert_null(connection_brief(ben, &remark_fields, 0));
    REQUEST(ada, Choose, choose, .event = named(content, KIND_EVENT, "next"));
    REQUEST(ada, Choose, choose, .event = named(content, KIND_EVENT, "tour"), .turn = 1);
    party_wait(party, 0.4);

    const Screening *screening = connection_brief(ada, &screening_fields, 0);
    assert_present(screening);
    assert_null(connection_brief(ben, &screening_fields, 0));
    Stage *stage = NEW(Stage);
    stage->cinematic = &content->cinematics[screening->cinematic];
    const Chalk *chalk = NULL;
    for (size_t i = 0; (chalk = connection_brief(ada, &chalk_fields, i)); i++)
        cinematics_unchalk(stage, chalk);
    Place eye, calm, later;
    assert_true(stage_camera(stage, 0, false, &eye));
    assert_near(vec3_distance(eye.position, position_of(&party->world, hall.keeper)),
                sqrt(2 * 2 + 1.4 * 1.4 + 3 * 3), 1e-6);
    assert_true(stage_camera(stage, 0, true, &calm) && stage_camera(stage, 200, true, &later));
    assert_memory_equal(&calm, &later, sizeof calm);
    free(stage);
    REQUEST(ada, SkipScene, skip_scene, .seat = screening->seat);
    party_wait(party, 0.4);
    assert_null(connection_brief(ada, &screening_fields, 0));
    assert_int_equal(tokens(&party->world), 60);
    party_end(party);
}

static void expect(Strings *mistakes, const char *const *parts) {
    Buffer all = {0};
    VEC_EACH (mistake, mistakes)
        buffer_print(&all, "%s\n", *mistake);
    buffer_print(&all, ".");
    for (; *parts; parts++)
        assert_contains(all.items, *parts);
    VEC_FREE(&all);
    strings_free(mistakes);
}

TEST(mistakes_in_dialogues_cinematics_and_missions_are_named) {
    char *pack = string_copy(test_path("flawed"));
    test_file("flawed/pack.json", "{\"name\": \"flawed\"}");
    test_file("flawed/machines/misspelt.json",
              "{\"initial\": \"a\", \"states\": {\"a\": {\"say\": \"{monney}\"}}}");
    test_file("flawed/machines/mute.json",
              "{\"initial\": \"a\", \"states\": {\"lost\": {\"say\": \"?\", \"final\": true},"
              "\"a\": {\"on\": {\"next\": {\"if\": \"has money\", \"to\": \"b\"}}},"
              "\"b\": {\"say\": \"!\", \"on\": {\"hush\": {\"to\": \"c\"}}},"
              "\"c\": {\"say\": \".\"}}}");
    test_file("flawed/cinematics/misspelt.json",
              "{\"stand_ins\": [{\"name\": \"ghost\", \"archetype\": \"crew\"}], \"beats\": "
              "[{\"actor\": \"gost\"}, {\"to\": [0, 0, 1]}, {\"do\": \"play mispelt\"}]}");
    test_file("flawed/cinematics/astray.json",
              "{\"beats\": [{\"camera\": true, \"line\": \"swoop\", \"look\": \"locker\"}]}");
    test_file("flawed/worlds/pit.json", "{\"inherits\": \"void\", \"map\": \"maps/pit\"}");
    test_file("flawed/missions/pit.json", "{\"title\": \"Pit\", \"world\": \"pit\"}");
    test_file("flawed/maps/pit.pmap", "");
    Strings mistakes = {0};
    Schema schema = rulebook_schema(game_rules);
    char *shipped = shipped_folder();
    Content *flawed = content_read(&schema, shipped, &(Strings){&pack, 1, 1}, &mistakes);
    machine_find_flaws(flawed, named(flawed, KIND_MACHINE, "mute"), &mistakes);

    Error error;
    Map *map = map_create(flawed, int3(8, 8, 8), &error);
    VEC_PUSH(&map->placements,
             (Placement){named(flawed, KIND_ARCHETYPE, "scenes/wired"), int3(1, 2, 3), 0,
                         json_tokener_parse("{'cue': {'cinematic': 'astray'}, "
                                            "'wiring': {'channel': 'gate'}}")});
    VEC_PUSH(&map->placements,
             (Placement){named(flawed, KIND_ARCHETYPE, "line_point"), int3(1, 1, 1), 0,
                         json_tokener_parse("{'line_point': {'line': 'swoops'}}")});
    story_check_map(map, named(flawed, KIND_MAP, "maps/pit"), &mistakes);
    expect(&mistakes,
           (const char *[]){"say: unknown tally \"monney\"; did you mean \"money\"",
                            "states: lost: nothing leads to it", "states: c: nothing leads out",
                            "states: a: if none of its rules holds", "on: hush: a choice needs",
                            "number 1: actor: unknown stand-in or tag \"gost\"; did you mean",
                            "number 2: what goes or looks?", "did you mean \"misspelt\"",
                            "unknown line \"swoop\"; did you mean \"swoops\"",
                            "nothing has the tag \"locker\"",
                            "1 2 3: scenes/wired: nothing else is wired to it",
                            "there is no spawn point", "there is no quest", NULL});
    map_destroy(map);
    content_destroy(flawed);
    free(shipped);
    free(pack);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_player_has_their_own_conversation_and_only_one_gets_the_gift),
        cmocka_unit_test(skipping_at_any_moment_comes_to_the_same_as_watching),
        cmocka_unit_test(the_watcher_is_safe_and_still_while_others_play_on),
        cmocka_unit_test(a_craft_holds_still_for_its_pilot),
        cmocka_unit_test(triggers_play_once_for_each_or_once_for_all),
        cmocka_unit_test(effects_happen_once_for_a_whole_audience_and_wait_for_the_last),
        cmocka_unit_test(a_save_and_a_replay_keep_a_conversation_and_a_cinematic),
        cmocka_unit_test(a_client_is_told_its_own_words_and_can_work_out_the_camera),
        cmocka_unit_test(mistakes_in_dialogues_cinematics_and_missions_are_named),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
