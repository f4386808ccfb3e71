// workshop.h: the model that is being built, and what its next faces are like.
#pragma once
#include "content/model.h"
#include "inks.h"

typedef struct {
    Shades shades;
    Coat coat;
} Paint;

typedef enum { SLOPE_SIDE, SLOPE_TOP, SLOPE_UNDER, SLOPE_COUNT } Slope;

enum { GRAIN_NAME_SIZE = 64 };

// A texture that lies over the paint from nearby.
typedef struct {
    char texture[GRAIN_NAME_SIZE]; // empty if there is none
    double blocks;                 // that one copy of it spans
    Vec3 average;                  // of its colours, from 0 to 1
} Grain;

typedef struct {
    Affine place;
    Grain grain;
    Paint paints[SLOPE_COUNT];
    double mottle;          // the share of faces that are one shade darker
    double sway, sway_from; // blocks moved for each block above that height
    double soft;            // how far the normals that faces are lit by lean upwards
    double rough;           // how far corners stray, as a share of a radius
    uint32_t joint;         // plus one, or 0
} Brush;

typedef struct {
    uint32_t parent; // plus one, or 0
    Vec3 pivot;
} Joint;

enum { KEY_LIMIT = 28 };

// One joint's turning about an axis, or shifting along it, in one animation.
typedef struct {
    uint32_t animation, joint;
    bool turns;
    Axis axis;
    double keys[KEY_LIMIT];
    int count;
    bool spins; // its one key is how many times it goes round
} Channel;

typedef struct {
    Model model;
    Inks *inks;
    Brush brush;
    uint64_t dice;
    Names joint_names;
    VEC(Joint) joints;
    VEC(Channel) channels;
    size_t first_vertex; // of the level that is being built
    VEC(bool) claimed;   // by vertex: a face takes its normal and colour from it
} Workshop;

typedef struct {
    const char *name;
    void (*run)(Workshop *shop, Words *words);
} Statement;

// Each ends with zeros.
extern const Statement shape_statements[], rig_statements[];

// Forgets the model and all else but the inks.
void workshop_clear(Workshop *shop);
void workshop_add_level(Workshop *shop, double distance);
// A convex face whose corners run anticlockwise from outside, as the brush has it.
void workshop_add_face(Workshop *shop, const Vec3 *corners, int count);
// Reads `PACK NAME BLOCKS` or `none`.
Grain words_take_grain(Words *words, const char *content_folder);
// Where a point of a face with that normal lies in the texture.
void grain_project(const Grain *grain, Vec3 point, Vec3 normal, float uv[2]);
// The colour that keeps the paint's own on average: under the texture, or else in place of both.
Vec3 grain_adjust(const Grain *grain, Vec3 color, bool textured);
// From -1 to 1.
double workshop_roll(Workshop *shop);
// Works out the model's poses from the joints and the channels.
void rig_bake(Workshop *shop);

double words_take_real(Words *words);
int words_take_count(Words *words, int least, int most);
Vec3 words_take_point(Words *words);
Axis words_take_axis(Words *words);
