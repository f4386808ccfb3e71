#include "rules/plots/traitor.h"

#include "content/job.h"
#include "rules/health/health.h"
#include "rules/items/items.h"
#include "rules/jobs/jobs.h"
#include "rules/plots/announcements.h"
#include "rules/plots/census.h"
#include "rules/plots/objectives.h"
#include "rules/plots/plots.h"
#include "rules/shift/verdict.h"

#include <stdio.h>

// For the kit and the objectives, so that the next number that players see says nothing of those.
enum { NUMBERS_RESERVED = 64 };

DEFINE_FIELDS(Traitor, traitor, TRAITOR_FIELDS, .delay = 30, .lone_chance = 0.5, .goals = 2);

const Traitor *traitor_in(const Sim *sim) {
    return traitor_of(sim->entities, entities_first(sim->entities, &traitor_fields));
}

EntityRef traitor_body(const Sim *sim) {
    const Traitor *traitor = traitor_in(sim);
    return sim_find(sim, traitor ? traitor->entity : 0);
}

// It goes into the last pockets, since others see what is in the hand and what falls to the floor.
static void give_kit(Sim *sim, EntityRef person, NameList kit) {
    int32_t slot = POCKET_SLOTS - 1;
    for (uint32_t i = 0; i < kit.count; i++) {
        while (slot >= HOTBAR_SLOTS && items_in_slot(sim, person.id, slot).slot)
            slot--;
        if (slot >= HOTBAR_SLOTS && items_defaults(sim, kit.items[i]))
            items_put(sim, sim_spawn(sim, kit.items[i], *place_of(sim->entities, person), NULL),
                      person, slot);
    }
}

static void forge_card(Sim *sim, EntityRef person, NameList access) {
    Card *card = card_edit(sim->entities, items_in_slot(sim, person.id, wear_slot(WEAR_CARD)));
    for (uint32_t i = 0; card && i < access.count && card->access.count < NAME_LIST_LIMIT; i++)
        if (!name_list_has(&card->access, access.items[i]))
            card->access.items[card->access.count++] = access.items[i];
}

static void recruit(Sim *sim, EntityRef plot, EntityRef person, Random *random) {
    Traitor *traitor = traitor_edit(sim->entities, plot);
    const Employee *employee = employee_of(sim->entities, person);
    traitor->entity = person.id;
    traitor->name = (Text){0};
    snprintf(traitor->name.bytes, sizeof traitor->name, "%.120s (%.120s)", sim_title(sim, person),
             sim->content->jobs[employee->job].title.bytes);
    int32_t goals = traitor->goals;
    EntityId reserved = sim->state.last_entity + NUMBERS_RESERVED;
    forge_card(sim, person, traitor->access);
    give_kit(sim, person, traitor->kit);
    objectives_draw(sim, random, SIDE_TRAITOR, goals);
    sim->state.last_entity = MAX(sim->state.last_entity, reserved);
}

static bool is_fit(const Sim *sim, EntityRef person) {
    const Container *pockets = container_of(sim->entities, person);
    return jobs_is_crew(sim, person) && !health_dead(sim, person) && pockets &&
           pockets->slots >= POCKET_SLOTS && !entity_has(sim->entities, person, &away_fields);
}

static EntityId draw_among(Sim *sim, Random *random, bool players) {
    sim->scratch.count = 0;
    for (Cursor each = entities_with(sim->entities, &employee_fields); cursor_next(&each);)
        if (is_fit(sim, each.entity) && census_is_played(sim, each.entity) == players &&
            !name_list_has(&traitor_in(sim)->loyal, employee_of(sim->entities, each.entity)->job))
            VEC_PUSH(&sim->scratch, each.entity.id);
    return sim->scratch.count ? draw_one_of(random, &sim->scratch) : 0;
}

// If the only player who could be it always were, it would be no secret.
static void choose(Sim *sim, EntityRef plot) {
    Random random = plots_secret_stream(sim);
    EntityId npc = draw_among(sim, &random, false), player = draw_among(sim, &random, true);
    bool spared =
        sim->scratch.count == 1 && npc && random_real(&random) >= traitor_in(sim)->lone_chance;
    EntityRef person = sim_find(sim, player && !spared ? player : npc);
    if (person.slot)
        recruit(sim, plot, person, &random);
}

static bool is_time_to_choose(const Sim *sim, const Traitor *traitor, Shift shift) {
    return !traitor->entity && shift.traitor && shift.phase == PHASE_WORK &&
           sim->state.tick >= shift.began + (uint64_t)traitor->delay * TICKS_PER_SECOND;
}

void traitor_step(Sim *sim, EntityRef plot, Shift shift) {
    if (!traitor_of(sim->entities, plot))
        return;
    if (is_time_to_choose(sim, traitor_of(sim->entities, plot), shift))
        choose(sim, plot);
    // They are told again on coming back, and so is a ghost who takes the body over.
    const Traitor *traitor = traitor_of(sim->entities, plot);
    bool played = census_is_played(sim, traitor_body(sim));
    if (played == traitor->told)
        return;
    Announcement orders = {
        .title = {"You are the traitor"}, .text = traitor->orders, .grave = true};
    orders.sound = content_find(sim->content, KIND_SOUND, "plot/secret");
    if (played)
        announce(sim, traitor->entity, orders);
    traitor_edit(sim->entities, plot)->told = played;
}

void traitor_brief(const Sim *sim, EntityId body, bool revealed, Briefing *briefing) {
    const Traitor *traitor = traitor_in(sim);
    if (!traitor || !traitor->entity || (!revealed && body != traitor->entity))
        return;
    if (!revealed) {
        objectives_brief(sim, true, "Your secret objectives", briefing);
        return;
    }
    Verdict who = {.heading = {"The traitor"}, .text = traitor->name, .met = true};
    for (Cursor each = entities_with(sim->entities, &objective_fields); cursor_next(&each);) {
        const Objective *objective = objective_of(sim->entities, each.entity);
        who.met &= objective->met || objective_side(sim, objective) != SIDE_TRAITOR;
    }
    who.figure = who.met ? (Text){"succeeded"} : (Text){"failed"};
    briefing->put(briefing, &verdict_fields, &who);
    objectives_brief(sim, true, who.heading.bytes, briefing);
}

void traitor_sabotage(Sim *sim, EntityRef entity, EntityRef actor) {
    if (!actor.slot)
        return;
    if (actor.id == traitor_body(sim).id)
        traitor_edit(sim->entities, entities_first(sim->entities, &traitor_fields))->sabotaged++;
    sim_offend(sim, (Offence){.kind = OFFENCE_VANDALISM,
                              .culprit = actor.id,
                              .position = place_of(sim->entities, entity)->position});
}

static bool apply_recruit(Sim *sim, const Recruit *order, EntityId *result, Error *error) {
    EntityRef person, plot = entities_first(sim->entities, &traitor_fields);
    if (!sim_require(sim, order->entity, &person, error))
        return false;
    if (!plot.slot)
        return error_set(error, "there can be no traitor until the first tick of work");
    if (traitor_body(sim).id)
        return error_set(error, "there is a traitor already");
    if (!is_fit(sim, person))
        return error_set(error, "%s is not one of the living crew", sim_title(sim, person));
    Random random = plots_secret_stream(sim);
    recruit(sim, plot, person, &random);
    *result = person.id;
    return true;
}
DEFINE_COMMAND(Recruit, recruit, RECRUIT_FIELDS, .entity = 0);
