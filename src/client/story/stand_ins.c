#include "client/story/stand_ins.h"

#include "sim/machine.h"
#include "sim/shapes.h"

// No save gives out so many numbers.
static EntityId number_of(uint32_t role) {
    return ENTITY_LIMIT - 1 - role;
}

static void dismiss(Sim *sim, uint32_t role) {
    if (sim_find(sim, number_of(role)).slot)
        sim_remove(sim, number_of(role));
}

static EntityRef summon(Sim *sim, uint32_t role, NameId archetype) {
    EntityRef entity = sim_find(sim, number_of(role));
    if (entity.slot)
        return entity;
    entity = sim_restore(sim, number_of(role), archetype);
    machine_start(sim, entity);
    Body *body = body_edit(sim->entities, entity);
    if (body)
        body->solid = body->opaque = false;
    if (body && entity_has(sim->entities, entity, &person_fields))
        body->size = sim->kind->person_size;
    return entity;
}

// Each is put where it will be at the next tick, and its track does the rest, as for anyone else.
void stand_ins_place(Connection *connection, const Stage *stage, double tick) {
    Sim *sim = connection->sim;
    double shown = connection_shown_tick(connection), next = floor(shown) + 1;
    for (uint32_t role = ROLE_FIRST_OWN; role < stage->cinematic->role_count; role++) {
        NameId archetype = stage->cinematic->roles[role].stand_in.archetype;
        if (!archetype)
            continue;
        Stance stance = stage_stance(stage, role, tick + next - shown);
        if (!stance.visible) {
            dismiss(sim, role);
            continue;
        }
        EntityRef entity = summon(sim, role, archetype);
        *place_add(sim->entities, entity) = stance.place;
        ModelLook *model = stance.animation ? model_edit(sim->entities, entity) : NULL;
        if (model)
            model->animation = *stance.animation;
        sim_reindex(sim, entity);
        tracks_add(&connection->tracks, entity.id, (uint64_t)MAX(next, 0), &stance.place,
                   shapes_tilt(sim, entity));
    }
}

void stand_ins_dismiss(Connection *connection) {
    for (uint32_t role = ROLE_FIRST_OWN; role < ROLE_LIMIT; role++)
        dismiss(connection->sim, role);
}
