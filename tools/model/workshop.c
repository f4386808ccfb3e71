#include "workshop.h"

// A face is a top or an underside when its normal is steeper than these.
#define TOP_SLOPE 0.5
#define UNDER_SLOPE (-0.35)

void workshop_clear(Workshop *shop) {
    model_free(&shop->model);
    names_free(&shop->joint_names);
    VEC_FREE(&shop->joints);
    VEC_FREE(&shop->channels);
    VEC_FREE(&shop->claimed);
    *shop = (Workshop){.inks = shop->inks, .brush.place = affine_identity()};
}

void workshop_add_level(Workshop *shop, double distance) {
    VEC_PUSH(&shop->model.levels, distance);
    shop->first_vertex = shop->model.vertices.count;
}

// Each part is a draw call, so the triangle that was added last joins the others of its texture.
static void file_triangle(Model *model, const char *texture) {
    uint32_t level = (uint32_t)model->levels.count - 1, corners[3];
    size_t end = 0, own = 0;
    for (; own < model->parts.count; own++) {
        const ModelPart *part = &model->parts.items[own];
        end += 3 * (size_t)part->triangles;
        if (part->level == level && strcmp(part->texture ? part->texture : "", texture) == 0)
            break;
    }
    if (own == model->parts.count)
        VEC_PUSH(&model->parts, (ModelPart){.level = level,
                                            .texture = *texture ? string_copy(texture) : NULL,
                                            .faceted = true});
    model->parts.items[own].triangles++;
    uint32_t *place = model->indices.items + end;
    size_t later = model->indices.count - 3 - end;
    memcpy(corners, place + later, sizeof corners);
    memmove(place + 3, place, later * sizeof *place);
    memcpy(place, corners, sizeof corners);
}

double workshop_roll(Workshop *shop) {
    shop->dice = shop->dice * 6364136223846793005U + 1442695040888963407U;
    return (double)((shop->dice ^ shop->dice >> 29) >> 32 & 0xffff) / 0x8000 - 1;
}

static ModelVertex vertex_at(const Brush *brush, Vec3 point) {
    double sway = 256 * brush->sway * (point.y - brush->sway_from);
    ModelVertex vertex = {.sway = (uint8_t)CLAMP(sway, 0, UINT8_MAX)};
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) // rounded, so that corners that meet are one
        vertex.position[axis] = (float)floor_to_int(point.on[axis] * 1024 + 0.5) / 1024;
    vertex.joints[0] = (uint8_t)(brush->joint ? brush->joint - 1 : 0);
    vertex.weights[0] = brush->joint ? UINT8_MAX : 0;
    return vertex;
}

static bool moves_with(const ModelVertex *a, const ModelVertex *b) {
    return a->position[0] == b->position[0] && a->position[1] == b->position[1] &&
           a->position[2] == b->position[2] && a->sway == b->sway && a->joints[0] == b->joints[0] &&
           a->weights[0] == b->weights[0] && a->uv[0] == b->uv[0] && a->uv[1] == b->uv[1];
}

static bool looks_like(const ModelVertex *a, const ModelVertex *b) {
    return memcmp(a->normal, b->normal, sizeof a->normal) == 0 &&
           memcmp(a->color, b->color, sizeof a->color) == 0 && a->coat == b->coat;
}

// The first vertex at that corner; if `leads`, the first that could give a face its looks.
static uint32_t find_vertex(const Workshop *shop, const ModelVertex *wanted, bool leads) {
    size_t at = shop->first_vertex;
    for (; at < shop->model.vertices.count; at++) {
        const ModelVertex *vertex = &shop->model.vertices.items[at];
        if (moves_with(vertex, wanted) &&
            (!leads || !shop->claimed.items[at] || looks_like(vertex, wanted)))
            break;
    }
    return (uint32_t)at;
}

static void add_corner(Workshop *shop, const ModelVertex *vertex, bool leads) {
    uint32_t at = find_vertex(shop, vertex, leads);
    if (at == shop->model.vertices.count) {
        VEC_PUSH(&shop->model.vertices, *vertex);
        VEC_PUSH(&shop->claimed, false);
    }
    if (leads) {
        shop->model.vertices.items[at] = *vertex;
        shop->claimed.items[at] = true;
    }
    VEC_PUSH(&shop->model.indices, at);
}

// Only its last vertex gives a triangle its looks, so the others are shared with its neighbours.
static void add_triangle(Workshop *shop, const Vec3 corners[3], Vec3 normal, bool mottled) {
    const Paint *paint = &shop->brush.paints[normal.y > TOP_SLOPE     ? SLOPE_TOP
                                             : normal.y < UNDER_SLOPE ? SLOPE_UNDER
                                                                      : SLOPE_SIDE];
    uint32_t rgb = mottled ? paint->shades.darker : paint->shades.own;
    Vec3 color = vec3(rgb >> 16, rgb >> 8 & UINT8_MAX, rgb & UINT8_MAX), facing = normal;
    const Grain *grain = &shop->brush.grain;
    bool textured = *grain->texture && shop->model.levels.count == 1;
    if (*grain->texture)
        color = grain_adjust(grain, color, textured);
    normal = affine_normal(affine_identity(), vec3_add(normal, vec3(0, shop->brush.soft, 0)));
    ModelVertex vertices[3];
    int last = 0;
    for (int i = 0; i < 3; i++) {
        vertices[i] = vertex_at(&shop->brush, corners[i]);
        if (textured)
            grain_project(grain, corners[i], facing, vertices[i].uv);
        vertices[i].coat = (uint8_t)paint->coat;
        for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
            vertices[i].normal[axis] = (int8_t)floor_to_int(normal.on[axis] * INT8_MAX + 0.5);
            vertices[i].color[axis] = (uint8_t)floor_to_int(color.on[axis] + 0.5);
        }
        if (find_vertex(shop, &vertices[i], true) < find_vertex(shop, &vertices[last], true))
            last = i;
    }
    for (int i = 1; i <= 3; i++)
        add_corner(shop, &vertices[(last + i) % 3], i == 3);
    file_triangle(&shop->model, textured ? grain->texture : "");
}

void workshop_add_face(Workshop *shop, const Vec3 *corners, int count) {
    Affine place = shop->brush.place;
    bool mirrored = affine_determinant(place) < 0,
         mottled = fabs(workshop_roll(shop)) < shop->brush.mottle;
    for (int i = 2; i < count; i++) {
        Vec3 placed[] = {affine_point(place, corners[0]),
                         affine_point(place, corners[i - !mirrored]),
                         affine_point(place, corners[i - mirrored])};
        Vec3 normal = triangle_normal(placed[0], placed[1], placed[2]);
        if (vec3_dot(normal, normal) > 0)
            add_triangle(shop, placed, normal, mottled);
    }
}

double words_take_real(Words *words) {
    const char *word = words_take(words);
    double value = 0;
    if (!text_to_real(slice_of(word), &value, &(Error){""}) || fabs(value) > 1024)
        line_fail(words->line, "not a number from -1024 to 1024", word);
    return value;
}

int words_take_count(Words *words, int least, int most) {
    int count = words_take_number(words);
    if (count < least || count > most)
        line_fail(words->line, "too few or too many", words->next[-1]);
    return count;
}

Vec3 words_take_point(Words *words) {
    Vec3 point;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        point.on[axis] = words_take_real(words);
    return point;
}

Axis words_take_axis(Words *words) {
    const char *word = words_take(words);
    if (*word < 'x' || *word > 'z' || word[1])
        line_fail(words->line, "not x, y or z", word);
    return (Axis)(*word - 'x');
}
