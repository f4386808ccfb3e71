// The verbs about the tutorial.
#include "console/verbs.h"

#include "rules/learning/learning.h"

#define TUTORIAL_FIELDS(X, S)                                         \
    X(S, CHOICE, what, "begin, skip or stop", .choices = study_names) \
    X(S, ENTITY, entity, "Whose, if not your own", PLAIN)
ARGUMENTS(TutorialArgument, tutorial_argument, TUTORIAL_FIELDS, .what = STUDY_BEGIN);

static ANSWER(answer_lesson) {
    const WhoArgument *who = arguments;
    EntityRef player;
    if (!sim_require(console->sim, who->entity, &player, error))
        return false;
    Coaching coaching = learning_coaching(console->sim, player);
    const char *name = content_name(console->sim->content, KIND_LESSON, coaching.lesson);
    json_add_text(result, "lesson", name);
    return true;
}

static ANSWER(answer_tutorial) {
    const TutorialArgument *tutorial = arguments;
    WhoArgument who = {tutorial->entity ? tutorial->entity : console->player};
    if (who.entity != console->player && !console->admin)
        return error_set(error, "you can only study for yourself");
    return submit_study(console->sim, (Study){who.entity, tutorial->what}, NULL, error) &&
           answer_lesson(console, &who, 0, result, error);
}

const Verb learning_verbs[] = {
    {"tutorial", "begin|skip|stop [E]", "Begin the tutorial, skip one lesson, or end it",
     &tutorial_argument_fields, .optional = 1, .for_players = true, .answer = answer_tutorial},
    {"lesson", "E", "Which lesson a player is at", &who_argument_fields, .answer = answer_lesson},
    {0},
};
