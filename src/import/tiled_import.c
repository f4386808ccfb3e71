// Makes a Tiled map into ours: layers are heights, tiles are blocks and objects are entities.
#include "base/os.h"
#include "import/art.h"
#include "import/dmi.h"
#include "import/tiled.h"

#define FLIP_ACROSS 0x80000000U
#define FLIP_DOWN 0x40000000U
#define FLIP_DIAGONAL 0x20000000U
#define ID_MASK 0x0fffffffU

enum {
    CELL_LIMIT = 64000000,
    TILE_LIMIT = 16384,
    TILESET_LIMIT = 1024,
    PROPERTY_LIMIT = 32,
    REACH = 1 << 24
};

// As many texts as a component holds.
enum { PART_PROPERTIES = RECORD_SIZE_LIMIT / sizeof(Text) };

typedef struct {
    char *path;
    Json *json;
    Image image;
} File;

typedef struct {
    const Json *json;
    const char *path; // of the file that it is in
    uint32_t first;
} Tileset;

typedef struct {
    Int3 cell;
    uint32_t id;
} Tile;

typedef struct {
    const Content *content;
    Draft *pack;
    Json *report, *root;
    const char *path, *stem;
    Names paths, properties;
    VEC(File) files; // by the numbers of their paths
    VEC(Tileset) tilesets;
    VEC(Tile) tiles;
    VEC(Placement) placements;
    Cells bounds;
    int height;
    size_t declared, cells, objects, pixels, unused;
} Import;

// Reads a file that another names, once. The result holds until the next call.
static const File *open_file(Import *import, const char *from, const char *name, bool image,
                             Error *error) {
    const char *slash = *name == '/' ? NULL : strrchr(from, '/');
    char *joined = string_format("%.*s%s", slash ? (int)(slash + 1 - from) : 0, from, name);
    File file = {.path = os_whole_path(joined)};
    free(joined);
    NameId id = 0;
    if (names_find(&import->paths, slice_of(file.path), &id)) {
        free(file.path);
        return &import->files.items[id];
    }
    Buffer text = {0};
    bool ok = os_file_size(file.path) || error_set(error, "%s: it is missing or empty", file.path);
    ok = ok && (image ? image_read(file.path, &file.image, error)
                      : os_read_file(file.path, &text, error) &&
                            ((file.json = tiled_parse(buffer_slice(&text), error)) ||
                             error_prefix(error, "%s: ", file.path)));
    VEC_FREE(&text);
    names_add(&import->paths, slice_of(file.path));
    VEC_PUSH(&import->files, file);
    import->pixels += (size_t)file.image.width * (size_t)file.image.height;
    ok = ok &&
         (import->pixels <= IMAGE_PIXEL_LIMIT ||
          error_set(error, "the images pass the limit of %d pixels in all", IMAGE_PIXEL_LIMIT));
    return ok ? &import->files.items[import->files.count - 1] : NULL;
}

static int whole(const Json *object, const char *key) {
    double number = tiled_number(object, key);
    return (int)CLAMP(number, -REACH, REACH);
}

static bool read_tilesets(Import *import, Error *error) {
    const Json *json;
    for (size_t i = 0; (json = tiled_item(import->root, "tilesets", i)); i++) {
        if (i == TILESET_LIMIT)
            return error_set(error, "it passes the limit of %d tilesets", TILESET_LIMIT);
        const char *source = tiled_text(json, "source");
        const File *file = *source ? open_file(import, import->path, source, false, error) : NULL;
        if (*source && !file)
            return false;
        VEC_PUSH(&import->tilesets,
                 (Tileset){file ? file->json : json, file ? file->path : import->path,
                           (uint32_t)whole(json, "firstgid")});
    }
    return true;
}

