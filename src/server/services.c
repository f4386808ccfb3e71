// Every service of a server.
#include "server/archive/archive.h"
#include "server/joining/joining.h"
#include "server/moderation/moderation.h"
#include "server/storage/backups.h"
#include "server/storage/handover.h"

const ServiceType *const service_types[] = {
    &joining_service,
    &chronicle_service,
    &calls_service,
    &staff_service,
    &votes_service,
    &archive_service,
    &backups_service,
    &handover_service, // last, since it takes a hello that has come so far for a good one
    NULL,
};
