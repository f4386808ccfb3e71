#include "sim/entity_copy.h"

static size_t padded(size_t size) {
    return (size + 7) & ~(size_t)7;
}

const EntityCopy *entity_copy(const Entities *entities, EntityId id, Buffer *out) {
    EntityRef entity = entity_find(entities, id);
    size_t start = out->count;
    EntityCopy header = {.id = id};
    if (entity.slot)
        header = (EntityCopy){id, entity.slot->has, entity.slot->archetype, 0};
    buffer_append(out, &header, sizeof header);
    for (ComponentId component = 0; set_take(&header.has, &component);) {
        size_t size = entities->stores[component].table->size;
        VEC_RESERVE(out, padded(size));
        const void *values = component_read(entities, entity, component);
        if (values)
            memcpy(out->items + out->count, values, size);
        out->count += padded(size);
    }
    EntityCopy *copy = (EntityCopy *)(out->items + start);
    copy->size = (uint32_t)(out->count - start);
    return copy;
}

CopyCursor copy_components(const Schema *schema, const EntityCopy *copy) {
    return (CopyCursor){.schema = schema, .left = copy->has, .next = (const char *)(copy + 1)};
}

bool copy_next(CopyCursor *cursor) {
    if (!set_take(&cursor->left, &cursor->component))
        return false;
    cursor->values = cursor->next;
    cursor->next += padded(cursor->schema->components[cursor->component]->size);
    return true;
}

Json *copy_to_json(const Content *content, const EntityCopy *copy) {
    Json *json = json_object_new_object();
    for (CopyCursor each = copy_components(&content->schema, copy); copy_next(&each);) {
        const FieldTable *table = content->schema.components[each.component];
        json_object_object_add(
            json, table->name,
            fields_to_json(table, each.values, fields_all(table), content->names));
    }
    return json;
}

Json *copy_to_overrides(const Content *content, const EntityCopy *copy) {
    const Patch *archetype = &content->archetypes[copy->archetype].components;
    Json *json = json_object_new_object();
    for (CopyCursor each = copy_components(&content->schema, copy); copy_next(&each);) {
        const FieldTable *table = content->schema.components[each.component];
        const PatchPart *part = patch_find(archetype, each.component);
        const void *base = part ? part->values : NULL;
        FieldMask mask = fields_differing(table, each.values, base ? base : table->defaults) &
                         fields_saved(table);
        if (mask || !base)
            json_object_object_add(json, table->name,
                                   fields_to_json(table, each.values, mask, content->names));
    }
    VEC_EACH (part, archetype)
        if (part->values && !set_has(copy->has, part->component))
            json_object_object_add(json, content->schema.components[part->component]->name, NULL);
    return json;
}

const EntityCopy *copies_next(const Buffer *copies, const EntityCopy *copy) {
    size_t at = copy ? (size_t)((const char *)copy - copies->items) + copy->size : 0;
    return at < copies->count ? (const EntityCopy *)(copies->items + at) : NULL;
}
