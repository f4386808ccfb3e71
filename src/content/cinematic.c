#include "content/loading.h"

// How long a beat lasts unless it says.
#define SHOT_SECONDS 3.0
#define FADE_SECONDS 1.0
#define GLANCE_SECONDS 1.5
#define LETTERS_A_SECOND 16.0

static const char *const audience_names[] = {"actor", "everyone", NULL};
static const char *const fade_names[] = {"none", "in", "out", NULL};

DEFINE_FIELDS(Billing, billing, BILLING_FIELDS, .origin = 0);
DEFINE_FIELDS(StandIn, stand_in, STAND_IN_FIELDS, .yaw = 0);

#define STAGING_FIELDS(X, S)                                                          \
    X(S, BOOL, camera, "It is the camera that goes and looks", PLAIN)                 \
    X(S, TEXT, actor, "Or else: a stand-in, a tag, source or watcher", PLAIN)         \
    X(S, TEXT, line, "A line of the map that it goes along", PLAIN)                   \
    X(S, VEC3, from, "Or where it starts: right, up and forward", POINT_RANGE)        \
    X(S, VEC3, via, "What it curves through", POINT_RANGE)                            \
    X(S, VEC3, to, "Where it ends", POINT_RANGE)                                      \
    X(S, TEXT, look, "What it turns to: a stand-in, a tag, source or watcher", PLAIN) \
    X(S, VEC3, look_at, "Or a point that it turns to", POINT_RANGE)                   \
    X(S, BOOL, visible, "Shows or hides a stand-in", PLAIN)
DECLARE_FIELDS(Staging, staging, STAGING_FIELDS);
DEFINE_FIELDS(Staging, staging, STAGING_FIELDS, .camera = false);

#define TIMING_FIELDS(X, S)                                                     \
    X(S, REAL, seconds, "How long it lasts", RANGE(0, 600))                     \
    X(S, BOOL, meanwhile, "The next beat does not wait for it to end", PLAIN)   \
    X(S, TEXT, animation, "What the actor's model plays from now on", PLAIN)    \
    X(S, CHOICE, fade, "In from black, or out to it", .choices = fade_names)    \
    X(S, BOOL, letterbox, "Whether there are black bars from now on", PLAIN)    \
    X(S, NAME, sound, "What the watcher hears", .kind = KIND_SOUND)             \
    X(S, NAME, music, "What plays until the end", .kind = KIND_SOUND)           \
    X(S, NAME, gives, "An item for whoever set it off", .kind = KIND_ARCHETYPE) \
    X(S, INT, amount, "How many of that", RANGE(1, 1000))
DECLARE_FIELDS(Timing, timing, TIMING_FIELDS);
DEFINE_FIELDS(Timing, timing, TIMING_FIELDS, .amount = 1);

static bool add_role(Cinematic *cinematic, const Role *role, Error *error) {
    if (cinematic->role_count == ROLE_LIMIT)
        return error_set(error, "a cinematic has at most %d stand-ins and tags",
                         ROLE_LIMIT - ROLE_FIRST_OWN);
    cinematic->roles[cinematic->role_count++] = *role;
    return true;
}

static bool find_role(const Cinematic *cinematic, Guess *guess, uint32_t *role) {
    for (*role = ROLE_SOURCE; *role < cinematic->role_count; ++*role) {
        if (text_is(guess->typed, cinematic->roles[*role].stand_in.name.bytes))
            return true;
        guess_offer(guess, cinematic->roles[*role].stand_in.name.bytes);
    }
    return false;
}

// A tag becomes a role when it is first named.
static bool read_role(const Content *content, Cinematic *cinematic, const Text *name,
                      uint32_t *role, Error *error) {
    Guess guess = {.typed = slice_of(name->bytes)};
    Role tagged = {.stand_in.name = *name};
    if (!name->bytes[0] || find_role(cinematic, &guess, role))
        return true;
    if (names_find(&content->names[KIND_TAG], guess.typed, &tagged.tag))
        return add_role(cinematic, &tagged, error);
    *role = 0;
    VEC_EACH (tag, &content->names[KIND_TAG].texts)
        guess_offer(&guess, *tag);
    guess_report(&guess, "stand-in or tag", error);
    return false;
}

