// content/shipped.h: where the packs that come with the game are.
#pragma once

// Beside the program, or under the prefix that it is installed in, or else in the source tree that
// it was built from. The caller frees it.
char *shipped_folder(void);
