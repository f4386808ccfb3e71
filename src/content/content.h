// content/content.h: the checked definitions from a set of packs. Nothing changes them once they
// are loaded, so worlds and threads share them.
#pragma once
#include "base/image.h"
#include "content/land.h"
#include "content/model.h"
#include "content/patch.h"
#include "content/recipe.h"
#include "content/shape.h"

#define TICKS_PER_SECOND 30

// The lists of names. Number 0 is "" in each, except that block 0 is "nothing".
typedef enum {
    KIND_SPRITE,
    KIND_BLOCK,
    KIND_ARCHETYPE,
    KIND_MACHINE,
    KIND_STATE,
    KIND_EVENT,
    KIND_TAG,
    KIND_WORLD,
    KIND_SOUND,
    KIND_STEP,
    KIND_ACCESS,
    KIND_MODIFIER,
    KIND_KEY,
    KIND_GAS,
    KIND_FLUID,
    KIND_CONDUIT,
    KIND_LAND,
    KIND_BIOME,
    KIND_FEATURE,
    KIND_TINT,
    KIND_SHAPE,
    KIND_SOCKET,
    KIND_RECIPE,
    KIND_BODY_PART,
    KIND_JOB,
    KIND_RADIO,
    KIND_GOAL,
    KIND_INCIDENT,
    KIND_SCIENCE,
    KIND_EXPERIMENT,
    KIND_TECH,
    KIND_DUTY,
    KIND_WARE,
    KIND_LESSON,
    KIND_TOPIC,
    KIND_TALLY,
    KIND_MISSION,
    KIND_CINEMATIC,
    KIND_MODEL,
    KIND_TEXTURE,
    KIND_MAP,
    KIND_AUDIO,
    KIND_COUNT
} NameKind;

enum { SPRITE_SIDE = 32, SPRITE_CELL_LIMIT = 65535 };

typedef enum { VIEW_FRONT, VIEW_BACK, VIEW_RIGHT, VIEW_LEFT, VIEW_COUNT } SpriteView;

typedef struct {
    Pixel pixels[SPRITE_SIDE * SPRITE_SIDE];
} SpriteCell;

// The picture for a frame and view is cell `first + frame * views + view`.
typedef struct {
    uint32_t first, frames, views;
} Sprite;

typedef enum { DRAW_OPAQUE, DRAW_CUTOUT, DRAW_GLASS, DRAW_NONE, DRAW_PLANT } BlockDraw;

#define BLOCK_FIELDS(X, S)                                                                       \
    X(S, TEXT, title, "Shown under the crosshair", PLAIN)                                        \
    X(S, CHOICE, draw, "What can be seen through it", .choices = draw_names)                     \
    X(S, BOOL, solid, "Stops bodies", PLAIN)                                                     \
    X(S, BOOL, liquid, "Bodies swim in it, and it runs into what is dug beside it", PLAIN)       \
    X(S, NAME, tint, "Colours its top by the climate, or all of a plant or a liquid",            \
      .kind = KIND_TINT)                                                                         \
    X(S, INT3, color, "On the minimap; -1 is the mean of its top", RANGE(-1, 255))               \
    X(S, BOOL, airtight, "Holds air in", PLAIN)                                                  \
    X(S, REAL, strength, "It shelters from a blast of up to this, and more breaks it",           \
      RANGE(0, 1e6))                                                                             \
    X(S, REAL, hardness, "The power that a projectile spends to pass through it", RANGE(0, 1e6)) \
    X(S, REAL, ricochet, "A projectile glances off it at fewer degrees than this", RANGE(0, 90)) \
    X(S, REAL, brittle, "Above 0, it shatters if pierced; and how readily if not", RANGE(0, 1))  \
    X(S, REAL, glow, "The least brightness that it is drawn with", RANGE(0, 1))                  \
    X(S, NAME, sprite, "Its sides", .kind = KIND_SPRITE)                                         \
    X(S, NAME, top, "Its top", .kind = KIND_SPRITE)                                              \
    X(S, NAME, bottom, "Its bottom", .kind = KIND_SPRITE)
DECLARE_FIELDS(Block, block, BLOCK_FIELDS);

// Gas is counted in millimoles. A cell holds no more of one than this.
#define CELL_GAS_RANGE RANGE(0, 1e8)
#define KELVIN_RANGE RANGE(0, 20000)

