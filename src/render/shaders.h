// render/shaders.h: the GPU programs.
#pragma once
#include "base/error.h"

#include <epoxy/gl.h>

typedef enum {
    PROGRAM_SOLID,   // terrain
    PROGRAM_GLASS,   // terrain that is blended
    PROGRAM_CUTOUT,  // terrain with holes
    PROGRAM_RIPPLED, // terrain under water, with caustics
    PROGRAM_PLAIN,   // terrain with no sprites
    PROGRAM_FIGURES,
    PROGRAM_VEILS,
    PROGRAM_OVERLAY,
    PROGRAM_PLATES, // shapes of the overlay that are all one colour
    PROGRAM_COUNT
} ProgramKind;

// The sprite sheets are on texture unit 0.
enum { MASK_UNIT = 1 };

typedef enum { LIT_BY_LAMPS, LIT_BY_DAY, LIT_UNDER_WATER, LIGHTING_COUNT } ProgramLighting;

// Mist, daylight and every torch that a program allows for cost each pixel, so there is one for
// each case.
typedef struct {
    ProgramKind kind;
    int torches;
    bool misty;
    ProgramLighting lighting;
} ProgramChoice;

typedef struct {
    GLuint id;
    GLint projection, ambient, daylight, water, seconds, mist, torch_positions, torch_colors, pixel;
} Program;

// Both sources follow `defines`. The caller deletes the program, even if this fails.
bool program_link(GLuint *id, const char *defines, const char *vertex, const char *fragment,
                  Error *error);
bool program_build(Program *program, ProgramChoice choice, Error *error);
