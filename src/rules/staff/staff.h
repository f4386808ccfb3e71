// rules/staff/staff.h: what a server's staff do to players, and what the server's panels are told.
#pragma once
#include "sim/commands.h"

#define RELOCATE_FIELDS(X, S)          \
    X(S, ENTITY, entity, "Who", PLAIN) \
    X(S, VEC3, position, "Where in the same world, or beside that if it is taken", ANYWHERE)
// They get out of whatever they are in. It is refused where a body has no room.
DECLARE_COMMAND(Relocate, relocate, RELOCATE_FIELDS);

#define RESUSCITATE_FIELDS(X, S) X(S, ENTITY, entity, "A player, or their ghost", PLAIN)
// Makes them whole, alive and in their own body, or in a new one if that is gone. Its result is the
// body.
DECLARE_COMMAND(Resuscitate, resuscitate, RESUSCITATE_FIELDS);

#define ENQUIRE_FIELDS(X, S)                \
    X(S, ENTITY, entity, "Who asks", PLAIN) \
    X(S, INT, call, "The call for help whose lines staff want, or 0", RANGE(0, INT32_MAX))
// It changes nothing. The server sees it, and sends them the news below afresh.
DECLARE_COMMAND(Enquire, enquire, ENQUIRE_FIELDS);

#define HELP_DESK_FIELDS(X, S)                                    \
    X(S, BOOL, is_staff, "The player is", PLAIN)                  \
    X(S, BOOL, watching, "They watch unseen", PLAIN)              \
    X(S, INT, staff, "How many of the staff are on", PLAIN)       \
    X(S, INT, calls, "How many calls are open, for staff", PLAIN) \
    X(S, BOOL, afresh, "The lists follow afresh", PLAIN)
DECLARE_FIELDS(HelpDesk, help_desk, HELP_DESK_FIELDS);

#define ATTENDEE_FIELDS(X, S)                 \
    X(S, TEXT, name, "A player's", PLAIN)     \
    X(S, TEXT, key, "Its fingerprint", PLAIN) \
    X(S, TEXT, note, "Where and how they are", PLAIN)
// Only staff are sent these two.
DECLARE_FIELDS(Attendee, attendee, ATTENDEE_FIELDS);

#define OPEN_CALL_FIELDS(X, S)                     \
    X(S, INT, number, "As verbs name it", PLAIN)   \
    X(S, TEXT, name, "The caller's", PLAIN)        \
    X(S, TEXT, key, "Its fingerprint", PLAIN)      \
    X(S, INT, minutes, "Since it was made", PLAIN) \
    X(S, BOOL, answered, "Staff had the last word", PLAIN)
DECLARE_FIELDS(OpenCall, open_call, OPEN_CALL_FIELDS);

#define CALL_LINE_FIELDS(X, S)                               \
    X(S, INT, call, "Its number", PLAIN)                     \
    X(S, BOOL, from_staff, "And not from the caller", PLAIN) \
    X(S, SLICE, name, "Who wrote it", PLAIN)                 \
    X(S, SLICE, text, "One line", PLAIN)
DECLARE_FIELDS(CallLine, call_line, CALL_LINE_FIELDS);

enum { CHOICE_LIMIT = 6 };

#define POLL_FIELDS(X, S)                                               \
    X(S, TEXT, question, "Empty if there is no vote", PLAIN)            \
    X(S, COUNT, ends, "The tick at which it closes", TICK_RANGE)        \
    X(S, INT, chosen, "The player's own choice, from 1; or 0", PLAIN)   \
    X(S, BOOL, may_end, "A vote to end the round may be called", PLAIN) \
    X(S, BOOL, may_pick, "A vote for the next map may be called", PLAIN)
// Its choices follow it.
DECLARE_FIELDS(Poll, poll, POLL_FIELDS);

#define POLL_CHOICE_FIELDS(X, S) \
    X(S, TEXT, title, "What it is for", PLAIN) X(S, INT, votes, "So far", PLAIN)
DECLARE_FIELDS(PollChoice, poll_choice, POLL_CHOICE_FIELDS);

extern const Family staff_family;

// Where a person would stand, at that position or beside it. Fails if there is no room.
bool staff_find_room(const Sim *sim, EntityId person, Vec3 *position, Error *error);
// The body that a player would go back to: their own, unless they are a ghost or a watcher. It may
// be gone.
EntityId staff_body_of(const Sim *sim, EntityRef player);
