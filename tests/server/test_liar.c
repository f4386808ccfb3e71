// A client that sends whatever it likes gains nothing by it.
#include "base/random.h"
#include "rules/hands/hands.h"
#include "support/callers.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>

#define UNHINDERED                                                                            \
    "\"limits\": {\"orders_per_second\": 300, \"orders_saved\": 1000, \"lines_per_second\": " \
    "100, \"lines_saved\": 1000}"

enum { FAR = 30, TRIES_PER_TARGET = 4, REQUESTS_PER_TICK = 10 };

// The liar's room is around 0 1 0. Another is right behind its east wall, and a third is far off.
// Both hold things worth having, and a third player stands beside the liar with full pockets.
typedef struct {
    Scenario world;
    EntityIds prizes;
    EntityId neighbour;
} Stage;

static void furnish(Scenario *world, int x) {
    static const char *const things[] = {
        "locker",           "wrench",        "cargo_console",     "id_console",
        "research_console", "mission_board", "standing_waystone", "crew"};
    int last = 0;
    for (size_t i = 0; i < COUNT_OF(things); i++)
        last = entity_in(run(world, "spawn %s %d 1 %d", things[i], x + (int)i / 3, (int)i % 3 - 1));
    run(world, "give %d steel 20\nspawn airlock %d 1 2", last, x);
}

static Stage set_stage(void) {
    Stage stage = {.world = scenario_start(NULL, "station")};
    Scenario *world = &stage.world;
    run(world,
        "fill -3 0 -3 %d 3 3 hull\nfill -2 1 -2 0 2 2 nothing\nfill 2 1 -2 %d 2 2 nothing\n"
        "air fill 0 1 0\nair fill 2 1 0",
        FAR + 12, FAR + 11);
    furnish(world, 2);
    furnish(world, FAR);
    run(world, "spawn tug %d 1 0\nspawn spawn_point 0 1 1", FAR + 8);
    Error error;
    assert_ok(submit_join(world->sim, (Join){slice_of("another"), slice_of("Bo")}, &stage.neighbour,
                          &error),
              &error);
    run(world, "give %d backpack\ngive %d pistol\ngive %d id_card", (int)stage.neighbour,
        (int)stage.neighbour, (int)stage.neighbour);
    run(world, "spawn spawn_point 0 1 0\ntick 30");
    for (EntityId id = 1; id <= world->sim->state.last_entity; id++)
        if (sim_find(world->sim, id).slot && id != stage.neighbour)
            VEC_PUSH(&stage.prizes, id);
    return stage;
}

// Every prize, and every block that is out of the liar's reach.
static char *survey(Stage *stage, Scenario *world) {
    Buffer text = {0};
    VEC_EACH (id, &stage->prizes)
        buffer_print(&text, "%s\n", json_text(run(world, "get %d", (int)*id)));
    BOX_EACH (cell, ((Cells){int3(2, 0, -3), int3(FAR + 12, 3, 3)}))
        buffer_print(&text, "%d", grid_get(world->sim->grid, PLANE_BLOCK, cell));
    return text.items;
}

static uint32_t choice_count(const FieldTable *table) {
    uint32_t count = 0;
    for (uint32_t i = 0; !count && i < table->count; i++)
        while (table->fields[i].choices && table->fields[i].choices[count])
            count++;
    return MAX(count, 1);
}

// It is well formed, in the neighbour's name, and about that prize or the place where it is.
static Record forge(const FieldTable *table, const Sim *sim, EntityId prize, uint32_t choice,
                    Random *random) {
    Record record;
    memcpy(&record, table->defaults, table->size);
    Int3 cell = int3(random_between(random, 0, 1) ? 2 : FAR, random_between(random, 0, 1), 0);
    for (const Field *field = table->fields; field < table->fields + table->count; field++) {
        void *value = record.bytes + field->offset;
        if (field->type == FIELD_ENTITY) {
            *(EntityId *)value = prize;
        } else if (field->type == FIELD_NAME) {
            *(NameId *)value =
                (NameId)(random_next(random) % names_count(&sim->content->names[field->kind]));
        } else if (field->type == FIELD_CHOICE) {
            *(uint32_t *)value = choice;
            choice = 0;
        } else if (field->type == FIELD_INT3 && field->min < 0) {
            *(Int3 *)value = cell;
        } else if (field->type == FIELD_VEC3) {
            *(Vec3 *)value = cell_foot(int3(FAR, 1, -2));
        } else if (field->type == FIELD_SLICE) {
            *(Slice *)value = slice_of("mine");
        }
    }
    return record;
}

typedef struct {
    Observer observer;
    EntityId liar;
    const Sim *sim;
    int as_another;
} Witness;

