#include "rules/plots/director.h"

#include "rules/plots/census.h"
#include "rules/plots/incidents.h"

// After drawing one that has no site, or none at all.
enum { RETRY_SECONDS = 10 };

DEFINE_FIELDS(Director, director, DIRECTOR_FIELDS, .gap = 300, .gentle_gap = 1200, .spread = 0.35,
              .usual_length = 1800);

// What earliest times are multiplied by. Gaps shrink by its root, since mending takes as long as
// ever.
static double pace_of(const Director *director, Shift shift) {
    double seconds = (double)shift.length * TICK_SECONDS;
    return shift.phase != PHASE_ENDLESS && shift.length ? fmin(seconds / director->usual_length, 1)
                                                        : 1;
}

static int32_t draw_gap(Sim *sim, const Director *director, Shift shift) {
    double mean = shift.phase == PHASE_ENDLESS ? director->gentle_gap : director->gap;
    double stray = director->spread * (2 * random_real(&sim->state.random) - 1);
    return (int32_t)fmax(mean * sqrt(pace_of(director, shift)) * (1 + stray), 1);
}

static int32_t weight_of(const Sim *sim, const Director *director, Shift shift, NameId id) {
    const Incident *incident = &sim->content->incidents[id];
    double worked = (double)(sim->state.tick - MIN(shift.began, sim->state.tick)) * TICK_SECONDS;
    if (worked < incident->earliest * pace_of(director, shift) ||
        (incident->once &&
         (name_list_has(&director->spent, id) || director->spent.count == NAME_LIST_LIMIT)))
        return 0;
    return shift.phase == PHASE_ENDLESS ? incident->gentle_weight : incident->weight;
}

static NameId draw_incident(Sim *sim, const Director *director, Shift shift) {
    Raffle raffle = {0};
    for (NameId id = 1; id < names_count(&sim->content->names[KIND_INCIDENT]); id++)
        if (id != director->last)
            raffle_offer(&raffle, &sim->state.random, id, weight_of(sim, director, shift, id));
    return raffle.drawn;
}

static void direct(Sim *sim, Director *director, Shift shift) {
    NameId drawn = draw_incident(sim, director, shift);
    if (!incidents_start(sim, drawn, shift.phase == PHASE_ENDLESS)) {
        director->wait = RETRY_SECONDS;
        director->last = 0;
        return;
    }
    director->last = drawn;
    if (sim->content->incidents[drawn].once)
        director->spent.items[director->spent.count++] = drawn;
}

void director_step(Sim *sim, EntityRef plot, Shift shift) {
    if (!shift.events || shift.phase == PHASE_EVACUATION || !director_of(sim->entities, plot))
        return;
    census_players(sim, &sim->scratch);
    if (shift.phase == PHASE_ENDLESS && !sim->scratch.count)
        return;
    Director director = *director_of(sim->entities, plot);
    if (director.wait && !--director.wait)
        direct(sim, &director, shift);
    if (!director.wait)
        director.wait = draw_gap(sim, &director, shift);
    *director_edit(sim->entities, plot) = director;
}
