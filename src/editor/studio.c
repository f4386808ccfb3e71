#include "editor/studio.h"

#include "base/os.h"
#include "editor/graph_trial.h"
#include "editor/studio_browser.h"
#include "editor/studio_definition.h"
#include "editor/studio_dialog.h"
#include "editor/studio_preview.h"
#include "editor/studio_rename.h"

#include <stdio.h>
#include <xxhash.h>

#define COLOR_BAR ((Pixel){20, 29, 46, 255})
#define BAR_HEIGHT 40.0F
#define STATUS_HEIGHT 22.0F
#define BROWSER_WIDTH 250.0F
#define FORM_WIDTH 336.0F
#define PADDING 8.0F
#define WATCH_SECONDS 1.0
#define NEW_MACHINE "{\n  \"initial\": \"idle\",\n  \"states\": {\n    \"idle\": {}\n  }\n}\n"

// What the user has asked for. It is done at the end of the frame, after that frame's edits.
typedef enum {
    REQUEST_NONE,
    REQUEST_SAVE,
    REQUEST_UNDO,
    REQUEST_REDO,
    REQUEST_LEAVE,
    REQUEST_NEW,
    REQUEST_COPY,
    REQUEST_REVERT,
    REQUEST_PACK,
} Request;

typedef enum { ASK_NONE, ASK_NAME, ASK_PACK, ASK_COMMENT, ASK_LEAVE, ASK_OVERWRITE } Question;

typedef struct {
    StudioSetup setup;
    StudioEnd end;

    StudioFiles files;
    uint64_t version; // of the files, as all below has them
    StudioFile *file; // or NULL
    Strings mistakes; // in it
    StudioHeritage heritage;
    StudioBrowser browser;
    bool browsing;
    Form *form;
    GraphEditor graph;
    Rect graph_room; // that it was laid out for
    StudioPreview preview;
    const Sim *game; // or NULL
    GraphTrial trial;
    Request request;
    Question question;
    StudioDialog dialog;
    TextField *name;
    bool edited, copying, saving, leaving, left;
    Error status;
    bool status_bad;
} Studio;

#define SAY(studio, bad, ...) \
    (error_write(&(studio)->status, __VA_ARGS__), (studio)->status_bad = (bad))

static bool shows_graph(const Studio *studio) {
    return studio->file && studio->file->json && studio->file->folder->kind == KIND_MACHINE;
}

static void open_file(Studio *studio, StudioFile *file) {
    if (file != studio->file)
        graph_editor_free(&studio->graph);
    studio->file = file;
    studio->version = 0;
    studio->browsing = !shows_graph(studio);
    if (file)
        studio->browser.folder = file->folder;
}

static void refresh(Studio *studio) {
    StudioFiles *files = &studio->files;
    if (studio->file && !studio_file(files, studio->file->folder, slice_of(studio->file->name)))
        open_file(studio, NULL);
    const StudioFile *file = studio->file;
    studio->version = files->version;
    studio->graph_room = (Rect){0};
    studio_browser_list(&studio->browser, files);
    strings_free(&studio->mistakes);
    if (file) {
        studio_file_mistakes(files, file, &studio->mistakes);
        studio_heritage_read(&studio->heritage, files->content, file);
    }
    studio_preview_show(&studio->preview, files->sound, file ? file->folder->kind : KIND_BLOCK,
                        file ? file->name : "");
}

static void use_display(Studio *studio) {
    Display *display = studio->setup.display;

    if (display->content != studio->files.sound)
        display_use(display, studio->files.sound);

    studio_files_sweep(&studio->files);
}

static const MachineRun *game_machine(const Studio *studio) {
    return studio->game ? machine_of(studio->game->entities,
                                     sim_find(studio->game, studio->setup.game->entity))
                        : NULL;
}

static void ask(Studio *studio, Question question, StudioDialog dialog) {
    studio->question = question;
    studio->dialog = dialog;
    text_field_set(studio->name, "");
    ui_reset(&studio->setup.display->ui);
}

