#include "client/learning/coach.h"

#include "client/hud.h"
#include "client/learning/wording.h"
#include "client/looks.h"
#include "client/map_marks.h"
#include "content/lesson.h"
#include "rules/learning/learning.h"

#include <stdio.h>

#define BUTTON_WIDTH 200.0F
#define CARD_WIDTH 400.0F
#define CARD_PADDING 14.0F
// Below the warnings, and what the shift shows.
#define CARD_TOP 108.0F
// Below the minimap, where it goes to make way for the list of actions.
#define CARD_ASIDE_TOP 236.0F
#define OFFER_SECONDS 40.0
// For how long a new lesson is pointed out.
#define FRESH_SECONDS 2.5
// In blocks.
#define ARROW_SIDE 0.5
#define ARROW_LIFT 0.04
#define PIN_SIDE 0.25
#define PIN_LEAD 0.6
// The most that the pin measures, as a share of its distance.
#define PIN_SHARE 0.16

typedef struct {
    Module module;
    MapMarks marks;
    Buffer words;
    NameId lesson; // as of the last frame
    double lesson_seconds, offer_seconds;
} Coach;

static Coaching coaching_of(const Playhouse *house) {
    const Coaching *coaching = connection_brief(house->connection, &coaching_fields, 0);
    return coaching ? *coaching : (Coaching){0};
}

static bool is_offered(const Playhouse *house) {
    return coaching_of(house).offered && house->display->preferences.settings.tutorial;
}

static void stop_offering(Display *display) {
    Preferences *preferences = &display->preferences;
    if (!preferences->settings.tutorial)
        return;
    preferences->settings.tutorial = false;
    preferences->changed = true;
    preferences_save(preferences);
}

static Text progress_of(const Content *content, NameId lesson) {
    Text text;
    snprintf(text.bytes, sizeof text.bytes, "Tutorial: %d of %u", lesson_number(content, lesson),
             names_count(&content->names[KIND_LESSON]) - 1);
    return text;
}

static bool study_button(const Playhouse *house, Rect *row, const char *label, StudyKind what) {
    if (!ui_button(&house->display->ui, cut_left(row, BUTTON_WIDTH, ROW_GAP), label))
        return false;
    REQUEST(house->connection, Study, study, .what = what);
    return true;
}

bool coach_run_bar(const Playhouse *house, Rect row, bool first_frame) {
    Ui *ui = &house->display->ui;
    if (first_frame && is_offered(house))
        ui->focus = ui->widgets.count;
    const Content *content = house->connection->sim->content;
    NameId lesson = coaching_of(house).lesson;
    bool chosen = study_button(house, &row, lesson ? "Skip this step" : "Begin the tutorial",
                               lesson ? STUDY_SKIP : STUDY_BEGIN);
    if (lesson) {
        chosen |= study_button(house, &row, "End the tutorial", STUDY_STOP);
    } else if (is_offered(house) &&
               ui_button(ui, cut_left(&row, BUTTON_WIDTH, ROW_GAP), "No, thanks")) {
        stop_offering(house->display);
        chosen = true;
    }
    ui_label(ui, rect_inset(row, ROW_GAP, 0),
             lesson ? progress_of(content, lesson).bytes
                    : "A first shift on the station, in about ten minutes",
             (TextStyle){FONT_TEXT, COLOR_DIM, 0});
    return chosen;
}

typedef struct {
    const char *corner, *title, *text, *foot;
    double share; // of the lessons that are behind
    bool fresh;
} Placard;

