#include "client/voice/voice.h"

#include "rules/speech/speech.h"

#include <stdio.h>

// A bubble stays for the first, and for the second with each character.
#define LEAST_SECONDS 3.5
#define SECONDS_PER_CHARACTER 0.05
#define FADE_SECONDS 0.3
#define WIDEST 300.0F
#define PADDING 8.0F
#define TAIL 8.0F
#define RIM 2.0F
// Over the head, leaving room for a name.
#define CLEARANCE 34.0F
enum { BUBBLE_LIMIT = 16, ROW_LIMIT = 4 };

typedef struct {
    EntityId speaker;
    double ends;
    Text text;
} Bubble;

typedef struct {
    Module module;
    Bubble items[BUBBLE_LIMIT];
} Bubbles;

// The speaker's own, or else the one that would end soonest.
static Bubble *room_for(Bubbles *bubbles, EntityId speaker) {
    Bubble *oldest = bubbles->items;
    for (Bubble *each = bubbles->items; each < bubbles->items + BUBBLE_LIMIT; each++) {
        if (each->speaker == speaker)
            return each;
        oldest = each->ends < oldest->ends ? each : oldest;
    }
    return oldest;
}

static void keep(Bubble *bubble, const Spoken *spoken, double now) {
    Slice rest = spoken->text;
    while (rest.size && spoken->text.size - rest.size < sizeof(Text) - 8)
        text_take_character(&rest);
    Slice shown = {spoken->text.bytes, spoken->text.size - rest.size};
    bubble->speaker = spoken->speaker;
    bubble->ends = now + LEAST_SECONDS + SECONDS_PER_CHARACTER * (double)text_length(shown);
    snprintf(bubble->text.bytes, sizeof bubble->text.bytes, "%.*s", SLICE_PRINT(shown));
}

static void hear(Module *self, const Playhouse *house, const FieldTable *type,
                 const void *details) {
    if (type != &spoken_fields)
        return;
    const Spoken *spoken = details;
    if (spoken->manner == MANNER_RADIO || spoken->manner == MANNER_ANNOUNCED)
        display_cue(house->display,
                    spoken->manner == MANNER_RADIO ? "voice/radio" : "voice/announce");
    if (spoken->speaker && spoken->speaker != house->connection->self)
        keep(room_for((Bubbles *)self, spoken->speaker), spoken, house->connection->now);
}

static void draw_shape(Canvas *canvas, Rect rect, float root, float tail, Pixel color) {
    float bottom = rect.y + rect.height;
    canvas_box(canvas, (Rect){rect.x + 3, rect.y, rect.width - 6, 3}, color);
    canvas_box(canvas, rect_inset(rect, 0, 3), color);
    canvas_box(canvas, (Rect){rect.x + 3, bottom - 3, rect.width - 6, 3}, color);
    canvas_quad(canvas,
                (Point[]){{root - tail, bottom},
                          {root + tail, bottom},
                          {root, bottom + tail},
                          {root, bottom + tail}},
                color);
}

static void draw_bubble(Ui *ui, const char *text, Point tip, double opacity) {
    Slice rest = slice_of(text), rows[ROW_LIMIT];
    size_t count = 0;
    float width = 3 * TAIL, line = canvas_line_height(FONT_TEXT);
    for (; rest.size && count < ROW_LIMIT; count++) {
        rows[count] =
            count + 1 < ROW_LIMIT || canvas_text_width(ui->canvas, FONT_TEXT, rest) <= WIDEST
                ? canvas_take_line(ui->canvas, FONT_TEXT, &rest, WIDEST)
                : slice_of("…");
        width = MAX(width, canvas_text_width(ui->canvas, FONT_TEXT, rows[count]));
    }
    Rect rect = {0, 0, width + 2 * PADDING, (float)count * line + PADDING};
    rect.x = CLAMP(tip.x - rect.width / 2, 0, ui->screen.width - rect.width);
    rect.y = MAX(tip.y - TAIL - rect.height, 0);
    float root = CLAMP(tip.x, rect.x + 2 * TAIL, rect.x + rect.width - 2 * TAIL);
    draw_shape(ui->canvas, rect_inset(rect, -RIM, -RIM), root, TAIL + 1,
               (Pixel){232, 238, 245, (uint8_t)(255 * opacity)});
    draw_shape(ui->canvas, rect, root, TAIL, (Pixel){20, 27, 42, (uint8_t)(255 * opacity)});
    for (size_t i = 0; i < count; i++)
        canvas_text(ui->canvas, rect.x + rect.width / 2, rect.y + PADDING / 2 + (float)i * line,
                    rows[i],
                    (TextStyle){FONT_TEXT, {244, 247, 250, (uint8_t)(255 * opacity)}, 0.5F});
}

static void draw(Module *self, const Playhouse *house) {
    const Bubbles *bubbles = (const Bubbles *)self;
    const Connection *connection = house->connection;
    const Sim *sim = connection->sim;
    Ui *ui = &house->display->ui;
    for (const Bubble *each = bubbles->items; each < bubbles->items + BUBBLE_LIMIT; each++) {
        EntityRef speaker = sim_find(sim, each->speaker);
        if (each->ends <= connection->now || !speaker.slot || connection->shut_in)
            continue;
        Vec3 head = voice_pose(connection, speaker).position;
        head.y += sim->kind->person_size.y;
        float x = 0, y = 0, scale = canvas_scale(ui->canvas);
        if (view_may_see(house->view, (Box){head, head}) &&
            camera_project(&house->view->scene.camera, head, &x, &y))
            draw_bubble(ui, each->text.bytes, (Point){x / scale, y / scale - CLEARANCE},
                        MIN((each->ends - connection->now) / FADE_SECONDS, 1));
    }
}

Module *bubbles_create(void) {
    Bubbles *bubbles = NEW(Bubbles);
    bubbles->module = (Module){.hear = hear, .draw = draw};
    return &bubbles->module;
}
