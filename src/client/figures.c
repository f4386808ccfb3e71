#include "client/figures.h"

#include "client/shelter.h"
#include "sim/aim.h"

#define OUTLINE_PIXELS 1.5
// How much of each leaf still shows when a door is open, in blocks.
#define LEAF_STUB 0.0625

typedef struct {
    Scene *scene;
    const Lights *lights;
    const Subject *subject;
    Vec3 foot, right, forward;
} Builder;

// A picture, with its crop in blocks from the top left of its cell.
typedef struct {
    Vec3 corner, across, down;
    double left, top;
    NameId sprite;
    SpriteView view;
} Panel;

// How a panel's brightness differs from its look's.
typedef enum { FINISH_PLAIN, FINISH_GLOWING, FINISH_INNER } Finish;

// Land that is not loaded is left so.
static bool is_closed(const Lights *lights, Int3 cell) {
    return (grid_loaded(lights->grid, int3_shift(cell, CHUNK_BITS)) &&
            grid_opaque(lights->grid, cell)) ||
           lights_shaded(lights, cell);
}

// Blends the four nearest open cells, so that a walker's light changes smoothly.
static void light_figure(Figure *figure, const Scene *scene, const Lights *lights, Vec3 point) {
    Int3 own = vec3_cell(point), first = vec3_cell(vec3_sub(point, vec3(0.5, 0, 0.5)));
    Vec3 sum = {0};
    double total = 0, sky = 0;
    for (int i = 0; i < 4; i++) {
        Int3 cell = int3(first.x + i % 2, first.y, first.z + i / 2);
        if (is_closed(lights, cell) || (is_closed(lights, int3(cell.x, own.y, own.z)) &&
                                        is_closed(lights, int3(own.x, own.y, cell.z))))
            continue;
        double weight =
            (1.001 - fabs(point.x - cell.x - 0.5)) * (1.001 - fabs(point.z - cell.z - 0.5));
        sum = vec3_add(sum, vec3_scale(vec3_of(rgbs_color(lights_of_lamps(lights, cell))), weight));
        sky += scene->landscape
                   ? weight * landscape_sunshine(scene->landscape, cell_middle(cell)).sky
                   : 0;
        total += weight;
    }
    Sunshine sunshine = {(float)(sky / MAX(total, 1e-9)),
                         scene->landscape ? landscape_sunshine(scene->landscape, point).sunlit : 0};
    if (scene->shelter)
        sunshine = shelter_dim(scene->shelter, sunshine, point, scene->daylight.caster, 0);
    double scale = 4.001 / MAX(total, 1e-9);
    Int3 levels = vec3_cell(vec3_scale(sum, scale));
    figure->light = (Corner)(levels.x | levels.y << CORNER_BITS | levels.z << 2 * CORNER_BITS) |
                    (Corner)(sunshine.sky * LIGHT_MAX * 4.001) << CORNER_SKY | 4 * CORNER_OPEN;
    figure->reach = scene_torch_reach(scene, lights, own);
    figure->sunlit = (uint8_t)(UINT8_MAX * sunshine.sunlit);
}

static Figure *add_figure(const Scene *scene, Figures *figures, Vec3 corner, Vec3 across,
                          Vec3 down) {
    VEC_PUSH(figures, (Figure){.crop = {0, 0, 1, 1}, .flat = true});
    Figure *figure = &figures->items[figures->count - 1];
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        figure->corner[axis] = (float)(corner.on[axis] - scene->camera.eye.on[axis]);
        figure->across[axis] = (float)across.on[axis];
        figure->down[axis] = (float)down.on[axis];
    }
    return figure;
}

uint32_t figures_frame(const Scene *scene, const Subject *subject, uint32_t frames) {
    uint32_t frame = (uint32_t)fmod(scene->seconds * subject->look->fps, 1e9);
    if (!subject->walker || frames == 1)
        return frame % frames;
    return subject->pose.moving ? 1 + frame % (frames - 1) : 0;
}

