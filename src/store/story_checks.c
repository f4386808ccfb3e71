#include "store/story_checks.h"

#include "content/mission.h"
#include "content/utterance.h"
#include "rules/cinematics/cinematics.h"
#include "rules/dialogue/dialogue.h"
#include "rules/hunters/hunters.h"
#include "store/mission_checks.h"

// All that may come to be in one map's world.
typedef struct {
    const Content *content;
    Sim *sim; // with the map's things, and none of its blocks
    const PackFile *file;
    bool *reached[KIND_COUNT]; // by name, for archetypes, machines, cinematics and tags
    Strings *mistakes;
} Survey;

static const NameKind followed[] = {KIND_ARCHETYPE, KIND_MACHINE, KIND_CINEMATIC, KIND_TAG};

static void reach(Survey *survey, NameKind kind, NameId id);

// A field that names a tag asks for it, and does not bring it.
static void reach_from_record(Survey *survey, const FieldTable *table, const char *record) {
    for (uint32_t i = 0; record && i < table->count; i++) {
        const Field *field = &table->fields[i];
        NameList names = {0};
        if (field->type == FIELD_NAME)
            names = (NameList){1, {*(const NameId *)(record + field->offset)}};
        else if (field->type == FIELD_NAMES)
            names = *(const NameList *)(record + field->offset);
        for (uint32_t j = 0; field->kind != KIND_TAG && j < names.count; j++)
            reach(survey, (NameKind)field->kind, names.items[j]);
    }
}

static void reach_from_patch(Survey *survey, const Patch *patch) {
    VEC_EACH (part, patch)
        reach_from_record(survey, survey->content->schema.components[part->component],
                          part->values);
}

static void reach_from_rule(Survey *survey, const Rule *rule) {
    reach(survey, KIND_ARCHETYPE, rule->task.gives);
    reach(survey, KIND_ARCHETYPE, rule->effect.become);
    reach_from_patch(survey, &rule->set);
    VEC_EACH (action, &rule->actions)
        reach(survey, (NameKind)survey->content->schema.action_kinds[action->index],
              action->operand.name);
}

static void reach_from_rules(Survey *survey, const Rules *rules) {
    VEC_EACH (rule, rules)
        reach_from_rule(survey, rule);
}

static void reach_from_machine(Survey *survey, const Machine *machine) {
    reach_from_rules(survey, &machine->on);
    VEC_EACH (state, &machine->states) {
        reach(survey, KIND_TAG, state->tag);
        reach_from_rule(survey, &state->entry);
        reach_from_rules(survey, &state->on);
        reach_from_rules(survey, &state->after);
    }
}

static void reach(Survey *survey, NameKind kind, NameId id) {
    const Content *content = survey->content;
    if (!id || !survey->reached[kind] || survey->reached[kind][id])
        return;
    survey->reached[kind][id] = true;
    if (kind == KIND_MACHINE) {
        reach_from_machine(survey, &content->machines[id]);
    } else if (kind == KIND_CINEMATIC) {
        VEC_EACH (beat, &content->cinematics[id].beats)
            reach_from_rule(survey, &beat->effects);
    } else if (kind == KIND_ARCHETYPE) {
        VEC_EACH (tag, &content->archetypes[id].tags)
            reach(survey, KIND_TAG, *tag);
        reach_from_patch(survey, &content->archetypes[id].components);
    }
}

static void reach_from_entities(Survey *survey) {
    const Schema *schema = &survey->content->schema;
    Entities *entities = survey->sim->entities;
    for (Cursor each = entities_with(entities, &place_fields); cursor_next(&each);) {
        reach(survey, KIND_ARCHETYPE, each.entity.slot->archetype);
        ComponentSet has = each.entity.slot->has;
        for (ComponentId id = 0; set_take(&has, &id);)
            reach_from_record(survey, schema->components[id],
                              component_read(entities, each.entity, id));
    }
}

