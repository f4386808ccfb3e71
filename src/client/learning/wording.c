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
    KeyLabels keys = {.walking = display_walking_keys(display)};
    for (Action action = 0; action < ACTION_COUNT; action++)
        keys.of[action] = display_key(display, action);
    keys.of[ACTION_CRAFTING] = display_crafting_key(display);
    return keys;
}

// NULL if it names none.
static const ButtonLabel *label_named(const KeyLabels *keys, Slice name) {
    Action action = wording_action(name);
    return action != ACTION_NONE   ? &keys->of[action]
           : text_is(name, "walk") ? &keys->walking
                                   : NULL;
}

// Its spaces are those at which no line breaks.
static void put_label(Buffer *out, const ButtonLabel *label) {
    buffer_print(out, "[");
    for (const char *letter = label->text; *letter; letter++)
        if (*letter == ' ')
            buffer_print(out, "\u00a0");
        else
            buffer_append(out, letter, 1);
    buffer_print(out, "]");
}

void wording_put_keys(Buffer *out, const char *text, const KeyLabels *keys) {
    for (const char *open; (open = strchr(text, '{'));) {
        size_t length = strcspn(open + 1, "}");
        const ButtonLabel *label =
            open[length + 1] ? label_named(keys, (Slice){open + 1, length}) : NULL;
        if (!label) {
            buffer_print(out, "%.*s", (int)(open + 1 - text), text);
            text = open + 1;
        } else {
            buffer_print(out, "%.*s", (int)(open - text), text);
            put_label(out, label);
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
