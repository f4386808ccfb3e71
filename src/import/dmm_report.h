// import/dmm_report.h: puts into words what became of a .dmm's objects, decks and icons.
#pragma once
#include "base/json.h"

// Appends nothing for the report of another format.
void dmm_describe(const Json *report, Buffer *out);
