// A blackout, a fire, a breach and a death in a real window. The host causes each, and the test
// looks at the screen.
#include "support/desk.h"

// Two rooms: the player's, and through the glass at X 8, one to burn.
static const char map[] = "pmap 1\nsize 17 4 9\n"
                          "place 4 1 4 spawn_point 90\n"
                          "at 0..16 0..8 hull*4\n"
                          "at 1..15 1..7 hull nothing*2 hull\n"
                          "at 1..15 1..7; area 1 Laboratory\n"
                          "at 8 1..7 hull glass*2 hull\n"
                          "place 4 1 4 lamps/ceiling\n"
                          "place 12 1 4 lamps/ceiling\n"
                          "place 6 1 1 emergency_lamp 180\n"
                          "place 6 1 7 emergency_lamp 0\n"
                          "end\n";

static Program *server;
static Desk desk;
static int player;

#define TELL(...) json_object_put(program_ask(server, __VA_ARGS__))

static void send_to_all(const char *tag, const char *event) {
    Json *result = program_ask(server, "find %s", tag);
    const Json *all = json_get(result, "entities");
    for (size_t i = 0; i < json_object_array_length(all); i++)
        TELL("send %d %s", json_object_get_int(json_object_array_get_idx(all, i)), event);
    json_object_put(result);
}

static bool is_bright(Pixel pixel) {
    return pixel.r > 110 && pixel.g > 110 && pixel.b > 110;
}

static bool is_dim_red(Pixel pixel) {
    return pixel.r > 30 && pixel.r > 1.4 * pixel.g && pixel.r > 1.2 * pixel.b;
}

static bool is_plasma(Pixel pixel) {
    return pixel.r > pixel.g + 30 && pixel.b > pixel.g + 30;
}

static bool is_flame(Pixel pixel) {
    return pixel.r > 190 && pixel.g > 110 && pixel.r > pixel.b + 90;
}

static bool is_space(Pixel pixel) {
    return pixel.r < 8 && pixel.g < 8 && pixel.b < 22;
}

static bool is_panel(Pixel pixel) {
    return pixel.r < 36 && pixel.b > 28 && pixel.b < 56 && pixel.b > pixel.r + 12;
}

static bool is_alarm(Pixel pixel) {
    return pixel.r == 255 && pixel.g == 112 && pixel.b == 100;
}

// Of the screen's upper two thirds, which leaves out the hand and the hotbar.
static double share_that(bool (*is)(Pixel)) {
    Image image = desk_look(&desk);
    int count = 0, total = image.width * image.height * 2 / 3;
    for (int i = 0; i < total; i++)
        count += is(image.pixels[i]);
    free(image.pixels);
    return (double)count / total;
}

static void see_a_blackout(void) {
    AWAIT(share_that(is_bright) > 0.3);
    assert_true(share_that(is_dim_red) < 0.01);
    send_to_all("lamp", "power_off");
    send_to_all("emergency_lamp", "power_off");
    AWAIT(share_that(is_bright) < 0.02 && share_that(is_dim_red) > 0.2);
    desk_keep(&desk, "disaster-1-blackout");
    send_to_all("lamp", "power_on");
    send_to_all("emergency_lamp", "power_on");
    AWAIT(share_that(is_bright) > 0.3);
}

// Its fuel is topped up until the flames have been seen, however slowly the window draws.
static bool is_ablaze(void) {
    if (share_that(is_flame) > 0.01)
        return true;
    TELL("air add 11 1 4 plasma 5");
    TELL("air add 11 1 4 oxygen 8");
    TELL("air heat 11 1 4 1000");
    return false;
}

static void see_a_fire(void) {
    assert_true(share_that(is_plasma) < 0.001 && share_that(is_flame) < 0.001);
    TELL("air add 11 1 4 plasma 120");
    AWAIT(share_that(is_plasma) > 0.02);
    desk_keep(&desk, "disaster-2-plasma");
    AWAIT(is_ablaze());
    desk_keep(&desk, "disaster-3-fire");
}

static void see_a_breach(void) {
    TELL("face %d 0 1.5 4.5", player);
    AWAIT(share_that(is_flame) < 0.001);
    assert_true(share_that(is_space) < 0.001 && share_that(is_alarm) == 0);
    // Scaffold lets the air out and keeps the player in.
    TELL("fill 0 1 4 0 1 4 scaffold");
    AWAIT(share_that(is_space) > 0.003);
    desk_do(&desk, WORDS("sleep", "0.6"));
    desk_keep(&desk, "disaster-4-breach");
    AWAIT(share_that(is_alarm) > 0.002);
    desk_keep(&desk, "disaster-5-no-air");
}

static bool has_ghost(void) {
    Json *result = program_ask(server, "find ghost");
    bool found = json_object_array_length(json_get(result, "entities")) == 1;
    json_object_put(result);
    return found;
}

static void die_and_come_back(void) {
    TELL("fill 0 1 4 0 1 4 hull");
    TELL("air fill 4 1 4");
    TELL("send %d die", player);
    AWAIT(has_ghost());
    AWAIT(share_that(is_panel) > 0.1);
    desk_do(&desk, WORDS("key", "v", "q", "2", "click", "1", "click", "3", "sleep", "0.5"));
    desk_keep(&desk, "disaster-6-dead");
    desk_do(&desk, WORDS("key", "e"));
    AWAIT(program_is_in(server, player, "alive"));
    AWAIT(share_that(is_bright) > 0.2 && share_that(is_alarm) == 0);
}

TEST(a_blackout_a_fire_a_breach_and_a_death_can_be_seen) {
    char address[32] = "";
    server = program_serve(WORDS(test_path("disasters.save"), "--map", test_file("lab.pmap", map)),
                           address);
    desk = desk_open("witness");
    Program *game = desk_start(&desk, WORDS(PERIGEE, "join", address, "--name", "Witness"));
    Json *result = program_ask(server, "who");
    player = json_object_get_int(json_get(json_get(result, "players"), "Witness"));
    json_object_put(result);

    see_a_blackout();
    see_a_fire();
    see_a_breach();
    die_and_come_back();

    process_stop(&game->process, false);
    assert_int_equal(program_finish(game), 0);
    process_stop(&server->process, false);
    assert_int_equal(program_finish(server), 0);
    desk_close(&desk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blackout_a_fire_a_breach_and_a_death_can_be_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
