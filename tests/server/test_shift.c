// Jobs, the lobby, the evacuation, and what a new round does and does not replace.
#include "base/os.h"
#include "content/job.h"
#include "rules/attire/attire.h"
#include "rules/hands/hands.h"
#include "rules/health/health.h"
#include "rules/jobs/jobs.h"
#include "rules/shift/lobby.h"
#include "rules/shift/roll.h"
#include "rules/shift/rounds.h"
#include "server/steward.h"
#include "sim/hash.h"
#include "sim/players.h"
#include "sim/worlds.h"
#include "support/hosted.h"
#include "support/party.h"
#include "support/voyage.h"

// One room, with a shuttle's cabin at its south end: X 4 to 6, Z 6 to 10.
static const char *small_station(void) {
    return test_file("small.pmap", "pmap 1\nsize 12 4 12\n"
                                   "at 0..11 0 hull*4\nat 0..11 11 hull*4\n"
                                   "at 0 1..10 hull*4\nat 11 1..10 hull*4\n"
                                   "at 1..10 1..10 hull nothing*2 hull\n"
                                   "place 1 1 1 spawn_point\n"
                                   "place 3 1 1 post {\"post\":{\"job\":\"captain\"}}\n"
                                   "place 5 1 1 post {\"post\":{\"job\":\"captain\"}}\n"
                                   "place 7 1 1 post {\"post\":{\"job\":\"medic\"}}\n"
                                   "place 9 1 1 post {\"post\":{\"job\":\"engineer\"}}\n"
                                   "place 5 1 10 shuttle/helm\n"
                                   "place 1 1 4 evacuation_console 90\nend\n");
}

static Options rounds_options(void) {
    return (Options){.given = WITH(ROUNDS), .map = small_station()};
}

static NameId job_named(const Sim *sim, const char *name) {
    NameId job = 0;
    assert_true(names_find(&sim->content->names[KIND_JOB], slice_of(name), &job));
    return job;
}

static int join(Sim *sim, const char *name) {
    EntityId player = 0;
    Error error;
    assert_ok(submit_join(sim, (Join){slice_of(name), slice_of(name)}, &player, &error), &error);
    return (int)player;
}

static int body_of_player(const Sim *sim, const char *name) {
    return (int)players_body(sim, slice_of(name)).id;
}

static int count_of(Scenario *world, const char *tag) {
    return (int)json_object_array_length(json_get(run(world, "find %s", tag), "entities"));
}

static const char *job_of(Scenario *world, int person) {
    const Employee *employee =
        employee_of(world->sim->entities, sim_find(world->sim, (EntityId)person));
    return employee ? content_name(world->sim->content, KIND_JOB, employee->job) : "";
}

// The first living NPC with that job, or 0.
static int npc_with(Scenario *world, const char *job) {
    Json *crew = json_get(run(world, "shift crew"), "crew");
    for (size_t i = 0; i < json_object_array_length(crew); i++) {
        Json *mate = json_object_array_get_idx(crew, i);
        if (strcmp(text_at(mate, "job"), job) == 0 &&
            !json_object_get_boolean(json_get(mate, "player")))
            return entity_in(mate);
    }
    return 0;
}

static EntityRef card_worn_by(const Sim *sim, int person) {
    return items_in_slot(sim, (EntityId)person, POCKET_SLOTS + WEAR_CARD - 1);
}

static bool opens(const Sim *sim, int person, const char *access) {
    NameId id = 0;
    assert_true(names_find(&sim->content->names[KIND_ACCESS], slice_of(access), &id));
    const Card *card = card_of(sim->entities, card_worn_by(sim, person));
    return card && name_list_has(&card->access, id);
}

static const char *phase_of(Scenario *world) {
    return text_at(run(world, "shift"), "phase");
}

