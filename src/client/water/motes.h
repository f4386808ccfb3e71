// client/water/motes.h: single small things in the water.
#pragma once
#include "render/scene.h"

// A bubble that something has left behind.
typedef struct {
    Vec3 position;
    double began, side;
} WakeBubble;

enum { WAKE_LIMIT = 256 };

// All zeros is ready for use.
typedef struct {
    WakeBubble bubbles[WAKE_LIMIT]; // a ring
    size_t count;
    uint64_t dice;
} Wakes;

// What draws them in one frame. It stops at an allowance, so what matters most comes first.
typedef struct {
    Scene *scene;
    const Lights *lights;
    const Sight *sight;
    uint16_t bubble, billow, streak; // sprite cells
    int left;
} Motes;

Motes motes_begin(Scene *scene, const Lights *lights, const Sight *sight);

typedef struct {
    Vec3 position;
    double side, opacity, glow;
    Int3 tint;
    uint16_t cell; // 0 is a plain square
    Vec3 along;    // unless it is zero, it is a strip that runs so far, and `side` is its width
} Mote;

// It is left out if it is hidden or in a block, and fades as it comes near enough to fill the view.
void motes_add(Motes *motes, Mote mote);
void motes_add_bubble(Motes *motes, Vec3 position, double side, double opacity);
