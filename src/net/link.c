// A frame is four bytes, most significant first, and then whole messages. The four are twice the
// size of what follows, plus one if that is compressed.
#include "net/link.h"

#include "base/os.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/bufferevent_ssl.h>
#include <event2/event.h>
#include <openssl/err.h>
#include <openssl/ssl.h>

enum { HEAD_SIZE = 4, WORTH_COMPRESSING = 1024, SMALL_FRAME = 4096, KEPT_ROOM = 16 << 10 };
#define NAP_SECONDS 0.004
#define WAKING_SECONDS 0.0005

struct Link {
    struct bufferevent *stream;
    LinkStatus status;
    Error cause;
    Buffer outgoing, incoming, packed;
    Reader reader; // of `incoming`
    uint64_t received;
};

Network *network_create(void) {
    struct event_config *config = event_config_new();
    event_config_set_flag(config, EVENT_BASE_FLAG_PRECISE_TIMER);
    Network *network = event_base_new_with_config(config);
    event_config_free(config);
    if (!network)
        abort();
    return network;
}

void network_destroy(Network *network) {
    if (!network)
        return;
    network_pump(network, 0); // freeing a stream leaves work for the loop
    event_base_free(network);
}

void network_pump(Network *network, double seconds) {
    if (seconds > 0)
        event_base_loopexit(network,
                            &(struct timeval){(long)seconds, (long)(seconds * 1e6) % 1000000});
    event_base_loop(network, seconds > 0 ? 0 : EVLOOP_NONBLOCK);
}

void network_rest(Network *network, double seconds) {
    double end = os_seconds() + seconds;
    do {
        os_sleep(CLAMP(seconds - WAKING_SECONDS, 0, NAP_SECONDS));
        network_pump(network, MIN(seconds, WAKING_SECONDS));
    } while ((seconds = end - os_seconds()) > 0);
}

static void on_event(struct bufferevent *stream, short what, void *context) {
    (void)stream;
    Link *link = context;
    int cause = EVUTIL_SOCKET_ERROR();
    link->status = what & BEV_EVENT_CONNECTED ? LINK_OPEN : LINK_CLOSED;
    error_write(&link->cause, "%s",
                what & BEV_EVENT_ERROR && cause ? evutil_socket_error_to_string(cause)
                                                : "the connection was closed");
}

Link *link_create(struct bufferevent *stream) {
    Link *link = NEW(Link);
    link->stream = stream;
    bufferevent_setcb(stream, NULL, NULL, on_event, link);
    // Whoever sends faster than we read is held up by TCP, instead of filling our memory.
    bufferevent_setwatermark(stream, EV_READ, 0, HEAD_SIZE + FRAME_LIMIT);
    bufferevent_enable(stream, EV_READ | EV_WRITE);
    return link;
}

void link_create_pair(Network *network, Link **one, Link **other) {
    struct bufferevent *streams[2];
    if (bufferevent_pair_new(network, 0, streams) != 0)
        abort();
    *one = link_create(streams[0]);
    *other = link_create(streams[1]);
    (*one)->status = (*other)->status = LINK_OPEN;
}

void link_destroy(Link *link) {
    if (!link)
        return;
    if (bufferevent_pair_get_partner(link->stream))
        bufferevent_flush(link->stream, EV_WRITE, BEV_FINISHED);
    bufferevent_free(link->stream);
    VEC_FREE(&link->outgoing);
    VEC_FREE(&link->incoming);
    VEC_FREE(&link->packed);
    free(link);
}

struct bufferevent *link_stream(const Link *link) {
    return link->stream;
}

LinkStatus link_status(const Link *link) {
    return link->status;
}

const char *link_cause(const Link *link) {
    return link->cause.message;
}

static void flush_if_large(Link *link) {
    if (link->outgoing.count > FRAME_LIMIT / 4)
        link_flush(link);
}

void link_put(Link *link, const Message *message) {
    message_put(&link->outgoing, message);
    flush_if_large(link);
}

