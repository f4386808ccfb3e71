// net/link.h: an ordered stream of messages, over TLS or within the process.
// Nothing moves except in network_pump.
#pragma once
#include "net/messages.h"

enum { FRAME_LIMIT = 1 << 20 };

typedef struct event_base Network;
typedef struct Link Link;
struct bufferevent;

Network *network_create(void);
void network_destroy(Network *network);
// Sends and receives for that long, or just what is ready if it is 0.
void network_pump(Network *network, double seconds);
// The same for a server between ticks. It naps, so that packets are read in batches and do not each
// wake it.
void network_rest(Network *network, double seconds);

// Takes over the stream.
Link *link_create(struct bufferevent *stream);
void link_create_pair(Network *network, Link **one, Link **other);
void link_destroy(Link *link);
struct bufferevent *link_stream(const Link *link);

typedef enum { LINK_OPENING, LINK_OPEN, LINK_CLOSED } LinkStatus;
LinkStatus link_status(const Link *link);
// Why it closed.
const char *link_cause(const Link *link);

// Messages gather into a frame, which link_flush sends and the other side gets whole.
void link_put(Link *link, const Message *message);
// Whole messages that message_put wrote.
void link_put_bytes(Link *link, Slice messages);
void link_flush(Link *link);
// The bytes that have been put and have not left yet.
size_t link_backlog(const Link *link);
uint64_t link_bytes_received(const Link *link);

typedef enum { RECEIVED_NOTHING, RECEIVED_MESSAGE, RECEIVED_GARBAGE } Received;
// A message's slices hold until the next call. A frame of more than `limit` bytes is garbage.
Received link_receive(Link *link, const Content *content, size_t limit, Message *message,
                      Error *error);
