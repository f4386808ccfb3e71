#include "content/loading.h"

DEFINE_FIELDS(Lot, lot, LOT_FIELDS, .amount = 1);
DEFINE_FIELDS(Method, method, METHOD_FIELDS, .station = 0);

static bool read_output(const Content *content, const Json *json, Lot *output, Error *error) {
    *output = lot_defaults;
    return fields_from_json(&lot_fields, output, json, content->names, NULL, NULL, error) ||
           error_prefix(error, "output: ");
}

bool recipe_read(const Content *content, const Json *json, Recipe *recipe, Error *error) {
    static const char *const own_keys[] = {"inherits", "template", "ingredients", "output", NULL};
    bool ok = fields_from_json(&method_fields, &recipe->method, json, content->names, own_keys,
                               NULL, error);
    READ_LIST(recipe, ingredients, lot, INGREDIENT_LIMIT)
    if (json_get(json, "output"))
        READ_ON(error, &ok,
                read_output(content, json_get(json, "output"), &recipe->output, &cause));
    return ok;
}

static bool check_lot(const Content *content, const Lot *lot, const char *place, Error *error) {
    return archetype_values(content, lot->item, "item") ||
           error_set(error, "%s: \"%s\" is not an item", place,
                     content_name(content, KIND_ARCHETYPE, lot->item));
}

bool recipe_check(const Content *content, const Recipe *recipe, Error *error) {
    if (!recipe->ingredients.count || !recipe->output.item)
        return error_set(error, "a recipe needs ingredients and an output");
    VEC_EACH (lot, &recipe->ingredients) {
        if (!check_lot(content, lot, "ingredients", error))
            return false;
        for (const Lot *other = recipe->ingredients.items; other < lot; other++)
            if (other->item == lot->item && name_lists_match(&other->modifiers, &lot->modifiers))
                return error_set(error, "ingredients: \"%s\" is there twice",
                                 content_name(content, KIND_ARCHETYPE, lot->item));
    }
    return check_lot(content, &recipe->output, "output", error);
}
