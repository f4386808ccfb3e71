#include "rules/research/knowledge.h"

#include "rules/hands/terminals.h"
#include "rules/travel/travel.h"
#include "sim/worlds.h"

enum { REPORTS_COUNTED = 100000000 };

DEFINE_FIELDS(Knowledge, knowledge, KNOWLEDGE_FIELDS, .techs.count = NAME_LIST_LIMIT);
DEFINE_FIELDS(Findings, findings, FINDINGS_FIELDS, .reports = 0);
DEFINE_FIELDS(Discovery, discovery, DISCOVERY_FIELDS, .tech = 0);

static void learn(Knowledge *knowledge, NameId tech) {
    knowledge->unlocked += !knowledge_has(knowledge, tech);
    knowledge->techs.items[tech / 64] |= (uint64_t)1 << tech % 64;
}

static void add_world(Knowledge *knowledge, Entities *entities) {
    for (Cursor each = entities_with(entities, &findings_fields); cursor_next(&each);) {
        const Findings *findings = findings_of(entities, each.entity);
        amounts_add(&knowledge->earned, &findings->earned, 1);
        amounts_add(&knowledge->spent, &findings->spent, 1);
        knowledge->reports = MIN(knowledge->reports + findings->reports, REPORTS_COUNTED);
    }
    for (Cursor each = entities_with(entities, &discovery_fields); cursor_next(&each);)
        learn(knowledge, discovery_of(entities, each.entity)->tech);
}

Knowledge research_knowledge(const Sim *sim) {
    Knowledge knowledge = knowledge_defaults;
    VEC_EACH (world, worlds_of(sim))
        add_world(&knowledge, (*world)->entities);
    return knowledge;
}

static EntityRef new_record(Sim *sim) {
    return sim_spawn_named(sim, "research/record", vec3(0, 0, 0));
}

void knowledge_record(Sim *sim, const Findings *more) {
    EntityRef record = {0};
    for (Cursor each = entities_with(sim->entities, &findings_fields); cursor_next(&each);)
        if (!record.slot && !entity_has(sim->entities, each.entity, &mirrored_fields))
            record = each.entity;
    record = record.slot ? record : new_record(sim);
    if (!record.slot)
        return;
    Findings *findings = findings_add(sim->entities, record);
    amounts_add(&findings->earned, &more->earned, 1);
    amounts_add(&findings->spent, &more->spent, 1);
    findings->reports = MIN(findings->reports + more->reports, REPORTS_COUNTED);
}

NameId knowledge_lacks(const Knowledge *knowledge, const Tech *tech) {
    for (uint32_t i = 0; i < tech->needs.count; i++)
        if (!knowledge_has(knowledge, tech->needs.items[i]))
            return tech->needs.items[i];
    return 0;
}

static bool check_locked(const Knowledge *knowledge, NameId tech, Error *error) {
    return !knowledge_has(knowledge, tech) ||
           error_set(error, tech ? "That is unlocked already" : "That is no technology");
}

bool knowledge_affords(const Knowledge *knowledge, const Content *content, NameId tech,
                       Error *error) {
    if (!check_locked(knowledge, tech, error))
        return false;
    const Tech *wanted = &content->techs[tech];
    NameId first = knowledge_lacks(knowledge, wanted);
    if (first)
        return error_set(error, "Unlock this first: %s", content->techs[first].title.bytes);
    for (NameId id = 1; id < science_count(content); id++)
        if (knowledge_points(knowledge, id) < wanted->cost.of[id])
            return error_set(error, "That takes %" PRId64 " points of %s, and you have %" PRId64,
                             wanted->cost.of[id], content->sciences[id].title.bytes,
                             knowledge_points(knowledge, id));
    return true;
}

static void discover(Sim *sim, Knowledge *knowledge, NameId tech) {
    if (knowledge_has(knowledge, tech))
        return;
    learn(knowledge, tech);
    const NameList *needs = &sim->content->techs[tech].needs;
    for (uint32_t i = 0; i < needs->count; i++)
        discover(sim, knowledge, needs->items[i]);
    EntityRef record = new_record(sim);
    if (record.slot)
        discovery_add(sim->entities, record)->tech = tech;
}

static bool apply_unlock(Sim *sim, const Unlock *unlock, EntityId *result, Error *error) {
    Knowledge knowledge = research_knowledge(sim);
    if (!terminals_allow(sim, unlock->entity, unlock->console, "research", error) ||
        !knowledge_affords(&knowledge, sim->content, unlock->tech, error))
        return false;
    knowledge_record(sim, &(Findings){.spent = sim->content->techs[unlock->tech].cost});
    discover(sim, &knowledge, unlock->tech);
    sim_sound_named(sim, "research/unlock", hands_eye(sim, sim_find(sim, unlock->entity)));
    *result = unlock->entity;
    return true;
}
DEFINE_COMMAND(Unlock, unlock, UNLOCK_FIELDS, .tech = 0);

static bool apply_grant(Sim *sim, const Grant *grant, EntityId *result, Error *error) {
    if (!grant->science)
        return error_set(error, "name a science");
    Findings more = {0};
    more.earned.of[grant->science] = grant->points;
    knowledge_record(sim, &more);
    *result = 0;
    return true;
}
DEFINE_COMMAND(Grant, grant, GRANT_FIELDS, .points = 1);

static bool apply_discover(Sim *sim, const Discover *wanted, EntityId *result, Error *error) {
    Knowledge knowledge = research_knowledge(sim);
    if (!check_locked(&knowledge, wanted->tech, error))
        return false;
    discover(sim, &knowledge, wanted->tech);
    *result = 0;
    return true;
}
DEFINE_COMMAND(Discover, discover, DISCOVER_FIELDS, .tech = 0);
