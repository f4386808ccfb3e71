// content/utterance.h: what is said in dialogues and cinematics, and the blanks in it.
#pragma once
#include "content/content.h"

// The most choices that are shown at once.
enum { RETORT_LIMIT = 9 };

// Takes the text up to and including the next {blank} off `rest`. `blank` is what stood between the
// braces, and has no bytes if there was none.
Slice utterance_take(Slice *rest, Slice *blank);
// Whether each blank is {player} or a tally.
bool utterance_check(const Content *content, const Text *text, Error *error);
// Whether any of its states says something.
bool machine_is_dialogue(const Machine *machine);
// Whether it is one that a dialogue takes by itself, or by "Continue".
bool rule_is_next(const Content *content, const Rule *rule);
