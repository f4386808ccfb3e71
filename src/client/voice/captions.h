// client/voice/captions.h: how something that is heard reads in the chat.
#pragma once
#include "rules/speech/speech.h"
#include "ui/canvas.h"

// The caller frees it.
char *caption_text(const Content *content, const Spoken *spoken);
Int3 caption_color(const Content *content, const Spoken *spoken);

static inline Pixel caption_pixel(Int3 color) {
    return (Pixel){(uint8_t)color.x, (uint8_t)color.y, (uint8_t)color.z, 255};
}
