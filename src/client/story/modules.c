#include "client/story/story.h"

// The first that is open is shown, so a conversation waits for a cinematic that it has begun.
void story_modules_add(Modules *modules) {
    VEC_PUSH(modules, film_create());
    VEC_PUSH(modules, parley_create());
}
