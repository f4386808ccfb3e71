#include "rules/shift/lobby.h"

#include "base/random.h"
#include "content/job.h"
#include "rules/attire/attire.h"
#include "rules/hands/hands.h"
#include "rules/health/health.h"
#include "rules/jobs/hiring.h"
#include "rules/jobs/kits.h"
#include "rules/jobs/posts.h"
#include "rules/security/security.h"
#include "sim/players.h"
#include "sim/worlds.h"

// So that changing jobs is no quick source of kits.
enum { CHANGE_TICKS = 60 * TICKS_PER_SECOND };

DEFINE_FIELDS(Applicant, applicant, APPLICANT_FIELDS, .jobs = {0});
DEFINE_MARKER(eager);

static bool is_present(const Sim *sim, EntityRef player) {
    return player_of(sim->entities, player) && !entity_has(sim->entities, player, &away_fields);
}

static bool is_ready(const Sim *sim, EntityRef player) {
    return is_present(sim, player) && entity_has(sim->entities, player, &eager_fields);
}

Readiness lobby_readiness(const Sim *sim) {
    Readiness count = {0};
    VEC_EACH (world, worlds_of(sim)) {
        for (Cursor each = entities_with((*world)->entities, &player_fields); cursor_next(&each);) {
            count.present += is_present(*world, each.entity);
            count.ready += is_ready(*world, each.entity);
        }
    }
    return count;
}

void lobby_forget_who_is_ready(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &eager_fields); cursor_next(&each);)
        entity_flag(sim->entities, each.entity, &eager_fields, false);
}

static Phase phase_of(const Sim *any) {
    const Sim *station = shift_world(any);
    return station ? shift_in(station)->phase : PHASE_ENDLESS;
}

static bool apply_ready(Sim *sim, const Ready *ready, EntityId *result, Error *error) {
    EntityRef player;
    if (!sim_require(sim, *result = ready->entity, &player, error))
        return false;
    if (!player_of(sim->entities, player))
        return error_set(error, "Only a player can be ready");
    if (phase_of(sim) != PHASE_LOBBY && phase_of(sim) != PHASE_SUMMARY)
        return error_set(error, "Nothing is waiting for that");
    entity_flag(sim->entities, player, &eager_fields, ready->on);
    return true;
}
DEFINE_COMMAND(Ready, ready, READY_FIELDS, .on = true);

static void rename_card(Sim *sim, EntityRef person) {
    EntityRef card = items_in_slot(sim, person.id, wear_slot(WEAR_CARD));
    const Issued *issued = issued_of(sim->entities, card);
    const Badge *badge = badge_of(sim->entities, card);
    if (badge && issued && issued->to == person.id)
        jobs_write_card(sim, card, (Badge){label_of(sim->entities, person)->name, badge->job});
}

static bool apply_character(Sim *sim, const Character *character, EntityId *result, Error *error) {
    EntityRef player;
    PersonLooks looks = {character->skin, character->hair, character->hair_color};
    Slice name = text_trim(character->name);
    if (!sim_require(sim, *result = character->entity, &player, error) ||
        !players_check_name(name, error) ||
        !fields_check(&looks_fields, &looks, sim->content->names, error))
        return false;
    if (character->jobs.count > PREFERENCE_LIMIT)
        return error_set(error, "A character prefers at most %d jobs", PREFERENCE_LIMIT);
    if (applicant_of(sim->entities, player))
        applicant_edit(sim->entities, player)->jobs = character->jobs;
    else if (phase_of(sim) != PHASE_ENDLESS)
        return error_set(error, "Your character changes from the next round on");
    else if (!archetype_is(sim->content, player.slot->archetype, "player"))
        return error_set(error, "This body is not your character's");
    *looks_add(sim->entities, player) = looks;
    if (name.size) {
        players_rename(sim, player, name);
        rename_card(sim, player);
    }
    return true;
}
DEFINE_COMMAND(Character, character, CHARACTER_FIELDS, .name = {"", 0});

// One who is there from the start is at their post, and a late one is where players arrive.
static EntityRef embody(Sim *sim, EntityRef applicant, NameId job, bool at_post) {
    EntityRef body = sim_spawn(sim, sim->kind->player, players_welcome_place(sim), NULL);
    if (label_of(sim->entities, applicant)) {
        Label label = *label_of(sim->entities, applicant);
        *label_add(sim->entities, body) = label;
    }
    if (looks_of(sim->entities, applicant)) {
        PersonLooks looks = *looks_of(sim->entities, applicant);
        *looks_add(sim->entities, body) = looks;
    }
    players_move_into(sim, applicant, body);
    sim_remove(sim, applicant.id);
    EntityRef post = hiring_employ(sim, body, job);
    if (post.slot && at_post) {
        *place_edit(sim->entities, body) = *place_of(sim->entities, post);
        sim_reindex(sim, body);
    }
    return body;
}

static bool may_join(const Sim *sim, EntityRef applicant, NameId job, Error *error) {
    Phase phase = phase_of(sim);
    if (phase == PHASE_LOBBY || phase == PHASE_SUMMARY)
        return error_set(error, phase == PHASE_LOBBY ? "The round has not started yet"
                                                     : "The round is over");
    return ((player_of(sim->entities, applicant) && sim->kind->player) ||
            error_set(error, "Only a player can join")) &&
           hiring_is_open(sim, job, error);
}

