#include "console/verbs.h"
#include "rules/services/cards.h"
#include "rules/services/cargo.h"

static ANSWER(answer_account) {
    const Account *account = account_in(console->sim);
    Json *all = fields_to_json(&account_fields, account, fields_all(&account_fields),
                               console->sim->content->names);
    json_object_object_foreach (all, key, value)
        json_object_object_add(result, key, json_object_get(value));
    json_object_put(all);
    return true;
}

#define CARD_ARGUMENT_FIELDS(X, S)                                       \
    X(S, ENTITY, entity, "Who does it", PLAIN)                           \
    X(S, ENTITY, terminal, "At which console", PLAIN)                    \
    X(S, ENTITY, card, "A card that they carry", PLAIN)                  \
    X(S, NAME, job, "Its job", .kind = KIND_JOB)                         \
    X(S, TEXT, access, "All that it opens, with commas, or none", PLAIN) \
    X(S, SLICE, owner, "Its name", PLAIN)
ARGUMENTS(CardArgument, card_argument, CARD_ARGUMENT_FIELDS, .owner = {"", 0});

static bool read_access(const Content *content, const char *text, NameList *list, Error *error) {
    if (text_is(slice_of(text), "none"))
        return true;
    while (*text) {
        size_t size = strcspn(text, ",");
        NameId access = 0;
        if (!content_require(content, KIND_ACCESS, (Slice){text, size}, &access, error))
            return false;
        if (list->count == NAME_LIST_LIMIT)
            return error_set(error, "more than the limit of %d kinds of access", NAME_LIST_LIMIT);
        list->items[list->count++] = access;
        text += size + (text[size] != 0);
    }
    return true;
}

static ANSWER(answer_rewrite) {
    const CardArgument *given = arguments;
    Rewrite rewrite = {given->entity, given->terminal, given->card, given->job,
                       .owner = given->owner};
    if (!read_access(console->sim->content, given->access.bytes, &rewrite.access, error) ||
        !submit_rewrite(console->sim, rewrite, NULL, error))
        return false;
    json_add_text(result, "card", sim_title(console->sim, sim_find(console->sim, given->card)));
    return true;
}

const Verb service_verbs[] = {
    {"account", "", "The station's credits, orders and produce", &no_arguments_fields,
     .answer = answer_account},
    {"buy", "E CONSOLE WARE", "Have a person order a ware at a cargo console", COMMAND(buy),
     .answer = answer_account},
    {"rewrite", "E CONSOLE CARD JOB ACCESS,... NAME", "Have a person change an ID card",
     &card_argument_fields, .answer = answer_rewrite},
    {0},
};
