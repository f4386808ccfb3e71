// store/postgres.h: a database on a PostgreSQL server, with its tables in the schema `perigee`.
// Texts are stored as bytea, since PostgreSQL would refuse one that is not UTF-8.
#pragma once
#include "store/database.h"

// The URL without its password or options, or NULL if it is none. The caller frees it.
char *postgres_name(const char *url, Error *error);
Database *postgres_open(const char *url, Error *error);
// Its locks end with its connection.
bool postgres_is_connected(const Database *database);
void postgres_disconnect(Database *database);
bool postgres_connect(Database *database, Error *error);
