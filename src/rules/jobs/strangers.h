// rules/jobs/strangers.h: names and faces for people who are made up.
#pragma once
#include "sim/commands.h"

#define NAME_BOOK_FIELDS(X, S)                                         \
    X(S, TEXT, first, "First names, with spaces between them", SECRET) \
    X(S, TEXT, last, "Surnames, in the same way", SECRET)
// It is enough for an archetype to have one: people are named from all of them.
DECLARE_COMPONENT(NameBook, name_book, NAME_BOOK_FIELDS);

// Gives them a name and looks, where they have none.
void strangers_invent(Sim *sim, EntityRef person);
