// The tutorial on the shipped station, played by the commands that a client sends.
#include "content/lesson.h"
#include "rules/hands/hands.h"
#include "rules/hands/holding.h"
#include "rules/learning/learning.h"
#include "rules/learning/loans.h"
#include "rules/shift/lobby.h"
#include "rules/speech/speech.h"
#include "sim/machine.h"
#include "sim/players.h"
#include "sim/worlds.h"
#include "support/crew.h"
#include "support/hosted.h"
#include "support/party.h"

typedef struct {
    Scenario *world;
    int id;
} Trainee;

static NameId named(const Trainee *who, NameKind kind, const char *name) {
    NameId id = 0;
    assert_true(names_find(&who->world->sim->content->names[kind], slice_of(name), &id));
    return id;
}

static Coaching coaching(const Trainee *who) {
    Sim *sim = worlds_holding(who->world->sim, (EntityId)who->id);
    return learning_coaching(sim, sim_find(sim, (EntityId)who->id));
}

static bool is_at(const Trainee *who, const char *lesson) {
    return coaching(who).lesson == named(who, KIND_LESSON, lesson);
}

static void await(const Trainee *who, const char *lesson) {
    for (int ticks = 0; !is_at(who, lesson) && ticks < 20 * TICKS_PER_SECOND; ticks++)
        sim_tick(who->world->sim);
    assert_string_equal(content_name(who->world->sim->content, KIND_LESSON, coaching(who).lesson),
                        lesson);
}

static void study(const Trainee *who, StudyKind what) {
    Error error;
    assert_ok(submit_study(who->world->sim, (Study){(EntityId)who->id, what}, NULL, &error),
              &error);
}

static Trainee enrol(Scenario *world, const char *key) {
    Error error;
    EntityId id = 0;
    assert_ok(submit_join(world->sim, (Join){slice_of(key), slice_of(key)}, &id, &error), &error);
    Trainee who = {world, (int)id};
    assert_ok(submit_take_job(world->sim, (TakeJob){id, named(&who, KIND_JOB, "assistant")}, NULL,
                              &error),
              &error);
    assert_true(coaching(&who).offered);
    study(&who, STUDY_BEGIN);
    return who;
}

static void skip_to(const Trainee *who, const char *lesson) {
    while (!is_at(who, lesson)) {
        run(who->world, "tick 6");
        if (!is_at(who, lesson))
            study(who, STUDY_SKIP);
    }
}

static bool carries(const Trainee *who, const char *tag) {
    Sim *sim = who->world->sim;
    return loans_carries(sim, sim_find(sim, (EntityId)who->id), named(who, KIND_TAG, tag));
}

static void open_door_in(const Trainee *who, Int3 cell) {
    Sim *sim = who->world->sim;
    for (Cursor each = entities_with(sim->entities, &leaves_fields); cursor_next(&each);)
        if (int3_equal(sim_cell(sim, each.entity), cell) &&
            !leaves_of(sim->entities, each.entity)->open)
            submit_order(sim,
                         (Order){(EntityId)who->id, ORDER_ACT, each.entity.id,
                                 .event = named(who, KIND_EVENT, "use")},
                         NULL, &(Error){""});
}

// One tick's walk towards the middle of a cell. Whoever is in the way is edged past.
static void step_towards(const Trainee *who, Int3 cell) {
    Sim *sim = who->world->sim;
    Vec3 from = position_of(who->world, who->id), way = vec3_sub(cell_foot(cell), from);
    Walk walk = {(EntityId)who->id, 1, .run = true,
                 .yaw = atan2(way.x, -way.z) / RADIANS_PER_DEGREE};
    Error error;
    open_door_in(who, cell);
    assert_ok(submit_walk(sim, walk, NULL, &error), &error);
    walk.right = sim->state.tick / TICKS_PER_SECOND % 2 ? 1 : -1;
    if (vec3_distance(position_of(who->world, who->id), from) < 0.02)
        assert_ok(submit_walk(sim, walk, NULL, &error), &error);
    sim_tick(sim);
}

// Follows the arrows until they end or the lesson does.
static void follow_trail(const Trainee *who) {
    NameId lesson = coaching(who).lesson;
    for (int ticks = 0; coaching(who).lesson == lesson && coaching(who).trail.count; ticks++) {
        Coaching shown = coaching(who);
        Int3 next = int3_step(shown.start, (Face)shown.trail.items[0]);
        assert_true(ticks < 90 * TICKS_PER_SECOND);
        if (vec3_distance(position_of(who->world, who->id), cell_foot(next)) > 0.15)
            step_towards(who, next);
        else
            sim_tick(who->world->sim);
    }
}

static void walk_to_mark(const Trainee *who, const char *next_lesson) {
    follow_trail(who);
    await(who, next_lesson);
}

