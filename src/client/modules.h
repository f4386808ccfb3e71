// client/modules.h: the parts of a player's game that each look after one thing: a panel, a corner
// of the HUD, a tool. They are made afresh whenever the player is welcomed to a world.
#pragma once
#include "client/display.h"

// What a module works with in one frame.
typedef struct {
    Display *display;
    Connection *connection;
    View *view;
    double seconds; // since the last frame
    bool playing;   // the keys and the mouse are the world's
    bool offering;  // the list of actions is open, on the right
    bool covered;   // the enlarged minimap hides the world, so nothing should point into it
} Playhouse;

// It comes first in the module's own struct. Any function may be NULL.
typedef struct Module {
    // Each record that a family has sent by sim_tell.
    void (*hear)(struct Module *self, const Playhouse *house, const FieldTable *type,
                 const void *details);
    // A button in the world, before anything else has it. Returns whether it is used up.
    bool (*press)(struct Module *self, const Playhouse *house, const InputEvent *event,
                  Action action);
    // These three come in each frame: before the scene is built, after that, and over it.
    void (*update)(struct Module *self, const Playhouse *house, Viewpoint *viewpoint);
    void (*add)(struct Module *self, const Playhouse *house);
    void (*draw)(struct Module *self, const Playhouse *house);
    // Over the scene and under the whole HUD, whichever screen is open.
    void (*frame)(struct Module *self, const Playhouse *house);
    // Its screen, in each frame while it is `open`. Returns false to close it.
    bool (*run)(struct Module *self, const Playhouse *house);
    // Frees what it holds, but not itself.
    void (*release)(struct Module *self);
    const char *panel; // a terminal for this opens it, and is then its `terminal`; or NULL
    EntityId terminal;
    bool open;
    bool typed_into; // its screen has a text field
} Module;

typedef VEC(Module *) Modules;

// Each adds its own, from NEW.
void body_modules_add(Modules *modules);
void arms_modules_add(Modules *modules);
void research_modules_add(Modules *modules);
void shift_modules_add(Modules *modules);
void plot_modules_add(Modules *modules);
void voice_modules_add(Modules *modules);
void service_modules_add(Modules *modules);
void learning_modules_add(Modules *modules);
void vehicle_modules_add(Modules *modules);
void water_modules_add(Modules *modules);
void foe_modules_add(Modules *modules);
void mission_modules_add(Modules *modules);
void story_modules_add(Modules *modules);
void staff_modules_add(Modules *modules);

void modules_create(Modules *modules);
void modules_free(Modules *modules);
// Hands out the connection's news, and opens the panels that it asks for.
void modules_hear(const Modules *modules, const Playhouse *house);
bool modules_press(const Modules *modules, const Playhouse *house, const InputEvent *event,
                   Action action);
// The first that is open, or NULL.
Module *modules_open(const Modules *modules);
