// Makes the objects of a Tiled map into entities, and their properties into fields.
#include "import/tiled_steps.h"

enum { PROPERTY_LIMIT = 32 };
// As many texts as a component holds.
enum { PART_PROPERTIES = RECORD_SIZE_LIMIT / sizeof(Text) };

// Takes over `value`, and keeps it if the field can hold it.
static bool try_override(const Import *import, Placement *placement, const char *component,
                         const char *field, Json *value) {
    Json *trial = json_object_new_object();
    json_object_object_add(report_part(trial, component, json_type_object), field, value);
    Patch patch = {0};
    Error ignored;
    bool ok = patch_read(&patch, trial, &import->content->schema, import->content->names, &ignored);
    if (ok) {
        placement->overrides =
            placement->overrides ? placement->overrides : json_object_new_object();
        json_object_object_add(report_part(placement->overrides, component, json_type_object),
                               field, json_object_get(value));
    }
    patch_free(&patch);
    json_object_put(trial);
    return ok;
}

// XML has only text, and neither notation has lists, so text is read as JSON first.
static bool try_text(const Import *import, Placement *placement, const char *component,
                     const char *field, const char *text) {
    Json *value = json_tokener_parse(text);
    return (value && try_override(import, placement, component, field, value)) ||
           try_override(import, placement, component, field, json_object_new_string(text));
}

// A property is COMPONENT.FIELD, or a field that its archetype has, or else one of the map's own.
static bool apply_property(Import *import, Placement *placement, const char *name,
                           const char *text) {
    const char *dot = strchr(name, '.');
    char *component = string_format("%.*s", dot ? (int)(dot - name) : 0, name);
    bool done = dot && try_text(import, placement, component, dot + 1, text);
    free(component);
    VEC_EACH (part, &import->content->archetypes[placement->archetype].components) {
        const FieldTable *table = import->content->schema.components[part->component];
        done = done || (fields_find(table, slice_of(name)) &&
                        try_text(import, placement, table->name, name, text));
    }
    if (done)
        return true;
    Names own = {0};
    const char *field = draft_fresh_name(&own, slice_of(name), "unnamed");
    if (names_count(&import->properties) < PROPERTY_LIMIT)
        names_add(&import->properties, slice_of(field));
    for (int part = 1; !done && part <= PROPERTY_LIMIT / PART_PROPERTIES; part++) {
        component = string_format("tiled_%s_%d", import->stem, part);
        done = try_override(import, placement, component, field, json_object_new_string(text));
        free(component);
    }
    names_free(&own);
    return done;
}

// A class that names no archetype gets one, which looks like the object's tile if it has one.
static bool choose_archetype(Import *import, const char *class, uint32_t id, NameId *archetype,
                             Error *error) {
    const Names *known = &import->content->names[KIND_ARCHETYPE];
    if (*class && names_find(known, slice_of(class), archetype))
        return true;
    char *tile = id & ID_MASK ? tiled_name_tile(import, id, error) : string_copy("");
    if (!tile)
        return false;
    Names own = {0};
    const char *title = draft_fresh_name(&own, slice_of(class), "object");
    char *name = string_format("imported/%s/%s", *tile ? tile : import->stem, title);
    if (import->pack) {
        Buffer *out = draft_file(import->pack, DRAFT_KEEP, "entities/%s.json", name);
        buffer_print(out, "{ \"title\": \"%s\", \"components\": { ", title);
        if (*tile)
            buffer_print(out, "\"look\": { \"sprite\": \"sprites/%s\" } ", tile);
        buffer_print(out, "} }\n");
    }
    bool ok = import->pack ||
              content_require(import->content, KIND_ARCHETYPE, slice_of(name), archetype, error);
    names_free(&own);
    free(name);
    free(tile);
    return ok;
}

static const Json *owner_of(const Json *object, const Json *template, const char *key) {
    return *tiled_text(object, key) ? object : template;
}

