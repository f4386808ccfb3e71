// Keeps the log of a server that others can join.
#include "server/moderation/moderation.h"

#include "rules/health/health.h"
#include "server/moderation/deeds.h"
#include "server/moderation/log_verbs.h"
#include "sim/events.h"

enum { TICKS_BETWEEN_WRITES = TICKS_PER_SECOND / 2, WRITING_TICK = 7, STAFF_LINE_LIMIT = 2048 };

#define LOG_SETTINGS_FIELDS(X, S)                                       \
    X(S, INT, days, "After which an entry is deleted", RANGE(1, 36500)) \
    X(S, INT, megabytes, "Past which the oldest entries are deleted", RANGE(1, 1000000))
ARGUMENTS(LogSettings, log_settings, LOG_SETTINGS_FIELDS, .days = 90, .megabytes = 1024);

typedef struct {
    Service service;
    Observer observer;
    Journal *journal; // or NULL
    LargeRollback rollback;
} Chronicle;

Journal *chronicle_journal(const Server *server) {
    const Chronicle *chronicle = (const Chronicle *)service_of(server, &chronicle_service);
    return chronicle ? chronicle->journal : NULL;
}

LargeRollback *chronicle_rollback(const Server *server) {
    return &((Chronicle *)service_of(server, &chronicle_service))->rollback;
}

void chronicle_note(const Server *server, const Peer *peer, EntryKind kind, Slice text) {
    Journal *journal = chronicle_journal(server);
    if (!journal)
        return;
    const Sim *sim = peer ? worlds_holding(server_setup(server)->sim, peer->entity) : NULL;
    Entry entry = sim ? deeds_entry(sim, sim_find(sim, peer->entity), kind)
                      : (Entry){kind, .name = slice_of(peer ? "" : "Host")};
    entry.key = slice_of(peer ? peer->key.digits : "");
    entry.text = text;
    journal_add(journal, entry);
}

static void note_speech(const Chronicle *chronicle, const Sim *sim, const Said *said) {
    EntityRef speaker = sim ? sim_find(sim, said->entity) : (EntityRef){0};
    if (sim ? !player_of(sim->entities, speaker) : said->channel.size != 0)
        return;
    Entry entry = sim ? deeds_entry(sim, speaker, ENTRY_CHAT) : (Entry){.name = said->name};
    char *text = string_format("[%.*s] %.*s",
                               SLICE_PRINT(said->channel.size ? said->channel : slice_of("all")),
                               SLICE_PRINT(said->text));
    entry.text = slice_of(text);
    journal_add(chronicle->journal, entry);
    free(text);
}

static void note_death(const Chronicle *chronicle, const Sim *sim, const Fired *fired) {
    EntityRef body = sim_find(sim, fired->entity);
    if (!player_of(sim->entities, body))
        return;
    Entry entry = deeds_entry(sim, body, ENTRY_DEATH);
    entry.text = slice_of("died");
    journal_add(chronicle->journal, entry);
}

static void on_event(Observer *self, const FieldTable *type, const void *details) {
    const Chronicle *chronicle = (Chronicle *)((char *)self - offsetof(Chronicle, observer));
    const Sim *any = server_setup(chronicle->service.server)->sim;
    const Fired *fired = type == &fired_fields ? details : NULL;
    if (type == &said_fields)
        note_speech(chronicle, worlds_holding(any, ((const Said *)details)->entity), details);
    else if (fired && strcmp(content_name(any->content, KIND_EVENT, fired->event), "die") == 0)
        note_death(chronicle, worlds_holding(any, fired->entity), fired);
}

static JournalCaps caps_of(const Service *self) {
    const LogSettings *settings = (const LogSettings *)&self->values.record;
    return (JournalCaps){settings->days, settings->megabytes};
}

static void start(Service *self) {
    Chronicle *chronicle = (Chronicle *)self;
    const ServerSetup *setup = server_setup(self->server);
    if (!setup->listener || !setup->home)
        return;
    char *path = string_format("%s.log", setup->home);
    Error error;
    chronicle->journal = journal_open(path, caps_of(self), &error);
    free(path);
    if (!chronicle->journal) {
        log_line("%s; no log is kept until that file is moved away", error.message);
        return;
    }
    setup->sim->worlds->blotter = deeds_create(chronicle->journal);
    chronicle->observer = (Observer){.event = on_event};
    moderation_observe(self->server, &chronicle->observer);
}

static void reconfigured(Service *self, const SectionValues *before) {
    (void)before;
    if (((Chronicle *)self)->journal)
        journal_set_caps(((Chronicle *)self)->journal, caps_of(self));
}

static void stop(Service *self) {
    Chronicle *chronicle = (Chronicle *)self;
    if (!chronicle->journal)
        return;
    large_rollback_end(&chronicle->rollback, self->server);
    Worlds *worlds = server_setup(self->server)->sim->worlds;
    moderation_unobserve(self->server, &chronicle->observer);
    deeds_destroy(worlds->blotter);
    worlds->blotter = NULL;
    journal_close(chronicle->journal);
}

static void tick(Service *self, uint32_t ticks) {
    large_rollback_update(&((Chronicle *)self)->rollback, self->server);
    if (((Chronicle *)self)->journal && ticks % TICKS_BETWEEN_WRITES == WRITING_TICK)
        journal_write(((Chronicle *)self)->journal);
}

static void joined(Service *self, Peer *peer) {
    chronicle_note(self->server, peer, ENTRY_JOIN, slice_of("joined"));
}

static void left(Service *self, Peer *peer) {
    chronicle_note(self->server, peer, ENTRY_LEAVE, slice_of("left"));
}

static void commanded(Service *self, const Peer *peer, Slice line, bool ok) {
    line = text_trim(line);
    line.size = MIN(line.size, STAFF_LINE_LIMIT);
    char *shown = text_printable(line),
         *text = string_format("%s%s", ok ? "" : "[refused] ", shown);
    chronicle_note(self->server, peer, ENTRY_STAFF, slice_of(text));
    free(shown);
    free(text);
}

const ServiceType chronicle_service = {
    .name = "log",
    .summary = "The log of chat, attacks and changes, which staff search and roll back by",
    .size = sizeof(Chronicle),
    .settings = &log_settings_fields,
    .verbs = log_verbs,
    .start = start,
    .reconfigured = reconfigured,
    .stop = stop,
    .tick = tick,
    .joined = joined,
    .left = left,
    .commanded = commanded,
};
