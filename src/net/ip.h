// net/ip.h: addresses on the internet, and ranges of them.
#pragma once
#include "base/table.h"
#include "base/text.h"

// One address is a range of 128 bits. IPv4 is held as IPv6 does it, so its /24 is 120 bits.
typedef struct {
    uint8_t bytes[16];
    int bits; // 0 for none
} IpRange;

typedef struct {
    char bytes[52];
} IpText;

struct sockaddr;
IpRange ip_of(const struct sockaddr *address);
// All that one subscriber can choose from: an IPv4 address, or an IPv6 /64.
IpRange ip_household(IpRange address);
// Reads "192.0.2.7", "192.0.2.0/24" or "2001:db8::/48". With no length, it is that household.
bool ip_parse(Slice text, IpRange *range, Error *error);
// Whether the text is meant as one, though it may not parse.
bool ip_resembles(Slice text);
// In a form that ip_parse reads; empty for none.
IpText ip_text(IpRange range);

bool ip_contains(IpRange range, IpRange inner);
bool ip_is_loopback(IpRange address);
Key ip_key(IpRange range);

static inline bool ip_equal(IpRange a, IpRange b) {
    return a.bits == b.bits && memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}
