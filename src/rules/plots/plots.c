#include "rules/plots/plots.h"

#include "rules/ghosts/ghosts.h"
#include "rules/plots/announcements.h"
#include "rules/plots/director.h"
#include "rules/plots/incidents.h"
#include "rules/plots/meteors.h"
#include "rules/plots/objectives.h"
#include "rules/plots/singularity.h"
#include "rules/plots/traitor.h"
#include "sim/worlds.h"

enum { TICKS_PER_REVIEW = 60 * TICKS_PER_SECOND };

DEFINE_FIELDS(Plot, plot, PLOT_FIELDS, .goals = 3);

static void call_off_incidents(Sim *sim) {
    sim_remove_all(sim, &befalling_fields);
}

static bool is_stale(const Plot *plot, const Shift *shift) {
    return shift->phase == PHASE_LOBBY || plot->began != shift->began ||
           plot->endless != (shift->phase == PHASE_ENDLESS);
}

static void end_plot(Sim *sim, EntityRef plot) {
    sim_remove(sim, plot.id);
    sim_remove_all(sim, &objective_fields);
}

static void begin_plot(Sim *sim, Shift shift) {
    EntityRef note = sim_spawn_named(sim, "notes/plot", vec3(0, 0, 0));
    if (!note.slot)
        return;
    Plot *plot = plot_add(sim->entities, note);
    plot->began = shift.began;
    plot->endless = shift.phase == PHASE_ENDLESS;
    objectives_draw(sim, &sim->state.random, plot->endless ? SIDE_STANDING : SIDE_CREW,
                    plot->goals);
}

static void follow_shift(Sim *sim, Shift shift) {
    EntityRef note = entities_first(sim->entities, &plot_fields);
    const Plot *plot = plot_of(sim->entities, note);
    bool each_second = sim->state.tick % TICKS_PER_SECOND == 0;
    if (!plot) {
        if (shift.phase != PHASE_LOBBY && shift.phase != PHASE_SUMMARY)
            begin_plot(sim, shift);
    } else if (is_stale(plot, &shift)) {
        end_plot(sim, note);
    } else if (shift.phase != PHASE_SUMMARY && each_second) {
        // A station that lasts may gain what a standing goal needs, or a pack with another.
        if (plot->endless && sim->state.tick % TICKS_PER_REVIEW == 0)
            objectives_draw(sim, &sim->state.random, SIDE_STANDING, 0);
        director_step(sim, note, shift);
        traitor_step(sim, note, shift);
    } else if (shift.phase == PHASE_SUMMARY && !plot->over) {
        plot_edit(sim->entities, note)->over = true;
        objectives_measure_all(sim);
        call_off_incidents(sim);
    }
}

static bool is_over(const Sim *sim) {
    const Plot *plot = plot_of(sim->entities, entities_first(sim->entities, &plot_fields));
    return plot && plot->over;
}

static void step(Sim *sim) {
    if (shift_in(sim))
        follow_shift(sim, *shift_in(sim));
    if (sim->state.tick % TICKS_PER_SECOND == TICKS_PER_SECOND / 2 && !is_over(sim))
        objectives_measure_one(sim, sim->state.tick / TICKS_PER_SECOND);
    incidents_step(sim);
    meteors_step(sim);
    singularities_step(sim);
}

// The station's goals are also those of whoever has flown down from it.
static void brief(const Sim *sim, EntityRef player, Briefing *briefing) {
    const Ghost *ghost = ghost_of(sim->entities, player);
    VEC_EACH (world, worlds_of(sim)) {
        objectives_brief(*world, false, "Goals", briefing);
        traitor_brief(*world, ghost ? ghost->body : player.id, is_over(*world), briefing);
    }
}

const Family plots_family = {
    .components =
        (const FieldTable *const[]){&plot_fields, &director_fields, &traitor_fields,
                                    &objective_fields, &befalling_fields, &omen_fields,
                                    &meteor_fields, &singularity_fields, &damper_fields, NULL},
    .commands =
        (const CommandType *const[]){&befall_command, &assign_goal_command, &recruit_command, NULL},
    .news = (const FieldTable *const[]){&announcement_fields, NULL},
    .actions =
        (const ActionType[]){{"befall", incidents_set_off}, {"sabotage", traitor_sabotage}, {0}},
    .brief = brief,
    .step = step,
};
