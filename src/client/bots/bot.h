// client/bots/bot.h: plays through a connection with no window, knowing only what a player is sent.
#pragma once
#include "base/random.h"
#include "client/connection.h"

// All zeros, with a connection and a seed, is ready for use.
typedef struct {
    Connection *connection;
    Random random;
    double next_thought, next_chat, next_shot, next_build, next_take; // times
    double heading, turn_by; // where it walks, and how fast that is changing
    Vec3 was;                // at its last thought
} Bot;

// Sets its controls, and may send requests. It goes before connection_update.
void bot_play(Bot *bot);
