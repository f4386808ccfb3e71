// editor/studio_beats.h: the form of a cinematic's beats.
#pragma once
#include "editor/form.h"

// Returns whether it changed the cinematic.
bool studio_beats_form(Form *form, Json *cinematic);
