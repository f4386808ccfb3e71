#include "client/learning/wording.h"

#include "base/text.h"

#include <ctype.h>
#include <stdio.h>

#define ACTION_NAME(ID, name, ...) name,

Action wording_action(Slice name) {
    static const char *const names[] = {ACTIONS(ACTION_NAME)};
    Action action = 0;
    while (action < ACTION_COUNT && !text_is(name, names[action]))
        action++;
    return action;
}

KeyLabels wording_keys(const Display *display) {
    KeyLabels keys;
    for (Action action = 0; action < ACTION_COUNT; action++)
        keys.of[action] = display_key(display, action);
    keys.of[ACTION_CRAFTING] = display_crafting_key(display);
    return keys;
}

void wording_put_keys(Buffer *out, const char *text, const KeyLabels *keys) {
    for (const char *open; (open = strchr(text, '{'));) {
        size_t length = strcspn(open + 1, "}");
        Action action = open[length + 1] ? wording_action((Slice){open + 1, length}) : ACTION_NONE;
        if (action == ACTION_NONE) {
            buffer_print(out, "%.*s", (int)(open + 1 - text), text);
            text = open + 1;
        } else {
            buffer_print(out, "%.*s[%s]", (int)(open - text), text, keys->of[action].text);
            text = open + length + 2;
        }
    }
    buffer_print(out, "%s", text);
}

Text wording_name(const char *name) {
    const char *folder = strrchr(name, '/');
    Text words = {0};
    snprintf(words.bytes, sizeof words.bytes, "%s", folder ? folder + 1 : name);
    for (char *gap = words.bytes; (gap = strchr(gap, '_'));)
        *gap = ' ';
    words.bytes[0] = (char)toupper((unsigned char)words.bytes[0]);
    return words;
}
