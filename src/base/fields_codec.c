#include "base/fields.h"

static void put_name(const Field *field, const Names *catalog, NameId id, NameCoding coding,
                     Buffer *out) {
    if (coding == NAMES_AS_TEXT)
        put_slice(out, slice_of(names_text(&catalog[field->kind], id)));
    else
        put_unsigned(out, id);
}

// Each amount that is not 0 with its name, and then a 0.
static void put_amounts(const Field *field, const Amounts *amounts, const Names *catalog,
                        NameCoding coding, Buffer *out) {
    for (NameId id = 1; id < AMOUNT_LIMIT; id++) {
        if (amounts->of[id]) {
            put_signed(out, amounts->of[id]);
            put_name(field, catalog, id, coding, out);
        }
    }
    put_signed(out, 0);
}

static void put_value(const Field *field, const void *value, const Names *catalog,
                      NameCoding coding, Buffer *out) {
    const NameList *list = field->type == FIELD_NAMES ? value : NULL;
    switch (field->type) {
    case FIELD_BOOL:
        put_unsigned(out, *(const bool *)value);
        break;
    case FIELD_INT:
        put_signed(out, *(const int32_t *)value);
        break;
    case FIELD_COUNT:
    case FIELD_ENTITY:
        put_unsigned(out, *(const uint64_t *)value);
        break;
    case FIELD_COUNTS:
        put_unsigned(out, ((const CountList *)value)->count);
        for (size_t i = 0; i < ((const CountList *)value)->count; i++)
            put_unsigned(out, ((const CountList *)value)->items[i]);
        break;
    case FIELD_REAL:
        put_real(out, *(const double *)value);
        break;
    case FIELD_INT3:
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            put_signed(out, ((const Int3 *)value)->on[axis]);
        break;
    case FIELD_VEC3:
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            put_real(out, ((const Vec3 *)value)->on[axis]);
        break;
    case FIELD_CHOICE:
        put_unsigned(out, *(const uint32_t *)value);
        break;
    case FIELD_NAME:
        put_name(field, catalog, *(const NameId *)value, coding, out);
        break;
    case FIELD_NAMES:
        put_unsigned(out, list->count);
        for (uint32_t i = 0; i < list->count; i++)
            put_name(field, catalog, list->items[i], coding, out);
        break;
    case FIELD_AMOUNTS:
        put_amounts(field, value, catalog, coding, out);
        break;
    case FIELD_TEXT:
        put_slice(out, slice_of(((const Text *)value)->bytes));
        break;
    case FIELD_SLICE:
        put_slice(out, *(const Slice *)value);
        break;
    }
}

void fields_encode(const FieldTable *table, const void *record, FieldMask mask,
                   const Names *catalog, NameCoding coding, Buffer *out) {
    put_unsigned(out, mask);
    for (; mask; mask &= mask - 1) {
        const Field *field = &table->fields[__builtin_ctzll(mask)];
        put_value(field, (const char *)record + field->offset, catalog, coding, out);
    }
}

static bool take_name(const Names *names, NameId *id, NameCoding coding, Reader *reader,
                      Error *error) {
    if (coding == NAMES_AS_TEXT)
        return names_require(names, take_slice(reader), id, error);
    *id = take_below(reader, UINT32_MAX);
    return true;
}

static bool take_names(const Names *names, NameList *list, NameCoding coding, Reader *reader,
                       Error *error) {
    *list = (NameList){.count = take_below(reader, NAME_LIST_LIMIT + 1)};
    for (uint32_t i = 0; i < list->count; i++)
        if (!take_name(names, &list->items[i], coding, reader, error))
            return false;
    return true;
}

static bool take_amounts(const Names *names, Amounts *amounts, NameCoding coding, Reader *reader,
                         Error *error) {
    *amounts = (Amounts){0};
    for (int64_t amount; (amount = take_signed(reader));) {
        NameId id = 0;
        if (!take_name(names, &id, coding, reader, error))
            return false;
        if (!id || id >= AMOUNT_LIMIT)
            return error_set(error, "an amount of no %s", names->noun);
        amounts->of[id] = amount;
    }
    return true;
}

static bool take_value(const Field *field, void *value, const Names *catalog, NameCoding coding,
                       Reader *reader, Error *error) {
    switch (field->type) {
    case FIELD_BOOL:
        *(bool *)value = take_below(reader, 2);
        break;
    case FIELD_INT:
        *(int32_t *)value = take_int32(reader);
        break;
    case FIELD_COUNT:
    case FIELD_ENTITY:
        *(uint64_t *)value = take_unsigned(reader);
        break;
    case FIELD_COUNTS:
        *(CountList *)value = (CountList){.count = take_below(reader, NAME_LIST_LIMIT + 1)};
        for (size_t i = 0; i < ((CountList *)value)->count; i++)
            ((CountList *)value)->items[i] = take_unsigned(reader);
        break;
    case FIELD_REAL:
        *(double *)value = take_real(reader);
        break;
    case FIELD_INT3:
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            ((Int3 *)value)->on[axis] = take_int32(reader);
        break;
    case FIELD_VEC3:
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            ((Vec3 *)value)->on[axis] = take_real(reader);
        break;
    case FIELD_CHOICE:
        *(uint32_t *)value = take_below(reader, UINT32_MAX);
        break;
    case FIELD_NAME:
        return take_name(&catalog[field->kind], value, coding, reader, error);
    case FIELD_NAMES:
        return take_names(&catalog[field->kind], value, coding, reader, error);
    case FIELD_AMOUNTS:
        return take_amounts(&catalog[field->kind], value, coding, reader, error);
    case FIELD_TEXT:
        return text_set(value, take_slice(reader), error);
    case FIELD_SLICE:
        *(Slice *)value = take_slice(reader);
        break;
    }
    return true;
}

bool fields_decode(const FieldTable *table, void *record, const Names *catalog, NameCoding coding,
                   Reader *reader, Error *error) {
    FieldMask mask = take_unsigned(reader);
    if (mask & ~fields_all(table))
        return error_set(error, "%s: has fields that do not exist", table->name);
    for (; mask; mask &= mask - 1) {
        const Field *field = &table->fields[__builtin_ctzll(mask)];
        if (!take_value(field, (char *)record + field->offset, catalog, coding, reader, error) ||
            !field_check(field, record, catalog, error))
            return error_prefix(error, "%s: %s: ", table->name, field->name);
    }
    return !reader->failed || error_set(error, "%s: malformed or cut short", table->name);
}