TEST(posts_get_named_npcs_with_their_kit_and_a_map_without_posts_gets_none) {
    Host host;
    Scenario world = voyage_open(&host, &(Options){.map = small_station()}, NULL);
    assert_int_equal(count_of(&world, "npc"), 3); // there is only ever one captain
    int engineer = npc_with(&world, "engineer");
    EntityRef body = sim_find(world.sim, (EntityId)engineer);
    const char *name = sim_title(world.sim, body);
    assert_contains(name, " ");
    assert_contains(sim_title(world.sim, card_worn_by(world.sim, engineer)), name);
    assert_contains(sim_title(world.sim, card_worn_by(world.sim, engineer)), "Engineer");
    assert_true(opens(world.sim, engineer, "engineering") &&
                !opens(world.sim, engineer, "captain"));
    assert_int_equal(attire_of(world.sim->entities, body)->uniform,
                     world.sim->content->jobs[job_named(world.sim, "engineer")].uniform);
    assert_int_equal(amount_at(run(&world, "inventory %d", engineer), "items", "steel"), 50);
    assert_non_null(items_in_slot(world.sim, body.id, POCKET_SLOTS + WEAR_SUIT - 1).slot);
    int medic = spawn(&world, "npc 2 1 3 {'employee':{'job':'medic'}}");
    assert_true(opens(world.sim, medic, "medical"));
    assert_string_equal(phase_of(&world), "endless");
    assert_false(shift_in(world.sim)->events);
    assert_contains(refuse(&world, "round evacuate"), "no rounds");
    voyage_close(&host, &world);

    world = scenario_from_map("at 0..3 0..3 hull nothing*2 hull\nplace 1 1 1 spawn_point\n");
    assert_int_equal(count_of(&world, "npc"), 0);
    assert_null(shift_in(world.sim));
    scenario_end(&world);
}

TEST(a_persistent_player_starts_with_no_job_and_takes_one_from_an_npc) {
    Host host;
    Scenario world = voyage_open(&host, &(Options){.map = small_station()}, NULL);
    Sim *sim = world.sim;
    int ann = join(sim, "Ann"), bob = join(sim, "Bob");
    assert_true(opens(sim, ann, "security") && opens(sim, ann, "command"));
    run(&world, "give %d rock 1\njob %d engineer", ann, ann);
    assert_int_equal(npc_with(&world, "engineer"), 0);
    assert_int_equal(count_of(&world, "welder"), 1); // the NPC's went with it
    assert_string_equal(sim_title(sim, card_worn_by(sim, ann)), "Ann's ID card (Engineer)");
    assert_false(opens(sim, ann, "security"));
    assert_contains(refuse(&world, "job %d engineer", bob), "every post");
    assert_contains(refuse(&world, "job %d cook", bob), "no post");
    assert_contains(refuse(&world, "job %d boarder", bob), "not one of the crew's");

    run(&world, "job %d", ann);
    Json *carried = run(&world, "inventory %d", ann);
    assert_true(amount_at(carried, "items", "rock") == 1 && !amount_at(carried, "items", "welder"));
    assert_true(opens(sim, ann, "security"));
    assert_int_not_equal(npc_with(&world, "engineer"), 0);
    assert_contains(refuse(&world, "job %d medic", ann), "again in");
    voyage_close(&host, &world);
}

// Nothing here needs the ticks between.
static void skip_minutes(Scenario *world, uint64_t minutes) {
    run(world, "tick 30");
    world->sim->state.tick += minutes * 60 * TICKS_PER_SECOND;
    run(world, "tick 30");
}

TEST(the_lost_and_the_logged_off_are_replaced_and_a_player_gets_their_post_back) {
    Host host;
    Scenario world = voyage_open(&host, &(Options){.map = small_station()}, NULL);
    int ann = join(world.sim, "Ann"), medic = npc_with(&world, "medic");
    run(&world, "job %d captain\nset %d {\"health\":{\"dead\":true}}", ann, medic);
    assert_true(submit_leave(world.sim, (Leave){(EntityId)ann}, NULL, &(Error){""}));
    skip_minutes(&world, 4);
    assert_true(!npc_with(&world, "medic") && !npc_with(&world, "captain"));
    skip_minutes(&world, 1);
    assert_true(npc_with(&world, "medic") > medic && npc_with(&world, "captain"));
    join(world.sim, "Ann");
    run(&world, "tick 270");
    assert_int_equal(npc_with(&world, "captain"), 0);
    assert_string_equal(job_of(&world, ann), "captain");
    voyage_close(&host, &world);
}

static void apply(Sim *sim, const char *name, const char *first, const char *second) {
    Character character = {(EntityId)join(sim, name),
                           {"", 0},
                           .skin = 4,
                           .jobs = {2, {job_named(sim, first), job_named(sim, second)}}};
    Error error;
    assert_ok(submit_character(sim, character, NULL, &error) &&
                  submit_ready(sim, (Ready){character.entity, true}, NULL, &error),
              &error);
}

