#include "base/fields.h"

static bool read_real(const Json *json, double *value, Error *error) {
    *value = json_object_get_double(json);
    return json_expect(json, json_type_double, error);
}

static bool read_int(const Json *json, int32_t *value, Error *error) {
    double real = 0;
    if (!read_real(json, &real, error))
        return false;
    if (!(fabs(real) <= INT32_MAX) || real != (int32_t)real)
        return error_set(error, "%.10g is not a whole number of up to nine digits", real);
    *value = (int32_t)real;
    return true;
}

static bool read_three(const Field *field, const Json *json, void *value, Error *error) {
    if (!json_object_is_type(json, json_type_array) || json_object_array_length(json) != AXIS_COUNT)
        return error_set(error, "expected a list of three numbers");
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        const Json *item = json_object_array_get_idx(json, axis);
        if (field->type == FIELD_INT3 ? !read_int(item, &((Int3 *)value)->on[axis], error)
                                      : !read_real(item, &((Vec3 *)value)->on[axis], error))
            return false;
    }
    return true;
}

static bool read_count(const Json *json, uint64_t *value, Error *error) {
    *value = json_object_get_uint64(json);
    return json_expect(json, json_type_int, error) &&
           (json_object_get_int64(json) >= 0 || error_set(error, "cannot be negative"));
}

static bool check_list(const Json *json, Error *error) {
    return json_expect(json, json_type_array, error) &&
           (json_object_array_length(json) <= NAME_LIST_LIMIT ||
            error_set(error, "more than the limit of %d", NAME_LIST_LIMIT));
}

static bool read_counts(const Json *json, CountList *list, Error *error) {
    if (!check_list(json, error))
        return false;
    *list = (CountList){.count = json_object_array_length(json)};
    for (size_t i = 0; i < list->count; i++)
        if (!read_count(json_object_array_get_idx(json, i), &list->items[i], error))
            return false;
    return true;
}

static bool read_name(const Names *names, const Json *json, NameId *id, Error *error) {
    Slice text;
    return json_to_slice(json, &text, error) && names_require(names, text_trim(text), id, error);
}

static bool read_names(const Names *names, const Json *json, NameList *list, Error *error) {
    if (!check_list(json, error))
        return false;
    *list = (NameList){.count = (uint32_t)json_object_array_length(json)};
    for (uint32_t i = 0; i < list->count; i++)
        if (!read_name(names, json_object_array_get_idx(json, i), &list->items[i], error))
            return false;
    return true;
}

static bool read_amounts(const Names *names, const Json *json, Amounts *amounts, Error *error) {
    if (!json_expect(json, json_type_object, error))
        return false;
    *amounts = (Amounts){0};
    json_object_object_foreach (json, name, amount) {
        NameId id = 0;
        if (!names_require(names, text_trim(slice_of(name)), &id, error))
            return false;
        if (!id || id >= AMOUNT_LIMIT)
            return error_set(error, "there can be no amount of \"%s\"", name);
        if (!json_expect(amount, json_type_int, error))
            return error_prefix(error, "%s: ", name);
        amounts->of[id] = json_object_get_int64(amount);
    }
    return true;
}

static bool read_choice(const Field *field, const Json *json, uint32_t *choice, Error *error) {
    Guess guess = {0};
    if (!json_to_slice(json, &guess.typed, error))
        return false;
    for (*choice = 0; field->choices[*choice]; ++*choice) {
        if (text_is(text_trim(guess.typed), field->choices[*choice]))
            return true;
        guess_offer(&guess, field->choices[*choice]);
    }
    guess_report(&guess, "choice", error);
    return false;
}

static bool read_value(const Field *field, void *value, const Json *json, const Names *catalog,
                       Error *error) {
    Slice text;
    switch (field->type) {
    case FIELD_BOOL:
        *(bool *)value = json_object_get_boolean(json);
        return json_expect(json, json_type_boolean, error);
    case FIELD_INT:
        return read_int(json, value, error);
    case FIELD_COUNT:
    case FIELD_ENTITY:
        return read_count(json, value, error);
    case FIELD_COUNTS:
        return read_counts(json, value, error);
    case FIELD_REAL:
        return read_real(json, value, error);
    case FIELD_INT3:
    case FIELD_VEC3:
        return read_three(field, json, value, error);
    case FIELD_CHOICE:
        return read_choice(field, json, value, error);
    case FIELD_NAME:
        return read_name(&catalog[field->kind], json, value, error);
    case FIELD_NAMES:
        return read_names(&catalog[field->kind], json, value, error);
    case FIELD_AMOUNTS:
        return read_amounts(&catalog[field->kind], json, value, error);
    case FIELD_TEXT:
        if (field->is_object)
            return json_expect(json, json_type_object, error) &&
                   text_set(
                       value,
                       slice_of(json_object_object_length(json) ? json_text((Json *)json) : ""),
                       error);
        return json_to_slice(json, &text, error) && text_set(value, text, error);
    case FIELD_SLICE:
        break;
    }
    return json_to_slice(json, value, error);
}

