#include "client/voice/voice.h"

void voice_modules_add(Modules *modules) {
    VEC_PUSH(modules, second_sight_create());
    VEC_PUSH(modules, bubbles_create());
    VEC_PUSH(modules, afterlife_create());
}
