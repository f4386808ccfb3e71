// server/moderation/moderation.h: the services with which staff run a game, and what they share.
#pragma once
#include "server/moderation/journal.h"
#include "server/service.h"

// The log comes before the calls, which it keeps.
extern const ServiceType chronicle_service, calls_service, staff_service, votes_service;

// NULL on a server that keeps no log.
Journal *chronicle_journal(const Server *server);
// Logs what a player did, and where they are; with no peer, what the terminal or the server did.
void chronicle_note(const Server *server, const Peer *peer, EntryKind kind, Slice text);

// The start of what an enquiry is answered with; with `afresh`, the calls that they may see follow.
void calls_tell(const Server *server, Peer *peer, bool afresh, int32_t chosen);
void votes_tell(const Server *server, Peer *peer);

// Sends one of the staff family's news to one player.
void moderation_tell(Peer *peer, const FieldTable *type, const void *record);
// The world where their entity is now, which a verb may just have changed.
Sim *moderation_world_of(const Peer *peer);
// Whoever is typing, by name.
const char *moderation_typist(const Console *console);
// Adds a text, which it frees, to an object of numbered lines.
void moderation_list(Json *lines, uint64_t number, char *text);
// It observes all the worlds of the save, and those that are added later.
void moderation_observe(const Server *server, Observer *observer);
void moderation_unobserve(const Server *server, const Observer *observer);

static inline void moderation_reply(Json *result, const char *text) {
    json_object_object_add(result, "reply", json_object_new_string(text));
}
