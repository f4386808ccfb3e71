// With arguments, this program is the game: it serves a world with an airlock, and opens the studio
// on that. It sends the airlock each event on its input, and prints the state of its leaves.
#include "editor/form_rows.h"
#include "editor/studio.h"
#include "server/server.h"
#include "sim/commands.h"
#include "sim/machine.h"
#include "support/desk.h"

#include <stdio.h>

#include "foreign_leaks.c" // NOLINT(bugprone-suspicious-include)

typedef struct {
    StudioGame game;
    Host host;
    Server *server;
    NameId state;
    double ticked;
    bool knew; // of the event that the test adds
} Running;

static const Sim *advance(StudioGame *game) {
    Running *running = (Running *)game;
    Sim *sim = running->host.sim;
    Buffer line = {0};
    Send send = {.entity = game->entity};
    if (os_read_input(&line, 0) && line.count &&
        names_find(&sim->content->names[KIND_EVENT], text_trim(buffer_slice(&line)), &send.event))
        submit_send(sim, send, NULL, &(Error){""});
    VEC_FREE(&line);
    for (; running->ticked < os_seconds(); running->ticked += TICK_SECONDS) {
        server_tick(running->server);
        NameId state = machine_current(sim, sim_find(sim, game->entity))->name;
        if (state != running->state)
            printf("now %s\n", content_name(sim->content, KIND_STATE, running->state = state));
    }
    if (!running->knew && (running->knew = names_find(&sim->content->names[KIND_EVENT],
                                                      slice_of("seize"), &send.event)))
        puts("knows seize");
    fflush(stdout);
    return sim;
}

static int play(int width, int height) {
    Running running = {.game.advance = advance};
    Error error;
    assert_ok(host_open(&running.host, &(Options){.world = "void"}, NULL, 1, &error), &error);
    Host *host = &running.host;
    running.game.entity = sim_spawn_named(host->sim, "airlock", vec3(0.5, 1, 0.5)).id;
    running.server = server_create((ServerSetup){.sim = host->sim, .max_players = 1});
    server_watch_packs(running.server, host);
    Display *display =
        display_open(host->content, (WindowSetup){WINDOW_SHOWN, width, height, false}, &error);
    assert_ok(display, &error);
    running.ticked = os_seconds();
    StudioEnd end = studio_run((StudioSetup){display, &host->packs, &running.game});
    printf("left, %s\n", end.saved ? "saved" : "with nothing saved");
    assert_ptr_equal(display->content, host->content);
    display_close(display);
    Network *network = network_create();
    server_destroy(running.server, network);
    network_destroy(network);
    host_close(host);
    return 0;
}

#define LIT ((Pixel){30, 110, 72, 255})

typedef struct {
    char x[12], y[12];
} Pointer;

// Just inside the leftmost run of that colour in the graph; empty if there is none.
static Pointer find(const Desk *desk, Pixel color) {
    enum { TOP = 80, BOTTOM = 600, RIGHT = 940, RUN = 40, INSIDE = 8 };
    Image screen = desk_look(desk);
    Pointer spot = {"", ""};
    for (int y = TOP, right = RIGHT; y < BOTTOM; y++) {
        for (int x = 0, run = 0; x < right; x++) {
            run = memcmp(&screen.pixels[y * screen.width + x], &color, sizeof color) ? 0 : run + 1;
            if (run == RUN) {
                right = x - INSIDE;
                snprintf(spot.x, sizeof spot.x, "%d", x);
                snprintf(spot.y, sizeof spot.y, "%d", y + INSIDE);
            }
        }
    }
    free(screen.pixels);
    return spot;
}

static uint64_t look_at_form(const Desk *desk) {
    Image screen = desk_look(desk);
    uint64_t sum = 0;
    for (int y = 0; y < screen.height; y++)
        for (int x = 944; x < screen.width; x++)
            sum = sum * 31 + screen.pixels[y * screen.width + x].g;
    free(screen.pixels);
    return sum;
}

