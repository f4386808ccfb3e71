#include "content/tally.h"

DEFINE_FIELDS(TallyKind, tally_kind, TALLY_KIND_FIELDS, .most = TALLY_LIMIT);

bool tally_kind_check(const Content *content, NameId id, Error *error) {
    return content->tallies[id].starts <= content->tallies[id].most ||
           error_set(error, "it starts above its most");
}
