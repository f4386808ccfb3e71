#include "client/modules.h"

void body_modules_add(Modules *modules) {
    (void)modules;
}
