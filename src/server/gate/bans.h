// server/gate/bans.h: keeps the banned out and the muted quiet.
#pragma once
#include "server/gate/sanctions.h"
#include "server/service.h"

extern const ServiceType bans_service;

// Some may have run out.
const Sanctions *bans_all(const Server *server);
// Takes over the list, in place of the one before, and acts on it once it is on disk. If that
// fails, nothing has changed.
bool bans_replace(Server *server, Sanctions sanctions, Error *error);
uint64_t bans_now(void);

// In ban_verbs.c.
extern const Verb ban_verbs[];
