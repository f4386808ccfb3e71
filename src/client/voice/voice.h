// client/voice/voice.h: the modules of speech and of the dead.
#pragma once
#include "client/modules.h"
#include "rules/ghosts/ghosts.h"

// What is said, over whoever said it; and the sounds of the radio.
Module *bubbles_create(void);
// What the bodiless see: one another, the dark, and whomever they follow.
Module *second_sight_create(void);
// The death screen, a ghost's keys, and its list of the crew.
Module *afterlife_create(void);

// The player's, or NULL if they are none.
static inline const Ghost *voice_ghost(const Connection *connection) {
    return ghost_of(connection->sim->entities, sim_find(connection->sim, connection->self));
}

// Where an entity of the client's copy is drawn.
static inline Pose voice_pose(const Connection *connection, EntityRef entity) {
    return tracks_pose(&connection->tracks, entity.id, connection_shown_tick(connection),
                       place_of(connection->sim->entities, entity));
}
