#include "sim/events.h"

#include "sim/commands.h"

static const char *const burst_names[] = {"blast", "gust", "pour", NULL};

DEFINE_FIELDS(Burst, burst, BURST_FIELDS, .size = 0);
DEFINE_FIELDS(StateChanged, state_changed, STATE_CHANGED_FIELDS, .entity = 0);
DEFINE_FIELDS(Said, said, SAID_FIELDS, .name = {"", 0}, .text = {"", 0}, .channel = {"", 0});
DEFINE_FIELDS(Presence, presence, PRESENCE_FIELDS, .name = {"", 0});
DEFINE_FIELDS(Noise, noise, NOISE_FIELDS, .sound = 0);
DEFINE_FIELDS(Refused, refused, REFUSED_FIELDS, .entity = 0);
DEFINE_FIELDS(Fired, fired, FIRED_FIELDS, .entity = 0);
DEFINE_FIELDS(ScriptFailed, script_failed, SCRIPT_FAILED_FIELDS, .message = {"", 0});
DEFINE_MARKER(land_changed);
