#include "client/service/panels.h"

void service_modules_add(Modules *modules) {
    VEC_PUSH(modules, cargo_panel_create());
    VEC_PUSH(modules, card_panel_create());
}
