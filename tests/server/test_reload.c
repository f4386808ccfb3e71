#include "base/os.h"
#include "rules/rules.h"
#include "sim/hash.h"
#include "support/party.h"

#include <stdio.h>

#define SCRIPT(reply)                                                                          \
    "perigee.verb('greet', '', function() perigee.store('n', (perigee.recall('n') or 0) + 1) " \
    "return " reply " end)"

static const char *title_seen(const Guest *guest, EntityId id) {
    const Sim *sim = guest->connection->sim;
    assert_present(sim_find(sim, id).slot);
    return sim_title(sim, sim_find(sim, id));
}

static void edit(Party *party, const char *name, const char *text) {
    test_file(name, text);
    party_wait(party, 1);
}

TEST(an_edit_reaches_every_player_within_a_second_keeps_the_world_and_replays) {
    test_file("mod/pack.json", "{\"name\": \"mod\"}");
    test_file("mod/entities/statue.json", "{\"inherits\": \"chair\", \"title\": \"Old\"}");
    test_file("mod/scripts/main.lua", SCRIPT("'hello'"));
    char *pack = (char *)test_path("mod");
    const char *recording = test_path("reload.rec"), *save = test_path("reload.save");
    Options options = {.world = "void", .packs = {&pack, 1, 1}, .record = recording};
    Host host;
    Error error;
    assert_ok(host_open(&host, &options, save, 0, &error), &error);
    Party *party =
        party_start((Scenario){.console = {.sim = host.sim, .admin = true}, .sim = host.sim}, 8);
    server_watch_packs(party->server, &host);
    Scenario *world = &party->world;
    run(world, "spawn statue 2 1 2\nfill 3 1 3 3 1 3 glass\ngreet");
    Guest *guest = party_join(party, "a.key", "Ada");
    run(world, "give %d steel 7", (int)guest->connection->self);

    // A new block and a new archetype move the numbers of others.
    test_file("mod/blocks/amber.json", "{\"inherits\": \"glass\"}");
    test_file("mod/entities/abacus.json", "{}");
    test_file("mod/scripts/main.lua", SCRIPT("'call ' .. perigee.recall('n')"));
    edit(party, "mod/entities/statue.json", "{\"inherits\": \"chair\", \"title\": \"New\"}");
    assert_string_equal(title_seen(guest, 1), "New");
    assert_string_equal(text_at(run(world, "fill 4 1 3 4 1 3 amber\ngreet"), "reply"), "call 2");
    assert_int_equal(guest->connection->belongings.count, 6); // the steel, and what they wear
    VEC_EACH (file, &guest->connection->content->files)
        assert_false(text_ends_with(file->path, ".lua"));

    const Content *good = host.sim->content;
    edit(party, "mod/entities/statue.json", "{\"inherits\": \"chiar\"}");
    remove(test_path("mod/entities/statue.json"));
    assert_false(host_reload(&host, &error));
    assert_contains(error.message, "entity 1 (statue) is in the world");
    test_file("mod/entities/statue.json", "{\"title\": \"Newer\"}");
    edit(party, "mod/scripts/main.lua", "end");
    assert_ptr_equal(host.sim->content, good);
    assert_string_equal(text_at(run(world, "greet"), "reply"), "call 3");
    edit(party, "mod/scripts/main.lua", SCRIPT("''"));
    assert_string_equal(title_seen(guest, 1), "Newer");
    guest->connection->controls.forward = 1;
    party_wait(party, 0.5);
    assert_true(!guest->ended && position_of(world, (int)guest->connection->self).z < 0);

    world->sim = NULL; // it is the host's
    party_end(party);
    uint64_t hash = sim_hash(host.sim);
    assert_ok(host_finish(&host, &error), &error);
    Strings packs = {0};
    Replay *replay = replay_open(recording, &packs, &error);
    Scenario again = scenario_of(replay_start(replay, game_rules, host.content, &error));
    while (replay_step(replay, again.sim, &error) == REPLAY_TICKED)
        continue;
    assert_int_equal(sim_hash(again.sim), hash);
    scenario_end(&again);
    replay_close(replay);
    strings_free(&packs);
    host_close(&host);
    options.record = NULL;
    assert_ok(host_open(&host, &options, save, 0, &error), &error);
    assert_int_equal(sim_hash(host.sim), hash);
    host_close(&host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_reaches_every_player_within_a_second_keeps_the_world_and_replays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
