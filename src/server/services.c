// Every service of a server.
#include "server/joining/joining.h"
#include "server/moderation/moderation.h"

const ServiceType *const service_types[] = {
    &joining_service, &chronicle_service, &calls_service, &staff_service, &votes_service, NULL,
};
