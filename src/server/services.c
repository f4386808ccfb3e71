// Every service of a server.
#include "server/joining/joining.h"

const ServiceType *const service_types[] = {
    &joining_service,
    NULL,
};