static bool has_line(const Survey *survey, const Text *name, Error *error) {
    Entities *entities = survey->sim->entities;
    Guess guess = {.typed = slice_of(name->bytes)};
    bool found = !name->bytes[0];
    for (Cursor each = entities_with(entities, &line_point_fields); cursor_next(&each);) {
        found |= text_is(guess.typed, line_point_of(entities, each.entity)->line.bytes);
        guess_offer(&guess, line_point_of(entities, each.entity)->line.bytes);
    }
    if (!found)
        guess_report(&guess, "line", error);
    return found;
}

static bool has_tag(const Survey *survey, NameId tag, Error *error) {
    return !tag || survey->reached[KIND_TAG][tag] || mission_visitors_have(survey->sim, tag) ||
           error_set(error, "nothing has the tag \"%s\"",
                     content_name(survey->content, KIND_TAG, tag));
}

static bool has_partner(const Survey *survey, EntityRef entity, Error *error) {
    Entities *entities = survey->sim->entities;
    const Wiring *own = wiring_of(entities, entity),
                 *usual =
                     archetype_component(survey->content, entity.slot->archetype, &wiring_fields);
    // A map need not use the channel that an archetype comes with.
    if (!own || !own->channel.bytes[0] ||
        (usual && strcmp(usual->channel.bytes, own->channel.bytes) == 0))
        return true;
    Guess guess = {.typed = slice_of(own->channel.bytes)};
    bool found = false;
    for (Cursor each = entities_with(entities, &wiring_fields); cursor_next(&each);) {
        const Wiring *other = wiring_of(entities, each.entity);
        const char *channel = other ? other->channel.bytes : "";
        found |= each.entity.id != entity.id && strcmp(channel, own->channel.bytes) == 0;
        if (each.entity.id != entity.id && *channel)
            guess_offer(&guess, channel);
    }
    if (!found)
        guess_report(&guess, "wiring channel", error);
    return found || error_prefix(error, "nothing else is wired to it: ");
}

static bool cue_is_sound(const Survey *survey, EntityRef entity, Error *error) {
    const SceneCue *cue = cue_of(survey->sim->entities, entity);
    const Wiring *wiring = wiring_of(survey->sim->entities, entity);
    if (!cue)
        return true;
    VEC_EACH (beat, &survey->content->cinematics[cue->cinematic].beats)
        if (beat->effects.effect.signal && !(wiring && wiring->channel.bytes[0]))
            return error_set(error, "its cinematic sends a signal, and it has no wiring channel");
    return cue->cinematic || error_set(error, "it needs a cue.cinematic");
}

static bool talker_is_sound(const Survey *survey, EntityRef entity, Error *error) {
    const Talker *talker = talker_of(survey->sim->entities, entity);
    return !talker || machine_is_dialogue(&survey->content->machines[talker->dialogue]) ||
           error_set(error, "its talker.dialogue must be a machine with something to \"say\"");
}

static bool quest_is_sound(const Survey *survey, EntityRef entity, Error *error) {
    const Quest *quest = quest_of(survey->sim->entities, entity);
    if (!quest || !quest_counts_things(quest))
        return true;
    return quest->tag ? has_tag(survey, quest->tag, error)
                      : error_set(error, "its quest needs a tag");
}

static void check_entity(const Survey *survey, EntityRef entity, bool in_mission) {
    const Patrol *patrol = patrol_of(survey->sim->entities, entity);
    Error error;
    bool ok = true;
    READ_ON(&error, &ok, !patrol || has_line(survey, &patrol->route, &cause));
    READ_ON(&error, &ok, !in_mission || has_partner(survey, entity, &cause));
    READ_ON(&error, &ok, cue_is_sound(survey, entity, &cause));
    READ_ON(&error, &ok, talker_is_sound(survey, entity, &cause));
    READ_ON(&error, &ok, quest_is_sound(survey, entity, &cause));
    Int3 cell = sim_cell(survey->sim, entity);
    for (const char *rest = ok ? "" : error.message; *rest;) {
        Slice cause = error_take_cause(&rest);
        VEC_PUSH(
            survey->mistakes,
            string_format("%s: %d %d %d: %s: %.*s", survey->file->origin, cell.x, cell.y, cell.z,
                          content_name(survey->content, KIND_ARCHETYPE, entity.slot->archetype),
                          SLICE_PRINT(cause)));
    }
}

