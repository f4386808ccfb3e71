// The changes are undone one by one on paper, from the newest back, and then the world is given
// only the outcome. So what someone built and tore down again is never made at all.
#include "server/moderation/rollback.h"

#include "rules/carpentry/carpentry.h"
#include "rules/staff/staff.h"
#include "rules/staff/undoing.h"
#include "server/moderation/deeds.h"
#include "server/moderation/moderation.h"
#include "sim/players.h"

typedef enum { FATE_UNDONE, FATE_CHANGED, FATE_BLOCKED, FATE_GONE_BY, FATE_COUNT } Fate;

typedef struct {
    Sim *sim;
    Plane part;
    Int3 cell;
    PartState state;
} PlannedPart;

typedef struct {
    Sim *sim;
    EntityId id;
    bool stands;
    NameId archetype;
    char *blueprint; // if it is to be made again
} PlannedFixture;

// It counts if its fixture turns out to be one that the player made.
typedef struct {
    uint64_t number;
    EntityId fixture;
    char *stock;
} PendingWork;

typedef struct {
    EntryReader reader;
    Sim *any;
    VEC(PlannedPart) parts;
    VEC(PlannedFixture) fixtures;
    VEC(PendingWork) works;
    Table part_places, fixture_places; // their indices, plus one
    VEC(uint64_t) undone;
    Json *stock;
    int32_t fates[FATE_COUNT], seen;
} Plan;

static void take_back(Plan *plan, uint64_t number, Slice text) {
    VEC_PUSH(&plan->undone, number);
    Json *stock = text.size ? json_parse(text, &(Error){""}) : NULL;
    if (!stock)
        return;
    json_object_object_foreach (stock, item, amount)
        deeds_tally(plan->stock, item, json_object_get_int(amount));
    json_object_put(stock);
}

static PlannedPart *planned_part(Plan *plan, Sim *sim, Plane part, Int3 cell) {
    Key key = part_key(part, cell);
    for (Sim *const *each = worlds_of(sim)->items; *each != sim; each++)
        key.high += (uint64_t)PLANE_COUNT << 32;
    if (!table_number(&plan->part_places, key)) {
        VEC_PUSH(&plan->parts, (PlannedPart){sim, part, cell, part_read(sim->grid, part, cell)});
        table_set_number(&plan->part_places, key, plan->parts.count);
    }
    return &plan->parts.items[table_number(&plan->part_places, key) - 1];
}

static bool would_wall_in(const Sim *sim, Int3 cell, CellValue block) {
    Box box = box_grow(box_of_cells((Cells){cell, cell}), -0.02);
    SpaceSearch search = space_near(&sim->space, box);
    for (const Occupant *other;
         grid_block(sim->grid, block)->solid && (other = space_next(&search));)
        if (entity_has(sim->entities, sim_find(sim, other->id), &person_fields) &&
            box_meets(other->box, box))
            return true;
    return false;
}

// Water that has run into a hole is nobody's doing, and nor is which way a cable has been joined.
static bool is_as_left(const Grid *grid, const PlannedPart *planned, PartState left) {
    CellValue value = planned->state.values[0];
    if (planned->part >= PLANE_CONDUIT)
        return value >> FACE_COUNT == left.values[0] >> FACE_COUNT;
    return part_states_equal(planned->state, left) ||
           (planned->part == PLANE_BLOCK && !left.values[0] && grid_block(grid, value)->liquid);
}

static Fate undo_part(Plan *plan, Sim *sim, const Entry *entry) {
    Plane part = PLANE_BLOCK;
    PartState was, now;
    Error unknown;
    if (!part_find(entry->part, &part) ||
        !part_take_state(sim->grid, part, entry->was, &was, &unknown) ||
        !part_take_state(sim->grid, part, entry->now, &now, &unknown))
        return FATE_GONE_BY;
    PlannedPart *planned = planned_part(plan, sim, part, entry->cell);
    if (entry->overtaken || !is_as_left(sim->grid, planned, now))
        return FATE_CHANGED;
    if (part == PLANE_BLOCK && would_wall_in(sim, entry->cell, was.values[0]))
        return FATE_BLOCKED;
    planned->state = was;
    return FATE_UNDONE;
}

static PlannedFixture *find_fixture(const Plan *plan, EntityId id) {
    uint64_t place = table_number(&plan->fixture_places, key_of(id));
    return place ? &plan->fixtures.items[place - 1] : NULL;
}

