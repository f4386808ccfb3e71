#include "store/save.h"

#include "base/os.h"
#include "base/workers.h"
#include "sim/worlds.h"
#include "store/batch.h"
#include "store/exchange.h"
#include "store/genesis.h"
#include "store/save_copy.h"
#include "store/sqlite.h"
#include "world/grid_codec.h"

#include <stdio.h>

#define STALE_SECONDS 10.0

struct Save {
    TableReader reader;
    char *place;
    Database *database;
    bool made, has_world;
    bool for_rounds;
    bool outdated; // all that the file holds is of the last round
    int version;   // of the file as it is now

    // For loading.
    Rulebook rules;
    const Content *content;
    WorldState origin;
    uint64_t latest;  // of the worlds' ticks
    EntityId highest; // of their numbers, and those of other servers
    Strings dormant;
    size_t left_out; // entities that could not be loaded

    Sim *sim; // the first
    Abroad abroad;
    Workers *writer;
    // Only the writer touches these while a commit is under way.
    VEC(Batch) batches;
    Exchange exchange;
    size_t followed; // how many batches have a world
    bool failed;     // the last commit
    bool overrun;    // it has given out entity numbers that were not its own
    Error error;

    bool counted;          // the last commit has been, in `health`
    bool put_off;          // another was due meanwhile
    double copied, stored; // when it began, and the last that succeeded
    SaveHealth health;
};

// Servers must be able to sign in before their first commit.
static bool open_shared(Save *save, Error *error) {
    Database *database = save->database;
    int64_t worlds = 0;
    bool ok = lease_await_turn(database, error) && tables_check(database, &save->version, error) &&
              (save->version || tables_create(database, error)) &&
              database_integer(database, "SELECT count(*) FROM worlds", NO_VALUES, &worlds, error);
    save->version = SAVE_VERSION;
    save->has_world = worlds > 0;
    return ok;
}

Save *save_open(const char *place, Error *error) {
    Save *save = NEW(Save);
    save->place = string_copy(place);
    bool missing = !database_is_url(place) && os_path_kind(place) == PATH_MISSING;
    Database *database = save->database = database_open(place, DATABASE_WRITE, error);
    if (!database || !(database->shared ? open_shared(save, error)
                                        : tables_check(database, &save->version, error))) {
        save_close(save);
        return NULL;
    }
    save->has_world |= !database->shared && save->version;
    save->made = missing;
    save->abroad.shared = database->shared;
    save->exchange = (Exchange){&save->abroad, .database = database};
    save->counted = save->health.working = true;
    save->stored = os_seconds();
    save->writer = workers_create_background();
    return save;
}

void save_close(Save *save) {
    if (!save)
        return;
    workers_destroy(save->writer);
    exchange_free(&save->exchange);
    database_close(save->database);
    if (save->made && !save->has_world)
        remove(save->place);
    VEC_EACH (batch, &save->batches)
        batch_free(batch);
    VEC_FREE(&save->batches);
    abroad_free(&save->abroad);
    strings_free(&save->dormant);
    free(save->place);
    free(save);
}

const char *save_name(const Save *save) {
    return save->database->name;
}

bool save_is_shared(const Save *save) {
    return save->database->shared;
}

static bool look(Save *save, Error *error) {
    bool ok = exchange_look(&save->exchange, save->version, error);
    exchange_unpack(&save->exchange);
    return ok;
}

// An empty save keeps other servers waiting until its first world is in it.
bool save_claim(Save *save, const Content *content, const Strings *worlds, const char *first,
                Error *error) {
    if (!save_is_shared(save))
        return !worlds->count || error_set(error, "--run is for a save in a --database");
    Lease *lease = save->exchange.lease =
        lease_take(save->database, (Claim){content, worlds, first}, error);
    if (!lease || !lease_grant_numbers(lease, &save->highest, error))
        return false;
    if (save->has_world)
        lease_end_turn(save->database);
    save->abroad.last_number = save->highest + NUMBERS_GRANTED;
    return look(save, error);
}

bool save_has_world(const Save *save) {
    return save->has_world;
}

const WorldState *save_origin(const Save *save) {
    return &save->origin;
}

static bool is_held(const Save *save, int64_t world) {
    const Holdings *holdings = &save->abroad.holdings;
    return !save_is_shared(save) ||
           (world <= (int64_t)holdings->count && holdings->items[world - 1].number == world &&
            holdings->items[world - 1].ours);
}

static void add_sim(Save *save, Sim *sim) {
    if (save->sim)
        worlds_add(save->sim, sim);
    else
        save->sim = sim;
}

