// import/art.h: what the importers of art share.
#pragma once
#include "import/formats.h"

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
