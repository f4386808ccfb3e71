#include "ui/search.h"

#include "base/text.h"

void search_free(Search *search) {
    text_field_destroy(search->field);
    *search = (Search){0};
}

// It knows Latin, Greek and Cyrillic capitals, whatever the locale. Names have _ for a space.
static uint32_t take_lower(Slice *text) {
    static const uint32_t capitals[][2] = {
        {'A', 'Z'}, {0xc0, 0xde}, {0x391, 0x3a9}, {0x410, 0x42f}};
    uint32_t letter = text_take_character(text);
    for (size_t i = 0; i < COUNT_OF(capitals); i++)
        if (letter >= capitals[i][0] && letter <= capitals[i][1])
            return letter + ('a' - 'A');
    return letter == '_' ? ' ' : letter;
}

bool search_run(Search *search, Ui *ui, Rect rect, const char *hint) {
    if (!search->field)
        search->field = text_field_create(SEARCH_LIMIT);
    bool entered = ui_text_field(ui, rect, search->field, hint);
    Search now = {search->field, .count = 0};
    for (Slice rest = text_trim(text_field_text(search->field)); rest.size;)
        now.letters[now.count++] = take_lower(&rest);
    now.changed = memcmp(now.letters, search->letters, sizeof now.letters) != 0;
    *search = now;
    return entered;
}

bool search_finds(const Search *search, const char *text) {
    for (Slice start = slice_of(text); start.size; text_take_character(&start)) {
        size_t same = 0;
        for (Slice rest = start;
             same < search->count && rest.size && take_lower(&rest) == search->letters[same];)
            same++;
        if (same == search->count)
            return true;
    }
    return !search->count;
}
