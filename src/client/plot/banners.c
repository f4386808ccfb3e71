#include "client/plot/banners.h"

#include "rules/plots/announcements.h"

enum { WAITING_LIMIT = 6 };
#define BANNER_WIDTH 600.0F
// Under the warning about bad air.
#define BANNER_TOP 146.0F
#define BANNER_PADDING 12.0F
#define SIGN_SIDE 44.0F
#define FADE_SECONDS 0.3
// It stays for as long as it takes to read; for half of that when another is waiting.
#define LEAST_SECONDS 4.0
#define LETTERS_PER_SECOND 22.0
#define COLOR_ALERT ((Pixel){255, 112, 92, 255})

typedef struct {
    Module module;
    Announcement waiting[WAITING_LIMIT];
    size_t count;
    double shown; // seconds for which the first has been on the screen
} Banners;

static void drop_first(Banners *banners) {
    memmove(banners->waiting, banners->waiting + 1, --banners->count * sizeof *banners->waiting);
    banners->shown = 0;
}

static void hear(Module *self, const Playhouse *house, const FieldTable *type,
                 const void *details) {
    Banners *banners = (Banners *)self;
    if (type != &announcement_fields)
        return;
    const Announcement *news = details;
    if (banners->count == WAITING_LIMIT)
        drop_first(banners);
    banners->waiting[banners->count++] = *news;
    display_cue(house->display,
                content_name(house->connection->sim->content, KIND_SOUND, news->sound));
    VEC_PUSH(&house->connection->heard,
             (HeardLine){.kind = LINE_NOTICE,
                         .text = string_format("%s: %s", news->title.bytes, news->text.bytes)});
}

static Pixel faded(Pixel color, double share) {
    color.a = (uint8_t)(color.a * share);
    return color;
}

// A triangle for an alert, and a diamond for a notice.
static void draw_sign(Canvas *canvas, Rect rect, bool grave, Pixel color) {
    float left = rect.x, right = rect.x + rect.width, middle = rect.x + rect.width / 2;
    float top = rect.y, bottom = rect.y + rect.height,
          waist = grave ? bottom - 3 : top + SIGN_SIDE / 2;
    canvas_quad(
        canvas,
        (Point[]){{middle, top}, {right, waist}, {left, waist}, {middle, grave ? waist : bottom}},
        color);
    Pixel ink = {14, 20, 33, color.a};
    canvas_box(canvas, (Rect){middle - 2.5F, top + (grave ? 14.0F : 19.0F), 5, 14}, ink);
    canvas_box(canvas, (Rect){middle - 2.5F, top + (grave ? 32.0F : 11.0F), 5, 5}, ink);
}

static float text_height(Canvas *canvas, const char *text, float width) {
    float height = 0;
    for (Slice rest = slice_of(text); rest.size; canvas_take_line(canvas, FONT_TEXT, &rest, width))
        height += canvas_line_height(FONT_TEXT);
    return height;
}

static void draw_banner(Ui *ui, const Announcement *news, double opacity, double left) {
    float width = MIN(BANNER_WIDTH, ui->screen.width - 2 * BANNER_PADDING);
    float indent = SIGN_SIDE + 2 * BANNER_PADDING + 4, room = width - indent - BANNER_PADDING;
    float heading = canvas_line_height(FONT_TITLE) + 2;
    float body = text_height(ui->canvas, news->text.bytes, room);
    Rect rect = {(ui->screen.width - width) / 2, BANNER_TOP, width,
                 heading + body + 2 * BANNER_PADDING};
    Pixel color = faded(news->grave ? COLOR_ALERT : COLOR_ACCENT, opacity);
    canvas_box(ui->canvas, rect, faded(COLOR_PANEL, opacity * 0.92));
    canvas_frame(ui->canvas, rect, 1.5F, color);
    canvas_box(ui->canvas, (Rect){rect.x, rect.y + rect.height - 4, width * (float)left, 4}, color);
    draw_sign(ui->canvas,
              (Rect){rect.x + BANNER_PADDING + 2, rect.y + (rect.height - SIGN_SIDE) / 2, SIGN_SIDE,
                     SIGN_SIDE},
              news->grave, color);
    float x = rect.x + indent, y = rect.y + BANNER_PADDING - 2;
    ui_paragraph(ui, (Rect){x, y, room, heading}, news->title.bytes,
                 (TextStyle){FONT_TITLE, color, 0});
    ui_paragraph(ui, (Rect){x, y + heading, room, body + 1}, news->text.bytes,
                 (TextStyle){FONT_TEXT, faded(COLOR_TEXT, opacity), 0});
}

// Its time runs only while it is drawn, so none is missed behind a panel.
static void draw(Module *self, const Playhouse *house) {
    Banners *banners = (Banners *)self;
    if (!banners->count)
        return;
    const Announcement *news = banners->waiting;
    double seconds = LEAST_SECONDS + (double)strlen(news->text.bytes) / LETTERS_PER_SECOND;
    banners->shown += house->seconds * (banners->count > 1 ? 2 : 1);
    double left = seconds - banners->shown;
    if (left <= 0)
        drop_first(banners);
    else
        draw_banner(&house->display->ui, news, fmin(fmin(banners->shown, left) / FADE_SECONDS, 1),
                    left / seconds);
}

Module *banners_create(void) {
    Banners *banners = NEW(Banners);
    banners->module = (Module){.hear = hear, .draw = draw};
    return &banners->module;
}
