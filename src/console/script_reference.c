// The Lua reference, from the tables that the scripts' functions, events and components come from.
#include "console/script_pack.h"
#include "console/scripts.h"
#include "console/verbs.h"

static void write_type(const Field *field, Buffer *out) {
    bool is_list = false;
    const char *type = field_json_type(field, &is_list);
    buffer_print(out, "%s%s", type, is_list ? "[]" : field->type == FIELD_SLICE ? "|table" : "");
}

static void write_class(const char *family, const FieldTable *table, Buffer *out) {
    buffer_print(out, "---@class perigee.%s.%s\n", family, table->name);
    for (uint32_t i = 0; i < table->count; i++) {
        char *doc = text_printable(slice_of(table->fields[i].doc)); // a pack's stays on its line
        buffer_print(out, "---@field %s? ", table->fields[i].name);
        write_type(&table->fields[i], out);
        buffer_print(out, " %s\n", doc);
        free(doc);
    }
    buffer_print(out, "\n");
}

static void write_verb(const Verb *verb, Buffer *out) {
    const FieldTable *arguments = verb->arguments;
    buffer_print(out, "---@field [\"%s\"] fun(", verb->name);
    for (uint32_t i = 0; i < arguments->count; i++) {
        const Field *field = &arguments->fields[i];
        buffer_print(out, "%s%s%s: ", i ? ", " : "", field->name,
                     i + verb->optional >= arguments->count ? "?" : "");
        write_type(field, out);
    }
    buffer_print(out, "): table # %s\n", verb->summary);
}

void scripts_write_reference(const Content *content, Buffer *out) {
    buffer_print(out, "---@meta\n\n");
    for (const FieldTable *const *event = script_events; *event; event++)
        write_class("event", *event, out);
    for (ComponentId id = 0; id < content->schema.component_count; id++)
        write_class("component", content->schema.components[id], out);
    buffer_print(out, "---@class perigee\n");
    for (const ScriptFunction *each = script_functions; each->name; each++)
        buffer_print(out, "---@field %s fun(%s)%s%s # %s\n", each->name, each->parameters,
                     each->result ? ": " : "", each->result ? each->result : "", each->summary);
    VERB_EACH (verb, verb_lists)
        if (!verb->outside_world)
            write_verb(verb, out);
    buffer_print(out, "perigee = {}\n");
}
