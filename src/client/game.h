// client/game.h: one player's game in a window, frame by frame.
#pragma once
#include "client/builder.h"
#include "client/crafting_panel.h"
#include "client/first_steps.h"
#include "client/handling.h"
#include "client/hud.h"
#include "client/inventory.h"
#include "client/joining/rules_panel.h"
#include "client/minimap.h"
#include "client/modules.h"
#include "client/offer_menu.h"
#include "client/plan.h"
#include "client/settings_screen.h"
#include "client/steering.h"
#include "client/talk.h"
#include "client/vitals.h"
#include "client/wand.h"
#include "client/waypoint_panel.h"
#include "server/server.h"

// It borrows all of these but the link.
typedef struct {
    const Content *content;
    Network *network;
    Link *link;
    Server *server; // the one in this process, which the game then ticks; or NULL
    const char *name;
    WindowSetup window; // for game_start
} GameSetup;

// What has the keys and the mouse.
typedef enum {
    SCREEN_WORLD,
    SCREEN_OFFERS,
    SCREEN_INVENTORY,
    SCREEN_PAUSE,
    SCREEN_SETTINGS,
    SCREEN_RULES,
    SCREEN_PLAN,
    SCREEN_WAYPOINT,
    SCREEN_CRAFTING,
    SCREEN_PALETTE,
    SCREEN_WAND,
    SCREEN_MODULE
} Screen;

// GAME_LEFT is for the main menu, and GAME_LOST is quitting a game that could not go on.
// After GAME_SENT_ON, another server has the player.
typedef enum { GAME_QUIT, GAME_LEFT, GAME_LOST, GAME_SENT_ON } GameEnd;

typedef struct {
    GameSetup setup;
    Connection *connection;
    Display *display;
    View *view;
    Minimap *minimap; // NULL while it is not shown
    Plan *plan;       // the same
    MapMarks beacons;
    WaypointPanel waypoint;
    Screen screen;
    Handling handling;
    OfferMenu offers;
    Inventory inventory;
    CraftingPanel crafting;
    Builder builder;
    Wand wand;
    FirstSteps first_steps;
    SettingsScreen settings;
    RulesPanel rules;
    Steering steering;
    Talk talk;
    Vitals vitals;
    Modules modules;
    bool piloted;     // the caller sets the connection's controls, and the keys do not
    int port;         // on which others may join, or 0
    bool opener_held; // no button has been pressed since the one that left the world's screen
    bool owns_display, knows_torch, enlarged, debugging, quitting, leaving, ended;
    Error trouble; // why it ended
    double started, last_frame, frame_seconds, next_tick, refusal_heard;
    FrameTimes times, counting;
    uint32_t counted_frames;
} Game;

// It needs no window, and takes no frames until it is shown in one.
Game *game_join(GameSetup setup, Error *error);
// The same on a connection that is ready, which it takes over.
Game *game_adopt(Connection *connection, Network *network);
// Borrows the display.
void game_show(Game *game, Display *display);
// Both, in a window of its own, with the usual settings.
Game *game_start(GameSetup setup, Error *error);
void game_destroy(Game *game);
// Returns false when the player has quit, left or been sent on.
bool game_frame(Game *game);
