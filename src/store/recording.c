// A recording is a signature and then entries. Each entry is a kind, a size and that many bytes.
// A world's start ends with its hash. The first world's comes first, and any other's when it is
// made. Commands are for the first world until an entry says otherwise. Names are spelled out, so a
// recording can be rerun against changed content to find where that first matters.
#include "store/recording.h"

#include "base/os.h"
#include "content/bundle.h"
#include "sim/entity_copy.h"
#include "sim/ground.h"
#include "sim/hash.h"
#include "sim/worlds.h"
#include "store/stored_entity.h"
#include "store/transplant.h"
#include "world/grid_codec.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

static const char signature[] = "Perigee recording\n";
enum { RECORDING_VERSION = 3, ENTRY_LIMIT = 1 << 26 };

typedef enum {
    ENTRY_VERSION,
    ENTRY_PACK,
    ENTRY_STATE,
    ENTRY_CHUNK,
    ENTRY_ENTITY,
    ENTRY_START, // this and the next two hold a hash
    ENTRY_TICK,
    ENTRY_END,
    ENTRY_COMMAND,
    ENTRY_RELOAD,
    ENTRY_BULK,
    ENTRY_IN_WORLD,
    ENTRY_NEXT_ROUND, // the start of every world follows
} EntryKind;

typedef struct {
    Observer observer;
    Recorder *recorder;
    Sim *sim;
    size_t index;
} Tap;

struct Recorder {
    VEC(Tap *) taps; // one for each world
    size_t current;  // the one that commands are for
    Sim *sim;        // the first
    char *path;
    FILE *file;
    Buffer entry, head;
};

static void write_entry(Recorder *recorder, EntryKind kind) {
    put_unsigned(&recorder->head, kind);
    put_slice(&recorder->head, buffer_slice(&recorder->entry));
    fwrite(recorder->head.items, 1, recorder->head.count, recorder->file);
    recorder->head.count = recorder->entry.count = 0;
}

static void write_number(Recorder *recorder, EntryKind kind, uint64_t number) {
    put_unsigned(&recorder->entry, number);
    write_entry(recorder, kind);
}

static void on_command(Observer *self, const CommandType *type, const void *arguments) {
    const Tap *tap = (Tap *)self;
    Recorder *recorder = tap->recorder;
    if (recorder->current != tap->index)
        write_number(recorder, ENTRY_IN_WORLD, recorder->current = tap->index);
    put_slice(&recorder->entry, slice_of(type->fields->name));
    fields_encode(type->fields, arguments, fields_all(type->fields), recorder->sim->content->names,
                  NAMES_AS_TEXT, &recorder->entry);
    write_entry(recorder, ENTRY_COMMAND);
}

static void on_tick(Observer *self) {
    Recorder *recorder = ((Tap *)self)->recorder;
    write_number(recorder, ENTRY_TICK, worlds_hash(recorder->sim));
    if (recorder->sim->state.tick % TICKS_PER_SECOND == 0) // so that a crash loses little
        fflush(recorder->file);
}

static void write_world(Recorder *recorder, Sim *sim) {
    fields_encode(&world_state_fields, &sim->state, fields_saved(&world_state_fields),
                  sim->content->names, NAMES_AS_TEXT, &recorder->entry);
    put_slice(&recorder->entry, slice_of(sim->name.bytes));
    write_entry(recorder, ENTRY_STATE);
    if (sim->grid->land) { // first, since it says what the chunks' emptiness means
        bulk_encode(sim, (Bulk){&land_bulk, int3(0, 0, 0)}, &recorder->entry);
        write_entry(recorder, ENTRY_BULK);
    }
    TABLE_EACH (chunk, &sim->grid->chunks) {
        if (!((const Chunk *)chunk->pointer)->touched)
            continue;
        grid_encode(sim->grid, chunk_cells(int3_from_key(chunk->key)), &recorder->entry);
        write_entry(recorder, ENTRY_CHUNK);
    }
    Buffer copies = {0};
    for (Cursor each = entities_with(sim->entities, &place_fields); cursor_next(&each);) {
        copies.count = 0;
        const EntityCopy *copy = entity_copy(sim->entities, each.entity.id, &copies);
        Json *json = copy_to_overrides(sim->content, copy);
        put_unsigned(&recorder->entry, copy->id);
        put_slice(&recorder->entry,
                  slice_of(content_name(sim->content, KIND_ARCHETYPE, copy->archetype)));
        put_slice(&recorder->entry, slice_of(json_text(json)));
        write_entry(recorder, ENTRY_ENTITY);
        json_object_put(json);
    }
    VEC_FREE(&copies);
    TABLE_EACH (entry, &sim->bulks.marks) {
        Bulk bulk = bulk_of_key(&sim->bulks, entry->key);
        if (bulk.kind != &land_bulk && bulk_encode(sim, bulk, &recorder->entry))
            write_entry(recorder, ENTRY_BULK);
        recorder->entry.count = 0;
    }
    write_number(recorder, ENTRY_START, sim_hash(sim));
}