static void ask_for_pack(Studio *studio) {
    ask(studio, ASK_PACK,
        (StudioDialog){"A pack of your own",
                       {"Make it"},
                       true,
                       .text = {"The game's own packs stay as they are, and your changes go in "
                                "yours. Give it a name, or the path of a folder. One that you made "
                                "before is loaded again."}});
}

static void write_files(Studio *studio) {
    Error error;
    size_t count = studio_unsaved(&studio->files);
    bool ok = studio_save(&studio->files, &error);
    studio->end.saved |= studio_unsaved(&studio->files) < count;
    studio->left = studio->leaving &= ok;
    if (!ok)
        SAY(studio, true, "Not saved: %s", error.message);
    else if (studio->files.sound != studio->files.content)
        SAY(studio, true, "Saved, but no game will load it until its mistakes are mended.");
    else
        SAY(studio, false, "Saved %zu file%s.", count, count == 1 ? "" : "s");
}

static void save(Studio *studio) {
    const StudioFile *conflict = studio_conflict(&studio->files);
    VEC_EACH (file, &studio->files.files)
        studio->saving |= studio_file_changed(*file) && !studio_file_pack(&studio->files, *file);
    if (studio->saving) {
        ask_for_pack(studio);
    } else if (conflict) {
        ask(studio, ASK_OVERWRITE, (StudioDialog){.title = "Changed on disk", {"Write over it"}});
        error_write(&studio->dialog.text,
                    "Something else has written to %s since it was opened here.", conflict->path);
    } else {
        write_files(studio);
    }
}

static void leave(Studio *studio) {
    size_t count = studio_unsaved(&studio->files);
    studio->leaving = true;
    studio->left = !count;
    ask(studio, ASK_LEAVE, (StudioDialog){.title = "Unsaved work", {"Save", "Drop it"}});
    error_write(&studio->dialog.text, "%zu file%s changes that have not been saved.", count,
                count == 1 ? " has" : "s have");
}

static void ask_for_name(Studio *studio, bool copying) {
    studio->copying = copying;
    ask(studio, ASK_NAME,
        (StudioDialog){copying ? "A copy" : "Something new", {"Make it"}, .asks_name = true});
    error_write(&studio->dialog.text, "What is it called among the %s? A / makes a folder.",
                (copying ? studio->file->folder : studio->browser.folder)->folder);
}

static void step_history(Studio *studio, StudioFile *file) {
    if (file && file != studio->file)
        open_file(studio, file);
}

static void grant(Studio *studio, Request request) {
    if (request == REQUEST_SAVE)
        save(studio);
    else if (request == REQUEST_UNDO)
        step_history(studio, studio_undo(&studio->files));
    else if (request == REQUEST_REDO)
        step_history(studio, studio_redo(&studio->files));
    else if (request == REQUEST_LEAVE)
        leave(studio);
    else if (request == REQUEST_NEW || request == REQUEST_COPY)
        ask_for_name(studio, request == REQUEST_COPY);
    else if (request == REQUEST_REVERT)
        studio_file_revert(&studio->files, studio->file);
    else if (request == REQUEST_PACK)
        ask_for_pack(studio);
}

static bool make_file(Studio *studio, const char *name, Error *error) {
    const DefinitionFolder *folder =
        studio->copying ? studio->file->folder : studio->browser.folder;
    Slice text = studio->copying ? buffer_slice(&studio->file->text)
                                 : slice_of(folder->kind == KIND_MACHINE ? NEW_MACHINE : "{}\n");
    StudioFile *file = studio_file_create(&studio->files, folder, name, text, error);
    if (file) {
        open_file(studio, file);
        text_field_set(studio->browser.search, "");
        studio->browser.first = 0;
    }
    return file;
}