// By the console or a script, which the log knows nothing of.
static bool is_replaced(const Plan *plan, const Sim *sim, NameId archetype, const Entry *entry) {
    SpaceSearch search = space_within(&sim->space, cells_around(entry->cell, 0));
    for (const Occupant *other; (other = space_next(&search));) {
        EntityRef entity = sim_find(sim, other->id);
        const PlannedFixture *planned = find_fixture(plan, other->id);
        if (entity.slot && entity.slot->archetype == archetype && other->solid &&
            (!planned || planned->stands) && !buildable_of(sim->entities, entity) &&
            int3_equal(sim_cell(sim, entity), entry->cell))
            return true;
    }
    return false;
}

static Fate undo_fixture(Plan *plan, Sim *sim, const Entry *entry) {
    bool went = entry->was.size;
    NameId archetype = 0;
    if (!names_find(&sim->content->names[KIND_ARCHETYPE], went ? entry->was : entry->now,
                    &archetype) ||
        entry->entity > sim->state.last_entity)
        return FATE_GONE_BY;
    EntityRef entity = sim_find(sim, entry->entity);
    PlannedFixture *planned = find_fixture(plan, entry->entity);
    bool stands = planned ? planned->stands : worlds_holding(sim, entry->entity) != NULL;
    if (entry->overtaken || stands == went || (went && is_replaced(plan, sim, archetype, entry)) ||
        (!went && !planned && (!entity.slot || entity.slot->archetype != archetype)))
        return FATE_CHANGED;
    if (!planned) {
        VEC_PUSH(&plan->fixtures, (PlannedFixture){sim, entry->entity, .archetype = archetype});
        table_set_number(&plan->fixture_places, key_of(entry->entity), plan->fixtures.count);
        planned = find_fixture(plan, entry->entity);
    }
    planned->stands = went;
    free(planned->blueprint);
    planned->blueprint = went ? string_format("%.*s", SLICE_PRINT(entry->blueprint)) : NULL;
    return FATE_UNDONE;
}

static void read_change(EntryReader *self, const Entry *entry) {
    Plan *plan = (Plan *)self;
    Sim *sim = worlds_find(plan->any, entry->world);
    plan->seen++;
    if (text_is(entry->part, PART_WORK)) {
        if (sim && sim->state.seed == entry->seed)
            VEC_PUSH(&plan->works, (PendingWork){entry->number, entry->entity,
                                                 string_format("%.*s", SLICE_PRINT(entry->stock))});
        return;
    }
    Fate fate = !sim || sim->state.seed != entry->seed ? FATE_GONE_BY
                : text_is(entry->part, PART_FIXTURE)   ? undo_fixture(plan, sim, entry)
                                                       : undo_part(plan, sim, entry);
    plan->fates[fate]++;
    if (fate == FATE_UNDONE)
        take_back(plan, entry->number, entry->stock);
}

static void count(Json *result, const char *key, int64_t number) {
    json_object_object_add(result, key, json_object_new_int64(number));
}

static bool put_parts_back(const Plan *plan, Sim *sim, bool applies, Json *result, Error *error) {
    Buffer parts = {0}, state = {0};
    VEC_EACH (planned, &plan->parts) {
        if (planned->sim != sim ||
            part_states_equal(planned->state, part_read(sim->grid, planned->part, planned->cell)))
            continue;
        deeds_tally(result,
                    planned->part == PLANE_BLOCK    ? "blocks"
                    : planned->part < PLANE_CONDUIT ? "panes"
                                                    : "conduits",
                    1);
        state.count = 0;
        part_put_state(sim->grid, planned->part, planned->state, &state);
        put_back_add(&parts, planned->part, planned->cell, buffer_slice(&state));
    }
    bool ok = !applies || !parts.count ||
              submit_put_back(sim, (PutBack){buffer_slice(&parts)}, NULL, error);
    VEC_FREE(&parts);
    VEC_FREE(&state);
    return ok;
}

// A piece takes its legs with it, so one may be gone before its turn.
static void remove_fixtures(const Plan *plan, bool applies, Json *result) {
    VEC_EACH (planned, &plan->fixtures)
        deeds_tally(result, "fixtures_removed",
                    !planned->stands && sim_find(planned->sim, planned->id).slot);
    VEC_EACH (planned, &plan->fixtures)
        if (applies && !planned->stands && sim_find(planned->sim, planned->id).slot)
            submit_remove(planned->sim, (Remove){planned->id}, NULL, &(Error){""});
}

// One that the packs can no longer make is named, and does not keep the others from coming back.
static void reinstate_fixtures(const Plan *plan, bool applies, Json *result) {
    VEC_EACH (planned, &plan->fixtures) {
        Error error;
        if (!planned->stands)
            continue;
        Reinstate order = {planned->id, planned->archetype, slice_of(planned->blueprint)};
        if (!applies || submit_reinstate(planned->sim, order, NULL, &error))
            deeds_tally(result, "fixtures_restored", 1);
        else
            json_object_object_add(result, "trouble", json_object_new_string(error.message));
    }
}