#define GAS_FIELDS(X, S)                                                                        \
    X(S, TEXT, title, "Shown by scanners", PLAIN)                                               \
    X(S, INT, specific_heat, "Joules that warm a mole by a kelvin", RANGE(1, 1000))             \
    X(S, INT3, color, "What it looks like", RANGE(0, 255))                                      \
    X(S, REAL, shows_kpa, "The share of the pressure at which it is seen, or 0", RANGE(0, 1e6)) \
    X(S, REAL, harms_kpa, "The share of the pressure above which it harms", RANGE(0, 1e6))      \
    X(S, REAL, harm, "Damage a second from breathing that much", RANGE(0, 1e6))                 \
    X(S, NAME, burns_with, "The gas that it needs to burn, or none", .kind = KIND_GAS)          \
    X(S, NAME, burns_to, "What the two become, mole for mole", .kind = KIND_GAS)                \
    X(S, REAL, burn_needs, "Moles of that for each of its own", RANGE(0.01, 100))               \
    X(S, INT, burn_least, "Millimoles of each that a cell needs to burn", RANGE(100, 1e8))      \
    X(S, REAL, burn_joules, "The heat from a mole", RANGE(0, 1e7))                              \
    X(S, REAL, burn_slowest, "The share that burns in a second as it ignites", RANGE(0, 15))    \
    X(S, REAL, burn_fastest, "The same at its fiercest", RANGE(0, 15))                          \
    X(S, REAL, ignites_kelvin, "It burns above this", KELVIN_RANGE)                             \
    X(S, REAL, spreads_kelvin, "Above this it lights the cells beside it", KELVIN_RANGE)        \
    X(S, REAL, fiercest_kelvin, "It burns fastest from this up", KELVIN_RANGE)
DECLARE_FIELDS(Gas, gas, GAS_FIELDS);

#define FLUID_FIELDS(X, S)                        \
    X(S, TEXT, title, "Shown by scanners", PLAIN) \
    X(S, INT3, color, "What it looks like", RANGE(0, 255))
DECLARE_FIELDS(Fluid, fluid, FLUID_FIELDS);

enum { LANE_COUNT = 16, CONDUIT_LIMIT = 255 };
typedef enum { MEDIUM_POWER, MEDIUM_GAS, MEDIUM_FLUID, MEDIUM_THINGS } Medium;

#define CONDUIT_FIELDS(X, S)                                                              \
    X(S, TEXT, title, "Shown by scanners", PLAIN)                                         \
    X(S, INT, lane, "A block has room for one piece in each", RANGE(0, LANE_COUNT - 1))   \
    X(S, CHOICE, carries, "What goes through it", .choices = medium_names)                \
    X(S, NAME, sprite, "Its picture, which runs from left to right", .kind = KIND_SPRITE) \
    X(S, INT3, tint, "Multiplies its colours", RANGE(0, 255))                             \
    X(S, REAL, width, "In blocks", RANGE(0.01, 0.5))                                      \
    X(S, REAL, strength, "A stronger blast breaks it", RANGE(0, 1e6))                     \
    X(S, REAL, litres, "For gas: the room in one piece", RANGE(1, 1e4))                   \
    X(S, REAL, starts_kpa, "For gas: a map's are filled with air to this", RANGE(0, 1e4)) \
    X(S, NAME, starts_with, "For fluid: a map's are full of this", .kind = KIND_FLUID)
DECLARE_FIELDS(Conduit, conduit, CONDUIT_FIELDS);

typedef enum { BLAST_CYLINDER, BLAST_SPHERE } BlastShape;

