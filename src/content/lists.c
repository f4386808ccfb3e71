#include "content/loading.h"

void *list_read(const Content *content, const FieldTable *table, const Json *list, size_t limit,
                Error *error) {
    if (!json_expect(list, json_type_array, error))
        return NULL;
    size_t count = json_object_array_length(list);
    if (count > limit) {
        error_write(error, "at most %zu", limit);
        return NULL;
    }
    char *items = memory_zeroed(count + 1, table->size);
    for (size_t i = 0; i < count; i++) {
        memcpy(items + i * table->size, table->defaults, table->size);
        if (!fields_from_json(table, items + i * table->size, json_object_array_get_idx(list, i),
                              content->names, NULL, NULL, error)) {
            error_prepend(error, "number %zu: ", i + 1);
            free(items);
            return NULL;
        }
    }
    return items;
}
