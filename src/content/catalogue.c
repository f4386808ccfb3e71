// The head of a bundle, and then each file: its path, its pack, its size and its digest.
#include "content/catalogue.h"

#include "content/bundle.h"

// What it costs to begin on a file, in bytes hashed.
enum { FILE_COST = 1024 };

static void list_file(Catalogue *catalogue, const PackFile *file) {
    Listed listed = {slice_of(file->path), slice_of(file->pack), file->bytes.count,
                     digester_finish(&catalogue->digester), file->bytes.items};
    put_slice(&catalogue->text, listed.path);
    put_slice(&catalogue->text, listed.pack);
    put_unsigned(&catalogue->text, listed.size);
    put_slice(&catalogue->text, digest_slice(&listed.digest));
    VEC_PUSH(&catalogue->files, listed);
    catalogue->total += listed.size;
}

bool catalogue_make(Catalogue *catalogue, const Content *content, size_t budget) {
    if (!catalogue->text.count) {
        Buffer head = {0};
        bundle_put_head(content, &head);
        put_slice(&catalogue->text, buffer_slice(&head));
        VEC_FREE(&head);
    }
    for (; catalogue->next < content->files.count; catalogue->next++) {
        const PackFile *file = &content->files.items[catalogue->next];
        if (pack_file_name(file, "scripts").size)
            continue;
        size_t part = MIN(file->bytes.count - catalogue->hashed, budget);
        if (part)
            digester_add(&catalogue->digester,
                         (Slice){file->bytes.items + catalogue->hashed, part});
        catalogue->hashed += part;
        budget -= MIN(budget, part + FILE_COST);
        if (catalogue->hashed < file->bytes.count)
            return false;
        list_file(catalogue, file);
        catalogue->hashed = 0;
    }
    if (!catalogue->whole)
        catalogue->digest = digest_of(buffer_slice(&catalogue->text));
    return catalogue->whole = true;
}

static bool take_listed(Catalogue *catalogue, Reader *reader, Error *error) {
    Listed listed = {.path = take_slice(reader)};
    listed.pack = take_slice(reader);
    uint64_t size = take_unsigned(reader);
    Slice digest = take_slice(reader), scripts = slice_of("scripts/");
    if (reader->failed || digest.size != sizeof listed.digest)
        return error_set(error, "the list of its packs' files is malformed");
    if (text_is((Slice){listed.path.bytes, MIN(listed.path.size, scripts.size)}, scripts.bytes))
        return error_set(error, "it offers a script, and a game takes only data");
    if (size > LISTED_SIZE_LIMIT)
        return error_set(error, "its file %.*s is larger than the limit of %d MiB",
                         SLICE_PRINT(listed.path), LISTED_SIZE_LIMIT >> 20);
    listed.size = size;
    memcpy(&listed.digest, digest.bytes, digest.size);
    VEC_PUSH(&catalogue->files, listed);
    catalogue->total += size;
    if (catalogue->files.count > CATALOGUE_FILE_LIMIT)
        return error_set(error, "its packs have more than the limit of %d files",
                         CATALOGUE_FILE_LIMIT);
    return catalogue->total <= LISTED_TOTAL_LIMIT ||
           error_set(error, "its packs are larger than the limit of %d MiB",
                     LISTED_TOTAL_LIMIT >> 20);
}

bool catalogue_read(Catalogue *catalogue, Slice text, Error *error) {
    buffer_append(&catalogue->text, text.bytes, text.size);
    catalogue->digest = digest_of(text);
    Reader reader = {.rest = buffer_slice(&catalogue->text)};
    take_slice(&reader);
    do {
        if (!take_listed(catalogue, &reader, error))
            return false;
    } while (reader_has_more(&reader));
    return catalogue->whole = true;
}

void catalogue_free(Catalogue *catalogue) {
    if (catalogue->digester.state)
        digester_finish(&catalogue->digester);
    VEC_FREE(&catalogue->text);
    VEC_FREE(&catalogue->files);
    *catalogue = (Catalogue){0};
}

Content *catalogue_load(const Catalogue *catalogue, const Schema *schema, const Content *own,
                        Error *error) {
    Buffer bundle = {0};
    Slice head = take_slice(&(Reader){.rest = buffer_slice(&catalogue->text)});
    VEC_RESERVE(&bundle, catalogue->text.count + catalogue->total);
    buffer_append(&bundle, head.bytes, head.size);
    VEC_EACH (file, &catalogue->files)
        bundle_put_file(file->path, file->pack, &(Slice){file->bytes, file->size}, &bundle);
    Content *content = bundle_read(schema, own, buffer_slice(&bundle), error);
    VEC_FREE(&bundle);
    return content;
}
