// client/ears.h: what a player hears of the world.
#pragma once
#include "client/connection.h"
#include "render/scene.h"

typedef struct Ears Ears;

// Each from 0 to 1.
typedef struct {
    double all, music;
} Volumes;

// Never fails, and never holds up the start: with no sound device, nothing is heard.
Ears *ears_create(const Content *content);
void ears_destroy(Ears *ears);
// Once a frame. It plays and empties the connection's noises. `connection` is NULL in the menus.
void ears_update(Ears *ears, Connection *connection, const Camera *camera, Volumes volumes);
// Music in place of the world's, for the next update alone; 0 is none.
void ears_score(Ears *ears, NameId music);
// A sound of the interface, such as "ui/click". One that the content lacks is passed over.
void ears_cue(Ears *ears, const char *sound);
