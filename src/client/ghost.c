#include "client/ghost.h"

#include "client/figures.h"

// In blocks: the length of a dash, and that of the pieces of a whole edge, which thin with
// distance.
#define DASH 0.14
#define STRETCH 0.5
// An edge's width, as a share of its distance.
#define EDGE_WIDTH 0.005
#define OPACITY 0.24
// Drawing it this much nearer leaves it in the same place on the screen, and clear of what it
// touches.
#define NEARER 0.985
// Its edges are also drawn faintly at this distance from the eye, so that they show through walls.
#define SHOWING_THROUGH 0.15
// A veil is a parallelogram, so a side that tapers is made of this many.
enum { STRIPS = 16 };

typedef struct {
    View *view;
    Int3 color;
    bool dashed;
} Ghost;

// `right` and `ahead` are from -1 to 1.
static Vec3 slab_corner(const Ghost *ghost, const Slab *slab, double right, double ahead,
                        bool top) {
    Vec3 at = vec3_add(
        slab->middle,
        vec3_facing(vec3(right * slab->half_width, 0, -ahead * slab->half_depth), slab->ahead));
    at.y += (top ? slab->height : 0) +
            ahead * slab->half_depth * (top ? slab->top_slope : slab->bottom_slope);
    return vec3_mix(ghost->view->scene.camera.eye, at, NEARER);
}

static void add_edge(const Ghost *ghost, Vec3 from, Vec3 to) {
    Scene *scene = &ghost->view->scene;
    int count = (int)(vec3_distance(from, to) / (ghost->dashed ? DASH : STRETCH)) | 1;
    for (int i = 0; i < count; i += 1 + ghost->dashed) {
        Vec3 start = vec3_mix(from, to, (double)i / count);
        Picture line =
            figures_ribbon(&scene->camera, start, vec3_scale(vec3_sub(to, from), 1.0 / count),
                           EDGE_WIDTH * vec3_distance(start, scene->camera.eye));
        line.tint = ghost->color;
        line.glow = 1;
        figures_solid(scene, ghost->view->lights, line);
        double scale = MIN(SHOWING_THROUGH / vec3_distance(start, scene->camera.eye), 1);
        line.corner = vec3_mix(scene->camera.eye, line.corner, scale);
        line.across = vec3_scale(line.across, scale);
        line.down = vec3_scale(line.down, scale);
        figures_veil(scene, ghost->view->lights, line, OPACITY * 1.5);
    }
}

static void add_face(const Ghost *ghost, Vec3 corner, Vec3 one, Vec3 other) {
    figures_veil(&ghost->view->scene, ghost->view->lights,
                 (Picture){corner, vec3_sub(one, corner), vec3_sub(other, corner),
                           .tint = ghost->color, .glow = 1},
                 ghost->dashed ? OPACITY / 3 : OPACITY); // the eye may be inside such a one
}

static void add_slab(const Ghost *ghost, const Slab *slab) {
    Vec3 at[8]; // a bit each for right, ahead and top
    for (int i = 0; i < 8; i++)
        at[i] = slab_corner(ghost, slab, i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4);
    for (int i = 0; i < 8; i++)
        for (int bit = 1; bit < 8; bit *= 2)
            if (!(i & bit))
                add_edge(ghost, at[i], at[i | bit]);
    int strips = slab->top_slope == slab->bottom_slope ? 1 : STRIPS;
    for (size_t side = 0; side < 2; side++) {
        add_face(ghost, at[4 * side], at[4 * side + 1], at[4 * side + 2]);
        add_face(ghost, at[2 * side], at[2 * side + 1], at[2 * side + 4]);
        for (int i = 0; i < strips; i++)
            add_face(ghost, vec3_mix(at[side], at[side + 2], (double)i / strips),
                     vec3_mix(at[side], at[side + 2], (i + 1.0) / strips),
                     vec3_mix(at[side + 4], at[side + 6], (double)i / strips));
    }
}

void ghost_add(View *view, const ShapeKind *shape, const Place *place, bool possible) {
    Ghost ghost = {view, possible ? int3(150, 228, 255) : int3(255, 130, 80), !possible};
    VEC_EACH (part, &shape->parts) {
        Slab slab = slab_of(part, place->position, place->yaw);
        add_slab(&ghost, &slab);
    }
}
