#include "rules/missions/quests.h"

#include "rules/crew/mind.h"
#include "rules/health/health.h"
#include "rules/items/items.h"
#include "rules/vehicles/vehicles.h"
#include "sim/machine.h"
#include "sim/players.h"

enum { DISSOLVE_REACH = 2, DISSOLVE_LIMIT = 4096 };

static const char *const quest_names[] = {"reach", "clear", "gather", "bring", "told", NULL};

DEFINE_FIELDS(Quest, quest, QUEST_FIELDS, .count = 1, .radius = 4, .marked = true);
DEFINE_FIELDS(Checkpoint, checkpoint, CHECKPOINT_FIELDS, .radius = 6);
DEFINE_FIELDS(QuestNews, quest_news, QUEST_NEWS_FIELDS, .have = 0);
DEFINE_FIELDS(Milestone, milestone, MILESTONE_FIELDS, .won = false);
DEFINE_MARKER(victory);

// Those in the open with a quest's tag.
typedef struct {
    int32_t open, brought;
    Vec3 nearest; // of those that are still wanted
    double distance;
} Search;

static Search search_for(const Sim *sim, EntityRef entity, Vec3 from) {
    const Quest *quest = quest_of(sim->entities, entity);
    Vec3 own = place_of(sim->entities, entity)->position;
    Search search = {.nearest = own, .distance = INFINITY};
    if (!quest_counts_things(quest))
        return search;
    // Only a cache changes.
    VEC_EACH (id, tagged_list(&crew_of((Sim *)sim)->tagged, sim, quest->tag)) {
        EntityRef thing = sim_find(sim, *id);
        if (!thing.slot || !thing.slot->space_handle || health_dead(sim, thing) ||
            !machine_has_tag(sim, thing, quest->tag))
            continue;
        Vec3 position = place_of(sim->entities, thing)->position;
        bool brought = quest->kind == QUEST_BRING && vec3_distance(position, own) <= quest->radius;
        search.open++;
        search.brought += brought;
        if (!brought && vec3_distance(position, from) < search.distance)
            search = (Search){search.open, search.brought, position, vec3_distance(position, from)};
    }
    return search;
}

// The living player with the lowest number whose body or craft is that near, if any.
static EntityRef player_near(const Sim *sim, Vec3 position, double radius) {
    EntityRef found = {0};
    for (Cursor each = entities_with(sim->entities, &player_fields); cursor_next(&each);) {
        EntityRef root = items_root(sim, each.entity);
        if (!found.slot && root.slot->space_handle && !health_dead(sim, each.entity) &&
            !entity_has(sim->entities, each.entity, &away_fields) &&
            vec3_distance(place_of(sim->entities, root)->position, position) <= radius)
            found = each.entity;
    }
    return found;
}

static void tell_players(Sim *sim, const Milestone *milestone) {
    for (Cursor each = entities_with(sim->entities, &player_fields); cursor_next(&each);)
        sim_tell(sim, (Audience){.player = each.entity.id}, &milestone_fields, milestone);
}

// The lowest with a quest that something waits for, or INT32_MAX once there is none.
static int32_t current_stage(const Sim *sim) {
    int32_t stage = INT32_MAX;
    for (Cursor each = entities_with(sim->entities, &quest_fields); cursor_next(&each);) {
        const Quest *quest = quest_of(sim->entities, each.entity);
        stage = quest->met || quest->optional ? stage : MIN(stage, quest->stage);
    }
    return stage;
}

static QuestNews progress_of(const Quest *quest, Search search) {
    QuestNews news = {quest->text, .met = quest->met, .optional = quest->optional};
    if (quest->kind == QUEST_BRING) {
        news.have = search.brought;
        news.need = quest->count;
    } else if (quest->kind == QUEST_CLEAR || quest->kind == QUEST_GATHER) {
        news.have = MAX(quest->most - search.open, 0);
        news.need = quest->kind == QUEST_CLEAR ? MAX(quest->most, search.open) : quest->count;
    }
    return news;
}

static void meet(Sim *sim, EntityRef entity, EntityId actor) {
    Quest *quest = quest_edit(sim->entities, entity);
    quest->met = true;
    tell_players(sim, &(Milestone){quest->text, false});
    machine_tell_by(sim, entity, "met", actor);
}

void quests_meet(Sim *sim, EntityRef quest, EntityRef actor) {
    (void)actor;
    const Quest *own = quest_of(sim->entities, quest);
    if (own && own->kind == QUEST_TOLD)
        quest_edit(sim->entities, quest)->most = 1;
}

static void judge(Sim *sim, EntityRef entity, int32_t stage) {
    Vec3 position = place_of(sim->entities, entity)->position;
    Search search = search_for(sim, entity, position);
    if (search.open > quest_of(sim->entities, entity)->most)
        quest_edit(sim->entities, entity)->most = search.open;
    const Quest *quest = quest_of(sim->entities, entity);
    if (quest->stage > stage)
        return;
    QuestNews news = progress_of(quest, search);
    EntityRef actor =
        player_near(sim, position, quest->kind == QUEST_REACH ? quest->radius : INFINITY);
    if (actor.slot && (quest->kind == QUEST_TOLD ? quest->most > 0 : news.have >= news.need))
        meet(sim, entity, actor.id);
}

