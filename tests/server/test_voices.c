// What players are sent of speech and of ghosts, and what a ghost can do.
#include "client/voice/dial.h"
#include "rules/ghosts/ghosts.h"
#include "rules/ghosts/haunting.h"
#include "rules/ghosts/respawn.h"
#include "rules/health/health.h"
#include "rules/speech/speech.h"
#include "sim/worlds.h"
#include "support/hosted.h"
#include "support/party.h"
#include "support/station.h"

static void build_rooms(Scenario *world) {
    run(world, "fill 0 0 0 22 3 11 hull\nfill 1 1 1 10 2 10 nothing\nfill 12 1 1 21 2 10 nothing\n"
               "air fill 5 1 5\nair fill 15 1 5\nspawn spawn_point 5 1 5");
}

static Party *party_in_rooms(void) {
    Party *party = party_start(scenario_start(NULL, "void"), 8);
    build_rooms(&party->world);
    return party;
}

static int self_of(const Guest *guest) {
    return (int)guest->connection->self;
}

static Guest *join_at(Party *party, const char *name, double x) {
    Guest *guest = party_join(party, name, name);
    run(&party->world, "set %d {\"place\": {\"position\": [%f, 1, 5.5]}}", self_of(guest), x);
    return guest;
}

static void forget_lines(Party *party) {
    party_wait(party, 0.3);
    for (int i = 0; i < party->guest_count; i++)
        if (party->guests[i].connection)
            connection_forget_heard(party->guests[i].connection);
}

static void say(Party *party, const Guest *guest, const char *text) {
    forget_lines(party);
    REQUEST(guest->connection, Speak, speak, .text = slice_of(text));
    party_wait(party, 0.2);
}

// NULL stands for nothing at all.
static void assert_hears(Guest *guest, const char *part) {
    if (!part) {
        assert_int_equal(guest->connection->heard.count, 0);
        return;
    }
    char *heard = guest_heard(guest);
    assert_contains(heard, part);
    free(heard);
}

// Returns the body.
static int make_ghost(Party *party, const Guest *guest) {
    int body = self_of(guest);
    run(&party->world, "send %d die\nghost %d", body, body);
    party_wait(party, 0.3);
    assert_true(connection_bodiless(guest->connection));
    return body;
}

static bool knows(const Guest *guest, int entity) {
    return sim_find(guest->connection->sim, (EntityId)entity).slot;
}

static void type_line(Party *party, Guest *guest, Dial *dial, const char *typed) {
    Slice line = slice_of(typed);
    forget_lines(party);
    dial_take_prefix(dial, guest->connection, &line);
    dial_refresh(dial, guest->connection);
    dial_send(dial, guest->connection, line);
    party_wait(party, 0.2);
}

TEST(a_line_is_sent_only_to_those_who_hear_it) {
    Party *party = party_in_rooms();
    Guest *ada = join_at(party, "Ada", 10.5), *bo = join_at(party, "Bo", 3.5),
          *cy = join_at(party, "Cy", 12.5), *di = join_at(party, "Di", 20.5);
    say(party, ada, "a b c d e f g h i j k l m n o p");
    assert_hears(bo, "Ada says: a b c d e f g h i j k l m n o p");
    assert_hears(di, NULL);
    char *muffled = guest_heard(cy);
    assert_contains(muffled, "Someone says, muffled: ");
    assert_contains(muffled, "…");
    free(muffled);

    Dial dial = {0};
    dial_start(&dial, ada->connection, false);
    type_line(party, ada, &dial, "With no crew");
    assert_hears(di, "Ada: With no crew");
    spawn(&party->world, "spawn_point 1 1 1 {'shift': {}}");
    forget_lines(party);
    dial_start(&dial, ada->connection, false);
    assert_string_equal(dial.prompt, "Aloud: ");
    type_line(party, ada, &dial, ":s Code red");
    assert_hears(di, "[Security] Ada: Code red");
    dial_start(&dial, ada->connection, true);
    assert_string_equal(dial.prompt, "Security: ");
    dial_start(&dial, ada->connection, false);
    dial_turn(&dial, ada->connection, true);
    type_line(party, ada, &dial, "Out of character");
    assert_hears(di, "Ada: Out of character");

    for (int i = 0; i < 12; i++)
        REQUEST(ada->connection, Speak, speak, .text = slice_of("spam"));
    party_wait(party, 0.2);
    assert_hears(ada, "Too fast");
    party_end(party);
}