// A `normal` of no length is for a picture that is lit from all sides.
static void add_panel(const Builder *builder, Panel panel, Vec3 normal, Finish finish) {
    const Look *look = builder->subject->look;
    float width = (float)sqrt(vec3_dot(panel.across, panel.across));
    float height = (float)sqrt(vec3_dot(panel.down, panel.down));
    if (width == 0 || height == 0)
        return;
    Vec3 middle = vec3_add(panel.corner, vec3_scale(vec3_add(panel.across, panel.down), 0.5));
    Vec3 lit_from = vec3_add(middle, vec3_scale(normal, 0.02));
    if (is_closed(builder->lights, vec3_cell(lit_from)))
        lit_from = vec3_add(middle, vec3_scale(normal, 0.6));
    const Sprite *sprite =
        &builder->lights->grid->content->sprites[panel.sprite ? panel.sprite : look->sprite];

    Figure *figure = add_figure(builder->scene, &builder->scene->figures, panel.corner,
                                panel.across, panel.down);
    float shrunk = look->shape == SHAPE_BILLBOARD ? (float)look->scale : 1;
    const float crop[] = {(float)panel.left, (float)panel.top, width, height};
    for (size_t i = 0; i < COUNT_OF(crop); i++)
        figure->crop[i] = crop[i] * SPRITE_SIDE / (i < 2 ? 1 : shrunk);
    light_figure(figure, builder->scene, builder->lights, lit_from);
    Int3 tint = int3_shift(look->lights && finish != FINISH_GLOWING ? TINT_WHITE : look->tint,
                           finish == FINISH_INNER);
    figure->tint = (Pixel){(uint8_t)tint.x, (uint8_t)tint.y, (uint8_t)tint.z,
                           (uint8_t)(255 * (finish == FINISH_GLOWING ? 1 : look->glow))};
    figure->cell = sprite_cell(
        sprite, figures_frame(builder->scene, builder->subject, sprite->frames), panel.view);
    figure->flat = vec3_dot(normal, normal) == 0;
    figure->highlighted = builder->subject->highlighted;
}

SpriteView figure_view(double yaw, Vec3 towards_eye) {
    double ahead = vec3_dot(yaw_direction(yaw), towards_eye);
    double beside = vec3_dot(yaw_direction(yaw + 90), towards_eye);
    if (fabs(ahead) >= fabs(beside))
        return ahead >= 0 ? VIEW_FRONT : VIEW_BACK;
    return beside > 0 ? VIEW_RIGHT : VIEW_LEFT;
}

SpriteView figures_view_of(const Camera *camera, const Subject *subject) {
    const Pose *pose = &subject->pose;
    return figure_view(
        pose->yaw, camera->span != 0 ? vec3_scale(camera_axes(camera).up, -1)
                                     : vec3_sub(camera->eye, look_foot(subject->look,
                                                                       pose->position, pose->yaw)));
}

static void add_billboard(const Builder *builder) {
    const Camera *camera = &builder->scene->camera;
    CameraAxes axes = camera_axes(camera);
    Vec3 crop = builder->subject->look->size,
         size = vec3_scale(crop, builder->subject->look->scale);
    Vec3 up = vec3(0, size.y, 0), top = up;
    if (camera->span != 0) { // seen from above, it lies on its back
        up = vec3_scale(axes.up, size.y);
        top = vec3_add(vec3_scale(up, 0.5), vec3(0, size.y / 2, 0));
    }
    Vec3 across = vec3_scale(axes.right, size.x);
    add_panel(builder,
              (Panel){vec3_add(builder->foot, vec3_sub(top, vec3_scale(across, 0.5))), across,
                      vec3_scale(up, -1), (1 - crop.x) / 2, 1 - crop.y, 0,
                      figures_view_of(camera, builder->subject)},
              vec3(0, 0, 0), FINISH_PLAIN);
}

static Vec3 turned(const Builder *builder, Vec3 own) {
    return vec3_add(vec3_add(vec3_scale(builder->right, own.x), vec3(0, own.y, 0)),
                    vec3_scale(builder->forward, own.z));
}

// Takes a panel in the entity's own right, up and forward into the world.
static Panel placed(const Builder *builder, Panel panel) {
    panel.corner = vec3_add(builder->foot, turned(builder, panel.corner));
    panel.across = turned(builder, panel.across);
    panel.down = turned(builder, panel.down);
    return panel;
}

