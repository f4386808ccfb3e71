#include "base/random.h"
#include "console/scripts.h"
#include "content/machine_graph.h"
#include "rules/rules.h"
#include "sim/hash.h"
#include "store/recording.h"
#include "support/scenario.h"

#include <stdio.h>

static Content *pack_with(const char *path, const char *text, Error *error) {
    static int count;
    char name[64];
    snprintf(name, sizeof name, "mod%d/pack.json", ++count);
    test_file(name, "{\"name\": \"mod\"}");
    snprintf(name, sizeof name, "mod%d/%s", count, path);
    test_file(name, text);
    snprintf(name, sizeof name, "mod%d", count);
    return test_content_with(test_path(name), error);
}

static Scenario world_with(const char *lua) {
    Error error;
    Content *content = pack_with("scripts/main.lua", lua, &error);
    assert_ok(content, &error);
    return scenario_start(content, "void");
}

static void end_with_content(Scenario *world) {
    Content *content = (Content *)world->sim->content;
    scenario_end(world);
    content_destroy(content);
}

TEST(the_example_pack_works_is_saved_and_replays) {
    Error error;
    Content *content = test_content_with(PERIGEE_SOURCE_DIR "/examples/coffee", &error);
    assert_ok(content, &error);
    Scenario world = scenario_start(content, "station");
    Save *save = world.console.save = save_open(test_path("coffee.save"), &error);
    save_adopt(save, world.sim);
    Recorder *recorder = recorder_start(test_path("coffee.rec"), world.sim, &(Strings){0}, &error);
    run(&world, "spawn coffee_maker 0 1 0\nspawn crew 0 1 1\nface 2 0.5 1.3 0.5");
    assert_string_equal(text_at(run(&world, "offers 2"), "offers"),
                        "{\"Brew a cup\":\"ready\",\"Refill the tank\":\"ready\"}");
    for (int cup = 0; cup < 3; cup++)
        run(&world, "do 2 brew a cup\ntick 90\nuse 2");
    assert_string_equal(text_at(run(&world, "inventory 2"), "items"), "{\"coffee\":3}");
    assert_contains(text_at(run(&world, "use 2"), "events"), "The tank is empty");
    run(&world, "do 2 refill the tank\ntick 60\nuse 2\ncoffees\nsave");
    uint64_t hash = sim_hash(world.sim);
    assert_ok(recorder_finish(recorder, &error), &error);
    save_close(save);
    scenario_end(&world);

    save = save_open(test_path("coffee.save"), &error);
    world = scenario_of(save_load(save, game_rules, content, &error));
    assert_int_equal(sim_hash(world.sim), hash);
    assert_string_equal(text_at(run(&world, "coffees"), "reply"), "3 so far");
    assert_contains(text_at(run(&world, "tick 1600"), "events"), "another coffee");
    save_close(save);
    scenario_end(&world);

    Replay *replay = replay_open(test_path("coffee.rec"), &(Strings){0}, &error);
    world = scenario_of(replay_start(replay, game_rules, content, &error));
    while (replay_step(replay, world.sim, &error) == REPLAY_TICKED)
        continue;
    assert_int_equal(sim_hash(world.sim), hash);
    replay_close(replay);
    end_with_content(&world);
}

TEST(a_fault_names_pack_file_and_line_turns_off_its_handler_and_play_goes_on) {
    static const char *const cases[][2] = {
        {"local a = nil; a.b = 1", "attempt to index a nil value"},
        {"while true do end", "endless loop"},
        {"while true do pcall(function() while true do end end) end", "endless loop"},
        {"while true do perigee.block(0, 0, 0) end", "endless loop"},
        {"('a'):rep(60):find(('a*'):rep(30) .. 'b')", "ran for too long"},
        {"('a'):rep(60):gsub(('(a-)'):rep(20) .. '%1b', '')", "ran for too long"},
        {"('('):rep(1 << 20):gmatch('%b()')", "ran for too long"},
        {"('a'):rep(1 << 22):find(('a'):rep(1 << 21) .. 'b', 1, true)", "ran for too long"},
        {"error(('k = 7, x'):rep(9999):gsub('(%w+)%s*=', '%1:'):match('^(%S+) %d'))", "k:"},
        {"('a'):find('[a')", "malformed pattern"},
        {"local t = {} for i = 1, 100 do t[i] = ('x'):rep(1 << 20) .. i end", "more than 64 MiB"},
        {"local function f() return 1 + f() end f()", "more than 64 MiB"},
        {"count = 1", "would be lost with the next save"},
        {"perigee.set(1, {light_sorce = {}})", "unknown component"},
        {"local t = {} t.t = t perigee.store('a', t)", "nest deeper"},
        {"perigee.say('again')", "keeps causing"},
        {"error({})", "not text"},
        {"io.open('x')", "global 'io'"},
        {"os.time()", "global 'os'"},
        {"load('return 1')", "global 'load'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *lua = string_format(
            "\xef\xbb\xbf-- a mod\r\nperigee.on('said', function() %s end)\r\n"
            "perigee.on('said', function(said) perigee.store('heard', said.text) end)\r\n"
            "perigee.verb('heard', '', function() return perigee.recall('heard') end)",
            cases[i][0]);
        Scenario world = world_with(lua);
        Json *result = run(&world, "spawn chair 0 0 0\nsay one");
        if (!json_get(result, "more_events")) {
            assert_contains(text_at(result, "events"), "pack mod: scripts/main.lua:2: ");
            assert_contains(text_at(result, "events"), cases[i][1]);
        }
        assert_int_equal(json_object_array_length(json_get(run(&world, "say two"), "events")), 1);
        assert_string_equal(text_at(run(&world, "tick 5\nheard"), "reply"), "two");
        end_with_content(&world);
        free(lua);
    }
}

