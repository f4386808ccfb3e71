// The statements that add faces, and those that say what the faces are like.
#include "workshop.h"

enum { SIDE_LIMIT = 16, CORNER_LIMIT = STATEMENT_WORDS / 2 };

static Paint take_paint(const Workshop *shop, Words *words) {
    const char *word = words_take(words);
    Coat coat = *word == '*' ? COAT_DYED : *word == '!' ? COAT_GLOWING : COAT_PLAIN;
    return (Paint){inks_find(shop->inks, words->line, word + (coat != COAT_PLAIN)), coat};
}

static void run_paint(Workshop *shop, Words *words) {
    Paint *paints = shop->brush.paints;
    for (Slope slope = 0; slope < SLOPE_COUNT; slope++)
        paints[slope] = !slope || words->left ? take_paint(shop, words) : paints[SLOPE_SIDE];
}

static void run_mottle(Workshop *shop, Words *words) {
    shop->brush.mottle = words_take_real(words);
}

static void run_rough(Workshop *shop, Words *words) {
    shop->brush.rough = words_take_real(words);
}

static void run_soft(Workshop *shop, Words *words) {
    shop->brush.soft = words_take_real(words);
}

static void run_sway(Workshop *shop, Words *words) {
    shop->brush.sway = words_take_real(words);
    shop->brush.sway_from = words_take_real(words);
}

static void run_seed(Workshop *shop, Words *words) {
    shop->dice = (uint64_t)words_take_count(words, 0, 1024);
}

static void add_reversed(Workshop *shop, const Vec3 *corners, int count) {
    Vec3 back[CORNER_LIMIT] = {0};
    for (int i = 0; i < count; i++)
        back[i] = corners[(count - i) % count];
    workshop_add_face(shop, back, count);
}

static void add_polygon(Workshop *shop, Words *words, bool has_back) {
    Vec3 corners[CORNER_LIMIT];
    int count = 0;
    while (words->left || count < 3)
        corners[count++] = words_take_point(words);
    workshop_add_face(shop, corners, count);
    if (has_back)
        add_reversed(shop, corners, count);
}

static void run_face(Workshop *shop, Words *words) {
    add_polygon(shop, words, false);
}

static void run_leaf(Workshop *shop, Words *words) {
    add_polygon(shop, words, true);
}

// Both rings run anticlockwise as seen from beyond the second.
static void add_band(Workshop *shop, const Vec3 *from, const Vec3 *to, int count) {
    for (int i = 0; i < count; i++) {
        int next = (i + 1) % count;
        workshop_add_face(shop, (Vec3[]){from[i], from[next], to[next], to[i]}, 4);
    }
}

static void add_prism(Workshop *shop, const Vec3 *from, Vec3 along, int count) {
    Vec3 to[CORNER_LIMIT];
    for (int i = 0; i < count; i++)
        to[i] = vec3_add(from[i], along);
    add_reversed(shop, from, count);
    add_band(shop, from, to, count);
    workshop_add_face(shop, to, count);
}

static void run_box(Workshop *shop, Words *words) {
    Vec3 foot = words_take_point(words), size = words_take_point(words);
    Box box = box_standing(foot, size);
    const Vec3 base[] = {box.min, vec3(box.min.x, foot.y, box.max.z),
                         vec3(box.max.x, foot.y, box.max.z), vec3(box.max.x, foot.y, box.min.z)};
    add_prism(shop, base, vec3(0, size.y, 0), COUNT_OF(base));
}

static void run_slab(Workshop *shop, Words *words) {
    double depth = words_take_real(words);
    Vec3 corners[CORNER_LIMIT];
    int count = 0;
    for (; words->left || count < 3; count++) {
        double x = words_take_real(words);
        corners[count] = vec3(x, words_take_real(words), -depth / 2);
    }
    add_prism(shop, corners, vec3(0, 0, depth), count);
}

