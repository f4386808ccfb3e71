#include "rules/crew/tagged.h"

#include "sim/machine.h"

void tagged_free(Tagged *tagged) {
    VEC_EACH (list, tagged) {
        free((*list)->archetypes);
        free((*list)->machines);
        free((*list)->states);
        VEC_FREE(&(*list)->entities);
        free(*list);
    }
    VEC_FREE(tagged);
}

static bool may_have(const TagList *list, const Sim *sim, EntityRef entity) {
    const MachineRun *run = machine_of(sim->entities, entity);
    return list->archetypes[entity.slot->archetype] || (run && list->machines[run->kind]);
}

// Where it is, or would go.
static size_t place_in(const EntityIds *ids, EntityId id) {
    size_t low = 0;
    for (size_t high = ids->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (ids->items[middle] < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void tagged_note(const Tagged *tagged, const Sim *sim, EntityRef entity, bool removed) {
    VEC_EACH (list, tagged) {
        if (!may_have(*list, sim, entity))
            continue;
        EntityIds *ids = &(*list)->entities;
        size_t at = place_in(ids, entity.id);
        bool listed = at < ids->count && ids->items[at] == entity.id;
        if (listed && removed) {
            memmove(&ids->items[at], &ids->items[at + 1], (--ids->count - at) * sizeof(EntityId));
        } else if (!listed && !removed) {
            VEC_RESERVE(ids, 1);
            memmove(&ids->items[at + 1], &ids->items[at], (ids->count++ - at) * sizeof(EntityId));
            ids->items[at] = entity.id;
        }
    }
}

static TagList *make_list(const Sim *sim, NameId tag) {
    const Content *content = sim->content;
    size_t archetypes = names_count(&content->names[KIND_ARCHETYPE]),
           machines = names_count(&content->names[KIND_MACHINE]);
    TagList *list = NEW(TagList);
    *list = (TagList){tag,
                      NEW_ARRAY(bool, archetypes),
                      NEW_ARRAY(bool, machines),
                      NEW_ARRAY(bool, names_count(&content->names[KIND_STATE])),
                      {0}};
    for (size_t id = 0; id < archetypes; id++)
        list->archetypes[id] = archetype_has_tag(&content->archetypes[id], tag);
    for (size_t id = 0; tag && id < machines; id++)
        VEC_EACH (state, &content->machines[id].states)
            if (state->tag == tag)
                list->machines[id] = list->states[state->name] = true;
    for (Cursor each = entities_with(sim->entities, &place_fields); cursor_next(&each);)
        if (may_have(list, sim, each.entity))
            VEC_PUSH(&list->entities, each.entity.id);
    return list;
}

static const TagList *list_of(Tagged *tagged, const Sim *sim, NameId tag) {
    VEC_EACH (list, tagged)
        if ((*list)->tag == tag)
            return *list;
    TagList *list = make_list(sim, tag);
    VEC_PUSH(tagged, list);
    return list;
}

// Another machine may have a state of the same name.
static bool has_now(const TagList *list, const Sim *sim, EntityRef entity) {
    const MachineRun *run = machine_of(sim->entities, entity);
    bool named = false;
    for (uint32_t i = 0; run && i < run->states.count; i++)
        named |= list->states[run->states.items[i]];
    return list->archetypes[entity.slot->archetype] ||
           (named && machine_has_tag(sim, entity, list->tag));
}

void tagged_now(Tagged *tagged, const Sim *sim, NameId tag, EntityIds *found) {
    const TagList *list = list_of(tagged, sim, tag);
    found->count = 0;
    VEC_EACH (id, &list->entities) {
        EntityRef entity = sim_find(sim, *id);
        if (entity.slot && has_now(list, sim, entity))
            VEC_PUSH(found, *id);
    }
}

const EntityIds *tagged_list(Tagged *tagged, const Sim *sim, NameId tag) {
    return &list_of(tagged, sim, tag)->entities;
}
