#include "client/modules.h"

void service_modules_add(Modules *modules) {
    (void)modules;
}
