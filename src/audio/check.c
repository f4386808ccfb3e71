#include "audio/check.h"

#include "audio/bank.h"
#include "audio/decoder.h"

static bool check_clip(Slice bytes, Error *error) {
    Clip clip;
    bool ok = clip_decode(bytes, &clip, error);
    VEC_FREE(&clip.samples);
    return ok;
}

static bool check_stream(Slice bytes, Error *error) {
    Decoder *decoder = decoder_open(bytes, error);
    int16_t samples[4096];
    while (decoder && decoder_read(decoder, samples, COUNT_OF(samples)))
        continue;
    bool ok = decoder && decoder_was_whole(decoder, error);
    decoder_close(decoder);
    return ok;
}

bool audio_check(const Content *content, Error *error) {
    Buffer report = {0};
    for (NameId id = 1; id < names_count(&content->names[KIND_AUDIO]); id++) {
        const PackFile *file = content_file(content, KIND_AUDIO, id);
        Slice bytes = buffer_slice(&file->bytes);
        Error cause;
        if (!(recording_is_clip(content, id) ? check_clip : check_stream)(bytes, &cause))
            buffer_print(&report, "%s%s: %s", report.count ? "\n" : "", file->origin,
                         cause.message);
    }
    bool ok = !report.count || error_set(error, "%s", report.items);
    VEC_FREE(&report);
    return ok;
}
