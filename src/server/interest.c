#include "server/interest.h"

typedef enum { REGION_UNKNOWN, REGION_NEW, REGION_STALE, REGION_FRESH } Knowledge;

// Looking through an empty chunk sends nothing but still takes time.
enum { REGIONS_PER_TICK = 128 };

void interest_free(Interest *interest) {
    glimpses_free(&interest->glimpses);
    table_free(&interest->regions);
    VEC_FREE(&interest->owed);
    table_free(&interest->plan);
    VEC_FREE(&interest->unplanned);
    VEC_FREE(&interest->scratch);
}

static Knowledge knowledge_of(const Interest *interest, Int3 at) {
    return (Knowledge)table_number(&interest->regions, int3_key(at));
}

static void owe(Interest *interest, Int3 at, Knowledge knowledge) {
    table_set_number(&interest->regions, int3_key(at), knowledge);
    VEC_PUSH(&interest->owed, (Owed){.at = at});
    interest->sorted = false;
}

static void owe_plan(Interest *interest, Int3 at) {
    if (table_number(&interest->plan, int3_key(at)) == REGION_STALE)
        return;
    table_set_number(&interest->plan, int3_key(at), REGION_STALE);
    VEC_PUSH(&interest->unplanned, at);
}

static void start(Interest *interest, const Sim *sim) {
    owe(interest, LANDMARK_REGION, REGION_NEW);
    if (sim->state.height)
        TABLE_EACH (entry, &sim->grid->chunks)
            owe_plan(interest, int3_from_key(entry->key));
}

static bool is_kept(Cells kept, Int3 at) {
    return cells_contain(kept, at) || int3_equal(at, LANDMARK_REGION);
}

Cells interest_chunks(const Sim *sim, Int3 centre) {
    Cells chunks = cells_around(centre, sim->grid->land ? LAND_INTEREST_RADIUS : INTEREST_RADIUS);
    chunks.min.y = centre.y - INTEREST_RADIUS;
    chunks.max.y = centre.y + INTEREST_RADIUS;
    return chunks;
}

static void move_centre(Interest *interest, const Sim *sim, Int3 centre, Link *link) {
    if (!interest->started)
        start(interest, sim);
    interest->started = true;
    interest->centre = centre;
    // Chunks are kept a little further than they are sent, so that pacing a border sends nothing.
    Cells wanted = interest_chunks(sim, centre), kept = cells_grow(wanted, 1);
    interest->scratch.count = 0;
    TABLE_EACH (entry, &interest->regions)
        if (!is_kept(kept, int3_from_key(entry->key)))
            VEC_PUSH(&interest->scratch, int3_from_key(entry->key));
    VEC_EACH (at, &interest->scratch) {
        if (knowledge_of(interest, *at) != REGION_NEW)
            link_put(link, &(Message){MESSAGE_FORGET, .region = {*at}});
        table_remove(&interest->regions, int3_key(*at));
    }
    size_t still_owed = 0;
    VEC_EACH (owed, &interest->owed)
        if (is_kept(kept, owed->at))
            interest->owed.items[still_owed++] = *owed;
    interest->owed.count = still_owed;
    interest->sorted = false;

    if (sim->state.height) {
        wanted.min.y = MAX(wanted.min.y, MIN(centre.y, 0));
        wanted.max.y = MIN(wanted.max.y, MAX(centre.y, (sim->state.height - 1) >> CHUNK_BITS));
    }
    BOX_EACH (at, wanted)
        if (knowledge_of(interest, at) == REGION_UNKNOWN)
            owe(interest, at, REGION_NEW);
}

// Gives up on the chunks whose news will not fit, the far ones first.
static void keep_to_budget(Interest *interest, const News *news, size_t queued) {
    Cells near = cells_around(interest->centre, 1);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < news->count; i++) {
            const RegionNews *region = &news->regions.items[i];
            if (cells_contain(near, region->at) != (pass == 0) ||
                knowledge_of(interest, region->at) != REGION_FRESH)
                continue;
            size_t size = region->departures.count + region->cells.count + region->changes.count;
            if (queued + size <= BACKLOG_BUDGET)
                queued += size;
            else
                owe(interest, region->at, REGION_STALE);
        }
    }
}

