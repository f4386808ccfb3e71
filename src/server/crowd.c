#include "server/crowd.h"

#include "net/delta.h"
#include "net/messages.h"
#include "sim/bodiless.h"

static void free_member(Member *member) {
    free(member->copy);
    VEC_FREE(&member->changes);
    VEC_FREE(&member->whole);
    VEC_FREE(&member->exact);
    *member = (Member){0};
}

void crowd_free(Crowd *crowd) {
    VEC_EACH (member, &crowd->members)
        free_member(member);
    VEC_FREE(&crowd->members);
    VEC_FREE(&crowd->free_numbers);
    VEC_FREE(&crowd->delta);
    VEC_FREE(&crowd->own);
    table_free(&crowd->numbers);
}

static Member *enrol(Crowd *crowd, EntityId id) {
    if (!crowd->free_numbers.count) {
        VEC_PUSH(&crowd->free_numbers, (uint32_t)crowd->members.count);
        VEC_PUSH(&crowd->members, (Member){0});
    }
    uint32_t number = crowd->free_numbers.items[--crowd->free_numbers.count];
    table_set_number(&crowd->numbers, key_of(id), number + 1);
    Member *member = &crowd->members.items[number];
    member->id = id;
    member->turn = ++crowd->turns;
    return member;
}

static void dismiss(Crowd *crowd, Member *member) {
    table_remove(&crowd->numbers, key_of(member->id));
    VEC_PUSH(&crowd->free_numbers, (uint32_t)(member - crowd->members.items));
    free_member(member);
    crowd->thinned = crowd->tick;
}

static void put_delta(const Crowd *crowd, const Member *member, NameId archetype, Buffer *out) {
    out->count = 0;
    message_put(out,
                &(Message){MESSAGE_ENTITY, .entity_news = {.entity = member->id,
                                                           .archetype = archetype,
                                                           .delta = buffer_slice(&crowd->delta)}});
}

static void note_changes(Crowd *crowd, Member *member, const EntityCopy *now) {
    crowd->delta.count = 0;
    delta_encode_but(crowd->sim->content, member->copy, now, people_parts_told_apart(crowd->sim),
                     &crowd->delta);
    if (!crowd->delta.count)
        return;
    put_delta(crowd, member, 0, &member->changes);
    member->altered = crowd->tick;
    member->version++;
}

static void note_place(const Crowd *crowd, Member *member, EntityRef entity) {
    const Place *place = place_of(crowd->sim->entities, entity);
    const Motion *motion = motion_of(crowd->sim->entities, entity);
    Vec3 drift = motion ? motion->drift : vec3(0, 0, 0);
    if (vec3_distance(drift, member->drift) != 0)
        member->drifted = crowd->tick;
    else if (member->copy && !fields_differing(&place_fields, place, &member->place))
        return;
    member->drift = drift;
    member->moved = crowd->tick;
    member->place = *place;
    member->rough = place_roughly(place);
}

void crowd_note(Crowd *crowd, EntityRef entity, const EntityCopy *now) {
    const Sim *sim = crowd->sim;
    uint64_t known = table_number(&crowd->numbers, key_of(entity.id));
    Member *member = known ? &crowd->members.items[known - 1] : NULL;
    bool bodiless = now && entity_has(sim->entities, entity, &bodiless_fields);
    // Those who knew them are not to learn what they became.
    if (member &&
        (!now || now->archetype != member->copy->archetype || bodiless != member->bodiless)) {
        dismiss(crowd, member);
        member = NULL;
    }
    if (!now)
        return;
    if (member)
        note_changes(crowd, member, now);
    else
        member = enrol(crowd, entity.id);
    note_place(crowd, member, entity);
    Box box = sim_body_box(sim, entity);
    member->height = box.max.y - box.min.y;
    member->is_person = entity_has(sim->entities, entity, &person_fields);
    member->bodiless = bodiless;
    member->whole.count = member->exact.count = 0;
    if (!member->copy || member->copy->size != now->size)
        member->copy = memory_resize(member->copy, now->size, 1);
    memcpy(member->copy, now, now->size);
}

Slice crowd_whole(Crowd *crowd, Member *member) {
    if (!member->whole.count) {
        crowd->delta.count = 0;
        delta_encode(crowd->sim->content, NULL, member->copy, &crowd->delta);
        put_delta(crowd, member, member->copy->archetype, &member->whole);
    }
    return buffer_slice(&member->whole);
}

static void put_parts(Crowd *crowd, const Member *member, ComponentSet parts, Buffer *out) {
    crowd->delta.count = 0;
    delta_encode_parts(crowd->sim, sim_find(crowd->sim, member->id), parts, &crowd->delta);
    put_delta(crowd, member, 0, out);
}

Slice crowd_exact(Crowd *crowd, Member *member) {
    if (!member->exact.count)
        put_parts(crowd, member, people_rough_parts(crowd->sim), &member->exact);
    return buffer_slice(&member->exact);
}

Slice crowd_own(Crowd *crowd, const Member *member) {
    put_parts(crowd, member, people_own_parts(crowd->sim), &crowd->own);
    return buffer_slice(&crowd->own);
}
