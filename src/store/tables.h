// store/tables.h: the tables of a save and their rows, which are the same in either database.
// Worlds are numbered from 1.
#pragma once
#include "store/database.h"
#include "store/stored_entity.h"

enum { SAVE_VERSION = 4 };

// A chunk or a bulk.
typedef struct {
    Slice kind; // of a bulk; a chunk has none
    Int3 at;
    Slice cells; // compressed; with none, there is no row
} StoredBlob;

// What has left one world, and has not yet come to another that is run elsewhere.
typedef struct {
    int64_t number;   // a random one
    Text from, world; // that it left, and that it goes to
    Text route;       // of the berth there; or empty, for where new players arrive
    bool hail;        // it only calls that berth
    uint64_t tick;    // of the world that it left
    Buffer manifest;
    Strings keys; // of the players in it
} Crossing;
typedef VEC(Crossing) Crossings;

void crossing_free(Crossing *crossing);
void crossings_free(Crossings *crossings);

// Refuses what is no save, or is a newer or a broken one. The version of an empty database is 0.
bool tables_check(Database *database, int *version, Error *error);
// Makes those that are missing, and so brings any older version up to date.
bool tables_create(Database *database, Error *error);
// Leaves only the worlds' own rows.
bool tables_empty(Database *database, Error *error);

// Is given rows whose checksums have been checked.
typedef struct TableReader {
    bool (*world)(struct TableReader *self, int64_t world, Slice state, Error *error);
    bool (*blob)(struct TableReader *self, int64_t world, StoredBlob blob, Slice plain,
                 Error *error);
    bool (*entity)(struct TableReader *self, int64_t world, StoredEntity entity, Error *error);
} TableReader;

bool tables_read_worlds(Database *database, TableReader *reader, Error *error);
// What is in that many worlds, in the order in which it must be loaded.
bool tables_read_contents(Database *database, int version, int64_t worlds, TableReader *reader,
                          Error *error);
// Appends them, oldest first.
bool tables_read_crossings(Database *database, int version, Crossings *crossings, Error *error);

bool tables_put_world(Database *database, int64_t world, Slice state, Error *error);
bool tables_put_blob(Database *database, int64_t world, StoredBlob blob, Error *error);
bool tables_put_entity(Database *database, int64_t world, StoredEntity entity, Error *error);
bool tables_drop_entity(Database *database, int64_t world, EntityId id, Error *error);
bool tables_put_crossing(Database *database, const Crossing *crossing, Error *error);
bool tables_drop_crossing(Database *database, int64_t number, Error *error);
