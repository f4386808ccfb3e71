// client/story/stand_ins.h: a cinematic's stand-ins, as entities of the client's own copy of the
// world. The server knows nothing of them.
#pragma once
#include "client/connection.h"
#include "rules/cinematics/stage.h"

// Puts them where they are at that moment of the cinematic, which is the one being shown.
void stand_ins_place(Connection *connection, const Stage *stage, double tick);
void stand_ins_dismiss(Connection *connection);
