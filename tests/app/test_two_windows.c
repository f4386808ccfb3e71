// The main job on real input: a server, two real windows, and only key presses to drive them.
#include "client/figures.h"
#include "client/view.h"
#include "server/host.h"
#include "sim/lighting.h"
#include "support/desk.h"

typedef struct {
    const char *name;
    Desk desk;
    Program *game;
    int entity;
} Tester;

typedef struct {
    const char *map, *save;
    char address[32];
    Program *server;
    Tester opener, watcher;
    int door;
    Int3 doorway;
} Stage;

static bool is_clear_and_lit(Sim *sim, Int3 cell) {
    Box box = box_standing(cell_foot(cell), vec3(0.98, 1, 0.98));
    SpaceSearch search = space_near(&sim->space, box);
    for (const Occupant *other; (other = space_next(&search));) {
        const Look *look = look_of(sim->entities, sim_find(sim, other->id));
        if (box_meets(other->box, box) && look && look->size.y > 0)
            return false;
    }
    return !grid_get(sim->grid, PLANE_BLOCK, cell) && !grid_pane(sim->grid, cell, FACE_WEST) &&
           rgbs_color(lights_at(sim_lights(sim), cell)).y >= 7;
}

// The first airlock with three clear, lit cells to its west and two to its east.
static void choose_door(Stage *stage) {
    Host host;
    Error error;
    assert_ok(host_open(&host, &(Options){.map = stage->map}, NULL, 0, &error), &error);
    for (Cursor each = entities_with(host.sim->entities, &leaves_fields); cursor_next(&each);) {
        const Place *place = place_of(host.sim->entities, each.entity);
        Int3 cell = vec3_cell(place->position);
        bool suits = !stage->door && fmod(place->yaw, 180) == 90 &&
                     strcmp(content_name(host.content, KIND_MACHINE,
                                         machine_of(host.sim->entities, each.entity)->kind),
                            "airlock") == 0;
        for (int x = -3; suits && x <= 2; x++)
            suits = !x || is_clear_and_lit(host.sim, int3(cell.x + x, cell.y, cell.z));
        if (suits) {
            stage->door = (int)each.entity.id;
            stage->doorway = cell;
        }
    }
    host_close(&host);
    assert_true(stage->door);
}

static void sit_down(const Stage *stage, Tester *seat) {
    char *key = string_format("%s.key", seat->name);
    seat->game = desk_start(&seat->desk, WORDS(PERIGEE, "join", stage->address, "--name",
                                               seat->name, "--key", test_path(key)));
    free(key);
    Json *result = program_ask(stage->server, "who");
    seat->entity = json_object_get_int(json_get(json_get(result, "players"), seat->name));
    json_object_put(result);
    assert_true(seat->entity);
}

static void begin(Stage *stage) {
    stage->server =
        program_serve(WORDS(stage->save, stage->map ? "--map" : NULL, stage->map), stage->address);
    sit_down(stage, &stage->opener);
    sit_down(stage, &stage->watcher);
}

static void end(Stage *stage) {
    process_stop(&stage->server->process, false);
    assert_int_equal(program_finish(stage->server), 0);
    Tester *seats[] = {&stage->opener, &stage->watcher};
    for (size_t i = 0; i < COUNT_OF(seats); i++) {
        program_await(seats[i]->game, "the server has stopped");
        desk_do(&seats[i]->desk, WORDS("key", "q"));
        assert_int_equal(program_finish(seats[i]->game), 1);
    }
}

// Finding one door in a real station by key presses alone would test the test.
static void lead_to_door(const Stage *stage, const Tester *seat, int east, int yaw) {
    Vec3 foot = cell_foot(stage->doorway);
    json_object_put(program_ask(stage->server,
                                "set %d {\"place\": {\"position\": [%f, 1, %f], \"yaw\": %d}}",
                                seat->entity, foot.x + east, foot.z, yaw));
}

