// client/service/panels.h: the panels of the cargo console and the ID console.
#pragma once
#include "client/modules.h"

Module *cargo_panel_create(void);
Module *card_panel_create(void);
