// server/gate/gate.h: who may join, and as what.
#pragma once
#include "server/service.h"

typedef enum { LIST_ALLOWED, LIST_RESERVED, LIST_MODERATORS, LIST_ADMINS, LIST_RULES } GateList;

extern const ServiceType gate_service;

// What the config file makes of whoever has that key.
Authority gate_authority(const Server *server, const char *key);
// Reads 64 hexadecimal digits.
bool gate_parse_key(Slice text, Fingerprint *key, Error *error);

// In role_verbs.c.
extern const Verb role_verbs[];
