// Makes a .vox into a map of coloured blocks, or into a model.
#include "base/os.h"
#include "import/art.h"
#include "import/vox.h"

#include <stdio.h>

#define VOXELS_TO_BLOCK 16.0

static bool read_voxels(const char *path, Voxels *voxels, Error *error) {
    Buffer bytes = {0};
    bool ok = os_read_file(path, &bytes, error) &&
              (vox_parse(buffer_slice(&bytes), voxels, error) || error_prefix(error, "%s: ", path));
    VEC_FREE(&bytes);
    return ok;
}

// Blocks are named after their colours, so that the packs of two maps agree.
static bool add_block(Map *map, Draft *pack, Pixel color, CellValue *value, Error *error) {
    char name[32];
    snprintf(name, sizeof name, "voxels/%02x%02x%02x", color.r, color.g, color.b);
    if (pack) {
        Pixel pixels[SPRITE_SIDE * SPRITE_SIDE];
        for (size_t i = 0; i < COUNT_OF(pixels); i++)
            pixels[i] = (Pixel){color.r, color.g, color.b, UINT8_MAX};
        import_add_block(pack, name, &(Image){SPRITE_SIDE, SPRITE_SIDE, pixels});
    }
    return grid_intern(map->grid, PLANE_BLOCK, slice_of(name), value, error);
}

static Map *vox_import_map(const Content *content, const char *path, Draft *pack, Json *report,
                           Error *error) {
    Voxels voxels;
    if (!read_voxels(path, &voxels, error))
        return NULL;
    Map *map = map_create(
        content,
        int3(voxels.size.x, MIN(voxels.size.y + STATION_HEIGHT - 1, MAP_SIDE_LIMIT), voxels.size.z),
        error);
    CellValue blocks[VOX_COLORS] = {0};
    bool ok = map;
    Cells cells = {.max = int3_sub(voxels.size, int3(1, 1, 1))};
    BOX_EACH (cell, cells) {
        uint8_t color = voxels.cells[vox_index(voxels.size, cell)];
        ok = ok && (!color || blocks[color] ||
                    add_block(map, pack, voxels.palette[color], &blocks[color], error));
        if (ok && color && !pack)
            grid_set(map->grid, PLANE_BLOCK, cell, blocks[color]);
    }
    report_count(report, "blocks", voxels.filled);
    free(voxels.cells);
    if (!ok)
        map_destroy(map);
    return ok ? map : NULL;
}

typedef struct {
    const Voxels *voxels;
    Axis axis; // that the faces look along
    int sign;
    uint8_t *drawn; // by cell: a bit for each direction whose face is in a quad
    uint8_t direction;
} Mesher;

// The colour of a face that is open and not yet drawn, or 0.
static uint8_t face_at(const Mesher *mesher, Int3 cell) {
    Int3 size = mesher->voxels->size;
    if (cell.x >= size.x || cell.y >= size.y || cell.z >= size.z)
        return 0;
    size_t index = vox_index(size, cell);
    if (!mesher->voxels->cells[index] || mesher->drawn[index] & mesher->direction)
        return 0;
    int next = cell.on[mesher->axis] += mesher->sign;
    bool covered =
        next >= 0 && next < size.on[mesher->axis] && mesher->voxels->cells[vox_index(size, cell)];
    return covered ? 0 : mesher->voxels->cells[index];
}

static bool grow(const Mesher *mesher, Cells *quad, Axis along, uint8_t color) {
    Cells edge = *quad;
    edge.min.on[along] = ++edge.max.on[along];
    BOX_EACH (cell, edge)
        if (face_at(mesher, cell) != color)
            return false;
    quad->max = edge.max;
    return true;
}

// It is turned half round, since theirs face south and ours north.
static void add_quad(const Mesher *mesher, Int3 first, uint8_t color, Model *model) {
    Axis axis = mesher->axis, u = (axis + 1) % AXIS_COUNT, v = (axis + 2) % AXIS_COUNT;
    Int3 size = mesher->voxels->size;
    Cells quad = {first, first};
    while (grow(mesher, &quad, u, color) || grow(mesher, &quad, v, color)) {
    }
    BOX_EACH (cell, quad)
        mesher->drawn[vox_index(size, cell)] |= mesher->direction;
    static const uint32_t corners[2][6] = {{0, 2, 1, 1, 2, 3}, {0, 1, 2, 1, 3, 2}};
    for (size_t i = 0; i < 6; i++)
        VEC_PUSH(&model->indices, (uint32_t)model->vertices.count + corners[mesher->sign > 0][i]);
    Pixel pixel = mesher->voxels->palette[color];
    for (int i = 0; i < 4; i++) {
        Int3 at = first;
        at.on[axis] += mesher->sign > 0;
        at.on[u] = i % 2 ? quad.max.on[u] + 1 : at.on[u];
        at.on[v] = i / 2 ? quad.max.on[v] + 1 : at.on[v];
        ModelVertex vertex = {
            .position = {(float)(size.x / 2.0 - at.x), (float)at.y, (float)(size.z / 2.0 - at.z)},
            .color = {pixel.r, pixel.g, pixel.b}};
        vertex.normal[axis] = (int8_t)(INT8_MAX * (axis == AXIS_Y ? mesher->sign : -mesher->sign));
        VEC_PUSH(&model->vertices, vertex);
    }
}

static void mesh(const Voxels *voxels, Model *model) {
    Cells cells = {.max = int3_sub(voxels->size, int3(1, 1, 1))};
    Mesher mesher = {.voxels = voxels, .drawn = NEW_ARRAY(uint8_t, (size_t)cells_volume(cells))};
    BOX_EACH (cell, cells) {
        for (int face = 0; voxels->cells[vox_index(voxels->size, cell)] && face < FACE_COUNT;
             face++) {
            mesher.axis = (Axis)(face / 2);
            mesher.sign = face % 2 ? 1 : -1;
            mesher.direction = (uint8_t)(1 << face);
            uint8_t color = face_at(&mesher, cell);
            if (color && model->vertices.count <= MODEL_VERTEX_LIMIT)
                add_quad(&mesher, cell, color, model);
        }
    }
    free(mesher.drawn);
    VEC_PUSH(&model->parts, (ModelPart){.triangles = (uint32_t)(model->indices.count / 3)});
    VEC_PUSH(&model->levels, 0);
}

static bool vox_import(const char *path, const char *stem, Draft *draft, Json *report,
                       Error *error) {
    Voxels voxels;
    if (!read_voxels(path, &voxels, error))
        return false;
    Model model = {0};
    mesh(&voxels, &model);
    bool ok =
        model.vertices.count <= MODEL_VERTEX_LIMIT ||
        error_set(error, "%s: as a model it passes the limit of %d vertices; import it to a .pmap",
                  path, MODEL_VERTEX_LIMIT);
    model_write(&model, draft_file(draft, DRAFT_REPLACE, "models/%s.pmodel", stem));
    art_add_model(draft, stem, 1 / VOXELS_TO_BLOCK, report);
    report_count(report, "blocks", voxels.filled);
    report_count(report, "triangles", model.indices.count / 3);
    report_count(report, "pieces", 1);
    model_free(&model);
    free(voxels.cells);
    return ok;
}

const Format vox_format = {{".vox"}, .read_map = vox_import_map, .read_art = vox_import};
