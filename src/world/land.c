// Reads a recipe: JSON with a `version`, a `seed`, the names of the `blocks` and `archetypes` that
// it uses, the `land`, its `biomes`, and its `features`, each with the biomes that have it and
// perhaps a blueprint. It needs no file of any pack, so it means the same for ever.
#include "world/land_parts.h"

enum { FEATURE_LIMIT = 256 };

typedef struct {
    Grid *grid;
    Land *land;
    Names catalog[KIND_COUNT]; // all are borrowed but the archetypes
    VEC(CellValue) blocks;     // by their place in the recipe
    VEC(NameId) archetypes;
} Reciter;

static const Json *list_at(const Json *object, const char *key, size_t *count, Error *error) {
    const Json *list = json_get(object, key);
    if (!json_expect(list, json_type_array, error)) {
        error_prepend(error, "%s: ", key);
        return NULL;
    }
    *count = json_object_array_length(list);
    return list;
}

static void use_block(Reciter *reciter, CellValue block) {
    Land *land = reciter->land;
    while (land->uniform.count <= block) {
        VEC_PUSH(&land->uniform, NULL);
        VEC_PUSH(&land->flagged, 0);
    }
    const Layer *layer = land->uniform.items[block] = grid_uniform_layer(reciter->grid, block);
    land->flagged.items[block] =
        block | (layer->solid[0] & 1) << FLAG_SOLID | (layer->opaque[0] & 1) << FLAG_OPAQUE |
        (layer->drawn[0] & 1) << FLAG_DRAWN | (layer->airtight[0] & 1) << FLAG_AIRTIGHT |
        (layer->liquid[0] & 1) << FLAG_LIQUID;
}

// A block of a missing pack keeps its name and its place. A thing of one is left out.
static bool read_names(Reciter *reciter, const Json *json, Error *error) {
    size_t blocks = 0, archetypes = 0;
    const Json *block_list = list_at(json, "blocks", &blocks, error);
    const Json *archetype_list =
        block_list ? list_at(json, "archetypes", &archetypes, error) : NULL;
    Slice name;
    use_block(reciter, 0);
    for (size_t i = 0; archetype_list && i < blocks; i++) {
        CellValue block = 0;
        if (!json_to_slice(json_object_array_get_idx(block_list, i), &name, error) ||
            !grid_intern(reciter->grid, PLANE_BLOCK, name, &block, error))
            return false;
        use_block(reciter, block);
        VEC_PUSH(&reciter->blocks, block);
    }
    for (size_t i = 0; archetype_list && i < archetypes; i++) {
        if (!json_to_slice(json_object_array_get_idx(archetype_list, i), &name, error))
            return false;
        VEC_PUSH(&reciter->archetypes, names_add(&reciter->catalog[KIND_ARCHETYPE], name));
    }
    reciter->catalog[KIND_BLOCK] = reciter->grid->blocks;
    return archetype_list != NULL;
}

static NameId known_archetype(const Reciter *reciter, NameId id) {
    return id < names_count(&reciter->grid->content->names[KIND_ARCHETYPE]) ? id : 0;
}

// A number of a list, which must be below `limit`; or -1.
static int32_t number_in(const Json *list, size_t index, size_t limit) {
    const Json *item =
        json_object_is_type(list, json_type_array) ? json_object_array_get_idx(list, index) : NULL;
    int64_t number = json_object_is_type(item, json_type_int) ? json_object_get_int64(item) : -1;
    return number >= 0 && (uint64_t)number < limit ? (int32_t)number : -1;
}

// Pairs of a length and a place among the recipe's blocks.
static bool read_runs(const Reciter *reciter, const Json *runs, Blueprint *blueprint) {
    size_t area = (size_t)blueprint->size.x * (size_t)blueprint->size.z,
           volume = area * (size_t)blueprint->size.y;
    blueprint->blocks = NEW_ARRAY(CellValue, volume);
    blueprint->columns = NEW_ARRAY(bool, area);
    for (size_t done = 0, i = 0; done < volume; i += 2) {
        int32_t length = number_in(runs, i, volume - done + 1),
                block = number_in(runs, i + 1, reciter->blocks.count);
        if (length <= 0 || block < 0)
            return false;
        for (; length; length--, done++)
            blueprint->columns[done % area] |=
                (blueprint->blocks[done] = reciter->blocks.items[block]) != 0;
    }
    return true;
}

// Each thing is its place among the recipe's archetypes, its cell, and its variety.
static bool read_blueprint(const Reciter *reciter, const Json *json, Blueprint *blueprint,
                           Error *error) {
    size_t count = 0;
    const Json *things =
        json_expect(json, json_type_object, error) ? list_at(json, "things", &count, error) : NULL;
    bool ok = things != NULL;
    for (Axis axis = 0; ok && axis < AXIS_COUNT; axis++)
        ok = (blueprint->size.on[axis] =
                  number_in(json_get(json, "size"), axis, BLUEPRINT_SIDE_LIMIT + 1)) > 0;
    ok = ok && read_runs(reciter, json_get(json, "runs"), blueprint);
    for (size_t i = 0; ok && i < count; i++) {
        const Json *each = json_object_array_get_idx(things, i);
        int32_t archetype = number_in(each, 0, reciter->archetypes.count);
        LandThing thing = {.variety = (uint8_t)number_in(each, 1 + AXIS_COUNT, 256), .built = true};
        ok = archetype >= 0;
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            ok &= (thing.cell.on[axis] =
                       number_in(each, 1 + axis, (size_t)blueprint->size.on[axis])) >= 0;
        if (ok &&
            (thing.archetype = known_archetype(reciter, reciter->archetypes.items[archetype])))
            VEC_PUSH(&blueprint->things, thing);
    }
    return ok || error_set(error, "a structure is malformed");
}

