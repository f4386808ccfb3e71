// A software renderer pays for every triangle, so quads are culled one by one and only the rest
// are handed over, afresh each frame.
#include "render/terrain.h"

#include "base/workers.h"
#include "render/bricks.h"
#include "render/seabed.h"

// With no land there is no climate, so tints are those of the middle of its range.
enum { DISTANCE_STEPS = 256, MILD = 128 };
// For each block of distance. Murk is bright enough to show through the smallest crack.
#define BLEED 0.0001F
// The share of the murk's range beyond which corners are not shaded.
#define UNSHADED_SHARE 0.56

typedef struct {
    Int3 at;
    Quads quads, far_quads;
    bool stale;
} Mesh;

typedef struct {
    const Quad *quad;
    Int3 front;
    uint32_t distance;
} Chosen;

struct Terrain {
    Lights *lights;
    int32_t cut;
    bool murky;
    TintTable *tints;
    Workers *workers;
    VEC(Mesher *) meshers;
    Table meshes;
    VEC(Mesh *) in_sight, to_build;
    VEC(Chosen) chosen, sorted;
    uint64_t built;
};

Terrain *terrain_create(Lights *lights, int32_t cut, bool murky, int threads) {
    Terrain *terrain = NEW(Terrain);
    terrain->lights = lights;
    terrain->cut = cut;
    terrain->murky = murky;
    terrain->tints = tints_create(lights->grid->content);
    terrain->workers = workers_create(threads);
    for (int i = 0; i < workers_size(terrain->workers); i++)
        VEC_PUSH(&terrain->meshers, mesher_create(murky ? BRICK_SIDE : CHUNK_SIDE));
    lights->watched = true;
    grid_watch(lights->grid, WATCH_PICTURE);
    return terrain;
}

static void free_mesh(Mesh *mesh) {
    VEC_FREE(&mesh->quads);
    VEC_FREE(&mesh->far_quads);
    free(mesh);
}

void terrain_destroy(Terrain *terrain) {
    if (!terrain)
        return;
    workers_destroy(terrain->workers);
    VEC_EACH (mesher, &terrain->meshers)
        mesher_destroy(*mesher);
    TABLE_EACH (entry, &terrain->meshes)
        free_mesh(entry->pointer);
    table_free(&terrain->meshes);
    VEC_FREE(&terrain->meshers);
    VEC_FREE(&terrain->in_sight);
    VEC_FREE(&terrain->to_build);
    VEC_FREE(&terrain->chosen);
    VEC_FREE(&terrain->sorted);
    free(terrain->tints);
    free(terrain);
}

uint64_t terrain_meshes_built(const Terrain *terrain) {
    return terrain->built;
}

// A face depends on the cells next to its block, which may be in the next chunk.
static void spoil(Terrain *terrain, Cells cells) {
    Cells chunks = cells_shift(cells_grow(cells, 1), CHUNK_BITS);
    BOX_EACH (at, chunks) {
        Mesh *mesh = table_pointer(&terrain->meshes, int3_key(at));
        if (mesh)
            mesh->stale = true;
    }
}

static void take_changes(Terrain *terrain) {
    Grid *grid = terrain->lights->grid;
    for (Cells cells; grid_take_change(grid, WATCH_PICTURE, &cells);) {
        Int3 at = int3_shift(cells.min, CHUNK_BITS);
        Mesh *mesh = table_pointer(&terrain->meshes, int3_key(at));
        if (mesh && !grid_chunk(grid, at)) {
            table_remove(&terrain->meshes, int3_key(at));
            free_mesh(mesh);
        } else if (!mesh && grid_chunk(grid, at)) {
            table_set_pointer(&terrain->meshes, int3_key(at),
                              memory_copy(&(Mesh){.at = at}, sizeof(Mesh)));
        }
        spoil(terrain, cells);
    }
    VEC_EACH (cells, &terrain->lights->changes)
        spoil(terrain, *cells);
    terrain->lights->changes.count = 0;
}

static void build_mesh(void *context, size_t index, int worker) {
    const Terrain *terrain = context;
    Mesh *mesh = terrain->to_build.items[index];
    mesher_run(terrain->meshers.items[worker], terrain->lights, mesh->at, terrain->cut,
               &mesh->quads);
    if (terrain->murky)
        mesher_run_unshaded(terrain->meshers.items[worker], terrain->lights, mesh->at, terrain->cut,
                            &mesh->far_quads);
    mesh->stale = false;
}

static void refresh_meshes(Terrain *terrain, const Sight *sight) {
    terrain->in_sight.count = terrain->to_build.count = 0;
    TABLE_EACH (entry, &terrain->meshes) {
        Mesh *mesh = entry->pointer;
        if (!sight_sees_any(sight, cells_grow(chunk_cells(mesh->at), 1)))
            continue;
        VEC_PUSH(&terrain->in_sight, mesh);
        if (mesh->stale)
            VEC_PUSH(&terrain->to_build, mesh);
    }
    if (!terrain->to_build.count)
        return;
    workers_start(terrain->workers, build_mesh, terrain, terrain->to_build.count);
    workers_wait(terrain->workers);
    terrain->built += terrain->to_build.count;
}

