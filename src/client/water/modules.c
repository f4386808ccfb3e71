#include "client/modules.h"

void water_modules_add(Modules *modules) {
    (void)modules;
}
