#include "rules/ghosts/ghosts.h"

const Family ghosts_family = {0};
