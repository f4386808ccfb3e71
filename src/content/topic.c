#include "content/topic.h"

DEFINE_FIELDS(Topic, topic, TOPIC_FIELDS, .title = {""});

bool topic_check(const Content *content, NameId id, Error *error) {
    return content->topics[id].title.bytes[0] || error_set(error, "it needs a title");
}
