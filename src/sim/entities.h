// sim/entities.h: entities and the dense arrays of their components.
// A number is never used twice, so it is its own generation: a stale one simply finds nothing.
// A pointer to a component holds until that kind of component is next added to any entity.
#pragma once
#include "world/grid.h"

#include <assert.h>

enum { PAGE_BITS = 8, PAGE_SLOTS = 1 << PAGE_BITS, TABLE_SLOTS = 4 * COMPONENT_LIMIT };

typedef struct {
    uint64_t words[COMPONENT_LIMIT / 64];
} ComponentSet;

static inline bool set_has(ComponentSet set, ComponentId component) {
    return set.words[component / 64] >> component % 64 & 1;
}

static inline void set_flip(ComponentSet *set, ComponentId component) {
    set->words[component / 64] ^= (uint64_t)1 << component % 64;
}

// Takes out its lowest member. Returns false if it is empty.
static inline bool set_take(ComponentSet *set, ComponentId *component) {
    for (uint32_t i = 0; i < COUNT_OF(set->words); i++) {
        if (set->words[i]) {
            *component = 64 * i + (ComponentId)__builtin_ctzll(set->words[i]);
            set->words[i] &= set->words[i] - 1;
            return true;
        }
    }
    return false;
}

typedef struct {
    ComponentSet has;
    NameId archetype;
    uint32_t space_handle;
    uint8_t marks; // the watchers that already have it in their list
    bool alive;
} EntitySlot;

// The entities whose numbers differ only in their low bits.
typedef struct {
    EntitySlot slots[PAGE_SLOTS];
    uint32_t *rows[COMPONENT_LIMIT]; // where each one's component is in its store
    uint64_t number;
    uint32_t alive;
} EntityPage;

typedef struct {
    const FieldTable *table;
    VEC(EntityId) owners; // 0 where a component was dropped
    char *rows;
    size_t dropped;
    size_t ordered;   // this many rows at the start are in the order of their owners
    EntityId highest; // no owner among those is higher
    int cursors;
} Store;

typedef VEC(EntityId) EntityIds;
void entity_ids_sort(EntityIds *ids);

typedef struct {
    Store stores[COMPONENT_LIMIT];
    uint32_t store_count;
    struct {
        const FieldTable *table;
        ComponentId component;
    } by_table[TABLE_SLOTS];
    Table pages;
    EntityPage *newest; // kept when empty, since the next entity will need it
    size_t count;
    uint8_t watched;
    EntityIds changes[WATCH_COUNT];
} Entities;

Entities *entities_create(const Schema *schema);
void entities_destroy(Entities *entities);

// `id` must not be in use.
void entity_create(Entities *entities, EntityId id, NameId archetype);
void entity_destroy(Entities *entities, EntityId id);

// An entity that has been looked up. It holds until that entity is destroyed.
typedef struct {
    EntityId id;
    EntitySlot *slot; // NULL if there is no such entity
} EntityRef;

static inline EntityPage *entities_page(const Entities *entities, EntityId id) {
    return entities->newest && entities->newest->number == id >> PAGE_BITS
               ? entities->newest
               : table_pointer(&entities->pages, key_of(id >> PAGE_BITS));
}

static inline EntityRef entity_find(const Entities *entities, EntityId id) {
    EntityPage *page = entities_page(entities, id);
    EntitySlot *slot = page ? &page->slots[id % PAGE_SLOTS] : NULL;
    return (EntityRef){id, slot && slot->alive ? slot : NULL};
}

// Worked out, and not kept in the reference, so that a reference fits in two registers.
static inline EntityPage *entity_page(EntityRef entity) {
    return (EntityPage *)(entity.slot - entity.id % PAGE_SLOTS);
}

static inline size_t entities_table_slot(const FieldTable *table) {
    return (uintptr_t)table / sizeof(FieldTable) % TABLE_SLOTS;
}

