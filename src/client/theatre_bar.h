// client/theatre_bar.h: the timeline, buttons and keys of the theatre, and its list of players.
#pragma once
#include "client/display.h"
#include "store/recording.h"

// What the watcher asks for in one frame. All zeros is nothing.
typedef struct {
    bool quit, pause, free_camera, next_world;
    int faster, next_camera; // -1, 0 or 1
    EntityId follow;
    bool seeks;
    double tick; // to seek to, which may be outside the recording
} TheatreWish;

typedef struct {
    ReplaySpan span;
    Sim *sim; // the world that is shown
    const char *status, *camera;
    bool paused;
    double speed;
    EntityId followed;
} TheatreState;

// All zeros is ready for use.
typedef struct {
    bool hidden, lists_players, scrubbing;
    double scrubbed; // the tick under the pointer, while the timeline is dragged
    size_t first_row;
} TheatreBar;

void theatre_bar_press(TheatreBar *bar, const InputEvent *event, uint64_t tick, TheatreWish *wish);
// Returns the room above it.
Rect theatre_bar_draw(TheatreBar *bar, Ui *ui, const TheatreState *state, TheatreWish *wish);
// Those who are connected, in any world, by their numbers. The caller frees the list.
EntityIds theatre_players(const Sim *any);
