// score.h: the text that describes sounds, read one sound at a time.
#pragma once
#include "layer.h"

#include <stdio.h>

enum { LINE_LIMIT = 256, LAYER_LIMIT = 256 };

typedef struct {
    char name[LINE_LIMIT];
    double length, variants, room, loop;
    Layer layers[LAYER_LIMIT];
    size_t layer_count;
} Score;

typedef struct {
    FILE *file;
    const char *path;
    int line;
    bool failed; // the reason has been printed
} ScoreReader;

// Returns false at the end of the file, or at a mistake.
bool score_read(ScoreReader *reader, Score *score);
