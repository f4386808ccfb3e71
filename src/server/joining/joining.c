// A client that asks is offered the catalogue, asks for what it lacks of it a batch at a time, says
// that it wants nothing more, and says hello again. Files are sent straight from the content.
#include "server/joining/joining.h"

#include "content/catalogue.h"

enum {
    HASHED_PER_TICK = 1 << 20,
    SENT_PER_TICK = 1 << 20, // to all clients together
    QUEUE_LIMIT = 128 << 10, // for each
    PIECE = 32 << 10,        // so that no link's buffers grow larger than play makes them
    // A client has packs to read from its disk and to load, and says nothing meanwhile.
    IDLE_TICKS = 2 * SILENCE_SECONDS * TICKS_PER_SECOND,
};

typedef struct {
    bool offered, has_all;
    VEC(uint32_t) wanted;
    size_t next, sent; // which of those is being sent, and how much of it has been
    size_t asked;      // bytes in all
    size_t backlog;    // as of the last tick
    uint32_t idle;     // ticks
    uint32_t seen;     // the last tick at which its peer was there
} Download;

typedef struct Joining Joining;

typedef struct {
    Observer observer;
    Joining *joining;
} ReloadWatch;

struct Joining {
    Service service;
    ReloadWatch watch;
    const Content *content; // of the catalogue
    Catalogue catalogue;    // made when it is first asked for
    Table downloads;        // by the address of their peers
    size_t turn;            // of the peer that is served first
};

static Key key_of_peer(const Peer *peer) {
    return key_of((uintptr_t)peer);
}

static void forget(Joining *joining, Key key) {
    Download *download = table_pointer(&joining->downloads, key);
    if (!download)
        return;
    table_remove(&joining->downloads, key);
    VEC_FREE(&download->wanted);
    free(download);
}

static void on_reload(Observer *self, const Content *before) {
    (void)before;
    Joining *joining = ((ReloadWatch *)self)->joining;
    const Content *content = server_setup(joining->service.server)->sim->content;
    if (content == joining->content)
        return;
    joining->content = content;
    catalogue_free(&joining->catalogue);
    TABLE_EACH (entry, &joining->downloads) {
        Download *download = entry->pointer;
        VEC_FREE(&download->wanted);
        *download = (Download){0};
    }
}

static void start(Service *self) {
    Joining *joining = (Joining *)self;
    Sim *sim = server_setup(self->server)->sim;
    joining->content = sim->content;
    joining->watch = (ReloadWatch){{.reload = on_reload}, joining};
    sim_observe(sim, &joining->watch.observer);
}

// Those whose peers have joined or gone; or, with 0, all.
static void forget_unseen(Joining *joining, uint32_t ticks) {
    VEC(Key) gone = {0};
    TABLE_EACH (entry, &joining->downloads)
        if (!ticks || ((Download *)entry->pointer)->seen != ticks)
            VEC_PUSH(&gone, entry->key);
    VEC_EACH (key, &gone)
        forget(joining, *key);
    VEC_FREE(&gone);
}

static void stop(Service *self) {
    Joining *joining = (Joining *)self;
    sim_unobserve(server_setup(self->server)->sim, &joining->watch.observer);
    forget_unseen(joining, 0);
    table_free(&joining->downloads);
    catalogue_free(&joining->catalogue);
}

// 0 is the catalogue itself.
static Slice file_numbered(const Catalogue *catalogue, uint32_t number) {
    const Listed *file = number ? &catalogue->files.items[number - 1] : NULL;
    return file ? (Slice){file->bytes, file->size} : buffer_slice(&catalogue->text);
}

static bool hear_want(const Catalogue *catalogue, Download *download, const Want *want,
                      Error *error) {
    // It has yet to hear of a reload.
    if (!download->offered || !digest_is(&catalogue->digest, want->catalogue))
        return true;
    if (download->has_all || download->next < download->wanted.count)
        return error_set(error, "it asks for files out of turn");
    download->wanted.count = download->next = 0;
    download->has_all = !want->files.size;
    for (Reader reader = {.rest = want->files}; reader_has_more(&reader);) {
        uint32_t number = take_below(&reader, catalogue->files.count + 1);
        size_t size = file_numbered(catalogue, number).size;
        if (reader.failed || !size || download->wanted.count == WANT_LIMIT)
            return error_set(error, "it asks for files that were not offered");
        VEC_PUSH(&download->wanted, number);
        download->asked += size;
    }
    return download->asked <= catalogue->text.count + catalogue->total ||
           error_set(error, "it asks for more than the packs hold");
}