static bool cut_tile(const Json *set, const Image *image, uint32_t number, Picture *picture) {
    int width = whole(set, "tilewidth"), height = whole(set, "tileheight"),
        margin = whole(set, "margin"), spacing = whole(set, "spacing");
    if (MIN(width, height) < 1 || MIN(margin, spacing) < 0)
        return false;
    int64_t columns = (image->width - margin + spacing) / (width + spacing);
    if (columns < 1)
        return false;
    int64_t x = margin + number % columns * (width + spacing),
            y = margin + number / columns * (height + spacing);
    if (y + height > image->height)
        return false;
    *picture = (Picture){image->pixels + y * image->width + x, width, height, image->width};
    return true;
}

static bool find_picture(Import *import, const Tileset *set, uint32_t number, Picture *picture,
                         Error *error) {
    const Json *owner = set->json;
    for (size_t i = 0; owner && !*tiled_text(owner, "image"); i++) {
        const Json *tile = tiled_item(set->json, "tiles", i);
        owner = !tile || tiled_number(tile, "id") == number ? tile : owner;
    }
    const File *file =
        owner ? open_file(import, set->path, tiled_text(owner, "image"), true, error) : NULL;
    if (owner && !file)
        return false;
    if (file)
        *picture =
            (Picture){file->image.pixels, file->image.width, file->image.height, file->image.width};
    return (file && picture->corner &&
            (owner != set->json || cut_tile(owner, &file->image, number, picture))) ||
           error_set(error, "the tileset \"%s\" has no tile %u", tiled_text(set->json, "name"),
                     number);
}

// Fills a sprite's cell.
static bool draw_tile(Import *import, uint32_t id, Pixel *pixels, Error *error) {
    const Tileset *set = NULL;
    VEC_EACH (each, &import->tilesets)
        set = each->first <= (id & ID_MASK) && (!set || each->first > set->first) ? each : set;
    Picture picture = {0};
    if (!set)
        return error_set(error, "no tileset has the tile %u", id & ID_MASK);
    if (!find_picture(import, set, (id & ID_MASK) - set->first, &picture, error))
        return false;
    Pixel plain[SPRITE_SIDE * SPRITE_SIDE] = {0};
    picture_fit(picture, plain, SPRITE_SIDE);
    const char *key = tiled_text(set->json, "transparentcolor");
    long clear = *key ? strtol(key + (*key == '#'), NULL, 16) : -1;
    for (int i = 0; i < SPRITE_SIDE * SPRITE_SIDE; i++) {
        int x = i % SPRITE_SIDE, y = i / SPRITE_SIDE;
        x = id & FLIP_ACROSS ? SPRITE_SIDE - 1 - x : x;
        y = id & FLIP_DOWN ? SPRITE_SIDE - 1 - y : y;
        Pixel pixel = plain[id & FLIP_DIAGONAL ? x * SPRITE_SIDE + y : y * SPRITE_SIDE + x];
        pixels[i] = (pixel.r << 16 | pixel.g << 8 | pixel.b) == clear ? (Pixel){0} : pixel;
    }
    return true;
}

// Gives a tile's block and sprite their name, which the caller frees, and drafts them.
static char *name_tile(Import *import, uint32_t id, Error *error) {
    char *name =
        string_format("%s/tile%u%s%s%s", import->stem, id & ID_MASK, id & FLIP_ACROSS ? "h" : "",
                      id & FLIP_DOWN ? "v" : "", id & FLIP_DIAGONAL ? "d" : "");
    char *path = string_format("blocks/%s.json", name);
    Pixel pixels[SPRITE_SIDE * SPRITE_SIDE];
    bool needed = import->pack && !names_find(&import->pack->paths, slice_of(path), &(NameId){0});
    bool ok =
        !needed || ((import->pack->files.count / 2 < TILE_LIMIT ||
                     error_set(error, "it uses more than the limit of %d tiles", TILE_LIMIT)) &&
                    draw_tile(import, id, pixels, error));
    if (needed && ok)
        import_add_block(import->pack, name, &(Image){SPRITE_SIDE, SPRITE_SIDE, pixels});
    free(path);
    if (!ok)
        free(name);
    return ok ? name : NULL;
}

