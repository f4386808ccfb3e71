#include "rules/research/lab.h"

#include "content/experiment.h"
#include "rules/hands/hands.h"
#include "rules/items/burden.h"
#include "rules/power/power.h"
#include "rules/research/knowledge.h"
#include "sim/events.h"

#include <stdio.h>

DEFINE_FIELDS(LabBench, lab_bench, LAB_BENCH_FIELDS, .experiment = 0);
DEFINE_FIELDS(Report, report, REPORT_FIELDS, .experiment = 0);
DEFINE_FIELDS(LabCabinet, lab_cabinet, LAB_CABINET_FIELDS, .fresh = 0);
DEFINE_FIELDS(LabDesk, lab_desk, LAB_DESK_FIELDS, .pace = 1, .reach = 8);

static void tell(Sim *sim, EntityRef person, const char *words) {
    sim_emit(sim, &refused_fields, &(Refused){person.id, slice_of(words)});
}

static NameId experiment_in_hand(const Sim *sim, EntityRef person) {
    const Hands *hands = hands_of(sim->entities, person);
    return hands ? experiment_on(sim->content, hands->held) : 0;
}

static bool holds_specimen(const Sim *sim, EntityRef bench, EntityRef person) {
    (void)bench;
    return experiment_in_hand(sim, person) != 0;
}

static void run_experiment(Sim *sim, EntityRef bench, EntityRef person) {
    NameId experiment = experiment_in_hand(sim, person);
    if (!experiment || !lab_bench_of(sim->entities, bench))
        return;
    lab_bench_edit(sim->entities, bench)->experiment = experiment;
    items_use_up(sim, hands_held(sim, person), 1);
}

static bool is_unladen(const Sim *sim, EntityRef bench, EntityRef person) {
    const LabBench *own = lab_bench_of(sim->entities, bench);
    return !own || burden_room(sim, person, own->report);
}

static void write_report(Sim *sim, EntityRef bench, EntityRef person) {
    const LabBench *own = lab_bench_of(sim->entities, bench);
    if (!own || !own->experiment || !items_defaults(sim, own->report)) {
        tell(sim, person, "The experiment showed nothing");
        return;
    }
    NameId experiment = own->experiment;
    Vec3 position = place_of(sim->entities, person.slot ? person : bench)->position;
    EntityRef report = sim_spawn(sim, own->report, (Place){.position = position}, NULL);
    lab_bench_edit(sim->entities, bench)->experiment = 0;
    report_add(sim->entities, report)->experiment = experiment;
    Text *name = &label_add(sim->entities, report)->name;
    *name = (Text){""};
    snprintf(name->bytes, sizeof name->bytes, "Report: %.200s",
             sim->content->experiments[experiment].title.bytes);
    items_hand_to(sim, report, person, position);
}

static int32_t slots_in(const Sim *sim, EntityRef cabinet) {
    const Container *container = container_of(sim->entities, cabinet);
    return container ? container->slots : 0;
}

static bool is_fresh(const Sim *sim, const Report *report) {
    return report->seconds < sim->content->experiments[report->experiment].seconds;
}

// Counts what it holds, for its panel and its picture.
static void take_stock(Sim *sim, EntityRef cabinet) {
    LabCabinet stock = {.full = true};
    for (int32_t slot = 0; slot < slots_in(sim, cabinet); slot++) {
        EntityRef item = items_in_slot(sim, cabinet.id, slot);
        const Report *report = report_of(sim->entities, item);
        stock.full &= item.slot != NULL;
        stock.fresh += report && is_fresh(sim, report);
        stock.old += report && !is_fresh(sim, report);
    }
    const LabCabinet *known = lab_cabinet_of(sim->entities, cabinet);
    if (known && fields_differing(&lab_cabinet_fields, known, &stock))
        *lab_cabinet_add(sim->entities, cabinet) = stock;
}

static void archive(Sim *sim, EntityRef cabinet, EntityRef person) {
    EntityRef held = hands_held(sim, person);
    const Report *report = report_of(sim->entities, held);
    if (!report || !report->experiment) {
        tell(sim, person, "That report is blank");
        return;
    }
    Findings filed = {.reports = !report->archived};
    items_shut_in(sim, held, cabinet);
    if (items_within(sim, held, cabinet.id)) {
        report_add(sim->entities, held)->archived = true;
        knowledge_record(sim, &filed);
    }
    take_stock(sim, cabinet);
}

