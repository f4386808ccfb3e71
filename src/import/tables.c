#include "import/tables.h"

#include <ctype.h>
#include <stdio.h>

static const char *const role_names[] = {
    "none",      "thin_door", "shutter", "button",  "lamp",     "switch", "pair",   "seal",
    "firelock",  "belt",      "lever",   "storage", "terminal", "valve",  "vent",   "siphon",
    "connector", "portable",  "decal",   "railing", "desk",     "ladder", "stairs", NULL};
static const char *const opening_names[] = {"none", "own", "outlet", "side", NULL};

DEFINE_FIELDS(PathRule, path_rule, PATH_RULE_FIELDS, .entity = 0);
DEFINE_FIELDS(ColorRule, color_rule, COLOR_RULE_FIELDS, .entity = 0);

enum { VARIANT_ROOM = 512 };

// The one spelling of a path with an edit. It is empty if it is too long.
static Slice spell_variant(char room[VARIANT_ROOM], Slice path, const char *variable, Slice value) {
    if (path.size + value.size >= VARIANT_ROOM)
        return (Slice){0};
    int size = snprintf(room, VARIANT_ROOM, "%.*s %s=%.*s", SLICE_PRINT(path), variable,
                        SLICE_PRINT(value));
    return (Slice){room, size < VARIANT_ROOM ? (size_t)size : 0};
}

static PathListing *listing_for(ImportTables *tables, Slice key) {
    NameId id = names_add(&tables->paths, key);
    if (id == tables->listings.count)
        VEC_PUSH(&tables->listings, (PathListing){0});
    return &tables->listings.items[id];
}

static bool is_type_path(Slice path) {
    for (size_t i = 0; i < path.size; i++) {
        bool is_slash = path.bytes[i] == '/' && i + 1 < path.size && path.bytes[i + 1] != '/';
        if (!is_slash && !isalnum((unsigned char)path.bytes[i]) && path.bytes[i] != '_')
            return false;
    }
    return path.size && path.bytes[0] == '/';
}

// Reads "/path" or "/path variable=value".
static PathListing *listing_of_key(ImportTables *tables, Slice key, Error *error) {
    Slice path = text_take_word(&key);
    path.size -= path.size > 1 && path.bytes[path.size - 1] == '/';
    if (!is_type_path(path)) {
        error_write(error, "not a type path such as /obj/structure/table");
        return NULL;
    }
    if (!key.size)
        return listing_for(tables, path);
    const char *equals = memchr(key.bytes, '=', key.size);
    size_t before = equals ? (size_t)(equals - key.bytes) : 0;
    Slice variable = text_trim((Slice){key.bytes, before});
    Slice value = text_trim((Slice){key.bytes + before + 1, key.size - before - 1});
    bool is_name = text_is(variable, "name");
    char room[VARIANT_ROOM];
    Slice variant = spell_variant(room, path, is_name ? "name" : "icon_state", value);
    if (!variant.size || !value.size || (!is_name && !text_is(variable, "icon_state"))) {
        error_write(error, "only a short name=VALUE or icon_state=VALUE may follow the path");
        return NULL;
    }
    listing_for(tables, path)->has_variants = true;
    return listing_for(tables, variant);
}

static bool read_entity(const Content *content, const Json *json, NameId *entity, Error *error) {
    Slice name;
    return json_to_slice(json, &name, error) &&
           content_require(content, KIND_ARCHETYPE, text_trim(name), entity, error);
}

static bool read_path(ImportTables *tables, const Content *content, const char *key,
                      const Json *json, Error *error) {
    PathListing *listing = listing_of_key(tables, slice_of(key), error);
    if (!listing)
        return false;
    listing->state = json ? PATH_MAPPED : PATH_UNMAPPED;
    listing->rule = (PathRule){0};
    if (json_object_is_type(json, json_type_string))
        return read_entity(content, json, &listing->rule.entity, error);
    return !json || fields_from_json(&path_rule_fields, &listing->rule, json, content->names, NULL,
                                     NULL, error);
}

// The key is "*", "some/segments", "variable=value" or "variable=*".
static bool read_trait(TraitGroup *group, const Content *content, const char *key, const Json *json,
                       Error *error) {
    VEC_PUSH(&group->traits, (Trait){.key = string_copy(key)});
    Trait *trait = &group->traits.items[group->traits.count - 1];
    const char *equals = strchr(trait->key, '=');
    trait->word = text_trim((Slice){trait->key, strcspn(trait->key, "=")});
    trait->value = text_trim(slice_of(equals ? equals + 1 : ""));
    if (!trait->word.size || trait->word.bytes[0] == '/')
        return error_set(error, "not a trait such as *, hidden/supply, on=1 or oxygen=*");
    if (equals && text_is(trait->word, "area"))
        trait->kind = TRAIT_AREA;
    else if (equals)
        trait->kind = text_is(trait->value, "*") ? TRAIT_NUMBER : TRAIT_EDIT;
    else
        trait->kind = text_is(trait->word, "*") ? TRAIT_ALWAYS : TRAIT_SEGMENTS;
    if (trait->kind != TRAIT_NUMBER)
        return fields_from_json(&path_rule_fields, &trait->changes, json, content->names, NULL,
                                &trait->mask, error);
    Slice name;
    return json_to_slice(json, &name, error) &&
           (text_is(name, "kpa") || content_require(content, KIND_GAS, name, &trait->gas, error));
}

