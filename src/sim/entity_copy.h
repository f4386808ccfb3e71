// sim/entity_copy.h: an entity as it was at one moment, apart from its world.
#pragma once
#include "sim/entities.h"

// Its components follow it in the order of their ids, each padded to 8 bytes.
typedef struct {
    EntityId id;
    ComponentSet has;
    NameId archetype; // 0 if the entity did not exist
    uint32_t size;    // of the whole copy
} EntityCopy;

// Appends a copy to a buffer that holds only copies, and returns it.
const EntityCopy *entity_copy(const Entities *entities, EntityId id, Buffer *out);
// The copy after `copy` in such a buffer, or the first after NULL.
const EntityCopy *copies_next(const Buffer *copies, const EntityCopy *copy);

typedef struct {
    const Schema *schema;
    ComponentSet left;
    const char *next;
    ComponentId component;
    const void *values;
} CopyCursor;

CopyCursor copy_components(const Schema *schema, const EntityCopy *copy);
bool copy_next(CopyCursor *cursor);

// Every field of every component.
Json *copy_to_json(const Content *content, const EntityCopy *copy);
// Only the saved fields that differ from the archetype, in the form that patch_read reads.
Json *copy_to_overrides(const Content *content, const EntityCopy *copy);
