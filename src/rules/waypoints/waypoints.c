#include "rules/waypoints/waypoints.h"

#include "base/text.h"

// The level of the light that the brightest colour gives.
enum { GLOW_LEVEL = 8 };

DEFINE_FIELDS(Waypoint, waypoint, WAYPOINT_FIELDS, .color = {{255, 255, 255}});

bool waypoint_mark(Sim *sim, EntityRef entity, Slice name, Waypoint waypoint, Error *error) {
    name = text_trim(name);
    Label label;
    if (!waypoint_of(sim->entities, entity) || !waypoint_of(sim->entities, entity)->editable)
        return error_set(error, "That cannot be named");
    if (!text_is_printable(name) || text_length(name) > WAYPOINT_NAME_LIMIT)
        return error_set(error, "A name is at most %d printable characters", WAYPOINT_NAME_LIMIT);
    if (!text_set(&label.name, name, error))
        return false;
    if (name.size)
        *label_add(sim->entities, entity) = label;
    else
        label_drop(sim->entities, entity);
    *waypoint_add(sim->entities, entity) = waypoint;
    Look *look = look_edit(sim->entities, entity);
    if (look)
        look->tint = waypoint.color;
    Light *light = light_edit(sim->entities, entity);
    for (Axis axis = 0; light && axis < AXIS_COUNT; axis++)
        light->color.on[axis] = waypoint.color.on[axis] * GLOW_LEVEL / 255;
    return true;
}

const Family waypoints_family = {.components = (const FieldTable *const[]){&waypoint_fields, NULL}};
