#include "editor/preview.h"

#include "base/os.h"
#include "editor/cave_tools.h"
#include "editor/paths.h"
#include "rules/cinematics/stage.h"

#define FLYING_SPEED 7.0 // blocks a second
#define LOOK_AHEAD 0.02  // as a share of the line

static bool is_interrupted(Editor *editor) {
    bool stops = os_stop_asked();
    for (InputEvent event; window_poll(editor->display->window, &event);)
        stops |= event.kind == INPUT_PRESS || event.kind == INPUT_CLOSE;
    return stops;
}

// `words` may be empty.
static void show(Editor *editor, Place eye, double share, double darkness, const char *words) {
    Ui *ui = &editor->display->ui;
    editor->vantage =
        (Vantage){.flying = true, .eye = eye.position, .yaw = eye.yaw, .pitch = eye.pitch};
    editor_begin(editor);
    Rect screen = ui->screen;
    canvas_box(ui->canvas, screen, (Pixel){0, 0, 0, (uint8_t)(255 * darkness)});
    ui_progress(ui, cut_bottom(&screen, 6, 0), share);
    ui_plate(ui, screen.width / 2, 16, "Preview. Any key stops it",
             (TextStyle){FONT_SMALL, COLOR_DIM, 0.5F});
    if (*words)
        ui_plate(ui, screen.width / 2, screen.height - 48, words,
                 (TextStyle){FONT_TEXT, COLOR_TEXT, 0.5F});
    display_present(editor->display, editor->view);
}

// The points of a route look nowhere, so it is seen as whatever follows it would.
static Place sample(const MapLine *line, double share) {
    Place place = lines_sample(line, share);
    for (size_t i = 0; i < line->count; i++)
        if (line->points[i].yaw != 0 || line->points[i].pitch != 0)
            return place;
    Vec3 way = vec3_sub(lines_sample(line, share + LOOK_AHEAD).position,
                        lines_sample(line, share - LOOK_AHEAD).position);
    return (Place){place.position, direction_yaw(way), direction_pitch(way)};
}

void preview_line(Editor *editor) {
    cave_tools_point(editor);
    MapLine line = path_find(editor->sketch, editor->cave.line.bytes).line;
    if (line.count < 2) {
        editor_warn(editor, "Select a line of two points or more");
        return;
    }
    double seconds = 0, started = os_seconds();
    for (size_t i = 1; i < line.count; i++)
        seconds += MAX(
            vec3_distance(line.points[i - 1].position, line.points[i].position) / FLYING_SPEED, 1);
    Vantage before = editor->vantage;
    for (double share = 0; share < 1 && !is_interrupted(editor);
         share = (os_seconds() - started) / seconds)
        show(editor, sample(&line, share), share, 0, "");
    editor->vantage = before;
}

static bool has_its_lines(Editor *editor, const Stage *stage) {
    for (size_t i = 0; i < stage->cinematic->tracks.count; i++) {
        if (stage->tracks[i].count)
            continue;
        Error error;
        error_write(&error, "It needs a line called %s", stage->cinematic->tracks.items[i].bytes);
        editor_warn(editor, error.message);
        return false;
    }
    return true;
}

// The start stands in for the watcher, and for what sets it off if nothing is selected.
void preview_scene(Editor *editor) {
    const MissionTab *tab = &editor->sidebar.mission;
    const ThingIds *selected = &editor->selection.things;
    EntityRef watcher = mirror_entity(editor->mirror, tab->start);
    Stage *stage = NEW(Stage);
    stage_set(stage, editor->mirror->sim, tab->scene,
              selected->count ? mirror_entity(editor->mirror, selected->items[0]) : watcher,
              watcher);
    const Cinematic *cinematic = stage->cinematic;
    Vantage before = editor->vantage;
    double started = os_seconds();
    for (double tick = 0;
         has_its_lines(editor, stage) && tick < cinematic->ticks && !is_interrupted(editor);
         tick = (os_seconds() - started) * TICKS_PER_SECOND) {
        Place eye;
        if (!stage_camera(stage, tick, false, &eye)) {
            eye = stage->marks[ROLE_WATCHER].place;
            eye.position.y += editor->mirror->sim->kind->eye;
        }
        const Beat *beat = cinematic_words(cinematic, tick);
        show(editor, eye, tick / cinematic->ticks, cinematic_darkness(cinematic, tick),
             beat ? beat->utterance.say.bytes : "");
    }
    editor->vantage = before;
    free(stage);
}