// What they got out of it all, beyond what they put in, would otherwise exist twice.
static void reclaim_items(const Plan *plan, const Text *key, bool applies, Json *result) {
    Sim *sim = players_world(plan->any, slice_of(key->bytes));
    EntityRef player = players_body(sim, slice_of(key->bytes));
    EntityId body = player.slot ? staff_body_of(sim, player) : 0;
    Sim *there = worlds_holding(sim, body);
    Json *taken = json_object_new_object(), *missing = json_object_new_object();
    json_object_object_foreach (plan->stock, name, gain) {
        NameId item = 0;
        int32_t amount = json_object_get_int(gain);
        if (amount <= 0 || !names_find(&sim->content->names[KIND_ARCHETYPE], slice_of(name), &item))
            continue;
        int32_t held = there ? undoing_count_stock(there, sim_find(there, body), item) : 0;
        if (held && applies)
            submit_reclaim(there, (Reclaim){body, item, amount}, NULL, &(Error){""});
        if (held)
            count(taken, name, MIN(held, amount));
        if (held < amount)
            count(missing, name, amount - held);
    }
    json_object_object_add(result, "items_taken", taken);
    json_object_object_add(result, "items_missing", missing);
}

static bool carry_out(Plan *plan, const Text *key, bool applies, Json *result, Error *error) {
    VEC_EACH (work, &plan->works) {
        const PlannedFixture *planned = find_fixture(plan, work->fixture);
        if (planned && !planned->stands)
            take_back(plan, work->number, slice_of(work->stock));
    }
    static const char *const keys[] = {"blocks", "panes", "conduits", "fixtures_removed",
                                       "fixtures_restored"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        count(result, keys[i], 0);
    VEC_EACH (sim, worlds_of(plan->any))
        if (!put_parts_back(plan, *sim, applies, result, error))
            return false;
    remove_fixtures(plan, applies, result);
    reinstate_fixtures(plan, applies, result);
    reclaim_items(plan, key, applies, result);
    return true;
}

static void plan_free(Plan *plan) {
    VEC_EACH (planned, &plan->fixtures)
        free(planned->blueprint);
    VEC_EACH (work, &plan->works)
        free(work->stock);
    VEC_FREE(&plan->parts);
    VEC_FREE(&plan->fixtures);
    VEC_FREE(&plan->works);
    VEC_FREE(&plan->undone);
    table_free(&plan->part_places);
    table_free(&plan->fixture_places);
    json_object_put(plan->stock);
}

static bool conclude(Plan *plan, const Rollback *rollback, Journal *journal, Json *result,
                     Error *error) {
    static const char *const fate_keys[FATE_COUNT] = {"changes", "changed_since", "in_the_way",
                                                      "other_rounds"};
    for (Fate fate = 0; fate < FATE_COUNT; fate++)
        if (fate == FATE_UNDONE || plan->fates[fate])
            count(result, fate_keys[fate], plan->fates[fate]);
    if (!carry_out(plan, &rollback->search.key, rollback->applies, result, error))
        return false;
    if (plan->seen == ROLLBACK_LIMIT)
        json_object_object_add(result, "more", json_object_new_boolean(true));
    VEC_EACH (number, &plan->undone)
        if (rollback->applies)
            journal_mark_undone(journal, *number);
    moderation_reply(result, rollback->applies
                                 ? "Rolled back."
                                 : "Nothing has changed yet: add \"apply\" to do this.");
    return true;
}

static Plan plan_start(Sim *any) {
    return (Plan){.reader = {read_change}, .any = any, .stock = json_object_new_object()};
}

bool rollback_start(Rollback *rollback, Sim *any, Journal *journal, Json *result, Error *error) {
    Plan plan = plan_start(any);
    rollback->search.limit = ROLLBACK_AT_ONCE;
    bool ok = journal_changes(journal, &rollback->search, &plan.reader, error);
    rollback->search.limit = ROLLBACK_LIMIT;
    if (ok && plan.seen == ROLLBACK_AT_ONCE)
        ok = (rollback->reading = change_reading_start(journal, &rollback->search, error));
    else if (ok)
        ok = conclude(&plan, rollback, journal, result, error);
    plan_free(&plan);
    return ok;
}

bool rollback_finish(Rollback *rollback, Sim *any, Journal *journal, Json *result, Error *error) {
    Plan plan = plan_start(any);
    bool ok = change_reading_finish(rollback->reading, &plan.reader, error) &&
              conclude(&plan, rollback, journal, result, error);
    rollback->reading = NULL;
    plan_free(&plan);
    return ok;
}
