// app/edit.h: the editor, for the subcommands that can lead to it.
#pragma once
#include "client/main_menu.h"

// A MenuEditor. It opens the operands.
bool edit_in(const Options *options, Display *display, bool *closed, Error *error);
