// Real servers are killed at random moments, while real clients move items between their hands,
// their toolboxes, the floor and two worlds. With the arguments KILLS CLIENTS SEED it is the long
// run of scripts/crashes, which also holds each kill to losing under a second.
#include "base/random.h"
#include "rules/items/items.h"
#include "rules/rules.h"
#include "sim/players.h"
#include "sim/worlds.h"
#include "store/abroad.h"
#include "store/ferry.h"
#include "store/save_copy.h"
#include "support/cluster.h"
#include "support/program.h"
#include "support/roamer.h"
#include "support/voyage.h"

#include <inttypes.h>
#include <stdio.h>

enum { KILL_LIMIT = 10000, CLIENT_LIMIT = 256, STEEL_EACH = 40 };
#define CLOCK_SECONDS 0.01

static const char *const world_names[] = {"station", "planet"};
static int kills = 1, client_count = 3;
static bool timed;
static Random dice = 1;

typedef struct {
    Program *program;
    char address[32];
    const char *only; // the world that it runs, or NULL for both
} Runner;

typedef struct {
    const char *file, *url; // the second is NULL unless there are two servers
    Runner runners[2];
    size_t runner_count;
    Network *network;
    Roamer *clients;
    EntityId bodies[CLIENT_LIMIT];
    EntityIds tools; // each must exist once; steel, which is split and joined, is counted
    int64_t steel;
    EntityId clocks[2]; // their names are set to the time, so a save says how old it is
    int helm, lander;
    double began;

    double losses[KILL_LIMIT];
    int checks, changed, crossings, hot_journals, shortfalls;
    uint64_t arrangement;
} Trial;

static double roll(void) {
    return random_real(&dice);
}

static size_t pick(size_t count) {
    return (size_t)(roll() * (double)count);
}

static void start_runner(const Trial *trial, Runner *runner) {
    if (trial->url) // a database takes a moment to notice that a server has died
        AWAIT(cluster_ask(trial->url,
                          "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
                          " AND backend_type = 'client backend'") <= 2);
    runner->program = program_serve(
        trial->url ? WORDS("--database", trial->url, "--run", runner->only, "--events", "off")
                   : WORDS(trial->file, "--events", "off"),
        runner->address);
}

static void kill_runner(Runner *runner) {
    process_stop(&runner->program->process, true);
    if (program_finish(runner->program) != -1)
        fail_msg("it had ended by itself: %s", runner->program->printed.items);
    runner->program = NULL;
}

// A server refuses what is about a world or an entity that it does not have.
static void order(const Trial *trial, size_t world, const char *line) {
    const Runner *runner = &trial->runners[trial->url ? world : 0];
    char *lines = string_format("world %s\n%s\n", world_names[world], line);
    if (runner->program)
        process_write(&runner->program->process, slice_of(lines));
    free(lines);
}

static void use_hands(Connection *connection) {
    size_t carried = connection->belongings.count;
    const Belonging *item = carried ? &connection->belongings.items[pick(carried)] : NULL;
    double choice = roll();
    if (item && choice < 0.15) {
        connection_order(
            connection,
            (Order){.kind = ORDER_DROP, .target = item->item, .amount = item->amount > 9 ? 9 : 0});
    } else if (item && choice < 0.6) {
        const Belonging *beside = &connection->belongings.items[pick(carried)];
        connection_order(connection, (Order){.kind = ORDER_MOVE,
                                             .target = item->item,
                                             .holder = beside->holder,
                                             .slot = (int32_t)pick(HOTBAR_SLOTS),
                                             .amount = (int32_t)pick((size_t)item->amount)});
    } else {
        Entities *entities = connection->sim->entities;
        Order take = {.kind = ORDER_TAKE};
        size_t near = 0;
        for (Cursor each = entities_with(entities, &item_fields); cursor_next(&each);)
            if (vec3_distance(place_of(entities, each.entity)->position,
                              connection->own_place.position) < 2.5 &&
                !pick(++near))
                take.target = each.entity.id;
        connection_order(connection, take);
    }
}

