#include "support/staffed.h"

#include "base/os.h"
#include "sim/hash.h"
#include "sim/worlds.h"
#include "support/hosted.h"

#include <stdio.h>

const char *staffed_map(const char *file, const char *more_lines) {
    char *text =
        string_format("pmap 1\nsize 12 4 12\nat 0..11 0..11 hull*4\n"
                      "at 1..10 1..10 hull nothing*2 hull\nplace 5 1 5 spawn_point\n%s\nend\n",
                      more_lines);
    const char *path = test_file(file, text);
    free(text);
    return path;
}

static const char *file_of(const char *name, const char *ending) {
    char file[64];
    snprintf(file, sizeof file, "%s%s", name, ending);
    return test_path(file);
}

Staffed *staffed_start(const char *name, bool rounds, const char *settings) {
    Staffed *staffed = NEW(Staffed);
    Venue *venue = &staffed->venue;
    Host *host = &staffed->host;
    Error error;
    staffed->options = (Options){.map = staffed_map("hall.pmap", ""),
                                 .record = file_of(name, ".rec"),
                                 .given = rounds ? WITH(ROUNDS) : 0};
    venue->home = test_path(name);
    char *text =
        string_format("{\"gate\": {\"moderators\": [\"%s\"]}, \"status\": {\"listen\": \"\"},"
                      " \"limits\": {\"lines_saved\": 1000}, %s}",
                      caller_key("Mo").digits, settings);
    assert_ok(os_write_file(file_of(name, ".json"), slice_of(text), FILE_PRIVATE, &error) &&
                  config_open(&venue->config, file_of(name, ".json"), &venue->options, &error) &&
                  host_open(host, &staffed->options, venue->home, 0, &error),
              &error);
    free(text);
    Party *party = venue->party =
        party_start((Scenario){.console = {.sim = host->sim, .admin = true}, .sim = host->sim}, 1);
    server_destroy(party->server, party->network);
    party->server = server_create_configured((ServerSetup){.sim = host->sim,
                                                           .save = host->save,
                                                           .listener = party->listener,
                                                           .host = host,
                                                           .home = venue->home},
                                             &venue->config);
    staffed->world = &party->world;
    return staffed;
}

void staffed_end(Staffed *staffed) {
    Party *party = staffed->venue.party;
    Host *host = &staffed->host;
    Error error;
    server_destroy(party->server, party->network);
    party->server = NULL;
    uint64_t hash = sim_hash(host->sim);
    assert_ok(host_finish(host, &error), &error);
    assert_ok(replayed_hash(staffed->options.record, host->content, &error) == hash, &error);
    party->world.sim = NULL; // the host destroys it
    party_end(party);
    host_close(host);
    config_free(&staffed->venue.config);
    json_object_put(staffed->venue.result);
    free(staffed);
}

Guest *staffed_join(Staffed *staffed, const char *name) {
    char key[64];
    snprintf(key, sizeof key, "%s.key", name);
    Guest *guest = party_join(staffed->venue.party, key, name);
    assert_ok(!guest->ended, &guest->trouble);
    return guest;
}

const char *staffed_heard(Guest *guest) {
    static char heard[1 << 15];
    char *lines = guest_heard(guest);
    snprintf(heard, sizeof heard, "%s", lines);
    free(lines);
    return heard;
}

const char *staffed_run(Staffed *staffed, Guest *guest, const char *format, ...) {
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    connection_forget_heard(guest->connection);
    connection_send(guest->connection, MESSAGE_LINE, slice_of(line));
    party_wait(staffed->venue.party, 4 * TICK_SECONDS);
    assert_ok(!guest->ended, &guest->trouble);
    return staffed_heard(guest);
}

int staffed_entity(const Guest *guest) {
    return (int)guest->connection->self;
}

Sim *staffed_world_of(const Staffed *staffed, const Guest *guest) {
    Sim *sim = worlds_holding(staffed->host.sim, guest->connection->self);
    assert_present(sim);
    return sim;
}
