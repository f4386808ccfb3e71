// A survey gives most of it. Where that is not the whole truth, because of overhangs, structures or
// edits, the chunks are generated and looked at.
#include "render/relief.h"

// Overhangs are looked at up to this level; and a hole is followed this many chunks down.
enum { OVERHANG_LEVELS = 2, STACK_DEPTH = 2, STACK_LIMIT = 64 };
// How far a building is drawn into the ground, which may be drawn lower than it is.
enum { FOOTING = 3 };

Chunk *chunk_copy_blocks(const Chunk *chunk) {
    Chunk *copy = chunk_create(chunk->at, chunk->layers[0]);
    for (int y = 0; y < CHUNK_SIDE; y++)
        copy->layers[y] = chunk->layers[y]->shared ? chunk->layers[y]
                                                   : memory_copy(chunk->layers[y], sizeof(Layer));
    return copy;
}

// The chunks of one column, which are made as they are needed.
typedef struct {
    const Land *land;
    const Chunks *edited;
    LandSurvey survey;
    Int3 bottom;
    const Chunk *chunks[STACK_LIMIT];
    Chunks made;
} Stack;

static const Layer *stack_layer(Stack *stack, int32_t y) {
    int index = CLAMP((y >> CHUNK_BITS) - stack->bottom.y, 0, STACK_LIMIT - 1);
    if (!stack->chunks[index]) {
        Int3 at = int3_add(stack->bottom, int3(0, index, 0));
        VEC_EACH (chunk, stack->edited)
            if (int3_equal((*chunk)->at, at))
                stack->chunks[index] = *chunk;
        if (!stack->chunks[index]) {
            VEC_PUSH(&stack->made, land_generate(stack->land, &stack->survey, at));
            stack->chunks[index] = stack->made.items[stack->made.count - 1];
        }
    }
    return stack->chunks[index]->layers[y & CHUNK_MASK];
}

static bool stack_opaque(Stack *stack, int x, int32_t y, int z) {
    return stack_layer(stack, y)->opaque[z] >> x & 1;
}

static int32_t stack_ground(Stack *stack, int x, int z) {
    int index = z * CHUNK_SIDE + x;
    int32_t y = stack->survey.ground[index] + (int32_t)(stack->survey.rough[index] + 0.99F);
    while (y > chunk_origin(stack->bottom).y + 1 && !stack_opaque(stack, x, y - 1, z))
        y--;
    return y;
}

// The first blocks above an open cell, if their shade could reach it.
static Overhang overhang_above(Stack *stack, int x, int32_t y, int z) {
    int32_t end = y + CHUNK_SIDE;
    while (y < end && !stack_opaque(stack, x, y, z))
        y++;
    int32_t bottom = y;
    while (y < end && stack_opaque(stack, x, y, z))
        y++;
    return y > bottom ? (Overhang){(int16_t)bottom, (int16_t)y} : (Overhang){0};
}

static void sample_stack(Relief *relief, Stack *stack, bool built_on) {
    int stride = 1 << relief->at.y;
    Int3 corner = int3_sub(chunk_origin(stack->bottom), tile_origin(relief->at));
    int32_t end = chunk_origin(stack->bottom).y + STACK_LIMIT * CHUNK_SIDE;
    for (int z = stride / 2; z < CHUNK_SIDE; z += stride) {
        for (int x = stride / 2; x < CHUNK_SIDE; x += stride) {
            int index = relief_index(relief, corner.x + x, corner.z + z);
            int32_t y = stack_ground(stack, x, z);
            relief->ground[index] = (int16_t)y;
            relief->top[index] = stack_layer(stack, y - 1)->blocks.at[z][x];
            if (!(stack_layer(stack, y)->liquid[z] >> x & 1))
                relief->water[index] = (int16_t)y;
            while (y < end && stack_opaque(stack, x, y, z))
                y++;
            relief->solid[index] = (int16_t)MAX(y, relief->water[index]);
            if (built_on && relief->at.y <= SHADY_LEVEL)
                relief->overhangs[index] = overhang_above(stack, x, y, z);
            relief->overhung |= relief->overhangs[index].top > relief->overhangs[index].bottom;
        }
    }
}

// Keeps what is solid from `bases` up.
static void add_built(const Chunk *chunk, const int32_t *bases, Chunks *built) {
    Chunk *copy = chunk_copy_blocks(chunk);
    uint32_t any = 0;
    for (int y = 0; y < CHUNK_SIDE; y++) {
        Layer *layer = copy->layers[y];
        if (layer->shared && !layer->drawn[0])
            continue;
        if (layer->shared)
            (layer = copy->layers[y] = memory_copy(layer, sizeof *layer))->shared = false;
        for (int z = 0; z < CHUNK_SIDE; z++) {
            uint32_t above = 0;
            for (int x = 0; x < CHUNK_SIDE; x++)
                above |= (uint32_t)(chunk_origin(chunk->at).y + y >= bases[z * CHUNK_SIDE + x])
                         << x;
            any |= layer->opaque[z] = layer->drawn[z] &= layer->solid[z] & above;
        }
    }
    if (any)
        VEC_PUSH(built, copy);
    else
        chunk_free(copy);
}

