// Makes a Tiled map into ours: layers are heights, tiles are blocks and objects are entities.
#include "base/os.h"
#include "import/tiled_steps.h"

enum { CELL_LIMIT = 64000000 };

bool tiled_reach(Import *import, Int3 cell, Error *error) {
    import->bounds = cells_union(import->bounds, (Cells){cell, cell});
    Int3 span = int3_sub(import->bounds.max, import->bounds.min);
    return MAX(span.x, span.z) < MAP_SIDE_LIMIT ||
           error_set(error, "the map passes the limit of %d blocks a side", MAP_SIDE_LIMIT);
}

static bool is_hidden(const Json *json) {
    return json_object_object_get(json, "visible") && tiled_number(json, "visible") == 0;
}

static bool read_chunk(Import *import, const Json *layer, const Json *chunk, Frame frame,
                       Error *error) {
    int width = tiled_whole(chunk, "width"), height = tiled_whole(chunk, "height");
    if (MIN(width, height) < 1 || MAX(width, height) > MAP_SIDE_LIMIT)
        return error_set(error, "it is %dx%d; the limit is 1 to %d a side", width, height,
                         MAP_SIDE_LIMIT);
    size_t count = (size_t)width * (size_t)height;
    if ((import->declared += count) > CELL_LIMIT)
        return error_set(error, "the layers pass the limit of %d cells in all", CELL_LIMIT);
    uint32_t *ids = tiled_ids(layer, chunk, count, error);
    Int3 first = int3(tiled_to_cell(frame.x + tiled_whole(chunk, "x") + 0.5), import->height,
                      tiled_to_cell(frame.z + tiled_whole(chunk, "y") + 0.5));
    bool ok = ids;
    for (int i = 0; ok && i < width * height; i++) {
        import->cells += (ids[i] & ID_MASK) != 0;
        if (frame.hidden || !(ids[i] & ID_MASK))
            continue;
        Tile tile = {int3_add(first, int3(i % width, 0, i / width)), ids[i]};
        VEC_PUSH(&import->tiles, tile);
        ok = tiled_reach(import, tile.cell, error);
    }
    free(ids);
    return ok;
}

static bool read_layer(Import *import, const Json *layer, Frame frame, Error *error) {
    frame.x += tiled_number(layer, "offsetx") / tiled_whole(import->root, "tilewidth");
    frame.z += tiled_number(layer, "offsety") / tiled_whole(import->root, "tileheight");
    bool ok = true, named = layer != import->root;
    if (is_hidden(layer) || *tiled_text(layer, "image"))
        report_note(import->report, string_format("The %s layer \"%s\" was left out.",
                                                  is_hidden(layer) ? "hidden" : "image",
                                                  tiled_text(layer, "name")));
    frame.hidden |= is_hidden(layer);
    size_t tiles = import->tiles.count;
    const Json *item;
    if (json_object_object_get(layer, "data") || tiled_item(layer, "tiles", 0))
        ok = read_chunk(import, layer, layer, frame, error);
    for (size_t i = 0; ok && (item = tiled_item(layer, "chunks", i)); i++)
        ok = read_chunk(import, layer, item, frame, error);
    import->height += import->tiles.count > tiles;
    for (size_t i = 0; ok && (item = tiled_item(layer, "objects", i)); i++)
        ok = (++import->objects <= PLACEMENT_LIMIT ||
              error_set(error, "it passes the limit of %d objects", PLACEMENT_LIMIT)) &&
             (frame.hidden || tiled_read_object(import, item, frame, error));
    for (size_t i = 0; ok && (item = tiled_item(layer, "layers", i)); i++)
        ok = read_layer(import, item, frame, error);
    return ok || (named && error_prefix(error, "layer \"%s\": ", tiled_text(layer, "name")));
}

