// vorbis.h: writes a take as mono Ogg Vorbis. The same take gives the same bytes.
#pragma once
#include "take.h"

bool vorbis_write(const Take *take, const char *path);
