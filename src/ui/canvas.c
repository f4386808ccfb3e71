#include "ui/canvas.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include <stb_rect_pack.h>

// In units.
enum { LEAST_WIDTH = 940, LEAST_HEIGHT = 640 };

static const struct {
    const char *file;
    float size;
} fonts[FONT_COUNT] = {
    [FONT_TEXT] = {"DejaVuSans.ttf", 15},       [FONT_BOLD] = {"DejaVuSans-Bold.ttf", 15},
    [FONT_SMALL] = {"DejaVuSans.ttf", 12},      [FONT_BANNER] = {"DejaVuSans-Bold.ttf", 58},
    [FONT_TITLE] = {"DejaVuSans-Bold.ttf", 26}, [FONT_MONO] = {"DejaVuSansMono.ttf", 14},
};

typedef struct {
    uint16_t u, v, width, height;
    int16_t left, top;
    float advance; // pixels
} Glyph;

struct Canvas {
    FT_Library library;
    FT_Face faces[FONT_COUNT];
    float scale;
    Table indices; // font and character -> index in glyphs + 1
    VEC(Glyph) glyphs;
    bool full;
    stbrp_context packer;
    stbrp_node nodes[OVERLAY_MASK_SIDE];
    uint8_t mask[OVERLAY_MASK_SIDE][OVERLAY_MASK_SIDE];
    Overlay overlay;
    Inset inset;
};

Canvas *canvas_create(Error *error) {
    Canvas *canvas = NEW(Canvas);
    canvas->overlay.mask = &canvas->mask[0][0];
    bool ok =
        FT_Init_FreeType(&canvas->library) == 0 || error_set(error, "FreeType would not start");
    for (Font font = 0; ok && font < FONT_COUNT; font++) {
        char *path = string_format("%s/%s", PERIGEE_FONT_DIR, fonts[font].file);
        ok = FT_New_Face(canvas->library, path, 0, &canvas->faces[font]) == 0 ||
             error_set(error, "%s cannot be read: install the DejaVu fonts", path);
        free(path);
    }
    if (ok)
        return canvas;
    canvas_destroy(canvas);
    return NULL;
}

void canvas_destroy(Canvas *canvas) {
    if (!canvas)
        return;
    FT_Done_FreeType(canvas->library);
    table_free(&canvas->indices);
    VEC_FREE(&canvas->glyphs);
    VEC_FREE(&canvas->overlay.shapes);
    VEC_FREE(&canvas->overlay.inverted);
    free(canvas);
}

// The first pixel of the mask is solid, for boxes.
static void forget_glyphs(Canvas *canvas) {
    table_clear(&canvas->indices);
    canvas->glyphs.count = 0;
    canvas->full = false;
    stbrp_init_target(&canvas->packer, OVERLAY_MASK_SIDE, OVERLAY_MASK_SIDE, canvas->nodes,
                      OVERLAY_MASK_SIDE);
    stbrp_pack_rects(&canvas->packer, &(stbrp_rect){.w = 1, .h = 1}, 1);
    canvas->mask[0][0] = 255;
    canvas->overlay.mask_version++;
    for (Font font = 0; font < FONT_COUNT; font++)
        FT_Set_Pixel_Sizes(canvas->faces[font], 0,
                           (FT_UInt)lroundf(fonts[font].size * canvas->scale));
}

Rect canvas_begin(Canvas *canvas, int width, int height) {
    // Small windows keep their text legible for as long as the largest screen still fits.
    float fits = MIN((float)width / LEAST_WIDTH, (float)height / LEAST_HEIGHT);
    float scale = CLAMP(MIN(MAX((float)height / 720, 0.9F), fits), 0.25F, 4.0F);
    if (scale != canvas->scale || canvas->full) {
        canvas->scale = scale;
        forget_glyphs(canvas);
    }
    canvas->overlay.shapes.count = canvas->overlay.inverted.count = 0;
    canvas->overlay.inset = NULL;
    return (Rect){0, 0, (float)width / scale, (float)height / scale};
}

const Overlay *canvas_overlay(const Canvas *canvas) {
    return &canvas->overlay;
}

float canvas_scale(const Canvas *canvas) {
    return canvas->scale;
}

static Glyph draw_glyph(Canvas *canvas, Font font, uint32_t character) {
    FT_Face face = canvas->faces[font];
    if (FT_Load_Char(face, character, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT) != 0)
        return (Glyph){0};
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    Glyph glyph = {.advance = roundf((float)face->glyph->advance.x / 64)};
    stbrp_rect spot = {.w = (stbrp_coord)bitmap->width, .h = (stbrp_coord)bitmap->rows};
    canvas->full |= !stbrp_pack_rects(&canvas->packer, &spot, 1);
    if (!spot.was_packed || !bitmap->buffer)
        return glyph;
    for (int y = 0; y < spot.h; y++)
        memcpy(&canvas->mask[spot.y + y][spot.x], bitmap->buffer + (ptrdiff_t)y * bitmap->pitch,
               bitmap->width);
    canvas->overlay.mask_version++;
    return (Glyph){(uint16_t)spot.x,
                   (uint16_t)spot.y,
                   (uint16_t)spot.w,
                   (uint16_t)spot.h,
                   (int16_t)face->glyph->bitmap_left,
                   (int16_t)face->glyph->bitmap_top,
                   glyph.advance};
}

static Glyph take_glyph(Canvas *canvas, Font font, Slice *text) {
    Key key = {text_take_character(text), font};
    if (!table_number(&canvas->indices, key)) {
        VEC_PUSH(&canvas->glyphs, draw_glyph(canvas, font, (uint32_t)key.low));
        table_set_number(&canvas->indices, key, canvas->glyphs.count);
    }
    return canvas->glyphs.items[table_number(&canvas->indices, key) - 1];
}

