#include "palette.h"

#include <stdlib.h>
#include <string.h>

void palette_add_ramp(Palette *palette, Words *words) {
    if (palette->count == PALETTE_RAMPS)
        line_fail(words->line, "too many ramps", words->line->text);
    Ramp *ramp = &palette->ramps[palette->count++];
    words_take_name(words, ramp->name);
    for (int shade = 0; shade < RAMP_SHADES; shade++) {
        const char *word = words_take(words);
        if (strlen(word) != 6 || strspn(word, "0123456789abcdef") != 6)
            line_fail(words->line, "not a colour like 1a2b3c", word);
        ramp->rgb[shade] = (uint32_t)strtoul(word, NULL, 16);
    }
}

static uint8_t find_ramp(const Palette *palette, const Line *line, const char *word,
                         size_t length) {
    for (int i = 0; i < palette->count; i++) {
        const char *name = palette->ramps[i].name;
        if (strlen(name) == length && strncmp(name, word, length) == 0)
            return (uint8_t)i;
    }
    line_fail(line, "unknown ramp", word);
}

uint8_t palette_take_ramp(const Palette *palette, Words *words) {
    const char *word = words_take(words);
    return find_ramp(palette, words->line, word, strlen(word));
}

Ink palette_take_ink(const Palette *palette, Words *words) {
    Words again = *words;
    const char *word = words_take(words);
    if (strcmp(word, "none") == 0)
        return (Ink){.kind = INK_PAINT};
    if (*word == '+' || *word == '-')
        return (Ink){.kind = INK_SHIFT, .shift = words_take_number(&again)};

    size_t letters = strcspn(word, "0123456789");
    uint8_t ramp = find_ramp(palette, words->line, word, letters);
    char *end;
    unsigned long shade = strtoul(word + letters, &end, 10);
    unsigned long alpha = *end == '/' ? strtoul(end + 1, &end, 10) : UINT8_MAX;
    if (!word[letters] || *end || shade >= RAMP_SHADES || alpha > UINT8_MAX)
        line_fail(words->line, "not an ink like steel4 or steel4/128", word);
    return (Ink){.kind = INK_PAINT, .paint = {ramp, (uint8_t)shade, (uint8_t)alpha}};
}

Pixel ink_apply(Ink ink, Pixel under) {
    if (ink.kind == INK_PAINT)
        return ink.paint;
    int shade = under.shade + ink.shift;
    under.shade = (uint8_t)(shade < 0 ? 0 : shade >= RAMP_SHADES ? RAMP_SHADES - 1 : shade);
    return under;
}