static EntityRef last_checkpoint(const Sim *sim) {
    EntityRef last = {0};
    uint64_t latest = 0;
    for (Cursor each = entities_with(sim->entities, &checkpoint_fields); cursor_next(&each);) {
        uint64_t reached = checkpoint_of(sim->entities, each.entity)->reached;
        last = reached > latest ? each.entity : last;
        latest = MAX(latest, reached);
    }
    return last;
}

Place quests_start_place(Sim *sim) {
    EntityRef last = last_checkpoint(sim);
    const EntityIds *points = tagged_list(&crew_of(sim)->tagged, sim,
                                          content_find(sim->content, KIND_TAG, "spawn_point"));
    // The point itself, though the craft may be standing on it already.
    last = last.slot || !points->count ? last : sim_find(sim, points->items[0]);
    return last.slot ? *place_of(sim->entities, last) : players_spawn_place(sim);
}

static void watch_checkpoint(Sim *sim, EntityRef entity) {
    Vec3 position = place_of(sim->entities, entity)->position;
    double radius = checkpoint_of(sim->entities, entity)->radius;
    EntityRef visitor = player_near(sim, position, radius), last = last_checkpoint(sim);
    for (Cursor each = entities_with(sim->entities, &vehicle_fields); cursor_next(&each);)
        if (visitor.slot && each.entity.slot->space_handle &&
            vec3_distance(place_of(sim->entities, each.entity)->position, position) <= radius)
            vehicles_resupply(sim, each.entity);
    // Two players at two of them do not take it from each other all the time.
    if (!visitor.slot || last.id == entity.id ||
        (last.slot && player_near(sim, place_of(sim->entities, last)->position,
                                  checkpoint_of(sim->entities, last)->radius)
                          .slot))
        return;
    checkpoint_edit(sim->entities, entity)->reached = sim->state.tick;
    tell_players(sim, &(Milestone){{"Checkpoint"}, false});
    if (last.slot)
        machine_tell(sim, last, "pass");
    machine_tell_by(sim, sim_find(sim, entity.id), "reach", visitor.id);
}

bool quests_step(Sim *sim) {
    Entities *entities = sim->entities;
    if (!entities_first(entities, &quest_fields).slot ||
        !player_near(sim, vec3(0, 0, 0), INFINITY).slot)
        return false;
    for (Cursor each = entities_with(entities, &checkpoint_fields); cursor_next(&each);)
        watch_checkpoint(sim, each.entity);
    int32_t stage = current_stage(sim);
    for (Cursor each = entities_with(entities, &quest_fields); cursor_next(&each);)
        if (!quest_of(entities, each.entity)->met)
            judge(sim, each.entity, stage);
    if (stage == INT32_MAX || current_stage(sim) != INT32_MAX ||
        entities_first(entities, &victory_fields).slot ||
        !sim_spawn_named(sim, "notes/victory", vec3(0, 0, 0)).slot)
        return false;
    tell_players(sim, &(Milestone){.won = true});
    return true;
}

void quests_brief(const Sim *sim, EntityRef player, Briefing *briefing) {
    int32_t stage = current_stage(sim);
    EntityRef root = items_root(sim, player);
    Vec3 from = place_of(sim->entities, root)->position;
    for (Cursor each = entities_with(sim->entities, &quest_fields); cursor_next(&each);) {
        const Quest *quest = quest_of(sim->entities, each.entity);
        if (quest->stage > stage || !quest->text.bytes[0])
            continue;
        Search search = quest->met ? (Search){0} : search_for(sim, each.entity, from);
        QuestNews news = quest->met
                             ? (QuestNews){quest->text, .met = true, .optional = quest->optional}
                             : progress_of(quest, search);
        // What is to be brought is marked until they are with it, and then where it must go.
        bool is_with_it = quest->kind == QUEST_BRING && search.distance < 2 * quest->radius + 4;
        news.stage = quest->stage;
        news.marked = quest->marked && !quest->met;
        news.mark = !news.marked ? vec3(0, 0, 0)
                    : is_with_it ? place_of(sim->entities, each.entity)->position
                                 : cell_middle(vec3_cell(search.nearest));
        briefing->put(briefing, &quest_news_fields, &news);
    }
}

void quests_dissolve(Sim *sim, EntityRef thing, EntityRef actor, Operand block) {
    (void)actor;
    CellList found = {0};
    Cells near = cells_around(sim_cell(sim, thing), DISSOLVE_REACH);
    BOX_EACH (cell, near)
        VEC_PUSH(&found, cell);
    for (size_t next = 0, gone = 0; block.name && next < found.count && gone < DISSOLVE_LIMIT;
         next++) {
        Int3 cell = found.items[next];
        if (grid_get(sim->grid, PLANE_BLOCK, cell) != block.name)
            continue;
        fill_command.apply(sim, &(Fill){cell, cell, 0}, &(EntityId){0}, &(Error){""});
        gone++;
        for (Face face = 0; face < FACE_COUNT; face++)
            VEC_PUSH(&found, int3_step(cell, face));
    }
    VEC_FREE(&found);
}
