// server/storage/storage.h: what the server's command line says about where its save is kept.
#pragma once
#include "server/server.h"

#define WITH_STORAGE (WITH(DATABASE) | WITH(RUN) | WITH(ADVERTISE) | WITH(COPY_TO) | WITH(RESTORE))

typedef struct {
    char *save; // a path or a URL, which may hold a password
    char *home; // what the names of the server's own files begin with
} Storage;

// Failing is wrong usage.
bool storage_check_options(const Options *options, Error *error);
// Free it either way.
bool storage_find(const Options *options, Storage *storage, Error *error);
void storage_free(Storage *storage);

// Carries out --copy-to or --restore.
bool storage_move(const Options *options, const Storage *storage, Error *error);
// Lets the other servers of a shared save know where to send players, from the next commit on.
bool storage_advertise(const Options *options, ServerSetup setup, Fingerprint key, Error *error);
