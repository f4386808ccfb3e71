#include "server/config.h"

#include "base/json_edit.h"
#include "base/json_rewrite.h"
#include "base/os.h"

static const FieldTable *settings_of(const ServiceType *type) {
    return type->settings ? type->settings : &no_arguments_fields;
}

static size_t list_count(const ServiceType *type) {
    size_t count = 0;
    while (count < LIST_SETTING_LIMIT && type->lists[count].name)
        count++;
    return count;
}

static bool has_section(const ServiceType *type) {
    return settings_of(type)->count || list_count(type);
}

static bool read_list(Json *list, Strings *out, Error *error) {
    for (size_t i = 0; i < json_count(list); i++) {
        Slice text;
        if (!json_to_slice(json_item(list, i), &text, error))
            return error_prefix(error, "item %zu: ", i + 1);
        text = text_trim(text);
        if (text.size)
            VEC_PUSH(out, string_format("%.*s", SLICE_PRINT(text)));
    }
    return true;
}

static bool read_section(const ServiceType *type, const Json *section, SectionValues *values,
                         Error *error) {
    const char *lists[LIST_SETTING_LIMIT + 1] = {0};
    for (size_t i = 0; i < list_count(type); i++)
        lists[i] = type->lists[i].name;
    bool ok =
        fields_from_json(settings_of(type), &values->record, section, NULL, lists, NULL, error);
    for (size_t i = 0; lists[i]; i++)
        READ_ON(error, &ok,
                read_list(json_member(section, lists[i]), &values->lists[i], &cause) ||
                    error_prefix(&cause, "%s: ", lists[i]));
    return (ok && (!type->check || type->check(values, error))) ||
           error_prefix(error, "%s: ", type->name);
}

static bool has_setting(const ServiceType *type, Slice name) {
    for (size_t i = 0; i < list_count(type); i++)
        if (text_is(name, type->lists[i].name))
            return true;
    return fields_find(settings_of(type), name) != NULL;
}

static bool check_section_name(const char *name, Error *error) {
    Guess guess = {.typed = slice_of(name)};
    const ServiceType *holder = NULL;
    for (size_t at = 0; service_type_at(at); at++) {
        const ServiceType *type = service_type_at(at);
        if (!has_section(type))
            continue;
        if (text_is(guess.typed, type->name))
            return true;
        guess_offer(&guess, type->name);
        holder = !holder && has_setting(type, guess.typed) ? type : holder;
    }
    if (holder)
        return error_set(error, "\"%s\" belongs in the section \"%s\"", name, holder->name);
    guess_report(&guess, "section", error);
    return false;
}

// It takes over the document, which may be NULL for the defaults.
static bool read_document(Config *config, Json *document, Error *error) {
    bool ok = true;
    config->document = document ? document : json_object_new_object();
    json_object_object_foreach (config->document, name, value) {
        (void)value;
        READ_ON(error, &ok, check_section_name(name, &cause));
    }
    for (size_t at = 0; service_type_at(at); at++) {
        const ServiceType *type = service_type_at(at);
        SectionValues values = section_defaults(type);
        const Json *section = json_get(config->document, type->name);
        if (section && has_section(type))
            READ_ON(error, &ok, read_section(type, section, &values, &cause));
        VEC_PUSH(&config->sections, values);
    }
    return ok || error_prefix(error, "%s: ", config->path);
}

static bool read_text(const Config *config, Buffer *text, Error *error) {
    if (os_file_size(config->path) > CONFIG_SIZE_LIMIT)
        return error_set(error, "%s: larger than the limit of %d MiB", config->path,
                         CONFIG_SIZE_LIMIT >> 20);
    return os_read_file(config->path, text, error);
}

Json *config_fetch(const Config *config, Error *error) {
    Buffer text = {0};
    Json *document = NULL;
    if (read_text(config, &text, error) && !(document = json_parse(buffer_slice(&text), error)))
        error_prepend(error, "%s: ", config->path);
    VEC_FREE(&text);
    return document;
}

static Config unread(const char *path, const Options *options) {
    return (Config){.path = string_copy(path), .options = options, .stamp = os_path_stamp(path)};
}

bool config_open(Config *config, const char *path, const Options *options, Error *error) {
    *config = unread(path, options);
    Json *document = NULL;
    return (os_path_kind(path) == PATH_MISSING || (document = config_fetch(config, error))) &&
           read_document(config, document, error);
}

void config_free(Config *config) {
    VEC_EACH (values, &config->sections)
        section_values_free(values);
    VEC_FREE(&config->sections);
    json_object_put(config->document);
    free(config->path);
    *config = (Config){0};
}

