// support/support.h: what every test needs: cmocka, the shipped content and scratch files.
#pragma once
#include "content/content.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

// The exit status of a test program that had nothing to run on.
enum { TEST_SKIPPED = 77 };

#define TEST(name) static void name(__attribute__((unused)) void **state)

// Fails the test with the error's message unless `call` gives true or a pointer.
#define assert_ok(call, error) ((call) ? (void)0 : test_fail((error)->message, __FILE__, __LINE__))
// As assert_non_null, in a way that the analyser understands.
#define assert_present(pointer) \
    ((pointer) ? (void)0 : test_fail(#pointer " is NULL", __FILE__, __LINE__))
#define assert_near(a, b, margin) test_near(a, b, margin, __FILE__, __LINE__)
#define assert_contains(text, part) test_contains(text, part, __FILE__, __LINE__)

_Noreturn void test_fail(const char *message, const char *file, int line);
void test_near(double value, double expected, double margin, const char *file, int line);
void test_contains(const char *text, const char *part, const char *file, int line);

// The shipped packs, loaded once.
const Content *test_content(void);
// The shipped packs and one more, or NULL. The caller destroys it.
Content *test_content_with(const char *pack, Error *error);

// These paths live until the program ends, when the scratch folder is removed.
const char *test_path(const char *name);
// Makes a scratch file and the folders above it.
const char *test_file(const char *name, const char *text);
// A hash of a file's bytes, or 0 if it is missing.
uint64_t test_file_hash(const char *path);
// A path under ../shared/corpus, or NULL when there is no corpus.
const char *test_corpus(const char *name);
