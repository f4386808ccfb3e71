// support/cluster.h: a PostgreSQL server of the test's own, on loopback and in a temporary folder.
// It starts when it is first needed, and is stopped and removed when the program ends.
#pragma once
#include "support/support.h"

// Whether its commits wait for the disk. Its own crashes lose nothing either way.
extern bool cluster_flushes;

// The URL of a new, empty database, with the password. It lives until the program ends.
const char *cluster_database(void);
const char *cluster_password(void);
// Both are on a connection of their own. The second returns the last row's first column.
void cluster_execute(const char *url, const char *sql);
int64_t cluster_ask(const char *url, const char *sql);
// Ends it at once, as a crash would.
void cluster_crash(void);
// Returns once it takes connections again.
void cluster_start(void);
