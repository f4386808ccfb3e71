// perigee-model builds the shipped models from text sources; docs/models.md describes them.
#include "script.h"

#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: perigee-model SOURCE_DIR CONTENT_DIR\n", stderr);
        return 2;
    }
    return script_run(argv[1], argv[2]) ? 0 : 1;
}
