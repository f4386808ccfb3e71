#include "server/gate/durations.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

#define LONGEST_SECONDS (100 * 365 * 86400.0)

static const struct {
    const char *name, *shorts[3];
    uint64_t seconds;
} units[] = {
    {"second", {"s", "sec", "secs"}, 1},    {"minute", {"m", "min", "mins"}, 60},
    {"hour", {"h", "hr", "hrs"}, 3600},     {"day", {"d"}, 86400},
    {"week", {"w"}, 7 * (uint64_t)86400},   {"month", {"mo"}, 30 * (uint64_t)86400},
    {"year", {"y"}, 365 * (uint64_t)86400},
};

static uint64_t seconds_in(Slice unit) {
    Slice singular = unit;
    singular.size -= unit.size && tolower((unsigned char)unit.bytes[unit.size - 1]) == 's';
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        bool named = text_is(singular, units[i].name);
        for (size_t j = 0; j < COUNT_OF(units[i].shorts) && units[i].shorts[j]; j++)
            named |= text_is(unit, units[i].shorts[j]);
        if (named)
            return units[i].seconds;
    }
    return 0;
}

bool duration_take(Slice *words, uint64_t *seconds, Error *error) {
    Slice word = text_take_word(words), number = {word.bytes, 0};
    *seconds = 0;
    if (text_is(word, "forever"))
        return true;
    while (number.size < word.size && !isalpha((unsigned char)word.bytes[number.size]))
        number.size++;
    uint64_t unit = seconds_in(number.size < word.size
                                   ? (Slice){word.bytes + number.size, word.size - number.size}
                                   : text_take_word(words));
    double count = 0;
    if (!unit || !text_to_real(number, &count, error))
        return error_set(error, "a time must follow the name, such as 30m, 12h, 7d or forever");
    double total = count * (double)unit;
    if (total < 1 || total > LONGEST_SECONDS)
        return error_set(error, "a time runs from a second to 100 years, or is forever");
    *seconds = (uint64_t)total;
    return true;
}

Text duration_text(uint64_t seconds) {
    size_t at = COUNT_OF(units) - 1;
    // A unit fits if there are many of it, or a whole number.
    while (at && seconds < 5 * units[at].seconds &&
           (seconds < units[at].seconds || seconds % units[at].seconds))
        at--;
    uint64_t count = (seconds + units[at].seconds / 2) / units[at].seconds;
    Text text;
    snprintf(text.bytes, sizeof text.bytes, "%" PRIu64 " %s%s", count, units[at].name,
             count == 1 ? "" : "s");
    return text;
}