static void draw_card(Coach *coach, const Playhouse *house, Placard card) {
    Display *display = house->display;
    Ui *ui = &display->ui;
    KeyLabels keys = wording_keys(display);
    float width = CARD_WIDTH - 2 * CARD_PADDING, line = canvas_line_height(FONT_TEXT), height = 0;
    coach->words.count = 0;
    wording_put_keys(&coach->words, card.text, &keys);
    for (Slice rest = buffer_slice(&coach->words); rest.size; height += line)
        canvas_take_line(ui->canvas, FONT_TEXT, &rest, width);
    Rect rect = {ui->screen.width - HUD_MARGIN - CARD_WIDTH, CARD_TOP, CARD_WIDTH,
                 height + 2 * line + 2 * CARD_PADDING + 8};
    if (house->offering)
        rect = (Rect){HUD_MARGIN, CARD_ASIDE_TOP, rect.width, rect.height};
    canvas_box(ui->canvas, rect, COLOR_PANEL);
    canvas_frame(ui->canvas, rect, card.fresh ? 3 : 1, card.fresh ? COLOR_GOOD : COLOR_SLOT);
    canvas_box(ui->canvas, (Rect){rect.x, rect.y, rect.width * (float)card.share, 3}, COLOR_ACCENT);
    Rect inside = rect_inset(rect, CARD_PADDING, CARD_PADDING - 2),
         head = cut_top(&inside, line, 6);
    ui_label(ui, head, card.title, (TextStyle){FONT_BOLD, COLOR_ACCENT, 0});
    ui_label(ui, head, card.corner, (TextStyle){FONT_SMALL, COLOR_DIM, 1});
    ui_paragraph(ui, cut_top(&inside, height + 1, 4), coach->words.items,
                 (TextStyle){FONT_TEXT, COLOR_TEXT, 0});
    coach->words.count = 0;
    wording_put_keys(&coach->words, card.foot, &keys);
    ui_label(ui, inside, coach->words.items, (TextStyle){FONT_SMALL, COLOR_DIM, 0});
}

// Out of view, however near it is, it says which way to turn.
static void draw_pointer(Coach *coach, const Playhouse *house, const Mark *mark) {
    Ui *ui = &house->display->ui;
    const Camera *camera = &house->view->scene.camera;
    Point at;
    coach->marks.taken.count = 0;
    bool ahead = vec3_dot(vec3_sub(mark->position, camera->eye), yaw_direction(camera->yaw)) > 0;
    if (ahead && camera_project(camera, mark->position, &at.x, &at.y) && at.x >= 0 &&
        at.x <= (float)camera->width) {
        if (at.y <= (float)camera->height)
            map_marks_draw_pointer(&coach->marks, ui, camera, mark);
        else
            ui_plate(ui, ui->screen.width / 2, ui->screen.height * 0.7F, "▼  Look down",
                     (TextStyle){FONT_BOLD, COLOR_ACCENT, 0.5F});
        return;
    }
    bool right = vec3_dot(vec3_sub(mark->position, camera->eye), camera_axes(camera).right) > 0;
    char words[sizeof(Text) + 16];
    snprintf(words, sizeof words, "%s%s%s", right ? "" : "◀  ", mark->name, right ? "  ▶" : "");
    ui_plate(ui, right ? ui->screen.width - 2 * HUD_MARGIN : 2 * HUD_MARGIN, ui->screen.height / 2,
             words, (TextStyle){FONT_BOLD, COLOR_ACCENT, right});
}

static void draw_lesson(Coach *coach, const Playhouse *house, const Coaching *coaching) {
    Display *display = house->display;
    const Content *content = house->connection->sim->content;
    const Lesson *lesson = &content->lessons[coaching->lesson];
    if (coaching->marked && !house->offering)
        draw_pointer(coach, house,
                     &(Mark){coaching->mark, content->archetypes[coaching->marked].title.bytes,
                             .color = COLOR_ACCENT});
    draw_card(coach, house,
              (Placard){progress_of(content, coaching->lesson).bytes, lesson->title.bytes,
                        lesson->text.bytes,
                        window_uses_pad(display->window)
                            ? "The menu's guide can skip this step"
                            : "{guide} skip this step, or end the tutorial",
                        (double)lesson_number(content, coaching->lesson) /
                            (names_count(&content->names[KIND_LESSON]) - 1),
                        coach->lesson_seconds < FRESH_SECONDS});
}

