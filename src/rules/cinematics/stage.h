// rules/cinematics/stage.h: where everything in a cinematic is at a moment. It changes nothing, so
// the server, a watcher's client and the editor's preview all work it out alike. Moments are in
// ticks since the start, and may be fractions.
#pragma once
#include "content/cinematic.h"
#include "rules/lines/lines.h"

// Where a real thing stood as the cinematic began.
typedef struct {
    EntityId entity; // 0 if there is none
    Place place;
    double middle; // how far above that it is looked at
} Mark;

typedef struct {
    const Cinematic *cinematic;
    Place origin;
    Mark marks[ROLE_LIMIT];
    MapLine tracks[TRACK_LIMIT]; // the cinematic's first is number 0 here
} Stage;

// Finds the origin, the real things and the lines, as they are now. It looks at every entity if the
// cinematic names a tag. `source` is what starts it; it and the watcher may be nobody.
void stage_set(Stage *stage, const Sim *sim, NameId cinematic, EntityRef source, EntityRef watcher);
// The same for the lines alone.
void stage_find_tracks(Stage *stage, const Sim *sim);
Mark stage_mark(const Sim *sim, EntityRef entity);

// The eye, and where it looks. Returns false, before the first shot, while the watcher has their
// own. A `calm` camera stands still for each shot, half way along it.
bool stage_camera(const Stage *stage, double tick, bool calm, Place *eye);

typedef struct {
    Place place;
    bool visible, moving;
    bool directed;         // a beat has moved or turned it
    const Text *animation; // or NULL
} Stance;
Stance stage_stance(const Stage *stage, uint32_t role, double tick);

// These two are from 0 to 1.
double cinematic_darkness(const Cinematic *cinematic, double tick);
double cinematic_letterbox(const Cinematic *cinematic, double tick);
// The beat whose words are being said, or NULL.
const Beat *cinematic_words(const Cinematic *cinematic, double tick);
// The last that was cued, or 0.
NameId cinematic_music(const Cinematic *cinematic, double tick);
