#include "client/modules.h"

void research_modules_add(Modules *modules) {
    (void)modules;
}
