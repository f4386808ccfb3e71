// Systems must meet entities in the same order before and after a save, so each store is kept in
// the order of its owners. Dropping leaves a hole and adding appends; both are tidied later.
#include "sim/entities.h"

static int compare_ids(const void *first, const void *second) {
    EntityId a = *(const EntityId *)first, b = *(const EntityId *)second;
    return (a > b) - (a < b);
}

void entity_ids_sort(EntityIds *ids) {
    VEC_SORT(ids, compare_ids);
}

Entities *entities_create(const Schema *schema) {
    Entities *entities = NEW(Entities);
    entities->store_count = schema->component_count;
    for (ComponentId component = 0; component < schema->component_count; component++) {
        const FieldTable *table = entities->stores[component].table = schema->components[component];
        size_t at = entities_table_slot(table);
        while (entities->by_table[at].table)
            at = (at + 1) % TABLE_SLOTS;
        entities->by_table[at].table = table;
        entities->by_table[at].component = component;
    }
    return entities;
}

static void free_page(const Entities *entities, EntityPage *page) {
    for (ComponentId component = 0; component < entities->store_count; component++)
        free(page->rows[component]);
    free(page);
}

void entities_destroy(Entities *entities) {
    if (!entities)
        return;
    TABLE_EACH (entry, &entities->pages)
        free_page(entities, entry->pointer);
    table_free(&entities->pages);
    for (ComponentId component = 0; component < entities->store_count; component++) {
        VEC_FREE(&entities->stores[component].owners);
        free(entities->stores[component].rows);
    }
    for (Watcher watcher = 0; watcher < WATCH_COUNT; watcher++)
        VEC_FREE(&entities->changes[watcher]);
    free(entities);
}

void entity_list_change(Entities *entities, EntityRef entity) {
    for (unsigned missing = entities->watched & ~(unsigned)entity.slot->marks; missing;
         missing &= missing - 1)
        VEC_PUSH(&entities->changes[__builtin_ctz(missing)], entity.id);
    entity.slot->marks = entities->watched;
}

static void release_if_empty(Entities *entities, EntityPage *page) {
    if (!page || page->alive || page == entities->newest)
        return;
    table_remove(&entities->pages, key_of(page->number));
    free_page(entities, page);
}

void entity_create(Entities *entities, EntityId id, NameId archetype) {
    EntityPage *page = entities_page(entities, id);
    if (!page) {
        EntityPage *before = entities->newest;
        page = entities->newest = NEW(EntityPage);
        page->number = id >> PAGE_BITS;
        table_set_pointer(&entities->pages, key_of(page->number), page);
        release_if_empty(entities, before);
    }
    EntityRef entity = {id, &page->slots[id % PAGE_SLOTS]};
    assert(id && !entity.slot->alive);
    *entity.slot = (EntitySlot){.archetype = archetype, .alive = true};
    page->alive++;
    entities->count++;
    entity_list_change(entities, entity);
}

static void drop_row(Store *store, size_t row) {
    if (row + 1 == store->owners.count && !store->cursors) {
        store->owners.count--;
        store->ordered = MIN(store->ordered, row);
    } else {
        store->owners.items[row] = 0;
        store->dropped++;
    }
}

void entity_destroy(Entities *entities, EntityId id) {
    EntityRef entity = entity_find(entities, id);
    if (!entity.slot)
        return;
    for (ComponentId component = 0; set_take(&entity.slot->has, &component);)
        drop_row(&entities->stores[component],
                 entity_page(entity)->rows[component][id % PAGE_SLOTS]);
    entity_list_change(entities, entity);
    entity.slot->alive = false;
    entity_page(entity)->alive--;
    entities->count--;
    release_if_empty(entities, entity_page(entity));
}

typedef struct {
    EntityId owner;
    size_t row;
} Straggler;

static int compare_stragglers(const void *first, const void *second) {
    const Straggler *a = first, *b = second;
    return (a->owner > b->owner) - (a->owner < b->owner);
}

static void place_row(Entities *entities, Store *store, size_t row, EntityId owner,
                      const char *bytes) {
    store->owners.items[row] = owner;
    memmove(store->rows + row * store->table->size, bytes, store->table->size);
    EntityRef entity = entity_find(entities, owner);
    assert(entity.slot);
    entity_page(entity)->rows[store - entities->stores][owner % PAGE_SLOTS] = (uint32_t)row;
}

