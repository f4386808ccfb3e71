#include "server/moderation/log_verbs.h"

#include "server/gate/durations.h"
#include "server/moderation/moderation.h"
#include "sim/worlds.h"

#include <ctype.h>
#include <time.h>

#define ROLLBACK_USAGE "usage: rollback NAME SINCE [until TIME] [apply]"
enum { USUAL_RADIUS = 5, USUAL_LIMIT = 20, MOST_ENTRIES = 200, MOST_WORDS = 16 };

static Journal *require_journal(const Console *console, Error *error) {
    Journal *journal = chronicle_journal(console->server);
    if (!journal)
        error_write(error, "there is no log: only a server that others can join keeps one, and "
                           "it says as it starts if it cannot");
    return journal;
}

// 2027-01-02, 2027-01-02T19:30 or 2027-01-02T19:30:05, in UTC.
static bool read_date(Slice word, uint64_t *moment) {
    static const char form[] = "0000-00-00t00:00:00";
    int parts[6] = {0}, at = 0;
    word.size -= word.size && tolower((unsigned char)word.bytes[word.size - 1]) == 'z';
    if (word.size != 10 && word.size != 16 && word.size != 19)
        return false;
    for (size_t i = 0; i < word.size; i++) {
        int character = tolower((unsigned char)word.bytes[i]);
        if (form[i] == '0' ? !isdigit(character) : character != form[i])
            return false;
        if (form[i] == '0')
            parts[at] = 10 * parts[at] + character - '0';
        else
            at++;
    }
    struct tm date = {.tm_year = parts[0] - 1900,
                      .tm_mon = parts[1] - 1,
                      .tm_mday = parts[2],
                      .tm_hour = parts[3],
                      .tm_min = parts[4],
                      .tm_sec = parts[5]};
    time_t seconds = timegm(&date);
    *moment = (uint64_t)seconds;
    return seconds > 0 && date.tm_mon == parts[1] - 1 && date.tm_mday == parts[2] &&
           date.tm_min == parts[4];
}

static bool take_moment(Slice *words, uint64_t *moment, Error *error) {
    Slice rest = *words;
    uint64_t ago = 0, now = (uint64_t)time(NULL);
    if (read_date(text_take_word(&rest), moment)) {
        *words = rest;
        return true;
    }
    if (!duration_take(words, &ago, error))
        return error_set(error, "a time is how long ago, such as 30m or 2d, or a moment in UTC, "
                                "such as 2030-01-31 or 2030-01-31T19:30");
    *moment = ago && ago < now ? now - ago : 1;
    return true;
}

static bool take_integer(Slice *words, int64_t low, int64_t high, int32_t *value, Error *error) {
    int64_t number = 0;
    bool ok = text_to_integer(text_take_word(words), low, high, &number, error);
    *value = (int32_t)number;
    return ok;
}

static bool take_place(Slice *words, LogSearch *search, Error *error) {
    search->is_near = true;
    search->radius = USUAL_RADIUS;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        if (!take_integer(words, -COORDINATE_LIMIT, COORDINATE_LIMIT, &search->middle.on[axis],
                          error))
            return error_prefix(error, "near X Y Z [RADIUS]: ");
    *words = text_trim(*words);
    return !words->size || isalpha((unsigned char)words->bytes[0]) ||
           take_integer(words, 0, SEARCH_RADIUS_LIMIT, &search->radius, error);
}

static bool take_kind(Slice *words, LogSearch *search, Error *error) {
    Guess guess = {.typed = text_take_word(words)};
    for (uint32_t kind = 0; entry_kind_names[kind]; kind++) {
        guess_offer(&guess, entry_kind_names[kind]);
        if (text_is(guess.typed, entry_kind_names[kind])) {
            search->kinds |= 1U << kind;
            return true;
        }
    }
    guess_report(&guess, "kind of entry", error);
    return false;
}

static bool take_text(Slice *words, LogSearch *search, Error *error) {
    int count = 0;
    for (search->words = *words; text_take_word(words).size;)
        count++;
    return (count && count <= MOST_WORDS) ||
           error_set(error, "text takes 1 to %d words", MOST_WORDS);
}

static bool take_filter(Journal *journal, Slice *words, LogSearch *search, Error *error) {
    Slice word = text_take_word(words);
    if (text_is(word, "player"))
        return journal_take_player(journal, words, &search->key, error);
    if (text_is(word, "kind"))
        return take_kind(words, search, error);
    if (text_is(word, "near"))
        return take_place(words, search, error);
    if (text_is(word, "world"))
        return (search->world = text_take_word(words)).size ||
               error_set(error, "the world's name is missing");
    if (text_is(word, "since") || text_is(word, "until"))
        return take_moment(words, text_is(word, "since") ? &search->since : &search->until, error);
    if (text_is(word, "limit"))
        return take_integer(words, 1, MOST_ENTRIES, &search->limit, error);
    if (text_is(word, "text"))
        return take_text(words, search, error);
    int64_t before = 0;
    if (!text_is(word, "before"))
        return error_set(error,
                         "\"%.*s\" is none of player, kind, near, world, since, until, before, "
                         "limit and text",
                         SLICE_PRINT(word));
    bool ok = text_to_integer(text_take_word(words), 1, INT64_MAX, &before, error);
    search->before = (uint64_t)before;
    return ok;
}

typedef struct {
    uint64_t number;
    char *text;
} PageLine;

