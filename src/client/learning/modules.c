#include "client/learning/coach.h"
#include "client/learning/guide.h"

void learning_modules_add(Modules *modules) {
    VEC_PUSH(modules, coach_create());
    VEC_PUSH(modules, guide_create());
}
