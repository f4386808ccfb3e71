// client/bursts.h: shows explosions, gusts and pours. Each particle's place follows from its
// burst's seed and age, so none is stored.
#pragma once
#include "render/scene.h"
#include "sim/events.h"
#include "sim/sim.h"

enum { BURST_LIMIT = 48 };

typedef struct {
    Burst burst;
    double began;
    uint64_t seed;
    bool shines; // its flash is in the lights
} ShownBurst;

// All zeros is ready for use.
typedef struct {
    ShownBurst items[BURST_LIMIT];
    size_t count;
    uint64_t started;
} Bursts;

// When there are too many, a gust or a pour gives way to a nearer burst or to a blast.
void bursts_start(Bursts *bursts, const Burst *burst, Vec3 eye, double now);
// Forgets those that are over, and puts flashes into the lights and takes them out. Under
// water `lights` is NULL, and they are added to each scene instead.
void bursts_update(Bursts *bursts, Lights *lights, double now);
void bursts_add_flashes(const Bursts *bursts, Scene *scene);
// Turns the camera a little, as the blasts near it shake it.
void bursts_shake(const Bursts *bursts, double now, Camera *camera);
void bursts_add(const Bursts *bursts, const Sim *sim, const Lights *lights, const Sight *sight,
                Scene *scene);
// One square particle.
void bursts_add_speck(Scene *scene, const Lights *lights, Vec3 point, double side, Int3 tint,
                      double glow);
