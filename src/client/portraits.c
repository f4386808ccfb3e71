#include "client/portraits.h"

#include "client/dolls.h"
#include "rules/items/items.h"

enum { SIDE = 56 };

typedef struct {
    Pixel pixels[SIDE][SIDE];
} Portrait;

// From behind, a little to the side and above, which shows the slope of roofs and stairs.
static const Camera pose = {.yaw = 325, .pitch = -24};

// From in front, and a little to the side.
static const Camera face_pose = {.yaw = 162, .pitch = -4};
// Of the height of someone who stands, the share that is their head and shoulders.
#define BUST_SHARE 0.4

typedef struct {
    CameraAxes axes;
    Vec3 dye;
    Vec3 middle;
    double zoom;
    Portrait *portrait;
    double depths[SIDE][SIDE];
} Easel;

void portraits_free(Portraits *portraits) {
    table_free_pointers(&portraits->by_model);
    *portraits = (Portraits){0};
}

// To the right, down and away.
static Vec3 seen(const Easel *easel, const ModelVertex *vertex) {
    Vec3 at = vec3(vertex->position[0], vertex->position[1], vertex->position[2]);
    return vec3(vec3_dot(at, easel->axes.right), -vec3_dot(at, easel->axes.up),
                vec3_dot(at, easel->axes.forward));
}

