// base/fields.h: declares a struct's fields once. The table that comes of it drives JSON, saving,
// replication, hashing, recording and the console.
//
//   #define LAMP_FIELDS(X, S) X(S, BOOL, on, "Whether it shines", PLAIN) X(S, REAL, ...)
//   DECLARE_FIELDS(Lamp, lamp, LAMP_FIELDS);             in a header: struct Lamp, lamp_fields
//   DEFINE_FIELDS(Lamp, lamp, LAMP_FIELDS, .on = true);  in one source file, with the defaults
#pragma once
#include "base/json.h"
#include "base/names.h"

// Entity numbers stay below this, so that JSON and Lua hold them exactly.
#define ENTITY_LIMIT ((uint64_t)1 << 53)
typedef uint64_t EntityId; // 0 is none

// Up to 255 bytes, with zeros after them.
typedef struct {
    char bytes[256];
} Text;

enum { NAME_LIST_LIMIT = 15 };
typedef struct {
    uint32_t count;
    NameId items[NAME_LIST_LIMIT];
} NameList;

static inline bool name_list_has(const NameList *list, NameId name) {
    for (uint32_t i = 0; i < list->count; i++)
        if (list->items[i] == name)
            return true;
    return false;
}

// In any order.
static inline bool name_lists_match(const NameList *a, const NameList *b) {
    bool same = a->count == b->count;
    for (uint32_t i = 0; same && i < a->count; i++)
        same = name_list_has(b, a->items[i]) && name_list_has(a, b->items[i]);
    return same;
}

typedef struct {
    uint64_t count;
    uint64_t items[NAME_LIST_LIMIT];
} CountList;

// A number for each name of a short list, by the number of that name: {"oxygen": 8728}.
enum { AMOUNT_LIMIT = NAME_LIST_LIMIT + 1 };
typedef struct {
    int64_t of[AMOUNT_LIMIT];
} Amounts;

static inline int64_t amounts_total(const Amounts *amounts) {
    int64_t total = 0;
    for (NameId id = 1; id < AMOUNT_LIMIT; id++)
        total += amounts->of[id];
    return total;
}

// `times` may be negative.
static inline void amounts_add(Amounts *to, const Amounts *more, int64_t times) {
    for (NameId id = 0; id < AMOUNT_LIMIT; id++)
        to->of[id] += more->of[id] * times;
}

typedef enum {
    FIELD_BOOL,
    FIELD_INT,
    FIELD_COUNT,
    FIELD_COUNTS,
    FIELD_ENTITY,
    FIELD_REAL,
    FIELD_INT3,
    FIELD_VEC3,
    FIELD_CHOICE,
    FIELD_NAME,
    FIELD_NAMES,
    FIELD_AMOUNTS,
    FIELD_TEXT,
    FIELD_SLICE, // borrows from what it was read from: for commands and messages, not components
} FieldType;

#define FIELD_TYPE_BOOL bool
#define FIELD_TYPE_INT int32_t
#define FIELD_TYPE_COUNT uint64_t
#define FIELD_TYPE_COUNTS CountList
#define FIELD_TYPE_ENTITY EntityId
#define FIELD_TYPE_REAL double
#define FIELD_TYPE_INT3 Int3
#define FIELD_TYPE_VEC3 Vec3
#define FIELD_TYPE_CHOICE uint32_t
#define FIELD_TYPE_NAME NameId
#define FIELD_TYPE_NAMES NameList
#define FIELD_TYPE_AMOUNTS Amounts
#define FIELD_TYPE_TEXT Text
#define FIELD_TYPE_SLICE Slice

typedef struct {
    const char *name, *doc;
    FieldType type;
    uint32_t offset, size;
    int kind;                   // of a name: which list of the catalog it is in
    double min, max;            // of a number, or of each of three; equal means any
    const char *const *choices; // of a choice, ending with NULL
    bool is_object;             // a text that holds any JSON object, and is written as one
    bool secret;                // never sent to players
    bool unsaved;               // neither saved nor hashed
} Field;

// What follows the description in a field's declaration.
#define PLAIN .secret = false
#define SECRET .secret = true
#define RANGE(low, high) .min = (low), .max = (high)
#define ANYWHERE RANGE(-COORDINATE_LIMIT, COORDINATE_LIMIT + 0.75) // within the last cell too

typedef struct {
    const char *name;
    const Field *fields;
    uint32_t count; // at most 64
    uint32_t size;
    const void *defaults;
} FieldTable;

