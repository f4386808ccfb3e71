// The verbs that read and edit the gate's section of the config file.
#include "base/json_edit.h"
#include "server/gate/gate.h"
#include "server/gate/roster.h"
#include "server/settings.h"

static void set_listed(Json *document, GateList list, const Someone *someone, bool listed) {
    const char *name = gate_service.lists[list].name;
    Json *section = json_object_at(document, gate_service.name),
         *before = json_member(section, name), *after = json_object_new_array();
    bool found = false;
    for (size_t i = 0; i < json_count(before); i++) {
        Slice entry = slice_of(json_words(json_item(before, i)));
        bool theirs = text_is(text_take_word(&entry), someone->key.digits);
        found |= theirs;
        if (listed || !theirs)
            json_object_array_add(after, json_object_get(json_item(before, i)));
    }
    if (listed) {
        char *entry = string_format("%s %s", someone->key.digits, someone->name.bytes);
        json_object_array_add(after, json_slice(text_trim(slice_of(entry))));
        free(entry);
    }
    if (found != listed)
        json_set(section, name, after);
    else
        json_object_put(after);
}

// `lists` has a bit for each list to edit, and `listed` for those that they are to be in.
static bool edit_lists(Console *console, const Someone *someone, unsigned lists, unsigned listed,
                       Json *result, Error *error) {
    Config *config = settings_require_config(console->server, error);
    Json *document =
        config && roster_check_rank(console, someone, error) ? config_fetch(config, error) : NULL;
    for (GateList list = 0; document && list < LIST_RULES; list++)
        if (lists >> list & 1)
            set_listed(document, list, someone, listed >> list & 1);
    bool ok = document && config_store(config, server_services(console->server), document, error);
    json_object_put(document);
    json_object_object_add(result, "name", json_object_new_string(someone->name.bytes));
    json_object_object_add(result, "key", json_object_new_string(someone->key.digits));
    return ok;
}

static ANSWER(answer_role) {
    Slice words = ((const Words *)arguments)->text;
    Someone someone;
    if (!roster_take(console->server, &words, &someone, error))
        return false;
    int role = AUTHORITY_PLAYER;
    while (role <= AUTHORITY_ADMIN && !text_is(words, authority_names[role]))
        role++;
    if (role > AUTHORITY_ADMIN)
        return error_set(error, "player, moderator or admin must follow the name");
    if (role >= roster_rank(console))
        return error_set(error, "you may give only a role lower than your own");
    static const unsigned lists[] = {0, 1U << LIST_MODERATORS, 1U << LIST_ADMINS};
    return edit_lists(console, &someone, lists[AUTHORITY_MODERATOR] | lists[AUTHORITY_ADMIN],
                      lists[role], result, error);
}

static ANSWER(answer_allow) {
    Slice words = ((const Words *)arguments)->text;
    Someone someone;
    return roster_take(console->server, &words, &someone, error) &&
           (!words.size || text_set(&someone.name, words, error)) &&
           edit_lists(console, &someone, 1U << LIST_ALLOWED, 1U << LIST_ALLOWED, result, error);
}

static ANSWER(answer_disallow) {
    Someone someone;
    if (!roster_require(console->server, ((const Words *)arguments)->text, &someone, error))
        return false;
    if (gate_authority(console->server, someone.key.digits))
        return error_set(error, "staff are always let in: give them the role player first");
    return edit_lists(console, &someone, 1U << LIST_ALLOWED | 1U << LIST_RESERVED, 0, result,
                      error);
}

static ANSWER(answer_rules) {
    const Strings *rules = &service_of(console->server, &gate_service)->values.lists[LIST_RULES];
    Json *lines = json_object_new_array();
    VEC_EACH (line, rules)
        json_object_array_add(lines, json_object_new_string(*line));
    json_object_object_add(result, "lines", lines);
    return rules->count || error_set(error, "this server has set no rules");
}

const Verb role_verbs[] = {
    {"rules", "", "The rules of this server", &no_arguments_fields, .for_players = true,
     .answer = answer_rules},
    {"role", "NAME player|moderator|admin", "Give someone a role, in the config file",
     &words_fields, .answer = answer_role},
    {"allow", "NAME|KEY [NOTE]", "Put someone on the list of those who are let in", &words_fields,
     .answer = answer_allow},
    {"disallow", "NAME|KEY", "Take them off it, and off the reserved list", &words_fields,
     .answer = answer_disallow},
    {0},
};
