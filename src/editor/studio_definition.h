// editor/studio_definition.h: the form of a definition that is no machine.
#pragma once
#include "editor/form.h"
#include "editor/studio_files.h"

// What a definition has from its ancestors. All zeros is empty.
typedef struct {
    Record records[2]; // for each table of its folder
    Patch components;
    Json *keys; // each as the nearest of them has it
} StudioHeritage;

void studio_heritage_read(StudioHeritage *heritage, const Content *content, const StudioFile *file);
void studio_heritage_free(StudioHeritage *heritage);
// Returns whether it changed the file's JSON.
bool studio_definition_form(Form *form, const StudioFile *file, const StudioHeritage *heritage);
