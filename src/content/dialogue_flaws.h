// content/dialogue_flaws.h: what a machine may say that a dialogue would not do, and the reverse.
#pragma once
#include "content/content.h"

// Appends a line for each, as machine_find_flaws does.
void dialogue_find_flaws(const Content *content, NameId machine, Strings *flaws);
