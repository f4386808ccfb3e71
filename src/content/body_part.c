#include "content/body_part.h"

static const char *const part_use_names[] = {"none", "walking", "working", "waking", NULL};

DEFINE_FIELDS(BodyPart, body_part, BODY_PART_FIELDS, .from = {{-1, 0, -1}}, .to = {{1, 1, 1}},
              .bulk = 1, .limit = 0.5);

bool body_part_check(const Content *content, NameId id, Error *error) {
    const BodyPart *part = &content->parts[id];
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        if (part->from.on[axis] >= part->to.on[axis])
            return error_set(error, "each number of \"from\" must be less than that of \"to\"");
    return part->title.bytes[0] || error_set(error, "it needs a title");
}
