#include "content/loading.h"

DEFINE_FIELDS(ShapePart, part, PART_FIELDS, .size = {{1, 1, 1}});
DEFINE_FIELDS(Socket, socket, SOCKET_FIELDS, .kind = 0);
DEFINE_FIELDS(Plug, plug, PLUG_FIELDS, .step = 0);
DEFINE_FIELDS(Leg, leg, LEG_FIELDS, .archetype = 0);

void shape_declare(Content *content, const Json *json) {
    const Json *sockets = json_get(json, "sockets");
    for (size_t i = 0;
         json_object_is_type(sockets, json_type_array) && i < json_object_array_length(sockets);
         i++) {
        Slice name;
        if (json_to_slice(json_get(json_object_array_get_idx(sockets, i), "kind"), &name,
                          &(Error){""}))
            names_add(&content->names[KIND_SOCKET], text_trim(name));
    }
}

bool shape_read(const Content *content, const Json *json, ShapeKind *shape, Error *error) {
    static const char *const keys[] = {"inherits", "template", "parts", "sockets",
                                       "plugs",    "legs",     NULL};
    bool ok = json_only_keys(json, keys, error);
#define READ_SHAPE_LIST(key, Type, label) READ_LIST(shape, key, label, SHAPE_LIST_LIMIT)
    SHAPE_LISTS(READ_SHAPE_LIST)
    return ok;
}

void shape_free(ShapeKind *shape) {
#define FREE_LIST(key, Type, label) VEC_FREE(&shape->key);
    SHAPE_LISTS(FREE_LIST)
}
