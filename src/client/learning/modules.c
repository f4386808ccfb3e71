#include "client/modules.h"

void learning_modules_add(Modules *modules) {
    (void)modules;
}
