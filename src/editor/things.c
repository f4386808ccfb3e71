#include "editor/things.h"

#include "editor/brush.h"
#include "editor/form_rows.h"
#include "sim/currents.h"
#include "store/map_checks.h"

#include <stdio.h>

// Of the channels that the editor makes up. Any other was named on purpose.
#define LINK_PREFIX "link-"

bool thing_component(const Content *content, const Placement *placed, const FieldTable *table,
                     void *record) {
    const void *usual = archetype_component(content, placed->archetype, table);
    Json *own = NULL;
    if (placed->overrides && json_object_object_get_ex(placed->overrides, table->name, &own) &&
        !own)
        return false;
    own = placed->overrides ? json_get(placed->overrides, table->name) : NULL;
    if (!usual && !own)
        return false;
    memcpy(record, usual ? usual : table->defaults, table->size);
    Error error;
    return !own || fields_from_json(table, record, own, content->names, NULL, NULL, &error);
}

Place thing_place(const Content *content, const Placement *placed) {
    Place place = {.position = cell_foot(placed->cell), .yaw = placed->yaw};
    Json *own = placed->overrides ? json_get(placed->overrides, place_fields.name) : NULL;
    if (own)
        fields_from_json(&place_fields, &place, own, content->names, NULL, NULL, &(Error){""});
    return place;
}

const char *thing_title(const Content *content, const Placement *placed) {
    const Json *label = placed->overrides ? json_get(placed->overrides, "label") : NULL;
    const char *name = label ? json_object_get_string(json_get(label, "name")) : NULL,
               *title = content->archetypes[placed->archetype].title.bytes;
    return name && *name ? name
           : *title      ? title
                         : content_name(content, KIND_ARCHETYPE, placed->archetype);
}

Json *overrides_copy(Json *overrides) {
    Json *copy = NULL;
    if (overrides)
        json_object_deep_copy(overrides, &copy, NULL);
    return copy ? copy : json_object_new_object();
}

void overrides_set(Json *overrides, const char *component, const char *field, Json *value) {
    Json *fields = json_get(overrides, component);
    if (value && !fields)
        json_object_object_add(overrides, component, fields = json_object_new_object());
    if (value)
        json_object_object_add(fields, field, value);
    else if (fields)
        json_object_object_del(fields, field);
}

// An empty object for a component that the archetype has says nothing.
static void prune(const Content *content, Placement *placed) {
    for (ComponentId id = 0; id < content->schema.component_count; id++) {
        const FieldTable *table = content->schema.components[id];
        Json *fields = json_get(placed->overrides, table->name);
        if (fields && !json_object_object_length(fields) &&
            (table == &place_fields || archetype_component(content, placed->archetype, table)))
            json_object_object_del(placed->overrides, table->name);
    }
}

bool overrides_check(const Content *content, NameId archetype, Json *overrides, Error *error) {
    Patch patch = {0};
    const MachineRun *run = archetype_component(content, archetype, &machine_fields);
    bool ok =
        !overrides || (patch_read(&patch, overrides, &content->schema, content->names, error) &&
                       machine_check_patch(content, run ? *run : (MachineRun){0}, &patch, error));
    patch_free(&patch);
    return ok;
}

// Takes over the placement's overrides.
static bool change_checked(Sketch *sketch, ThingId thing, Placement placed, Error *error) {
    const Content *content = sketch_content(sketch);
    Json *overrides = placed.overrides;
    prune(content, &placed);
    placed.overrides = json_object_object_length(overrides) ? overrides : NULL;
    bool ok = overrides_check(content, placed.archetype, overrides, error);
    if (ok)
        sketch_change(sketch, thing, placed);
    json_object_put(overrides);
    return ok;
}