// A template numbers its tile by its own tileset, which the map has under another first number.
static uint32_t template_tile(Import *import, const File file, const Json *template) {
    const Json *own = json_object_object_get(file.json, "tileset");
    own = own ? own : tiled_item(file.json, "tilesets", 0);
    uint32_t id = (uint32_t)(int64_t)tiled_number(template, "gid");
    const File *source =
        id ? tiled_open_file(import, file.path, tiled_text(own, "source"), false, &(Error){""})
           : NULL;
    VEC_EACH (set, &import->tilesets)
        if (source && set->json == source->json)
            return id - (uint32_t)tiled_whole(own, "firstgid") + set->first;
    return 0;
}

bool tiled_read_object(Import *import, const Json *object, Frame frame, Error *error) {
    const Json *template = NULL, *property;
    uint32_t id = (uint32_t)(int64_t)tiled_number(object, "gid");
    if (*tiled_text(object, "template")) {
        const File *file =
            tiled_open_file(import, import->path, tiled_text(object, "template"), false, error);
        if (!file)
            return false;
        template = json_object_object_get(file->json, "object");
        template = template ? template : tiled_item(file->json, "objects", 0);
        id = id ? id : template_tile(import, *file, template);
    }
    const char *class = tiled_text(owner_of(object, template, "type"), "type");
    class = *class ? class : tiled_text(owner_of(object, template, "class"), "class");
    Placement placement = {
        .yaw = fmod(tiled_number(owner_of(object, template, "rotation"), "rotation"), 360)};
    if (!choose_archetype(import, class, id, &placement.archetype, error))
        return false;
    // It turns about its corner, which for a tile is the bottom one.
    double across = tiled_number(owner_of(object, template, "width"), "width") / 2,
           down = tiled_number(owner_of(object, template, "height"), "height") / (id ? -2 : 2);
    Vec3 middle = vec3_add(vec3_scale(yaw_direction(placement.yaw + 90), across),
                           vec3_scale(yaw_direction(placement.yaw), -down));
    placement.cell = int3(tiled_to_cell(frame.x + (tiled_number(object, "x") + middle.x) /
                                                      tiled_whole(import->root, "tilewidth")),
                          MAX(import->height, 1),
                          tiled_to_cell(frame.z + (tiled_number(object, "y") + middle.z) /
                                                      tiled_whole(import->root, "tileheight")));
    const char *name = tiled_text(owner_of(object, template, "name"), "name");
    import->unused +=
        *name && !try_override(import, &placement, "label", "name", json_object_new_string(name));
    for (int own = 0; own < 2; own++)
        for (size_t i = 0; (property = tiled_item(own ? object : template, "properties", i)); i++)
            import->unused += !apply_property(import, &placement, tiled_text(property, "name"),
                                              tiled_text(property, "value"));
    VEC_PUSH(&import->placements, placement);
    return tiled_reach(import, placement.cell, error);
}

void tiled_place_objects(Import *import, Map *map, Int3 origin) {
    VEC_EACH (placement, &import->placements) {
        Int3 *cell = &placement->cell;
        *cell = int3_sub(*cell, origin);
        while (cell->y > 1 && !grid_get(map->grid, PLANE_BLOCK, int3_step(*cell, FACE_BOTTOM)))
            cell->y--;
        while (grid_get(map->grid, PLANE_BLOCK, *cell))
            cell->y++;
        VEC_PUSH(&map->placements, *placement);
    }
    import->placements.count = 0;
}

void tiled_draft_properties(const Import *import) {
    uint32_t count = names_count(&import->properties);
    for (uint32_t first = 0; first < count; first += PART_PROPERTIES) {
        Buffer *out = draft_file(import->pack, DRAFT_REPLACE, "components/tiled_%s_%u.json",
                                 import->stem, first / PART_PROPERTIES + 1);
        for (uint32_t i = first; i < MIN(count, first + PART_PROPERTIES); i++)
            buffer_print(out,
                         "%s\n  \"%s\": { \"type\": \"text\", \"doc\": \"A property from Tiled\" }",
                         out->count ? "," : "{", names_text(&import->properties, i));
        buffer_print(out, "\n}\n");
    }
}
