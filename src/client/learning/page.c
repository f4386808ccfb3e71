#include "client/learning/page.h"

#include "client/learning/thing_page.h"
#include "client/pack_keys.h"
#include "content/duty.h"
#include "content/job.h"
#include "content/radio.h"
#include "content/tech.h"
#include "content/topic.h"

#include <stdarg.h>
#include <stdio.h>

void page_free(Page *page) {
    VEC_EACH (passage, page) {
        free(passage->text);
        free(passage->note);
    }
    VEC_FREE(page);
}

void page_heading(Author *author, const char *heading) {
    author->heading = heading;
    author->section = author->page->count;
}

static void add(Author *author, PassageKind kind, const char *text, const char *note,
                PageRef link) {
    const char *heading = author->heading;
    author->heading = NULL;
    if (heading)
        add(author, PASSAGE_HEADING, heading, "", (PageRef){0});
    VEC_PUSH(author->page, (Passage){kind, string_copy(text), string_copy(note), link});
}

void page_paragraph(Author *author, const char *text) {
    Buffer worded = {0};
    wording_put_keys(&worded, text, &author->readers->keys);
    if (worded.count)
        add(author, PASSAGE_PARAGRAPH, worded.items, "", (PageRef){0});
    VEC_FREE(&worded);
}

void page_row(Author *author, PageRef link, const char *text, const char *note, ...) {
    Text said;
    va_list arguments;
    va_start(arguments, note);
    vsnprintf(said.bytes, sizeof said.bytes, note, arguments);
    va_end(arguments);
    for (size_t i = author->section; i < author->page->count; i++) {
        const Passage *earlier = &author->page->items[i];
        if (strcmp(earlier->text, text) == 0 && strcmp(earlier->note, said.bytes) == 0)
            return;
    }
    add(author, PASSAGE_ROW, text, said.bytes, link);
}

void page_link(Author *author, PageRef link, const char *note) {
    if (link.chapter)
        page_row(author, link, book_title(author->content, link), "%s", note);
}

void page_link_all(Author *author, const NameList *archetypes, const char *note) {
    for (uint32_t i = 0; i < archetypes->count; i++)
        page_link(author, book_page_of(author->content, archetypes->items[i]), note);
}

void page_append(Text *list, const char *words) {
    const char *const parts[] = {list->bytes[0] ? ", " : "", words};
    size_t used = strlen(list->bytes);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        for (const char *next = parts[i]; *next && used + 1 < sizeof list->bytes; next++)
            list->bytes[used++] = *next;
    list->bytes[used] = '\0';
}

Text page_points(const Content *content, const Amounts *points) {
    Text all = {0}, one;
    for (NameId id = 1; id < science_count(content); id++) {
        snprintf(one.bytes, sizeof one.bytes, "%lld %.200s", (long long)points->of[id],
                 content->sciences[id].title.bytes);
        if (points->of[id])
            page_append(&all, one.bytes);
    }
    return all;
}

static void write_section(Author *author, const Topic *topic) {
    page_paragraph(author, topic->text.bytes);
    page_paragraph(author, topic->more.bytes);
    page_link_all(author, &topic->see, "");
}

// The section that comes after `last`, which may be 0; or 0.
static NameId next_section(const Content *content, NameId topic, NameId last) {
    NameId next = 0;
    for (NameId id = 1; id < names_count(&content->names[KIND_TOPIC]); id++) {
        int32_t rank = content->topics[id].rank, after = content->topics[last].rank;
        if (content->topics[id].within == topic &&
            (!last || rank > after || (rank == after && id > last)) &&
            (!next || rank < content->topics[next].rank))
            next = id;
    }
    return next;
}

static void write_topic(Author *author, NameId id) {
    const Content *content = author->content;
    write_section(author, &content->topics[id]);
    for (NameId section = 0; (section = next_section(content, id, section));) {
        page_heading(author, content->topics[section].title.bytes);
        write_section(author, &content->topics[section]);
    }
}

static void write_job(Author *author, NameId id) {
    const Content *content = author->content;
    const Job *job = &content->jobs[id];
    page_paragraph(author, job->purpose.bytes);
    page_heading(author, "Their card opens");
    Text opens = {0};
    for (uint32_t i = 0; i < job->access.count; i++)
        page_append(&opens,
                    wording_name(content_name(content, KIND_ACCESS, job->access.items[i])).bytes);
    page_paragraph(author, opens.bytes);
    page_heading(author, "Their work");
    for (NameId each = 1; each < names_count(&content->names[KIND_DUTY]); each++) {
        const Duty *duty = &content->duties[each];
        PageRef place = book_page_of_tag(content, duty->at);
        if (name_list_has(&duty->jobs, id))
            page_row(author, place, duty->title.bytes, "%s", book_title(content, place));
    }
    page_heading(author, "They start with");
    page_link_all(author, &job->kit, "");
    page_link_all(author, &job->stacks, "a full stack");
    page_heading(author, "Their radio channels");
    for (NameId each = 1; each < names_count(&content->names[KIND_RADIO]); each++) {
        const Radio *radio = &content->radios[each];
        if (!radio->access || name_list_has(&job->access, radio->access))
            page_row(author, (PageRef){0}, radio->title.bytes, "start a line with %s",
                     radio->prefix.bytes);
    }
}

