#include "rules/ghosts/ghosts.h"

#include "rules/ghosts/respawn.h"

const Family ghosts_family = {
    .requests = (const CommandType *const[]){&respawn_command, NULL},
    .step = respawn_step,
};
