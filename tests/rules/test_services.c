#include "rules/items/items.h"
#include "support/hosted.h"
#include "support/station.h"

typedef struct {
    Scenario world;
    int person;
} Hand;

static int hire(Scenario *world, const char *job, int x) {
    return spawn(world, "crew %d 1 5 {'employee': {'job': '%s'}}", x, job);
}

static Hand start(const char *job) {
    Hand worker = {two_rooms(NULL), 0};
    worker.person = hire(&worker.world, job, 5);
    return worker;
}

static int powered(Scenario *world, const char *archetype, const char *cell) {
    int machine = spawn(world, "%s %s", archetype, cell);
    run(world, "send %d power_on", machine);
    return machine;
}

static int count_of(Scenario *world, const char *tag) {
    return (int)json_object_array_length(json_get(run(world, "find %s", tag), "entities"));
}

static int last_of(Scenario *world, const char *tag) {
    Json *found = json_get(run(world, "find %s", tag), "entities");
    assert_true(json_object_array_length(found) > 0);
    return json_object_get_int(
        json_object_array_get_idx(found, json_object_array_length(found) - 1));
}

static int64_t held(Scenario *world, int holder, const char *item) {
    return amount_at(run(world, "inventory %d", holder), "items", item);
}

static int64_t figure(Scenario *world, const char *key) {
    return (int64_t)number_at(run(world, "account"), key);
}

static void wait_seconds(Scenario *world, int seconds) {
    run(world, "tick %d", seconds * TICKS_PER_SECOND);
}

// Does it to what is at that point, and waits for the work to end.
static void act(Hand *worker, const char *point, const char *label, int seconds) {
    run(&worker->world, "face %d %s\ndo %d %s\ntick %d", worker->person, point, worker->person,
        label, seconds * TICKS_PER_SECOND + 1);
}

static const char *sprite_of(Scenario *world, int entity) {
    return json_object_get_string(field_of(world, entity, "look", "sprite"));
}

#define BED "5.5 1.4 4.5"

TEST(a_crop_needs_water_and_weeding_and_gives_its_seed_back) {
    Hand gardener = start("assistant");
    Scenario *world = &gardener.world;
    int person = gardener.person;
    spawn(world, "planter 5 1 4");
    run(world, "give %d seeds/carrot 2\ngive %d watering_can\nhold %d seeds/carrot", person, person,
        person);
    act(&gardener, "5.5 1.28 4.5", "sow", 2);
    int crop = last_of(world, "crop");
    run(world, "set %d {\"crop\": {\"weediness\": 0}}\nface %d 5.5 1.1 4.97", crop, person);
    refuse(world, "do %d sow", person);
    wait_seconds(world, 60);
    assert_string_equal(sprite_of(world, crop), "sprites/garden/sprouts");

    run(world, "hold %d watering_can", person);
    act(&gardener, BED, "water", 2);
    spawn(world, "plants/weeds 5 1 4");
    wait_seconds(world, 45);
    assert_int_equal(json_object_get_int(field_of(world, crop, "crop", "grown")), 0);
    act(&gardener, BED, "pull them up", 2);
    wait_seconds(world, 120);
    assert_string_equal(state_of(world, crop), "dry");
    assert_string_equal(sprite_of(world, crop), "sprites/garden/blades");

    act(&gardener, BED, "water", 2);
    wait_seconds(world, 90);
    act(&gardener, BED, "harvest", 2);
    assert_int_equal(held(world, person, "produce/carrot"), 3);
    assert_int_equal(held(world, person, "seeds/carrot"), 2);
    assert_int_equal(count_of(world, "crop"), 0);
    assert_int_equal(figure(world, "harvested"), 3);
    scenario_end(world);
}

TEST(a_can_runs_dry_and_a_crop_goes_with_its_planter) {
    Hand gardener = start("assistant");
    Scenario *world = &gardener.world;
    int person = gardener.person, planter = spawn(world, "planter 5 1 4");
    run(world, "send %d sown\ngive %d watering_can\nhold %d watering_can",
        spawn(world, "plants/wheat 5 1 4"), person, person);
    run(world, "set %d {\"sprinkler\": {\"pours\": 1}}", last_of(world, "watering_can"));
    act(&gardener, BED, "water", 2);
    assert_int_equal(held(world, person, "watering_can"), 0);
    spawn(world, "seed_store 5 1 6");
    run(world, "hold %d empty_can", person);
    act(&gardener, "5.5 1.5 6.5", "fill the can", 2);
    assert_int_equal(held(world, person, "watering_can"), 1);
    run(world, "remove %d", planter);
    assert_int_equal(count_of(world, "crop"), 0);
    scenario_end(world);
}

