#include "rules/hunters/broods.h"

#include "rules/health/health.h"
#include "rules/minds/channels.h"
#include "rules/minds/diving.h"
#include "rules/minds/senses.h"
#include "sim/machine.h"

// A segment that is within this many blocks of its place stays where it is.
#define SEGMENT_PLAY 0.001

DEFINE_FIELDS(Brood, brood, BROOD_FIELDS, .limit = 8, .ring = 3);
DEFINE_FIELDS(Minion, minion, MINION_FIELDS, .master = 0);
DEFINE_FIELDS(Segment, segment, SEGMENT_FIELDS, .gap = 2, .passes = 1);

static bool serves(const Sim *sim, EntityRef entity, EntityRef master) {
    const Minion *minion = minion_of(sim->entities, entity);
    return minion->master == master.id && !minion->dismissed && !health_dead(sim, entity);
}

bool broods_leads(const Sim *sim, EntityRef master, EntityRef actor, Operand operand) {
    (void)actor;
    int32_t count = 0;
    for (Cursor each = entities_with(sim->entities, &minion_fields); cursor_next(&each);)
        count +=
            serves(sim, each.entity, master) && machine_has_tag(sim, each.entity, operand.name);
    return count >= operand.number;
}

void broods_dismiss(Sim *sim, EntityRef master, EntityRef actor, Operand operand) {
    (void)actor;
    for (Cursor each = entities_with(sim->entities, &minion_fields); cursor_next(&each);)
        if (serves(sim, each.entity, master) && machine_has_tag(sim, each.entity, operand.name))
            minion_edit(sim->entities, each.entity)->dismissed = true;
}

// So far from the middle of another, that many degrees round from its back, or nearer if rock is in
// the way.
static Place place_by(const Sim *sim, EntityRef other, NameId archetype, double degrees,
                      double far) {
    const Body *body = archetype_component(sim->content, archetype, &body_fields);
    Swimmer swimmer = {sim, body ? body->size : vec3(1, 1, 1)};
    double yaw = place_of(sim->entities, other)->yaw;
    Vec3 from = vec3_sub(sim_middle(sim, other), vec3(0, swimmer.size.y / 2, 0));
    Vec3 to = vec3_add(from, vec3_scale(yaw_direction(yaw_normal(yaw + 180 + degrees)), far));
    return (Place){.position = vec3_mix(from, to, channel_share(&swimmer, from, to)), .yaw = yaw};
}

void broods_summon(Sim *sim, EntityRef master, EntityRef actor, Operand operand) {
    (void)actor;
    const Brood *own = brood_of(sim->entities, master);
    Brood brood = *(own ? own : (const Brood *)brood_fields.defaults);
    const Segment *segment = archetype_component(sim->content, operand.name, &segment_fields);
    EntityRef last = master;
    int32_t room = brood.limit;
    for (Cursor each = entities_with(sim->entities, &minion_fields); cursor_next(&each);) {
        if (!serves(sim, each.entity, master))
            continue;
        room -= each.entity.slot->archetype == operand.name;
        last = segment_of(sim->entities, each.entity) ? each.entity : last;
    }
    for (int32_t i = 0; operand.name && i < MIN(operand.number, room); i++) {
        Place place =
            segment ? place_by(sim, last, operand.name, 0, segment->gap)
                    : place_by(sim, master, operand.name, 360.0 * i / operand.number, brood.ring);
        EntityRef made = sim_spawn(sim, operand.name, place, NULL);
        minion_add(sim->entities, made)->master = master.id;
        if (segment)
            segment_add(sim->entities, made)->ahead = last.id;
        last = made;
    }
}

static void trail(Sim *sim, EntityRef entity, const Segment *segment) {
    EntityRef ahead = sim_find(sim, segment->ahead);
    if (!ahead.slot)
        return;
    Vec3 way = vec3_sub(sim_middle(sim, ahead), sim_middle(sim, entity));
    double distance = vec3_length(way);
    if (fabs(distance - segment->gap) < SEGMENT_PLAY || distance == 0)
        return;
    Place *place = place_edit(sim->entities, entity);
    place->position = vec3_add(place->position, vec3_scale(way, 1 - segment->gap / distance));
    diving_face(sim, entity, direction_yaw(way), direction_pitch(way), 90);
    sim_reindex(sim, entity);
}

static void pass_damage(Sim *sim, EntityRef entity, EntityRef master, double share) {
    const Health *health = health_of(sim->entities, entity);
    if (!health || health->dead || health->damage == 0 || share == 0)
        return;
    Wound wound = {.kind = HARM_BRUTE, .damage = share * health->damage};
    health_set_damage(sim, entity, 0);
    health_wound(sim, master, wound);
}

void broods_step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &minion_fields); cursor_next(&each);) {
        EntityRef entity = each.entity;
        const Minion *minion = minion_of(sim->entities, entity);
        const Segment *segment = segment_of(sim->entities, entity);
        EntityRef master = sim_find(sim, minion->master);
        if (minion->dismissed || !master.slot) {
            minion_drop(sim->entities, entity);
            if (!machine_tell(sim, entity, "dismiss") && !player_of(sim->entities, entity))
                sim_remove(sim, entity.id);
        } else if (segment) {
            trail(sim, entity, segment);
            pass_damage(sim, entity, master, segment->passes);
        }
    }
}
