// Reads the packs' folders of JSON definitions, with their inheritance, and checks each as a whole.
#include "base/buttons.h"
#include "content/loading.h"

#include <xxhash.h>

enum { INHERITANCE_LIMIT = 64 };

static const char *const draw_names[] = {"opaque", "cutout", "glass", "none", "plant", NULL};
static const char *const medium_names[] = {"power", "gas", "fluid", "things", NULL};
static const char *const blast_names[] = {"cylinder", "sphere", NULL};

DEFINE_FIELDS(Block, block, BLOCK_FIELDS, .solid = true, .airtight = true, .strength = 15,
              .hardness = 40, .color = {{-1, -1, -1}});
DEFINE_FIELDS(Gas, gas, GAS_FIELDS, .specific_heat = 30, .color = {{255, 255, 255}},
              .burn_needs = 1, .burn_least = 100);
DEFINE_FIELDS(Fluid, fluid, FLUID_FIELDS, .color = {{255, 255, 255}});
DEFINE_FIELDS(Conduit, conduit, CONDUIT_FIELDS, .tint = {{255, 255, 255}}, .width = 0.125,
              .litres = 200);
DEFINE_FIELDS(WorldKind, world, WORLD_FIELDS, .person_size = {{0.6, 0.9, 0.6}}, .eye = 0.6,
              .fluids_mix = true);

DEFINE_FIELDS(Sound, sound, SOUND_FIELDS, .volume = 1, .range = 16, .priority = 50);
DEFINE_FIELDS(KeyAction, key_action, KEY_ACTION_FIELDS, .key = BUTTON_NONE);
DEFINE_FIELDS(Task, task, TASK_FIELDS, .amount = 1);
DEFINE_FIELDS(StepChange, step, STEP_FIELDS, .from = 0);

// One parsed file of a definition.
typedef struct {
    const PackFile *file;
    Json *json;
    NameId id; // 0 for a template
} Source;

// The definitions in one folder.
typedef struct {
    const char *name;
    NameKind kind;
    // Writes what one source says over the definition `id`.
    bool (*read)(Content *content, NameId id, Slice name, const Json *json, Error *error);
    Names names; // of the sources, templates among them
    VEC(Source) sources;
} Folder;

static const char *const lineage_keys[] = {"inherits", "template", NULL};

#define DEFINE_READER(folder, kind, Type, label)                                             \
    static bool read_##label(Content *content, NameId id, Slice name, const Json *json,      \
                             Error *error) {                                                 \
        (void)name;                                                                          \
        return fields_from_json(&label##_fields, &content->folder[id], json, content->names, \
                                lineage_keys, NULL, error);                                  \
    }
PLAIN_DEFINITIONS(DEFINE_READER)

static bool read_step(Content *content, NameId id, Slice name, const Json *json, Error *error) {
    Step *step = &content->steps[id];
    (void)name;
    return fields_share_json((const FieldTable *[]){&step_fields, &task_fields, NULL},
                             (void *[]){&step->change, &step->task}, json, content->names,
                             lineage_keys, error);
}

static bool read_machine(Content *content, NameId id, Slice name, const Json *json, Error *error) {
    (void)name;
    machine_free(&content->machines[id]);
    bool ok = machine_read(content, json, &content->machines[id], error);
    content->machines[id].broken = !ok;
    return ok;
}

static bool read_shape(Content *content, NameId id, Slice name, const Json *json, Error *error) {
    (void)name;
    return shape_read(content, json, &content->shapes[id], error);
}

static bool read_recipe(Content *content, NameId id, Slice name, const Json *json, Error *error) {
    (void)name;
    return recipe_read(content, json, &content->recipes[id], error);
}

static bool read_cinematic(Content *content, NameId id, Slice name, const Json *json,
                           Error *error) {
    (void)name;
    return cinematic_read(content, json, &content->cinematics[id], error);
}

static void add_tag(Content *content, Archetype *archetype, Slice name) {
    VEC_PUSH(&archetype->tags, names_add(&content->names[KIND_TAG], text_trim(name)));
}

static bool read_title(Archetype *archetype, const Json *title, Error *error) {
    Slice text;
    return !title ||
           (json_to_slice(title, &text, error) && text_set(&archetype->title, text, error)) ||
           error_prefix(error, "title: ");
}

static bool read_tags(Content *content, Archetype *archetype, const Json *tags, Error *error) {
    if (tags && !json_expect(tags, json_type_array, error))
        return error_prefix(error, "tags: ");
    for (size_t i = 0; tags && i < json_object_array_length(tags); i++) {
        Slice text;
        if (!json_to_slice(json_object_array_get_idx(tags, i), &text, error))
            return error_prefix(error, "tags: ");
        add_tag(content, archetype, text);
    }
    return true;
}

