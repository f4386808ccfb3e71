// client/plot/banners.h: shows announcements one after another, and keeps them in the chat.
#pragma once
#include "client/modules.h"

Module *banners_create(void);
