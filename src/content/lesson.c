#include "content/lesson.h"

static const char *const until_names[] = {"reach", "enter",  "press", "speak",  "radio",
                                          "carry", "wear",   "leave", "change", "shed",
                                          "eat",   "travel", NULL};

DEFINE_FIELDS(Lesson, lesson, LESSON_FIELDS, .range = 2);

bool lesson_check(const Content *content, NameId id, Error *error) {
    const Lesson *lesson = &content->lessons[id];
    Until until = (Until)lesson->until;
    bool changes = until == UNTIL_LEAVE || until == UNTIL_CHANGE;
    if (!lesson->title.bytes[0] || !lesson->text.bytes[0])
        return error_set(error, "it needs a title and a text");
    if (!lesson->at && (changes || until == UNTIL_REACH || until == UNTIL_ENTER || lesson->sends))
        return error_set(error, "it needs an \"at\"");
    if (!lesson->tag && (changes || until == UNTIL_CARRY || until == UNTIL_SHED))
        return error_set(error, "until: %s needs a \"tag\"", until_names[until]);
    if (!lesson->action.bytes[0] && until == UNTIL_PRESS)
        return error_set(error, "until: press needs an \"action\"");
    return !lesson->needs || lesson_before(content, id) ||
           error_set(error, "needs: there is no lesson to go back to");
}

static bool precedes(const Content *content, NameId a, NameId b) {
    int32_t one = content->lessons[a].rank, other = content->lessons[b].rank;
    return one != other ? one < other : a < b;
}

NameId lesson_after(const Content *content, NameId id) {
    NameId next = 0;
    for (NameId each = 1; each < names_count(&content->names[KIND_LESSON]); each++)
        if ((!id || precedes(content, id, each)) && (!next || precedes(content, each, next)))
            next = each;
    return next;
}

NameId lesson_before(const Content *content, NameId id) {
    NameId last = 0;
    for (NameId each = 1; each < names_count(&content->names[KIND_LESSON]); each++)
        if (precedes(content, each, id) && (!last || precedes(content, last, each)))
            last = each;
    return last;
}

int32_t lesson_number(const Content *content, NameId id) {
    int32_t number = 1;
    for (NameId each = 1; each < names_count(&content->names[KIND_LESSON]); each++)
        number += precedes(content, each, id);
    return number;
}
