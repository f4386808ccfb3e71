#include "rules/dialogue/dialogue.h"

const Family dialogue_family = {0};
