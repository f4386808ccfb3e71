// client/settings.h: what a player has chosen, as kept in settings.json in their config folder.
#pragma once
#include "base/fields.h"
#include "ui/keys.h"

// The descriptions are what the settings screen shows.
#define SETTINGS_FIELDS(X, S)                                          \
    X(S, TEXT, name, "Your name", PLAIN)                               \
    X(S, INT, sensitivity, "Look sensitivity, %", RANGE(10, 400))      \
    X(S, INT, field_of_view, "Field of view, degrees", RANGE(50, 110)) \
    X(S, INT, range, "View range, blocks", RANGE(16, 1024))            \
    X(S, INT, shadows, "Shadow length, blocks", RANGE(0, 512))         \
    X(S, INT, render_scale, "Render scale, %", RANGE(25, 100))         \
    X(S, BOOL, full_screen, "Full screen", PLAIN)                      \
    X(S, INT, volume, "Volume, %", RANGE(0, 100))                      \
    X(S, INT, music_volume, "Music volume, %", RANGE(0, 100))          \
    X(S, BOOL, minimap, "Minimap", PLAIN)                              \
    X(S, INT, minimap_tilt, "Minimap tilt, degrees", RANGE(0, 60))     \
    X(S, BOOL, invert_look, "Invert looking up and down", PLAIN)       \
    X(S, BOOL, reduced_motion, "Reduced motion", PLAIN)                \
    X(S, BOOL, hints, "First steps on the planet", PLAIN)              \
    X(S, BOOL, tutorial, "Offer the tutorial", PLAIN)
DECLARE_FIELDS(Settings, settings, SETTINGS_FIELDS);

#define PERSONA_FIELDS(X, S)                                          \
    X(S, INT, skin, "Which of the skin tones", RANGE(0, 255))         \
    X(S, INT, hair, "Which of the hair styles", RANGE(0, 255))        \
    X(S, INT, hair_color, "Which of the hair colours", RANGE(0, 255)) \
    X(S, TEXT, jobs, "The names of those that they prefer, with spaces between", PLAIN)
// The player's character, but for its name.
DECLARE_FIELDS(Persona, persona, PERSONA_FIELDS);

