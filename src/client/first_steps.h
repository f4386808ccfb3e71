// client/first_steps.h: leads a player who has nothing to an axe and a fire, on a land with hunger.
#pragma once
#include "client/display.h"
#include "client/map_marks.h"

// All zeros is ready for use.
typedef struct {
    double last_until; // the last words are shown until then, on the connection's clock
} FirstSteps;

typedef struct {
    char text[256]; // empty if there is nothing to say
    Mark mark;      // where to go, if it has a name
} Advice;

// It goes by what the player has. Once that is an axe and a fire, it switches its setting off.
Advice first_steps_advise(FirstSteps *steps, Display *display, const Connection *connection);
