#include "editor/paths.h"

#include "editor/things.h"

// Any component that has a text of this name follows the line that it names.
#define ROUTE_FIELD "route"

static LinePoint point_of(const Sketch *sketch, ThingId thing) {
    LinePoint point = {0};
    thing_component(sketch_content(sketch), sketch_thing(sketch, thing), &line_point_fields,
                    &point);
    return point;
}

Text path_name(const Sketch *sketch, ThingId thing) {
    return point_of(sketch, thing).line;
}

SketchPath path_find(const Sketch *sketch, const char *name) {
    SketchPath path = {0};
    int32_t orders[LINE_POINT_LIMIT];
    for (ThingId id = 1; *name && id < sketch->things.count && path.count < LINE_POINT_LIMIT;
         id++) {
        LinePoint point = point_of(sketch, id);
        if (!text_is(slice_of(name), point.line.bytes))
            continue;
        size_t at = path.count++;
        for (; at && orders[at - 1] > point.order; at--) {
            orders[at] = orders[at - 1];
            path.points[at] = path.points[at - 1];
        }
        orders[at] = point.order;
        path.points[at] = id;
    }
    path.line.count = path.count;
    for (size_t i = 0; i < path.count; i++)
        path.line.points[i] =
            thing_place(sketch_content(sketch), sketch_thing(sketch, path.points[i]));
    return path;
}

static void set_order(Sketch *sketch, ThingId point, size_t index) {
    thing_override(sketch, point, line_point_fields.name, "order",
                   json_object_new_int((int32_t)index + 1), &(Error){""});
}

ThingId path_insert(Sketch *sketch, const char *name, size_t index, Place place, Error *error) {
    SketchPath path = path_find(sketch, name);
    NameId archetype = 0;
    if (!content_require(sketch_content(sketch), KIND_ARCHETYPE, slice_of("line_point"), &archetype,
                         error) ||
        !(path.count < LINE_POINT_LIMIT ||
          error_set(error, "a line has at most %d points", LINE_POINT_LIMIT)))
        return 0;
    Json *overrides = json_object_new_object();
    overrides_set(overrides, line_point_fields.name, "line", json_object_new_string(name));
    ThingId point = things_add(sketch, archetype, place, overrides, error);
    json_object_put(overrides);
    if (!point)
        return 0;
    index = MIN(index, path.count);
    for (size_t i = 0; i < path.count; i++)
        set_order(sketch, path.points[i], i + (i >= index));
    set_order(sketch, point, index);
    return point;
}

void path_swap(Sketch *sketch, ThingId point, bool later) {
    SketchPath path = path_find(sketch, path_name(sketch, point).bytes);
    for (size_t i = 1; i < path.count; i++) {
        if (path.points[later ? i - 1 : i] != point)
            continue;
        for (size_t j = 0; j < path.count; j++)
            set_order(sketch, path.points[j], j == i ? i - 1 : j == i - 1 ? i : j);
    }
}

// Finds the component that has a route, and the thing's value of it.
static const FieldTable *route_table(const Sketch *sketch, ThingId thing, Text *name) {
    const Content *content = sketch_content(sketch);
    const Placement *placed = sketch_thing(sketch, thing);
    VEC_EACH (part, &content->archetypes[placed->archetype].components) {
        const FieldTable *table = content->schema.components[part->component];
        const Field *field = fields_find(table, slice_of(ROUTE_FIELD));
        Record record;
        if (!field || field->type != FIELD_TEXT ||
            !thing_component(content, placed, table, &record))
            continue;
        memcpy(name, (const char *)&record + field->offset, sizeof *name);
        return table;
    }
    return NULL;
}

bool path_followed(const Sketch *sketch, ThingId thing, Text *name) {
    return route_table(sketch, thing, name) != NULL;
}

bool path_assign(Sketch *sketch, ThingId thing, const char *name, Error *error) {
    const FieldTable *table = route_table(sketch, thing, &(Text){0});
    if (!table)
        return error_set(error, "%s does not follow routes",
                         thing_title(sketch_content(sketch), sketch_thing(sketch, thing)));
    return thing_override(sketch, thing, table->name, ROUTE_FIELD,
                          *name ? json_object_new_string(name) : NULL, error);
}
