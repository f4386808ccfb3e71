// From nothing to a hut and a meal in a real window. The host only lays things out, leads the
// player about and points their eyes: every deed is a key or a click.
#include "support/desk.h"

typedef struct {
    Program *server;
    Desk desk;
    int player;
} Camp;

#define TELL(camp, ...) json_object_put(program_ask((camp)->server, __VA_ARGS__))
// High over the land, where nothing wild is in the way.
#define GROUND 301.0

static void press(const Camp *camp, const char *key) {
    desk_do(&camp->desk, WORDS("key", key, "sleep", "0.6"));
}

static void click(const Camp *camp) {
    desk_do(&camp->desk, WORDS("click", "1"));
}

// `height` is above the ground.
static void lead_to(const Camp *camp, double x, double height, double z) {
    TELL(camp, "set %d {\"place\": {\"position\": [%f, %f, %f]}}", camp->player, x, GROUND + height,
         z);
    os_sleep(0.5);
}

static void look_at(const Camp *camp, double x, double height, double z) {
    TELL(camp, "face %d %f %f %f", camp->player, x, GROUND + height, z);
    os_sleep(0.8);
}

static int carried(const Camp *camp, const char *item) {
    Json *result = program_ask(camp->server, "inventory %d", camp->player);
    int count = json_object_get_int(json_get(json_get(result, "items"), item));
    json_object_put(result);
    return count;
}

// The newest with the tag, or 0.
static int find(const Camp *camp, const char *tag) {
    Json *result = program_ask(camp->server, "find %s", tag);
    const Json *all = json_get(result, "entities");
    size_t count = json_object_array_length(all);
    int found = count ? json_object_get_int(json_object_array_get_idx(all, count - 1)) : 0;
    json_object_put(result);
    return found;
}

static void hold(const Camp *camp, const char *item) {
    TELL(camp, "hold %d %s", camp->player, item);
    os_sleep(0.6);
}

static void craft(const Camp *camp, const char *search, const char *item) {
    press(camp, "v");
    desk_do(&camp->desk, WORDS("type", search));
    press(camp, "Return");
    AWAIT(carried(camp, item));
    desk_keep(&camp->desk, "camp-1-crafting");
    press(camp, "Escape");
}

// A window that has only just opened may miss the first tries.
static bool picks_up(const Camp *camp, const char *item) {
    look_at(camp, 0.5, 0.1, -1.5);
    press(camp, "e");
    return carried(camp, item) > 0;
}

static bool sets_down(const Camp *camp, const char *item) {
    look_at(camp, 3, 0, -1.6);
    click(camp);
    os_sleep(0.3);
    return !carried(camp, item);
}

static void gather(const Camp *camp, const char *item, int amount) {
    TELL(camp, "spawn %s 0 %.0f -2 {\"item\": {\"amount\": %d}}", item, GROUND, amount);
    AWAIT(picks_up(camp, item));
}

static void fell_a_tree(const Camp *camp) {
    TELL(camp, "spawn trees/oak 0 %.0f -2", GROUND);
    look_at(camp, 0.5, 1.2, -1.5);
    desk_do(&camp->desk, WORDS("mousedown", "1"));
    AWAIT(find(camp, "log"));
    desk_do(&camp->desk, WORDS("mouseup", "1", "sleep", "5"));
    Vec3 foot = program_place(camp->server, find(camp, "log")).position;
    look_at(camp, foot.x, foot.y - GROUND, foot.z - 0.3);
    click(camp);
    AWAIT(carried(camp, "wood") == 14);
}

// `moves` take the palette's focus from the last piece to this one.
static void choose(const Camp *camp, const char *const *moves) {
    press(camp, "b");
    desk_do(&camp->desk, moves);
    desk_keep(&camp->desk, "camp-2-palette");
    press(camp, "Return");
}

static void build(const Camp *camp, const char *piece, double x, double height, double z) {
    look_at(camp, x, height, z);
    click(camp);
    AWAIT(find(camp, piece));
}

static void build_a_hut(const Camp *camp) {
    build(camp, "pieces/foundation", 0.5, 0, -2);
    lead_to(camp, 0.5, 0.2, -1.6);
    choose(camp,
           WORDS("key", "Down", "Down", "Down", "Down", "Down", "Down", "Left", "Left", "Right"));
    build(camp, "pieces/door_wall", 0.5, 0.2, -2.8);
    choose(camp, WORDS("key", "Left"));
    build(camp, "pieces/door", 0.5, 1.5, -3);
    choose(camp, WORDS("key", "Up", "Right", "Right", "Right", "Right"));
    build(camp, "pieces/ridge_steep", 0.5, 2.9, -2.7);
    look_at(camp, 0.5, 1.2, -3);
    desk_keep(&camp->desk, "camp-3-building");
    int wood = carried(camp, "wood");
    press(camp, "x");
    AWAIT(!find(camp, "pieces/door") && carried(camp, "wood") == wood + 2);
}

TEST(gather_fell_a_tree_build_light_a_fire_and_eat_a_cooked_salmon) {
    const char *recording = test_path("camp.rec");
    char address[32] = "";
    Camp camp = {program_serve(WORDS(test_path("camp.save"), "--world", "planet", "--seed", "1",
                                     "--record", recording),
                               address),
                 desk_open("camper"), 0};
    Program *game = desk_start(
        &camp.desk, WORDS(PERIGEE, "join", address, "--name", "Camper", "--size", "1024x600"));
    Json *result = program_ask(camp.server, "who");
    camp.player = json_object_get_int(json_get(json_get(result, "players"), "Camper"));
    json_object_put(result);
    TELL(&camp, "fill -12 %.0f -16 12 %.0f 8 stone", GROUND - 1, GROUND - 1);
    lead_to(&camp, 0.5, 0, 0.5);
    os_sleep(2);

    gather(&camp, "wood", 4);
    gather(&camp, "rock", 4);
    craft(&camp, "AXE", "axe");
    hold(&camp, "axe");
    fell_a_tree(&camp);
    craft(&camp, "mallet", "mallet");
    hold(&camp, "mallet");
    build_a_hut(&camp);
    craft(&camp, "campf", "campfire");
    hold(&camp, "campfire");
    AWAIT(sets_down(&camp, "campfire"));
    TELL(&camp, "give %d salmon", camp.player);
    TELL(&camp, "set %d {\"appetite\": {\"hunger\": 90}}", camp.player);
    craft(&camp, "salmon", "salmon+cooked");
    hold(&camp, "salmon");
    desk_keep(&camp.desk, "camp-4-hungry");
    click(&camp);
    AWAIT(!carried(&camp, "salmon+cooked"));

    process_stop(&game->process, false);
    program_finish(game);
    process_stop(&camp.server->process, false);
    assert_int_equal(program_finish(camp.server), 0);
    assert_contains(program_run(WORDS(PERIGEE, "replay", recording, "--verify"), "", 0),
                    "Verified");
    desk_close(&camp.desk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gather_fell_a_tree_build_light_a_fire_and_eat_a_cooked_salmon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
