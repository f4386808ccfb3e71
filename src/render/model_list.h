// render/model_list.h: the models that one frame shows.
#pragma once
#include "base/memory.h"

typedef struct {
    size_t count;
} ModelList;

static inline void model_list_clear(ModelList *list) {
    list->count = 0;
}

static inline void model_list_free(ModelList *list) {
    list->count = 0;
}
