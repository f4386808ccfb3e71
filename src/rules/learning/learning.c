#include "rules/learning/learning.h"

#include "content/lesson.h"
#include "rules/hands/hands.h"
#include "rules/health/appetite.h"
#include "rules/learning/drills.h"
#include "rules/learning/loans.h"
#include "rules/learning/trails.h"
#include "rules/shift/shift.h"
#include "sim/machine.h"
#include "sim/players.h"
#include "sim/worlds.h"

// Lessons are looked at this often, and may be changed by their pupil no more often.
enum { TICKS_PER_LOOK = 6 };
enum { FAREWELL_TICKS = 20 * TICKS_PER_SECOND };
// What eating must take off hunger.
#define LEAST_MEAL 1.0

const char *const study_names[] = {"begin", "skip", "stop", "pressed", NULL};

DEFINE_FIELDS(Pupil, pupil, PUPIL_FIELDS, .lesson = 0);
DEFINE_FIELDS(Coaching, coaching, COACHING_FIELDS, .lesson = 0);

// A pupil's note and their body, each with its world.
typedef struct {
    Sim *school, *sim;
    EntityRef note, body;
} Schooling;

// The note's slot is NULL if they have never begun.
static Schooling schooling_of(const Sim *sim, EntityRef body) {
    const Player *player = player_of(sim->entities, body);
    Sim *own = worlds_holding(sim, body.id);
    Schooling found = {own, own, .body = body};
    VEC_EACH (world, worlds_of(sim)) {
        Entities *entities = (*world)->entities;
        for (Cursor each = entities_with(entities, &pupil_fields); cursor_next(&each);) {
            const Pupil *pupil = pupil_of(entities, each.entity);
            if (player && pupil && strcmp(pupil->key.bytes, player->key.bytes) == 0)
                found = (Schooling){*world, own, each.entity, body};
        }
    }
    return found;
}

static const Pupil *pupil_in(const Schooling *schooling) {
    return schooling->note.slot ? pupil_of(schooling->school->entities, schooling->note)
                                : pupil_fields.defaults;
}

static Pupil *edit(const Schooling *schooling) {
    return pupil_edit(schooling->school->entities, schooling->note);
}

static const Lesson *lesson_in(const Schooling *schooling) {
    return &schooling->sim->content->lessons[pupil_in(schooling)->lesson];
}

static Vec3 whereabouts(const Schooling *schooling) {
    return place_of(schooling->sim->entities, items_root(schooling->sim, schooling->body))
        ->position;
}

// It goes through all that is in the world, and so is only for when a lesson begins.
static EntityId nearest_tagged(const Sim *sim, Vec3 from, NameId tag) {
    if (!tag)
        return 0;
    EntityId nearest = 0;
    double least = INFINITY;
    for (Cursor each = entities_with(sim->entities, &place_fields); cursor_next(&each);) {
        double distance = vec3_distance(place_of(sim->entities, each.entity)->position, from);
        if (distance < least && !inside_of(sim->entities, each.entity) &&
            machine_has_tag(sim, each.entity, tag)) {
            least = distance;
            nearest = each.entity.id;
        }
    }
    return nearest;
}

// Its slot is NULL if it has gone, or if the pupil is in another world.
static EntityRef target_in(const Schooling *schooling) {
    return sim_find(schooling->sim, pupil_in(schooling)->target);
}

static bool has_what_it_needs(const Schooling *schooling) {
    NameId needs = lesson_in(schooling)->needs;
    EntityRef target = target_in(schooling);
    return !needs || loans_carries(schooling->sim, schooling->body, needs) ||
           (target.slot && machine_has_tag(schooling->sim, target, needs));
}

// Returns whether what it is about is there.
static bool turn_to(const Schooling *schooling, NameId id) {
    const Lesson *lesson = &schooling->sim->content->lessons[id];
    Pupil *pupil = edit(schooling);
    *pupil =
        (Pupil){pupil->key, id, schooling->school->state.tick,
                .target = nearest_tagged(schooling->school, whereabouts(schooling), lesson->at)};
    return !lesson->at || pupil->target;
}

static void lay_trail(const Schooling *schooling) {
    edit(schooling)->start = vec3_cell(whereabouts(schooling));
    edit(schooling)->trail = trails_find(schooling->sim, schooling->body, target_in(schooling));
}

static void set_the_scene(const Schooling *schooling) {
    Sim *sim = schooling->sim;
    const Lesson *lesson = lesson_in(schooling);
    const Health *health = health_of(sim->entities, schooling->body);
    loans_recall(sim, schooling->note.id, &lesson->lends);
    if (!health || health->dead)
        return;
    loans_renew(sim, schooling->note.id, schooling->body, &lesson->lends);
    lay_trail(schooling);
    const Appetite *appetite = appetite_of(sim->entities, schooling->body);
    if (appetite && appetite->hunger < lesson->hunger)
        appetite_edit(sim->entities, schooling->body)->hunger = lesson->hunger;
    edit(schooling)->hunger = appetite ? appetite->hunger : 0;
    // Whoever is hurt already has enough to practise on.
    Vec3 chest = vec3_add(whereabouts(schooling), vec3(0, sim->kind->person_size.y / 2, 0));
    if (health->damage < lesson->wound && 2 * lesson->wound < health->limit)
        health_wound(
            sim, schooling->body,
            (Wound){HARM_BRUTE, lesson->wound, .aimed = true, .point = chest, .piercing = 1});
}

