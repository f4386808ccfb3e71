// A recording holds only commands, so its events are found by running it again.
#include "app/inquiry.h"

#include "base/os.h"
#include "rules/items/items.h"
#include "rules/minds/spawning.h"
#include "rules/rules.h"
#include "rules/speech/speech.h"
#include "rules/staff/blame.h"
#include "sim/events.h"
#include "sim/players.h"
#include "sim/worlds.h"

enum { USUAL_LIMIT = 100, HIGHEST_LIMIT = 100000, USUAL_RADIUS = 8 };

#define HURT_FIELDS(X, S)                              \
    X(S, ENTITY, entity, "Who or what", PLAIN)         \
    X(S, ENTITY, by, "Whose doing it is, or 0", PLAIN) \
    X(S, REAL, damage, "How much", PLAIN)              \
    X(S, SLICE, harm, "Its kind", PLAIN)
// The world has no such event, but tells whoever asks who is to blame.
DECLARE_FIELDS(Hurting, hurt, HURT_FIELDS);
DEFINE_FIELDS(Hurting, hurt, HURT_FIELDS, .entity = 0);

typedef struct {
    Slice entity; // a number or a name
    EntityId id;  // if it is a number
    Slice kinds, world;
    bool has_place;
    Vec3 place;
    double radius;
    uint64_t from, to;
    int64_t limit;
} Filter;

typedef struct Search Search;

typedef struct {
    Observer observer;
    Search *search;
    Sim *sim;
} Ear;

struct Search {
    Blotter blotter;
    EntityIds doers; // of the deeds that are under way, one inside another
    const Screening *screening;
    Filter filter;
    VEC(Ear *) ears;
    Json *found;
    uint64_t last; // the tick of the last that was found
    uint64_t next; // of the first that was left out; or 0
};

static bool is_kind(Slice name, Guess *guess, const FieldTable *table) {
    guess_offer(guess, table->name);
    return text_is(name, table->name);
}

static bool check_kind(Slice name, Error *error) {
    static const FieldTable *const events[] = {
        &state_changed_fields, &said_fields,    &presence_fields,      &noise_fields,
        &burst_fields,         &fired_fields,   &script_failed_fields, &land_changed_fields,
        &refused_fields,       &spawned_fields, &hurt_fields};
    Guess guess = {.typed = name};
    bool known = false;
    for (size_t i = 0; i < COUNT_OF(events); i++)
        known |= is_kind(name, &guess, events[i]);
    for (Rulebook family = game_rules; *family; family++) {
        for (const CommandType *const *type = (*family)->commands; type && *type; type++)
            known |= is_kind(name, &guess, (*type)->fields);
        for (const CommandType *const *type = (*family)->requests; type && *type; type++)
            known |= is_kind(name, &guess, (*type)->fields);
        for (const FieldTable *const *table = (*family)->news; table && *table; table++)
            known |= is_kind(name, &guess, *table);
    }
    if (!known)
        guess_report(&guess, "kind", error);
    return known;
}

static bool read_place(Slice value, Filter *filter, Error *error) {
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        if (!text_to_real(text_trim(text_take_until(&value, ',')), &filter->place.on[axis], error))
            return error_set(error, "near takes X,Y,Z");
    filter->has_place = true;
    return !value.size || error_set(error, "near takes X,Y,Z");
}

static bool read_term(const Screening *screening, Slice key, Slice value, Filter *filter,
                      Error *error) {
    static const char *const keys[] = {"entity", "kind", "near", "radius",
                                       "world",  "from", "to",   "limit"};
    Guess guess = {.typed = key};
    bool known = false;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        guess_offer(&guess, keys[i]);
        known |= text_is(key, keys[i]);
    }
    if (!known) {
        guess_report(&guess, "key", error);
        return false;
    }
    if (!value.size)
        return error_set(error, "%.*s needs a value, as in KEY=VALUE", SLICE_PRINT(key));
    if (text_is(key, "near"))
        return read_place(value, filter, error);
    if (text_is(key, "radius"))
        return text_to_real(value, &filter->radius, error) &&
               (filter->radius >= 0 || error_set(error, "a radius cannot be negative"));
    if (text_is(key, "limit"))
        return text_to_integer(value, 1, HIGHEST_LIMIT, &filter->limit, error);
    if (text_is(key, "from") || text_is(key, "to"))
        return inquiry_read_time(screening, value, text_is(key, "to") ? &filter->to : &filter->from,
                                 error);
    *(text_is(key, "entity") ? &filter->entity
      : text_is(key, "kind") ? &filter->kinds
                             : &filter->world) = value;
    return true;
}

// A value with spaces is in quotes.
static Slice take_value(Slice *words) {
    if (!words->size || words->bytes[0] != '"')
        return text_take_word(words);
    text_take_until(words, '"');
    return text_trim(text_take_until(words, '"'));
}