static Cells front_cells(const Quad *quad, Int3 front) {
    Cells cells = {front, front};
    cells.max.on[face_u(quad->face)] += quad->width - 1;
    cells.max.on[face_v(quad->face)] += quad->height - 1;
    return cells;
}

static bool faces_camera(const Camera *camera, Int3 eye, Face face, Int3 front) {
    if (camera->span != 0)
        return face == FACE_TOP;
    return (eye.on[face_axis(face)] - front.on[face_axis(face)]) * face_sign(face) >= 0;
}

// Those that look into these bricks of the chunk.
static void choose_among(Terrain *terrain, const Sight *sight, const Camera *camera, Int3 origin,
                         const Quads *quads, uint64_t bricks) {
    Int3 eye = vec3_cell(camera->eye);
    for (size_t i = 0; bricks && i < quads->count; i++) {
        const Quad *quad = &quads->items[i];
        Int3 local = int3(quad->front[0], quad->front[1], quad->front[2]),
             front = int3_add(origin, local);
        if (!faces_camera(camera, eye, quad->face, front) ||
            (bricks != UINT64_MAX && !(bricks >> brick_of(local) & 1)))
            continue;
        Cells cells = front_cells(quad, front);
        if (!sight_sees_any(sight, cells))
            continue;
        int32_t distance = MIN(cells_distance(cells, eye), DISTANCE_STEPS - 1);
        VEC_PUSH(&terrain->chosen, (Chosen){quad, front, (uint32_t)distance});
    }
}

static uint64_t far_bricks(const Scene *scene, Int3 origin) {
    Cells all = {int3(0, 0, 0), int3(CHUNK_BRICKS - 1, CHUNK_BRICKS - 1, CHUNK_BRICKS - 1)};
    uint64_t far = 0;
    BOX_EACH (brick, all) {
        Vec3 middle = vec3_scale(cell_middle(brick), BRICK_SIDE);
        double distance = vec3_distance(vec3_add(vec3_of(origin), middle), scene->camera.eye);
        far |= (uint64_t)(distance > UNSHADED_SHARE * scene->water.range)
               << brick_of(vec3_cell(middle));
    }
    return far;
}

static void choose_quads(Terrain *terrain, const Sight *sight, const Scene *scene) {
    terrain->chosen.count = 0;
    VEC_EACH (mesh, &terrain->in_sight) {
        Int3 origin = chunk_origin((*mesh)->at);
        uint64_t far = terrain->murky && scene->water.range > 0 ? far_bricks(scene, origin) : 0;
        choose_among(terrain, sight, &scene->camera, origin, &(*mesh)->quads, ~far);
        choose_among(terrain, sight, &scene->camera, origin, &(*mesh)->far_quads, far);
    }
}

static void sort_near_to_far(Terrain *terrain) {
    size_t starts[DISTANCE_STEPS + 1] = {0};
    VEC_EACH (chosen, &terrain->chosen)
        starts[chosen->distance + 1]++;
    for (size_t i = 0; i < DISTANCE_STEPS; i++)
        starts[i + 1] += starts[i];
    terrain->sorted.count = 0;
    VEC_RESERVE(&terrain->sorted, terrain->chosen.count);
    terrain->sorted.count = terrain->chosen.count;
    VEC_EACH (chosen, &terrain->chosen)
        terrain->sorted.items[starts[chosen->distance]++] = *chosen;
}

static void add_chosen(const Terrain *terrain, const Sight *sight, Scene *scene,
                       const Chosen *chosen) {
    const Quad *quad = chosen->quad;
    Facet facet = facet_of(quad, terrain->tints, (Climate){MILD, MILD});
    Int3 origin = int3_sub(chosen->front, int3(quad->front[0], quad->front[1], quad->front[2]));
    Easel easel = {scene, terrain->lights, sight, origin, easel_offset(scene, origin), 0};
    if (scene->water.present) {
        easel.bleed = BLEED * (float)(chosen->distance + 2);
        seabed_draw(&easel, &facet);
    } else {
        facet_draw(&easel, &facet);
    }
}

static bool is_blended(const Quad *quad) {
    return quad->draw == DRAW_GLASS || quad->draw == DRAW_LIQUID;
}

void terrain_draw(Terrain *terrain, const Sight *sight, Scene *scene) {
    take_changes(terrain);
    refresh_meshes(terrain, sight);
    choose_quads(terrain, sight, scene);
    sort_near_to_far(terrain);
    const Chosen *sorted = terrain->sorted.items;
    for (size_t i = 0; i < terrain->sorted.count; i++)
        if (!is_blended(sorted[i].quad))
            add_chosen(terrain, sight, scene, &sorted[i]);
    for (size_t i = terrain->sorted.count; i--;)
        if (is_blended(sorted[i].quad))
            add_chosen(terrain, sight, scene, &sorted[i]);
}