ThingId things_add(Sketch *sketch, NameId archetype, Place place, Json *overrides, Error *error) {
    const Content *content = sketch_content(sketch);
    Placement placed = {archetype, vec3_cell(place.position), place.yaw, NULL};
    if (!overrides_check(content, archetype, overrides, error) ||
        !(cells_contain(sketch_limits(), placed.cell) ||
          error_set(error, "that is outside the map")))
        return 0;
    Place usual = thing_place(content, &placed);
    Json *own = overrides_copy(overrides),
         *exact = fields_to_json(&place_fields, &place,
                                 fields_differing(&place_fields, &usual, &place), content->names);
    json_object_object_foreach (exact, field, value)
        overrides_set(own, place_fields.name, field, json_object_get(value));
    placed.overrides = json_object_object_length(own) ? own : NULL;
    if (brush_cuts_doorway(content, &(Brush){.kind = BRUSH_THING, .name = archetype}))
        brush_dab(sketch, &(Brush){.kind = BRUSH_BLOCK}, (Dab){placed.cell, FACE_TOP});
    ThingId thing = sketch_add(sketch, placed);
    json_object_put(exact);
    json_object_put(own);
    return thing;
}

ThingId things_add_current(Sketch *sketch, Cells cells, Vec3 velocity, Error *error) {
    const Content *content = sketch_content(sketch);
    NameId archetype = 0;
    if (!content_require(content, KIND_ARCHETYPE, slice_of("current"), &archetype, error))
        return 0;
    Box box = box_of_cells(cells);
    Current usual = *(const Current *)current_fields.defaults, current = usual;
    current.size = vec3_sub(box.max, box.min);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        current.velocity.on[axis] = round(velocity.on[axis] * 100) / 100 + 0.0;
    Json *overrides = json_object_new_object();
    json_object_object_add(overrides, current_fields.name,
                           fields_to_json(&current_fields, &current,
                                          fields_differing(&current_fields, &usual, &current),
                                          content->names));
    Place place = {.position = vec3_add(box.min, vec3(current.size.x / 2, 0, current.size.z / 2))};
    ThingId thing = things_add(sketch, archetype, place, overrides, error);
    json_object_put(overrides);
    return thing;
}

bool thing_override(Sketch *sketch, ThingId thing, const char *component, const char *field,
                    Json *value, Error *error) {
    Placement placed = *sketch_thing(sketch, thing);
    placed.overrides = overrides_copy(placed.overrides);
    overrides_set(placed.overrides, component, field, value);
    return change_checked(sketch, thing, placed, error);
}

static void edit_component(const Content *content, Placement *placed, const FieldTable *table,
                           Json *before, Json *after) {
    Json *was = NULL, *now = NULL;
    bool had = json_object_object_get_ex(before, table->name, &was),
         has = json_object_object_get_ex(after, table->name, &now);
    if (had == has && json_object_equal(was, now))
        return;
    Record record;
    bool adds = now && !json_object_object_length(now) && !was;
    if (has && (!now || adds)) {
        if (!adds || !thing_component(content, placed, table, &record))
            json_object_object_add(placed->overrides, table->name,
                                   adds ? overrides_copy(now) : NULL);
        return;
    }
    bool usual = table == &place_fields || archetype_component(content, placed->archetype, table);
    if (!has && (!was || !usual)) {
        json_object_object_del(placed->overrides, table->name);
        return;
    }
    bool fits = usual || table == &label_fields || thing_component(content, placed, table, &record);
    for (uint32_t i = 0; fits && i < table->count; i++) {
        const char *name = table->fields[i].name;
        Json *value = now ? json_get(now, name) : NULL;
        if (!json_object_equal(was ? json_get(was, name) : NULL, value))
            overrides_set(placed->overrides, table->name, name,
                          value ? overrides_copy(value) : NULL);
    }
}

size_t things_edit(Sketch *sketch, const ThingIds *things, Json *before, Json *after,
                   Error *error) {
    const Content *content = sketch_content(sketch);
    size_t refused = 0;
    VEC_EACH (thing, things) {
        Placement placed = *sketch_thing(sketch, *thing);
        placed.overrides = overrides_copy(placed.overrides);
        for (ComponentId id = 0; id < content->schema.component_count; id++)
            edit_component(content, &placed, content->schema.components[id], before, after);
        refused += !change_checked(sketch, *thing, placed, error);
    }
    return refused;
}

