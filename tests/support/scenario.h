// support/scenario.h: a world that a test drives with console lines.
#pragma once
#include "console/console.h"
#include "support/support.h"

typedef struct {
    Console console;
    Sim *sim;
    Json *result; // of the last line
} Scenario;

// An empty world of that kind. Its content is the shipped one if NULL.
Scenario scenario_start(const Content *content, const char *world);
Scenario scenario_of(Sim *sim);
// Destroys the world too.
void scenario_end(Scenario *scenario);

// Runs lines that must all succeed. The result holds until the next line.
Json *run(Scenario *scenario, const char *format, ...) PRINTF_LIKE(2, 3);
// Runs a line that must fail and change nothing, and returns its error.
const char *refuse(Scenario *scenario, const char *format, ...) PRINTF_LIKE(2, 3);

const char *text_at(Json *result, const char *key);
// The result's entity number, ready for "%d".
int entity_in(const Json *result);
Vec3 position_of(const Scenario *scenario, int entity);
