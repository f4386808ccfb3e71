#include "editor/studio_definition.h"

#include "base/json_edit.h"
#include "editor/studio_beats.h"

#include <stdio.h>

enum { ANCESTOR_LIMIT = 64 };

#define TITLE_FIELDS(X, S) X(S, TEXT, title, "Shown under the crosshair", PLAIN)
DECLARE_FIELDS(Title, studio_title, TITLE_FIELDS);
DEFINE_FIELDS(Title, studio_title, TITLE_FIELDS, .title = {""});

#define TEMPLATE_FIELDS(X, S) X(S, BOOL, template, "It exists only to be inherited from", PLAIN)
DECLARE_FIELDS(Template, studio_template, TEMPLATE_FIELDS);
DEFINE_FIELDS(Template, studio_template, TEMPLATE_FIELDS, .template = false);

static const FieldTable *table_of(const DefinitionFolder *folder, size_t index) {
    return folder->kind == KIND_ARCHETYPE && !index ? &studio_title_fields : folder->tables[index];
}

static Json *parent_of(const Content *content, const DefinitionFolder *folder, Json *json) {
    const char *name = json_words(json_member(json, "inherits"));
    VEC_EACH (file, &content->files)
        if (*name && text_is(pack_file_name(file, folder->folder), name))
            return json_parse(buffer_slice(&file->bytes), &(Error){""});
    return NULL;
}

// Templates are in no list of the content, so the files are read again. Their mistakes are the
// loader's to report.
static void inherit(StudioHeritage *heritage, const Content *content,
                    const DefinitionFolder *folder, Json *heir, int depth) {
    Json *json = depth < ANCESTOR_LIMIT ? parent_of(content, folder, heir) : NULL;
    if (!json)
        return;
    inherit(heritage, content, folder, json, depth + 1);
    Error error;
    for (size_t i = 0; table_of(folder, i); i++) {
        const FieldTable *table = table_of(folder, i);
        Record before = heritage->records[i];
        FieldMask written = 0;
        fields_from_json(table, &before, json, content->names, NULL, &written, &error);
        fields_copy(table, written, &heritage->records[i], &before);
    }
    Patch own = {0};
    if (json_member(json, "components") &&
        patch_read(&own, json_member(json, "components"), &content->schema, content->names, &error))
        patch_read(&heritage->components, json_member(json, "components"), &content->schema,
                   content->names, &error);
    patch_free(&own);
    json_object_object_foreach (json, key, value)
        json_set(heritage->keys, key, json_object_get(value));
    json_object_put(json);
}

void studio_heritage_read(StudioHeritage *heritage, const Content *content,
                          const StudioFile *file) {
    studio_heritage_free(heritage);
    heritage->keys = json_object_new_object();
    for (size_t i = 0; table_of(file->folder, i); i++)
        memcpy(&heritage->records[i], table_of(file->folder, i)->defaults,
               table_of(file->folder, i)->size);
    inherit(heritage, content, file->folder, file->json, 0);
}

void studio_heritage_free(StudioHeritage *heritage) {
    patch_free(&heritage->components);
    json_object_put(heritage->keys);
    heritage->keys = NULL;
}

static bool parent_row(Form *form, const StudioFile *file) {
    const Content *content = form_content(form);
    const char *name = json_words(json_member(file->json, "inherits"));
    Rect rect = form_labelled(form, "inherits", "It starts as a copy of this one", *name);
    const char *picked = form_picker(
        form, rect, "inherits", (SmallLook){*name ? name : "(none)", .left = true, .dim = !*name});
    if (form_opens(form, "inherits", false)) {
        form_offer(form, "", NULL, 0);
        VEC_EACH (other, &content->files) {
            Slice parent = pack_file_name(other, file->folder->folder);
            char *text = string_format("%.*s", SLICE_PRINT(parent));
            if (parent.size && !text_is(parent, file->name))
                form_offer(form, text, NULL, picture_of_name(content, file->folder->kind, text));
            free(text);
        }
    }
    if (picked)
        json_set(file->json, "inherits", *picked ? json_object_new_string(picked) : NULL);
    return picked;
}

static bool one_record(Form *form, const FieldTable *table, Json *record) {
    return json_object_is_type(record, json_type_object) &&
           form_fields(form, table, fields_all(table), record, NULL);
}

static bool list_of_records(Form *form, const FieldTable *table, Json *list) {
    bool changed = false;
    size_t count = json_count(list), dropped = count;
    for (size_t i = 0; i < count; i++) {
        char name[24], label[128];
        snprintf(name, sizeof name, "%zu", i + 1);
        snprintf(label, sizeof label, "%s  %s", name,
                 json_words(json_member(json_item(list, i), table->fields[0].name)));
        bool open = true;
        if (form_button(form, form_fold(form, name, label, 1, &open),
                        (SmallLook){"×", "Take it off the list", .bare = true}))
            dropped = i;
        FormScope outer = form_enter(form, name);
        changed |= open && one_record(form, table, json_item(list, i));
        form_leave(form, outer);
    }
    bool adds = form_button(form, form_row(form), (SmallLook){"+ Add one", .dim = true});
    if (adds)
        json_object_array_add(list, json_object_new_object());
    if (dropped < count)
        json_object_array_del_idx(list, dropped, 1);
    return changed || adds || dropped < count;
}

// These are inherited whole, so the first change makes all of them its own.
static bool records(Form *form, const RecordsKey *key, Json *json, const Json *inherited) {
    Json *own = json_member(json, key->key),
         *value = json_copy(own ? own : json_member(inherited, key->key));
    if (!json_object_is_type(value, key->single ? json_type_object : json_type_array)) {
        json_object_put(value);
        value = key->single ? json_object_new_object() : json_object_new_array();
    }
    FormScope outer = form_enter(form, key->key);
    form_heading(form, key->key);
    bool changed = key->single ? one_record(form, key->table, value)
                               : list_of_records(form, key->table, value),
         resets = own && json_member(inherited, key->key) &&
                  form_button(form, form_row(form),
                              (SmallLook){"↺ Go back to what it inherits", .dim = true});
    form_leave(form, outer);
    if (changed || resets)
        json_set(json, key->key, resets ? NULL : json_object_get(value));
    json_object_put(value);
    return changed || resets;
}

static bool archetype_keys(Form *form, Json *json, const StudioHeritage *heritage) {
    bool changed = form_words(form, json, "tags", "They add to those that it inherits", false);
    if (form_opens(form, "tags", true))
        form_offer_names(form, KIND_TAG);
    form_heading(form, "components");
    Json *components = json_object_to_edit(json, "components");
    bool edited = form_components(form, components, &heritage->components);
    json_finish_edit(json, "components", components, edited);
    return changed || edited;
}

bool studio_definition_form(Form *form, const StudioFile *file, const StudioHeritage *heritage) {
    const DefinitionFolder *folder = file->folder;
    bool changed = parent_row(form, file);
    changed |= form_fields(form, &studio_template_fields, 1, file->json, NULL);
    for (size_t i = 0; table_of(folder, i); i++)
        changed |= form_fields(form, table_of(folder, i), fields_all(table_of(folder, i)),
                               file->json, &heritage->records[i]);
    for (const RecordsKey *key = folder->records; key->key; key++)
        changed |= records(form, key, file->json, heritage->keys);
    if (folder->kind == KIND_ARCHETYPE)
        changed |= archetype_keys(form, file->json, heritage);
    if (folder->kind == KIND_CINEMATIC)
        changed |= studio_beats_form(form, file->json);
    return changed;
}
