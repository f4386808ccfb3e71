#include "sim/appearance.h"

enum { VARIETIES = 256 };

Appearance appearance_of_variety(const ModelLook *look, uint8_t variety) {
    uint32_t pick = variety % (look->variants.count + 1);
    // Shuffled, so that size and colour have nothing to do with heading.
    double size = (variety * 167 + VARIETIES / 2) % VARIETIES * 2.0 / VARIETIES - 1;
    double warmth = variety * 61 % VARIETIES * 2.0 / VARIETIES - 0.6;
    return (Appearance){pick ? look->variants.items[pick - 1] : look->model,
                        look->scale * (1 + look->spread * size), look->spread * warmth};
}

Appearance appearance_of(const Sim *sim, EntityRef entity) {
    const ModelLook *look = model_of(sim->entities, entity);
    if (look)
        return appearance_of_variety(look, (uint8_t)look->variety);
    bool is_person = sim->kind->person_model && entity_has(sim->entities, entity, &person_fields);
    return (Appearance){is_person ? sim->kind->person_model : 0, 1, 0};
}

void appearance_spawned(Sim *sim, EntityRef entity) {
    const ModelLook *look = model_of(sim->entities, entity);
    if (look && !look->variety && (look->variants.count || look->spread > 0))
        model_edit(sim->entities, entity)->variety =
            floor_to_int(place_of(sim->entities, entity)->yaw * VARIETIES / 360 + 0.5) &
            (VARIETIES - 1);
}
