// base/json_rewrite.h: writes a changed value over the text that it was read from, so that what
// has not changed keeps its bytes: comments, order, spacing, line ends and all.
#pragma once
#include "base/json.h"

// Replaces `out`. What is new is laid out as people do it, and so is all of it if `before` is no
// JSON object.
void json_rewrite(Slice before, Json *value, Buffer *out);
// The first comment of `before` that `after` has fewer of; empty if there is none.
Slice json_lost_comment(Slice before, Slice after);