// Closes the holes in the ordered part, then merges the rest into it from the back.
static void tidy(Entities *entities, Store *store) {
    size_t size = store->table->size, kept = 0;
    const EntityId *owners = store->owners.items;
    VEC(Straggler) rest = {0};
    for (size_t row = store->ordered; row < store->owners.count; row++)
        if (owners[row])
            VEC_PUSH(&rest, (Straggler){owners[row], row - store->ordered});
    VEC_SORT(&rest, compare_stragglers);
    char *rest_rows = memory_copy(store->rows + store->ordered * size,
                                  (store->owners.count - store->ordered) * size);
    for (size_t row = 0; row < store->ordered; row++) {
        if (owners[row] && kept != row)
            place_row(entities, store, kept++, owners[row], store->rows + row * size);
        else
            kept += owners[row] != 0;
    }
    store->ordered = store->owners.count = kept + rest.count;
    while (rest.count) {
        Straggler last = rest.items[rest.count - 1];
        size_t row = kept + rest.count - 1;
        if (kept && owners[kept - 1] > last.owner) {
            kept--;
            place_row(entities, store, row, owners[kept], store->rows + kept * size);
        } else {
            rest.count--;
            place_row(entities, store, row, last.owner, rest_rows + last.row * size);
        }
    }
    store->highest = store->ordered ? owners[store->ordered - 1] : 0;
    store->dropped = 0;
    free(rest_rows);
    VEC_FREE(&rest);
}

static void make_room(Entities *entities, Store *store) {
    if (store->dropped > store->owners.count / 4 && !store->cursors) {
        tidy(entities, store);
        return;
    }
    VEC_RESERVE(&store->owners, 1);
    store->rows = memory_resize(store->rows, store->owners.capacity, store->table->size);
}

void *component_add(Entities *entities, EntityRef entity, ComponentId component) {
    assert(entity.slot);
    void *existing = component_write(entities, entity, component);
    if (existing)
        return existing;
    Store *store = &entities->stores[component];
    if (store->owners.count == store->owners.capacity)
        make_room(entities, store);
    size_t row = store->owners.count++;
    store->owners.items[row] = entity.id;
    if (store->ordered == row && entity.id >= store->highest) {
        store->ordered++;
        store->highest = entity.id;
    }
    if (!entity_page(entity)->rows[component])
        entity_page(entity)->rows[component] = memory_resize(NULL, PAGE_SLOTS, sizeof(uint32_t));
    entity_page(entity)->rows[component][entity.id % PAGE_SLOTS] = (uint32_t)row;
    set_flip(&entity.slot->has, component);
    if (entities->watched & ~entity.slot->marks)
        entity_list_change(entities, entity);
    return memcpy(store->rows + row * store->table->size, store->table->defaults,
                  store->table->size);
}

void component_drop(Entities *entities, EntityRef entity, ComponentId component) {
    if (!component_write(entities, entity, component))
        return;
    drop_row(&entities->stores[component],
             entity_page(entity)->rows[component][entity.id % PAGE_SLOTS]);
    set_flip(&entity.slot->has, component);
}

void entity_flag(Entities *entities, EntityRef entity, const FieldTable *table, bool on) {
    if (on)
        component_add(entities, entity, entities_component(entities, table));
    else
        component_drop(entities, entity, entities_component(entities, table));
}

Cursor entities_with(Entities *entities, const FieldTable *table) {
    Store *store = &entities->stores[entities_component(entities, table)];
    bool disordered = store->ordered < store->owners.count;
    assert(!(disordered && store->cursors)); // a visit inside another, after adding to the store
    if (!store->cursors && (disordered || store->dropped > store->owners.count / 4))
        tidy(entities, store);
    store->cursors++;
    return (Cursor){.entities = entities, .store = store, .end = store->owners.count};
}

EntityRef entities_first(Entities *entities, const FieldTable *table) {
    Cursor each = entities_with(entities, table);
    if (!cursor_next(&each))
        return (EntityRef){0};
    each.store->cursors--;
    return each.entity;
}

void entities_watch(Entities *entities, Watcher watcher) {
    entities->watched |= (uint8_t)(1U << watcher);
    TABLE_EACH (entry, &entities->pages) {
        const EntityPage *page = entry->pointer;
        for (EntityId slot = 0; slot < PAGE_SLOTS; slot++)
            if (page->slots[slot].alive)
                entities_mark(entities, watcher, page->number << PAGE_BITS | slot);
    }
}

void entities_mark(Entities *entities, Watcher watcher, EntityId id) {
    EntitySlot *slot = entity_find(entities, id).slot;
    if (!slot || !(slot->marks >> watcher & 1))
        VEC_PUSH(&entities->changes[watcher], id);
    if (slot)
        slot->marks |= (uint8_t)(1U << watcher);
}

bool entities_take_change(Entities *entities, Watcher watcher, EntityId *id) {
    EntityIds *changes = &entities->changes[watcher];
    if (!changes->count)
        return false;
    *id = changes->items[--changes->count];
    EntitySlot *slot = entity_find(entities, *id).slot;
    if (slot)
        slot->marks &= (uint8_t) ~(1U << watcher);
    return true;
}
