#include "support/support.h"

#include "base/os.h"
#include "rules/rules.h"

#include <stdio.h>
#include <xxhash.h>

static Content *shipped;
static Strings paths;
static char scratch[] = "/tmp/perigee-test-XXXXXX";
static bool scratch_made;

void test_fail(const char *message, const char *file, int line) {
    print_error("%s\n", message);
    _fail(file, line);
    abort();
}

void test_near(double value, double expected, double margin, const char *file, int line) {
    if (fabs(value - expected) <= margin)
        return;
    print_error("%.9g is not within %g of %.9g\n", value, margin, expected);
    _fail(file, line);
}

void test_contains(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part))
        return;
    print_error("expected \"%s\" in:\n", part);
    test_fail(text, file, line);
}

Content *test_content_with(const char *pack, Error *error) {
    Strings packs = {0};
    if (pack)
        VEC_PUSH(&packs, string_copy(pack));
    Content *content = rules_load_content(PERIGEE_SOURCE_DIR "/content", &packs, error);
    strings_free(&packs);
    return content;
}

const Content *test_content(void) {
    Error error;
    if (!shipped)
        assert_ok(shipped = test_content_with(NULL, &error), &error);
    return shipped;
}

__attribute__((destructor)) static void clean_up(void) {
    if (scratch_made)
        os_remove_folder(scratch);
    strings_free(&paths);
    content_destroy(shipped);
}

static const char *keep(char *path) {
    VEC_PUSH(&paths, path);
    return path;
}

const char *test_path(const char *name) {
    scratch_made = scratch_made || mkdtemp(scratch);
    assert_true(scratch_made);
    return keep(string_format("%s/%s", scratch, name));
}

const char *test_file(const char *name, const char *text) {
    const char *path = test_path(name);
    const char *folder = keep(string_format("%.*s", (int)(strrchr(path, '/') - path), path));
    Error error;
    assert_ok(os_make_folder(folder, &error), &error);
    assert_ok(os_write_file(path, slice_of(text), FILE_SHARED, &error), &error);
    return path;
}

const char *test_corpus(const char *name) {
    const char *path = keep(string_format("%s/../shared/corpus/%s", PERIGEE_SOURCE_DIR, name));
    return os_path_kind(path) == PATH_MISSING ? NULL : path;
}

uint64_t test_file_hash(const char *path) {
    Buffer bytes = {0};
    uint64_t hash =
        os_read_file(path, &bytes, &(Error){0}) ? XXH3_64bits(bytes.items, bytes.count) : 0;
    VEC_FREE(&bytes);
    return hash;
}