static void on_reload(Observer *self, const Content *before) {
    Recorder *recorder = ((Tap *)self)->recorder;
    if (before != recorder->sim->content) {
        bundle_write(before, recorder->sim->content, BUNDLE_EVERYTHING, &recorder->entry);
        write_entry(recorder, ENTRY_RELOAD);
        return;
    }
    write_number(recorder, ENTRY_NEXT_ROUND, 0);
    VEC_EACH (world, worlds_of(recorder->sim))
        write_world(recorder, *world);
}

static void on_world(Observer *self, Sim *added);

static void follow(Recorder *recorder, Sim *sim) {
    Tap *tap = NEW(Tap);
    *tap = (Tap){{.command = on_command}, recorder, sim, recorder->taps.count};
    if (!tap->index)
        tap->observer = (Observer){
            .command = on_command, .tick = on_tick, .reload = on_reload, .world = on_world};
    VEC_PUSH(&recorder->taps, tap);
    write_world(recorder, sim);
    sim_observe(sim, &tap->observer);
}

static void on_world(Observer *self, Sim *added) {
    follow(((Tap *)self)->recorder, added);
}

static bool has_signature(FILE *file) {
    char start[sizeof signature] = "";
    return fgets(start, sizeof start, file) && strcmp(start, signature) == 0;
}

// A slip of the fingers must not put a recording in the place of a save or a map.
static bool may_replace(const char *path) {
    FILE *file = os_file_size(path) ? fopen(path, "rb") : NULL;
    bool may = !file || has_signature(file);
    if (file)
        fclose(file);
    return may;
}

Recorder *recorder_start(const char *path, Sim *sim, const Strings *packs, Error *error) {
    if (!may_replace(path)) {
        error_write(error, "%s is not a recording, so it will not be replaced by one", path);
        return NULL;
    }
    FILE *file = fopen(path, "wb");
    if (!file) {
        error_write(error, "%s: %s", path, strerror(errno));
        return NULL;
    }
    Recorder *recorder = NEW(Recorder);
    *recorder = (Recorder){.sim = worlds_first(sim), .path = string_copy(path), .file = file};
    fputs(signature, file);
    put_unsigned(&recorder->entry, RECORDING_VERSION);
    write_entry(recorder, ENTRY_VERSION);
    VEC_EACH (pack, packs) {
        char *whole = os_whole_path(*pack);
        buffer_append(&recorder->entry, whole, strlen(whole));
        write_entry(recorder, ENTRY_PACK);
        free(whole);
    }
    VEC_EACH (each, worlds_of(sim))
        follow(recorder, *each);
    return recorder;
}

bool recorder_finish(Recorder *recorder, Error *error) {
    if (!recorder)
        return true;
    VEC_EACH (tap, &recorder->taps) {
        sim_unobserve((*tap)->sim, &(*tap)->observer);
        free(*tap);
    }
    VEC_FREE(&recorder->taps);
    write_number(recorder, ENTRY_END, worlds_hash(recorder->sim));
    bool ok = !ferror(recorder->file);
    ok = (fclose(recorder->file) == 0 && ok) ||
         error_set(error, "%s: the recording could not be written in full", recorder->path);
    VEC_FREE(&recorder->entry);
    VEC_FREE(&recorder->head);
    free(recorder->path);
    free(recorder);
    return ok;
}

