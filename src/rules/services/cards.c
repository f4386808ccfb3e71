#include "rules/services/cards.h"

#include "content/job.h"
#include "rules/hands/terminals.h"
#include "rules/jobs/jobs.h"
#include "sim/players.h"

// As a multiple of a person's reach.
#define BRIEFING_RANGE 2.0

DEFINE_MARKER(card_writer);
DEFINE_FIELDS(CardSheet, card_sheet, CARD_SHEET_FIELDS, .card = 0);

static NameId access_count(const Sim *sim) {
    return (NameId)names_count(&sim->content->names[KIND_ACCESS]);
}

// Gives what is asked for, each once and in the content's order.
static bool check_access(const Sim *sim, const Rewrite *rewrite, NameList *access, Error *error) {
    EntityRef person = sim_find(sim, rewrite->entity), card = sim_find(sim, rewrite->card);
    for (NameId id = 1; id < access_count(sim); id++) {
        bool wanted = name_list_has(&rewrite->access, id);
        if (wanted != items_grant(sim, card, id) && !items_entitle(sim, person, id))
            return error_set(error, "Your own card does not have %s access",
                             content_name(sim->content, KIND_ACCESS, id));
        if (wanted)
            access->items[access->count++] = id;
    }
    return true;
}

static bool apply_rewrite(Sim *sim, const Rewrite *rewrite, EntityId *result, Error *error) {
    if (!terminals_allow(sim, rewrite->entity, rewrite->terminal, CARDS_PANEL, error))
        return false;
    EntityRef card = sim_find(sim, rewrite->card);
    if (!card_of(sim->entities, card) || card.id == rewrite->entity ||
        !items_within(sim, card, rewrite->entity))
        return error_set(error, "You do not have that card");
    const Badge *badge = badge_of(sim->entities, card);
    if (rewrite->job && !sim->content->jobs[rewrite->job].crew &&
        (!badge || badge->job != rewrite->job))
        return error_set(error, "The station has no such job");
    Badge written = {.job = rewrite->job};
    Slice owner = text_trim(rewrite->owner);
    NameList access = {0};
    if (!owner.size)
        return error_set(error, "It needs a name");
    if (!players_check_name(owner, error) || !text_set(&written.owner, owner, error) ||
        !check_access(sim, rewrite, &access, error))
        return false;
    card_edit(sim->entities, card)->access = access;
    jobs_write_card(sim, card, written);
    sim_sound_named(sim, "card/write",
                    place_of(sim->entities, sim_find(sim, rewrite->terminal))->position);
    *result = card.id;
    return true;
}
DEFINE_COMMAND(Rewrite, rewrite, REWRITE_FIELDS, .owner = {"", 0});

static bool is_near_writer(const Sim *sim, EntityRef player) {
    Vec3 position = place_of(sim->entities, player)->position;
    bool near = false;
    for (Cursor each = entities_with(sim->entities, &card_writer_fields); cursor_next(&each);)
        near |= vec3_distance(place_of(sim->entities, each.entity)->position, position) <=
                BRIEFING_RANGE * sim->kind->reach;
    return near;
}

void cards_brief(const Sim *sim, EntityRef player, Briefing *briefing) {
    if (!hands_of(sim->entities, player) || !is_near_writer(sim, player))
        return;
    NameList granted = {0};
    for (NameId id = 1; id < access_count(sim) && granted.count < NAME_LIST_LIMIT; id++)
        if (items_entitle(sim, player, id))
            granted.items[granted.count++] = id;
    for (int32_t slot = 0; slot < SLOT_LIMIT; slot++) {
        EntityRef item = items_in_slot(sim, player.id, slot);
        const Card *card = card_of(sim->entities, item);
        if (!card)
            continue;
        const Badge *badge = badge_of(sim->entities, item);
        Badge written = badge ? *badge : (Badge){0};
        briefing->put(briefing, &card_sheet_fields,
                      &(CardSheet){item.id, slot == wear_slot(WEAR_CARD), written.owner,
                                   written.job, card->access, granted});
    }
}
