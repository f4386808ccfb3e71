#include "rules/services/services.h"

#include "rules/services/cards.h"
#include "rules/services/cargo.h"
#include "rules/services/garden.h"
#include "rules/services/kitchen.h"
#include "rules/services/stores.h"
#include "rules/shift/shift.h"
#include "rules/shift/verdict.h"

#include <inttypes.h>
#include <stdio.h>

static void put_figure(Briefing *briefing, const char *text, uint64_t figure) {
    Verdict verdict = {.heading = {"Services"}};
    snprintf(verdict.text.bytes, sizeof verdict.text.bytes, "%s", text);
    snprintf(verdict.figure.bytes, sizeof verdict.figure.bytes, "%" PRIu64, figure);
    briefing->put(briefing, &verdict_fields, &verdict);
}

static void brief(const Sim *sim, EntityRef player, Briefing *briefing) {
    cards_brief(sim, player, briefing);
    const Account *account = account_in(sim);
    bool trades = cargo_has_pad(sim);
    if (trades)
        briefing->put(briefing, &account_fields, account);
    if (!shift_in(sim))
        return;
    if (trades) {
        put_figure(briefing, "Credits in the station's account", account->credits);
        put_figure(briefing, "Crates delivered", account->delivered);
    }
    put_figure(briefing, "Produce harvested", account->harvested);
    put_figure(briefing, "Meals cooked", account->cooked);
}

const Family services_family = {
    .components =
        (const FieldTable *const[]){&account_fields, &cargo_pad_fields, &stockist_fields,
                                    &tray_fields, &seed_fields, &crop_fields, &weed_fields,
                                    &soil_fields, &sprinkler_fields, &card_writer_fields, NULL},
    .requests = (const CommandType *const[]){&buy_command, &rewrite_command, NULL},
    .news = (const FieldTable *const[]){&account_fields, &card_sheet_fields, NULL},
    .conditions = (const ConditionType[]){{"understocked", stores_are_short, true},
                                          {"bringing", stores_want_theirs, true},
                                          {"has_food", stores_have_food, true},
                                          {"has_drink", stores_have_drink, true},
                                          {"serving", stores_can_lay_out, true},
                                          {"running_low", cargo_should_reorder, true},
                                          {"planted", garden_is_planted, false},
                                          {"choked", garden_is_choked, false},
                                          {"full_grown", garden_is_grown, false},
                                          {"can_cook", kitchen_can_cook, true},
                                          {"can_provide", kitchen_can_provide, true},
                                          {0}},
    .actions = (const ActionType[]){{"restock", stores_restock},
                                    {"take_stock", stores_take_theirs},
                                    {"vend_food", stores_vend_food},
                                    {"vend_drink", stores_vend_drink},
                                    {"vend_each", stores_vend_each},
                                    {"vend_all", stores_vend_all},
                                    {"lay_out", stores_lay_out},
                                    {"reorder", cargo_reorder},
                                    {"sell", cargo_sell},
                                    {"sow", garden_sow},
                                    {"grow", garden_grow},
                                    {"pour", garden_pour},
                                    {"harvest", garden_harvest},
                                    {"cook", kitchen_cook},
                                    {"provide", kitchen_provide},
                                    {0}},
    .removing = garden_removing,
    .brief = brief,
    .step = cargo_deliver,
};