struct Replay {
    char *path;
    FILE *file;
    uint64_t kind;  // of the entry that has been read and not yet used
    size_t current; // the world that commands are for
    Buffer entry;
    Reader reader;           // of that entry
    VEC(Content *) reloaded; // whoever shows the world may still be using any of them
};

static bool read_number(FILE *file, uint64_t *number) {
    char bytes[10];
    size_t size = 0;
    for (int byte = 0x80; byte >= 0x80 && size < sizeof bytes && (byte = getc(file)) != EOF;)
        bytes[size++] = (char)byte;
    Reader reader = {.rest = {bytes, size}};
    *number = take_unsigned(&reader);
    return !reader.failed;
}

static bool read_entry(Replay *replay, Error *error) {
    uint64_t size = 0;
    bool ok = read_number(replay->file, &replay->kind) && read_number(replay->file, &size) &&
              size <= ENTRY_LIMIT;
    if (ok) {
        VEC_RESERVE(&replay->entry, size);
        ok = fread(replay->entry.items, 1, size, replay->file) == size;
        replay->reader = (Reader){.rest = {replay->entry.items, size}};
    }
    return ok || error_set(error, "the recording is cut short or damaged");
}

static bool read_header(Replay *replay, Strings *packs, Error *error) {
    if (!has_signature(replay->file))
        return error_set(error, "not a Perigee recording");
    if (!read_entry(replay, error))
        return false;
    uint64_t version = take_unsigned(&replay->reader);
    if (replay->kind != ENTRY_VERSION || version != RECORDING_VERSION)
        return error_set(error, "recorded in format %" PRIu64 "; this Perigee reads format %d",
                         version, RECORDING_VERSION);
    while (read_entry(replay, error)) {
        if (replay->kind != ENTRY_PACK)
            return true;
        VEC_PUSH(packs, string_format("%.*s", SLICE_PRINT(replay->reader.rest)));
    }
    return false;
}

Replay *replay_open(const char *path, Strings *packs, Error *error) {
    Replay *replay = NEW(Replay);
    replay->path = string_copy(path);
    replay->file = fopen(path, "rb");
    if (replay->file ? read_header(replay, packs, error) : error_set(error, "%s", strerror(errno)))
        return replay;
    error_prepend(error, "%s: ", path);
    replay_close(replay);
    return NULL;
}

void replay_close(Replay *replay) {
    if (!replay)
        return;
    if (replay->file)
        fclose(replay->file);
    VEC_EACH (content, &replay->reloaded)
        content_destroy(*content);
    VEC_FREE(&replay->reloaded);
    VEC_FREE(&replay->entry);
    free(replay->path);
    free(replay);
}

static bool compare_hash(Replay *replay, uint64_t now, Error *error) {
    uint64_t recorded = take_unsigned(&replay->reader);
    return recorded == now ||
           error_set(error, "the hash is %016" PRIx64 ", and was recorded as %016" PRIx64, now,
                     recorded);
}

static bool read_world(Replay *replay, Sim *sim, Error *error) {
    Reader *reader = &replay->reader;
    bool ok = true;
    while (ok && read_entry(replay, error)) {
        if (replay->kind == ENTRY_CHUNK) {
            ok = grid_decode(sim->grid, reader->rest, error);
        } else if (replay->kind == ENTRY_ENTITY) {
            StoredEntity stored = {.id = take_unsigned(reader)};
            stored.archetype = take_slice(reader);
            stored.overrides = take_slice(reader);
            ok = stored_entity_restore(sim, stored, error);
        } else if (replay->kind == ENTRY_BULK) {
            ok = bulk_decode(sim, reader->rest, error);
        } else {
            sim_settle(sim);
            return compare_hash(replay, sim_hash(sim), error) ||
                   error_prefix(error, "differs at tick %" PRIu64 ", its start: ", sim->state.tick);
        }
    }
    return false;
}