static void blame(const Survey *survey, NameKind kind, NameId id, const char *cause) {
    VEC_PUSH(survey->mistakes,
             string_format("%s: in %s: %s", content_file(survey->content, kind, id)->origin,
                           survey->file->path, cause));
}

static void check_cinematic(const Survey *survey, NameId id) {
    const Cinematic *cinematic = &survey->content->cinematics[id];
    Error error;
    VEC_EACH (line, &cinematic->tracks)
        if (!has_line(survey, line, &error))
            blame(survey, KIND_CINEMATIC, id, error.message);
    for (uint32_t role = 0; role < cinematic->role_count; role++)
        if (!has_tag(survey, role ? cinematic->roles[role].tag : cinematic->billing.origin, &error))
            blame(survey, KIND_CINEMATIC, id, error.message);
}

static void check_mission(const Survey *survey, const Map *map, NameId id) {
    Entities *entities = survey->sim->entities;
    bool spawns = false, has_goal = false;
    VEC_EACH (placed, &map->placements)
        spawns |= map_is_spawn_point(survey->content, placed->archetype);
    for (Cursor each = entities_with(entities, &quest_fields); cursor_next(&each);)
        has_goal |= !quest_of(entities, each.entity)->optional;
    if (!spawns)
        blame(survey, KIND_MISSION, id, "there is no spawn point");
    if (!has_goal)
        blame(survey, KIND_MISSION, id, "there is no quest that must be met, so it cannot be won");
}

static bool is_played_in(const Content *content, NameId mission, NameId map) {
    return content->worlds[content->missions[mission].world].map == map;
}

static bool tells_a_story(const Map *map) {
    static const FieldTable *const tables[] = {&cue_fields, &talker_fields, &quest_fields,
                                               &patrol_fields};
    VEC_EACH (placed, &map->placements)
        for (size_t i = 0; i < COUNT_OF(tables); i++)
            if (archetype_component(map->grid->content, placed->archetype, tables[i]) ||
                (placed->overrides && json_get(placed->overrides, tables[i]->name)))
                return true;
    return false;
}

static void look_over(Survey *survey, const Map *map, NameId id, bool in_mission) {
    const Content *content = survey->content;
    reach_from_entities(survey);
    for (NameId mission = 1; mission < names_count(&content->names[KIND_MISSION]); mission++) {
        if (!is_played_in(content, mission, id))
            continue;
        reach_from_record(survey, &mission_fields, (const char *)&content->missions[mission]);
        check_mission(survey, map, mission);
    }
    for (Cursor each = entities_with(survey->sim->entities, &place_fields); cursor_next(&each);)
        check_entity(survey, each.entity, in_mission);
    for (NameId each = 1; each < names_count(&content->names[KIND_CINEMATIC]); each++)
        if (survey->reached[KIND_CINEMATIC][each])
            check_cinematic(survey, each);
}

void story_check_map(const Map *map, NameId id, Strings *mistakes) {
    const Content *content = map->grid->content;
    bool in_mission = false;
    for (NameId mission = 1; mission < names_count(&content->names[KIND_MISSION]); mission++)
        in_mission |= is_played_in(content, mission, id);
    if (!in_mission && !tells_a_story(map))
        return;
    Survey survey = {content, map_world(map), content_file(content, KIND_MAP, id),
                     .mistakes = mistakes};
    for (size_t i = 0; i < COUNT_OF(followed); i++)
        survey.reached[followed[i]] = NEW_ARRAY(bool, names_count(&content->names[followed[i]]));
    // Reading the map has checked its overrides.
    VEC_EACH (placed, &map->placements)
        map_place(placed, survey.sim, int3(0, 0, 0), &(Error){""});
    look_over(&survey, map, id, in_mission);
    for (size_t i = 0; i < COUNT_OF(followed); i++)
        free(survey.reached[followed[i]]);
    sim_destroy(survey.sim);
}

void story_check_missions(const Content *content, Strings *mistakes) {
    for (NameId id = 1; id < names_count(&content->names[KIND_MISSION]); id++)
        if (is_played_in(content, id, 0))
            VEC_PUSH(mistakes, string_format("%s: its world has no map, and so no quest",
                                             content_file(content, KIND_MISSION, id)->origin));
}
