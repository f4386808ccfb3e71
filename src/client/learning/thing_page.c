#include "client/learning/thing_page.h"

#include "content/experiment.h"
#include "content/job.h"
#include "content/topic.h"
#include "content/ware.h"
#include "sim/components.h"

#include <stdio.h>

// A field that players care about. It is shown unless it is 0, or as it is by default.
typedef struct {
    const char *field; // "component.field"
    const char *label, *unit;
} Fact;

static const Fact facts[] = {
    {"item.wear", "It is worn, in the slot for", ""},
    {"item.stack", "One slot holds", ""},
    {"container.slots", "It has room for", " things"},
    {"edible.food", "It stills hunger by", "%"},
    {"edible.drink", "It stills thirst by", "%"},
    {"edible.needs", "It is best when", ""},
    {"remedy.brute", "It heals cuts and bruises by", ""},
    {"remedy.burn", "It heals burns by", ""},
    {"remedy.toxin", "It heals poisoning by", ""},
    {"remedy.suffocation", "It makes up for lost air or blood by", ""},
    {"remedy.staunches", "It stops bleeding", ""},
    {"remedy.numbs", "It takes pain away for", " s"},
    {"armour.covers", "It protects", ""},
    {"armour.brute", "The share of a blow that it stops", ""},
    {"armour.burn", "The share of a burn that it stops", ""},
    {"weapon.damage", "A blow with it does", " damage"},
    {"tool.speed", "It speeds work up", " times"},
    {"magazine.capacity", "It holds", " shots"},
    {"gun.interval", "It fires every", " s"},
    {"gun.takes", "It is reloaded from", ""},
    {"protection.pressure", "Its share of a sealed suit", ""},
    {"protection.mask", "It lets you breathe from a tank", ""},
    {"gas_holder.litres", "It holds gas in", " litres"},
    {"reader.all", "A card must open", ""},
    {"reader.any", "A card must open one of", ""},
    {"power.watts", "It draws", " W"},
    {"generator.watts", "It gives up to", " W"},
    {"health.limit", "It can take", " damage"},
    {"attack.damage", "Its blow does", " damage"},
    {"senses.prey", "It goes after", ""},
    {"senses.threats", "It is wary of", ""},
    {"vulnerable.weak_to", "It is weak to", ""},
    {"spawning.blocks", "It is found on", ""},
};

// A field that names what comes of a thing.
typedef struct {
    const char *field;
    const char *ahead, *back; // the notes on the page of the thing, and on that of what comes
} Yield;

static const Yield yields[] = {
    {"container.starts_with", "in it at first", "it is kept there"},
    {"loot.items", "it drops this", "it drops this"},
    {"stockist.goods", "it restocks itself", "it is kept there"},
    {"seed.crop", "grows from it", "it grows from this"},
    {"crop.produce", "its harvest", "it is harvested"},
    {"crop.seed", "its harvest", "it is harvested"},
    {"edible.leaves", "left afterwards", "it leaves this"},
};

typedef struct {
    const FieldTable *table;
    const Field *field;
} Located;

static Located locate(const Content *content, const char *path) {
    size_t length = strcspn(path, ".");
    for (uint32_t i = 0; i < content->schema.component_count; i++) {
        const FieldTable *table = content->schema.components[i];
        if (text_is((Slice){path, length}, table->name))
            return (Located){table, fields_find(table, slice_of(path + length + 1))};
    }
    return (Located){0};
}

const char *thing_page_unknown_field(const Content *content) {
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        if (!locate(content, facts[i].field).field)
            return facts[i].field;
    for (size_t i = 0; i < COUNT_OF(yields); i++)
        if (!locate(content, yields[i].field).field)
            return yields[i].field;
    return NULL;
}

// NULL if the archetype lacks that component.
static const char *value_of(const Content *content, NameId archetype, Located at) {
    const char *record = at.field ? archetype_component(content, archetype, at.table) : NULL;
    return record ? record + at.field->offset : NULL;
}

static NameList names_in(const Field *field, const char *value) {
    NameList names = {0};
    if (value && field->type == FIELD_NAMES)
        memcpy(&names, value, sizeof names);
    else if (value && field->type == FIELD_NAME)
        memcpy(&names.items[names.count++], value, sizeof(NameId));
    return names;
}

