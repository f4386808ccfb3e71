#include "store/mission_checks.h"

#include "rules/hunters/hunters.h"
#include "rules/lines/lines.h"
#include "rules/vehicles/vehicles.h"
#include "sim/machine.h"

#include <stdio.h>

void mission_add_flaw(const Sim *sim, Flaws *flaws, FlawKind kind, EntityRef entity,
                      const char *trouble) {
    const Quest *quest = quest_of(sim->entities, entity);
    Flaw flaw = {.kind = kind, .cell = sim_cell(sim, entity)};
    snprintf(flaw.text, sizeof flaw.text, "%.48s%s %.60s",
             quest && quest->text.bytes[0] ? quest->text.bytes : sim_title(sim, entity),
             quest && quest->text.bytes[0] ? ":" : "", trouble);
    VEC_PUSH(flaws, flaw);
}

bool mission_wants(const Quest *quest, const Sim *sim, EntityRef entity) {
    return quest_counts_things(quest) && machine_has_tag(sim, entity, quest->tag);
}

bool mission_visitors_have(const Sim *sim, NameId tag) {
    const Content *content = sim->content;
    for (NameId id = 1; id < names_count(&content->names[KIND_ARCHETYPE]); id++)
        if ((id == sim->kind->player || archetype_component(content, id, &vehicle_fields)) &&
            archetype_has_tag(&content->archetypes[id], tag))
            return true;
    return false;
}

static void check_goal(Sim *sim, Flaws *flaws, EntityRef goal) {
    const Quest *quest = quest_of(sim->entities, goal);
    if (!quest_counts_things(quest) || mission_visitors_have(sim, quest->tag))
        return;
    int32_t count = 0, needed = quest->kind == QUEST_CLEAR ? 1 : quest->count;
    for (Cursor each = entities_with(sim->entities, &place_fields); cursor_next(&each);)
        count += mission_wants(quest, sim, each.entity);
    char trouble[128];
    const char *tag = content_name(sim->content, KIND_TAG, quest->tag);
    if (count)
        snprintf(trouble, sizeof trouble, "needs %d tagged %.30s, of %d", needed, tag, count);
    else
        snprintf(trouble, sizeof trouble, "nothing is tagged \"%.30s\"", tag);
    if (count < needed)
        mission_add_flaw(sim, flaws, FLAW_GOAL, goal, trouble);
}

static void check_route(Sim *sim, Flaws *flaws, EntityRef follower) {
    const Patrol *patrol = patrol_of(sim->entities, follower);
    if (!patrol || !patrol->route.bytes[0])
        return;
    const char *route = patrol->route.bytes;
    MapLine line;
    lines_find(sim, slice_of(route), &line);
    char trouble[128];
    snprintf(trouble, sizeof trouble, "follows \"%.30s\", which is no line", route);
    if (!line.count)
        mission_add_flaw(sim, flaws, FLAW_GOAL, follower, trouble);
}

void mission_check_map(Sim *sim, Flaws *flaws) {
    for (Cursor each = entities_with(sim->entities, &quest_fields); cursor_next(&each);)
        check_goal(sim, flaws, each.entity);
    for (Cursor each = entities_with(sim->entities, &patrol_fields); cursor_next(&each);)
        check_route(sim, flaws, each.entity);
}
