// A cinematic as its watcher has it. One that takes the camera is a screen, and any other is a
// message in the HUD.
#include "client/story/stand_ins.h"
#include "client/story/story.h"
#include "rules/cinematics/cinematics.h"

#define BAR_HEIGHT (SUBTITLE_FACE + 2 * PADDING)
#define SUBTITLE_WIDTH 860.0F
#define SUBTITLE_FACE 70.0F
#define MESSAGE_WIDTH 560.0F
#define MESSAGE_TOP 84.0F
#define MESSAGE_FACE 68.0F
#define PADDING 10.0F
#define NAME_HEIGHT 22.0F
// A key that was meant for the game does not skip what has only just begun.
#define UNSKIPPABLE_SECONDS 0.4
// What was cued longer ago than this, as before a rejoin, is not played late.
#define STALE_TICKS 20.0

typedef struct {
    Module module;
    Screening screening;
    const Cinematic *cinematic; // or NULL
    double tick, age;
    size_t cued; // how many beats have had their sounds
    bool skipped;
    Stage stage;
} Film;

static void set_stage(Film *film, const Connection *connection) {
    Stage *stage = &film->stage;
    stage->cinematic = film->cinematic;
    for (size_t i = 0; i < TRACK_LIMIT; i++)
        stage->tracks[i].count = 0;
    const Chalk *chalk = NULL;
    for (size_t i = 0; (chalk = connection_brief(connection, &chalk_fields, i)); i++)
        cinematics_unchalk(stage, chalk);
}

static void follow(Film *film, Connection *connection) {
    const Screening *briefed = connection_brief(connection, &screening_fields, 0);
    Screening now = briefed ? *briefed : (Screening){0};
    if (now.seat != film->screening.seat) {
        stand_ins_dismiss(connection);
        film->age = 0;
        film->cued = 0;
        film->skipped = false;
    }
    film->screening = now;
    film->cinematic = now.cinematic ? &connection->sim->content->cinematics[now.cinematic] : NULL;
    if (film->cinematic)
        film->tick =
            CLAMP(connection_shown_tick(connection) - (double)now.began, 0, film->cinematic->ticks);
}

static void play_sounds(Film *film, Display *display) {
    const Cinematic *cinematic = film->cinematic;
    for (; film->cued < cinematic->beats.count &&
           cinematic->beats.items[film->cued].begins <= film->tick;
         film->cued++) {
        const Beat *beat = &cinematic->beats.items[film->cued];
        if (film->tick - beat->begins > STALE_TICKS)
            continue;
        if (beat->sound)
            display_cue(display, content_name(display->content, KIND_SOUND, beat->sound));
        else if (beat->utterance.say.bytes[0] && !cinematic->takes_camera)
            display_cue(display, "story/radio");
    }
}

static void update(Module *module, const Playhouse *house, Viewpoint *viewpoint) {
    Film *film = (Film *)module;
    follow(film, house->connection);
    module->open = film->cinematic && film->cinematic->takes_camera;
    if (house->display->ears)
        ears_score(house->display->ears,
                   film->cinematic ? cinematic_music(film->cinematic, film->tick) : 0);
    if (!film->cinematic)
        return;
    film->age += house->seconds;
    set_stage(film, house->connection);
    stand_ins_place(house->connection, &film->stage, film->tick);
    play_sounds(film, house->display);
    Place eye;
    if (!stage_camera(&film->stage, film->tick, viewpoint->calm, &eye))
        return;
    viewpoint->camera = display_camera(house->display, eye.position, eye.yaw, eye.pitch);
    viewpoint->self = 0;
    viewpoint->aims = false;
}

static const Remark *words_of(const Film *film, const Connection *connection) {
    const Beat *beat = cinematic_words(film->cinematic, film->tick);
    return beat ? remarks_find(connection, false, (int32_t)(beat - film->cinematic->beats.items))
                : NULL;
}