static bool reach(Import *import, Int3 cell, Error *error) {
    import->bounds = cells_union(import->bounds, (Cells){cell, cell});
    Int3 span = int3_sub(import->bounds.max, import->bounds.min);
    return MAX(span.x, span.z) < MAP_SIDE_LIMIT ||
           error_set(error, "the map passes the limit of %d blocks a side", MAP_SIDE_LIMIT);
}

// Where a layer or group is, in tiles, and whether it shows.
typedef struct {
    double x, z;
    bool hidden;
} Frame;

static bool is_hidden(const Json *json) {
    return json_object_object_get(json, "visible") && tiled_number(json, "visible") == 0;
}

static int to_cell(double tiles) {
    return (int)floor(CLAMP(tiles, -REACH, REACH));
}

static bool read_chunk(Import *import, const Json *layer, const Json *chunk, Frame frame,
                       Error *error) {
    int width = whole(chunk, "width"), height = whole(chunk, "height");
    if (MIN(width, height) < 1 || MAX(width, height) > MAP_SIDE_LIMIT)
        return error_set(error, "it is %dx%d; the limit is 1 to %d a side", width, height,
                         MAP_SIDE_LIMIT);
    size_t count = (size_t)width * (size_t)height;
    if ((import->declared += count) > CELL_LIMIT)
        return error_set(error, "the layers pass the limit of %d cells in all", CELL_LIMIT);
    uint32_t *ids = tiled_ids(layer, chunk, count, error);
    Int3 first = int3(to_cell(frame.x + whole(chunk, "x") + 0.5), import->height,
                      to_cell(frame.z + whole(chunk, "y") + 0.5));
    bool ok = ids;
    for (int i = 0; ok && i < width * height; i++) {
        import->cells += (ids[i] & ID_MASK) != 0;
        if (frame.hidden || !(ids[i] & ID_MASK))
            continue;
        Tile tile = {int3_add(first, int3(i % width, 0, i / width)), ids[i]};
        VEC_PUSH(&import->tiles, tile);
        ok = reach(import, tile.cell, error);
    }
    free(ids);
    return ok;
}

// Takes over `value`, and keeps it if the field can hold it.
static bool try_override(const Import *import, Placement *placement, const char *component,
                         const char *field, Json *value) {
    Json *trial = json_object_new_object();
    json_object_object_add(report_part(trial, component, json_type_object), field, value);
    Patch patch = {0};
    Error ignored;
    bool ok = patch_read(&patch, trial, &import->content->schema, import->content->names, &ignored);
    if (ok) {
        placement->overrides =
            placement->overrides ? placement->overrides : json_object_new_object();
        json_object_object_add(report_part(placement->overrides, component, json_type_object),
                               field, json_object_get(value));
    }
    patch_free(&patch);
    json_object_put(trial);
    return ok;
}

// XML has only text, and neither notation has lists, so text is read as JSON first.
static bool try_text(const Import *import, Placement *placement, const char *component,
                     const char *field, const char *text) {
    Json *value = json_tokener_parse(text);
    return (value && try_override(import, placement, component, field, value)) ||
           try_override(import, placement, component, field, json_object_new_string(text));
}

