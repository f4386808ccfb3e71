// world/shine.h: the vector code that writes light into chunks, for lights.c only.
#pragma once
#include "world/lights.h"

// All the cells that a lamp could reach with nothing in its way.
Cells lamp_cells(Lamp lamp);
int32_t lamp_reach(Lamp lamp);
LightChunk *lights_chunk_for(Lights *lights, Int3 at);

void shine_lamp(Lights *lights, Lamp lamp);
// The bounds of the cells where no other lamp outshines this one in every channel.
Cells shine_claimed(Lights *lights, Lamp lamp);
// `part` must be within the chunk.
void shine_darken(LightChunk *chunk, Cells part);
