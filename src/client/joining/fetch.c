#include "client/joining/fetch.h"

#include "content/catalogue.h"
#include "rules/rules.h"

// What is known of one offer. A reload brings another.
typedef struct {
    Text version;
    Listed list;           // the catalogue, as a file
    Catalogue catalogue;   // once that has come
    Table held;            // by digest, each file that there are bytes of or that is wanted
    Strings bytes;         // of those that are not the visitor's own
    VEC(Listed *) wanted;  // in the order that they come
    size_t arrived, asked; // how many of those
    Buffer arriving;
    Content *content;
} Offered;

struct Fetch {
    Link *link;
    Visitor visitor;
    Catalogue own;
    Offered offered;
    FetchProgress progress;
};

static void say_hello(const Fetch *fetch, uint64_t content) {
    const Visitor *visitor = &fetch->visitor;
    link_put(fetch->link,
             &(Message){MESSAGE_HELLO, .hello = {.protocol = PROTOCOL_VERSION,
                                                 .content = content,
                                                 .name = slice_of(visitor->name),
                                                 .password = slice_of(visitor->password.bytes)}});
    link_flush(fetch->link);
}

Fetch *fetch_begin(Link *link, const Visitor *visitor) {
    Fetch *fetch = NEW(Fetch);
    *fetch = (Fetch){.link = link, .visitor = *visitor};
    say_hello(fetch, 0);
    return fetch;
}

// Returns its content, which is all that is left of it.
static Content *offered_end(Offered *offered) {
    Content *content = offered->content;
    catalogue_free(&offered->catalogue);
    table_free(&offered->held);
    strings_free(&offered->bytes);
    VEC_FREE(&offered->wanted);
    VEC_FREE(&offered->arriving);
    *offered = (Offered){0};
    return content;
}

Content *fetch_end(Fetch *fetch) {
    if (!fetch)
        return NULL;
    Content *content = offered_end(&fetch->offered);
    catalogue_free(&fetch->own);
    free(fetch);
    return content;
}

FetchProgress fetch_progress(const Fetch *fetch) {
    return fetch->progress;
}

const Content *fetch_content(const Fetch *fetch) {
    return fetch->offered.content ? fetch->offered.content : fetch->visitor.content;
}

// For the next batch; or, once all have come, for nothing.
static void ask(Fetch *fetch) {
    Offered *offered = &fetch->offered;
    Buffer numbers = {0};
    for (size_t end = MIN(offered->asked + WANT_LIMIT, offered->wanted.count); offered->asked < end;
         offered->asked++) {
        const Listed *file = offered->wanted.items[offered->asked];
        put_unsigned(&numbers, file == &offered->list
                                   ? 0
                                   : (uint64_t)(file - offered->catalogue.files.items) + 1);
    }
    link_put(fetch->link, &(Message){MESSAGE_WANT, .want = {digest_slice(&offered->list.digest),
                                                            buffer_slice(&numbers)}});
    link_flush(fetch->link);
    VEC_FREE(&numbers);
}

static bool knock(Fetch *fetch) {
    ask(fetch);
    say_hello(fetch, fetch_content(fetch)->hash);
    return true;
}

// Finds it in the cache, or else wants it.
static void seek(Fetch *fetch, Listed *file) {
    Offered *offered = &fetch->offered;
    if (!file->size || table_find(&offered->held, digest_key(&file->digest)))
        return;
    table_set_pointer(&offered->held, digest_key(&file->digest), file);
    char *bytes = pack_cache_find(&fetch->visitor.cache, file->digest, file->size);
    file->bytes = bytes;
    if (bytes)
        VEC_PUSH(&offered->bytes, bytes);
    else
        VEC_PUSH(&offered->wanted, file);
}

// Returns whether anything is lacking, having then asked for it.
static bool begin_download(Fetch *fetch) {
    const Offered *offered = &fetch->offered;
    size_t count = offered->wanted.count - offered->arrived, total = 0;
    if (!count)
        return false;
    for (size_t i = offered->arrived; i < offered->wanted.count; i++)
        total += offered->wanted.items[i]->size;
    fetch->progress.total += total;
    ask(fetch);
    pack_cache_make_room(&fetch->visitor.cache, count, total);
    return true;
}

