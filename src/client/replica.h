// client/replica.h: keeps the entities in a player's copy of the world as the server tells of them.
#pragma once
#include "client/connection.h"

bool replica_take(Connection *connection, const Message *message, Error *error);
// Puts the player's own body where the last acknowledgement has it.
void replica_follow_ack(Connection *connection);
