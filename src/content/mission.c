#include "content/mission.h"

DEFINE_FIELDS(Mission, mission, MISSION_FIELDS, .rank = 100);

static bool comes_after(const Content *content, NameId id, NameId earlier, bool *seen) {
    const NameList *after = &content->missions[id].after;
    for (uint32_t i = 0; i < after->count; i++) {
        NameId other = after->items[i];
        bool fresh = !seen[other];
        seen[other] = true;
        if (other == earlier || (fresh && comes_after(content, other, earlier, seen)))
            return true;
    }
    return false;
}

bool mission_check(const Content *content, NameId id, Error *error) {
    const Mission *mission = &content->missions[id];
    if (!mission->title.bytes[0] || !mission->world)
        return error_set(error, "it needs a title and a world");
    if (mission->pays && !mission->currency)
        return error_set(error, "what it pays needs a currency");
    for (NameId other = 1; other < id; other++)
        if (content->missions[other].world == mission->world)
            return error_set(error, "world: the mission %s is played there",
                             content_name(content, KIND_MISSION, other));
    bool *seen = NEW_ARRAY(bool, names_count(&content->names[KIND_MISSION]));
    bool loops = comes_after(content, id, id, seen);
    free(seen);
    return !loops || error_set(error, "after: it can only be played after itself");
}

static int64_t order_of(const Content *content, NameId id) {
    return id ? (int64_t)content->missions[id].rank << 32 | id : -1;
}

NameId mission_after(const Content *content, NameId before) {
    NameId next = 0;
    for (NameId id = 1; id < names_count(&content->names[KIND_MISSION]); id++)
        if (order_of(content, id) > order_of(content, before) &&
            (!next || order_of(content, id) < order_of(content, next)))
            next = id;
    return next;
}