// Returns how many clients are in a world.
static int play_frame(Trial *trial) {
    int playing = 0;
    char line[128];
    for (size_t world = 0; world < 2; world++) {
        snprintf(line, sizeof line, "set %" PRIu64 " {\"label\": {\"name\": \"%.4f\"}}",
                 trial->clocks[world], os_seconds() - trial->began);
        order(trial, world, line);
        snprintf(line, sizeof line, "travel %" PRIu64 " %s",
                 trial->bodies[pick((size_t)client_count)], world_names[!world]);
        if (roll() < 0.05)
            order(trial, world, line);
        snprintf(line, sizeof line, "send %d use", world ? trial->lander : trial->helm);
        if (roll() < 0.003)
            order(trial, world, line);
    }
    for (Roamer *client = trial->clients; client < trial->clients + client_count; client++) {
        if (!roamer_update(client))
            continue;
        playing++;
        Connection *connection = client->connection;
        connection->controls = (Controls){.forward = 0.3, .yaw = fmod(os_seconds() * 200, 360)};
        connection_forget_heard(connection);
        tidings_clear(&connection->news);
        if (roll() < 0.1)
            use_hands(connection);
    }
    for (Runner *runner = trial->runners; runner < trial->runners + trial->runner_count; runner++) {
        if (!runner->program)
            continue;
        Buffer *printed = &runner->program->printed;
        printed->count = printed->count > 1 << 16 ? 0 : printed->count;
        for (size_t had = SIZE_MAX; had != printed->count;) {
            had = printed->count;
            if (!process_read(&runner->program->process, printed, 0))
                fail_msg("a server has ended: %s", printed->items);
        }
    }
    return playing;
}

static void play(Trial *trial, double least, double most) {
    double seconds = (least + roll() * (most - least)) * (timed ? 1 : 0.5);
    for (double end = os_seconds() + seconds; os_seconds() < end;) {
        play_frame(trial);
        os_sleep(CLOCK_SECONDS);
    }
}

static int64_t count_steel(const Sim *any) {
    int64_t total = 0;
    VEC_EACH (world, worlds_of(any))
        for (Cursor each = entities_with((*world)->entities, &item_fields); cursor_next(&each);)
            if (strcmp(content_name(any->content, KIND_ARCHETYPE, each.entity.slot->archetype),
                       "steel") == 0)
                total += item_of((*world)->entities, each.entity)->amount;
    return total;
}

// Every client has a body with a toolbox and some steel, and the shuttle has its cargo.
static void prepare_save(Trial *trial) {
    Host host;
    Error error;
    Scenario world = voyage_open(&host, &(Options){0}, trial->file);
    voyage_dismiss_crew(&world);
    EntityId before = host.sim->state.last_entity;
    voyage_load_cargo(&world);
    trial->helm = voyage_find(&world, "shuttle/helm");
    for (int i = 0; i < client_count; i++) {
        Fingerprint key = identity_fingerprint(trial->clients[i].entrance.identity);
        Join join = {slice_of(key.digits), slice_of(trial->clients[i].name)};
        assert_ok(submit_join(host.sim, join, &trial->bodies[i], &error), &error);
        run(&world, "give %" PRIu64 " toolbox 1\ngive %" PRIu64 " steel %d", trial->bodies[i],
            trial->bodies[i], STEEL_EACH);
    }
    for (Cursor each = entities_with(host.sim->entities, &item_fields); cursor_next(&each);)
        if (each.entity.id > before && item_of(host.sim->entities, each.entity)->stack == 1)
            VEC_PUSH(&trial->tools, each.entity.id);
    for (size_t i = 0; i < 2; i++) {
        run(&world, "world %s", world_names[i]);
        trial->clocks[i] =
            (EntityId)spawn(&world, "notes/story 0 1 0 {\"label\": {\"name\": \"0\"}}");
    }
    trial->lander = voyage_find(&world, "shuttle/lander_helm");
    trial->steel = count_steel(host.sim);
    voyage_close(&host, &world);
}