static void gather_built(Stack *stack, Chunks *built) {
    int32_t bases[LAYER_CELLS], ceiling = land_ceiling(stack->land, &stack->survey);
    for (int i = 0; i < LAYER_CELLS; i++) {
        int32_t ground = stack_ground(stack, i % CHUNK_SIDE, i / CHUNK_SIDE);
        bases[i] = ground - FOOTING * stack_opaque(stack, i % CHUNK_SIDE, ground, i / CHUNK_SIDE);
    }
    int32_t y = stack->survey.lowest & ~CHUNK_MASK;
    for (; y < ceiling && (y >> CHUNK_BITS) - stack->bottom.y < STACK_LIMIT; y += CHUNK_SIDE) {
        stack_layer(stack, y);
        add_built(stack->chunks[(y >> CHUNK_BITS) - stack->bottom.y], bases, built);
    }
    VEC_EACH (chunk, stack->edited) {
        Int3 at = (*chunk)->at;
        if (at.x == stack->bottom.x && at.z == stack->bottom.z && chunk_origin(at).y >= y)
            add_built(*chunk, bases, built);
    }
}

static void look_closer(Relief *relief, const Land *land, Int3 column, const Chunks *edited,
                        bool built_on, Chunks *built) {
    Stack *stack = NEW(Stack);
    stack->land = land;
    stack->edited = edited;
    land_survey(land, chunk_origin(column).x, chunk_origin(column).z, 1, &stack->survey);
    stack->bottom = int3(column.x, (stack->survey.lowest >> CHUNK_BITS) - STACK_DEPTH, column.z);
    sample_stack(relief, stack, built_on);
    if (built && built_on)
        gather_built(stack, built);
    VEC_EACH (chunk, &stack->made)
        chunk_free(*chunk);
    VEC_FREE(&stack->made);
    free(stack);
}

static bool is_built_on(Int3 column, const LandBoxes *boxes, const Chunks *edited) {
    VEC_EACH (box, boxes)
        if (cells_contain(cells_shift(*box, CHUNK_BITS),
                          int3(column.x, box->min.y >> CHUNK_BITS, column.z)))
            return true;
    VEC_EACH (chunk, edited)
        if ((*chunk)->at.x == column.x && (*chunk)->at.z == column.z)
            return true;
    return false;
}

static bool has_overhangs(const Relief *relief, const LandSurvey *survey, Int3 column) {
    Int3 corner = int3_sub(chunk_origin(column), tile_origin(relief->at));
    bool rough = false;
    for (int z = 0; relief->at.y <= OVERHANG_LEVELS && z < CHUNK_SIDE; z += survey->stride)
        for (int x = 0; x < CHUNK_SIDE; x += survey->stride)
            rough |= survey->rough[relief_index(relief, corner.x + x, corner.z + z)] > 0;
    return rough;
}

// Far off, steps are taller as well as wider. Rounding up leaves no tree in the air.
static void copy_survey(Relief *relief, const LandSurvey *survey) {
    int32_t step = MAX(survey->stride / 4, 1);
    for (int i = 0; i < LAYER_CELLS; i++) {
        int32_t ground = survey->ground[i], water = survey->water[i];
        relief->ground[i] = (int16_t)(ground > water ? (ground + step - 1) & -step : ground);
        relief->water[i] = (int16_t)water;
        relief->solid[i] = (int16_t)relief_surface(relief, i);
        relief->top[i] = survey->top[i];
        relief->soil[i] = survey->soil[i];
        relief->climate[i] = (Climate){survey->temperature[i], survey->moisture[i]};
    }
}

void relief_make(Relief *relief, const Land *land, Int3 at, const Chunks *edited, Chunks *built) {
    Int3 origin = tile_origin(at);
    int32_t stride = 1 << at.y;
    LandSurvey *survey = NEW(LandSurvey);
    land_survey(land, origin.x + stride / 2, origin.z + stride / 2, stride, survey);
    relief->at = at;
    relief->lowest = survey->lowest;
    relief->ceiling = land_ceiling(land, survey);
    copy_survey(relief, survey);
    if (at.y <= SHADY_LEVEL)
        land_things(land, survey, &relief->things);

    Cells area = {origin, int3_add(origin, int3(tile_side(at) - 1, 0, tile_side(at) - 1))},
          columns = cells_shift(area, CHUNK_BITS);
    LandBoxes boxes = {0};
    land_structures(land, area, &boxes);
    BOX_EACH (column, columns) {
        bool built_on = is_built_on(column, &boxes, edited);
        if (built_on || has_overhangs(relief, survey, column))
            look_closer(relief, land, column, edited, built_on, built);
    }
    relief->highest = INT32_MIN;
    for (int i = 0; i < LAYER_CELLS; i++)
        relief->highest = MAX(relief->highest, relief->solid[i]);
    VEC_FREE(&boxes);
    free(survey);
}
