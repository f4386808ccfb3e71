#include "client/joining/entrance.h"

#include "base/os.h"

// For which a server that the player has been sent on to is tried, and between the tries.
#define FOLLOWING_SECONDS 20.0
#define RETRY_SECONDS 1.0
enum { HOP_LIMIT = 8 };

// A key that was vouched for is not noted, or one server could choose the key of another's address.
static bool check_key(const Entrance *entrance, Ending *obstacle, Error *error) {
    const char *address = entrance->address.text;
    *obstacle = ENDING_OTHER;
    if (entrance->vouched.digits[0])
        return strcmp(entrance->met.digits, entrance->vouched.digits) == 0 ||
               error_set(error, "%s is not the server that you were sent on to: its key is another",
                         address);
    if (!entrance->pins || identity_check_pin(entrance->pins, address, entrance->met, error))
        return true;
    if (identity_pinned(entrance->pins, address).digits[0])
        *obstacle = ENDING_NEW_KEY;
    return false;
}

Connection *entrance_dial(Entrance *entrance, double now, Error *error) {
    entrance->reached = false;
    entrance->obstacle = ENDING_LOST;
    Link *link = tls_connect_unless(entrance->network, &entrance->address, entrance->identity,
                                    &entrance->cancelled, error);
    if (!link)
        return NULL;
    entrance->met = tls_peer(link);
    if (!check_key(entrance, &entrance->obstacle, error)) {
        link_destroy(link);
        return NULL;
    }
    entrance->reached = true;
    return connection_enter(link, &entrance->visitor, now);
}

void entrance_redirect(Entrance *entrance, const Connection *ended) {
    address_parse(ended->next_address.bytes, &entrance->address, &(Error){""}); // as it has been
    entrance->vouched = ended->next_key;
    entrance->reached = false;
    entrance->fetched = entrance->to_fetch = 0;
}

static bool is_stopped(const Entrance *entrance) {
    return entrance->cancelled || os_stop_asked();
}

static Connection *try_once(Entrance *entrance, Error *error) {
    Connection *connection = entrance_dial(entrance, os_seconds(), error);
    bool ok = connection;
    while (ok && !connection_ready(connection) && !is_stopped(entrance)) {
        network_pump(entrance->network, 0.002);
        ok = connection_update(connection, os_seconds(), error);
        entrance->obstacle = connection->ending;
        entrance->to_fetch = connection->fetched.total;
        entrance->fetched = connection->fetched.done;
    }
    if (ok && connection_ready(connection))
        return connection;
    if (entrance->obstacle == ENDING_TRANSFER)
        entrance_redirect(entrance, connection);
    connection_destroy(connection);
    network_pump(entrance->network, 0); // which closes it
    return NULL;
}

static bool take_password(Text *password, Error *error) {
    const char *given = getenv(PASSWORD_VARIABLE);
    return !password->bytes[0] && given && *given &&
           (text_set(password, slice_of(given), error) ||
            error_prefix(error, PASSWORD_VARIABLE ": "));
}

Connection *entrance_enter(Entrance *entrance, Error *error) {
    double patience = os_seconds() + FOLLOWING_SECONDS;
    for (int hops = 0; !is_stopped(entrance);) {
        Connection *connection = try_once(entrance, error);
        Ending obstacle = entrance->obstacle;
        if (connection)
            return connection;
        if (is_stopped(entrance) ||
            (obstacle == ENDING_PASSWORD && take_password(&entrance->visitor.password, error)))
            continue;
        if (obstacle == ENDING_TRANSFER && ++hops > HOP_LIMIT) {
            error_write(error, "the servers keep sending you on to each other");
            return NULL;
        }
        // A server that is to take over may still be starting, or not have the player yet.
        if (obstacle == ENDING_TRANSFER)
            patience = os_seconds() + FOLLOWING_SECONDS;
        else if (!entrance->vouched.digits[0] || os_seconds() > patience ||
                 (obstacle != ENDING_LOST && obstacle != ENDING_GOODBYE))
            return NULL;
        for (double next = os_seconds() + (obstacle != ENDING_TRANSFER || hops > 1) * RETRY_SECONDS;
             os_seconds() < next && !is_stopped(entrance);)
            os_sleep(0.02);
    }
    entrance->obstacle = ENDING_OTHER;
    error_write(error, "stopped before joining");
    return NULL;
}
