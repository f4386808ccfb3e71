#include "base/random.h"
#include "rules/hands/hands.h"
#include "sim/hash.h"
#include "sim/players.h"
#include "support/party.h"

// A room with three people in it: entities 1 to 3.
static Scenario room(void) {
    Scenario world = scenario_start(NULL, "station");
    run(&world, "fill 0 0 0 6 3 6 hull\nfill 1 1 1 5 2 5 nothing\nspawn crew 2 1 2\nspawn crew 4 1 "
                "2\nspawn crew 3 1 4");
    return world;
}

static const char *items_of(Scenario *world, int holder) {
    return text_at(run(world, "inventory %d", holder), "items");
}

static const char *order_error(Scenario *world, Order order) {
    static Error error;
    uint64_t before = sim_hash(world->sim);
    assert_false(submit_order(world->sim, order, NULL, &error));
    assert_int_equal(sim_hash(world->sim), before);
    return error.message;
}

static void obey(Scenario *world, Order order) {
    Error error;
    assert_ok(submit_order(world->sim, order, NULL, &error), &error);
}

static EntityId in_slot(const Scenario *world, EntityId holder, int32_t slot) {
    EntityRef item = items_in_slot(world->sim, holder, slot);
    return item.slot ? item.id : 0;
}

TEST(like_things_stack_and_modifiers_keep_them_apart) {
    Scenario world = room();
    run(&world, "give 1 wood 70\ngive 1 wood 30\ngive 1 salmon 2\ngive 1 salmon+wet+cooked\ngive 1 "
                "salmon+cooked+wet");
    assert_string_equal(items_of(&world, 1), "{\"wood\":100,\"salmon\":2,\"salmon+cooked+wet\":2}");
    assert_true(in_slot(&world, 1, 3) && !in_slot(&world, 1, 4));
    assert_contains(refuse(&world, "give 1 rock 2000"), "room for 1800");
    assert_contains(refuse(&world, "give 1 salmon+coked"), "did you mean \"cooked\"?");
    assert_contains(refuse(&world, "give 1 airlock"), "is not an item");
    scenario_end(&world);
}

TEST(a_stack_splits_joins_and_trades_places) {
    Scenario world = room();
    run(&world, "give 1 steel 30\ngive 1 crowbar");
    EntityId steel = in_slot(&world, 1, 0), crowbar = in_slot(&world, 1, 1);
    obey(&world, (Order){1, ORDER_MOVE, steel, .holder = 1, .slot = 20, .amount = 12});
    assert_int_equal(item_of(world.sim->entities, items_in_slot(world.sim, 1, 20))->amount, 12);
    assert_contains(
        order_error(&world, (Order){1, ORDER_MOVE, steel, .holder = 1, .slot = 1, .amount = 3}),
        "taken");
    obey(&world, (Order){1, ORDER_MOVE, crowbar, .holder = 1, .slot = 0});
    assert_true(in_slot(&world, 1, 0) == crowbar && in_slot(&world, 1, 1) == steel);
    assert_string_equal(
        text_at(json_get(json_get(run(&world, "get 1"), "components"), "hands"), "held"),
        "crowbar");
    obey(&world, (Order){1, ORDER_MOVE, in_slot(&world, 1, 20), .holder = 1, .slot = 1});
    assert_int_equal(in_slot(&world, 1, 20), 0);
    assert_string_equal(items_of(&world, 1), "{\"crowbar\":1,\"steel\":30}");
    scenario_end(&world);
}

TEST(containers_nest_but_not_in_themselves_and_only_what_is_worn_is_worn) {
    Scenario world = room();
    run(&world, "give 1 backpack\ngive 1 box\ngive 1 rock 5");
    EntityId pack = in_slot(&world, 1, 0), box = in_slot(&world, 1, 1),
             rock = in_slot(&world, 1, 2);
    obey(&world, (Order){1, ORDER_MOVE, rock, .holder = box});
    obey(&world, (Order){1, ORDER_MOVE, box, .holder = pack, .slot = 3});
    assert_contains(order_error(&world, (Order){1, ORDER_MOVE, pack, .holder = box, .slot = 1}),
                    "inside itself");
    assert_contains(
        order_error(&world, (Order){1, ORDER_MOVE, pack, .holder = 1, .slot = POCKET_SLOTS}),
        "not worn there");
    assert_contains(order_error(&world, (Order){1, ORDER_MOVE, pack, .holder = 2}), "not carrying");
    assert_contains(order_error(&world, (Order){2, ORDER_MOVE, rock, .holder = 2}), "not carrying");
    obey(&world, (Order){1, ORDER_MOVE, pack, .holder = 1, .slot = POCKET_SLOTS + WEAR_BACK - 1});
    assert_string_equal(items_of(&world, 1), "{\"backpack\":1,\"box\":1,\"rock\":5}");
    run(&world, "remove 1\ntick 30");
    assert_string_equal(items_of(&world, (int)pack), "{\"box\":1,\"rock\":5}");
    assert_string_equal(text_at(run(&world, "get %d", (int)rock), "cell"), "[2,1,2]");
    scenario_end(&world);
}

