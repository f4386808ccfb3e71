// content/cinematic.h: a scene that is played to those who set it off.
#pragma once
#include "content/content.h"

enum { ROLE_LIMIT = NAME_LIST_LIMIT, TRACK_LIMIT = 12, BEAT_LIMIT = 256 };
// The first roles of every cinematic. Number 0 is nobody.
enum { ROLE_SOURCE = 1, ROLE_WATCHER, ROLE_FIRST_OWN };

typedef enum { SHOWN_TO_ACTOR, SHOWN_TO_EVERYONE } ShownTo;
typedef enum { FADE_NONE, FADE_IN, FADE_OUT } Fade;
typedef enum { SWITCH_SAME, SWITCH_ON, SWITCH_OFF } Switch;

#define BILLING_FIELDS(X, S)                                                                      \
    X(S, TEXT, title, "What it is called", PLAIN)                                                 \
    X(S, CHOICE, audience, "Whoever set it off, or all in the world", .choices = audience_names)  \
    X(S, NAME, origin, "A tag of what its points are measured from, if not from what started it", \
      .kind = KIND_TAG)
DECLARE_FIELDS(Billing, billing, BILLING_FIELDS);

// Points are to the right of the origin, above it and in front of it.
#define POINT_RANGE RANGE(-512, 512)

#define STAND_IN_FIELDS(X, S)                                              \
    X(S, TEXT, name, "What beats call it", PLAIN)                          \
    X(S, NAME, archetype, "What it looks like", .kind = KIND_ARCHETYPE)    \
    X(S, VEC3, at, "Right, up and forward from the origin", POINT_RANGE)   \
    X(S, REAL, yaw, "Degrees from the origin's heading", RANGE(-360, 360)) \
    X(S, BOOL, hidden, "It is not seen until a beat makes it visible", PLAIN)
DECLARE_FIELDS(StandIn, stand_in, STAND_IN_FIELDS);

// A stand-in, which only a watcher sees; or else the nearest real thing with a tag.
typedef struct {
    StandIn stand_in;
    NameId tag;
} Role;

// Everything in a beat begins at once.
typedef struct {
    uint32_t begins, ticks;
    bool camera;    // it is about the camera, and not about a role
    uint32_t role;  // which it is about, or 0
    uint32_t track; // the line that it goes along, from 1; or 0
    // Or else the points that it goes through.
    Vec3 points[3];
    uint32_t point_count;
    bool continues; // it starts from where it is, and the first of the points is not that
    uint32_t look;  // a role
    bool looks_at_point;
    Vec3 look_at;
    Text animation;
    Switch visible, letterbox;
    Fade fade;
    NameId sound, music;
    Utterance utterance;
    Rule effects;
} Beat;

typedef struct Cinematic {
    Billing billing;
    Role roles[ROLE_LIMIT];
    uint32_t role_count;
    VEC(Text) tracks; // the names of the map's lines that it uses
    VEC(Beat) beats;  // in the order that they begin
    uint32_t ticks;
    bool takes_camera;
} Cinematic;

static inline bool beat_moves(const Beat *beat) {
    return beat->track || beat->point_count;
}

static inline bool beat_looks(const Beat *beat) {
    return beat->look || beat->looks_at_point;
}
