// client/shift/character.h: the player's character: making it, keeping it in their settings, and
// telling the server of it.
#pragma once
#include "client/modules.h"
#include "rules/attire/attire.h"

// All zeros is ready to be opened.
typedef struct {
    TextField *name;
    PersonLooks looks;
    NameList jobs; // those that they prefer, the best first
    bool renamed, unsent;
    double turning, since_sent;
} CharacterSheet;

// From the settings; or if those have no character, as the player looks now, or else at random.
void character_open(CharacterSheet *sheet, const Playhouse *house);
void character_free(CharacterSheet *sheet);
// Makes it the character in the settings, and has it sent.
void character_keep(CharacterSheet *sheet, const Playhouse *house);
// Sends what was kept, though not with every letter that is typed unless `at_once`.
void character_send(CharacterSheet *sheet, const Playhouse *house, bool at_once);
// Makes a job the last of those preferred, or takes it off the list.
void character_prefer(CharacterSheet *sheet, const Playhouse *house, NameId job);
// Returns whether its name is being typed.
bool character_run(CharacterSheet *sheet, const Playhouse *house, Rect room, NameId uniform);