static bool read_track(Cinematic *cinematic, const Text *line, uint32_t *track, Error *error) {
    if (!line->bytes[0])
        return true;
    for (*track = 1; *track <= cinematic->tracks.count; ++*track)
        if (text_is(slice_of(line->bytes), cinematic->tracks.items[*track - 1].bytes))
            return true;
    VEC_PUSH(&cinematic->tracks, *line);
    return *track <= TRACK_LIMIT ||
           error_set(error, "line: a cinematic follows at most %d lines", TRACK_LIMIT);
}

static Switch switch_of(const Json *json, const char *key, bool value) {
    return !json_get(json, key) ? SWITCH_SAME : value ? SWITCH_ON : SWITCH_OFF;
}

static void read_points(const Json *json, const Staging *staging, Beat *beat) {
    if (json_get(json, "from"))
        beat->points[beat->point_count++] = staging->from;
    if (json_get(json, "via"))
        beat->points[beat->point_count++] = staging->via;
    if (json_get(json, "to"))
        beat->points[beat->point_count++] = staging->to;
    beat->continues = beat->point_count && !json_get(json, "from");
    beat->looks_at_point = json_get(json, "look_at") != NULL;
    beat->look_at = staging->look_at;
}

static bool check_staging(const Cinematic *cinematic, const Beat *beat, Error *error) {
    if (beat->camera && beat->role)
        return error_set(error, "it is about the camera or about an actor, and not both");
    if (!beat->camera && !beat->role && (beat_moves(beat) || beat_looks(beat)))
        return error_set(error, "what goes or looks? It needs \"camera\": true, or an \"actor\"");
    if (beat->track && beat->point_count)
        return error_set(error, "it goes along a line or through points, and not both");
    if (beat->look && beat->looks_at_point)
        return error_set(error, "it has a \"look\" or a \"look_at\", and not both");
    if (beat->animation.bytes[0] && !beat->role)
        return error_set(error, "an animation needs an \"actor\"");
    if (beat->visible && !cinematic->roles[beat->role].stand_in.archetype)
        return error_set(error, "visible: the actor must be a stand-in");
    if (beat->role == ROLE_WATCHER && (beat_moves(beat) || beat_looks(beat)))
        return error_set(error, "the watcher cannot be moved or turned; use a stand-in");
    const Utterance *said = &beat->utterance;
    return said->say.bytes[0] || (!said->speaker.bytes[0] && !said->picture) ||
           error_set(error, "a speaker needs something to \"say\"");
}

static double usual_seconds(const Beat *beat) {
    size_t letters = text_length(slice_of(beat->utterance.say.bytes));
    return letters                            ? GLANCE_SECONDS + (double)letters / LETTERS_A_SECOND
           : beat->camera || beat_moves(beat) ? SHOT_SECONDS
           : beat->fade                       ? FADE_SECONDS
                                              : 0;
}

static void take_timing(const Json *json, const Timing *timing, Beat *beat) {
    beat->animation = timing->animation;
    beat->fade = (Fade)timing->fade;
    beat->letterbox = switch_of(json, "letterbox", timing->letterbox);
    beat->sound = timing->sound;
    beat->music = timing->music;
    beat->effects.task = (Task){.gives = timing->gives, .amount = timing->amount};
    double seconds = json_get(json, "seconds") ? timing->seconds : usual_seconds(beat);
    beat->ticks = (uint32_t)floor_to_int(seconds * TICKS_PER_SECOND + 0.5);
}

// `clock` is when it begins, and becomes when the next does.
static bool read_beat(const Content *content, const Json *json, Cinematic *cinematic,
                      uint32_t *clock, Error *error) {
    static const char *const own_keys[] = {"if", "set", "do", NULL};
    Staging staging = staging_defaults;
    Timing timing = timing_defaults;
    VEC_PUSH(&cinematic->beats, (Beat){.begins = *clock});
    Beat *beat = &cinematic->beats.items[cinematic->beats.count - 1];
    if (!json_expect(json, json_type_object, error))
        return false;
    bool ok =
        fields_share_json((const FieldTable *[]){&staging_fields, &timing_fields, &utterance_fields,
                                                 &effect_fields, NULL},
                          (void *[]){&staging, &timing, &beat->utterance, &beat->effects.effect},
                          json, content->names, own_keys, error);
    READ_ON(error, &ok, rule_read_clauses(content, json, &beat->effects, &cause));
    READ_ON(error, &ok,
            utterance_check(content, &beat->utterance.say, &cause) ||
                error_prefix(&cause, "say: "));
    READ_ON(error, &ok,
            read_role(content, cinematic, &staging.actor, &beat->role, &cause) ||
                error_prefix(&cause, "actor: "));
    READ_ON(error, &ok,
            read_role(content, cinematic, &staging.look, &beat->look, &cause) ||
                error_prefix(&cause, "look: "));
    READ_ON(error, &ok, read_track(cinematic, &staging.line, &beat->track, &cause));
    beat->camera = staging.camera;
    beat->visible = switch_of(json, "visible", staging.visible);
    read_points(json, &staging, beat);
    take_timing(json, &timing, beat);
    *clock += timing.meanwhile ? 0 : beat->ticks;
    cinematic->ticks = MAX(cinematic->ticks, beat->begins + beat->ticks);
    cinematic->takes_camera |= beat->camera;
    return ok && check_staging(cinematic, beat, error);
}

