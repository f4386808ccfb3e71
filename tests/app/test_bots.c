#include "support/program.h"

TEST(bots_give_the_password_and_play_and_those_without_it_fail) {
    const char *config = test_file("guarded.json", "{\"gate\": {\"password\": \"sesame\"}}");
    char address[32] = "";
    Program *server = program_serve(WORDS("--config", config), address);
    const char *const *bots = WORDS(PERIGEE, "bots", address, "--count=3", "--seconds=2", "--json");
    const char *printed = program_run(bots, "", 1);
    assert_contains(printed, "password");
    assert_contains(printed, "\"joined\":0,\"dropped\":3");
    os_set_environment("PERIGEE_PASSWORD", "sesame");
    assert_contains(program_run(bots, "", 0), "\"joined\":3,\"dropped\":0");
    program_await(server, "\"Bot 1-3\" left");
    json_object_put(program_ask(server, "stop"));
    assert_int_equal(program_finish(server), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bots_give_the_password_and_play_and_those_without_it_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
