// import/import.h: opens a map in any format that we read.
#pragma once
#include "store/map.h"

typedef struct {
    // One .pmap or .dmm; or PNG layers from the bottom up, or their folder. A .json among them is
    // an import table that adds to those of the packs.
    const Strings *files;
    int level; // of a .dmm, from 1; 0 is the default
} ImportRequest;

// Unless `report` is NULL, it gets the keys that `perigee import --json` prints. Errors name the
// file.
Map *import_map(const Content *content, const ImportRequest *request, Json *report, Error *error);
// Appends a report in words, a line for each point.
void import_describe(const Json *report, Buffer *out);

// Reads every pack's import/*.json, for the sake of its mistakes.
bool import_check_tables(const Content *content, Error *error);