// Each has a name in the file, a title, and its usual key, second key and gamepad button.
#define ACTIONS(X)                                                                                \
    X(FORWARD, "forward", "Walk forward", BUTTON_W, BUTTON_NONE, BUTTON_NONE)                     \
    X(BACK, "back", "Walk back", BUTTON_S, BUTTON_NONE, BUTTON_NONE)                              \
    X(LEFT, "left", "Step left", BUTTON_A, BUTTON_NONE, BUTTON_NONE)                              \
    X(RIGHT, "right", "Step right", BUTTON_D, BUTTON_NONE, BUTTON_NONE)                           \
    X(RUN, "run", "Run", BUTTON_LSHIFT, BUTTON_RSHIFT, PAD_LEFTSTICK)                             \
    X(USE, "use", "Use or take", BUTTON_E, BUTTON_NONE, PAD_A)                                    \
    X(APPLY, "apply", "Use what is held", MOUSE_LEFT, BUTTON_NONE, PAD_RIGHT_TRIGGER)             \
    X(OFFERS, "actions", "List all actions", MOUSE_RIGHT, BUTTON_NONE, PAD_LEFT_TRIGGER)          \
    X(INVENTORY, "inventory", "Inventory", BUTTON_TAB, BUTTON_I, PAD_BACK)                        \
    X(DROP, "drop", "Drop", BUTTON_Q, BUTTON_NONE, PAD_Y)                                         \
    X(THROW, "throw", "Throw, or reload a gun", BUTTON_R, BUTTON_NONE, PAD_X)                     \
    X(KICK, "kick", "Kick", BUTTON_G, BUTTON_NONE, PAD_RIGHTSTICK)                                \
    X(TORCH, "torch", "Torch", BUTTON_F, BUTTON_NONE, PAD_DPAD_UP)                                \
    X(NEXT_SLOT, "next_slot", "Next slot", WHEEL_DOWN, BUTTON_NONE, PAD_RIGHTSHOULDER)            \
    X(LAST_SLOT, "previous_slot", "Previous slot", WHEEL_UP, BUTTON_NONE, PAD_LEFTSHOULDER)       \
    X(SLOT_1, "slot_1", "Slot 1", BUTTON_1, BUTTON_NONE, BUTTON_NONE)                             \
    X(SLOT_2, "slot_2", "Slot 2", BUTTON_2, BUTTON_NONE, BUTTON_NONE)                             \
    X(SLOT_3, "slot_3", "Slot 3", BUTTON_3, BUTTON_NONE, BUTTON_NONE)                             \
    X(SLOT_4, "slot_4", "Slot 4", BUTTON_4, BUTTON_NONE, BUTTON_NONE)                             \
    X(SLOT_5, "slot_5", "Slot 5", BUTTON_5, BUTTON_NONE, BUTTON_NONE)                             \
    X(SLOT_6, "slot_6", "Slot 6", BUTTON_6, BUTTON_NONE, BUTTON_NONE)                             \
    X(SLOT_7, "slot_7", "Slot 7", BUTTON_7, BUTTON_NONE, BUTTON_NONE)                             \
    X(SLOT_8, "slot_8", "Slot 8", BUTTON_8, BUTTON_NONE, BUTTON_NONE)                             \
    X(LOOK_LEFT, "look_left", "Look left", BUTTON_LEFT, BUTTON_NONE, BUTTON_NONE)                 \
    X(LOOK_RIGHT, "look_right", "Look right", BUTTON_RIGHT, BUTTON_NONE, BUTTON_NONE)             \
    X(LOOK_UP, "look_up", "Look up", BUTTON_UP, BUTTON_NONE, BUTTON_NONE)                         \
    X(LOOK_DOWN, "look_down", "Look down", BUTTON_DOWN, BUTTON_NONE, BUTTON_NONE)                 \
    X(CHAT, "chat", "Chat", BUTTON_T, BUTTON_RETURN, BUTTON_NONE)                                 \
    X(CONSOLE, "console", "Console", BUTTON_GRAVE, BUTTON_F1, BUTTON_NONE)                        \
    X(DEBUG, "figures", "Show figures", BUTTON_F3, BUTTON_NONE, BUTTON_NONE)                      \
    X(FULLSCREEN, "full_screen", "Full screen", BUTTON_F11, BUTTON_NONE, BUTTON_NONE)             \
    X(RISE, "rise", "Jump, or go up", BUTTON_SPACE, BUTTON_NONE, PAD_B)                           \
    X(SINK, "sink", "Dive, or go down", BUTTON_C, BUTTON_NONE, PAD_DPAD_DOWN)                     \
    X(ENLARGE, "minimap", "Enlarge the minimap", BUTTON_N, BUTTON_NONE, PAD_DPAD_LEFT)            \
    X(PLAN, "plan", "Plan, or map", BUTTON_M, BUTTON_NONE, PAD_DPAD_RIGHT)                        \
    X(CRAFTING, "crafting", "Crafting", BUTTON_V, BUTTON_NONE, BUTTON_NONE)                       \
    X(RADIO, "radio", "Talk on the radio", BUTTON_Y, BUTTON_NONE, BUTTON_NONE)                    \
    X(SHIFT, "shift", "Your job, the goals and the crew", BUTTON_O, BUTTON_NONE, BUTTON_NONE)     \
    X(GUIDE, "guide", "Guide", BUTTON_H, BUTTON_F2, BUTTON_NONE)                                  \
    X(STAFF, "staff", "Call for help, and vote", BUTTON_F4, BUTTON_NONE, BUTTON_NONE)             \
    X(PALETTE, "palette", "Building: choose a piece", BUTTON_B, BUTTON_NONE, PAD_X)               \
    X(PIVOT_LEFT, "pivot_left", "Building: pivot left", BUTTON_Q, BUTTON_NONE, PAD_DPAD_LEFT)     \
    X(PIVOT_RIGHT, "pivot_right", "Building: pivot right", BUTTON_R, BUTTON_NONE, PAD_DPAD_RIGHT) \
    X(PICK, "pick", "Building: pick this kind", BUTTON_Z, MOUSE_MIDDLE, PAD_RIGHTSTICK)           \
    X(TAKE_DOWN, "take_down", "Building: take down", BUTTON_X, BUTTON_NONE, PAD_Y)

#define ACTION_ID(ID, ...) ACTION_##ID,
typedef enum { ACTIONS(ACTION_ID) ACTION_COUNT, ACTION_NONE = ACTION_COUNT } Action;
const char *action_title(Action action);

typedef enum { BINDING_KEY, BINDING_SECOND, BINDING_PAD, BINDING_COUNT } BindingKind;

typedef struct {
    uint32_t buttons[BINDING_COUNT][ACTION_COUNT];
} Bindings;

extern const Bindings usual_bindings;
// The actions from ACTION_PALETTE on are for building. They may share buttons with the rest, and
// come before those while a tool is held that has a use for them.
Action bindings_action(const Bindings *bindings, Button button);
Action bindings_building_action(const Bindings *bindings, Button button);
// From the actions that are not for building.
void bindings_release(Bindings *bindings, Button button);
// Takes the button away from any other action of its sort.
void bindings_set(Bindings *bindings, BindingKind kind, Action action, Button button);

// The buttons that a player has given to a pack's key action. They are kept while the pack is away.
typedef struct {
    Text name;
    uint32_t buttons[BINDING_COUNT];
} PackBinding;
enum { PACK_BINDING_LIMIT = 64 };

typedef struct {
    Settings settings;
    Persona persona;
    bool has_persona; // they have made one
    Bindings bindings;
    PackBinding pack_bindings[PACK_BINDING_LIMIT];
    uint32_t pack_binding_count;
    bool kept; // whether changes may be written to the file
    bool changed, trouble_shown;
    Error trouble; // why they are not kept; empty if they are
} Preferences;

// The usual ones, which are not kept.
Preferences preferences_usual(void);
// If the file is broken, says so once and gives the usual ones, which leave it as it is.
Preferences preferences_load(void);
// The trouble, if there is one and this is the first time of asking; or else "".
const char *preferences_take_trouble(Preferences *preferences);
// Writes them if they have changed and may be kept.
void preferences_save(Preferences *preferences);
