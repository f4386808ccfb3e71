#include "client/foe/foe.h"

void foe_modules_add(Modules *modules) {
    VEC_PUSH(modules, boss_bar_create());
    VEC_PUSH(modules, menaces_create());
}
