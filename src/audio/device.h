// audio/device.h: the system's sound output. The tests link a loopback device in its place.
#pragma once
#include <AL/alc.h>

// Keeps the sound libraries off standard error. It changes the environment, so it is for the main
// thread, before device_open.
void device_hush(void);
// NULL if there is no output. It may take seconds.
ALCcontext *device_open(void);
