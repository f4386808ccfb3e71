#include "rules/cinematics/stage.h"

#include "sim/machine.h"

// Of a thing's height, the share at which it is looked at.
#define LOOKED_AT 0.75
#define BARS_TICKS 12.0
// A heading is taken between two points of a path this share of it apart.
#define HEADING_SHARE 0.01

// The nearest to a point, and of those the one with the lowest number.
static EntityRef nearest_tagged(const Sim *sim, NameId tag, Vec3 point) {
    EntityRef nearest = {0};
    double least = INFINITY;
    for (Cursor each = entities_with(sim->entities, &place_fields); cursor_next(&each);) {
        if (!each.entity.slot->space_handle || !machine_has_tag(sim, each.entity, tag))
            continue;
        double distance = vec3_distance(place_of(sim->entities, each.entity)->position, point);
        nearest = distance < least ? each.entity : nearest;
        least = MIN(least, distance);
    }
    return nearest;
}

Mark stage_mark(const Sim *sim, EntityRef entity) {
    const Body *body = body_of(sim->entities, entity);
    return entity.slot ? (Mark){entity.id, *place_of(sim->entities, entity),
                                body ? body->size.y * LOOKED_AT : 0}
                       : (Mark){0};
}

void stage_find_tracks(Stage *stage, const Sim *sim) {
    for (size_t i = 0; i < stage->cinematic->tracks.count; i++)
        lines_find(sim, slice_of(stage->cinematic->tracks.items[i].bytes), &stage->tracks[i]);
}

static Vec3 point_of(const Stage *stage, Vec3 point) {
    Vec3 ahead = yaw_direction(stage->origin.yaw);
    return vec3_add(stage->origin.position, vec3(ahead.x * point.z - ahead.z * point.x, point.y,
                                                 ahead.z * point.z + ahead.x * point.x));
}

void stage_set(Stage *stage, const Sim *sim, NameId cinematic, EntityRef source,
               EntityRef watcher) {
    const Cinematic *own = stage->cinematic = &sim->content->cinematics[cinematic];
    Mark origin = stage_mark(sim, source.slot ? source : watcher);
    EntityRef named = own->billing.origin
                          ? nearest_tagged(sim, own->billing.origin, origin.place.position)
                          : (EntityRef){0};
    stage->origin = named.slot ? *place_of(sim->entities, named) : origin.place;
    for (uint32_t role = 0; role < ROLE_LIMIT; role++) {
        NameId tag = own->roles[role].tag;
        stage->marks[role] =
            stage_mark(sim, role == ROLE_SOURCE    ? source
                            : role == ROLE_WATCHER ? watcher
                            : tag ? nearest_tagged(sim, tag, stage->origin.position)
                                  : (EntityRef){0});
        const Body *body =
            archetype_component(sim->content, own->roles[role].stand_in.archetype, &body_fields);
        if (own->roles[role].stand_in.archetype)
            stage->marks[role].middle =
                (body ? body->size.y : sim->kind->person_size.y) * LOOKED_AT;
    }
    stage_find_tracks(stage, sim);
}

static double share_of(const Beat *beat, double tick) {
    return tick >= beat->begins + beat->ticks ? 1 : MAX(0, tick - beat->begins) / beat->ticks;
}

static double eased(double share) {
    return share * share * (3 - 2 * share);
}

// The line that a beat follows from `start`, which may be put in `room`. It has no points if the
// beat goes nowhere, or the map lacks its line.
static const MapLine *path_of(const Stage *stage, const Beat *beat, Place start, MapLine *room) {
    if (beat->track)
        return &stage->tracks[beat->track - 1];
    room->count = 0;
    if (beat->continues)
        room->points[room->count++] = start;
    for (uint32_t i = 0; i < beat->point_count; i++)
        room->points[room->count++] =
            (Place){point_of(stage, beat->points[i]), start.yaw, start.pitch};
    return room;
}

static void turn_to(Place *place, Vec3 point, bool pitches) {
    Vec3 way = vec3_sub(point, place->position);
    if (way.x != 0 || way.z != 0)
        place->yaw = direction_yaw(way);
    if (pitches && vec3_dot(way, way) > 0)
        place->pitch = direction_pitch(way);
}

static Place first_place(const Stage *stage, uint32_t role) {
    const StandIn *stand_in = &stage->cinematic->roles[role].stand_in;
    if (stand_in->archetype)
        return (Place){point_of(stage, stand_in->at), yaw_normal(stage->origin.yaw + stand_in->yaw),
                       0};
    return stage->marks[role].entity ? stage->marks[role].place : stage->origin;
}

