// base/json.h: JSON as people type it, on top of json-c.
#pragma once
#include "base/geometry.h"
#include "base/text.h"

#include <json-c/json.h>

typedef json_object Json;

// Parses one object, allowing comments, trailing commas and a byte-order mark. An error gives the
// line. Release the result with json_object_put.
Json *json_parse(Slice text, Error *error);

// These read an object's keys whatever their letter case. `keys` ends with NULL.
Json *json_get(const Json *object, const char *key);
bool json_only_keys(const Json *object, const char *const *keys, Error *error);

bool json_expect(const Json *value, json_type type, Error *error);
bool json_to_slice(const Json *value, Slice *text, Error *error);

// A number that prints with as few digits as read back exactly.
Json *json_real(double value);
Json *json_slice(Slice text);
Json *json_int3(Int3 value);

// These add a key to an object, or replace it.
void json_add_text(Json *object, const char *key, const char *text);
void json_add_bool(Json *object, const char *key, bool value);
void json_add_int(Json *object, const char *key, int64_t value);
void json_add_count(Json *object, const char *key, uint64_t value);
// Rounded to two places.
void json_add_hundredths(Json *object, const char *key, double value);

// One line, which lives until the value is changed or released.
const char *json_text(Json *value);