static Trial *start_trial(const char *name, bool shared) {
    Trial *trial = NEW(Trial);
    *trial = (Trial){test_path(name),
                     shared ? cluster_database() : NULL,
                     .runner_count = shared ? 2 : 1,
                     .network = network_create(),
                     .clients = NEW_ARRAY(Roamer, (size_t)client_count),
                     .began = os_seconds()};
    for (int i = 0; i < client_count; i++) {
        char player[32];
        snprintf(player, sizeof player, "Player %d", i + 1);
        roamer_start(&trial->clients[i], trial->network, player, "127.0.0.1");
    }
    prepare_save(trial);
    Error error;
    assert_ok(!shared || save_copy(trial->file, trial->url, &error), &error);
    for (size_t i = 0; i <= shared; i++) {
        trial->runners[i].only = world_names[i];
        start_runner(trial, &trial->runners[i]);
    }
    for (int i = 0; i < client_count; i++)
        roamer_redial(&trial->clients[i], trial->runners[shared ? i % 2 : 0].address);
    return trial;
}

static void check_things(const Trial *trial, Sim *sim) {
    assert_int_equal(sim->worlds->abroad->coming.count,
                     0); // or it is of something that is here too
    VEC_EACH (tool, &trial->tools)
        voyage_world_of(sim, (int)*tool);
    assert_int_equal(count_steel(sim), trial->steel);
    int players = 0;
    VEC_EACH (world, worlds_of(sim))
        for (Cursor each = entities_with((*world)->entities, &player_fields); cursor_next(&each);)
            players++;
    assert_int_equal(players, client_count);
}

// Between commits, the journal begins with zeros.
static bool is_committing(const Trial *trial) {
    char *path = string_format("%s-journal", trial->file);
    FILE *journal = fopen(path, "rb");
    bool hot = journal && getc(journal) > 0;
    if (journal)
        fclose(journal);
    free(path);
    return hot;
}

// Opens the save as it now is. Returns how long before `moment` that world was last stored.
static double check_save(Trial *trial, size_t world, double moment) {
    Error error;
    trial->hot_journals += !trial->url && is_committing(trial);
    if (trial->url) {
        assert_int_equal(remove(trial->file), 0);
        assert_ok(save_copy(trial->url, trial->file, &error), &error);
    }
    Save *save = save_open(trial->file, &error);
    Sim *sim = save ? save_load(save, game_rules, test_content(), &error) : NULL;
    assert_ok(sim, &error);
    VEC_EACH (crossing, &sim->worlds->abroad->coming)
        trial->crossings += crossing->manifest.count > 0;
    ferry_start(sim);
    check_things(trial, sim);
    uint64_t arrangement = voyage_census(sim);
    trial->changed += arrangement != trial->arrangement;
    trial->arrangement = arrangement;
    const Sim *holder = worlds_holding(sim, trial->clocks[world]);
    double stored = strtod(sim_title(holder, sim_find(holder, trial->clocks[world])), NULL);
    save_close(save);
    sim_destroy(sim);
    return moment - trial->began - stored;
}

// `trouble` is when saving became impossible, or 0. Loss is counted up to then.
static void kill_and_check(Trial *trial, size_t world, double trouble) {
    double moment = os_seconds();
    kill_runner(&trial->runners[world]);
    if (trial->url && trouble > 0)
        cluster_start();
    trial->losses[trial->checks++] = check_save(trial, world, trouble > 0 ? trouble : moment);
}

