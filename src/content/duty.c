#include "content/duty.h"

static const char *const deed_names[] = {"act",    "take",  "visit", "eat",    "repair",
                                         "arrest", "fight", "flee",  "search", NULL};
static const char *const need_names[] = {"none", "food", "drink", "air", "safety", "care", NULL};

DEFINE_FIELDS(Duty, duty, DUTY_FIELDS, .priority = 30, .enough = 1, .range = 4096);

bool duty_check(const Content *content, NameId id, Error *error) {
    const Duty *duty = &content->duties[id];
    if (!duty->title.bytes[0])
        return error_set(error, "it needs a title");
    if (!duty->at && (duty->deed == DEED_ACT || duty->deed == DEED_TAKE ||
                      duty->deed == DEED_REPAIR || duty->deed == DEED_FIGHT))
        return error_set(error, "the deed %s needs \"at\"", deed_names[duty->deed]);
    return (duty->deed == DEED_ACT) == (duty->event != 0) ||
           error_set(error, "the deed act needs an event, and no other has one");
}
