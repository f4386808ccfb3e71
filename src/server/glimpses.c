#include "server/glimpses.h"

#include "rules/cinematics/cinematics.h"
#include "rules/ghosts/vigil.h"
#include "server/interest.h"
#include "sim/bodiless.h"

#include <xxhash.h>

enum {
    TICKS_BETWEEN_LOOKS = 4,
    TICKS_TAKEN_AS_SEEN = 9, // since they last were
    TICKS_KEPT = 20,         // so that someone behind a pillar is not sent afresh
    TICKS_TO_REST = 10,      // after which their place is told exactly
    MOVES_PER_TICK = 12,     // what `crowding` aims at
};
// In any crowd, those within arm's reach move at every tick.
#define MOST_CROWDING 0.6
#define LEAST_CROWDING 0.002
#define CROWDING_GAIN 1.05
// Whoever is this near may be bumped into as a door opens.
#define TOUCHING 1.5

void glimpses_free(Glimpses *glimpses) {
    VEC_FREE(&glimpses->known);
    VEC_FREE(&glimpses->indices);
    VEC_FREE(&glimpses->records);
    *glimpses = (Glimpses){0};
}

static bool is_time_to_look(const Crowd *crowd, EntityRef player) {
    return (crowd->tick + player.id) % TICKS_BETWEEN_LOOKS == 0;
}

void glimpses_forget_gone(Glimpses *glimpses, const News *news, EntityRef player, Link *link) {
    const Crowd *crowd = &news->crowd;
    bool bodiless = entity_has(news->sim->entities, player, &bodiless_fields),
         changed = glimpses->viewer != player.id || glimpses->bodiless != bodiless;
    if (!changed && crowd->thinned != crowd->tick && !is_time_to_look(crowd, player))
        return;
    for (size_t i = glimpses->known.count; i--;) {
        Glimpse *glimpse = &glimpses->known.items[i];
        const Member *member = &crowd->members.items[glimpse->number];
        if (member->turn == glimpse->turn && crowd->tick - glimpse->seen <= TICKS_KEPT &&
            (bodiless || !member->bodiless))
            continue;
        if (glimpse->told)
            link_put(link, &(Message){MESSAGE_GONE, .entity_news = {.entity = glimpse->id}});
        uint32_t number = glimpse->number;
        *glimpse = glimpses->known.items[--glimpses->known.count];
        glimpse->numbered = false;
        glimpses->indices.items[glimpse->number] = (uint32_t)i + 1;
        glimpses->indices.items[number] = 0;
    }
    glimpses->bodiless = bodiless;
    glimpses->viewer = changed ? 0 : player.id;
}

typedef struct {
    EntityId id;
    Vec3 eye, facing;
    Box range;
    bool sees_all;
} Viewer;

static Viewer viewer_of(const Sim *sim, EntityRef player) {
    const Place *place = place_of(sim->entities, player);
    Int3 centre = int3_shift(vec3_cell(place->position), CHUNK_BITS);
    Cells chunks = interest_chunks(sim, centre);
    // A cinematic's camera goes where it likes.
    return (Viewer){player.id, vec3_add(place->position, vec3(0, sim->kind->eye, 0)),
                    look_direction(place->yaw, 0),
                    box_of_cells((Cells){chunk_origin(chunks.min), chunk_cells(chunks.max).max}),
                    entity_has(sim->entities, player, &bodiless_fields) ||
                        spellbound_of(sim->entities, player)};
}

static bool is_in_range(const Viewer *viewer, Vec3 position) {
    bool within = true;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        within &= position.on[axis] >= viewer->range.min.on[axis] &&
                  position.on[axis] < viewer->range.max.on[axis];
    return within;
}

static bool sees(const Glimpses *glimpses, News *news, const Viewer *viewer, const Member *member) {
    Vec3 foot = member->place.position, way = vec3_sub(foot, viewer->eye);
    if (member->bodiless)
        return glimpses->bodiless &&
               !entity_has(news->sim->entities, sim_find(news->sim, member->id), &unseen_fields);
    return is_in_range(viewer, foot) &&
           (viewer->sees_all || !member->is_person || member->id == viewer->id ||
            vec3_dot(way, way) < TOUCHING * TOUCHING ||
            sightlines_see(news->sightlines, foot, member->height));
}

static void sight(Glimpses *glimpses, const Crowd *crowd, uint32_t number) {
    const Member *member = &crowd->members.items[number];
    uint32_t *index = &glimpses->indices.items[number];
    if (!*index) {
        VEC_PUSH(&glimpses->known,
                 (Glimpse){.id = member->id, .number = number, .turn = member->turn});
        *index = (uint32_t)glimpses->known.count;
    }
    glimpses->known.items[*index - 1].seen = crowd->tick;
}

static void look_around(Glimpses *glimpses, News *news, const Viewer *viewer, EntityRef player) {
    const Crowd *crowd = &news->crowd;
    const Motion *motion = motion_of(news->sim->entities, player);
    sightlines_stand(news->sightlines, viewer->eye, motion ? motion->velocity : vec3(0, 0, 0));
    for (uint32_t number = 0; number < crowd->members.count; number++) {
        const Member *member = &crowd->members.items[number];
        uint32_t index = glimpses->indices.items[number];
        bool lately =
            index && crowd->tick - glimpses->known.items[index - 1].seen < TICKS_TAKEN_AS_SEEN;
        if (member->id && !lately && sees(glimpses, news, viewer, member))
            sight(glimpses, crowd, number);
    }
}

