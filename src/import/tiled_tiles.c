// Opens the files that a Tiled map names, and makes its tiles into sprites and blocks.
#include "base/os.h"
#include "import/dmi.h"
#include "import/tiled_steps.h"

#define FLIP_ACROSS 0x80000000U
#define FLIP_DOWN 0x40000000U
#define FLIP_DIAGONAL 0x20000000U

enum { TILE_LIMIT = 16384, TILESET_LIMIT = 1024 };

const File *tiled_open_file(Import *import, const char *from, const char *name, bool image,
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

bool tiled_read_tilesets(Import *import, Error *error) {
    const Json *json;
    for (size_t i = 0; (json = tiled_item(import->root, "tilesets", i)); i++) {
        if (i == TILESET_LIMIT)
            return error_set(error, "it passes the limit of %d tilesets", TILESET_LIMIT);
        const char *source = tiled_text(json, "source");
        const File *file =
            *source ? tiled_open_file(import, import->path, source, false, error) : NULL;
        if (*source && !file)
            return false;
        VEC_PUSH(&import->tilesets,
                 (Tileset){file ? file->json : json, file ? file->path : import->path,
                           (uint32_t)tiled_whole(json, "firstgid")});
    }
    return true;
}

static bool cut_tile(const Json *set, const Image *image, uint32_t number, Picture *picture) {
    int width = tiled_whole(set, "tilewidth"), height = tiled_whole(set, "tileheight"),
        margin = tiled_whole(set, "margin"), spacing = tiled_whole(set, "spacing");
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
        owner ? tiled_open_file(import, set->path, tiled_text(owner, "image"), true, error) : NULL;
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

char *tiled_name_tile(Import *import, uint32_t id, Error *error) {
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