static void take_answer(Studio *studio, int answer) {
    Question question = studio->question;
    Error *complaint = &studio->dialog.complaint;
    char *name = string_format("%.*s", SLICE_PRINT(text_trim(text_field_text(studio->name))));
    bool refused =
        !answer && ((question == ASK_NAME && !make_file(studio, name, complaint)) ||
                    (question == ASK_PACK && !studio_add_pack(&studio->files, name, complaint)));
    free(name);
    if (refused)
        return;
    bool saves = question == ASK_LEAVE || studio->saving;
    studio->question = ASK_NONE;
    studio->saving = false;
    studio->end.saved |= question == ASK_PACK && !answer;
    ui_reset(&studio->setup.display->ui);
    if (answer == DIALOG_CANCELLED) {
        studio_abandon(&studio->files);
        studio->leaving = false;
    } else if (question == ASK_COMMENT) {
        studio_commit(&studio->files, true, complaint);
    } else if (question == ASK_OVERWRITE) {
        write_files(studio);
    } else if (answer == 1) {
        studio->left = true;
    } else if (saves) {
        save(studio);
    }
}

static void commit(Studio *studio) {
    GraphEditor *graph = &studio->graph;
    studio->status.message[0] = 0;
    const PackFile *left =
        graph->renamed.bytes[0]
            ? studio_follow_rename(&studio->files, studio->file->name, graph->renamed.bytes,
                                   graph->selection.name.bytes)
            : NULL;
    if (left)
        SAY(studio, true, "%s says \"%s\" too, and has been left as it is.", left->path,
            graph->renamed.bytes);
    graph->renamed.bytes[0] = 0;
    studio->graph_room = (Rect){0};
    Error comment;
    if (studio_commit(&studio->files, false, &comment))
        return;
    ask(studio, ASK_COMMENT, (StudioDialog){.title = "A comment would go too", {"Drop it"}});
    error_write(&studio->dialog.text, "Someone wrote this in the part that you are changing: %s",
                comment.message);
}

static void request_button(Studio *studio, Rect rect, Request request, SmallLook look) {
    if (small_button(&studio->setup.display->ui, rect, look))
        studio->request = request;
}

static void draw_bar(Studio *studio, Ui *ui, Rect bar) {
    const StudioFiles *files = &studio->files;
    canvas_box(ui->canvas, bar, COLOR_BAR);
    bar = rect_inset(bar, PADDING, 6);
    request_button(studio, cut_left(&bar, 70, 4), REQUEST_LEAVE, (SmallLook){.label = "◀ Back"});
    if (small_button(ui, cut_left(&bar, 80, 2 * PADDING),
                     (SmallLook){"Browse", .lit = studio->browsing, .disabled = !studio->file}))
        studio->browsing ^= true;
    size_t unsaved = studio_unsaved(files);
    char text[sizeof(Text)];
    snprintf(text, sizeof text, unsaved > 1 ? "Save %zu files" : "Save", unsaved);
    request_button(studio, cut_right(&bar, 100, 4), REQUEST_SAVE,
                   (SmallLook){text, .lit = unsaved, .disabled = !unsaved});
    request_button(studio, cut_right(&bar, 60, 4), REQUEST_REDO,
                   (SmallLook){"Redo", .disabled = !files->undone.count});
    request_button(studio, cut_right(&bar, 60, 2 * PADDING), REQUEST_UNDO,
                   (SmallLook){"Undo", .disabled = !files->done.count});
    const char *pack = studio_pack(files), *slash = pack ? strrchr(pack, '/') : NULL;
    snprintf(text, sizeof text, pack ? "Pack: %s" : "New pack…",
             slash && slash[1] ? slash + 1 : pack);
    request_button(studio, cut_right(&bar, 140, PADDING), REQUEST_PACK, (SmallLook){.label = text});
    if (studio->file)
        snprintf(text, sizeof text, "%s%s", studio->file->path,
                 studio_file_changed(studio->file) ? "  ●" : "");
    ui_label(ui, bar, studio->file ? text : "Packs", (TextStyle){FONT_BOLD, COLOR_TEXT, 0});
}