// Goes on to the first lesson after that one that can be done.
static void advance(const Schooling *schooling, NameId past) {
    NameId next = past;
    do
        next = lesson_after(schooling->sim->content, next);
    while (!(turn_to(schooling, next) && has_what_it_needs(schooling)));
    edit(schooling)->graduated = !next;
    set_the_scene(schooling);
}

static bool is_near(const Schooling *schooling, EntityRef target) {
    return target.slot && vec3_distance(place_of(schooling->sim->entities, target)->position,
                                        whereabouts(schooling)) <= lesson_in(schooling)->range;
}

static bool is_in_its_room(const Schooling *schooling, EntityRef target) {
    const Sim *sim = schooling->sim;
    return target.slot && grid_area_value(sim->grid, sim_cell(sim, target)) ==
                              grid_area_value(sim->grid, vec3_cell(whereabouts(schooling)));
}

static bool wears_the_loans(const Schooling *schooling) {
    const Sim *sim = schooling->sim;
    const NameList *lent = &lesson_in(schooling)->lends;
    for (uint32_t i = 0; i < lent->count; i++) {
        const Item *item = items_defaults(sim, lent->items[i]);
        if (!item || (item->wear != WEAR_HEAD && item->wear != WEAR_SUIT))
            continue;
        EntityRef worn = items_in_slot(sim, schooling->body.id, wear_slot(item->wear));
        if (!worn.slot || !archetype_is(sim->content, worn.slot->archetype,
                                        content_name(sim->content, KIND_ARCHETYPE, lent->items[i])))
            return false;
    }
    return true;
}

static bool is_passed(const Schooling *schooling) {
    const Sim *sim = schooling->sim;
    const Lesson *lesson = lesson_in(schooling);
    const Appetite *appetite = appetite_of(sim->entities, schooling->body);
    EntityRef target = target_in(schooling);
    switch ((Until)lesson->until) {
    case UNTIL_REACH:
        return is_near(schooling, target);
    case UNTIL_ENTER:
        return is_near(schooling, target) && is_in_its_room(schooling, target);
    case UNTIL_CARRY:
        return loans_carries(sim, schooling->body, lesson->tag);
    case UNTIL_WEAR:
        return wears_the_loans(schooling);
    case UNTIL_LEAVE:
        return is_near(schooling, target) && !loans_carries(sim, schooling->body, lesson->tag);
    case UNTIL_CHANGE:
        return target.slot && machine_has_tag(sim, target, lesson->tag);
    case UNTIL_SHED:
        return !machine_has_tag(sim, schooling->body, lesson->tag);
    case UNTIL_EAT:
        return !appetite || appetite->hunger <= pupil_in(schooling)->hunger - LEAST_MEAL;
    case UNTIL_TRAVEL:
        return sim != schooling->school;
    default:
        return pupil_in(schooling)->done;
    }
}

static void keep_up(const Schooling *schooling) {
    Sim *sim = schooling->sim;
    const Lesson *lesson = lesson_in(schooling);
    const Appetite *appetite = appetite_of(sim->entities, schooling->body);
    if (lesson->until == UNTIL_EAT && appetite)
        edit(schooling)->hunger = appetite->hunger;
    loans_renew(sim, schooling->note.id, schooling->body, &lesson->lends);
    if (!int3_equal(pupil_in(schooling)->start, vec3_cell(whereabouts(schooling))))
        lay_trail(schooling);
    if (lesson->sends && is_in_its_room(schooling, target_in(schooling)))
        machine_send(sim, target_in(schooling), lesson->sends, schooling->body.id);
}

static void look_at(const Schooling *schooling) {
    const Pupil *pupil = pupil_in(schooling);
    NameId current = pupil->lesson, before = lesson_before(schooling->sim->content, current);
    if (is_passed(schooling)) {
        sim_sound_named(schooling->sim, "learning/passed", whereabouts(schooling));
        advance(schooling, current);
    } else if (pupil->target && !sim_find(schooling->school, pupil->target).slot) {
        advance(schooling, before);
    } else if (schooling->sim == schooling->school && !has_what_it_needs(schooling)) {
        if (turn_to(schooling, before))
            set_the_scene(schooling);
        else
            advance(schooling, current);
    } else {
        keep_up(schooling);
    }
}

