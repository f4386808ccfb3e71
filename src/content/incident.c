#include "content/incident.h"

// The most incidents that one may lead to, itself among them.
enum { CHAIN_LIMIT = 32 };

static const char *const site_names[] = {"none", "space", "room", "tagged", "conduit", NULL};

DEFINE_FIELDS(Incident, incident, INCIDENT_FIELDS, .fewest = 1, .most = 1, .share = 1);

// Returns false once it has counted past the limit, as it must in a circle.
static bool count_chain(const Content *content, NameId id, int *count) {
    if (!id)
        return true;
    const Incident *incident = &content->incidents[id];
    bool ends = ++*count <= CHAIN_LIMIT && count_chain(content, incident->then, count) &&
                count_chain(content, incident->otherwise, count);
    for (uint32_t i = 0; ends && i < incident->with.count; i++)
        ends = count_chain(content, incident->with.items[i], count);
    return ends;
}

bool incident_check(const Content *content, NameId id, Error *error) {
    const Incident *incident = &content->incidents[id];
    bool tagged = incident->where == SITE_TAGGED;
    if (!incident->title.bytes[0])
        return error_set(error, "it needs a title");
    if (tagged != (incident->at.count > 0))
        return error_set(error, "\"where\": \"tagged\" needs \"at\", and no other has it");
    if ((incident->where == SITE_CONDUIT) != (incident->conduit != 0))
        return error_set(error, "\"where\": \"conduit\" needs \"conduit\", and no other has it");
    if (!tagged && (incident->sends || incident->turns))
        return error_set(error, "\"sends\" and \"turns\" need \"where\": \"tagged\"");
    if (!incident->turns != !incident->into ||
        (incident->turns && incident->turns == incident->into))
        return error_set(error, "\"turns\" and \"into\" must be two fluids");
    if (incident->where == SITE_NONE && incident->spawns.count)
        return error_set(error, "\"spawns\" needs \"where\"");
    return count_chain(content, id, &(int){0}) ||
           error_set(error, "it leads back to itself, or to more than %d incidents", CHAIN_LIMIT);
}
