#include "content/tech.h"

DEFINE_FIELDS(Tech, tech, TECH_FIELDS, .title = {""});

bool tech_check(const Content *content, NameId id, Error *error) {
    return content->techs[id].title.bytes[0] || error_set(error, "it needs a title");
}
