#include "client/learning/book.h"

#include "content/job.h"
#include "content/tech.h"
#include "content/topic.h"
#include "rules/items/items.h"
#include "rules/minds/minds.h"

const char *book_chapter_title(Chapter chapter) {
    static const char *const titles[CHAPTER_COUNT] = {
        "", "Topics", "Jobs", "Items", "Machines", "Creatures", "Recipes", "Techs", "Keys"};
    return titles[chapter];
}

const char *book_title(const Content *content, PageRef page) {
    switch (page.chapter) {
    case CHAPTER_TOPICS:
        return content->topics[page.id].title.bytes;
    case CHAPTER_JOBS:
        return content->jobs[page.id].title.bytes;
    case CHAPTER_RECIPES:
        return content->archetypes[content->recipes[page.id].output.item].title.bytes;
    case CHAPTER_TECHS:
        return content->techs[page.id].title.bytes;
    case CHAPTER_KEYS:
        return page.id == KEYS_OF_GAMEPAD ? "Gamepad" : "Keyboard and mouse";
    default:
        return content->archetypes[page.id].title.bytes;
    }
}

RuleWalk book_rules(const Content *content, NameId archetype) {
    const MachineRun *run = archetype_component(content, archetype, &machine_fields);
    return (RuleWalk){.machine = &content->machines[run ? run->kind : 0]};
}

// The machine's own rules come after those of its states.
const Rule *book_next_rule(RuleWalk *walk) {
    const Machine *machine = walk->machine;
    for (; walk->state <= machine->states.count; walk->state++, walk->rule = 0) {
        const Rules *rules = walk->state < machine->states.count
                                 ? &machine->states.items[walk->state].on
                                 : &machine->on;
        while (walk->rule < rules->count) {
            const Rule *rule = &rules->items[walk->rule++];
            if (rule->task.label.bytes[0] && !rule->effect.refuse.bytes[0])
                return rule;
        }
    }
    return NULL;
}

static bool has(const Content *content, NameId archetype, const FieldTable *component) {
    return archetype_component(content, archetype, component) != NULL;
}

static bool is_in_a_topic(const Content *content, NameId archetype) {
    bool found = false;
    for (NameId id = 1; id < names_count(&content->names[KIND_TOPIC]); id++)
        found |= name_list_has(&content->topics[id].see, archetype);
    return found;
}

static Chapter chapter_of(const Content *content, NameId id) {
    if (!has(content, id, &look_fields) && !has(content, id, &model_fields))
        return CHAPTER_NONE;
    if (has(content, id, &item_fields))
        return CHAPTER_ITEMS;
    if (has(content, id, &mind_fields))
        return CHAPTER_CREATURES;
    RuleWalk walk = book_rules(content, id);
    bool works = book_next_rule(&walk) && !has(content, id, &person_fields);
    return works || is_in_a_topic(content, id) ? CHAPTER_MACHINES : CHAPTER_NONE;
}

PageRef book_page_of(const Content *content, NameId archetype) {
    Chapter chapter = chapter_of(content, archetype);
    return (PageRef){chapter, chapter ? archetype : 0};
}

PageRef book_page_of_tag(const Content *content, NameId tag) {
    const Names *archetypes = &content->names[KIND_ARCHETYPE];
    NameId namesake = 0;
    names_find(archetypes, slice_of(content_name(content, KIND_TAG, tag)), &namesake);
    PageRef page = book_page_of(content, namesake);
    for (NameId id = 1; tag && !page.chapter && id < names_count(archetypes); id++)
        if (archetype_has_tag(&content->archetypes[id], tag))
            page = book_page_of(content, id);
    return page;
}

static int in_reading_order(const void *one, const void *other) {
    const BookEntry *a = one, *b = other;
    if (a->page.chapter != b->page.chapter)
        return a->page.chapter < b->page.chapter ? -1 : 1;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    int order = strcmp(a->title, b->title);
    return order ? order : (a->page.id > b->page.id) - (a->page.id < b->page.id);
}

static void enter(const Content *content, Book *book, PageRef page, int32_t rank) {
    VEC_PUSH(book, (BookEntry){page, book_title(content, page), rank});
}

static void enter_thing(const Content *content, Book *book, PageRef page) {
    const Archetype *archetype = &content->archetypes[page.id];
    VEC_EACH (entry, book) {
        if (entry->page.chapter != page.chapter ||
            strcmp(entry->title, archetype->title.bytes) != 0)
            continue;
        if (archetype->tags.count < content->archetypes[entry->page.id].tags.count)
            entry->page = page;
        return;
    }
    enter(content, book, page, 0);
}

void book_list(const Content *content, Book *book) {
    book->count = 0;
    for (NameId id = 1; id < names_count(&content->names[KIND_ARCHETYPE]); id++) {
        PageRef page = book_page_of(content, id);
        if (page.chapter)
            enter_thing(content, book, page);
    }
    for (NameId id = 1; id < names_count(&content->names[KIND_TOPIC]); id++)
        if (!content->topics[id].within)
            enter(content, book, (PageRef){CHAPTER_TOPICS, id}, content->topics[id].rank);
    for (NameId id = 1; id < names_count(&content->names[KIND_JOB]); id++)
        if (content->jobs[id].crew)
            enter(content, book, (PageRef){CHAPTER_JOBS, id}, content->jobs[id].rank);
    for (NameId id = 1; id < names_count(&content->names[KIND_RECIPE]); id++)
        enter(content, book, (PageRef){CHAPTER_RECIPES, id}, 0);
    for (NameId id = 1; id < names_count(&content->names[KIND_TECH]); id++)
        enter(content, book, (PageRef){CHAPTER_TECHS, id}, 0);
    for (NameId id = KEYS_OF_KEYBOARD; id <= KEYS_OF_GAMEPAD; id++)
        enter(content, book, (PageRef){CHAPTER_KEYS, id}, (int32_t)id);
    VEC_SORT(book, in_reading_order);
}
