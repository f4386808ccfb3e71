#include "client/modules.h"

void story_modules_add(Modules *modules) {
    (void)modules;
}
