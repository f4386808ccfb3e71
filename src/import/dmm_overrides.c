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

void override_gases(Json **overrides, const Content *content, const char *component,
                    const Amounts *moles, double scale) {
    Amounts gases = {0};
    for (NameId gas = 1; gas < AMOUNT_LIMIT; gas++)
        gases.of[gas] = (int64_t)((double)moles->of[gas] * scale);
    override_field(overrides, component, "gases",
                   amounts_to_json(&gases, &content->names[KIND_GAS]));
}

void override_state(Json **overrides, const char *state) {
    if (!state)
        return;
    Json *states = json_object_new_array_ext(1);
    json_object_array_add(states, json_object_new_string(state));
    override_field(overrides, "machine", "states", states);
}

void override_hookup(Json **overrides, const Content *content, Hookup hookup) {
    static const char *const ports[OPENING_COUNT] = {NULL, "conduit", "outlet", "side"};
    for (Opening opening = OPENING_OWN; opening < OPENING_COUNT; opening++)
        if (hookup.conduits[opening])
            override_field(overrides, "port", ports[opening],
                           json_object_new_string(
                               content_name(content, KIND_CONDUIT, hookup.conduits[opening])));
    if (hookup.flipped)
        override_field(overrides, "port", "flipped", json_object_new_boolean(true));
    if (hookup.intake)
        override_field(overrides, "battery", "intake",
                       json_int3(side_step(int3(0, 0, 0), hookup.intake - 1U)));
}

static void override_gas(Json **overrides, const Content *content, const PathRule *rule) {
    if (amounts_total(&rule->moles) && archetype_values(content, rule->entity, "gas_holder"))
        override_gases(overrides, content, "gas_holder", &rule->moles, 1000);
    if (!archetype_values(content, rule->entity, "blower"))
        return;
    if (rule->kpa > 0)
        override_field(overrides, "blower", "up_to_kpa", json_real(rule->kpa));
    if (rule->only.count)
        override_field(overrides, "blower", "only", names_json(content, KIND_GAS, &rule->only));
}

static void override_look(Json **overrides, const Content *content, const Thing *thing) {
    Worn worn = thing->worn;
    NameId sprite = worn.sprite ? worn.sprite : thing->rule->sprite;
    if (sprite)
        override_field(overrides, "look",
                       worn.sprite && look_is_low(thing->look) ? "top" : "sprite",
                       json_object_new_string(content_name(content, KIND_SPRITE, sprite)));
    if (worn.sprite && thing->look->shape == SHAPE_BILLBOARD)
        override_vector(overrides, "look", "size",
                        vec3_scale(vec3(worn.width, worn.height, worn.width), 1.0 / SPRITE_SIDE));
    if (!int3_equal(thing->rule->tint, int3(0, 0, 0)))
        override_field(overrides, "look", "tint", json_int3(thing->rule->tint));
}

void override_settings(Json **overrides, const Content *content, const Thing *thing) {
    // Both lists are written, so that nothing is left of a reader that the archetype has.
    if (thing->reader.all.count || thing->reader.any.count) {
        override_field(overrides, "reader", "all",
                       names_json(content, KIND_ACCESS, &thing->reader.all));
        override_field(overrides, "reader", "any",
                       names_json(content, KIND_ACCESS, &thing->reader.any));
    }
    override_state(overrides, thing->state);
    if (thing->look)
        override_look(overrides, content, thing);
    if (thing->contents.count)
        override_field(overrides, "container", "starts_with",
                       names_json(content, KIND_ARCHETYPE, &thing->contents));
    if (thing->item)
        override_amount(overrides, thing);
    override_gas(overrides, content, thing->rule);
}
