#include "client/joining/server_list.h"

#include "base/os.h"
#include "net/tls.h"

#include <stdio.h>

typedef struct {
    UserFolder folder;
    const char *name;
    size_t limit; // of servers
} ListFile;

static const ListFile favourites = {FOLDER_CONFIG, "favourite_servers", 200},
                      recents = {FOLDER_STATE, "recent_servers", 10};

// One that is malformed stays as it is, and is explained when it is chosen.
static Address usual_spelling(Slice text) {
    Address address, parsed;
    snprintf(address.text, sizeof address.text, "%.*s", SLICE_PRINT(text));
    return address_parse(address.text, &parsed, &(Error){""}) ? parsed : address;
}

static bool same_server(Slice one, const char *other) {
    return text_is(slice_of(usual_spelling(one).text), usual_spelling(slice_of(other)).text);
}

// Takes it off the line. An empty line or a comment has none.
static Slice take_address(Slice *line) {
    Slice word = text_take_word(line);
    return word.size && word.bytes[0] != '#' ? word : (Slice){0};
}

// The caller frees the path.
static char *read_file(const ListFile *file, Buffer *text, Error *error) {
    char *path = os_user_path(file->folder, file->name, error);
    if (path && (os_path_kind(path) == PATH_MISSING || os_read_file(path, text, error)))
        return path;
    free(path);
    return NULL;
}

static bool add_servers(ServerList *list, const ListFile *file, Error *error) {
    Buffer text = {0};
    char *path = read_file(file, &text, error);
    bool ok = path;
    size_t count = 0;
    for (Slice rest = text_without_byte_order_mark(buffer_slice(&text)); ok && rest.size;) {
        Slice line = text_take_line(&rest), address = take_address(&line);
        bool wanted = address.size;
        if (wanted && !text_is_printable(address))
            ok = error_set(error, "%s is not plain UTF-8 text", path);
        else if (wanted && ++count > file->limit)
            ok = error_set(error, "%s has more than the limit of %zu servers", path, file->limit);
        VEC_EACH (other, list)
            wanted = wanted && !same_server(address, other->address);
        if (ok && wanted)
            VEC_PUSH(list, (ListedServer){text_printable(address), text_printable(text_trim(line)),
                                          file == &favourites});
    }
    VEC_FREE(&text);
    free(path);
    return ok;
}

bool server_list_read(ServerList *list, Error *error) {
    server_list_free(list);
    bool ok = add_servers(list, &favourites, error);
    READ_ON(error, &ok, add_servers(list, &recents, &cause));
    return ok;
}

void server_list_free(ServerList *list) {
    VEC_EACH (server, list) {
        free(server->address);
        free(server->note);
    }
    VEC_FREE(list);
}

// Takes the address out, and if it is to be `listed`, puts it first.
static bool rewrite(const ListFile *file, const char *address, bool listed, Error *error) {
    Buffer text = {0}, written = {0};
    char *path = read_file(file, &text, error);
    bool ok = path && (!text.count || !memchr(text.items, 0, text.count) ||
                       error_set(error, "%s is not plain UTF-8 text", path));
    size_t count = listed;
    if (listed)
        buffer_print(&written, "%s\n", address);
    for (Slice rest = text_without_byte_order_mark(buffer_slice(&text)); ok && rest.size;) {
        Slice line = text_take_line(&rest), words = line, other = take_address(&words);
        if (other.size && same_server(other, address))
            continue;
        count += other.size != 0;
        if (count <= file->limit || file == &favourites)
            buffer_print(&written, "%.*s\n", SLICE_PRINT(line));
    }
    if (ok && listed && count > file->limit && file == &favourites)
        ok = error_set(error, "there is room for %zu favourites", file->limit);
    ok = ok && os_write_file(path, buffer_slice(&written), FILE_SHARED, error);
    VEC_FREE(&text);
    VEC_FREE(&written);
    free(path);
    return ok;
}

bool server_list_star(const char *address, bool favourite, Error *error) {
    return rewrite(&favourites, address, favourite, error);
}

bool server_list_note_visit(const char *address, Error *error) {
    return rewrite(&recents, address, true, error);
}