void things_retype(Sketch *sketch, const ThingIds *things, NameId archetype) {
    VEC_EACH (thing, things) {
        Placement placed = *sketch_thing(sketch, *thing), plain = placed;
        Error error;
        if (!archetype) {
            sketch_remove(sketch, *thing);
            continue;
        }
        placed.archetype = plain.archetype = archetype;
        placed.overrides = overrides_copy(placed.overrides);
        if (change_checked(sketch, *thing, placed, &error))
            continue;
        // It was in a state that the new machine does not have.
        plain.overrides = overrides_copy(plain.overrides);
        json_object_object_del(plain.overrides, machine_fields.name);
        change_checked(sketch, *thing, plain, &error);
    }
}

static bool field_matches(const Content *content, const Placement *placed, const FieldTable *table,
                          const Field *field, Slice wanted) {
    Record record;
    if (!thing_component(content, placed, table, &record))
        return false;
    Json *json = fields_to_json(table, &record, (FieldMask)1 << (field - table->fields),
                                content->names),
         *value = json_get(json, field->name);
    bool is_number = json_object_is_type(value, json_type_int) ||
                     json_object_is_type(value, json_type_double),
         matches = is_number && wanted.size ? text_is(wanted, json_text(value))
                                            : search_matches(wanted, json_text(value));
    json_object_put(json);
    return matches;
}

// Keeps, of those from `start` on, the ones that match.
static void filter(const Sketch *sketch, Slice word, ThingIds *found, size_t start) {
    const Content *content = sketch_content(sketch);
    const char *equals = memchr(word.bytes, '=', word.size),
               *dot = equals ? memchr(word.bytes, '.', (size_t)(equals - word.bytes)) : NULL,
               *name = dot ? dot + 1 : word.bytes;
    const Field *fields[COMPONENT_LIMIT] = {0};
    for (ComponentId id = 0; equals && id < content->schema.component_count; id++) {
        const FieldTable *table = content->schema.components[id];
        if (!dot || text_is((Slice){word.bytes, (size_t)(dot - word.bytes)}, table->name))
            fields[id] = fields_find(table, (Slice){name, (size_t)(equals - name)});
    }
    size_t kept = start;
    for (size_t i = start; i < found->count; i++) {
        const Placement *placed = sketch_thing(sketch, found->items[i]);
        bool matches =
            !equals &&
            (search_matches(word, content_name(content, KIND_ARCHETYPE, placed->archetype)) ||
             search_matches(word, content->archetypes[placed->archetype].title.bytes) ||
             (placed->overrides && search_matches(word, json_text(placed->overrides))));
        for (ComponentId id = 0; equals && !matches && id < content->schema.component_count; id++)
            matches =
                fields[id] &&
                field_matches(content, placed, content->schema.components[id], fields[id],
                              (Slice){equals + 1, (size_t)(word.bytes + word.size - equals) - 1});
        if (matches)
            found->items[kept++] = found->items[i];
    }
    found->count = kept;
}

void things_find(const Sketch *sketch, Slice query, ThingIds *found) {
    size_t start = found->count;
    sketch_within(sketch, sketch_cells(sketch), found);
    for (Slice word = text_take_word(&query); word.size; word = text_take_word(&query))
        filter(sketch, word, found, start);
}

ThingId things_first_spawn_point(const Sketch *sketch) {
    for (ThingId thing = 1; thing < sketch->things.count; thing++)
        if (map_is_spawn_point(sketch_content(sketch), sketch_thing(sketch, thing)->archetype))
            return thing;
    return 0;
}

static void set_channel(Sketch *sketch, ThingId thing, const char *channel) {
    Placement placed = *sketch_thing(sketch, thing);
    placed.overrides = overrides_copy(placed.overrides);
    json_object_object_del(placed.overrides, wiring_fields.name);
    if (channel)
        overrides_set(placed.overrides, wiring_fields.name, "channel",
                      json_object_new_string(channel));
    Error error;
    change_checked(sketch, thing, placed, &error);
}