static bool add_stand_in(Cinematic *cinematic, const StandIn *stand_in, Error *error) {
    uint32_t role = 0;
    if (!stand_in->name.bytes[0] || !stand_in->archetype)
        return error_set(error, "each needs a name and an archetype");
    if (find_role(cinematic, &(Guess){.typed = slice_of(stand_in->name.bytes)}, &role))
        return error_set(error, "the name \"%s\" is taken", stand_in->name.bytes);
    return add_role(cinematic, &(Role){.stand_in = *stand_in}, error);
}

static bool read_stand_ins(const Content *content, const Json *list, Cinematic *cinematic,
                           Error *error) {
    cinematic->roles[ROLE_SOURCE].stand_in.name = (Text){"source"};
    cinematic->roles[ROLE_WATCHER].stand_in.name = (Text){"watcher"};
    cinematic->role_count = ROLE_FIRST_OWN;
    if (!list)
        return true;
    StandIn *stand_ins = list_read(content, &stand_in_fields, list, ROLE_LIMIT, error);
    bool ok = stand_ins != NULL;
    for (size_t i = 0; ok && i < json_object_array_length(list); i++)
        ok = add_stand_in(cinematic, &stand_ins[i], error);
    free(stand_ins);
    return ok || error_prefix(error, "stand_ins: ");
}

static bool read_beats(const Content *content, const Json *list, Cinematic *cinematic,
                       Error *error) {
    if (!json_expect(list, json_type_array, error))
        return false;
    if (json_object_array_length(list) > BEAT_LIMIT)
        return error_set(error, "at most %d", BEAT_LIMIT);
    bool ok = true;
    uint32_t clock = 0;
    for (size_t i = 0; i < json_object_array_length(list); i++)
        READ_ON(error, &ok,
                read_beat(content, json_object_array_get_idx(list, i), cinematic, &clock, &cause) ||
                    error_prefix(&cause, "number %zu: ", i + 1));
    return ok;
}

// An heir's beats and stand-ins replace those of its parent together.
bool cinematic_read(const Content *content, const Json *json, Cinematic *cinematic, Error *error) {
    static const char *const own_keys[] = {"inherits", "template", "stand_ins", "beats", NULL};
    const Json *beats = json_get(json, "beats"), *stand_ins = json_get(json, "stand_ins");
    bool ok = fields_from_json(&billing_fields, &cinematic->billing, json, content->names, own_keys,
                               NULL, error);
    if (!beats)
        return ok && (!stand_ins || error_set(error, "stand_ins: they need \"beats\""));
    Billing billing = cinematic->billing;
    cinematic_free(cinematic);
    cinematic->billing = billing;
    READ_ON(error, &ok, read_stand_ins(content, stand_ins, cinematic, &cause));
    READ_ON(error, &ok,
            read_beats(content, beats, cinematic, &cause) || error_prefix(&cause, "beats: "));
    return ok;
}

bool cinematic_check(const Content *content, NameId id, Error *error) {
    const Cinematic *cinematic = &content->cinematics[id];
    if (!cinematic->beats.count)
        return error_set(error, "it needs \"beats\"");
    VEC_EACH (beat, &cinematic->beats)
        if ((beat->fade || beat->letterbox) && !cinematic->takes_camera)
            return error_set(error, "beats: number %zu: fades and bars need a beat with the camera",
                             (size_t)(beat - cinematic->beats.items) + 1);
    return true;
}

void cinematic_free(Cinematic *cinematic) {
    VEC_EACH (beat, &cinematic->beats)
        rule_free(&beat->effects);
    VEC_FREE(&cinematic->beats);
    VEC_FREE(&cinematic->tracks);
    *cinematic = (Cinematic){0};
}
