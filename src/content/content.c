// Puts content together from its packs, and answers questions about it.
#include "base/os.h"
#include "content/loading.h"

static const char *asset_folder(NameKind kind) {
    static const char *const folders[] = {"models", "textures", "maps", "audio"};
    return folders[kind - KIND_MODEL];
}

static bool read_packs(Content *content, const char *shipped, const Strings *packs, Error *error) {
    Strings names = {0}, paths = {0};
    bool ok = os_list_folder(shipped, &names, error);
    VEC_EACH (name, &names)
        VEC_PUSH(&paths, string_format("%s/%s", shipped, *name));
    VEC_EACH (path, packs)
        VEC_PUSH(&paths, string_copy(*path));
    ok = ok && packs_read(content, &paths, error);
    strings_free(&names);
    strings_free(&paths);
    return ok;
}

void content_define(Content *content, Strings *mistakes) {
    VEC_EACH (file, &content->files)
        for (NameKind kind = KIND_MODEL; kind <= KIND_AUDIO; kind++)
            if (pack_file_asset(file, asset_folder(kind)).size)
                names_add(&content->names[kind], pack_file_asset(file, asset_folder(kind)));
    SpriteLoad *sprites = sprites_begin(content);
    components_load(content, mistakes);
    definitions_load(content, mistakes);
    models_load(content, mistakes);
    sprites_finish(sprites, mistakes);
}

Content *content_begin(const Schema *schema) {
    static const char *const nouns[KIND_COUNT] = {
        "sprite",  "block",      "archetype", "machine", "state",         "event",      "tag",
        "world",   "sound",      "step",      "access",  "modifier",      "key action", "gas",
        "fluid",   "conduit",    "land",      "biome",   "feature",       "tint",       "shape",
        "socket",  "recipe",     "body part", "job",     "radio channel", "goal",       "incident",
        "science", "experiment", "tech",      "duty",    "ware",          "lesson",     "topic",
        "tally",   "mission",    "cinematic", "model",   "texture",       "map",        "recording",
    };
    Content *content = NEW(Content);
    content->schema = *schema;
    for (NameKind kind = 0; kind < KIND_COUNT; kind++) {
        content->names[kind].noun = nouns[kind];
        names_add(&content->names[kind], slice_of(kind == KIND_BLOCK ? "nothing" : ""));
    }
    return content;
}

static Content *read_content(const Schema *schema, const char *shipped, const Strings *packs,
                             Strings *mistakes) {
    Content *content = content_begin(schema);
    Error error;
    if (read_packs(content, shipped, packs, &error))
        content_define(content, mistakes);
    else
        VEC_PUSH(mistakes, string_copy(error.message));
    return content;
}

Content *content_read(const Schema *schema, const char *shipped, const Strings *packs,
                      Strings *mistakes) {
    Content *content = read_content(schema, shipped, packs, mistakes);
    models_check_textures(content, mistakes);
    return content;
}

Content *content_load(const Schema *schema, const char *shipped, const Strings *packs,
                      Error *error) {
    Strings mistakes = {0};
    Content *content = read_content(schema, shipped, packs, &mistakes);
    if (mistakes.count) {
        error_write(error, "%s%s", mistakes.items[0],
                    mistakes.count > 1 ? " (perigee check lists more mistakes)" : "");
        content_destroy(content);
        content = NULL;
    }
    strings_free(&mistakes);
    return content;
}

void content_destroy(Content *content) {
    if (!content)
        return;
    definitions_free(content);
    for (NameId id = 0; content->models && id < names_count(&content->names[KIND_MODEL]); id++)
        model_free(&content->models[id]);
    for (NameKind kind = 0; kind < KIND_COUNT; kind++)
        names_free(&content->names[kind]);
    packs_free(content);
    components_free(content);
    VEC_FREE(&content->cells);
    free(content->sprites);
    free(content->models);
    free(content);
}

const PackFile *content_file(const Content *content, NameKind kind, NameId id) {
    const PackFile *last = NULL; // a later pack's .wav replaces an earlier one's .ogg
    const char *folder = kind == KIND_MACHINE     ? "machines"
                         : kind == KIND_CINEMATIC ? "cinematics"
                         : kind == KIND_MISSION   ? "missions"
                                                  : NULL;
    VEC_EACH (file, &content->files)
        if (text_is(folder ? pack_file_name(file, folder)
                           : pack_file_asset(file, asset_folder(kind)),
                    content_name(content, kind, id)))
            last = file;
    return last;
}

NameId content_find(const Content *content, NameKind kind, const char *name) {
    NameId id = 0;
    names_find(&content->names[kind], slice_of(name), &id);
    return id;
}

bool content_require(const Content *content, NameKind kind, Slice name, NameId *id, Error *error) {
    const Names *names = &content->names[kind];
    if (!name.size)
        return error_set(error, "the %s has no name", names->noun);
    return names_require(names, name, id, error);
}

const void *archetype_component(const Content *content, NameId archetype, const FieldTable *table) {
    VEC_EACH (part, &content->archetypes[archetype].components)
        if (content->schema.components[part->component] == table)
            return part->values;
    return NULL;
}

const void *archetype_values(const Content *content, NameId archetype, const char *component) {
    VEC_EACH (part, &content->archetypes[archetype].components)
        if (part->values &&
            strcmp(content->schema.components[part->component]->name, component) == 0)
            return part->values;
    return NULL;
}

bool archetype_has_tag(const Archetype *archetype, NameId tag) {
    VEC_EACH (own, &archetype->tags)
        if (*own == tag)
            return true;
    return false;
}

bool archetype_is(const Content *content, NameId archetype, const char *tag) {
    NameId id = content_find(content, KIND_TAG, tag);
    return id && archetype_has_tag(&content->archetypes[archetype], id);
}