static bool read_feature(Reciter *reciter, const Json *json, Error *error) {
    static const char *const own_keys[] = {"seed", "biomes", "blueprint", NULL};
    Land *land = reciter->land;
    VEC_PUSH(&land->features, (LandFeature){.feature = *(const Feature *)feature_fields.defaults});
    LandFeature *each = &land->features.items[land->features.count - 1];
    if (!fields_from_json(&feature_fields, &each->feature, json, reciter->catalog, own_keys, NULL,
                          error))
        return false;
    use_block(reciter, (CellValue)each->feature.block);
    each->feature.archetype = known_archetype(reciter, each->feature.archetype);
    each->seed = land_hash(land->seed, json_object_get_int(json_get(json, "seed")), 0, 0);
    each->biomes = (uint32_t)json_object_get_int(json_get(json, "biomes"));
    if (each->feature.kind != FEATURE_STRUCTURE)
        return true;
    each->feature.spacing = MAX(each->feature.spacing, CHUNK_SIDE);
    return read_blueprint(reciter, json_get(json, "blueprint"), &each->blueprint, error);
}

static bool read_biome(Reciter *reciter, const Json *json, Error *error) {
    Biome biome = *(const Biome *)biome_fields.defaults;
    if (!fields_from_json(&biome_fields, &biome, json, reciter->catalog, NULL, NULL, error))
        return false;
    use_block(reciter, (CellValue)biome.top);
    use_block(reciter, (CellValue)biome.soil);
    use_block(reciter, (CellValue)biome.shore);
    VEC_PUSH(&reciter->land->biomes, biome);
    return true;
}

static bool read_recipe(Reciter *reciter, const Json *json, Error *error) {
    Land *land = reciter->land;
    int version = json_object_get_int(json_get(json, "version"));
    if (version != LAND_VERSION)
        return error_set(error, "its land is of version %d, and this Perigee makes version %d",
                         version, LAND_VERSION);
    uint64_t seed = json_object_get_uint64(json_get(json, "seed"));
    land->seed = land_hash(0, (int32_t)(uint32_t)seed, (int32_t)(uint32_t)(seed >> 32), 0);
    land->kind = *(const LandKind *)land_fields.defaults;
    size_t biomes = 0, features = 0;
    const Json *biome_list = list_at(json, "biomes", &biomes, error),
               *feature_list = list_at(json, "features", &features, error);
    bool ok = biome_list && feature_list && read_names(reciter, json, error) &&
              fields_from_json(&land_fields, &land->kind, json_get(json, "land"), reciter->catalog,
                               NULL, NULL, error);
    if (ok && (!biomes || biomes > NAME_LIST_LIMIT || features > FEATURE_LIMIT))
        return error_set(error, "a land has 1 to %d biomes, and at most %d features",
                         NAME_LIST_LIMIT, FEATURE_LIMIT);
    for (size_t i = 0; ok && i < biomes; i++)
        ok = read_biome(reciter, json_object_array_get_idx(biome_list, i), error);
    for (size_t i = 0; ok && i < features; i++)
        ok = read_feature(reciter, json_object_array_get_idx(feature_list, i), error);
    if (ok) {
        use_block(reciter, (CellValue)land->kind.stone);
        use_block(reciter, (CellValue)land->kind.water);
    }
    return ok;
}

Land *land_open(Grid *grid, Slice recipe, Error *error) {
    if (recipe.size > RECIPE_LIMIT) {
        error_write(error, "a land and its structures may come to at most %d KiB",
                    RECIPE_LIMIT >> 10);
        return NULL;
    }
    Json *json = json_parse(recipe, error);
    if (!json)
        return NULL;
    Reciter reciter = {.grid = grid, .land = NEW(Land)};
    atomic_init(&reciter.land->holders, 1);
    buffer_append(&reciter.land->recipe, recipe.bytes, recipe.size);
    for (NameKind kind = 0; kind < KIND_COUNT; kind++)
        reciter.catalog[kind] = kind == KIND_ARCHETYPE ? (Names){0} : grid->content->names[kind];
    names_copy(&reciter.catalog[KIND_ARCHETYPE], &grid->content->names[KIND_ARCHETYPE]);
    if (!read_recipe(&reciter, json, error)) {
        land_release(reciter.land);
        reciter.land = NULL;
    }
    names_free(&reciter.catalog[KIND_ARCHETYPE]);
    VEC_FREE(&reciter.blocks);
    VEC_FREE(&reciter.archetypes);
    json_object_put(json);
    return reciter.land;
}

Land *land_hold(Land *land) {
    atomic_fetch_add(&land->holders, 1);
    return land;
}

void land_release(Land *land) {
    if (!land || atomic_fetch_sub(&land->holders, 1) > 1)
        return;
    VEC_EACH (each, &land->features) {
        free(each->blueprint.blocks);
        free(each->blueprint.columns);
        VEC_FREE(&each->blueprint.things);
    }
    VEC_FREE(&land->features);
    VEC_FREE(&land->biomes);
    VEC_FREE(&land->flagged);
    VEC_FREE(&land->uniform);
    VEC_FREE(&land->recipe);
    free(land);
}

Slice land_recipe(const Land *land) {
    return buffer_slice(&land->recipe);
}

const Biome *land_biome(const Land *land, uint8_t biome) {
    return &land->biomes.items[biome];
}

CellValue land_water(const Land *land) {
    return (CellValue)land->kind.water;
}
