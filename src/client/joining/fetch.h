// client/joining/fetch.h: a client's side of what is said before the welcome: it learns which packs
// the server has, fetches the files that it lacks, and says hello with them.
#pragma once
#include "client/joining/pack_cache.h"
#include "net/link.h"

// Who is joining, and with what. It borrows all of these until they are welcomed.
typedef struct {
    const char *name;
    const Content *content;
    // That content is to be played with if the server can talk to it, whatever its art and sound.
    bool keeps_content;
    PackCache cache;
    Text password; // or nothing
} Visitor;

// Bytes. The total grows once the list of files has come.
typedef struct {
    uint64_t done, total;
} FetchProgress;

typedef struct Fetch Fetch;

// Asks for the offer. It borrows the link.
Fetch *fetch_begin(Link *link, const Visitor *visitor);
// Takes MESSAGE_OFFER or MESSAGE_FILES.
bool fetch_take(Fetch *fetch, const Message *message, Error *error);
FetchProgress fetch_progress(const Fetch *fetch);
// The visitor's own, until the server's has been loaded.
const Content *fetch_content(const Fetch *fetch);
// Frees it, if there is one. Returns the content that it loaded, now the caller's; or NULL.
Content *fetch_end(Fetch *fetch);
