// store/abroad.h: what the tick knows of the worlds that other servers run, and has for them. The
// save exchanges it with the database at each commit. In a file it only ever holds crossings that
// were under way when that was copied from a shared save.
#pragma once
#include "store/tables.h"

// A world that exists, or that a server holds the right to make.
typedef struct {
    Text name;
    int64_t number; // 0 until it is made
    bool ours;
    bool running;      // a server holds it now
    Text address, key; // of that server; empty unless it has said
} Holding;
typedef VEC(Holding) Holdings;

// Where a player's body is.
typedef struct {
    Text key;
    Text world; // empty if they have none
} Sighting;
typedef VEC(Sighting) Sightings;

// Research, a tally or a memory of a dialogue, in a world that is run elsewhere.
typedef struct {
    EntityId id;
    int64_t checksum;
    char *archetype, *overrides;
} ForeignRecord;
typedef VEC(ForeignRecord) ForeignRecords;

// Is told of each player's body that is about to leave this server, and must let it leave the game.
typedef struct Usher {
    void (*see_off)(struct Usher *self, const char *key);
} Usher;

typedef struct Abroad {
    bool shared;
    Usher *usher;      // or NULL
    Text address, key; // of this server
    uint64_t seed;     // of the first world

    // For the next commit.
    Crossings leaving;
    VEC(int64_t) arrived; // the numbers of crossings that have been let in
    Sightings sought;     // only their keys
    bool wants_numbers;
    bool urgent;    // so that one should begin at once
    uint64_t begun; // how many have

    // From the last look at the database, which follows each commit.
    bool in_touch;
    uint64_t looked; // what `begun` was for that commit
    Holdings holdings;
    Crossings coming;
    Sightings sightings;
    ForeignRecords records;
    bool records_are_new;
    EntityId granted; // numbers above this are this server's, once it has skipped to there; or 0

    EntityId last_number; // that it may give out
    Table mirrors;        // a foreign record's number and checksum -> its copy here
    Table refused;        // the numbers of crossings that could not be let in
} Abroad;

// How many numbers are granted at once.
#define NUMBERS_GRANTED ((EntityId)1 << 24)

void foreign_records_free(ForeignRecords *records);
void abroad_free(Abroad *abroad);

// These two are NULL if there is none.
const Holding *holdings_find(const Holdings *holdings, Slice world);
const Holding *holdings_first(const Holdings *holdings);

// Whether a world of that name, if it is not here, could only be run by another server.
bool abroad_has(const Sim *any, Slice world);
// Whether a server runs such a world, and the database is there to take something to it.
bool abroad_check_way(const Sim *any, Slice world, Error *error);
// Whether that is the kind of a mission. Those are run with the worlds that have a mission board.
bool abroad_is_mission(const Content *content, Slice kind);
