// server/moderation/log_verbs.h: searching the log, and rolling back by it.
#pragma once
#include "console/verbs.h"

extern const Verb log_verbs[];
