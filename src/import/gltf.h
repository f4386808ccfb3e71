// import/gltf.h: turns glTF and GLB files into the models, textures and archetypes of a pack.
#pragma once
#include "base/json.h"

bool gltf_is_named(const char *path);
// Writes into the folder `pack`, which is made into one if it is not. Nothing is written unless
// every file can be read. `report` gets the keys that `perigee import --json` prints.
bool gltf_import(const Strings *files, const char *pack, Json *report, Error *error);
// Appends that report in words, a line for each point.
void gltf_describe(const Json *report, Buffer *out);
