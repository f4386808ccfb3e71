// fuzzer --target=NAME [LIBFUZZER OPTIONS] [FOLDER...] runs one target under libFuzzer. With
// --sow=FOLDER it first writes the target's seeds there. With no target, it lists them.
#include "base/os.h"
#include "fuzz/target.h"

#include <stdio.h>

int LLVMFuzzerInitialize(const int *count, char *const *const *arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const FuzzTarget *target;

// libFuzzer leaves alone the options that start with two dashes.
static const char *option(int count, char *const *arguments, const char *start) {
    for (int i = 1; i < count; i++)
        if (strncmp(arguments[i], start, strlen(start)) == 0)
            return arguments[i] + strlen(start);
    return NULL;
}

static void write_seeds(const char *folder) {
    Seeds seeds = {0};
    Error error;
    target->sow(&seeds);
    assert_ok(os_make_folder(folder, &error), &error);
    VEC_EACH (seed, &seeds) {
        char *path = string_format("%s/seed-%td", folder, seed - seeds.items);
        assert_ok(os_write_file(path, buffer_slice(seed), FILE_SHARED, &error), &error);
        free(path);
    }
    seeds_free(&seeds);
}

int LLVMFuzzerInitialize(const int *count, char *const *const *arguments) {
    const char *name = option(*count, *arguments, "--target="),
               *folder = option(*count, *arguments, "--sow=");
    for (const FuzzTarget *const *each = fuzz_targets; *each; each++) {
        if (!name)
            puts((*each)->name);
        else if (strcmp(name, (*each)->name) == 0)
            target = *each;
    }
    if (!target)
        exit(name != NULL);
    os_set_environment("CMOCKA_TEST_ABORT", "1"); // so that libFuzzer keeps the input
    if (folder)
        write_seeds(folder);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    target->run((Slice){(const char *)bytes, size});
    return 0;
}
