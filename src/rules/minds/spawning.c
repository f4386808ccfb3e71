#include "rules/minds/spawning.h"

#include "base/random.h"
#include "rules/items/items.h"
#include "rules/minds/minds.h"
#include "rules/minds/spots.h"
#include "sim/machine.h"
#include "sim/worlds.h"

// The tick of each second on which all this is done. No other system is busy then.
enum { SPAWNING_TICK = 21 };
// In blocks: how far beyond its greatest distance a stray goes away, and where any mind dozes.
#define STRAY_MARGIN 24.0
#define DOZING_DISTANCE 160.0
// How far from a player's height a place is first looked for, and how far from there; and how far
// from the first of a group the others are.
enum { HEIGHT_SCATTER = 8, GROUND_REACH = 24, GROUP_REACH = 2 };
// Summoning tries this many places for each, and this many more.
enum { TRIES_EACH = 12, SPARE_TRIES = 300 };

DEFINE_FIELDS(Spawning, spawning, SPAWNING_FIELDS, .chance = 0.1, .distance_from_players_min = 16,
              .distance_from_players_max = 48, .light_max = LIGHT_MAX);
DEFINE_FIELDS(Population, population, POPULATION_FIELDS, .limit = 8, .group = 1);
DEFINE_FIELDS(Spawned, spawned, SPAWNED_FIELDS, .entity = 0);
DEFINE_MARKER(stray);

Json *spawning_attributes(const Content *content, NameId archetype) {
    const Spawning *rule = archetype_component(content, archetype, &spawning_fields);
    return text_to_object(rule ? &rule->attributes : &(Text){""});
}

static size_t count_with(const Sim *sim, const FieldTable *table) {
    size_t count = 0;
    for (Cursor each = entities_with(sim->entities, table); cursor_next(&each);)
        count++;
    return count;
}

// Whether a player who is here is within that distance of the point.
static bool is_watched(const Sim *sim, Vec3 point, double distance) {
    bool watched = false;
    for (Cursor each = entities_with(sim->entities, &player_fields); cursor_next(&each);)
        watched = watched || (!entity_has(sim->entities, each.entity, &away_fields) &&
                              vec3_distance(items_position(sim, each.entity), point) < distance);
    return watched;
}

static Vec3 size_of(const Sim *sim, NameId archetype) {
    const Body *body = archetype_component(sim->content, archetype, &body_fields);
    return archetype_component(sim->content, archetype, &person_fields) ? sim->kind->person_size
           : body                                                       ? body->size
                                                                        : vec3(0.5, 0.5, 0.5);
}

// Only a square body can face any way without growing into a wall.
static EntityRef make(Sim *sim, NameId archetype, Vec3 position) {
    Vec3 size = size_of(sim, archetype);
    double yaw = size.x == size.z ? random_between(&sim->state.random, 0, 359) : 0;
    return sim_spawn(sim, archetype, (Place){position, yaw, 0}, NULL);
}

static bool suits(const Sim *sim, NameId archetype, const Spawning *rule, const Niche *spot) {
    if ((rule->blocks.count ? !name_list_has(&rule->blocks, spot->block) : spot->wet) ||
        is_watched(sim, spot->position, rule->distance_from_players_min) ||
        !is_watched(sim, spot->position, rule->distance_from_players_max) ||
        !spot_has_room(sim, spot->position, size_of(sim, archetype)))
        return false;
    int32_t light =
        spot_light(sim, vec3_add(spot->position, vec3(0, 0.5, 0)), rule->light_realtime);
    return light >= rule->light_min && light <= rule->light_max;
}

static int32_t count_around(const Sim *sim, NameId archetype, Vec3 point, double distance) {
    int32_t count = 0;
    for (Cursor each = entities_with(sim->entities, &spawning_fields); cursor_next(&each);)
        count += each.entity.slot->archetype == archetype && each.entity.slot->space_handle &&
                 vec3_distance(place_of(sim->entities, each.entity)->position, point) < distance;
    return count;
}

static void try_near(Sim *sim, NameId archetype, const Spawning *rule, Vec3 player) {
    Random *random = &sim->state.random;
    const Population *population = archetype_component(sim->content, archetype, &population_fields);
    population = population ? population : &population_defaults;
    double least = rule->distance_from_players_min, most = rule->distance_from_players_max;
    Vec3 way = yaw_direction(360 * random_real(random));
    Vec3 centre = vec3_add(player, vec3_scale(way, least + (most - least) * random_real(random)));
    centre.y += random_between(random, -HEIGHT_SCATTER, HEIGHT_SCATTER);
    int32_t room = population->limit - count_around(sim, archetype, player, most + STRAY_MARGIN),
            in_world = STRAY_LIMIT - (int32_t)count_with(sim, &stray_fields);
    for (int32_t i = 0; i < MIN(MIN(room, in_world), population->group); i++) {
        Niche spot;
        Vec3 point = vec3_add(centre, vec3_scale(spot_spiral(i), GROUP_REACH));
        if (spot_near(sim, vec3_cell(point), i ? GROUP_REACH : GROUND_REACH, &spot) &&
            suits(sim, archetype, rule, &spot)) {
            centre.y = spot.position.y;
            entity_flag(sim->entities, make(sim, archetype, spot.position), &stray_fields, true);
        } else if (!i) {
            return;
        }
    }
}