static float card_height(Ui *ui, const Remark *remark, float width, float face) {
    float words = remarks_text_height(ui, &remark->text, FONT_TEXT, width - face - 4 * PADDING);
    return MAX(NAME_HEIGHT + words, face) + 2 * PADDING;
}

static void draw_card(Display *display, const Remark *remark, Rect rect, float face) {
    Ui *ui = &display->ui;
    Rect inside = rect_inset(rect, PADDING, PADDING);
    remarks_draw_face(display, remark, &inside, face);
    bool narrated = !remark->name.bytes[0];
    ui_label(ui, cut_top(&inside, narrated ? NAME_HEIGHT / 2 : NAME_HEIGHT, 0), remark->name.bytes,
             (TextStyle){FONT_BOLD, COLOR_WARNING, 0});
    inside.height += PADDING;
    ui_paragraph(ui, inside, remark->text.bytes,
                 (TextStyle){FONT_TEXT, COLOR_TEXT, narrated ? 0.5F : 0});
}

static void draw(Module *module, const Playhouse *house) {
    const Film *film = (const Film *)module;
    const Remark *remark =
        film->cinematic && !module->open ? words_of(film, house->connection) : NULL;
    if (!remark)
        return;
    Ui *ui = &house->display->ui;
    Rect rect = {(ui->screen.width - MESSAGE_WIDTH) / 2, MESSAGE_TOP, MESSAGE_WIDTH,
                 card_height(ui, remark, MESSAGE_WIDTH, MESSAGE_FACE)};
    canvas_box(ui->canvas, rect, COLOR_PANEL);
    canvas_box(ui->canvas, (Rect){rect.x, rect.y, 3, rect.height}, COLOR_WARNING);
    draw_card(house->display, remark, rect, MESSAGE_FACE);
}

static void draw_curtains(const Film *film, Ui *ui, bool calm) {
    Rect screen = ui->screen;
    double bars = cinematic_letterbox(film->cinematic, film->tick);
    float bar = BAR_HEIGHT * (float)(calm ? ceil(bars) : bars);
    Pixel black = {0, 0, 0, (uint8_t)(255 * cinematic_darkness(film->cinematic, film->tick))};
    if (black.a)
        canvas_box(ui->canvas, screen, black);
    black.a = 255;
    canvas_box(ui->canvas, cut_top(&screen, bar, 0), black);
    canvas_box(ui->canvas, cut_bottom(&screen, bar, 0), black);
}

static bool run(Module *module, const Playhouse *house) {
    Film *film = (Film *)module;
    Ui *ui = &house->display->ui;
    if (!film->cinematic)
        return false;
    draw_curtains(film, ui, house->display->preferences.settings.reduced_motion);
    const Remark *remark = words_of(film, house->connection);
    if (remark) {
        float width = MIN(SUBTITLE_WIDTH, ui->screen.width),
              height = card_height(ui, remark, width, SUBTITLE_FACE);
        Rect rect = {(ui->screen.width - width) / 2, ui->screen.height - height, width, height};
        canvas_box(ui->canvas, rect, (Pixel){0, 0, 0, 210});
        draw_card(house->display, remark, rect, SUBTITLE_FACE);
    }
    Rect corner = {ui->screen.width - 190, 14, 176, 28};
    Touch touch = ui_touch(ui, corner);
    ui_label(ui, corner, window_uses_pad(house->display->window) ? "Pad B  skip" : "Esc  skip",
             (TextStyle){FONT_SMALL, touch.hovered ? COLOR_TEXT : COLOR_DIM, 1});
    if ((ui_take_key(ui, KEY_ESCAPE) || touch.clicked) && film->age > UNSKIPPABLE_SECONDS &&
        !film->skipped) {
        REQUEST(house->connection, SkipScene, skip_scene, .seat = film->screening.seat);
        film->skipped = true;
    }
    return true;
}

Module *film_create(void) {
    Film *film = NEW(Film);
    film->module = (Module){.update = update, .draw = draw, .run = run};
    return &film->module;
}
