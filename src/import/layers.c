// Colour-coded PNG images, one for each height.
#include "import/layers.h"

#include "import/formats.h"

#include "base/os.h"

static bool unlisted(Pixel pixel, Int3 cell, Error *error) {
    char *value = pixel.a == UINT8_MAX ? string_format("#%02x%02x%02x (%d,%d,%d)", pixel.r, pixel.g,
                                                       pixel.b, pixel.r, pixel.g, pixel.b)
                                       : string_format("#%02x%02x%02x%02x (%d,%d,%d with alpha %d)",
                                                       pixel.r, pixel.g, pixel.b, pixel.a, pixel.r,
                                                       pixel.g, pixel.b, pixel.a);
    error_write(error, "pixel %d,%d has the colour %s, which no colour table lists", cell.x, cell.z,
                value);
    free(value);
    return false;
}

static bool add_pixel(Map *map, const ColorRule *rule, Int3 cell, Error *error) {
    if (rule->block) {
        grid_set(map->grid, PLANE_BLOCK, cell, (CellValue)rule->block);
        grid_set(map->grid, PLANE_SPRITE + FACE_TOP, cell, (CellValue)rule->tiles);
    }
    if (rule->entity)
        VEC_PUSH(&map->placements, (Placement){rule->entity, cell, rule->yaw, NULL});
    return map->placements.count <= PLACEMENT_LIMIT ||
           error_set(error, "the layers place more than the limit of %d entities", PLACEMENT_LIMIT);
}

static bool add_layer(Map *map, const ImportTables *tables, const Image *image, int y,
                      const char *first_file, Error *error) {
    if (image->width != map->size.x || image->height != map->size.z)
        return error_set(error, "it is %dx%d, but %s is %dx%d; layers must be of one size",
                         image->width, image->height, first_file, map->size.x, map->size.z);
    const Pixel *pixel = image->pixels;
    Cells cells = {int3(0, y, 0), int3(image->width - 1, y, image->height - 1)};
    BOX_EACH (cell, cells) {
        const ColorRule *rule = tables_color(tables, *pixel);
        if (!rule)
            return unlisted(*pixel, cell, error);
        if (!add_pixel(map, rule, cell, error))
            return false;
        pixel++;
    }
    return true;
}

// A floor alone is a map too, so there is always room to stand on it.
static Map *create_map(const Content *content, const Image *image, size_t layers, Error *error) {
    if ((double)image->width * image->height * (double)layers > IMAGE_PIXEL_LIMIT) {
        error_write(error, "%zu layers of %dx%d pass the limit of %d pixels in all", layers,
                    image->width, image->height, IMAGE_PIXEL_LIMIT);
        return NULL;
    }
    return map_create(content, int3(image->width, MAX((int)layers, STATION_HEIGHT), image->height),
                      error);
}

Map *layers_import(const Content *content, const ImportTables *tables, const Strings *files,
                   Json *report, Error *error) {
    Map *map = NULL;
    for (size_t y = 0; y < files->count; y++) {
        Image image;
        bool ok = image_read(files->items[y], &image, error);
        if (ok) {
            map = map ? map : create_map(content, &image, files->count, error);
            ok = (map && add_layer(map, tables, &image, (int)y, files->items[0], error)) ||
                 error_prefix(error, "%s: ", files->items[y]);
        }
        free(image.pixels);
        if (!ok) {
            map_destroy(map);
            return NULL;
        }
    }
    if (map && report)
        json_object_object_add(report, "size",
                               json_int3(int3(map->size.x, map->size.z, (int)files->count)));
    return map;
}

static bool count_colors(const char *file, Table *numbers, LayerColors *colors, Error *error) {
    Image image;
    bool ok = image_read(file, &image, error);
    for (size_t i = 0; ok && i < (size_t)image.width * (size_t)image.height; i++) {
        Pixel color = image.pixels[i].a ? image.pixels[i] : (Pixel){0};
        Key key = {(uint64_t)color.r << 16 | (uint64_t)color.g << 8 | color.b, color.a};
        if (!table_find(numbers, key)) {
            VEC_PUSH(colors, (LayerColor){.color = color});
            table_set_number(numbers, key, colors->count);
        }
        colors->items[table_number(numbers, key) - 1].pixels++;
        ok = colors->count <= LAYER_COLOR_LIMIT ||
             error_set(error, "%s: the layers have more than the limit of %d colours", file,
                       LAYER_COLOR_LIMIT);
    }
    free(image.pixels);
    return ok;
}

static int compare_colors(const void *first, const void *second) {
    const LayerColor *a = first, *b = second;
    if (a->listed != b->listed)
        return a->listed - b->listed;
    if (a->pixels != b->pixels)
        return a->pixels > b->pixels ? -1 : 1;
    return memcmp(&a->color, &b->color, sizeof a->color);
}

bool layers_list_colors(const Content *content, const Strings *files, LayerColors *colors,
                        Error *error) {
    ImportTables tables = {0};
    Table numbers = {0};
    Buffer text = {0};
    bool ok = tables_add_packs(&tables, content, error);
    VEC_EACH (file, files) {
        if (text_ends_with(*file, ".png"))
            ok = ok && count_colors(*file, &numbers, colors, error);
        else if (text_ends_with(*file, ".json"))
            ok = ok && os_read_file(*file, &text, error) &&
                 tables_add(&tables, content, *file, buffer_slice(&text), error);
    }
    VEC_EACH (color, colors) {
        const ColorRule *rule = tables_color(&tables, color->color);
        color->listed = rule != NULL;
        color->rule = rule ? *rule : (ColorRule){0};
    }
    VEC_SORT(colors, compare_colors);
    VEC_FREE(&text);
    table_free(&numbers);
    tables_free(&tables);
    return ok;
}
