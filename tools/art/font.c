#include "font.h"

#include <string.h>

void font_add_glyph(Font *font, Words *words) {
    Glyph *glyph = &font->glyphs[(unsigned char)*words_take(words)];
    for (int row = 0; row < GLYPH_HEIGHT; row++)
        words_take_name(words, glyph->rows[row]);
}

static int glyph_width(const Glyph *glyph) {
    return (int)strlen(glyph->rows[0]);
}

void font_draw(const Font *font, Canvas *canvas, int x, int y, Ink ink, Words *words) {
    const char *text = words_take(words);
    int width = 0;
    for (const char *letter = text; *letter; letter++) {
        int advance = glyph_width(&font->glyphs[(unsigned char)*letter]);
        if (!advance)
            line_fail(words->line, "no glyph for the first letter of", letter);
        width += advance + 1;
    }
    x -= width / 2;
    for (const char *letter = text; *letter; letter++) {
        const Glyph *glyph = &font->glyphs[(unsigned char)*letter];
        for (int row = 0; row < GLYPH_HEIGHT; row++)
            for (int column = 0; glyph->rows[row][column]; column++)
                if (glyph->rows[row][column] == '#')
                    canvas_plot(canvas, x + column, y + row, ink);
        x += glyph_width(glyph) + 1;
    }
}
