// The maps that rounds go through, and votes: for the next of those, and for ending a round.
#include "server/moderation/moderation.h"

#include "rules/shift/rota.h"
#include "rules/staff/staff.h"
#include "server/config.h"
#include "server/gate/durations.h"
#include "server/steward.h"

#include <stdio.h>
#include <xxhash.h>

enum { MAP_LIMIT = 200 };

#define ROUND_SETTINGS_FIELDS(X, S)                                                           \
    X(S, BOOL, map_vote, "Players vote for the next map as a round ends", PLAIN)              \
    X(S, BOOL, player_votes, "Players may call a vote to end the round, or for the next map", \
      PLAIN)                                                                                  \
    X(S, INT, vote_seconds, "How long a vote is open", RANGE(5, 600))                         \
    X(S, INT, cooldown_seconds, "From one vote that a player called to the next", RANGE(0, 86400))
ARGUMENTS(RoundSettings, round_settings, ROUND_SETTINGS_FIELDS, .map_vote = true,
          .player_votes = true, .vote_seconds = 45, .cooldown_seconds = 300);

typedef enum { VOTE_NONE, VOTE_END, VOTE_MAP } VoteKind;

typedef struct {
    Service service;
    VoteKind kind;
    Text question;
    PollChoice choices[CHOICE_LIMIT];
    int32_t count;
    Table ballots;              // the key of one who is here -> their choice, from 1
    uint64_t ends, rests_until; // ticks
    int32_t round;              // that the vote is in
    int32_t summed_up;          // the last round whose summary has been seen
    bool by_player, changed;
} Votes;

static Votes *votes_of(const Server *server) {
    return (Votes *)service_of(server, &votes_service);
}

static const RoundSettings *settings_of(const Votes *votes) {
    return (const RoundSettings *)&votes->service.values.record;
}

static Sim *station_of(const Votes *votes) {
    return server_setup(votes->service.server)->sim;
}

// NULL unless there are rounds.
static const Shift *round_of(const Votes *votes) {
    const Shift *shift = shift_in(station_of(votes));
    return shift && shift->phase != PHASE_ENDLESS ? shift : NULL;
}

static Steward *steward_of(const Votes *votes) {
    const Host *host = server_setup(votes->service.server)->host;
    return host ? host->steward : NULL;
}

static Key key_of_voter(const Peer *peer) {
    XXH128_hash_t hash = XXH3_128bits(peer->key.digits, strlen(peer->key.digits));
    return (Key){hash.low64, hash.high64};
}

static int32_t count_voters(const Votes *votes) {
    int32_t count = 0;
    VEC_EACH (peer, server_peers(votes->service.server))
        count += (*peer)->entity != 0;
    return count;
}

// Whatever the player's own standing and the cooldown.
static bool is_possible(const Votes *votes, VoteKind kind, Error *error) {
    const Shift *shift = round_of(votes);
    if (votes->kind)
        return error_set(error, "a vote is open already");
    if (!shift)
        return error_set(error, "this server has no rounds");
    if (kind == VOTE_END)
        return shift->phase == PHASE_WORK || shift->phase == PHASE_EVACUATION ||
               error_set(error, "no round is under way");
    if (!steward_of(votes) || steward_map_count(steward_of(votes)) < 2)
        return error_set(error, "this server has no maps to choose among");
    return !rota_in(station_of(votes)).next.bytes[0] ||
           error_set(error, "the next map has been chosen");
}

static bool may_call(const Votes *votes, const Peer *peer, VoteKind kind, Error *error) {
    uint64_t now = station_of(votes)->state.tick;
    if (!is_possible(votes, kind, error))
        return false;
    if (!peer || peer->authority)
        return true;
    if (!settings_of(votes)->player_votes || peer->muted)
        return error_set(error, peer->muted ? "you are muted" : "only staff call votes here");
    return now >= votes->rests_until ||
           error_set(error, "the next vote can be called in %s",
                     duration_text((votes->rests_until - now) / TICKS_PER_SECOND + 1).bytes);
}