static void note_command(Observer *self, const CommandType *type, const void *arguments) {
    Witness *witness = (Witness *)self;
    witness->as_another += rulebook_request(witness->sim->rules, slice_of(type->fields->name)) &&
                           *(const EntityId *)arguments != witness->liar;
}

static int send_lies(Venue *venue, Caller *liar, const Stage *stage, const CommandType *type) {
    const Sim *sim = venue->party->world.sim;
    Random random = 1;
    int sent = 0;
    VEC_EACH (prize, &stage->prizes) {
        for (uint32_t choice = 0; choice < choice_count(type->fields); choice++) {
            for (int attempt = 0; attempt < TRIES_PER_TARGET; attempt++) {
                Record lie = forge(type->fields, sim, *prize, choice, &random);
                memcpy(&lie, &stage->neighbour, sizeof stage->neighbour);
                if (type == &order_command) {
                    Order *order = (Order *)&lie;
                    order->holder = attempt % 2 ? liar->body : order->holder;
                    order->slot = attempt % 2 ? 5 : 0;
                    if (attempt < 2)
                        names_find(&sim->content->names[KIND_EVENT],
                                   slice_of(attempt ? "open" : "use"), &order->event);
                }
                caller_request(liar, type, &lie);
                if (++sent % REQUESTS_PER_TICK == 0)
                    venue_wait(venue, 1);
            }
        }
    }
    return sent;
}

// A twin of the world, in which nobody lies, shows what should have become of everything.
TEST(no_request_reaches_other_peoples_things_or_through_a_wall_or_far_off) {
    Stage stage = set_stage(), twin = set_stage();
    Venue *venue = venue_start(stage.world, "requests", UNHINDERED);
    Scenario *world = &venue->party->world;
    Caller *liar = caller_join(venue, "Liar", "");
    run(world, "give %d crowbar\ngive %d planks 50", (int)liar->body, (int)liar->body);
    Witness witness = {{.command = note_command}, liar->body, world->sim, 0};
    sim_observe(world->sim, &witness.observer);
    int sent = 0;
    for (Rulebook family = world->sim->rules; *family; family++)
        for (const CommandType *const *type = (*family)->requests; type && *type; type++)
            sent += send_lies(venue, liar, &stage, *type);
    venue_wait(venue, 5 * TICKS_PER_SECOND);
    sim_unobserve(world->sim, &witness.observer);
    assert_false(liar->ended);
    assert_int_equal(caller_count(liar, "being ignored"), 0);
    assert_true(caller_count(liar, "refusal: ") > sent / 2);
    assert_int_equal(witness.as_another, 0);
    run(&twin.world, "tick %d", (int)(world->sim->state.tick - twin.world.sim->state.tick));
    char *found = survey(&stage, world), *expected = survey(&twin, &twin.world);
    assert_string_equal(found, expected);

    // The same lie is a true order from someone who is there.
    EntityId wrench = (EntityId)json_object_get_int(
        json_object_array_get_idx(json_get(run(world, "find wrench"), "entities"), 0));
    Vec3 there = position_of(world, (int)wrench);
    run(world, "set %d {\"place\": {\"position\": [%g, 1, %g]}}", (int)liar->body, there.x,
        there.z);
    caller_request(liar, &order_command,
                   &(Order){.entity = stage.neighbour, .kind = ORDER_TAKE, .target = wrench});
    venue_wait(venue, 3);
    assert_true(items_within(world->sim, sim_find(world->sim, wrench), liar->body));
    free(found);
    free(expected);
    VEC_FREE(&stage.prizes);
    VEC_FREE(&twin.prizes);
    scenario_end(&twin.world);
    venue_end(venue);
}

static Scenario corridor(void) {
    Scenario world = scenario_start(NULL, "station");
    run(&world, "fill -2 0 -60 2 3 2 hull\nfill -1 1 -59 1 2 1 nothing\nair fill 0 1 0\n"
                "spawn spawn_point 0 1 0");
    return world;
}

