#include "score.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SPACES " \t\r\n"
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { PITCH_LIMIT = 16 };

typedef struct {
    const char *name;
    double *value;
    double low, high;
} Setting;

// One line's worth of layers: each of its pitches in turn, and that many times over.
typedef struct {
    Layer layer;
    double pitches[PITCH_LIMIT];
    size_t pitch_count;
    double times, every;
} Phrase;

static bool fail(ScoreReader *reader, const char *cause, const char *word) {
    fprintf(stderr, "%s:%d: %s \"%s\"\n", reader->path, reader->line, cause, word);
    reader->failed = true;
    return false;
}

static const char *next_word(void) {
    return strtok(NULL, SPACES);
}

static bool read_setting(ScoreReader *reader, const char *word, const Setting *settings,
                         size_t count) {
    for (const Setting *setting = settings; setting < settings + count; setting++) {
        size_t size = strlen(setting->name);
        if (strncmp(word, setting->name, size) != 0 || word[size] != '=')
            continue;
        char *end;
        double value = *setting->value = strtod(word + size + 1, &end);
        return (end > word + size + 1 && !*end && value >= setting->low &&
                value <= setting->high) ||
               fail(reader, "not a number in its range:", word);
    }
    return fail(reader, "unknown setting", word);
}

// Hertz, or a note such as A4 or F#3.
static double take_pitch(const char *text, char **end) {
    static const char scale[] = "C.D.EF.G.A.B";
    if (*text < 'A' || *text > 'G')
        return strtod(text, end);
    bool sharp = text[1] == '#';
    double octave = (double)strtol(text + 1 + sharp, end, 10);
    return 440 * exp2(octave - 4 + (double)(strchr(scale, *text) - scale + sharp - 9) / 12);
}

static bool read_pitches(ScoreReader *reader, const char *list, Phrase *phrase) {
    char *end;
    for (const char *text = list; phrase->pitch_count < PITCH_LIMIT; text = end + 1) {
        double hz = phrase->pitches[phrase->pitch_count++] = take_pitch(text, &end);
        if (!(hz >= 20 && hz <= 20000) || (*end && *end != ','))
            return fail(reader, "not pitches from 20 to 20000:", list);
        if (!*end)
            return true;
    }
    return fail(reader, "too many pitches in", list);
}

static bool read_phrase(ScoreReader *reader, Phrase *phrase) {
    Layer *layer = &phrase->layer;
    const Setting settings[] = {
        {"at", &layer->at, 0, 600},
        {"for", &layer->length, 0, 600},
        {"attack", &layer->attack, 0, 60},
        {"decay", &layer->decay, 0, 60},
        {"release", &layer->release, 0, 60},
        {"glide", &layer->glide, 0.01, 100},
        {"db", &layer->db, -90, 30},
        {"partials", &layer->partials, 1, 64},
        {"beat", &layer->beat, 0, 100},
        {"q", &layer->q, 0.1, 100},
        {"grains", &layer->grains, 0, RATE},
        {"flutter", &layer->flutter, 0, 1000},
        {"times", &phrase->times, 1, 100},
        {"every", &phrase->every, 0, 600},
        {"arch", &layer->arch, 0.1, 10},
        {"rough", &layer->rough, 0, 0.5},
        {"formant", &layer->formant, 20, 20000},
    };
    for (const char *word; (word = next_word());)
        if (strncmp(word, "hz=", 3) == 0
                ? !read_pitches(reader, word + 3, phrase)
                : !read_setting(reader, word, settings, COUNT_OF(settings)))
            return false;
    return phrase->pitch_count || fail(reader, "a layer needs", "hz");
}

static bool read_layers(ScoreReader *reader, LayerKind kind, Score *score) {
    Phrase phrase = {.layer = {.kind = kind,
                               .attack = 0.001,
                               .release = 0.01,
                               .glide = 1,
                               .arch = 1,
                               .partials = kind == LAYER_RING ? 8 : 1,
                               .q = 1},
                     .times = 1};
    if (!read_phrase(reader, &phrase))
        return false;
    for (size_t i = 0; i < (size_t)phrase.times * phrase.pitch_count; i++) {
        if (score->layer_count == LAYER_LIMIT)
            return fail(reader, "too many layers in", score->name);
        Layer layer = phrase.layer;
        layer.hz = phrase.pitches[i % phrase.pitch_count];
        layer.at += (double)i * phrase.every;
        if (layer.length == 0)
            layer.length = layer.decay > 0 ? layer.attack + layer.decay : score->length;
        score->layers[score->layer_count++] = layer;
    }
    return true;
}

static bool read_heading(ScoreReader *reader, Score *score) {
    const char *name = next_word();
    if (!name)
        return fail(reader, "a name must follow", "sound");
    snprintf(score->name, sizeof score->name, "%s", name);
    const Setting settings[] = {{"for", &score->length, 0.01, 600},
                                {"variants", &score->variants, 1, 15},
                                {"room", &score->room, 0, 20},
                                {"loop", &score->loop, 0, 1}};
    for (const char *word; (word = next_word());)
        if (!read_setting(reader, word, settings, COUNT_OF(settings)))
            return false;
    return true;
}

static bool read_statement(ScoreReader *reader, const char *word, Score *score) {
    static const char *const kinds[] = {"tone", "noise", "ring"};
    if (!score->name[0])
        return strcmp(word, "sound") == 0 ? read_heading(reader, score)
                                          : fail(reader, "expected \"sound\" and not", word);
    for (LayerKind kind = 0; kind < COUNT_OF(kinds); kind++)
        if (strcmp(word, kinds[kind]) == 0)
            return read_layers(reader, kind, score);
    return fail(reader, "expected a layer or a blank line and not", word);
}

bool score_read(ScoreReader *reader, Score *score) {
    *score = (Score){.length = 1, .variants = 1};
    for (char line[LINE_LIMIT]; fgets(line, sizeof line, reader->file);) {
        reader->line++;
        const char *word = strtok(line, SPACES);
        if (!word && score->name[0])
            break;
        if (word && *word != '#' && !read_statement(reader, word, score))
            return false;
    }
    return score->name[0];
}
