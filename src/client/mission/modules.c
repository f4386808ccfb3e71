#include "client/modules.h"

void mission_modules_add(Modules *modules) {
    (void)modules;
}