TEST(a_thrown_thing_flies_stops_at_the_wall_lands_and_sleeps) {
    Scenario world = room();
    run(&world, "give 3 rock 2\nface 3 0 1.6 4.5");
    obey(&world, (Order){3, ORDER_THROW, .amount = 1});
    run(&world, "tick 60");
    EntityRef rock = sim_find(world.sim, world.sim->state.last_entity);
    assert_near(vec3_distance(position_of(&world, (int)rock.id), vec3(1.1, 1, 4.5)), 0, 1e-6);
    assert_null(motion_of(world.sim->entities, rock));
    assert_string_equal(items_of(&world, 3), "{\"rock\":1}");
    scenario_end(&world);
}

TEST(what_lies_on_a_table_sleeps_and_falls_when_the_table_goes) {
    Scenario world = room();
    int table = entity_in(run(&world, "spawn table 3 1 3"));
    run(&world, "give 3 rock\nset 3 {\"place\": {\"position\": [3.5, 1.5, 3.9]}}\ndrop 3\nremove "
                "3\ntick 60");
    assert_true(position_of(&world, table + 1).y > 1.2);
    assert_null(motion_of(world.sim->entities, sim_find(world.sim, (EntityId)table + 1)));
    run(&world, "remove %d\ntick 30", table);
    assert_near(position_of(&world, table + 1).y, 1, 0);
    scenario_end(&world);
}

TEST(taking_needs_reach_and_a_clear_line) {
    Scenario world = scenario_start(NULL, "station");
    run(&world, "fill 0 0 0 9 3 2 hull\nfill 1 1 1 8 1 1 nothing\nspawn crew 1 1 1\nspawn crowbar "
                "3 1 1\nspawn wrench 7 1 1");
    assert_contains(order_error(&world, (Order){1, ORDER_TAKE, .target = 3}), "too far");
    run(&world, "pane 2 1 1 east glass");
    assert_contains(order_error(&world, (Order){1, ORDER_TAKE, .target = 2}), "in the way");
    run(&world, "pane 2 1 1 east nothing\nspawn airlock 2 1 1");
    assert_contains(order_error(&world, (Order){1, ORDER_TAKE, .target = 2}), "in the way");
    assert_int_equal(entity_in(run(&world, "remove 4\nface 1 3.5 1.1 1.5\nuse 1")), 2);
    assert_string_equal(items_of(&world, 1), "{\"crowbar\":1}");
    scenario_end(&world);
}

// Every item is in exactly one slot or lies in space, and no two share a slot.
static int64_t count_everything(Sim *sim) {
    int64_t total = 0;
    for (Cursor each = entities_with(sim->entities, &item_fields); cursor_next(&each);) {
        const Item *item = item_of(sim->entities, each.entity);
        const Inside *inside = inside_of(sim->entities, each.entity);
        assert_true(item->amount >= 1 && item->amount <= item->stack);
        assert_true(!inside != !each.entity.slot->space_handle);
        assert_true(!inside ||
                    (items_in_slot(sim, inside->holder, inside->slot).id == each.entity.id &&
                     sim_find(sim, inside->holder).slot));
        total +=
            item->amount *
            (int64_t)(random_mix(each.entity.slot->archetype * 16 + item->modifiers.count) >> 24);
    }
    return total;
}

static EntityId any_entity(Sim *sim, Random *random) {
    EntityId chosen = 0;
    int32_t seen = 0;
    for (Cursor each = entities_with(sim->entities, &place_fields); cursor_next(&each);)
        chosen = random_between(random, 0, seen++) ? chosen : each.entity.id;
    return chosen;
}

