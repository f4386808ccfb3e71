#include "rules/jobs/posts.h"

#include "content/job.h"
#include "rules/health/health.h"
#include "rules/jobs/kits.h"
#include "sim/worlds.h"

enum { REPLACEMENT_TICKS = 5 * 60 * TICKS_PER_SECOND, REVIEW_SECONDS = 8 };

DEFINE_FIELDS(Tenure, tenure, TENURE_FIELDS, .holder = 0);
DEFINE_FIELDS(Posted, posted, POSTED_FIELDS, .post = 0);

// In the order in which a player takes their posts.
typedef enum { HELD_BY_NOBODY, HELD_BY_ABSENTEE, HELD_BY_NPC, HELD_BY_PLAYER } Holding;

// The holder may be in any world.
static EntityRef holder_of(const Sim *sim, EntityRef post, Sim **world) {
    const Tenure *tenure = tenure_of(sim->entities, post);
    *world = tenure ? worlds_holding(sim, tenure->holder) : NULL;
    EntityRef holder = *world ? sim_find(*world, tenure->holder) : (EntityRef){0};
    const Posted *posted = *world ? posted_of((*world)->entities, holder) : NULL;
    return posted && posted->post == post.id ? holder : (EntityRef){0};
}

static Holding holding_of(const Sim *sim, EntityRef post) {
    Sim *world = NULL;
    EntityRef holder = holder_of(sim, post, &world);
    if (!holder.slot)
        return HELD_BY_NOBODY;
    bool played = player_of(world->entities, holder);
    // An NPC who was carried off to another world does not find the way back.
    if (health_dead(world, holder) || entity_has(world->entities, holder, &away_fields) ||
        (!played && world != sim))
        return HELD_BY_ABSENTEE;
    return played ? HELD_BY_PLAYER : HELD_BY_NPC;
}

static void appoint(Sim *sim, EntityRef post, EntityRef person) {
    Sim *world = NULL;
    EntityRef before = holder_of(sim, post, &world);
    if (before.slot)
        posted_drop(world->entities, before);
    *tenure_add(sim->entities, post) = (Tenure){.holder = person.id};
    posted_add(sim->entities, person)->post = post.id;
}

static void hire(Sim *sim, EntityRef post) {
    Employee employee = {post_of(sim->entities, post)->job};
    NameId npc = content_find(sim->content, KIND_ARCHETYPE, "npc");
    if (!employee.job || !npc)
        return;
    PatchPart part = {entities_component(sim->entities, &employee_fields),
                      fields_all(&employee_fields), &employee};
    Place place = *place_of(sim->entities, post);
    appoint(sim, post, sim_spawn(sim, npc, place, &(Patch){.items = &part, .count = 1}));
}

// What they picked up along the way is left where they stood.
static void dismiss(Sim *sim, EntityRef post) {
    EntityRef npc = sim_find(sim, tenure_of(sim->entities, post)->holder);
    kits_take_back(sim, npc);
    sim_remove(sim, npc.id);
}

void posts_fill(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &post_fields); cursor_next(&each);)
        if (holding_of(sim, each.entity) == HELD_BY_NOBODY)
            hire(sim, each.entity);
}

void posts_begin(Sim *sim) {
    Table counts = {0};
    for (Cursor each = entities_with(sim->entities, &post_fields); cursor_next(&each);) {
        NameId job = post_of(sim->entities, each.entity)->job;
        if ((int64_t)table_count(&counts, key_of(job), true) > sim->content->jobs[job].posts)
            post_drop(sim->entities, each.entity);
    }
    table_free(&counts);
    posts_fill(sim);
}

void posts_clear(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &post_fields); cursor_next(&each);)
        if (holding_of(sim, each.entity) == HELD_BY_NPC)
            dismiss(sim, each.entity);
}

PostCount posts_count(const Sim *sim, NameId job) {
    PostCount count = {0};
    for (Cursor each = entities_with(sim->entities, &post_fields); cursor_next(&each);) {
        if (post_of(sim->entities, each.entity)->job != job)
            continue;
        count.all++;
        count.open += holding_of(sim, each.entity) != HELD_BY_PLAYER;
    }
    return count;
}

EntityRef posts_take(Sim *sim, EntityRef player) {
    NameId job = employee_of(sim->entities, player)->job;
    EntityRef best = {0};
    Holding easiest = HELD_BY_PLAYER;
    for (Cursor each = entities_with(sim->entities, &post_fields); cursor_next(&each);) {
        Holding holding = post_of(sim->entities, each.entity)->job == job
                              ? holding_of(sim, each.entity)
                              : HELD_BY_PLAYER;
        best = holding < easiest ? each.entity : best;
        easiest = MIN(holding, easiest);
    }
    if (easiest == HELD_BY_NPC)
        dismiss(sim, best);
    if (best.slot)
        appoint(sim, best, player);
    return best;
}

// Its slot is NULL unless they hold one in this world.
static EntityRef post_held_by(const Sim *sim, EntityRef person) {
    const Posted *posted = posted_of(sim->entities, person);
    EntityRef post = sim_find(sim, posted ? posted->post : 0);
    const Tenure *tenure = tenure_of(sim->entities, post);
    return post_of(sim->entities, post) && tenure && tenure->holder == person.id ? post
                                                                                 : (EntityRef){0};
}

void posts_vacate(Sim *sim, EntityRef person) {
    EntityRef post = post_held_by(sim, person);
    if (post.slot)
        tenure_drop(sim->entities, post);
    posted_drop(sim->entities, person);
}

void posts_give_up(Sim *sim, EntityRef person) {
    EntityRef post = post_held_by(sim, person);
    posts_vacate(sim, person);
    if (post.slot)
        hire(sim, post);
}

int32_t posts_lost(const Sim *sim) {
    int32_t lost = 0;
    for (Cursor each = entities_with(sim->entities, &tenure_fields); cursor_next(&each);)
        lost += !worlds_holding(sim, tenure_of(sim->entities, each.entity)->holder);
    return lost;
}

static bool is_logged_off(const Sim *sim, EntityRef post) {
    Sim *world = NULL;
    EntityRef holder = holder_of(sim, post, &world);
    return holder.slot && entity_has(world->entities, holder, &away_fields) &&
           !health_dead(world, holder);
}

static void review_post(Sim *sim, EntityRef post, bool dead_too) {
    const Tenure *tenure = tenure_of(sim->entities, post);
    uint64_t since = tenure ? tenure->vacant : 0;
    bool vacant = dead_too ? holding_of(sim, post) < HELD_BY_NPC : is_logged_off(sim, post);
    if (vacant && since && sim->state.tick >= since + REPLACEMENT_TICKS)
        hire(sim, post);
    else if (vacant != (since != 0))
        tenure_add(sim->entities, post)->vacant = vacant ? sim->state.tick : 0;
}

void posts_review(Sim *sim, bool dead_too) {
    for (Cursor each = entities_with(sim->entities, &post_fields); cursor_next(&each);)
        review_post(sim, each.entity, dead_too);
    // A few players each time, so that a crowd with no posts costs little.
    uint64_t turn = sim->state.tick / TICKS_PER_SECOND;
    for (Cursor each = entities_with(sim->entities, &player_fields); cursor_next(&each);)
        if ((each.entity.id + turn) % REVIEW_SECONDS == 0 && jobs_is_crew(sim, each.entity) &&
            !posted_of(sim->entities, each.entity) && !health_dead(sim, each.entity) &&
            !entity_has(sim->entities, each.entity, &away_fields))
            posts_take(sim, each.entity);
}
