// client/research/briefed.h: what the player has been told of research.
#pragma once
#include "client/connection.h"
#include "rules/research/research.h"

// Until the first briefing has come, nothing is known.
static inline const Knowledge *briefed_knowledge(const Connection *connection) {
    const Knowledge *knowledge = connection_brief(connection, &knowledge_fields, 0);
    return knowledge ? knowledge : knowledge_fields.defaults;
}