static double area(Vec3 a, Vec3 b, Vec3 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static Pixel lit_color(const Easel *easel, const Vec3 *corners, const ModelVertex *vertex) {
    Vec3 dye = vertex->coat == COAT_DYED ? easel->dye : vec3(1, 1, 1);
    Vec3 normal = triangle_normal(corners[0], corners[1], corners[2]);
    double facing = vec3_dot(normal, vec3(-0.4, -0.75, -0.5)) * (normal.z > 0 ? -1 : 1),
           light = 0.8 + 0.55 * facing;
    return (Pixel){(uint8_t)MIN(vertex->color[0] * dye.x * light, 255),
                   (uint8_t)MIN(vertex->color[1] * dye.y * light, 255),
                   (uint8_t)MIN(vertex->color[2] * dye.z * light, 255), 255};
}

static void paint_triangle(Easel *easel, const Model *model, const uint32_t *indices) {
    Vec3 at[3];
    Cells cover = cells_none();
    for (int i = 0; i < 3; i++) {
        Vec3 off = vec3_sub(seen(easel, &model->vertices.items[indices[i]]), easel->middle);
        at[i] = vec3_add(vec3_scale(off, easel->zoom), vec3(SIDE / 2.0, SIDE / 2.0, 0));
        cover = cells_union(cover, cells_around(vec3_cell(vec3(at[i].x, at[i].y, 0)), 0));
    }
    double whole = area(at[0], at[1], at[2]);
    if (whole == 0)
        return;
    Pixel color = lit_color(easel, at, &model->vertices.items[indices[2]]);
    cover = cells_overlap(cover, (Cells){int3(0, 0, 0), int3(SIDE - 1, SIDE - 1, 0)});
    BOX_EACH (cell, cover) {
        Vec3 point = cell_middle(cell);
        double a = area(at[1], at[2], point) / whole, b = area(at[2], at[0], point) / whole,
               c = 1 - a - b, depth = a * at[0].z + b * at[1].z + c * at[2].z;
        Pixel *pixel = &easel->portrait->pixels[cell.y][cell.x];
        if (a >= 0 && b >= 0 && c >= 0 && (!pixel->a || depth < easel->depths[cell.y][cell.x])) {
            *pixel = color;
            easel->depths[cell.y][cell.x] = depth;
        }
    }
}

static Portrait *paint(const Model *model, Vec3 dye, bool face) {
    Easel easel = {camera_axes(face ? &face_pose : &pose), dye, .portrait = NEW(Portrait)};
    Box box = {vec3(INFINITY, INFINITY, INFINITY), vec3(-INFINITY, -INFINITY, -INFINITY)};
    VEC_EACH (vertex, &model->vertices)
        box = box_union(box, (Box){seen(&easel, vertex), seen(&easel, vertex)});
    easel.middle = vec3_mix(box.min, box.max, 0.5);
    easel.zoom = SIDE / fmax(fmax(box.max.x - box.min.x, box.max.y - box.min.y), 1e-6);
    double height = box.max.y - box.min.y;
    if (face && height > box.max.x - box.min.x) {
        easel.zoom = SIDE / (height * BUST_SHARE);
        easel.middle.y = box.min.y + height * BUST_SHARE * 0.42;
    }
    const uint32_t *indices = model->indices.items;
    VEC_EACH (part, &model->parts)
        for (uint32_t i = 0; i < part->triangles; i++, indices += 3)
            if (!part->level)
                paint_triangle(&easel, model, indices);
    return easel.portrait;
}

static Pixel tinted(Pixel pixel, Int3 tint) {
    return (Pixel){(uint8_t)(pixel.r * tint.x / 255), (uint8_t)(pixel.g * tint.y / 255),
                   (uint8_t)(pixel.b * tint.z / 255), 255};
}

// Centres it, with pixels of that size, as a box for each run of one colour.
static void draw_portrait(Canvas *canvas, Rect rect, float step, const Portrait *portrait,
                          Int3 tint) {
    float left = rect.x + (rect.width - step * SIDE) / 2,
          top = rect.y + (rect.height - step * SIDE) / 2;
    for (int y = 0; y < SIDE; y++) {
        const Pixel *row = portrait->pixels[y];
        for (int x = 0, end = 0; x < SIDE; x = end) {
            while (end < SIDE && memcmp(&row[end], &row[x], sizeof *row) == 0)
                end++;
            if (row[x].a)
                canvas_box(canvas,
                           (Rect){left + step * (float)x, top + step * (float)y,
                                  step * (float)(end - x), step},
                           tinted(row[x], tint));
        }
    }
}

void portraits_draw(Portraits *portraits, Canvas *canvas, Rect rect, const Content *content,
                    const Lot *lot) {
    const Look *look = archetype_component(content, lot->item, &look_fields);
    const Guise *guise = archetype_component(content, lot->item, &guise_fields);
    const ModelLook *model = archetype_component(content, lot->item, &model_fields);
    if (look && look->sprite) {
        bool disguised = guise && name_list_has(&lot->modifiers, guise->modifier);
        canvas_picture(
            canvas, rect, content,
            sprite_cell(&content->sprites[disguised ? guise->sprite : look->sprite], 0, VIEW_FRONT),
            (Pixel){(uint8_t)look->tint.x, (uint8_t)look->tint.y, (uint8_t)look->tint.z, 255});
    } else if (model && model->model) {
        Key key = key_of(model->model);
        Portrait *portrait = table_pointer(&portraits->by_model, key);
        if (!portrait) {
            // What is dyed, by the climate or at birth, is shown in the green of leaves and frogs.
            portrait = paint(&content->models[model->model], vec3(0.42, 0.64, 0.28), false);
            table_set_pointer(&portraits->by_model, key, portrait);
        }
        draw_portrait(canvas, rect, fminf(rect.width, rect.height) / SIDE, portrait, model->tint);
    }
}

void portraits_draw_face(Portraits *portraits, Canvas *canvas, Rect rect, const Content *content,
                         NameId archetype) {
    const ModelLook *model = archetype_component(content, archetype, &model_fields);
    if (!model || !model->model) {
        portraits_draw(portraits, canvas, rect, content, &(Lot){.item = archetype});
        return;
    }
    Key key = {model->model, archetype};
    Portrait *portrait = table_pointer(&portraits->by_model, key);
    if (!portrait) {
        portrait = paint(&content->models[model->model],
                         vec3_scale(vec3_of(model->tint), 1 / 255.0), true);
        table_set_pointer(&portraits->by_model, key, portrait);
    }
    draw_portrait(canvas, rect, fminf(rect.width, rect.height) / SIDE, portrait, TINT_WHITE);
}

void portraits_draw_person(Canvas *canvas, Rect rect, const Content *content,
                           const struct PersonLooks *looks, NameId uniform, SpriteView view) {
    enum { MARGIN = (SIDE - SPRITE_SIDE) / 2, PERSON_WIDTH = 18 };
    Doll doll = dolls_standing(content, looks, uniform, view);
    Portrait portrait = {0};
    for (const Ply *ply = doll.plies; ply < doll.plies + doll.count; ply++) {
        const Pixel *pixels = content->cells.items[ply->cell].pixels;
        for (int i = ply->top * SPRITE_SIDE; i < ply->end * SPRITE_SIDE; i++)
            if (pixels[i].a)
                portrait.pixels[MARGIN + i / SPRITE_SIDE][MARGIN + i % SPRITE_SIDE] =
                    tinted(pixels[i], ply->tint);
    }
    float scale = canvas_scale(canvas),
          zoom = floorf(scale * fminf(rect.width / PERSON_WIDTH, rect.height / SPRITE_SIDE));
    draw_portrait(canvas, rect, fmaxf(zoom, 1) / scale, &portrait, TINT_WHITE);
}
