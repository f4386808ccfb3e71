#include "client/modules.h"

void arms_modules_add(Modules *modules) {
    (void)modules;
}
