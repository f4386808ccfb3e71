#include "client/water/motes.h"

#include "client/figures.h"
#include "client/looks.h"

// In its own sides: how near the eye one is gone, and how near it starts to fade.
#define GONE_WITHIN 2.0
#define FADES_WITHIN 5.0
#define NEAREST 0.6
enum { MOTE_LIMIT = 400 };

static uint16_t cell_called(const Content *content, const char *sprite) {
    return figures_cell(content, looks_sprite(content, sprite), 0);
}

Motes motes_begin(Scene *scene, const Lights *lights, const Sight *sight) {
    const Content *content = lights->grid->content;
    return (Motes){scene,
                   lights,
                   sight,
                   cell_called(content, "sprites/effects/bubble"),
                   cell_called(content, "sprites/effects/billow"),
                   cell_called(content, "sprites/effects/streak"),
                   MOTE_LIMIT};
}

void motes_add(Motes *motes, Mote mote) {
    const Camera *camera = &motes->scene->camera;
    Int3 cell = vec3_cell(mote.position);
    if (!motes->left || !sight_sees_any(motes->sight, cells_around(cell, (int32_t)mote.side)) ||
        grid_opaque(motes->lights->grid, cell))
        return;
    double sides = (vec3_distance(mote.position, camera->eye) - NEAREST) / mote.side;
    double opacity = mote.opacity * MIN((sides - GONE_WITHIN) / (FADES_WITHIN - GONE_WITHIN), 1);
    if (opacity < 0.02 || mote.opacity <= 0)
        return;
    bool is_strip = vec3_dot(mote.along, mote.along) > 0;
    Picture picture = is_strip ? figures_ribbon(camera, mote.position, mote.along, mote.side)
                               : figures_facing(camera, mote.position, mote.side);
    if (mote.cell == motes->streak)
        memcpy(picture.crop, (float[]){0, 15, SPRITE_SIDE, 3}, sizeof picture.crop);
    picture.cell = mote.cell;
    picture.tint = mote.tint;
    picture.glow = mote.glow;
    figures_veil(motes->scene, motes->lights, picture, opacity);
    motes->left--;
}

void motes_add_bubble(Motes *motes, Vec3 position, double side, double opacity) {
    motes_add(motes, (Mote){position, side, opacity, 0.6, TINT_WHITE, .cell = motes->bubble});
}
