#include "fuzz/small_pack.h"

#include "content/loading.h"
#include "rules/rules.h"
#include "support/support.h"

enum { ENOUGH_BYTES = 3000 };

static Slice take_until(Slice *text, char end) {
    const char *found = text->size ? memchr(text->bytes, end, text->size) : NULL;
    Slice part = {text->bytes, found ? (size_t)(found - text->bytes) : text->size};
    *text = found ? (Slice){found + 1, text->size - part.size - 1} : (Slice){0};
    return part;
}

Content *small_pack_load(Slice text, Strings *mistakes) {
    Schema schema = rulebook_schema(game_rules);
    Content *content = content_begin(&schema);
    Names paths = {0};
    while (text.size) {
        Slice bytes = take_until(&text, '\f'), name = take_until(&bytes, '\n');
        char *path = string_format("%.*s", SLICE_PRINT(name));
        const char *slash = strchr(path, '/'), *dot = strrchr(path, '.');
        if (!slash || !dot || dot <= slash + 1 ||
            names_add(&paths, slice_of(path)) != content->files.count) {
            free(path);
            continue;
        }
        PackFile file = {path, string_copy("small"), string_copy(path), {0}};
        VEC_RESERVE(&file.bytes, bytes.size);
        buffer_append(&file.bytes, bytes.bytes, bytes.size);
        VEC_PUSH(&content->files, file);
    }
    names_free(&paths);
    content_define(content, mistakes);
    return content;
}

// A definition goes by its path inside its folder, and an asset by the whole of it.
static const PackFile *file_named(Slice name) {
    VEC_EACH (file, &test_content()->files) {
        const char *start =
            text_ends_with(file->path, ".json") ? strchr(file->path, '/') + 1 : file->path;
        if (strncmp(start, name.bytes, name.size) == 0 && start[name.size] == '.')
            return file;
    }
    return NULL;
}

void small_pack_around(const PackFile *file, Buffer *text) {
    char *heading = string_format("\f%s\n", file->path);
    bool is_new = !text->count || !strstr(text->items, heading);
    Slice rest = text_ends_with(file->path, ".json") ? buffer_slice(&file->bytes) : (Slice){0};
    if (is_new)
        buffer_print(text, "%s%.*s", heading, SLICE_PRINT(rest));
    free(heading);
    while (is_new && rest.size && text->count < ENOUGH_BYTES) {
        take_until(&rest, '"');
        Slice name = take_until(&rest, '"');
        bool is_key = rest.size && rest.bytes[0] == ':';
        const PackFile *named = name.size && !is_key ? file_named(name) : NULL;
        if (named)
            small_pack_around(named, text);
    }
}
