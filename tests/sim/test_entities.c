#include "base/random.h"
#include "sim/components.h"
#include "support/support.h"

static EntityRef make(Entities *entities, EntityId id) {
    entity_create(entities, id, 1);
    EntityRef entity = entity_find(entities, id);
    inside_add(entities, entity)->holder = id;
    return entity;
}

// Checks the order and the values, and returns how many there are.
static size_t visit(Entities *entities) {
    size_t count = 0;
    EntityId last = 0;
    for (Cursor each = entities_with(entities, &inside_fields); cursor_next(&each); count++) {
        if (each.entity.id <= last || inside_of(entities, each.entity)->holder != each.entity.id)
            fail_msg("entity %d is out of order, or has another's value", (int)each.entity.id);
        last = each.entity.id;
    }
    return count;
}

// While it runs, each odd entity removes itself and the next but one, and makes a new one.
static void check_store_of(size_t count) {
    Entities *entities = entities_create(&test_content()->schema);
    for (EntityId id = 1; id <= count; id++)
        make(entities, id);
    assert_int_equal(visit(entities), count);
    size_t visited = 0, made = 0;
    for (Cursor each = entities_with(entities, &inside_fields); cursor_next(&each); visited++) {
        EntityId id = each.entity.id;
        assert_true(id <= count && id % 4 != 3);
        if (id % 2) {
            entity_destroy(entities, id);
            entity_destroy(entities, id + 2 <= count ? id + 2 : 0);
            make(entities, count + ++made);
        }
    }
    assert_int_equal(visited, count - (count + 1) / 4);
    assert_int_equal(entities->count, count / 2 + made);
    assert_int_equal(visit(entities), entities->count);
    assert_null(entity_find(entities, 1).slot);
    assert_null(inside_of(entities, entity_find(entities, 1)));
    entities_destroy(entities);
}

TEST(none) {
    check_store_of(0);
}

TEST(one) {
    check_store_of(1);
}

TEST(several) {
    check_store_of(7);
}

TEST(a_million) {
    check_store_of(1000000);
}

enum { IDS = 900 };
typedef enum { UNUSED, BARE, HELD, GONE } Fate;

static void change(Entities *entities, Fate fates[IDS], EntityId id, Random *random) {
    EntityRef entity = entity_find(entities, id);
    assert_int_equal(entity.slot != NULL, fates[id] == BARE || fates[id] == HELD);
    if (fates[id] == UNUSED) {
        make(entities, id);
        fates[id] = HELD;
    } else if (fates[id] != GONE && random_next(random) % 30 == 0) {
        entity_destroy(entities, id);
        fates[id] = GONE;
    } else if (fates[id] == BARE) {
        inside_add(entities, entity)->holder = id;
        fates[id] = HELD;
    } else if (fates[id] == HELD) {
        inside_drop(entities, entity);
        fates[id] = BARE;
    }
}

TEST(random_changes_during_visits_agree_with_an_array_and_are_all_marked) {
    Entities *entities = entities_create(&test_content()->schema);
    entities_watch(entities, WATCH_SAVE);
    Fate fates[IDS] = {0};
    Random random = 1;
    for (int round = 0; round < 60; round++) {
        bool touched[IDS] = {0}, owed[IDS];
        for (EntityId id = 0; id < IDS; id++)
            owed[id] = fates[id] == HELD;
        Cursor each = entities_with(entities, &inside_fields);
        for (bool going = true; going;) {
            EntityId id = (EntityId)random_between(&random, 1, IDS - 1);
            touched[id] |= fates[id] != GONE;
            owed[id] = false;
            change(entities, fates, id, &random);
            if ((going = cursor_next(&each))) {
                assert_true(owed[each.entity.id]);
                owed[each.entity.id] = false;
            }
        }
        for (EntityId id = 0; entities_take_change(entities, WATCH_SAVE, &id); touched[id] = false)
            assert_true(touched[id]);
        size_t held = 0;
        for (EntityId id = 0; id < IDS; id++) {
            assert_false(owed[id] || touched[id]);
            held += fates[id] == HELD;
        }
        assert_int_equal(visit(entities), held);
    }
    entities_destroy(entities);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(none),
        cmocka_unit_test(one),
        cmocka_unit_test(several),
        cmocka_unit_test(a_million),
        cmocka_unit_test(random_changes_during_visits_agree_with_an_array_and_are_all_marked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
