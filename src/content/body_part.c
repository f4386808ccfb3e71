#include "content/body_part.h"

DEFINE_FIELDS(BodyPart, body_part, BODY_PART_FIELDS, .title = {""});

bool body_part_check(const Content *content, NameId id, Error *error) {
    return content->parts[id].title.bytes[0] || error_set(error, "it needs a title");
}
