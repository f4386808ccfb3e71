#include "rules/research/research.h"

const Family research_family = {0};
