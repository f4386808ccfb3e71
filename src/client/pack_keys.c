#include "client/pack_keys.h"

// The count, if the player has made no choice for it.
static uint32_t choice_index(const Preferences *preferences, const char *name) {
    uint32_t at = 0;
    while (at < preferences->pack_binding_count &&
           !text_is(slice_of(name), preferences->pack_bindings[at].name.bytes))
        at++;
    return at;
}

static PackBinding binding_of(const Preferences *preferences, const Content *content, NameId key) {
    const char *name = content_name(content, KIND_KEY, key);
    uint32_t at = choice_index(preferences, name);
    if (at < preferences->pack_binding_count)
        return preferences->pack_bindings[at];
    PackBinding usual = {
        .buttons = {
            [BINDING_KEY] = content->keys[key].key, [BINDING_PAD] = content->keys[key].gamepad}};
    strncat(usual.name.bytes, name, sizeof usual.name.bytes - 1);
    return usual;
}

Button pack_key_button(const Preferences *preferences, const Content *content, NameId key,
                       BindingKind kind) {
    Button button = binding_of(preferences, content, key).buttons[kind];
    return bindings_action(&preferences->bindings, button) == ACTION_NONE ? button : BUTTON_NONE;
}

NameId pack_key_find(const Preferences *preferences, const Content *content, Button button) {
    for (NameId key = 1; button && key < names_count(&content->names[KIND_KEY]); key++)
        for (BindingKind kind = 0; kind < BINDING_COUNT; kind++)
            if (pack_key_button(preferences, content, key, kind) == button)
                return key;
    return 0;
}

static void choose(Preferences *preferences, const Content *content, NameId key, BindingKind kind,
                   Button button) {
    PackBinding binding = binding_of(preferences, content, key), *all = preferences->pack_bindings;
    binding.buttons[kind] = button;
    uint32_t at = choice_index(preferences, binding.name.bytes);
    if (at == PACK_BINDING_LIMIT)
        memmove(all, all + 1, --at * sizeof *all);
    all[at] = binding;
    preferences->pack_binding_count = MAX(preferences->pack_binding_count, at + 1);
}

void pack_key_bind(Preferences *preferences, const Content *content, NameId key, BindingKind kind,
                   Button button) {
    bindings_release(&preferences->bindings, button);
    for (NameId other = 1; button && other < names_count(&content->names[KIND_KEY]); other++)
        for (BindingKind each = 0; each < BINDING_COUNT; each++)
            if (pack_key_button(preferences, content, other, each) == button)
                choose(preferences, content, other, each, BUTTON_NONE);
    choose(preferences, content, key, kind, button);
}
