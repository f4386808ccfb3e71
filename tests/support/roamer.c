#include "support/roamer.h"

#include "base/os.h"

#include <stdio.h>

#define SECONDS_BETWEEN_TRIES 0.1

void roamer_start(Roamer *roamer, Network *network, const char *name, const char *address) {
    Error error;
    *roamer = (Roamer){.entrance.network = network};
    snprintf(roamer->name, sizeof roamer->name, "%s", name);
    roamer->entrance.visitor =
        (Visitor){.name = roamer->name, .content = test_content(), .keeps_content = true};
    assert_ok(roamer->entrance.identity = identity_load(test_path(name), NULL, &error), &error);
    roamer_redial(roamer, address);
}

static void go_home(Roamer *roamer) {
    connection_destroy(roamer->connection);
    roamer->connection = NULL;
    roamer->entrance.address = roamer->home;
    roamer->entrance.vouched = (Fingerprint){""};
    roamer->next_try = os_seconds() + SECONDS_BETWEEN_TRIES;
}

void roamer_end(Roamer *roamer) {
    go_home(roamer);
    identity_free(roamer->entrance.identity);
}

void roamer_redial(Roamer *roamer, const char *address) {
    Error error;
    assert_ok(address_parse(address, &roamer->home, &error), &error);
    go_home(roamer);
}

bool roamer_update(Roamer *roamer) {
    network_pump(roamer->entrance.network, 0);
    if (!roamer->connection && os_seconds() < roamer->next_try)
        return false;
    if (!roamer->connection)
        roamer->connection = entrance_dial(&roamer->entrance, os_seconds(), &roamer->trouble);
    Connection *connection = roamer->connection;
    if (connection && connection_update(connection, os_seconds(), &roamer->trouble))
        return connection_ready(connection);
    if (!connection || connection->ending != ENDING_TRANSFER) {
        go_home(roamer);
        return false;
    }
    entrance_redirect(&roamer->entrance, connection);
    connection_destroy(connection);
    roamer->connection = NULL;
    roamer->transfers++;
    return false;
}
