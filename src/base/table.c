#include "base/table.h"

#include <assert.h>

static void insert(Table *table, TableEntry entry) {
    size_t at = table_home(table, entry.key);
    while (table->entries[at].number)
        at = (at + 1) & (table->capacity - 1);
    table->entries[at] = entry;
    table->count++;
}

static void set(Table *table, TableEntry entry) {
    assert(entry.number);
    TableEntry *existing = table_find(table, entry.key);
    if (existing) {
        *existing = entry;
        return;
    }
    if (table->count * 2 >= table->capacity) {
        Table grown = {.capacity = MAX(16, table->capacity * 2)};
        grown.entries = NEW_ARRAY(TableEntry, grown.capacity);
        TABLE_EACH (old, table)
            insert(&grown, *old);
        free(table->entries);
        *table = grown;
    }
    insert(table, entry);
}

void table_set_pointer(Table *table, Key key, void *pointer) {
    TableEntry entry = {.key = key};
    entry.pointer = pointer;
    set(table, entry);
}

void table_set_number(Table *table, Key key, uint64_t number) {
    set(table, (TableEntry){.key = key, .number = number});
}

void table_remove(Table *table, Key key) {
    TableEntry *entry = table_find(table, key);
    if (!entry)
        return;
    // Later entries of the same run move up, unless that would put them before their home.
    size_t mask = table->capacity - 1, hole = (size_t)(entry - table->entries);
    for (size_t at = (hole + 1) & mask; table->entries[at].number; at = (at + 1) & mask) {
        size_t home = table_home(table, table->entries[at].key);
        if (((at - home) & mask) >= ((at - hole) & mask)) {
            table->entries[hole] = table->entries[at];
            hole = at;
        }
    }
    table->entries[hole].number = 0;
    table->count--;
}

void table_clear(Table *table) {
    if (table->count)
        memset(table->entries, 0, table->capacity * sizeof *table->entries);
    table->count = 0;
}

uint64_t table_count(Table *table, Key key, bool up) {
    uint64_t count = table_number(table, key);
    count = up ? count + 1 : count - 1;
    if (count)
        table_set_number(table, key, count);
    else
        table_remove(table, key);
    return count;
}

void table_free_pointers(Table *table) {
    TABLE_EACH (entry, table)
        free(entry->pointer);
    table_free(table);
}

void table_free(Table *table) {
    free(table->entries);
    *table = (Table){0};
}

TableEntry *table_next(const Table *table, TableEntry *entry) {
    for (size_t at = entry ? (size_t)(entry - table->entries) + 1 : 0; at < table->capacity; at++)
        if (table->entries[at].number)
            return &table->entries[at];
    return NULL;
}
