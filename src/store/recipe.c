// world/land.c describes what this writes.
#include "store/recipe.h"

#include "sim/ground.h"
#include "store/pmap.h"
#include "world/land.h"

typedef struct {
    const Content *content;
    Names blocks, archetypes; // those that it uses
} Writer;

static NameId note(Writer *writer, NameKind kind, NameId id) {
    return names_add(kind == KIND_BLOCK ? &writer->blocks : &writer->archetypes,
                     slice_of(content_name(writer->content, kind, id)));
}

// Without the names of other definitions, which the recipe holds whole.
static Json *record_to_json(Writer *writer, const FieldTable *table, const void *record) {
    FieldMask mask = 0;
    for (uint32_t i = 0; i < table->count; i++) {
        const Field *field = &table->fields[i];
        bool is_name = field->type == FIELD_NAME,
             is_kept = field->kind == KIND_BLOCK || field->kind == KIND_ARCHETYPE;
        if (is_name && is_kept)
            note(writer, (NameKind)field->kind,
                 *(const NameId *)((const char *)record + field->offset));
        mask |= (FieldMask)(is_name ? is_kept : field->type != FIELD_NAMES) << i;
    }
    return fields_to_json(table, record, mask, writer->content->names);
}

static void add_number(Json *list, int64_t number) {
    json_object_array_add(list, json_object_new_int64(number));
}

static Json *runs_of(Writer *writer, const Map *map) {
    Json *runs = json_object_new_array();
    Cells all = {.max = int3_sub(map->size, int3(1, 1, 1))};
    int64_t length = 0;
    BOX_EACH (cell, all) {
        CellValue block = grid_get(map->grid, PLANE_BLOCK, cell);
        length++;
        if (int3_equal(cell, all.max) ||
            grid_get(map->grid, PLANE_BLOCK, cells_next(all, cell)) != block) {
            add_number(runs, length);
            add_number(runs, note(writer, KIND_BLOCK, block));
            length = 0;
        }
    }
    return runs;
}

static Json *blueprint_of(Writer *writer, const Map *map) {
    Json *json = json_object_new_object(), *things = json_object_new_array();
    VEC_EACH (placed, &map->placements) {
        Json *thing = json_object_new_array();
        add_number(thing, note(writer, KIND_ARCHETYPE, placed->archetype));
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            add_number(thing, placed->cell.on[axis]);
        add_number(thing, (int64_t)(yaw_normal(placed->yaw) * 256 / 360) % 256);
        json_object_array_add(things, thing);
    }
    json_object_object_add(json, "size", json_int3(map->size));
    json_object_object_add(json, "runs", runs_of(writer, map));
    json_object_object_add(json, "things", things);
    return json;
}

static bool add_blueprint(Writer *writer, const Feature *feature, Json *json, Error *error) {
    const PackFile *file = content_file(writer->content, KIND_MAP, feature->map);
    Map *map = pmap_read(writer->content, buffer_slice(&file->bytes), error);
    bool ok = map != NULL;
    if (ok && MAX(MAX(map->size.x, map->size.y), map->size.z) > BLUEPRINT_SIDE_LIMIT)
        ok = error_set(error, "a structure is at most %d blocks a side", BLUEPRINT_SIDE_LIMIT);
    if (ok && MAX(map->size.x * feature->size, map->size.z) > MAX(feature->spacing, CHUNK_SIDE))
        ok = error_set(error, "with its repeats, it is wider than the spacing of its feature");
    if (ok)
        json_object_object_add(json, "blueprint", blueprint_of(writer, map));
    map_destroy(map);
    return ok || error_prefix(error, "%s: ", file->origin);
}

static uint32_t biomes_with(const Content *content, const LandKind *land, NameId feature) {
    uint32_t biomes = 0;
    for (uint32_t i = 0; i < land->biomes.count; i++)
        if (name_list_has(&land->features, feature) ||
            name_list_has(&content->biomes[land->biomes.items[i]].features, feature))
            biomes |= 1U << i;
    return biomes;
}

static bool add_features(Writer *writer, const LandKind *land, Json *list, Error *error) {
    const Content *content = writer->content;
    for (NameId id = 1; id < names_count(&content->names[KIND_FEATURE]); id++) {
        const Feature *feature = &content->features[id];
        if (!biomes_with(content, land, id))
            continue;
        Json *json = record_to_json(writer, &feature_fields, feature);
        json_object_array_add(list, json);
        // From its name, so that adding one feature moves no other.
        uint64_t seed = names_key(slice_of(content_name(content, KIND_FEATURE, id))).low;
        json_add_int(json, "seed", (int32_t)(seed & INT32_MAX));
        json_add_int(json, "biomes", (int32_t)biomes_with(content, land, id));
        if (feature->kind == FEATURE_STRUCTURE && !add_blueprint(writer, feature, json, error))
            return false;
    }
    return true;
}

static Json *take_names(Names *names) {
    Json *list = json_object_new_array();
    VEC_EACH (name, &names->texts)
        json_object_array_add(list, json_object_new_string(*name));
    names_free(names);
    return list;
}

bool recipe_write(const Content *content, NameId land, uint64_t seed, Buffer *out, Error *error) {
    const LandKind *kind = &content->lands[land];
    Writer writer = {.content = content};
    Json *json = json_object_new_object(), *biomes = json_object_new_array(),
         *features = json_object_new_array();
    json_add_int(json, "version", LAND_VERSION);
    json_add_count(json, "seed", seed);
    json_object_object_add(json, "land", record_to_json(&writer, &land_fields, kind));
    json_object_object_add(json, "biomes", biomes);
    json_object_object_add(json, "features", features);
    for (uint32_t i = 0; i < kind->biomes.count; i++)
        json_object_array_add(biomes, record_to_json(&writer, &biome_fields,
                                                     &content->biomes[kind->biomes.items[i]]));
    bool ok = add_features(&writer, kind, features, error);
    json_object_object_add(json, "blocks", take_names(&writer.blocks));
    json_object_object_add(json, "archetypes", take_names(&writer.archetypes));
    buffer_print(out, "%s", json_text(json));
    json_object_put(json);
    return ok;
}

bool recipe_start_from(Sim *sim, uint64_t seed, Error *error) {
    Buffer recipe = {0};
    NameId land = sim->kind->land;
    bool ok = recipe_write(sim->content, land, seed, &recipe, error) &&
              ground_set_land(sim, buffer_slice(&recipe), error);
    VEC_FREE(&recipe);
    return ok ||
           error_prefix(error, "the land \"%s\": ", content_name(sim->content, KIND_LAND, land));
}

bool recipe_start(Sim *sim, Error *error) {
    return recipe_start_from(sim, sim->state.seed, error);
}
