// content/catalogue.h: the files of some content but for its scripts, each by its digest, so that
// whoever is to have the same content can tell which they lack.
#pragma once
#include "base/digest.h"
#include "content/content.h"

// What a client takes from one server: the list, its files, each of them, and all of them.
enum {
    CATALOGUE_SIZE_LIMIT = 8 << 20,
    CATALOGUE_FILE_LIMIT = 32768,
    LISTED_SIZE_LIMIT = 64 << 20,
    LISTED_TOTAL_LIMIT = 256 << 20,
};

typedef struct {
    Slice path, pack;
    size_t size;
    Digest digest;
    const char *bytes; // borrowed; or NULL while it is lacking
} Listed;

// All zeros is an empty one.
typedef struct {
    Buffer text;   // as it is sent
    Digest digest; // of that
    VEC(Listed) files;
    size_t total; // of their sizes
    bool whole;
    // How far catalogue_make has come.
    size_t next, hashed;
    Digester digester;
} Catalogue;

// Goes on for about `budget` bytes, and returns whether it is whole. It borrows from the content.
bool catalogue_make(Catalogue *catalogue, const Content *content, size_t budget);
// Makes an empty one a copy of one that was sent, with all of its files lacking.
bool catalogue_read(Catalogue *catalogue, Slice text, Error *error);
void catalogue_free(Catalogue *catalogue);
// Once no file is lacking. The result borrows nothing from it, nor from `own`, which is any other.
Content *catalogue_load(const Catalogue *catalogue, const Schema *schema, const Content *own,
                        Error *error);
