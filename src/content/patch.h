// content/patch.h: values for some fields of some components. An archetype, the overrides of one
// instance, the `set` of a state and a saved entity are all patches.
#pragma once
#include "base/fields.h"

enum { COMPONENT_LIMIT = 256, CONDITION_LIMIT = 128 };
typedef uint32_t ComponentId;

// What the code offers to content.
typedef struct {
    const FieldTable *components[COMPONENT_LIMIT];
    uint32_t component_count;
    const char *conditions[CONDITION_LIMIT];
    uint32_t condition_count;
    const char *actions[CONDITION_LIMIT];
    uint32_t action_count;
    // The NameKind of the operand that each takes, or 0 for none.
    int condition_kinds[CONDITION_LIMIT], action_kinds[CONDITION_LIMIT];
} Schema;

bool schema_require(const Schema *schema, Slice component, ComponentId *id, Error *error);

typedef struct {
    ComponentId component;
    FieldMask mask;
    void *values; // a whole struct, with defaults outside the mask; NULL takes the component away
} PatchPart;

// In the order of the components' ids.
typedef VEC(PatchPart) Patch;

// Reads {"light": {"on": true}, "body": null} over what the patch already holds.
bool patch_read(Patch *patch, const Json *object, const Schema *schema, const Names *catalog,
                Error *error);
const PatchPart *patch_find(const Patch *patch, ComponentId component);
void patch_free(Patch *patch);
