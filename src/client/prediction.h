// client/prediction.h: moves the player at once with the server's own code, and puts that right
// when the server's answer differs.
#pragma once
#include "net/messages.h"
#include "sim/walking.h"

// What the player is doing with their hands. The torch stays set until a step has carried it.
typedef struct {
    double forward, right, yaw, pitch;
    bool run, torch;
    int32_t rise;
} Controls;

// All zeros is ready for use.
typedef struct {
    bool placed;
    Input inputs[INPUT_WINDOW]; // a ring of the steps that the server has not acknowledged
    uint64_t sent, acknowledged;
    Stride stride; // after all the steps sent
    Vec3 before;   // the position one step earlier
    Vec3 slack;    // what is left to be glided over of the last corrections
    Vec3 tremor;   // only drawn
    double phase;  // how far on the next step is, from 0 to 1
    double worst_correction;
} Prediction;

// `self` is what their steps move, which may be a craft.
void prediction_acknowledge(Prediction *prediction, const Sim *sim, EntityRef self, const Ack *ack);
// Moves time on, and appends an input message for each step that falls due and says something.
void prediction_advance(Prediction *prediction, const Sim *sim, EntityRef self, Controls *controls,
                        double seconds, Buffer *out);
// Where to draw the player now.
Vec3 prediction_position(const Prediction *prediction);
