// base/table.h: a hash table from 128-bit keys to pointers or numbers. All zeros is an empty one.
// Its order depends on its history, so nothing in a simulation may depend on that order.
#pragma once
#include "base/memory.h"

typedef struct {
    uint64_t low, high;
} Key;

// A value of zero marks a free entry, and so cannot be stored.
typedef struct {
    Key key;
    union {
        uint64_t number;
        void *pointer;
    };
} TableEntry;

typedef struct {
    TableEntry *entries;
    size_t count, capacity;
} Table;

static inline Key key_of(uint64_t number) {
    return (Key){number, 0};
}

static inline size_t table_home(const Table *table, Key key) {
    uint64_t mixed = (key.low ^ key.high * 0xd6e8feb86659fd93U) * 0x9e3779b97f4a7c15U;
    return (size_t)((mixed ^ mixed >> 32) * 0xbf58476d1ce4e5b9U >> 32) & (table->capacity - 1);
}

static inline TableEntry *table_find(const Table *table, Key key) {
    if (!table->count)
        return NULL;
    for (size_t at = table_home(table, key);; at = (at + 1) & (table->capacity - 1)) {
        TableEntry *entry = &table->entries[at];
        if (!entry->number)
            return NULL;
        if (entry->key.low == key.low && entry->key.high == key.high)
            return entry;
    }
}

static inline void *table_pointer(const Table *table, Key key) {
    const TableEntry *entry = table_find(table, key);
    return entry ? entry->pointer : NULL;
}

static inline uint64_t table_number(const Table *table, Key key) {
    const TableEntry *entry = table_find(table, key);
    return entry ? entry->number : 0;
}

void table_set_pointer(Table *table, Key key, void *pointer);
void table_set_number(Table *table, Key key, uint64_t number);
// Counts a key up or down by one, taking it out at 0. Returns the new count.
uint64_t table_count(Table *table, Key key, bool up);
void table_remove(Table *table, Key key);
void table_clear(Table *table);
void table_free(Table *table);
// The same for a table that owns what its pointers point to.
void table_free_pointers(Table *table);

// The entry after `entry`, or the first one after NULL.
TableEntry *table_next(const Table *table, TableEntry *entry);
// The loop may change values, but not add or remove keys.
// NOLINTBEGIN(bugprone-macro-parentheses): `entry` is a name being declared.
#define TABLE_EACH(entry, table) \
    for (TableEntry *entry = table_next(table, NULL); entry; entry = table_next(table, entry))
// NOLINTEND(bugprone-macro-parentheses)
