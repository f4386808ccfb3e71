// The hash, the names that the manifests declare, and then each file: its path, its pack, and its
// bytes, or nothing if those are as before.
#include "content/bundle.h"

#include "content/loading.h"

static const NameKind declared[] = {KIND_ACCESS, KIND_MODIFIER};

static Key key_of_file(Slice path, Slice pack) {
    return (Key){names_key(path).low, names_key(pack).low};
}

static Table index_files(const Content *content) {
    Table files = {0};
    VEC_EACH (file, &content->files)
        table_set_pointer(&files, key_of_file(slice_of(file->path), slice_of(file->pack)), file);
    return files;
}

void bundle_put_head(const Content *now, Buffer *out) {
    put_unsigned(out, now->hash);
    put_slice(out, buffer_slice(&now->pack_names));
    for (size_t i = 0; i < COUNT_OF(declared); i++) {
        put_unsigned(out, names_count(&now->names[declared[i]]));
        VEC_EACH (name, &now->names[declared[i]].texts)
            put_slice(out, slice_of(*name));
    }
}

void bundle_put_file(Slice path, Slice pack, const Slice *bytes, Buffer *out) {
    put_slice(out, path);
    put_slice(out, pack);
    put_unsigned(out, !bytes);
    if (bytes)
        put_slice(out, *bytes);
}

void bundle_write(const Content *before, const Content *now, BundleKind kind, Buffer *out) {
    bundle_put_head(now, out);
    Table known = index_files(before);
    VEC_EACH (file, &now->files) {
        if (kind == BUNDLE_NO_SCRIPTS && pack_file_name(file, "scripts").size)
            continue;
        const PackFile *old =
            table_pointer(&known, key_of_file(slice_of(file->path), slice_of(file->pack)));
        bool same = old && old->bytes.count == file->bytes.count &&
                    (!file->bytes.count ||
                     memcmp(old->bytes.items, file->bytes.items, file->bytes.count) == 0);
        Slice bytes = buffer_slice(&file->bytes);
        bundle_put_file(slice_of(file->path), slice_of(file->pack), same ? NULL : &bytes, out);
    }
    table_free(&known);
}

// These names are never opened, but the rest of the loader expects a folder and an ending.
static bool is_pack_path(const char *path) {
    const char *slash = strchr(path, '/'), *dot = strrchr(path, '.');
    return slash && dot && dot > slash + 1;
}

static bool take_file(Content *content, const Table *known, Names *paths, Reader *reader) {
    Slice path = take_slice(reader), pack = take_slice(reader);
    const PackFile *old = table_pointer(known, key_of_file(path, pack));
    bool same = take_below(reader, 2);
    Slice bytes = !same ? take_slice(reader) : old ? buffer_slice(&old->bytes) : (Slice){0};
    VEC_PUSH(&content->files, (PackFile){.path = string_format("%.*s", SLICE_PRINT(path)),
                                         .pack = string_format("%.*s", SLICE_PRINT(pack)),
                                         .origin = string_format("%.*s/%.*s", SLICE_PRINT(pack),
                                                                 SLICE_PRINT(path))});
    PackFile *file = &content->files.items[content->files.count - 1];
    VEC_RESERVE(&file->bytes, bytes.size);
    buffer_append(&file->bytes, bytes.bytes, bytes.size);
    return !reader->failed && (old || !same) && is_pack_path(file->path) &&
           packs_file_number(paths, file) == content->files.count - 1;
}

Content *bundle_read(const Schema *schema, const Content *before, Slice bundle, Error *error) {
    Content *content = content_begin(schema);
    Reader reader = {.rest = bundle};
    uint64_t hash = take_unsigned(&reader);
    Slice packs = take_slice(&reader);
    buffer_print(&content->pack_names, "%.*s", SLICE_PRINT(packs));
    for (size_t i = 0; i < COUNT_OF(declared); i++)
        for (uint64_t left = take_unsigned(&reader); left && !reader.failed; left--)
            names_add(&content->names[declared[i]], take_slice(&reader));
    Table known = index_files(before);
    Names paths = {0};
    bool whole = true;
    while (whole && reader_has_more(&reader))
        whole = take_file(content, &known, &paths, &reader);
    table_free(&known);
    names_free(&paths);

    Strings mistakes = {0};
    whole &= !reader.failed;
    if (whole)
        content_define(content, &mistakes);
    bool ok = (whole && !mistakes.count && content->hash == hash) ||
              error_set(error, "the changed packs cannot be loaded: %s",
                        mistakes.count ? mistakes.items[0] : "they do not fit those that we have");
    strings_free(&mistakes);
    if (ok)
        return content;
    content_destroy(content);
    return NULL;
}
