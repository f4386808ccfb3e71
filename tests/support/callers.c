#include "support/callers.h"

#include "base/os.h"
#include "rules/speech/speech.h"

#include <openssl/ssl.h>
#include <stdio.h>

// Loopback takes no time, so only a fault takes this many.
enum { PATIENCE_TICKS = 200, SETTLING_TICKS = 3 };

#define FORMAT_INTO(text, format)                         \
    do {                                                  \
        va_list arguments;                                \
        va_start(arguments, format);                      \
        vsnprintf(text, sizeof(text), format, arguments); \
        va_end(arguments);                                \
    } while (0)

static char *config_path(const Venue *venue) {
    return string_format("%s.json", venue->home);
}

static void write_config(const Venue *venue, const char *settings) {
    char *path = config_path(venue),
         *text = string_format("{\"status\": {\"listen\": \"\"},\n%s}", settings);
    Error error;
    assert_ok(os_write_file(path, slice_of(text), FILE_PRIVATE, &error), &error);
    free(text);
    free(path);
}

void venue_restart(Venue *venue) {
    Party *party = venue->party;
    server_destroy(party->server, party->network);
    config_free(&venue->config);
    char *path = config_path(venue);
    Error error;
    assert_ok(config_open(&venue->config, path, &venue->options, &error), &error);
    free(path);
    party->server = server_create_configured(
        (ServerSetup){.sim = party->world.sim, .listener = party->listener, .home = venue->home},
        &venue->config);
}

Venue *venue_start(Scenario world, const char *name, const char *settings, ...) {
    char text[2048];
    FORMAT_INTO(text, settings);
    Venue *venue = NEW(Venue);
    venue->party = party_start(world, 1);
    venue->home = test_path(name);
    write_config(venue, text);
    venue_restart(venue);
    return venue;
}

void venue_end(Venue *venue) {
    for (int i = 0; i < venue->caller_count; i++) {
        link_destroy(venue->callers[i].link);
        VEC_FREE(&venue->callers[i].heard);
    }
    party_end(venue->party);
    config_free(&venue->config);
    json_object_put(venue->result);
    free(venue);
}

void venue_configure(Venue *venue, const char *settings, ...) {
    char text[2048];
    FORMAT_INTO(text, settings);
    write_config(venue, text);
    venue->config.stamp = 0; // the file's time may be too coarse to differ
    venue_wait(venue, TICKS_PER_SECOND / 2 + SETTLING_TICKS);
}

static void note(Caller *caller, const Content *content, const Message *message) {
    static const char *const labels[MESSAGE_COUNT] = {
        [MESSAGE_GOODBYE] = "goodbye", [MESSAGE_PASSWORD] = "password",
        [MESSAGE_RULES] = "rules",     [MESSAGE_NOTICE] = "notice",
        [MESSAGE_REPLY] = "reply",     [MESSAGE_REFUSAL] = "refusal"};
    Record record;
    if (labels[message->kind])
        buffer_print(&caller->heard, "%s: %.*s\n", labels[message->kind],
                     SLICE_PRINT(message->words.text));
    else if (message->kind == MESSAGE_SAID)
        buffer_print(&caller->heard, "said: %.*s\n", SLICE_PRINT(message->said.text));
    else if (message->kind == MESSAGE_OFFER)
        buffer_print(&caller->heard, "offer\n");
    else if (message->kind == MESSAGE_NEWS && text_is(message->envelope.type, "spoken") &&
             envelope_open(message->envelope, &spoken_fields, content, &record, &(Error){0}))
        buffer_print(&caller->heard, "said: %.*s\n", SLICE_PRINT(((Spoken *)&record)->text));
    caller->body = message->kind == MESSAGE_WELCOME ? message->welcome.entity : caller->body;
    caller->ended |= message->kind == MESSAGE_GOODBYE;
}

static void pump(Venue *venue) {
    for (int pass = 0; pass < 8; pass++)
        network_pump(venue->party->network, 0);
}

void venue_wait(Venue *venue, int ticks) {
    const Content *content = venue->party->world.sim->content;
    for (int tick = 0; tick < ticks; tick++) {
        pump(venue);
        server_tick(venue->party->server);
        pump(venue);
        for (Caller *caller = venue->callers; caller < venue->callers + venue->caller_count;
             caller++) {
            Message message;
            while (caller->link && link_receive(caller->link, content, FRAME_LIMIT, &message,
                                                &(Error){0}) == RECEIVED_MESSAGE)
                note(caller, content, &message);
            if (caller->body && !caller->ended && caller->link &&
                server_counts(venue->party->server).ticks % TICKS_PER_SECOND == 0)
                caller_send(caller, (Message){.kind = MESSAGE_PING});
        }
    }
}

const char *venue_run(Venue *venue, const char *format, ...) {
    char line[1024];
    FORMAT_INTO(line, format);
    Console console = server_console(venue->party->server, NULL);
    json_object_put(venue->result);
    venue->result = console_run(&console, slice_of(line));
    venue_wait(venue, SETTLING_TICKS);
    return json_text(venue->result);
}

static Text key_file(const char *name) {
    Text file;
    snprintf(file.bytes, sizeof file.bytes, "%s.key", name);
    return file;
}

Fingerprint caller_key(const char *name) {
    Error error;
    SSL_CTX *identity = identity_load(test_path(key_file(name).bytes), NULL, &error);
    assert_ok(identity, &error);
    Fingerprint key = identity_fingerprint(identity);
    identity_free(identity);
    return key;
}

Caller *caller_dial(Venue *venue, const char *name) {
    assert_true(venue->caller_count < CALLER_LIMIT);
    Caller *caller = &venue->callers[venue->caller_count++];
    caller->link =
        party_dial(venue->party, key_file(name).bytes, listener_port(venue->party->listener));
    caller_forget(caller);
    return caller;
}

Caller *caller_join(Venue *venue, const char *name, const char *password) {
    Caller *caller = caller_dial(venue, name);
    caller_send(caller, (Message){MESSAGE_HELLO,
                                  .hello = {.protocol = PROTOCOL_VERSION,
                                            .content = venue->party->world.sim->content->hash,
                                            .name = slice_of(name),
                                            .password = slice_of(password)}});
    for (int tick = 0; !caller->body && !caller->ended; tick++) {
        assert_true(tick < PATIENCE_TICKS);
        venue_wait(venue, 1);
    }
    return caller;
}

void caller_hang_up(Venue *venue, Caller *caller) {
    link_destroy(caller->link);
    caller->link = NULL;
    venue_wait(venue, SETTLING_TICKS);
}

void caller_send(Caller *caller, Message message) {
    link_put(caller->link, &message);
    link_flush(caller->link);
}

void caller_request(Caller *caller, const CommandType *type, const void *arguments) {
    Buffer room = {0};
    caller_send(caller, (Message){MESSAGE_REQUEST,
                                  .envelope = envelope_seal(type->fields, arguments, &room)});
    VEC_FREE(&room);
}

const char *caller_run(Venue *venue, Caller *caller, const char *format, ...) {
    char line[1024];
    FORMAT_INTO(line, format);
    caller_forget(caller);
    caller_send(caller, (Message){MESSAGE_LINE, .words = {slice_of(line)}});
    venue_wait(venue, SETTLING_TICKS);
    return caller->heard.items;
}

void caller_forget(Caller *caller) {
    caller->heard.count = 0;
    buffer_print(&caller->heard, "%s", "");
}

int caller_count(const Caller *caller, const char *part) {
    int count = 0;
    for (const char *at = caller->heard.items; (at = strstr(at, part)); at++)
        count++;
    return count;
}
