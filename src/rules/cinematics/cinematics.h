// rules/cinematics/cinematics.h: playing cinematics. One performance does the effects, once, and
// each who watches has a seat with a clock of its own. It keeps up with the furthest of them, and
// does at once all that is left when the last has gone: so skipping comes to the same.
#pragma once
#include "rules/cinematics/spellbound.h"
#include "rules/cinematics/stage.h"
#include "sim/commands.h"

#define CUE_FIELDS(X, S)                                                                 \
    X(S, NAME, cinematic, "What the action `cue` plays", .kind = KIND_CINEMATIC, SECRET) \
    X(S, CHOICE, once, "Whether only once to each, or once in all", .choices = once_names, SECRET)
DECLARE_COMPONENT(SceneCue, cue, CUE_FIELDS);

#define SCREENING_FIELDS(X, S)                                   \
    X(S, NAME, cinematic, "Which", .kind = KIND_CINEMATIC)       \
    X(S, ENTITY, seat, "Tells one showing from the next", PLAIN) \
    X(S, COUNT, began, "The tick at which its clock was 0", TICK_RANGE)
// A watcher is briefed with one, with its chalk marks, and with a remark for its next few lines.
DECLARE_FIELDS(Screening, screening, SCREENING_FIELDS);

#define CHALK_FIELDS(X, S)                                                                   \
    X(S, ENTITY, performance, "Whose it is", SECRET)                                         \
    X(S, INT, role, "Whose mark it is; or 0 for the origin's", RANGE(0, ROLE_LIMIT - 1))     \
    X(S, INT, track, "Or else the line that it is the next point of", RANGE(0, TRACK_LIMIT)) \
    X(S, ENTITY, entity, "The real thing that has the role", PLAIN)                          \
    X(S, VEC3, position, "As in a place", ANYWHERE)                                          \
    X(S, REAL, yaw, "As in a place", RANGE(-360, 360))                                       \
    X(S, REAL, pitch, "As in a place", RANGE(-90, 90))                                       \
    X(S, REAL, middle, "As in a mark", RANGE(0, 100))
// One piece of a stage, as it is saved and sent.
DECLARE_COMPONENT(Chalk, chalk, CHALK_FIELDS);

#define SKIP_SCENE_FIELDS(X, S)                \
    X(S, ENTITY, entity, "Who watches", PLAIN) \
    X(S, ENTITY, seat, "As in the screening; 0 is whichever they see", PLAIN)
DECLARE_COMMAND(SkipScene, skip_scene, SKIP_SCENE_FIELDS);

#define PLAY_SCENE_FIELDS(X, S)                            \
    X(S, NAME, cinematic, "Which", .kind = KIND_CINEMATIC) \
    X(S, ENTITY, actor, "Who sets it off, where they are", PLAIN)
DECLARE_COMMAND(PlayScene, play_scene, PLAY_SCENE_FIELDS);

extern const Family cinematics_family;

// What someone is watching. Its cinematic is 0 if there is none.
Screening cinematics_screening(const Sim *sim, EntityRef watcher);
// Puts one piece into a stage, whose lines must have started empty.
void cinematics_unchalk(Stage *stage, const Chalk *chalk);
