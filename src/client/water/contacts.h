// client/water/contacts.h: the things that a sonar marks. Each sort is known by a tag, and has a
// shape of its own.
#pragma once
#include "client/connection.h"
#include "ui/widgets.h"

typedef enum {
    CONTACT_TREASURE,
    CONTACT_CHECKPOINT,
    CONTACT_MINE,
    CONTACT_BOMB,
    CONTACT_FOE,
    CONTACT_CRAFT,
    CONTACT_GOAL, // it has no tag, and any range
    CONTACT_SORTS
} ContactSort;

typedef struct {
    ContactSort sort;
    Vec3 position; // of its middle
} Contact;
typedef VEC(Contact) Contacts;

// In blocks, on the level.
#define CONTACT_RANGE 56.0

// Replaces the list with those in range of a point, but for the craft that the player is in.
void contacts_list(Contacts *contacts, const Connection *connection, Vec3 from);
// An arrowhead over or under it says that it is that many blocks above or below, and two say far.
void contacts_draw(Canvas *canvas, Point at, ContactSort sort, double above, double opacity);
// What the shapes mean, in a column from that point down.
void contacts_draw_legend(Ui *ui, Point at);
