// server/gate/sanctions.h: bans and mutes, and the file that keeps them.
#pragma once
#include "base/fields.h"
#include "net/identity.h"
#include "net/ip.h"

enum { SANCTION_LIMIT = 10000 };

typedef enum { SANCTION_BAN, SANCTION_MUTE } SanctionKind;

#define SANCTION_TERMS_FIELDS(X, S)                                   \
    X(S, CHOICE, kind, "A SanctionKind", .choices = sanction_names)   \
    X(S, TEXT, name, "What they were called", PLAIN)                  \
    X(S, TEXT, reason, "Which they are told", PLAIN)                  \
    X(S, TEXT, by, "Who gave it", PLAIN)                              \
    X(S, INT, rank, "Theirs, which it takes to lift it", RANGE(1, 3)) \
    X(S, COUNT, since, "When, in seconds from 1970", RANGE(0, 1e11))  \
    X(S, COUNT, until, "When it ends, in seconds from 1970; 0 for never", RANGE(0, 1e11))
DECLARE_FIELDS(SanctionTerms, sanction_terms, SANCTION_TERMS_FIELDS);
extern const char *const sanction_names[];

// It has a key, a range, or both.
typedef struct {
    SanctionTerms terms;
    Fingerprint key;
    IpRange range;
} Sanction;
typedef VEC(Sanction) Sanctions;

static inline bool sanction_holds(const Sanction *sanction, uint64_t now) {
    return !sanction->terms.until || now < sanction->terms.until;
}

// A missing file holds none. Free the list either way.
bool sanctions_read(const char *path, Sanctions *sanctions, Error *error);
// Returns once they are on disk.
bool sanctions_write(const char *path, const Sanctions *sanctions, Error *error);
Json *sanction_to_json(const Sanction *sanction);