// A property is COMPONENT.FIELD, or a field that its archetype has, or else one of the map's own.
static bool apply_property(Import *import, Placement *placement, const char *name,
                           const char *text) {
    const char *dot = strchr(name, '.');
    char *component = string_format("%.*s", dot ? (int)(dot - name) : 0, name);
    bool done = dot && try_text(import, placement, component, dot + 1, text);
    free(component);
    VEC_EACH (part, &import->content->archetypes[placement->archetype].components) {
        const FieldTable *table = import->content->schema.components[part->component];
        done = done || (fields_find(table, slice_of(name)) &&
                        try_text(import, placement, table->name, name, text));
    }
    if (done)
        return true;
    Names own = {0};
    const char *field = draft_fresh_name(&own, slice_of(name), "unnamed");
    if (names_count(&import->properties) < PROPERTY_LIMIT)
        names_add(&import->properties, slice_of(field));
    for (int part = 1; !done && part <= PROPERTY_LIMIT / PART_PROPERTIES; part++) {
        component = string_format("tiled_%s_%d", import->stem, part);
        done = try_override(import, placement, component, field, json_object_new_string(text));
        free(component);
    }
    names_free(&own);
    return done;
}

// A class that names no archetype gets one, which looks like the object's tile if it has one.
static bool choose_archetype(Import *import, const char *class, uint32_t id, NameId *archetype,
                             Error *error) {
    const Names *known = &import->content->names[KIND_ARCHETYPE];
    if (*class && names_find(known, slice_of(class), archetype))
        return true;
    char *tile = id & ID_MASK ? name_tile(import, id, error) : string_copy("");
    if (!tile)
        return false;
    Names own = {0};
    const char *title = draft_fresh_name(&own, slice_of(class), "object");
    char *name = string_format("imported/%s/%s", *tile ? tile : import->stem, title);
    if (import->pack) {
        Buffer *out = draft_file(import->pack, DRAFT_KEEP, "entities/%s.json", name);
        buffer_print(out, "{ \"title\": \"%s\", \"components\": { ", title);
        if (*tile)
            buffer_print(out, "\"look\": { \"sprite\": \"sprites/%s\" } ", tile);
        buffer_print(out, "} }\n");
    }
    bool ok = import->pack ||
              content_require(import->content, KIND_ARCHETYPE, slice_of(name), archetype, error);
    names_free(&own);
    free(name);
    free(tile);
    return ok;
}

static const Json *owner_of(const Json *object, const Json *template, const char *key) {
    return *tiled_text(object, key) ? object : template;
}

// A template numbers its tile by its own tileset, which the map has under another first number.
static uint32_t template_tile(Import *import, const File file, const Json *template) {
    const Json *own = json_object_object_get(file.json, "tileset");
    own = own ? own : tiled_item(file.json, "tilesets", 0);
    uint32_t id = (uint32_t)(int64_t)tiled_number(template, "gid");
    const File *source =
        id ? open_file(import, file.path, tiled_text(own, "source"), false, &(Error){""}) : NULL;
    VEC_EACH (set, &import->tilesets)
        if (source && set->json == source->json)
            return id - (uint32_t)whole(own, "firstgid") + set->first;
    return 0;
}

static bool read_object(Import *import, const Json *object, Frame frame, Error *error) {
    const Json *template = NULL, *property;
    uint32_t id = (uint32_t)(int64_t)tiled_number(object, "gid");
    if (*tiled_text(object, "template")) {
        const File *file =
            open_file(import, import->path, tiled_text(object, "template"), false, error);
        if (!file)
            return false;
        template = json_object_object_get(file->json, "object");
        template = template ? template : tiled_item(file->json, "objects", 0);
        id = id ? id : template_tile(import, *file, template);
    }
    const char *class = tiled_text(owner_of(object, template, "type"), "type");
    class = *class ? class : tiled_text(owner_of(object, template, "class"), "class");
    Placement placement = {
        .yaw = fmod(tiled_number(owner_of(object, template, "rotation"), "rotation"), 360)};
    if (!choose_archetype(import, class, id, &placement.archetype, error))
        return false;
    // It turns about its corner, which for a tile is the bottom one.
    double across = tiled_number(owner_of(object, template, "width"), "width") / 2,
           down = tiled_number(owner_of(object, template, "height"), "height") / (id ? -2 : 2);
    Vec3 middle = vec3_add(vec3_scale(yaw_direction(placement.yaw + 90), across),
                           vec3_scale(yaw_direction(placement.yaw), -down));
    placement.cell = int3(to_cell(frame.x + (tiled_number(object, "x") + middle.x) /
                                                whole(import->root, "tilewidth")),
                          MAX(import->height, 1),
                          to_cell(frame.z + (tiled_number(object, "y") + middle.z) /
                                                whole(import->root, "tileheight")));
    const char *name = tiled_text(owner_of(object, template, "name"), "name");
    import->unused +=
        *name && !try_override(import, &placement, "label", "name", json_object_new_string(name));
    for (int own = 0; own < 2; own++)
        for (size_t i = 0; (property = tiled_item(own ? object : template, "properties", i)); i++)
            import->unused += !apply_property(import, &placement, tiled_text(property, "name"),
                                              tiled_text(property, "value"));
    VEC_PUSH(&import->placements, placement);
    return reach(import, placement.cell, error);
}

