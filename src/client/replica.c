#include "client/replica.h"

#include "net/delta.h"
#include "net/people.h"
#include "sim/shapes.h"

static void forget_region(Connection *connection, Int3 at) {
    Sim *sim = connection->sim;
    if (int3_equal(at, LANDMARK_REGION)) {
        TABLE_EACH (entry, &connection->landmarks)
            sim_remove(sim, entry->key.low);
        table_clear(&connection->landmarks);
        return;
    }
    const Chunk *chunk = grid_loaded(sim->grid, at);
    if (chunk && chunk->touched && !sim->state.height)
        grid_drop(sim->grid, at);
    for (int y = 0; y < CHUNK_SIDE; y++)
        haze_put(&sim->haze, int3(at.x, at.y * CHUNK_SIDE + y, at.z), &(HazeMarks){0});
    EntityIds inside = {0};
    SpaceSearch search = space_within(&sim->space, chunk_cells(at));
    for (const Occupant *occupant; (occupant = space_next(&search));)
        if (!table_number(&connection->landmarks, key_of(occupant->id)) &&
            !people_include(sim, sim_find(sim, occupant->id)))
            VEC_PUSH(&inside, occupant->id);
    VEC_EACH (id, &inside)
        sim_remove(sim, *id);
    VEC_FREE(&inside);
}

// The player's own view is theirs, except when the server turns them with no step of theirs.
static void follow_turn(Connection *connection, const Place *before, const Place *now) {
    const Prediction *prediction = &connection->prediction;
    bool turned = before->yaw != now->yaw || before->pitch != now->pitch;
    if (!prediction->placed || (turned && prediction->acknowledged == prediction->sent)) {
        connection->controls.yaw = now->yaw;
        connection->controls.pitch = now->pitch;
    }
}

static bool take_entity(Connection *connection, const Message *message, Error *error) {
    Sim *sim = connection->sim;
    const EntityNews *news = &message->entity_news;
    EntityRef entity = sim_find(sim, news->entity);
    if (walker_of(sim->entities, entity) ||
        shape_of(sim->entities, entity)) // which may start to fall
        tracks_hold(&connection->tracks, entity.id, sim->state.tick,
                    place_of(sim->entities, entity), shapes_tilt(sim, entity));
    if (message->kind == MESSAGE_GONE || news->archetype) {
        sim_remove(sim, news->entity);
        table_remove(&connection->landmarks, key_of(news->entity));
    }
    if (news->landmark)
        table_set_number(&connection->landmarks, key_of(news->entity), true);
    if (message->kind == MESSAGE_GONE)
        return true;
    if (news->archetype && news->entity)
        entity = sim_restore(sim, news->entity, news->archetype);
    else if (!entity.slot)
        return error_set(error, "news of an entity that it never sent");
    Place before = news->archetype ? (Place){0} : *place_of(sim->entities, entity);
    if (!delta_apply(sim, entity, news->delta, error))
        return false;
    const Place *place = place_of(sim->entities, entity);
    // Other news of a walker does not say that it has stood still since its last move.
    bool placed = news->archetype || fields_differing(&place_fields, place, &before);
    if ((placed && walker_of(sim->entities, entity)) || tilt_of(sim->entities, entity))
        tracks_add(&connection->tracks, entity.id, sim->state.tick, place,
                   shapes_tilt(sim, entity));
    if (entity.id == connection_steered(connection).id) {
        follow_turn(connection, &connection->own_place, place);
        connection->own_place = *place;
    }
    return true;
}

// One who is told of seldom is drawn that much later, so that the next move is there in time.
static void move_to(Connection *connection, EntityRef entity, Place to, uint32_t period) {
    Sim *sim = connection->sim;
    Place *place = place_edit(sim->entities, entity);
    Rotation tilt = shapes_tilt(sim, entity);
    tracks_hold(&connection->tracks, entity.id, sim->state.tick, place, tilt);
    *place = to;
    tracks_add(&connection->tracks, entity.id, sim->state.tick + MAX(period, 2) - 2, place, tilt);
    sim_reindex(sim, entity);
}

void replica_follow_ack(Connection *connection) {
    const Ack *ack = &connection->ack;
    EntityRef self = sim_find(connection->sim, connection->self);
    if (ack->turned || !self.slot)
        return;
    const Input *step = &connection->prediction.inputs[(ack->number - 1) % INPUT_WINDOW];
    connection->own_place = (Place){ack->position, step->yaw, step->pitch};
    move_to(connection, self, connection->own_place, 1);
}

static bool take_people(Connection *connection, Slice records, Error *error) {
    EntityIds *numbered = &connection->tracks.numbered;
    for (Reader reader = {.rest = records}; reader.rest.size;) {
        PeopleRecord record = people_take(&reader);
        if (reader.failed)
            return error_set(error, "its news of people is cut short");
        while (numbered->count <= record.number)
            VEC_PUSH(numbered, 0);
        EntityRef entity = sim_find(connection->sim, numbered->items[record.number]);
        if (record.entity)
            numbered->items[record.number] = record.entity;
        else if (entity.slot)
            move_to(connection, entity,
                    place_near(record.place, place_of(connection->sim->entities, entity)->position),
                    record.period);
        else
            return error_set(error, "a move of someone whom it never sent");
    }
    return true;
}

bool replica_take(Connection *connection, const Message *message, Error *error) {
    if (message->kind == MESSAGE_PEOPLE)
        return take_people(connection, message->words.text, error);
    if (message->kind != MESSAGE_FORGET)
        return take_entity(connection, message, error);
    forget_region(connection, message->region.at);
    return true;
}