// The save cannot be opened without its first world.
static bool load_world(TableReader *self, int64_t world, Slice text, Error *error) {
    Save *save = (Save *)self;
    Json *json = json_parse(text, error);
    if (!json)
        return database_damaged(save->database, "a world's row cannot be read", error);
    const char *given = json_object_get_string(json_get(json, "name"));
    Text name = {""};
    WorldState state = {0};
    bool ok = text_set(&name, slice_of(given ? given : ""), error) &&
              fields_from_json(&world_state_fields, &state, json, save->content->names,
                               (const char *const[]){"name", "rounds", NULL}, NULL, error);
    save->for_rounds |= json_get(json, "rounds") != NULL;
    save->latest = MAX(save->latest, state.tick);
    // A missing pack's world has numbers too, and they may be the highest.
    uint64_t last = json_object_get_uint64(json_get(json, "last_entity"));
    save->highest = MAX(save->highest, last < ENTITY_LIMIT && !save_is_shared(save) ? last : 0);
    json_object_put(json);
    if (world == 1 && !ok)
        return error_prefix(error, "%s: needs a pack that is not loaded: ", save_name(save));
    if (world == 1)
        save->origin = state;
    Batch batch = {.number = world};
    if (!ok && !save_is_shared(save)) {
        log_line("%s: the world %s needs a missing pack, and is kept for its return (%s)",
                 save_name(save), name.bytes, error->message);
        VEC_PUSH(&save->dormant, string_copy(name.bytes));
    } else if (ok && is_held(save, world)) {
        batch.sim = sim_create(save->rules, save->content, state);
        batch.sim->name = name;
        add_sim(save, batch.sim);
        save->followed++;
    }
    VEC_PUSH(&save->batches, batch);
    return true;
}

static bool load_blob(TableReader *self, int64_t world, StoredBlob blob, Slice plain,
                      Error *error) {
    const Save *save = (Save *)self;
    Sim *sim = save->batches.items[world - 1].sim;
    if (sim && blob.kind.size && !bulk_decode(sim, plain, error))
        return database_damaged(save->database, "its land, air or fluid cannot be read", error);
    return !sim || blob.kind.size || grid_decode(sim->grid, plain, error) ||
           database_damaged(save->database, "a chunk cannot be read", error);
}

static bool load_entity(TableReader *self, int64_t world, StoredEntity entity, Error *error) {
    (void)error;
    Save *save = (Save *)self;
    Sim *sim = save->batches.items[world - 1].sim;
    Error cause;
    if (sim && !stored_entity_restore(sim, entity, &cause) && !save->left_out++)
        log_line("%s: entities that need a missing pack are kept for its return (%s)",
                 save_name(save), cause.message);
    return true;
}

void save_adopt(Save *save, Sim *sim) {
    assert(!save_is_shared(save) || save->exchange.lease);
    save->sim = worlds_first(sim);
    sim->worlds->abroad = &save->abroad;
    VEC_EACH (batch, &save->batches)
        if (batch->sim)
            batch_watch(batch);
}

void save_dedicate_to_rounds(Save *save) {
    assert(!save->has_world);
    save->for_rounds = true;
}

bool save_is_for_rounds(const Save *save) {
    return save->for_rounds;
}

static void follow_new_worlds(Save *save) {
    for (const Sims *sims = &save->sim->worlds->sims; save->followed < sims->count;) {
        Batch batch = {.sim = sims->items[save->followed++],
                       .number = (int64_t)save->batches.count + 1,
                       .unnumbered = save_is_shared(save)};
        batch_watch(&batch);
        VEC_PUSH(&save->batches, batch);
    }
}

// For a server whose worlds are all yet to be made.
static Sim *make_own_world(const Save *save, Error *error) {
    const Holding *own = NULL;
    VEC_EACH (holding, &save->abroad.holdings)
        own = !own && holding->ours && !holding->number ? holding : own;
    NameId kind = 0;
    if (!own ||
        !content_require(save->content, KIND_WORLD, slice_of(own->name.bytes), &kind, error)) {
        database_damaged(save->database, "it holds no world for this server", error);
        return NULL;
    }
    WorldState state = save->origin;
    state.tick = save->latest;
    state.last_entity = save->highest;
    return genesis_from(save->rules, save->content, &state, slice_of(own->name.bytes), kind, error);
}

static bool read_all(Save *save, Error *error) {
    Database *database = save->database;
    save->reader = (TableReader){load_world, load_blob, load_entity};
    bool ok = database_begin_reading(database, error) &&
              tables_read_worlds(database, &save->reader, error) &&
              (save->origin.kind || database_damaged(database, "it holds no world", error));
    // One is behind if it has been dormant, or was run by another server.
    VEC_EACH (batch, &save->batches) {
        if (batch->sim) {
            batch->sim->state.tick = save->latest;
            batch->sim->state.last_entity = MAX(batch->sim->state.last_entity, save->highest);
        }
    }
    ok = ok && tables_read_contents(database, save->version, (int64_t)save->batches.count,
                                    &save->reader, error);
    return database_end(database, ok, error) && (save_is_shared(save) || look(save, error));
}