static void draw_status(const Studio *studio, Ui *ui, Rect rect) {
    const Strings *mistakes = &studio->files.mistakes;
    const char *pack = studio->file ? studio_file_pack(&studio->files, studio->file) : NULL;
    Error line = studio->status;
    bool bad = *line.message ? studio->status_bad : mistakes->count;
    if (!*line.message && mistakes->count)
        error_write(&line, "%zu mistake%s: %s", mistakes->count,
                    mistakes->count == 1 ? "" : "s; the first", mistakes->items[0]);
    else if (!*line.message)
        error_write(&line, "No mistakes. Changes are saved in %s",
                    pack ? pack : "a pack of your own.");
    canvas_box(ui->canvas, rect, COLOR_BAR);
    ui_label(ui, rect_inset(rect, PADDING, 0), line.message,
             (TextStyle){FONT_SMALL, bad ? FORM_COLOR_BAD : COLOR_DIM, 0});
}

static Rect side_panel(Ui *ui, Rect rect) {
    canvas_box(ui->canvas, rect, FORM_COLOR_PANEL);
    return rect_inset(rect, PADDING, PADDING);
}

// Returns the file that was chosen, or NULL.
static StudioFile *draw_browser(Studio *studio, Ui *ui, Rect rect) {
    Rect rest = side_panel(ui, rect), row = cut_bottom(&rest, FORM_ROW + 2, PADDING);
    const StudioEntry *chosen =
        studio_browser(&studio->browser, ui, rest, studio->files.content, studio->file);
    float width = (row.width - 2 * FORM_GAP) / 3;
    request_button(studio, cut_left(&row, width, FORM_GAP), REQUEST_NEW,
                   (SmallLook){.label = "+ New"});
    request_button(studio, cut_left(&row, width, FORM_GAP), REQUEST_COPY,
                   (SmallLook){"Copy", .disabled = !studio->file});
    request_button(
        studio, row, REQUEST_REVERT,
        (SmallLook){"Revert", .disabled = !studio->file || !studio_file_changed(studio->file)});
    return chosen ? studio_file(&studio->files, chosen->folder, slice_of(chosen->name)) : NULL;
}

// Cuts its strip off the room, and returns the hole in that for the preview.
static Rect draw_trial(Studio *studio, Ui *ui, Rect *room) {
    const MachineRun *run = game_machine(studio);
    bool in_game = run && text_is(slice_of(studio->file->name),
                                  content_name(studio->game->content, KIND_MACHINE, run->kind));
    studio->trial.game = in_game ? studio->game : NULL;
    studio->trial.entity = in_game ? studio->setup.game->entity : 0;
    studio->trial.stale = studio->files.sound != studio->files.content;
    Rect hole = graph_trial(&studio->trial, &studio->graph, &studio->preview, ui, room);
    studio->version = studio->trial.restarts ? 0 : studio->version;
    return hole;
}

static void draw_graph(Studio *studio, Ui *ui, Rect room) {
    GraphEditor *graph = &studio->graph;
    Rect tools = cut_top(&room, FORM_ROW + PADDING, 0);
    if (room.width != studio->graph_room.width || room.height != studio->graph_room.height)
        graph_editor_show(graph, studio->file->json, &studio->mistakes, room);
    studio->graph_room = room;
    bool edited = graph_editor_picture(graph, ui, room);
    canvas_box(ui->canvas, tools, FORM_COLOR_PANEL);
    tools = rect_inset(tools, PADDING, PADDING / 2);
    if (small_button(ui, cut_left(&tools, 70, 4), (SmallLook){.label = "+ State"}))
        edited = graph_editor_add_state(graph);
    if (small_button(ui, cut_left(&tools, 80, 4), (SmallLook){.label = "+ Region"}))
        edited = graph_editor_add_region(graph);
    graph->moved &=
        !small_button(ui, cut_right(&tools, 50, 4), (SmallLook){"Fit", .lit = !graph->moved});
    graph->all_links ^= small_button(ui, cut_right(&tools, 150, 4),
                                     (SmallLook){"Links between regions", .lit = graph->all_links});
    if (!edited && !form_typing(studio->form) && ui_take_key(ui, KEY_DELETE))
        edited = graph_editor_delete(graph);
    if (edited)
        graph_editor_show(graph, studio->file->json, &studio->mistakes, room);
    studio->edited |= edited;
}

