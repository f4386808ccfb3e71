#include "server/news.h"

#include "net/delta.h"
#include "net/haze_codec.h"
#include "sim/bodiless.h"
#include "sim/landmark.h"
#include "world/grid_codec.h"

// However varied its cells, this many layers of a chunk fit in a frame.
enum { LAYERS_PER_MESSAGE = 8 };
// For all clients together, so that a crowd's arrival does not hold up the tick.
enum { PLANS_PER_TICK = 4 };

void news_start(News *news, Sim *sim) {
    *news = (News){.sim = sim, .crowd.sim = sim, .sightlines = NEW(Sightlines)};
    grid_watch(sim->grid, WATCH_NETWORK);
    entities_watch(sim->entities, WATCH_NETWORK);
    sim->haze.watched = true;
}

static void free_told(Told *told) {
    if (!told)
        return;
    VEC_FREE(&told->whole);
    VEC_FREE(&told->copy);
    free(told);
}

void news_free(News *news) {
    news->sim->haze.watched = false;
    TABLE_EACH (entry, &news->told)
        free_told(entry->pointer);
    VEC_EACH (region, &news->regions) {
        VEC_FREE(&region->departures);
        VEC_FREE(&region->cells);
        VEC_FREE(&region->changes);
    }
    crowd_free(&news->crowd);
    restless_free(&news->restless);
    sightlines_free(news->sightlines);
    free(news->sightlines);
    table_free(&news->holders);
    table_free(&news->restocked);
    table_free(&news->told);
    table_free(&news->indices);
    table_free(&news->landmarks);
    VEC_FREE(&news->regions);
    VEC_FREE(&news->copy);
    VEC_FREE(&news->bytes);
    VEC_FREE(&news->change);
}

static RegionNews *region_for(News *news, Int3 at) {
    uint64_t known = table_number(&news->indices, int3_key(at));
    if (known)
        return &news->regions.items[known - 1];
    if (news->count == news->regions.count)
        VEC_PUSH(&news->regions, (RegionNews){0});
    RegionNews *region = &news->regions.items[news->count++];
    region->at = at;
    region->departures.count = region->cells.count = region->changes.count = 0;
    table_set_number(&news->indices, int3_key(at), news->count);
    return region;
}

static bool is_landmark(const News *news, EntityId id) {
    return table_number(&news->landmarks, key_of(id));
}

static Int3 region_of(const News *news, const EntityCopy *copy) {
    if (is_landmark(news, copy->id))
        return LANDMARK_REGION;
    CopyCursor each = copy_components(&news->sim->content->schema, copy);
    while (copy_next(&each) && each.schema->components[each.component] != &place_fields)
        continue;
    return int3_shift(vec3_cell(((const Place *)each.values)->position), CHUNK_BITS);
}

// Its slice holds until the next one is made.
static Message entity_message(News *news, const EntityCopy *before, const EntityCopy *now) {
    news->bytes.count = 0;
    delta_encode(news->sim->content, before, now, &news->bytes);
    return (Message){MESSAGE_ENTITY, .entity_news = {now->id, before ? 0 : now->archetype,
                                                     buffer_slice(&news->bytes),
                                                     !before && is_landmark(news, now->id)}};
}

// The same goes for this one.
static Message haze_message(News *news, Int3 layer, const HazeMarks *before) {
    news->bytes.count = 0;
    haze_encode(&news->sim->haze, layer, before, &news->bytes);
    return (Message){MESSAGE_HAZE, .haze_news = {layer_origin(layer), buffer_slice(&news->bytes)}};
}

static void gather_haze(News *news) {
    Haze *haze = &news->sim->haze;
    VEC_EACH (change, &haze->changes) {
        Message message = haze_message(news, change->layer, &change->before);
        Int3 at = int3_shift(layer_origin(change->layer), CHUNK_BITS);
        message_put(&region_for(news, at)->changes, &message);
    }
    haze->changes.count = 0;
}

// When one makes room, those that were over the limit are looked at again.
static void list_landmark(News *news, EntityRef entity, bool present) {
    Entities *entities = news->sim->entities;
    if (present && entity_has(entities, entity, &landmark_fields)) {
        if (news->landmarks.count < LANDMARK_LIMIT)
            table_set_number(&news->landmarks, key_of(entity.id), true);
    } else if (is_landmark(news, entity.id)) {
        if (news->landmarks.count == LANDMARK_LIMIT)
            for (Cursor each = entities_with(entities, &landmark_fields); cursor_next(&each);)
                entities_mark(entities, WATCH_NETWORK, each.entity.id);
        table_remove(&news->landmarks, key_of(entity.id));
    }
}

static bool is_watching(const Sim *sim, EntityRef entity) {
    return entity_has(sim->entities, entity, &bodiless_fields) &&
           !entity_has(sim->entities, entity, &away_fields);
}

static void restock(News *news, EntityId holder) {
    while (holder && !table_number(&news->restocked, key_of(holder))) {
        table_set_number(&news->restocked, key_of(holder), true);
        const Inside *inside = inside_of(news->sim->entities, sim_find(news->sim, holder));
        holder = inside ? inside->holder : 0;
    }
}

