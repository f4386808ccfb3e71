// client/learning/thing_page.h: the guide's page on an item, a machine or a creature.
#pragma once
#include "client/learning/page.h"

void thing_page_write(Author *author, NameId archetype);
// The first "component.field" that these pages tell of and that the content lacks, or NULL.
const char *thing_page_unknown_field(const Content *content);