static bool read_layer(Import *import, const Json *layer, Frame frame, Error *error) {
    frame.x += tiled_number(layer, "offsetx") / whole(import->root, "tilewidth");
    frame.z += tiled_number(layer, "offsety") / whole(import->root, "tileheight");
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
             (frame.hidden || read_object(import, item, frame, error));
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
            char *name = name_tile(import, tile.id, error);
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

// An object comes down to the highest block under it.
static void place_objects(Import *import, Map *map, Int3 origin) {
    VEC_EACH (placement, &import->placements) {
        Int3 *cell = &placement->cell;
        *cell = int3_sub(*cell, origin);
        while (cell->y > 1 && !grid_get(map->grid, PLANE_BLOCK, int3_step(*cell, FACE_BOTTOM)))
            cell->y--;
        while (grid_get(map->grid, PLANE_BLOCK, *cell))
            cell->y++;
        VEC_PUSH(&map->placements, *placement);
    }
    import->placements.count = 0;
}

static void draft_properties(const Import *import) {
    uint32_t count = names_count(&import->properties);
    for (uint32_t first = 0; first < count; first += PART_PROPERTIES) {
        Buffer *out = draft_file(import->pack, DRAFT_REPLACE, "components/tiled_%s_%u.json",
                                 import->stem, first / PART_PROPERTIES + 1);
        for (uint32_t i = first; i < MIN(count, first + PART_PROPERTIES); i++)
            buffer_print(out,
                         "%s\n  \"%s\": { \"type\": \"text\", \"doc\": \"A property from Tiled\" }",
                         out->count ? "," : "{", names_text(&import->properties, i));
        buffer_print(out, "\n}\n");
    }
}

static Map *convert(Import *import, Error *error) {
    const Json *root = import->root;
    const char *orientation = tiled_text(root, "orientation");
    bool ok = (*orientation && MIN(whole(root, "tilewidth"), whole(root, "tileheight")) > 0) ||
              error_set(error, "not a Tiled map: it needs an orientation and a tile size");
    ok = ok &&
         (strcmp(orientation, "orthogonal") == 0 ||
          error_set(error, "it is %s, and only orthogonal maps are square grids", orientation));
    if (tiled_number(root, "infinite") == 0)
        ok = ok && reach(import, int3(0, 0, 0), error) &&
             reach(import, int3(whole(root, "width") - 1, 0, whole(root, "height") - 1), error);
    ok = ok && read_tilesets(import, error) && read_layer(import, root, (Frame){0}, error) &&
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
        place_objects(import, map, origin);
    else
        draft_properties(import);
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
    Import import = {
        .content = content,
        .pack = pack,
        .report = report,
        .path = path,
        .stem = draft_fresh_name(&stems, draft_stem(path), "map"),
        .bounds = {{{INT32_MAX, INT32_MAX, INT32_MAX}}, {{INT32_MIN, INT32_MIN, INT32_MIN}}}};
    const File *file = open_file(&import, "", path, false, error);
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
