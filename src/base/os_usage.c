#include "base/os_usage.h"

#include <sys/resource.h>
#include <time.h>

#ifdef __APPLE__
#define PEAK_UNITS_PER_MEBIBYTE (1024.0 * 1024)
#else
#define PEAK_UNITS_PER_MEBIBYTE 1024.0
#endif

static double seconds_on(clockid_t clock) {
    struct timespec used = {0};
    clock_gettime(clock, &used);
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

double os_cpu_seconds(void) {
    return seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

double os_thread_seconds(void) {
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

double os_peak_mebibytes(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / PEAK_UNITS_PER_MEBIBYTE;
}