// The table must be in the schema.
static inline ComponentId entities_component(const Entities *entities, const FieldTable *table) {
    size_t at = entities_table_slot(table);
    while (entities->by_table[at].table != table)
        at = (at + 1) % TABLE_SLOTS;
    return entities->by_table[at].component;
}

static inline const void *component_read(const Entities *entities, EntityRef entity,
                                         ComponentId component) {
    if (!entity.slot || !set_has(entity.slot->has, component))
        return NULL;
    const Store *store = &entities->stores[component];
    return store->rows + (size_t)entity_page(entity)->rows[component][entity.id % PAGE_SLOTS] *
                             store->table->size;
}

void entity_list_change(Entities *entities, EntityRef entity);

static inline void *component_write(Entities *entities, EntityRef entity, ComponentId component) {
    void *row = (void *)component_read(entities, entity, component);
    if (row && entities->watched & ~entity.slot->marks)
        entity_list_change(entities, entity);
    return row;
}

// For writing: the one it has, or else a new one with its defaults. The entity must exist.
__attribute__((returns_nonnull)) void *component_add(Entities *entities, EntityRef entity,
                                                     ComponentId component);
void component_drop(Entities *entities, EntityRef entity, ComponentId component);

// Declares a component's struct and table, with typed functions: for `place`, place_of to read,
// place_edit to write, place_add and place_drop.
// NOLINTBEGIN(bugprone-macro-parentheses): `Type` is a type.
#define DECLARE_COMPONENT(Type, label, FIELDS) \
    DECLARE_FIELDS(Type, label, FIELDS);       \
    COMPONENT_FUNCTIONS(Type, label)
#define COMPONENT_FUNCTIONS(Type, label)                                                         \
    static inline const Type *label##_of(const Entities *entities, EntityRef entity) {           \
        return component_read(entities, entity, entities_component(entities, &label##_fields));  \
    }                                                                                            \
    static inline Type *label##_edit(Entities *entities, EntityRef entity) {                     \
        return component_write(entities, entity, entities_component(entities, &label##_fields)); \
    }                                                                                            \
    static inline Type *label##_add(Entities *entities, EntityRef entity) {                      \
        return component_add(entities, entity, entities_component(entities, &label##_fields));   \
    }                                                                                            \
    static inline void label##_drop(Entities *entities, EntityRef entity) {                      \
        component_drop(entities, entity, entities_component(entities, &label##_fields));         \
    }                                                                                            \
    extern const FieldTable label##_fields
// NOLINTEND(bugprone-macro-parentheses)

static inline bool entity_has(const Entities *entities, EntityRef entity, const FieldTable *table) {
    return entity.slot && set_has(entity.slot->has, entities_component(entities, table));
}

// Adds or drops a component that says something by being there.
void entity_flag(Entities *entities, EntityRef entity, const FieldTable *table, bool on);

// Visits, in the order of their numbers, the entities that had a component when the visit began
// and have kept it. Anything may be added or removed meanwhile. Always run it to its end:
//   for (Cursor each = entities_with(entities, &place_fields); cursor_next(&each);) ...
typedef struct {
    Entities *entities;
    Store *store;
    size_t next, end;
    EntityRef entity;
} Cursor;

Cursor entities_with(Entities *entities, const FieldTable *table);

static inline bool cursor_next(Cursor *cursor) {
    while (cursor->next < cursor->end) {
        EntityId id = cursor->store->owners.items[cursor->next++];
        if (id) {
            cursor->entity = entity_find(cursor->entities, id);
            assert(cursor->entity.slot);
            return true;
        }
    }
    cursor->store->cursors--;
    return false;
}

// The one with the lowest number that has a component. Its slot is NULL if none does.
EntityRef entities_first(Entities *entities, const FieldTable *table);

// Starts keeping marks for a watcher. Every entity counts as changed.
void entities_watch(Entities *entities, Watcher watcher);
// Also lists an entity that no longer exists.
void entities_mark(Entities *entities, Watcher watcher, EntityId id);
// Takes an entity that was made, written to or destroyed. Returns false when there are no more.
bool entities_take_change(Entities *entities, Watcher watcher, EntityId *id);
