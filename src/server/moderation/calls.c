// Players' calls for help, and staff's answers. The log keeps them through a restart.
#include "server/moderation/moderation.h"

#include "rules/ghosts/vigil.h"
#include "rules/staff/staff.h"
#include "server/naming.h"
#include "sim/players.h"

#include <stdio.h>
#include <time.h>

enum { CALL_LIMIT = 256, LINES_KEPT = 12, UNANSWERED_LIMIT = 5 };

#define CALL_HEAD_FIELDS(X, S)                                                            \
    X(S, TEXT, key, "The caller's", PLAIN)                                                \
    X(S, TEXT, name, "The caller's", PLAIN)                                               \
    X(S, COUNT, made, "Seconds since 1970", PLAIN)                                        \
    X(S, INT, unread, "The answers that came while they were away", RANGE(0, LINES_KEPT)) \
    X(S, BOOL, closed, "It is kept only until they have read those", PLAIN)
ARGUMENTS(CallHead, call_head, CALL_HEAD_FIELDS, .made = 0);

typedef struct {
    bool from_staff;
    char *name, *text;
} KeptLine;

typedef struct {
    int32_t number;
    CallHead head;
    VEC(KeptLine) lines;
} HelpCall;

typedef struct {
    Service service;
    VEC(HelpCall) all; // the oldest first; a key has at most one
    int32_t last_number;
} Calls;

static Calls *calls_of(const Server *server) {
    return (Calls *)service_of(server, &calls_service);
}

static HelpCall *call_of_key(const Calls *calls, const char *key) {
    VEC_EACH (call, &calls->all)
        if (strcmp(call->head.key.bytes, key) == 0)
            return call;
    return NULL;
}

static Peer *caller_of(const Server *server, const HelpCall *call) {
    VEC_EACH (peer, server_peers(server))
        if ((*peer)->entity && strcmp((*peer)->key.digits, call->head.key.bytes) == 0)
            return *peer;
    return NULL;
}

static int32_t count_open(const Calls *calls) {
    int32_t count = 0;
    VEC_EACH (call, &calls->all)
        count += !call->head.closed;
    return count;
}

static int32_t count_staff(const Server *server) {
    int32_t count = 0;
    VEC_EACH (peer, server_peers(server))
        count += (*peer)->entity && (*peer)->authority;
    return count;
}

static size_t count_unanswered(const HelpCall *call) {
    size_t count = 0;
    while (count < call->lines.count &&
           !call->lines.items[call->lines.count - 1 - count].from_staff)
        count++;
    return count;
}

static int32_t minutes_old(const HelpCall *call) {
    uint64_t now = (uint64_t)time(NULL);
    return (int32_t)((now - MIN(now, call->head.made)) / 60);
}

static CallLine line_of(const HelpCall *call, const KeptLine *line) {
    return (CallLine){call->number, line->from_staff, slice_of(line->name), slice_of(line->text)};
}

static void forget_first_line(HelpCall *call) {
    free(call->lines.items[0].name);
    free(call->lines.items[0].text);
    memmove(call->lines.items, call->lines.items + 1, --call->lines.count * sizeof(KeptLine));
}

static void add_line(HelpCall *call, CallLine line) {
    if (call->lines.count == LINES_KEPT)
        forget_first_line(call);
    VEC_PUSH(&call->lines,
             (KeptLine){line.from_staff, string_format("%.*s", SLICE_PRINT(line.name)),
                        string_format("%.*s", SLICE_PRINT(line.text))});
}

static void call_free(HelpCall *call) {
    while (call->lines.count)
        forget_first_line(call);
    VEC_FREE(&call->lines);
}

static Json *lines_to_json(const HelpCall *call) {
    Json *lines = json_object_new_array();
    VEC_EACH (kept, &call->lines) {
        CallLine line = line_of(call, kept);
        json_object_array_add(
            lines, fields_to_json(&call_line_fields, &line, fields_all(&call_line_fields), NULL));
    }
    return lines;
}

