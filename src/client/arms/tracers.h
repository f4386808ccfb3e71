// client/arms/tracers.h: what is seen of shots: tracers and beams, flashes, sparks, and the marks
// that they leave. It is all worked out from the news of them, and the oldest gives way.
#pragma once
#include "client/view.h"
#include "rules/arms/projectiles.h"

enum { TRACER_LIMIT = 96, SPLASH_LIMIT = 48, MARK_LIMIT = 96 };

typedef struct {
    Tracer told;
    double began;
    double length; // as far as is known so far
    Vec3 aside;    // from where it really began to the muzzle that is seen
    bool flashes;
} ShownTracer;

typedef struct {
    Strike told;
    double began;
} ShownStrike;

// All zeros is ready for use. The counts are of all so far, and the lists are rings.
typedef struct {
    ShownTracer tracers[TRACER_LIMIT];
    ShownStrike splashes[SPLASH_LIMIT], marks[MARK_LIMIT];
    size_t tracer_count, splash_count, mark_count;
} Tracers;

// `own_muzzle` is where the player sees their own gun end, or NULL if it is not their shot.
void tracers_start(Tracers *tracers, const View *view, const Tracer *tracer,
                   const Vec3 *own_muzzle);
void tracers_strike(Tracers *tracers, View *view, const Strike *strike);
void tracers_add(const Tracers *tracers, View *view);

#define FLASH_SECONDS 0.07
// A muzzle's flash, in the colour of what it fires. `turn` picks among its pictures.
void tracers_add_flash(View *view, NameId projectile, Vec3 middle, double side, uint64_t turn);
