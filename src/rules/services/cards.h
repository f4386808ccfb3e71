// rules/services/cards.h: changing ID cards at a console.
#pragma once
#include "sim/commands.h"

#define CARDS_PANEL "id"

// Those who stand near it are briefed on the cards that they carry.
extern const FieldTable card_writer_fields;

#define CARD_SHEET_FIELDS(X, S)                               \
    X(S, ENTITY, card, "One that the player has", PLAIN)      \
    X(S, BOOL, worn, "Whether they wear it", PLAIN)           \
    X(S, TEXT, owner, "The name on it", PLAIN)                \
    X(S, NAME, job, "The job on it", .kind = KIND_JOB)        \
    X(S, NAMES, access, "What it opens", .kind = KIND_ACCESS) \
    X(S, NAMES, granted, "What they may give or take", .kind = KIND_ACCESS)
DECLARE_FIELDS(CardSheet, card_sheet, CARD_SHEET_FIELDS);

#define REWRITE_FIELDS(X, S)                                      \
    X(S, ENTITY, entity, "Who does it", PLAIN)                    \
    X(S, ENTITY, terminal, "At which console", PLAIN)             \
    X(S, ENTITY, card, "A card that they carry", PLAIN)           \
    X(S, NAME, job, "Its job, or none", .kind = KIND_JOB)         \
    X(S, NAMES, access, "All that it opens", .kind = KIND_ACCESS) \
    X(S, SLICE, owner, "Its name", PLAIN)
// They can give and take only the access of the card that they wear or hold. A refusal's message is
// for the player.
DECLARE_COMMAND(Rewrite, rewrite, REWRITE_FIELDS);

void cards_brief(const Sim *sim, EntityRef player, Briefing *briefing);