static bool may_change(const Sim *sim, EntityRef person, NameId job, Error *error) {
    const Shift *shift = shift_in(sim);
    const Employee *employee = employee_of(sim->entities, person);
    const Hired *hired = hired_of(sim->entities, person);
    if (!shift)
        return error_set(error, "Jobs are taken on a station that has posts");
    if (shift->phase != PHASE_ENDLESS)
        return error_set(error, "A job is yours for the whole round");
    if (!entity_has(sim->entities, person, &person_fields) || !health_is_able(sim, person))
        return error_set(error, "You are in no state to change jobs");
    if (suspect_of(sim->entities, person) || sentence_of(sim->entities, person))
        return error_set(error, "Nobody changes jobs while they are wanted or jailed");
    if (job == (employee ? employee->job : 0))
        return error_set(error, job ? "That is already your job" : "You have no job");
    if (hired && sim->state.tick < hired->again)
        return error_set(error, "You can change jobs again in %d seconds",
                         (int)((hired->again - sim->state.tick) / TICKS_PER_SECOND) + 1);
    return !job || hiring_is_open(sim, job, error);
}

static bool apply_take_job(Sim *sim, const TakeJob *take, EntityId *result, Error *error) {
    EntityRef person;
    if (!sim_require(sim, take->entity, &person, error))
        return false;
    bool joins = applicant_of(sim->entities, person) != NULL;
    if (!(joins ? may_join : may_change)(sim, person, take->job, error))
        return false;
    if (joins) {
        *result = embody(sim, person, take->job, false).id;
        return true;
    }
    // The first choice can be thought better of at once.
    bool changed_before = hired_of(sim->entities, person) != NULL;
    hired_add(sim->entities, person)->again = changed_before ? sim->state.tick + CHANGE_TICKS : 0;
    hiring_employ(sim, person, take->job);
    *result = person.id;
    return true;
}
DEFINE_COMMAND(TakeJob, take_job, TAKE_JOB_FIELDS, .job = 0);

// One that any number may take, or else any that is open, or 0.
static NameId job_left_over(const Sim *sim) {
    NameId found = 0;
    for (NameId job = 1; job < names_count(&sim->content->names[KIND_JOB]); job++)
        if (!sim->content->jobs[found].unlimited && hiring_is_open(sim, job, &(Error){""}))
            found = job;
    return found;
}

static NameId job_at_turn(const Sim *sim, const Applicant *applicant, uint32_t turn) {
    if (turn == PREFERENCE_LIMIT)
        return job_left_over(sim);
    NameId job = turn < applicant->jobs.count ? applicant->jobs.items[turn] : 0;
    return job && hiring_is_open(sim, job, &(Error){""}) ? job : 0;
}

// Everyone's first choice comes before anyone's second, and lots decide among equals.
void lobby_send_in(Sim *sim) {
    EntityIds queue = {0};
    for (Cursor each = entities_with(sim->entities, &applicant_fields); cursor_next(&each);) {
        if (!is_ready(sim, each.entity) || !sim->kind->player)
            continue;
        VEC_PUSH(&queue, each.entity.id);
        int32_t lot = random_between(&sim->state.random, 0, (int32_t)queue.count - 1);
        queue.items[queue.count - 1] = queue.items[lot];
        queue.items[lot] = each.entity.id;
    }
    for (uint32_t turn = 0; turn <= PREFERENCE_LIMIT; turn++) {
        VEC_EACH (id, &queue) {
            const Applicant *applicant = applicant_of(sim->entities, sim_find(sim, *id));
            NameId job = applicant ? job_at_turn(sim, applicant, turn) : 0;
            if (job)
                embody(sim, sim_find(sim, *id), job, true);
        }
    }
    VEC_FREE(&queue);
    lobby_forget_who_is_ready(sim);
}

bool lobby_allows_restart(const Sim *any) {
    const Sim *station = shift_world(any);
    const Shift *shift = station ? shift_in(station) : NULL;
    return !shift || shift->phase == PHASE_ENDLESS || (shift->respawn && any == station);
}

void lobby_start_again(Sim *sim, EntityRef player) {
    const Employee *employee = employee_of(sim->entities, player);
    NameId job = employee && phase_of(sim) == PHASE_ENDLESS && shift_in(sim) ? employee->job : 0;
    const PersonLooks *own = looks_of(sim->entities, player);
    PersonLooks looks = own ? *own : (PersonLooks){0};
    posts_vacate(sim, player);
    players_start_again(sim, player);
    if (own)
        *looks_add(sim->entities, sim_find(sim, player.id)) = looks;
    if (job && hiring_is_open(sim, job, &(Error){""}))
        hiring_employ(sim, sim_find(sim, player.id), job);
}

void lobby_carry_over(Sim *sim, const Sim *before) {
    VEC_EACH (each_world, worlds_of(before)) {
        const Sim *world = *each_world;
        for (Cursor each = entities_with(world->entities, &player_fields); cursor_next(&each);) {
            if (!is_present(world, each.entity))
                continue;
            EntityRef applicant =
                players_make_body(sim, each.entity.id, *player_of(world->entities, each.entity));
            players_rename(sim, applicant, slice_of(sim_title(world, each.entity)));
        }
    }
    sim_settle(sim);
}