TEST(random_moves_by_several_players_conserve_every_item) {
    static const OrderKind kinds[] = {ORDER_TAKE,  ORDER_TAKE, ORDER_TAKE,  ORDER_MOVE,
                                      ORDER_MOVE,  ORDER_MOVE, ORDER_MOVE,  ORDER_DROP,
                                      ORDER_THROW, ORDER_KICK, ORDER_SELECT};
    Scenario world = room();
    Sim *sim = world.sim;
    run(&world, "spawn locker 3 1 2");
    for (int who = 1; who <= 3; who++)
        run(&world, "set %d {\"lungs\": null}", who);
    for (int who = 1; who <= 3; who++)
        run(&world,
            "give %d steel 70\ngive %d salmon+cooked 3\ngive %d salmon 4\ngive %d backpack\ngive "
            "%d box 2",
            who, who, who, who, who);
    int64_t total = count_everything(sim);
    Random random = 1;
    int done = 0;
    for (int step = 0; step < 6000; step++) {
        Order order = {.entity = (EntityId)random_between(&random, 1, 3),
                       .kind = kinds[random_next(&random) % COUNT_OF(kinds)]};
        order.target = any_entity(sim, &random);
        order.holder = random_next(&random) % 2 ? order.entity : any_entity(sim, &random);
        order.slot = random_between(&random, 0, 7) + (step % 9 ? 0 : 36);
        order.amount = step % 3 ? 0 : random_between(&random, 1, 9);
        uint64_t before = sim_hash(sim);
        bool ok = submit_order(sim, order, NULL, &(Error){""});
        assert_true(ok || sim_hash(sim) == before);
        done += ok && order.kind != ORDER_KICK && order.kind != ORDER_SELECT;
        if (step % 25 == 0) {
            run(&world, "send 4 use");
            submit_walk(sim, (Walk){order.entity, 1, .yaw = random_between(&random, 0, 359)}, NULL,
                        &(Error){""});
        }
        sim_tick(sim);
        assert_int_equal(count_everything(sim), total);
    }
    assert_true(done > 600);
    scenario_end(&world);
}

static bool carries(const Guest *guest, const char *title) {
    VEC_EACH (belonging, &guest->connection->belongings)
        if (strcmp(belonging->title.bytes, title) == 0)
            return true;
    return false;
}

TEST(two_players_who_grab_one_thing_get_one_thing_and_only_its_holder_is_told) {
    Party *party = party_start(scenario_start(NULL, "station"), 8);
    run(&party->world, "fill 0 0 0 6 0 6 hull\nspawn spawn_point 2 1 2\nspawn spawn_point 4 1 "
                       "2\nspawn crowbar 3 1 2");
    Guest *guests[] = {party_join(party, "a.key", "A"), party_join(party, "b.key", "B")};
    for (size_t i = 0; i < COUNT_OF(guests);
         i++) // saying that it is someone else makes no difference
        connection_order(guests[i]->connection,
                         (Order){guests[1]->connection->self, ORDER_TAKE, .target = 3});
    party_wait(party, 0.3);
    assert_true(carries(guests[0], "Crowbar") && !carries(guests[1], "Crowbar"));
    assert_string_equal(guests[1]->connection->refusal.bytes, "It is no longer there");
    assert_int_equal(guests[1]->connection->noises.count, 1);
    const Sim *seen = guests[1]->connection->sim;
    assert_null(sim_find(seen, 3).slot);
    NameId held = hands_of(seen->entities, sim_find(seen, guests[0]->connection->self))->held;
    assert_string_equal(content_name(seen->content, KIND_ARCHETYPE, held), "crowbar");
    party_end(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(like_things_stack_and_modifiers_keep_them_apart),
        cmocka_unit_test(a_stack_splits_joins_and_trades_places),
        cmocka_unit_test(containers_nest_but_not_in_themselves_and_only_what_is_worn_is_worn),
        cmocka_unit_test(a_thrown_thing_flies_stops_at_the_wall_lands_and_sleeps),
        cmocka_unit_test(what_lies_on_a_table_sleeps_and_falls_when_the_table_goes),
        cmocka_unit_test(taking_needs_reach_and_a_clear_line),
        cmocka_unit_test(random_moves_by_several_players_conserve_every_item),
        cmocka_unit_test(two_players_who_grab_one_thing_get_one_thing_and_only_its_holder_is_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