// It faces the way that it goes.
static void travel(const Stage *stage, const Beat *beat, double tick, Stance *stance) {
    MapLine room;
    const MapLine *path = path_of(stage, beat, stance->place, &room);
    if (!path->count)
        return;
    double share = share_of(beat, tick), behind = MIN(share, 1 - HEADING_SHARE);
    stance->place.position = lines_sample(path, behind).position;
    turn_to(&stance->place, lines_sample(path, behind + HEADING_SHARE).position, false);
    stance->place.position = lines_sample(path, share).position;
    stance->moving = share < 1 && path->count > 1;
}

// Those who look at each other would never be placed, so looks are followed only as far as this.
static Vec3 position_of(const Stage *stage, uint32_t role, double tick) {
    Stance stance = {.place = first_place(stage, role)};
    VEC_EACH (beat, &stage->cinematic->beats)
        if (beat->role == role && beat->begins <= tick)
            travel(stage, beat, tick, &stance);
    return stance.place.position;
}

// What a beat that looks at something sees.
static Vec3 sight_of(const Stage *stage, const Beat *beat, double tick) {
    return beat->look ? vec3_add(position_of(stage, beat->look, tick),
                                 vec3(0, stage->marks[beat->look].middle, 0))
                      : point_of(stage, beat->look_at);
}

Stance stage_stance(const Stage *stage, uint32_t role, double tick) {
    Stance stance = {.place = first_place(stage, role),
                     .visible = !stage->cinematic->roles[role].stand_in.hidden};
    VEC_EACH (beat, &stage->cinematic->beats) {
        if (beat->role != role || beat->begins > tick)
            continue;
        travel(stage, beat, tick, &stance);
        if (beat_looks(beat))
            turn_to(&stance.place, sight_of(stage, beat, MIN(tick, beat->begins + beat->ticks)),
                    false);
        stance.directed |= beat_moves(beat) || beat_looks(beat);
        stance.visible = beat->visible ? beat->visible == SWITCH_ON : stance.visible;
        stance.animation = beat->animation.bytes[0] ? &beat->animation : stance.animation;
    }
    return stance;
}

// Where a shot has got to from `start`. One that stays where it is pans to what it looks at.
static Place shoot(const Stage *stage, const Beat *beat, Place start, double share, double tick) {
    MapLine room;
    const MapLine *path = path_of(stage, beat, start, &room);
    Place eye = path->count ? lines_sample(path, eased(share)) : start;
    if (!beat_looks(beat))
        return eye;
    Place aimed = eye;
    turn_to(&aimed, sight_of(stage, beat, tick), true);
    if (path->count && !beat->continues)
        return aimed;
    double turned = eased(MIN(1, 2 * share));
    eye.yaw = yaw_normal(eye.yaw + (yaw_normal(aimed.yaw - eye.yaw + 180) - 180) * turned);
    eye.pitch += (aimed.pitch - eye.pitch) * turned;
    return eye;
}

bool stage_camera(const Stage *stage, double tick, bool calm, Place *eye) {
    const Beat *shot = NULL;
    Place start = first_place(stage, ROLE_WATCHER);
    start.position.y += stage->marks[ROLE_WATCHER].middle;
    VEC_EACH (beat, &stage->cinematic->beats) {
        if (!beat->camera || beat->begins > tick)
            continue;
        if (shot)
            start = shoot(stage, shot, start, share_of(shot, beat->begins), beat->begins);
        shot = beat;
    }
    if (!shot)
        return false;
    tick = calm ? shot->begins + shot->ticks / 2.0 : tick;
    *eye = shoot(stage, shot, start, share_of(shot, tick), tick);
    return true;
}

double cinematic_darkness(const Cinematic *cinematic, double tick) {
    const Beat *last = NULL;
    VEC_EACH (beat, &cinematic->beats)
        // Before the first, it is as that one starts.
        if (beat->fade && (!last || beat->begins <= tick))
            last = beat;
    double share = last ? share_of(last, tick) : 0;
    return last && last->fade == FADE_IN ? 1 - share : share;
}

double cinematic_letterbox(const Cinematic *cinematic, double tick) {
    double since = 0;
    bool on = cinematic->takes_camera;
    VEC_EACH (beat, &cinematic->beats) {
        if (beat->letterbox && beat->begins <= tick && on != (beat->letterbox == SWITCH_ON)) {
            on = !on;
            since = beat->begins;
        }
    }
    double share = CLAMP((tick - since) / BARS_TICKS, 0, 1);
    return on ? share : since > 0 ? 1 - share : 0;
}

const Beat *cinematic_words(const Cinematic *cinematic, double tick) {
    const Beat *last = NULL;
    VEC_EACH (beat, &cinematic->beats)
        if (beat->utterance.say.bytes[0] && beat->begins <= tick)
            last = beat;
    return last && tick < last->begins + last->ticks ? last : NULL;
}

NameId cinematic_music(const Cinematic *cinematic, double tick) {
    NameId music = 0;
    VEC_EACH (beat, &cinematic->beats)
        music = beat->music && beat->begins <= tick ? beat->music : music;
    return music;
}
