// sim/sim.h: one world. Commands change it, a tick moves it on, and it answers with events.
#pragma once
#include "sim/bulk.h"
#include "sim/components.h"
#include "sim/solids.h"
#include "sim/space.h"
#include "world/haze.h"
#include "world/lights.h"
#include "world/tints.h"

#define TICK_SECONDS (1.0 / TICKS_PER_SECOND)

typedef struct {
    const FieldTable *fields;
    // Either fails having changed nothing, or succeeds and may name an entity as its result.
    bool (*apply)(Sim *sim, const void *arguments, EntityId *result, Error *error);
} CommandType;

// For the "if" of a machine's rule. `actor` is whoever caused the event, and may be nobody.
typedef struct {
    const char *name;
    bool (*holds)(const Sim *sim, EntityRef entity, EntityRef actor);
    bool secret; // a client cannot tell, and takes it to hold
} ConditionType;

// For its "do". It must not remove the entity.
typedef struct {
    const char *name;
    void (*run)(Sim *sim, EntityRef entity, EntityRef actor);
} ActionType;

// The same two, followed by a name of that kind and perhaps a number. A client takes a rule to
// pass such a condition.
typedef struct {
    const char *name;
    NameKind kind;
    bool (*holds)(const Sim *sim, EntityRef entity, EntityRef actor, Operand operand);
} QueryType;

typedef struct {
    const char *name;
    NameKind kind;
    void (*run)(Sim *sim, EntityRef entity, EntityRef actor, Operand operand);
} OperationType;

// What a family has to say to one player alone. `put` takes a record of one of its `news`.
typedef struct Briefing {
    void (*put)(struct Briefing *self, const FieldTable *type, const void *record);
} Briefing;

// Wrong that one entity does, which others may notice.
typedef enum { OFFENCE_ASSAULT, OFFENCE_GUNFIRE, OFFENCE_VANDALISM } OffenceKind;
typedef struct {
    OffenceKind kind;
    EntityId culprit, victim; // there may be no victim
    Vec3 position;
} Offence;

// What one family of rules adds to the simulation. Each list is NULL, or ends with a NULL or zeros.
typedef struct {
    const FieldTable *const *components;
    const CommandType *const *commands;
    // The commands that a player may send. Their first field is an entity: the one who does it.
    const CommandType *const *requests;
    // What it sends to clients, by sim_tell or in a briefing.
    const FieldTable *const *news;
    const ConditionType *conditions;
    const ActionType *actions;
    const QueryType *queries;
    const OperationType *operations;
    const BulkKind *const *bulks;
    void (*spawned)(Sim *sim, EntityRef entity);
    // After it was made, loaded, patched or put somewhere, though not as it walks. This may only
    // take note, for `settle`.
    void (*changed)(Sim *sim, EntityRef entity);
    void (*removing)(Sim *sim, EntityRef entity);
    // Hands over what a rule or a step gives. `near` is where, if there is no actor.
    void (*give)(Sim *sim, const Task *task, EntityRef actor, Vec3 near);
    // The `send` command has sent it an event.
    void (*sent)(Sim *sim, EntityRef entity, NameId event);
    // Whatever rested on something in the box may have lost it.
    void (*disturbed)(Sim *sim, Box box);
    // It may only take note.
    void (*offended)(Sim *sim, const Offence *offence);
    // Asked a few times a second for each player, who is sent the answer whenever it differs. It
    // changes nothing, and its records have no slices.
    void (*brief)(const Sim *sim, EntityRef player, Briefing *briefing);
    // A map has been placed.
    void (*begin)(Sim *sim);
    void (*step)(Sim *sim);
    // Follows up what a command or a tick has changed, so that none of that is left to save.
    void (*settle)(Sim *sim);
    void (*destroy)(Sim *sim);
} Family;

// Families in the order that they step, ending with NULL.
typedef const Family *const *Rulebook;

// State machines, walking, and the commands in sim/commands.h and sim/players.h.
extern const Family core_family;

Schema rulebook_schema(Rulebook rules);
// These are NULL if there is none. A request is a command too.
const CommandType *rulebook_command(Rulebook rules, Slice name);
const CommandType *rulebook_request(Rulebook rules, Slice name);
const FieldTable *rulebook_news(Rulebook rules, Slice name);

#define WORLD_STATE_FIELDS(X, S)                                               \
    X(S, NAME, kind, "Its definition", .kind = KIND_WORLD)                     \
    X(S, INT, height, "Blocks from floor to ceiling, or 0", RANGE(0, 2048))    \
    X(S, COUNT, tick, "Ticks so far", TICK_RANGE)                              \
    X(S, BOOL, weightless, "Its gravity has failed", PLAIN)                    \
    X(S, REAL, hours_moved, "How far its clock has been put on", RANGE(0, 24)) \
    X(S, COUNT, seed, "What its random stream started from", SECRET)           \
    X(S, COUNT, random, "Its random stream", SECRET)                           \
    X(S, ENTITY, last_entity, "The highest number given to an entity", SECRET) \
    X(S, COUNT, map, "A hash of the map that it started as, or 0", SECRET)
DECLARE_FIELDS(WorldState, world_state, WORLD_STATE_FIELDS);

// One player; or else those within `range` of a point; or else, all zeros, everyone in every world.
typedef struct {
    EntityId player;
    Vec3 position;
    double range;
} Audience;