static void add_quad(OverlayVertices *vertices, Rect pixels, Glyph source, Pixel color,
                     uint16_t picture) {
    for (int i = 0; i < 4; i++)
        VEC_PUSH(vertices, (OverlayVertex){pixels.x + (i & 1 ? pixels.width : 0),
                                           pixels.y + (i & 2 ? pixels.height : 0),
                                           (uint16_t)(source.u + (i & 1 ? source.width : 0)),
                                           (uint16_t)(source.v + (i & 2 ? source.height : 0)),
                                           color, picture});
}

static Rect to_pixels(const Canvas *canvas, Rect rect) {
    float x = roundf(rect.x * canvas->scale), y = roundf(rect.y * canvas->scale);
    return (Rect){x, y, roundf((rect.x + rect.width) * canvas->scale) - x,
                  roundf((rect.y + rect.height) * canvas->scale) - y};
}

void canvas_box(Canvas *canvas, Rect rect, Pixel color) {
    add_quad(&canvas->overlay.shapes, to_pixels(canvas, rect), (Glyph){0}, color, 0);
}

void canvas_quad(Canvas *canvas, const Point corners[4], Pixel color) {
    for (int i = 0; i < 4; i++)
        VEC_PUSH(&canvas->overlay.shapes,
                 (OverlayVertex){corners[i].x * canvas->scale, corners[i].y * canvas->scale,
                                 .color = color});
}

void canvas_inset(Canvas *canvas, Rect rect, Inset inset) {
    Rect at = to_pixels(canvas, rect);
    inset.x = at.x;
    inset.y = at.y;
    inset.width = at.width;
    inset.height = at.height;
    canvas->inset = inset;
    canvas->overlay.inset = &canvas->inset;
}

void canvas_frame(Canvas *canvas, Rect rect, float thickness, Pixel color) {
    // In whole pixels, so that all four sides are as thick.
    Rect at = to_pixels(canvas, rect);
    float edge = fmaxf(roundf(thickness * canvas->scale), 1);
    const Rect sides[] = {{at.x, at.y, at.width, edge},
                          {at.x, at.y + at.height - edge, at.width, edge},
                          {at.x, at.y + edge, edge, at.height - 2 * edge},
                          {at.x + at.width - edge, at.y + edge, edge, at.height - 2 * edge}};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        add_quad(&canvas->overlay.shapes, sides[i], (Glyph){0}, color, 0);
}

static Glyph drawn_part(const SpriteCell *cell) {
    int left = SPRITE_SIDE, top = SPRITE_SIDE, right = 0, bottom = 0;
    for (int i = 0; i < SPRITE_SIDE * SPRITE_SIDE; i++) {
        if (!cell->pixels[i].a)
            continue;
        left = MIN(left, i % SPRITE_SIDE);
        right = MAX(right, i % SPRITE_SIDE + 1);
        top = MIN(top, i / SPRITE_SIDE);
        bottom = i / SPRITE_SIDE + 1;
    }
    return right ? (Glyph){.u = (uint16_t)left,
                           .v = (uint16_t)top,
                           .width = (uint16_t)(right - left),
                           .height = (uint16_t)(bottom - top)}
                 : (Glyph){.width = SPRITE_SIDE, .height = SPRITE_SIDE};
}

void canvas_picture(Canvas *canvas, Rect rect, const Content *content, uint16_t cell, Pixel tint) {
    Glyph part = drawn_part(&content->cells.items[cell]);
    Rect room = to_pixels(canvas, rect);
    float zoom = fmaxf(
              floorf(fminf(room.width / (float)part.width, room.height / (float)part.height)), 1),
          width = zoom * (float)part.width, height = zoom * (float)part.height;
    add_quad(&canvas->overlay.shapes,
             (Rect){roundf(room.x + (room.width - width) / 2),
                    roundf(room.y + (room.height - height) / 2), width, height},
             part, tint, (uint16_t)(cell + 1));
}

void canvas_invert(Canvas *canvas, Rect rect) {
    add_quad(&canvas->overlay.inverted, to_pixels(canvas, rect), (Glyph){0},
             (Pixel){255, 255, 255, 255}, 0);
}

float canvas_line_height(Font font) {
    return roundf(fonts[font].size * 1.35F);
}

float canvas_text_width(Canvas *canvas, Font font, Slice text) {
    float width = 0;
    while (text.size)
        width += take_glyph(canvas, font, &text).advance;
    return width / canvas->scale;
}

float canvas_text(Canvas *canvas, float x, float y, Slice text, TextStyle style) {
    float width = canvas_text_width(canvas, style.font, text);
    Rect pen = to_pixels(canvas, (Rect){x - width * style.align, y + fonts[style.font].size, 0, 0});
    while (text.size) {
        Glyph glyph = take_glyph(canvas, style.font, &text);
        if (glyph.width)
            add_quad(&canvas->overlay.shapes,
                     (Rect){pen.x + (float)glyph.left, pen.y - (float)glyph.top, glyph.width,
                            glyph.height},
                     glyph, style.color, 0);
        pen.x += glyph.advance;
    }
    return width;
}

Slice canvas_take_line(Canvas *canvas, Font font, Slice *text, float width) {
    Slice start = *text, after_space = {0};
    for (float used = 0; text->size;) {
        Slice before = *text;
        used += take_glyph(canvas, font, text).advance / canvas->scale;
        if (before.bytes[0] == ' ') {
            after_space = *text;
        } else if (used > width && before.size != start.size) {
            *text = after_space.size ? after_space : before;
            break;
        }
    }
    return (Slice){start.bytes, start.size - text->size};
}