static Verdict hear_hello(Joining *joining, const Peer *peer, const Hello *hello, Error *error) {
    const Download *download = table_pointer(&joining->downloads, key_of_peer(peer));
    if (!hello->content && !download) {
        table_set_pointer(&joining->downloads, key_of_peer(peer), NEW(Download));
        return VERDICT_ANSWERED;
    }
    // The packs have been reloaded since, and another offer is on its way.
    if (hello->content && download && !download->has_all)
        return VERDICT_ANSWERED;
    if (hello->content == joining->content->hash)
        return VERDICT_PASSED;
    error_write(error, "the server has other packs, or other versions of them (%s)",
                joining->content->pack_names.items);
    return VERDICT_REFUSED;
}

static Verdict hear_stranger(Service *self, Peer *peer, const Message *message, Error *error) {
    Joining *joining = (Joining *)self;
    if (!peer->greeted) // whoever last had its address is gone
        forget(joining, key_of_peer(peer));
    if (message->kind == MESSAGE_HELLO)
        return hear_hello(joining, peer, &message->hello, error);
    Download *download = table_pointer(&joining->downloads, key_of_peer(peer));
    if (message->kind != MESSAGE_WANT || !download)
        return VERDICT_PASSED;
    return hear_want(&joining->catalogue, download, &message->want, error) ? VERDICT_ANSWERED
                                                                           : VERDICT_REFUSED;
}

static void offer(const Joining *joining, Link *link) {
    const Catalogue *catalogue = &joining->catalogue;
    link_put(link,
             &(Message){MESSAGE_OFFER, .offer = {.version = slice_of(PERIGEE_VERSION),
                                                 .content = joining->content->hash,
                                                 .catalogue = digest_slice(&catalogue->digest),
                                                 .size = catalogue->text.count}});
}

// Returns how much that was.
static size_t send_piece(const Catalogue *catalogue, Download *download, Link *link) {
    size_t total = 0;
    while (total < PIECE && download->next < download->wanted.count) {
        Slice file = file_numbered(catalogue, download->wanted.items[download->next]);
        Slice part = {file.bytes + download->sent, MIN(file.size - download->sent, PIECE - total)};
        link_put(link, &(Message){MESSAGE_FILES, .words = {part}});
        total += part.size;
        download->sent = (download->sent + part.size) % file.size;
        download->next += !download->sent;
    }
    link_flush(link);
    return total;
}

// A client is idle while it is neither taking what it was sent nor waiting for its turn.
static void serve(Joining *joining, Peer *peer, Download *download, size_t *sent) {
    size_t backlog = link_backlog(peer->link);
    bool waits =
        !download->offered || (download->next < download->wanted.count && backlog < QUEUE_LIMIT);
    download->idle = waits || backlog < download->backlog ? 0 : download->idle + 1;
    if (!download->offered && joining->catalogue.whole) {
        offer(joining, peer->link);
        download->offered = true;
    }
    while (*sent < SENT_PER_TICK && download->next < download->wanted.count &&
           link_backlog(peer->link) < QUEUE_LIMIT)
        *sent += send_piece(&joining->catalogue, download, peer->link);
    download->backlog = link_backlog(peer->link);
    peer->silence = 0;
    if (download->idle > IDLE_TICKS)
        server_drop(joining->service.server, peer, "it stopped fetching the packs");
}

static void tick(Service *self, uint32_t ticks) {
    Joining *joining = (Joining *)self;
    if (!joining->downloads.count)
        return;
    catalogue_make(&joining->catalogue, joining->content, HASHED_PER_TICK);
    const Peers *peers = server_peers(self->server);
    size_t sent = 0, first = joining->turn;
    for (size_t i = 0; i < peers->count; i++) {
        size_t index = (first + i) % peers->count;
        Peer *peer = peers->items[index];
        Download *download = peer->greeted && !peer->entity && !peer->dropped
                                 ? table_pointer(&joining->downloads, key_of_peer(peer))
                                 : NULL;
        if (!download)
            continue;
        download->seen = ticks;
        if (sent < SENT_PER_TICK)
            joining->turn = index + 1;
        serve(joining, peer, download, &sent);
    }
    forget_unseen(joining, ticks);
}

const ServiceType joining_service = {.name = "joining",
                                     .size = sizeof(Joining),
                                     .start = start,
                                     .stop = stop,
                                     .tick = tick,
                                     .hear_stranger = hear_stranger};
