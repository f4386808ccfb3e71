// audio/check.h: finds the recordings that would not play. It needs no sound device.
#pragma once
#include "content/content.h"

// Decodes every recording. The error names each bad one on a line of its own, as many as fit.
bool audio_check(const Content *content, Error *error);