static void gather_inside(News *news, EntityRef entity) {
    const Inside *inside = inside_of(news->sim->entities, entity);
    restock(news, table_number(&news->holders, key_of(entity.id)));
    if (inside && inside->holder) {
        restock(news, inside->holder);
        table_set_number(&news->holders, key_of(entity.id), inside->holder);
    } else {
        table_remove(&news->holders, key_of(entity.id));
    }
}

// `before` is NULL if its region's clients do not know it.
static void put_change(News *news, const EntityCopy *before, const EntityCopy *now) {
    Message message = entity_message(news, before, now);
    Buffer *change = &news->change;
    change->count = 0;
    if (before && !is_landmark(news, now->id))
        restless_put_change(&news->restless, news->sim, before, now, &news->bytes, change);
    else if (!before || message.entity_news.delta.size)
        message_put(change, &message);
    if (change->count)
        buffer_append(&region_for(news, region_of(news, now))->changes, change->items,
                      change->count);
}

static void gather_entity(News *news, EntityId id) {
    EntityRef entity = sim_find(news->sim, id);
    Told *told = table_pointer(&news->told, key_of(id));
    const EntityCopy *before = told ? copies_next(&told->copy, NULL) : NULL;
    news->copy.count = 0;
    bool watches = is_watching(news->sim, entity);
    const EntityCopy *now = watches || (entity.slot && entity.slot->space_handle)
                                ? entity_copy(news->sim->entities, id, &news->copy)
                                : NULL;
    Int3 was = before ? region_of(news, before) : int3(0, 0, 0);
    list_landmark(news, entity, now && !watches);
    gather_inside(news, entity);
    sightlines_note(news->sightlines, news->sim, entity);
    bool walks = now && !is_landmark(news, id) && people_include(news->sim, entity);
    crowd_note(&news->crowd, entity, walks ? now : NULL);
    now = walks ? NULL : now;
    bool stays = before && now && int3_equal(was, region_of(news, now));
    if (before && !stays) {
        restless_forget(&news->restless, id);
        message_put(&region_for(news, was)->departures,
                    &(Message){MESSAGE_GONE, .entity_news = {.entity = id}});
    }
    if (!now) {
        table_remove(&news->told, key_of(id));
        free_told(told);
        return;
    }
    put_change(news, stays ? before : NULL, now);
    if (!told)
        table_set_pointer(&news->told, key_of(id), told = NEW(Told));
    told->whole.count = told->copy.count = 0;
    buffer_append(&told->copy, now, now->size);
}

void news_gather(News *news) {
    news->count = 0;
    news->crowd.tick++;
    news->sightlines->grid = news->sim->grid;
    news->plans_left = PLANS_PER_TICK;
    table_clear(&news->indices);
    table_clear(&news->restocked);
    for (Cells cells; grid_take_change(news->sim->grid, WATCH_NETWORK, &cells);) {
        news->bytes.count = 0;
        grid_encode(news->sim->grid, cells, &news->bytes);
        message_put(&region_for(news, int3_shift(cells.min, CHUNK_BITS))->cells,
                    &(Message){MESSAGE_CELLS, .words = {buffer_slice(&news->bytes)}});
    }
    gather_haze(news);
    restless_advance(&news->restless, news->sim);
    for (EntityId id = 0; entities_take_change(news->sim->entities, WATCH_NETWORK, &id);)
        gather_entity(news, id);
    restless_remind(&news->restless, news->sim);
}

void news_send_cells(News *news, Int3 at, Link *link) {
    const Sim *sim = news->sim;
    const Chunk *chunk = grid_loaded(sim->grid, at);
    for (int y = 0; chunk && chunk->touched && y < CHUNK_SIDE; y += LAYERS_PER_MESSAGE) {
        Cells slab = chunk_cells(at);
        slab.min.y += y;
        slab.max.y = slab.min.y + LAYERS_PER_MESSAGE - 1;
        news->bytes.count = 0;
        // Where there is a height, a client keeps the cells that it had, so emptiness is told too.
        if (grid_encode(sim->grid, slab, &news->bytes) ||
            (sim->state.height && slab.min.y <= sim->state.height))
            link_put(link, &(Message){MESSAGE_CELLS, .words = {buffer_slice(&news->bytes)}});
    }
}

static void send_entity(News *news, EntityId id, Link *link) {
    Told *told = table_pointer(&news->told, key_of(id));
    if (!told)
        return;
    if (!told->whole.count) {
        Message message = entity_message(news, NULL, copies_next(&told->copy, NULL));
        message_put(&told->whole, &message);
    }
    link_put_bytes(link, buffer_slice(&told->whole));
}

void news_send_region(News *news, Int3 at, Link *link) {
    if (int3_equal(at, LANDMARK_REGION)) {
        TABLE_EACH (entry, &news->landmarks)
            send_entity(news, entry->key.low, link);
        return;
    }
    for (int y = 0; y < CHUNK_SIDE; y++) {
        Message message =
            haze_message(news, int3(at.x, at.y * CHUNK_SIDE + y, at.z), &(HazeMarks){0});
        if (message.haze_news.marks.size)
            link_put(link, &message);
    }
    SpaceSearch search = space_within(&news->sim->space, chunk_cells(at));
    for (const Occupant *occupant; (occupant = space_next(&search));)
        if (!is_landmark(news, occupant->id))
            send_entity(news, occupant->id, link);
}
