// creatures.
#include "bench.h"

#include "base/os_usage.h"
#include "rules/land/land.h"
#include "rules/minds/minds.h"
#include "rules/minds/spawning.h"
#include "sim/players.h"
#include "world/land.h"

#include <stdio.h>

// They are summoned in groups over a square of country, with a player in each quarter of it. Some
// get eaten, so there are a few more to begin with.
enum { CREATURES = 2000, GROUPS_ACROSS = 15, GROUP_SIZE = 10, GROUP_GAP = 12, SPARE = 100 };
enum { SIDE = GROUPS_ACROSS * GROUP_GAP, PLAYERS = 4, COUNTRY_TRIES = 400 };
enum { WARM_UP_TICKS = 150, TIMED_TICKS = 600 };

// Low country of which a fair part is water, surveyed at the middle of each group's ground.
static bool find_country(const Sim *sim, LandSurvey *survey, Error *error) {
    for (int32_t i = 0; i < COUNTRY_TRIES; i++) {
        land_survey(sim->grid->land, i % 20 * SIDE, i / 20 * SIDE, GROUP_GAP, survey);
        int wet = 0, high = 0;
        for (int group = 0; group < GROUPS_ACROSS * GROUPS_ACROSS; group++) {
            int at = group / GROUPS_ACROSS * CHUNK_SIDE + group % GROUPS_ACROSS;
            wet += survey->water[at] > survey->ground[at];
            high += survey->ground[at] > 30;
        }
        if (!high && wet > 35 && wet < 55)
            return true;
    }
    return error_set(error, "this land has no low country with water");
}

static Int3 surface_of(const LandSurvey *survey, int column, int row, bool *wet) {
    int at = row * CHUNK_SIDE + column;
    *wet = survey->water[at] > survey->ground[at];
    return int3(survey->x + column * GROUP_GAP, MAX(survey->ground[at], survey->water[at]),
                survey->z + row * GROUP_GAP);
}

// They cannot be harmed, so the hunt never ends.
static bool add_player(Sim *sim, int number, Int3 cell, Error *error) {
    char key[16], overrides[128];
    snprintf(key, sizeof key, "key%d", number);
    snprintf(overrides, sizeof overrides,
             "{\"health\": null, \"place\": {\"position\": [%d.5, %d, %d.5]}}", cell.x, cell.y + 1,
             cell.z);
    EntityId player = 0;
    return submit_join(sim, (Join){slice_of(key), slice_of(key)}, &player, error) &&
           submit_set(sim, (Set){player, slice_of(overrides)}, NULL, error);
}

static bool populate(const Host *host, const LandSurvey *survey, Error *error) {
    static const char *const dry_kinds[] = {"creatures/raven", "creatures/frog", "creatures/hog",
                                            "creatures/wolf"};
    bool ok = submit_set_hour(host->sim, (SetHour){22}, NULL, error), wet = false;
    for (int i = 0; ok && i < PLAYERS; i++)
        ok =
            add_player(host->sim, i, surface_of(survey, 4 + i % 2 * 7, 4 + i / 2 * 7, &wet), error);
    for (int i = 0; ok && i < (CREATURES + SPARE) / GROUP_SIZE; i++) {
        Int3 cell = surface_of(survey, i % GROUPS_ACROSS, i / GROUPS_ACROSS, &wet);
        const char *kind = wet ? "creatures/salmon" : dry_kinds[(size_t)i % COUNT_OF(dry_kinds)];
        ok = submit_summon(host->sim,
                           (Summon){bench_name(host, KIND_ARCHETYPE, kind), cell, GROUP_SIZE}, NULL,
                           error);
    }
    return ok;
}

static bool check_creatures(Trial *trial, Sim *sim, Error *error) {
    int awake = 0, moving = 0, busy = 0, buried = 0;
    for (Cursor each = entities_with(sim->entities, &mind_fields); cursor_next(&each);) {
        const Mind *mind = mind_of(sim->entities, each.entity);
        Box body = sim_body_box(sim, each.entity);
        awake += !mind->dozing;
        busy += mind->target != 0;
        moving += motion_of(sim->entities, each.entity) != NULL;
        buried += grid_solid(sim->grid, vec3_cell(vec3_mix(body.min, body.max, 0.5)));
    }
    buffer_print(&trial->note, "%d awake, %d moving, %d with a target", awake, moving, busy);
    return (awake >= CREATURES && moving > CREATURES / 2 && busy && !buried) ||
           error_set(error, "wrong result: %s, %d in the ground", trial->note.items, buried);
}

bool bench_creatures(Trial *trial, Error *error) {
    Host host;
    if (!host_open(&host, &(Options){.world = "planet"}, NULL, trial->random, error))
        return false;
    LandSurvey survey;
    bool ok = find_country(host.sim, &survey, error) && populate(&host, &survey, error);
    for (int tick = 0; ok && tick < WARM_UP_TICKS; tick++)
        sim_tick(host.sim);
    double start = os_cpu_seconds();
    for (int tick = 0; ok && tick < TIMED_TICKS; tick++)
        sim_tick(host.sim);
    trial->value = (os_cpu_seconds() - start) * 1e3 / TIMED_TICKS;
    ok = ok && check_creatures(trial, host.sim, error);
    host_close(&host);
    return ok;
}