// Takes an offer for what they look at, which must be on the key that the lesson names.
static void take_offer(const Trainee *who, Vec3 point, const char *label) {
    Sim *sim = who->world->sim;
    run(who->world, "face %d %g %g %g", who->id, point.x, point.y, point.z);
    EntityRef self = sim_find(sim, (EntityId)who->id);
    Vec3 eye = hands_eye(sim, self),
         way = vec3_scale(vec3_sub(point, eye), 1 / vec3_distance(point, eye));
    Aim aim = aim_from(sim, self.id, eye, way, sim->kind->reach);
    Offers offers;
    offers_list(sim, self, eye, way, &aim, &offers);
    for (size_t i = 0; i < offers.count; i++)
        if (!offers.items[i].needs && strcmp(offers.items[i].label, label) == 0)
            assert_contains(sim->content->lessons[coaching(who).lesson].text.bytes,
                            offers.items[i].by_hand ? "{use}" : "{apply}");
    run(who->world, "do %d %s", who->id, label);
}

static void do_at_mark(const Trainee *who, const char *label) {
    follow_trail(who);
    take_offer(who, coaching(who).mark, label);
}

static void do_to_self(const Trainee *who, const char *item, const char *label) {
    run(who->world, "hold %d %s", who->id, item);
    take_offer(who, vec3_add(position_of(who->world, who->id), vec3(1, 8, 0)), label);
}

static void speak(const Trainee *who, NameId channel) {
    Error error;
    assert_ok(submit_speak(who->world->sim, (Speak){(EntityId)who->id, channel, slice_of("Hello")},
                           NULL, &error),
              &error);
}

static void wear(const Trainee *who, const char *tag, Wear where) {
    Sim *sim = who->world->sim;
    EntityId self = (EntityId)who->id;
    Error error;
    Order order = {self, ORDER_MOVE, holding_find(sim, self, named(who, KIND_TAG, tag)).id,
                   .holder = self, .slot = POCKET_SLOTS + (int32_t)where - 1};
    assert_ok(submit_order(sim, order, NULL, &error), &error);
}

static const char *wall(Scenario *world) {
    return text_at(run(world, "block 19 1 47"), "block");
}

static void learn_the_station(const Trainee *who) {
    walk_to_mark(who, "speak");
    speak(who, 0);
    await(who, "radio");
    speak(who, 0);
    run(who->world, "tick 12");
    assert_true(is_at(who, "radio"));
    speak(who, named(who, KIND_RADIO, "common"));
    await(who, "plan");
    study(who, STUDY_PRESSED);
    await(who, "canteen");
    walk_to_mark(who, "food");
    do_at_mark(who, "Take a snack");
    await(who, "eat");
    do_to_self(who, "food", "Eat");
    await(who, "card");
    run(who->world, "hold %d id_cards/trainee", who->id);
    walk_to_mark(who, "wound");
}

static void learn_research(const Trainee *who) {
    do_at_mark(who, "Take a sample");
    await(who, "experiment");
    run(who->world, "hold %d sample", who->id);
    do_at_mark(who, "Run an experiment");
    await(who, "report");
    do_at_mark(who, "Write the report");
    await(who, "archive");
    run(who->world, "hold %d report", who->id);
    do_at_mark(who, "Archive the report");
    await(who, "suit");
}

static void learn_repairs(const Trainee *who) {
    Scenario *world = who->world;
    wear(who, "space_suit", WEAR_SUIT);
    run(world, "tick 12");
    assert_true(is_at(who, "suit"));
    wear(who, "helmet", WEAR_HEAD);
    await(who, "chamber");
    walk_to_mark(who, "breach");
    WITHIN(world, 15, kpa_at(world, "18 1 45") < 20);
    assert_true(kpa_at(world, "19 1 42") > 95);
    run(world, "hold %d steel", who->id);
    do_at_mark(who, "Plate the scaffold");
    await(who, "cable");
    run(world, "tick 120\nhold %d cable", who->id);
    assert_true(is_at(who, "cable"));
    do_at_mark(who, "Lay cable");
    await(who, "guide");
    WITHIN(world, 20, kpa_at(world, "18 1 45") > 95);
}

TEST(it_is_won_by_player_commands_with_a_save_halfway_and_its_recording_verifies) {
    Host host;
    const char *save = test_path("tutorial.save"), *recording = test_path("tutorial.recording");
    Scenario world = hosted_open(&host, "station", NULL, save, NULL);
    Trainee who = enrol(&world, "ada");
    learn_the_station(&who);
    run(&world, "tick 30");
    assert_true(is_at(&who, "wound"));
    do_to_self(&who, "bandage", "Apply a bandage");
    WITHIN(&world, 3, is_at(&who, "sample"));
    hosted_close(&host, &world);

    world = hosted_open(&host, "station", NULL, save, recording);
    Error error;
    assert_ok(submit_join(world.sim, (Join){slice_of("ada"), slice_of("")}, NULL, &error), &error);
    learn_research(&who);
    learn_repairs(&who);
    study(&who, STUDY_PRESSED);
    await(&who, "shuttle");
    run(&world, "hold %d id_cards/trainee", who.id);
    walk_to_mark(&who, "fly");
    assert_false(carries(&who, "space_suit") || carries(&who, "id_cards/trainee"));
    do_at_mark(&who, "Sit");
    do_at_mark(&who, "Launch");
    await(&who, "");
    assert_true(coaching(&who).graduated);
    assert_string_equal(world_name(worlds_holding(world.sim, (EntityId)who.id)), "planet");
    hosted_close(&host, &world);
    assert_ok(replayed_hash(recording, test_content(), &error), &error);
}

