#include "rules/arms/magazines.h"

#include "rules/hands/hands.h"

DEFINE_FIELDS(Magazine, magazine, MAGAZINE_FIELDS, .rounds = 0);
DEFINE_FIELDS(Regaining, regaining, REGAINING_FIELDS, .ticks = 0);

int32_t arms_rounds(const Sim *sim, EntityRef item) {
    const Magazine *magazine = magazine_of(sim->entities, item);
    return magazine ? magazine->rounds : 0;
}

typedef struct {
    int32_t rounds;
    EntityRef emptiest; // of those that hold any
} Spares;

static void find_spares(const Sim *sim, EntityRef holder, NameId tag, Spares *spares) {
    const Container *container = container_of(sim->entities, holder);
    for (int32_t slot = 0; container && slot < container->slots; slot++) {
        EntityRef item = items_in_slot(sim, holder.id, slot);
        int32_t rounds = arms_rounds(sim, item);
        if (rounds && !gun_of(sim->entities, item) &&
            archetype_has_tag(&sim->content->archetypes[item.slot->archetype], tag)) {
            if (!spares->rounds || rounds < arms_rounds(sim, spares->emptiest))
                spares->emptiest = item;
            spares->rounds = MIN(spares->rounds + rounds, INT32_MAX / 2);
        }
        find_spares(sim, item, tag, spares);
    }
}

static Spares spares_for(const Sim *sim, EntityRef person, EntityRef item) {
    const Gun *gun = gun_of(sim->entities, item);
    Spares spares = {0};
    if (gun && gun->takes)
        find_spares(sim, person, gun->takes, &spares);
    return spares;
}

int32_t arms_spare_rounds(const Sim *sim, EntityRef person, EntityRef gun) {
    return spares_for(sim, person, gun).rounds;
}

static int32_t room_in(const Sim *sim, EntityRef item) {
    const Magazine *magazine = magazine_of(sim->entities, item);
    return magazine ? MAX(magazine->capacity - magazine->rounds, 0) : 0;
}

static bool regains(const Sim *sim, EntityRef item) {
    return room_in(sim, item) && magazine_of(sim->entities, item)->regains > 0;
}

void magazines_wake(Sim *sim, EntityRef item) {
    if (regains(sim, item))
        regaining_add(sim->entities, item);
}

void magazines_take(Sim *sim, EntityRef item, int32_t rounds) {
    Magazine *magazine = magazine_edit(sim->entities, item);
    magazine->rounds -= rounds;
    if (magazine->rounds || magazine->rechargeable || magazine->regains > 0 ||
        gun_of(sim->entities, item))
        magazines_wake(sim, item);
    else
        sim_remove(sim, item.id);
}

void magazines_load(Sim *sim, EntityRef person, EntityRef gun) {
    for (Spares spares; room_in(sim, gun) && (spares = spares_for(sim, person, gun)).rounds;) {
        int32_t moved = MIN(room_in(sim, gun), arms_rounds(sim, spares.emptiest));
        magazine_edit(sim->entities, gun)->rounds += moved;
        magazines_take(sim, spares.emptiest, moved);
    }
}

void magazines_step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &regaining_fields); cursor_next(&each);) {
        if (!regains(sim, each.entity)) {
            regaining_drop(sim->entities, each.entity);
            continue;
        }
        Regaining *regaining = regaining_edit(sim->entities, each.entity);
        Magazine *magazine = magazine_edit(sim->entities, each.entity);
        if (++regaining->ticks >= magazine->regains * TICKS_PER_SECOND) {
            regaining->ticks = 0;
            magazine->rounds++;
        }
    }
}

bool magazines_drained(const Sim *sim, EntityRef entity, EntityRef actor) {
    (void)entity;
    EntityRef held = hands_held(sim, actor);
    return room_in(sim, held) && magazine_of(sim->entities, held)->rechargeable;
}

void magazines_recharge(Sim *sim, EntityRef entity, EntityRef actor) {
    if (!magazines_drained(sim, entity, actor))
        return;
    Magazine *magazine = magazine_edit(sim->entities, hands_held(sim, actor));
    magazine->rounds = magazine->capacity;
}
