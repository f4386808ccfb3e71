// server/joining/joining.h: sees that a client has the server's packs before it is let in.
#pragma once
#include "server/service.h"

extern const ServiceType joining_service;
