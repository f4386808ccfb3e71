// The verbs that kick, mute and ban.
#include "server/gate/bans.h"
#include "server/gate/durations.h"
#include "server/gate/roster.h"
#include "server/naming.h"

#include <stdio.h>
#include <strings.h>
#include <time.h>

enum { SANCTIONS_SHOWN = 50 };

static Slice words_of(const void *arguments) {
    return ((const Words *)arguments)->text;
}

static bool read_reason(Slice words, Text *reason, Error *error) {
    words = text_trim(words);
    return ((text_is_printable(words) || error_set(error, "it is not printable UTF-8")) &&
            text_set(reason, words, error)) ||
           error_prefix(error, "the reason: ");
}

static bool take_inferior(const Console *console, Slice *words, Someone *someone, Error *error) {
    return roster_take(console->server, words, someone, error) &&
           roster_check_rank(console, someone, error);
}

// The console's own `kick E` has a person kick what they look at.
static bool kick_with_foot(Console *console, int64_t entity, Json *result, Error *error) {
    return answer_kick(console, &(WhoArgument){(EntityId)entity}, 0, result, error);
}

static ANSWER(answer_kick_out) {
    Slice words = words_of(arguments);
    int64_t entity = 0;
    if (console->admin && text_to_integer(words, 0, INT64_MAX, &entity, error))
        return kick_with_foot(console, entity, result, error);
    Someone someone;
    Text reason;
    if (!take_inferior(console, &words, &someone, error) || !read_reason(words, &reason, error))
        return false;
    if (!someone.peer)
        return error_set(error, "%s is not here",
                         *someone.name.bytes ? someone.name.bytes : "that key");
    char *why = string_format("you were kicked%s%s", *reason.bytes ? ": " : "", reason.bytes);
    server_drop(console->server, someone.peer, why);
    free(why);
    json_object_object_add(result, "kicked", json_object_new_string(someone.name.bytes));
    return true;
}

static Json *describe(const Sanction *sanction, uint64_t now) {
    Json *row = sanction_to_json(sanction);
    uint64_t until = sanction->terms.until;
    char since[32];
    strftime(since, sizeof since, "%F %R UTC",
             gmtime_r(&(time_t){(time_t)sanction->terms.since}, &(struct tm){0}));
    json_object_object_add(row, "since", json_object_new_string(since));
    json_object_object_del(row, "until");
    json_object_object_del(row, "rank");
    json_object_object_add(
        row, "left", json_object_new_string(until ? duration_text(until - now).bytes : "forever"));
    return row;
}

static void add_row(Json *rows, const Sanction *sanction, uint64_t now) {
    char number[16];
    snprintf(number, sizeof number, "%d", json_object_object_length(rows) + 1);
    json_object_object_add(rows, number, describe(sanction, now));
}

static bool check_may_lift(const Console *console, const Sanction *sanction, Error *error) {
    return roster_rank(console) >= sanction->terms.rank ||
           error_set(error, "%s gave that %s, and has a higher role than yours",
                     sanction->terms.by.bytes, sanction_names[sanction->terms.kind]);
}

// One for the same key and range is replaced.
static bool impose(Console *console, Sanction sanction, Slice words, Json *result, Error *error) {
    SanctionTerms *terms = &sanction.terms;
    uint64_t seconds = 0, now = bans_now();
    if (!duration_take(&words, &seconds, error) || !read_reason(words, &terms->reason, error))
        return false;
    snprintf(terms->by.bytes, sizeof terms->by.bytes, "%s",
             console->peer ? peer_name(console->peer) : "the host");
    terms->rank = roster_rank(console);
    terms->since = now;
    terms->until = seconds ? now + seconds : 0;
    Sanctions kept = {0};
    VEC_EACH (other, bans_all(console->server)) {
        if (!sanction_holds(other, now))
            continue;
        if (other->terms.kind != terms->kind || !ip_equal(other->range, sanction.range) ||
            strcmp(other->key.digits, sanction.key.digits) != 0) {
            VEC_PUSH(&kept, *other);
        } else if (!check_may_lift(console, other, error)) {
            VEC_FREE(&kept);
            return false;
        }
    }
    VEC_PUSH(&kept, sanction);
    json_object_object_add(result, sanction_names[terms->kind], describe(&sanction, now));
    return bans_replace(console->server, kept, error);
}

static bool impose_on_player(Console *console, Slice words, SanctionKind kind, bool by_address,
                             Json *result, Error *error) {
    Someone someone;
    if (!take_inferior(console, &words, &someone, error))
        return false;
    if (by_address && !someone.household.bits)
        return error_set(error, "they have not been here lately, so their address is not known");
    Sanction sanction = {.terms = {.kind = kind, .name = someone.name}, .key = someone.key};
    if (by_address)
        sanction.range = someone.household;
    return impose(console, sanction, words, result, error);
}

static ANSWER(answer_mute) {
    return impose_on_player(console, words_of(arguments), SANCTION_MUTE, false, result, error);
}

static ANSWER(answer_ban) {
    return impose_on_player(console, words_of(arguments), SANCTION_BAN, false, result, error);
}

