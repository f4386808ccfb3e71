#include "app/inquiry.h"

#include "base/os.h"
#include "console/scripts.h"
#include "console/terminal.h"
#include "console/verbs.h"
#include "sim/worlds.h"

#include <inttypes.h>
#include <time.h>

typedef struct {
    Terminal terminal;
    Screening *screening;
    Sim *left; // by the line that is being run, which may still be watching it
    bool lost; // the replay has failed, and only a seek can go on
} Inquiry;

// The usual verbs that change nothing.
static const char *const questions[] = {
    "help",    "hash",   "get",       "find",        "block",     "light",    "power",
    "scan",    "air",    "air_total", "fluid_total", "inventory", "offers",   "health",
    "rounds",  "who",    "worlds",    "world",       "land",      "shift",    "shift_crew",
    "jobs",    "goals",  "incidents", "research",    "account",   "missions", "quests",
    "tallies", "lesson", "watching",  "dashboard",   "quit",
};

static bool read_clock(Slice word, int64_t *seconds, Error *error) {
    *seconds = 0;
    for (int parts = 0; parts < 3; parts++) {
        const char *colon = memchr(word.bytes, ':', word.size);
        size_t size = colon ? (size_t)(colon - word.bytes) : word.size;
        int64_t part = 0;
        if (!text_to_integer((Slice){word.bytes, size}, 0, parts ? 59 : 1000000, &part, error))
            return false;
        *seconds = *seconds * 60 + part;
        if (!colon)
            return true;
        word = (Slice){colon + 1, word.size - size - 1};
    }
    return false;
}

bool inquiry_read_time(const Screening *screening, Slice word, uint64_t *tick, Error *error) {
    ReplaySpan span = replay_span(screening->replay);
    bool is_clock = word.size && memchr(word.bytes, ':', word.size);
    int64_t number = 0;
    if (text_is(word, "start") || text_is(word, "end"))
        *tick = text_is(word, "end") ? span.last_tick : span.first_tick;
    else if (text_is(word, "now"))
        *tick = screening->sim->state.tick;
    else if (is_clock ? read_clock(word, &number, error)
                      : text_to_integer(word, 0, INT64_MAX, &number, error))
        *tick = is_clock ? span.first_tick + (uint64_t)number * TICKS_PER_SECOND : (uint64_t)number;
    else
        return error_set(error,
                         "\"%.*s\" is no time: give a tick, M:SS or H:MM:SS, start, end or now",
                         SLICE_PRINT(word));
    return (*tick >= span.first_tick && *tick <= span.last_tick) ||
           error_set(error,
                     "%.*s is outside the recording, which lasts %s, from tick %" PRIu64
                     " to %" PRIu64,
                     SLICE_PRINT(word), replay_clock(span.last_tick - span.first_tick).text,
                     span.first_tick, span.last_tick);
}

void inquiry_add_time(const Screening *screening, uint64_t tick, Json *object) {
    ReplayClock clock = replay_clock(tick - replay_span(screening->replay).first_tick);
    json_add_count(object, "tick", tick);
    json_add_text(object, "time", clock.text);
}

#define LINE_FIELDS(X, S) X(S, SLICE, words, "The rest of the line", PLAIN)
ARGUMENTS(RestArgument, rest_argument, LINE_FIELDS, .words = {0});
#define TICKS_FIELDS(X, S) X(S, INT, ticks, "How many", RANGE(0, 1e9))
ARGUMENTS(OnwardArgument, onward_argument, TICKS_FIELDS, .ticks = 1);

static ANSWER(answer_recording) {
    const Screening *screening = ((Inquiry *)console)->screening;
    ReplaySpan span = replay_span(screening->replay);
    char date[64] = "";
    struct tm parts;
    if (gmtime_r(&(time_t){span.began}, &parts))
        strftime(date, sizeof date, "%Y-%m-%d %H:%M:%S UTC", &parts);
    inquiry_add_time(screening, screening->sim->state.tick, result);
    json_add_text(result, "began", date);
    json_add_text(result, "length", replay_clock(span.last_tick - span.first_tick).text);
    json_add_count(result, "first_tick", span.first_tick);
    json_add_count(result, "last_tick", span.last_tick);
    json_add_count(result, "snapshots", span.snapshots);
    json_add_bool(result, "cut_short", !span.whole);
    return true;
}

