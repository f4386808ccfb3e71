// import/art.h: the importers behind import_art, and what they share.
#pragma once
#include "import/draft.h"

// Each adds one file to a draft, under names that start with `stem`, and adds to the keys of the
// report. Errors name the file.
bool gltf_is_named(const char *path);
bool gltf_import(const char *path, const char *stem, Draft *draft, Json *report, Error *error);
bool dmi_import(const char *path, const char *stem, Draft *draft, Json *report, Error *error);
bool vox_import(const char *path, const char *stem, Draft *draft, Json *report, Error *error);
bool rsi_is_named(const char *path);
bool rsi_import(const char *path, const char *stem, Draft *draft, Json *report, Error *error);

// The file of the archetype imported/NAME, which the report then lists.
Buffer *art_add_archetype(Draft *draft, const char *name, Json *report);
// An archetype that is drawn as models/NAME.
void art_add_model(Draft *draft, const char *name, double scale, Json *report);

// These three fill in a report.
void report_count(Json *report, const char *key, size_t more);
// The array or object under a key, which is made if it is missing.
Json *report_part(Json *report, const char *key, json_type type);
// Takes over a sentence about what did not come across as it was.
void report_note(Json *report, char *sentence);
