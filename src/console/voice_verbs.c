#include "console/verbs.h"

#include "rules/ghosts/ghosts.h"
#include "rules/ghosts/haunting.h"
#include "rules/ghosts/respawn.h"
#include "rules/speech/speech.h"
#include "sim/worlds.h"

#include <inttypes.h>
#include <stdio.h>

#define ALOUD_FIELDS(X, S) \
    X(S, ENTITY, entity, "Who speaks", PLAIN) X(S, SLICE, text, "One line", PLAIN)
ARGUMENTS(AloudArgument, aloud_argument, ALOUD_FIELDS, .text = {"", 0});

static void list_hearers(const Sim *sim, const Speak *speak, const Sim *there,
                         const FieldTable *kind, Json *heard) {
    for (Cursor each = entities_with(there->entities, kind); cursor_next(&each);) {
        Manner manner = speech_reaches(sim, speak, there, each.entity);
        char number[24];
        snprintf(number, sizeof number, "%" PRIu64, each.entity.id);
        if (manner != MANNER_UNHEARD && each.entity.id != speak->entity)
            json_add_text(heard, number, manner_names[manner]);
    }
}

// Who heard is worked out first, since a script may answer a line by changing anything.
static bool speak(Sim *sim, Speak line, Json *result, Error *error) {
    EntityRef speaker;
    if (!sim_require(sim, line.entity, &speaker, error))
        return false;
    Json *heard = json_object_new_object();
    VEC_EACH (world, worlds_of(sim)) {
        list_hearers(sim, &line, *world, &person_fields, heard);
        list_hearers(sim, &line, *world, &ghost_fields, heard);
    }
    bool ok = submit_speak(sim, line, NULL, error);
    if (ok)
        json_object_object_add(result, "heard", heard);
    else
        json_object_put(heard);
    return ok;
}

static ANSWER(answer_speak) {
    const AloudArgument *aloud = arguments;
    return speak(console->sim, (Speak){aloud->entity, 0, aloud->text}, result, error);
}

static ANSWER(answer_radio) {
    return speak(console->sim, *(const Speak *)arguments, result, error);
}

static ANSWER(answer_player) {
    json_add_count(result, "entity", id);
    return true;
}

const Verb voice_verbs[] = {
    {"speak", "E TEXT", "Have someone speak aloud, and say who hears", &aloud_argument_fields,
     .answer = answer_speak},
    {"radio", "E CHANNEL TEXT", "The same on a radio channel", &speak_fields,
     .answer = answer_radio},
    {"announce", "TEXT", "Make an announcement in every world", COMMAND(announce)},
    {"ghost", "E", "Have a dead player leave their body now", COMMAND(rise),
     .answer = answer_player},
    {"haunt", "GHOST E [FOLLOW]", "Have a ghost follow someone, or only go to them", COMMAND(haunt),
     .optional = 1},
    {"possess", "GHOST E", "Have a ghost take over an NPC, or its revived body", COMMAND(possess),
     .answer = answer_player},
    {"respawn", "E", "Have a dead player start again", COMMAND(respawn), .answer = answer_player},
    {0},
};
