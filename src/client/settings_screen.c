#include "client/settings_screen.h"

#include "client/pack_keys.h"
#include "sim/players.h"

#include <stdio.h>

#define LABEL_WIDTH 230.0F
#define SETTING_HEIGHT 26.0F
#define BINDING_HEIGHT 32.0F

void settings_screen_open(SettingsScreen *screen, Display *display) {
    settings_screen_free(screen);
    screen->name = text_field_create(NAME_LENGTH_LIMIT);
    text_field_set(screen->name, display->preferences.settings.name.bytes);
}

void settings_screen_free(SettingsScreen *screen) {
    text_field_destroy(screen->name);
    *screen = (SettingsScreen){0};
}

// The list has the game's own actions, and then those of the packs. This is 0 for the former.
static NameId pack_key_in(uint32_t row) {
    return row < ACTION_COUNT ? 0 : row - ACTION_COUNT + 1;
}

static uint32_t count_rows(const Content *content) {
    return ACTION_COUNT + (content ? (uint32_t)names_count(&content->names[KIND_KEY]) - 1 : 0);
}

static void rebind(const SettingsScreen *screen, Display *display, Button button) {
    Preferences *preferences = &display->preferences;
    if (!pack_key_in(screen->row))
        bindings_set(&preferences->bindings, screen->kind, screen->row, button);
    else if (screen->row < count_rows(display->content)) // a reload may have taken it away
        pack_key_bind(preferences, display->content, pack_key_in(screen->row), screen->kind,
                      button);
    preferences->changed = true;
}

bool settings_screen_event(SettingsScreen *screen, Display *display, const InputEvent *event) {
    Button button = event_button(event);
    if (!screen->listening || !button)
        return false;
    bool cancels = button == BUTTON_ESCAPE || button == PAD_START, clears = button == BUTTON_DELETE,
         suits = button_is_pad(button) == (screen->kind == BINDING_PAD);
    if (!cancels && (clears || suits))
        rebind(screen, display, clears ? BUTTON_NONE : button);
    screen->listening = false;
    return true;
}

// A distance goes by these stops, since a few blocks matter only when it is short.
static const int32_t distances[] = {0,   16,  24,  32,  48,  64,  80,  96,  128,
                                    160, 192, 256, 320, 384, 512, 768, 1024};

static double stop_of(double distance) {
    size_t stop = 0;
    while (stop + 1 < COUNT_OF(distances) && distances[stop] < distance)
        stop++;
    return (double)stop;
}

static bool run_number(Ui *ui, Rect row, const Field *field, int32_t *number) {
    bool is_distance =
        field->offset == offsetof(Settings, range) || field->offset == offsetof(Settings, shadows);
    double value = is_distance ? stop_of(*number) : *number;
    Rect figure = cut_right(&row, 48, ROW_GAP);
    bool changed =
        ui_slider(ui, row,
                  is_distance ? (SliderRange){stop_of(field->min), stop_of(field->max), 1}
                              : (SliderRange){field->min, field->max, 5},
                  &value);
    if (changed)
        *number = is_distance ? distances[(size_t)value] : (int32_t)value;
    char text[12];
    snprintf(text, sizeof text, "%d", *number);
    ui_label(ui, figure, is_distance && !*number ? "Off" : text,
             (TextStyle){FONT_BOLD, COLOR_TEXT, 1});
    return changed;
}

static bool run_name(Ui *ui, Rect row, TextField *field, Text *name) {
    ui_text_field(ui, row, field, "Used from the next game on");
    Text before = *name;
    text_set(name, text_field_text(field), &(Error){""});
    return strcmp(before.bytes, name->bytes) != 0;
}

static void run_general(SettingsScreen *screen, Display *display, Rect rest) {
    Ui *ui = &display->ui;
    Preferences *preferences = &display->preferences;
    for (uint32_t i = 0; i < settings_fields.count; i++) {
        const Field *field = &settings_fields.fields[i];
        void *value = (char *)&preferences->settings + field->offset;
        Rect row = cut_top(&rest, SETTING_HEIGHT, 3.5F);
        ui_label(ui, cut_left(&row, LABEL_WIDTH, 0), field->doc,
                 (TextStyle){FONT_TEXT, COLOR_TEXT, 0});
        if (field->type == FIELD_INT)
            preferences->changed |= run_number(ui, row, field, value);
        else if (field->type == FIELD_BOOL)
            preferences->changed |= ui_toggle(ui, row, *(bool *)value ? "On" : "Off", value);
        else
            preferences->changed |= run_name(ui, row, screen->name, value);
    }
}

