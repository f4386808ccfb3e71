// The models of the packs, and the names that they use.
#include "content/loading.h"

#include <xxhash.h>

static bool find_name(const Content *content, NameKind kind, const char *name, NameId *id,
                      Error *error) {
    return !name || content_require(content, kind, slice_of(name), id, error);
}

static bool load_model(const Content *content, const PackFile *file, Model *model, Error *error) {
    bool ok = model_read(buffer_slice(&file->bytes), model, error) &&
              find_name(content, KIND_TINT, model->climate, &model->climate_id, error);
    VEC_EACH (part, &model->parts)
        ok = ok && find_name(content, KIND_TEXTURE, part->texture, &part->texture_id, error);
    return ok;
}

// The `model` component is the simulation's, so its fields are found by their names.
static bool check_animation(const Content *content, const PatchPart *part, Error *error) {
    const FieldTable *table = content->schema.components[part->component];
    const char *values = part->values,
               *name = values + fields_find(table, slice_of("animation"))->offset;
    const Model *model =
        &content->models[*(const NameId *)(values + fields_find(table, slice_of("model"))->offset)];
    return !*name || !model->parts.count ||
           names_require(&model->animation_names, slice_of(name), &(NameId){0}, error) ||
           error_prefix(error, "components: model: ");
}

static void check_archetypes(const Content *content, Strings *mistakes) {
    ComponentId component = 0;
    Error error;
    if (!schema_require(&content->schema, slice_of("model"), &component, &error))
        return;
    VEC_EACH (file, &content->files) {
        Slice name = pack_file_name(file, "entities");
        NameId id = 0;
        const PatchPart *part = name.size && names_find(&content->names[KIND_ARCHETYPE], name, &id)
                                    ? patch_find(&content->archetypes[id].components, component)
                                    : NULL;
        if (part && part->values && !check_animation(content, part, &error))
            mistakes_add(mistakes, file, &error);
    }
}

void models_load(Content *content, Strings *mistakes) {
    content->models = NEW_ARRAY(Model, names_count(&content->names[KIND_MODEL]));
    VEC_EACH (file, &content->files) {
        Slice name = pack_file_asset(file, "models");
        NameId id = 0;
        if (!name.size || !names_find(&content->names[KIND_MODEL], name, &id))
            continue;
        Model *model = &content->models[id];
        Error error;
        model_free(model);
        if (!load_model(content, file, model, &error))
            mistakes_add(mistakes, file, &error);
        // One with no body is aimed at by its bounds.
        content->hash = XXH3_64bits_withSeed(file->bytes.items, file->bytes.count, content->hash);
    }
    check_archetypes(content, mistakes);
}

void models_check_textures(const Content *content, Strings *mistakes) {
    VEC_EACH (file, &content->files) {
        Image image = {0};
        Error error;
        if (pack_file_asset(file, "textures").size &&
            !image_decode(buffer_slice(&file->bytes), &image, &error))
            mistakes_add(mistakes, file, &error);
        free(image.pixels);
    }
}
