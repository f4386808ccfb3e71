#include "client/vehicle/bridge.h"

#include "rules/vehicles/gear.h"

Bridge bridge_read(const Connection *connection) {
    const Sim *sim = connection->sim;
    EntityRef craft = connection_craft(connection);
    if (!craft.slot)
        return (Bridge){0};
    const Dashboard *dashboard = connection_brief(connection, &dashboard_fields, 0);
    const Fitting *rating = connection_brief(connection, &fitting_fields, 0);
    const Helm *helm = helm_of(sim->entities, craft);
    Bridge bridge = {.craft = craft,
                     .mother = vehicles_mother(sim, craft),
                     .pilots = helm->pilot == connection->self,
                     .wrecked = vehicles_wrecked(sim, craft),
                     .watches = helm->stilled};
    if (dashboard && rating && dashboard->craft == craft.id) {
        bridge.dashboard = *dashboard;
        bridge.rating = *rating;
    }
    bridge.crews = bridge.pilots || bridge.dashboard.gunner == connection->self;
    return bridge;
}

const Stowed *bridge_tender(const Connection *connection, size_t index) {
    const Stowed *stowed = NULL;
    for (size_t i = 0; (stowed = connection_brief(connection, &stowed_fields, i)); i++)
        if (archetype_component(connection->content, stowed->archetype, &vehicle_fields) &&
            !index--)
            break;
    return stowed;
}

Vec3 bridge_shown_at(const Connection *connection, EntityRef entity) {
    const Place *latest = place_of(connection->sim->entities, entity);
    Pose pose =
        tracks_pose(&connection->tracks, entity.id, connection_shown_tick(connection), latest);
    return vec3_add(pose.position,
                    vec3_sub(gear_target_point(connection->sim, entity), latest->position));
}

void bridge_operate(const Bridge *bridge, Connection *connection, Operation kind, EntityId target) {
    bool aims = vec3_dot(bridge->aim, bridge->aim) > 0;
    REQUEST(connection, Operate, operate, .kind = kind, .target = target,
            .yaw = aims ? direction_yaw(bridge->aim) : 0,
            .pitch = aims ? direction_pitch(bridge->aim) : 0);
}
