// Who hears what is said aloud and by radio.
#include "rules/health/health.h"
#include "support/station.h"

#include <stdio.h>

static const char *manner_for(Json *result, int listener) {
    char number[16];
    snprintf(number, sizeof number, "%d", listener);
    Json *heard = json_get(result, "heard");
    return json_get(heard, number) ? text_at(heard, number) : "unheard";
}

static int with_radio(Scenario *world, const char *cell, const char *card) {
    int person = spawn(world, "crew %s {'container': {'starts_with': ['%s']}}", cell, card);
    run(world, "give %d radio", person);
    return person;
}

TEST(a_voice_fades_with_distance_and_is_muffled_by_a_wall) {
    Scenario world = two_rooms(NULL);
    int speaker = spawn(&world, "crew 10 1 1"), far = spawn(&world, "crew 2 1 9");
    int next_door = spawn(&world, "crew 12 1 1"), beyond = spawn(&world, "crew 17 1 1");
    int furthest = spawn(&world, "crew 21 1 10"), outside = spawn(&world, "crew 10 1 -1");
    Json *result = run(&world, "speak %d Hello", speaker);
    assert_string_equal(manner_for(result, far), "aloud");
    assert_string_equal(manner_for(result, next_door), "muffled");
    assert_string_equal(manner_for(result, beyond), "unheard");
    assert_string_equal(manner_for(result, outside), "unheard");
    assert_contains(refuse(&world, "speak %d Help", outside), "no air");

    run(&world, "fill 11 1 1 11 2 10 nothing");
    result = run(&world, "tick 60\nspeak %d Hello", speaker);
    assert_string_equal(manner_for(result, beyond), "aloud");
    assert_string_equal(manner_for(result, furthest), "unheard");
    scenario_end(&world);
}

TEST(a_shut_door_muffles_and_an_open_one_does_not) {
    Scenario world = two_rooms(NULL);
    run(&world, "fill 11 1 5 11 1 5 nothing");
    int door = spawn(&world, "airlock 11 1 5"), speaker = spawn(&world, "crew 9 1 5");
    int listener = spawn(&world, "crew 13 1 5");
    assert_string_equal(manner_for(run(&world, "speak %d Hello", speaker), listener), "muffled");
    run(&world, "send %d power_on\nsend %d open\ntick 60", door, door);
    assert_string_equal(manner_for(run(&world, "speak %d Hello", speaker), listener), "aloud");
    scenario_end(&world);
}

TEST(a_channel_needs_a_radio_and_a_card_at_both_ends) {
    Scenario world = two_rooms(NULL);
    int officer = with_radio(&world, "1 1 1", "id_card"),
        mate = with_radio(&world, "21 1 9", "id_card");
    int visitor = with_radio(&world, "21 1 1", "id_cards/visitor");
    int bystander = spawn(&world, "crew 3 1 1"), bare = spawn(&world, "crew 20 1 5");
    Json *result = run(&world, "radio %d security Code red", officer);
    assert_string_equal(manner_for(result, mate), "radio");
    assert_string_equal(manner_for(result, visitor), "unheard");
    assert_string_equal(manner_for(result, bystander), "aloud");
    result = run(&world, "radio %d common All is well", officer);
    assert_string_equal(manner_for(result, visitor), "radio");
    assert_string_equal(manner_for(result, bare), "unheard");
    assert_contains(refuse(&world, "radio %d security Hi", visitor), "does not open the Security");
    assert_contains(refuse(&world, "radio %d common Hi", bare), "no radio");
    assert_contains(refuse(&world, "radio %d comon Hi", officer), "did you mean \"common\"");

    int intercom = spawn(&world, "intercom 21 1 5");
    assert_string_equal(manner_for(run(&world, "radio %d common Hi", bare), officer), "radio");
    assert_string_equal(manner_for(run(&world, "radio %d common Hi", officer), bare), "radio");
    assert_contains(refuse(&world, "radio %d security Hi", bare), "does not open");
    run(&world, "remove %d", intercom);

    run(&world, "set %d {\"place\": {\"position\": [40, 1, 40]}}", officer);
    assert_string_equal(manner_for(run(&world, "radio %d common Adrift", officer), mate), "radio");
    scenario_end(&world);
}

TEST(the_unconscious_neither_speak_nor_hear) {
    Scenario world = two_rooms(NULL);
    int patient = with_radio(&world, "2 1 2", "id_card"), medic = spawn(&world, "crew 3 1 2");
    EntityRef body = sim_find(world.sim, (EntityId)patient);
    for (int blows = 0; blows < 100 && health_is_conscious(world.sim, body); blows++)
        health_wound(world.sim, body, (Wound){.kind = HARM_SUFFOCATION, .damage = 5});
    assert_false(health_dead(world.sim, body));
    assert_contains(refuse(&world, "speak %d Help", patient), "cannot speak");
    assert_contains(refuse(&world, "radio %d common Help", patient), "cannot speak");
    assert_string_equal(manner_for(run(&world, "speak %d Wake up", medic), patient), "unheard");
    run(&world, "send %d die", medic);
    assert_contains(refuse(&world, "speak %d Ugh", medic), "dead do not speak");
    scenario_end(&world);
}

TEST(scripts_see_every_line_and_a_pack_adds_a_channel) {
    Error error;
    test_file("mod/pack.json", "{\"name\": \"mod\"}");
    test_file("mod/scripts/main.lua",
              "perigee.on('said', function(said)\n"
              "  perigee.store('last', said.channel .. '/' .. said.text) end)\n"
              "perigee.verb('last', '', function() return perigee.recall('last') end)");
    test_file("mod/radios/pirate.json", "{\"title\": \"Pirate\", \"prefix\": \":S\"}");
    assert_null(test_content_with(test_path("mod"), &error));
    assert_contains(error.message, "is taken");
    test_file("mod/radios/pirate.json", "{\"title\": \"Pirate\", \"prefix\": \":p\"}");
    Content *content = test_content_with(test_path("mod"), &error);
    assert_ok(content, &error);
    Scenario world = two_rooms(content);
    int person = with_radio(&world, "2 1 2", "id_card");
    assert_string_equal(text_at(run(&world, "speak %d one\nlast", person), "reply"), "aloud/one");
    assert_string_equal(text_at(run(&world, "radio %d pirate two\nlast", person), "reply"),
                        "pirate/two");
    assert_string_equal(text_at(run(&world, "announce three\nlast"), "reply"),
                        "announcement/three");
    assert_string_equal(text_at(run(&world, "say four\nlast"), "reply"), "/four");
    scenario_end(&world);
    content_destroy(content);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_voice_fades_with_distance_and_is_muffled_by_a_wall),
        cmocka_unit_test(a_shut_door_muffles_and_an_open_one_does_not),
        cmocka_unit_test(a_channel_needs_a_radio_and_a_card_at_both_ends),
        cmocka_unit_test(the_unconscious_neither_speak_nor_hear),
        cmocka_unit_test(scripts_see_every_line_and_a_pack_adds_a_channel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
