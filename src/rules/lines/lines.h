// rules/lines/lines.h: named lines through a map, which creatures patrol and cameras follow.
#pragma once
#include "sim/sim.h"

#define LINE_POINT_FIELDS(X, S)                               \
    X(S, TEXT, line, "The name that its points share", PLAIN) \
    X(S, INT, order, "Lower comes first", RANGE(0, 1e6))
// A camera looks the way that each point does.
DECLARE_COMPONENT(LinePoint, line_point, LINE_POINT_FIELDS);

enum { LINE_POINT_LIMIT = 64 };
typedef struct {
    size_t count;
    Place points[LINE_POINT_LIMIT];
} MapLine;

extern const Family lines_family;

// Its first points, in order. It has none if there is no such line.
void lines_find(const Sim *sim, Slice name, MapLine *line);
// A smooth curve through the points, which must be at least one. `share` runs from 0 to 1, and
// spends as long between each two.
Place lines_sample(const MapLine *line, double share);