// Waits until the form has changed, and come to rest.
static void act(const Desk *desk, const char *const *arguments) {
    uint64_t before = look_at_form(desk);
    desk_do(desk, arguments);
    AWAIT(look_at_form(desk) != before);
    do {
        before = look_at_form(desk);
        os_sleep(0.7);
    } while (look_at_form(desk) != before);
}

static void enter(const Desk *desk, const char *text) {
    act(desk, WORDS("type", text));
    act(desk, WORDS("key", "Return"));
}

static void join(const Desk *desk, Pointer from, Pointer to) {
    assert_true(*from.x && *to.x);
    act(desk, WORDS("mousemove", from.x, from.y, "mousedown", "1", "mousemove", to.x, to.y,
                    "mouseup", "1", "mousemove", "600", "20"));
}

static Program *start(const Desk *desk) {
    char *self = os_program_path();
    Program *game = desk_start(desk, WORDS(self, "1280", "720"));
    free(self);
    program_await(game, "now closed");
    AWAIT(*find(desk, LIT).x);
    return game;
}

TEST(a_state_added_to_the_airlock_works_with_no_restart) {
    const char *shipped = PERIGEE_SOURCE_DIR "/content/base/machines/airlock.json";
    uint64_t shipped_hash = test_file_hash(shipped);
    Desk desk = desk_open("studio");
    Program *game = start(&desk);
    act(&desk, WORDS("mousemove", "40", "57", "click", "1"));
    enter(&desk, "seized");
    // Nothing leads to it yet, which marks it; and the leftmost lit state is "closed".
    AWAIT(*find(&desk, FORM_COLOR_BAD).x);
    desk_keep(&desk, "studio-unreached");
    join(&desk, find(&desk, LIT), find(&desk, FORM_COLOR_BAD));
    enter(&desk, "seize");
    join(&desk, find(&desk, FORM_COLOR_BAD), find(&desk, LIT));
    act(&desk, WORDS("key", "Return"));
    assert_string_equal(find(&desk, FORM_COLOR_BAD).x, "");
    desk_keep(&desk, "studio-joined");

    act(&desk, WORDS("key", "ctrl+s"));
    desk_enter(&desk, "mine");
    program_await(game, "knows seize");
    assert_true(process_write(&game->process, slice_of("seize\n")));
    program_await(game, "now seized");
    program_await(game, "now closed");
    desk_do(&desk, WORDS("key", "Escape"));
    program_await(game, "left, saved");
    assert_int_equal(program_finish(game), 0);
    desk_close(&desk);

    Buffer saved = {0};
    Error error;
    assert_ok(
        os_read_file(test_path("data/perigee/packs/mine/machines/airlock.json"), &saved, &error),
        &error);
    assert_contains(saved.items, "\"seize\": { \"to\": \"seized\" }");
    assert_contains(saved.items,
                    "\"seized\": { \"after\": { \"seconds\": 1, \"to\": \"closed\" } }");
    assert_contains(saved.items, "// the other door of a pair");
    assert_int_equal(test_file_hash(shipped), shipped_hash);
    VEC_FREE(&saved);
}

TEST(unsaved_work_is_dropped_only_after_asking) {
    Desk desk = desk_open("dropper");
    Program *game = start(&desk);
    act(&desk, WORDS("mousemove", "40", "57", "click", "1"));
    enter(&desk, "spare");
    act(&desk, WORDS("key", "Escape"));
    desk_keep(&desk, "studio-unsaved");
    act(&desk, WORDS("key", "Escape"));
    assert_true(*find(&desk, FORM_COLOR_BAD).x);
    desk_do(&desk, WORDS("key", "Escape", "Tab", "Return"));
    program_await(game, "left, with nothing saved");
    assert_int_equal(program_finish(game), 0);
    desk_close(&desk);
}

int main(int count, char **arguments) {
    if (count == 3)
        return play((int)strtol(arguments[1], NULL, 10), (int)strtol(arguments[2], NULL, 10));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_state_added_to_the_airlock_works_with_no_restart),
        cmocka_unit_test(unsaved_work_is_dropped_only_after_asking),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