TEST(the_lobby_waits_for_its_players_shares_out_jobs_and_lets_the_late_in) {
    Host host;
    Options options = rounds_options();
    Scenario world = voyage_open(&host, &options, NULL);
    Sim *sim = world.sim;
    int late = join(sim, "Late");
    skip_minutes(&world, 10);
    assert_string_equal(phase_of(&world), "lobby");
    assert_int_equal(count_of(&world, "npc"), 0);
    assert_contains(refuse(&world, "job %d medic", late), "not started");
    assert_false(submit_character(sim, (Character){(EntityId)late, {"", 0}, .hair = 99}, NULL,
                                  &(Error){""}));
    apply(sim, "Ann", "captain", "medic");
    apply(sim, "Bob", "captain", "medic");
    apply(sim, "Cy", "medic", "captain");
    run(&world, "tick 150");
    assert_string_equal(phase_of(&world), "lobby"); // for the one who is not ready
    skip_minutes(&world, 1);
    assert_string_equal(phase_of(&world), "work");

    int ann = body_of_player(sim, "Ann"), bob = body_of_player(sim, "Bob"),
        cy = body_of_player(sim, "Cy");
    bool ann_won = strcmp(job_of(&world, ann), "captain") == 0;
    assert_string_equal(job_of(&world, ann_won ? ann : bob), "captain");
    assert_string_equal(job_of(&world, ann_won ? bob : ann), "assistant");
    assert_string_equal(job_of(&world, cy), "medic");
    assert_near(position_of(&world, cy).x, 7.5, 0.01);
    assert_int_equal(looks_of(sim->entities, sim_find(sim, (EntityId)cy))->skin, 4);
    assert_int_equal(count_of(&world, "npc"), 1);
    assert_contains(refuse(&world, "job %d engineer", cy), "whole round");
    assert_false(submit_character(sim, (Character){(EntityId)cy, .name = slice_of("Ann")}, NULL,
                                  &(Error){""}));

    assert_contains(refuse(&world, "job %d captain", late), "every post");
    late = entity_in(run(&world, "job %d engineer", late));
    assert_int_equal(late, body_of_player(sim, "Late"));
    assert_int_equal(count_of(&world, "npc"), 0);
    voyage_close(&host, &world);
}

static void kill_player(Scenario *world, int player) {
    health_wound(world->sim, sim_find(world->sim, (EntityId)player),
                 (Wound){HARM_TOXIN, .damage = 1e6});
    run(world, "tick");
}

TEST(the_dead_keep_their_job_on_a_persistent_station_and_rejoin_a_round_only_if_allowed) {
    Host host;
    Scenario world = voyage_open(&host, &(Options){.map = small_station()}, NULL);
    int ann = join(world.sim, "Ann");
    run(&world, "job %d medic", ann);
    kill_player(&world, ann);
    ann = entity_in(run(&world, "respawn %d\njob %d captain", ann, ann));
    assert_int_not_equal(npc_with(&world, "medic"), 0); // she had the post again
    kill_player(&world, ann);
    run(&world, "respawn %d", ann);
    assert_true(opens(world.sim, ann, "captain") && !npc_with(&world, "captain"));
    voyage_close(&host, &world);

    Options options = rounds_options();
    world = voyage_open(&host, &options, NULL);
    apply(world.sim, "Ann", "captain", "medic");
    run(&world, "round start");
    kill_player(&world, ann = body_of_player(world.sim, "Ann"));
    assert_contains(refuse(&world, "respawn %d", ann), "next round");
    run(&world, "shift respawn on\nrespawn %d", ann);
    run(&world, "job %d assistant", body_of_player(world.sim, "Ann"));
    Json *summary = json_get(run(&world, "round end"), "summary");
    assert_true(number_at(summary, "dead") == 1 && number_at(summary, "left") == 3);
    voyage_close(&host, &world);
}

static void put_at(Scenario *world, int person, const char *position) {
    run(world, "set %d {\"place\":{\"position\":[%s]}}", person, position);
}

// Whether it is refused or not.
static void use_console(Scenario *world, int person) {
    put_at(world, person, "2.5,1,4.5");
    Order order = {(EntityId)person, ORDER_ACT, (EntityId)voyage_find(world, "evacuation_console"),
                   .name = {"", 0}};
    assert_true(names_find(&world->sim->content->names[KIND_EVENT], slice_of("use"), &order.event));
    submit_order(world->sim, order, NULL, &(Error){""});
    run(world, "tick 70");
    put_at(world, person, "2.5,1,2.5");
}

