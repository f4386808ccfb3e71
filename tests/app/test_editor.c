// The map editor in a real window, driven by keys and the mouse alone.
#include "support/desk.h"

#include <stdio.h>

// A new map is seen from above its middle, with this many pixels to a block.
enum { MIDDLE = 32, BLOCK_PIXELS = 20 };

static Desk desk;

static void point_at(double x, double z) {
    char across[16], down[16];
    snprintf(across, sizeof across, "%.0f", 640 + (x - MIDDLE) * BLOCK_PIXELS);
    snprintf(down, sizeof down, "%.0f", 360 + (z - MIDDLE) * BLOCK_PIXELS);
    desk_do(&desk, WORDS("mousemove", across, down));
}

static void click(double x, double z) {
    point_at(x, z);
    desk_do(&desk, WORDS("click", "1"));
}

static void drag(int x, int z, int to_x, int to_z) {
    point_at(x + 0.5, z + 0.5);
    desk_do(&desk, WORDS("mousedown", "1"));
    point_at(to_x + 0.5, to_z + 0.5);
    desk_do(&desk, WORDS("mouseup", "1"));
}

static void press(const char *key) {
    desk_do(&desk, WORDS("key", key));
}

static void choose(const char *name, const char *tool) {
    press("slash");
    desk_enter(&desk, name);
    press(tool);
}

// The text holds until the next call.
static const char *text_in(const char *path) {
    static Buffer text;
    Error error;
    assert_ok(os_read_file(path, &text, &error), &error);
    return text.items;
}

static uint64_t save(Program *editor, const char *path) {
    press("ctrl+s");
    program_await(editor, "saved ");
    return test_file_hash(path);
}

static void leave(Program *editor) {
    press("ctrl+q");
    if (program_finish(editor) != 0)
        fail_msg("%s", editor->printed.items);
}

static void build_room(void) {
    drag(28, 28, 36, 34);
    choose("airlock", "2");
    click(32.5, 28.5);
    choose("lamp", "2");
    click(29.2, 31.5);
    choose("apc", "2");
    click(35.8, 30.5);
    choose("storage", "2");
    click(35.5, 33.5);
    choose("spawn_point", "2");
    click(30.5, 33.5);
    choose("door_button", "2");
    click(33.5, 29.2);
    press("0");
    click(33.5, 29.2);
    click(32.5, 28.5);
    choose("cable conduit", "4");
    drag(35, 30, 35, 33);
    choose("walls/medical", "2");
    click(31.5, 29.1);
}

// The mean of the blue a little below and to the left of the crosshair.
static int brightness(void) {
    Image image = desk_look(&desk);
    int sum = 0, count = 0;
    for (int y = 385; y < 400; y++)
        for (int x = 500; x < 540; x++, count++)
            sum += image.pixels[y * image.width + x].b;
    free(image.pixels);
    return sum / count;
}

TEST(a_room_is_built_undone_redone_saved_and_played_in) {
    const char *path = test_path("room.pmap");
    Program *editor = desk_start(&desk, WORDS(PERIGEE, "edit", path));
    uint64_t empty = save(editor, path);
    assert_contains(program_run(WORDS(PERIGEE, "check", path), "", 1), "has no spawn point");
    build_room();
    uint64_t built = save(editor, path);
    desk_keep(&desk, "editor_room");
    assert_contains(text_in(path), "at 31 29 hull nothing*2 hull; north 1 sprites/walls/medical\n");
    assert_contains(text_in(path), "at 32 28 hull nothing hull*2\nplace 32 1 28 airlock ");
    assert_contains(text_in(path), "airlock {\"wiring\":{\"channel\":\"link-33-1-29-");
    assert_contains(text_in(path), "place 29 1 31 lamp 90\n");
    program_run(WORDS(PERIGEE, "check", path), "", 0);
    desk_do(&desk, WORDS("key", "--repeat", "12", "ctrl+z"));
    assert_int_equal(save(editor, path), empty);
    desk_do(&desk, WORDS("key", "--repeat", "12", "ctrl+y"));
    assert_int_equal(save(editor, path), built);

    point_at(32.5, 29.5);
    press("F5");
    program_await(editor, "playing");
    AWAIT(brightness() > 60);
    desk_keep(&desk, "editor_playing");
    // The door ahead is powered, so it opens, and there is only space behind it.
    press("e");
    AWAIT(brightness() < 30);
    press("F5");
    program_await(editor, "editing");
    assert_int_equal(save(editor, path), built);
    leave(editor);
}

static void click_pixel(const char *x, const char *y) {
    desk_do(&desk, WORDS("mousemove", x, y, "click", "1"));
}

