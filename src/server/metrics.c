#include "server/metrics.h"

#include "base/os_server.h"
#include "base/os_usage.h"
#include "server/profile.h"

#include <inttypes.h>

bool metrics_check_health(const Server *server, Error *error) {
    Save *save = server_setup(server)->save;
    if (save && !save_health(save).working)
        return error_set(error, "it cannot save: what is on disk is %.0f s old",
                         save_health(save).age);
    VEC_EACH (service, &server_services(server)->all)
        if ((*service)->type->healthy && !(*service)->type->healthy(*service, error))
            return false;
    return true;
}

static void introduce(Buffer *out, const char *name, const char *type, const char *help) {
    buffer_print(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static const char *type_of(const char *name) {
    return text_ends_with(name, "_total") ? "counter" : "gauge";
}

static void put(Buffer *out, const char *name, const char *help, double value) {
    introduce(out, name, type_of(name), help);
    buffer_print(out, "%s %.15g\n", name, value);
}

static void put_labelled(Buffer *out, const char *name, const char *label, const char *text,
                         double value) {
    char *shown = text_printable(slice_of(text));
    buffer_print(out, "%s{%s=\"", name, label);
    for (const char *at = shown; *at; at++)
        buffer_print(out, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
    buffer_print(out, "\"} %.15g\n", value);
    free(shown);
}

static void put_expenses(Buffer *out, const char *name, const char *help, const char *label,
                         const Expenses *expenses) {
    introduce(out, name, type_of(name), help);
    VEC_EACH (expense, expenses)
        put_labelled(out, name, label, expense->name, expense->seconds);
}

static void put_ticks(const Profile *profile, Buffer *out) {
    introduce(out, "perigee_tick_seconds", "histogram", "The work of a tick.");
    for (size_t i = 0; i < TICK_BOUND_COUNT; i++)
        buffer_print(out, "perigee_tick_seconds_bucket{le=\"%g\"} %" PRIu64 "\n", tick_bounds[i],
                     profile->within[i]);
    buffer_print(out,
                 "perigee_tick_seconds_bucket{le=\"+Inf\"} %" PRIu64 "\n"
                 "perigee_tick_seconds_sum %.15g\nperigee_tick_seconds_count %" PRIu64 "\n",
                 profile->ticks, profile->seconds, profile->ticks);
    put_expenses(out, "perigee_system_seconds_total", "Time in each system.", "system",
                 &profile->systems);
    put_expenses(out, "perigee_pack_seconds_total", "Time in each pack's Lua.", "pack",
                 &profile->packs);
}

static void put_clients(const Server *server, Buffer *out) {
    const ServerSetup *setup = server_setup(server);
    ServerCounts counts = server_counts(server);
    ListenerCounts door = listener_counts(setup->listener);
    size_t players = server_player_count(server);
    Traffic traffic = server_traffic(server);
    put(out, "perigee_players", "Players who are here.", (double)players);
    put(out, "perigee_max_players", "How many may be.", setup->max_players);
    put(out, "perigee_waiting_connections", "Connections that have not joined.",
        (double)(server_peers(server)->count - players + door.waiting));
    put(out, "perigee_connections_total", "Connections that were given a handshake.",
        (double)door.accepted);
    put(out, "perigee_turned_away_total", "Connections that were past their address's limits.",
        (double)door.turned_away);
    put(out, "perigee_failed_handshakes_total", "Handshakes that failed or were given up.",
        (double)door.failed);
    put(out, "perigee_joins_total", "Times that a player joined.", (double)counts.joins);
    put(out, "perigee_refusals_total", "Clients that were refused or dropped for a fault.",
        (double)counts.refusals);
    put(out, "perigee_sent_bytes_total", "To clients, with TLS.", (double)traffic.sent);
    put(out, "perigee_received_bytes_total", "From clients, with TLS.", (double)traffic.received);
    put(out, "perigee_largest_backlog_bytes", "The most that waits to be sent to one client.",
        (double)server_largest_backlog(server));
}

static void put_saves(Save *save, Buffer *out) {
    SaveHealth health = save_health(save);
    put(out, "perigee_saves_total", "Commits to the save.", (double)health.commits);
    put(out, "perigee_save_failures_total", "Commits that failed.", (double)health.failures);
    put(out, "perigee_save_age_seconds", "How much a crash would lose now.", health.age);
}

void metrics_write(const Server *server, Buffer *out) {
    const ServerSetup *setup = server_setup(server);
    put(out, "perigee_healthy", "1 if /health says so.", metrics_check_health(server, &(Error){0}));
    put_clients(server, out);
    put_ticks((const Profile *)service_of(server, &profile_service), out);
    if (setup->save)
        put_saves(setup->save, out);
    introduce(out, "perigee_entities", "gauge", "In each world.");
    VEC_EACH (world, worlds_of(setup->sim))
        put_labelled(out, "perigee_entities", "world", world_name(*world),
                     (double)(*world)->entities->count);
    put(out, "process_resident_memory_bytes", "Memory held now.", (double)os_resident_bytes());
    put(out, "process_cpu_seconds_total", "On all threads.", os_cpu_seconds());
}
