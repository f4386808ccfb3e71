#include "store/recording.h"

#include "content/bundle.h"
#include "sim/scripting.h"
#include "store/recording/blocks.h"
#include "store/recording/snapshots.h"
#include "store/transplant.h"

#include <errno.h>
#include <inttypes.h>

enum { FIRST_SNAPSHOT = 1 }; // the block after the origin

struct Replay {
    char *path;
    FILE *file;
    BlockHeads blocks;
    Text build;
    uint64_t stamp;
    ReplaySpan span;
    Rulebook rules;
    const Content *content; // as it starts
    // After each reload. Whoever shows the world may still be using any of them.
    VEC(Content *) reloaded;
    size_t start_block; // whose bytes are in `start`, or 0
    Buffer start;

    size_t next;    // block
    size_t reloads; // that have been passed
    Buffer bytes;
    Reader play; // what is left of a block of entries
    size_t world;
    const CommandType *command;
    uint64_t unhashed_until, checked; // ticks
};

static bool damaged(Error *error) {
    return error_set(error, "the recording is damaged");
}

static bool read_plain(Replay *replay, size_t block, Buffer *out, Error *error) {
    return blocks_read(replay->file, &replay->blocks.items[block], (Slice){0}, out, error);
}

static bool read_origin(Replay *replay, Strings *packs, Error *error) {
    const BlockHeads *blocks = &replay->blocks;
    if (blocks->count <= FIRST_SNAPSHOT)
        return error_set(error, "the recording is cut short before its start");
    if (blocks->items[0].kind != BLOCK_ORIGIN ||
        blocks->items[FIRST_SNAPSHOT].kind != BLOCK_SNAPSHOT)
        return damaged(error);
    if (!read_plain(replay, 0, &replay->bytes, error))
        return false;
    Reader reader = {.rest = buffer_slice(&replay->bytes)};
    reader.failed |= !text_set(&replay->build, take_slice(&reader), error);
    replay->stamp = take_unsigned(&reader);
    const BlockHead *last = &blocks->items[blocks->count - 1];
    replay->span = (ReplaySpan){blocks->items[FIRST_SNAPSHOT].tick, last->tick,
                                take_signed(&reader), 0, last->kind == BLOCK_END};
    VEC_EACH (block, blocks)
        replay->span.snapshots += block_holds_worlds(block->kind);
    while (packs && reader_has_more(&reader)) {
        Slice pack = take_slice(&reader);
        VEC_PUSH(packs, string_format("%.*s", SLICE_PRINT(pack)));
    }
    return !reader.failed || damaged(error);
}

Replay *replay_open(const char *path, Strings *packs, Error *error) {
    Replay *replay = NEW(Replay);
    replay->path = string_copy(path);
    replay->file = fopen(path, "rb");
    if (replay->file
            ? blocks_list(replay->file, &replay->blocks, error) && read_origin(replay, packs, error)
            : error_set(error, "%s", strerror(errno)))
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
    VEC_FREE(&replay->blocks);
    VEC_FREE(&replay->start);
    VEC_FREE(&replay->bytes);
    free(replay->path);
    free(replay);
}

bool replay_check_origin(const Replay *replay, const Content *content, Error *error) {
    if (strcmp(replay->build.bytes, recording_build) != 0)
        return error_set(error,
                         "%s was recorded by another build of Perigee (%s, and this is %s), "
                         "whose rules may differ",
                         replay->path, replay->build.bytes, recording_build);
    return replay->stamp == recording_content_stamp(content) ||
           error_set(error, "%s was recorded with other packs, or other versions of these (%.*s)",
                     replay->path, SLICE_PRINT(buffer_slice(&content->pack_names)));
}

ReplaySpan replay_span(const Replay *replay) {
    return replay->span;
}

uint64_t replay_checked_tick(const Replay *replay) {
    return replay->checked;
}

ReplayClock replay_clock(uint64_t ticks) {
    ReplayClock clock;
    uint64_t seconds = ticks / TICKS_PER_SECOND;
    snprintf(clock.text, sizeof clock.text, "%" PRIu64 ":%02d:%02d", seconds / 3600,
             (int)(seconds / 60 % 60), (int)(seconds % 60));
    return clock;
}

static const Content *content_now(const Replay *replay) {
    return replay->reloads ? replay->reloaded.items[replay->reloads - 1] : replay->content;
}