// A new block of rock is seen whole, at five pixels to a block.
TEST(a_mission_is_carved_out_of_rock_and_won) {
    const char *path = test_path("mission.pmap");
    Program *editor = desk_start(&desk, WORDS(PERIGEE, "edit", test_path("first.pmap")));
    save(editor, test_path("first.pmap")); // a click that comes with the focus would be dropped
    press("ctrl+n");
    click_pixel("680", "535"); // Block of rock
    desk_do(&desk, WORDS("mousemove", "640", "420", "mousedown", "1", "mousemove", "640", "300",
                         "mouseup", "1"));
    choose("spawn_point", "2");
    click_pixel("640", "420");
    click_pixel("1125", "120"); // Mission
    click_pixel("1024", "222"); // New goal
    click_pixel("640", "320");
    press("ctrl+s");
    desk_enter(&desk, path);
    program_await(editor, "saved ");
    desk_keep(&desk, "editor_cave");
    assert_contains(text_in(path), "world dive\nkey s sea_rock\nplace 48 20 59 spawn_point\n");
    assert_contains(text_in(path), "place 48 20 40 quest {\"quest\":{\"text\":");
    program_run(WORDS(PERIGEE, "check", path), "", 0);

    desk_do(&desk, WORDS("mousemove", "500", "500")); // on rock, so it starts at the spawn point
    press("F5");
    program_await(editor, "playing");
    desk_do(&desk, WORDS("keydown", "w"));
    program_await(editor, "won");
    desk_do(&desk, WORDS("keyup", "w"));
    desk_keep(&desk, "editor_won");
    press("F5");
    program_await(editor, "editing");
    leave(editor);
}

static bool has_autosave(void) {
    Strings names = {0};
    Error error;
    char *folder = os_data_path("editor/autosaves/", &error);
    bool found = false;
    assert_ok(os_list_folder(folder, &names, &error), &error);
    VEC_EACH (name, &names)
        found |= text_ends_with(*name, ".pmap");
    strings_free(&names);
    free(folder);
    return found;
}

TEST(work_outlasts_a_crash_and_is_not_dropped_unasked) {
    const char *path = test_path("crash.pmap");
    Program *editor = desk_start(&desk, WORDS(PERIGEE, "edit", path));
    uint64_t empty = save(editor, path);
    drag(28, 28, 36, 34);
    AWAIT(has_autosave());
    // Another window does not take it for the work of one that has crashed.
    assert_contains(program_run(WORDS("env", "SDL_VIDEODRIVER=offscreen", PERIGEE, "edit", path,
                                      "--frames", "2"),
                                "", 0),
                    "drawn");
    assert_true(has_autosave());
    process_stop(&editor->process, true);
    program_finish(editor);
    editor = desk_start(&desk, WORDS(PERIGEE, "edit", path));
    program_await(editor, "found unsaved work");
    press("Return");
    press("ctrl+q");
    program_await(editor, "has unsaved changes");
    press("Escape");
    assert_int_equal(test_file_hash(path), empty);
    press("ctrl+q");
    press("Return");
    assert_int_equal(program_finish(editor), 0);
    assert_contains(text_in(path), "at 29..35 30 hull nothing*2 hull\n");
    assert_false(has_autosave());
}

TEST(a_map_that_was_written_by_hand_is_kept) {
    const char *text = "pmap 1\nsize 64 4 64 # by hand\nend\n",
               *path = test_file("hand.pmap", text);
    Program *editor = desk_start(&desk, WORDS(PERIGEE, "edit", path));
    save(editor, path);
    assert_string_equal(text_in(path), text);
    drag(28, 28, 36, 34);
    press("ctrl+s");
    press("Return");
    program_await(editor, "saved ");
    leave(editor);
    assert_contains(text_in(path), "hull");
    assert_string_equal(text_in(test_path("hand.pmap.orig")), text);
}

TEST(layers_are_asked_about_and_never_saved_over) {
    const char *layer = test_path("plan.png");
    Pixel pixels[] = {{255, 255, 255, 255}, {1, 2, 3, 255}};
    Error error;
    assert_ok(image_write(&(Image){2, 1, pixels}, layer, &error), &error);
    uint64_t hash = test_file_hash(layer);
    Program *editor = desk_start(&desk, WORDS(PERIGEE, "edit", layer));
    desk_keep(&desk, "editor_colors");
    press("Return");
    press("ctrl+s");
    press("Return");
    program_await(editor, "saved ");
    leave(editor);
    assert_contains(text_in(test_path("plan.pmap")), "at 0 0 hull\n");
    assert_int_equal(test_file_hash(layer), hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_room_is_built_undone_redone_saved_and_played_in),
        cmocka_unit_test(work_outlasts_a_crash_and_is_not_dropped_unasked),
        cmocka_unit_test(a_map_that_was_written_by_hand_is_kept),
        cmocka_unit_test(layers_are_asked_about_and_never_saved_over),
        cmocka_unit_test(a_mission_is_carved_out_of_rock_and_won),
    };
    desk = desk_open("editor");
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    desk_close(&desk);
    return failed;
}
