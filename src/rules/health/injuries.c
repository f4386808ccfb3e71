#include "rules/health/injuries.h"

#include "rules/health/plight.h"

#define THOUSANDTHS 1000.0
// Less than this is only the rounding of what is stored.
#define ROUNDING 0.02

DEFINE_FIELDS(Anatomy, anatomy, ANATOMY_FIELDS, .faints_at = 1);
DEFINE_FIELDS(Injuries, injuries, INJURIES_FIELDS, .toxin = 0);

bool injuries_apply_to(const Sim *sim, EntityRef entity) {
    const Anatomy *anatomy = anatomy_of(sim->entities, entity);
    return anatomy && anatomy->parts.count && health_of(sim->entities, entity);
}

double hurts_total(const Hurts *hurts, Harm kind) {
    if (kind == HARM_TOXIN || kind == HARM_SUFFOCATION)
        return kind == HARM_TOXIN ? hurts->toxin : hurts->suffocation;
    double total = 0;
    for (size_t i = 0; i < hurts->count; i++)
        total += kind == HARM_BRUTE ? hurts->parts[i].brute : hurts->parts[i].burn;
    return total;
}

static void scale(Hurts *hurts, Harm kind, double factor) {
    hurts->toxin *= kind == HARM_TOXIN ? factor : 1;
    hurts->suffocation *= kind == HARM_SUFFOCATION ? factor : 1;
    for (size_t i = 0; i < hurts->count; i++) {
        hurts->parts[i].brute *= kind == HARM_BRUTE ? factor : 1;
        hurts->parts[i].burn *= kind == HARM_BURN ? factor : 1;
    }
}

// Damage that nothing accounts for, as in an older save, is bruises all over.
static void fit_to_damage(Hurts *hurts) {
    double known = 0;
    for (Harm kind = 0; kind < HARM_COUNT; kind++)
        known += hurts_total(hurts, kind);
    if (known > 0 && hurts->damage - known < ROUNDING) {
        for (Harm kind = 0; kind < HARM_COUNT; kind++)
            scale(hurts, kind, hurts->damage / known);
        return;
    }
    ByPart bruises = hurts_spread(hurts, PART_USE_NONE, hurts->damage - known);
    for (size_t i = 0; i < hurts->count; i++)
        hurts->parts[i].brute += bruises.of[i];
}

static double stored(const CountList *list, size_t part) {
    return part < list->count ? (double)list->items[part] / THOUSANDTHS : 0;
}

Hurts hurts_read(const Sim *sim, EntityRef entity) {
    const NameList *parts = &anatomy_of(sim->entities, entity)->parts;
    const Health *health = health_of(sim->entities, entity);
    const Injuries *own = injuries_of(sim->entities, entity);
    const Injuries *injuries = own ? own : injuries_fields.defaults;
    Hurts hurts = {.count = parts->count,
                   .toxin = injuries->toxin,
                   .suffocation = injuries->suffocation,
                   .damage = MIN(health->damage, health->limit),
                   .limit = health->limit,
                   .ill = injuries->ill,
                   .numbed = injuries->numbed};
    for (size_t i = 0; i < hurts.count; i++)
        hurts.parts[i] =
            (PartHurts){&sim->content->parts[parts->items[i]], parts->items[i],
                        stored(&injuries->brute, i), stored(&injuries->burn, i),
                        health->dead ? 0 : MIN(stored(&injuries->bleeding, i), health->limit)};
    fit_to_damage(&hurts);
    return hurts;
}

static void store(CountList *list, size_t part, double value) {
    list->items[part] = (uint64_t)(value * THOUSANDTHS + 0.5);
    list->count = list->items[part] ? part + 1 : list->count;
}

