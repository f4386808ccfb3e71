#include "client/voice/captions.h"

#include "content/radio.h"

static const struct {
    const char *heading, *verb;
    Int3 color;
} styles[] = {
    [MANNER_UNHEARD] = {"", ": ", {{232, 238, 245}}},
    [MANNER_ALOUD] = {"", " says: ", {{232, 238, 245}}},
    [MANNER_MUFFLED] = {"", " says, muffled: ", {{160, 174, 192}}},
    [MANNER_RADIO] = {"", ": ", {{0, 0, 0}}},
    [MANNER_DEAD] = {"Dead", ": ", {{190, 186, 255}}},
    [MANNER_ANNOUNCED] = {"Announcement", ": ", {{255, 214, 120}}},
};

char *caption_text(const Content *content, const Spoken *spoken) {
    const char *heading = spoken->manner == MANNER_RADIO
                              ? content->radios[spoken->channel].title.bytes
                              : styles[spoken->manner].heading;
    return string_format("%s%s%s%.*s%s%.*s", *heading ? "[" : "", heading, *heading ? "] " : "",
                         SLICE_PRINT(spoken->name), styles[spoken->manner].verb,
                         SLICE_PRINT(spoken->text));
}

Int3 caption_color(const Content *content, const Spoken *spoken) {
    return spoken->manner == MANNER_RADIO ? content->radios[spoken->channel].color
                                          : styles[spoken->manner].color;
}
