#include "store/customs.h"

#include "rules/travel/travel.h"
#include "sim/worlds.h"

static void ask_for_numbers(Abroad *abroad) {
    abroad->urgent |= !abroad->wants_numbers;
    abroad->wants_numbers = true;
}

static void take_up_numbers(Sim *first, Abroad *abroad) {
    if (abroad->granted && first->state.last_entity <= abroad->last_number) {
        submit_skip_numbers(first, (SkipNumbers){abroad->granted}, NULL, &(Error){""});
        abroad->last_number = abroad->granted + NUMBERS_GRANTED;
        abroad->granted = 0;
        abroad->wants_numbers = false;
    }
    if (first->state.last_entity + NUMBERS_GRANTED / 2 > abroad->last_number)
        ask_for_numbers(abroad);
}

bool customs_clear(const Sim *any, Slice manifest) {
    EntityIds listed = {0};
    travel_listed(manifest, &listed);
    bool clear = true;
    VEC_EACH (id, &listed)
        clear &= *id <= any->state.last_entity || !any->worlds->abroad->shared;
    VEC_FREE(&listed);
    if (!clear)
        ask_for_numbers(any->worlds->abroad);
    return clear;
}

// 0 if it needs a pack that this server lacks.
static EntityId mirror(Sim *sim, const ForeignRecord *record) {
    Error error;
    EntityId copy = 0;
    Spawn spawn = {.cell = int3(0, 0, 0)};
    Json *json = json_parse(slice_of(record->overrides), &error);
    if (json && names_find(&sim->content->names[KIND_ARCHETYPE], slice_of(record->archetype),
                           &spawn.archetype)) {
        json_object_object_add(json, mirrored_fields.name, json_object_new_object());
        spawn.overrides = slice_of(json_text(json));
        submit_spawn(sim, spawn, &copy, &error);
    }
    json_object_put(json);
    return copy;
}

static void mirror_records(Sim *first, Abroad *abroad) {
    Table kept = {0};
    VEC_EACH (record, &abroad->records) {
        Key key = {record->id, (uint64_t)record->checksum};
        EntityId copy = table_number(&abroad->mirrors, key);
        table_remove(&abroad->mirrors, key);
        copy = copy ? copy : mirror(first, record);
        if (copy)
            table_set_number(&kept, key, copy);
    }
    TABLE_EACH (stale, &abroad->mirrors)
        submit_remove(first, (Remove){stale->number}, NULL, &(Error){""});
    table_free(&abroad->mirrors);
    abroad->mirrors = kept;
    abroad->records_are_new = false;
}

void customs_catch_up(Sim *first) {
    Abroad *abroad = first->worlds->abroad;
    if (!abroad->shared)
        return;
    take_up_numbers(first, abroad);
    if (abroad->records_are_new)
        mirror_records(first, abroad);
}