static void put(const Trainee *who, double x, double z) {
    run(who->world, "set %d {\"place\": {\"position\": [%g, 1, %g]}}", who->id, x, z);
}

TEST(nothing_that_others_do_or_that_is_mislaid_leaves_it_stuck) {
    Host host;
    Scenario world = hosted_open(&host, "station", NULL, NULL, NULL);
    Trainee ada = enrol(&world, "ada"), bob = enrol(&world, "bob");
    skip_to(&ada, "sample");
    assert_true(is_at(&bob, "walk"));
    run(&world, "hold %d id_cards/trainee\ndrop %d\ntick 12", ada.id, ada.id);
    assert_true(carries(&ada, "id_cards/trainee"));
    assert_int_equal(
        json_object_array_length(json_get(run(&world, "find id_cards/trainee"), "entities")), 1);

    // Bob writes up her experiment, so she is sent back for another sample.
    put(&ada, 20.5, 42.5);
    put(&bob, 21.3, 42.5);
    run(&world, "give %d samples/dust\nhold %d sample", ada.id, ada.id);
    await(&ada, "experiment");
    do_at_mark(&ada, "Run an experiment");
    await(&ada, "report");
    run(&world, "face %d 20.5 1.3 43.5\ndo %d Write the report", bob.id, bob.id);
    await(&ada, "sample");

    // He patches her breach, and that will do.
    skip_to(&ada, "breach");
    put(&ada, 17.5, 45.5);
    put(&bob, 19.5, 46.4);
    WITHIN(&world, 5, strcmp(wall(&world), "scaffold") == 0);
    run(&world, "give %d steel 2\nhold %d steel\nface %d 19.5 1.5 47\ndo %d Plate the scaffold",
        bob.id, bob.id, bob.id, bob.id);
    await(&ada, "cable");

    // A drill that is abandoned undoes itself.
    skip_to(&bob, "breach");
    WITHIN(&world, 8, strcmp(wall(&world), "scaffold") == 0);
    study(&bob, STUDY_STOP);
    WITHIN(&world, 2, strcmp(wall(&world), "hull") == 0);
    assert_false(carries(&bob, "helmet") || coaching(&bob).offered || coaching(&bob).graduated);
    assert_contains(refuse(&world, "tutorial skip %d", bob.id), "not in the tutorial");
    assert_contains(refuse(&world, "tutorial pressed %d", ada.id), "not what the lesson asks");
    hosted_close(&host, &world);
}

// Some steps mark nothing, and the search for that once left a cursor open for good.
TEST(a_pupil_can_come_home_from_the_planet) {
    Host host;
    Scenario world = hosted_open(&host, "station", NULL, NULL, NULL);
    Trainee ada = enrol(&world, "ada");
    skip_to(&ada, "fly");
    const Entities *entities = world.sim->entities;
    for (uint32_t i = 0; i < entities->store_count; i++)
        assert_int_equal(entities->stores[i].cursors, 0);
    run(&world, "travel %d planet\ntick 2\nworld planet\ntravel %d station\ntick 2", ada.id,
        ada.id);
    assert_string_equal(world_name(worlds_holding(world.sim, (EntityId)ada.id)), "station");
    hosted_close(&host, &world);
}

TEST(each_client_is_told_its_own_lesson) {
    Party *party =
        party_start(scenario_from_map("at 0..9 0..9 hull nothing*2 hull\nplace 2 1 2 spawn_point\n"
                                      "place 7 1 7 training/cable\n"),
                    2);
    Connection *ada = party_join(party, "a", "Ada")->connection,
               *bob = party_join(party, "b", "Bob")->connection;
    REQUEST(ada, Study, study, .what = STUDY_BEGIN);
    party_wait(party, 1);
    const Coaching *hers = connection_brief(ada, &coaching_fields, 0),
                   *his = connection_brief(bob, &coaching_fields, 0);
    assert_present(hers);
    assert_present(his);
    // There is no hologram here to walk to.
    assert_string_equal(content_name(ada->content, KIND_LESSON, hers->lesson), "speak");
    assert_true(!his->lesson && his->offered);
    party_end(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            it_is_won_by_player_commands_with_a_save_halfway_and_its_recording_verifies),
        cmocka_unit_test(nothing_that_others_do_or_that_is_mislaid_leaves_it_stuck),
        cmocka_unit_test(a_pupil_can_come_home_from_the_planet),
        cmocka_unit_test(each_client_is_told_its_own_lesson),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