static bool pass_reload(Replay *replay, size_t block, Error *error) {
    if (replay->reloads == replay->reloaded.count) {
        Schema schema = rulebook_schema(replay->rules);
        Content *content =
            read_plain(replay, block, &replay->bytes, error)
                ? bundle_read(&schema, content_now(replay), buffer_slice(&replay->bytes), error)
                : NULL;
        if (!content)
            return false;
        VEC_PUSH(&replay->reloaded, content);
    }
    replay->reloads++;
    return true;
}

// A later snapshot was compressed with the help of the first of its round.
static bool read_snapshot(Replay *replay, size_t block, Reader *reader, Error *error) {
    size_t start = block;
    while (start > FIRST_SNAPSHOT && replay->blocks.items[start].kind != BLOCK_RENEWAL)
        start--;
    if (replay->start_block != start)
        replay->start_block = read_plain(replay, start, &replay->start, error) ? start : 0;
    bool ok = replay->start_block &&
              (block == start || blocks_read(replay->file, &replay->blocks.items[block],
                                             buffer_slice(&replay->start), &replay->bytes, error));
    *reader = (Reader){.rest = buffer_slice(block == start ? &replay->start : &replay->bytes)};
    return ok;
}

// They each stand alone, and there is at least one.
static bool read_worlds(Replay *replay, size_t block, Sims *sims, Error *error) {
    const BlockHead *head = &replay->blocks.items[block];
    Reader reader = {0};
    bool ok = false;
    if (head->kind != BLOCK_WORLD)
        ok = read_snapshot(replay, block, &reader, error);
    else if ((ok = read_plain(replay, block, &replay->bytes, error)))
        reader.rest = buffer_slice(&replay->bytes);
    while (ok && (!sims->count || reader_has_more(&reader))) {
        Sim *sim = snapshot_read(&reader, replay->rules, content_now(replay), error);
        if ((ok = sim != NULL))
            VEC_PUSH(sims, sim);
    }
    ok = ok &&
         (head->kind == BLOCK_WORLD || sims->items[0]->state.tick == head->tick || damaged(error));
    if (!ok)
        sims_destroy(sims);
    return ok;
}

static Sim *start_at(Replay *replay, size_t block, Error *error) {
    replay->play = (Reader){0};
    replay->next = replay->blocks.count;
    replay->reloads = replay->unhashed_until = 0;
    Sims sims = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < block; i++)
        ok = replay->blocks.items[i].kind != BLOCK_RELOAD || pass_reload(replay, i, error);
    if (!ok || !read_worlds(replay, block, &sims, error)) {
        error_prepend(error, "%s: ", replay->path);
        return NULL;
    }
    Sim *first = sims.items[0];
    for (size_t i = 1; i < sims.count; i++)
        worlds_add(first, sims.items[i]);
    VEC_FREE(&sims);
    replay->next = block + 1;
    replay->checked = first->state.tick;
    return first;
}

void replay_use(Replay *replay, Rulebook rules, const Content *content) {
    replay->rules = rules;
    replay->content = content;
}

Sim *replay_start(Replay *replay, Rulebook rules, const Content *content, Error *error) {
    replay_use(replay, rules, content);
    return start_at(replay, FIRST_SNAPSHOT, error);
}

// The next round's worlds come just after the last tick of the old ones, and so at the same tick.
static size_t snapshot_before(const Replay *replay, uint64_t tick) {
    size_t found = FIRST_SNAPSHOT;
    for (size_t i = found; i < replay->blocks.count; i++) {
        const BlockHead *head = &replay->blocks.items[i];
        if (block_holds_worlds(head->kind) && head->tick + (head->kind == BLOCK_RENEWAL) <= tick)
            found = i;
    }
    return found;
}

Sim *replay_seek(Replay *replay, const Sim *any, uint64_t tick, Error *error) {
    const ScriptHost *scripts = worlds_first(any)->scripts;
    tick = MIN(tick, replay->span.last_tick);
    Sim *sim = start_at(replay, snapshot_before(replay, tick), error);
    bool ok =
        sim && (!scripts || (scripts->attach(sim, error) && worlds_share_scripts(sim, error)));
    // A file with every tick's hash need not be checked at each, since a difference lasts.
    replay->unhashed_until = tick - MIN(tick, TICKS_PER_SECOND / 10);
    while (ok && sim->state.tick < tick) {
        ReplayStatus status = replay_step(replay, sim, error);
        ok = status == REPLAY_TICKED || (status == REPLAY_ENDED && damaged(error));
    }
    if (ok)
        return sim;
    sim_destroy(sim);
    return NULL;
}

static bool add_worlds(Replay *replay, size_t block, Sim *first, Error *error) {
    Sims sims = {0};
    if (!read_worlds(replay, block, &sims, error))
        return false;
    VEC_EACH (sim, &sims)
        worlds_add(first, *sim);
    VEC_FREE(&sims);
    return worlds_share_scripts(first, error);
}

