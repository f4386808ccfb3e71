// app/edit.h: the editor, for its own subcommand and for the main menu.
#pragma once
#include "client/main_menu.h"

bool run_edit(const Options *options, Error *error);
// A MenuEditor. It opens the operands.
bool edit_in(const Options *options, Display *display, bool *closed, Error *error);
