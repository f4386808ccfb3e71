#include "content/radio.h"

#include "base/text.h"

enum { PREFIX_LIMIT = 8 };

DEFINE_FIELDS(Radio, radio, RADIO_FIELDS, .color = {{150, 232, 160}});

bool radio_check(const Content *content, NameId id, Error *error) {
    const Radio *radio = &content->radios[id];
    Slice prefix = slice_of(radio->prefix.bytes), rest = prefix;
    if (!radio->title.bytes[0])
        return error_set(error, "it needs a title");
    if (id > NAME_LIST_LIMIT)
        return error_set(error, "there are more than %d radio channels", NAME_LIST_LIMIT);
    if (!prefix.size || prefix.size > PREFIX_LIMIT || text_take_word(&rest).size != prefix.size)
        return error_set(error, "it needs a prefix of 1 to %d bytes with no space", PREFIX_LIMIT);
    bool taken = text_is(prefix, PREFIX_ALOUD) || text_is(prefix, PREFIX_EVERYONE);
    for (NameId other = 1; other < id; other++)
        taken |= text_is(prefix, content->radios[other].prefix.bytes);
    return !taken || error_set(error, "the prefix \"%s\" is taken", radio->prefix.bytes);
}
