// content/loading.h: the steps of content_load, for this folder only.
#pragma once
#include "content/body_part.h"
#include "content/cinematic.h"
#include "content/duty.h"
#include "content/experiment.h"
#include "content/goal.h"
#include "content/incident.h"
#include "content/job.h"
#include "content/lesson.h"
#include "content/mission.h"
#include "content/radio.h"
#include "content/science.h"
#include "content/tally.h"
#include "content/tech.h"
#include "content/topic.h"
#include "content/utterance.h"
#include "content/ware.h"

// Those of the plain definitions that have a LABEL_check, for when all else has been read.
#define CHECKED_DEFINITIONS(X)                              \
    X(parts, KIND_BODY_PART, BodyPart, body_part)           \
    X(jobs, KIND_JOB, Job, job)                             \
    X(radios, KIND_RADIO, Radio, radio)                     \
    X(goals, KIND_GOAL, Goal, goal)                         \
    X(incidents, KIND_INCIDENT, Incident, incident)         \
    X(sciences, KIND_SCIENCE, Science, science)             \
    X(experiments, KIND_EXPERIMENT, Experiment, experiment) \
    X(techs, KIND_TECH, Tech, tech)                         \
    X(duties, KIND_DUTY, Duty, duty)                        \
    X(wares, KIND_WARE, Ware, ware)                         \
    X(lessons, KIND_LESSON, Lesson, lesson)                 \
    X(topics, KIND_TOPIC, Topic, topic)                     \
    X(tallies, KIND_TALLY, TallyKind, tally_kind)           \
    X(missions, KIND_MISSION, Mission, mission)

// The definitions that are just a field table: their folder and array, kind, type and table.
#define PLAIN_DEFINITIONS(X)                    \
    X(blocks, KIND_BLOCK, Block, block)         \
    X(sounds, KIND_SOUND, Sound, sound)         \
    X(keys, KIND_KEY, KeyAction, key_action)    \
    X(gases, KIND_GAS, Gas, gas)                \
    X(fluids, KIND_FLUID, Fluid, fluid)         \
    X(conduits, KIND_CONDUIT, Conduit, conduit) \
    X(lands, KIND_LAND, LandKind, land)         \
    X(biomes, KIND_BIOME, Biome, biome)         \
    X(features, KIND_FEATURE, Feature, feature) \
    X(tints, KIND_TINT, Tint, tint)             \
    X(worlds, KIND_WORLD, WorldKind, world)     \
    CHECKED_DEFINITIONS(X)

// Content with no files yet; and the definitions that its files make, once it has them.
Content *content_begin(const Schema *schema);
void content_define(Content *content, Strings *mistakes);

// Numbers files in turn. One that replaces an earlier one gets its number.
NameId packs_file_number(Names *paths, const PackFile *file);
// Fills content->files from the packs, each after those it depends on.
bool packs_read(Content *content, const Strings *paths, Error *error);
void packs_free(Content *content);

// Adds "FILE: CAUSE" unless it is there already, as a parent's mistake is for each of its heirs.
void mistakes_add(Strings *mistakes, const PackFile *file, const Error *cause);
void content_hash_json(Content *content, Json *json);

void definitions_load(Content *content, Strings *mistakes);
// Before the names go.
void definitions_free(Content *content);

// Sprites have their names at once, and their pictures are decoded on a thread until the finish.
typedef struct SpriteLoad SpriteLoad;
SpriteLoad *sprites_begin(Content *content);
void sprites_finish(SpriteLoad *load, Strings *mistakes);
// After the definitions.
void models_load(Content *content, Strings *mistakes);
// A texture may be large, and so is otherwise not decoded until it is drawn.
void models_check_textures(const Content *content, Strings *mistakes);

// The plain keys of a pack's field, of a rule and of a state.
extern const FieldTable declaration_fields, rule_fields, choosing_fields, state_fields;

typedef struct PackComponent PackComponent;
void components_load(Content *content, Strings *mistakes);
void components_free(Content *content);

// States and events become known names before anything that mentions them is read.
void machine_declare(Content *content, const Json *json);
bool machine_read(const Content *content, const Json *json, Machine *machine, Error *error);
void machine_free(Machine *machine);
// The `if`, `set` and `do` of a rule that is in no machine.
bool rule_read_clauses(const Content *content, const Json *json, Rule *rule, Error *error);
void rule_free(Rule *rule);

// The plain keys of a cinematic, of one of its stand-ins, and of a beat.
extern const FieldTable billing_fields, stand_in_fields, staging_fields, timing_fields;
// Once the archetypes have been read.
bool cinematic_read(const Content *content, const Json *json, Cinematic *cinematic, Error *error);
bool cinematic_check(const Content *content, NameId id, Error *error);
void cinematic_free(Cinematic *cinematic);

// The same goes for the kinds of socket.
void shape_declare(Content *content, const Json *json);
bool shape_read(const Content *content, const Json *json, ShapeKind *shape, Error *error);
void shape_free(ShapeKind *shape);

bool recipe_read(const Content *content, const Json *json, Recipe *recipe, Error *error);
// Once the archetypes have been read.
bool recipe_check(const Content *content, const Recipe *recipe, Error *error);

// The records of a JSON list, which the caller frees; or NULL.
void *list_read(const Content *content, const FieldTable *table, const Json *list, size_t limit,
                Error *error);
// Reads `key` of `json`, if it is there, in place of the list that was inherited. It adds to
// `error` and `ok` as READ_ON does.
#define READ_LIST(owner, key, label, limit)                                                       \
    if (json_get(json, #key)) {                                                                   \
        VEC_FREE(&(owner)->key);                                                                  \
        READ_ON(error, &ok,                                                                       \
                ((owner)->key.items =                                                             \
                     list_read(content, &label##_fields, json_get(json, #key), limit, &cause)) || \
                    error_prefix(&cause, #key ": "));                                             \
        (owner)->key.count =                                                                      \
            (owner)->key.items ? json_object_array_length(json_get(json, #key)) : 0;              \
    }