// Is told of each command that succeeded, each tick and each event. Any function may be NULL.
typedef struct Observer {
    void (*command)(struct Observer *self, const CommandType *type, const void *arguments);
    void (*tick)(struct Observer *self);
    void (*event)(struct Observer *self, const FieldTable *type, const void *details);
    void (*tell)(struct Observer *self, Audience audience, const FieldTable *type,
                 const void *details);
    // The world is now on other content. `before` lives until this returns.
    void (*reload)(struct Observer *self, const Content *before);
    // The save has another world. Only the first one's observers are told.
    void (*world)(struct Observer *self, Sim *added);
} Observer;

struct Sim {
    Rulebook rules;
    const Content *content;
    const WorldKind *kind;
    Text name; // in its save, unless that is its kind's
    struct Worlds *worlds;
    WorldState state;
    Grid *grid;
    Entities *entities;
    Bulks bulks;
    struct Air *air;
    struct Plumbing *plumbing;

    // What follows can be worked out from the above, and is neither saved nor hashed.
    Space space;
    Solids solids;
    Table players;     // the key of a fingerprint -> that player's entity
    Table slots;       // a holder and a slot -> what was last put there
    EntityIds scratch; // for one step at a time
    int filling;       // how many containers, one inside another, are being given their contents
    bool is_copy;      // a client's, which lacks the secrets
    const ConditionType *conditions[CONDITION_LIMIT];
    const ActionType *actions[CONDITION_LIMIT];
    const QueryType *queries[CONDITION_LIMIT]; // by the same numbers, where those are NULL
    const OperationType *operations[CONDITION_LIMIT];
    struct Lighting *lighting;
    struct Networks *networks;
    struct Supply *supply;
    struct Nature *nature;
    struct Physics *physics;
    struct Crew *crew;
    TintTable *tints;           // by tint, as the content and its scripts have them
    EntityIds unbound_pipe_air; // that no network knows of yet
    Haze haze;
    struct Hashes *hashes;
    struct ScriptHost *scripts; // or NULL
    bool busy;                  // inside a command or a tick, so further commands are its scripts'
    VEC(Observer *) observers;
};

// The content must have been loaded with the rulebook's schema.
Sim *sim_create(Rulebook rules, const Content *content, WorldState state);
// The first world of a save takes the others with it.
void sim_destroy(Sim *sim);

void sim_observe(Sim *sim, Observer *observer);
void sim_unobserve(Sim *sim, const Observer *observer);

// Applies a command at once. `result` may be NULL.
bool sim_submit(Sim *sim, const CommandType *type, const void *arguments, EntityId *result,
                Error *error);
// Moves on every world of its save.
void sim_tick(Sim *sim);
// Commands and ticks do this themselves. It is for whoever has changed a world in another way.
void sim_settle(Sim *sim);
// Fills the rooms and pipes of a map that has just been placed, and connects its power.
void sim_begin(Sim *sim);
void sim_emit(Sim *sim, const FieldTable *type, const void *details);
// Sends clients something of a family's `news`.
void sim_tell(Sim *sim, Audience audience, const FieldTable *type, const void *details);
void sim_offend(Sim *sim, Offence offence);

// Nothing is heard of sound 0.
void sim_sound(Sim *sim, NameId sound, Vec3 position);
// The same for a sound that the code itself knows by name, if the content has it.
void sim_sound_named(Sim *sim, const char *sound, Vec3 position);

static inline EntityRef sim_find(const Sim *sim, EntityId id) {
    return entity_find(sim->entities, id);
}

bool sim_require(const Sim *sim, EntityId id, EntityRef *entity, Error *error);
// Whether blocks and entities may be there.
bool sim_check_cell(const Sim *sim, Int3 cell, Error *error);

// The rest is for commands, systems and loading.

// Makes an entity from its archetype alone, with that number.
EntityRef sim_restore(Sim *sim, EntityId id, NameId archetype);
// Makes a new entity and starts its machine. `overrides` may be NULL.
EntityRef sim_spawn(Sim *sim, NameId archetype, Place place, const Patch *overrides);
// The same with a number that is free, for a player who starts again.
EntityRef sim_spawn_as(Sim *sim, EntityId id, NameId archetype, Place place,
                       const Patch *overrides);
// The same for an archetype that the code itself knows by name. Its slot is NULL if there is none.
EntityRef sim_spawn_named(Sim *sim, const char *archetype, Vec3 position);
void sim_remove(Sim *sim, EntityId id);
void sim_remove_all(Sim *sim, const FieldTable *component);
void sim_patch(Sim *sim, EntityRef entity, const Patch *patch);
// Brings the indices up to date after a place, body, walker, player, inside or away changed.
void sim_reindex(Sim *sim, EntityRef entity);

// The cell that it stands in.
static inline Int3 sim_cell(const Sim *sim, EntityRef entity) {
    return vec3_cell(place_of(sim->entities, entity)->position);
}

// Of those in space that stand in a cell and have a component, the one with the lowest number other
// than `except`. Its slot is NULL if there is none.
EntityRef sim_first_in(const Sim *sim, Int3 cell, const FieldTable *component, EntityId except);

// Its own name, or else its archetype's title.
const char *sim_title(const Sim *sim, EntityRef entity);
// Where its body is; a body that is not square turns by quarters. Without one, just its position.
Box sim_body_box(const Sim *sim, EntityRef entity);

static inline Vec3 sim_middle(const Sim *sim, EntityRef entity) {
    return box_middle(sim_body_box(sim, entity));
}

// Where the eye is of a person whose feet are there.
static inline Vec3 sim_eye_over(const Sim *sim, Vec3 foot) {
    return vec3_add(foot, vec3(0, sim->kind->eye, 0));
}

static inline Vec3 size_turned(Vec3 size, double yaw) {
    return size.x != size.z && floor_to_int(yaw / 90 + 0.5) & 1 ? vec3(size.z, size.y, size.x)
                                                                : size;
}