// Empty for 0, and for what cannot be said in a few words.
static Text spell(const Content *content, const Field *field, const char *value) {
    Text text = {0};
    union {
        bool truth;
        int32_t integer;
        double real;
    } own = {0};
    memcpy(&own, value, MIN(sizeof own, field->size));
    if (field->type == FIELD_BOOL && own.truth)
        snprintf(text.bytes, sizeof text.bytes, "Yes");
    else if (field->type == FIELD_INT && own.integer)
        snprintf(text.bytes, sizeof text.bytes, "%d", own.integer);
    else if (field->type == FIELD_REAL && own.real != 0)
        snprintf(text.bytes, sizeof text.bytes, "%.6g", own.real);
    else if (field->type == FIELD_CHOICE && own.integer)
        text = wording_name(field->choices[own.integer]);
    NameList names = names_in(field, value);
    for (uint32_t i = 0; i < names.count && names.items[i]; i++)
        page_append(
            &text,
            wording_name(content_name(content, (NameKind)field->kind, names.items[i])).bytes);
    return text;
}

static void write_fact(Author *author, NameId id, Located at, const Fact *fact) {
    const Content *content = author->content;
    const char *value = value_of(content, id, at);
    if (!value ||
        memcmp(value, (const char *)at.table->defaults + at.field->offset, at.field->size) == 0)
        return;
    Text text = spell(content, at.field, value);
    NameList names = names_in(at.field, value);
    bool links = names.count == 1 && at.field->kind == KIND_TAG;
    if (text.bytes[0])
        page_row(author, links ? book_page_of_tag(content, names.items[0]) : (PageRef){0},
                 fact->label, "%s%s", text.bytes, fact->unit);
}

// A pack's own components come last in the schema, and their fields speak for themselves.
static void write_facts(Author *author, NameId id) {
    const Content *content = author->content;
    const Schema *schema = &content->schema;
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        write_fact(author, id, locate(content, facts[i].field), &facts[i]);
    for (size_t i = schema->component_count - content->pack_components.count;
         i < schema->component_count; i++) {
        const FieldTable *table = schema->components[i];
        for (const Field *field = table->fields; field < table->fields + table->count; field++) {
            Text name = wording_name(field->name);
            const char *label = field->doc && *field->doc ? field->doc : name.bytes;
            if (!field->secret)
                write_fact(author, id, (Located){table, field},
                           &(Fact){.label = label, .unit = ""});
        }
    }
}

static void write_task(Author *author, const Task *task) {
    const Content *content = author->content;
    Text needs = {0}, part = {0};
    PageRef link = book_page_of_tag(content, task->tool);
    Text tool = wording_name(content_name(content, KIND_TAG, task->tool));
    snprintf(part.bytes, sizeof part.bytes, task->takes > 1 ? "%.200s × %d" : "%.200s", tool.bytes,
             task->takes);
    page_append(&needs, task->tool ? part.bytes : "By hand");
    snprintf(part.bytes, sizeof part.bytes, "%.3g s", task->work);
    if (task->work > 0)
        page_append(&needs, part.bytes);
    page_row(author, task->tool ? link : book_page_of(content, task->gives), task->label.bytes,
             "%s", needs.bytes);
}

static void write_yields(Author *author, NameId id) {
    const Content *content = author->content;
    page_heading(author, "What comes of it");
    for (size_t i = 0; i < COUNT_OF(yields); i++) {
        Located at = locate(content, yields[i].field);
        NameList names = names_in(at.field, value_of(content, id, at));
        page_link_all(author, &names, yields[i].ahead);
    }
    RuleWalk walk = book_rules(content, id);
    for (const Rule *rule; (rule = book_next_rule(&walk));)
        page_link(author, book_page_of(content, rule->task.gives), rule->task.label.bytes);
}

static void write_research(Author *author, NameId id) {
    const Content *content = author->content;
    NameId found = experiment_on(content, id);
    const Experiment *experiment = &content->experiments[found];
    page_heading(author, "As a sample");
    if (found)
        page_row(author, (PageRef){0}, experiment->title.bytes, "up to %s",
                 page_points(content, &experiment->points).bytes);
}

static void write_uses(Author *author, NameId id) {
    const Content *content = author->content;
    const Archetype *own = &content->archetypes[id];
    page_heading(author, "Hold it to");
    for (NameId each = 1; each < names_count(&content->names[KIND_STEP]); each++) {
        const Task *task = &content->steps[each].task;
        if (task->tool && archetype_has_tag(own, task->tool))
            page_row(author, (PageRef){0}, task->label.bytes, "building");
    }
    Table seen = {0}; // machines, which many archetypes share
    for (NameId each = 1; each < names_count(&content->names[KIND_ARCHETYPE]); each++) {
        RuleWalk walk = book_rules(content, each);
        Key machine = key_of((uint64_t)(walk.machine - content->machines));
        if (table_number(&seen, machine))
            continue;
        table_set_number(&seen, machine, 1);
        for (const Rule *rule; (rule = book_next_rule(&walk));)
            if (rule->task.tool && archetype_has_tag(own, rule->task.tool))
                page_row(author, book_page_of(content, each), rule->task.label.bytes, "%s",
                         content->archetypes[each].title.bytes);
    }
    table_free(&seen);
}

