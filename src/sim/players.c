#include "sim/players.h"

#include "sim/aim.h"
#include "sim/events.h"
#include "sim/piloting.h"
#include "sim/worlds.h"
#include "world/land.h"

#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

#define HOST_NAME "Host"

// Flying, as a multiple of walking.
#define FLIGHT_PACE 6.0
// How far from a spawn point a new player may be put when all of them are taken.
enum { CROWD_RADIUS = 12 };
// New players stay together: spawn points further than this from the first are not used.
#define ARRIVALS_RADIUS 24.0
// One who would fall further than this gets a raft to stand on.
#define LONGEST_DROP 256.0
enum { RAFT_RADIUS = 3 };

DEFINE_FIELDS(Reception, reception, RECEPTION_FIELDS, .body = 0);

static Key key_of_player(Slice key) {
    XXH128_hash_t hash = XXH3_128bits(key.bytes, key.size);
    return (Key){hash.low64, hash.high64};
}

void players_index(Sim *sim, EntityRef entity) {
    const Player *player = player_of(sim->entities, entity);
    if (player && player->key.bytes[0])
        table_set_number(&sim->players, key_of_player(slice_of(player->key.bytes)), entity.id);
}

EntityRef players_body(const Sim *sim, Slice key) {
    EntityRef entity = sim_find(sim, table_number(&sim->players, key_of_player(key)));
    return player_of(sim->entities, entity) ? entity : (EntityRef){0};
}

Sim *players_world(const Sim *any, Slice key) {
    VEC_EACH (each, worlds_of(any))
        if (players_body(*each, key).slot)
            return *each;
    return worlds_first(any);
}

// Such as a chair, which stops nobody.
static bool is_in_the_face(const Sim *sim, const Occupant *other) {
    const Look *look = look_of(sim->entities, sim_find(sim, other->id));
    return look && look->shape == SHAPE_BILLBOARD;
}

static bool is_free(const Sim *sim, Vec3 foot) {
    Box box = box_standing(foot, sim->kind->person_size);
    if (grid_any_solid(sim->grid, box_cells(box_grow(box, -0.01))))
        return false;
    SpaceSearch search = space_near(&sim->space, box);
    for (const Occupant *other; (other = space_next(&search));)
        if ((other->solid || is_in_the_face(sim, other)) && box_meets(other->box, box))
            return false;
    return true;
}

// Looks for a free spot on the floor that can be seen from the spawn point.
static Vec3 make_way(const Sim *sim, Vec3 point) {
    Vec3 eye = sim_eye_over(sim, point);
    for (int radius = 1; radius <= CROWD_RADIUS; radius++) {
        Cells ring = {int3(-radius, 0, -radius), int3(radius, 0, radius)};
        BOX_EACH (step, ring) {
            Vec3 foot = vec3_add(point, vec3_of(step));
            double distance = vec3_distance(foot, point);
            if (MAX(abs(step.x), abs(step.z)) == radius && is_free(sim, foot) &&
                grid_solid(sim->grid, int3_step(vec3_cell(foot), FACE_BOTTOM)) &&
                !collide_ray(sim->grid, eye, vec3_scale(vec3_of(step), 1 / distance), distance,
                             &(RayHit){0}))
                return foot;
        }
    }
    return point;
}

Place players_spawn_place(Sim *sim) {
    Place place = {.position =
                       cell_foot(sim->grid->land ? land_spawn(sim->grid->land) : int3(0, 1, 0))};
    bool any = false, chosen = false;
    NameId tag = content_find(sim->content, KIND_TAG, "spawn_point");
    for (Cursor each = entities_with(sim->entities, &place_fields); cursor_next(&each);) {
        if (chosen ||
            !archetype_has_tag(&sim->content->archetypes[each.entity.slot->archetype], tag))
            continue;
        const Place *point = place_of(sim->entities, each.entity);
        if (any && vec3_distance(point->position, place.position) > ARRIVALS_RADIUS)
            continue;
        chosen = is_free(sim, point->position);
        if (chosen || !any)
            place = *point;
        any = true;
    }
    if (!is_free(sim, place.position))
        place.position = make_way(sim, place.position);
    return place;
}

bool players_check_name(Slice name, Error *error) {
    if (!text_is_printable(name) || text_length(name) > NAME_LENGTH_LIMIT)
        return error_set(error, "a name is at most %d printable characters", NAME_LENGTH_LIMIT);
    return true;
}

