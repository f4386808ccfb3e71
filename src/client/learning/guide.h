// client/learning/guide.h: the panel in which the guide is searched and read.
#pragma once
#include "client/modules.h"

Module *guide_create(void);
