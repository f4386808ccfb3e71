// Components that packs declare, as field tables like those that the code does.
#include "content/loading.h"

#include <ctype.h>

static const char *const type_names[] = {"bool", "int", "real", "text", "entity", "vec3", NULL};
static const struct {
    FieldType type;
    uint32_t size;
} types[] = {
    {FIELD_BOOL, sizeof(bool)}, {FIELD_INT, sizeof(int32_t)},     {FIELD_REAL, sizeof(double)},
    {FIELD_TEXT, sizeof(Text)}, {FIELD_ENTITY, sizeof(EntityId)}, {FIELD_VEC3, sizeof(Vec3)},
};

#define DECLARATION_FIELDS(X, S)                               \
    X(S, CHOICE, type, "What it holds", .choices = type_names) \
    X(S, TEXT, doc, "What it means", PLAIN)                    \
    X(S, REAL, min, "The least that it may be", PLAIN)         \
    X(S, REAL, max, "The most", PLAIN)                         \
    X(S, BOOL, secret, "Whether it is kept from players", PLAIN)
DECLARE_FIELDS(Declaration, declaration, DECLARATION_FIELDS);
DEFINE_FIELDS(Declaration, declaration, DECLARATION_FIELDS, .min = -1e300, .max = 1e300);

enum { FIELD_LIMIT = 64 };

struct PackComponent {
    FieldTable table;
    Field fields[FIELD_LIMIT];
    Record defaults;
    Strings texts; // that the table points to
};

static const char *keep(PackComponent *component, Slice text) {
    VEC_PUSH(&component->texts, string_format("%.*s", SLICE_PRINT(text)));
    return component->texts.items[component->texts.count - 1];
}

// Conditions and Lua both write component.field.
static bool check_word(Slice name, Error *error) {
    bool ok = name.size > 0;
    for (size_t i = 0; i < name.size; i++)
        ok &= isalnum((unsigned char)name.bytes[i]) || name.bytes[i] == '_';
    return ok || error_set(error, "its name must be letters, digits and _");
}

static bool add_field(PackComponent *component, const char *name, const Json *json, Error *error) {
    static const char *const own_keys[] = {"default", NULL};
    Declaration declared = declaration_defaults;
    FieldMask given = 0;
    if (!check_word(slice_of(name), error) ||
        !fields_from_json(&declaration_fields, &declared, json, NULL, own_keys, &given, error))
        return false;
    FieldTable *table = &component->table;
    uint32_t size = types[declared.type].size;
    if (!(given & 1)) // type is the first field
        return error_set(error, "it needs a \"type\"");
    if (table->count == FIELD_LIMIT || table->size + size > RECORD_SIZE_LIMIT)
        return error_set(error, "a component has at most %d fields and %d bytes; a text takes %zu",
                         FIELD_LIMIT, RECORD_SIZE_LIMIT, sizeof(Text));
    Field *field = &component->fields[table->count++];
    *field = (Field){.name = keep(component, slice_of(name)),
                     .doc = keep(component, slice_of(declared.doc.bytes)),
                     .type = types[declared.type].type,
                     .offset = table->size,
                     .size = size,
                     .min = declared.min,
                     .max = declared.max,
                     .secret = declared.secret};
    table->size += (size + 7) & ~7U;

    Json *initial = json_object_new_object();
    if (json_get(json, "default"))
        json_object_object_add(initial, name, json_object_get(json_get(json, "default")));
    bool ok = (fields_from_json(table, &component->defaults, initial, NULL, NULL, NULL, error) &&
               field_check(field, &component->defaults, NULL, error)) ||
              error_prefix(error, "default: ");
    json_object_put(initial);
    return ok;
}

static bool read_component(Schema *schema, PackComponent *component, Slice name, const Json *json,
                           Error *error) {
    component->table =
        (FieldTable){keep(component, name), component->fields, 0, 0, &component->defaults};
    if (!json || !check_word(name, error))
        return false;
    if (schema_require(schema, name, &(ComponentId){0}, &(Error){""}))
        return error_set(error, "that name is built in");
    if (schema->component_count == COMPONENT_LIMIT)
        return error_set(error, "there are more than %d components", COMPONENT_LIMIT);
    schema->components[schema->component_count++] = &component->table;
    bool ok = true;
    json_object_object_foreach (json, key, field)
        READ_ON(error, &ok,
                add_field(component, key, field, &cause) || error_prefix(&cause, "%s: ", key));
    return ok;
}

void components_load(Content *content, Strings *mistakes) {
    VEC_EACH (file, &content->files) {
        Slice name = pack_file_name(file, "components");
        if (!name.size)
            continue;
        Error error;
        Json *json = json_parse(buffer_slice(&file->bytes), &error);
        VEC_PUSH(&content->pack_components, NEW(PackComponent));
        if (read_component(&content->schema,
                           content->pack_components.items[content->pack_components.count - 1], name,
                           json, &error))
            content_hash_json(content, json);
        else
            mistakes_add(mistakes, file, &error);
        json_object_put(json);
    }
}

void components_free(Content *content) {
    VEC_EACH (component, &content->pack_components) {
        strings_free(&(*component)->texts);
        free(*component);
    }
    VEC_FREE(&content->pack_components);
}
