// The statements that make joints and move them.
#include "workshop.h"

enum { FRAMES_PER_ANIMATION = 16, FRAMES_PER_SPIN = 32 };

// Plus one; `none` is 0.
static uint32_t take_joint(const Workshop *shop, Words *words) {
    const char *name = words_take(words);
    NameId id = 0;
    if (strcmp(name, "none") == 0)
        return 0;
    if (!names_find(&shop->joint_names, slice_of(name), &id))
        line_fail(words->line, "unknown joint", name);
    return id + 1;
}

static void run_joint(Workshop *shop, Words *words) {
    const char *name = words_take(words);
    Joint joint = {.parent = take_joint(shop, words)};
    joint.pivot = affine_point(shop->brush.place, words_take_point(words));
    if (names_add(&shop->joint_names, slice_of(name)) != shop->joints.count)
        line_fail(words->line, "defined twice", name);
    VEC_PUSH(&shop->joints, joint);
    shop->brush.joint = (uint32_t)shop->joints.count;
}

static void run_on(Workshop *shop, Words *words) {
    shop->brush.joint = take_joint(shop, words);
}

static void run_animation(Workshop *shop, Words *words) {
    const char *name = words_take(words);
    if (names_add(&shop->model.animation_names, slice_of(name)) != shop->model.animations.count)
        line_fail(words->line, "defined twice", name);
    VEC_PUSH(&shop->model.animations, (Animation){.seconds = words_take_real(words), .frames = 2});
}

static void add_channel(Workshop *shop, Words *words, bool turns) {
    uint32_t joint = take_joint(shop, words), animations = (uint32_t)shop->model.animations.count;
    if (!joint || !animations)
        line_fail(words->line, "needs an animation and a joint", words->line->text);
    Channel channel = {animations - 1, joint - 1, turns, .axis = words_take_axis(words)};
    while (!channel.count || (words->left && channel.count < KEY_LIMIT))
        channel.keys[channel.count++] = words_take_real(words);
    Animation *animation = &shop->model.animations.items[channel.animation];
    if (channel.count > 1)
        animation->frames = MAX(animation->frames, FRAMES_PER_ANIMATION + 1);
    VEC_PUSH(&shop->channels, channel);
}

static void run_turn(Workshop *shop, Words *words) {
    add_channel(shop, words, true);
}

static void run_shift(Workshop *shop, Words *words) {
    add_channel(shop, words, false);
}

static void run_spin(Workshop *shop, Words *words) {
    add_channel(shop, words, true);
    Channel *channel = &shop->channels.items[shop->channels.count - 1];
    channel->spins = true;
    shop->model.animations.items[channel->animation].frames = FRAMES_PER_SPIN + 1;
}

const Statement rig_statements[] = {
    {"joint", run_joint},
    {"on", run_on},
    {"animation", run_animation},
    {"turn", run_turn},
    {"shift", run_shift},
    {"spin", run_spin},
    {0},
};

// A smooth curve through the keys, which comes round to the first again.
static double value_at(const Channel *channel, double share) {
    if (channel->spins)
        return 360 * channel->keys[0] * share;
    double at = share * channel->count, keys[4];
    int whole = (int)at;
    for (int i = 0; i < 4; i++)
        keys[i] = channel->keys[(whole + i + channel->count - 1) % channel->count];
    double t = at - whole, rise = keys[2] - keys[1], leaving = (keys[2] - keys[0]) / 2,
           arriving = (keys[3] - keys[1]) / 2;
    return keys[1] + t * (leaving + t * (3 * rise - 2 * leaving - arriving +
                                         t * (leaving + arriving - 2 * rise)));
}

static Affine own_pose(const Workshop *shop, uint32_t animation, uint32_t joint, double share) {
    Vec3 pivot = shop->joints.items[joint].pivot;
    Affine pose = affine_move(vec3_scale(pivot, -1));
    VEC_EACH (channel, &shop->channels) {
        if (channel->animation != animation || channel->joint != joint)
            continue;
        Vec3 amount = {0};
        amount.on[channel->axis] = value_at(channel, share);
        pose = affine_multiply(channel->turns ? affine_turn(amount) : affine_move(amount), pose);
    }
    return affine_multiply(affine_move(pivot), pose);
}

void rig_bake(Workshop *shop) {
    Model *model = &shop->model;
    model->joints = (uint32_t)shop->joints.count;
    for (uint32_t animation = 0; animation < model->animations.count; animation++) {
        uint32_t frames = model->animations.items[animation].frames;
        for (uint32_t i = 0; i < frames * model->joints; i++) {
            uint32_t frame = i / model->joints, joint = i % model->joints,
                     parent = shop->joints.items[joint].parent;
            Affine pose = own_pose(shop, animation, joint, frame / (frames - 1.0));
            if (parent)
                pose = affine_multiply(model->poses.items[model->poses.count - joint + parent - 1],
                                       pose);
            VEC_PUSH(&model->poses, pose);
        }
    }
}
