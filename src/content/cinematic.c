#include "content/cinematic.h"

DEFINE_FIELDS(Cinematic, cinematic, CINEMATIC_FIELDS, .title = {""});

bool cinematic_check(const Content *content, NameId id, Error *error) {
    return content->cinematics[id].title.bytes[0] || error_set(error, "it needs a title");
}
