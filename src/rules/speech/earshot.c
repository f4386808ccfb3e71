#include "rules/speech/earshot.h"

#include "rules/air/air.h"
#include "rules/items/items.h"
#include "sim/aim.h"

#include <xxhash.h>

// In heights of a person.
#define VOICE_RANGE 14.0
#define MUFFLED_RANGE 5.0
// No voice carries in air thinner than this.
#define THINNEST_KPA 5.0
// In blocks: no cell's width is passed over.
#define SAMPLE_STEP 0.5

Vec3 earshot_head(const Sim *sim, EntityRef entity) {
    return sim_eye_over(sim, items_position(sim, entity));
}

// A block or a shut door has no air, and still passes sound.
static bool is_vacuum(const Sim *sim, Vec3 point) {
    Int3 cell = vec3_cell(point);
    if (!air_is_open(sim, cell) || grid_liquid(sim->grid, cell))
        return false;
    Mixture air = air_at(sim, cell);
    return mixture_kpa(sim->content, &air, CELL_LITRES) < THINNEST_KPA;
}

static bool has_air_between(const Sim *sim, Vec3 from, Vec3 to) {
    int steps = (int)(vec3_distance(from, to) / SAMPLE_STEP) + 1;
    for (int step = 0; step <= steps; step++)
        if (is_vacuum(sim, vec3_mix(from, to, (double)step / steps)))
            return false;
    return true;
}

bool earshot_has_air(const Sim *sim, EntityRef speaker) {
    return !is_vacuum(sim, earshot_head(sim, speaker));
}

static double heights_apart(const Sim *sim, EntityRef speaker, EntityRef listener) {
    return vec3_distance(earshot_head(sim, speaker), earshot_head(sim, listener)) /
           sim->kind->person_size.y;
}

bool earshot_is_near(const Sim *sim, EntityRef speaker, EntityRef listener) {
    return heights_apart(sim, speaker, listener) <= VOICE_RANGE;
}

static bool is_unobstructed(const Sim *sim, EntityRef speaker, EntityRef listener) {
    EntityRef source = items_root(sim, speaker), ear = items_root(sim, listener);
    if (source.id == ear.id)
        return true;
    Vec3 from = earshot_head(sim, speaker), to = earshot_head(sim, listener);
    return source.id == speaker.id && ear.id == listener.id &&
           aim_reach(sim, from, (Box){to, to}, listener.id, vec3_distance(from, to) + 1) ==
               REACH_CLEAR;
}

Earshot earshot_between(const Sim *sim, EntityRef speaker, EntityRef listener) {
    if (!earshot_is_near(sim, speaker, listener) ||
        !has_air_between(sim, earshot_head(sim, speaker), earshot_head(sim, listener)))
        return EARSHOT_NONE;
    if (is_unobstructed(sim, speaker, listener))
        return EARSHOT_CLEAR;
    return heights_apart(sim, speaker, listener) <= MUFFLED_RANGE ? EARSHOT_MUFFLED : EARSHOT_NONE;
}

void earshot_muffle(Slice text, uint64_t salt, Buffer *out) {
    bool lost_last = false;
    for (Slice word; (word = text_take_word(&text)).size;) {
        bool lost = XXH3_64bits_withSeed(word.bytes, word.size, salt) & 1;
        if (!lost || !lost_last)
            buffer_print(out, "%s%.*s", out->count ? " " : "",
                         SLICE_PRINT(lost ? slice_of("…") : word));
        lost_last = lost;
    }
}
