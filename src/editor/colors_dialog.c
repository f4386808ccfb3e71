// The dialog for PNG layers: a list of their colours, and a form for the one that is chosen.
#include "editor/dialogs.h"
#include "editor/panels.h"
#include "import/layers.h"

#include <stdio.h>

typedef struct {
    char text[16];
} ColorName;

static ColorName name_of(Pixel color) {
    ColorName name;
    snprintf(name.text, sizeof name.text, "#%02x%02x%02x%02x", color.r, color.g, color.b, color.a);
    name.text[color.a == UINT8_MAX ? 7 : 9] = '\0';
    return name;
}

static bool run_color(Editor *editor, Rect rect, const LayerColor *color, const Json *rule,
                      bool lit) {
    Rect chip = rect_inset(cut_left(&rect, 30, PANEL_GAP), 0, 2);
    canvas_box(editor->display->canvas, chip, color->color);
    canvas_frame(editor->display->canvas, chip, 1, COLOR_DIM);
    const char *block = json_object_get_string(json_get(rule, "block")),
               *entity = json_object_get_string(json_get(rule, "entity"));
    char label[256], count[32];
    snprintf(label, sizeof label, "%s   %.80s %.80s", name_of(color->color).text,
             block           ? block
             : entity        ? ""
             : color->listed ? "nothing"
                             : "? (nothing)",
             entity ? entity : "");
    snprintf(count, sizeof count, "%zu pixels", color->pixels);
    return panel_row(editor, rect, (Icon){0}, label, count, lit);
}

static bool ask(Editor *editor, const LayerColors *colors, Json *rules) {
    Form *form = form_create();
    size_t chosen = 0, scrolled = 0;
    int answer = -1;
    for (; answer < 0; dialog_end(editor)) {
        Rect room = dialog_begin(editor, "What is each colour?", 800, 520),
             foot = cut_bottom(&room, ROW_HEIGHT, ROW_GAP), right = cut_right(&room, 320, 16);
        Ui *ui = &editor->display->ui;
        KeyPress key = ui->key; // which is the form's while that is typed in
        ui->key.name = form_typing(form) ? KEY_NONE : key.name;
        answer = dialog_buttons(editor, &foot, ANSWERS("Import", "Cancel"));
        ui->key = form_typing(form) ? key : ui->key;
        ColorName name = name_of(colors->items[chosen].color);
        ui_label(ui, cut_top(&right, 28, PANEL_GAP), name.text,
                 (TextStyle){FONT_BOLD, COLOR_TEXT, 0});
        form_begin(form, ui, editor->content, right, chosen + 1);
        form_fields(form, &color_rule_fields, fields_all(&color_rule_fields),
                    json_get(rules, name.text), NULL);
        form_end(form);

        ListRows rows = panel_list(editor, room, colors->count, 28, &scrolled);
        for (size_t i = rows.first; i < rows.end; i++)
            if (run_color(editor, list_row(rows, i), &colors->items[i],
                          json_get(rules, name_of(colors->items[i].color).text), i == chosen))
                chosen = i;
    }

    form_destroy(form);
    return answer == 0;
}

char *dialog_colors(Editor *editor, const Strings *files) {
    LayerColors colors = {0};
    Error error;
    if (!layers_list_colors(editor->content, files, &colors, &error)) {
        dialog_tell(editor, "Cannot open it", error.message);
        VEC_FREE(&colors);
        return NULL;
    }
    Json *table = json_object_new_object(), *rules = json_object_new_object();
    json_object_object_add(table, "colors", rules);
    const FieldTable *fields = &color_rule_fields;
    VEC_EACH (color, &colors)
        json_object_object_add(
            rules, name_of(color->color).text,
            fields_to_json(fields, &color->rule,
                           fields_differing(fields, &color->rule, fields->defaults),
                           editor->content->names));
    char *text = ask(editor, &colors, rules) ? string_copy(json_text(table)) : NULL;
    json_object_put(table);
    VEC_FREE(&colors);
    return text;
}