static bool read_components(const Content *content, Patch *patch, const Json *json, Error *error) {
    return !json ||
           (patch_read(patch, json, &content->schema, content->names, error) &&
            machine_check_patch(content, (MachineRun){0}, patch, error)) ||
           error_prefix(error, "components: ");
}

static bool read_archetype(Content *content, NameId id, Slice name, const Json *json,
                           Error *error) {
    static const char *const keys[] = {"inherits", "template", "title", "tags", "components", NULL};
    Archetype *archetype = &content->archetypes[id];
    add_tag(content, archetype, name);
    bool ok = json_only_keys(json, keys, error);
    READ_ON(error, &ok, read_title(archetype, json_get(json, "title"), &cause));
    READ_ON(error, &ok, read_tags(content, archetype, json_get(json, "tags"), &cause));
    READ_ON(error, &ok,
            read_components(content, &archetype->components, json_get(json, "components"), &cause));
    return ok;
}

static void add_once(Strings *mistakes, char *line) {
    VEC_EACH (known, mistakes) {
        if (strcmp(*known, line) == 0) {
            free(line);
            return;
        }
    }
    VEC_PUSH(mistakes, line);
}

void mistakes_add(Strings *mistakes, const PackFile *file, const Error *causes) {
    for (const char *rest = causes->message; *rest;) {
        Slice cause = error_take_cause(&rest);
        add_once(mistakes, string_format("%s: %.*s", file->origin, SLICE_PRINT(cause)));
    }
}

void content_hash_json(Content *content, Json *json) {
    const char *text = json_text(json);
    content->hash = XXH3_64bits_withSeed(text, strlen(text), content->hash);
}

// Rules may ask for a tool by its tag before its archetype has been read.
static void declare_tags(Content *content, Slice name, const Json *tags) {
    names_add(&content->names[KIND_TAG], name);
    for (size_t i = 0;
         json_object_is_type(tags, json_type_array) && i < json_object_array_length(tags); i++)
        if (json_to_slice(json_object_array_get_idx(tags, i), &name, &(Error){""}))
            names_add(&content->names[KIND_TAG], text_trim(name));
}

static bool parse_source(Content *content, Folder *folder, Source *source, Slice name,
                         Error *error) {
    source->json = json_parse(buffer_slice(&source->file->bytes), error);
    // Even a broken file has its name, so that what refers to it is not reported too.
    const Json *template = source->json ? json_get(source->json, "template") : NULL;
    if (!json_object_get_boolean(template) &&
        !(source->id = names_add(&content->names[folder->kind], name)))
        return error_set(error, "that name is built in");
    if (!source->json)
        return false;
    if (template && !json_expect(template, json_type_boolean, error))
        return error_prefix(error, "template: ");
    if (folder->kind == KIND_MACHINE)
        machine_declare(content, source->json);
    if (folder->kind == KIND_SHAPE)
        shape_declare(content, source->json);
    if (folder->kind == KIND_ARCHETYPE)
        declare_tags(content, name, json_get(source->json, "tags"));
    content_hash_json(content, source->json);
    return true;
}

static void parse_folder(Content *content, Folder *folder, Strings *mistakes) {
    folder->names.noun = content->names[folder->kind].noun;
    VEC_EACH (file, &content->files) {
        Slice name = pack_file_name(file, folder->name);
        if (!name.size)
            continue;
        Error error;
        if (names_add(&folder->names, name) != folder->sources.count) {
            error_write(&error, "another file has the same name");
            mistakes_add(mistakes, file, &error);
            continue;
        }
        VEC_PUSH(&folder->sources, (Source){.file = file});
        if (!parse_source(content, folder, &folder->sources.items[folder->sources.count - 1], name,
                          &error))
            mistakes_add(mistakes, file, &error);
    }
}

static bool find_parent(const Folder *folder, const Json *inherits, int depth, NameId *parent,
                        Error *error) {
    Slice name;
    if (!json_to_slice(inherits, &name, error) ||
        !names_require(&folder->names, text_trim(name), parent, error))
        return error_prefix(error, "inherits: ");
    return depth < INHERITANCE_LIMIT ||
           error_set(error, "inherits: goes round in a loop, or deeper than %d", INHERITANCE_LIMIT);
}

