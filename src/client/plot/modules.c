#include "client/modules.h"

void plot_modules_add(Modules *modules) {
    (void)modules;
}