static Sim *start_world(Replay *replay, Rulebook rules, const Content *content, Error *error) {
    WorldState state = {0};
    Reader *reader = &replay->reader;
    if (!fields_decode(&world_state_fields, &state, content->names, NAMES_AS_TEXT, reader, error))
        return NULL;
    Sim *sim = sim_create(rules, content, state);
    // Format 2 has no names.
    if ((!reader_has_more(reader) || text_set(&sim->name, take_slice(reader), error)) &&
        read_world(replay, sim, error))
        return sim;
    sim_destroy(sim);
    return NULL;
}

Sim *replay_start(Replay *replay, Rulebook rules, const Content *content, Error *error) {
    Sim *sim = start_world(replay, rules, content, error);
    if (!sim)
        error_prepend(error, "%s: ", replay->path);
    return sim;
}

static bool add_world(Replay *replay, Sim *first, Error *error) {
    Sim *sim = start_world(replay, first->rules, first->content, error);
    if (sim)
        worlds_add(first, sim);
    return sim && worlds_share_scripts(first, error);
}

static bool reload(Replay *replay, Sim *sim, Error *error) {
    Schema schema = rulebook_schema(sim->rules);
    Content *content = bundle_read(&schema, sim->content, replay->reader.rest, error);
    VEC_PUSH(&replay->reloaded, content);
    return content && transplant(sim, content, error);
}

static bool renew(Replay *replay, Sim *first, Error *error) {
    Sims fresh = {0};
    while (fresh.count < worlds_of(first)->count) {
        bool found = read_entry(replay, error) &&
                     (replay->kind == ENTRY_STATE || error_set(error, "the recording is damaged"));
        Sim *sim = found ? start_world(replay, first->rules, first->content, error) : NULL;
        if (!sim) {
            sims_destroy(&fresh);
            return false;
        }
        VEC_PUSH(&fresh, sim);
    }
    return transplant_in(first, &fresh, error);
}

static bool run_command(Replay *replay, Sim *sim, Error *error) {
    const Sims *sims = &sim->worlds->sims;
    if (replay->kind == ENTRY_RELOAD)
        return reload(replay, sim, error);
    if (replay->kind == ENTRY_NEXT_ROUND)
        return renew(replay, sim, error);
    if (replay->kind == ENTRY_STATE)
        return add_world(replay, sim, error);
    if (replay->kind == ENTRY_IN_WORLD) {
        replay->current = take_below(&replay->reader, sims->count);
        return !replay->reader.failed || error_set(error, "the recording is damaged");
    }
    sim = sims->items[replay->current];
    const CommandType *type = rulebook_command(sim->rules, take_slice(&replay->reader));
    if (replay->kind != ENTRY_COMMAND || !type)
        return error_set(error, "the recording is damaged, or has an unknown command");
    Record arguments;
    memcpy(&arguments, type->fields->defaults, type->fields->size);
    return fields_decode(type->fields, &arguments, sim->content->names, NAMES_AS_TEXT,
                         &replay->reader, error) &&
           sim_submit(sim, type, &arguments, NULL, error);
}

ReplayStatus replay_step(Replay *replay, Sim *sim, Error *error) {
    uint64_t tick = sim->state.tick;
    while (read_entry(replay, error)) {
        bool is_command = replay->kind != ENTRY_TICK && replay->kind != ENTRY_END;
        if (replay->kind == ENTRY_TICK)
            sim_tick(sim);
        if (is_command ? !run_command(replay, sim, error)
                       : !compare_hash(replay, worlds_hash(sim), error)) {
            error_prepend(error, "%s: differs at tick %" PRIu64 ": ", replay->path,
                          sim->state.tick + is_command);
            return REPLAY_FAILED;
        }
        if (!is_command)
            return replay->kind == ENTRY_TICK ? REPLAY_TICKED : REPLAY_ENDED;
    }
    error_prepend(error, "%s: matches up to tick %" PRIu64 ", where ", replay->path, tick);
    return REPLAY_FAILED;
}
