// The editor on a large station, and on ten of it side by side. Every time includes the frame that
// shows the result, drawn to its end.
#include "bench.h"

#include "base/os_usage.h"
#include "editor/editor.h"
#include "import/import.h"

#include <stdio.h>

enum { PASTE_SIDE = 100, ROUNDS = 9, COPIES_ACROSS = 5, COPIES = 10 };

typedef struct {
    Options options;
    char *folder, *large; // the file of the ten, or NULL
    Display *display;
    Editor *editor;
    double opening; // seconds
} Rig;

static Map *read_map(const Content *content, const char *path, Error *error) {
    char *file = (char *)path;
    return import_map(content, &(ImportRequest){.files = &(Strings){.items = &file, .count = 1}},
                      NULL, error);
}

static bool write_large(Rig *rig, Error *error) {
    Content *content = host_load_content(&rig->options.packs, error);
    Map *one = content ? read_map(content, rig->options.map, error) : NULL;
    bool ok = one && (rig->folder = os_temporary_folder(error));
    if (ok) {
        Sketch *sketch = sketch_create(map_copy(one));
        for (int i = 1; i < COPIES; i++)
            clip_paste(sketch, one,
                       int3(i % COPIES_ACROSS * one->size.x, 0, i / COPIES_ACROSS * one->size.z),
                       NULL);
        Map *all = sketch_snapshot(sketch);
        rig->large = string_format("%s/large.pmap", rig->folder);
        ok = (all->placements.count == COPIES * one->placements.count ||
              error_set(error, "ten of that map do not fit in one")) &&
             map_write_file(all, rig->large, error);
        map_destroy(all);
        sketch_destroy(sketch);
    }
    map_destroy(one);
    content_destroy(content);
    return ok;
}

typedef struct {
    double wall, cpu; // seconds
} Moment;

typedef struct {
    Samples wall, cpu; // milliseconds
} Timings;

static Moment now(void) {
    return (Moment){os_seconds(), os_cpu_seconds()};
}

static void draw(const Rig *rig) {
    editor_draw(rig->editor);
    free(renderer_read(1, 1).pixels);
}

// Draws, and notes the time since `start`.
static void finish(const Rig *rig, Moment start, Timings *timings) {
    draw(rig);
    Moment end = now();
    VEC_PUSH(&timings->wall, 1000 * (end.wall - start.wall));
    VEC_PUSH(&timings->cpu, 1000 * (end.cpu - start.cpu));
    while (rig->editor->mirror->behind.count) // things out of sight follow in the next frames
        draw(rig);
}

static void report(Trial *trial, const char *name, Timings *timings) {
    double wall = samples_percentile(&timings->wall, 50);
    trial->value = MAX(trial->value, wall);
    buffer_print(&trial->note, "; %s %.1f (%.1f of CPU)", name, wall,
                 samples_percentile(&timings->cpu, 50));
}

static bool open_rig(Rig *rig, const Trial *trial, bool large, Error *error) {
    *rig = (Rig){.options = bench_with_large_map(trial->options)};
    if (!rig->options.map)
        return error_set(error, "it needs --map, or MetaStation in the corpus");
    if (large && !write_large(rig, error))
        return false;
    double start = os_seconds();
    rig->display = display_open(
        NULL, (WindowSetup){WINDOW_EITHER, rig->options.width, rig->options.height, true}, error);
    rig->editor = rig->display ? editor_create(rig->display, &rig->options.packs, "", error) : NULL;
    Map *map = rig->editor
                   ? read_map(rig->editor->content, large ? rig->large : rig->options.map, error)
                   : NULL;
    if (!map)
        return false;
    editor_adopt(rig->editor, map);
    draw(rig);
    rig->opening = os_seconds() - start;
    return rig->display->counts.quads || error_set(error, "nothing of the map was drawn");
}