static bool read_traits(ImportTables *tables, const Content *content, const char *key,
                        const Json *json, Error *error) {
    VEC_PUSH(&tables->trait_groups, (TraitGroup){0});
    TraitGroup *group = &tables->trait_groups.items[tables->trait_groups.count - 1];
    Slice paths = slice_of(key);
    do {
        Slice path = text_take_word(&paths);
        if (!is_type_path(path))
            return error_set(error, "not a list of type paths such as /obj/structure/cable");
        VEC_PUSH(&group->paths, string_format("%.*s", SLICE_PRINT(path)));
    } while (text_trim(paths).size);
    if (!json_expect(json, json_type_object, error))
        return false;
    json_object_object_foreach (json, word, changes)
        if (!read_trait(group, content, word, changes, error))
            return error_prefix(error, "%.200s: ", word);
    return true;
}

static bool read_spare_conduits(ImportTables *tables, const Content *content, const Json *list,
                                Error *error) {
    bool ok = !list || json_expect(list, json_type_array, error);
    for (size_t i = 0; ok && list && i < json_object_array_length(list); i++) {
        Slice name;
        NameId conduit = 0;
        ok = json_to_slice(json_object_array_get_idx(list, i), &name, error) &&
             content_require(content, KIND_CONDUIT, name, &conduit, error);
        if (ok)
            VEC_PUSH(&tables->spare_conduits, conduit);
    }
    return ok || error_prefix(error, "spare_conduits: ");
}

static Key key_of_pixel(Pixel pixel) {
    // A pixel that cannot be seen keeps whatever colour it last had.
    uint32_t rgb = pixel.a ? (uint32_t)(pixel.r << 16 | pixel.g << 8 | pixel.b) : 0;
    return key_of(rgb << 8 | pixel.a);
}

static bool read_pixel(Slice text, Pixel *pixel, Error *error) {
    char digits[] = "000000ff";
    bool valid = (text.size == 7 || text.size == 9) && text.bytes[0] == '#';
    for (size_t i = 1; valid && i < text.size; i++) {
        digits[i - 1] = text.bytes[i];
        valid = isxdigit((unsigned char)text.bytes[i]);
    }
    unsigned long rgba = strtoul(digits, NULL, 16);
    *pixel =
        (Pixel){(uint8_t)(rgba >> 24), (uint8_t)(rgba >> 16), (uint8_t)(rgba >> 8), (uint8_t)rgba};
    return valid || error_set(error, "not a colour such as #ff8000, or #ff800080 with alpha");
}

static bool read_color(ImportTables *tables, const Content *content, const char *key,
                       const Json *json, Error *error) {
    Pixel pixel;
    ColorRule rule = {0};
    if (!read_pixel(text_trim(slice_of(key)), &pixel, error) ||
        !fields_from_json(&color_rule_fields, &rule, json, content->names, NULL, NULL, error))
        return false;
    VEC_PUSH(&tables->colors, rule);
    table_set_number(&tables->color_numbers, key_of_pixel(pixel), tables->colors.count);
    return true;
}

static bool read_access(ImportTables *tables, const Content *content, const char *key,
                        const Json *json, Error *error) {
    Slice name;
    NameId access = 0;
    if (!json_to_slice(json, &name, error) ||
        !content_require(content, KIND_ACCESS, text_trim(name), &access, error))
        return false;
    NameId written = names_add(&tables->accesses, text_trim(slice_of(key)));
    table_set_number(&tables->access_names, key_of(written), access);
    return true;
}

// One icon, a list of them, or null for none.
static bool read_icons(ImportTables *tables, const Content *content, const char *key,
                       const Json *json, Error *error) {
    (void)content;
    if (!is_type_path(slice_of(key)))
        return error_set(error, "not a type path such as /obj/structure/chair");
    NameId id = names_add(&tables->icon_paths, slice_of(key));
    if (id == tables->icons.count)
        VEC_PUSH(&tables->icons, (Strings){0});
    Strings *icons = &tables->icons.items[id];
    strings_free(icons);
    bool is_list = json_object_is_type(json, json_type_array);
    for (size_t i = 0; i < (is_list ? json_object_array_length(json) : json != NULL); i++) {
        Slice icon;
        if (!json_to_slice(is_list ? json_object_array_get_idx(json, i) : json, &icon, error))
            return false;
        VEC_PUSH(icons, string_format("%.*s", SLICE_PRINT(icon)));
    }
    return true;
}

