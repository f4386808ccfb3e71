// Field tables as JSON Schema (draft 7).
#include "base/fields.h"

static const struct {
    const char *type, *item;
} shapes[] = {
    [FIELD_BOOL] = {"boolean", NULL},    [FIELD_INT] = {"integer", NULL},
    [FIELD_COUNT] = {"integer", NULL},   [FIELD_COUNTS] = {"array", "integer"},
    [FIELD_ENTITY] = {"integer", NULL},  [FIELD_REAL] = {"number", NULL},
    [FIELD_INT3] = {"array", "integer"}, [FIELD_VEC3] = {"array", "number"},
    [FIELD_CHOICE] = {"string", NULL},   [FIELD_NAME] = {"string", NULL},
    [FIELD_NAMES] = {"array", "string"}, [FIELD_TEXT] = {"string", NULL},
    [FIELD_SLICE] = {"string", NULL},    [FIELD_AMOUNTS] = {"object", NULL},
};

const char *field_json_type(const Field *field, bool *is_list) {
    *is_list = shapes[field->type].item != NULL;
    return field->is_object ? "object"
           : *is_list       ? shapes[field->type].item
                            : shapes[field->type].type;
}

// Names are offered and not required, since the maker may be about to define another.
Json *names_schema(const Names *names) {
    Json *schema = json_object_new_object(), *examples = json_object_new_array();
    for (NameId id = 0; id < names_count(names); id++)
        if (*names_text(names, id))
            json_object_array_add(examples, json_object_new_string(names_text(names, id)));
    json_add_text(schema, "type", "string");
    json_object_object_add(schema, "examples", examples);
    return schema;
}

static Json *value_schema(const Field *field, const char *type, const Names *catalog) {
    if (field->type == FIELD_NAME || field->type == FIELD_NAMES)
        return names_schema(&catalog[field->kind]);
    Json *schema = json_object_new_object();
    json_add_text(schema, "type", type);
    if (field->type == FIELD_AMOUNTS)
        json_object_object_add(schema, "propertyNames", names_schema(&catalog[field->kind]));
    else if (field->min < field->max && field->type != FIELD_BOOL && field->type != FIELD_TEXT) {
        json_object_object_add(schema, "minimum", json_real(field->min));
        json_object_object_add(schema, "maximum", json_real(field->max));
    }
    if (field->type == FIELD_CHOICE) {
        Json *choices = json_object_new_array();
        for (const char *const *choice = field->choices; *choice; choice++)
            json_object_array_add(choices, json_object_new_string(*choice));
        json_object_object_add(schema, "enum", choices);
    }
    return schema;
}

static Json *field_schema(const Field *field, const Names *catalog) {
    bool is_list = false;
    Json *value = value_schema(field, field_json_type(field, &is_list), catalog);
    if (!is_list)
        return value;
    bool three = field->type == FIELD_INT3 || field->type == FIELD_VEC3;
    Json *list = json_object_new_object();
    json_add_text(list, "type", "array");
    json_object_object_add(list, "items", value);
    json_add_int(list, "minItems", three ? AXIS_COUNT : 0);
    json_add_int(list, "maxItems", three ? (int)AXIS_COUNT : (int)NAME_LIST_LIMIT);
    return list;
}

void fields_add_schemas(const FieldTable *table, const Names *catalog, Json *properties) {
    Json *defaults = fields_to_json(table, table->defaults, fields_all(table), catalog);
    for (uint32_t i = 0; i < table->count; i++) {
        const Field *field = &table->fields[i];
        Json *schema = field_schema(field, catalog);
        json_add_text(schema, "description", field->doc);
        json_object_object_add(schema, "default", json_object_get(json_get(defaults, field->name)));
        json_object_object_add(properties, field->name, schema);
    }
    json_object_put(defaults);
}