static void add_layers(const Builder *builder, Panel panel, Vec3 normal) {
    const Look *look = builder->subject->look;
    const NameId layers[] = {look->overlay, look->marks, look->lights};
    for (size_t i = 0; i < COUNT_OF(layers); i++)
        if ((panel.sprite = layers[i]))
            add_panel(builder, panel, normal,
                      layers[i] == look->lights ? FINISH_GLOWING : FINISH_PLAIN);
}

// The front stands out from its hinge, and a tall box has shelves.
static void add_open_front(const Builder *builder, Panel front, Panel floor) {
    const Look *look = builder->subject->look;
    double width = look->size.x;
    front.across = vec3(0.2 * width, 0, sqrt(1 - 0.2 * 0.2) * width);
    add_panel(builder, placed(builder, front), vec3(0, 0, 0), FINISH_PLAIN);
    for (int shelf = 1; shelf < look_shelves(look); shelf++) {
        floor.corner.y = look->size.y * shelf / look_shelves(look);
        add_panel(builder, placed(builder, floor), vec3(0, 0, 0), FINISH_PLAIN);
    }
}

// The part of the box from `from` to `to` along its right, with its picture slid by `slid`.
static void add_box(const Builder *builder, double from, double to, double slid) {
    const Look *look = builder->subject->look;
    const Camera *camera = &builder->scene->camera;
    double w = to - from, h = look->size.y, d = look->size.z, near = d / 2;
    double front_left = 0.5 - to + slid, back_left = 0.5 + from - slid, side_left = 0.5 - near;
    // In the entity's own right, up and forward.
    const struct {
        Vec3 normal;
        Panel panel;
    } faces[] = {
        {{{0, 0, 1}},
         {{{to, h, near}},
          {{-w, 0, 0}},
          {{0, -h, 0}},
          front_left,
          1 - h,
          look->sprite,
          VIEW_FRONT}},
        {{{0, 0, -1}},
         {{{from, h, -near}}, {{w, 0, 0}}, {{0, -h, 0}}, back_left, 1 - h, look->back, VIEW_BACK}},
        {{{1, 0, 0}},
         {{{to, h, -near}}, {{0, 0, d}}, {{0, -h, 0}}, side_left, 1 - h, look->side, VIEW_RIGHT}},
        {{{-1, 0, 0}},
         {{{from, h, near}}, {{0, 0, -d}}, {{0, -h, 0}}, side_left, 1 - h, look->side, VIEW_LEFT}},
        {{{0, 1, 0}},
         {{{to, h, -near}},
          {{-w, 0, 0}},
          {{0, 0, d}},
          front_left,
          side_left,
          look->top,
          VIEW_FRONT}},
        {{{0, -1, 0}},
         {{{to, 0, near}},
          {{-w, 0, 0}},
          {{0, 0, -d}},
          front_left,
          side_left,
          look->top,
          VIEW_FRONT}},
    };
    if (look->ajar)
        add_open_front(builder, faces[0].panel, faces[COUNT_OF(faces) - 1].panel);
    for (size_t i = look->ajar; i < COUNT_OF(faces); i++) {
        Panel panel = placed(builder, faces[i].panel);
        Vec3 normal = turned(builder, faces[i].normal);
        Vec3 towards_eye = camera->span != 0 ? vec3(0, 1, 0) : vec3_sub(camera->eye, panel.corner);
        if (vec3_dot(normal, towards_eye) > 0) {
            add_panel(builder, panel, normal, FINISH_PLAIN);
            // A door has two fronts.
            if (faces[i].normal.z > 0 || (faces[i].normal.z < 0 && !look->back))
                add_layers(builder, panel, normal);
        } else if (look->ajar) {
            add_panel(builder, panel, vec3(0, 0, 0), FINISH_INNER);
        } else if (look->hollow && normal.y >= 0) { // but not a table top's twin on the floor
            add_panel(builder, panel, vec3(0, 0, 0), FINISH_PLAIN);
        }
    }
}