void votes_tell(const Server *server, Peer *peer) {
    const Votes *votes = votes_of(server);
    Error why;
    moderation_tell(peer, &poll_fields,
                    &(Poll){votes->question, votes->ends,
                            (int32_t)table_number(&votes->ballots, key_of_voter(peer)),
                            may_call(votes, peer, VOTE_END, &why),
                            may_call(votes, peer, VOTE_MAP, &why)});
    for (int32_t i = 0; i < votes->count; i++)
        moderation_tell(peer, &poll_choice_fields, &votes->choices[i]);
}

// With a text, which it frees, everyone is told that too.
static void tell_everyone(Votes *votes, char *text) {
    const Server *server = votes->service.server;
    votes->changed = false;
    VEC_EACH (peer, server_peers(server)) {
        if ((*peer)->entity && text)
            peer_notice(*peer, text);
        if ((*peer)->entity && (text || link_backlog((*peer)->link) < BACKLOG_BUDGET))
            votes_tell(server, *peer);
    }
    if (text)
        chronicle_note(server, NULL, ENTRY_VOTE, slice_of(text));
    if (text && server_setup(server)->listener)
        log_line("%s", text);
    free(text);
}

// `caller` is NULL for the one that comes with a summary.
static void open_vote(Votes *votes, VoteKind kind, const char *caller) {
    const Sim *station = station_of(votes);
    votes->kind = kind;
    votes->round = round_of(votes)->round;
    votes->ends =
        station->state.tick + (uint64_t)settings_of(votes)->vote_seconds * TICKS_PER_SECOND;
    votes->question = kind == VOTE_END ? (Text){"End the round?"} : (Text){"Which map is next?"};
    votes->count =
        kind == VOTE_END ? 2 : (int32_t)MIN(steward_map_count(steward_of(votes)), CHOICE_LIMIT);
    Buffer text = {0};
    buffer_print(&text, "%s%s: %s", caller ? caller : "A vote", caller ? " calls a vote" : "",
                 votes->question.bytes);
    for (int32_t i = 0; i < votes->count; i++) {
        votes->choices[i] = (PollChoice){
            .title = kind == VOTE_MAP ? steward_coming_map(steward_of(votes), station, (size_t)i)
                     : i              ? (Text){"No"}
                                      : (Text){"Yes"}};
        buffer_print(&text, "%s %d %s", i ? "," : "", i + 1, votes->choices[i].title.bytes);
    }
    tell_everyone(votes, text.items);
}

// Of equals, the first.
static const PollChoice *leader_of(const Votes *votes) {
    const PollChoice *leader = votes->choices;
    for (int32_t i = 1; i < votes->count; i++)
        leader = votes->choices[i].votes > leader->votes ? &votes->choices[i] : leader;
    return leader;
}

static bool choose_next(const Votes *votes, Text title, Error *error) {
    return submit_next_map(station_of(votes), (NextMap){title}, NULL, error);
}

static void close_vote(Votes *votes, char *outcome) {
    if (votes->by_player)
        votes->rests_until = station_of(votes)->state.tick +
                             (uint64_t)settings_of(votes)->cooldown_seconds * TICKS_PER_SECOND;
    votes->kind = VOTE_NONE;
    votes->question = (Text){""};
    votes->count = 0;
    votes->by_player = false;
    table_clear(&votes->ballots);
    tell_everyone(votes, outcome);
}

// The next map follows the count all along, since a round may begin before the vote is over.
static void cast(Votes *votes, const Peer *peer, int32_t choice) {
    Key key = key_of_voter(peer);
    uint64_t before = table_number(&votes->ballots, key);
    if (before)
        votes->choices[before - 1].votes--;
    table_remove(&votes->ballots, key);
    if (choice) {
        votes->choices[choice - 1].votes++;
        table_set_number(&votes->ballots, key, (uint64_t)choice);
    }
    votes->changed = true;
    Text next = votes->ballots.count ? leader_of(votes)->title : (Text){""};
    if (votes->kind == VOTE_MAP && round_of(votes) && round_of(votes)->round == votes->round &&
        strcmp(rota_in(station_of(votes)).next.bytes, next.bytes) != 0)
        choose_next(votes, next, &(Error){""});
}

