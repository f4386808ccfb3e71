// client/research/tech_panel.h: the screen of a research console.
#pragma once
#include "client/modules.h"

Module *tech_panel_create(void);