// The largest struct that a table may describe, and room for any of them.
enum { RECORD_SIZE_LIMIT = 1024 };
typedef struct {
    _Alignas(max_align_t) char bytes[RECORD_SIZE_LIMIT];
} Record;

#define FIELD_MEMBER(S, TYPE, member, ...) FIELD_TYPE_##TYPE member;
#define FIELD_ENTRY(S, TYPE, member, description, ...) \
    {.name = #member,                                  \
     .doc = (description),                             \
     .type = FIELD_##TYPE,                             \
     .offset = offsetof(S, member),                    \
     .size = sizeof(FIELD_TYPE_##TYPE),                \
     __VA_ARGS__},

// NOLINTBEGIN(bugprone-macro-parentheses): `Type` is a name being declared.
#define DECLARE_FIELDS(Type, label, FIELDS) \
    typedef struct Type {                   \
        FIELDS(FIELD_MEMBER, Type)          \
    } Type;                                 \
    extern const FieldTable label##_fields
// NOLINTEND(bugprone-macro-parentheses)

#define DEFINE_FIELDS(Type, label, FIELDS, ...)                                                    \
    static const Field label##_list[] = {FIELDS(FIELD_ENTRY, Type)};                               \
    static const Type label##_defaults = {__VA_ARGS__};                                            \
    _Static_assert(sizeof(Type) <= RECORD_SIZE_LIMIT && COUNT_OF(label##_list) <= 64,              \
                   "too large for a field table");                                                 \
    const FieldTable label##_fields = {#label, label##_list, COUNT_OF(label##_list), sizeof(Type), \
                                       &label##_defaults}

// A table with no fields, for a component or message that says something by being there.
#define DEFINE_MARKER(label) const FieldTable label##_fields = {.name = #label, .defaults = ""}

// Bit i stands for field i of a table.
typedef uint64_t FieldMask;

FieldMask fields_all(const FieldTable *table);
FieldMask fields_public(const FieldTable *table);
FieldMask fields_saved(const FieldTable *table);
FieldMask fields_differing(const FieldTable *table, const void *a, const void *b);
void fields_copy(const FieldTable *table, FieldMask mask, void *to, const void *from);
const Field *fields_find(const FieldTable *table, Slice name);
const Field *fields_require(const FieldTable *table, Slice name, Error *error);
// Whether a field's value is one that its declaration allows. `catalog` is an array with one list
// of names for each kind.
bool field_check(const Field *field, const void *record, const Names *catalog, Error *error);
bool fields_check(const FieldTable *table, const void *record, const Names *catalog, Error *error);

// Fails if the text is too long or holds a NUL.
bool text_set(Text *text, Slice value, Error *error);

// Writes the fields that `object` names, and adds them to `written` unless that is NULL. Keys in
// `skipped` (NULL, or ending with NULL) are the caller's. On failure the record is partly written.
bool fields_from_json(const FieldTable *table, void *record, const Json *object,
                      const Names *catalog, const char *const *skipped, FieldMask *written,
                      Error *error);
// The same for an object whose keys are shared out among several tables, which end with NULL.
bool fields_share_json(const FieldTable *const *tables, void *const *records, const Json *object,
                       const Names *catalog, const char *const *skipped, Error *error);
Json *fields_to_json(const FieldTable *table, const void *record, FieldMask mask,
                     const Names *catalog);

// Of a field that `is_object`.
Json *text_to_object(const Text *text);
// Those that are not 0.
Json *amounts_to_json(const Amounts *amounts, const Names *names);
// The JSON type of a field's value, or of each item if that is a list.
const char *field_json_type(const Field *field, bool *is_list);
// Adds a JSON Schema for each field to `properties`, under its name.
void fields_add_schemas(const FieldTable *table, const Names *catalog, Json *properties);
Json *names_schema(const Names *names);

// Numbers of names are short, but mean something only between programs with the same content.
typedef enum { NAMES_AS_NUMBERS, NAMES_AS_TEXT } NameCoding;

// Numbers need no catalog.
void fields_encode(const FieldTable *table, const void *record, FieldMask mask,
                   const Names *catalog, NameCoding coding, Buffer *out);
// Reads what fields_encode wrote, and checks each value. Other fields are left as they are.
bool fields_decode(const FieldTable *table, void *record, const Names *catalog, NameCoding coding,
                   Reader *reader, Error *error);
