// rules/shift/verdict.h: how a goal of the shift stands.
#pragma once
#include "base/fields.h"

#define VERDICT_FIELDS(X, S)                                     \
    X(S, TEXT, heading, "What it is listed under", PLAIN)        \
    X(S, TEXT, text, "A goal, or a fact about the round", PLAIN) \
    X(S, TEXT, figure, "How it stands, such as 3 of 5", PLAIN)   \
    X(S, BOOL, met, "It has been achieved", PLAIN)
// Any family may brief a player with these. They make up the shift's panel and its summary.
DECLARE_FIELDS(Verdict, verdict, VERDICT_FIELDS);