static Rect binding_column(Rect row, BindingKind kind) {
    float step = (row.width - LABEL_WIDTH + 4) / BINDING_COUNT;
    return (Rect){row.x + LABEL_WIDTH + step * (float)kind, row.y, step - 4, row.height};
}

static void run_binding(SettingsScreen *screen, Display *display, Rect rect, uint32_t row,
                        BindingKind kind) {
    Button button = pack_key_in(row) ? pack_key_button(&display->preferences, display->content,
                                                       pack_key_in(row), kind)
                                     : display->preferences.bindings.buttons[kind][row];
    bool listening = screen->listening && screen->row == row && screen->kind == kind;
    ButtonLabel label = window_button_label(button);
    if (ui_button_as(&display->ui, rect,
                     (ButtonLook){listening ? "Press it…"
                                  : button  ? label.text
                                            : "",
                                  .lit = listening})) {
        screen->listening = true;
        screen->row = row;
        screen->kind = kind;
    }
}

static void run_controls(SettingsScreen *screen, Display *display, Rect rest) {
    static const char *const titles[] = {"Key", "Second key", "Gamepad"};
    Ui *ui = &display->ui;
    Rect head = cut_top(&rest, 18, 4);
    ListRows rows =
        ui_list(ui, rest, count_rows(display->content), BINDING_HEIGHT, &screen->scrolled);
    head.width = rows.top.width;
    for (BindingKind kind = 0; kind < BINDING_COUNT; kind++)
        ui_label(ui, binding_column(head, kind), titles[kind],
                 (TextStyle){FONT_SMALL, COLOR_DIM, 0.5F});
    for (uint32_t at = (uint32_t)rows.first; at < rows.end; at++) {
        Rect row = list_row(rows, at);
        ui_label(ui, (Rect){row.x, row.y, LABEL_WIDTH, row.height},
                 pack_key_in(at) ? display->content->keys[pack_key_in(at)].title.bytes
                                 : action_title(at),
                 (TextStyle){FONT_TEXT, COLOR_TEXT, 0});
        for (BindingKind kind = 0; kind < BINDING_COUNT; kind++)
            run_binding(screen, display, binding_column(row, kind), at, kind);
    }
}

static void run_tabs(SettingsScreen *screen, Ui *ui, Rect row) {
    static const char *const titles[] = {"General", "Controls"};
    for (size_t tab = 0; tab < COUNT_OF(titles); tab++)
        if (ui_button_as(ui, cut_left(&row, 130, ROW_GAP),
                         (ButtonLook){titles[tab], .lit = screen->on_controls == tab}))
            screen->on_controls = tab;
}

// Returns whether Done was pressed.
static bool run_foot(SettingsScreen *screen, Display *display, Rect row) {
    Ui *ui = &display->ui;
    Preferences *preferences = &display->preferences;
    Rect done = cut_right(&row, 130, ROW_GAP);
    if (screen->on_controls && ui_button(ui, cut_right(&row, 150, ROW_GAP), "Usual keys")) {
        preferences->bindings = usual_bindings;
        preferences->pack_binding_count = 0;
        preferences->changed = true;
    }
    ui_paragraph(ui, (Rect){row.x, row.y, row.width, 50},
                 screen->listening ? "Press a key or a button. Delete clears it, and Esc cancels."
                                   : preferences->trouble.message,
                 (TextStyle){FONT_SMALL, COLOR_WARNING, 0});
    return ui_button(ui, done, "Done");
}

bool settings_screen_run(SettingsScreen *screen, Display *display) {
    Ui *ui = &display->ui;
    Rect panel = rect_centred(ui->screen, 760, 596), inside = ui_panel(ui, panel, "Settings"),
         foot = cut_bottom(&inside, ROW_HEIGHT, 12);
    run_tabs(screen, ui,
             (Rect){inside.x + inside.width - 268, panel.y + PANEL_PADDING, 268, BINDING_HEIGHT});
    if (screen->on_controls)
        run_controls(screen, display, inside);
    else
        run_general(screen, display, inside);
    if (!run_foot(screen, display, foot) && !ui_take_key(ui, KEY_ESCAPE))
        return true;
    preferences_save(&display->preferences);
    return false;
}
