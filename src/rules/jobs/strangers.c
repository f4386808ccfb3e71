#include "rules/jobs/strangers.h"

#include "base/random.h"
#include "rules/attire/attire.h"
#include "rules/jobs/jobs.h"

#include <stdio.h>

enum { TRIES_AT_A_NAME = 8 };

DEFINE_FIELDS(NameBook, name_book, NAME_BOOK_FIELDS, .first = {""});

// Counts the words of all the books, and stops at the one with that number.
static Slice find_word(const Content *content, bool last, int32_t wanted, int32_t *count) {
    *count = 0;
    for (NameId id = 1; id < names_count(&content->names[KIND_ARCHETYPE]); id++) {
        const NameBook *book = archetype_component(content, id, &name_book_fields);
        Slice rest = slice_of(!book ? "" : last ? book->last.bytes : book->first.bytes);
        for (Slice word; (word = text_take_word(&rest)).size;)
            if ((*count)++ == wanted)
                return word;
    }
    return slice_of("");
}

static Slice pick_word(Sim *sim, bool last) {
    int32_t count = 0;
    find_word(sim->content, last, -1, &count);
    return find_word(sim->content, last, random_between(&sim->state.random, 0, MAX(count, 1) - 1),
                     &count);
}

static bool is_taken(Sim *sim, const Label *name) {
    bool taken = false;
    for (Cursor each = entities_with(sim->entities, &employee_fields); cursor_next(&each);)
        taken |= strcmp(sim_title(sim, each.entity), name->name.bytes) == 0;
    return taken;
}

static void give_name(Sim *sim, EntityRef person) {
    Label label = {0};
    for (int tries = 0; tries < TRIES_AT_A_NAME && (!tries || is_taken(sim, &label)); tries++) {
        Slice first = pick_word(sim, false), last = pick_word(sim, true);
        label = (Label){0};
        snprintf(label.name.bytes, sizeof label.name.bytes, "%.*s%s%.*s", SLICE_PRINT(first),
                 first.size && last.size ? " " : "", SLICE_PRINT(last));
    }
    *label_add(sim->entities, person) = label;
}

void strangers_invent(Sim *sim, EntityRef person) {
    if (!label_of(sim->entities, person))
        give_name(sim, person);
    if (!looks_of(sim->entities, person)) {
        PersonLooks looks = attire_random_looks(sim);
        *looks_add(sim->entities, person) = looks;
    }
}
