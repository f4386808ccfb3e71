#include "store/lease.h"

#include "base/os.h"
#include "rules/missions/missions.h"
#include "store/postgres.h"

// A server holds a lock with its own number for as long as it is connected.
#define LOCK_OF(server)                                                                \
    "FROM pg_locks WHERE locktype = 'advisory' AND granted AND objsubid = 1"           \
    " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())" \
    " AND (classid::bigint << 32 | objid::bigint) = " server
#define IS_RUNNING "EXISTS (SELECT " LOCK_OF("servers.server") ")"
#define TURN_LOCK "(1347572549, 1)"
#define NUMBERING_LOCK "(1347572549, 2)"

struct Lease {
    Database *database;
    int64_t server;
    VEC(int64_t) locks;
    int64_t landed;   // commits that are known to be in the database
    EntityId highest; // of the entity numbers in the save, at the start
    const char *lost; // why; or NULL
};

// A world that might be claimed.
typedef struct {
    Text name;
    int64_t number;
    bool usable;  // its pack is loaded
    bool grouped; // it is a mission's, or has a mission board
    bool named, taken;
} Candidate;

typedef struct {
    TableReader reader;
    const Content *content; // or NULL
    VEC(Candidate) worlds;
    EntityId highest;
} Inventory;

static const char *text_in(const Json *json, const char *key) {
    const char *text = json ? json_object_get_string(json_get(json, key)) : NULL;
    return text ? text : "";
}

static bool list_world(TableReader *self, int64_t world, Slice state, Error *error) {
    Inventory *inventory = (Inventory *)self;
    const Content *content = inventory->content;
    Json *json = json_parse(state, error);
    Slice kind = slice_of(text_in(json, "kind")), name = slice_of(text_in(json, "name"));
    Candidate found = {.number = world,
                       .usable = content && (world == 1 || names_find(&content->names[KIND_WORLD],
                                                                      kind, &(NameId){0})),
                       .grouped = content && abroad_is_mission(content, kind)};
    bool ok = json && text_set(&found.name, name.size ? name : kind, error);
    if (ok)
        inventory->highest =
            MAX(inventory->highest, json_object_get_uint64(json_get(json, "last_entity")));
    VEC_PUSH(&inventory->worlds, found);
    json_object_put(json);
    return ok;
}

static bool note_board(void *context, const Tuple *row, Error *error) {
    (void)error;
    const Inventory *inventory = context;
    NameId archetype = 0;
    if (names_find(&inventory->content->names[KIND_ARCHETYPE], row->of[1].bytes, &archetype) &&
        archetype_component(inventory->content, archetype, &mission_board_fields))
        VEC_EACH (world, &inventory->worlds)
            world->grouped |= world->number == row->of[0].integer;
    return true;
}

static Candidate *find(const Inventory *inventory, const char *name) {
    VEC_EACH (world, &inventory->worlds)
        if (text_is(slice_of(name), world->name.bytes))
            return world;
    return NULL;
}

// The worlds that exist, and those that would be made when first needed.
static bool take_stock(Database *database, Inventory *inventory, Error *error) {
    if (!tables_read_worlds(database, &inventory->reader, error) ||
        !database_query(database, "SELECT DISTINCT world, archetype FROM entities", NO_VALUES,
                        note_board, inventory, error))
        return false;
    const Names *kinds = &inventory->content->names[KIND_WORLD];
    for (NameId id = 1; id < names_count(kinds); id++) {
        Candidate unmade = {.usable = true};
        Slice name = slice_of(names_text(kinds, id));
        if (!find(inventory, name.bytes) && !abroad_is_mission(inventory->content, name) &&
            text_set(&unmade.name, name, error))
            VEC_PUSH(&inventory->worlds, unmade);
    }
    return true;
}

