#include "rules/staff/staff.h"

#include "rules/ghosts/ghosts.h"
#include "rules/ghosts/vigil.h"
#include "rules/health/dragging.h"
#include "rules/health/health.h"
#include "rules/items/items.h"
#include "rules/medicine/medicine.h"
#include "rules/shift/lobby.h"
#include "rules/staff/blame.h"
#include "rules/staff/undoing.h"
#include "rules/vehicles/vehicles.h"
#include "sim/bodiless.h"
#include "sim/machine.h"
#include "world/collide.h"

DEFINE_FIELDS(HelpDesk, help_desk, HELP_DESK_FIELDS, .staff = 0);
DEFINE_FIELDS(Attendee, attendee, ATTENDEE_FIELDS, .name = {""});
DEFINE_FIELDS(OpenCall, open_call, OPEN_CALL_FIELDS, .number = 0);
DEFINE_FIELDS(CallLine, call_line, CALL_LINE_FIELDS, .name = {"", 0}, .text = {"", 0});
DEFINE_FIELDS(Poll, poll, POLL_FIELDS, .ends = 0);
DEFINE_FIELDS(PollChoice, poll_choice, POLL_CHOICE_FIELDS, .votes = 0);

static Box room_needed(const Sim *sim, Vec3 foot) {
    return box_grow(box_standing(foot, sim->kind->person_size), -0.01);
}

static bool is_walled(const Sim *sim, Vec3 foot) {
    return grid_any_solid(sim->grid, box_cells(room_needed(sim, foot)));
}

static bool is_crowded(const Sim *sim, EntityId person, Vec3 foot) {
    Box box = room_needed(sim, foot);
    SpaceSearch search = space_near(&sim->space, box);
    for (const Occupant *other; (other = space_next(&search));)
        if (other->solid && other->id != person && box_meets(other->box, box))
            return true;
    return false;
}

// Not through a window, nor over a drop.
static bool is_a_step_away(const Sim *sim, Vec3 from, Vec3 foot) {
    Vec3 way = vec3_sub(foot, from);
    double length = vec3_distance(foot, from);
    return grid_solid(sim->grid, int3_step(vec3_cell(foot), FACE_BOTTOM)) &&
           !collide_ray(sim->grid, sim_eye_over(sim, from), vec3_scale(way, 1 / length), length,
                        &(RayHit){0});
}

bool staff_find_room(const Sim *sim, EntityId person, Vec3 *position, Error *error) {
    Int3 cell = vec3_cell(*position);
    if (!sim_check_cell(sim, cell, error))
        return false;
    if (is_walled(sim, *position))
        return error_set(error, "a body has no room at %d %d %d", cell.x, cell.y, cell.z);
    Vec3 wanted = *position;
    Cells beside = {int3(-1, 0, -1), int3(1, 0, 1)};
    BOX_EACH (step, beside) {
        Vec3 foot = vec3_add(cell_foot(cell), vec3_of(step));
        foot.y = wanted.y;
        if ((step.x || step.z) && is_crowded(sim, person, *position) && !is_walled(sim, foot) &&
            !is_crowded(sim, person, foot) && is_a_step_away(sim, wanted, foot))
            *position = foot;
    }
    return true;
}

static bool apply_relocate(Sim *sim, const Relocate *order, EntityId *result, Error *error) {
    EntityRef entity;
    Vec3 position = order->position;
    if (!sim_require(sim, *result = order->entity, &entity, error) ||
        !(entity_has(sim->entities, entity, &bodiless_fields)
              ? sim_check_cell(sim, vec3_cell(position), error)
              : staff_find_room(sim, entity.id, &position, error)))
        return false;
    if (ghost_of(sim->entities, entity))
        ghost_edit(sim->entities, entity)->follows = 0;
    dragging_end(sim, entity);
    vehicles_leave(sim, entity, position);
    items_place(sim, entity, position);
    if (walker_of(sim->entities, entity))
        motion_add(sim->entities, entity)->velocity = vec3(0, 0, 0);
    return true;
}
DEFINE_COMMAND(Relocate, relocate, RELOCATE_FIELDS, .entity = 0);

EntityId staff_body_of(const Sim *sim, EntityRef player) {
    EntityId cover = vigil_cover(sim, player);
    const Sim *there = worlds_holding(sim, cover);
    const Ghost *ghost = there ? ghost_of(there->entities, sim_find(there, cover)) : NULL;
    return ghost ? ghost->body : cover;
}

static bool raise_dead(Sim *sim, EntityRef body) {
    if (health_dead(sim, body))
        machine_tell(sim, body, "resurrect");
    return !health_dead(sim, body);
}

static bool apply_resuscitate(Sim *sim, const Resuscitate *order, EntityId *result, Error *error) {
    EntityRef player;
    if (!sim_require(sim, *result = order->entity, &player, error))
        return false;
    if (!player_of(sim->entities, player) || vigil_of(sim->entities, player) ||
        !(ghost_of(sim->entities, player) || health_of(sim->entities, player)))
        return error_set(error, "%s is in no body at present", sim_title(sim, player));
    EntityId id = staff_body_of(sim, player);
    Sim *there = worlds_holding(sim, id);
    EntityRef body = there ? sim_find(there, id) : (EntityRef){0};
    bool theirs = there && (id == player.id || !player_of(there->entities, body));
    if (!theirs || !raise_dead(there, body)) {
        if (!sim->kind->player)
            return error_set(error, "this world has no \"player\" archetype");
        lobby_start_again(sim, player);
        return true;
    }
    if (id != player.id)
        ghosts_enter(sim, player, there, body);
    heal_command.apply(there, &(Heal){id}, result, &(Error){""});
    sim_settle(there);
    return true;
}
DEFINE_COMMAND(Resuscitate, resuscitate, RESUSCITATE_FIELDS, .entity = 0);

static bool apply_enquire(Sim *sim, const Enquire *enquire, EntityId *result, Error *error) {
    return sim_require(sim, *result = enquire->entity, &(EntityRef){0}, error);
}
DEFINE_COMMAND(Enquire, enquire, ENQUIRE_FIELDS, .entity = 0);

static void spawned(Sim *sim, EntityRef entity) {
    blame_note(sim, (BlameNote){NOTE_MADE, .entity = entity});
}

static void removing(Sim *sim, EntityRef entity) {
    blame_note(sim, (BlameNote){NOTE_REMOVING, .entity = entity});
}

const Family staff_family = {
    .commands =
        (const CommandType *const[]){&relocate_command, &resuscitate_command, &put_back_command,
                                     &reinstate_command, &reclaim_command, NULL},
    .requests = (const CommandType *const[]){&enquire_command, NULL},
    .news = (const FieldTable *const[]){&help_desk_fields, &attendee_fields, &open_call_fields,
                                        &call_line_fields, &poll_fields, &poll_choice_fields, NULL},
    .spawned = spawned,
    .removing = removing,
};