void hurts_write(Sim *sim, EntityRef entity, const Hurts *hurts) {
    Injuries injuries = {.toxin = MIN(hurts->toxin, hurts->limit),
                         .suffocation = MIN(hurts->suffocation, hurts->limit),
                         .ill = hurts->ill,
                         .numbed = hurts->numbed};
    for (size_t i = 0; i < hurts->count; i++) {
        store(&injuries.brute, i, hurts->parts[i].brute);
        store(&injuries.burn, i, hurts->parts[i].burn);
        store(&injuries.bleeding, i, hurts->parts[i].bleeding);
    }
    if (fields_differing(&injuries_fields, &injuries, injuries_fields.defaults))
        *injuries_add(sim->entities, entity) = injuries;
    else
        injuries_drop(sim->entities, entity);
    health_set_damage(sim, entity, hurts->damage);
    plight_review(sim, sim_find(sim, entity.id));
}

ByPart hurts_spread(const Hurts *hurts, PartUse use, double damage) {
    bool any = false;
    for (size_t i = 0; use && i < hurts->count; i++)
        any |= hurts->parts[i].kind->use == use;
    ByPart shares = {0};
    double bulk = 0;
    for (size_t i = 0; i < hurts->count; i++) {
        const BodyPart *part = hurts->parts[i].kind;
        shares.of[i] = !any || part->use == use ? part->bulk : 0;
        bulk += shares.of[i];
    }
    for (size_t i = 0; bulk > 0 && i < hurts->count; i++)
        shares.of[i] *= damage / bulk;
    return shares;
}

// Sums of shares stray in their last bits, and ten blows of 20 must still make 200.
static double tidy(double damage) {
    return floor(damage * 1e6 + 0.5) / 1e6;
}

void hurts_add(Hurts *hurts, Harm kind, const ByPart *damage) {
    double total = 0;
    for (size_t i = 0; i < hurts->count; i++)
        total += damage->of[i];
    double room = hurts->limit - hurts->damage, share = total > room ? room / total : 1;
    for (size_t i = 0; i < hurts->count; i++) {
        PartHurts *part = &hurts->parts[i];
        double *sums[HARM_COUNT] = {&part->brute, &part->burn, &hurts->toxin, &hurts->suffocation};
        *sums[kind] += damage->of[i] * share;
    }
    hurts->damage = MIN(tidy(hurts->damage + total), hurts->limit);
}

double hurts_heal(Hurts *hurts, Harm kind, double amount) {
    double total = hurts_total(hurts, kind), healed = MIN(total, amount);
    if (healed <= 0)
        return amount;
    scale(hurts, kind, 1 - healed / total);
    hurts->damage = MAX(tidy(hurts->damage - healed), 0);
    return amount - healed;
}

void hurts_heal_any(Hurts *hurts, double amount) {
    for (int kind = HARM_COUNT; kind--;)
        amount = hurts_heal(hurts, (Harm)kind, amount);
    hurts->damage = amount > 0 ? 0 : hurts->damage;
}

void hurts_staunch(Hurts *hurts) {
    for (size_t i = 0; i < hurts->count; i++)
        hurts->parts[i].bleeding = 0;
}

double hurts_bleeding(const Hurts *hurts) {
    double total = 0;
    for (size_t i = 0; i < hurts->count; i++)
        total += hurts->parts[i].bleeding;
    return total;
}

double hurts_pain(const Hurts *hurts) {
    double wounds = hurts_total(hurts, HARM_BRUTE) + hurts_total(hurts, HARM_BURN);
    return hurts->numbed ? 0 : MIN(wounds / hurts->limit, 1);
}

double hurts_severity(const Hurts *hurts, size_t part) {
    const PartHurts *own = &hurts->parts[part];
    return tidy((own->brute + own->burn) / (own->kind->limit * hurts->limit));
}

double hurts_worst(const Hurts *hurts, PartUse use) {
    double worst = 0;
    for (size_t i = 0; i < hurts->count; i++)
        if (hurts->parts[i].kind->use == use)
            worst = MAX(worst, hurts_severity(hurts, i));
    return worst;
}
