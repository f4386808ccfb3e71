#include "render/sheets.h"

Pixel pixels_average(const Pixel *corner, size_t stride) {
    const Pixel four[] = {corner[0], corner[1], corner[stride], corner[stride + 1]};
    unsigned r = 0, g = 0, b = 0, a = 0;
    for (size_t i = 0; i < COUNT_OF(four); i++) {
        r += (unsigned)four[i].r * four[i].a;
        g += (unsigned)four[i].g * four[i].a;
        b += (unsigned)four[i].b * four[i].a;
        a += four[i].a;
    }
    if (!a)
        return (Pixel){0};
    return (Pixel){(uint8_t)(r / a), (uint8_t)(g / a), (uint8_t)(b / a), (uint8_t)((a + 3) / 4)};
}

static void add_levels(Pixel *sheet, size_t side) {
    size_t width = 2 * side;
    for (int level = 1; level < SHEET_LEVELS; level++, sheet += side, side /= 2)
        for (size_t y = 0; y < side / 2; y++)
            for (size_t x = 0; x < side / 2; x++)
                sheet[y * width + side + x] = pixels_average(&sheet[2 * (y * width + x)], width);
}

GLuint sheets_upload(const Content *content) {
    enum { CELLS = SHEET_CELLS_ACROSS * SHEET_CELLS_ACROSS };
    size_t side = SHEET_CELLS_ACROSS * SPRITE_SIDE,
           sheets = (content->cells.count + CELLS - 1) / CELLS;
    // The sheets lie one below the other, so a row of cells follows from its number alone.
    size_t width = 2 * side;
    Pixel *pixels = NEW_ARRAY(Pixel, width * side * sheets);
    for (size_t cell = 0; cell < content->cells.count; cell++) {
        Pixel *corner =
            pixels + (cell / SHEET_CELLS_ACROSS * width + cell % SHEET_CELLS_ACROSS) * SPRITE_SIDE;
        for (size_t y = 0; y < SPRITE_SIDE; y++)
            memcpy(corner + y * width, &content->cells.items[cell].pixels[y * SPRITE_SIDE],
                   SPRITE_SIDE * sizeof(Pixel));
    }
    for (size_t sheet = 0; sheet < sheets; sheet++)
        add_levels(pixels + sheet * width * side, side);
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, (GLsizei)width, (GLsizei)side, (GLsizei)sheets,
                 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 0);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    free(pixels);
    return texture;
}
