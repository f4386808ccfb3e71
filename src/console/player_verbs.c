// The verbs that every player has.
#include "console/verbs.h"

#include "rules/ghosts/vigil.h"
#include "rules/speech/speech.h"
#include "sim/worlds.h"

// Adds those who are playing there to both objects, by name.
static void list_players(Sim *sim, Json *numbers, Json *worlds) {
    for (Cursor each = entities_with(sim->entities, &player_fields); cursor_next(&each);) {
        if (entity_has(sim->entities, each.entity, &away_fields))
            continue;
        const char *name = sim_title(sim, each.entity);
        EntityId body = vigil_cover(sim, each.entity);
        json_add_count(numbers, name, body);
        json_add_text(worlds, name, world_name(worlds_holding(sim, body)));
    }
}

ANSWER(answer_who) {
    Json *players = json_object_new_object(), *worlds = json_object_new_object();
    VEC_EACH (each, worlds_of(console->sim))
        list_players(*each, players, worlds);
    json_object_object_add(result, "players", players);
    if (worlds_of(console->sim)->count > 1)
        json_object_object_add(result, "in", json_object_get(worlds));
    json_object_put(worlds);
    return true;
}

static ANSWER(answer_say) {
    if (console->muted)
        return error_set(error, MUTED_WORDS);
    return speech_say(console->sim, console->player, ((const TextArgument *)arguments)->text,
                      error);
}

static ANSWER(answer_quit) {
    return console->quit = true;
}

const Verb player_verbs[] = {
    {"who", "", "The players who are here", &no_arguments_fields, .for_players = true,
     .answer = answer_who},
    {"say", "TEXT", "Talk to everyone", &text_argument_fields, .for_players = true,
     .answer = answer_say},
    {"quit", "", "Stop playing", &no_arguments_fields, .for_players = true, .outside_world = true,
     .answer = answer_quit},
    {0},
};
