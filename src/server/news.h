// server/news.h: what changed in a world during one tick, encoded once for all who see it.
#pragma once
#include "net/link.h"
#include "server/crowd.h"
#include "server/restless.h"
#include "server/sightlines.h"

// An entity as clients were last told of it.
typedef struct {
    Buffer whole; // the message that makes it afresh; empty until someone asks
    Buffer copy;  // an EntityCopy
} Told;

// The messages for one chunk.
typedef struct {
    Int3 at;
    Buffer departures; // must reach a client before any chunk's changes, which may bring them back
    Buffer cells, changes;
} RegionNews;

typedef struct {
    Sim *sim;
    Crowd crowd; // whom no region holds
    Restless restless;
    Sightlines *sightlines;
    Table told;              // any other entity -> its Told
    VEC(RegionNews) regions; // the first `count` are this tick's; the rest keep their buffers
    size_t count;
    Table indices;   // chunk -> its index + 1
    Table landmarks; // the entities that belong to LANDMARK_REGION
    Table holders;   // an entity that is inside another -> that one
    Table restocked; // the holders in which anything, however deep, changed this tick
    int plans_left;  // how many more chunks may be encoded for clients' plans this tick
    Buffer copy, bytes, change;
} News;

void news_start(News *news, Sim *sim);
void news_free(News *news);
void news_gather(News *news);
// Sends a chunk's cells alone.
void news_send_cells(News *news, Int3 at, Link *link);
// Sends all else that is in a region, as of the last news_gather.
void news_send_region(News *news, Int3 at, Link *link);
