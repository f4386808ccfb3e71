// editor/graph_clauses.h: the rows for the `if`, `do` and `set` of a rule, a state or a beat. One
// that takes an operand has a picker for its name, and a box for its number. These return whether
// they changed `owner`.
#pragma once
#include "editor/form.h"

// Follow it with form_opens, to fill the picker that adds one.
bool graph_conditions(Form *form, Json *owner);
// With the keys that it has of `tables`, and a button with that label for adding another.
bool graph_deeds(Form *form, Json *owner, const FieldTable *const *tables, const char *label);

// All but a machine's states.
void graph_offer_conditions(Form *form);
// With `flags`, only those that are true or false.
void graph_offer_fields(Form *form, bool flags);
