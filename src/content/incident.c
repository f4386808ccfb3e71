#include "content/incident.h"

DEFINE_FIELDS(Incident, incident, INCIDENT_FIELDS, .title = {""});

bool incident_check(const Content *content, NameId id, Error *error) {
    return content->incidents[id].title.bytes[0] || error_set(error, "it needs a title");
}
