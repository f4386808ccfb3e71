#include "server/storage/storage.h"

#include "base/os.h"
#include "sim/worlds.h"
#include "store/abroad.h"
#include "store/postgres.h"
#include "store/save_copy.h"

#include <ctype.h>
#include <inttypes.h>

static bool check_url(const char *url, Error *error) {
    char *name = postgres_name(url, error);
    free(name);
    return name != NULL;
}

static bool is_everywhere(const Address *address) {
    return strcmp(address->host, "0.0.0.0") == 0 || strcmp(address->host, "::") == 0;
}

bool storage_check_options(const Options *options, Error *error) {
    Address address;
    if (options->operands.count && database_is_url(options->operands.items[0]))
        return error_set(error, "a database's URL goes after --database");
    if (options->database && options->operands.count)
        return error_set(error, "with --database there is no SAVE; --copy-to puts one there");
    if (!options->database && options->given & (WITH(RUN) | WITH(ADVERTISE)))
        return error_set(error, "--run and --advertise are for a save in a --database");
    if (options->copy_to && options->restore)
        return error_set(error, "--copy-to and --restore do not go together");
    if (options->given & (WITH(COPY_TO) | WITH(RESTORE)) && options->runs.count)
        return error_set(error, "a save is copied or restored whole, without --run");
    if (options->advertise && !address_parse(options->advertise, &address, error))
        return error_prefix(error, "--advertise: ");
    if (options->advertise && (is_everywhere(&address) || !address.port))
        return error_set(error, "--advertise takes an address that players can reach");
    return !options->database || check_url(options->database, error);
}

// The same for the same database and worlds, whoever logs in and in whatever order they are named.
static char *shared_home(const Options *options, Error *error) {
    char *url = postgres_name(options->database, error);
    if (!url)
        return NULL;
    const char *where = strrchr(url, '@') ? strrchr(url, '@') + 1 : strstr(url, "://") + 3;
    uint64_t hash = names_key(slice_of(where)).low;
    Strings worlds = {0};
    VEC_EACH (world, &options->runs) {
        VEC_PUSH(&worlds, string_copy(*world));
        for (char *at = worlds.items[worlds.count - 1]; *at; at++)
            *at = (char)tolower((unsigned char)*at);
    }
    strings_sort(&worlds);
    Buffer name = {0};
    buffer_print(&name, "server/%.40s-%08" PRIx64, strrchr(url, '/') + 1, hash >> 32);
    VEC_EACH (world, &worlds)
        buffer_print(&name, "-%s", *world);
    name.items[MIN(name.count, 160)] = '\0';
    for (char *at = strchr(name.items, '/') + 1; *at; at++)
        *at = isalnum((unsigned char)*at) ? (char)tolower((unsigned char)*at) : '-';
    char *home = os_data_path(name.items, error);
    VEC_FREE(&name);
    strings_free(&worlds);
    free(url);
    return home;
}

bool storage_find(const Options *options, Storage *storage, Error *error) {
    *storage = (Storage){0};
    if (options->database) {
        storage->save = string_copy(options->database);
        return (storage->home = shared_home(options, error));
    }
    storage->save = options->operands.count ? string_copy(options->operands.items[0])
                                            : host_usual_save(options, "server", error);
    storage->home = storage->save ? string_copy(storage->save) : NULL;
    return storage->save != NULL;
}

void storage_free(Storage *storage) {
    free(storage->save);
    free(storage->home);
}

bool storage_move(const Options *options, const Storage *storage, Error *error) {
    char *kept = NULL;
    bool ok = options->copy_to ? save_copy(storage->save, options->copy_to, error)
                               : save_restore(options->restore, storage->save, &kept, error);
    if (ok && options->copy_to)
        log_line("copied the save");
    else if (ok)
        log_line("restored %s%s%s", options->restore, kept ? "; what was there is kept as " : "",
                 kept ? kept : "");
    free(kept);
    return ok;
}

bool storage_advertise(const Options *options, ServerSetup setup, Fingerprint key, Error *error) {
    if (!save_is_shared(setup.save))
        return true;
    Abroad *abroad = setup.sim->worlds->abroad;
    const char *listening = listener_address(setup.listener);
    Address address;
    if (!address_parse(options->advertise ? options->advertise : listening, &address, error))
        return false;
    bool alone = !options->runs.count;
    VEC_EACH (holding, &abroad->holdings)
        alone &= holding->ours;
    if (is_everywhere(&address) && !alone)
        return error_set(
            error,
            "it listens on %s, so say with --advertise where other servers are to send players",
            listening);
    Buffer names = {0};
    VEC_EACH (world, worlds_of(setup.sim))
        buffer_print(&names, "%s%s", names.count ? ", " : "", world_name(*world));
    log_line("running %s; this server's own files begin with %s", names.items, setup.home);
    VEC_FREE(&names);
    return text_set(&abroad->address, slice_of(is_everywhere(&address) ? "" : address.text),
                    error) &&
           text_set(&abroad->key, slice_of(key.digits), error);
}
