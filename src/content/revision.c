#include "content/revision.h"

#include "content/loading.h"

#define PLAIN_FOLDER(name, of_kind, Type, label) \
    {.folder = #name, .kind = (of_kind), .tables = {&label##_fields}},
#define SHAPE_RECORDS(key, Type, label) {#key, &label##_fields, false},

const DefinitionFolder definition_folders[] = {
    {.folder = "entities", .kind = KIND_ARCHETYPE},
    {.folder = "machines", .kind = KIND_MACHINE},
    {"recipes",
     KIND_RECIPE,
     {&method_fields},
     {{"ingredients", &lot_fields, false}, {"output", &lot_fields, true}}},
    PLAIN_DEFINITIONS(PLAIN_FOLDER) // blocks, and the rest
    {.folder = "steps", .kind = KIND_STEP, .tables = {&step_fields, &task_fields}},
    {.folder = "shapes", .kind = KIND_SHAPE, .records = {SHAPE_LISTS(SHAPE_RECORDS)}},
    {"cinematics", KIND_CINEMATIC, {&billing_fields}, {{"stand_ins", &stand_in_fields, false}}},
    {0},
};

const FieldTable *const state_tables[] = {&utterance_fields, &state_fields, &task_fields,
                                          &effect_fields, NULL};
const FieldTable *const event_rule_tables[] = {&task_fields, &choosing_fields, &effect_fields,
                                               NULL};
const FieldTable *const timed_rule_tables[] = {&rule_fields, &task_fields, &effect_fields, NULL};
const FieldTable *const beat_tables[] = {&utterance_fields, &staging_fields, &timing_fields,
                                         &effect_fields, NULL};

const DefinitionFolder *definition_folder(NameKind kind) {
    const DefinitionFolder *folder = definition_folders;
    while (folder->kind != kind)
        folder++;
    return folder;
}

static void add_copy(Content *content, const PackFile *file) {
    PackFile copy = {string_copy(file->path), string_copy(file->pack), string_copy(file->origin),
                     .bytes = {0}};
    VEC_RESERVE(&copy.bytes, file->bytes.count);
    buffer_append(&copy.bytes, file->bytes.items, file->bytes.count);
    VEC_PUSH(&content->files, copy);
}

static const PackFile *find_path(const PackFile *files, size_t count, const char *path) {
    for (size_t i = 0; i < count; i++)
        if (text_is(slice_of(files[i].path), path))
            return &files[i];
    return NULL;
}

Content *content_revise(const Schema *schema, const Content *before, const PackFile *files,
                        size_t count, Strings *mistakes) {
    Content *content = content_begin(schema);
    buffer_print(&content->pack_names, "%.*s", SLICE_PRINT(buffer_slice(&before->pack_names)));
    static const NameKind declared[] = {KIND_ACCESS, KIND_MODIFIER};
    for (size_t i = 0; i < COUNT_OF(declared); i++)
        VEC_EACH (name, &before->names[declared[i]].texts)
            names_add(&content->names[declared[i]], slice_of(*name));
    VEC_EACH (file, &before->files) {
        const PackFile *other = find_path(files, count, file->path);
        add_copy(content, other ? other : file);
    }
    for (size_t i = 0; i < count; i++)
        if (!find_path(before->files.items, before->files.count, files[i].path))
            add_copy(content, &files[i]);
    content_define(content, mistakes);
    return content;
}
