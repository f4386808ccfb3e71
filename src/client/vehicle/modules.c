#include "client/modules.h"

void vehicle_modules_add(Modules *modules) {
    (void)modules;
}
