#include "base/random.h"
#include "support/support.h"

TEST(a_table_agrees_with_an_array) {
    enum { KEYS = 700 };
    uint64_t expected[KEYS] = {0};
    Table table = {0};
    Random random = 1;
    for (uint64_t step = 1; step < 60000; step++) {
        int32_t index = random_between(&random, 0, KEYS - 1);
        Key key = int3_key(int3(index % 9 - 4, index / 9 % 9 - 4, index / 81 - 4));
        assert_int_equal(table_number(&table, key), expected[index]);
        expected[index] = random_between(&random, 0, 9) < (step / 5000 % 2 ? 8 : 2) ? 0 : step;
        if (expected[index])
            table_set_number(&table, key, step);
        else
            table_remove(&table, key);
    }
    uint64_t sum = 0;
    for (size_t i = 0; i < KEYS; i++)
        sum += expected[i];
    TABLE_EACH (entry, &table)
        sum -= entry->number;
    assert_int_equal(sum, 0);
    table_free(&table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_agrees_with_an_array),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
