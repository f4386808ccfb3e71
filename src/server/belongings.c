#include "server/belongings.h"

#include "rules/health/health.h"

#include <xxhash.h>

// Bags of bags could hold far more than a screen can show, or than should be listed every tick.
enum { LISTED_BYTES_LIMIT = 32 << 10 };

void belongings_free(Belongings *belongings) {
    VEC_FREE(&belongings->messages);
    VEC_FREE(&belongings->title);
}

static Belonging describe(Belongings *belongings, const Sim *sim, EntityRef entity) {
    const Item *item = item_of(sim->entities, entity);
    const Look *look = look_of(sim->entities, entity);
    const Container *container = container_of(sim->entities, entity);
    const Inside *inside = inside_of(sim->entities, entity);
    Belonging belonging = {inside->holder,
                           inside->slot,
                           entity.id,
                           entity.slot->archetype,
                           look ? look->sprite : 0,
                           {""},
                           item->amount,
                           item->wear,
                           container ? container->slots : 0,
                           item->modifiers};
    Buffer *title = &belongings->title;
    title->count = 0;
    buffer_append(title, sim_title(sim, entity), strlen(sim_title(sim, entity)));
    for (uint32_t i = 0; i < item->modifiers.count; i++)
        buffer_print(title, ", %s",
                     content_name(sim->content, KIND_MODIFIER, item->modifiers.items[i]));
    if (title->count)
        memcpy(belonging.title.bytes, title->items,
               MIN(title->count, sizeof belonging.title.bytes - 1));
    return belonging;
}

// A holder's own slots come before anything deeper.
static void list(Belongings *belongings, const Sim *sim, EntityRef holder) {
    const Container *container = container_of(sim->entities, holder);
    EntityRef bags[SLOT_LIMIT];
    size_t bag_count = 0;
    for (int32_t slot = 0;
         container && slot < container->slots && belongings->messages.count < LISTED_BYTES_LIMIT;
         slot++) {
        EntityRef entity = items_in_slot(sim, holder.id, slot);
        if (!item_of(sim->entities, entity))
            continue;
        message_put(&belongings->messages,
                    &(Message){MESSAGE_BELONGING, .belonging = describe(belongings, sim, entity)});
        if (container_of(sim->entities, entity))
            bags[bag_count++] = entity;
    }
    for (size_t i = 0; i < bag_count; i++)
        list(belongings, sim, bags[i]);
}

void belongings_serve(Belongings *belongings, const Sim *sim, EntityRef player, Link *link) {
    const Inside *inside = inside_of(sim->entities, player);
    if (belongings->told && !belongings->due && !inside)
        return;
    belongings->due = inside != NULL;
    Buffer *messages = &belongings->messages;
    messages->count = 0;
    Carrying carrying = {.shut_in = inside ? inside->holder : 0};
    const Work *work = inside ? work_of(sim->entities, player) : NULL;
    if (work)
        carrying = (Carrying){inside->holder, work->label, work->began, work->ends, false};
    carrying.dead = inside && health_dead(sim, player);
    message_put(messages, &(Message){MESSAGE_CARRYING, .carrying = carrying});
    list(belongings, sim, player);
    uint64_t hash = XXH3_64bits(messages->items, messages->count);
    if (hash != belongings->told)
        link_put_bytes(link, buffer_slice(messages));
    belongings->told = hash;
}
