#include "content/patch.h"

enum { CASE_BIT = 'a' ^ 'A' };

bool schema_require(const Schema *schema, Slice component, ComponentId *id, Error *error) {
    // Every entity of a map or a save comes this way, so first letters are compared first.
    int initial = component.size ? component.bytes[0] | CASE_BIT : 0;
    for (*id = 0; *id < schema->component_count; ++*id) {
        const char *name = schema->components[*id]->name;
        if ((name[0] | CASE_BIT) == initial && text_is(component, name))
            return true;
    }
    Guess guess = {.typed = component};
    for (ComponentId other = 0; other < schema->component_count; other++)
        guess_offer(&guess, schema->components[other]->name);
    guess_report(&guess, "component", error);
    return false;
}

static PatchPart *part_for(Patch *patch, ComponentId component) {
    size_t at = 0;
    while (at < patch->count && patch->items[at].component < component)
        at++;
    if (at == patch->count || patch->items[at].component != component) {
        VEC_RESERVE(patch, 1);
        memmove(&patch->items[at + 1], &patch->items[at],
                (patch->count++ - at) * sizeof(PatchPart));
        patch->items[at] = (PatchPart){.component = component};
    }
    return &patch->items[at];
}

static bool read_part(Patch *patch, const char *name, const Json *fields, const Schema *schema,
                      const Names *catalog, Error *error) {
    ComponentId component = 0;
    if (!schema_require(schema, slice_of(name), &component, error))
        return false;
    const FieldTable *table = schema->components[component];
    PatchPart *part = part_for(patch, component);
    if (!fields) {
        free(part->values);
        part->values = NULL;
        part->mask = 0;
        return true;
    }
    if (!part->values)
        part->values = memory_copy(table->defaults, table->size);
    return fields_from_json(table, part->values, fields, catalog, NULL, &part->mask, error) ||
           error_prefix(error, "%s: ", table->name);
}

bool patch_read(Patch *patch, const Json *object, const Schema *schema, const Names *catalog,
                Error *error) {
    if (!json_expect(object, json_type_object, error))
        return false;
    bool ok = true;
    json_object_object_foreach (object, name, fields)
        READ_ON(error, &ok, read_part(patch, name, fields, schema, catalog, &cause));
    return ok;
}

const PatchPart *patch_find(const Patch *patch, ComponentId component) {
    VEC_EACH (part, patch)
        if (part->component == component)
            return part;
    return NULL;
}

void patch_free(Patch *patch) {
    VEC_EACH (part, patch)
        free(part->values);
    VEC_FREE(patch);
}
