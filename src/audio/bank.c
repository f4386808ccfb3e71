#include "audio/bank.h"

#include "audio/decoder.h"
#include "base/os.h"

bool recording_is_clip(const Content *content, NameId recording) {
    for (NameId id = 1; id < names_count(&content->names[KIND_SOUND]); id++)
        if (!content->sounds[id].music && name_list_has(&content->sounds[id].variants, recording))
            return true;
    return false;
}

static ALuint load_clip(const PackFile *file) {
    ALuint buffer = 0;
    Clip clip;
    Error error;
    if (clip_decode(buffer_slice(&file->bytes), &clip, &error)) {
        alGenBuffers(1, &buffer);
        alBufferData(buffer, AL_FORMAT_MONO16, clip.samples.items,
                     (ALsizei)(clip.samples.count * sizeof(int16_t)), clip.rate);
    } else {
        log_line("%s: %s", file->origin, error.message);
    }
    VEC_FREE(&clip.samples);
    return buffer;
}

void bank_load(Bank *bank, const Content *content) {
    uint32_t count = names_count(&content->names[KIND_AUDIO]);
    *bank = (Bank){content, NEW_ARRAY(Recording, count),
                   NEW_ARRAY(NameId, names_count(&content->names[KIND_SOUND])), os_random()};
    for (NameId id = 1; id < count; id++) {
        const PackFile *file = content_file(content, KIND_AUDIO, id);
        bank->recordings[id] = (Recording){buffer_slice(&file->bytes),
                                           recording_is_clip(content, id) ? load_clip(file) : 0};
    }
}

void bank_free(Bank *bank) {
    free(bank->recordings);
    free(bank->last_picked);
}

const Recording *bank_pick(Bank *bank, NameId sound) {
    const NameList *variants = &bank->content->sounds[sound].variants;
    NameId *last = &bank->last_picked[sound];
    NameList others = {0};
    for (uint32_t i = 0; i < variants->count; i++)
        if (variants->items[i] != *last)
            others.items[others.count++] = variants->items[i];
    if (others.count)
        *last = others.items[random_next(&bank->random) % others.count];
    return *last ? &bank->recordings[*last] : NULL;
}