static bool read_filter(const Screening *screening, Slice words, Filter *filter, Error *error) {
    ReplaySpan span = replay_span(screening->replay);
    *filter = (Filter){.radius = USUAL_RADIUS,
                       .from = span.first_tick,
                       .to = span.last_tick,
                       .limit = USUAL_LIMIT};
    while ((words = text_trim(words)).size) {
        Slice key = text_trim(text_take_until(&words, '='));
        words = text_trim(words);
        if (!read_term(screening, key, take_value(&words), filter, error))
            return false;
    }
    for (Slice kinds = filter->kinds; kinds.size;)
        if (!check_kind(text_trim(text_take_until(&kinds, ',')), error))
            return false;
    int64_t id = 0;
    if (text_to_integer(filter->entity, 1, INT64_MAX, &id, error))
        filter->id = (EntityId)id;
    return filter->from <= filter->to || error_set(error, "from is after to");
}

// Steps and sounds would drown all else.
static bool has_kind(const Filter *filter, const FieldTable *type) {
    for (Slice kinds = filter->kinds; kinds.size;)
        if (text_is(text_trim(text_take_until(&kinds, ',')), type->name))
            return true;
    return !filter->kinds.size && type != &walk_fields && type != &noise_fields;
}

typedef struct {
    const Sim *sim;
    const FieldTable *type;
    const char *details;
    EntityId hearer; // of news for one player
} Happening;

static bool is_wanted_entity(const Filter *filter, const Sim *sim, EntityId id) {
    EntityRef entity = sim_find(sim, id);
    return filter->id ? id == filter->id
                      : entity.slot && text_is(filter->entity, sim_title(sim, entity));
}

static bool concerns_entity(const Filter *filter, Happening happening) {
    bool concerns = is_wanted_entity(filter, happening.sim, happening.hearer);
    for (uint32_t i = 0; !concerns && i < happening.type->count; i++) {
        const Field *field = &happening.type->fields[i];
        const char *value = happening.details + field->offset;
        if (field->type == FIELD_ENTITY)
            concerns = is_wanted_entity(filter, happening.sim, *(const EntityId *)value);
        if (field->type == FIELD_SLICE && strcmp(field->name, "name") == 0) {
            EntityRef entity = sim_find(happening.sim, filter->id);
            Text wanted = {""};
            text_set(&wanted,
                     entity.slot ? slice_of(sim_title(happening.sim, entity)) : filter->entity,
                     &(Error){""});
            concerns = text_is(*(const Slice *)value, wanted.bytes);
        }
    }
    return concerns;
}

// Where the outermost thing that holds it is.
static const Place *place_of_entity(const Sim *sim, EntityId id) {
    EntityRef entity = sim_find(sim, id);
    return entity.slot ? place_of(sim->entities, items_root(sim, entity)) : NULL;
}

// Its own position; or else where its first entity is; or else its first cell.
static bool find_place(Happening happening, Vec3 *place) {
    const Place *stands = NULL;
    const Int3 *cell = NULL;
    for (uint32_t i = 0; i < happening.type->count; i++) {
        const Field *field = &happening.type->fields[i];
        const char *value = happening.details + field->offset;
        if (field->type == FIELD_VEC3 && strcmp(field->name, "position") == 0) {
            *place = *(const Vec3 *)value;
            return true;
        }
        if (field->type == FIELD_ENTITY && !stands)
            stands = place_of_entity(happening.sim, *(const EntityId *)value);
        if (field->type == FIELD_INT3 && field->max >= COORDINATE_LIMIT && !cell)
            cell = (const Int3 *)value;
    }
    stands = stands ? stands : place_of_entity(happening.sim, happening.hearer);
    if (stands || cell)
        *place = stands ? stands->position : cell_middle(*cell);
    return stands || cell;
}

static Json *describe(const Search *search, Happening happening, const Vec3 *place) {
    const Sim *sim = happening.sim;
    const FieldTable *type = happening.type;
    Json *event = json_object_new_object(), *names = json_object_new_object();
    inquiry_add_time(search->screening, sim->state.tick, event);
    json_add_text(event, "kind", type->name);
    json_add_text(event, "world", world_name(sim));
    if (place)
        json_object_object_add(event, "cell", json_int3(vec3_cell(*place)));
    json_object_object_add(
        event, "fields",
        fields_to_json(type, happening.details, fields_all(type), sim->content->names));
    for (uint32_t i = 0; i < type->count; i++) {
        const Field *field = &type->fields[i];
        EntityRef entity =
            field->type == FIELD_ENTITY
                ? sim_find(sim, *(const EntityId *)(happening.details + field->offset))
                : (EntityRef){0};
        if (entity.slot)
            json_add_text(names, field->name, sim_title(sim, entity));
    }
    json_object_object_add(event, "names", names);
    return event;
}

