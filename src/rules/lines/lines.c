#include "rules/lines/lines.h"

DEFINE_FIELDS(LinePoint, line_point, LINE_POINT_FIELDS, .order = 0);

void lines_find(const Sim *sim, Slice name, MapLine *line) {
    int32_t orders[LINE_POINT_LIMIT];
    line->count = 0;
    for (Cursor each = entities_with(sim->entities, &line_point_fields); cursor_next(&each);) {
        const LinePoint *point = line_point_of(sim->entities, each.entity);
        if (line->count == LINE_POINT_LIMIT || !text_is(name, point->line.bytes))
            continue;
        size_t at = line->count++;
        for (; at && orders[at - 1] > point->order; at--) {
            orders[at] = orders[at - 1];
            line->points[at] = line->points[at - 1];
        }
        orders[at] = point->order;
        line->points[at] = *place_of(sim->entities, each.entity);
    }
}

// Catmull-Rom, between the middle two.
static double curve(const double values[4], double share) {
    double a = values[0], b = values[1], c = values[2], d = values[3];
    return b + share / 2 *
                   (c - a + share * (2 * a - 5 * b + 4 * c - d + share * (3 * (b - c) + d - a)));
}

Place lines_sample(const MapLine *line, double share) {
    int32_t last = (int32_t)line->count - 1;
    double along = CLAMP(share, 0, 1) * last, values[AXIS_COUNT][4], yaws[4], pitches[4];
    int32_t first = floor_to_int(along);
    for (int32_t i = 0; i < 4; i++) {
        const Place *point = &line->points[CLAMP(first + i - 1, 0, last)];
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            values[axis][i] = point->position.on[axis];
        // The short way round.
        yaws[i] = i ? yaws[i - 1] + yaw_normal(point->yaw - yaws[i - 1] + 180) - 180 : point->yaw;
        pitches[i] = point->pitch;
    }
    double pitch = curve(pitches, along - first);
    Place place = {.yaw = yaw_normal(curve(yaws, along - first)), .pitch = CLAMP(pitch, -90, 90)};
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        place.position.on[axis] = curve(values[axis], along - first);
    return place;
}

const Family lines_family = {.components = (const FieldTable *const[]){&line_point_fields, NULL}};
