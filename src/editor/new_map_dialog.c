// Asks what a new map starts as: nothing, or a block of rock to carve.
#include "editor/dialogs.h"

#include <stdio.h>

#define LABEL_WIDTH 130.0F

// Names to choose among, which end with NULL.
typedef struct {
    VEC(const char *) names;
    size_t chosen;
} Choices;

static Choices list_rocks(const Content *content) {
    Choices rocks = {0};
    for (NameId id = 1; id < names_count(&content->names[KIND_BLOCK]); id++) {
        const Block *block = &content->blocks[id];
        if (!block->solid || block->draw != DRAW_OPAQUE)
            continue;
        rocks.chosen =
            text_is(slice_of(block->title.bytes), "rock") ? rocks.names.count : rocks.chosen;
        VEC_PUSH(&rocks.names, content_name(content, KIND_BLOCK, id));
    }
    VEC_PUSH(&rocks.names, NULL);
    return rocks;
}

// It suggests one that is under water and has no map of its own.
static Choices list_worlds(const Content *content) {
    Choices worlds = {0};
    for (NameId id = 1; id < names_count(&content->names[KIND_WORLD]); id++) {
        const WorldKind *kind = &content->worlds[id];
        if (kind->land)
            continue;
        worlds.chosen =
            kind->submerged && !kind->map && !worlds.chosen ? worlds.names.count : worlds.chosen;
        VEC_PUSH(&worlds.names, content_name(content, KIND_WORLD, id));
    }
    VEC_PUSH(&worlds.names, NULL);
    return worlds;
}

static Rect labelled_row(Ui *ui, Rect *room, const char *label) {
    Rect row = cut_top(room, ROW_HEIGHT, ROW_GAP);
    ui_label(ui, cut_left(&row, LABEL_WIDTH, 0), label, (TextStyle){FONT_TEXT, COLOR_TEXT, 0});
    return row;
}

static void run_size(Ui *ui, Rect *room, Vec3 *size) {
    static const char *const titles[AXIS_COUNT] = {"Width", "Height", "Length"};
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        char label[32];
        snprintf(label, sizeof label, "%s %.0f", titles[axis], size->on[axis]);
        ui_slider(ui, labelled_row(ui, room, label),
                  (SliderRange){16, axis == AXIS_Y ? 128 : 256, 8}, &size->on[axis]);
    }
}

static NameId take_choice(Choices *choices, const Names *names) {
    NameId id = 0;
    const char *name = choices->names.items[choices->chosen];
    if (name)
        names_find(names, slice_of(name), &id);
    VEC_FREE(&choices->names);
    return id;
}

bool dialog_new_map(Editor *editor, NewMap *wanted) {
    enum { EMPTY, ROCK, CANCELLED };
    Ui *ui = &editor->display->ui;
    const Content *content = editor->content;
    Choices rocks = list_rocks(content), worlds = list_worlds(content);
    Vec3 size = vec3(96, 40, 96);
    int answer = -1;
    for (; answer < 0; dialog_end(editor)) {
        Rect room = dialog_begin(editor, "A new map", 560, 440);
        answer = dialog_buttons(editor, &room, ANSWERS("Empty", "Block of rock", "Cancel"));
        ui_paragraph(ui, cut_top(&room, 50, ROW_GAP),
                     "A station starts empty, and grows as you draw. A cave is carved out of a "
                     "block of rock like this:",
                     (TextStyle){FONT_TEXT, COLOR_DIM, 0});
        run_size(ui, &room, &size);
        ui_choice(ui, labelled_row(ui, &room, "Made of"), rocks.names.items, &rocks.chosen);
        ui_choice(ui, labelled_row(ui, &room, "World"), worlds.names.items, &worlds.chosen);
    }
    NewMap rock = {vec3_cell(size), take_choice(&rocks, &content->names[KIND_BLOCK]),
                   take_choice(&worlds, &content->names[KIND_WORLD])};
    *wanted = answer == ROCK ? rock : *wanted;
    return answer != CANCELLED;
}
