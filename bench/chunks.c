// light and mesh.
#include "bench.h"

#include "render/mesher.h"
#include "sim/commands.h"
#include "sim/lighting.h"

// The room and the spacing are those of Luanti's benchmark.
enum { ROOM_SIDE = 112, LAMPS_ACROSS = 10, LAMP_SPACING = 8, FIRST_LAMP = 16, LAMP_ROUNDS = 3 };

// Level 15 gives 1 at 14 blocks.
static bool place_lamp(const Host *host, Int3 cell, EntityId *lamp, Error *error) {
    Spawn spawn = {bench_name(host, KIND_ARCHETYPE, "glowstick"), cell,
                   slice_of("{\"light\": {\"color\": [15, 12, 9]}}")};
    return submit_spawn(host->sim, spawn, lamp, error);
}

static bool check_light(Sim *sim, Int3 lamp, Int3 beside, int32_t far_red, Error *error) {
    const Lights *lights = sim_lights(sim);
    return (lights_at(lights, int3_add(lamp, int3(1, 0, 0))) == rgbs_of(beside) &&
            lights_at(lights, int3_add(lamp, int3(-5, 4, 5))) == far_red) ||
           error_set(error, "wrong light around %d %d %d", lamp.x, lamp.y, lamp.z);
}

static const Cells spots = {{{0, 0, 0}}, {{LAMPS_ACROSS - 1, LAMPS_ACROSS - 1, LAMPS_ACROSS - 1}}};

static Int3 random_cell_at(Int3 spot, Random *random) {
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        spot.on[axis] =
            FIRST_LAMP + LAMP_SPACING * spot.on[axis] + random_between(random, 0, LAMP_SPACING - 1);
    return spot;
}

static bool one_at_a_time(const Host *host, Random *random, Error *error) {
    bool ok = true;
    BOX_EACH (spot, spots) {
        Int3 cell = random_cell_at(spot, random);
        EntityId lamp = 0;
        ok = ok && place_lamp(host, cell, &lamp, error) &&
             check_light(host->sim, cell, int3(14, 11, 8), 1, error) &&
             submit_remove(host->sim, (Remove){lamp}, NULL, error) &&
             check_light(host->sim, cell, int3(0, 0, 0), 0, error);
    }
    return ok;
}

// The light is brought up to date after each one.
static bool all_then_none(const Host *host, Random *random, Error *error) {
    EntityId lamp = host->sim->state.last_entity;
    bool ok = true;
    Int3 cell = {0};
    BOX_EACH (spot, spots) {
        cell = random_cell_at(spot, random);
        ok = ok && place_lamp(host, cell, NULL, error) &&
             (lights_at(sim_lights(host->sim), cell) == rgbs_of(int3(15, 12, 9)) ||
              error_set(error, "a lamp is dark"));
    }
    while (ok && lamp++ < host->sim->state.last_entity)
        ok = submit_remove(host->sim, (Remove){lamp}, NULL, error) && sim_lights(host->sim);
    return ok && check_light(host->sim, cell, int3(0, 0, 0), 0, error);
}

static bool time_lamps(Trial *trial, bool (*run_round)(const Host *, Random *, Error *),
                       Error *error) {
    Host host;
    if (!bench_open_void(&host, error))
        return false;
    bool ok = bench_room(
        &host, (Cells){int3(0, 0, 0), int3(ROOM_SIDE - 1, ROOM_SIDE - 1, ROOM_SIDE - 1)}, error);
    sim_lights(host.sim);
    double start = os_seconds();
    for (int round = 0; ok && round < LAMP_ROUNDS; round++)
        ok = run_round(&host, &trial->random, error);
    trial->value = (os_seconds() - start) * 1e6 / (2 * LAMP_ROUNDS * cells_volume(spots));
    host_close(&host);
    return ok;
}

bool bench_light(Trial *trial, Error *error) {
    return time_lamps(trial, one_at_a_time, error);
}