// One that is closed and read is gone after this.
static void keep(Calls *calls, HelpCall *call) {
    Journal *journal = chronicle_journal(calls->service.server);
    bool done = call->head.closed && !call->head.unread;
    Json *json =
        fields_to_json(&call_head_fields, &call->head, fields_all(&call_head_fields), NULL);
    json_object_object_add(json, "lines", lines_to_json(call));
    if (journal)
        journal_keep(journal, call->number, slice_of(done ? "" : json_text(json)));
    json_object_put(json);
    if (!done)
        return;
    call_free(call);
    memmove(call, call + 1, (size_t)(calls->all.items + --calls->all.count - call) * sizeof *call);
}

typedef struct {
    EntryReader reader;
    Calls *calls;
} Recall;

static void recall(EntryReader *self, const Entry *entry) {
    Calls *calls = ((Recall *)self)->calls;
    HelpCall call = {.number = (int32_t)entry->number};
    Error error;
    Json *json = json_parse(entry->text, &error), *lines = json ? json_get(json, "lines") : NULL;
    bool ok = json && json_expect(lines, json_type_array, &error) &&
              fields_from_json(&call_head_fields, &call.head, json, NULL,
                               (const char *const[]){"lines", NULL}, NULL, &error);
    for (size_t i = 0; ok && i < json_object_array_length(lines); i++) {
        CallLine line = {0};
        ok = fields_from_json(&call_line_fields, &line, json_object_array_get_idx(lines, i), NULL,
                              NULL, NULL, &error);
        add_line(&call, line);
    }
    json_object_put(json);
    calls->last_number = call.number;
    if (ok && call.lines.count) {
        VEC_PUSH(&calls->all, call);
        return;
    }
    log_line("call %d is damaged, and left out", call.number);
    call_free(&call);
}

void calls_tell(const Server *server, Peer *peer, bool afresh, int32_t chosen) {
    const Calls *calls = calls_of(server);
    const Sim *sim = moderation_world_of(peer);
    bool is_staff = peer->authority;
    moderation_tell(peer, &help_desk_fields,
                    &(HelpDesk){is_staff, vigil_of(sim->entities, sim_find(sim, peer->entity)),
                                count_staff(server), is_staff ? count_open(calls) : 0, afresh});
    VEC_EACH (call, &calls->all) {
        if (afresh && is_staff && !call->head.closed)
            moderation_tell(peer, &open_call_fields,
                            &(OpenCall){call->number, call->head.name, call->head.key,
                                        minutes_old(call), !count_unanswered(call)});
        if (!afresh || (is_staff ? call->number != chosen
                                 : strcmp(call->head.key.bytes, peer->key.digits) != 0))
            continue;
        VEC_EACH (kept, &call->lines) {
            CallLine line = line_of(call, kept);
            moderation_tell(peer, &call_line_fields, &line);
        }
    }
}

// It frees the text.
static void tell_staff(const Server *server, const Peer *except, char *text) {
    if (server_setup(server)->listener)
        log_line("%s", text);
    VEC_EACH (peer, server_peers(server)) {
        if (!(*peer)->entity || !(*peer)->authority)
            continue;
        if (*peer != except)
            peer_notice(*peer, text);
        calls_tell(server, *peer, false, 0);
    }
    free(text);
}

static void deliver(Peer *peer, HelpCall *call) {
    size_t first = call->lines.count - MIN(call->lines.count, (size_t)call->head.unread);
    for (size_t i = first; i < call->lines.count; i++) {
        char *text = string_format("%s, of the staff, to you alone: %s", call->lines.items[i].name,
                                   call->lines.items[i].text);
        peer_notice(peer, text);
        free(text);
    }
    call->head.unread = 0;
    if (call->head.closed)
        peer_notice(peer, "Your call for help is closed.");
}

