#include "client/first_steps.h"

#include "client/hotbar.h"
#include "rules/crafting/crafting.h"
#include "sim/machine.h"

#include <stdio.h>

#define LAST_WORDS_SECONDS 20.0
#define SEARCH_RADIUS 48.0

#define ADVISE(advice, ...) snprintf((advice)->text, sizeof(advice)->text, __VA_ARGS__)

// 0 if there is no such name.
static NameId named(const Content *content, NameKind kind, const char *name) {
    NameId id = 0;
    names_find(&content->names[kind], slice_of(name), &id);
    return id;
}

static bool carries(const Connection *connection, const char *tag) {
    bool found = false;
    VEC_EACH (belonging, &connection->belongings)
        found |= archetype_is(connection->sim->content, belonging->archetype, tag);
    return found;
}

// Marks the nearest thing with the tag, if there is one.
static bool point_to(Advice *advice, const Connection *connection, const char *tag) {
    const Sim *sim = connection->sim;
    Vec3 from = prediction_position(&connection->prediction);
    NameId id = named(sim->content, KIND_TAG, tag);
    double least = SEARCH_RADIUS;
    Vec3 reach = vec3(SEARCH_RADIUS, SEARCH_RADIUS / 4, SEARCH_RADIUS);
    SpaceSearch search =
        space_near(&sim->space, (Box){vec3_sub(from, reach), vec3_add(from, reach)});
    for (const Occupant *other; (other = space_next(&search));) {
        EntityRef entity = sim_find(sim, other->id);
        Vec3 position = place_of(sim->entities, entity)->position;
        if (vec3_distance(position, from) < least && machine_has_tag(sim, entity, id)) {
            least = vec3_distance(position, from);
            advice->mark = (Mark){position, sim_title(sim, entity), .color = COLOR_ACCENT};
        }
    }
    return advice->mark.name != NULL;
}

static void advise_on_wood(Advice *advice, const Display *display, const Connection *connection) {
    bool armed = carries(connection, "axe");
    ButtonLabel apply = display_key(display, ACTION_APPLY), use = display_key(display, ACTION_USE);
    if (point_to(advice, connection, "log"))
        ADVISE(advice,
               armed ? "Hold the axe, and cut the fallen tree into wood with [%s]"
                     : "Break the fallen tree up for wood with [%s]",
               armed ? apply.text : use.text);
    else if (!armed && point_to(advice, connection, "wood"))
        ADVISE(advice, "For an axe you need wood: pick up branches with [%s]", use.text);
    else if (point_to(advice, connection, "tree"))
        ADVISE(advice, "For wood, %s and keep [%s] down until it falls",
               armed ? "take the axe to a tree" : "go up to a tree", apply.text);
    else
        ADVISE(advice, "You need wood: look for trees");
}

static void advise_on(Advice *advice, const Display *display, const Connection *connection,
                      const Recipe *recipe) {
    const Content *content = connection->sim->content;
    const char *goal = content_name(content, KIND_ARCHETYPE, recipe->output.item);
    VEC_EACH (lot, &recipe->ingredients) {
        int32_t lack = lot->amount - belongings_count(connection, lot);
        const char *item = content_name(content, KIND_ARCHETYPE, lot->item);
        if (lack <= 0)
            continue;
        if (strcmp(item, "wood") == 0) {
            advise_on_wood(advice, display, connection);
            return;
        }
        point_to(advice, connection, item);
        ADVISE(advice, "Your first %s needs %d more %s: look on the ground, and take it with [%s]",
               goal, lack, item, display_key(display, ACTION_USE).text);
        return;
    }
    ADVISE(advice, "You can make your first %s: [%s] opens crafting", goal,
           display_crafting_key(display).text);
}

Advice first_steps_advise(FirstSteps *steps, Display *display, const Connection *connection) {
    const Sim *sim = connection->sim;
    Preferences *preferences = &display->preferences;
    Advice advice = {0};
    if (connection->now < steps->last_until)
        ADVISE(&advice,
               "Cook beside the fire with [%s]. To build a house, make a mallet and hold it",
               display_crafting_key(display).text);
    if (!preferences->settings.hints || sim->kind->hunger == 0 || !sim->kind->land)
        return advice;
    bool armed = carries(connection, "axe");
    NameId recipe = named(sim->content, KIND_RECIPE, armed ? "campfire" : "axe");
    if (!recipe)
        return advice;
    if (armed &&
        crafting_is_equipped(sim, prediction_position(&connection->prediction),
                             &(Recipe){.method.station = named(sim->content, KIND_TAG, "fire")},
                             &(Error){""})) {
        preferences->settings.hints = false;
        preferences->changed = true;
        preferences_save(preferences);
        steps->last_until = connection->now + LAST_WORDS_SECONDS;
    } else if (armed && carries(connection, "campfire")) {
        ADVISE(&advice, "Hold the campfire, look at the ground, and light it there with [%s]",
               display_key(display, ACTION_APPLY).text);
    } else {
        advise_on(&advice, display, connection, &sim->content->recipes[recipe]);
    }
    return advice;
}
