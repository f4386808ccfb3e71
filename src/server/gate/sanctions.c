#include "server/gate/sanctions.h"

#include "base/os.h"
#include "server/gate/gate.h"

enum { FORMAT_VERSION = 1, FILE_LIMIT = 32 << 20 };

const char *const sanction_names[] = {"ban", "mute", NULL};
DEFINE_FIELDS(SanctionTerms, sanction_terms, SANCTION_TERMS_FIELDS, .rank = AUTHORITY_MODERATOR);

#define TARGET_FIELDS(X, S) \
    X(S, SLICE, key, "Or nothing", PLAIN) X(S, SLICE, address, "Or a range, or nothing", PLAIN)
ARGUMENTS(SanctionTarget, sanction_target, TARGET_FIELDS, .key = {"", 0}, .address = {"", 0});

static bool read_sanction(const Json *row, Sanction *sanction, Error *error) {
    *sanction = (Sanction){.terms = sanction_terms_defaults};
    SanctionTarget target = sanction_target_defaults;
    if (!fields_share_json(
            (const FieldTable *[]){&sanction_terms_fields, &sanction_target_fields, NULL},
            (void *[]){&sanction->terms, &target}, row, NULL, NULL, error))
        return false;
    Slice key = text_trim(target.key), address = text_trim(target.address);
    return (key.size || address.size || error_set(error, "it needs a key or an address")) &&
           (!key.size || gate_parse_key(key, &sanction->key, error)) &&
           (!address.size || ip_parse(address, &sanction->range, error));
}

static bool read_document(const Json *document, Sanctions *sanctions, Error *error) {
    const Json *rows = json_get(document, "sanctions");
    if (json_object_get_int64(json_get(document, "version")) > FORMAT_VERSION)
        return error_set(error, "it is from a newer version of Perigee");
    if (!json_only_keys(document, (const char *[]){"version", "sanctions", NULL}, error))
        return false;
    if (!json_expect(rows, json_type_array, error))
        return error_prefix(error, "sanctions: ");
    if (json_object_array_length(rows) > SANCTION_LIMIT)
        return error_set(error, "more than the limit of %d sanctions", SANCTION_LIMIT);
    for (size_t i = 0; i < json_object_array_length(rows); i++) {
        Sanction sanction;
        if (!read_sanction(json_object_array_get_idx(rows, i), &sanction, error))
            return error_prefix(error, "sanction %zu: ", i + 1);
        VEC_PUSH(sanctions, sanction);
    }
    return true;
}

bool sanctions_read(const char *path, Sanctions *sanctions, Error *error) {
    if (os_path_kind(path) == PATH_MISSING)
        return true;
    if (os_file_size(path) > FILE_LIMIT)
        return error_set(error, "%s: larger than the limit of %d MiB", path, FILE_LIMIT >> 20);
    Buffer text = {0};
    Json *document = NULL;
    bool ok =
        os_read_file(path, &text, error) && (((document = json_parse(buffer_slice(&text), error)) &&
                                              read_document(document, sanctions, error)) ||
                                             error_prefix(error, "%s: ", path));
    json_object_put(document);
    VEC_FREE(&text);
    return ok;
}

Json *sanction_to_json(const Sanction *sanction) {
    Json *row = fields_to_json(&sanction_terms_fields, &sanction->terms,
                               fields_all(&sanction_terms_fields), NULL);
    if (*sanction->key.digits)
        json_object_object_add(row, "key", json_object_new_string(sanction->key.digits));
    if (sanction->range.bits)
        json_object_object_add(row, "address",
                               json_object_new_string(ip_text(sanction->range).bytes));
    return row;
}

bool sanctions_write(const char *path, const Sanctions *sanctions, Error *error) {
    Buffer text = {0};
    buffer_print(&text, "{\"version\": %d, \"sanctions\": [", FORMAT_VERSION);
    VEC_EACH (sanction, sanctions) {
        Json *row = sanction_to_json(sanction);
        buffer_print(&text, "%s\n  %s", sanction == sanctions->items ? "" : ",", json_text(row));
        json_object_put(row);
    }
    buffer_print(&text, "\n]}\n");
    char *target = os_whole_path(path); // so that a link stays one
    bool ok = os_write_file(target, buffer_slice(&text), FILE_PRIVATE, error);
    free(target);
    VEC_FREE(&text);
    return ok;
}
