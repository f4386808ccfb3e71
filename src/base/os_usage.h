// base/os_usage.h: what this process has used so far.
#pragma once

// On all of its threads.
double os_cpu_seconds(void);
double os_thread_seconds(void);
// The most memory that it has held at once.
double os_peak_mebibytes(void);