static bool choose(const Inventory *inventory, const char *name, Error *error) {
    Candidate *chosen = find(inventory, name);
    if (!chosen && abroad_is_mission(inventory->content, slice_of(name)))
        return error_set(error, "the world %s is a mission's, and is run with its harbour", name);
    Guess guess = {.typed = slice_of(name)};
    VEC_EACH (world, &inventory->worlds) {
        guess_offer(&guess, world->name.bytes);
        world->named |=
            world == chosen || (chosen && chosen->grouped && world->grouped && world->usable);
    }
    if (!chosen)
        guess_report(&guess, "world", error);
    return chosen && (chosen->usable ||
                      error_set(error, "the world %s needs a pack that is not loaded", name));
}

static int64_t lock_for(const char *name) {
    return (int64_t)(names_key(slice_of(name)).low >> 1);
}

static bool try_lock(const Lease *lease, int64_t lock, bool *got, Error *error) {
    int64_t answer = 0;
    bool ok = database_integer(lease->database, "SELECT pg_try_advisory_lock($1)",
                               VALUES(integer_value(lock)), &answer, error);
    *got = answer;
    return ok;
}

static bool add_lock(Lease *lease, int64_t lock, bool *got, Error *error) {
    *got = false;
    VEC_EACH (held, &lease->locks)
        *got |= *held == lock;
    if (*got)
        return true;
    if (!try_lock(lease, lock, got, error))
        return false;
    if (*got)
        VEC_PUSH(&lease->locks, lock);
    return true;
}

// The harbour and its missions are taken all together, or not at all.
static bool lock_group(Lease *lease, const Inventory *inventory, bool *got, Error *error) {
    size_t before = lease->locks.count;
    bool ok = *got = true;
    VEC_EACH (world, &inventory->worlds)
        if (ok && *got && world->grouped && world->usable)
            ok = add_lock(lease, lock_for(world->name.bytes), got, error);
    for (; ok && !*got && lease->locks.count > before; lease->locks.count--)
        ok = database_integer(lease->database, "SELECT pg_advisory_unlock($1)",
                              VALUES(integer_value(lease->locks.items[lease->locks.count - 1])),
                              &(int64_t){0}, error);
    return ok;
}

static bool lock_worlds(Lease *lease, const Inventory *inventory, bool all, Error *error) {
    bool any = false;
    VEC_EACH (world, &inventory->worlds) {
        if (!world->usable || !(all || world->named))
            continue;
        if (!(world->grouped ? lock_group(lease, inventory, &world->taken, error)
                             : add_lock(lease, lock_for(world->name.bytes), &world->taken, error)))
            return false;
        if (world->named && !world->taken)
            return error_set(error, "%s: another server %s the world %s", lease->database->name,
                             world->number ? "runs" : "was started without --run, and so holds",
                             world->name.bytes);
        any |= world->taken && (world->number || world->named);
    }
    return any ||
           error_set(error, "%s: other servers run every world that it has", lease->database->name);
}

// With no other server left, entity numbers go on from the highest in use.
static bool sign(const Lease *lease, const Inventory *inventory, Error *error) {
    Database *database = lease->database;
    Value server = integer_value(lease->server);
    bool ok = database_execute(database, "BEGIN", error);
    VEC_EACH (world, &inventory->worlds) {
        Value name = text_value(slice_of(world->name.bytes));
        ok = ok &&
             (!world->taken ||
              (database_write(
                   database,
                   "DELETE FROM servers WHERE server IN (SELECT server FROM holds WHERE name = $1)",
                   VALUES(name), error) &&
               database_write(database,
                              "INSERT INTO holds VALUES ($1, $2, nullif($3, 0)) ON CONFLICT (name)"
                              " DO UPDATE SET server = $2, world = nullif($3, 0)",
                              VALUES(name, server, integer_value(world->number)), error)));
    }
    ok = ok &&
         database_execute(database,
                          "UPDATE save SET numbers = 0 WHERE NOT EXISTS (SELECT FROM servers)",
                          error) &&
         database_write(database, "INSERT INTO servers VALUES ($1, 0, now(), '', '')",
                        VALUES(server), error);
    return database_end(database, ok, error);
}

