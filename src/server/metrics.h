// server/metrics.h: how a server is doing, in figures. They name no player.
#pragma once
#include "server/server.h"

// Fails, saying why, if its host should look at it.
bool metrics_check_health(const Server *server, Error *error);
// Appends them in the text format of Prometheus.
void metrics_write(const Server *server, Buffer *out);