// How well the screen follows a sprite's picture if that stood at `foot`: 1 is exactly, whatever
// the brightness. It leaves out the middle, where the crosshair and names are.
static double likeness(const Image *screen, const Camera *camera, Vec3 foot,
                       const SpriteCell *cell) {
    double count = 0, a = 0, b = 0, aa = 0, bb = 0, ab = 0;
    for (int i = 0; i < SPRITE_SIDE * SPRITE_SIDE; i++) {
        int column = i % SPRITE_SIDE, row = i / SPRITE_SIDE;
        Vec3 point = vec3_add(
            foot, vec3_scale(camera_axes(camera).right, (column + 0.5) / SPRITE_SIDE - 0.5));
        point.y += 1 - (row + 0.5) / SPRITE_SIDE;
        float x = 0, y = 0;
        if (!cell->pixels[i].a || !camera_project(camera, point, &x, &y) || (y > 345 && y < 440))
            continue;
        Pixel wanted = cell->pixels[i], shown = screen->pixels[(int)y * screen->width + (int)x];
        const double pairs[][2] = {{wanted.r, shown.r}, {wanted.g, shown.g}, {wanted.b, shown.b}};
        for (size_t channel = 0; channel < COUNT_OF(pairs); channel++, count++) {
            a += pairs[channel][0];
            b += pairs[channel][1];
            aa += pairs[channel][0] * pairs[channel][0];
            bb += pairs[channel][1] * pairs[channel][1];
            ab += pairs[channel][0] * pairs[channel][1];
        }
    }
    return (count * ab - a * b) / sqrt((count * aa - a * a) * (count * bb - b * b));
}

// Which side of the opener is on the watcher's screen, or VIEW_COUNT for none.
static SpriteView side_seen(const Stage *stage) {
    const Content *content = test_content();
    Json *result = program_ask(stage->server, "get %d", stage->opener.entity);
    Look look = {0};
    Error error;
    assert_ok(fields_from_json(&look_fields, &look,
                               json_get(json_get(result, "components"), "look"), content->names,
                               NULL, NULL, &error),
              &error);
    json_object_put(result);
    Place watcher = program_place(stage->server, stage->watcher.entity),
          opener = program_place(stage->server, stage->opener.entity);
    Image screen = desk_look(&stage->watcher.desk);
    Camera camera = {vec3_add(watcher.position, vec3(0, 0.6, 0)),
                     watcher.yaw,
                     watcher.pitch,
                     VIEW_FOV,
                     0,
                     VIEW_RANGE,
                     0,
                     screen.width,
                     screen.height};
    SpriteView seen = VIEW_COUNT;
    double best = 0.93;
    for (SpriteView view = 0; view < VIEW_COUNT; view++) {
        const SpriteCell *cell =
            &content->cells.items[sprite_cell(&content->sprites[look.sprite], 0, view)];
        double score = likeness(&screen, &camera, opener.position, cell);
        seen = score > best ? view : seen;
        best = MAX(best, score);
    }
    free(screen.pixels);
    return seen;
}

// Taps the right arrow, and says whether the opener now faces south, give or take.
static bool turned_south(const Stage *stage) {
    double yaw = program_place(stage->server, stage->opener.entity).yaw;
    if (yaw > 145 && yaw < 215)
        return true;
    desk_do(&stage->opener.desk, WORDS("key", "--delay", "150", "Right", "sleep", "0.2"));
    return false;
}

