#include "premises.h"

enum { MOST_PLAYERS = 500 };

static bool start_listening(Premises *premises, const char *where, Error *error) {
    char *key = string_format("%s/key", premises->folder);
    premises->identity = identity_load(key, NULL, error);
    free(key);
    Address address;
    if (!premises->identity || !address_parse(where, &address, error) ||
        !(premises->setup.listener = listener_open(premises->network, &address, error)))
        return false;
    listener_start(premises->setup.listener, premises->identity);
    return true;
}

bool premises_open(Premises *premises, const Options *options, Error *error) {
    *premises = (Premises){.folder = os_temporary_folder(error), .network = network_create()};
    if (!premises->folder)
        return false;
    premises->save = string_format("%s/save", premises->folder);
    Host *host = &premises->host;
    if (!host_open(host, options, premises->save, 0, error))
        return false;
    premises->setup =
        (ServerSetup){host->sim, host->save, NULL, MOST_PLAYERS, host, premises->save};
    return !options->listen || start_listening(premises, options->listen, error);
}

void premises_close(Premises *premises) {
    host_close(&premises->host);
    listener_close(premises->setup.listener);
    network_destroy(premises->network);
    identity_free(premises->identity);
    if (premises->folder)
        os_remove_folder(premises->folder);
    free(premises->save);
    free(premises->folder);
}
