// support/relay.h: carries one TCP connection on loopback, late, by a clock that the test moves.
#pragma once
#include "net/tls.h"

typedef struct Relay Relay;

// It starts with no delay.
Relay *relay_create(Network *network, int target_port);
void relay_destroy(Relay *relay);
int relay_port(const Relay *relay);
// Each way, bytes now take `seconds` and up to `jitter` more, and stay in order.
void relay_set_delay(Relay *relay, double seconds, double jitter);
// While it is stalled it reads nothing from the target, whose queue then fills.
void relay_stall(Relay *relay, bool stalled);
// Passes on what is due.
void relay_advance(Relay *relay, double now);
