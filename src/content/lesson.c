#include "content/lesson.h"

DEFINE_FIELDS(Lesson, lesson, LESSON_FIELDS, .title = {""});

bool lesson_check(const Content *content, NameId id, Error *error) {
    return content->lessons[id].title.bytes[0] || error_set(error, "it needs a title");
}
