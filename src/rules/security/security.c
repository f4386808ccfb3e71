#include "rules/security/security.h"

const Family security_family = {0};