void figures_add(Scene *scene, const Lights *lights, const Subject *subject) {
    const Pose *pose = &subject->pose;
    Builder builder = {scene,
                       lights,
                       subject,
                       look_foot(subject->look, pose->position, pose->yaw),
                       yaw_direction(pose->yaw + 90),
                       yaw_direction(pose->yaw)};
    double half = subject->look->size.x / 2, open = subject->openness;
    double slid = open * open * (3 - 2 * open) * MAX(half - LEAF_STUB, 0);
    if (subject->look->shape == SHAPE_BILLBOARD) {
        add_billboard(&builder);
    } else if (slid == 0) {
        add_box(&builder, -half, half, 0);
    } else {
        add_box(&builder, -half, -slid, -slid);
        add_box(&builder, slid, half, slid);
    }
}

uint16_t figures_cell(const Content *content, NameId sprite, double frame) {
    return sprite_cell(&content->sprites[sprite], (uint32_t)fmod(MAX(frame, 0), 1e9), VIEW_FRONT);
}

Picture figures_facing(const Camera *camera, Vec3 middle, double side) {
    CameraAxes axes = camera_axes(camera);
    Vec3 across = vec3_scale(axes.right, side), down = vec3_scale(axes.up, -side);
    return (Picture){vec3_sub(middle, vec3_scale(vec3_add(across, down), 0.5)), across, down,
                     .tint = TINT_WHITE};
}

Picture figures_ribbon(const Camera *camera, Vec3 from, Vec3 along, double width) {
    Vec3 away = vec3_sub(vec3_add(from, vec3_scale(along, 0.5)), camera->eye);
    Vec3 side = vec3(along.y * away.z - along.z * away.y, along.z * away.x - along.x * away.z,
                     along.x * away.y - along.y * away.x);
    side = vec3_scale(side, width / MAX(sqrt(vec3_dot(side, side)), 1e-9));
    return (Picture){vec3_sub(from, vec3_scale(side, 0.5)), along, side, .tint = TINT_WHITE};
}

static Figure *add_picture(Scene *scene, Figures *figures, const Lights *lights,
                           const Picture *picture) {
    static const float whole[] = {0, 0, SPRITE_SIDE, SPRITE_SIDE};
    Figure *figure = add_figure(scene, figures, picture->corner, picture->across, picture->down);
    memcpy(figure->crop, picture->crop[2] > 0 ? picture->crop : whole, sizeof whole);
    figure->cell = picture->cell;
    figure->flat = !picture->shaded;
    figure->tint = (Pixel){(uint8_t)picture->tint.x, (uint8_t)picture->tint.y,
                           (uint8_t)picture->tint.z, (uint8_t)(255 * picture->glow)};
    if (picture->glow < 1) {
        Vec3 middle =
            vec3_add(picture->corner, vec3_scale(vec3_add(picture->across, picture->down), 0.5));
        light_figure(figure, scene, lights, middle);
    }
    return figure;
}

void figures_solid(Scene *scene, const Lights *lights, Picture picture) {
    add_picture(scene, &scene->figures, lights, &picture);
}

void figures_veil(Scene *scene, const Lights *lights, Picture picture, double opacity) {
    add_picture(scene, &scene->veils, lights, &picture)->opacity =
        (uint8_t)(255 * CLAMP(opacity, 0, 1));
}

static void add_line(Scene *scene, Vec3 from, Vec3 along, Pixel color) {
    const Camera *camera = &scene->camera;
    Vec3 away = vec3_sub(vec3_add(from, vec3_scale(along, 0.5)), camera->eye);
    double width = OUTLINE_PIXELS / 720 * 2 * sqrt(vec3_dot(away, away)) *
                   tan(camera->fov / 2 * RADIANS_PER_DEGREE);
    Picture line = figures_ribbon(camera, from, along, width);
    // Drawing it a little nearer leaves it in the same place on the screen, and clear of its
    // surface.
    double nearer = 0.985;
    Vec3 start = vec3_mix(camera->eye, line.corner, nearer);
    add_figure(scene, &scene->figures, start, vec3_scale(along, nearer), line.down)->tint = color;
}

void figures_outline(Scene *scene, Box box, Pixel color) {
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        Axis u = (axis + 1) % AXIS_COUNT, v = (axis + 2) % AXIS_COUNT;
        Vec3 along = {0}, from = box.min;
        along.on[axis] = box.max.on[axis] - box.min.on[axis];
        for (int i = 0; along.on[axis] > 0 && i < 4; i++) {
            from.on[u] = (i & 1 ? box.max : box.min).on[u];
            from.on[v] = (i & 2 ? box.max : box.min).on[v];
            add_line(scene, from, along, color);
        }
    }
}