TEST(produce_goes_from_the_fridge_by_the_stove_to_the_counter) {
    Hand cook = start("cook");
    Scenario *world = &cook.world;
    int person = cook.person, stove = powered(world, "stove", "6 1 5"),
        fridge = spawn(world, "fridge 5 1 4 {'container': {'starts_with': []}}");
    spawn(world, "counter 4 1 5");
    act(&cook, "6.5 1.3 5.5", "cook a meal", 8);
    assert_int_equal(count_of(world, "meal"), 0);

    run(world, "give %d produce/potato 11", person);
    act(&cook, "5.5 1.5 4.5", "put produce in", 1);
    assert_int_equal(held(world, fridge, "produce/potato"), 10);
    act(&cook, "5.5 1.5 4.5", "take ingredients", 1);
    act(&cook, "5.5 1.5 4.5", "take ingredients", 1);
    assert_int_equal(held(world, person, "produce/potato"), 3);

    run(world, "send %d power_off", stove);
    assert_contains(refuse(world, "craft %d meals/chips", person), "cooker");
    run(world, "send %d power_on", stove);
    act(&cook, "6.5 1.3 5.5", "cook a meal", 8);
    assert_int_equal(held(world, person, "produce/potato"), 1);
    run(world, "give %d meals/pie 3", person);
    act(&cook, "4.5 1.3 5.5", "serve meals", 1);
    assert_int_equal(held(world, person, "meals/chips") + held(world, person, "meals/pie"), 1);
    assert_int_equal(count_of(world, "meal"), 5);
    scenario_end(world);
}

TEST(a_vending_machine_sells_out_and_restocks_slowly) {
    Hand worker = start("assistant");
    Scenario *world = &worker.world;
    int machine = powered(world, "vending_machine", "5 1 4");
    for (int i = 0; i < 5; i++)
        act(&worker, "5.5 1.5 4.5", "take a snack", 1);
    assert_int_equal(held(world, worker.person, "snack"), 4);
    wait_seconds(world, 120);
    assert_int_equal(held(world, machine, "snack"), 1);
    act(&worker, "5.5 1.5 4.5", "restock it", 1);
    wait_seconds(world, 240);
    assert_int_equal(held(world, machine, "snack"), 6);
    assert_int_equal(held(world, machine, "soda"), 6);
    assert_null(timer_of(world->sim->entities, sim_find(world->sim, (EntityId)machine)));
    scenario_end(world);
}

TEST(an_order_is_paid_once_and_comes_once_and_selling_it_back_loses) {
    Hand handler = start("cargo");
    Scenario *world = &handler.world;
    int person = handler.person, other = hire(world, "cargo", 6), cook = hire(world, "cook", 4),
        console = powered(world, "cargo_console", "5 1 4");
    assert_contains(refuse(world, "buy %d %d produce", person, console), "no cargo pad");
    spawn(world, "cargo_pad 5 1 6");
    assert_contains(refuse(world, "buy %d %d produce", cook, console), "card");
    assert_contains(refuse(world, "buy %d %d exports/crystal", person, console), "not for sale");
    spawn(world, "notes/account 0 0 0 {'account': {'credits': 200}}");
    run(world, "buy %d %d produce", person, console);
    assert_contains(refuse(world, "buy %d %d produce", other, console), "Not enough");
    wait_seconds(world, 44);
    assert_int_equal(count_of(world, "supply_crate"), 0);
    wait_seconds(world, 30);
    assert_int_equal(count_of(world, "supply_crate"), 1);
    assert_int_equal(figure(world, "credits"), 40);

    act(&handler, "5.25 1.15 6.25", "unpack", 2);
    assert_int_equal(held(world, person, "produce/wheat"), 4);
    act(&handler, "5.5 1.03 6.5", "sell your produce", 1);
    wait_seconds(world, 10);
    assert_int_equal(count_of(world, "produce") + count_of(world, "supply_crate"), 0);
    assert_int_equal(figure(world, "credits"), 120);
    scenario_end(world);
}

TEST(orders_wait_for_room_on_the_pad_and_are_limited) {
    Hand handler = start("cargo");
    Scenario *world = &handler.world;
    int console = powered(world, "cargo_console", "5 1 4");
    spawn(world, "cargo_pad 5 1 6");
    for (int i = 0; i < 8; i++)
        run(world, "buy %d %d snacks", handler.person, console);
    assert_contains(refuse(world, "buy %d %d snacks", handler.person, console), "Too many");
    wait_seconds(world, 60);
    assert_int_equal(figure(world, "delivered"), 4);
    run(world, "remove %d", last_of(world, "supply_crate"));
    spawn(world, "cargo_pad 8 1 8");
    wait_seconds(world, 5);
    assert_int_equal(figure(world, "delivered"), 8);
    scenario_end(world);
}