static bool lay_tiles(Import *import, Map *map, Int3 origin, Error *error) {
    Table blocks = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < import->tiles.count; i++) {
        Tile tile = import->tiles.items[i];
        CellValue block = (CellValue)table_number(&blocks, key_of(tile.id));
        if (!block) {
            char *name = tiled_name_tile(import, tile.id, error);
            ok = name && grid_intern(map->grid, PLANE_BLOCK, slice_of(name), &block, error);
            table_set_number(&blocks, key_of(tile.id), MAX(block, 1));
            free(name);
        }
        if (!import->pack)
            grid_set(map->grid, PLANE_BLOCK, int3_sub(tile.cell, origin), block);
    }
    table_free(&blocks);
    return ok;
}

static Map *convert(Import *import, Error *error) {
    const Json *root = import->root;
    const char *orientation = tiled_text(root, "orientation");
    bool ok = (*orientation &&
               MIN(tiled_whole(root, "tilewidth"), tiled_whole(root, "tileheight")) > 0) ||
              error_set(error, "not a Tiled map: it needs an orientation and a tile size");
    ok = ok &&
         (strcmp(orientation, "orthogonal") == 0 ||
          error_set(error, "it is %s, and only orthogonal maps are square grids", orientation));
    if (tiled_number(root, "infinite") == 0)
        ok = ok && tiled_reach(import, int3(0, 0, 0), error) &&
             tiled_reach(import,
                         int3(tiled_whole(root, "width") - 1, 0, tiled_whole(root, "height") - 1),
                         error);
    ok = ok && tiled_read_tilesets(import, error) && read_layer(import, root, (Frame){0}, error) &&
         (import->bounds.min.x <= import->bounds.max.x || error_set(error, "it is empty"));
    if (!ok)
        return NULL;
    Int3 origin = int3(import->bounds.min.x, 0, import->bounds.min.z),
         last = int3_sub(import->bounds.max, origin);
    Map *map = map_create(import->content,
                          int3(last.x + 1, import->height + STATION_HEIGHT - 1, last.z + 1), error);
    if (!map || !lay_tiles(import, map, origin, error)) {
        map_destroy(map);
        return NULL;
    }
    if (!import->pack)
        tiled_place_objects(import, map, origin);
    else
        tiled_draft_properties(import);
    report_count(import->report, "cells", import->cells);
    report_count(import->report, "objects", import->objects);
    if (import->unused)
        report_note(
            import->report,
            string_format("%zu properties fitted no field, and were left out.", import->unused));
    return map;
}

static Map *tiled_import(const Content *content, const char *path, Draft *pack, Json *report,
                         Error *error) {
    Names stems = {0};
    Import import = {.content = content,
                     .pack = pack,
                     .report = report,
                     .path = path,
                     .stem = draft_fresh_name(&stems, draft_stem(path), "map"),
                     .bounds = cells_none()};
    const File *file = tiled_open_file(&import, "", path, false, error);
    import.root = file ? file->json : NULL;
    Map *map = file ? convert(&import, error) : NULL;
    if (file && !map)
        error_prepend(error, "%s: ", path);
    VEC_EACH (each, &import.files) {
        free(each->path);
        free(each->image.pixels);
        json_object_put(each->json);
    }
    VEC_EACH (placement, &import.placements)
        json_object_put(placement->overrides);
    VEC_FREE(&import.files);
    VEC_FREE(&import.tilesets);
    VEC_FREE(&import.tiles);
    VEC_FREE(&import.placements);
    names_free(&import.paths);
    names_free(&import.properties);
    names_free(&stems);
    return map;
}

// A .json may as well be an import table.
static bool tiled_is_named(const char *path) {
    Buffer text = {0};
    bool is_map = text_ends_with(path, ".json") && os_read_file(path, &text, &(Error){""}) &&
                  (strstr(text.items, "\"layers\"") || strstr(text.items, "\"tilewidth\""));
    VEC_FREE(&text);
    return is_map;
}

const Format tiled_format = {{".tmx", ".tmj"}, tiled_is_named, .read_map = tiled_import};
