// How research joins the simulation.
#include "rules/items/burden.h"
#include "rules/research/knowledge.h"
#include "rules/research/lab.h"
#include "rules/research/outfitting.h"
#include "rules/shift/shift.h"
#include "rules/shift/verdict.h"

#include <stdio.h>

static void put_verdicts(const Content *content, const Knowledge *knowledge, Briefing *briefing) {
    Verdict lines[] = {{.text = {"Reports archived"}},
                       {.text = {"Points earned"}},
                       {.text = {"Technologies unlocked"}}};
    snprintf(lines[0].figure.bytes, sizeof(Text), "%d", knowledge->reports);
    snprintf(lines[1].figure.bytes, sizeof(Text), "%" PRId64, amounts_total(&knowledge->earned));
    snprintf(lines[2].figure.bytes, sizeof(Text), "%d of %d", knowledge->unlocked,
             (int)names_count(&content->names[KIND_TECH]) - 1);
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        lines[i].heading = (Text){"Research"};
        briefing->put(briefing, &verdict_fields, &lines[i]);
    }
}

static void brief(const Sim *sim, EntityRef player, Briefing *briefing) {
    (void)player;
    Knowledge knowledge = research_knowledge(sim);
    briefing->put(briefing, &knowledge_fields, &knowledge);
    if (shift_in(sim))
        put_verdicts(sim->content, &knowledge, briefing);
}

const Family research_family = {
    .components =
        (const FieldTable *const[]){&findings_fields, &discovery_fields, &lab_bench_fields,
                                    &lab_cabinet_fields, &lab_desk_fields, &report_fields,
                                    &lab_plan_fields, &burden_fields, NULL},
    .commands = (const CommandType *const[]){&grant_command, &discover_command, NULL},
    .requests = (const CommandType *const[]){&unlock_command, NULL},
    .news = (const FieldTable *const[]){&knowledge_fields, NULL},
    .conditions = lab_conditions,
    .actions = lab_actions,
    .brief = brief,
    .begin = outfitting_begin,
    .step = lab_step,
};
