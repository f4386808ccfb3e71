#include "base/os_usage.h"

#include <sys/resource.h>
#include <time.h>

#ifdef __APPLE__
#define PEAK_UNITS_PER_MEBIBYTE (1024.0 * 1024)
#else
#define PEAK_UNITS_PER_MEBIBYTE 1024.0
#endif

double os_cpu_seconds(void) {
    struct timespec used = {0};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

double os_peak_mebibytes(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / PEAK_UNITS_PER_MEBIBYTE;
}
