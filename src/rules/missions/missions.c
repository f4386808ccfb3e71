#include "rules/missions/missions.h"

#include "rules/missions/shops.h"
#include "rules/tallies/tallies.h"
#include "rules/vehicles/vehicles.h"
#include "sim/worlds.h"

#include <stdio.h>

enum { TICKS_BETWEEN_LOOKS = TICKS_PER_SECOND / 5 };

const char *const mission_state_names[] = {"locked", "open", "begun", "won", NULL};

DEFINE_FIELDS(MissionNews, mission_news, MISSION_NEWS_FIELDS, .mission = 0);
DEFINE_FIELDS(Sortie, sortie, SORTIE_FIELDS, .craft = 0);
DEFINE_FIELDS(Outing, outing, OUTING_FIELDS, .mission = 0);

static int count_worlds(const Sim *any, NameId mission, bool won) {
    int count = 0;
    VEC_EACH (world, worlds_of(any))
        count += (*world)->state.kind == any->content->missions[mission].world &&
                 (!won || entities_first((*world)->entities, &victory_fields).slot);
    return count;
}

MissionState missions_state(const Sim *any, NameId mission) {
    const Mission *own = &any->content->missions[mission];
    if (count_worlds(any, mission, true))
        return MISSION_WON;
    bool open = true;
    for (uint32_t i = 0; i < own->after.count; i++)
        open &= count_worlds(any, own->after.items[i], true) > 0;
    for (uint32_t i = 0; i < own->needs.count; i++)
        open &= tallies_get(any, own->needs.items[i]) > 0;
    return !open                               ? MISSION_LOCKED
           : count_worlds(any, mission, false) ? MISSION_BEGUN
                                               : MISSION_OPEN;
}

// The one that a world is played for, or 0.
static NameId missions_of_world(const Sim *sim) {
    for (NameId id = 1; id < names_count(&sim->content->names[KIND_MISSION]); id++)
        if (sim->content->missions[id].world == sim->state.kind)
            return id;
    return 0;
}

static void step(Sim *sim) {
    if (sim->state.tick % TICKS_BETWEEN_LOOKS)
        return;
    voyages_salvage(sim);
    NameId id = quests_step(sim) ? missions_of_world(sim) : 0;
    if (id && count_worlds(sim, id, true) == 1)
        tallies_add(sim, sim->content->missions[id].currency, sim->content->missions[id].pays);
}

static void brief_sorties(const Sim *world, Briefing *briefing) {
    for (Cursor each = entities_with(world->entities, &registry_fields); cursor_next(&each);) {
        EntityRef pilot = vehicles_pilot(world, each.entity);
        if (!pilot.slot || !vehicles_has_seat(world, each.entity))
            continue;
        Sortie sortie = {each.entity.id, .mission = missions_of_world(world)};
        snprintf(sortie.pilot.bytes, sizeof sortie.pilot.bytes, "%s", sim_title(world, pilot));
        briefing->put(briefing, &sortie_fields, &sortie);
    }
}

static void brief(const Sim *sim, EntityRef player, Briefing *briefing) {
    shops_brief(sim, player, briefing);
    if (entities_first(sim->entities, &quest_fields).slot) {
        EntityRef craft = voyages_mother(sim, player);
        briefing->put(briefing, &outing_fields,
                      &(Outing){missions_of_world(sim),
                                entities_first(sim->entities, &victory_fields).slot != NULL,
                                voyages_find_harbour(sim, player, &(Text){""}),
                                salvage_of(sim->entities, craft) != NULL, shops_haul(sim, craft)});
        quests_brief(sim, player, briefing);
        brief_sorties(sim, briefing);
    }
    if (!entities_first(sim->entities, &mission_board_fields).slot)
        return;
    for (NameId id = 1; id < names_count(&sim->content->names[KIND_MISSION]); id++)
        briefing->put(briefing, &mission_news_fields, &(MissionNews){id, missions_state(sim, id)});
    VEC_EACH (world, worlds_of(sim))
        if (*world != sim)
            brief_sorties(*world, briefing);
}

static bool is_won(const Sim *sim, EntityRef entity, EntityRef actor, Operand mission) {
    (void)entity, (void)actor;
    return missions_state(sim, mission.name) == MISSION_WON;
}

const Family missions_family = {
    .components =
        (const FieldTable *const[]){&quest_fields, &checkpoint_fields, &victory_fields,
                                    &mission_board_fields, &registry_fields, &bound_fields,
                                    &salvage_fields, &price_fields, &shop_fields, NULL},
    .requests =
        (const CommandType *const[]){&embark_command, &resurface_command, &trade_command, NULL},
    .news = (const FieldTable *const[]){&quest_news_fields, &milestone_fields, &mission_news_fields,
                                        &sortie_fields, &outing_fields, &stowage_fields,
                                        &quote_fields, NULL},
    .actions = (const ActionType[]){{"meet", quests_meet}, {0}},
    .queries = (const QueryType[]){{"won", KIND_MISSION, is_won}, {0}},
    .operations = (const OperationType[]){{"dissolve", KIND_BLOCK, quests_dissolve}, {0}},
    .brief = brief,
    .step = step,
    .settle = voyages_settle,
};
