// rules/speech/radios.h: who has which radio channels.
#pragma once
#include "sim/sim.h"

#define TRANSCEIVER_RANGE_LIMIT 4

#define TRANSCEIVER_FIELDS(X, S)                                        \
    X(S, REAL, range, "It also serves whoever is this near, in blocks", \
      RANGE(0, TRANSCEIVER_RANGE_LIMIT))
// Whoever carries it, at any depth, talks and listens on the channels that their card opens.
DECLARE_COMPONENT(Transceiver, transceiver, TRANSCEIVER_FIELDS);

// Whether they carry a transceiver, or are near one that works.
bool radios_at_hand(const Sim *sim, EntityRef person);
// Whether the card that they wear or hold opens a channel.
bool radios_admit(const Sim *sim, EntityRef person, NameId channel);
