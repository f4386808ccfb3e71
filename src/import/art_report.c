// What the importers of art share. A server links these, but not the importers of models.
#include "import/art.h"

void report_count(Json *report, const char *key, size_t more) {
    json_add_count(report, key, json_object_get_uint64(json_get(report, key)) + more);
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
