#include "import/draft.h"

#include "base/os.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

enum { NAME_LIMIT = 80, PATH_LIMIT = 512, TRIED_COPIES = 100 };

Buffer *draft_file(Draft *draft, DraftClash clash, const char *format, ...) {
    char path[PATH_LIMIT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path, sizeof path, format, arguments);
    va_end(arguments);
    NameId id = names_add(&draft->paths, slice_of(path));
    if (id == draft->files.count)
        VEC_PUSH(&draft->files, (DraftFile){.clash = clash});
    draft->files.items[id].bytes.count = 0;
    return &draft->files.items[id].bytes;
}

// In the name of a sprite's file, a last _N counts frames, so a name that ends so needs another.
void draft_sprite(Draft *draft, const char *name, const Image *image) {
    const char *last = strrchr(name, '_');
    bool numbered = last && !last[1 + strspn(last + 1, "0123456789")];
    image_encode(image, draft_file(draft, DRAFT_REPLACE, "%s%s.png", name, numbered ? "_0" : ""));
}

void draft_name_pack(Draft *draft, const char *stem) {
    buffer_print(draft_file(draft, DRAFT_KEEP, "pack.json"), "{ \"name\": \"imported_%s\" }\n",
                 stem);
}

// `made` gets the folders above `path` that were missing, from the top down.
static bool make_room_for(char *path, Strings *made, Error *error) {
    bool ok = true;
    for (char *slash = strchr(path + 1, '/'); ok && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        PathKind kind = os_path_kind(path);
        if (kind == PATH_FILE)
            ok = error_set(error, "%s is a file, where a pack's folder must go", path);
        else if (kind == PATH_MISSING && (ok = os_make_folder(path, error)))
            VEC_PUSH(made, string_copy(path));
        *slash = '/';
    }
    return ok;
}

// Every file is first written under another name, so that a full disk spoils none.
bool draft_write(const Draft *draft, const char *folder, Error *error) {
    Strings made = {0}, staged = {0}, paths = {0};
    bool ok = *folder || error_set(error, "the pack's folder needs a name");
    for (NameId id = 0; ok && id < draft->files.count; id++) {
        const DraftFile *file = &draft->files.items[id];
        char *path = string_format("%s/%s", folder, names_text(&draft->paths, id));
        PathKind kind = os_path_kind(path);
        if (kind == PATH_FILE && file->clash == DRAFT_KEEP) {
            free(path);
            continue;
        }
        VEC_PUSH(&paths, path);
        VEC_PUSH(&staged, string_format("%s.importing", path));
        ok = (kind != PATH_FOLDER ||
              error_set(error, "%s is a folder, where a file must go", path)) &&
             make_room_for(path, &made, error) &&
             os_write_file(staged.items[staged.count - 1], buffer_slice(&file->bytes), FILE_SHARED,
                           error);
    }
    for (size_t i = 0; i < staged.count; i++) {
        ok = ok && (rename(staged.items[i], paths.items[i]) == 0 ||
                    error_set(error, "%s: %s", paths.items[i], strerror(errno)));
        if (!ok)
            remove(staged.items[i]);
    }
    for (size_t i = made.count; !ok && i--;)
        remove(made.items[i]);
    strings_free(&made);
    strings_free(&staged);
    strings_free(&paths);
    return ok;
}

void draft_erase(const Draft *draft, const char *folder) {
    VEC_EACH (name, &draft->paths.texts) {
        char *path = string_format("%s/%s", folder, *name);
        while (remove(path) == 0 && strlen(path) > strlen(folder))
            *strrchr(path, '/') = '\0';
        free(path);
    }
}

void draft_free(Draft *draft) {
    VEC_EACH (file, &draft->files)
        VEC_FREE(&file->bytes);
    VEC_FREE(&draft->files);
    names_free(&draft->paths);
}

const char *draft_fresh_name(Names *taken, Slice wanted, const char *fallback) {
    Buffer name = {0};
    for (size_t i = 0; i < MIN(wanted.size, NAME_LIMIT); i++) {
        unsigned char letter = (unsigned char)wanted.bytes[i];
        if (isalnum(letter) || (name.count && name.items[name.count - 1] != '_'))
            VEC_PUSH(&name, (char)(isalnum(letter) ? tolower(letter) : '_'));
    }
    name.count -= name.count && name.items[name.count - 1] == '_';
    if (!name.count)
        buffer_print(&name, "%s", fallback);
    size_t stem = name.count;
    for (uint32_t copy = 2; names_find(taken, buffer_slice(&name), &(NameId){0}); copy++) {
        // Thousands of one name must not each try all the numbers before.
        copy = copy == TRIED_COPIES ? MAX(copy, names_count(taken)) : copy;
        name.count = stem;
        buffer_print(&name, "_%u", copy);
    }
    NameId id = names_add(taken, buffer_slice(&name));
    VEC_FREE(&name);
    return names_text(taken, id);
}

Slice draft_stem(const char *path) {
    const char *end = path + strlen(path), *dot = NULL;
    while (end > path && end[-1] == '/')
        end--;
    const char *name = end;
    for (; name > path && name[-1] != '/'; name--)
        dot = !dot && name[-1] == '.' ? name - 1 : dot;
    return (Slice){name, (size_t)((dot ? dot : end) - name)};
}