bool bench_light_crowded(Trial *trial, Error *error) {
    return time_lamps(trial, all_then_none, error);
}

enum {
    LAND_CHUNKS = 6,
    LAND_SIDE = LAND_CHUNKS * CHUNK_SIDE,
    LAND_LAMP_SPACING = 12,
    MESH_ROUNDS = 60
};

// Smooth noise from 0 to 1, with hills about `span` blocks apart.
static double hills(Random seed, int32_t x, int32_t z, int32_t span) {
    double height = 0;
    for (int corner = 0; corner < 4; corner++) {
        int32_t column = x / span + corner % 2, row = z / span + corner / 2;
        double u = 1 - fabs((double)x / span - column), v = 1 - fabs((double)z / span - row);
        Random random = seed + random_mix(int3_key(int3(column, 0, row)).low + (uint64_t)span);
        height += random_real(&random) * u * u * (3 - 2 * u) * v * v * (3 - 2 * v);
    }
    return height;
}

// Rough hills of two kinds of block, lit all over, so that few faces can merge.
static bool build_land(const Host *host, Random seed, Error *error) {
    Cells columns = {int3(0, 0, 0), int3(LAND_SIDE - 1, 0, LAND_SIDE - 1)};
    CellValue rock = (CellValue)bench_name(host, KIND_BLOCK, "hull"),
              soil = (CellValue)bench_name(host, KIND_BLOCK, "porous");
    bool ok = true;
    grid_fill(host->sim->grid, PLANE_BLOCK, (Cells){int3(0, -CHUNK_SIDE, 0), columns.max}, rock);
    BOX_EACH (column, columns) {
        Int3 top = column;
        top.y =
            (int32_t)(3 + 18 * hills(seed, top.x, top.z, 24) + 5 * hills(seed, top.x, top.z, 7));
        grid_fill(host->sim->grid, PLANE_BLOCK, (Cells){column, top}, rock);
        grid_set(host->sim->grid, PLANE_BLOCK, top, soil);
        if (top.x % LAND_LAMP_SPACING == 0 && top.z % LAND_LAMP_SPACING == 0)
            ok = ok && place_lamp(host, int3_step(top, FACE_TOP), NULL, error);
    }
    return ok;
}

// Every column has one face looking up, and none has one looking down.
static bool check_mesh(const Quads *quads, Error *error) {
    int areas[FACE_COUNT] = {0};
    VEC_EACH (quad, quads)
        areas[quad->face] += quad->width * quad->height;
    return (areas[FACE_TOP] == LAYER_CELLS && !areas[FACE_BOTTOM]) ||
           error_set(error, "wrong result: %d faces look up", areas[FACE_TOP]);
}

bool bench_mesh(Trial *trial, Error *error) {
    Host host;
    if (!bench_open_void(&host, error))
        return false;
    bool ok = build_land(&host, random_next(&trial->random), error);
    const Lights *lights = sim_lights(host.sim);
    Mesher *mesher = mesher_create(CHUNK_SIDE);
    Quads quads = {0};
    Cells inner = {int3(1, 0, 1), int3(LAND_CHUNKS - 2, 0, LAND_CHUNKS - 2)};
    double seconds = 0, quad_count = 0, meshes = MESH_ROUNDS * cells_volume(inner);
    for (int round = 0; round < MESH_ROUNDS; round++) {
        BOX_EACH (at, inner) {
            double start = os_seconds();
            mesher_run(mesher, lights, at, INT32_MAX, &quads);
            seconds += os_seconds() - start;
            quad_count += (double)quads.count;
            ok = ok && check_mesh(&quads, error);
        }
    }
    trial->value = seconds * 1e6 / meshes;
    buffer_print(&trial->note, "%.0f quads a chunk, %.0f ns a quad", quad_count / meshes,
                 seconds * 1e9 / quad_count);
    VEC_FREE(&quads);
    mesher_destroy(mesher);
    host_close(&host);
    return ok;
}
