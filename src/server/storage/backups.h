// server/storage/backups.h: copies of the save, made on a thread while the server runs.
#pragma once
#include "server/service.h"

extern const ServiceType backups_service;
