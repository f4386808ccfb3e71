// Hands each piece of art to the importer of its format, and writes the pack.
#include "import/art.h"

#include "base/os.h"
#include "import/formats.h"

typedef bool (*Importer)(const char *path, const char *stem, Draft *draft, Json *report,
                         Error *error);

void report_count(Json *report, const char *key, size_t more) {
    json_object_object_add(
        report, key, json_object_new_uint64(json_object_get_uint64(json_get(report, key)) + more));
}

Json *report_part(Json *report, const char *key, json_type type) {
    if (!json_get(report, key))
        json_object_object_add(report, key,
                               type == json_type_array ? json_object_new_array()
                                                       : json_object_new_object());
    return json_get(report, key);
}

void report_note(Json *report, char *sentence) {
    char *shown = text_printable(slice_of(sentence));
    json_object_array_add(report_part(report, "notes", json_type_array),
                          json_object_new_string(shown));
    free(shown);
    free(sentence);
}

Buffer *art_add_archetype(Draft *draft, const char *name, Json *report) {
    char *whole = string_format("imported/%s", name);
    json_object_array_add(report_part(report, "archetypes", json_type_array),
                          json_object_new_string(whole));
    free(whole);
    return draft_file(draft, DRAFT_KEEP, "entities/imported/%s.json", name);
}

void art_add_model(Draft *draft, const char *name, double scale, Json *report) {
    json_object_array_add(report_part(report, "models", json_type_array),
                          json_object_new_string(name));
    buffer_print(art_add_archetype(draft, name, report),
                 "{ \"components\": { \"model\": { \"model\": \"models/%s\", \"scale\": %g } } }\n",
                 name, scale);
}

static Importer importer_of(const char *path) {
    return gltf_is_named(path)            ? gltf_import
           : rsi_is_named(path)           ? rsi_import
           : text_ends_with(path, ".dmi") ? dmi_import
           : text_ends_with(path, ".vox") ? vox_import
                                          : NULL;
}

bool art_is_named(const char *path) {
    return importer_of(path);
}

static bool add_file(const char *path, Names *stems, Draft *draft, Json *report, Error *error) {
    Importer importer = importer_of(path);
    if (!importer)
        return error_set(error, "%s: it cannot be imported together with glTF, .dmi, .rsi or .vox",
                         path);
    return importer(path, draft_fresh_name(stems, draft_stem(path), "art"), draft, report, error);
}

bool import_art(const Strings *files, const char *pack, Json *report, Error *error) {
    Draft draft = {0};
    Names stems = {0};
    report = report ? json_object_get(report) : json_object_new_object();
    bool ok = (files->count || error_set(error, "no model or sprite was given")) &&
              (os_path_kind(pack) != PATH_FILE ||
               error_set(error, "%s is a file; art goes into a pack's folder", pack));
    VEC_EACH (path, files)
        ok = ok && add_file(*path, &stems, &draft, report, error);
    if (ok && stems.texts.items) {
        draft_name_pack(&draft, names_text(&stems, 0));
        ok = draft_write(&draft, pack, error);
    }
    json_object_put(report);
    names_free(&stems);
    draft_free(&draft);
    return ok;
}
