// client/settings_screen.h: changes a display's preferences, which apply at once.
#pragma once
#include "client/display.h"

typedef struct {
    TextField *name;
    bool on_controls;
    size_t scrolled;
    bool listening; // for the button that this binding is to have
    uint32_t row;
    BindingKind kind;
} SettingsScreen;

void settings_screen_open(SettingsScreen *screen, Display *display);
void settings_screen_free(SettingsScreen *screen);
// Returns true if it took the event as a new binding, so that nothing else may see it.
bool settings_screen_event(SettingsScreen *screen, Display *display, const InputEvent *event);
// Returns false once it has been closed, and has saved the changes.
bool settings_screen_run(SettingsScreen *screen, Display *display);