// Ending a round takes more than half of all who are here.
static void follow_vote(Votes *votes) {
    const Shift *shift = round_of(votes);
    int32_t voters = count_voters(votes), yes = votes->choices[0].votes;
    bool moved_on = !shift || shift->round != votes->round,
         over = moved_on || station_of(votes)->state.tick >= votes->ends ||
                (int32_t)votes->ballots.count == voters;
    if (votes->kind == VOTE_MAP) {
        if (over)
            close_vote(votes, string_format("The vote is over: %s, with %d of %d votes.",
                                            leader_of(votes)->title.bytes, leader_of(votes)->votes,
                                            (int)votes->ballots.count));
    } else if (moved_on || shift->phase == PHASE_SUMMARY) {
        close_vote(votes, string_copy("The vote is off, since the round is over."));
    } else if (2 * yes > voters) {
        close_vote(votes,
                   string_format("The vote ends the round, with %d of %d players.", yes, voters));
        submit_round_move(station_of(votes), (RoundMoveOrder){MOVE_END}, NULL, &(Error){""});
    } else if (over) {
        close_vote(votes, string_format("The round goes on: %d of %d players voted to end it.", yes,
                                        voters));
    }
}

static void tick(Service *self, uint32_t ticks) {
    Votes *votes = (Votes *)self;
    if (votes->kind)
        follow_vote(votes);
    if (votes->changed && ticks % TICKS_PER_SECOND == 0)
        tell_everyone(votes, NULL);
    const Shift *shift = votes->kind ? NULL : round_of(votes);
    if (!shift || shift->phase != PHASE_SUMMARY || shift->round == votes->summed_up)
        return;
    votes->summed_up = shift->round;
    if (settings_of(votes)->map_vote && count_voters(votes) &&
        is_possible(votes, VOTE_MAP, &(Error){""}))
        open_vote(votes, VOTE_MAP, NULL);
}

static bool call_vote(const Console *console, VoteKind kind, Error *error) {
    Votes *votes = votes_of(console->server);
    if (!may_call(votes, console->peer, kind, error))
        return false;
    votes->by_player = !console->moderator;
    chronicle_note(console->server, console->peer, ENTRY_VOTE, slice_of("called a vote"));
    open_vote(votes, kind, moderation_typist(console));
    if (console->peer && kind == VOTE_END)
        cast(votes, console->peer, 1);
    return true;
}

static ANSWER(answer_vote_end) {
    return call_vote(console, VOTE_END, error);
}

static ANSWER(answer_vote_map) {
    return call_vote(console, VOTE_MAP, error);
}

static bool require_vote(const Votes *votes, Error *error) {
    return votes->kind ||
           error_set(error, "there is no vote; \"vote end\" or \"vote map\" calls one");
}

static ANSWER(answer_vote_cancel) {
    Votes *votes = votes_of(console->server);
    if (!require_vote(votes, error) ||
        (votes->kind == VOTE_MAP && !choose_next(votes, (Text){""}, error)))
        return false;
    close_vote(votes, string_format("%s has called off the vote.", moderation_typist(console)));
    return true;
}

static ANSWER(answer_vote) {
    Votes *votes = votes_of(console->server);
    Slice words = text_trim(((const Words *)arguments)->text);
    if (!require_vote(votes, error))
        return false;
    if (!words.size) {
        Json *choices = json_object_new_object();
        for (int32_t i = 0; i < votes->count; i++)
            moderation_list(
                choices, (uint64_t)i + 1,
                string_format("%s: %d", votes->choices[i].title.bytes, votes->choices[i].votes));
        uint64_t now = station_of(votes)->state.tick;
        json_object_object_add(result, "question", json_object_new_string(votes->question.bytes));
        json_object_object_add(result, "choices", choices);
        json_object_object_add(
            result, "seconds_left",
            json_object_new_uint64((votes->ends - MIN(now, votes->ends)) / TICKS_PER_SECOND));
        return true;
    }
    if (!console->peer)
        return error_set(error, "only a player has a vote");
    int64_t choice = 0;
    if (!text_to_integer(words, 1, votes->count, &choice, error))
        for (choice = votes->count;
             choice && !text_is(words, votes->choices[choice - 1].title.bytes);)
            choice--;
    if (!choice)
        return error_set(error, "vote by a choice's title, or its number from 1 to %d",
                         votes->count);
    cast(votes, console->peer, (int32_t)choice);
    votes_tell(console->server, console->peer);
    moderation_reply(result, "Your vote is counted.");
    return true;
}

