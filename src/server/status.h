// server/status.h: a dedicated server's /health and /metrics, over HTTP.
#pragma once
#include "server/service.h"

extern const ServiceType status_service;