// A database that has just started has no locks. Servers that were running get time to come back.
bool lease_await_turn(Database *database, Error *error) {
    int64_t signed_before = 0;
    return database_execute(database, "SELECT pg_advisory_lock" TURN_LOCK, error) &&
           database_integer(database, "SELECT to_regclass('perigee.servers') IS NOT NULL",
                            NO_VALUES, &signed_before, error) &&
           (!signed_before ||
            database_execute(
                database,
                "SELECT pg_sleep(2) FROM servers WHERE seen < pg_postmaster_start_time()"
                " AND now() < pg_postmaster_start_time() + interval '5 minutes'"
                " AND NOT " IS_RUNNING " LIMIT 1",
                error));
}

void lease_end_turn(Database *database) {
    database_execute(database, "SELECT pg_advisory_unlock" TURN_LOCK, &(Error){""});
}

bool lease_check_vacant(Database *database, Error *error) {
    int64_t running = 0;
    return database_integer(database, "SELECT count(*) FROM servers WHERE " IS_RUNNING, NO_VALUES,
                            &running, error) &&
           (!running || error_set(error, "%s: the save is in use by a server", database->name));
}

static bool choose_all(const Inventory *inventory, Claim claim, Error *error) {
    bool ok = true;
    VEC_EACH (name, claim.worlds)
        ok = ok && choose(inventory, *name, error);
    if (!ok || (inventory->worlds.count && inventory->worlds.items[0].number))
        return ok;
    Candidate *first = find(inventory, claim.first);
    if (!first || (claim.worlds->count && !first->named))
        return error_set(error,
                         "the database holds no save yet: start the server that runs its "
                         "first world, %s, before any other",
                         claim.first);
    first->named = true;
    return true;
}

// What was read before the worlds were locked may be older than their last commit.
static bool find_highest(Lease *lease, Error *error) {
    Inventory inventory = {.reader.world = list_world};
    bool ok = tables_read_worlds(lease->database, &inventory.reader, error);
    lease->highest = inventory.highest;
    VEC_FREE(&inventory.worlds);
    return ok;
}

Lease *lease_take(Database *database, Claim claim, Error *error) {
    Lease *lease = NEW(Lease);
    *lease = (Lease){database, .server = (int64_t)(os_random() >> 1)};
    Inventory inventory = {{.world = list_world}, .content = claim.content};
    bool ok = take_stock(database, &inventory, error) && choose_all(&inventory, claim, error) &&
              add_lock(lease, lease->server, &(bool){false}, error) &&
              lock_worlds(lease, &inventory, !claim.worlds->count, error) &&
              sign(lease, &inventory, error) && find_highest(lease, error);
    VEC_FREE(&inventory.worlds);
    if (!ok)
        lease_give_up(lease);
    return ok ? lease : NULL;
}

void lease_give_up(Lease *lease) {
    if (!lease)
        return;
    database_integer(lease->database, "DELETE FROM servers WHERE server = $1",
                     VALUES(integer_value(lease->server)), &(int64_t){0}, &(Error){""});
    VEC_FREE(&lease->locks);
    free(lease);
}

static bool lose(Lease *lease, const char *why, Error *error) {
    lease->lost = why;
    return error_set(error, "%s: %s", lease->database->name, why);
}

static bool struck_out(Lease *lease, Error *error) {
    return lose(lease, "another server has taken over this one's worlds, or the save was replaced",
                error);
}

// The database may not yet have noticed that the old connection is gone.
static bool come_back(Lease *lease, Error *error) {
    Database *database = lease->database;
    Value server = integer_value(lease->server);
    int64_t listed = 0;
    bool got = true;
    bool ok = postgres_connect(database, error) &&
              database_integer(database, "SELECT count(*) FROM servers WHERE server = $1",
                               VALUES(server), &listed, error) &&
              (listed || struck_out(lease, error)) &&
              database_integer(database, "SELECT pg_terminate_backend(pid, 1000) " LOCK_OF("$1"),
                               VALUES(server), &(int64_t){0}, error);
    VEC_EACH (lock, &lease->locks)
        ok =
            ok && try_lock(lease, *lock, &got, error) &&
            (got || error_set(error, "%s: another server holds this one's worlds", database->name));
    if (!ok)
        postgres_disconnect(database);
    return ok;
}