Sim *save_load(Save *save, Rulebook rules, const Content *content, Error *error) {
    save->rules = rules;
    save->content = content;
    if (!read_all(save, error)) {
        sim_destroy(save->sim);
        return save->sim = NULL;
    }
    Sim *first = save->sim ? save->sim : make_own_world(save, error);
    if (!first)
        return NULL;
    first->worlds->dormant = save->dormant;
    save->dormant = (Strings){0};
    save->abroad.seed = save->origin.seed;
    save_adopt(save, first);
    VEC_EACH (batch, &save->batches) {
        if (!batch->sim)
            continue;
        batch_forget_changes(batch);
        // Format 1 has no air and no power grid, so it gets them as a map does.
        if (save->version == 1)
            sim_begin(batch->sim);
        sim_settle(batch->sim);
        worlds_share_numbers(batch->sim);
    }
    return first;
}

static bool write_world(Save *save, Batch *batch, Error *error) {
    return (!batch->unnumbered ||
            lease_number_world(save->exchange.lease, batch->name.bytes, &batch->number, error)) &&
           batch_write(batch, save->database, save->for_rounds, error);
}

static void commit(void *context, size_t index, int worker) {
    (void)index, (void)worker;
    Save *save = context;
    Database *database = save->database;
    Error *error = &save->error;
    bool ok = (!save->overrun || error_set(error, "%s: this server has used up its entity numbers",
                                           database->name)) &&
              exchange_begin(&save->exchange, error) &&
              (save->version == SAVE_VERSION || tables_create(database, error)) &&
              (!save->outdated || tables_empty(database, error));
    VEC_EACH (batch, &save->batches)
        ok = ok && (!batch->sim || write_world(save, batch, error));
    save->failed = !database_end(database, ok, error);
    if (save->failed)
        return;
    exchange_committed(&save->exchange);
    VEC_EACH (batch, &save->batches)
        batch->unnumbered = false;
    if (database->shared && !save->has_world)
        lease_end_turn(database);
    save->has_world = true;
    save->outdated = false;
    save->version = SAVE_VERSION;
    if (database->shared)
        exchange_look(&save->exchange, SAVE_VERSION, error);
}

// No commit may be under way.
static void count_commit(Save *save) {
    if (save->counted)
        return;
    save->counted = true;
    save->health.working = !save->failed;
    save->health.commits += !save->failed;
    save->health.failures += save->failed;
    save->stored = save->failed ? save->stored : save->copied;
    if (!save_is_shared(save))
        return;
    save->health.lost = save->overrun || lease_is_lost(save->exchange.lease);
    exchange_unpack(&save->exchange);
}

SaveHealth save_health(Save *save) {
    if (!workers_busy(save->writer))
        count_commit(save);
    SaveHealth health = save->health;
    health.age = os_seconds() - save->stored;
    health.working &= health.age < STALE_SECONDS;
    return health;
}

void save_wait(Save *save) {
    workers_wait(save->writer);
}

void save_start_over(Save *save) {
    assert(save->for_rounds);
    count_commit(save);
    save->outdated = true;
    save->failed = false; // what that commit lacked is no longer wanted
    save_adopt(save, save->sim);
}

// Puts back the marks of a commit that failed.
static bool collect(Save *save, Error *error) {
    count_commit(save);
    if (!save->failed)
        return true;
    save->failed = false;
    VEC_EACH (batch, &save->batches)
        if (batch->sim)
            batch_mark_again(batch);
    return error_set(error, "could not save: %s", save->error.message);
}

static void start_commit(Save *save) {
    follow_new_worlds(save);
    VEC_EACH (batch, &save->batches)
        if (batch->sim)
            batch_copy_changes(batch);
    exchange_pack(&save->exchange);
    save->overrun |=
        save_is_shared(save) && save->sim->state.last_entity > save->abroad.last_number;
    save->counted = save->put_off = false;
    save->copied = os_seconds();
    workers_start(save->writer, commit, save, 1);
}

bool save_begin(Save *save, Error *error) {
    save->put_off = workers_busy(save->writer);
    if (save->put_off)
        return true;
    bool ok = collect(save, error);
    start_commit(save);
    return ok;
}

void save_keep_up(Save *save) {
    if (workers_busy(save->writer))
        return;
    count_commit(save);
    if (!save->failed && (save->put_off || save->abroad.urgent))
        start_commit(save);
}

bool save_flush(Save *save, Error *error) {
    workers_wait(save->writer);
    collect(save, error);
    start_commit(save);
    workers_wait(save->writer);
    return collect(save, error);
}

bool save_back_up(const Save *save, const char *path, Error *error) {
    return save_is_shared(save) ? save_copy_rows(save->place, path, error)
                                : sqlite_back_up(save->database, path, error);
}