// When they are full, an answer that was never fetched makes room.
static HelpCall *open_call(Calls *calls, const Peer *caller, Error *error) {
    HelpCall *call = call_of_key(calls, caller->key.digits);
    if (call)
        return call;
    for (size_t i = 0; calls->all.count >= CALL_LIMIT && i < calls->all.count; i++) {
        if (calls->all.items[i].head.closed) {
            calls->all.items[i].head.unread = 0;
            keep(calls, &calls->all.items[i]);
        }
    }
    if (calls->all.count >= CALL_LIMIT) {
        error_write(error, "%d calls are open already; try again later", CALL_LIMIT);
        return NULL;
    }
    HelpCall made = {.number = ++calls->last_number, .head.made = (uint64_t)time(NULL)};
    snprintf(made.head.key.bytes, sizeof(Text), "%s", caller->key.digits);
    snprintf(made.head.name.bytes, sizeof(Text), "%s", peer_name(caller));
    VEC_PUSH(&calls->all, made);
    return &calls->all.items[calls->all.count - 1];
}

// A text in double quotes is read as JSON, so that it can hold a #. The caller frees it.
static char *take_line(Slice words, Error *error) {
    words = text_trim(words);
    char *wrapped = string_format("{\"text\": %.*s}", SLICE_PRINT(words));
    Json *json = words.size && words.bytes[0] == '"' ? json_parse(slice_of(wrapped), error) : NULL;
    if (json)
        json_to_slice(json_get(json, "text"), &words, error);
    words = text_trim(words);
    char *line =
        players_check_line(words, error) ? string_format("%.*s", SLICE_PRINT(words)) : NULL;
    json_object_put(json);
    free(wrapped);
    return line;
}

static ANSWER(answer_call) {
    Server *server = console->server;
    Peer *peer = console->peer;
    if (!peer)
        return error_set(error, "only a player can call for help");
    char *text = take_line(((const Words *)arguments)->text, error);
    HelpCall *call = text ? open_call(calls_of(server), peer, error) : NULL;
    bool ok = call && (count_unanswered(call) < UNANSWERED_LIMIT ||
                       error_set(error, "staff have your last %d lines; wait for their answer",
                                 UNANSWERED_LIMIT));
    if (ok) {
        add_line(call, (CallLine){.name = slice_of(peer_name(peer)), .text = slice_of(text)});
        keep(calls_of(server), call);
        chronicle_note(server, peer, ENTRY_CALL, slice_of(text));
        tell_staff(server, NULL,
                   string_format("Call %d, from %s: %s", call->number, peer_name(peer), text));
        moderation_reply(result, count_staff(server)
                                     ? "The staff have your call."
                                     : "No staff are on. They will see your call when they come.");
    }
    free(text);
    return ok;
}

static HelpCall *take_number(const Calls *calls, Slice *words, Error *error) {
    int64_t number = 0;
    if (!text_to_integer(text_take_word(words), 1, INT32_MAX, &number, error))
        return NULL;
    VEC_EACH (call, &calls->all)
        if (call->number == number && !call->head.closed)
            return call;
    error_write(error, "there is no open call %d", (int)number);
    return NULL;
}

static bool starts_with_number(Slice words) {
    Slice word = text_take_word(&words);
    return word.size < KEY_START_LEAST &&
           text_to_integer(word, 0, INT32_MAX, &(int64_t){0}, &(Error){""});
}

static ANSWER(answer_reply) {
    Server *server = console->server;
    Calls *calls = calls_of(server);
    Slice words = ((const Words *)arguments)->text;
    bool numbered = starts_with_number(words);
    HelpCall *call = numbered ? take_number(calls, &words, error) : NULL;
    Peer *peer = call       ? caller_of(server, call)
                 : numbered ? NULL
                            : server_take_peer(server, &words, error);
    char *text = call || peer ? take_line(words, error) : NULL;
    if (text && !call)
        call = open_call(calls, peer, error);
    bool ok = text && call;
    if (ok) {
        const char *name = moderation_typist(console);
        add_line(call, (CallLine){0, true, slice_of(name), slice_of(text)});
        call->head.unread = MIN(call->head.unread + 1, LINES_KEPT);
        if (peer)
            deliver(peer, call);
        keep(calls, call);
        tell_staff(server, console->peer,
                   string_format("Call %d, %s to %s: %s", call->number, name, call->head.name.bytes,
                                 text));
        moderation_reply(result, peer ? "Sent." : "They are away, and will get it when they come.");
    }
    free(text);
    return ok;
}

