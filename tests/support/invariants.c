#include "support/invariants.h"

#include "rules/air/ducts.h"
#include "rules/health/health.h"
#include "rules/items/items.h"
#include "rules/jobs/kits.h"
#include "rules/jobs/posts.h"
#include "sim/players.h"

#include <inttypes.h>

static int64_t millimoles_in(Sim *sim) {
    Mixture rooms = air_in_rooms(sim), held = ducts_total(sim), vented = air_vented(sim);
    return amounts_total(&rooms) + amounts_total(&held) + amounts_total(&vented);
}

GasAudit gas_audit_start(Sim *sim) {
    return (GasAudit){millimoles_in(sim), sim->state.last_entity};
}

// That of a kit is in the ledger.
void gas_audit_follow(GasAudit *audit, Sim *sim) {
    while (audit->last_seen < sim->state.last_entity) {
        EntityRef made = sim_find(sim, ++audit->last_seen);
        const GasHolder *holder =
            made.slot ? archetype_component(sim->content, made.slot->archetype, &gas_holder_fields)
                      : NULL;
        if (holder && !issued_of(sim->entities, made))
            audit->millimoles += amounts_total(&holder->gases);
    }
}

bool invariant_gas_is_conserved(const GasAudit *audit, Sim *sim, Error *error) {
    int64_t gained = millimoles_in(sim) - audit->millimoles;
    return !gained ||
           error_set(error, "gas held plus vented has changed by %" PRId64 " mmol", gained);
}

// NULL if all is well.
typedef const char *(*Fault)(const Sim *sim, EntityRef entity);

static bool check_each(Sim *sim, const FieldTable *with, Fault fault_of, Error *error) {
    bool ok = true;
    for (Cursor each = entities_with(sim->entities, with); cursor_next(&each);) {
        const char *fault = ok ? fault_of(sim, each.entity) : NULL;
        if (!fault)
            continue;
        Vec3 at = place_of(sim->entities, each.entity)->position;
        ok = error_set(error, "entity %" PRIu64 " (%s) at %.2f %.2f %.2f %s", each.entity.id,
                       sim_title(sim, each.entity), at.x, at.y, at.z, fault);
    }
    return ok;
}

static const char *fault_of_person(const Sim *sim, EntityRef person) {
    if (!person.slot->space_handle)
        return NULL;
    Vec3 middle = vec3_add(place_of(sim->entities, person)->position, vec3(0, 0.2, 0));
    return grid_solid(sim->grid, vec3_cell(middle)) ? "is inside a solid block" : NULL;
}

bool invariant_nobody_is_in_a_block(Sim *sim, Error *error) {
    return check_each(sim, &person_fields, fault_of_person, error);
}

static const char *fault_of_item(const Sim *sim, EntityRef item) {
    const Inside *inside = inside_of(sim->entities, item);
    if (!inside)
        return item.slot->space_handle ? NULL : "is nowhere";
    if (item.slot->space_handle)
        return "is both held and loose";
    if (!sim_find(sim, inside->holder).slot)
        return "is in something that is gone";
    if (items_in_slot(sim, inside->holder, inside->slot).id != item.id)
        return "shares its slot";
    for (int depth = 0; inside;
         depth++, inside = inside_of(sim->entities, sim_find(sim, inside->holder)))
        if (depth > 2 * NESTING_DEPTH_LIMIT)
            return "is inside itself";
    return NULL;
}

static const char *fault_of_holder(const Sim *sim, EntityRef holder) {
    for (int32_t slot = 0; slot < container_of(sim->entities, holder)->slots; slot++) {
        EntityRef held = items_in_slot(sim, holder.id, slot);
        const Inside *inside = inside_of(sim->entities, held);
        if (held.slot && (!inside || inside->holder != holder.id || inside->slot != slot))
            return "holds something that is elsewhere too";
    }
    return NULL;
}

bool invariant_each_item_has_one_place(Sim *sim, Error *error) {
    return check_each(sim, &item_fields, fault_of_item, error) &&
           check_each(sim, &container_fields, fault_of_holder, error);
}

static const char *fault_of_posted(const Sim *sim, EntityRef person) {
    EntityRef post = sim_find(sim, posted_of(sim->entities, person)->post);
    const Tenure *tenure = tenure_of(sim->entities, post);
    const Employee *employee = employee_of(sim->entities, person);
    if (health_dead(sim, person) || !post.slot)
        return NULL;
    if (!tenure || tenure->holder != person.id)
        return "holds somebody else's post";
    return employee && employee->job == post_of(sim->entities, post)->job
               ? NULL
               : "holds another job's post";
}

bool invariant_each_post_has_one_holder(Sim *sim, Error *error) {
    return check_each(sim, &posted_fields, fault_of_posted, error);
}

static const char *fault_of_player(const Sim *sim, EntityRef player) {
    const Player *own = player_of(sim->entities, player);
    return own && players_body(sim, slice_of(own->key.bytes)).id == player.id
               ? NULL
               : "is not the body that its key leads to";
}

bool invariant_players_can_be_found(Sim *sim, Error *error) {
    return check_each(sim, &player_fields, fault_of_player, error);
}

static bool check_fields(const Sim *sim, EntityRef entity, Error *error) {
    ComponentSet left = entity.slot->has;
    for (ComponentId component = 0; set_take(&left, &component);) {
        const FieldTable *table = sim->content->schema.components[component];
        if (!fields_check(table, component_read(sim->entities, entity, component),
                          sim->content->names, error))
            return error_prefix(error, "entity %" PRIu64 " (%s): %s: ", entity.id,
                                sim_title(sim, entity), table->name);
    }
    return true;
}

bool invariant_fields_are_in_range(Sim *sim, Error *error) {
    bool ok = true;
    for (Cursor each = entities_with(sim->entities, &place_fields); cursor_next(&each);)
        ok = ok && check_fields(sim, each.entity, error);
    return ok;
}