// The first corner is the one that lies most nearly to the east.
static void make_ring(Workshop *shop, Vec3 middle, Vec3 along, double radius, double turned,
                      int sides, Vec3 *ring) {
    Vec3 none = {0},
         east = fabs(along.x) > 2 * hypot(along.y, along.z) ? vec3(0, 1, 0) : vec3(1, 0, 0);
    Vec3 second = triangle_normal(none, along, east), first = triangle_normal(none, second, along);
    for (int i = 0; i < sides; i++) {
        Vec3 heading = yaw_direction(360.0 * (i + turned) / sides), stray;
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            stray.on[axis] = shop->brush.rough * workshop_roll(shop);
        Vec3 out = vec3_add(vec3_scale(first, -heading.z), vec3_scale(second, heading.x));
        ring[i] = vec3_add(middle, vec3_scale(vec3_add(out, stray), radius));
    }
}

static void run_limb(Workshop *shop, Words *words) {
    int sides = words_take_count(words, 3, SIDE_LIMIT), count = 0;
    Vec3 points[CORNER_LIMIT], rings[2][SIDE_LIMIT];
    double radii[CORNER_LIMIT];
    for (; words->left || count < 2; count++) {
        points[count] = words_take_point(words);
        radii[count] = words_take_real(words);
    }
    for (int i = 0; i < count; i++) {
        Vec3 along = vec3_sub(points[MIN(i + 1, count - 1)], points[MAX(i - 1, 0)]);
        make_ring(shop, points[i], along, radii[i], 0.5, sides, rings[i % 2]);
        if (i)
            add_band(shop, rings[!(i % 2)], rings[i % 2], sides);
    }
}

// Each ring is turned half a side from the one below, which gives even triangles.
static void run_ball(Workshop *shop, Words *words) {
    int sides = words_take_count(words, 3, SIDE_LIMIT),
        count = words_take_count(words, 1, SIDE_LIMIT);
    Vec3 middle = words_take_point(words), radii = words_take_point(words), rings[2][SIDE_LIMIT];
    Affine outer = shop->brush.place;
    shop->brush.place =
        affine_multiply(outer, affine_multiply(affine_move(middle), affine_scale(radii)));
    for (int i = 0; i <= count + 1; i++) {
        Vec3 slope = yaw_direction(180.0 * i / (count + 1)), *above = rings[i % 2],
             *below = rings[!(i % 2)];
        make_ring(shop, vec3(0, slope.z, 0), vec3(0, 1, 0), i % (count + 1) ? slope.x : 0, i / 2.0,
                  sides, above);
        for (int side = 0; i && side < sides; side++) {
            int next = (side + 1) % sides;
            workshop_add_face(shop, (Vec3[]){below[side], below[next], above[side]}, 3);
            workshop_add_face(shop, (Vec3[]){below[next], above[next], above[side]}, 3);
        }
    }
    shop->brush.place = outer;
}

static void run_cone(Workshop *shop, Words *words) {
    int sides = words_take_count(words, 3, SIDE_LIMIT);
    Vec3 foot = words_take_point(words), ring[SIDE_LIMIT];
    double radius = words_take_real(words), height = words_take_real(words);
    make_ring(shop, foot, vec3(0, 1, 0), radius, 0.5, sides, ring);
    add_reversed(shop, ring, sides);
    for (int i = 0; i < sides; i++)
        workshop_add_face(
            shop, (Vec3[]){ring[i], ring[(i + 1) % sides], vec3_add(foot, vec3(0, height, 0))}, 3);
}

const Statement shape_statements[] = {
    {"paint", run_paint}, {"mottle", run_mottle},
    {"rough", run_rough}, {"soft", run_soft},
    {"sway", run_sway},   {"seed", run_seed},
    {"face", run_face},   {"leaf", run_leaf},
    {"box", run_box},     {"slab", run_slab},
    {"limb", run_limb},   {"ball", run_ball},
    {"cone", run_cone},   {0},
};