static void write_lot(Author *author, const Lot *lot) {
    const Content *content = author->content;
    Text title = content->archetypes[lot->item].title;
    for (uint32_t i = 0; i < lot->modifiers.count; i++)
        page_append(&title, content_name(content, KIND_MODIFIER, lot->modifiers.items[i]));
    page_row(author, book_page_of(content, lot->item), title.bytes, "× %d", lot->amount);
}

static void write_recipe(Author *author, NameId id) {
    const Content *content = author->content;
    const Recipe *recipe = &content->recipes[id];
    const Method *method = &recipe->method;
    page_heading(author, "It makes");
    write_lot(author, &recipe->output);
    page_heading(author, "From");
    VEC_EACH (lot, &recipe->ingredients)
        write_lot(author, lot);
    page_heading(author, "It needs");
    if (method->tech)
        page_link(author, (PageRef){CHAPTER_TECHS, method->tech}, "to have been researched");
    if (method->station)
        page_row(author, book_page_of_tag(content, method->station),
                 wording_name(content_name(content, KIND_TAG, method->station)).bytes, "nearby");
    if (method->beside)
        page_row(author, (PageRef){0}, content->blocks[method->beside].title.bytes, "nearby");
    if (!method->tech && !method->station && !method->beside)
        page_paragraph(author, "Only your hands: {crafting} opens crafting.");
}

static void write_tech(Author *author, NameId id) {
    const Content *content = author->content;
    const Tech *tech = &content->techs[id];
    page_paragraph(author, tech->about.bytes);
    page_heading(author, "It costs");
    page_paragraph(author, page_points(content, &tech->cost).bytes);
    page_heading(author, "It unlocks");
    for (NameId recipe = 0; (recipe = tech_next_recipe(content, id, recipe));)
        page_link(author, (PageRef){CHAPTER_RECIPES, recipe}, "recipe");
    page_heading(author, "It follows");
    for (uint32_t i = 0; i < tech->needs.count; i++)
        page_link(author, (PageRef){CHAPTER_TECHS, tech->needs.items[i]}, "");
    page_heading(author, "It leads to");
    for (NameId each = 1; each < names_count(&content->names[KIND_TECH]); each++)
        if (name_list_has(&content->techs[each].needs, id))
            page_link(author, (PageRef){CHAPTER_TECHS, each}, "");
}

static void write_key(Author *author, const char *title, Button first, Button second) {
    if (first || second)
        page_row(author, (PageRef){0}, title, "%s%s%s",
                 first ? window_button_label(first).text : "", first && second ? " or " : "",
                 second ? window_button_label(second).text : "");
}

static void write_keys(Author *author, bool pad) {
    const Content *content = author->content;
    const Preferences *preferences = author->readers->preferences;
    const Bindings *bindings = &preferences->bindings;
    BindingKind kind = pad ? BINDING_PAD : BINDING_KEY;
    page_paragraph(author,
                   pad ? "The left stick walks, and the right one looks. Start opens the "
                         "menu, whose settings change these."
                       : "The mouse looks. Esc opens the menu, whose settings change these.");
    for (Action action = 0; action < ACTION_COUNT; action++)
        write_key(author, action_title(action), bindings->buttons[kind][action],
                  pad ? BUTTON_NONE : bindings->buttons[BINDING_SECOND][action]);
    for (NameId id = 1; id < names_count(&content->names[KIND_KEY]); id++)
        write_key(author, content->keys[id].title.bytes,
                  pack_key_button(preferences, content, id, kind),
                  pad ? BUTTON_NONE : pack_key_button(preferences, content, id, BINDING_SECOND));
}

void page_write(Page *page, const Readership *readers, PageRef which) {
    page_free(page);
    Author author = {page, readers->content, .readers = readers};
    if (which.chapter == CHAPTER_TOPICS)
        write_topic(&author, which.id);
    else if (which.chapter == CHAPTER_JOBS)
        write_job(&author, which.id);
    else if (which.chapter == CHAPTER_RECIPES)
        write_recipe(&author, which.id);
    else if (which.chapter == CHAPTER_TECHS)
        write_tech(&author, which.id);
    else if (which.chapter == CHAPTER_KEYS)
        write_keys(&author, which.id == KEYS_OF_GAMEPAD);
    else if (which.chapter)
        thing_page_write(&author, which.id);
}
