#include "client/plot/banners.h"
#include "client/plot/perils.h"

void plot_modules_add(Modules *modules) {
    VEC_PUSH(modules, banners_create());
    VEC_PUSH(modules, perils_create());
}
