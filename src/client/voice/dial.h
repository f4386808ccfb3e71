// client/voice/dial.h: whom the line that is being typed is for.
#pragma once
#include "client/connection.h"
#include "ui/canvas.h"

typedef enum { VOICE_ALOUD, VOICE_RADIO, VOICE_EVERYONE } Voice;

// All zeros is ready for use.
typedef struct {
    Voice voice;
    NameId channel; // the last one chosen, which is kept while they speak in other ways
    // As of the last dial_refresh: what stands before the text, and under it.
    char prompt[sizeof(Text) + 2], advice[sizeof(Text)];
    Pixel color;
} Dial;

// Sets it for a new line. Where there is no crew, the usual one is for everyone.
void dial_start(Dial *dial, const Connection *connection, bool by_radio);
// Goes on to the next way that the player has.
void dial_turn(Dial *dial, const Connection *connection, bool backwards);
// If the line starts with a prefix, takes that off and obeys it. One of more than a byte must be
// followed by a space.
bool dial_take_prefix(Dial *dial, const Connection *connection, Slice *line);
void dial_refresh(Dial *dial, const Connection *connection);
void dial_send(const Dial *dial, Connection *connection, Slice text);