static void close_rig(Rig *rig) {
    editor_destroy(rig->editor);
    display_close(rig->display);
    if (rig->folder) {
        remove(rig->large);
        remove(rig->folder);
    }
    free(rig->large);
    free(rig->folder);
}

static bool measure_opening(Trial *trial, bool large, Error *error) {
    Rig rig;
    bool ok = open_rig(&rig, trial, large, error);
    trial->value = rig.opening;
    if (ok)
        buffer_print(&trial->note, "%s%s, %zu things", large ? "ten of " : "",
                     bench_map_name(&rig.options), rig.editor->sketch->things.count - 1);
    close_rig(&rig);
    return ok;
}

// The view is on the middle of the station, and the paste covers it with another part.
static bool measure_edits(Trial *trial, const Rig *rig, Int3 middle, Error *error) {
    Editor *editor = rig->editor;
    Sketch *sketch = editor->sketch;
    Int3 origin =
             int3_max(int3_sub(middle, int3(PASTE_SIDE / 2, 0, PASTE_SIDE / 2)), int3(0, 0, 0)),
         from = int3_add(origin, int3(17, 0, 23));
    selection_box(&editor->selection, sketch,
                  (Cells){from, int3_add(from, int3(PASTE_SIDE - 1, sketch->map->size.y - 1,
                                                    PASTE_SIDE - 1))});
    Map *clip = selection_copy(&editor->selection, sketch);
    editor->vantage.eye = vec3_of(middle);
    draw(rig);
    Timings paints = {0}, pastes = {0}, undos = {0}, frames = {0};
    size_t changes = 0;
    bool ok = true;
    for (int round = 0; ok && round < ROUNDS; round++) {
        Moment start = now();
        brush_dab(sketch, &editor->brush, (Dab){int3(middle.x + round, 1, middle.z), FACE_TOP});
        brush_dab(sketch, &(Brush){.kind = BRUSH_PAINT, .name = 1},
                  (Dab){int3(middle.x + round, 1, middle.z), FACE_TOP});
        sketch_commit(sketch, "Paint");
        finish(rig, start, &paints);
        size_t entities = editor->mirror->sim->entities->count, before = sketch->cell_changes.count;
        start = now();
        ok = selection_paste(&editor->selection, sketch, clip, origin, error);
        sketch_commit(sketch, "Paste");
        finish(rig, start, &pastes);
        changes = sketch->cell_changes.count - before;
        start = now();
        sketch_undo(sketch);
        finish(rig, start, &undos);
        finish(rig, now(), &frames);
        ok = ok && ((changes && entities == editor->mirror->sim->entities->count) ||
                    error_set(error, "the paste changed nothing, or was not undone"));
    }
    buffer_print(&trial->note, "the slowest median; %zu values and %zu things pasted", changes,
                 clip->placements.count);
    report(trial, "paint", &paints);
    report(trial, "paste", &pastes);
    report(trial, "undo", &undos);
    report(trial, "a frame alone", &frames);
    map_destroy(clip);
    return ok;
}

static bool measure_editing(Trial *trial, bool large, Error *error) {
    Rig rig;
    bool ok = open_rig(&rig, trial, large, error);
    if (ok) {
        Int3 size = rig.editor->sketch->map->size;
        ok = measure_edits(trial, &rig,
                           int3(size.x / 2 / (large ? COPIES_ACROSS : 1), 0,
                                size.z / 2 / (large ? COPIES / COPIES_ACROSS : 1)),
                           error);
    }
    close_rig(&rig);
    return ok;
}

bool bench_editor_open(Trial *trial, Error *error) {
    return measure_opening(trial, false, error);
}

bool bench_editor_open_large(Trial *trial, Error *error) {
    return measure_opening(trial, true, error);
}

bool bench_editor_edit(Trial *trial, Error *error) {
    return measure_editing(trial, false, error);
}

bool bench_editor_edit_large(Trial *trial, Error *error) {
    return measure_editing(trial, true, error);
}
