#include "editor/form.h"
#include "support/support.h"

static const char *const sizes[] = {"small", "large", NULL};

#define SAMPLE_FIELDS(X, S)                      \
    X(S, BOOL, on, "", PLAIN)                    \
    X(S, INT, level, "", RANGE(0, 15))           \
    X(S, VEC3, at, "", PLAIN)                    \
    X(S, CHOICE, size, "", .choices = sizes)     \
    X(S, NAME, sprite, "", .kind = KIND_SPRITE)  \
    X(S, NAMES, access, "", .kind = KIND_ACCESS) \
    X(S, COUNTS, counts, "", PLAIN)              \
    X(S, TEXT, title, "", PLAIN)                 \
    X(S, AMOUNTS, air, "", .kind = KIND_GAS, CELL_GAS_RANGE)
DECLARE_FIELDS(Sample, sample, SAMPLE_FIELDS);
DEFINE_FIELDS(Sample, sample, SAMPLE_FIELDS, .at = {{1, 2, 3}});

enum { WIDTH = 1280, HEIGHT = 720, CONTROL = 130, RESET = 300 };

typedef struct {
    Ui ui;
    Form *form;
    Json *overrides;
    const Patch *inherited; // or NULL for the sample
    float height;
} Sheet;

static void frame(Sheet *sheet) {
    Ui *ui = &sheet->ui;
    ui_begin(ui, canvas_begin(ui->canvas, WIDTH, HEIGHT));
    form_begin(sheet->form, ui, test_content(), (Rect){0, 0, 320, sheet->height}, 1);
    if (sheet->inherited)
        form_components(sheet->form, sheet->overrides, sheet->inherited);
    else
        form_fields(sheet->form, &sample_fields, fields_all(&sample_fields), sheet->overrides,
                    NULL);
    form_end(sheet->form);
    ui_end(ui);
}

static void feed(Sheet *sheet, InputEvent event) {
    ui_feed(&sheet->ui, &event);
    frame(sheet);
    frame(sheet);
}

static void click(Sheet *sheet, float x, int row) {
    InputEvent event = {INPUT_PRESS, MOUSE_LEFT, .across = x / WIDTH,
                        .down = ((float)row + 0.4F) * (FORM_ROW + FORM_GAP) / HEIGHT};
    feed(sheet, event);
    event.kind = INPUT_RELEASE;
    feed(sheet, event);
}

static void press(Sheet *sheet, Button button) {
    feed(sheet, (InputEvent){INPUT_PRESS, button, .key = button_meaning(button, false, false)});
}

static void type(Sheet *sheet, const char *text) {
    feed(sheet, (InputEvent){INPUT_TEXT, .text = slice_of(text)});
}

static void enter(Sheet *sheet, int row, const char *text) {
    click(sheet, CONTROL, row);
    type(sheet, text);
    press(sheet, BUTTON_RETURN);
}

static int set_up(void **state) {
    Error error;
    Sheet *sheet = *state = NEW(Sheet);
    assert_ok(sheet->ui.canvas = canvas_create(&error), &error);
    sheet->form = form_create();
    sheet->overrides = json_object_new_object();
    sheet->height = HEIGHT;
    frame(sheet);
    return 0;
}

static int tear_down(void **state) {
    Sheet *sheet = *state;
    json_object_put(sheet->overrides);
    form_destroy(sheet->form);
    canvas_destroy(sheet->ui.canvas);
    ui_free(&sheet->ui);
    free(sheet);
    return 0;
}

TEST(each_type_has_a_control_and_an_override_can_be_reset) {
    Sheet *sheet = *state;
    enter(sheet, 7, "Lamp");
    enter(sheet, 6, "4, 5");
    enter(sheet, 5, "medic");
    enter(sheet, 4, "doors welded");
    enter(sheet, 3, "large");
    enter(sheet, 2, "0.5");
    enter(sheet, 1, " 7 ");
    click(sheet, CONTROL, 0);
    assert_string_equal(json_text(sheet->overrides),
                        "{\"title\":\"Lamp\",\"counts\":[4,5],\"access\":[\"medical\"],"
                        "\"sprite\":\"sprites/doors/welded\",\"size\":\"large\","
                        "\"at\":[0.5,2,3],\"level\":7,\"on\":true}");
    click(sheet, RESET, 1);
    assert_null(json_get(sheet->overrides, "level"));
    click(sheet, 250, 9);
    type(sheet, "12");
    click(sheet, 900, 0);
    assert_contains(json_text(json_get(sheet->overrides, "air")), ":12}");
}

TEST(a_bad_value_is_not_written_and_stays_to_be_mended) {
    Sheet *sheet = *state;
    enter(sheet, 1, "120");
    assert_string_equal(json_text(sheet->overrides), "{}");
    click(sheet, CONTROL, 1);
    press(sheet, BUTTON_END);
    press(sheet, BUTTON_BACKSPACE);
    assert_true(form_typing(sheet->form));
    press(sheet, BUTTON_RETURN);
    assert_string_equal(json_text(sheet->overrides), "{\"level\":12}");
}

TEST(the_focus_brings_rows_into_view) {
    Sheet *sheet = *state;
    sheet->height = 150;
    for (int i = 0; i < 9; i++)
        press(sheet, BUTTON_TAB);
    frame(sheet);
    assert_true(sheet->ui.focus_rect.width > 0 && sheet->ui.focus_rect.y < sheet->height);
    type(sheet, "Far down");
    press(sheet, BUTTON_RETURN);
    assert_string_equal(json_text(sheet->overrides), "{\"title\":\"Far down\"}");
}

TEST(components_are_added_taken_away_and_put_back) {
    Sheet *sheet = *state;
    const Schema *schema = &test_content()->schema;
    PatchPart body = {0};
    assert_true(schema_require(schema, slice_of("body"), &body.component, &(Error){""}));
    body.values = (void *)schema->components[body.component]->defaults;
    sheet->inherited = &(Patch){&body, 1, 1};
    enter(sheet, 1, "light");
    click(sheet, RESET, 0);
    assert_string_equal(json_text(sheet->overrides), "{\"light\":{},\"body\":null}");
    click(sheet, CONTROL, 0);
    click(sheet, RESET, 1);
    assert_string_equal(json_text(sheet->overrides), "{}");
}

#define WITH_SHEET(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_SHEET(each_type_has_a_control_and_an_override_can_be_reset),
        WITH_SHEET(a_bad_value_is_not_written_and_stays_to_be_mended),
        WITH_SHEET(the_focus_brings_rows_into_view),
        WITH_SHEET(components_are_added_taken_away_and_put_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