static void draw_form(Studio *studio, Ui *ui, Rect rect) {
    const StudioFile *file = studio->file;
    const GraphSelection *selection = &studio->graph.selection;
    Error subject;
    error_write(&subject, "%s %d %s %s", file->path, selection->kind, selection->name.bytes,
                selection->target.bytes);
    form_begin(studio->form, ui, studio->files.content, side_panel(ui, rect),
               XXH3_64bits(subject.message, strlen(subject.message)));
    if (shows_graph(studio))
        studio->edited |= graph_editor_form(&studio->graph, studio->form);
    else if (file->json)
        studio->edited |= studio_definition_form(studio->form, file, &studio->heritage);
    else
        form_note(studio->form, "It is not JSON. Mend it in a text editor, and it will show here.",
                  COLOR_DIM);
    form_end(studio->form);
}

// Returns the hole for the preview.
static Rect draw_stage(const Studio *studio, Ui *ui, Rect room) {
    if (studio->mistakes.count) {
        Rect rest = side_panel(
            ui, cut_bottom(&room, 36.0F * (float)MIN(studio->mistakes.count, 5) + PADDING, 0));
        for (size_t i = 0; i < MIN(studio->mistakes.count, 5); i++)
            ui_paragraph(ui, cut_top(&rest, 34, 2), studio->mistakes.items[i],
                         (TextStyle){FONT_SMALL, FORM_COLOR_BAD, 0});
    }
    if (studio->preview.size == 0) {
        canvas_box(ui->canvas, room, FORM_COLOR_WELL);
        ui_label(ui, room,
                 studio->file ? "It has no picture."
                              : "Choose something to change, or make something new.",
                 (TextStyle){FONT_TEXT, FORM_COLOR_FAINT, 0.5F});
    } else {
        ui_plate(ui, room.x + room.width / 2, room.y + PADDING,
                 studio->files.sound == studio->files.content ? "Drag to turn it"
                                                              : "As it was before the mistakes",
                 (TextStyle){FONT_SMALL, COLOR_DIM, 0.5F});
    }
    return room;
}

static void draw(Studio *studio, double seconds) {
    Display *display = studio->setup.display;
    Ui *ui = &display->ui;
    Rect rest = display_begin(display), bar = cut_top(&rest, BAR_HEIGHT, 0),
         status = cut_bottom(&rest, STATUS_HEIGHT, 0),
         side = cut_right(&rest, studio->file ? FORM_WIDTH : 0, 0);
    Question question = studio->question;
    Ui input = question ? studio_dialog_mute(ui) : *ui;
    StudioFile *chosen =
        studio->browsing ? draw_browser(studio, ui, cut_left(&rest, BROWSER_WIDTH, 0)) : NULL;
    Rect hole;
    if (shows_graph(studio)) {
        hole = draw_trial(studio, ui, &rest);
        draw_graph(studio, ui, rest);
    } else {
        hole = draw_stage(studio, ui, rest);
    }
    studio_preview_frame(&studio->preview, display, hole, seconds);
    draw_bar(studio, ui, bar);
    draw_status(studio, ui, status);
    if (studio->file)
        draw_form(studio, ui, side);
    if (ui_take_key(ui, KEY_ESCAPE))
        studio->request = REQUEST_LEAVE;
    int answer = question ? studio_dialog(ui, &input, &studio->dialog, studio->name) : DIALOG_OPEN;
    display_present(display, studio->preview.view);

    if (studio->edited)
        commit(studio);
    studio->edited = false;
    if (*studio->graph.refusal.message)
        SAY(studio, true, "%s", studio->graph.refusal.message);
    studio->graph.refusal.message[0] = 0;
    if (answer != DIALOG_OPEN)
        take_answer(studio, answer);
    else if (!studio->question)
        grant(studio, studio->request);
    studio->request = REQUEST_NONE;
    if (chosen && !studio->question) {
        open_file(studio, chosen);
        studio->status.message[0] = 0;
    }
}