typedef bool (*RuleReader)(ImportTables *, const Content *, const char *, const Json *, Error *);

static bool read_section(ImportTables *tables, const Content *content, const Json *table,
                         const char *name, RuleReader read_rule, Error *error) {
    const Json *section = json_get(table, name);
    if (!section)
        return true;
    if (!json_expect(section, json_type_object, error))
        return error_prefix(error, "%s: ", name);
    json_object_object_foreach (section, key, json)
        if (!read_rule(tables, content, key, json, error))
            return error_prefix(error, "%s: %.200s: ", name, key);
    return true;
}

bool tables_add(ImportTables *tables, const Content *content, const char *file, Slice text,
                Error *error) {
    static const char *const keys[] = {"paths",  "traits", "spare_conduits", "icons", "access",
                                       "colors", NULL};
    Json *table = json_parse(text, error);
    bool ok = table && json_only_keys(table, keys, error) &&
              read_section(tables, content, table, "paths", read_path, error) &&
              read_section(tables, content, table, "traits", read_traits, error) &&
              read_spare_conduits(tables, content, json_get(table, "spare_conduits"), error) &&
              read_section(tables, content, table, "icons", read_icons, error) &&
              read_section(tables, content, table, "access", read_access, error) &&
              read_section(tables, content, table, "colors", read_color, error);
    json_object_put(table);
    return ok || error_prefix(error, "%s: ", file);
}

bool tables_add_packs(ImportTables *tables, const Content *content, Error *error) {
    VEC_EACH (file, &content->files)
        if (pack_file_name(file, "import").size &&
            !tables_add(tables, content, file->origin, buffer_slice(&file->bytes), error))
            return false;
    return true;
}

void tables_free(ImportTables *tables) {
    VEC_EACH (group, &tables->trait_groups) {
        VEC_EACH (trait, &group->traits)
            free(trait->key);
        VEC_FREE(&group->traits);
        strings_free(&group->paths);
    }
    VEC_FREE(&tables->trait_groups);
    VEC_FREE(&tables->spare_conduits);
    names_free(&tables->paths);
    VEC_FREE(&tables->listings);
    table_free(&tables->color_numbers);
    VEC_FREE(&tables->colors);
    names_free(&tables->icon_paths);
    VEC_EACH (icons, &tables->icons)
        strings_free(icons);
    VEC_FREE(&tables->icons);
    names_free(&tables->accesses);
    table_free(&tables->access_names);
}

static const PathListing *find_listing(const ImportTables *tables, Slice key) {
    NameId id = 0;
    return names_find(&tables->paths, key, &id) ? &tables->listings.items[id] : NULL;
}

static const PathListing *find_variant(const ImportTables *tables, Slice path, const char *variable,
                                       Slice value) {
    char room[VARIANT_ROOM];
    return value.size ? find_listing(tables, spell_variant(room, path, variable, value)) : NULL;
}

PathMatch tables_match(const ImportTables *tables, Slice path, Slice name, Slice icon_state) {
    PathMatch match = {0};
    for (size_t size = path.size; size; size--) {
        Slice prefix = {path.bytes, size};
        const PathListing *listing =
            size == path.size || path.bytes[size] == '/' ? find_listing(tables, prefix) : NULL;
        if (listing && listing->has_variants) {
            const PathListing *variant = find_variant(tables, prefix, "name", name);
            variant = variant ? variant : find_variant(tables, prefix, "icon_state", icon_state);
            listing = variant ? variant : listing;
            match.may_vary = true;
        }
        if (listing && listing->state != PATH_UNLISTED) {
            match.rule = listing->state == PATH_MAPPED ? &listing->rule : NULL;
            match.prefix = size;
            break;
        }
    }
    return match;
}

const Strings *tables_icons(const ImportTables *tables, Slice path) {
    NameId id = 0;
    for (size_t size = path.size; size; size--)
        if ((size == path.size || path.bytes[size] == '/') &&
            names_find(&tables->icon_paths, (Slice){path.bytes, size}, &id))
            return &tables->icons.items[id];
    return NULL;
}

NameId tables_access(const ImportTables *tables, Slice written) {
    NameId id = 0;
    if (!names_find(&tables->accesses, written, &id))
        return 0;
    return (NameId)table_number(&tables->access_names, key_of(id));
}

const ColorRule *tables_color(const ImportTables *tables, Pixel pixel) {
    uint64_t number = table_number(&tables->color_numbers, key_of_pixel(pixel));
    return number ? &tables->colors.items[number - 1] : NULL;
}
