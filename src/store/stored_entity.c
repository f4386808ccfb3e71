#include "store/stored_entity.h"

bool stored_entity_make(Sim *sim, EntityId id, Slice archetype, const Json *overrides,
                        Error *error) {
    const Content *content = sim->content;
    NameId kind = 0;
    if (!id || id > sim->state.last_entity || sim_find(sim, id).slot)
        return error_set(error, "an entity has an impossible number");
    if (!names_find(&content->names[KIND_ARCHETYPE], archetype, &kind) || !kind)
        return error_set(error, "unknown archetype \"%.*s\"", SLICE_PRINT(archetype));
    Patch patch = {0};
    bool ok = patch_read(&patch, overrides, &content->schema, content->names, error);
    if (ok)
        sim_patch(sim, sim_restore(sim, id, kind), &patch);
    patch_free(&patch);
    return ok;
}

bool stored_entity_restore(Sim *sim, StoredEntity stored, Error *error) {
    Json *json = json_parse(stored.overrides, error);
    bool ok = json && stored_entity_make(sim, stored.id, stored.archetype, json, error);
    json_object_put(json);
    return ok;
}