static int compare_reals(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static void report(Trial *trial, const char *what) {
    int transfers = 0;
    for (int i = 0; i < client_count; i++) {
        transfers += trial->clients[i].transfers;
        trial->clients[i].transfers = 0;
    }
    qsort(trial->losses, (size_t)trial->checks, sizeof(double), compare_reals);
    double worst = trial->losses[trial->checks - 1];
    print_message(
        "%s: %d kills; lost %.2f s at the median and %.2f s at most; %zu tools and %" PRId64
        " steel each time; rearranged %d times; %d commits cut short, %d crossings under way, %d "
        "transfers\n",
        what, trial->checks, trial->losses[trial->checks / 2], worst, trial->tools.count,
        trial->steel, trial->changed, trial->hot_journals, trial->crossings, transfers);
    trial->shortfalls += timed && (worst >= 1 || trial->changed <= trial->checks / 2);
    trial->checks = trial->changed = trial->hot_journals = trial->crossings = 0;
}

static void end_trial(Trial *trial) {
    for (int i = 0; i < client_count; i++)
        roamer_end(&trial->clients[i]);
    for (size_t i = 0; i < trial->runner_count; i++)
        if (trial->runners[i].program)
            kill_runner(&trial->runners[i]);
    assert_int_equal(trial->shortfalls, 0);
    network_destroy(trial->network);
    VEC_FREE(&trial->tools);
    free(trial->clients);
    free(trial);
}

// Returns at a random moment after most of the clients have come back.
static void resume(Trial *trial) {
    for (size_t i = 0; i < trial->runner_count; i++)
        if (!trial->runners[i].program)
            start_runner(trial, &trial->runners[i]);
    AWAIT(play_frame(trial) > client_count * 2 / 3);
    play(trial, 0.5, 1.5);
}

static void kill_one(Trial *trial) {
    for (int kill = 0; kill < kills; kill++) {
        resume(trial);
        // Chance alone would seldom hit a commit, so every other kill looks out for one.
        for (int look = 0; kill % 2 == 0 && look < 5000 && !is_committing(trial); look++) {
            if (look % 50 == 0)
                play_frame(trial);
            os_sleep(0.0001);
        }
        kill_and_check(trial, 0, 0);
    }
    report(trial, "file");
}

static void limit_files(const Runner *runner, const char *bytes) {
    char id[32], limit[64];
    snprintf(id, sizeof id, "%d", runner->program->process.id);
    snprintf(limit, sizeof limit, "--fsize=%s:", bytes);
    program_run(WORDS("prlimit", "--pid", id, limit), "", 0);
}

// No write may go past a random point of any file, not even one that undoes a commit.
static void fill_disk(Trial *trial) {
    for (int kill = 0; kill < MAX(kills / 4, 1); kill++) {
        char bytes[32];
        snprintf(bytes, sizeof bytes, "%.0f", roll() * (double)os_file_size(trial->file) / 2);
        resume(trial);
        double filled = os_seconds();
        limit_files(&trial->runners[0], bytes);
        play(trial, 0.6, 1.2);
        if (kill % 2 == 0) {
            limit_files(&trial->runners[0], "unlimited");
            play(trial, 0.8, 1.3);
        }
        kill_and_check(trial, 0, kill % 2 ? filled : 0);
    }
    report(trial, "full disk");
}

static void kill_either(Trial *trial) {
    for (int kill = 0; kill < kills; kill++) {
        resume(trial);
        kill_and_check(trial, pick(2), 0);
    }
    report(trial, "two servers");
}

static void crash_database(Trial *trial) {
    for (int kill = 0; kill < MAX(kills / 4, 1); kill++) {
        resume(trial);
        double crashed = os_seconds();
        cluster_crash();
        play(trial, 0.3, 1);
        if (kill % 2 == 0) {
            cluster_start();
            play(trial, 1.3, 1.8);
        }
        kill_and_check(trial, pick(2), kill % 2 ? crashed : 0);
    }
    report(trial, "database crash");
}

TEST(a_server_with_a_file_is_killed_and_its_disk_fills) {
    Trial *trial = start_trial("alone.save", false);
    kill_one(trial);
    fill_disk(trial);
    end_trial(trial);
}

TEST(two_servers_are_killed_as_they_hand_players_over_and_their_database_crashes) {
    Trial *trial = start_trial("pair.save", true);
    kill_either(trial);
    crash_database(trial);
    end_trial(trial);
}

int main(int count, char **arguments) {
    int64_t numbers[3] = {kills, client_count, 1};
    const int64_t limits[3] = {KILL_LIMIT, CLIENT_LIMIT, INT64_MAX};
    for (int i = 1; i < count; i++) {
        Error error = {"usage: app_crashes [KILLS [CLIENTS [SEED]]]"};
        if (i > 3 ||
            !text_to_integer(slice_of(arguments[i]), 1, limits[i - 1], &numbers[i - 1], &error)) {
            log_line("%s", error.message);
            return 2;
        }
    }
    timed = count > 1;
    cluster_flushes = timed;
    kills = (int)numbers[0];
    client_count = (int)numbers[1];
    dice = (Random)numbers[2];
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_server_with_a_file_is_killed_and_its_disk_fills),
        cmocka_unit_test(
            two_servers_are_killed_as_they_hand_players_over_and_their_database_crashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