void figures_backdrop(Scene *scene, const Sprite *sprite, Vec3 angles) {
    CameraAxes axes = camera_axes(&(Camera){.yaw = angles.x, .pitch = angles.y});
    double distance = scene->camera.range * 1.3;
    double side =
        2 * distance * tan(CLAMP(angles.z, 0, 70) / 2 * RADIANS_PER_DEGREE) / sprite->views;
    Vec3 across = vec3_scale(axes.right, side), down = vec3_scale(axes.up, -side);
    Vec3 middle = vec3_add(scene->camera.eye, vec3_scale(axes.forward, distance));
    for (uint32_t column = 0; column < sprite->frames; column++) {
        for (uint32_t row = 0; row < sprite->views; row++) {
            Vec3 corner = vec3_add(vec3_scale(across, column - sprite->frames / 2.0),
                                   vec3_scale(down, row - sprite->views / 2.0));
            Figure *figure =
                add_figure(scene, &scene->backdrop, vec3_add(middle, corner), across, down);
            figure->crop[2] = figure->crop[3] = SPRITE_SIDE;
            figure->tint = (Pixel){255, 255, 255, 255};
            figure->cell = sprite_cell(sprite, column, (SpriteView)row);
        }
    }
}

// So near that no wall can come between, since a body keeps walls further off.
#define NEAR_DISTANCE 0.1

// Empty margins would cost as much to draw as the rest.
static Cells used_pixels(const SpriteCell *cell, int top, int end) {
    Cells used = cells_none();
    for (int i = top * SPRITE_SIDE; i < end * SPRITE_SIDE; i++)
        if (cell->pixels[i].a)
            used = cells_union(used, cells_around(int3(i % SPRITE_SIDE, i / SPRITE_SIDE, 0), 0));
    return used;
}

void figures_near(Scene *scene, const Lights *lights, NearPicture picture) {
    const Camera *camera = &scene->camera;
    CameraAxes axes = camera_axes(camera);
    double distance = NEAR_DISTANCE * (1 + 0.02 * picture.behind);
    double unit = 2 * distance * tan(camera->fov / 2 * RADIANS_PER_DEGREE),
           side = picture.size * unit;
    Vec3 tilt = yaw_direction(picture.tilt);
    Vec3 up = vec3_add(vec3_scale(axes.right, tilt.x * side), vec3_scale(axes.up, -tilt.z * side));
    Vec3 across =
        vec3_add(vec3_scale(axes.right, -tilt.z * side), vec3_scale(axes.up, -tilt.x * side));
    Vec3 foot = vec3_add(vec3_add(camera->eye, vec3_scale(axes.forward, distance)),
                         vec3_add(vec3_scale(axes.right, picture.right * unit),
                                  vec3_scale(axes.up, (picture.up - 0.5) * unit)));
    const Content *content = lights->grid->content;
    uint16_t cell = sprite_cell(&content->sprites[picture.sprite], 0, VIEW_FRONT);
    Cells used = used_pixels(&content->cells.items[cell], 0, SPRITE_SIDE);
    if (cells_empty(used))
        return;
    Int3 size = int3_sub(int3_add(used.max, int3(1, 1, 1)), used.min);
    Vec3 right = vec3_scale(across, 1.0 / SPRITE_SIDE), down = vec3_scale(up, -1.0 / SPRITE_SIDE);
    Vec3 corner = vec3_add(vec3_scale(right, used.min.x - SPRITE_SIDE / 2.0),
                           vec3_scale(down, used.min.y - SPRITE_SIDE));
    Figure *figure = add_figure(scene, &scene->figures, vec3_add(foot, corner),
                                vec3_scale(right, size.x), vec3_scale(down, size.y));
    const float crop[] = {(float)used.min.x, (float)used.min.y, (float)size.x, (float)size.y};
    memcpy(figure->crop, crop, sizeof crop);
    light_figure(figure, scene, lights, camera->eye);
    figure->tint = (Pixel){235, 235, 235, (uint8_t)(255 * picture.glow)};
    figure->cell = cell;
}

