#include "client/ears.h"

#include "audio/audio.h"
#include "client/looks.h"
#include "client/water/sonar.h"
#include "rules/water/water.h"
#include "world/collide.h"

// Only the loudest few hums and walkers are followed, and they are chosen anew every few frames.
enum { HEARD_LIMIT = 8, FRAMES_PER_SURVEY = 8 };
// In heights of a person.
#define STEP_LENGTH 1.3
#define TELEPORT_LENGTH 3.0
#define WADING_DEPTH 0.15
#define FOOTING_SLACK 0.1

typedef struct {
    Vec3 position;
    double walked; // since the last step
    bool placed, wet;
} Gait;

typedef struct {
    EntityId id;
    double gain;
    int walls;
    Gait gait;
} Heard;

typedef struct {
    Heard items[HEARD_LIMIT]; // the loudest first
    size_t count;
} Loudest;

struct Ears {
    const Content *content;
    Audio *audio;
    uint64_t frames;
    Loudest hums, walkers;
    Gait own_gait;
    NameId score;
    uint64_t pings; // of the sonar, when it was last listened for
};

// What one frame is heard from.
typedef struct {
    Audio *audio;
    const Connection *connection;
    const Sim *sim;
    Vec3 eye;
    bool deaf; // the eye is in vacuum
} Earshot;

Ears *ears_create(const Content *content) {
    Ears *ears = NEW(Ears);
    ears->content = content;
    ears->audio = audio_create(content);
    return ears;
}

void ears_destroy(Ears *ears) {
    if (ears)
        audio_destroy(ears->audio);
    free(ears);
}

// A shut door is a body that stops sight. It does not muffle its own sounds.
static int doors_between(const Earshot *earshot, Vec3 source) {
    const Sim *sim = earshot->sim;
    Vec3 eye = earshot->eye;
    double distance = vec3_distance(eye, source);
    if (distance == 0)
        return 0;
    Vec3 direction = vec3_scale(vec3_sub(source, eye), 1 / distance);
    Int3 from = vec3_cell(eye), to = vec3_cell(source);
    SpaceSearch search = space_within(&sim->space, (Cells){int3_min(from, to), int3_max(from, to)});
    int doors = 0;
    for (const Occupant *each; (each = space_next(&search));) {
        if (!each->solid || collide_ray_box(each->box, eye, direction) > distance ||
            box_meets(box_grow(each->box, COLLIDE_SKIN), (Box){source, source}))
            continue;
        const Body *body = body_of(sim->entities, sim_find(sim, each->id));
        doors += body && body->opaque;
    }
    return doors;
}

static int walls_between(const Earshot *earshot, Vec3 source) {
    int walls = hearing_walls(earshot->sim->grid, earshot->eye, source);
    walls += walls < WALL_LIMIT ? doors_between(earshot, source) : 0;
    return MIN(walls, WALL_LIMIT);
}

static bool in_vacuum(const Sim *sim, Vec3 point) {
    return hearing_in_vacuum(sim->grid, &sim->haze, sim->kind, point);
}

// As if there were no walls.
static double open_air_gain(const Earshot *earshot, NameId sound, Vec3 source) {
    if (!sound || earshot->deaf)
        return 0;
    double gain =
        hearing_gain(&earshot->sim->content->sounds[sound], vec3_distance(earshot->eye, source), 0);
    return gain > 0 && !in_vacuum(earshot->sim, source) ? gain : 0;
}

static void play_at(const Earshot *earshot, NameId sound, Vec3 source) {
    if (earshot->sim->content->sounds[sound].music)
        audio_play(earshot->audio, &(Playing){.sound = sound});
    else if (open_air_gain(earshot, sound, source) > 0)
        audio_play(earshot->audio, &(Playing){.sound = sound,
                                              .position = source,
                                              .walls = walls_between(earshot, source)});
}

// Where it is drawn. Fails if it is gone, or inside something.
static bool find_shown(const Earshot *earshot, EntityId id, Vec3 *position) {
    const Connection *connection = earshot->connection;
    const Place *place = place_of(earshot->sim->entities, sim_find(earshot->sim, id));
    if (place)
        *position =
            tracks_pose(&connection->tracks, id, connection_shown_tick(connection), place).position;
    return place;
}

static void offer(Loudest *loudest, const Earshot *earshot, EntityRef entity, NameId sound) {
    const Place *place = place_of(earshot->sim->entities, entity);
    double gain = place ? open_air_gain(earshot, sound, place->position) : 0;
    if (gain == 0 ||
        (loudest->count == HEARD_LIMIT && gain <= loudest->items[HEARD_LIMIT - 1].gain))
        return;
    loudest->count += loudest->count < HEARD_LIMIT;
    size_t at = loudest->count - 1;
    for (; at && loudest->items[at - 1].gain < gain; at--)
        loudest->items[at] = loudest->items[at - 1];
    loudest->items[at] = (Heard){.id = entity.id, .gain = gain};
}

static Loudest survey_hums(const Earshot *earshot) {
    Entities *entities = earshot->sim->entities;
    Loudest hums = {0};
    for (Cursor each = entities_with(entities, &hum_fields); cursor_next(&each);)
        if (!looks_unpowered(earshot->sim, each.entity))
            offer(&hums, earshot, each.entity, hum_of(entities, each.entity)->sound);
    Vec3 position;
    for (Heard *hum = hums.items; hum < hums.items + hums.count; hum++)
        if (find_shown(earshot, hum->id, &position))
            hum->walls = walls_between(earshot, position);
    return hums;
}

