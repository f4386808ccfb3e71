#include "rules/jobs/kits.h"

#include "content/job.h"
#include "rules/air/ducts.h"
#include "rules/attire/attire.h"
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

// The first slot of the hotbar is left for last, so that they start with an empty hand.
static int32_t free_slot(const Sim *sim, EntityRef person, Wear wear) {
    const Container *container = container_of(sim->entities, person);
    int32_t slots = container ? container->slots : 0, pockets = MIN(slots, POCKET_SLOTS);
    if (wear && wear_slot(wear) < slots && !items_in_slot(sim, person.id, wear_slot(wear)).slot)
        return wear_slot(wear);
    for (int32_t slot = 1; slot <= pockets; slot++)
        if (!items_in_slot(sim, person.id, slot % pockets).slot)
            return slot % pockets;
    return -1;
}

static EntityRef hand_over(Sim *sim, EntityRef person, NameId archetype) {
    Vec3 position = items_position(sim, person);
    EntityRef item = sim_spawn(sim, archetype, (Place){.position = position}, NULL);
    int32_t slot = free_slot(sim, person, (Wear)item_add(sim->entities, item)->wear);
    if (slot < 0)
        items_release(sim, item, position, vec3(0, 0, 0));
    else
        items_put(sim, item, person, slot);
    return item;
}

// One that is somebody else's is left to them, and the new one then goes in a pocket.
static void take_card(Sim *sim, EntityRef person) {
    EntityRef worn = items_in_slot(sim, person.id, wear_slot(WEAR_CARD));
    const Issued *issued = issued_of(sim->entities, worn);
    if (worn.slot && (issued ? issued->to == person.id : !badge_of(sim->entities, worn)))
        sim_remove(sim, worn.id);
}

void kits_issue_plain_card(Sim *sim, EntityRef person) {
    const Container *usual =
        archetype_component(sim->content, person.slot->archetype, &container_fields);
    for (uint32_t i = 0; usual && i < usual->starts_with.count; i++)
        if (archetype_component(sim->content, usual->starts_with.items[i], &card_fields))
            hand_over(sim, person, usual->starts_with.items[i]);
}

static void issue_card(Sim *sim, EntityRef person, NameId job) {
    const Job *own = &sim->content->jobs[job];
    take_card(sim, person);
    EntityRef card = hand_over(sim, person, own->card);
    issued_add(sim->entities, card)->to = person.id;
    card_add(sim->entities, card)->access = own->access;
    Badge badge = {.job = job};
    snprintf(badge.owner.bytes, sizeof badge.owner.bytes, "%s", sim_title(sim, person));
    jobs_write_card(sim, card, badge);
}

// Once time is running, the gas in a kit comes from the outside and goes back there, so that the
// ledger still adds up.
static void account_for_gas(Sim *sim, EntityRef item, int64_t times) {
    Mixture held = ducts_held(sim, item);
    if (sim->state.tick)
        air_vent(sim, &held, times);
}

static void mark_issued(Sim *sim, EntityRef item, EntityId person) {
    issued_add(sim->entities, item)->to = person;
    account_for_gas(sim, item, -1);
    for (int32_t slot = 0; container_of(sim->entities, item) && slot < SLOT_LIMIT; slot++)
        if (items_in_slot(sim, item.id, slot).slot)
            mark_issued(sim, items_in_slot(sim, item.id, slot), person);
}

static void issue_item(Sim *sim, EntityRef person, NameId archetype, bool full) {
    EntityRef made = hand_over(sim, person, archetype);
    Item *item = item_edit(sim->entities, made);
    item->amount = full ? item->stack : item->amount;
    mark_issued(sim, made, person.id);
}

void kits_issue(Sim *sim, EntityRef person) {
    NameId job = employee_of(sim->entities, person)->job;
    const Job *own = &sim->content->jobs[job];
    // A kit that holds an employee must end somewhere.
    if (!job || sim->filling == NESTING_DEPTH_LIMIT / 2)
        return;
    attire_add(sim->entities, person)->uniform = own->uniform;
    sim->filling++;
    if (own->card)
        issue_card(sim, person, job);
    const Container *container = container_of(sim->entities, person);
    NameList had = container ? container->starts_with : (NameList){0};
    for (uint32_t i = 0; i < own->kit.count; i++)
        if (!name_list_has(&had, own->kit.items[i]))
            issue_item(sim, person, own->kit.items[i], false);
    for (uint32_t i = 0; i < own->stacks.count; i++)
        issue_item(sim, person, own->stacks.items[i], true);
    sim->filling--;
}

static void take_back_from(Sim *sim, EntityRef holder, EntityId person) {
    for (int32_t slot = 0; container_of(sim->entities, holder) && slot < SLOT_LIMIT; slot++) {
        EntityRef item = items_in_slot(sim, holder.id, slot);
        const Issued *issued = issued_of(sim->entities, item);
        bool theirs = issued && issued->to == person;
        take_back_from(sim, item, person);
        if (theirs) {
            account_for_gas(sim, item, 1);
            gas_holder_drop(sim->entities, item);
            sim_remove(sim, item.id);
        }
    }
}

void kits_take_back(Sim *sim, EntityRef person) {
    take_back_from(sim, person, person.id);
    if (attire_of(sim->entities, person))
        attire_edit(sim->entities, person)->uniform = 0;
}
