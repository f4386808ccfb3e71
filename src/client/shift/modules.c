#include "client/modules.h"

void shift_modules_add(Modules *modules) {
    (void)modules;
}
