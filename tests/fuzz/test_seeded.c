// Feeds every fuzz target some of its seeds, and mutations of them that are the same each time.
// fuzz_seeded RUNS feeds each that many.
#include "base/random.h"
#include "fuzz/target.h"

static int runs = 120;

static void mutate(Buffer *input, const Seeds *seeds, Random *random) {
    static const char telling[] = "\0\1\x7f\x80\xff-09.,\"\n{}[]";
    if (!input->count)
        return;
    size_t at = random_next(random) % input->count;
    const Buffer *other = &seeds->items[random_next(random) % seeds->count];
    size_t from = other->count ? random_next(random) % other->count : 0,
           span = 1 + random_next(random) % 8;
    switch (random_next(random) % 8) {
    case 0:
        input->count = at;
        break;
    case 1:
        span = MIN(span, input->count - at);
        memmove(input->items + at, input->items + at + span, (input->count -= span) - at);
        break;
    case 2:
        input->count = at;
        if (other->count)
            buffer_append(input, other->items + from, other->count - from);
        break;
    case 3:
    case 4:
        input->items[at] = telling[random_next(random) % (sizeof telling - 1)];
        break;
    default:
        input->items[at] = (char)(input->items[at] ^ 1 << (span - 1));
    }
}

TEST(survives) {
    const FuzzTarget *target = *state;
    Seeds seeds = {0};
    target->sow(&seeds);
    assert_true(seeds.count);
    Random random = 1;
    Buffer input = {0};
    for (int run = 0; seeds.count && run < runs; run++) {
        const Buffer *seed = &seeds.items[random_next(&random) % seeds.count];
        input.count = 0;
        buffer_append(&input, seed->items, seed->count);
        for (int changes = run % 4; changes > 0; changes--)
            mutate(&input, &seeds, &random);
        // With no room to spare, so that a read past its end is seen.
        char *exact = memory_copy(input.count ? input.items : "", input.count);
        target->run((Slice){exact, input.count});
        free(exact);
    }
    VEC_FREE(&input);
    seeds_free(&seeds);
}

#define CASE(target) \
    {.name = #target, .test_func = survives, .initial_state = (void *)&target##_target},

int main(int count, char **arguments) {
    if (count > 1)
        runs = (int)strtol(arguments[1], NULL, 10);
    const struct CMUnitTest tests[] = {FUZZ_TARGETS(CASE)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
