#include "rules/services/services.h"

const Family services_family = {0};
