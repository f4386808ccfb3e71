#include "rules/learning/learning.h"

const Family learning_family = {0};
