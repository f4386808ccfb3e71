#include "store/stored_entity.h"

bool stored_entity_restore(Sim *sim, StoredEntity stored, Error *error) {
    const Content *content = sim->content;
    NameId archetype = 0;
    if (!stored.id || stored.id > sim->state.last_entity || sim_find(sim, stored.id).slot)
        return error_set(error, "an entity has an impossible number");
    if (!names_find(&content->names[KIND_ARCHETYPE], stored.archetype, &archetype) || !archetype)
        return error_set(error, "unknown archetype \"%.*s\"", SLICE_PRINT(stored.archetype));
    Patch patch = {0};
    Json *json = json_parse(stored.overrides, error);
    bool ok = json && patch_read(&patch, json, &content->schema, content->names, error);
    if (ok)
        sim_patch(sim, sim_restore(sim, stored.id, archetype), &patch);
    json_object_put(json);
    patch_free(&patch);
    return ok;
}