TEST(no_verb_for_staff_runs_and_no_command_passes_for_a_request) {
    Venue *venue = venue_start(corridor(), "verbs", UNHINDERED);
    Caller *liar = caller_join(venue, "Host", "");
    const Verb *const *lists = server_services(venue->party->server)->verbs.items;
    int refused = 0;
    VERB_EACH (verb, lists) {
        if (verb->for_players)
            continue;
        char *line = string_format("\xef\xbb\xbf %s 1 1 1", verb->name);
        caller_send(liar, (Message){MESSAGE_LINE, .words = {slice_of(line)}});
        free(line);
        venue_wait(venue, ++refused % 8 == 0);
    }
    venue_wait(venue, 5);
    assert_int_equal(caller_count(liar, "only the host may use"), refused);
    assert_contains(caller_run(venue, liar, "who\nfill 0 0 0 0 0 0 nothing"), "too many arguments");
    caller_run(venue, liar, "quit");
    assert_true(liar->ended);
    assert_false(server_asked_to_quit(venue->party->server));

    const char *commands[] = {"fill", "set", "give", "walk", "join", "say", "call", "announce"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_non_null(rulebook_command(venue->party->world.sim->rules, slice_of(commands[i])));
        liar = caller_join(venue, "Liar", "");
        caller_send(liar, (Message){MESSAGE_REQUEST, .envelope = {slice_of(commands[i]), {"", 1}}});
        venue_wait(venue, 3);
        assert_contains(liar->heard.items, "goodbye: an unknown kind of request");
    }
    venue_end(venue);
}

// Requests make the server take the steps before them, which must not make those any cheaper.
TEST(no_pattern_of_steps_outruns_an_honest_player) {
    Venue *venue = venue_start(corridor(), "speed", "%s", "");
    Scenario *world = &venue->party->world;
    Caller *liar = caller_join(venue, "Liar", "");
    uint64_t began = world->sim->state.tick, number = 0;
    for (int round = 0; round < 5; round++) {
        for (int burst = 0; burst < 30; burst++) {
            caller_send(liar,
                        (Message){MESSAGE_INPUT, .input = {++number, 1, 1, 315, .run = true}});
            caller_request(liar, &order_command, &(Order){.kind = ORDER_SELECT});
        }
        venue_wait(venue, 10);
    }
    double honest = (double)(world->sim->state.tick - began) * TICK_SECONDS * world->sim->kind->run,
           gone = 0.5 - position_of(world, (int)liar->body).z;
    assert_false(liar->ended);
    assert_true(gone > honest / 2 && gone < honest * 1.05);
    for (int burst = 0; burst <= INPUT_WINDOW; burst++)
        caller_send(liar, (Message){MESSAGE_INPUT, .input = {++number, .forward = 1}});
    venue_wait(venue, 3);
    assert_contains(liar->heard.items, "goodbye: more steps than there has been time for");
    venue_end(venue);
}

static void flood(Caller *liar, int count) {
    for (int i = 0; i < count; i++) {
        caller_send(liar, (Message){MESSAGE_CHAT, .words = {slice_of("spam")}});
        caller_request(liar, &order_command, &(Order){.kind = ORDER_DROP});
    }
}

TEST(a_flood_gets_no_more_done_and_holds_up_only_its_sender) {
    Venue *venue = venue_start(corridor(), "floods", "%s", "");
    const Limits *limits = server_limits(venue->party->server);
    Caller *bystander = caller_join(venue, "Bo", ""), *liar = NULL;
    uint32_t began = server_counts(venue->party->server).ticks;
    int orders = 0;
    for (int visit = 0; visit < 4; visit++) {
        liar = caller_join(venue, "Liar", "");
        flood(liar, 200);
        venue_wait(venue, 8);
        orders += caller_count(liar, "refusal: Your hand is empty");
        assert_int_equal(caller_count(liar, "being ignored"), 1);
    }
    double seconds = (server_counts(venue->party->server).ticks - began) * TICK_SECONDS;
    assert_in_range(orders, limits->orders_saved,
                    limits->orders_saved + (int)(limits->orders_per_second * seconds));
    assert_in_range(caller_count(bystander, "said: spam"), limits->lines_saved,
                    limits->lines_saved + (int)(limits->lines_per_second * seconds));

    flood(liar, 20000);
    venue_wait(venue, 5);
    assert_contains(caller_run(venue, bystander, "who"), "Liar");
    VEC_EACH (peer, server_peers(venue->party->server))
        assert_true(evbuffer_get_length(bufferevent_get_input(link_stream((*peer)->link))) <
                    (size_t)2 * MESSAGE_BYTES_LIMIT);

    Caller *stranger = caller_dial(venue, "Liar");
    for (int i = 0; i < 100; i++)
        caller_send(stranger, (Message){MESSAGE_HELLO, .hello = {.protocol = PROTOCOL_VERSION}});
    venue_wait(venue, 5);
    assert_true(stranger->ended);
    assert_false(bystander->ended);
    venue_end(venue);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_request_reaches_other_peoples_things_or_through_a_wall_or_far_off),
        cmocka_unit_test(no_verb_for_staff_runs_and_no_command_passes_for_a_request),
        cmocka_unit_test(no_pattern_of_steps_outruns_an_honest_player),
        cmocka_unit_test(a_flood_gets_no_more_done_and_holds_up_only_its_sender),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