// Nobody can pass for the host or for another player, even one who is away.
void players_rename(Sim *sim, EntityRef entity, Slice wanted) {
    Names taken = {0};
    names_add(&taken, slice_of(HOST_NAME));
    VEC_EACH (world, worlds_of(sim))
        for (Cursor each = entities_with((*world)->entities, &player_fields); cursor_next(&each);)
            if (each.entity.id != entity.id)
                names_add(&taken, slice_of(sim_title(*world, each.entity)));
    Label label = {0};
    snprintf(label.name.bytes, sizeof label.name.bytes, "%.*s", SLICE_PRINT(wanted));
    for (int number = 2; names_find(&taken, slice_of(label.name.bytes), &(NameId){0}); number++)
        snprintf(label.name.bytes, sizeof label.name.bytes, "%.*s %d", SLICE_PRINT(wanted), number);
    *label_add(sim->entities, entity) = label;
    names_free(&taken);
}

static void build_raft(Sim *sim, Int3 middle) {
    Cells raft = cells_around(middle, RAFT_RADIUS);
    raft.min.y = raft.max.y = middle.y;
    BOX_EACH (cell, raft)
        if (!grid_get(sim->grid, PLANE_BLOCK, cell) && sim_check_cell(sim, cell, &(Error){""}))
            grid_set(sim->grid, PLANE_BLOCK, cell, (CellValue)sim->kind->raft);
}

Place players_welcome_place(Sim *sim) {
    Place place = players_spawn_place(sim);
    if (!sim->state.height && !sim->grid->land &&
        !collide_ray(sim->grid, vec3_add(place.position, vec3(0, 0.5, 0)), vec3(0, -1, 0),
                     LONGEST_DROP, &(RayHit){0}))
        build_raft(sim, int3_step(vec3_cell(place.position), FACE_BOTTOM));
    return place;
}

EntityRef players_make_body(Sim *sim, EntityId id, Player player) {
    const Reception *reception =
        reception_of(sim->entities, entities_first(sim->entities, &reception_fields));
    NameId archetype = reception && reception->body ? reception->body : sim->kind->player;
    EntityRef entity = sim_spawn_as(sim, id, archetype, players_welcome_place(sim), NULL);
    *player_add(sim->entities, entity) = player;
    players_index(sim, entity);
    size_t players = 0;
    VEC_EACH (world, worlds_of(sim))
        for (Cursor each = entities_with((*world)->entities, &player_fields); cursor_next(&each);)
            players += each.entity.id <= id;
    if (sim->kind->outfits.count && archetype == sim->kind->player)
        look_add(sim->entities, entity)->sprite =
            sim->kind->outfits.items[(players - 1) % sim->kind->outfits.count];
    return entity;
}

void players_start_again(Sim *sim, EntityRef entity) {
    Player player = *player_of(sim->entities, entity);
    const Label *named = label_of(sim->entities, entity);
    Label label = named ? *named : (Label){0};
    sim_remove(sim, entity.id);
    *label_add(sim->entities, players_make_body(sim, entity.id, player)) = label;
}

void players_move_into(Sim *sim, EntityRef from, EntityRef to) {
    Player player = *player_of(sim->entities, from);
    player_drop(sim->entities, from);
    *player_add(sim->entities, to) = player;
    players_index(sim, to);
}

// One that a ghost has taken over keeps its own name.
static bool is_npc(const Sim *sim, EntityRef entity) {
    return archetype_is(sim->content, entity.slot->archetype, "npc");
}

static bool apply_join(Sim *sim, const Join *join, EntityId *result, Error *error) {
    Player player;
    Slice name = text_trim(join->name);
    if (!text_set(&player.key, join->key, error) || !players_check_name(name, error))
        return false;
    EntityRef entity = players_body(sim, join->key);
    if (!entity.slot && !sim->kind->player)
        return error_set(error, "this world has no \"player\" archetype");
    if (!entity.slot)
        entity = players_make_body(sim, ++sim->state.last_entity, player);
    if ((name.size && !is_npc(sim, entity)) || !label_of(sim->entities, entity))
        players_rename(sim, entity, name.size ? name : slice_of("Crew"));
    entity_flag(sim->entities, entity, &away_fields, false);
    if (!inside_of(sim->entities, entity))
        motion_add(sim->entities, entity);
    sim_reindex(sim, entity);
    sim_emit(sim, &presence_fields, &(Presence){slice_of(sim_title(sim, entity)), true});
    *result = entity.id;
    return true;
}
DEFINE_COMMAND(Join, join, JOIN_FIELDS, .key = {"", 0});

