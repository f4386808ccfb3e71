#include "content/radio.h"

DEFINE_FIELDS(Radio, radio, RADIO_FIELDS, .title = {""});

bool radio_check(const Content *content, NameId id, Error *error) {
    return content->radios[id].title.bytes[0] || error_set(error, "it needs a title");
}
