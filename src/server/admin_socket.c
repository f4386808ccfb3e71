#include "server/admin_socket.h"

#include "base/os.h"
#include "base/os_server.h"
#include "console/terminal.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/listener.h>
#include <stdio.h>

enum { SESSION_LIMIT = 32 };

typedef struct {
    AdminSocket *admin;
    struct bufferevent *stream;
    Console console;
    bool ending; // once all has been written
} Session;

struct AdminSocket {
    Server *server;
    char *path;
    struct evconnlistener *socket;
    VEC(Session *) sessions;
};

static char *path_for(const char *home) {
    return string_format("%s.sock", home);
}

static void session_destroy(Session *session) {
    bufferevent_free(session->stream);
    free(session);
}

static void end_session(Session *session) {
    AdminSocket *admin = session->admin;
    VEC_EACH (each, &admin->sessions)
        if (*each == session)
            *each = admin->sessions.items[--admin->sessions.count];
    session_destroy(session);
}

static void on_written(struct bufferevent *stream, void *context) {
    Session *session = context;
    if (session->ending && !evbuffer_get_length(bufferevent_get_output(stream)))
        end_session(session);
}

static void finish(Session *session) {
    session->ending = true;
    bufferevent_disable(session->stream, EV_READ);
    on_written(session->stream, session);
}

static void on_read(struct bufferevent *stream, void *context) {
    Session *session = context;
    struct evbuffer *input = bufferevent_get_input(stream);
    size_t size = 0;
    for (char *line;
         !session->console.quit && (line = evbuffer_readln(input, &size, EVBUFFER_EOL_LF));) {
        Json *result = console_run(&session->console, (Slice){line, size});
        if (session->console.quit)
            json_object_object_add(result, "quit", json_object_new_boolean(true));
        evbuffer_add_printf(bufferevent_get_output(stream), "%s\n",
                            result ? json_text(result) : "");
        json_object_put(result);
        free(line);
    }
    if (session->console.quit || evbuffer_get_length(input) > CONSOLE_LINE_LIMIT + 1)
        finish(session);
}

static void on_event(struct bufferevent *stream, short what, void *context) {
    (void)stream;
    if (what & BEV_EVENT_EOF && what & BEV_EVENT_READING)
        finish(context);
    else
        end_session(context);
}

static void on_accept(struct evconnlistener *from, evutil_socket_t socket, struct sockaddr *peer,
                      int peer_size, void *context) {
    (void)peer, (void)peer_size;
    AdminSocket *admin = context;
    if (admin->sessions.count == SESSION_LIMIT) {
        evutil_closesocket(socket);
        return;
    }
    Session *session = NEW(Session);
    *session = (Session){.admin = admin,
                         .stream = bufferevent_socket_new(evconnlistener_get_base(from), socket,
                                                          BEV_OPT_CLOSE_ON_FREE),
                         .console = server_console(admin->server, NULL)};
    bufferevent_setcb(session->stream, on_read, on_written, on_event, session);
    bufferevent_enable(session->stream, EV_READ);
    VEC_PUSH(&admin->sessions, session);
}

AdminSocket *admin_socket_open(Server *server, Network *network, const char *home, Error *error) {
    char *path = path_for(home);
    int socket = os_listen_local(path, error);
    if (socket < 0) {
        free(path);
        return NULL;
    }
    AdminSocket *admin = NEW(AdminSocket);
    *admin = (AdminSocket){
        .server = server,
        .path = path,
        .socket = evconnlistener_new(network, on_accept, admin,
                                     LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC, 0, socket)};
    return admin;
}

void admin_socket_close(AdminSocket *admin) {
    if (!admin)
        return;
    remove(admin->path);
    evconnlistener_free(admin->socket);
    // So that the answer to `stop` gets out.
    VEC_EACH (session, &admin->sessions) {
        struct evbuffer *output = bufferevent_get_output((*session)->stream);
        evbuffer_unfreeze(output, 1);
        evbuffer_write(output, bufferevent_getfd((*session)->stream));
        session_destroy(*session);
    }
    VEC_FREE(&admin->sessions);
    free(admin->path);
    free(admin);
}

typedef struct {
    Terminal terminal;
    int socket;
    struct evbuffer *sending, *received;
    bool lost;
} Caller;

static Json *ask(Terminal *terminal, Slice line) {
    Caller *caller = (Caller *)terminal;
    if (!text_trim(line).size)
        return NULL;
    const char *end = memchr(line.bytes, '\n', line.size);
    // Enough of a line that is too long is sent for it to be refused.
    evbuffer_add(caller->sending, line.bytes,
                 MIN(end ? (size_t)(end - line.bytes) : line.size, CONSOLE_LINE_LIMIT + 1));
    evbuffer_add(caller->sending, "\n", 1);
    while (!caller->lost && evbuffer_get_length(caller->sending))
        caller->lost = evbuffer_write(caller->sending, caller->socket) <= 0;
    char *answer = NULL;
    while (!caller->lost && !(answer = evbuffer_readln(caller->received, NULL, EVBUFFER_EOL_LF)))
        caller->lost = evbuffer_read(caller->received, caller->socket, -1) <= 0;
    Json *result = answer && *answer ? json_parse(slice_of(answer), &(Error){0}) : NULL;
    caller->lost |= answer && *answer && !result;
    terminal->console.quit =
        caller->lost || (result && json_object_get_boolean(json_get(result, "quit")));
    free(answer);
    return result;
}

bool admin_socket_talk(const char *home, bool json, bool *all_ok, Error *error) {
    char *path = path_for(home);
    int socket = os_connect_local(path, error);
    free(path);
    if (socket < 0)
        return error_prefix(error, "no server that you may command is running that save: ");
    Caller caller = {{.json = json, .ask = ask}, socket, evbuffer_new(), evbuffer_new(), false};
    terminal_run(&caller.terminal);
    terminal_free(&caller.terminal);
    evbuffer_free(caller.sending);
    evbuffer_free(caller.received);
    evutil_closesocket(socket);
    *all_ok = !caller.terminal.failed;
    return !caller.lost || error_set(error, "the server has stopped, and did not answer that");
}