#define WORLD_FIELDS(X, S)                                                                       \
    X(S, INT, height, "Blocks from floor to ceiling, or 0", RANGE(0, 2048))                      \
    X(S, REAL, gravity, "Blocks a second squared", RANGE(0, 100))                                \
    X(S, NAME, map, "What a new world starts as", .kind = KIND_MAP)                              \
    X(S, NAME, land, "What a new world is generated from instead", .kind = KIND_LAND)            \
    X(S, REAL, day, "Seconds from one noon to the next, or 0 for no sun", RANGE(0, 1e6))         \
    X(S, REAL, start_hour, "The time of day in a new world", RANGE(0, 24))                       \
    X(S, NAME, moon, "Stands opposite the sun", .kind = KIND_SPRITE)                             \
    X(S, NAME, satellite, "Passes overhead", .kind = KIND_SPRITE)                                \
    X(S, NAME, map_event, "Sent to everything a map places", .kind = KIND_EVENT)                 \
    X(S, NAME, player, "The archetype of a player's body", .kind = KIND_ARCHETYPE)               \
    X(S, NAME, raft, "What a new player with no floor gets one of", .kind = KIND_BLOCK)          \
    X(S, NAME, music, "Plays throughout", .kind = KIND_SOUND)                                    \
    X(S, NAME, footstep, "What a step sounds like", .kind = KIND_SOUND)                          \
    X(S, NAMES, outfits, "Sprites that new players take in turn", .kind = KIND_SPRITE)           \
    X(S, NAME, backdrop, "A sheet hung whole in the sky", .kind = KIND_SPRITE)                   \
    X(S, VEC3, backdrop_angles, "Its yaw, pitch and height in degrees", RANGE(-360, 360))        \
    X(S, VEC3, ambient, "The light where no lamp reaches", RANGE(0, 1))                          \
    X(S, BOOL, submerged, "All that is not a block is water", PLAIN)                             \
    X(S, REAL, surface, "If so: the Y at which its depth would be 0", RANGE(0, 1e5))             \
    X(S, VEC3, murk, "The colour that far things fade to", RANGE(0, 1))                          \
    X(S, REAL, murk_range, "Blocks at which they are gone, or 0 for never", RANGE(0, 256))       \
    X(S, AMOUNTS, air, "Millimoles in a cell of standard air", .kind = KIND_GAS, CELL_GAS_RANGE) \
    X(S, REAL, air_kelvin, "Its temperature", KELVIN_RANGE)                                      \
    X(S, AMOUNTS, outside, "The same for the open air", .kind = KIND_GAS, CELL_GAS_RANGE)        \
    X(S, REAL, outside_kelvin, "Its temperature", KELVIN_RANGE)                                  \
    X(S, REAL, air_flow, "Cells of air that one open face passes in a second", RANGE(0, 1000))   \
    X(S, REAL, wind, "Blocks a second beside a breach of standard air", RANGE(0, 50))            \
    X(S, BOOL, fluids_mix, "Whether a holder takes in a second fluid", PLAIN)                    \
    X(S, CHOICE, blast, "The shape of explosions", .choices = blast_names)                       \
    X(S, REAL, blast_slope, "What a blast gains for each block inside its edge", RANGE(0, 1e4))  \
    X(S, REAL, blast_damage, "Damage for each unit of that", RANGE(0, 1e4))                      \
    X(S, REAL, blast_push, "Blocks a second for each unit", RANGE(0, 100))                       \
    X(S, REAL, blast_kelvin, "What each unit warms the air by", KELVIN_RANGE)                    \
    X(S, VEC3, person_size, "A person's body", RANGE(0.1, 2))                                    \
    X(S, NAME, person_model, "What people are drawn as, if not as sprites", .kind = KIND_MODEL)  \
    X(S, REAL, eye, "The height of a person's eye", RANGE(0, 2))                                 \
    X(S, REAL, walk, "Blocks a second", RANGE(0, 30))                                            \
    X(S, REAL, run, "Blocks a second", RANGE(0, 30))                                             \
    X(S, REAL, hunger, "Seconds from a full stomach to starving, or 0 for never", RANGE(0, 1e9)) \
    X(S, REAL, thirst, "The same for thirst", RANGE(0, 1e9))                                     \
    X(S, REAL, jump, "How many blocks high, or 0", RANGE(0, 16))                                 \
    X(S, REAL, swim, "Blocks a second", RANGE(0, 30))                                            \
    X(S, REAL, reach, "How far a person can use things", RANGE(0, 16))
DECLARE_FIELDS(WorldKind, world, WORLD_FIELDS);

#define SOUND_FIELDS(X, S)                                                                   \
    X(S, NAMES, variants, "The recordings, of which one is played", .kind = KIND_AUDIO)      \
    X(S, REAL, volume, "From 0 to 1", RANGE(0, 1))                                           \
    X(S, REAL, wobble, "How far its pitch may stray, as a share", RANGE(0, 0.5))             \
    X(S, REAL, range, "Blocks at which it can no longer be heard", RANGE(1, 128))            \
    X(S, INT, priority, "Higher takes the place of lower when too many play", RANGE(0, 100)) \
    X(S, BOOL, music, "Comes from nowhere, at the music's volume", PLAIN)
DECLARE_FIELDS(Sound, sound, SOUND_FIELDS);

#define KEY_ACTION_FIELDS(X, S)                                                \
    X(S, TEXT, title, "Shown in the settings", PLAIN)                          \
    X(S, TEXT, command, "The console line that it runs, as the player", PLAIN) \
    X(S, CHOICE, key, "Its usual key", .choices = button_names)                \
    X(S, CHOICE, gamepad, "Its usual gamepad button", .choices = button_names)
DECLARE_FIELDS(KeyAction, key_action, KEY_ACTION_FIELDS);

