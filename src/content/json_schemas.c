#include "content/json_schemas.h"

#include "content/loading.h"

// Parses JSON that is written in this file, with ' for ".
static Json *literal(const char *text) {
    return json_tokener_parse(text);
}

#define ONE_OR_LIST(schema) "{'anyOf': [" schema ", {'type': 'array', 'items': " schema "}]}"
#define MAP_OF(schema) "{'type': 'object', 'additionalProperties': " schema "}"
#define DEFINED(name) "{'$ref': '#/definitions/" name "'}"
#define WORD "{'type': 'string'}"
#define RULES ONE_OR_LIST(DEFINED("rule"))
#define DEED_KEYS "'set': " DEFINED("components") ", 'do': " ONE_OR_LIST(DEFINED("action"))
#define REGION_KEYS "'initial': " WORD ", 'states': " MAP_OF(DEFINED("state"))

// An object with the keys in `own`, those of the tables, which end with NULL, and no others.
static Json *object_schema(const Content *content, const char *own,
                           const FieldTable *const *tables) {
    Json *schema = literal("{'type': 'object', 'additionalProperties': false}"),
         *properties = literal(own);
    for (; tables && *tables; tables++)
        fields_add_schemas(*tables, content->names, properties);
    json_object_object_add(schema, "properties", properties);
    return schema;
}
#define TABLES(...) ((const FieldTable *[]){__VA_ARGS__, NULL})

static Json *components_schema(const Content *content) {
    Json *schema = object_schema(content, "{}", NULL);
    for (ComponentId id = 0; id < content->schema.component_count; id++) {
        const FieldTable *table = content->schema.components[id];
        Json *component = object_schema(content, "{}", TABLES(table));
        json_object_object_add(component, "type", literal("['object', 'null']"));
        json_object_object_add(json_get(schema, "properties"), table->name, component);
    }
    return schema;
}

static Json *words_schema(const char *const *words, uint32_t count) {
    Json *schema = literal("{'type': 'string', 'examples': []}");
    for (uint32_t i = 0; i < count; i++)
        json_object_array_add(json_get(schema, "examples"), json_object_new_string(words[i]));
    return schema;
}

// Gives the schema its definitions: `parts`, and those of `if`, `do` and `set`.
static void define_clauses(const Content *content, Json *schema, Json *parts) {
    const Schema *words = &content->schema;
    json_object_object_add(parts, "condition",
                           words_schema(words->conditions, words->condition_count));
    json_object_object_add(parts, "action", words_schema(words->actions, words->action_count));
    json_object_object_add(parts, "components", components_schema(content));
    json_object_object_add(schema, "definitions", parts);
}

static Json *machine_schema(const Content *content) {
    Json *schema =
        object_schema(content,
                      "{" REGION_KEYS ", 'regions': " MAP_OF(DEFINED("region")) ", 'on': " MAP_OF(
                          RULES) ", 'panel': " MAP_OF(WORD) ", 'show': " RULES "}",
                      NULL);
    Json *parts = json_object_new_object();
    json_object_object_add(parts, "region", object_schema(content, "{" REGION_KEYS "}", NULL));
    json_object_object_add(
        parts, "state",
        object_schema(content, "{" DEED_KEYS ", 'on': " MAP_OF(RULES) ", 'after': " RULES "}",
                      TABLES(&state_fields, &utterance_fields, &task_fields, &effect_fields)));
    json_object_object_add(
        parts, "rule",
        object_schema(
            content, "{" DEED_KEYS ", 'to': " WORD ", 'if': " ONE_OR_LIST(DEFINED("condition")) "}",
            TABLES(&rule_fields, &choosing_fields, &task_fields, &effect_fields)));
    define_clauses(content, schema, parts);
    return schema;
}

static Json *inheriting(const Content *content, NameKind kind, const char *own,
                        const FieldTable *const *tables) {
    Json *schema = object_schema(content, own, tables),
         *properties = json_get(schema, "properties");
    json_object_object_add(properties, "inherits", names_schema(&content->names[kind]));
    json_object_object_add(properties, "template", literal("{'type': 'boolean'}"));
    return schema;
}

static void add_list(const Content *content, Json *schema, const char *key,
                     const FieldTable *table) {
    Json *list = literal("{'type': 'array'}");
    json_object_object_add(list, "items", object_schema(content, "{}", TABLES(table)));
    json_object_object_add(json_get(schema, "properties"), key, list);
}

static Json *cinematic_schema(const Content *content) {
    Json *schema = inheriting(content, KIND_CINEMATIC,
                              "{'beats': {'type': 'array', 'items': " DEFINED("beat") "}}",
                              TABLES(&billing_fields)),
         *parts = json_object_new_object();
    add_list(content, schema, "stand_ins", &stand_in_fields);
    json_object_object_add(
        parts, "beat",
        object_schema(content, "{" DEED_KEYS ", 'if': " ONE_OR_LIST(DEFINED("condition")) "}",
                      TABLES(&staging_fields, &utterance_fields, &timing_fields, &effect_fields)));
    define_clauses(content, schema, parts);
    return schema;
}

Json *content_json_schemas(const Content *content) {
    Json *all = json_object_new_object(), *components = literal("{'type': 'object'}");
    Json *entities =
        inheriting(content, KIND_ARCHETYPE,
                   "{'title': " WORD ", 'tags': {'type': 'array', 'items': " WORD "}}", NULL);
    json_object_object_add(json_get(entities, "properties"), "components",
                           components_schema(content));
    json_object_object_add(components, "additionalProperties",
                           object_schema(content, "{'default': {}}", TABLES(&declaration_fields)));
    json_object_object_add(all, "entities", entities);
    json_object_object_add(all, "components", components);
    json_object_object_add(all, "machines", machine_schema(content));
    json_object_object_add(all, "cinematics", cinematic_schema(content));
#define ADD_SCHEMA(folder, kind, Type, label) \
    json_object_object_add(all, #folder, inheriting(content, kind, "{}", TABLES(&label##_fields)));
    PLAIN_DEFINITIONS(ADD_SCHEMA)
    json_object_object_add(
        all, "steps", inheriting(content, KIND_STEP, "{}", TABLES(&step_fields, &task_fields)));
    json_object_object_add(all, "shapes", inheriting(content, KIND_SHAPE, "{}", NULL));
#define ADD_LIST(key, Type, label) \
    add_list(content, json_get(all, "shapes"), #key, &label##_fields);
    SHAPE_LISTS(ADD_LIST)
    json_object_object_add(all, "recipes",
                           inheriting(content, KIND_RECIPE, "{}", TABLES(&method_fields)));
    add_list(content, json_get(all, "recipes"), "ingredients", &lot_fields);
    json_object_object_add(json_get(json_get(all, "recipes"), "properties"), "output",
                           object_schema(content, "{}", TABLES(&lot_fields)));
    json_object_object_foreach (all, folder, schema) {
        json_add_text(schema, "$schema", "http://json-schema.org/draft-07/schema#");
        json_add_text(schema, "title", folder);
    }
    return all;
}