static const char *recipe_note(const Recipe *recipe) {
    return recipe->method.tech ? "recipe, once researched" : "recipe";
}

static void write_recipes_with(Author *author, NameId id) {
    const Content *content = author->content;
    page_heading(author, "It makes");
    for (NameId each = 1; each < names_count(&content->names[KIND_RECIPE]); each++) {
        const Recipe *recipe = &content->recipes[each];
        NameId station = recipe->method.station;
        bool needed = station && archetype_has_tag(&content->archetypes[id], station);
        VEC_EACH (lot, &recipe->ingredients)
            needed |= lot->item == id;
        if (needed)
            page_link(author, (PageRef){CHAPTER_RECIPES, each}, recipe_note(recipe));
    }
}

static void write_source(Author *author, NameId source, const char *note) {
    const Content *content = author->content;
    if (!archetype_component(content, source, &person_fields))
        page_row(author, book_page_of(content, source), content->archetypes[source].title.bytes,
                 "%s", note);
}

static void write_sources_among_things(Author *author, NameId id) {
    const Content *content = author->content;
    NameId end = names_count(&content->names[KIND_ARCHETYPE]);
    for (size_t i = 0; i < COUNT_OF(yields); i++) {
        Located at = locate(content, yields[i].field);
        for (NameId each = 1; each < end; each++) {
            NameList names = names_in(at.field, value_of(content, each, at));
            if (name_list_has(&names, id))
                write_source(author, each, yields[i].back);
        }
    }
    for (NameId each = 1; each < end; each++) {
        RuleWalk walk = book_rules(content, each);
        for (const Rule *rule; (rule = book_next_rule(&walk));)
            if (rule->task.gives == id)
                write_source(author, each, rule->task.label.bytes);
    }
}

static void write_sources(Author *author, NameId id) {
    const Content *content = author->content;
    page_heading(author, "Where it comes from");
    for (NameId each = 1; each < names_count(&content->names[KIND_RECIPE]); each++)
        if (content->recipes[each].output.item == id)
            page_link(author, (PageRef){CHAPTER_RECIPES, each},
                      recipe_note(&content->recipes[each]));
    write_sources_among_things(author, id);
    for (NameId each = 1; each < names_count(&content->names[KIND_JOB]); each++) {
        const Job *job = &content->jobs[each];
        if (job->crew &&
            (job->card == id || name_list_has(&job->kit, id) || name_list_has(&job->stacks, id)))
            page_link(author, (PageRef){CHAPTER_JOBS, each}, "they start with it");
    }
    for (NameId each = 1; each < names_count(&content->names[KIND_WARE]); each++)
        if (name_list_has(&content->wares[each].goods, id))
            page_row(author, (PageRef){0}, "Cargo can order it", "%s, %d credits",
                     content->wares[each].title.bytes, content->wares[each].price);
    for (NameId each = 1; each < names_count(&content->names[KIND_STEP]); each++) {
        const Step *step = &content->steps[each];
        if (step->task.gives == id || step->change.places == id)
            page_row(
                author, book_page_of_tag(content, step->task.tool), step->task.label.bytes, "%s",
                step->change.from ? content->blocks[step->change.from].title.bytes : "building");
    }
    for (NameId each = 1; each < names_count(&content->names[KIND_FEATURE]); each++)
        if (content->features[each].archetype == id)
            page_row(author, (PageRef){0}, "The land", "it is found there");
}

static void write_topics(Author *author, NameId id) {
    const Content *content = author->content;
    page_heading(author, "Read about");
    for (NameId each = 1; each < names_count(&content->names[KIND_TOPIC]); each++) {
        const Topic *topic = &content->topics[each];
        if (name_list_has(&topic->see, id))
            page_link(author, (PageRef){CHAPTER_TOPICS, topic->within ? topic->within : each}, "");
    }
}

void thing_page_write(Author *author, NameId archetype) {
    const Content *content = author->content;
    write_facts(author, archetype);
    if (ware_value(content, archetype))
        page_row(author, (PageRef){0}, "Cargo sells it for", "%d credits",
                 ware_value(content, archetype));
    write_topics(author, archetype);
    page_heading(author, "What you can do to it");
    RuleWalk walk = book_rules(content, archetype);
    for (const Rule *rule; (rule = book_next_rule(&walk));)
        write_task(author, &rule->task);
    write_research(author, archetype);
    write_sources(author, archetype);
    write_uses(author, archetype);
    write_yields(author, archetype);
    write_recipes_with(author, archetype);
    page_heading(author, NULL);
    if (!author->page->count)
        page_paragraph(author, "It can be carried and thrown, and has no other use.");
}
