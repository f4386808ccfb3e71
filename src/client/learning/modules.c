#include "client/learning/guide.h"

void learning_modules_add(Modules *modules) {
    VEC_PUSH(modules, guide_create());
}
