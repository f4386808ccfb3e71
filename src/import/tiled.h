// import/tiled.h: Tiled's files, in either of its notations.
#pragma once
#include "base/json.h"

// A map, tileset or template as Tiled's JSON would have it, except that the attributes of XML stay
// text, and that a template's tileset and object are in lists. An error gives the line.
Json *tiled_parse(Slice text, Error *error);
// The `count` ids of a chunk of a layer, which may be the layer itself. The caller frees them.
uint32_t *tiled_ids(const Json *layer, const Json *chunk, size_t count, Error *error);

// "" if it is missing.
static inline const char *tiled_text(const Json *object, const char *key) {
    const char *text = json_object_get_string(json_object_object_get(object, key));
    return text ? text : "";
}

// 0 if it is missing.
static inline double tiled_number(const Json *object, const char *key) {
    double number = json_object_get_double(json_object_object_get(object, key));
    return isnan(number) ? 0 : CLAMP(number, -1e10, 1e10);
}

// NULL past the end of the list under a key, or if there is none.
static inline Json *tiled_item(const Json *object, const char *key, size_t index) {
    const Json *list = json_object_object_get(object, key);
    return json_object_is_type(list, json_type_array) ? json_object_array_get_idx(list, index)
                                                      : NULL;
}