static Request request_of(const Studio *studio, const InputEvent *event) {
    if (event->kind == INPUT_CLOSE)
        return REQUEST_LEAVE;
    if (event->kind != INPUT_PRESS || !event->key.control)
        return REQUEST_NONE;
    if (event->key.name == KEY_UNDO && !form_typing(studio->form))
        return event->key.shift ? REQUEST_REDO : REQUEST_UNDO;
    return event->button == BUTTON_S ? REQUEST_SAVE : REQUEST_NONE;
}

static void take_input(Studio *studio) {
    Display *display = studio->setup.display;
    studio->end.closed &= studio->leaving;
    for (InputEvent event; window_poll(display->window, &event);) {
        if (!studio->question && (studio->request = request_of(studio, &event))) {
            studio->end.closed = event.kind == INPUT_CLOSE;
            form_settle(studio->form);
            return;
        }
        if (ui_feed(&display->ui, &event))
            return;
    }
}

static void advance_game(Studio *studio) {
    StudioGame *game = studio->setup.game;
    if (game && !(studio->game = game->advance(game)))
        studio->setup.game = NULL;
}

static void run(Studio *studio) {
    advance_game(studio);
    const MachineRun *machine = game_machine(studio);
    if (machine)
        open_file(studio, studio_file(&studio->files, definition_folder(KIND_MACHINE),
                                      slice_of(content_name(studio->game->content, KIND_MACHINE,
                                                            machine->kind))));
    for (double last = os_seconds(), watched = last; !studio->left;) {
        double now = os_seconds();
        take_input(studio);
        advance_game(studio);
        if (now - watched > WATCH_SECONDS && !studio->question) {
            studio_files_watch(&studio->files);
            watched = now;
        }
        if (studio->version != studio->files.version)
            refresh(studio);
        use_display(studio);
        draw(studio, now - last);
        last = now;
    }
}

StudioEnd studio_run(StudioSetup setup) {
    Studio *studio = NEW(Studio);
    studio->setup = setup;
    const Content *came_with = setup.display->content;
    // Each edit makes other content, whose sounds need not be loaded.
    bool was_silent = setup.display->silent;
    setup.display->silent = true;
    studio->browser =
        (StudioBrowser){.search = text_field_create(sizeof(Text)), .folder = definition_folders};
    studio->browsing = true;
    studio->form = form_create();
    studio->name = text_field_create(sizeof(Text));
    studio_files_open(&studio->files, setup.packs);
    window_capture_mouse(setup.display->window, false);
    ui_reset(&setup.display->ui);
    if (studio->files.sound)
        run(studio);
    else
        log_line("perigee: the game's own packs do not load; perigee check says why");
    ui_reset(&setup.display->ui);
    setup.display->silent = was_silent;
    display_use(setup.display, came_with);
    studio_preview_clear(&studio->preview);
    graph_editor_free(&studio->graph);
    studio_heritage_free(&studio->heritage);
    studio_browser_free(&studio->browser);
    studio_files_close(&studio->files);
    strings_free(&studio->mistakes);
    form_destroy(studio->form);
    text_field_destroy(studio->name);
    StudioEnd end = studio->end;
    free(studio);
    return end;
}