// A tick's events are never split between two answers.
static void consider(Ear *ear, const FieldTable *type, const void *details, EntityId hearer) {
    Search *search = ear->search;
    const Filter *filter = &search->filter;
    Happening happening = {ear->sim, type, details, hearer};
    uint64_t tick = ear->sim->state.tick;
    if (search->next || tick < filter->from || tick > filter->to || !has_kind(filter, type) ||
        (filter->world.size && !text_is(filter->world, world_name(ear->sim))) ||
        (filter->entity.size && !concerns_entity(filter, happening)))
        return;
    Vec3 place;
    bool has_place = find_place(happening, &place);
    if (filter->has_place && !(has_place && vec3_distance(place, filter->place) <= filter->radius))
        return;
    if (json_object_array_length(search->found) >= (size_t)filter->limit && tick > search->last) {
        search->next = tick;
        return;
    }
    search->last = tick;
    json_object_array_add(search->found, describe(search, happening, has_place ? &place : NULL));
}

static void on_command(Observer *self, const CommandType *type, const void *arguments) {
    consider((Ear *)self, type->fields, arguments, 0);
}

static void on_event(Observer *self, const FieldTable *type, const void *details) {
    consider((Ear *)self, type, details, 0);
}

// Speech is told to each who hears it, and is an event besides.
static void on_tell(Observer *self, Audience audience, const FieldTable *type,
                    const void *details) {
    if (type != &spoken_fields || ((Ear *)self)->search->filter.kinds.size)
        consider((Ear *)self, type, details, audience.player);
}

static void begin_deed(Blotter *self, Sim *sim, EntityId doer) {
    (void)sim;
    VEC_PUSH(&((Search *)self)->doers, doer);
}

static void end_deed(Blotter *self, Sim *sim) {
    (void)sim;
    ((Search *)self)->doers.count--;
}

static void on_note(Blotter *self, Sim *sim, const BlameNote *note) {
    Search *search = (Search *)self;
    if (note->kind != NOTE_HURT)
        return;
    EntityId doer = search->doers.count ? search->doers.items[search->doers.count - 1] : 0;
    Hurting hurt = {note->entity.id, note->by ? note->by : doer, note->amount,
                    slice_of(note->text)};
    consider(&(Ear){.search = search, .sim = sim}, &hurt_fields, &hurt, 0);
}

static void listen_to(Search *search, Sim *sim);

static void on_world(Observer *self, Sim *added) {
    listen_to(((Ear *)self)->search, added);
}

static void listen_to(Search *search, Sim *sim) {
    Ear *ear = NEW(Ear);
    *ear = (Ear){{.command = on_command, .event = on_event, .tell = on_tell, .world = on_world},
                 search,
                 sim};
    VEC_PUSH(&search->ears, ear);
    sim_observe(sim, &ear->observer);
}

static bool check_world(const Filter *filter, const Sim *sim, Error *error) {
    return !filter->world.size || worlds_find(sim, filter->world) ||
           error_set(error, "there is no world \"%.*s\" by that time", SLICE_PRINT(filter->world));
}

static bool rerun(Search *search, Replay *replay, Error *error) {
    const Screening *screening = search->screening;
    const Filter *filter = &search->filter;
    replay_use(replay, screening->sim->rules, screening->content);
    Sim *sim = replay_seek(replay, screening->sim, filter->from - (filter->from > 0), error);
    if (!sim)
        return false;
    sim->worlds->blotter = &search->blotter;
    VEC_EACH (world, worlds_of(sim))
        listen_to(search, *world);
    ReplayStatus status = REPLAY_TICKED;
    while (status == REPLAY_TICKED && !search->next && sim->state.tick <= filter->to &&
           !os_stop_asked())
        status = replay_step(replay, sim, error);
    bool ok = status != REPLAY_FAILED && check_world(filter, sim, error) &&
              ((!os_take_interrupt() && !os_stop_asked()) || error_set(error, "stopped"));
    sim_destroy(sim);
    return ok;
}

bool inquiry_find_events(const Screening *screening, Slice words, Json *result, Error *error) {
    Search search = {{begin_deed, end_deed, on_note}, .screening = screening};
    Replay *replay = read_filter(screening, words, &search.filter, error)
                         ? replay_open(screening->path, NULL, error)
                         : NULL;
    if (!replay)
        return false;
    json_object_object_add(result, "events", search.found = json_object_new_array());
    bool ok = rerun(&search, replay, error);
    if (search.next)
        json_add_count(result, "next", search.next);
    VEC_EACH (ear, &search.ears)
        free(*ear);
    VEC_FREE(&search.ears);
    VEC_FREE(&search.doers);
    replay_close(replay);
    return ok;
}
