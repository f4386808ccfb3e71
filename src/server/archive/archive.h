// server/archive/archive.h: records every round of a server that others can join, in HOME.rounds.
#pragma once
#include "server/service.h"

#define RECORDINGS_FIELDS(X, S)                                                                    \
    X(S, BOOL, record, "Record every round", PLAIN)                                                \
    X(S, INT, keep_mib, "The most that recordings take on disk; the oldest are removed",           \
      RANGE(1, 1e9))                                                                               \
    X(S, INT, free_mib, "Nothing is recorded while the disk has less than this free",              \
      RANGE(0, 1e9))                                                                               \
    X(S, REAL, minutes, "A longer round, or a lasting world, goes on in a new file",               \
      RANGE(0.1, 1440))                                                                            \
    X(S, INT, snapshot_seconds, "Between snapshots; less makes seeking quicker, and files larger", \
      RANGE(1, 3600))
DECLARE_FIELDS(RecordingsSettings, recordings, RECORDINGS_FIELDS);

extern const ServiceType archive_service;