// It is named after a place, so that two people never make up the same name.
static Text new_channel(const Sketch *sketch, ThingId thing) {
    Text channel = {0};
    Int3 cell = sketch_thing(sketch, thing)->cell;
    snprintf(channel.bytes, sizeof channel.bytes, LINK_PREFIX "%d-%d-%d-%u", cell.x, cell.y, cell.z,
             thing);
    return channel;
}

void things_link(Sketch *sketch, ThingId from, ThingId to) {
    const Content *content = sketch_content(sketch);
    Wiring wiring = {0};
    thing_component(content, sketch_thing(sketch, from), &wiring_fields, &wiring);
    if (!wiring.channel.bytes[0])
        thing_component(content, sketch_thing(sketch, to), &wiring_fields, &wiring);
    if (!wiring.channel.bytes[0])
        wiring.channel = new_channel(sketch, from);
    set_channel(sketch, from, wiring.channel.bytes);
    set_channel(sketch, to, wiring.channel.bytes);
}

static bool made_up_channel(const Sketch *sketch, ThingId thing, Key *key) {
    const Json *overrides = sketch_thing(sketch, thing)->overrides,
               *wiring = overrides ? json_get(overrides, wiring_fields.name) : NULL;
    const char *channel = wiring ? json_object_get_string(json_get(wiring, "channel")) : NULL;
    if (!channel || strncmp(channel, LINK_PREFIX, strlen(LINK_PREFIX)) != 0)
        return false;
    *key = names_key(slice_of(channel));
    return true;
}

void things_relink(Sketch *sketch, const ThingIds *things) {
    Table among = {0}, all = {0}, firsts = {0}; // by channel
    Key key;
    VEC_EACH (thing, things)
        if (made_up_channel(sketch, *thing, &key) && table_count(&among, key, true) == 1)
            table_set_number(&firsts, key, *thing);
    for (ThingId thing = 1; among.count && thing < sketch->things.count; thing++)
        if (made_up_channel(sketch, thing, &key))
            table_count(&all, key, true);
    VEC_EACH (thing, things)
        if (made_up_channel(sketch, *thing, &key) && table_number(&among, key) > 1 &&
            table_number(&all, key) > table_number(&among, key))
            set_channel(sketch, *thing,
                        new_channel(sketch, (ThingId)table_number(&firsts, key)).bytes);
    table_free(&among);
    table_free(&all);
    table_free(&firsts);
}

void things_unlink(Sketch *sketch, ThingId thing) {
    set_channel(sketch, thing, NULL);
}

static bool rules_answer(const Rules *rules, NameId event) {
    VEC_EACH (rule, rules)
        if (rule->event == event)
            return true;
    return false;
}

static bool machine_answers(const Machine *machine, NameId event) {
    bool answers = rules_answer(&machine->on, event);
    VEC_EACH (state, &machine->states)
        answers |= rules_answer(&state->on, event);
    return event && answers;
}

static bool rules_reach(const Rules *rules, const Machine *other) {
    VEC_EACH (rule, rules)
        if (machine_answers(other, rule->effect.signal))
            return true;
    return false;
}

static bool machine_reaches(const Machine *machine, const Machine *other) {
    bool reaches = rules_reach(&machine->on, other);
    VEC_EACH (state, &machine->states)
        reaches |= rules_reach(&state->on, other) || rules_reach(&state->after, other) ||
                   machine_answers(other, state->entry.effect.signal);
    return reaches;
}

bool things_understand(const Sketch *sketch, ThingId a, ThingId b) {
    const Content *content = sketch_content(sketch);
    MachineRun first = {0}, second = {0};
    thing_component(content, sketch_thing(sketch, a), &machine_fields, &first);
    thing_component(content, sketch_thing(sketch, b), &machine_fields, &second);
    return machine_reaches(&content->machines[first.kind], &content->machines[second.kind]) ||
           machine_reaches(&content->machines[second.kind], &content->machines[first.kind]);
}