void link_put_bytes(Link *link, Slice messages) {
    buffer_append(&link->outgoing, messages.bytes, messages.size);
    flush_if_large(link);
}

// Waiting for the loop to say that there is room costs three more system calls. What TLS cannot
// finish is queued, and the stream's next write is then the retry that TLS asks for.
static void send_frame(const Link *link, const Buffer *frame) {
    SSL *tls = bufferevent_openssl_get_ssl(link->stream);
    if (tls && link->status == LINK_OPEN && frame->count <= SMALL_FRAME &&
        !evbuffer_get_length(bufferevent_get_output(link->stream))) {
        if (SSL_write(tls, frame->items, (int)frame->count) > 0)
            return;
        ERR_clear_error();
    }
    bufferevent_write(link->stream, frame->items, frame->count);
}

// The room that joining took is given back once the frames are small again.
static void shrink(Buffer *buffer) {
    if (buffer->capacity > KEPT_ROOM && buffer->count < SMALL_FRAME)
        VEC_FREE(buffer);
    buffer->count = 0;
}

void link_flush(Link *link) {
    Slice plain = buffer_slice(&link->outgoing);
    if (!plain.size)
        return;
    bool compressed = plain.size >= WORTH_COMPRESSING;
    Buffer *frame = &link->packed;
    frame->count = 0;
    buffer_append(frame, "head", HEAD_SIZE);
    if (compressed)
        bytes_compress(frame, plain);
    else
        buffer_append(frame, plain.bytes, plain.size);
    size_t head = 2 * (frame->count - HEAD_SIZE) + compressed;
    for (int i = 0; i < HEAD_SIZE; i++)
        frame->items[i] = (char)(head >> 8 * (HEAD_SIZE - 1 - i));
    send_frame(link, frame);
    shrink(frame);
    shrink(&link->outgoing);
}

size_t link_backlog(const Link *link) {
    return link->outgoing.count + evbuffer_get_length(bufferevent_get_output(link->stream));
}

uint64_t link_bytes_received(const Link *link) {
    return link->received;
}

static Received read_frame(Link *link, size_t limit, Error *error) {
    struct evbuffer *input = bufferevent_get_input(link->stream);
    uint8_t bytes[HEAD_SIZE];
    if (evbuffer_copyout(input, bytes, HEAD_SIZE) != HEAD_SIZE)
        return RECEIVED_NOTHING;
    size_t head = 0;
    for (int i = 0; i < HEAD_SIZE; i++)
        head = head << 8 | bytes[i];
    size_t size = head / 2;
    if (!size || size > limit) {
        error_write(error, "a frame of %zu bytes is outside the limit of 1 to %zu", size, limit);
        return RECEIVED_GARBAGE;
    }
    if (evbuffer_get_length(input) < HEAD_SIZE + size)
        return RECEIVED_NOTHING;
    Buffer *into = head % 2 ? &link->packed : &link->incoming;
    into->count = 0;
    VEC_RESERVE(into, size);
    evbuffer_drain(input, HEAD_SIZE);
    evbuffer_remove(input, into->items, size);
    into->count = size;
    link->received += HEAD_SIZE + size;
    if (head % 2 && !bytes_expand(&link->incoming, buffer_slice(into), limit)) {
        error_write(error, "a frame cannot be unpacked");
        return RECEIVED_GARBAGE;
    }
    link->reader = (Reader){.rest = buffer_slice(&link->incoming)};
    return RECEIVED_MESSAGE;
}

Received link_receive(Link *link, const Content *content, size_t limit, Message *message,
                      Error *error) {
    Received frame = link->reader.rest.size ? RECEIVED_MESSAGE : read_frame(link, limit, error);
    if (frame != RECEIVED_MESSAGE)
        return frame;
    return message_take(&link->reader, content, message, error) ? RECEIVED_MESSAGE
                                                                : RECEIVED_GARBAGE;
}
