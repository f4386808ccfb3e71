#include "rules/attire/attire.h"

#include "base/random.h"
#include "rules/items/items.h"

DEFINE_FIELDS(PersonLooks, looks, LOOKS_FIELDS, .skin = 0);
DEFINE_FIELDS(Attire, attire, ATTIRE_FIELDS, .uniform = 0);
DEFINE_FIELDS(Garment, garment, GARMENT_FIELDS, .covers = false);

const char *const attire_skin_names[] = {"Pale", "Fair", "Light", "Tan", "Brown", "Dark", NULL};
const char *const attire_hair_names[] = {"Short", "Cropped", "Long",  "Ponytail", "Bun",
                                         "Curls", "Crest",   "Beard", NULL};
const char *const attire_hair_color_names[] = {"Black",  "Brown", "Chestnut", "Blond", "Red",
                                               "Silver", "Blue",  "Violet",   NULL};

PersonLooks attire_random_looks(Sim *sim) {
    Random *random = &sim->state.random;
    PersonLooks looks;
    looks.skin = random_between(random, 0, COUNT_OF(attire_skin_names) - 2);
    looks.hair = random_between(random, 0, COUNT_OF(attire_hair_names) - 2);
    // The lesser of two, since few dye theirs.
    int32_t first = random_between(random, 0, COUNT_OF(attire_hair_color_names) - 2),
            second = random_between(random, 0, COUNT_OF(attire_hair_color_names) - 2);
    looks.hair_color = MIN(first, second);
    return looks;
}

static NameId garment_at(const Sim *sim, EntityRef person, Wear where) {
    EntityRef worn = items_in_slot(sim, person.id, wear_slot(where));
    return garment_of(sim->entities, worn) ? worn.slot->archetype : 0;
}

void attire_refresh(Sim *sim, EntityRef person) {
    if (!entity_has(sim->entities, person, &person_fields))
        return;
    const Attire *shown = attire_of(sim->entities, person);
    shown = shown ? shown : &attire_defaults;
    Attire worn = {shown->uniform, garment_at(sim, person, WEAR_SUIT),
                   garment_at(sim, person, WEAR_BELT), garment_at(sim, person, WEAR_BACK),
                   garment_at(sim, person, WEAR_HEAD)};
    if (fields_differing(&attire_fields, shown, &worn))
        *attire_add(sim->entities, person) = worn;
}

static void spawned(Sim *sim, EntityRef entity) {
    const Attire *attire = attire_of(sim->entities, entity);
    if (attire && attire->uniform && !looks_of(sim->entities, entity))
        *looks_add(sim->entities, entity) = attire_random_looks(sim);
}

const Family attire_family = {
    .components = (const FieldTable *const[]){&looks_fields, &attire_fields, &garment_fields, NULL},
    .spawned = spawned,
};