TEST(command_calls_and_recalls_the_evacuation_and_those_aboard_escape) {
    Host host;
    Options options = rounds_options();
    Scenario world = voyage_open(&host, &options, NULL);
    Sim *sim = world.sim;
    apply(sim, "Ann", "captain", "medic");
    apply(sim, "Bob", "medic", "captain");
    run(&world, "shift countdown 20\nround start");
    int ann = body_of_player(sim, "Ann"), bob = body_of_player(sim, "Bob"),
        npc = npc_with(&world, "engineer");
    use_console(&world, bob);
    assert_string_equal(phase_of(&world), "work");
    put_at(&world, bob, "9.5,1,4.5");
    use_console(&world, ann);
    assert_string_equal(phase_of(&world), "evacuation");
    use_console(&world, ann);
    assert_string_equal(phase_of(&world), "work");
    assert_int_equal(count_of(&world, "evacuating"), 0);

    run(&world, "round evacuate\ntick 310");
    use_console(&world, ann); // too late
    assert_string_equal(phase_of(&world), "evacuation");
    put_at(&world, ann, "5.5,1,7.5");
    run(&world, "tick 400");
    assert_string_equal(phase_of(&world), "summary");
    assert_true(shift_escaped(sim, sim_find(sim, (EntityId)ann)));
    assert_true(shift_escaped(sim, sim_find(sim, (EntityId)npc)));
    assert_false(shift_escaped(sim, sim_find(sim, (EntityId)bob)));
    Json *summary = json_get(run(&world, "shift"), "summary");
    assert_true(number_at(summary, "escaped") == 2 && number_at(summary, "left") == 1);
    assert_string_equal(state_of(&world, voyage_find(&world, "shuttle/helm")), "flying");
    assert_int_equal(worlds_of(sim)->count, 1);
    voyage_close(&host, &world);
}

TEST(the_next_round_has_fresh_worlds_and_its_save_and_recording_follow) {
    Host host;
    Options options = rounds_options();
    options.given |= WITH(SEED);
    options.record = test_path("rounds.rec");
    const char *save = test_path("rounds.save");
    Scenario world = voyage_open(&host, &options, save);
    Sim *sim = world.sim;
    apply(sim, "Ann", "captain", "medic");
    run(&world, "shift traitor on\nround start\nfill 8 1 8 8 1 8 hull\nspawn salmon 2 1 2\nfill 90 "
                "1 90 90 1 90 hull");
    run(&world, "travel %d void\ntick 3\nsave\nround end\nround next\ntick",
        body_of_player(sim, "Ann"));
    assert_true(shift_in(sim)->round == 2 && shift_in(sim)->traitor && sim->state.seed != 0);
    assert_string_equal(text_at(run(&world, "block 8 1 8"), "block"), "nothing");
    assert_int_equal(count_of(&world, "salmon"), 0);
    assert_non_null(applicant_of(sim->entities, players_body(sim, slice_of("Ann"))));
    assert_int_equal(lobby_readiness(sim).present, 1);
    run(&world, "round start\ntick 3");
    uint64_t first = sim_hash(sim), all = voyage_close(&host, &world);

    Error error;
    assert_ok(replayed_hash(options.record, test_content(), &error) == first, &error);
    assert_false(host_open(&host, &(Options){0}, save, 0, &error));
    assert_contains(error.message, "needs that --map");
    options.record = NULL;
    world = voyage_open(&host, &options, save);
    assert_int_equal(voyage_close(&host, &world), all);
}

TEST(no_round_erases_a_persistent_save) {
    Host host;
    Options persistent = {.map = small_station()}, rounds = rounds_options();
    const char *save = test_path("home.save");
    Scenario world = voyage_open(&host, &persistent, save);
    run(&world, "spawn salmon 2 1 2");
    voyage_close(&host, &world);
    uint64_t before = test_file_hash(save);
    Error error;
    assert_false(host_open(&host, &rounds, save, 0, &error));
    assert_contains(error.message, "persistent save");
    assert_int_equal(test_file_hash(save), before);

    os_set_environment("XDG_DATA_HOME", test_path("data"));
    char *usual = host_usual_save(&persistent, "saves", &error),
         *other = host_usual_save(&rounds, "saves", &error);
    assert_string_not_equal(usual, other);
    free(usual);
    free(other);

    // Not even if its shift is made to say that a round is over.
    for (int opened = 0; opened < 2; opened++) {
        world = voyage_open(&host, &persistent, save);
        run(&world, "set %d {\"shift\":{\"phase\":\"summary\",\"ends\":0}}\ntick 2",
            voyage_find(&world, "shift"));
        assert_false(steward_next_round(host.steward, host.sim, &error));
        assert_int_equal(count_of(&world, "salmon"), 1);
        voyage_close(&host, &world);
    }
}

