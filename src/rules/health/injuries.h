// rules/health/injuries.h: what the damage of a living body is made of. `health.damage` is the
// truth: whatever writes that, the parts are fitted to it when they are read.
#pragma once
#include "content/body_part.h"
#include "rules/health/health.h"

enum { PART_LIMIT = NAME_LIST_LIMIT };

#define ANATOMY_FIELDS(X, S)                                                                 \
    X(S, NAMES, parts, "What it is made of; the first is its trunk", .kind = KIND_BODY_PART) \
    X(S, REAL, faints_at, "The share of its limit at which it passes out", RANGE(0.01, 1))   \
    X(S, NAME, blood, "The stain that it leaves; with none, it does not bleed",              \
      .kind = KIND_ARCHETYPE, SECRET)                                                        \
    X(S, NAME, vomit, "The stain that it leaves when it is ill", .kind = KIND_ARCHETYPE, SECRET)
// What has health and none of this takes plain damage, as a tree or a crate does.
DECLARE_COMPONENT(Anatomy, anatomy, ANATOMY_FIELDS);

#define INJURIES_FIELDS(X, S)                                                          \
    X(S, COUNTS, brute, "Thousandths of damage, for each of its parts", PLAIN)         \
    X(S, COUNTS, burn, "The same", PLAIN)                                              \
    X(S, COUNTS, bleeding, "Thousandths of damage a second, for each", PLAIN)          \
    X(S, REAL, toxin, "Damage", RANGE(0, 1e9))                                         \
    X(S, REAL, suffocation, "Damage from lack of air or of blood", RANGE(0, 1e9))      \
    X(S, INT, ill, "Seconds for which an illness goes on poisoning it", RANGE(0, 1e6)) \
    X(S, INT, numbed, "Seconds for which it feels no pain", RANGE(0, 1e6))
// Only what is hurt has one. Read and write it as Hurts.
DECLARE_COMPONENT(Injuries, injuries, INJURIES_FIELDS);

typedef struct {
    const BodyPart *kind;
    NameId name;
    double brute, burn;
    double bleeding; // damage a second
} PartHurts;

typedef struct {
    size_t count;
    PartHurts parts[PART_LIMIT];
    double toxin, suffocation;
    double damage, limit; // of the whole body
    int32_t ill, numbed;
} Hurts;

// A number for each part of a body.
typedef struct {
    double of[PART_LIMIT];
} ByPart;

// Whether it has health, and parts for that to be shared among.
bool injuries_apply_to(const Sim *sim, EntityRef entity);
// These two are only for those. Reading works on a client's copy too.
Hurts hurts_read(const Sim *sim, EntityRef entity);
// It may remove the entity, if the damage has reached the limit.
void hurts_write(Sim *sim, EntityRef entity, const Hurts *hurts);

// Shares damage out by bulk: among the parts with that use, or if there are none, among all.
ByPart hurts_spread(const Hurts *hurts, PartUse use, double damage);
// No more than reaches the limit.
void hurts_add(Hurts *hurts, Harm kind, const ByPart *damage);
// Returns what is left of `amount`.
double hurts_heal(Hurts *hurts, Harm kind, double amount);
// Suffocation first, and wounds last.
void hurts_heal_any(Hurts *hurts, double amount);
void hurts_staunch(Hurts *hurts);

double hurts_total(const Hurts *hurts, Harm kind);
double hurts_bleeding(const Hurts *hurts);
// From 0 to 1.
double hurts_pain(const Hurts *hurts);
// 0 is whole, and 1 or more is maimed.
double hurts_severity(const Hurts *hurts, size_t part);
// The same for the worst of the parts with that use.
double hurts_worst(const Hurts *hurts, PartUse use);