TEST(lua_has_order_the_worlds_random_stream_and_no_addresses) {
    Scenario world =
        world_with("perigee.verb('show', '', function()\n"
                   "  local out, rows = {}, {}\n"
                   "  for key in pairs{ pear = 1, apple = 2, [2] = 3, fig = 4, [true] = 5, 6 } do "
                   "out[#out + 1] = tostring(key) end\n"
                   "  for i = 1, 9 do rows[i] = { i % 3, i } end\n"
                   "  table.sort(rows, function(a, b) return a[1] < b[1] end)\n"
                   "  for _, row in ipairs(rows) do out[#out + 1] = row[2] end\n"
                   "  return table.concat(out, ' ') .. (' %s %s'):format({}, print) .. ' ' .. "
                   "tostring(pcall(string.format, '%p', out))\n"
                   "end)\n"
                   "perigee.verb('roll', '', function() return math.random(1000000) end)");
    assert_string_equal(text_at(run(&world, "show"), "reply"),
                        "true 1 2 apple fig pear 3 6 9 1 4 7 2 5 8 table function false");
    Random random = world.sim->state.random;
    assert_int_equal(json_object_get_int(json_get(run(&world, "roll"), "reply")),
                     random_between(&random, 1, 1000000));
    end_with_content(&world);
}

TEST(a_players_words_stay_words_and_verbs_say_who_may_use_them) {
    Scenario world = world_with(
        "perigee.player_verb('name', 'Name the chair', function(words)\n"
        "  perigee.set(1, { label = { name = words } })\nend)\n"
        "perigee.verb('glaze', '', function() perigee.fill(0, 0, 0, { 1, 1, 1 }, 'glass') end)");
    assert_string_equal(text_at(run(&world, "spawn chair 0 5 0\nglaze\nblock 1 1 1"), "block"),
                        "glass");
    assert_contains(refuse(&world, "galze"), "did you mean \"glaze\"?");
    world.console.admin = false;
    assert_contains(refuse(&world, "glaze"), "only the host");
    assert_contains(text_at(run(&world, "name \"}, \"body\": {\nhelp"), "help"), "Name the chair");
    assert_string_equal(sim_title(world.sim, sim_find(world.sim, 1)), "\"}, \"body\": {");
    end_with_content(&world);
}

TEST(a_script_that_cannot_load_is_an_error_with_its_place) {
    static const char *const cases[][2] = {
        {"\nperigee.on('siad', print)",
         "pack mod: scripts/main.lua:2: unknown event \"siad\"; did you mean \"said\"?"},
        {"\n\nlocal = 1", "scripts/main.lua:3:"},
        {"perigee.fill(0, 0, 0, 0, 0, 0, 'hull')", "belongs in a handler"},
        {"\x1bLua", "binary chunk"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        Content *content = pack_with("scripts/main.lua", cases[i][0], &error);
        Sim *sim = sim_create(game_rules, content, (WorldState){0});
        assert_false(scripts_attach(sim, &error));
        assert_contains(error.message, cases[i][1]);
        sim_destroy(sim);
        content_destroy(content);
    }
}

TEST(a_packs_component_is_checked_like_any_other) {
    static const char *const cases[][2] = {
        {"{\"heat\": {\"type\": \"itn\"}}",
         "heat: type: unknown choice \"itn\"; did you mean \"int\"?"},
        {"{\"heat\": {\"type\": \"int\", \"min\": 1}}", "heat: default: 0 is outside 1"},
        {"{\"heat\": {}}", "needs a \"type\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        assert_null(pack_with("components/oven.json", cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(unreachable_and_dead_end_states_are_found_and_a_machine_is_drawn) {
    Error error;
    Content *content = pack_with("machines/trap.json",
                                 "{\"initial\": \"set\", \"states\": {\"set\": {\"on\": {\"use\": "
                                 "{\"if\": \"!blocked\", \"to\": \"sprung\"},"
                                 " \"kick\": {\"to\": \"broken\"}}}, \"sprung\": {}, \"broken\": "
                                 "{\"final\": true}, \"lost\": {}}}",
                                 &error);
    assert_ok(content, &error);
    NameId trap = 0;
    names_find(&content->names[KIND_MACHINE], slice_of("trap"), &trap);
    Strings flaws = {0};
    machine_find_flaws(content, trap, &flaws);
    assert_int_equal(flaws.count, 2);
    assert_present(flaws.items);
    assert_contains(flaws.items[0], "machines/trap.json: states: sprung: nothing leads out");
    assert_contains(flaws.items[1], "lost: nothing leads to it");
    Buffer graph = {0};
    machine_write_graph(content, trap, &graph);
    assert_contains(graph.items, "\"set\" -> \"sprung\" [label=\"use\\nif !blocked\"];");
    VEC_FREE(&graph);
    strings_free(&flaws);
    content_destroy(content);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_example_pack_works_is_saved_and_replays),
        cmocka_unit_test(a_fault_names_pack_file_and_line_turns_off_its_handler_and_play_goes_on),
        cmocka_unit_test(lua_has_order_the_worlds_random_stream_and_no_addresses),
        cmocka_unit_test(a_players_words_stay_words_and_verbs_say_who_may_use_them),
        cmocka_unit_test(a_script_that_cannot_load_is_an_error_with_its_place),
        cmocka_unit_test(a_packs_component_is_checked_like_any_other),
        cmocka_unit_test(unreachable_and_dead_end_states_are_found_and_a_machine_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
