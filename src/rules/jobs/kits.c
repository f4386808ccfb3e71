#include "rules/jobs/kits.h"

#include "content/job.h"
#include "rules/air/ducts.h"
#include "rules/items/items.h"

#include <stdio.h>

DEFINE_FIELDS(Issued, issued, ISSUED_FIELDS, .to = 0);

void jobs_write_card(Sim *sim, EntityRef card, Badge badge) {
    Label label = {0};
    snprintf(label.name.bytes, sizeof label.name.bytes, "%.140s's ID card%s%.80s%s",
             badge.owner.bytes, badge.job ? " (" : "",
             badge.job ? sim->content->jobs[badge.job].title.bytes : "", badge.job ? ")" : "");
    *badge_add(sim->entities, card) = badge;
    *label_add(sim->entities, card) = label;
}

static int32_t worn_slot(Wear wear) {
    return POCKET_SLOTS + (int32_t)wear - 1;
}

// The first slot of the hotbar is left for last, so that they start with an empty hand.
static int32_t free_slot(const Sim *sim, EntityRef person, Wear wear) {
    const Container *container = container_of(sim->entities, person);
    int32_t slots = container ? container->slots : 0, pockets = MIN(slots, POCKET_SLOTS);
    if (wear && worn_slot(wear) < slots && !items_in_slot(sim, person.id, worn_slot(wear)).slot)
        return worn_slot(wear);
    for (int32_t slot = 1; slot <= pockets; slot++)
        if (!items_in_slot(sim, person.id, slot % pockets).slot)
            return slot % pockets;
    return -1;
}

static EntityRef hand_over(Sim *sim, EntityRef person, NameId archetype) {
    Vec3 position = place_of(sim->entities, items_root(sim, person))->position;
    EntityRef item = sim_spawn(sim, archetype, (Place){.position = position}, NULL);
    int32_t slot = free_slot(sim, person, (Wear)item_add(sim->entities, item)->wear);
    if (slot < 0)
        items_release(sim, item, position, vec3(0, 0, 0));
    else
        items_put(sim, item, person, slot);
    return item;
}

static void issue_card(Sim *sim, EntityRef person, NameId job) {
    const Job *own = &sim->content->jobs[job];
    EntityRef worn = items_in_slot(sim, person.id, worn_slot(WEAR_CARD));
    if (worn.slot && worn.slot->archetype != own->card)
        kits_remove_whole(sim, worn);
    worn = items_in_slot(sim, person.id, worn_slot(WEAR_CARD));
    EntityRef card = worn.slot ? worn : hand_over(sim, person, own->card);
    card_add(sim->entities, card)->access = own->access;
    Badge badge = {.job = job};
    snprintf(badge.owner.bytes, sizeof badge.owner.bytes, "%s", sim_title(sim, person));
    jobs_write_card(sim, card, badge);
}

static void issue_item(Sim *sim, EntityRef person, NameId archetype, bool full) {
    EntityRef made = hand_over(sim, person, archetype);
    Item *item = item_edit(sim->entities, made);
    item->amount = full ? item->stack : item->amount;
    issued_add(sim->entities, made)->to = person.id;
}

void kits_issue(Sim *sim, EntityRef person) {
    NameId job = employee_of(sim->entities, person)->job;
    const Job *own = &sim->content->jobs[job];
    // A kit that holds an employee must end somewhere.
    if (!job || sim->filling == NESTING_DEPTH_LIMIT / 2)
        return;
    sim->filling++;
    if (own->card)
        issue_card(sim, person, job);
    for (uint32_t i = 0; i < own->kit.count; i++)
        issue_item(sim, person, own->kit.items[i], false);
    for (uint32_t i = 0; i < own->stacks.count; i++)
        issue_item(sim, person, own->stacks.items[i], true);
    sim->filling--;
}

void kits_remove_whole(Sim *sim, EntityRef entity) {
    for (int32_t slot = 0; container_of(sim->entities, entity) && slot < SLOT_LIMIT; slot++) {
        EntityRef item = items_in_slot(sim, entity.id, slot);
        if (item.slot)
            kits_remove_whole(sim, item);
    }
    gas_holder_drop(sim->entities, entity);
    sim_remove(sim, entity.id);
}

static void take_back_from(Sim *sim, EntityRef holder, EntityId person) {
    for (int32_t slot = 0; container_of(sim->entities, holder) && slot < SLOT_LIMIT; slot++) {
        EntityRef item = items_in_slot(sim, holder.id, slot);
        const Issued *issued = issued_of(sim->entities, item);
        bool theirs = issued && issued->to == person;
        take_back_from(sim, item, person);
        if (theirs) {
            gas_holder_drop(sim->entities, item);
            sim_remove(sim, item.id);
        }
    }
}

void kits_take_back(Sim *sim, EntityRef person) {
    take_back_from(sim, person, person.id);
}
