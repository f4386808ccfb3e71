// A grid's copies of its land: made when they are first read, and forgotten when nobody is near.
#include "world/land.h"

enum { SURVEY_SIDE = 4 };

void grid_set_land(Grid *grid, Land *land) {
    Cells pinned = grid->pinned;
    grid->pinned = cells_none();
    grid_trim(grid, NULL, 0, 0);
    grid->pinned = pinned;
    land_release(grid->land);
    free(grid->surveys);
    grid->land = land;
    grid->surveys = NEW_ARRAY(LandSurvey, SURVEY_SIDE * SURVEY_SIDE);
    grid->has_liquid = true;
}

const LandSurvey *grid_survey(const Grid *grid, Int3 at) {
    LandSurvey *survey =
        &grid->surveys[(at.z & (SURVEY_SIDE - 1)) * SURVEY_SIDE + (at.x & (SURVEY_SIDE - 1))];
    Int3 origin = chunk_origin(at);
    if (!survey->stride || survey->x != origin.x || survey->z != origin.z)
        land_survey(grid->land, origin.x, origin.z, 1, survey);
    return survey;
}

// A copy is no part of what the grid is, so making one does not count as changing it.
const Chunk *grid_load(const Grid *grid, Int3 at) {
    Chunk *chunk = land_generate(grid->land, grid_survey(grid, at), at);
    grid_adopt((Grid *)grid, chunk);
    return chunk;
}

void grid_trim(Grid *grid, const Int3 *chunks, size_t count, int32_t reach) {
    VEC(Int3) unwanted = {0};
    TABLE_EACH (entry, &grid->chunks) {
        const Chunk *chunk = entry->pointer;
        bool wanted = chunk->touched || cells_contain(grid->pinned, chunk->at);
        for (size_t i = 0; !wanted && i < count; i++)
            wanted = cells_contain(cells_around(chunks[i], reach), chunk->at);
        if (!wanted)
            VEC_PUSH(&unwanted, chunk->at);
    }
    VEC_EACH (at, &unwanted)
        grid_drop(grid, *at);
    VEC_FREE(&unwanted);
}
