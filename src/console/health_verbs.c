// The verbs about wounds.
#include "console/verbs.h"

#include "rules/health/plight.h"
#include "rules/health/wounds.h"
#include "rules/medicine/medicine.h"

static Json *describe_parts(const Sim *sim, EntityRef entity, const Hurts *hurts) {
    Json *parts = json_object_new_object();
    for (const PartHurts *part = hurts->parts; part < hurts->parts + hurts->count; part++) {
        Json *each = json_object_new_object();
        json_add_hundredths(each, "brute", part->brute);
        json_add_hundredths(each, "burn", part->burn);
        json_add_hundredths(each, "bleeding", part->bleeding);
        json_add_hundredths(each, "armour", wounds_armour(sim, entity, part->name, HARM_BRUTE));
        json_object_object_add(parts, content_name(sim->content, KIND_BODY_PART, part->name), each);
    }
    return parts;
}

// It serves the commands too, whose first field is also the entity, and which may have removed it.
static ANSWER(answer_health) {
    const Sim *sim = console->sim;
    EntityRef entity = sim_find(sim, id);
    if (id && !entity.slot) {
        json_add_bool(result, "dead", true);
        return true;
    }
    if (!id && !sim_require(sim, ((const WhoArgument *)arguments)->entity, &entity, error))
        return false;
    const Health *health = health_of(sim->entities, entity);
    if (!health)
        return error_set(error, "%s has no health", sim_title(sim, entity));
    json_add_hundredths(result, "damage", health->damage);
    json_add_hundredths(result, "limit", health->limit);
    json_add_bool(result, "dead", health->dead);
    if (!injuries_apply_to(sim, entity))
        return true;
    Hurts hurts = hurts_read(sim, entity);
    for (Harm kind = 0; kind < HARM_COUNT; kind++)
        json_add_hundredths(result, harm_names[kind], hurts_total(&hurts, kind));
    json_add_hundredths(result, "bleeding", hurts_bleeding(&hurts));
    json_add_hundredths(result, "pain", hurts_pain(&hurts));
    Plight plight = plight_read(sim, entity);
    FieldMask holds = fields_differing(&plight_fields, &plight, plight_fields.defaults);
    Json *words = json_object_new_array();
    for (uint32_t i = 0; i < plight_fields.count; i++)
        if (holds >> i & 1)
            json_object_array_add(words, json_object_new_string(plight_fields.fields[i].name));
    json_object_object_add(result, "plight", words);
    json_object_object_add(result, "parts", describe_parts(sim, entity, &hurts));
    return true;
}

const Verb health_verbs[] = {
    {"health", "E", "Its damage by kind and by part, and what follows from that",
     &who_argument_fields, .answer = answer_health},
    {"wound", "E KIND DAMAGE [PART]", "Hurt it, through any armour", COMMAND(inflict),
     .optional = 1, .answer = answer_health},
    {"heal", "E", "Make it whole, unless it is dead", COMMAND(heal), .for_moderators = true,
     .answer = answer_health},
    {0},
};
