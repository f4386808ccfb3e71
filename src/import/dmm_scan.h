// import/dmm_scan.h: the tokens and values of a .dmm.
#pragma once
#include "import/dmm.h"

// After a failure, `at` is where the fault lies.
typedef struct {
    const char *at, *end;
    Error *error;
} Scanner;

// Skips white space and comments, and returns the next character, or 0 at the end.
char scan_peek(Scanner *scanner);
// Takes the next character if it is that one.
bool scan_take(Scanner *scanner, char mark);
// These two fail with "expected WHAT, found ...".
bool scan_expect(Scanner *scanner, char mark, const char *what);
bool scan_expected(Scanner *scanner, const char *what);

// A number or a bare name; it is empty if there is neither.
Slice scan_word(Scanner *scanner);
// "text", 'file' or {"several lines"}, of which it gives what lies between the quotes.
bool scan_string(Scanner *scanner, Slice *inside);
// A type path and its edits. The caller numbers the path.
bool scan_atom(Scanner *scanner, Slice *path, DmmAtom *atom);
