// A record is twice the number plus one, and the entity; or twice the number, and six bytes, least
// significant first, of x, y, z, yaw, pitch and period.
#include "net/people.h"

#include "rules/health/appetite.h"
#include "sim/bodiless.h"
#include "sim/piloting.h"

enum { AXIS_BITS = 11, YAW_BITS = 7, PITCH_BITS = 5, MOVE_BYTES = 6 };
enum { AXIS_STEPS = 1 << AXIS_BITS, YAW_STEPS = 1 << YAW_BITS, PITCH_STEPS = 1 << PITCH_BITS };
enum { YAW_AT = 3 * AXIS_BITS, PITCH_AT = YAW_AT + YAW_BITS, PERIOD_AT = PITCH_AT + PITCH_BITS };
#define STEPS_PER_BLOCK ((double)AXIS_STEPS / PEOPLE_SPAN)
#define PITCH_STEP 6.0

bool people_include(const Sim *sim, EntityRef entity) {
    const Entities *entities = sim->entities;
    return (walker_of(entities, entity) || entity_has(entities, entity, &person_fields) ||
            entity_has(entities, entity, &bodiless_fields)) &&
           !helm_of(entities, entity);
}

ComponentSet people_rough_parts(const Sim *sim) {
    ComponentSet parts = {0};
    set_flip(&parts, entities_component(sim->entities, &place_fields));
    set_flip(&parts, entities_component(sim->entities, &motion_fields));
    return parts;
}

ComponentSet people_own_parts(const Sim *sim) {
    ComponentSet parts = {0};
    set_flip(&parts, entities_component(sim->entities, &appetite_fields));
    return parts;
}

ComponentSet people_parts_told_apart(const Sim *sim) {
    ComponentSet parts = people_rough_parts(sim), own = people_own_parts(sim);
    for (ComponentId component = 0; set_take(&own, &component);)
        set_flip(&parts, component);
    return parts;
}

static uint64_t steps_of(double value, uint64_t count) {
    return (uint64_t)llround(value) % count;
}

RoughPlace place_roughly(const Place *place) {
    uint64_t bits = steps_of(place->yaw * YAW_STEPS / 360, YAW_STEPS) << YAW_AT |
                    steps_of((place->pitch + 90) / PITCH_STEP, PITCH_STEPS) << PITCH_AT;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        bits |= steps_of(place->position.on[axis] * STEPS_PER_BLOCK, AXIS_STEPS)
                << axis * AXIS_BITS;
    return (RoughPlace){bits};
}

Place place_near(RoughPlace rough, Vec3 known) {
    double pitch = (double)((rough.bits >> PITCH_AT) % PITCH_STEPS) * PITCH_STEP - 90;
    Place place = {.yaw = (double)((rough.bits >> YAW_AT) % YAW_STEPS) * 360 / YAW_STEPS,
                   .pitch = MIN(pitch, 90)};
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        double within = (double)((rough.bits >> axis * AXIS_BITS) % AXIS_STEPS) / STEPS_PER_BLOCK,
               spans = round((known.on[axis] - within) / PEOPLE_SPAN);
        place.position.on[axis] =
            CLAMP(within + spans * PEOPLE_SPAN, -COORDINATE_LIMIT, COORDINATE_LIMIT + 0.75);
    }
    return place;
}

void people_put(Buffer *out, const PeopleRecord *record) {
    put_unsigned(out, 2 * (uint64_t)record->number + (record->entity != 0));
    if (record->entity) {
        put_unsigned(out, record->entity);
        return;
    }
    uint64_t bits = record->place.bits | (uint64_t)(record->period - 1) << PERIOD_AT;
    VEC_RESERVE(out, MOVE_BYTES);
    for (int i = 0; i < MOVE_BYTES; i++)
        out->items[out->count++] = (char)(bits >> 8 * i);
}

PeopleRecord people_take(Reader *reader) {
    uint32_t code = take_below(reader, 2 * (uint64_t)PEOPLE_LIMIT);
    PeopleRecord record = {.number = code / 2};
    if (code % 2) {
        record.entity = take_unsigned(reader);
        reader->failed |= !record.entity;
        return record;
    }
    reader->failed |= reader->rest.size < MOVE_BYTES;
    if (reader->failed)
        return record;
    for (int i = 0; i < MOVE_BYTES; i++)
        record.place.bits |= (uint64_t)(uint8_t)reader->rest.bytes[i] << 8 * i;
    record.period = (uint32_t)(record.place.bits >> PERIOD_AT) + 1;
    reader->rest = (Slice){reader->rest.bytes + MOVE_BYTES, reader->rest.size - MOVE_BYTES};
    return record;
}