// What a person must hold, and for how long, to do something, and what comes of it.
#define TASK_FIELDS(X, S)                                                                  \
    X(S, TEXT, label, "What a player is offered; without one, no player can do it", PLAIN) \
    X(S, NAME, tool, "A tag of what must be in the hand", .kind = KIND_TAG)                \
    X(S, INT, takes, "How many of that are used up", RANGE(0, 1000))                       \
    X(S, REAL, work, "Seconds of standing still that it takes", RANGE(0, 3600))            \
    X(S, NAME, helped_by, "A tag of the tools that shorten that", .kind = KIND_TAG)        \
    X(S, NAME, noise, "Sounds every second of the work", .kind = KIND_SOUND)               \
    X(S, NAME, sound, "Sounds when it is done", .kind = KIND_SOUND)                        \
    X(S, NAME, gives, "An item that comes of it", .kind = KIND_ARCHETYPE)                  \
    X(S, INT, amount, "How many of that", RANGE(1, 1000))
DECLARE_FIELDS(Task, task, TASK_FIELDS);

#define STEP_FIELDS(X, S)                                                             \
    X(S, NAME, from, "The block that is worked on", .kind = KIND_BLOCK)               \
    X(S, NAME, to, "What it becomes", .kind = KIND_BLOCK)                             \
    X(S, NAME, places, "An entity that is put there instead", .kind = KIND_ARCHETYPE) \
    X(S, NAME, lays, "A conduit that is laid there instead", .kind = KIND_CONDUIT)    \
    X(S, NAME, cuts, "A conduit that is taken out instead", .kind = KIND_CONDUIT)     \
    X(S, BOOL, pane, "It is about panes and not blocks", PLAIN)                       \
    X(S, NAME, paint, "If the block stays the same: its top's new sprite, or none",   \
      .kind = KIND_SPRITE)
DECLARE_FIELDS(StepChange, step, STEP_FIELDS);

// One step of building or taking apart.
typedef struct {
    StepChange change;
    Task task;
} Step;

typedef struct {
    Text title;
    Patch components; // whole values, in the order of their ids
    VEC(NameId) tags;
} Archetype;

// What follows some conditions and actions, as in "has money 100". The number is 1 if it is left
// out.
typedef struct {
    NameId name;
    int32_t number;
} Operand;

typedef struct {
    uint32_t index; // of the schema's
    Operand operand;
} RuleAction;

// A true-or-false field of a component, a state of the same machine, or a named condition.
typedef struct {
    enum { CONDITION_FIELD, CONDITION_STATE, CONDITION_NAMED } kind;
    const Field *field;
    uint32_t index; // of that component, state or condition
    bool negated;
    Operand operand;
} Condition;

#define EFFECT_FIELDS(X, S)                                                          \
    X(S, NAME, send, "An event for the same machine", .kind = KIND_EVENT)            \
    X(S, NAME, signal, "An event for everything linked to it", .kind = KIND_EVENT)   \
    X(S, NAME, become, "The archetype that takes its place", .kind = KIND_ARCHETYPE) \
    X(S, BOOL, vanish, "It is removed", PLAIN)                                       \
    X(S, TEXT, refuse, "Tells whoever tried it why not", PLAIN)
DECLARE_FIELDS(Effect, effect, EFFECT_FIELDS);

// Whether something happens again: always, never for the same person, or never in the save.
typedef enum { ONCE_NO, ONCE_EACH, ONCE_ALL } Once;
extern const char *const once_names[];

#define UTTERANCE_FIELDS(X, S)                                                   \
    X(S, TEXT, say, "What is said; {player} and {a tally} are filled in", PLAIN) \
    X(S, TEXT, speaker, "Who says it, if not whoever is being talked to", PLAIN) \
    X(S, NAME, picture, "Shown beside it, in place of a portrait", .kind = KIND_SPRITE)
DECLARE_FIELDS(Utterance, utterance, UTTERANCE_FIELDS);

typedef struct {
    NameId event;   // what fires it, unless it is timed
    uint32_t ticks; // since its state was entered, if it is timed
    bool retry;
    VEC(Condition) conditions;
    Task task;
    Patch set;
    VEC(RuleAction) actions;
    NameId to; // a state of any region; 0 stays
    Effect effect;
    // These two are for a choice in a dialogue.
    Once once;
    Text locked; // why it cannot be chosen; without that, it is then hidden
} Rule;
typedef VEC(Rule) Rules;

