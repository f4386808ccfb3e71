// support/hosted.h: a world that is opened as a command line would open it, and its recordings.
#pragma once
#include "server/host.h"
#include "support/scenario.h"

// Any of the last three may be NULL.
Scenario hosted_open(Host *host, const char *world, const char *pack, const char *save,
                     const char *recording);
// Saves it first, and returns the hash that it had.
uint64_t hosted_close(Host *host, Scenario *world);
// Reruns a recording with its scripts. Returns the first world's last hash, or 0 if it fails.
uint64_t replayed_hash(const char *path, const Content *content, Error *error);
// The same, for the hash of all its worlds.
uint64_t replayed_worlds_hash(const char *path, const Content *content, Error *error);
