// client/shift/panel.h: the lobby, the shift's panel and the summary, which are one screen.
#pragma once
#include "client/modules.h"

Module *shift_panel_create(void);
