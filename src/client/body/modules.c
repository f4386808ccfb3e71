#include "client/modules.h"

#include "client/body/health_panel.h"

void body_modules_add(Modules *modules) {
    VEC_PUSH(modules, health_panel_create());
}