static bool renew(Replay *replay, size_t block, Sim *first, Error *error) {
    Sims fresh = {0};
    if (!read_worlds(replay, block, &fresh, error))
        return false;
    if (fresh.count == worlds_of(first)->count)
        return transplant_in(first, &fresh, error);
    sims_destroy(&fresh);
    return damaged(error);
}

static bool begin_play(Replay *replay, size_t block, Error *error) {
    bool ok = read_plain(replay, block, &replay->bytes, error);
    replay->play = (Reader){.rest = buffer_slice(&replay->bytes)};
    replay->world = 0;
    replay->command = NULL;
    return ok;
}

static bool run_block(Replay *replay, Sim *first, Error *error) {
    size_t block = replay->next++;
    switch (replay->blocks.items[block].kind) {
    case BLOCK_SNAPSHOT:
        return true;
    case BLOCK_RENEWAL:
        return renew(replay, block, first, error);
    case BLOCK_WORLD:
        return add_worlds(replay, block, first, error);
    case BLOCK_RELOAD:
        return pass_reload(replay, block, error) && transplant(first, content_now(replay), error);
    case BLOCK_PLAY:
        return begin_play(replay, block, error);
    default:
        return damaged(error);
    }
}

static bool run_command(Replay *replay, EntryKind kind, Sim *first, Error *error) {
    Reader *play = &replay->play;
    if (kind == ENTRY_IN_WORLD) {
        replay->world = take_below(play, worlds_of(first)->count);
        return !play->failed || damaged(error);
    }
    if (kind == ENTRY_COMMAND)
        replay->command = rulebook_command(replay->rules, take_slice(play));
    const CommandType *type = replay->command;
    if (!type)
        return error_set(error, "the recording is damaged, or has an unknown command");
    Record arguments;
    memcpy(&arguments, type->fields->defaults, type->fields->size);
    return fields_decode(type->fields, &arguments, first->content->names, NAMES_AS_TEXT, play,
                         error) &&
           sim_submit(worlds_of(first)->items[replay->world], type, &arguments, NULL, error);
}

static bool check_hash(Replay *replay, const Sim *first, uint64_t recorded, Error *error) {
    if (!snapshot_check_hash(worlds_hash(first), recorded, error))
        return false;
    replay->checked = first->state.tick;
    return true;
}

static bool run_tick(Replay *replay, EntryKind kind, Sim *first, Error *error) {
    uint64_t recorded = take_unsigned(&replay->play);
    if (replay->play.failed)
        return damaged(error);
    sim_tick(first);
    if (kind == ENTRY_TICK)
        return recorded == recording_dice(first) ||
               error_set(error, "its random numbers or entities are not as they were recorded");
    return first->state.tick < replay->unhashed_until || check_hash(replay, first, recorded, error);
}

// The end stays next, so that it can be stepped at again.
static bool run_end(Replay *replay, const Sim *first, Error *error) {
    if (!read_plain(replay, replay->next, &replay->bytes, error))
        return false;
    Reader reader = {.rest = buffer_slice(&replay->bytes)};
    return !reader.rest.size || check_hash(replay, first, take_unsigned(&reader), error);
}

static ReplayStatus differ(const Replay *replay, uint64_t tick, Error *error) {
    error_prepend(error, "%s: differs at tick %" PRIu64 ": ", replay->path, tick);
    return REPLAY_FAILED;
}

ReplayStatus replay_step(Replay *replay, Sim *sim, Error *error) {
    sim = worlds_first(sim);
    uint64_t tick = sim->state.tick;
    for (bool ok = true; ok;) {
        if (reader_has_more(&replay->play)) {
            EntryKind kind = (EntryKind)take_below(&replay->play, ENTRY_KIND_COUNT);
            if (kind != ENTRY_TICK && kind != ENTRY_HASHED_TICK)
                ok = run_command(replay, kind, sim, error);
            else if ((ok = run_tick(replay, kind, sim, error)))
                return REPLAY_TICKED;
        } else if (replay->next == replay->blocks.count) {
            error_write(error,
                        "%s: matches up to tick %" PRIu64 ", where the recording is cut short",
                        replay->path, tick);
            return REPLAY_CUT_SHORT;
        } else if (replay->blocks.items[replay->next].kind == BLOCK_END) {
            return run_end(replay, sim, error) ? REPLAY_ENDED : differ(replay, tick, error);
        } else {
            ok = run_block(replay, sim, error);
        }
    }
    return differ(replay, tick + 1, error);
}
