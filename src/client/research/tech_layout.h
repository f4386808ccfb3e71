// client/research/tech_layout.h: where each tech stands in the graph. One stands to the right of
// all that it needs, and in the band of rows of the first of those.
#pragma once
#include "content/tech.h"

typedef struct {
    int32_t column, row;
} GraphCell;

typedef struct {
    GraphCell *cells; // by tech
    NameId count;
    GraphCell size;
} TechLayout;

TechLayout tech_layout_create(const Content *content);
void tech_layout_free(TechLayout *layout);
// The nearest tech that lies that way from another, or 0. `way` is one step along one axis.
NameId tech_layout_next(const TechLayout *layout, NameId from, GraphCell way);
