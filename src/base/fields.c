#include "base/fields.h"

FieldMask fields_all(const FieldTable *table) {
    return table->count ? UINT64_MAX >> (64 - table->count) : 0;
}

FieldMask fields_public(const FieldTable *table) {
    FieldMask mask = 0;
    for (uint32_t i = 0; i < table->count; i++)
        mask |= (FieldMask)!table->fields[i].secret << i;
    return mask;
}

FieldMask fields_saved(const FieldTable *table) {
    FieldMask mask = 0;
    for (uint32_t i = 0; i < table->count; i++)
        mask |= (FieldMask)!table->fields[i].unsaved << i;
    return mask;
}

FieldMask fields_differing(const FieldTable *table, const void *a, const void *b) {
    FieldMask mask = 0;
    for (uint32_t i = 0; i < table->count; i++) {
        const Field *field = &table->fields[i];
        if (memcmp((const char *)a + field->offset, (const char *)b + field->offset, field->size) !=
            0)
            mask |= (FieldMask)1 << i;
    }
    return mask;
}

void fields_copy(const FieldTable *table, FieldMask mask, void *to, const void *from) {
    for (; mask; mask &= mask - 1) {
        const Field *field = &table->fields[__builtin_ctzll(mask)];
        memcpy((char *)to + field->offset, (const char *)from + field->offset, field->size);
    }
}

const Field *fields_find(const FieldTable *table, Slice name) {
    for (uint32_t i = 0; i < table->count; i++)
        if (text_is(name, table->fields[i].name))
            return &table->fields[i];
    return NULL;
}

const Field *fields_require(const FieldTable *table, Slice name, Error *error) {
    const Field *field = fields_find(table, name);
    if (!field) {
        Guess guess = {.typed = name};
        for (uint32_t i = 0; i < table->count; i++)
            guess_offer(&guess, table->fields[i].name);
        guess_report(&guess, "key", error);
    }
    return field;
}

static bool check_number(const Field *field, double value, Error *error) {
    if (!isfinite(value))
        return error_set(error, "not a finite number");
    if (field->min != field->max && (value < field->min || value > field->max))
        return error_set(error, "%.10g is outside %.10g to %.10g", value, field->min, field->max);
    return true;
}

static bool check_name(const Names *names, NameId id, Error *error) {
    return id < names_count(names) || error_set(error, "no %s has the number %u", names->noun, id);
}

bool field_check(const Field *field, const void *record, const Names *catalog, Error *error) {
    const void *value = (const char *)record + field->offset;
    bool ok = true;
    switch (field->type) {
    case FIELD_INT:
        return check_number(field, *(const int32_t *)value, error);
    case FIELD_REAL:
        return check_number(field, *(const double *)value, error);
    case FIELD_COUNT:
        return check_number(field, (double)*(const uint64_t *)value, error);
    case FIELD_ENTITY:
        return *(const EntityId *)value < ENTITY_LIMIT || error_set(error, "not an entity number");
    case FIELD_INT3:
        for (Axis axis = 0; ok && axis < AXIS_COUNT; axis++)
            ok = check_number(field, ((const Int3 *)value)->on[axis], error);
        return ok;
    case FIELD_VEC3:
        for (Axis axis = 0; ok && axis < AXIS_COUNT; axis++)
            ok = check_number(field, ((const Vec3 *)value)->on[axis], error);
        return ok;
    case FIELD_CHOICE:
        for (uint32_t i = 0; ok && i <= *(const uint32_t *)value; i++)
            ok = field->choices[i] || error_set(error, "not one of the choices");
        return ok;
    case FIELD_NAME:
        return check_name(&catalog[field->kind], *(const NameId *)value, error);
    case FIELD_NAMES:
        for (uint32_t i = 0; ok && i < ((const NameList *)value)->count; i++)
            ok = check_name(&catalog[field->kind], ((const NameList *)value)->items[i], error);
        return ok;
    case FIELD_AMOUNTS:
        for (NameId id = 1; ok && id < AMOUNT_LIMIT; id++) {
            int64_t amount = ((const Amounts *)value)->of[id];
            ok = !amount || (check_name(&catalog[field->kind], id, error) &&
                             check_number(field, (double)amount, error));
        }
        return ok;
    case FIELD_BOOL:
    case FIELD_COUNTS:
    case FIELD_TEXT:
    case FIELD_SLICE:
        break;
    }
    return true;
}

bool fields_check(const FieldTable *table, const void *record, const Names *catalog, Error *error) {
    for (uint32_t i = 0; i < table->count; i++)
        if (!field_check(&table->fields[i], record, catalog, error))
            return error_prefix(error, "%s: ", table->fields[i].name);
    return true;
}

bool text_set(Text *text, Slice value, Error *error) {
    if (value.size >= sizeof text->bytes)
        return error_set(error, "text is longer than the limit of %zu bytes",
                         sizeof text->bytes - 1);
    if (value.size && memchr(value.bytes, 0, value.size))
        return error_set(error, "text holds a NUL character");
    *text = (Text){0};
    if (value.size)
        memcpy(text->bytes, value.bytes, value.size);
    return true;
}