// The lessons wait for those who are away or dead.
static void step(Sim *school) {
    if (school->state.tick % TICKS_PER_LOOK)
        return;
    for (Cursor each = entities_with(school->entities, &pupil_fields); cursor_next(&each);) {
        const Pupil *pupil = pupil_of(school->entities, each.entity);
        if (!pupil->lesson)
            continue;
        Sim *sim = players_world(school, slice_of(pupil->key.bytes));
        EntityRef body = players_body(sim, slice_of(pupil->key.bytes));
        if (hands_of(sim->entities, body) && !entity_has(sim->entities, body, &away_fields) &&
            !health_dead(sim, body))
            look_at(&(Schooling){school, sim, each.entity, body});
    }
}

static bool enrol(Schooling *schooling, Error *error) {
    Sim *sim = schooling->sim;
    const Player *player = player_of(sim->entities, schooling->body);
    if (!player)
        return error_set(error, "The tutorial is for players");
    if (!lesson_after(sim->content, 0))
        return error_set(error, "There is no tutorial");
    if (schooling->note.slot)
        return true;
    schooling->note = sim_spawn_named(sim, "notes/pupil", whereabouts(schooling));
    if (!schooling->note.slot)
        return error_set(error, "There is no tutorial");
    pupil_add(sim->entities, schooling->note)->key = player->key;
    return true;
}

static bool may_study(const Schooling *schooling, StudyKind what, Error *error) {
    const Sim *sim = schooling->sim;
    const Pupil *pupil = pupil_in(schooling);
    bool moves_on = what == STUDY_BEGIN || what == STUDY_SKIP;

    if (what != STUDY_BEGIN && !pupil->lesson)
        return error_set(error, "You are not in the tutorial");
    if (what == STUDY_PRESSED && lesson_in(schooling)->until != UNTIL_PRESS)
        return error_set(error, "That is not what the lesson asks for");
    if (moves_on &&
        (!hands_of(sim->entities, schooling->body) || health_dead(sim, schooling->body)))
        return error_set(error, "The tutorial is for the living");
    if (what == STUDY_BEGIN && !entities_first(sim->entities, &drill_fields).slot)
        return error_set(error,
                         "There is nowhere to train here: the tutorial needs our own station");
    return !moves_on || !schooling->note.slot ||
           schooling->school->state.tick >= pupil->since + TICKS_PER_LOOK ||
           error_set(error, "One moment");
}

static bool apply_study(Sim *sim, const Study *study, EntityId *result, Error *error) {
    EntityRef body;
    if (!sim_require(sim, study->entity, &body, error))
        return false;
    Schooling schooling = schooling_of(sim, body);
    if (!may_study(&schooling, (StudyKind)study->what, error) || !enrol(&schooling, error))
        return false;
    if (study->what == STUDY_PRESSED) {
        edit(&schooling)->done = true;
    } else if (study->what == STUDY_STOP) {
        turn_to(&schooling, 0);
        set_the_scene(&schooling);
    } else {
        advance(&schooling, study->what == STUDY_SKIP ? pupil_in(&schooling)->lesson : 0);
    }
    *result = body.id;
    return true;
}
DEFINE_COMMAND(Study, study, STUDY_FIELDS, .what = STUDY_BEGIN);

void learning_hear(Sim *sim, EntityRef speaker, bool by_radio) {
    if (!player_of(sim->entities, speaker))
        return;
    Schooling schooling = schooling_of(sim, speaker);
    if (pupil_in(&schooling)->lesson &&
        lesson_in(&schooling)->until == (by_radio ? UNTIL_RADIO : UNTIL_SPEAK))
        edit(&schooling)->done = true;
}

// It is not offered in a round, though it can be had there.
static bool has_leisure(const Sim *sim, EntityRef player) {
    const Shift *shift = shift_in(sim);
    return hands_of(sim->entities, player) && entities_first(sim->entities, &drill_fields).slot &&
           (!shift || shift->phase == PHASE_ENDLESS);
}

Coaching learning_coaching(const Sim *sim, EntityRef player) {
    Schooling schooling = schooling_of(sim, player);
    const Pupil *pupil = pupil_in(&schooling);
    EntityRef target = sim_find(sim, pupil->target);
    return (Coaching){pupil->lesson,
                      target.slot ? target.slot->archetype : 0,
                      target.slot ? drills_focus(sim, target) : vec3(0, 0, 0),
                      pupil->start,
                      pupil->trail,
                      !schooling.note.slot && has_leisure(sim, player),
                      pupil->graduated &&
                          schooling.school->state.tick < pupil->since + FAREWELL_TICKS};
}

static void brief(const Sim *sim, EntityRef player, Briefing *briefing) {
    Coaching coaching = learning_coaching(sim, player);
    if (coaching.lesson || coaching.offered || coaching.graduated)
        briefing->put(briefing, &coaching_fields, &coaching);
}

const Family learning_family = {
    .components = (const FieldTable *const[]){&pupil_fields, &loan_fields, &drill_fields, NULL},
    .requests = (const CommandType *const[]){&study_command, NULL},
    .news = (const FieldTable *const[]){&coaching_fields, NULL},
    .conditions = (const ConditionType[]){{"mended", drills_is_mended, true}, {0}},
    .actions = (const ActionType[]){{"stage", drills_stage}, {"restore", drills_restore}, {0}},
    .brief = brief,
    .step = step,
};
