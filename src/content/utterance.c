#include "content/utterance.h"

DEFINE_FIELDS(Utterance, utterance, UTTERANCE_FIELDS, .picture = 0);

Slice utterance_take(Slice *rest, Slice *blank) {
    const char *start = rest->bytes, *end = start + rest->size,
               *open = memchr(start, '{', rest->size),
               *close = open ? memchr(open, '}', (size_t)(end - open)) : NULL;
    *blank = close ? (Slice){open + 1, (size_t)(close - open - 1)} : (Slice){0};
    *rest = close ? (Slice){close + 1, (size_t)(end - close - 1)} : (Slice){end, 0};
    return (Slice){start, (size_t)((close ? open : end) - start)};
}

bool utterance_check(const Content *content, const Text *text, Error *error) {
    NameId tally = 0;
    for (Slice rest = slice_of(text->bytes), blank; rest.size;) {
        utterance_take(&rest, &blank);
        if (blank.bytes && !text_is(blank, "player") &&
            !content_require(content, KIND_TALLY, blank, &tally, error))
            return false;
    }
    return true;
}

bool machine_is_dialogue(const Machine *machine) {
    VEC_EACH (state, &machine->states)
        if (state->utterance.say.bytes[0])
            return true;
    return false;
}

bool rule_is_next(const Content *content, const Rule *rule) {
    return text_is(slice_of(content_name(content, KIND_EVENT, rule->event)), "next");
}