static void draw(Module *module, const Playhouse *house) {
    Coach *coach = (Coach *)module;
    Coaching coaching = coaching_of(house);
    coach->lesson_seconds =
        coaching.lesson == coach->lesson ? coach->lesson_seconds + house->seconds : 0;
    coach->lesson = coaching.lesson;
    if (connection_dead(house->connection))
        return;
    if (coaching.lesson) {
        stop_offering(house->display);
        draw_lesson(coach, house, &coaching);
    } else if (coaching.graduated) {
        draw_card(
            coach, house,
            (Placard){"", "✓ You have finished the tutorial",
                      "Explore, or launch again to fly home. There {shift} lets you take a job.",
                      "{guide} guide", 1, true});
    } else if (is_offered(house) && (coach->offer_seconds += house->seconds) < OFFER_SECONDS) {
        draw_card(coach, house,
                  (Placard){"", "New to the station?",
                            "A first shift shows you round in about ten minutes.",
                            .foot = window_uses_pad(house->display->window)
                                        ? "The menu's guide begins the tutorial"
                                        : "{guide} and Enter begin the tutorial"});
    }
}

// An arrow on the floor of each cell. A pulse runs along them.
static void add_trail(View *view, const Coaching *coaching, uint16_t arrow, double seconds) {
    Int3 cell = coaching->start;
    for (size_t i = 0; i < coaching->trail.count && coaching->trail.items[i] < FACE_COUNT; i++) {
        Int3 next = int3_step(cell, (Face)coaching->trail.items[i]);
        Vec3 ahead = vec3_scale(vec3_of(int3_sub(next, cell)), ARROW_SIDE),
             right = vec3(-ahead.z, 0, ahead.x);
        Vec3 middle =
            vec3_add(vec3_mix(cell_foot(cell), cell_foot(next), 0.5), vec3(0, ARROW_LIFT, 0));
        figures_solid(&view->scene, view->lights,
                      (Picture){vec3_add(middle, vec3_scale(vec3_sub(ahead, right), 0.5)), right,
                                vec3_scale(ahead, -1), arrow, .tint = TINT_WHITE,
                                .glow = 0.85 + 0.15 * sin(6 * seconds - (double)i)});
        cell = next;
    }
}

// One that bobs over the very spot, and points down at it. It stands before what it marks.
static void add_pin(View *view, Vec3 spot, uint16_t arrow, double seconds) {
    const Camera *camera = &view->scene.camera;
    double distance = vec3_distance(spot, camera->eye), side = fmin(PIN_SIDE, distance * PIN_SHARE);
    Vec3 above = vec3_add(spot, vec3(0, side * (0.6 + 0.15 * sin(5 * seconds)), 0));
    double share = fmax(1 - PIN_LEAD / fmax(distance, PIN_LEAD), 0.4);
    Picture pin = figures_facing(camera, vec3_mix(camera->eye, above, share), -side * share);
    pin.cell = arrow;
    pin.glow = 1;
    figures_solid(&view->scene, view->lights, pin);
}

static void add(Module *module, const Playhouse *house) {
    (void)module;
    const Content *content = house->view->sim->content;
    Coaching coaching = coaching_of(house);
    if (!coaching.marked)
        return;
    uint16_t arrow = figures_cell(content, looks_sprite(content, "sprites/learning/arrow"), 0);
    double seconds =
        house->display->preferences.settings.reduced_motion ? 0 : house->view->scene.seconds;
    add_trail(house->view, &coaching, arrow, seconds);
    add_pin(house->view, coaching.mark, arrow, seconds);
}

// The key goes on to do what it does.
static bool press(Module *module, const Playhouse *house, const InputEvent *event, Action action) {
    (void)module;
    (void)event;
    const Lesson *lesson = &house->connection->sim->content->lessons[coaching_of(house).lesson];
    if (action != ACTION_NONE && lesson->until == UNTIL_PRESS &&
        wording_action(slice_of(lesson->action.bytes)) == action)
        REQUEST(house->connection, Study, study, .what = STUDY_PRESSED);
    return false;
}

static void release(Module *module) {
    Coach *coach = (Coach *)module;
    map_marks_free(&coach->marks);
    VEC_FREE(&coach->words);
}

Module *coach_create(void) {
    Coach *coach = NEW(Coach);
    coach->module = (Module){.press = press, .add = add, .draw = draw, .release = release};
    return &coach->module;
}