bool lease_begin(Lease *lease, const Text *address, const Text *key, int64_t *landed,
                 Error *error) {
    Database *database = lease->database;
    int64_t number = 0;
    if (lease->lost)
        return lose(lease, lease->lost, error);
    if ((!postgres_is_connected(database) && !come_back(lease, error)) ||
        !database_execute(database, "BEGIN", error) ||
        !database_integer(database,
                          "UPDATE servers SET commits = commits + 1, seen = now(), address = $2,"
                          " key = $3 WHERE server = $1 RETURNING commits",
                          VALUES(integer_value(lease->server), text_value(slice_of(address->bytes)),
                                 text_value(slice_of(key->bytes))),
                          &number, error))
        return false;
    if (!number)
        return struck_out(lease, error);
    // Only what has changed is written, which over an older state would make one that never was.
    if (number <= lease->landed)
        return lose(lease, "the database has lost commits that it had confirmed", error);
    *landed = lease->landed = number - 1;
    return true;
}

void lease_committed(Lease *lease) {
    lease->landed++;
}

bool lease_is_lost(const Lease *lease) {
    return lease->lost != NULL;
}

bool lease_number_world(Lease *lease, const char *name, int64_t *number, Error *error) {
    bool got = false;
    return add_lock(lease, lock_for(name), &got, error) &&
           database_execute(lease->database, "SELECT pg_advisory_xact_lock" NUMBERING_LOCK,
                            error) &&
           database_integer(
               lease->database,
               "INSERT INTO holds SELECT $1, $2, coalesce(max(world), 0) + 1 FROM worlds"
               " ON CONFLICT (name) DO UPDATE SET server = $2, world = coalesce(holds.world, "
               "excluded.world)"
               " WHERE holds.server = $2 OR holds.world IS NULL RETURNING world",
               VALUES(text_value(slice_of(name)), integer_value(lease->server)), number, error) &&
           ((got && *number) ||
            lose(lease, "another server has made a world of the same name as this one has", error));
}

bool lease_grant_numbers(Lease *lease, EntityId *granted, Error *error) {
    int64_t last = 0;
    if (!database_integer(
            lease->database,
            "UPDATE save SET numbers = greatest(numbers, $1) + $2 RETURNING numbers",
            VALUES(integer_value((int64_t)lease->highest), integer_value((int64_t)NUMBERS_GRANTED)),
            &last, error))
        return false;
    *granted = (EntityId)last - NUMBERS_GRANTED;
    return true;
}

typedef struct {
    Holdings *holdings;
    int64_t server;
} HoldReading;

static bool read_hold(void *context, const Tuple *row, Error *error) {
    const HoldReading *reading = context;
    Holding *holding = (Holding *)holdings_find(reading->holdings, row->of[0].bytes);
    if (!holding) {
        VEC_PUSH(reading->holdings, (Holding){.number = 0});
        holding = &reading->holdings->items[reading->holdings->count - 1];
    }
    holding->ours = row->of[1].integer == reading->server;
    holding->running = row->of[2].integer;
    return text_set(&holding->name, row->of[0].bytes, error) &&
           text_set(&holding->address, row->of[3].bytes, error) &&
           text_set(&holding->key, row->of[4].bytes, error);
}

bool lease_read_holdings(Lease *lease, Holdings *holdings, Error *error) {
    Inventory inventory = {.reader.world = list_world};
    bool ok = tables_read_worlds(lease->database, &inventory.reader, error);
    VEC_EACH (world, &inventory.worlds)
        VEC_PUSH(holdings, (Holding){world->name, .number = world->number});
    VEC_FREE(&inventory.worlds);
    return ok &&
           database_query(lease->database,
                          "SELECT name, server, " IS_RUNNING ", address, key"
                          " FROM holds JOIN servers USING (server) ORDER BY name",
                          NO_VALUES, read_hold, &(HoldReading){holdings, lease->server}, error);
}

int64_t lease_server(const Lease *lease) {
    return lease->server;
}
