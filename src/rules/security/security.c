#include "rules/security/security.h"

#include "rules/crew/mind.h"
#include "rules/hands/hands.h"
#include "rules/health/health.h"
#include "rules/speech/earshot.h"
#include "sim/machine.h"

#include <stdio.h>

// In blocks: how far a shot is heard, and within which it frightens those who see it.
#define GUNFIRE_HEARD 30.0
#define GUNFIRE_FEARED 14.0
// In seconds: how long an offence is minded by one who saw it and one who heard it, and how long a
// suspect who is not seen stays one.
#define SEEN_MINDED 8.0
#define HEARD_MINDED 40.0
#define WANTED 600.0
enum { WATCHING_TICK = 4, TICKS_BETWEEN_LOOKS = TICKS_PER_SECOND / 2 };

DEFINE_FIELDS(Alert, alert, ALERT_FIELDS, .culprit = 0);
DEFINE_FIELDS(Suspect, suspect, SUSPECT_FIELDS, .armed = false);
DEFINE_FIELDS(Brig, brig, BRIG_FIELDS, .seconds = 90, .armed_seconds = 240);
DEFINE_FIELDS(Sentence, sentence, SENTENCE_FIELDS, .ends = 0);

void security_accuse(Sim *sim, EntityRef person, bool armed) {
    Suspect *suspect = suspect_add(sim->entities, person);
    suspect->seen = place_of(sim->entities, person)->position;
    suspect->seen_at = sim->state.tick;
    suspect->armed |= armed;
}

static bool is_awake(const Sim *sim, EntityRef npc) {
    return npc.slot->space_handle && !player_of(sim->entities, npc) && health_is_able(sim, npc);
}

static bool is_outlaw(const Sim *sim, EntityRef person) {
    return suspect_of(sim->entities, person) || machine_is(sim, person, "hostile");
}

// Anyone may fight an outlaw or a creature. An officer may shoot; one who is an NPC does no wrong.
static bool is_crime(const Sim *sim, const Offence *offence, EntityRef culprit) {
    EntityRef victim = sim_find(sim, offence->victim);
    if (is_outlaw(sim, culprit))
        return true;
    if (crew_has_deed(sim, culprit, DEED_ARREST) &&
        (offence->kind != OFFENCE_ASSAULT || !player_of(sim->entities, culprit)))
        return false;
    return offence->kind != OFFENCE_ASSAULT || (entity_has(sim->entities, victim, &person_fields) &&
                                                victim.id != culprit.id && !is_outlaw(sim, victim));
}

static bool hears(const Sim *sim, EntityRef npc, const Offence *offence, EntityRef culprit) {
    if (offence->kind == OFFENCE_ASSAULT)
        return earshot_between(sim, culprit, npc) != EARSHOT_NONE;
    return vec3_distance(place_of(sim->entities, npc)->position, offence->position) <
               GUNFIRE_HEARD &&
           earshot_has_air(sim, culprit);
}

// Returns whether they saw a crime.
static bool notice(Sim *sim, EntityRef npc, const Offence *offence, EntityRef culprit, bool crime) {
    bool hostile = machine_is(sim, npc, "hostile"), victim = offence->victim == npc.id;
    if (hostile ? machine_is(sim, culprit, "hostile") : !crime)
        return false;
    bool seen = victim || mind_sees(sim, npc, culprit, SIGHT_RANGE);
    const Alert *before = alert_of(sim->entities, npc);
    if (!seen && ((before && before->seen) || !crew_has_deed(sim, npc, DEED_SEARCH) ||
                  !hears(sim, npc, offence, culprit)))
        return false;
    Vec3 position = place_of(sim->entities, culprit)->position;
    bool shot_at = seen && offence->kind == OFFENCE_GUNFIRE &&
                   vec3_distance(position, place_of(sim->entities, npc)->position) < GUNFIRE_FEARED;
    Alert was = before && before->culprit == culprit.id ? *before : (Alert){0};
    *alert_add(sim->entities, npc) =
        (Alert){culprit.id,
                position,
                mind_after(sim, seen ? SEEN_MINDED : HEARD_MINDED),
                seen,
                victim || shot_at || was.threatened,
                shot_at || was.shot_at,
                was.unreported || (seen && !hostile && !suspect_of(sim->entities, culprit))};
    if (seen && !hostile)
        security_accuse(sim, culprit, offence->kind == OFFENCE_GUNFIRE);
    return seen && !hostile;
}