static ANSWER(answer_maps) {
    const Votes *votes = votes_of(console->server);
    const Steward *steward = steward_of(votes);
    if (!steward || !round_of(votes))
        return error_set(error, "this server has no rounds");
    const Sim *station = station_of(votes);
    Json *maps = json_object_new_array();
    for (size_t i = 0; i < steward_map_count(steward); i++)
        json_object_array_add(
            maps, json_object_new_string(steward_coming_map(steward, station, i).bytes));
    json_object_object_add(result, "map",
                           json_object_new_string(steward_present_map(steward, station).bytes));
    json_object_object_add(result, "coming", maps);
    return true;
}

static ANSWER(answer_next_map) {
    Votes *votes = votes_of(console->server);
    const Steward *steward = steward_of(votes);
    Guess guess = {.typed = text_trim(((const Words *)arguments)->text)};
    Text found = {""};
    if (!steward || !round_of(votes) || !steward_map_count(steward))
        return error_set(error, "this server has no rotation of maps");
    Strings titles = {0}; // which the guess borrows
    for (size_t i = 0; i < steward_map_count(steward); i++) {
        Text title = steward_coming_map(steward, station_of(votes), i);
        VEC_PUSH(&titles, string_copy(title.bytes));
        guess_offer(&guess, titles.items[i]);
        found = text_is(guess.typed, title.bytes) ? title : found;
    }
    if (!found.bytes[0])
        guess_report(&guess, "map", error);
    strings_free(&titles);
    if (!found.bytes[0] || !choose_next(votes, found, error))
        return false;
    if (votes->kind == VOTE_MAP)
        close_vote(votes, string_format("%s has chosen the next map: %s.",
                                        moderation_typist(console), found.bytes));
    return answer_maps(console, NULL, 0, result, error);
}

static bool check(const SectionValues *values, Error *error) {
    const Strings *maps = &values->lists[0];
    if (maps->count > MAP_LIMIT)
        return error_set(error, "maps: there may be at most %d", MAP_LIMIT);
    Names titles = {0};
    bool ok = true;
    VEC_EACH (path, maps) {
        Text title = steward_map_title(*path);
        if (ok && (!title.bytes[0] || names_find(&titles, slice_of(title.bytes), &(NameId){0})))
            ok = error_set(error, "maps: \"%s\" needs a file name that no other has", *path);
        names_add(&titles, slice_of(title.bytes));
    }
    names_free(&titles);
    return ok;
}

static void start(Service *self) {
    Steward *steward = steward_of((Votes *)self);
    const Config *config = server_config(self->server);
    if (steward && config)
        steward_set_maps(steward, &self->values.lists[0], config->path);
}

static void reconfigured(Service *self, const SectionValues *before) {
    (void)before;
    start(self);
}

static void stop(Service *self) {
    table_free(&((Votes *)self)->ballots);
}

// So that nobody votes again and again by coming with new keys.
static void left(Service *self, Peer *peer) {
    if (((Votes *)self)->kind)
        cast((Votes *)self, peer, 0);
}

static const Verb verbs[] = {
    {"vote", "[CHOICE]", "How the vote stands, or cast yours", &words_fields, .optional = 1,
     .for_players = true, .answer = answer_vote},
    {"vote_end", "", "Call a vote to end the round", &no_arguments_fields, .for_players = true,
     .answer = answer_vote_end},
    {"vote_map", "", "Call a vote for the next map", &no_arguments_fields, .for_players = true,
     .answer = answer_vote_map},
    {"vote_cancel", "", "Call off the vote", &no_arguments_fields, .for_moderators = true,
     .answer = answer_vote_cancel},
    {"maps", "", "This round's map, and those to come", &no_arguments_fields, .for_players = true,
     .answer = answer_maps},
    {"next_map", "MAP", "Choose the next round's", &words_fields, .for_moderators = true,
     .answer = answer_next_map},
    {0},
};

const ServiceType votes_service = {
    .name = "rounds",
    .summary = "Maps and votes, on a server that was started with --rounds",
    .size = sizeof(Votes),
    .settings = &round_settings_fields,
    .lists = {{"maps", "The files that rounds go through, from this file's folder; \"station\" is "
                       "the shipped one"}},
    .verbs = verbs,
    .check = check,
    .start = start,
    .reconfigured = reconfigured,
    .stop = stop,
    .tick = tick,
    .left = left,
};