static Loudest survey_walkers(const Earshot *earshot, const Loudest *before) {
    Loudest walkers = {0};
    for (Cursor each = entities_with(earshot->sim->entities, &person_fields); cursor_next(&each);)
        if (each.entity.id != earshot->connection->self)
            offer(&walkers, earshot, each.entity, earshot->sim->kind->footstep);
    for (Heard *walker = walkers.items; walker < walkers.items + walkers.count; walker++)
        for (const Heard *known = before->items; known < before->items + before->count; known++)
            if (known->id == walker->id)
                walker->gait = known->gait;
    return walkers;
}

static void play_hum(const Earshot *earshot, const Heard *heard) {
    const Hum *hum = hum_of(earshot->sim->entities, sim_find(earshot->sim, heard->id));
    Playing playing = {.sound = hum ? hum->sound : 0, .walls = heard->walls, .loop = heard->id};
    if (find_shown(earshot, heard->id, &playing.position))
        audio_play(earshot->audio, &playing);
}

static NameId sound_called(const Content *content, const char *name) {
    NameId sound = 0;
    names_find(&content->names[KIND_SOUND], slice_of(name), &sound);
    return sound;
}

static bool has_footing(const Sim *sim, Vec3 foot) {
    Box box = box_standing(foot, sim->kind->person_size);
    double down = -FOOTING_SLACK * sim->kind->person_size.y;
    return collide_sweep(sim->grid, &box, AXIS_Y, down) != down;
}

static void walk_to(const Earshot *earshot, Gait *gait, Vec3 foot) {
    const Sim *sim = earshot->sim;
    const WorldKind *world = sim->kind;
    Vec3 moved = vec3_sub(foot, gait->position);
    double level = hypot(moved.x, moved.z), height = world->person_size.y;
    bool falling = fabs(moved.y) > level / 2;
    bool wet = water_at(sim, vec3_cell(vec3_add(foot, vec3(0, WADING_DEPTH * height, 0))));
    if (gait->placed && level < TELEPORT_LENGTH * height) {
        if (wet && !gait->wet)
            play_at(earshot, sound_called(sim->content, "land/splash"), foot);
        if (wet || (!falling && !sim->state.weightless && has_footing(sim, foot)))
            gait->walked += level;
    }
    gait->wet = wet;
    gait->position = foot;
    gait->placed = true;
    if (gait->walked >= STEP_LENGTH * height) {
        gait->walked = fmod(gait->walked, STEP_LENGTH * height);
        play_at(earshot, wet ? sound_called(sim->content, "land/swim") : world->footstep, foot);
    }
}

static void hear_water(Ears *ears, const Earshot *earshot) {
    NameId ambience = sound_called(ears->content, "water/ambience");
    if (ambience)
        audio_play(ears->audio, &(Playing){.sound = ambience, .in_head = true, .loop = UINT64_MAX});
    uint64_t pings = (uint64_t)sonar_pings(earshot->connection);
    if (pings == ears->pings + 1)
        ears_cue(ears, "water/ping");
    ears->pings = pings;
}

static void hear_world(Ears *ears, const Earshot *earshot) {
    const Connection *connection = earshot->connection;
    if (earshot->sim->kind->submerged)
        hear_water(ears, earshot);
    VEC_EACH (noise, &connection->noises)
        play_at(earshot, noise->sound, noise->position);
    if (ears->frames++ % FRAMES_PER_SURVEY == 0) {
        ears->hums = survey_hums(earshot);
        ears->walkers = survey_walkers(earshot, &ears->walkers);
    }
    for (size_t i = 0; i < ears->hums.count; i++)
        play_hum(earshot, &ears->hums.items[i]);
    Vec3 foot;
    for (size_t i = 0; i < ears->walkers.count; i++)
        if (find_shown(earshot, ears->walkers.items[i].id, &foot))
            walk_to(earshot, &ears->walkers.items[i].gait, foot);
    if (connection_ready(connection) && !connection->shut_in)
        walk_to(earshot, &ears->own_gait, prediction_position(&connection->prediction));
}

void ears_update(Ears *ears, Connection *connection, const Camera *camera, Volumes volumes) {
    const Sim *sim = connection ? connection->sim : NULL;
    audio_listen(ears->audio, sim ? (Listener){camera->eye, camera->yaw, camera->pitch,
                                               water_at(sim, vec3_cell(camera->eye))}
                                  : (Listener){0});
    if (sim && audio_state(ears->audio) == AUDIO_OPEN)
        hear_world(ears, &(Earshot){ears->audio, connection, sim, camera->eye,
                                    in_vacuum(sim, camera->eye)});
    if (connection)
        connection->noises.count = 0;
    NameId theme = !sim ? 0 : ears->score ? ears->score : sim->kind->music;
    audio_update(ears->audio, theme, volumes.all, volumes.music);
    ears->score = 0;
}

void ears_score(Ears *ears, NameId music) {
    if (ears)
        ears->score = music;
}

void ears_cue(Ears *ears, const char *sound) {
    Playing playing = {.sound = sound_called(ears->content, sound), .in_head = true};
    if (playing.sound)
        audio_play(ears->audio, &playing);
}