static void write_setting(const Field *field, const char *value, bool last, Buffer *out) {
    buffer_print(out, "    // %s", field->doc);
    if (field->min != field->max)
        buffer_print(out, " (%.10g to %.10g)", field->min, field->max);
    for (const char *const *choice = field->choices; choice && *choice; choice++)
        buffer_print(out, "%s%s%s", choice == field->choices ? " (" : ", ", *choice,
                     choice[1] ? "" : ")");
    buffer_print(out, "\n    \"%s\": %s%s\n", field->name, value, last ? "" : ",");
}

static void write_section(const ServiceType *type, Buffer *out) {
    const FieldTable *table = settings_of(type);
    size_t lists = list_count(type);
    if (type->summary)
        buffer_print(out, "  // %s\n", type->summary);
    buffer_print(out, "  \"%s\": {\n", type->name);
    Json *values = fields_to_json(table, table->defaults, fields_all(table), NULL);
    for (uint32_t i = 0; i < table->count; i++)
        write_setting(&table->fields[i], json_text(json_get(values, table->fields[i].name)),
                      !lists && i + 1 == table->count, out);
    json_object_put(values);
    for (size_t i = 0; i < lists; i++)
        write_setting(&(Field){.name = type->lists[i].name, .doc = type->lists[i].doc}, "[]",
                      i + 1 == lists, out);
    buffer_print(out, "  }");
}

// It may come to hold a password, so only its user can read it.
bool config_write_if_missing(Config *config, Error *error) {
    if (os_path_kind(config->path) != PATH_MISSING)
        return true;
    Buffer text = {0};
    buffer_print(&text, "// The settings of a Perigee server. Saving this file applies them, "
                        "unless one says otherwise.\n// What is left out has its default. A "
                        "mistake is logged, and changes nothing.\n{");
    const char *joint = "\n";
    for (size_t at = 0; service_type_at(at); at++) {
        const ServiceType *type = service_type_at(at);
        if (!has_section(type))
            continue;
        buffer_print(&text, "%s", joint);
        write_section(type, &text);
        joint = ",\n\n";
    }
    buffer_print(&text, "\n}\n");
    bool ok = os_write_file(config->path, buffer_slice(&text), FILE_PRIVATE, error);
    VEC_FREE(&text);
    config->stamp = os_path_stamp(config->path);
    if (ok)
        log_line("wrote the default settings to %s", config->path);
    return ok;
}

const SectionValues *config_section(const Config *config, const ServiceType *type) {
    size_t at = 0;
    while (service_type_at(at) != type)
        at++;
    return &config->sections.items[at];
}

bool config_was_edited(const Config *config) {
    return os_path_stamp(config->path) != config->stamp;
}

static void note_change(const ServiceType *type, const char *setting, Json *changed) {
    char *name = string_format("%s.%s", type->name, setting);
    json_object_array_add(changed, json_object_new_string(name));
    free(name);
}

static void note_changes(const Service *service, const SectionValues *before, Json *changed) {
    const ServiceType *type = service->type;
    const FieldTable *table = settings_of(type);
    for (FieldMask mask = fields_differing(table, &before->record, &service->values.record); mask;
         mask &= mask - 1)
        note_change(type, table->fields[__builtin_ctzll(mask)].name, changed);
    for (size_t i = 0; i < list_count(type); i++)
        if (!strings_match(&before->lists[i], &service->values.lists[i]))
            note_change(type, type->lists[i].name, changed);
}

bool config_reload(Config *config, const Services *services, Json *changed, Error *error) {
    Config other = unread(config->path, config->options);
    config->stamp = other.stamp;
    Json *document = config_fetch(config, error);
    bool ok = document && read_document(&other, document, error);
    if (ok) {
        Config before = *config;
        *config = other;
        other = before;
        services_configure(services, config);
        VEC_EACH (service, &services->all) {
            const SectionValues *values = config_section(&other, (*service)->type);
            note_changes(*service, values, changed);
            if ((*service)->type->reconfigured)
                (*service)->type->reconfigured(*service, values);
        }
    }
    config_free(&other);
    return ok;
}

bool config_store(Config *config, const Services *services, Json *document, Error *error) {
    Config trial = unread(config->path, config->options);
    Buffer before = {0}, after = {0};
    Json *changed = json_object_new_array();
    char *target = os_whole_path(config->path); // so that a link stays one
    bool ok = read_document(&trial, json_object_get(document), error) &&
              read_text(config, &before, error);
    if (ok)
        json_rewrite(buffer_slice(&before), document, &after);
    ok = ok && os_write_file(target, buffer_slice(&after), FILE_PRIVATE, error) &&
         config_reload(config, services, changed, error);
    free(target);
    json_object_put(changed);
    VEC_FREE(&before);
    VEC_FREE(&after);
    config_free(&trial);
    return ok;
}
