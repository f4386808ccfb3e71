#include "base/random.h"
#include "support/support.h"

static const char *const moods[] = {"calm", "cross", NULL};

#define SAMPLE_FIELDS(X, S)                     \
    X(S, BOOL, on, "", PLAIN)                   \
    X(S, INT, level, "", RANGE(-5, 5))          \
    X(S, COUNT, ticks, "", PLAIN)               \
    X(S, ENTITY, owner, "", SECRET)             \
    X(S, REAL, share, "", PLAIN)                \
    X(S, INT3, cell, "", PLAIN)                 \
    X(S, VEC3, point, "", PLAIN)                \
    X(S, CHOICE, mood, "", .choices = moods)    \
    X(S, NAME, block, "", .kind = KIND_BLOCK)   \
    X(S, NAMES, blocks, "", .kind = KIND_BLOCK) \
    X(S, TEXT, note, "", .unsaved = true)
DECLARE_FIELDS(Sample, sample, SAMPLE_FIELDS);
DEFINE_FIELDS(Sample, sample, SAMPLE_FIELDS, .level = 2);

static Sample random_sample(Random *random) {
    static const double reals[] = {0, -0.0, 0.1, 1e300, -5e-324, 1e15, 3, 2000000000.25};
    return (Sample){
        .on = random_next(random) & 1,
        .level = random_between(random, -5, 5),
        .ticks = random_next(random),
        .owner = random_next(random) % ENTITY_LIMIT,
        .share = reals[random_next(random) % COUNT_OF(reals)],
        .cell = int3(-INT32_MAX, INT32_MAX, random_between(random, -9, 9)),
        .point = vec3(random_real(random), -1 / random_real(random), 0.6),
        .mood = (uint32_t)random_between(random, 0, 1),
        .block = (NameId)random_between(random, 0, 4),
        .blocks = {2, {3, (NameId)random_between(random, 0, 4)}},
        .note = {"Шлюз \"А\"\\ caf\xe9"},
    };
}

TEST(every_type_survives_json_and_both_codings_bit_for_bit) {
    const Names *catalog = test_content()->names;
    Random random = 1;
    Error error;
    for (int i = 0; i < 200; i++) {
        Sample original = random_sample(&random), copy = sample_defaults;
        Json *json = fields_to_json(&sample_fields, &original, fields_all(&sample_fields), catalog);
        Json *parsed = json_parse(slice_of(json_text(json)), &error);
        assert_ok(parsed &&
                      fields_from_json(&sample_fields, &copy, parsed, catalog, NULL, NULL, &error),
                  &error);
        assert_int_equal(fields_differing(&sample_fields, &original, &copy), 0);
        json_object_put(json);
        json_object_put(parsed);

        Buffer bytes = {0};
        NameCoding coding = i % 2 ? NAMES_AS_TEXT : NAMES_AS_NUMBERS;
        fields_encode(&sample_fields, &original, fields_all(&sample_fields), catalog, coding,
                      &bytes);
        for (size_t size = i < 4 ? 0 : bytes.count; size <= bytes.count; size++) {
            copy = sample_defaults;
            Reader reader = {.rest = {bytes.items, size}};
            assert_int_equal(fields_decode(&sample_fields, &copy, catalog, coding, &reader, &error),
                             size == bytes.count);
        }
        assert_int_equal(fields_differing(&sample_fields, &original, &copy), 0);
        VEC_FREE(&bytes);
    }
}

TEST(fields_say_who_sees_them_and_whether_they_are_saved) {
    assert_int_equal(fields_all(&sample_fields) ^ fields_public(&sample_fields), 1 << 3);
    assert_int_equal(fields_all(&sample_fields) ^ fields_saved(&sample_fields), 1 << 10);
}

TEST(a_wrong_value_names_its_field_and_its_cause) {
    static const char *const cases[][2] = {
        {"{\"levle\": 1}", "unknown key \"levle\"; did you mean \"level\"?"},
        {"{\"level\": 6}", "level: 6 is outside -5 to 5"},
        {"{\"level\": 1.5}", "level: 1.5 is not a whole number"},
        {"{\"on\": \"yes\"}", "on: expected true or false, found text in quotes"},
        {"{\"share\": NaN}", "share: not a finite number"},
        {"{\"ticks\": -1}", "ticks: cannot be negative"},
        {"{\"cell\": [1, 2]}", "cell: expected a list of three numbers"},
        {"{\"mood\": \"clam\"}", "did you mean \"calm\"?"},
        {"{\"blocks\": [\"hul\"]}", "unknown block \"hul\"; did you mean \"hull\"?"},
        {"{\"level\": 1,\n\n \"on\" true}", "line 3: broken JSON"},
        {"{\"level\": 1} {\"level\": 2}", "text after the end"},
        {"{\"level\": 1", "broken JSON"},
        {"{\"level\": 1,\n \"Level\": 2}", "line 2: the key \"Level\" is there twice"},
        {"{\"note\": \"{\", /* \"on\" */ \"on\": true, \"on\": false}",
         "the key \"on\" is there twice"},
        {"[1]", "expected an {object}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        Sample sample = sample_defaults;
        Json *json = json_parse(slice_of(cases[i][0]), &error);
        assert_false(json && fields_from_json(&sample_fields, &sample, json, test_content()->names,
                                              NULL, NULL, &error));
        assert_contains(error.message, cases[i][1]);
        json_object_put(json);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_survives_json_and_both_codings_bit_for_bit),
        cmocka_unit_test(fields_say_who_sees_them_and_whether_they_are_saved),
        cmocka_unit_test(a_wrong_value_names_its_field_and_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
