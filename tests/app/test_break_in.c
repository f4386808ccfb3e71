// Breaking into the captain's office in a real window. The host only leads the player about and
// points their eyes: every deed is a key or a click.
#include "support/desk.h"

typedef struct {
    Program *server;
    Desk desk;
    int player, door;
} Burglary;

static int find_at(const Burglary *burglary, const char *tag, Int3 cell) {
    Json *result = program_ask(burglary->server, "find %s", tag);
    const Json *all = json_get(result, "entities");
    int found = 0;
    for (size_t i = 0; !found && i < json_object_array_length(all); i++) {
        int id = json_object_get_int(json_object_array_get_idx(all, i));
        found = int3_equal(vec3_cell(program_place(burglary->server, id).position), cell) ? id : 0;
    }
    json_object_put(result);
    assert_true(found);
    return found;
}

static void lead_to(const Burglary *burglary, Int3 cell) {
    Vec3 foot = cell_foot(cell);
    json_object_put(program_ask(burglary->server, "set %d {\"place\": {\"position\": [%f, 1, %f]}}",
                                burglary->player, foot.x, foot.z));
    os_sleep(0.3);
}

static void look_at(const Burglary *burglary, int entity, double height) {
    Vec3 at = program_place(burglary->server, entity).position;
    json_object_put(program_ask(burglary->server, "face %d %f %f %f", burglary->player, at.x,
                                at.y + height, at.z));
    os_sleep(0.6);
}

static bool carries(const Burglary *burglary, const char *item) {
    Json *result = program_ask(burglary->server, "inventory %d", burglary->player);
    bool found = json_get(json_get(result, "items"), item) != NULL;
    json_object_put(result);
    return found;
}

static void fetch_tools(const Burglary *burglary) {
    static const char *const tools[] = {"crowbar", "screwdriver", "wirecutters", "welder"};
    const Int3 cell = int3(34, 1, 39);
    int locker = find_at(burglary, "locker", cell);
    lead_to(burglary, int3(34, 1, 38));
    look_at(burglary, locker, 0.5);
    desk_do(&burglary->desk, WORDS("key", "e"));
    AWAIT(program_is_in(burglary->server, locker, "open"));
    for (size_t i = 0; i < COUNT_OF(tools); i++) {
        look_at(burglary, find_at(burglary, tools[i], cell), 0.15);
        if (!i)
            desk_keep(&burglary->desk, "break-in-1-locker");
        desk_do(&burglary->desk, WORDS("key", "e"));
        AWAIT(carries(burglary, tools[i]));
    }
}

static bool is_denied(const Burglary *burglary) {
    if (program_is_in(burglary->server, burglary->door, "denying"))
        return true;
    desk_do(&burglary->desk, WORDS("key", "e"));
    return false;
}

static void click_with(const Burglary *burglary, const char *slot) {
    desk_do(&burglary->desk, WORDS("key", slot, "sleep", "0.6", "click", "1", "sleep", "0.6"));
}

static void await_door(const Burglary *burglary, const char *state) {
    AWAIT(program_is_in(burglary->server, burglary->door, state));
}

static void get_in(const Burglary *burglary) {
    const Desk *desk = &burglary->desk;
    lead_to(burglary, int3(41, 1, 17));
    look_at(burglary, burglary->door, 0.6);
    AWAIT(is_denied(burglary));
    desk_keep(desk, "break-in-2-denied");
    click_with(burglary, "2");
    await_door(burglary, "panel_open");
    click_with(burglary, "3");
    desk_keep(desk, "break-in-3-wires");
    desk_do(desk, WORDS("key", "Down", "Return"));
    await_door(burglary, "unpowered");
    desk_do(desk, WORDS("key", "Escape"));
    click_with(burglary, "1");
    desk_keep(desk, "break-in-4-prying");
    await_door(burglary, "open");
    desk_do(desk, WORDS("keydown", "w"));
    AWAIT(program_place(burglary->server, burglary->player).position.z < 15.8);
    desk_do(desk, WORDS("keyup", "w", "sleep", "0.5"));
}

TEST(take_a_crowbar_be_denied_cut_the_power_pry_the_door_and_weld_it_shut) {
    const char *recording = test_path("break-in.rec");
    char address[32] = "";
    Burglary burglary = {
        program_serve(WORDS(test_path("break-in.save"), "--record", recording), address),
        desk_open("burglar"), 0, 0};
    Program *game =
        desk_start(&burglary.desk, WORDS(PERIGEE, "join", address, "--name", "Burglar"));
    Json *result = program_ask(burglary.server, "who");
    burglary.player = json_object_get_int(json_get(json_get(result, "players"), "Burglar"));
    json_object_put(result);
    burglary.door = find_at(&burglary, "airlock", int3(41, 1, 16));

    fetch_tools(&burglary);
    get_in(&burglary);
    lead_to(&burglary, int3(41, 1, 15));
    look_at(&burglary, burglary.door, 0.6);
    click_with(&burglary, "1");
    await_door(&burglary, "closed");
    click_with(&burglary, "4");
    await_door(&burglary, "welded");
    desk_do(&burglary.desk, WORDS("sleep", "0.4"));
    desk_keep(&burglary.desk, "break-in-5-welded");
    desk_do(&burglary.desk, WORDS("key", "Tab", "sleep", "0.5"));
    desk_keep(&burglary.desk, "break-in-6-inventory");

    process_stop(&game->process, false);
    program_finish(game);
    process_stop(&burglary.server->process, false);
    assert_int_equal(program_finish(burglary.server), 0);
    assert_contains(program_run(WORDS(PERIGEE, "replay", recording, "--verify"), "", 0),
                    "Verified");
    desk_close(&burglary.desk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(take_a_crowbar_be_denied_cut_the_power_pry_the_door_and_weld_it_shut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
