// sim/players.h: what players do to a world: come, go, walk, use things and talk.
#pragma once
#include "sim/commands.h"
#include "sim/walking.h"

enum { NAME_LENGTH_LIMIT = 32, CHAT_LENGTH_LIMIT = 500 };
// A body whose player has sent no step for this long moves by itself again: it stops, or falls.
enum { STEERED_TICKS = 15 };

#define JOIN_FIELDS(X, S)                                          \
    X(S, SLICE, key, "The fingerprint of the player's key", PLAIN) \
    X(S, SLICE, name, "What to call them; empty keeps the name they had", PLAIN)
// Its result is the body that the key had before, or else a new one at a spawn point.
DECLARE_COMMAND(Join, join, JOIN_FIELDS);

#define LEAVE_FIELDS(X, S) X(S, ENTITY, entity, "The player's body", PLAIN)
DECLARE_COMMAND(Leave, leave, LEAVE_FIELDS);

#define WALK_FIELDS(X, S)                                       \
    X(S, ENTITY, entity, "The walker", PLAIN)                   \
    X(S, REAL, forward, "How hard, from -1 to 1", RANGE(-1, 1)) \
    X(S, REAL, right, "How hard, from -1 to 1", RANGE(-1, 1))   \
    X(S, BOOL, run, "Whether it runs", PLAIN)                   \
    X(S, REAL, yaw, "Where it looks", RANGE(-360, 360))         \
    X(S, REAL, pitch, "Where it looks", RANGE(-90, 90))         \
    X(S, INT, rise, "1 jumps, or swims or flies up; -1 goes down", RANGE(-1, 1))
// Takes one tick's step at once. Steps that arrive unevenly thus end where the client predicted.
DECLARE_COMMAND(Walk, walk, WALK_FIELDS);

#define TORCH_FIELDS(X, S) X(S, ENTITY, entity, "Who switches their light", PLAIN)
DECLARE_COMMAND(SwitchTorch, torch, TORCH_FIELDS);

#define SAY_FIELDS(X, S)                                     \
    X(S, ENTITY, entity, "Who speaks; 0 is the host", PLAIN) \
    X(S, SLICE, text, "One line", PLAIN)
DECLARE_COMMAND(Say, say, SAY_FIELDS);

#define RECEPTION_FIELDS(X, S) \
    X(S, NAME, body, "What they are instead of the world's player", .kind = KIND_ARCHETYPE)
// While an entity has it, new players wait in that body until the rules give them another.
DECLARE_COMPONENT(Reception, reception, RECEPTION_FIELDS);

Wish walk_wish(const Sim *sim, EntityRef entity, const Walk *walk);
// Where the first new player would stand.
Place players_spawn_place(Sim *sim);
// The same for one who is really coming, who gets a raft if there is nothing to stand on.
Place players_welcome_place(Sim *sim);
// The world where that key's body is, or else the first, which is where new players start.
Sim *players_world(const Sim *any, Slice key);
// A body for a player who has none, with a number that is free.
EntityRef players_make_body(Sim *sim, EntityId id, Player player);
// The name must have been checked. One that is taken gets a number after it.
void players_rename(Sim *sim, EntityRef entity, Slice wanted);
// Replaces a player's body by a new one with the same number and name.
void players_start_again(Sim *sim, EntityRef entity);
// Gives a player another body in the same world, which must be nobody's. The old one stays, as
// nobody's. Their client follows.
void players_move_into(Sim *sim, EntityRef from, EntityRef to);
// Its slot is NULL if that key has no body in this world.
EntityRef players_body(const Sim *sim, Slice key);
void players_index(Sim *sim, EntityRef entity);
bool players_check_name(Slice name, Error *error);
bool players_check_line(Slice text, Error *error);