static bool apply_leave(Sim *sim, const Leave *leave, EntityId *result, Error *error) {
    EntityRef entity;
    if (!sim_require(sim, leave->entity, &entity, error))
        return false;
    entity_flag(sim->entities, entity, &away_fields, true);
    motion_drop(sim->entities, entity);
    sim_reindex(sim, entity);
    sim_emit(sim, &presence_fields, &(Presence){slice_of(sim_title(sim, entity)), false});
    *result = entity.id;
    return true;
}
DEFINE_COMMAND(Leave, leave, LEAVE_FIELDS, .entity = 0);

Wish walk_wish(const Sim *sim, EntityRef entity, const Walk *walk) {
    const Walker *walker = walker_of(sim->entities, entity);
    double effort = sqrt(walk->forward * walk->forward + walk->right * walk->right);
    double speed = (walker ? walker->speed : 0) * (walk->run ? sim->kind->run : sim->kind->walk);
    speed *= walker && walker->flies ? FLIGHT_PACE : 1;
    Vec3 ahead = vec3_scale(yaw_direction(walk->yaw), speed / MAX(effort, 1));
    Vec3 aside = vec3(-ahead.z * walk->right, 0, ahead.x * walk->right);
    Vec3 free = vec3_add(
        vec3_scale(look_direction(walk->yaw, walk->pitch), speed / MAX(effort, 1) * walk->forward),
        aside);
    free.y = CLAMP(free.y + walk->rise * speed, -speed, speed);
    return (Wish){vec3_add(vec3_scale(ahead, walk->forward), aside), free,
                  walk->rise > 0 && speed > 0};
}

static bool require_with(const Sim *sim, EntityId id, const FieldTable *table, EntityRef *entity,
                         Error *error) {
    return sim_require(sim, id, entity, error) &&
           (entity_has(sim->entities, *entity, table) ||
            error_set(error, "entity %" PRIu64 " has no %s", id, table->name));
}

static bool apply_walk(Sim *sim, const Walk *walk, EntityId *result, Error *error) {
    EntityRef entity;
    if (!require_with(sim, walk->entity, &walker_fields, &entity, error))
        return false;
    *result = entity.id;
    if (piloting_craft(sim, entity).slot) {
        piloting_walk(sim, entity, walk);
        return true;
    }
    if (inside_of(sim->entities, entity))
        return error_set(error, "entity %" PRIu64 " is shut in", entity.id);
    Place *place = place_edit(sim->entities, entity);
    place->yaw = walk->yaw;
    place->pitch = walk->pitch;
    motion_add(sim->entities, entity)->steered = STEERED_TICKS;
    walking_move(sim, entity, walk_wish(sim, entity, walk));
    return true;
}
DEFINE_COMMAND(Walk, walk, WALK_FIELDS, .entity = 0);

static bool apply_torch(Sim *sim, const SwitchTorch *torch, EntityId *result, Error *error) {
    EntityRef entity;
    EntityRef craft = piloting_craft(sim, sim_find(sim, torch->entity));
    if (!require_with(sim, craft.slot ? craft.id : torch->entity, &light_fields, &entity, error))
        return false;
    Light *light = light_edit(sim->entities, entity);
    light->on = !light->on;
    *result = entity.id;
    return true;
}
DEFINE_COMMAND(SwitchTorch, torch, TORCH_FIELDS, .entity = 0);

bool players_check_line(Slice text, Error *error) {
    return (text.size && text_is_printable(text) && text_length(text) <= CHAT_LENGTH_LIMIT) ||
           error_set(error, "a chat line is 1 to %d printable characters", CHAT_LENGTH_LIMIT);
}

static bool apply_say(Sim *sim, const Say *say, EntityId *result, Error *error) {
    EntityRef entity = {0};
    if (say->entity && !sim_require(sim, say->entity, &entity, error))
        return false;
    Slice text = text_trim(say->text);
    if (!players_check_line(text, error))
        return false;
    sim_emit(sim, &said_fields,
             &(Said){slice_of(entity.slot ? sim_title(sim, entity) : HOST_NAME),
                     text,
                     say->entity,
                     {"", 0}});
    *result = say->entity;
    return true;
}
DEFINE_COMMAND(Say, say, SAY_FIELDS, .entity = 0);
