// client/handling.h: turns the keys of the hands into orders, and tells the player what each would
// do.
#pragma once
#include "client/display.h"

// All zeros is ready for use.
typedef struct {
    // The slot last asked for counts until the server has had time to answer, so that a spin of the
    // wheel goes on from it.
    int32_t asked_slot;
    double asked_until;
    // While the button that began a building step is held, more with the same label follow.
    Action repeating;
    Text label;    // empty if none do
    bool striking; // the button that began with a blow is still held, and more follow
    double repeat_at;
    const Order *unfinished; // as handling_choose gave it, in the last handling_act
} Handling;

// Does nothing unless the action is one that chooses a slot of the hotbar.
void handling_select(Handling *handling, Connection *connection, Action action);
// Returns true if the player has to choose among the view's offers.
bool handling_act(Handling *handling, Connection *connection, const View *view, Action action);
// Once a frame, while the player is in the world.
void handling_repeat(Handling *handling, Connection *connection, const View *view,
                     const Display *display);
// Sends its order; or returns that, if the player must first fill it in.
const Order *handling_choose(Connection *connection, const Offer *offer);
// The first that is done with what is held, or NULL.
const Offer *handling_with_held(const Offers *offers);
int32_t handling_slot(const Handling *handling, const Connection *connection);

// Under the crosshair: the keys that would do something. `apply` is the action that uses what is
// held on what is looked at.
void handling_draw_keys(Display *display, const Connection *connection, const View *view,
                        Action apply);
// Below that: the work in hand, and why the last thing failed.
void handling_draw_outcome(Ui *ui, const Connection *connection, float y);