Json *text_to_object(const Text *text) {
    Json *object = json_tokener_parse(text->bytes);
    return object ? object : json_object_new_object();
}

static bool is_listed(const char *const *keys, const char *key) {
    for (; keys && *keys; keys++)
        if (text_is(slice_of(key), *keys))
            return true;
    return false;
}

static void report_key(const FieldTable *const *tables, const char *const *skipped, const char *key,
                       Error *error) {
    Guess guess = {.typed = slice_of(key)};
    for (; *tables; tables++)
        for (uint32_t i = 0; i < (*tables)->count; i++)
            guess_offer(&guess, (*tables)->fields[i].name);
    for (; skipped && *skipped; skipped++)
        guess_offer(&guess, *skipped);
    guess_report(&guess, "key", error);
}

static bool read_key(const FieldTable *const *tables, void *const *records, const char *key,
                     const Json *json, const Names *catalog, const char *const *skipped,
                     FieldMask *written, Error *error) {
    const Field *field = NULL;
    size_t at = 0;
    while (tables[at] && !(field = fields_find(tables[at], slice_of(key))))
        at++;
    if (!field) {
        report_key(tables, skipped, key, error);
        return false;
    }
    if (!read_value(field, (char *)records[at] + field->offset, json, catalog, error) ||
        !field_check(field, records[at], catalog, error))
        return error_prefix(error, "%s: ", field->name);
    if (written)
        *written |= (FieldMask)1 << (field - tables[at]->fields);
    return true;
}

static bool read_fields(const FieldTable *const *tables, void *const *records, const Json *object,
                        const Names *catalog, const char *const *skipped, FieldMask *written,
                        Error *error) {
    if (!json_expect(object, json_type_object, error))
        return false;
    bool ok = true;
    json_object_object_foreach (object, key, json)
        if (!is_listed(skipped, key))
            READ_ON(error, &ok,
                    read_key(tables, records, key, json, catalog, skipped, written, &cause));
    return ok;
}

bool fields_from_json(const FieldTable *table, void *record, const Json *object,
                      const Names *catalog, const char *const *skipped, FieldMask *written,
                      Error *error) {
    return read_fields((const FieldTable *[]){table, NULL}, &record, object, catalog, skipped,
                       written, error);
}

bool fields_share_json(const FieldTable *const *tables, void *const *records, const Json *object,
                       const Names *catalog, const char *const *skipped, Error *error) {
    return read_fields(tables, records, object, catalog, skipped, NULL, error);
}

static Json *write_vec3(const Vec3 *value) {
    Json *list = json_object_new_array_ext(AXIS_COUNT);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        json_object_array_add(list, json_real(value->on[axis]));
    return list;
}

static Json *write_names(const Names *names, const NameList *value) {
    Json *list = json_object_new_array();
    for (uint32_t i = 0; i < value->count; i++)
        json_object_array_add(list, json_object_new_string(names_text(names, value->items[i])));
    return list;
}

static Json *write_counts(const CountList *value) {
    Json *list = json_object_new_array();
    for (size_t i = 0; i < value->count; i++)
        json_object_array_add(list, json_object_new_uint64(value->items[i]));
    return list;
}

Json *amounts_to_json(const Amounts *amounts, const Names *names) {
    Json *object = json_object_new_object();
    for (NameId id = 1; id < AMOUNT_LIMIT; id++)
        if (amounts->of[id])
            json_add_int(object, names_text(names, id), amounts->of[id]);
    return object;
}

static Json *write_value(const Field *field, const void *value, const Names *catalog) {
    switch (field->type) {
    case FIELD_BOOL:
        return json_object_new_boolean(*(const bool *)value);
    case FIELD_INT:
        return json_object_new_int(*(const int32_t *)value);
    case FIELD_COUNT:
    case FIELD_ENTITY:
        return json_object_new_uint64(*(const uint64_t *)value);
    case FIELD_COUNTS:
        return write_counts(value);
    case FIELD_REAL:
        return json_real(*(const double *)value);
    case FIELD_INT3:
        return json_int3(*(const Int3 *)value);
    case FIELD_VEC3:
        return write_vec3(value);
    case FIELD_CHOICE:
        return json_object_new_string(field->choices[*(const uint32_t *)value]);
    case FIELD_NAME:
        return json_object_new_string(names_text(&catalog[field->kind], *(const NameId *)value));
    case FIELD_NAMES:
        return write_names(&catalog[field->kind], value);
    case FIELD_AMOUNTS:
        return amounts_to_json(value, &catalog[field->kind]);
    case FIELD_TEXT:
        return field->is_object ? text_to_object(value)
                                : json_object_new_string(((const Text *)value)->bytes);
    case FIELD_SLICE:
        break;
    }
    return json_slice(*(const Slice *)value);
}

Json *fields_to_json(const FieldTable *table, const void *record, FieldMask mask,
                     const Names *catalog) {
    Json *object = json_object_new_object();
    for (; mask; mask &= mask - 1) {
        const Field *field = &table->fields[__builtin_ctzll(mask)];
        json_object_object_add(object, field->name,
                               write_value(field, (const char *)record + field->offset, catalog));
    }
    return object;
}
