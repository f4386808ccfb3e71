// server/storage/handover.h: sends each player to the server that has their body, when several
// share a save. It must be the last service that strangers are heard by.
#pragma once
#include "server/service.h"

extern const ServiceType handover_service;
