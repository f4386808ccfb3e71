// Whoever is the traitor, every other client must be sent the very same bytes.
#include "rules/plots/announcements.h"
#include "rules/shift/shift.h"
#include "rules/shift/verdict.h"
#include "support/party.h"
#include "support/station.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>

typedef enum { ANN, BOB, THE_NPC, SUSPECT_COUNT } Suspect;

typedef struct {
    Party *party;
    Guest *guests[2];
    int bodies[SUSPECT_COUNT];
    int shift;
    Guest *watcher;
    Buffer early, late; // all that two others have been sent
} Game;

static void keep_bytes(struct evbuffer *input, const struct evbuffer_cb_info *change, void *kept) {
    size_t size = evbuffer_get_length(input);
    if (change->n_added)
        buffer_append(kept, evbuffer_pullup(input, -1) + size - change->n_added, change->n_added);
}

static void employ(Game *game, int body) {
    run(&game->party->world, "set %d {\"employee\": {\"job\": \"cook\"}}", body);
}

// It listens from before the welcome.
static void tap_newcomer(Game *game, Buffer *kept) {
    Party *party = game->party;
    Link *link = party_dial(party, "late.key", listener_port(party->listener));
    evbuffer_add_cb(bufferevent_get_input(link_stream(link)), keep_bytes, kept);
    party->guests[party->guest_count++] =
        (Guest){.connection =
                    connection_create(link, test_content(), "Dee", party->guests->connection->now),
                .relay = relay_create(party->network, listener_port(party->listener))};
}

static void game_start(Game *game) {
    Scenario room = two_rooms(NULL);
    spawn(&room, "spawn_point 3 1 3");
    game->bodies[THE_NPC] = spawn(&room, "npc 8 1 8 {'employee': {'job': 'cook'}}");
    game->shift = spawn(&room, "shift 0 0 0 {'shift': {'phase': 'work'}}");
    game->party = party_start(room, 8);
    game->guests[ANN] = party_join(game->party, "ann.key", "Ann");
    game->guests[BOB] = party_join(game->party, "bob.key", "Bob");
    game->watcher = party_join(game->party, "cy.key", "Cy");
    for (Suspect who = ANN; who <= BOB; who++)
        employ(game, game->bodies[who] = (int)game->guests[who]->connection->self);
    employ(game, (int)game->watcher->connection->self);
    party_wait(game->party, 1.5);
    evbuffer_add_cb(bufferevent_get_input(link_stream(game->watcher->connection->link)), keep_bytes,
                    &game->early);
}

static const Verdict *verdict_under(const Guest *guest, const char *heading) {
    const Verdict *verdict = NULL;
    for (size_t i = 0; (verdict = connection_brief(guest->connection, &verdict_fields, i)); i++)
        if (strcmp(verdict->heading.bytes, heading) == 0)
            break;
    return verdict;
}

static bool was_told(const Guest *guest) {
    VEC_EACH (tiding, &guest->connection->news)
        if (tiding->type == &announcement_fields &&
            strstr(((const Announcement *)&tiding->record)->title.bytes, "traitor"))
            return true;
    return false;
}

static void play(Game *game, Suspect traitor) {
    game_start(game);
    run(&game->party->world, "traitor %d", game->bodies[traitor]);
    party_wait(game->party, 1.5);
    tap_newcomer(game, &game->late);
    game->guests[ANN]->connection->controls.forward = 1;
    party_wait(game->party, 2);
    for (Suspect who = ANN; who <= BOB; who++) {
        assert_int_equal(was_told(game->guests[who]), who == traitor);
        assert_int_equal(verdict_under(game->guests[who], "Your secret objectives") != NULL,
                         who == traitor);
    }
    assert_non_null(verdict_under(game->watcher, "Goals"));
    party_end(game->party);
}

static void assert_same(const Buffer *one, const Buffer *other) {
    assert_true(one->count > 1000);
    assert_int_equal(one->count, other->count);
    assert_memory_equal(one->items, other->items, one->count);
}

TEST(others_are_sent_the_same_bytes_whoever_it_is) {
    Game games[SUSPECT_COUNT] = {0};
    for (Suspect traitor = ANN; traitor < SUSPECT_COUNT; traitor++) {
        play(&games[traitor], traitor);
        assert_same(&games[ANN].early, &games[traitor].early);
        assert_same(&games[ANN].late, &games[traitor].late);
    }
    for (Suspect traitor = ANN; traitor < SUSPECT_COUNT; traitor++) {
        VEC_FREE(&games[traitor].early);
        VEC_FREE(&games[traitor].late);
    }
}

// A traitor's have the same title as an innocent one, and a name that would give them away.
TEST(no_component_shows_the_name_of_a_duty) {
    const Schema *schema = &test_content()->schema;
    int secrets = 0;
    for (ComponentId id = 0; id < schema->component_count; id++) {
        const FieldTable *table = schema->components[id];
        for (uint32_t i = 0; i < table->count; i++) {
            const Field *field = &table->fields[i];
            assert_true(field->kind != KIND_DUTY || field->secret);
            secrets += field->kind == KIND_DUTY;
        }
    }
    assert_true(secrets > 0);
}

TEST(a_player_cannot_ask_and_the_summary_tells_everyone) {
    Game game = {0};
    game_start(&game);
    run(&game.party->world, "traitor %d", game.bodies[BOB]);
    free(guest_heard(game.watcher));
    connection_send(game.watcher->connection, MESSAGE_LINE, slice_of("traitor"));
    party_wait(game.party, 0.5);
    char *answer = guest_heard(game.watcher);
    assert_contains(answer, "only the host");
    free(answer);
    assert_null(verdict_under(game.watcher, "The traitor"));

    run(&game.party->world, "round end");
    party_wait(game.party, 0.5);
    const Verdict *verdict = verdict_under(game.watcher, "The traitor");
    assert_present(verdict);
    assert_string_equal(verdict->text.bytes, "Bob (Cook)");
    assert_string_equal(verdict->figure.bytes, "failed");
    party_end(game.party);
    VEC_FREE(&game.early);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(others_are_sent_the_same_bytes_whoever_it_is),
        cmocka_unit_test(no_component_shows_the_name_of_a_duty),
        cmocka_unit_test(a_player_cannot_ask_and_the_summary_tells_everyone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
