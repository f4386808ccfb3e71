#include "content/science.h"

DEFINE_FIELDS(Science, science, SCIENCE_FIELDS, .title = {""});

bool science_check(const Content *content, NameId id, Error *error) {
    return content->sciences[id].title.bytes[0] || error_set(error, "it needs a title");
}
