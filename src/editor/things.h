// editor/things.h: what can be asked of placed things, and done to several at once.
#pragma once
#include "editor/sketch.h"

// Copies a placement's value of a component, with its overrides. Returns false if it has none.
bool thing_component(const Content *content, const Placement *placed, const FieldTable *table,
                     void *record);
// Where it is exactly, and which way it looks.
Place thing_place(const Content *content, const Placement *placed);
// Its own name, or else its archetype's title or name. The text holds while the placement does.
const char *thing_title(const Content *content, const Placement *placed);
// A copy that may be changed, which is an empty object for NULL.
Json *overrides_copy(Json *overrides);
// Takes over the value. With NULL, the field is no longer overridden.
void overrides_set(Json *overrides, const char *component, const char *field, Json *value);

// Whether a thing of that archetype may have them.
bool overrides_check(const Content *content, NameId archetype, Json *overrides, Error *error);

// Adds one, with overrides for what a cell and a yaw do not say of its place. Returns 0 if it
// cannot.
ThingId things_add(Sketch *sketch, NameId archetype, Place place, Json *overrides, Error *error);
// A box of flowing water.
ThingId things_add_current(Sketch *sketch, Cells cells, Vec3 velocity, Error *error);
// As overrides_set, for a thing.
bool thing_override(Sketch *sketch, ThingId thing, const char *component, const char *field,
                    Json *value, Error *error);
// Does to the overrides of each what turned `before` into `after`. A field of a component that one
// does not have is left out, unless the component is new in `after` too. Returns how many it could
// not be done to, and `error` has the last reason.
size_t things_edit(Sketch *sketch, const ThingIds *things, Json *before, Json *after, Error *error);
// Makes them another archetype, with the overrides that they have; or with 0, removes them.
void things_retype(Sketch *sketch, const ThingIds *things, NameId archetype);

// Appends those that match every word. A word is part of a name or of the overrides; or it is
// FIELD=VALUE or COMPONENT.FIELD=VALUE, which any value matches that has VALUE in it, or for a
// number that is VALUE.
void things_find(const Sketch *sketch, Slice query, ThingIds *found);

// The one that players appear at, or 0.
ThingId things_first_spawn_point(const Sketch *sketch);

// Puts both on one channel, which is the first's if it has one.
void things_link(Sketch *sketch, ThingId from, ThingId to);
// Gives those that were linked to one another a channel of their own, if others are on theirs too,
// so that a pasted button works its own door and not the one that it was copied from.
void things_relink(Sketch *sketch, const ThingIds *things);
void things_unlink(Sketch *sketch, ThingId thing);
// Whether the first ever signals something that the second has a rule for, or the other way round.
bool things_understand(const Sketch *sketch, ThingId a, ThingId b);