typedef struct {
    NameId name;
    uint32_t region;
    bool final; // it is meant to have no way out
    Text note;  // shown beside the name of whatever is in it
    NameId tag; // which whatever is in it has besides its own
    Rule entry; // what happens on entering it
    Rules on, after;
    Utterance utterance; // in a dialogue
} State;

// A line of a machine's panel, which shows a field of its entity.
typedef struct {
    Text label;
    ComponentId component;
    const Field *field;
} Readout;
enum { READOUT_LIMIT = 8 };

// It is in one state of each of its regions at once.
typedef struct {
    NameList initial; // by region
    Rules on;
    Rules show; // after any change, the first whose conditions hold is set
    VEC(State) states;
    VEC(Readout) panel;
    bool broken; // its file has mistakes, so rules may be missing
} Machine;

#define MACHINE_FIELDS(X, S)                                                 \
    X(S, NAME, kind, "The state machine that runs it", .kind = KIND_MACHINE) \
    X(S, NAMES, states, "The states it is in, one of each region", .kind = KIND_STATE)
// The component that ties an entity to a machine.
DECLARE_FIELDS(MachineRun, machine, MACHINE_FIELDS);

typedef struct {
    char *path;   // within its pack: "blocks/hull.json"
    char *pack;   // its name
    char *origin; // where the user finds it, for messages
    Buffer bytes;
} PackFile;

// "doors/red" for entities/doors/red.json in the folder "entities"; empty in any other folder.
Slice pack_file_name(const PackFile *file, const char *folder);
// The same with the folder in front, which is how assets are named.
Slice pack_file_asset(const PackFile *file, const char *folder);

typedef struct {
    Schema schema;
    Names names[KIND_COUNT];
    // These are indexed by the numbers of their names.
    Sprite *sprites;
    Model *models;
    Block *blocks;
    Archetype *archetypes;
    Machine *machines;
    WorldKind *worlds;
    Sound *sounds;
    Step *steps;
    KeyAction *keys;
    Gas *gases;
    Fluid *fluids;
    Conduit *conduits;
    LandKind *lands;
    Biome *biomes;
    Feature *features;
    Tint *tints;
    ShapeKind *shapes;
    Recipe *recipes;
    // Each of these has a header of its own.
    struct BodyPart *parts;
    struct Job *jobs;
    struct Radio *radios;
    struct Goal *goals;
    struct Incident *incidents;
    struct Science *sciences;
    struct Experiment *experiments;
    struct Tech *techs;
    struct Duty *duties;
    struct Ware *wares;
    struct Lesson *lessons;
    struct Topic *topics;
    struct TallyKind *tallies;
    struct Mission *missions;
    struct Cinematic *cinematics;
    VEC(struct PackComponent *) pack_components; // the schema points to these
    VEC(SpriteCell) cells;
    VEC(PackFile) files; // by pack, and by path within one
    Buffer pack_names;   // as one list, for messages
    uint64_t hash;       // of names and definitions; programs that share it can talk
} Content;

// `packs` are folders or zip files, which load after those in `shipped`, a folder of packs.
Content *content_load(const Schema *schema, const char *shipped, const Strings *packs,
                      Error *error);
// The same, but it looks into textures too, goes on after a mistake, and adds them all to
// `mistakes`. If there are any, the content is fit only to be looked over for more.
Content *content_read(const Schema *schema, const char *shipped, const Strings *packs,
                      Strings *mistakes);
void content_destroy(Content *content);

// The file of a name in KIND_MACHINE, KIND_CINEMATIC, KIND_MISSION, KIND_TEXTURE, KIND_MAP or
// KIND_AUDIO.
const PackFile *content_file(const Content *content, NameKind kind, NameId id);
// The number of a name that the code itself knows, or 0 if the content lacks it.
NameId content_find(const Content *content, NameKind kind, const char *name);
// As names_require, but "" is refused too.
bool content_require(const Content *content, NameKind kind, Slice name, NameId *id, Error *error);

static inline const char *content_name(const Content *content, NameKind kind, NameId id) {
    return names_text(&content->names[kind], id);
}

// Its values of a component, or NULL.
const void *archetype_component(const Content *content, NameId archetype, const FieldTable *table);
// The same by its name, for those who cannot see its table.
const void *archetype_values(const Content *content, NameId archetype, const char *component);
bool archetype_has_tag(const Archetype *archetype, NameId tag);
// The same for a tag that the code itself knows by name.
bool archetype_is(const Content *content, NameId archetype, const char *tag);
// Whether the machine component that `patch` writes over `run` has a state of its own machine.
bool machine_check_patch(const Content *content, MachineRun run, const Patch *patch, Error *error);
const State *machine_state(const Machine *machine, NameId name);
