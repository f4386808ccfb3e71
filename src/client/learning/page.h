// client/learning/page.h: what one page of the guide says.
#pragma once
#include "client/learning/book.h"
#include "client/learning/wording.h"

typedef enum { PASSAGE_HEADING, PASSAGE_PARAGRAPH, PASSAGE_ROW } PassageKind;

typedef struct {
    PassageKind kind;
    char *text;
    char *note;   // on the right of a row
    PageRef link; // where a row leads, if anywhere
} Passage;
typedef VEC(Passage) Page;

// Whom a page is written for.
typedef struct {
    const Content *content;
    const Preferences *preferences;
    KeyLabels keys;
} Readership;

// Replaces what `page` held.
void page_write(Page *page, const Readership *readers, PageRef which);
void page_free(Page *page);

// The rest is for the files that write them.

typedef struct {
    Page *page;
    const Content *content;
    const Readership *readers;
    const char *heading; // which is written once something stands under it
    size_t section;      // the first passage under the last one
} Author;

void page_heading(Author *author, const char *heading);
// An empty one is left out.
void page_paragraph(Author *author, const char *text);
// So is a row that says the same as another under its heading.
void page_row(Author *author, PageRef link, const char *text, const char *note, ...)
    PRINTF_LIKE(4, 5);
// A row with the title of the page that it leads to, if there is one.
void page_link(Author *author, PageRef link, const char *note);
void page_link_all(Author *author, const NameList *archetypes, const char *note);
// "3 biology, 2 physics".
Text page_points(const Content *content, const Amounts *points);
// Adds to a list with commas.
void page_append(Text *list, const char *words);