static void offended(Sim *sim, const Offence *offence) {
    EntityRef culprit = sim_find(sim, offence->culprit);
    if (!entity_has(sim->entities, culprit, &person_fields))
        return;
    bool crime = is_crime(sim, offence, culprit), seen = false;
    for (Cursor each = entities_with(sim->entities, &worker_fields); cursor_next(&each);)
        if (each.entity.id != culprit.id && is_awake(sim, each.entity) &&
            (each.entity.id == offence->victim ||
             vec3_distance(place_of(sim->entities, each.entity)->position, offence->position) <
                 GUNFIRE_HEARD))
            seen |= notice(sim, each.entity, offence, culprit, crime);
    Suspect *suspect = seen ? suspect_edit(sim->entities, culprit) : NULL;
    if (suspect)
        suspect->resists |= suspect->warned_at != 0;
}

void security_speak_up(Sim *sim, EntityRef person) {
    const Alert *alert = alert_of(sim->entities, person);
    EntityRef culprit = sim_find(sim, alert ? alert->culprit : 0);
    if (!alert || !alert->unreported || !culprit.slot)
        return;
    const char *area = grid_area(sim->grid, floors_cell(alert->position));
    char line[sizeof(Text)];
    snprintf(line, sizeof line, "Security%s%.80s! %.80s is %s!", *area ? " to " : "", area,
             sim_title(sim, culprit), alert->shot_at ? "shooting" : "dangerous");
    alert_edit(sim->entities, person)->unreported = false;
    mind_say(sim, person, "common", line);
}

static void look_for(Sim *sim, EntityRef outlaw, bool hostile) {
    const Sentence *sentence = sentence_of(sim->entities, outlaw);
    if (!outlaw.slot || health_dead(sim, outlaw) || (sentence && !sentence->parole))
        return;
    bool seen = false;
    for (Cursor each = entities_with(sim->entities, &worker_fields); cursor_next(&each);)
        seen = seen ||
               (each.entity.id != outlaw.id && mind_sees(sim, each.entity, outlaw, SIGHT_RANGE) &&
                is_awake(sim, each.entity) && !machine_is(sim, each.entity, "hostile"));
    if (seen)
        security_accuse(sim, outlaw, hostile);
}

static void look_for_hostiles(Sim *sim) {
    Crew *crew = crew_of(sim);
    tagged_now(&crew->tagged, sim, content_find(sim->content, KIND_TAG, "hostile"),
               &crew->candidates);
    VEC_EACH (id, &crew->candidates)
        if (entity_has(sim->entities, sim_find(sim, *id), &person_fields))
            look_for(sim, sim_find(sim, *id), true);
}

static void step(Sim *sim) {
    Entities *entities = sim->entities;
    uint64_t tick = sim->state.tick;
    if (tick % TICKS_BETWEEN_LOOKS != WATCHING_TICK)
        return;
    for (Cursor each = entities_with(entities, &alert_fields); cursor_next(&each);)
        if (tick >= alert_of(entities, each.entity)->lapses)
            alert_drop(entities, each.entity);
    for (Cursor each = entities_with(entities, &suspect_fields); cursor_next(&each);) {
        look_for(sim, each.entity, false);
        if (health_dead(sim, each.entity) ||
            tick > suspect_of(entities, each.entity)->seen_at + (uint64_t)WANTED * TICKS_PER_SECOND)
            suspect_drop(entities, each.entity);
    }
    if (entities_first(entities, &worker_fields).slot)
        look_for_hostiles(sim);
    for (Cursor each = entities_with(entities, &sentence_fields); cursor_next(&each);)
        cells_serve(sim, each.entity);
}

const Family security_family = {
    .components = (const FieldTable *const[]){&alert_fields, &suspect_fields, &brig_fields,
                                              &sentence_fields, NULL},
    .conditions = (const ConditionType[]){{"escorting", cells_is_escorting, false}, {0}},
    .actions = (const ActionType[]){{"jail", cells_jail}, {0}},
    .brief = cells_brief,
    .offended = offended,
    .step = step,
};
