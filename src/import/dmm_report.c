#include "import/dmm_report.h"

#include "import/dmm_plan.h"

typedef enum { FATE_FITTING, FATE_MARKER, FATE_STAND_IN, FATE_UNMAPPED, FATE_COUNT } Fate;

static const char *const fate_keys[FATE_COUNT] = {"fitting", "markers", "stand_ins", "unmapped"};

static Fate fate_of(const PathRule *rule) {
    if (!rule)
        return FATE_UNMAPPED;
    if (rule->generic)
        return FATE_STAND_IN;
    return rule->entity || rule->wall || rule->floor || rule->pane || rule->conduit || rule->tiles
               ? FATE_FITTING
               : FATE_MARKER;
}

void plan_report_objects(const Plan *plan, Json *report) {
    const Dmm *dmm = plan->dmm;
    uint64_t counts[FATE_COUNT] = {0};
    VEC_EACH (entry, &dmm->entries)
        for (uint32_t i = entry->first; i < entry->first + entry->count; i++)
            counts[fate_of(plan->rules[i])] +=
                dmm_is_object(dmm, &dmm->atoms.items[i]) ? entry->uses : 0;
    Json *objects = json_object_new_object();
    for (Fate fate = 0; fate < FATE_COUNT; fate++)
        json_add_count(objects, fate_keys[fate], counts[fate]);
    json_object_object_add(report, "objects", objects);
}

static double number_at(const Json *object, const char *key) {
    return json_object_get_double(json_get(object, key));
}

static void describe_objects(const Json *objects, Buffer *out) {
    double counts[FATE_COUNT], total = 0;
    for (Fate fate = 0; fate < FATE_COUNT; fate++)
        total += counts[fate] = number_at(objects, fate_keys[fate]);
    if (total == 0)
        return;
    buffer_print(out,
                 "Of %.0f object%s, %.1f%% become something fitting and %.1f%% are markers, "
                 "dropped on purpose.\n",
                 total, total == 1 ? "" : "s", 100 * counts[FATE_FITTING] / total,
                 100 * counts[FATE_MARKER] / total);
    buffer_print(out,
                 "%.1f%% have only a stand-in and %.1f%% nothing. All keep their path and edits in "
                 "the map.\n",
                 100 * counts[FATE_STAND_IN] / total, 100 * counts[FATE_UNMAPPED] / total);
}

static void describe_icons(const Json *icons, Buffer *out) {
    double all = number_at(icons, "all"), named = number_at(icons, "named"),
           found = number_at(icons, "found");
    buffer_print(out,
                 "Of %.0f floors, walls and things, %.0f name an icon, and %.1f%% of those found "
                 "it. The rest keep our art.\n",
                 all, named, 100 * found / MAX(named, 1));
}

static void describe_shuttle(const Json *report, Buffer *out) {
    const Json *hatch = json_get(report, "shuttle");
    Json *why = json_get(report, "no_shuttle");
    if (why)
        buffer_print(out, "It has no shuttle: %s.\n", json_object_get_string(why));
    if (!hatch)
        return;
    buffer_print(out, "The shuttle is docked with its hatch at");
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        buffer_print(out, " %d", json_object_get_int(json_object_array_get_idx(hatch, axis)));
    buffer_print(out, ".\n");
}

void dmm_describe(const Json *report, Buffer *out) {
    const Json *objects = json_get(report, "objects"), *icons = json_get(report, "icons");
    int decks = json_object_get_int(json_get(report, "decks"));
    if (decks)
        buffer_print(out, "Its levels are stacked as %d deck%s, %d blocks apart.\n", decks,
                     decks == 1 ? "" : "s", DECK_HEIGHT);
    if (objects)
        describe_objects(objects, out);
    if (icons)
        describe_icons(icons, out);
    describe_shuttle(report, out);
}
