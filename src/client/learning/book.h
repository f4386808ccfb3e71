// client/learning/book.h: which pages the guide has. They all follow from the content.
#pragma once
#include "content/content.h"

typedef enum {
    CHAPTER_NONE,
    CHAPTER_TOPICS,
    CHAPTER_JOBS,
    CHAPTER_ITEMS,
    CHAPTER_MACHINES,
    CHAPTER_CREATURES,
    CHAPTER_RECIPES,
    CHAPTER_TECHS,
    CHAPTER_KEYS,
    CHAPTER_COUNT
} Chapter;

enum { KEYS_OF_KEYBOARD = 1, KEYS_OF_GAMEPAD };

// All zeros is no page.
typedef struct {
    Chapter chapter;
    NameId id; // of a topic, a job, an archetype, a recipe or a tech; or whose keys
} PageRef;

typedef struct {
    PageRef page;
    const char *title; // the content's
    int32_t rank;
} BookEntry;
typedef VEC(BookEntry) Book;

static inline bool pages_equal(PageRef a, PageRef b) {
    return a.chapter == b.chapter && a.id == b.id;
}

const char *book_chapter_title(Chapter chapter);
const char *book_title(const Content *content, PageRef page);
// No page, unless there is something to say of it.
PageRef book_page_of(const Content *content, NameId archetype);
// That of the thing that the tag is named after, or else of the first that has it.
PageRef book_page_of_tag(const Content *content, NameId tag);
// By chapter. Of several things with one title, it lists the plainest.
void book_list(const Content *content, Book *book);

// Goes through the rules of an archetype's machine that players are offered.
typedef struct {
    const Machine *machine;
    size_t state, rule;
} RuleWalk;

RuleWalk book_rules(const Content *content, NameId archetype);
// NULL at the end.
const Rule *book_next_rule(RuleWalk *walk);
