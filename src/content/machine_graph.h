// content/machine_graph.h: a machine as a whole: its flaws, and its picture.
#pragma once
#include "content/content.h"

// Adds a line for each state that nothing leads to, and each that nothing leads out of unless it
// is marked "final" or is alone in its region.
void machine_find_flaws(const Content *content, NameId id, Strings *flaws);
// Appends it in Graphviz's language.
void machine_write_graph(const Content *content, NameId id, Buffer *out);