// Each ply is this share of its distance nearer than the last, which leaves it in place on the
// screen.
#define PLY_LEAD 0.0004
// In pixels: how far the middle of someone who lies is off the floor.
#define LYING_HEIGHT 6.5

typedef union {
    struct {
        uint8_t left, top, width, height;
        bool known;
    };
    uint64_t packed;
} Crop;

static Crop crop_of(Crops *crops, const Content *content, const Ply *ply) {
    Key key = {ply->cell, (uint64_t)ply->top << 8 | (uint64_t)ply->end};
    Crop crop = {.packed = table_number(&crops->by_ply, key)};
    if (crop.known)
        return crop;
    Cells used = used_pixels(&content->cells.items[ply->cell], ply->top, ply->end);
    if (!cells_empty(used)) {
        crop.left = (uint8_t)used.min.x;
        crop.top = (uint8_t)used.min.y;
        crop.width = (uint8_t)(used.max.x - used.min.x + 1);
        crop.height = (uint8_t)(used.max.y - used.min.y + 1);
    }
    crop.known = true;
    table_set_number(&crops->by_ply, key, crop.packed);
    return crop;
}

// Where a stack's cell is: its middle, and the steps of one pixel.
typedef struct {
    Vec3 middle, right, down;
} Sheet;

static Sheet sheet_of(const Camera *camera, const Subject *subject, bool lying) {
    CameraAxes axes = camera_axes(camera);
    double pixel = subject->look->scale / SPRITE_SIDE;
    Vec3 foot = look_foot(subject->look, subject->pose.position, subject->pose.yaw);
    Sheet sheet = {vec3_add(foot, vec3(0, pixel * (lying ? LYING_HEIGHT : SPRITE_SIDE / 2.0), 0)),
                   vec3_scale(axes.right, pixel),
                   vec3_scale(camera->span != 0 ? axes.up : vec3(0, 1, 0), -pixel)};
    if (!lying)
        return sheet;
    // The feet are on the side that it faces.
    double side = vec3_dot(yaw_direction(subject->pose.yaw), axes.right) < 0 ? -1 : 1;
    return (Sheet){sheet.middle, vec3_scale(sheet.down, -side), vec3_scale(sheet.right, side)};
}

void figures_stack(Scene *scene, const Lights *lights, Crops *crops, const Subject *subject,
                   Stack stack) {
    const Camera *camera = &scene->camera;
    const Look *look = subject->look;
    Sheet sheet = sheet_of(camera, subject, stack.lying);
    Vec3 to_eye =
        camera->span != 0 ? vec3(0, camera->span, 0) : vec3_sub(camera->eye, sheet.middle);
    Figure lit = {0};
    light_figure(&lit, scene, lights, sheet.middle);
    for (size_t i = 0; i < stack.count; i++) {
        const Ply *ply = &stack.plies[i];
        Crop crop = crop_of(crops, lights->grid->content, ply);
        if (!crop.width)
            continue;
        double lead = PLY_LEAD * (double)i, shrunk = camera->span != 0 ? 1 : 1 - lead;
        Vec3 right = vec3_scale(sheet.right, shrunk), down = vec3_scale(sheet.down, shrunk);
        Vec3 corner = vec3_add(vec3_scale(right, crop.left - SPRITE_SIDE / 2.0),
                               vec3_scale(down, crop.top + ply->drop - SPRITE_SIDE / 2.0));
        Figure *figure =
            add_figure(scene, &scene->figures,
                       vec3_add(vec3_add(sheet.middle, vec3_scale(to_eye, lead)), corner),
                       vec3_scale(right, crop.width), vec3_scale(down, crop.height));
        const float part[] = {crop.left, crop.top, crop.width, crop.height};
        memcpy(figure->crop, part, sizeof part);
        figure->light = lit.light;
        figure->reach = lit.reach;
        figure->sunlit = lit.sunlit;
        figure->cell = ply->cell;
        figure->highlighted = subject->highlighted;
        figure->tint =
            (Pixel){(uint8_t)(ply->tint.x * look->tint.x / 255),
                    (uint8_t)(ply->tint.y * look->tint.y / 255),
                    (uint8_t)(ply->tint.z * look->tint.z / 255), (uint8_t)(255 * look->glow)};
    }
}
