// rules/missions/shops.h: buying, selling and repairs, for the craft that a player has in the
// harbour.
#pragma once
#include "sim/commands.h"

#define SHOP_PANEL "shop"
// A shop gives this share of its own price for what is sold back.
#define RESALE_SHARE 0.5

#define PRICE_FIELDS(X, S)                                                   \
    X(S, INT, buy, "What a shop that stocks it asks, or 0", RANGE(0, 1e6))   \
    X(S, INT, sell, "What any shop gives for treasure, or 0", RANGE(0, 1e6)) \
    X(S, BOOL, single, "A craft has use for only one", PLAIN)                \
    X(S, TEXT, about, "What it is good for", PLAIN)
// Only an archetype's counts.
DECLARE_COMPONENT(Price, price, PRICE_FIELDS);

#define SHOP_FIELDS(X, S)                                                         \
    X(S, NAMES, goods, "What it sells", .kind = KIND_ARCHETYPE)                   \
    X(S, NAME, currency, "The tally that it deals in", .kind = KIND_TALLY)        \
    X(S, NAME, discount, "A tally of the percentage that it takes off, up to 40", \
      .kind = KIND_TALLY)                                                         \
    X(S, REAL, repairs, "What it asks for each unit of damage to a hull", RANGE(0, 1e3))
DECLARE_COMPONENT(Shop, shop, SHOP_FIELDS);

typedef enum { DEAL_BUY, DEAL_SELL, DEAL_REPAIR, DEAL_UNLOAD } Deal;
extern const char *const deal_names[];

#define TRADE_FIELDS(X, S)                                                           \
    X(S, ENTITY, entity, "Who", PLAIN)                                               \
    X(S, ENTITY, shop, "Where", PLAIN)                                               \
    X(S, CHOICE, deal, "Unloading moves an item from the hold to their pockets",     \
      .choices = deal_names)                                                         \
    X(S, NAME, item, "What; to sell none is to sell all treasure that is no sample", \
      .kind = KIND_ARCHETYPE)
DECLARE_COMMAND(Trade, trade, TRADE_FIELDS);

#define STOWAGE_FIELDS(X, S)                                                    \
    X(S, NAME, item, "Something in their craft's hold", .kind = KIND_ARCHETYPE) \
    X(S, INT, amount, "How many", PLAIN)
// A player who is near a shop is briefed with these, and with a quote.
DECLARE_FIELDS(Stowage, stowage, STOWAGE_FIELDS);

#define QUOTE_FIELDS(X, S)                                            \
    X(S, BOOL, moored, "Their craft is here", PLAIN)                  \
    X(S, REAL, hull, "The share of that which is whole", RANGE(0, 1)) \
    X(S, INT, repairs, "What mending it would cost", PLAIN)           \
    X(S, INT, discount, "The percentage off", RANGE(0, 100))          \
    X(S, INT, haul, "What selling all would bring", PLAIN)
DECLARE_FIELDS(Quote, quote, QUOTE_FIELDS);

// Each is 0 for what cannot be bought, or sold.
int32_t shops_asking(const Content *content, NameId item, int32_t discount);
int32_t shops_offer(const Content *content, NameId item);
// Whether it is a fitting or a small craft, which stays in the hold.
bool shops_is_fitted(const Content *content, NameId item);
// What all the treasure in a holder would bring, but for samples.
int32_t shops_haul(const Sim *sim, EntityRef holder);
void shops_brief(const Sim *sim, EntityRef player, Briefing *briefing);
// The nearest with the component, within a few steps of them. Its slot is NULL if there is none.
EntityRef shops_counter_near(const Sim *sim, EntityRef person, const FieldTable *table);
