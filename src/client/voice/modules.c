#include "client/modules.h"

void voice_modules_add(Modules *modules) {
    (void)modules;
}
