#include "server/status.h"

#include "server/metrics.h"

#include <event2/buffer.h>
#include <event2/http.h>
#include <event2/listener.h>

enum { PATIENCE_SECONDS = 5, HEADERS_LIMIT = 8 << 10 };

#define STATUS_FIELDS(X, S)                                                                    \
    X(S, TEXT, listen,                                                                         \
      "Where it answers, to anyone who can reach it; empty for nowhere. If that port is busy " \
      "it takes a free one, and logs which",                                                   \
      PLAIN)
ARGUMENTS(StatusSettings, status_settings, STATUS_FIELDS, .listen = {"127.0.0.1:9713"});

typedef struct {
    Service service;
    struct evhttp *http; // or NULL
    Address address;
} Status;

static const char *listen_in(const SectionValues *values) {
    return ((const StatusSettings *)&values->record)->listen.bytes;
}

static bool is_wanted(const SectionValues *values) {
    return text_trim(slice_of(listen_in(values))).size;
}

static bool check(const SectionValues *values, Error *error) {
    Address address;
    if (!is_wanted(values))
        return true;
    if (!address_parse(listen_in(values), &address, error))
        return error_prefix(error, "listen: ");
    return address.port != DEFAULT_PORT ||
           error_set(error, "listen: it needs a port that is not the game's, as in %s",
                     status_settings_defaults.listen.bytes);
}

static void answer(struct evhttp_request *request, int code, const char *type, const char *text) {
    evhttp_add_header(evhttp_request_get_output_headers(request), "Content-Type", type);
    if (evhttp_request_get_command(request) != EVHTTP_REQ_HEAD)
        evbuffer_add(evhttp_request_get_output_buffer(request), text, strlen(text));
    evhttp_send_reply(request, code, NULL, NULL);
}

static void on_health(struct evhttp_request *request, void *context) {
    Error trouble;
    bool healthy = metrics_check_health(context, &trouble);
    char *text = string_format("%s\n", healthy ? "ok" : trouble.message);
    answer(request, healthy ? HTTP_OK : HTTP_SERVUNAVAIL, "text/plain; charset=utf-8", text);
    free(text);
}

static void on_metrics(struct evhttp_request *request, void *context) {
    Buffer text = {0};
    metrics_write(context, &text);
    answer(request, HTTP_OK, "text/plain; version=0.0.4; charset=utf-8", text.items);
    VEC_FREE(&text);
}

// Several servers on one machine all start with the same default.
static struct evconnlistener *take_port(Status *status, Network *network, Error *error) {
    if (!address_parse(listen_in(&status->service.values), &status->address, error))
        return NULL;
    struct evconnlistener *socket = address_bind(network, &status->address, error);
    if (socket)
        return socket;
    log_line("status: %s", error->message);
    status->address.port = 0;
    return address_bind(network, &status->address, error);
}

static void start(Service *service) {
    Status *status = (Status *)service;
    Server *server = service->server;
    if (!server_config(server) || !is_wanted(&service->values))
        return;
    Network *network = listener_network(server_setup(server)->listener);
    Error error;
    struct evconnlistener *socket = take_port(status, network, &error);
    if (!socket) {
        log_line("there is no /health or /metrics: %s", error.message);
        return;
    }
    status->http = evhttp_new(network);
    if (!status->http || !evhttp_bind_listener(status->http, socket))
        abort();
    evhttp_set_allowed_methods(status->http, EVHTTP_REQ_GET | EVHTTP_REQ_HEAD);
    evhttp_set_max_headers_size(status->http, HEADERS_LIMIT);
    evhttp_set_max_body_size(status->http, 0);
    evhttp_set_timeout(status->http, PATIENCE_SECONDS);
    evhttp_set_cb(status->http, "/health", on_health, server);
    evhttp_set_cb(status->http, "/metrics", on_metrics, server);
    log_line("/health and /metrics are at http://%s", status->address.text);
}

static void stop(Service *service) {
    Status *status = (Status *)service;
    if (status->http)
        evhttp_free(status->http);
    status->http = NULL;
}

static void reconfigured(Service *service, const SectionValues *before) {
    if (strcmp(listen_in(before), listen_in(&service->values)) == 0)
        return;
    stop(service);
    start(service);
}

static ANSWER(answer_status) {
    const Server *server = console->server;
    const ServerSetup *setup = server_setup(server);
    const Status *status = (const Status *)service_of(server, &status_service);
    Error trouble;
    json_object_object_add(
        result, "health",
        json_object_new_string(metrics_check_health(server, &trouble) ? "ok" : trouble.message));
    json_object_object_add(result, "players", json_object_new_uint64(server_player_count(server)));
    json_object_object_add(result, "max_players", json_object_new_int(setup->max_players));
    json_object_object_add(result, "seconds",
                           json_object_new_uint64(server_counts(server).ticks / TICKS_PER_SECOND));
    if (setup->listener)
        json_object_object_add(result, "listen",
                               json_object_new_string(listener_address(setup->listener)));
    if (status->http)
        json_object_object_add(result, "http", json_object_new_string(status->address.text));
    return true;
}

static const Verb verbs[] = {
    {"status", "", "The server's health, players and addresses", &no_arguments_fields,
     .answer = answer_status},
    {0},
};

const ServiceType status_service = {.name = "status",
                                    .summary = "/health and Prometheus's /metrics, over HTTP",
                                    .size = sizeof(Status),
                                    .settings = &status_settings_fields,
                                    .verbs = verbs,
                                    .check = check,
                                    .start = start,
                                    .reconfigured = reconfigured,
                                    .stop = stop};