TEST(ghosts_see_and_hear_each_other_and_the_living_know_nothing_of_them) {
    Party *party = party_in_rooms();
    Scenario *world = &party->world;
    Guest *ada = join_at(party, "Ada", 8.5), *bo = join_at(party, "Bo", 3.5),
          *cy = join_at(party, "Cy", 16.5);
    int body = self_of(ada), trigger = spawn(world, "spawn_point 14 1 5 {'trigger': {}}");
    const Sim *copy = ada->connection->sim;
    run(world, "send %d die", body);
    party_wait(party, 1);
    assert_true(connection_dead(ada->connection));
    party_wait(party, 2.5);
    assert_true(connection_bodiless(ada->connection) && !connection_dead(ada->connection));
    assert_ptr_equal(ada->connection->sim, copy); // the world was not sent afresh
    make_ghost(party, bo);
    assert_true(knows(bo, self_of(ada)) && knows(ada, self_of(bo)) && knows(ada, body));

    ada->connection->controls = (Controls){.forward = 1, .yaw = 90};
    ada->connection->prediction.worst_correction = 0;
    while (position_of(world, self_of(ada)).x < 18 && party->frames < 4000) {
        party_frame(party);
        assert_false(json_object_get_boolean(field_of(world, trigger, "trigger", "occupied")));
    }
    ada->connection->controls.forward = 0;
    assert_true(position_of(world, self_of(ada)).x >= 18);
    assert_near(ada->connection->prediction.worst_correction, 0, 1e-6);
    assert_near(position_of(world, body).x, 8.5, 0.01);
    assert_false(knows(cy, self_of(ada)) || knows(cy, self_of(bo)));

    say(party, ada, "Boo");
    assert_hears(bo, "[Dead] Ada: Boo");
    assert_hears(cy, NULL);
    say(party, cy, "Anyone there?");
    assert_hears(ada, "Cy says: Anyone there?");

    spawn(world, "spawn_point 1 1 1 {'shift': {'phase': 'work'}}");
    forget_lines(party);
    connection_send(ada->connection, MESSAGE_CHAT, slice_of("It was Bo"));
    connection_send(ada->connection, MESSAGE_LINE, slice_of("say It was Bo"));
    party_wait(party, 0.2);
    assert_hears(bo, "[Dead] Ada: It was Bo");
    assert_hears(cy, NULL);
    assert_contains(refuse(world, "respawn %d", self_of(ada)), "next round");
    party_end(party);
}

static int count_vacant(const Guest *guest) {
    int count = 0;
    VEC_EACH (tiding, &guest->connection->news)
        count += tiding->type == &mortal_fields && ((const Mortal *)&tiding->record)->vacant;
    return count;
}

