// base/json_edit.h: changing JSON that people wrote, in which any value may be of the wrong type.
// Keys match in any letter case, and keep their spelling and their place.
#pragma once
#include "base/json.h"

// NULL gives NULL.
Json *json_copy(Json *value);
// The key as it is spelled there; NULL if it is missing, or `object` is no object.
const char *json_key(const Json *object, const char *key);
// As json_get, of any value.
Json *json_member(const Json *object, const char *key);
// Takes over `value`. NULL removes the key.
void json_set(Json *object, const char *key, Json *value);
// The object under `key`, which is made if it is missing or something else.
Json *json_object_at(Json *object, const char *key);
void json_rename(Json *object, const char *key, const char *name);
// Text as it is, nothing as "", and anything else as JSON.
const char *json_words(Json *value);

// For these, one value stands for a list of one, and nothing for an empty one.
size_t json_count(const Json *list);
// NULL past the end.
Json *json_item(Json *list, size_t index);
// A new list of the same items.
Json *json_as_list(Json *list);

// A reference to the object under `key`, or else a new one that is not there yet.
Json *json_object_to_edit(const Json *object, const char *key);
// Releases that. If it was `changed` it goes under `key`, unless it is empty, when the key goes.
void json_finish_edit(Json *object, const char *key, Json *edited, bool changed);