static uint32_t period_of(const Glimpses *glimpses, const Viewer *viewer, const Member *member) {
    Vec3 way = vec3_sub(member->place.position, viewer->eye);
    double ticks = sqrt(vec3_dot(way, way)) * glimpses->crowding;
    return (uint32_t)MIN(1 + (vec3_dot(way, viewer->facing) < 0 ? 2 * ticks : ticks),
                         LONGEST_PERIOD);
}

static void note_told(Glimpse *glimpse, const Crowd *crowd, bool exact) {
    glimpse->told = crowd->tick;
    glimpse->known = crowd->members.items[glimpse->number].place.position;
    glimpse->exact = exact;
}

// A client knows few of all the people, so their numbers among those are shorter to send.
static void put_move(Glimpses *glimpses, Glimpse *glimpse, RoughPlace place) {
    uint32_t number = (uint32_t)(glimpse - glimpses->known.items);
    if (!glimpse->numbered)
        people_put(&glimpses->records, &(PeopleRecord){.number = number, .entity = glimpse->id});
    glimpse->numbered = true;
    people_put(&glimpses->records, &(PeopleRecord){number, 0, place, glimpse->period});
}

// Returns whether it was by a move.
static bool tell_place(Glimpses *glimpses, Crowd *crowd, const Viewer *viewer, Glimpse *glimpse,
                       Link *link) {
    Member *member = &crowd->members.items[glimpse->number];
    bool moved = member->moved > glimpse->told;
    if (!moved && (glimpse->exact || crowd->tick - member->moved < TICKS_TO_REST))
        return false;
    if (member->id == viewer->id && glimpses->knows_own_place && member->drifted <= glimpse->told) {
        note_told(glimpse, crowd, true);
        return false;
    }
    bool exact = !moved || member->id == viewer->id;
    if (!exact && crowd->tick - glimpse->told < glimpse->period)
        return false;
    exact |= vec3_distance(member->place.position, glimpse->known) > 0.4 * PEOPLE_SPAN;
    glimpse->period = exact ? 1 : period_of(glimpses, viewer, member);
    note_told(glimpse, crowd, exact);
    if (glimpse->exact)
        link_put_bytes(link, crowd_exact(crowd, member));
    else
        put_move(glimpses, glimpse, member->rough);
    return !glimpse->exact;
}

// Returns whether the client knows them, so that it may be told of their place.
static bool tell_changes(Crowd *crowd, Glimpse *glimpse, Link *link) {
    Member *member = &crowd->members.items[glimpse->number];
    bool missed = member->version - glimpse->version > (member->altered == crowd->tick),
         afresh = !glimpse->told || missed;
    if (afresh && link_backlog(link) >= BACKLOG_BUDGET)
        return false;
    if (afresh) {
        link_put_bytes(link, crowd_whole(crowd, member));
        note_told(glimpse, crowd, true);
    } else if (member->version != glimpse->version) {
        link_put_bytes(link, buffer_slice(&member->changes));
    }
    glimpse->version = member->version;
    return true;
}

static void tell_own_parts(Glimpses *glimpses, Crowd *crowd, uint32_t number, Link *link) {
    const Glimpse *glimpse = &glimpses->known.items[glimpses->indices.items[number] - 1];
    if (!glimpse->told)
        return;
    Slice message = crowd_own(crowd, &crowd->members.items[number]);
    uint64_t hash = XXH3_64bits_withSeed(message.bytes, message.size, glimpse->turn);
    if (hash != glimpses->own_told)
        link_put_bytes(link, message);
    glimpses->own_told = hash;
}

void glimpses_serve(Glimpses *glimpses, News *news, EntityRef player, Link *link) {
    Crowd *crowd = &news->crowd;
    Viewer viewer = viewer_of(news->sim, player);
    while (glimpses->indices.count < crowd->members.count)
        VEC_PUSH(&glimpses->indices, 0);
    uint64_t own = table_number(&crowd->numbers, key_of(player.id));
    if (own)
        sight(glimpses, crowd, (uint32_t)own - 1);
    if (!glimpses->viewer || is_time_to_look(crowd, player))
        look_around(glimpses, news, &viewer, player);
    glimpses->viewer = player.id;
    glimpses->records.count = 0;
    uint32_t moves = 0;
    VEC_EACH (glimpse, &glimpses->known)
        moves += tell_changes(crowd, glimpse, link) &&
                 tell_place(glimpses, crowd, &viewer, glimpse, link);
    if (own)
        tell_own_parts(glimpses, crowd, (uint32_t)own - 1, link);
    if (glimpses->records.count)
        link_put(link, &(Message){MESSAGE_PEOPLE, .words = {buffer_slice(&glimpses->records)}});
    double gain = moves > MOVES_PER_TICK ? CROWDING_GAIN : 1 / CROWDING_GAIN;
    glimpses->crowding = CLAMP(glimpses->crowding * gain, LEAST_CROWDING, MOST_CROWDING);
}