static ANSWER(answer_close) {
    Server *server = console->server;
    Slice words = ((const Words *)arguments)->text;
    HelpCall *call = take_number(calls_of(server), &words, error);
    if (!call || (text_trim(words).size && !error_set(error, "usage: close CALL")))
        return false;
    Peer *peer = caller_of(server, call);
    char *news =
        string_format("Call %d was closed by %s", call->number, moderation_typist(console));
    call->head.closed = true;
    if (peer)
        deliver(peer, call);
    keep(calls_of(server), call);
    tell_staff(server, NULL, news);
    return true;
}

static ANSWER(answer_calls) {
    const Calls *calls = calls_of(console->server);
    Slice words = ((const Words *)arguments)->text;
    const HelpCall *only = words.size ? take_number(calls, &words, error) : NULL;
    if (((const Words *)arguments)->text.size && !only)
        return false;
    Json *lines = json_object_new_object();
    json_object_object_add(result, only ? "lines" : "calls", lines);
    for (size_t i = 0; only && i < only->lines.count; i++)
        moderation_list(
            lines, i + 1,
            string_format("%s: %s", only->lines.items[i].name, only->lines.items[i].text));
    VEC_EACH (call, &calls->all)
        if (!only && !call->head.closed)
            moderation_list(lines, (uint64_t)call->number,
                            string_format("%s (%.12s), %d min, %s: %s", call->head.name.bytes,
                                          call->head.key.bytes, minutes_old(call),
                                          count_unanswered(call) ? "waiting" : "answered",
                                          call->lines.items[call->lines.count - 1].text));
    json_object_object_add(result, "open", json_object_new_int(count_open(calls)));
    return true;
}

static void start(Service *self) {
    Journal *journal = chronicle_journal(self->server);
    Error error;
    if (journal && !journal_recall(journal, &(Recall){{recall}, (Calls *)self}.reader, &error))
        log_line("%s", error.message);
    if (count_open((Calls *)self))
        log_line("calls for help that are open: %d", count_open((Calls *)self));
}

static void stop(Service *self) {
    Calls *calls = (Calls *)self;
    VEC_EACH (call, &calls->all)
        call_free(call);
    VEC_FREE(&calls->all);
}

static void joined(Service *self, Peer *peer) {
    Calls *calls = (Calls *)self;
    HelpCall *call = call_of_key(calls, peer->key.digits);
    if (call && call->head.unread) {
        deliver(peer, call);
        keep(calls, call);
    }
    if (!peer->authority || !count_open(calls))
        return;
    char *text = string_format("Calls for help that are open: %d", count_open(calls));
    peer_notice(peer, text);
    free(text);
}

static const Verb verbs[] = {
    {"call", "TEXT", "Call the staff for help; only they read it", &words_fields,
     .for_players = true, .answer = answer_call},
    {"calls", "[CALL]", "The open calls for help, or the lines of one", &words_fields,
     .optional = 1, .for_moderators = true, .answer = answer_calls},
    {"reply", "CALL|NAME TEXT", "Answer a call, or write to a player, privately", &words_fields,
     .for_moderators = true, .answer = answer_reply},
    {"close", "CALL", "Close a call", &words_fields, .for_moderators = true,
     .answer = answer_close},
    {0},
};

const ServiceType calls_service = {
    .name = "calls",
    .summary = "Calls for help",
    .size = sizeof(Calls),
    .verbs = verbs,
    .start = start,
    .stop = stop,
    .joined = joined,
};
