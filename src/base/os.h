// base/os.h: the calls to the operating system for files, folders and clocks.
#pragma once
#include "base/bytes.h"
#include "base/error.h"

#include <stdatomic.h>

// The most that is read from any one file.
#define FILE_SIZE_LIMIT ((size_t)256 << 20)

typedef enum { PATH_MISSING, PATH_FILE, PATH_FOLDER } PathKind;
typedef enum { FILE_SHARED, FILE_PRIVATE } FileAccess;

PathKind os_path_kind(const char *path);
// 0 if it is missing.
uint64_t os_file_size(const char *path);
// When it was last written, in seconds since 1970; 0 if it is missing.
int64_t os_file_time(const char *path);
// Changes when the file, or any file under the folder, is written, made or removed.
uint64_t os_path_stamp(const char *path);
bool os_same_file(const char *a, const char *b);
// Claims a file, which it makes if need be, until that is released or the process ends. Returns -1
// if another holds it.
int os_claim(const char *path);
// It does nothing with -1.
void os_release(int claim);
// Replaces `out` by the file's bytes, followed by a NUL that is not counted. Errors name the file.
bool os_read_file(const char *path, Buffer *out, Error *error);
// The file has either its old or its new bytes, whatever happens.
bool os_write_file(const char *path, Slice bytes, FileAccess access, Error *error);
// Makes it, and those above it, where they are missing.
bool os_make_folder(const char *path, Error *error);
// Adds the names in a folder, sorted, leaving out those that start with a dot.
bool os_list_folder(const char *path, Strings *names, Error *error);

// The caller frees these paths.
char *os_whole_path(const char *path);
char *os_program_path(void);
typedef enum { FOLDER_DATA, FOLDER_CONFIG, FOLDER_STATE, FOLDER_CACHE } UserFolder;
// A name inside one of the user's XDG folders for Perigee, which is made if it is missing. A file
// of config or state that lies in the data folder, and only there, is found there.
char *os_user_path(UserFolder folder, const char *name, Error *error);
char *os_data_path(const char *name, Error *error);

// Seconds since some fixed moment; it never runs backwards.
double os_seconds(void);
void os_sleep(double seconds);
int os_core_count(void);
// From now on, the calling thread gets a tenth of a core that another wants too.
void os_give_way(void);
uint64_t os_random(void);
// For this process and those that it starts.
void os_set_environment(const char *name, const char *value);
bool os_input_is_terminal(void);
// Appends what standard input has to give, within that time. Returns false at its end.
bool os_read_input(Buffer *out, double seconds);
// From now on, Ctrl-C and a request to terminate only make os_stop_asked true.
void os_catch_stop(void);
bool os_stop_asked(void);
// If it was Ctrl-C that asked, forgets that and returns true.
bool os_take_interrupt(void);
// Turns a closed socket or a file size limit from the end of the process into a failed write.
void os_survive_failed_writes(void);
// Lets small messages leave at once, and keeps unsent data out of the kernel's queue.
void os_tune_socket(int socket);
struct sockaddr;
// Returns a tuned socket that does not block, or -1. Another thread may set `cancelled`, unless
// that is NULL.
int os_connect(const struct sockaddr *address, size_t size, double seconds,
               const atomic_bool *cancelled, Error *error);
int os_socket_port(int socket);

// A new, empty folder for temporary files. The caller removes it and frees the path.
char *os_temporary_folder(Error *error);
// With all that is in it.
void os_remove_folder(const char *path);

// Another program, with pipes to its standard input and from its standard output.
typedef struct {
    int id, input, output;
} Process;

// `arguments` ends with NULL. With `errors_too`, its standard error joins its output.
bool process_start(Process *process, const char *const *arguments, bool errors_too, Error *error);
bool process_write(const Process *process, Slice bytes);
// Appends what it prints within that time, as text. Returns false once its output has ended.
bool process_read(const Process *process, Buffer *out, double seconds);
// Asks it to stop, or with `at_once` gives it no chance to.
void process_stop(const Process *process, bool at_once);
// Ends its input.
void process_end_input(Process *process);
// Returns its exit status, or -1 if a signal ended it.
int process_wait(Process *process);