static bool share_a_lab(const Sim *sim, EntityRef desk, EntityRef cabinet) {
    if (!cabinet.slot->space_handle)
        return false;
    CellValue area = grid_area_value(sim->grid, sim_cell(sim, desk));
    return area == grid_area_value(sim->grid, sim_cell(sim, cabinet)) &&
           (area || vec3_distance(place_of(sim->entities, desk)->position,
                                  place_of(sim->entities, cabinet)->position) <=
                        lab_desk_of(sim->entities, desk)->reach);
}

static bool holds_report(const Sim *sim, EntityRef cabinet) {
    for (int32_t slot = 0; slot < slots_in(sim, cabinet); slot++)
        if (report_of(sim->entities, items_in_slot(sim, cabinet.id, slot)))
            return true;
    return false;
}

static bool has_backlog(const Sim *sim, EntityRef desk, EntityRef person) {
    (void)person;
    if (!lab_desk_of(sim->entities, desk))
        return false;
    bool found = false;
    for (Cursor each = entities_with(sim->entities, &lab_cabinet_fields); cursor_next(&each);)
        found = found || (share_a_lab(sim, desk, each.entity) && holds_report(sim, each.entity));
    return found;
}

// What it has yielded is kept, so that a pack that changes cannot make it yield that again.
static void process(Sim *sim, EntityRef item, int32_t seconds, Amounts *earned) {
    Report *report = report_add(sim->entities, item);
    const Experiment *experiment = &sim->content->experiments[report->experiment];
    report->seconds = MIN(report->seconds + seconds, experiment_length(experiment));
    Amounts yield = experiment_yield(experiment, report->seconds);
    for (NameId id = 1; report->experiment && id < AMOUNT_LIMIT; id++) {
        int64_t more = MAX(yield.of[id] - report->yielded.of[id], 0);
        report->yielded.of[id] += more;
        earned->of[id] += more;
    }
    if (!report->experiment || report->seconds == experiment_length(experiment))
        sim_remove(sim, item.id);
}

// One second at a desk.
typedef struct {
    int32_t pace;
    EntityRef oldest; // of the fresh reports
    Findings findings;
} Sitting;

// Fresh reports take turns, but all of the old ones are mulled over at once.
static void go_through(Sim *sim, EntityRef cabinet, Sitting *sitting) {
    for (int32_t slot = 0; slot < slots_in(sim, cabinet); slot++) {
        EntityRef item = items_in_slot(sim, cabinet.id, slot);
        const Report *report = report_of(sim->entities, item);
        if (report && !is_fresh(sim, report))
            process(sim, item, sitting->pace, &sitting->findings.earned);
        else if (report && (!sitting->oldest.slot || item.id < sitting->oldest.id))
            sitting->oldest = item;
    }
    take_stock(sim, cabinet);
}

static void study(Sim *sim, EntityRef desk, EntityRef person) {
    Sitting sitting = {.pace = lab_desk_of(sim->entities, desk)->pace};
    for (Cursor each = entities_with(sim->entities, &lab_cabinet_fields); cursor_next(&each);)
        if (share_a_lab(sim, desk, each.entity))
            go_through(sim, each.entity, &sitting);
    if (sitting.oldest.slot) {
        EntityRef cabinet = items_root(sim, sitting.oldest);
        process(sim, sitting.oldest, sitting.pace, &sitting.findings.earned);
        take_stock(sim, cabinet);
    }
    if (amounts_total(&sitting.findings.earned))
        knowledge_record(sim, &sitting.findings);
    if (!has_backlog(sim, desk, person)) {
        work_drop(sim->entities, person);
        tell(sim, person, "Every report in this lab has been processed");
    }
}

// The last second of the work is that of the action `study`, since the work is gone by then.
void lab_step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &work_fields); cursor_next(&each);) {
        const Work *work = work_of(sim->entities, each.entity);
        if (sim->state.tick == work->began || (sim->state.tick - work->began) % TICKS_PER_SECOND)
            continue;
        EntityRef desk = sim_find(sim, work->target);
        const LabDesk *own = lab_desk_of(sim->entities, desk);
        if (own && own->event == work->event && power_allows(sim, desk))
            study(sim, desk, each.entity);
    }
}

static void finish_study(Sim *sim, EntityRef desk, EntityRef person) {
    if (hands_of(sim->entities, person) && lab_desk_of(sim->entities, desk))
        study(sim, desk, person);
}

const ConditionType lab_conditions[] = {{"specimen", holds_specimen, false},
                                        {"unladen", is_unladen, true},
                                        {"backlog", has_backlog, true},
                                        {0}};

const ActionType lab_actions[] = {{"experiment", run_experiment},
                                  {"write_report", write_report},
                                  {"archive", archive},
                                  {"study", finish_study},
                                  {0}};