TEST(events_are_on_where_a_world_is_played_unless_the_host_has_said) {
    const struct {
        Options options;
        bool events;
    } steps[] = {{{0}, false},
                 {{.live = true}, true},
                 {{0}, true},
                 {{.given = WITH(EVENTS), .live = true}, false},
                 {{.live = true}, false}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        Host host;
        Options options = steps[i].options;
        options.map = small_station();
        Scenario world = voyage_open(&host, &options, test_path("events.save"));
        assert_int_equal(shift_in(host.sim)->events, steps[i].events);
        voyage_close(&host, &world);
    }
}

static const Standing *standing_of(const Guest *guest) {
    const Standing *standing = connection_brief(guest->connection, &standing_fields, 0);
    assert_present(standing);
    return standing;
}

static int count_shipmates(const Guest *guest) {
    int count = 0;
    VEC_EACH (tiding, &guest->connection->news)
        count += tiding->type == &shipmate_fields;
    return count;
}

TEST(players_stay_connected_from_one_round_to_the_next) {
    Host host;
    Options options = rounds_options();
    options.given |= WITH(TRAITOR);
    options.traitor = true;
    Party *party = party_start(voyage_open(&host, &options, NULL), 4);
    Guest *ann = party_join(party, "ann.key", "Ann"), *bob = party_join(party, "bob.key", "Bob");
    NameId medic = job_named(host.sim, "medic");
    for (int round = 1; round <= 2; round++) {
        party_wait(party, 0.3);
        assert_true(standing_of(ann)->applicant && standing_of(bob)->round == round);
        REQUEST(ann->connection, Character, character, .name = slice_of("Ann Bell"),
                .jobs = {1, {medic}});
        REQUEST(ann->connection, Ready, ready, .on = true);
        REQUEST(bob->connection, Ready, ready, .on = true);
        party_wait(party, 3.5);
        assert_true(standing_of(ann)->phase == PHASE_WORK && standing_of(ann)->job == medic);
        const Sim *seen = bob->connection->sim;
        EntityRef other = sim_find(seen, ann->connection->self);
        assert_string_equal(sim_title(seen, other), "Ann Bell");
        assert_true(attire_of(seen->entities, other)->uniform != 0);
        assert_false(shift_in(seen) && shift_in(seen)->traitor);
        tidings_clear(&ann->connection->news);
        REQUEST(bob->connection, CallRoll, call_roll, .entity = 0);
        run(&party->world, "round end");
        party_wait(party, 0.3);
        assert_true(count_shipmates(bob) == 4 * round && !count_shipmates(ann));
        assert_non_null(connection_brief(bob->connection, &headcount_fields, 0));
        run(&party->world, "round next");
    }
    party_wait(party, 0.3);
    assert_true(!ann->ended && !bob->ended);
    host.sim = NULL; // the party destroys it
    party_end(party);
    host_close(&host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(posts_get_named_npcs_with_their_kit_and_a_map_without_posts_gets_none),
        cmocka_unit_test(a_persistent_player_starts_with_no_job_and_takes_one_from_an_npc),
        cmocka_unit_test(
            the_lost_and_the_logged_off_are_replaced_and_a_player_gets_their_post_back),
        cmocka_unit_test(the_lobby_waits_for_its_players_shares_out_jobs_and_lets_the_late_in),
        cmocka_unit_test(
            the_dead_keep_their_job_on_a_persistent_station_and_rejoin_a_round_only_if_allowed),
        cmocka_unit_test(command_calls_and_recalls_the_evacuation_and_those_aboard_escape),
        cmocka_unit_test(the_next_round_has_fresh_worlds_and_its_save_and_recording_follow),
        cmocka_unit_test(no_round_erases_a_persistent_save),
        cmocka_unit_test(events_are_on_where_a_world_is_played_unless_the_host_has_said),
        cmocka_unit_test(players_stay_connected_from_one_round_to_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
