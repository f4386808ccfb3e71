// content/revision.h: content as it would be with other files, and what those files may hold.
#pragma once
#include "content/content.h"

// As content_read, with these files in place of or besides those of `before`, which need not live
// on.
Content *content_revise(const Schema *schema, const Content *before, const PackFile *files,
                        size_t count, Strings *mistakes);

// A key of a definition that holds records of one table.
typedef struct {
    const char *key;
    const FieldTable *table;
    bool single; // one record, and not a list of them
} RecordsKey;

// A folder of definitions. Archetypes and machines have keys of their own, and no tables.
typedef struct {
    const char *folder;
    NameKind kind;
    const FieldTable *tables[3]; // whose fields are its keys, ending with NULL
    RecordsKey records[5];       // ending with a NULL key
} DefinitionFolder;

// The last has a NULL folder.
extern const DefinitionFolder definition_folders[];
// There must be one.
const DefinitionFolder *definition_folder(NameKind kind);
// The tables whose fields are keys of a state, of a rule for an event, and of a timed rule. Each
// ends with NULL.
extern const FieldTable *const state_tables[], *const event_rule_tables[],
                                                   *const timed_rule_tables[];
// The same for a beat of a cinematic.
extern const FieldTable *const beat_tables[];
