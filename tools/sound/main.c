// perigee-sound makes the shipped recordings from text sources; docs/sound.md describes them.
#include "master.h"
#include "score.h"
#include "vorbis.h"

#include <stdlib.h>

// How far each layer of a variant strays from what is written.
#define STRAY_PITCH 0.09
#define STRAY_TIME 0.04
#define STRAY_DB 2.0
// Vorbis smears a blow backwards in time, and so would start a recording with a jump.
#define LEAD_IN_SECONDS 0.006

// From its name, so that editing one sound changes no other.
static uint64_t seed_of(const char *name, int variant) {
    uint64_t seed = (uint64_t)variant;
    for (; *name; name++)
        seed = seed * 1099511628211U + (unsigned char)*name;
    return seed;
}

static void mix(const Score *score, int variant, const Take *take) {
    uint64_t seed = seed_of(score->name, variant);
    for (size_t i = 0; i < score->layer_count; i++) {
        Layer layer = score->layers[i];
        layer.seed = seed + 2 * (i + 1);
        if (score->variants > 1) {
            layer.hz *= 1 + STRAY_PITCH * chance(seed, i + 1);
            layer.at *= 1 + STRAY_TIME * chance(seed, 0);
            layer.db += STRAY_DB * chance(seed + 1, i);
        }
        layer.at += LEAD_IN_SECONDS;
        layer_mix(&layer, take);
    }
}

static bool record(const Score *score, int variant, const char *path) {
    size_t length = samples_in(score->length), lap = score->loop > 0 ? length : 0;
    Take take = {calloc(length + lap, sizeof(double)), length + lap, lap};
    if (!take.samples)
        return false;
    mix(score, variant, &take);
    if (score->room > 0)
        master_room(&take, score->room);
    master_finish(&take);
    bool ok = vorbis_write(&take, path);
    free(take.samples);
    return ok;
}

static bool record_variants(const Score *score, const char *folder) {
    for (int variant = 0; variant < score->variants; variant++) {
        const char letter[] = {score->variants > 1 ? '_' : '\0', (char)('a' + variant), '\0'};
        char path[4096];
        snprintf(path, sizeof path, "%s/%s%s.ogg", folder, score->name, letter);
        if (!record(score, variant, path)) {
            fprintf(stderr, "%s: cannot be written\n", path);
            return false;
        }
    }
    return true;
}

static bool run_source(const char *path, const char *folder) {
    ScoreReader reader = {.file = fopen(path, "r"), .path = path};
    if (!reader.file) {
        perror(path);
        return false;
    }
    bool ok = true;
    for (Score score; ok && score_read(&reader, &score);)
        ok = record_variants(&score, folder);
    fclose(reader.file);
    return ok && !reader.failed;
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fputs("usage: perigee-sound AUDIO_DIR SOURCE...\n", stderr);
        return 2;
    }
    for (int i = 2; i < argc; i++)
        if (!run_source(argv[i], argv[1]))
            return 1;
    return 0;
}
