#include "rules/crew/tagged.h"

void tagged_free(Tagged *tagged) {
    VEC_EACH (list, tagged) {
        free((*list)->archetypes);
        free((*list)->machines);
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
    *list = (TagList){tag, NEW_ARRAY(bool, archetypes), NEW_ARRAY(bool, machines), {0}};
    for (size_t id = 0; id < archetypes; id++)
        list->archetypes[id] = archetype_has_tag(&content->archetypes[id], tag);
    for (size_t id = 0; tag && id < machines; id++)
        VEC_EACH (state, &content->machines[id].states)
            list->machines[id] |= state->tag == tag;
    for (Cursor each = entities_with(sim->entities, &place_fields); cursor_next(&each);)
        if (may_have(list, sim, each.entity))
            VEC_PUSH(&list->entities, each.entity.id);
    return list;
}

const EntityIds *tagged_list(Tagged *tagged, const Sim *sim, NameId tag) {
    VEC_EACH (list, tagged)
        if ((*list)->tag == tag)
            return &(*list)->entities;
    TagList *list = make_list(sim, tag);
    VEC_PUSH(tagged, list);
    return &list->entities;
}
