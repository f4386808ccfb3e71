// content/incident.h: something that befalls the station. It is announced, and after its warning it
// strikes a number of sites, doing the same at each.
#pragma once
#include "content/content.h"

typedef enum {
    SITE_NONE,    // it is only announced
    SITE_SPACE,   // outside, facing a wall or a window that has air behind it
    SITE_ROOM,    // free floor in good air, away from the crew
    SITE_TAGGED,  // something with one of the tags in `at`
    SITE_CONDUIT, // a piece of `conduit` under a room, which is cut
} SiteKind;

enum { STRIKE_LIMIT = 1000 };
#define INCIDENT_SECONDS RANGE(0, 86400)

#define INCIDENT_FIELDS(X, S)                                                                    \
    X(S, TEXT, title, "The heading of its banner", PLAIN)                                        \
    X(S, TEXT, announcement, "What the banner says; without it there is none", PLAIN)            \
    X(S, NAME, sound, "Heard with the banner", .kind = KIND_SOUND)                               \
    X(S, BOOL, grave, "The banner is an alert, and not a notice", PLAIN)                         \
    X(S, INT, weight, "How often it is drawn, beside the others; 0 is never", RANGE(0, 10000))   \
    X(S, REAL, earliest, "Seconds of work before it may be drawn", INCIDENT_SECONDS)             \
    X(S, BOOL, once, "It is drawn at most once in a round", PLAIN)                               \
    X(S, INT, gentle_weight, "Its weight in the persistent mode", RANGE(0, 10000))               \
    X(S, REAL, warning, "Seconds from its banner to its first strike", INCIDENT_SECONDS)         \
    X(S, CHOICE, where, "What sort of site it strikes", .choices = site_names)                   \
    X(S, NAMES, at, "For tagged: the tags, of which any will do", .kind = KIND_TAG)              \
    X(S, NAME, conduit, "For conduit: which kind", .kind = KIND_CONDUIT)                         \
    X(S, INT, fewest, "How many times it strikes", RANGE(1, STRIKE_LIMIT))                       \
    X(S, INT, most, "The most times, if that is more", RANGE(1, STRIKE_LIMIT))                   \
    X(S, REAL, interval, "Seconds between strikes", INCIDENT_SECONDS)                            \
    X(S, BOOL, together, "For space and room: all strikes are near the first", PLAIN)            \
    X(S, NAMES, spawns, "One of these is made at each site", .kind = KIND_ARCHETYPE)             \
    X(S, NAME, sends, "For tagged: an event for each", .kind = KIND_EVENT)                       \
    X(S, NAME, turns, "For tagged: a fluid in each, and in its mains", .kind = KIND_FLUID)       \
    X(S, NAME, into, "What that is turned into", .kind = KIND_FLUID)                             \
    X(S, REAL, share, "How much of the two is then the second", RANGE(0, 1))                     \
    X(S, NAME, noise, "Heard at each site", .kind = KIND_SOUND)                                  \
    X(S, NAMES, with, "Others that start when it does", .kind = KIND_INCIDENT)                   \
    X(S, NAME, then, "One that starts after its last strike", .kind = KIND_INCIDENT)             \
    X(S, NAME, otherwise, "One that starts instead where it has no site", .kind = KIND_INCIDENT) \
    X(S, BOOL, mends, "It is never called off for want of players", PLAIN)
DECLARE_FIELDS(Incident, incident, INCIDENT_FIELDS);

bool incident_check(const Content *content, NameId id, Error *error);