static ANSWER(answer_ban_address) {
    Slice words = words_of(arguments), first = text_take_word(&words);
    if (!ip_resembles(first))
        return impose_on_player(console, words_of(arguments), SANCTION_BAN, true, result, error);
    Sanction sanction = {.terms.kind = SANCTION_BAN};
    if (!ip_parse(first, &sanction.range, error))
        return false;
    // A client is known only by its household.
    IpRange household = ip_household(sanction.range);
    sanction.range = household.bits < sanction.range.bits ? household : sanction.range;
    return impose(console, sanction, words, result, error);
}

// Gives the key or the range that the words name, by those that are in force.
static bool find_target(const Console *console, Slice words, SanctionKind kind, Sanction *target,
                        Error *error) {
    if (ip_resembles(words))
        return ip_parse(words, &target->range, error);
    Naming naming = {.words = words, .whole = true};
    uint64_t now = bans_now();
    VEC_EACH (each, bans_all(console->server))
        if (each->terms.kind == kind && sanction_holds(each, now) && *each->key.digits &&
            naming_offer(&naming, each->terms.name.bytes, each->key.digits))
            target->key = each->key;
    Someone someone;
    if (!naming.taken && roster_require(console->server, words, &someone, error))
        target->key = someone.key;
    else if (!naming_finish(&naming, &words, error))
        return false;
    someone = (Someone){.key = target->key};
    return roster_check_rank(console, &someone, error);
}

static bool lift(Console *console, Slice words, SanctionKind kind, Json *result, Error *error) {
    Sanction target = {0};
    if (!find_target(console, words, kind, &target, error))
        return false;
    Json *lifted = json_object_new_object();
    json_object_object_add(result, "lifted", lifted);
    Sanctions kept = {0};
    uint64_t now = bans_now();
    bool ok = true;
    VEC_EACH (each, bans_all(console->server)) {
        if (!sanction_holds(each, now))
            continue;
        if (each->terms.kind != kind ||
            (target.range.bits ? !ip_equal(each->range, target.range)
                               : strcmp(each->key.digits, target.key.digits) != 0)) {
            VEC_PUSH(&kept, *each);
            continue;
        }
        ok = ok && check_may_lift(console, each, error);
        add_row(lifted, each, now);
    }
    if (ok && json_object_object_length(lifted))
        return bans_replace(console->server, kept, error);
    VEC_FREE(&kept);
    return ok && error_set(error, "there is no %s of just that; bans lists them all",
                           sanction_names[kind]);
}

static ANSWER(answer_unban) {
    return lift(console, words_of(arguments), SANCTION_BAN, result, error);
}

static ANSWER(answer_unmute) {
    return lift(console, words_of(arguments), SANCTION_MUTE, result, error);
}

static bool mentions(const char *text, Slice part) {
    for (; *text; text++)
        if (strncasecmp(text, part.bytes, part.size) == 0)
            return true;
    return false;
}

static bool concerns(const Sanction *sanction, Slice words, IpRange address) {
    if (address.bits)
        return ip_contains(sanction->range, address) || ip_contains(address, sanction->range);
    const SanctionTerms *terms = &sanction->terms;
    return !words.size || mentions(terms->name.bytes, words) ||
           mentions(terms->reason.bytes, words) || mentions(terms->by.bytes, words) ||
           (words.size >= KEY_START_LEAST && mentions(sanction->key.digits, words));
}

static ANSWER(answer_bans) {
    Slice words = words_of(arguments);
    IpRange address = {0};
    if (ip_resembles(words) && !ip_parse(words, &address, error))
        return false;
    const Sanctions *all = bans_all(console->server);
    Json *rows = json_object_new_object();
    uint64_t count = 0, now = bans_now();
    for (size_t i = all->count; i--;)
        if (sanction_holds(&all->items[i], now) && concerns(&all->items[i], words, address) &&
            ++count <= SANCTIONS_SHOWN)
            add_row(rows, &all->items[i], now);
    json_object_object_add(result, "count", json_object_new_uint64(count));
    json_object_object_add(result, "latest", rows);
    return true;
}

#define FOR_STAFF &words_fields, .for_moderators = true
const Verb ban_verbs[] = {
    {"kick", "NAME [REASON]", "Put a player out; they may come back", FOR_STAFF,
     .answer = answer_kick_out},
    {"mute", "NAME TIME [REASON]", "Silence a player, for such as 30m, 7d or forever", FOR_STAFF,
     .answer = answer_mute},
    {"unmute", "NAME", "Let them speak again", FOR_STAFF, .answer = answer_unmute},
    {"ban", "NAME|KEY TIME [REASON]", "Keep a player's key out", FOR_STAFF, .answer = answer_ban},
    {"ban_address", "NAME|RANGE TIME [REASON]", "Keep out their address too, or a range", FOR_STAFF,
     .answer = answer_ban_address},
    {"unban", "NAME|KEY|RANGE", "Lift their bans", FOR_STAFF, .answer = answer_unban},
    {"bans", "[TEXT|ADDRESS]", "The latest bans and mutes, or those that match", FOR_STAFF,
     .optional = 1, .answer = answer_bans},
    {0},
};