// Reads the furthest ancestor of source `index` first, and the source itself last.
static void read_lineage(Content *content, const Folder *folder, NameId index, NameId id, int depth,
                         Strings *mistakes) {
    const Source *source = &folder->sources.items[index];
    if (!source->json)
        return;
    const Json *inherits = json_get(source->json, "inherits");
    NameId parent = 0;
    Error error;
    if (inherits && find_parent(folder, inherits, depth, &parent, &error))
        read_lineage(content, folder, parent, id, depth + 1, mistakes);
    else if (inherits)
        mistakes_add(mistakes, source->file, &error);
    if (!folder->read(content, id, slice_of(names_text(&folder->names, index)), source->json,
                      &error))
        mistakes_add(mistakes, source->file, &error);
}

static void allocate_definitions(Content *content) {
    const Names *names = content->names;
#define ALLOCATE(folder, kind, Type, label)                       \
    content->folder = NEW_ARRAY(Type, names_count(&names[kind])); \
    for (NameId id = 0; id < names_count(&names[kind]); id++)     \
        content->folder[id] = *(const Type *)label##_fields.defaults;
    PLAIN_DEFINITIONS(ALLOCATE)
    content->archetypes = NEW_ARRAY(Archetype, names_count(&names[KIND_ARCHETYPE]));
    content->machines = NEW_ARRAY(Machine, names_count(&names[KIND_MACHINE]));
    content->shapes = NEW_ARRAY(ShapeKind, names_count(&names[KIND_SHAPE]));
    content->recipes = NEW_ARRAY(Recipe, names_count(&names[KIND_RECIPE]));
    content->cinematics = NEW_ARRAY(Cinematic, names_count(&names[KIND_CINEMATIC]));
    content->steps = NEW_ARRAY(Step, names_count(&names[KIND_STEP]));
    for (NameId id = 0; id < names_count(&names[KIND_STEP]); id++)
        content->steps[id].task = task_defaults;
}

static void archetype_free(Archetype *archetype) {
    patch_free(&archetype->components);
    VEC_FREE(&archetype->tags);
    *archetype = (Archetype){0};
}

static void title_by_name(Text *title, const char *name) {
    if (!title->bytes[0])
        strncat(title->bytes, name, sizeof title->bytes - 1);
}

static void finish_definitions(Content *content) {
    // Templates were read into number 0, only to check them.
    archetype_free(&content->archetypes[0]);
    machine_free(&content->machines[0]);
    shape_free(&content->shapes[0]);
    cinematic_free(&content->cinematics[0]);
    content->blocks[0] = (Block){.draw = DRAW_NONE};

    for (NameId id = 0; id < names_count(&content->names[KIND_BLOCK]); id++) {
        Block *block = &content->blocks[id];
        title_by_name(&block->title, content_name(content, KIND_BLOCK, id));
        block->top = block->top ? block->top : block->sprite;
        block->bottom = block->bottom ? block->bottom : block->sprite;
    }
    for (NameId id = 0; id < names_count(&content->names[KIND_ARCHETYPE]); id++)
        title_by_name(&content->archetypes[id].title, content_name(content, KIND_ARCHETYPE, id));
    for (NameId id = 0; id < names_count(&content->names[KIND_KEY]); id++)
        title_by_name(&content->keys[id].title, content_name(content, KIND_KEY, id));
    for (NameId id = 0; id < names_count(&content->names[KIND_GAS]); id++)
        title_by_name(&content->gases[id].title, content_name(content, KIND_GAS, id));
    for (NameId id = 0; id < names_count(&content->names[KIND_FLUID]); id++)
        title_by_name(&content->fluids[id].title, content_name(content, KIND_FLUID, id));
    for (NameId id = 0; id < names_count(&content->names[KIND_CONDUIT]); id++)
        title_by_name(&content->conduits[id].title, content_name(content, KIND_CONDUIT, id));
    for (NameKind kind = 0; kind < KIND_MAP; kind++)
        VEC_EACH (name, &content->names[kind].texts)
            content->hash = XXH3_64bits_withSeed(*name, strlen(*name), content->hash);
}

static void check_count(const Content *content, NameKind kind, const char *folder, uint32_t limit,
                        Strings *mistakes) {
    if (names_count(&content->names[kind]) - 1 > limit)
        VEC_PUSH(mistakes, string_format("the packs hold more than %u %s", limit, folder));
}

