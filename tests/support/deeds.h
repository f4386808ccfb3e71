// support/deeds.h: what a party's guests do, by only the messages that a player's window sends.
#pragma once
#include "support/party.h"

// The server's world that they are in, which the party's console is then about.
Sim *deed_world(Party *party, const Guest *guest);
// The nearest with that tag in their world that nobody carries.
EntityId deed_nearest(Party *party, const Guest *guest, const char *tag);
int32_t deed_carried(const Guest *guest, const char *item);

void deed_face(Party *party, Guest *guest, Vec3 point);
// Straight there, on foot or at a helm. A walker jumps at what is in the way.
void deed_go(Party *party, Guest *guest, Vec3 goal, double near);
void deed_hold(Party *party, Guest *guest, const char *item);
// Faces it and takes the offer whose label begins so. Work may go on after it returns.
void deed_begin(Party *party, Guest *guest, EntityId target, const char *label);
// The same, and waits for the work to end.
void deed_do(Party *party, Guest *guest, EntityId target, const char *label);

NameId deed_name(const Party *party, NameKind kind, const char *name);

// Plays on until the condition holds, and fails if it has not within that many seconds.
#define PARTY_UNTIL(party, seconds, condition)                                                 \
    for (int frames_left = (int)((seconds) / FRAME_SECONDS); !(condition); party_frame(party)) \
        if (!frames_left--)                                                                    \
    test_fail("never came about: " #condition, __FILE__, __LINE__)