TEST(a_ghost_follows_the_crew_and_takes_over_an_npc_or_its_revived_body) {
    Party *party = party_in_rooms();
    Scenario *world = &party->world;
    Guest *ada = join_at(party, "Ada", 8.5), *bo = join_at(party, "Bo", 3.5);
    int npc = spawn(world, "npc 16 1 5 {'label': {'name': 'Noor'}}"),
        dead = spawn(world, "npc 18 1 5");
    int dummy = spawn(world, "crew 20 1 5");
    run(world, "give %d crowbar\nsend %d die", npc, dead);
    REQUEST(ada->connection, Possess, possess, .body = (EntityId)npc);
    party_wait(party, 0.2);
    assert_contains(ada->connection->refusal.bytes, "Only a ghost");

    int body = make_ghost(party, ada), ghost = self_of(ada);
    REQUEST(ada->connection, RollCall, roll_call, .entity = 0);
    REQUEST(ada->connection, Haunt, haunt, .target = bo->connection->self, .follow = true);
    bo->connection->controls = (Controls){.forward = 1, .yaw = 180};
    party_wait(party, 2);
    assert_int_equal(count_vacant(ada), 1);
    assert_true(position_of(world, self_of(bo)).z > 10);
    assert_true(vec3_distance(position_of(world, ghost), position_of(world, self_of(bo))) < 2.1);
    int barred[] = {dead, dummy, body, self_of(bo), 99999};
    for (size_t i = 0; i < COUNT_OF(barred); i++)
        assert_contains(refuse(world, "possess %d %d", ghost, barred[i]), "cannot be taken over");

    int bos = make_ghost(party, bo);
    REQUEST(ada->connection, Possess, possess, .body = (EntityId)npc);
    party_wait(party, 0.3);
    assert_int_equal(self_of(ada), npc);
    assert_false(knows(ada, self_of(bo)) || knows(ada, ghost) || knows(bo, ghost));
    assert_int_equal(amount_at(run(world, "inventory %d", npc), "items", "crowbar"), 1);
    party_leave(ada);
    ada = party_join(party, "Ada", "Ada");
    assert_string_equal(text_at(run(world, "get %d", self_of(ada)), "name"), "Noor");

    run(world, "send %d revive", bos);
    party_wait(party, 0.3);
    const Afterlife *afterlife = connection_brief(bo->connection, &afterlife_fields, 0);
    assert_true(afterlife && afterlife->revived);
    REQUEST(bo->connection, Possess, possess, .body = (EntityId)bos);
    party_wait(party, 0.3);
    assert_int_equal(self_of(bo), bos);
    assert_null(connection_brief(bo->connection, &afterlife_fields, 0));
    party_end(party);
}

static uint64_t close_party(Party *party, Host *host) {
    party->world.sim = NULL; // it is the host's
    party_end(party);
    return hosted_close(host, &(Scenario){0});
}

TEST(a_ghost_crosses_worlds_outlasts_a_save_and_starts_again_where_it_died) {
    Host host;
    Error error;
    const char *save = test_path("ghost.save"), *recording = test_path("ghost.rec");
    Party *party = party_start(hosted_open(&host, "void", NULL, save, recording), 8);
    Scenario *world = &party->world;
    build_rooms(world);
    Guest *ada = join_at(party, "Ada", 8.5);
    int body = make_ghost(party, ada), ghost = self_of(ada);
    run(world, "world new annex void\nworld annex");
    build_rooms(world);
    int stranger = spawn(world, "crew 16 1 5");
    REQUEST(ada->connection, Haunt, haunt, .target = (EntityId)stranger, .follow = true);
    party_wait(party, 0.5);
    assert_true(connection_bodiless(ada->connection) && knows(ada, stranger) && !knows(ada, body));
    uint64_t hash = close_party(party, &host);
    assert_int_equal(replayed_hash(recording, test_content(), &error), hash);

    party = party_start(hosted_open(&host, NULL, NULL, save, NULL), 8);
    ada = party_join(party, "Ada", "");
    assert_int_equal(self_of(ada), ghost);
    assert_string_equal(world_name(worlds_holding(host.sim, (EntityId)ghost)), "annex");
    REQUEST(ada->connection, Respawn, respawn, .entity = 0);
    party_wait(party, 0.5);
    assert_int_equal(self_of(ada), body);
    assert_false(connection_bodiless(ada->connection) || connection_dead(ada->connection));
    assert_ptr_equal(worlds_holding(host.sim, (EntityId)body), host.sim);
    assert_int_equal(
        json_object_array_length(json_get(run(&party->world, "find dead"), "entities")), 1);

    // With nothing left of the body, the ghost itself becomes the new one.
    make_ghost(party, ada);
    run(&party->world, "remove %d", body);
    REQUEST(ada->connection, Respawn, respawn, .entity = 0);
    party_wait(party, 0.5);
    assert_true(knows(ada, self_of(ada)) && !connection_bodiless(ada->connection));
    assert_string_equal(text_at(run(&party->world, "get %d", self_of(ada)), "name"), "Ada");
    close_party(party, &host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_is_sent_only_to_those_who_hear_it),
        cmocka_unit_test(ghosts_see_and_hear_each_other_and_the_living_know_nothing_of_them),
        cmocka_unit_test(a_ghost_follows_the_crew_and_takes_over_an_npc_or_its_revived_body),
        cmocka_unit_test(a_ghost_crosses_worlds_outlasts_a_save_and_starts_again_where_it_died),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
