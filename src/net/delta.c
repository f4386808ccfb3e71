// A delta lists components: twice the id and then its fields, or twice the id plus one to drop it.
#include "net/delta.h"

void delta_encode_but(const Content *content, const EntityCopy *before, const EntityCopy *now,
                      ComponentSet skipped, Buffer *out) {
    const Schema *schema = &content->schema;
    const void *known[COMPONENT_LIMIT]; // for those in `had`
    ComponentSet had = before ? before->has : (ComponentSet){0};
    if (before) {
        for (CopyCursor each = copy_components(schema, before); copy_next(&each);)
            known[each.component] = each.values;
    } else {
        VEC_EACH (part, &content->archetypes[now->archetype].components) {
            known[part->component] = part->values;
            if (part->values)
                set_flip(&had, part->component);
        }
    }
    for (CopyCursor each = copy_components(schema, now); copy_next(&each);) {
        const FieldTable *table = schema->components[each.component];
        bool is_new = !set_has(had, each.component);
        if (!is_new)
            set_flip(&had, each.component);
        const void *base = is_new ? table->defaults : known[each.component];
        if (!is_new &&
            (set_has(skipped, each.component) || memcmp(base, each.values, table->size) == 0))
            continue;
        FieldMask mask = fields_differing(table, each.values, base) & fields_public(table);
        if (mask || is_new) {
            put_unsigned(out, 2 * each.component);
            fields_encode(table, each.values, mask, NULL, NAMES_AS_NUMBERS, out);
        }
    }
    for (ComponentId component = 0; set_take(&had, &component);)
        put_unsigned(out, 2 * component + 1);
}

void delta_encode(const Content *content, const EntityCopy *before, const EntityCopy *now,
                  Buffer *out) {
    delta_encode_but(content, before, now, (ComponentSet){0}, out);
}

void delta_encode_parts(const Sim *sim, EntityRef entity, ComponentSet parts, Buffer *out) {
    for (ComponentId component = 0; set_take(&parts, &component);) {
        const FieldTable *table = sim->content->schema.components[component];
        const void *values = component_read(sim->entities, entity, component);
        if (!values)
            continue;
        put_unsigned(out, 2 * component);
        fields_encode(table, values, fields_public(table), NULL, NAMES_AS_NUMBERS, out);
    }
}

bool delta_apply(Sim *sim, EntityRef entity, Slice delta, Error *error) {
    const Schema *schema = &sim->content->schema;
    for (Reader reader = {.rest = delta}; reader.rest.size;) {
        uint32_t code = take_below(&reader, 2 * schema->component_count);
        const FieldTable *table = schema->components[code / 2];
        if (reader.failed || (code % 2 && table == &place_fields))
            return error_set(error, "an entity's delta is malformed");
        if (code % 2) {
            component_drop(sim->entities, entity, code / 2);
            continue;
        }
        // Decoded apart, so that a value which fails its check never gets into the world.
        Record values;
        void *component = component_add(sim->entities, entity, code / 2);
        memcpy(&values, component, table->size);
        if (!fields_decode(table, &values, sim->content->names, NAMES_AS_NUMBERS, &reader, error))
            return false;
        memcpy(component, &values, table->size);
    }
    sim_reindex(sim, entity);
    return true;
}
