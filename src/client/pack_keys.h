// client/pack_keys.h: which buttons run the key actions that packs define.
#pragma once
#include "client/settings.h"
#include "content/content.h"

// The player's choice, or else the pack's; but none that one of the game's own actions has.
Button pack_key_button(const Preferences *preferences, const Content *content, NameId key,
                       BindingKind kind);
// 0 if the button runs none.
NameId pack_key_find(const Preferences *preferences, const Content *content, Button button);
// Takes the button away from any other action. Past the limit, the oldest choice is forgotten.
void pack_key_bind(Preferences *preferences, const Content *content, NameId key, BindingKind kind,
                   Button button);
