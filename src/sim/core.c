#include "sim/appearance.h"
#include "sim/ground.h"
#include "sim/landmark.h"
#include "sim/machine.h"
#include "sim/players.h"
#include "sim/scripting.h"
#include "sim/shapes.h"
#include "sim/walking.h"

static void step(Sim *sim) {
    walking_step(sim);
    machines_step(sim); // after walking, so that a door sees who has just stepped into it
}

static bool is_blocked(const Sim *sim, EntityRef entity, EntityRef actor) {
    (void)actor;
    return walking_blocks(sim, entity);
}

const Family core_family = {
    .components =
        (const FieldTable *const[]){
            &place_fields,    &label_fields,   &body_fields,  &look_fields,   &leaves_fields,
            &light_fields,    &machine_fields, &timer_fields, &walker_fields, &motion_fields,
            &player_fields,   &person_fields,  &away_fields,  &inside_fields, &hum_fields,
            &wiring_fields,   &memo_fields,    &alarm_fields, &outage_fields, &model_fields,
            &landmark_fields, &shape_fields,   &tilt_fields,  &impact_fields, NULL},
    .commands =
        (const CommandType *const[]){&fill_command, &paint_command, &pane_command, &spawn_command,
                                     &set_command, &remove_command, &send_command, &join_command,
                                     &leave_command, &walk_command, &torch_command, &say_command,
                                     &call_command, NULL},
    .conditions = (const ConditionType[]){{"blocked", is_blocked, false}, {0}},
    .bulks = (const BulkKind *const[]){&land_bulk, NULL},
    .spawned = appearance_spawned,
    .step = step,
};