static void open_the_door(Stage *stage) {
    const Desk *opener = &stage->opener.desk, *watcher = &stage->watcher.desk;
    lead_to_door(stage, &stage->opener, -3, 90);
    lead_to_door(stage, &stage->watcher, 2, 270);
    os_sleep(0.5);
    desk_do(opener, WORDS("keydown", "w"));
    AWAIT(program_place(stage->server, stage->opener.entity).position.x > stage->doorway.x - 0.05);
    desk_do(opener, WORDS("keyup", "w", "sleep", "0.5"));
    assert_true(program_is_in(stage->server, stage->door, "closed"));
    assert_int_equal(side_seen(stage), VIEW_COUNT);
    desk_keep(opener, "1-opener-at-the-door");
    desk_keep(watcher, "2-watcher-sees-it-shut");

    desk_do(opener, WORDS("key", "e"));
    AWAIT(program_is_in(stage->server, stage->door, "open"));
    AWAIT(side_seen(stage) == VIEW_FRONT);
    desk_do(opener, WORDS("key", "t"));
    desk_enter(opener, "After you.");
    program_await(stage->server, "<Opener> After you.");
    desk_keep(watcher, "3-watcher-sees-it-open");

    // Into the doorway, which keeps the door open however long the rest takes.
    json_object_put(program_ask(stage->server, "send %d open", stage->door));
    lead_to_door(stage, &stage->opener, 0, 90);
    AWAIT(turned_south(stage));
    AWAIT(side_seen(stage) == VIEW_LEFT); // south is to the left of someone who looks west
    desk_keep(watcher, "4-watcher-sees-a-side");
}

TEST(two_players_meet_at_an_airlock_and_are_still_there_after_a_restart) {
    Stage stage = {.map = test_corpus("ss13/maps/MetaStation.dmm"),
                   .save = test_path("station.save"),
                   .opener = {.name = "Opener", .desk = desk_open("opener")},
                   .watcher = {.name = "Watcher", .desk = desk_open("watcher")}};
    print_message("on %s\n", stage.map ? "MetaStation" : "the shipped station");
    choose_door(&stage);
    begin(&stage);
    open_the_door(&stage);
    const int entities[] = {stage.opener.entity, stage.watcher.entity};
    const Place places[] = {program_place(stage.server, entities[0]),
                            program_place(stage.server, entities[1])};
    end(&stage);

    begin(&stage);
    assert_true(stage.opener.entity == entities[0] && stage.watcher.entity == entities[1]);
    AWAIT(side_seen(&stage) == VIEW_LEFT);
    for (size_t i = 0; i < COUNT_OF(entities); i++) {
        Place now = program_place(stage.server, entities[i]);
        assert_int_equal(fields_differing(&place_fields, &now, &places[i]), 0);
    }
    desk_keep(&stage.watcher.desk, "5-watcher-after-the-restart");
    end(&stage);
    desk_close(&stage.opener.desk);
    desk_close(&stage.watcher.desk);
}

TEST(alone_the_console_drops_down_and_the_game_is_saved_and_recorded) {
    Desk desk = desk_open("alone");
    const char *save = test_path("alone.save"), *recording = test_path("alone.rec");
    Program *game = desk_start(&desk, WORDS(PERIGEE, "play", save, "--record", recording));
    desk_do(&desk, WORDS("sleep", "1", "key", "F3", "f", "keydown", "w", "sleep", "0.5", "keyup",
                         "w", "key", "grave"));
    desk_enter(&desk, "fil\t-5 1 -5 -5 1 -5 poro\t");
    desk_enter(&desk, "help");
    desk_enter(&desk, "send 1 opne");
    desk_do(&desk, WORDS("sleep", "1"));
    desk_keep(&desk, "6-console");
    desk_do(&desk, WORDS("key", "Escape", "Escape", "sleep", "0.5"));
    desk_keep(&desk, "7-menu");
    desk_do(&desk, WORDS("mousemove", "740", "514", "click", "1")); // on Quit
    assert_int_equal(program_finish(game), 0);
    assert_contains(program_run(WORDS(PERIGEE, "console", save), "block -5 1 -5\n", 0),
                    "block: porous");
    assert_contains(program_run(WORDS(PERIGEE, "replay", recording, "--verify"), "", 0),
                    "Verified");

    Program *replay = desk_start(&desk, WORDS(PERIGEE, "replay", recording));
    desk_do(&desk, WORDS("sleep", "1"));
    desk_keep(&desk, "8-replay");
    desk_do(&desk, WORDS("key", "Escape"));
    assert_int_equal(program_finish(replay), 0);
    desk_close(&desk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_players_meet_at_an_airlock_and_are_still_there_after_a_restart),
        cmocka_unit_test(alone_the_console_drops_down_and_the_game_is_saved_and_recorded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