// What a definition cannot be checked for until all of its ancestors have been read.
static bool check_whole(const Content *content, NameKind kind, NameId id, Error *error) {
#define CHECK(folder, of_kind, Type, label) \
    if (kind == (of_kind))                  \
        return label##_check(content, id, error);
    CHECKED_DEFINITIONS(CHECK)
    if (kind == KIND_CINEMATIC)
        return cinematic_check(content, id, error);
    if (kind == KIND_RECIPE)
        return recipe_check(content, &content->recipes[id], error);
    const Gas *gas = kind == KIND_GAS ? &content->gases[id] : NULL;
    if (gas && gas->burns_with &&
        (!gas->burns_to || gas->burns_to == id || gas->burns_with == id ||
         gas->burns_to == gas->burns_with))
        return error_set(error, "burns_with and burns_to must be two other gases");
    const Feature *feature = kind == KIND_FEATURE ? &content->features[id] : NULL;
    if (feature && !(feature->kind == FEATURE_THING       ? feature->archetype
                     : feature->kind == FEATURE_STRUCTURE ? feature->map
                                                          : feature->block))
        return error_set(
            error, "a thing needs an archetype, a structure a map, and any other kind a block");
    if (kind == KIND_LAND && (!content->lands[id].stone || !content->lands[id].biomes.count))
        return error_set(error, "a land needs its stone, and at least one biome");
    if (kind == KIND_WORLD && content->worlds[id].land &&
        (content->worlds[id].map || content->worlds[id].height))
        return error_set(error, "a world with a land has no map, and a height of 0");
    const Conduit *conduits = content->conduits;
    for (NameId other = 1; kind == KIND_CONDUIT && other < id; other++)
        if (conduits[other].lane == conduits[id].lane &&
            conduits[other].carries != conduits[id].carries)
            return error_set(error, "lane: %s is in lane %d too, and carries something else",
                             content_name(content, KIND_CONDUIT, other), conduits[id].lane);
    return true;
}

void definitions_load(Content *content, Strings *mistakes) {
#define PLAIN_FOLDER(folder, of_kind, Type, label) \
    {.name = #folder, .kind = (of_kind), .read = read_##label},
    Folder folders[] = {{.name = "machines", .kind = KIND_MACHINE, .read = read_machine},
                        {.name = "entities", .kind = KIND_ARCHETYPE, .read = read_archetype},
                        {.name = "steps", .kind = KIND_STEP, .read = read_step},
                        {.name = "shapes", .kind = KIND_SHAPE, .read = read_shape},
                        {.name = "recipes", .kind = KIND_RECIPE, .read = read_recipe},
                        {.name = "cinematics", .kind = KIND_CINEMATIC, .read = read_cinematic},
                        PLAIN_DEFINITIONS(PLAIN_FOLDER)};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        parse_folder(content, &folders[i], mistakes);
    check_count(content, KIND_BLOCK, "blocks", UINT16_MAX, mistakes);
    check_count(content, KIND_GAS, "gases", AMOUNT_LIMIT - 1, mistakes);
    check_count(content, KIND_FLUID, "fluids", AMOUNT_LIMIT - 1, mistakes);
    check_count(content, KIND_CONDUIT, "conduits", CONDUIT_LIMIT, mistakes);
    allocate_definitions(content);
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        Folder *folder = &folders[i];
        for (NameId index = 0; index < folder->sources.count; index++)
            read_lineage(content, folder, index, folder->sources.items[index].id, 0, mistakes);
        VEC_EACH (source, &folder->sources) {
            Error error;
            if (source->id && !check_whole(content, folder->kind, source->id, &error))
                mistakes_add(mistakes, source->file, &error);
            json_object_put(source->json);
        }
        VEC_FREE(&folder->sources);
        names_free(&folder->names);
    }
    finish_definitions(content);
}

void definitions_free(Content *content) {
    for (NameId id = 0; content->archetypes && id < names_count(&content->names[KIND_ARCHETYPE]);
         id++)
        archetype_free(&content->archetypes[id]);
    for (NameId id = 0; content->machines && id < names_count(&content->names[KIND_MACHINE]); id++)
        machine_free(&content->machines[id]);
    for (NameId id = 0; content->shapes && id < names_count(&content->names[KIND_SHAPE]); id++)
        shape_free(&content->shapes[id]);
    for (NameId id = 0; content->recipes && id < names_count(&content->names[KIND_RECIPE]); id++)
        VEC_FREE(&content->recipes[id].ingredients);
    for (NameId id = 0; content->cinematics && id < names_count(&content->names[KIND_CINEMATIC]);
         id++)
        cinematic_free(&content->cinematics[id]);
#define RELEASE(folder, kind, Type, label) free(content->folder);
    PLAIN_DEFINITIONS(RELEASE)
    free(content->archetypes);
    free(content->machines);
    free(content->steps);
    free(content->shapes);
    free(content->recipes);
    free(content->cinematics);
}
