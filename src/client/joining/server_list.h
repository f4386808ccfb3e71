// client/joining/server_list.h: the servers that a player has starred, and those last played on.
// Each list is a file with an address on each line, and anything after it as a note.
#pragma once
#include "base/text.h"

typedef struct {
    char *address, *note;
    bool favourite;
} ListedServer;
typedef VEC(ListedServer) ServerList;

// The favourites, and then the other recent ones, newest first. It has what could be read.
bool server_list_read(ServerList *list, Error *error);
void server_list_free(ServerList *list);
// These leave the other lines of the file as they are.
bool server_list_star(const char *address, bool favourite, Error *error);
bool server_list_note_visit(const char *address, Error *error);
