#include "base/json_edit.h"

Json *json_copy(Json *value) {
    Json *copy = NULL;
    if (value)
        json_object_deep_copy(value, &copy, NULL);
    return copy;
}

const char *json_key(const Json *object, const char *key) {
    if (!json_object_is_type(object, json_type_object))
        return NULL;
    json_object_object_foreach (object, name, value) {
        (void)value;
        if (text_is(slice_of(name), key))
            return name;
    }
    return NULL;
}

Json *json_member(const Json *object, const char *key) {
    return json_object_is_type(object, json_type_object) ? json_get(object, key) : NULL;
}

void json_set(Json *object, const char *key, Json *value) {
    const char *spelled = json_key(object, key);
    if (value)
        json_object_object_add(object, spelled ? spelled : key, value);
    else if (spelled)
        json_object_object_del(object, spelled);
}

Json *json_object_at(Json *object, const char *key) {
    if (!json_object_is_type(json_member(object, key), json_type_object))
        json_set(object, key, json_object_new_object());
    return json_member(object, key);
}

// json-c keeps keys in the order that they came, so each goes to the end in turn.
void json_rename(Json *object, const char *key, const char *name) {
    Strings keys = {0};
    json_object_object_foreach (object, each, unused) {
        (void)unused;
        VEC_PUSH(&keys, string_copy(each));
    }
    char *renamed = string_copy(key);
    VEC_EACH (old, &keys) {
        Json *value = json_object_get(json_object_object_get(object, *old));
        json_object_object_del(object, *old);
        json_object_object_add(object, text_is(slice_of(*old), renamed) ? name : *old, value);
    }
    free(renamed);
    strings_free(&keys);
}

const char *json_words(Json *value) {
    return !value                                         ? ""
           : json_object_is_type(value, json_type_string) ? json_object_get_string(value)
                                                          : json_text(value);
}

size_t json_count(const Json *list) {
    return json_object_is_type(list, json_type_array) ? json_object_array_length(list) : !!list;
}

Json *json_item(Json *list, size_t index) {
    return json_object_is_type(list, json_type_array) ? json_object_array_get_idx(list, index)
           : index                                    ? NULL
                                                      : list;
}

Json *json_as_list(Json *list) {
    Json *made = json_object_new_array();
    for (size_t i = 0; i < json_count(list); i++)
        json_object_array_add(made, json_object_get(json_item(list, i)));
    return made;
}

Json *json_object_to_edit(const Json *object, const char *key) {
    Json *there = json_member(object, key);
    return json_object_is_type(there, json_type_object) ? json_object_get(there)
                                                        : json_object_new_object();
}

void json_finish_edit(Json *object, const char *key, Json *edited, bool changed) {
    if (changed)
        json_set(object, key, json_object_object_length(edited) ? json_object_get(edited) : NULL);
    json_object_put(edited);
}
