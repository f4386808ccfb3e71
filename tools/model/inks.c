#include "inks.h"

#include "base/memory.h"
#include "palette.h"

struct Inks {
    Palette palette;
};

Inks *inks_create(void) {
    return NEW(Inks);
}

void inks_add_ramp(Inks *inks, Words *words) {
    palette_add_ramp(&inks->palette, words);
}

Shades inks_find(const Inks *inks, const Line *line, const char *word) {
    Ink ink = palette_take_ink(&inks->palette, &(Words){line, &word, 1});
    if (ink.kind != INK_PAINT || ink.paint.alpha != UINT8_MAX)
        line_fail(line, "not a shade like steel4", word);
    const uint32_t *ramp = inks->palette.ramps[ink.paint.ramp].rgb;
    return (Shades){ramp[ink.paint.shade], ramp[MAX(ink.paint.shade - 1, 0)]};
}
