// client/body/health_panel.h: what a health scanner shows of a patient.
#pragma once
#include "client/modules.h"

Module *health_panel_create(void);
