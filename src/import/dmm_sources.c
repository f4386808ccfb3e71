#include "import/dmm_sources.h"

#include "import/dmm_overrides.h"

#include <xxhash.h>

enum { TEXT_ROOM = sizeof(Text) - 1 };

// The placements that the first tile with an entry got, for the others to share.
typedef struct {
    size_t first, end;
    bool done;
} Notes;

Sources sources_begin(const Plan *plan) {
    Sources sources = {.plan = plan};
    names_find(&plan->content->names[KIND_ARCHETYPE], slice_of("notes/source"), &sources.note);
    return sources;
}

void sources_free(Sources *sources) {
    TABLE_EACH (entry, &sources->known)
        json_object_put(entry->pointer);
    table_free(&sources->known);
    VEC_FREE(&sources->text);
}

static void append(Buffer *out, Slice text) {
    buffer_append(out, text.bytes, text.size);
}

// As the classic layout has it.
static void spell(const Dmm *dmm, const DmmAtom *atom, Buffer *out) {
    append(out, dmm->paths.items[atom->path]);
    Slice edits = atom->edits;
    bool any = false;
    for (DmmEdit edit; dmm_take_edit(&edits, &edit); any = true) {
        append(out, slice_of(any ? "; " : "{"));
        append(out, edit.variable);
        append(out, slice_of(" = "));
        append(out, edit.spelled);
    }
    if (any)
        VEC_PUSH(out, '}');
}

// The result is borrowed.
static Json *overrides_for(Sources *sources, Slice text, int part) {
    XXH128_hash_t hash = XXH3_128bits_withSeed(text.bytes, text.size, (uint64_t)part);
    Key key = {hash.low64, hash.high64};
    Json *overrides = table_pointer(&sources->known, key);
    if (overrides)
        return overrides;
    override_field(&overrides, "source", "text", json_slice(text));
    if (part)
        override_field(&overrides, "source", "part", json_object_new_int(part));
    table_set_pointer(&sources->known, key, overrides);
    return overrides;
}

Json *sources_add(Sources *sources, const DmmAtom *atom, Json *overrides) {
    if (!sources->note)
        return overrides;
    sources->text.count = 0;
    spell(sources->plan->dmm, atom, &sources->text);
    if (sources->text.count > TEXT_ROOM)
        sources->text.count = MIN(sources->plan->dmm->paths.items[atom->path].size, TEXT_ROOM);
    Json *plain = overrides_for(sources, buffer_slice(&sources->text), 0);
    if (!overrides)
        return json_object_get(plain);
    json_object_object_add(overrides, "source", json_object_get(json_get(plain, "source")));
    return overrides;
}

// A part does not end in the middle of a character.
static void place_notes(Sources *sources, Int3 cell) {
    Map *map = sources->plan->map;
    Slice rest = buffer_slice(&sources->text);
    for (int part = 0; sources->note && rest.size && map->placements.count <= PLACEMENT_LIMIT;
         part++) {
        size_t size = MIN(rest.size, TEXT_ROOM);
        while (size < rest.size && size > TEXT_ROOM - 3 && (rest.bytes[size] & 0xc0) == 0x80)
            size--;
        Json *overrides = json_object_get(overrides_for(sources, (Slice){rest.bytes, size}, part));
        VEC_PUSH(&map->placements,
                 (Placement){sources->note, at_height(cell, OBJECT_Y), 0, overrides});
        rest = (Slice){rest.bytes + size, rest.size - size};
    }
}

void sources_note_atom(Sources *sources, const DmmAtom *atom, Int3 cell) {
    sources->text.count = 0;
    spell(sources->plan->dmm, atom, &sources->text);
    if (sources->text.count <= TEXT_ROOM)
        place_notes(sources, cell);
}

// Things are in the order of their atoms.
static void spell_rest(const Plan *plan, uint32_t index, Buffer *out) {
    const Dmm *dmm = plan->dmm;
    const Tile *tile = &plan->tiles[index];
    DmmEntry entry = dmm->entries.items[index];
    uint32_t thing = 0;
    for (uint32_t i = entry.first; i < entry.first + entry.count; i++) {
        const DmmAtom *atom = &dmm->atoms.items[i];
        while (thing < tile->thing_count && plan_thing(plan, tile, thing)->atom < atom)
            thing++;
        bool is_thing = thing < tile->thing_count && plan_thing(plan, tile, thing)->atom == atom;
        // Spaces at most double the edits, so most need not be spelled to be measured.
        size_t most = dmm->paths.items[atom->path].size + 2 * atom->edits.size;
        if (!dmm_is_object(dmm, atom) || (is_thing && most <= TEXT_ROOM))
            continue;
        size_t before = out->count;
        append(out, slice_of(before ? "," : ""));
        size_t start = out->count;
        spell(dmm, atom, out);
        if (is_thing && out->count - start <= TEXT_ROOM)
            out->count = before;
    }
}

void sources_note_rest(Sources *sources) {
    const Plan *plan = sources->plan;
    Map *map = plan->map;
    Notes *made = NEW_ARRAY(Notes, plan->dmm->entries.count);
    Cells cells = plan_cells(plan);
    BOX_EACH (cell, cells) {
        uint32_t entry = plan->dmm->tiles[plan_index(plan, cell)];
        for (size_t i = made[entry].first;
             i < made[entry].end && map->placements.count <= PLACEMENT_LIMIT; i++) {
            Json *overrides = json_object_get(map->placements.items[i].overrides);
            VEC_PUSH(&map->placements,
                     (Placement){sources->note, at_height(cell, OBJECT_Y), 0, overrides});
        }
        if (made[entry].done)
            continue;
        sources->text.count = 0;
        spell_rest(plan, entry, &sources->text);
        made[entry].first = map->placements.count;
        place_notes(sources, cell);
        made[entry].end = map->placements.count;
        made[entry].done = true;
    }
    free(made);
}