static void populate(Sim *sim) {
    for (NameId id = 1; id < names_count(&sim->content->names[KIND_ARCHETYPE]); id++) {
        const Spawning *rule = archetype_component(sim->content, id, &spawning_fields);
        if (!rule || (rule->world && rule->world != sim->state.kind))
            continue;
        for (Cursor each = entities_with(sim->entities, &player_fields); cursor_next(&each);)
            if (each.entity.slot->space_handle && random_real(&sim->state.random) < rule->chance)
                try_near(sim, id, rule, place_of(sim->entities, each.entity)->position);
    }
}

// What someone has picked up is theirs.
static void thin_out(Sim *sim) {
    Entities *entities = sim->entities;
    for (Cursor each = entities_with(entities, &stray_fields); cursor_next(&each);) {
        const Spawning *rule = spawning_of(entities, each.entity);
        if (!rule || inside_of(entities, each.entity))
            entity_flag(entities, each.entity, &stray_fields, false);
        else if (!is_watched(sim, place_of(entities, each.entity)->position,
                             rule->distance_from_players_max + STRAY_MARGIN))
            sim_remove(sim, each.entity.id);
    }
}

// A creature that moved far from everyone would have the land made for it again and again.
static void doze(Sim *sim, EntityRef creature, double distance) {
    bool dozing = !is_watched(sim, place_of(sim->entities, creature)->position, distance);
    if (dozing == mind_of(sim->entities, creature)->dozing)
        return;
    mind_edit(sim->entities, creature)->dozing = dozing;
    if (dozing)
        motion_drop(sim->entities, creature);
    else if (walker_of(sim->entities, creature) && creature.slot->space_handle)
        motion_add(sim->entities, creature);
    if (dozing)
        machine_tell(sim, creature, "doze");
}

static bool has_players_anywhere(const Sim *sim) {
    VEC_EACH (world, worlds_of(sim))
        if (entities_first((*world)->entities, &player_fields).slot)
            return true;
    return false;
}

// While every player is away the strays stay, so that a restart finds them where they were.
static void step(Sim *sim) {
    if (sim->state.tick % TICKS_PER_SECOND != SPAWNING_TICK || !has_players_anywhere(sim))
        return;
    if (is_watched(sim, vec3(0, 0, 0), INFINITY)) {
        thin_out(sim);
        populate(sim);
    }
    bool wild = sim->grid->land && count_with(sim, &player_fields);
    for (Cursor each = entities_with(sim->entities, &mind_fields); cursor_next(&each);) {
        double wakes = mind_of(sim->entities, each.entity)->wakes;
        if (wakes > 0 || wild)
            doze(sim, each.entity, wakes > 0 ? wakes : DOZING_DISTANCE);
    }
}

static void announce(Sim *sim, EntityRef entity) {
    if (spawning_of(sim->entities, entity))
        sim_emit(sim, &spawned_fields, &(Spawned){entity.id});
}

// Adds to the `count` that are found already, in wet places or in dry ones.
static int32_t find_places(const Sim *sim, const Summon *summon, bool wet, int32_t count,
                           Vec3 *places) {
    Vec3 size = size_of(sim, summon->archetype);
    // Wide enough that no two are in the same cells.
    double spacing = 1.5 * ceil(MAX(MAX(size.x, size.z), 1));
    for (int32_t i = 0; count < summon->count && i < TRIES_EACH * summon->count + SPARE_TRIES;
         i++) {
        Vec3 point = vec3_add(cell_middle(summon->cell), vec3_scale(spot_spiral(i), spacing));
        Niche spot;
        if (!spot_near(sim, vec3_cell(point), GROUND_REACH, &spot) || spot.wet != wet ||
            !spot_has_room(sim, spot.position, size))
            continue;
        bool is_free = true;
        for (int32_t other = 0; other < count; other++)
            is_free &= !box_meets(box_grow(box_standing(spot.position, size), -0.01),
                                  box_standing(places[other], size));
        if (is_free)
            places[count++] = spot.position;
    }
    return count;
}

static bool apply_summon(Sim *sim, const Summon *summon, EntityId *result, Error *error) {
    if (!summon->archetype)
        return error_set(error, "the archetype has no name");
    if (!sim_check_cell(sim, summon->cell, error))
        return false;
    if (archetype_component(sim->content, summon->archetype, &mind_fields) &&
        count_with(sim, &mind_fields) + (size_t)summon->count > MIND_LIMIT)
        return error_set(error, "that would make more than %d creatures", MIND_LIMIT);
    const Steer *steer = archetype_component(sim->content, summon->archetype, &steer_fields);
    bool wet = steer && steer->keeps == KEEPS_WATER;
    Vec3 places[SUMMON_LIMIT];
    int32_t count = find_places(sim, summon, wet, 0, places);
    count = find_places(sim, summon, !wet, count, places);
    if (count < summon->count)
        return error_set(error, "there is ground for %d of those around there, not %d", count,
                         summon->count);
    *result = sim->state.last_entity + 1;
    for (int32_t i = 0; i < count; i++)
        make(sim, summon->archetype, places[i]);
    return true;
}
DEFINE_COMMAND(Summon, summon, SUMMON_FIELDS, .count = 1);

const Family spawning_family = {
    .components =
        (const FieldTable *const[]){&spawning_fields, &population_fields, &stray_fields, NULL},
    .commands = (const CommandType *const[]){&summon_command, NULL},
    .spawned = announce,
    .step = step,
};
