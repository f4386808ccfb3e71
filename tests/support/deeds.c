#include "support/deeds.h"

#include "client/hotbar.h"
#include "rules/hands/hands.h"
#include "sim/worlds.h"

// Long enough for a message to be answered.
#define ANSWER_SECONDS (4 * TICK_SECONDS)

Sim *deed_world(Party *party, const Guest *guest) {
    assert_ok(!guest->ended, &guest->trouble);
    Sim *sim = worlds_holding(party->world.sim, guest->connection->self);
    assert_present(sim);
    return party->world.console.sim = sim;
}

NameId deed_name(const Party *party, NameKind kind, const char *name) {
    NameId id = 0;
    Error error;
    assert_ok(content_require(party->world.sim->content, kind, slice_of(name), &id, &error),
              &error);
    return id;
}

static Vec3 foot_of(const Guest *guest) {
    return guest->connection->prediction.stride.position;
}

static Vec3 eye_of(const Guest *guest) {
    return vec3_add(foot_of(guest), vec3(0, guest->connection->sim->kind->eye, 0));
}

EntityId deed_nearest(Party *party, const Guest *guest, const char *tag) {
    const Sim *sim = deed_world(party, guest);
    const Json *found = json_get(run(&party->world, "find %s", tag), "entities");
    EntityId best = 0;
    double least = INFINITY;
    for (size_t i = 0; i < json_object_array_length(found); i++) {
        EntityRef each = sim_find(sim, json_object_get_uint64(json_object_array_get_idx(found, i)));
        double gap = vec3_distance(place_of(sim->entities, each)->position, foot_of(guest));
        if (!inside_of(sim->entities, each) && gap < least) {
            least = gap;
            best = each.id;
        }
    }
    if (!best)
        fail_msg("there is no %s in the world %s", tag, world_name(sim));
    return best;
}

static NameId archetype_called(const Guest *guest, const char *item) {
    NameId id = 0;
    assert_true(
        names_find(&guest->connection->content->names[KIND_ARCHETYPE], slice_of(item), &id));
    return id;
}

int32_t deed_carried(const Guest *guest, const char *item) {
    return belongings_count(guest->connection, &(Lot){.item = archetype_called(guest, item)});
}

static void turn_to(Guest *guest, Vec3 way) {
    guest->connection->controls.yaw = direction_yaw(way);
    guest->connection->controls.pitch = direction_pitch(way);
}

void deed_face(Party *party, Guest *guest, Vec3 point) {
    turn_to(guest, vec3_sub(point, eye_of(guest)));
    party_wait(party, ANSWER_SECONDS);
}

void deed_go(Party *party, Guest *guest, Vec3 goal, double near) {
    Controls *controls = &guest->connection->controls;
    bool walks = !guest->connection->pilots;
    for (int ticks = 0;; ticks++) {
        Vec3 before = foot_of(guest), way = vec3_sub(goal, before);
        way.y = walks ? 0 : way.y;
        if (vec3_dot(way, way) < near * near)
            break;
        if (ticks > 20 * TICKS_PER_SECOND)
            fail_msg("stuck at %.1f %.1f %.1f, on the way to %.1f %.1f %.1f", before.x, before.y,
                     before.z, goal.x, goal.y, goal.z);
        turn_to(guest, way);
        controls->forward = 1;
        controls->run = walks;
        party_wait(party, TICK_SECONDS);
        controls->rise = walks && vec3_distance(before, foot_of(guest)) < 0.03;
    }
    *controls = (Controls){.yaw = controls->yaw};
    party_wait(party, 0.3);
}

void deed_hold(Party *party, Guest *guest, const char *item) {
    Connection *connection = guest->connection;
    NameId wanted = archetype_called(guest, item);
    PARTY_UNTIL(party, 1, deed_carried(guest, item));
    VEC_EACH (each, &connection->belongings) {
        if (each->archetype != wanted)
            continue;
        connection_order(
            connection,
            (Order){.kind = ORDER_MOVE, .target = each->item, .holder = connection->self});
        break;
    }
    connection_order(connection, (Order){.kind = ORDER_SELECT});
    PARTY_UNTIL(party, 1, belongings_held(connection) == wanted);
}

void deed_begin(Party *party, Guest *guest, EntityId target, const char *label) {
    Connection *connection = guest->connection;
    PARTY_UNTIL(party, 2, sim_find(connection->sim, target).slot);
    Box box = aim_box(connection->sim, sim_find(connection->sim, target));
    deed_face(party, guest, vec3_scale(vec3_add(box.min, box.max), 0.5));

    const Sim *sim = connection->sim;
    Vec3 direction = look_direction(connection->controls.yaw, connection->controls.pitch);
    Aim aim = aim_from(sim, connection->self, eye_of(guest), direction, sim->kind->reach);
    Offers offers;
    offers_list(sim, sim_find(sim, connection->self), eye_of(guest), direction, &aim, &offers);
    for (const Offer *offer = offers.items; offer < offers.items + offers.count; offer++) {
        if (strncmp(offer->label, label, strlen(label)) != 0 || offer->needs)
            continue;
        connection->refusal.bytes[0] = 0;
        connection_order(connection, offer->order);
        party_wait(party, ANSWER_SECONDS);
        assert_string_equal(connection->refusal.bytes, "");
        return;
    }
    for (size_t i = 0; i < offers.count; i++)
        print_message("offered: %s\n", offers.items[i].label);
    fail_msg("%s does not offer \"%s\"", sim_title(sim, sim_find(sim, target)), label);
}

static bool is_working(Party *party, const Guest *guest) {
    const Sim *sim = deed_world(party, guest);
    return work_of(sim->entities, sim_find(sim, guest->connection->self));
}

void deed_do(Party *party, Guest *guest, EntityId target, const char *label) {
    deed_begin(party, guest, target, label);
    PARTY_UNTIL(party, 30, !is_working(party, guest));
    party_wait(party, ANSWER_SECONDS);
}