static int farthest_first(const void *first, const void *second) {
    return ((const Owed *)second)->distance - ((const Owed *)first)->distance;
}

static void pay_debts(Interest *interest, News *news, Link *link) {
    if (!interest->sorted) {
        VEC_EACH (owed, &interest->owed) {
            // Landmarks come after the chunks that touch the player's own.
            Int3 apart = int3_equal(owed->at, LANDMARK_REGION)
                             ? int3(2, 0, 0)
                             : int3_sub(owed->at, interest->centre);
            owed->distance = apart.x * apart.x + apart.y * apart.y + apart.z * apart.z;
        }
        VEC_SORT(&interest->owed, farthest_first);
        interest->sorted = true;
    }
    for (int sent = 0;
         interest->owed.count && sent < REGIONS_PER_TICK && link_backlog(link) < BACKLOG_BUDGET / 2;
         sent++) {
        Int3 at = interest->owed.items[--interest->owed.count].at;
        if (knowledge_of(interest, at) == REGION_STALE)
            link_put(link, &(Message){MESSAGE_FORGET, .region = {at}});
        if (!int3_equal(at, LANDMARK_REGION) &&
            table_number(&interest->plan, int3_key(at)) != REGION_FRESH)
            news_send_cells(news, at, link);
        news_send_region(news, at, link);
        table_set_number(&interest->regions, int3_key(at), REGION_FRESH);
        if (table_number(&interest->plan, int3_key(at)))
            table_set_number(&interest->plan, int3_key(at), REGION_FRESH);
    }
}

static void serve_plan(Interest *interest, News *news, Link *link) {
    for (size_t i = 0; i < news->count; i++) {
        const RegionNews *region = &news->regions.items[i];
        if (!region->cells.count)
            continue;
        if (knowledge_of(interest, region->at) == REGION_FRESH)
            table_set_number(&interest->plan, int3_key(region->at), REGION_FRESH);
        else if (table_number(&interest->plan, int3_key(region->at)) == REGION_FRESH &&
                 link_backlog(link) + region->cells.count < BACKLOG_BUDGET / 2)
            link_put_bytes(link, buffer_slice(&region->cells));
        else
            owe_plan(interest, region->at);
    }
    while (interest->unplanned.count && !interest->owed.count && news->plans_left &&
           link_backlog(link) < BACKLOG_BUDGET / 8) {
        Int3 at = interest->unplanned.items[--interest->unplanned.count];
        if (table_number(&interest->plan, int3_key(at)) == REGION_FRESH)
            continue;
        news->plans_left--;
        news_send_cells(news, at, link);
        table_set_number(&interest->plan, int3_key(at), REGION_FRESH);
    }
}

static void serve_stirs(const Interest *interest, const News *news, Vec3 viewer, Link *link) {
    const Restless *restless = &news->restless;
    VEC_EACH (stir, &restless->stirs)
        if (restless_is_due(restless, stir, viewer) && link_backlog(link) < BACKLOG_BUDGET / 2 &&
            knowledge_of(interest, int3_shift(vec3_cell(stir->position), CHUNK_BITS)) ==
                REGION_FRESH)
            link_put_bytes(link, (Slice){restless->messages.items + stir->start, stir->size});
}

void interest_serve(Interest *interest, News *news, EntityRef player, Link *link) {
    Int3 centre = int3_shift(sim_cell(news->sim, player), CHUNK_BITS);
    bool has_room = link_backlog(link) < BACKLOG_BUDGET;
    glimpses_forget_gone(&interest->glimpses, news, player, link);
    if (!interest->started || !int3_equal(centre, interest->centre))
        move_centre(interest, news->sim, centre, link);
    keep_to_budget(interest, news, link_backlog(link));
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < news->count; i++) {
            const RegionNews *region = &news->regions.items[i];
            if (knowledge_of(interest, region->at) != REGION_FRESH)
                continue;
            link_put_bytes(link, buffer_slice(pass ? &region->cells : &region->departures));
            if (pass)
                link_put_bytes(link, buffer_slice(&region->changes));
        }
    }
    if (has_room)
        glimpses_serve(&interest->glimpses, news, player, link);
    serve_stirs(interest, news, place_of(news->sim->entities, player)->position, link);
    pay_debts(interest, news, link);
    if (news->sim->state.height)
        serve_plan(interest, news, link);
}
