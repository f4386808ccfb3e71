// ui/search.h: a box that narrows a list down by what is typed into it.
#pragma once
#include "ui/widgets.h"

enum { SEARCH_LIMIT = 32 }; // characters

// All zeros is an empty one.
typedef struct {
    TextField *field;
    uint32_t letters[SEARCH_LIMIT]; // in lower case
    size_t count;
    bool changed; // in the last search_run
} Search;

void search_free(Search *search);
// Returns whether Enter was pressed in it.
bool search_run(Search *search, Ui *ui, Rect rect, const char *hint);
// Whether what was typed is anywhere in the text, in any letter case.
bool search_finds(const Search *search, const char *text);
