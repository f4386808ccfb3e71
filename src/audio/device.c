#include "audio/device.h"

#include "base/os.h"

#ifdef __linux__
typedef void AlsaHandler(const char *file, int line, const char *function, int code,
                         const char *format, ...);
// ALSA has no setting for this, only a call. It is weak because we do not link ALSA ourselves.
__attribute__((weak)) int snd_lib_error_set_handler(AlsaHandler *handler);

static void say_nothing(const char *file, int line, const char *function, int code,
                        const char *format, ...) {
    (void)file, (void)line, (void)function, (void)code, (void)format;
}
#endif

void device_hush(void) {
    if (getenv("ALSOFT_LOGLEVEL"))
        return; // someone wants to see it all, or this has been done
    os_set_environment("ALSOFT_LOGLEVEL", "0");
#ifdef __linux__
    if (snd_lib_error_set_handler)
        snd_lib_error_set_handler(say_nothing);
#endif
}

ALCcontext *device_open(void) {
    ALCdevice *device = alcOpenDevice(NULL);
    ALCcontext *context = device ? alcCreateContext(device, NULL) : NULL;
    if (device && !context)
        alcCloseDevice(device);
    return context;
}
