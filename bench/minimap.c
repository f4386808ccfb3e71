// minimap: its mesh, each time that a walker on the planet has gone far enough to need a new one.
#include "bench.h"

#include "client/minimap.h"
#include "client/outlines.h"
#include "world/land.h"

enum { WALKS = 12, BUILDS = 40, BLOCKS_APART = 4, START_SPREAD = 1500 };

// Every column in the disc has a top, or nearly: a shaft may go deeper than the model does.
static bool check_model(const InsetModel *model, Error *error) {
    const InsetVertices *tops = &model->faces[FACE_TOP];
    double area = 0;
    for (const InsetVertex *quad = tops->items; quad < tops->items + tops->count; quad += 4)
        area += abs((quad[3].position[AXIS_X] - quad->position[AXIS_X]) *
                    (quad[3].position[AXIS_Z] - quad->position[AXIS_Z]));
    area /= INSET_STEPS * INSET_STEPS;
    return area > 2.0 * model->radius * model->radius ||
           error_set(error, "wrong result: the model covers %.0f columns", area);
}

static Vec3 surface_at(const Grid *grid, Int3 cell) {
    const LandSurvey *survey = grid_survey(grid, int3_shift(cell, CHUNK_BITS));
    int at = (cell.z & CHUNK_MASK) * CHUNK_SIDE + (cell.x & CHUNK_MASK);
    cell.y = MAX(survey->ground[at], survey->water[at]);
    return cell_foot(cell);
}

static bool walk(Trial *trial, Sim *sim, Error *error) {
    Diorama *diorama = diorama_create(sim->grid, outlines_create(sim));
    Swatches swatches = swatches_make(sim->content);
    InsetModel model = {0};
    double seconds = 0, quads = 0;
    bool ok = true;
    for (int round = 0; round < WALKS; round++) {
        Int3 cell = int3(random_between(&trial->random, -START_SPREAD, START_SPREAD), 0,
                         random_between(&trial->random, -START_SPREAD, START_SPREAD));
        // The first of each walk is an arrival, which generates all of its land at once.
        for (int build = 0; ok && build <= BUILDS; build++, cell.x += BLOCKS_APART) {
            DioramaFrame frame = minimap_frame(sim, surface_at(sim->grid, cell), false);
            double start = os_seconds();
            diorama_follow(diorama);
            diorama_prepare(diorama, frame);
            diorama_build(diorama, &swatches, &(Inlays){0}, &model);
            seconds += build ? os_seconds() - start : 0;
            for (Face face = 0; build && face < FACE_COUNT; face++)
                quads += (double)model.faces[face].count / 4;
            ok = check_model(&model, error);
        }
    }
    trial->value = seconds * 1e3 / (WALKS * BUILDS);
    buffer_print(&trial->note, "%.0f quads, %d blocks across, with the new land that it needs",
                 quads / (WALKS * BUILDS), 2 * model.radius);
    diorama_free_model(&model);
    swatches_free(&swatches);
    diorama_destroy(diorama);
    return ok;
}

bool bench_minimap(Trial *trial, Error *error) {
    Options options = *trial->options;
    options.world = "planet";
    options.map = NULL;
    Host host;
    if (!host_open(&host, &options, NULL, 0, error))
        return false;
    bool ok = walk(trial, host.sim, error);
    host_close(&host);
    return ok;
}
