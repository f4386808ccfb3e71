#include "base/os.h"
#include "base/workers.h"
#include "support/support.h"

TEST(the_environment_sets_how_many_are_wanted_and_a_mistake_there_is_named) {
    Error error;
    os_set_environment("PERIGEE_WORKERS", "");
    assert_int_equal(workers_wanted(), os_core_count());
    os_set_environment("PERIGEE_WORKERS", "37");
    assert_ok(workers_check_setting(&error), &error);
    assert_int_equal(workers_wanted(), 37);
    os_set_environment("PERIGEE_WORKERS", "0");
    assert_false(workers_check_setting(&error));
    assert_contains(error.message, "PERIGEE_WORKERS");
    assert_int_equal(workers_wanted(), os_core_count());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_environment_sets_how_many_are_wanted_and_a_mistake_there_is_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
