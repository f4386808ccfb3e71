#include "content/science.h"

DEFINE_FIELDS(Science, science, SCIENCE_FIELDS, .title = {""});

bool science_check(const Content *content, NameId id, Error *error) {
    if (id >= AMOUNT_LIMIT)
        return error_set(error, "the packs hold more than %d sciences", AMOUNT_LIMIT - 1);
    return content->sciences[id].title.bytes[0] || error_set(error, "it needs a title");
}

NameId science_count(const Content *content) {
    return MIN((NameId)names_count(&content->names[KIND_SCIENCE]), (NameId)AMOUNT_LIMIT);
}