typedef struct {
    EntryReader reader;
    VEC(PageLine) lines;
} Page;

static void list_entry(EntryReader *self, const Entry *entry) {
    char moment[32] = "";
    struct tm date;
    if (gmtime_r(&(time_t){(time_t)entry->time}, &date))
        strftime(moment, sizeof moment, "%Y-%m-%dT%H:%M:%S", &date);
    Buffer line = {0};
    buffer_print(&line, "%s %s", moment, entry_kind_names[entry->kind]);
    if (entry->name.size)
        buffer_print(&line, " %.*s", SLICE_PRINT(entry->name));
    if (entry->key.size)
        buffer_print(&line, " (%.*s)", (int)MIN(entry->key.size, 12), entry->key.bytes);
    if (entry->world.size)
        buffer_print(&line, " at %.*s %d %d %d", SLICE_PRINT(entry->world), entry->cell.x,
                     entry->cell.y, entry->cell.z);
    buffer_print(&line, ": %.*s", SLICE_PRINT(entry->text));
    VEC_PUSH(&((Page *)self)->lines,
             (PageLine){entry->number, text_printable(buffer_slice(&line))});
    VEC_FREE(&line);
}

static ANSWER(answer_log) {
    Journal *journal = require_journal(console, error);
    LogSearch search = {.limit = USUAL_LIMIT};
    bool ok = journal;
    for (Slice words = ((const Words *)arguments)->text; ok && (words = text_trim(words)).size;)
        ok = take_filter(journal, &words, &search, error);
    if (search.is_near && !search.world.size)
        search.world = slice_of(world_name(console->sim));
    Page page = {.reader = {list_entry}};
    uint64_t rest = 0;
    ok = ok && journal_search(journal, &search, &page.reader, &rest, error);
    Json *entries = json_object_new_object();
    for (size_t i = page.lines.count; i--;)
        moderation_list(entries, page.lines.items[i].number, page.lines.items[i].text);
    json_object_object_add(result, "entries", entries);
    json_object_object_add(result, "found", json_object_new_uint64(page.lines.count));
    if (rest)
        json_object_object_add(result, "before", json_object_new_uint64(rest));
    VEC_FREE(&page.lines);
    return ok;
}

static void finish_large(LargeRollback *large, Server *server) {
    Error error;
    large->result = json_object_new_object();
    if (!rollback_finish(&large->rollback, server_setup(server)->sim, chronicle_journal(server),
                         large->result, &error))
        json_object_object_add(large->result, "trouble", json_object_new_string(error.message));
    char *line = string_format("rollback: %s", json_text(large->result));
    log_line("%s", line);
    VEC_EACH (peer, server_peers(server))
        if ((*peer)->entity && !strcmp((*peer)->key.digits, large->asker.digits))
            peer_notice(*peer, line);
    free(line);
}

void large_rollback_update(LargeRollback *large, Server *server) {
    if (large->rollback.reading && change_reading_is_done(large->rollback.reading))
        finish_large(large, server);
}

void large_rollback_end(LargeRollback *large, Server *server) {
    if (large->rollback.reading)
        finish_large(large, server);
    json_object_put(large->result);
    *large = (LargeRollback){0};
}

static bool report_large(const LargeRollback *large, Json *result, Error *error) {
    if (large->rollback.reading) {
        json_object_object_add(result, "busy", json_object_new_boolean(true));
        moderation_reply(result, "There is much to read, so the counts will follow.");
        return true;
    }
    if (!large->result)
        return error_set(error, ROLLBACK_USAGE);
    json_object_object_foreach (large->result, key, value)
        json_object_object_add(result, key, json_object_get(value));
    return true;
}

static ANSWER(answer_rollback) {
    Journal *journal = require_journal(console, error);
    Slice words = ((const Words *)arguments)->text;
    LogSearch search = {0};
    if (!journal)
        return false;
    LargeRollback *large = chronicle_rollback(console->server);
    if (!text_trim(words).size)
        return report_large(large, result, error);
    if (large->rollback.reading)
        return error_set(error, "another rollback is still being read");
    if (!journal_take_player(journal, &words, &search.key, error) ||
        !take_moment(&words, &search.since, error))
        return false;
    Slice word = text_take_word(&words);
    if (text_is(word, "until")) {
        if (!take_moment(&words, &search.until, error))
            return false;
        word = text_take_word(&words);
    }
    bool applies = text_is(word, "apply");
    if ((word.size && !applies) || text_trim(words).size)
        return error_set(error, ROLLBACK_USAGE);
    if (search.until && search.until < search.since)
        return error_set(error, "the span ends before it begins");
    large_rollback_end(large, console->server);
    *large = (LargeRollback){.rollback = {.search = search, .applies = applies},
                             .asker = console->peer ? console->peer->key : (Fingerprint){""}};
    return rollback_start(&large->rollback, console->sim, journal, result, error) &&
           (!large->rollback.reading || report_large(large, result, error));
}

const Verb log_verbs[] = {
    {"log",
     "[player NAME] [kind KIND] [near X Y Z [R]] [world W] [since T] [until T] [before N] "
     "[limit N] [text WORDS]",
     "Search the log of chat, attacks and changes", &words_fields, .optional = 1,
     .for_moderators = true, .answer = answer_log},
    {"rollback", "NAME SINCE [until TIME] [apply]",
     "Count what a player built and destroyed, or undo it", &words_fields, .optional = 1,
     .for_moderators = true, .answer = answer_rollback},
    {0},
};
