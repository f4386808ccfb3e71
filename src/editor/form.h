// editor/form.h: forms made from field tables. They edit a JSON object of overrides in place, and
// put in it only what the loader would take.
//
//   form_begin(form, ui, content, rect, entity);
//   bool changed = form_components(form, overrides, &content->archetypes[archetype].components);
//   form_end(form);
#pragma once
#include "editor/form_rows.h"

// All of these return whether they changed `overrides`.

// `inherited` is a record of the table's, or NULL for its defaults.
bool form_fields(Form *form, const FieldTable *table, FieldMask shown, Json *overrides,
                 const void *inherited);
// `overrides` is as `components` in an archetype: {"light": {"on": true}, "body": null}.
// `inherited` has whole values, as an Archetype's has.
bool form_components(Form *form, Json *overrides, const Patch *inherited);
// The same for the `set` of a rule, which inherits nothing: only what it writes is listed.
bool form_patch(Form *form, Json *overrides);
// Lists only the fields of these tables, which end with NULL, that `overrides` has, and a button
// with that label for adding another.
bool form_given_fields(Form *form, const FieldTable *const *tables, Json *overrides,
                       const char *label);

// A list of words under `key`, where one word may stand for a list of one. Follow it with
// form_opens, to fill the picker that adds one. With `negatable`, each may have a ! in front.
bool form_words(Form *form, Json *overrides, const char *key, const char *help, bool negatable);
