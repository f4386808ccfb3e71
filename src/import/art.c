// Hands each piece of art to the importer of its format, and writes the pack.
#include "import/art.h"

#include "base/os.h"

static const Format *const formats[] = {ART_FORMATS(FORMAT_ADDRESS) NULL};

ImportKind import_kind(const char *path) {
    const Format *format = format_of_map(path);
    if (format)
        return format->read_art ? IMPORT_BOTH : IMPORT_MAP;
    if (format_among(formats, path))
        return IMPORT_ART;
    return text_ends_with(path, ".pmap") || text_ends_with(path, ".dmm") ||
                   text_ends_with(path, ".png") || os_path_kind(path) == PATH_FOLDER
               ? IMPORT_MAP
               : IMPORT_NEITHER;
}

static bool add_file(const char *path, Names *stems, Draft *draft, Json *report, Error *error) {
    const Format *format = format_among(formats, path);
    if (!format)
        return error_set(error, "%s: it cannot be imported together with models or sprites", path);
    return format->read_art(path, draft_fresh_name(stems, draft_stem(path), "art"), draft, report,
                            error);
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
