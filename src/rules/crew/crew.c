#include "rules/crew/mind.h"

#include "rules/crew/routes.h"
#include "rules/health/health.h"
#include "rules/jobs/jobs.h"
#include "sim/machine.h"

// No search begins once those of this tick have looked beyond so many cells.
enum { SEARCH_BUDGET = 12000 };

DEFINE_FIELDS(Worker, worker, WORKER_FIELDS, .duty = 0);
DEFINE_FIELDS(Route, route, ROUTE_FIELDS, .hurry = false);

Crew *crew_of(Sim *sim) {
    if (sim->crew)
        return sim->crew;
    Crew *crew = sim->crew = NEW(Crew);
    crew->use = content_find(sim->content, KIND_EVENT, "use");
    crew->pry = content_find(sim->content, KIND_EVENT, "pry");
    for (int32_t priority = 100; priority >= 0; priority--)
        for (NameId id = 1; id < names_count(&sim->content->names[KIND_DUTY]); id++)
            if (sim->content->duties[id].priority == priority)
                VEC_PUSH(&crew->duties, id);
    return crew;
}

bool crew_has_deed(const Sim *sim, EntityRef person, Deed deed) {
    const Employee *employee = employee_of(sim->entities, person);
    for (NameId id = 1; employee && id < names_count(&sim->content->names[KIND_DUTY]); id++)
        if (sim->content->duties[id].deed == deed &&
            name_list_has(&sim->content->duties[id].jobs, employee->job))
            return true;
    return false;
}

static void spawned(Sim *sim, EntityRef entity) {
    Worker *worker = worker_edit(sim->entities, entity);
    if (worker && vec3_dot(worker->home, worker->home) == 0)
        worker->home = place_of(sim->entities, entity)->position;
}

static void note(Sim *sim, EntityRef entity, bool removed) {
    if (!sim->crew)
        return;
    floors_note(&sim->crew->ways.floors, sim, entity, removed);
    tagged_note(&sim->crew->tagged, sim, entity, removed);
}

static void changed(Sim *sim, EntityRef entity) {
    note(sim, entity, false);
}

static void removing(Sim *sim, EntityRef entity) {
    note(sim, entity, true);
}

static void step(Sim *sim) {
    Entities *entities = sim->entities;
    if (!entities_first(entities, &worker_fields).slot)
        return;
    crew_of(sim)->budget = SEARCH_BUDGET;
    for (Cursor each = entities_with(entities, &worker_fields); cursor_next(&each);)
        duties_think(sim, each.entity);
    for (Cursor each = entities_with(entities, &route_fields); cursor_next(&each);) {
        if (player_of(entities, each.entity) || !each.entity.slot->space_handle ||
            !health_is_able(sim, each.entity))
            routes_stop(sim, each.entity);
        else
            routes_follow(sim, each.entity);
    }
}

static void destroy(Sim *sim) {
    Crew *crew = sim->crew;
    if (!crew)
        return;
    ways_free(&crew->ways);
    tagged_free(&crew->tagged);
    VEC_FREE(&crew->duties);
    VEC_FREE(&crew->candidates);
    VEC_FREE(&crew->claimed);
    free(crew);
}

const Family crew_family = {
    .components = (const FieldTable *const[]){&worker_fields, &route_fields, NULL},
    .spawned = spawned,
    .changed = changed,
    .removing = removing,
    .step = step,
    .destroy = destroy,
};
