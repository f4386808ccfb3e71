// base/os_server.h: the calls to the operating system that only a server needs.
#pragma once
#include "base/error.h"

// From now on, SIGHUP only makes os_take_hang_up true, once.
void os_catch_hang_up(void);
bool os_take_hang_up(void);
// Raises the limit on open files to that, or as far as it can. Returns the limit, up to `wanted`.
int os_allow_descriptors(int wanted);
// The memory that this process holds now.
uint64_t os_resident_bytes(void);

struct sockaddr;
// An IPv4 address comes out as IPv6 holds one: ::ffff:1.2.3.4.
void os_address_bytes(const struct sockaddr *address, uint8_t bytes[16]);

// These two take a path of any length, and return a socket or -1.
// Only this user can connect to it, and it does not block. It replaces one that nobody listens on.
int os_listen_local(const char *path, Error *error);
int os_connect_local(const char *path, Error *error);
