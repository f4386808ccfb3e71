// content/incident.h: something that befalls a station.
#pragma once
#include "content/content.h"

#define INCIDENT_FIELDS(X, S) X(S, TEXT, title, "What players are shown", PLAIN)
DECLARE_FIELDS(Incident, incident, INCIDENT_FIELDS);

bool incident_check(const Content *content, NameId id, Error *error);