static bool load(Fetch *fetch, Error *error) {
    Offered *offered = &fetch->offered;
    VEC_EACH (file, &offered->catalogue.files) {
        const Listed *held = table_pointer(&offered->held, digest_key(&file->digest));
        if (file->size && held->size != file->size)
            return error_set(error, "it gives %.*s the wrong size", SLICE_PRINT(file->path));
        file->bytes = file->size ? held->bytes : "";
    }
    Schema schema = rulebook_schema(game_rules);
    offered->content = catalogue_load(&offered->catalogue, &schema, fetch->visitor.content, error);
    if (offered->content)
        return knock(fetch);
    Error cause = *error;
    return error_set(error, "%s (the server runs Perigee %s, and this is " PERIGEE_VERSION ")",
                     cause.message, offered->version.bytes);
}

// Once all that was wanted has come.
static bool go_on(Fetch *fetch, Error *error) {
    Offered *offered = &fetch->offered;
    if (offered->catalogue.whole)
        return load(fetch, error);
    if (!catalogue_read(&offered->catalogue, (Slice){offered->list.bytes, offered->list.size},
                        error))
        return false;
    VEC_EACH (file, &fetch->own.files)
        table_set_pointer(&offered->held, digest_key(&file->digest), file);
    VEC_EACH (file, &offered->catalogue.files)
        seek(fetch, file);
    return begin_download(fetch) || load(fetch, error);
}

static bool take_offer(Fetch *fetch, const PackOffer *offer, Error *error) {
    Offered *offered = &fetch->offered;
    const Visitor *visitor = &fetch->visitor;
    content_destroy(offered_end(offered));
    fetch->progress.total = fetch->progress.done;
    if (offer->catalogue.size != sizeof(Digest) || !offer->size ||
        !text_set(&offered->version, offer->version, error))
        return error_set(error, "its offer is malformed");
    memcpy(&offered->list.digest, offer->catalogue.bytes, sizeof(Digest));
    if (visitor->keeps_content && offer->content == visitor->content->hash)
        return knock(fetch);
    catalogue_make(&fetch->own, visitor->content, SIZE_MAX);
    if (digest_is(&fetch->own.digest, offer->catalogue))
        return knock(fetch);
    if (offer->size > CATALOGUE_SIZE_LIMIT)
        return error_set(error, "the list of its packs' files is larger than the limit of %d MiB",
                         CATALOGUE_SIZE_LIMIT >> 20);
    offered->list.size = offer->size;
    seek(fetch, &offered->list);
    return begin_download(fetch) || go_on(fetch, error);
}

static bool take_part(Fetch *fetch, Slice part, Error *error) {
    Offered *offered = &fetch->offered;
    Listed *file =
        offered->arrived < offered->asked ? offered->wanted.items[offered->arrived] : NULL;
    if (!file || !part.size || part.size > file->size - offered->arriving.count)
        return error_set(error, "it sends what was not asked for");
    buffer_append(&offered->arriving, part.bytes, part.size);
    fetch->progress.done += part.size;
    if (offered->arriving.count < file->size)
        return true;
    Slice bytes = buffer_slice(&offered->arriving);
    Digest digest = digest_of(bytes);
    if (!digest_is(&file->digest, digest_slice(&digest)))
        return error_set(error, "it sends a file that is not the one that it offered");
    pack_cache_keep(&fetch->visitor.cache, digest, bytes);
    VEC_PUSH(&offered->bytes, memory_copy(bytes.bytes, bytes.size));
    file->bytes = offered->bytes.items[offered->bytes.count - 1];
    offered->arriving.count = 0;
    if (++offered->arrived == offered->wanted.count)
        return go_on(fetch, error);
    if (offered->arrived == offered->asked)
        ask(fetch);
    return true;
}

bool fetch_take(Fetch *fetch, const Message *message, Error *error) {
    return (message->kind == MESSAGE_OFFER ? take_offer(fetch, &message->offer, error)
                                           : take_part(fetch, message->words.text, error)) ||
           error_prefix(error, "cannot use the server's packs: ");
}