TEST(a_ware_that_would_sell_for_more_than_it_costs_is_a_mistake) {
    test_file("dear/pack.json", "{\"name\": \"dear\", \"depends\": [\"station\"]}");
    test_file("dear/wares/gems.json",
              "{\"title\": \"Gems\", \"goods\": [\"crystal\"], \"amount\": 2, \"price\": 120}");
    Error error;
    assert_null(test_content_with(test_path("dear"), &error));
    assert_contains(error.message, "more than the 120 that its goods sell for");
}

TEST(a_card_gets_only_the_access_of_whoever_writes_it) {
    Hand captain = start("captain");
    Scenario *world = &captain.world;
    int person = captain.person, cook = hire(world, "cook", 6),
        console = powered(world, "id_console", "5 1 4"),
        own = (int)items_in_slot(world->sim, (EntityId)person, POCKET_SLOTS).id,
        cooks = (int)items_in_slot(world->sim, (EntityId)cook, POCKET_SLOTS).id;
    act(&captain, "5.5 1.5 4.5", "print a blank card", 0);
    int card = last_of(world, "id_cards/blank");
    for (; !items_within(world->sim, sim_find(world->sim, (EntityId)card), (EntityId)person);
         card--)
        assert_true(card > console);
    assert_string_equal(text_at(run(world, "rewrite %d %d %d medic medical,science Ada Byron",
                                    person, console, card),
                                "card"),
                        "Ada Byron's ID card (Medic)");
    assert_string_equal(json_object_to_json_string_ext(field_of(world, card, "card", "access"), 0),
                        "[\"medical\",\"science\"]");
    assert_contains(refuse(world, "rewrite %d %d %d cook command Me", cook, console, cooks),
                    "Your card");
    assert_contains(refuse(world, "rewrite %d %d %d cook none Me", person, console, cooks),
                    "do not have");
    assert_contains(refuse(world, "rewrite %d %d %d boarder none Me", person, console, card),
                    "no such job");

    run(world, "rewrite %d %d %d captain command,cargo Me", person, console, own);
    run(world, "hold %d crowbar", person);
    assert_contains(refuse(world, "rewrite %d %d %d captain captain Me", person, console, own),
                    "captain access");
    assert_contains(refuse(world, "rewrite %d %d %d medic medical Ada", person, console, card),
                    "science access");
    run(world, "rewrite %d %d %d medic medical,science,cargo Ada", person, console, card);
    scenario_end(world);
}

// The station's own cook, gardener and cargo handler, with a restart while an order is on its way.
static uint64_t work_a_while(const char *name, bool restart) {
    char *save = string_copy(test_path(name));
    Host host;
    Scenario world = hosted_open(&host, "station", NULL, save, NULL);
    int console = last_of(&world, "cargo_console");
    run(&world, "send %d power_on", console);
    Json *snacks = json_object_get(json_get(run(&world, "find snack"), "entities"));
    for (size_t i = 0; i < json_object_array_length(snacks); i++)
        run(&world, "remove %d", json_object_get_int(json_object_array_get_idx(snacks, i)));
    json_object_put(snacks);
    wait_seconds(&world, 30);
    assert_int_equal(figure(&world, "spent"), 60);
    assert_int_equal(figure(&world, "delivered"), 0);
    if (restart) {
        hosted_close(&host, &world);
        world = hosted_open(&host, "station", NULL, save, NULL);
    }
    wait_seconds(&world, 40);
    assert_int_equal(figure(&world, "delivered"), 1);
    assert_true(figure(&world, "harvested") > 0 && figure(&world, "cooked") > 0);
    free(save);
    return hosted_close(&host, &world);
}

TEST(the_crew_harvests_cooks_and_reorders_and_a_restart_changes_nothing) {
    assert_int_equal(work_a_while("on.db", false), work_a_while("again.db", true));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crop_needs_water_and_weeding_and_gives_its_seed_back),
        cmocka_unit_test(a_can_runs_dry_and_a_crop_goes_with_its_planter),
        cmocka_unit_test(produce_goes_from_the_fridge_by_the_stove_to_the_counter),
        cmocka_unit_test(a_vending_machine_sells_out_and_restocks_slowly),
        cmocka_unit_test(an_order_is_paid_once_and_comes_once_and_selling_it_back_loses),
        cmocka_unit_test(orders_wait_for_room_on_the_pad_and_are_limited),
        cmocka_unit_test(a_ware_that_would_sell_for_more_than_it_costs_is_a_mistake),
        cmocka_unit_test(a_card_gets_only_the_access_of_whoever_writes_it),
        cmocka_unit_test(the_crew_harvests_cooks_and_reorders_and_a_restart_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
