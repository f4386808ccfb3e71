#include "import/dmm_traits.h"

#include <xxhash.h>

// No real atom has half as many.
enum { EDIT_LIMIT = 48 };

// Whether those whole segments come at that place in the path.
static bool has_segments_at(Slice path, size_t at, Slice segments) {
    size_t end = at + segments.size;
    return end <= path.size && (end == path.size || path.bytes[end] == '/') &&
           memcmp(path.bytes + at, segments.bytes, segments.size) == 0;
}

static bool has_segments(Slice path, Slice segments) {
    for (size_t at = 0; at < path.size; at++)
        if (path.bytes[at] == '/' && has_segments_at(path, at + 1, segments))
            return true;
    return false;
}

static bool is_for(const TraitGroup *group, Slice path) {
    VEC_EACH (start, &group->paths)
        if (has_segments_at(path, 0, slice_of(*start)))
            return true;
    return false;
}

bool traits_concern(const ImportTables *tables, Slice path) {
    VEC_EACH (group, &tables->trait_groups)
        if (is_for(group, path))
            return true;
    return false;
}

bool traits_ask_area(const ImportTables *tables, Slice path) {
    VEC_EACH (group, &tables->trait_groups)
        VEC_EACH (trait, &group->traits)
            if (trait->kind == TRAIT_AREA && is_for(group, path))
                return true;
    return false;
}

static PathRule *keep(Variants *variants, const PathRule *rule) {
    XXH128_hash_t hash = XXH3_128bits(rule, sizeof *rule);
    Key key = {hash.low64, hash.high64};
    PathRule *kept = table_pointer(&variants->rules, key);
    if (!kept) {
        kept = memory_copy(rule, sizeof *rule);
        table_set_pointer(&variants->rules, key, kept);
    }
    return kept;
}

static void apply_path(const ImportTables *tables, Slice path, PathRule *rule) {
    VEC_EACH (group, &tables->trait_groups) {
        if (!is_for(group, path))
            continue;
        VEC_EACH (trait, &group->traits)
            if (trait->kind == TRAIT_ALWAYS ||
                (trait->kind == TRAIT_SEGMENTS && has_segments(path, trait->word)))
                fields_copy(&path_rule_fields, trait->mask, rule, &trait->changes);
    }
}

static bool is_same(Slice a, Slice b) {
    return a.size == b.size && (!a.size || memcmp(a.bytes, b.bytes, a.size) == 0);
}

// Returns whether the trait was for that edit.
static bool apply_edit(const Trait *trait, DmmEdit edit, PathRule *rule) {
    if (trait->kind < TRAIT_EDIT || !is_same(trait->word, edit.variable))
        return false;
    if (trait->kind == TRAIT_EDIT) {
        bool matches = is_same(trait->value, edit.value);
        if (matches)
            fields_copy(&path_rule_fields, trait->mask, rule, &trait->changes);
        return matches;
    }
    double number = 0;
    Error ignored;
    if (!edit.value.size || !text_to_real(edit.value, &number, &ignored))
        return false;
    if (trait->gas) {
        rule->moles.of[trait->gas] = (int64_t)CLAMP(number, 0, MOLE_LIMIT);
        rule->airless = true;
    } else {
        rule->kpa = CLAMP(number, 0, KPA_LIMIT);
    }
    return true;
}

// Returns whether any trait was for one of them.
static bool apply_edits(const ImportTables *tables, Slice path, Slice text, PathRule *rule) {
    DmmEdit edits[EDIT_LIMIT];
    size_t count = 0;
    while (count < EDIT_LIMIT && dmm_take_edit(&text, &edits[count]))
        count++;
    bool changed = false;
    VEC_EACH (group, &tables->trait_groups) {
        if (!is_for(group, path))
            continue;
        VEC_EACH (trait, &group->traits)
            for (size_t i = 0; i < count; i++)
                changed |= apply_edit(trait, edits[i], rule);
    }
    return changed;
}

const PathRule *traits_apply(const ImportTables *tables, Variants *variants, const Dmm *dmm,
                             const DmmAtom *atom, const PathRule *rule) {
    Slice path = dmm->paths.items[atom->path];
    Key key = {(uintptr_t)rule, atom->path};
    PathRule changed;
    PathRule *plain = table_pointer(&variants->by_path, key);
    if (!plain) {
        memcpy(&changed, rule, sizeof changed);
        apply_path(tables, path, &changed);
        plain = keep(variants, &changed);
        table_set_pointer(&variants->by_path, key, plain);
    }
    if (!atom->edits.size)
        return plain;
    memcpy(&changed, plain, sizeof changed);
    return apply_edits(tables, path, atom->edits, &changed) ? keep(variants, &changed) : plain;
}

const PathRule *traits_apply_area(const ImportTables *tables, Variants *variants, Slice path,
                                  Slice area, const PathRule *rule) {
    PathRule changed;
    memcpy(&changed, rule, sizeof changed);
    VEC_EACH (group, &tables->trait_groups)
        VEC_EACH (trait, &group->traits)
            if (trait->kind == TRAIT_AREA && is_same(trait->value, area) && is_for(group, path))
                fields_copy(&path_rule_fields, trait->mask, &changed, &trait->changes);
    return keep(variants, &changed);
}

void variants_free(Variants *variants) {
    TABLE_EACH (entry, &variants->rules)
        free(entry->pointer);
    table_free(&variants->rules);
    table_free(&variants->by_path);
}
