#include "content/topic.h"

DEFINE_FIELDS(Topic, topic, TOPIC_FIELDS, .title = {""});

bool topic_check(const Content *content, NameId id, Error *error) {
    const Topic *topic = &content->topics[id];
    if (!topic->title.bytes[0] || !topic->text.bytes[0])
        return error_set(error, "it needs a title and a text");
    return !content->topics[topic->within].within ||
           error_set(error, "within: a section cannot have sections");
}
