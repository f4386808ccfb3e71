#include "import/dmm_overrides.h"

void override_field(Json **overrides, const char *component, const char *field, Json *value) {
    *overrides = *overrides ? *overrides : json_object_new_object();
    Json *fields = json_object_object_get(*overrides, component);
    if (!fields) {
        fields = json_object_new_object();
        json_object_object_add(*overrides, component, fields);
    }
    json_object_object_add(fields, field, value);
}

void override_vector(Json **overrides, const char *component, const char *field, Vec3 value) {
    Json *list = json_object_new_array_ext(AXIS_COUNT);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        json_object_array_add(list, json_real(value.on[axis]));
    override_field(overrides, component, field, list);
}

static Json *names_json(const Content *content, NameKind kind, const NameList *names) {
    Json *list = json_object_new_array_ext((int)MAX(names->count, 1));
    for (uint32_t i = 0; i < names->count; i++)
        json_object_array_add(list,
                              json_object_new_string(content_name(content, kind, names->items[i])));
    return list;
}

static void override_amount(Json **overrides, const Thing *thing) {
    int asked = thing->atom->amount > 0 ? thing->atom->amount : thing->rule->amount;
    int amount = MIN(asked, thing->item->stack);
    if (amount && amount != thing->item->amount)
        override_field(overrides, "item", "amount", json_object_new_int(amount));
}

void override_settings(Json **overrides, const Content *content, const Thing *thing) {
    // Both lists are written, so that nothing is left of a reader that the archetype has.
    if (thing->reader.all.count || thing->reader.any.count) {
        override_field(overrides, "reader", "all",
                       names_json(content, KIND_ACCESS, &thing->reader.all));
        override_field(overrides, "reader", "any",
                       names_json(content, KIND_ACCESS, &thing->reader.any));
    }
    if (thing->state) {
        Json *states = json_object_new_array_ext(1);
        json_object_array_add(states, json_object_new_string(thing->state));
        override_field(overrides, "machine", "states", states);
    }
    if (thing->contents.count)
        override_field(overrides, "container", "starts_with",
                       names_json(content, KIND_ARCHETYPE, &thing->contents));
    if (thing->item)
        override_amount(overrides, thing);
}
