#include "base/workers.h"
#include "content/loading.h"

#include <ctype.h>

typedef struct {
    NameId sprite;
    int64_t number; // -1 if the file's name has none
    const PackFile *file;
} Sheet;
typedef VEC(Sheet) Sheets;

struct SpriteLoad {
    Content *content;
    Sheets sheets;
    Strings mistakes;
    Workers *workers;
};

static Sheet sheet_of(Names *names, const PackFile *file, Slice name) {
    size_t digits = 0;
    while (isdigit((unsigned char)name.bytes[name.size - digits - 1]))
        digits++;
    Sheet sheet = {.number = -1, .file = file};
    if (digits && name.bytes[name.size - digits - 1] == '_') {
        name.size -= digits + 1;
        sheet.number = strtoll(name.bytes + name.size + 1, NULL, 10);
    }
    sheet.sprite = names_add(names, name);
    return sheet;
}

static int compare_sheets(const void *first, const void *second) {
    const Sheet *a = first, *b = second;
    if (a->sprite != b->sprite)
        return a->sprite < b->sprite ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

static bool cut_cells(Content *content, const Image *image, Sprite *sprite, Error *error) {
    uint32_t frames = (uint32_t)image->width / SPRITE_SIDE;
    uint32_t views = (uint32_t)image->height / SPRITE_SIDE;
    if (image->width % SPRITE_SIDE || image->height % SPRITE_SIDE ||
        (views != 1 && views != VIEW_COUNT))
        return error_set(error, "is %dx%d; a sprite is a multiple of 32 wide, and 32 or 128 high",
                         image->width, image->height);
    if (sprite->frames && sprite->views != views)
        return error_set(error, "is not as high as the frames before it");
    if (content->cells.count + (size_t)frames * views > SPRITE_CELL_LIMIT)
        return error_set(error, "the packs hold more than %d pictures", SPRITE_CELL_LIMIT);
    if (!sprite->frames)
        *sprite = (Sprite){.first = (uint32_t)content->cells.count, .views = views};
    sprite->frames += frames;
    VEC_RESERVE(&content->cells, (size_t)frames * views);
    for (size_t i = 0; i < (size_t)frames * views; i++) {
        SpriteCell *cell = &content->cells.items[content->cells.count++];
        const Pixel *corner =
            image->pixels + (i % views * (size_t)image->width + i / views) * SPRITE_SIDE;
        for (size_t y = 0; y < SPRITE_SIDE; y++)
            memcpy(&cell->pixels[y * SPRITE_SIDE], corner + y * (size_t)image->width,
                   SPRITE_SIDE * sizeof(Pixel));
    }
    return true;
}

static bool load_sheet(Content *content, const Sheet *sheet, const Sheet *before, Error *error) {
    if (before && before->sprite == sheet->sprite &&
        (before->number < 0 || before->number == sheet->number))
        return error_set(error, "would be the same sprite as %s", before->file->origin);
    Image image;
    bool ok = image_decode(buffer_slice(&sheet->file->bytes), &image, error) &&
              cut_cells(content, &image, &content->sprites[sheet->sprite], error);
    free(image.pixels);
    return ok;
}

static void load_sheets(void *context, size_t index, int worker) {
    (void)index, (void)worker;
    SpriteLoad *load = context;
    Error error;
    VEC_EACH (sheet, &load->sheets)
        if (!load_sheet(load->content, sheet, sheet == load->sheets.items ? NULL : sheet - 1,
                        &error))
            mistakes_add(&load->mistakes, sheet->file, &error);
}

SpriteLoad *sprites_begin(Content *content) {
    Names *names = &content->names[KIND_SPRITE];
    SpriteLoad *load = NEW(SpriteLoad);
    *load = (SpriteLoad){content, .workers = workers_create(1)};
    VEC_EACH (file, &content->files) {
        Slice name = pack_file_asset(file, "sprites");
        if (name.size)
            VEC_PUSH(&load->sheets, sheet_of(names, file, name));
    }
    VEC_SORT(&load->sheets, compare_sheets);
    content->sprites = NEW_ARRAY(Sprite, names_count(names));

    // Sprite 0 is plain white, so that a tint alone can be drawn.
    content->sprites[0] = (Sprite){.frames = 1, .views = 1};
    VEC_RESERVE(&content->cells, 1);
    memset(&content->cells.items[content->cells.count++], 0xff, sizeof(SpriteCell));
    workers_start(load->workers, load_sheets, load, 1);
    return load;
}

void sprites_finish(SpriteLoad *load, Strings *mistakes) {
    workers_wait(load->workers);
    workers_destroy(load->workers);
    VEC_EACH (mistake, &load->mistakes)
        VEC_PUSH(mistakes, *mistake);
    VEC_FREE(&load->mistakes);
    VEC_FREE(&load->sheets);
    free(load);
}
