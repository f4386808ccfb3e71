#include "content/ware.h"

#include <inttypes.h>

DEFINE_FIELDS(Ware, ware, WARE_FIELDS, .amount = 1, .seconds = 45);

int32_t ware_value(const Content *content, NameId archetype) {
    int32_t most = 0;
    for (NameId id = 1; id < names_count(&content->names[KIND_WARE]); id++) {
        const Ware *ware = &content->wares[id];
        if (archetype_has_any_tag(&content->archetypes[archetype], &ware->sells))
            most = MAX(most, ware->pays);
    }
    return most;
}

static bool check_goods(const Content *content, const Ware *ware, Error *error) {
    int64_t value = 0;
    for (uint32_t i = 0; i < ware->goods.count; i++) {
        NameId archetype = ware->goods.items[i];
        if (!archetype_values(content, archetype, "item"))
            return error_set(error, "goods: \"%s\" is not an item",
                             content_name(content, KIND_ARCHETYPE, archetype));
        value += (int64_t)ware_value(content, archetype) * ware->amount;
    }
    return ware->price > value ||
           error_set(error, "price: it must be more than the %" PRId64 " that its goods sell for",
                     value);
}

bool ware_check(const Content *content, NameId id, Error *error) {
    const Ware *ware = &content->wares[id];
    if (!ware->title.bytes[0])
        return error_set(error, "it needs a title");
    if (!ware->goods.count == !ware->sells.count)
        return error_set(error, "it needs either `goods` or `sells`");
    return ware->goods.count ? check_goods(content, ware, error)
                             : ware->pays > 0 || error_set(error, "pays: it must be more than 0");
}
