// content/loading.h: the steps of content_load, for this folder only.
#pragma once
#include "content/content.h"

// Fills content->files from the packs, each after those it depends on.
bool packs_read(Content *content, const Strings *paths, Error *error);
void packs_free(Content *content);

bool sprites_load(Content *content, Error *error);

// States and events become known names before anything that mentions them is read.
void machine_declare(Content *content, const Json *json);
bool machine_read(const Content *content, const Json *json, Machine *machine, Error *error);
void machine_free(Machine *machine);
