#include "content/ware.h"

DEFINE_FIELDS(Ware, ware, WARE_FIELDS, .title = {""});

bool ware_check(const Content *content, NameId id, Error *error) {
    return content->wares[id].title.bytes[0] || error_set(error, "it needs a title");
}
