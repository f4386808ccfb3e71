#include "client/prediction.h"

#include "sim/piloting.h"

// A correction fades to a third in this time, unless it is so large that it must be a teleport.
#define GLIDE_SECONDS 0.1
#define LONGEST_GLIDE 1.5
// After a stall, the steps that were missed are not made up.
#define MOST_STEPS_AT_ONCE 6.0

static void take_step(Prediction *prediction, const Sim *sim, EntityRef self, const Input *input) {
    Walk walk = input_walk(input, self.id);
    if (helm_of(sim->entities, self))
        piloting_predict(sim, self, &walk, &prediction->stride);
    else
        walking_predict(sim, self, walk_wish(sim, self, &walk), &prediction->stride);
}

void prediction_acknowledge(Prediction *prediction, const Sim *sim, EntityRef self,
                            const Ack *ack) {
    Vec3 expected = prediction->stride.position;
    prediction->acknowledged = CLAMP(ack->number, prediction->acknowledged, prediction->sent);
    prediction->stride.position = ack->position;
    prediction->stride.velocity = ack->velocity;
    for (uint64_t step = prediction->acknowledged; self.slot && step < prediction->sent; step++)
        take_step(prediction, sim, self, &prediction->inputs[step % INPUT_WINDOW]);

    double distance = vec3_distance(expected, prediction->stride.position);
    Vec3 correction = vec3_sub(prediction->stride.position, expected);
    prediction->stride.resting &= distance == 0;
    if (!prediction->placed || distance > LONGEST_GLIDE) {
        prediction->placed = true;
        prediction->before = prediction->stride.position;
        prediction->slack = vec3(0, 0, 0);
        return;
    }
    prediction->before = vec3_add(prediction->before, correction);
    prediction->slack = vec3_sub(prediction->slack, correction);
    prediction->worst_correction = MAX(prediction->worst_correction, distance);
}

// Angles of few bits are short to send.
static double coarse(double degrees) {
    return floor(degrees * 32) / 32;
}

// One step makes a dash, and the server has yet to say that it is used up.
static bool may_dash(const Prediction *prediction, const Helm *helm) {
    for (uint64_t step = prediction->acknowledged; step < prediction->sent; step++)
        if (prediction->inputs[step % INPUT_WINDOW].run)
            return false;
    return helm->dash > 0;
}

static void step(Prediction *prediction, const Sim *sim, EntityRef self, Controls *controls,
                 Buffer *out) {
    prediction->before = prediction->stride.position;
    Input input = {prediction->sent + 1,    controls->forward,
                   controls->right,         coarse(yaw_normal(controls->yaw)),
                   coarse(controls->pitch), controls->run,
                   controls->torch,         controls->rise};
    const Helm *helm = helm_of(sim->entities, self);
    input.run &= !helm || may_dash(prediction, helm);
    const Input *last = &prediction->inputs[(prediction->sent - 1) % INPUT_WINDOW];
    bool idle = prediction->stride.resting && input.forward == 0 && input.right == 0 &&
                !input.torch && !input.rise && !(helm && input.run) && input.yaw == last->yaw &&
                input.pitch == last->pitch;
    if (idle || prediction->sent - prediction->acknowledged == INPUT_WINDOW)
        return;
    controls->torch = false;
    prediction->inputs[prediction->sent++ % INPUT_WINDOW] = input;
    take_step(prediction, sim, self, &input);
    message_put(out, &(Message){MESSAGE_INPUT, .input = input});
}

void prediction_advance(Prediction *prediction, const Sim *sim, EntityRef self, Controls *controls,
                        double seconds, Buffer *out) {
    prediction->slack = vec3_scale(prediction->slack, exp(-seconds / GLIDE_SECONDS));
    prediction->phase = MIN(prediction->phase + seconds * TICKS_PER_SECOND, MOST_STEPS_AT_ONCE);
    while (prediction->phase >= 1) {
        step(prediction, sim, self, controls, out);
        prediction->phase--;
    }
}

Vec3 prediction_position(const Prediction *prediction) {
    return vec3_add(vec3_mix(prediction->before, prediction->stride.position, prediction->phase),
                    vec3_add(prediction->slack, prediction->tremor));
}