static ANSWER(answer_seek) {
    Inquiry *inquiry = (Inquiry *)console;
    Screening *screening = inquiry->screening;
    uint64_t tick = 0;
    if (!inquiry_read_time(screening, ((const RestArgument *)arguments)->words, &tick, error))
        return false;
    Sim *sim = replay_seek(screening->replay, screening->sim, tick, error);
    if ((inquiry->lost = !sim))
        return false;
    Sim *same = worlds_find(sim, slice_of(world_name(console->sim)));
    console->sim = same ? same : sim;
    inquiry->left = screening->sim;
    screening->sim = sim;
    inquiry_add_time(screening, tick, result);
    return true;
}

static ANSWER(answer_onward) {
    Inquiry *inquiry = (Inquiry *)console;
    Screening *screening = inquiry->screening;
    const WorldState *state = &screening->sim->state;
    uint64_t ticks = (uint64_t)((const OnwardArgument *)arguments)->ticks,
             left = replay_span(screening->replay).last_tick - state->tick;
    if (inquiry->lost)
        return error_set(error, "the recording has failed; seek to go on");
    if (ticks > left)
        return error_set(error, "the recording has only %" PRIu64 " more ticks", left);
    error_write(error, "the recording is damaged");
    for (; ticks && !os_stop_asked(); ticks--)
        if ((inquiry->lost =
                 replay_step(screening->replay, screening->sim, error) != REPLAY_TICKED))
            return false;
    inquiry_add_time(screening, state->tick, result);
    return true;
}

static ANSWER(answer_events) {
    return inquiry_find_events(((Inquiry *)console)->screening,
                               ((const RestArgument *)arguments)->words, result, error);
}

// The usual verb, without the words that would set it.
static ANSWER(answer_contents) {
    Json *given = json_object_new_object();
    json_add_count(given, "entity", ((const WhoArgument *)arguments)->entity);
    const Verb *usual = verb_require(verb_lists, slice_of("fluid"), error);
    bool ok = usual && verb_run(console, usual, given, result, error);
    json_object_put(given);
    return ok;
}

static const Verb own_verbs[] = {
    {"recording", "", "When it was made, how long it is, and where in it you are",
     &no_arguments_fields, .answer = answer_recording},
    {"seek", "TIME", "Go to a tick, to M:SS or H:MM:SS, or to the start or the end",
     &rest_argument_fields, .answer = answer_seek},
    {"tick", "[N]", "Play on", &onward_argument_fields, .optional = 1, .answer = answer_onward},
    {"events", "[KEY=VALUE]...", "Search by entity, kind, near, radius, world, from, to and limit",
     &rest_argument_fields, .optional = 1, .answer = answer_events},
    {"fluid", "E", "What it holds", &who_argument_fields, .answer = answer_contents},
    {0},
};

static Json *ask(Terminal *terminal, Slice line) {
    Inquiry *inquiry = (Inquiry *)terminal;
    Console *console = &terminal->console;
    Slice words = text_trim(text_without_byte_order_mark(line)), rest = words,
          name = text_take_word(&rest);
    rest = words;
    bool is_ours = verb_take(console->verbs, &rest), anyones = false;
    const Verb *usual = verb_take(verb_lists, &words);
    // `air fill` must not be taken for `air`.
    if (usual ? !is_ours || !verb_require(console->verbs, slice_of(usual->name), &(Error){""})
              : !is_ours && scripts_have_verb(console->sim, name, &anyones)) {
        Json *result = json_object_new_object();
        char *why = string_format("%.*s would change the world, and a recording is only read",
                                  SLICE_PRINT(usual ? slice_of(usual->name) : name));
        json_add_bool(result, "ok", false);
        json_add_text(result, "error", why);
        free(why);
        return result;
    }
    Json *result = console_run(console, line);
    sim_destroy(inquiry->left);
    inquiry->left = NULL;
    return result;
}

bool inquiry_run(Screening *screening, bool json, Error *error) {
    Verb usual[COUNT_OF(questions) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        const Verb *verb = verb_require(verb_lists, slice_of(questions[i]), error);
        if (!verb)
            return false;
        usual[i] = *verb;
    }
    const Verb *const lists[] = {own_verbs, usual, NULL};
    Inquiry inquiry = {
        {{.sim = screening->sim, .verbs = lists, .admin = true}, .ask = ask, .json = json},
        .screening = screening};
    os_catch_stop();
    terminal_run(&inquiry.terminal);
    terminal_free(&inquiry.terminal);
    return (!os_stop_asked() || error_set(error, "stopped before the end of the input")) &&
           (!inquiry.terminal.failed || error_set(error, "%s", ""));
}
