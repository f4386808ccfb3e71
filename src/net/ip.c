#include "net/ip.h"

#include "base/os_server.h"

#include <event2/util.h>
#include <stdio.h>

enum { ALL_BITS = 128, BEFORE_V4 = 96, HOUSEHOLD_BITS = 64, WIDEST_V4 = 8, WIDEST_V6 = 16 };

static const IpRange every_v4 = {{[10] = 0xff, 0xff}, BEFORE_V4};

static IpRange widen(IpRange range, int bits) {
    for (int i = 0; i < 16; i++)
        range.bytes[i] &= (uint8_t)(0xff00 >> CLAMP(bits - 8 * i, 0, 8));
    range.bits = bits;
    return range;
}

static bool is_v4(IpRange range) {
    return memcmp(range.bytes, every_v4.bytes, BEFORE_V4 / 8) == 0;
}

IpRange ip_of(const struct sockaddr *address) {
    IpRange range = {.bits = ALL_BITS};
    os_address_bytes(address, range.bytes);
    return range;
}

IpRange ip_household(IpRange address) {
    return is_v4(address) || !address.bits || ip_is_loopback(address)
               ? address
               : widen(address, HOUSEHOLD_BITS);
}

bool ip_parse(Slice text, IpRange *range, Error *error) {
    text = text_trim(text);
    const char *slash = text.size ? memchr(text.bytes, '/', text.size) : NULL;
    Slice host = {text.bytes, slash ? (size_t)(slash - text.bytes) : text.size};
    if (host.size > 2 && host.bytes[0] == '[' && host.bytes[host.size - 1] == ']')
        host = (Slice){host.bytes + 1, host.size - 2};
    IpText copy;
    snprintf(copy.bytes, sizeof copy.bytes, "%.*s", SLICE_PRINT(host));
    *range = every_v4;
    range->bits = ALL_BITS;
    bool v4 = !strchr(copy.bytes, ':');
    if (strspn(copy.bytes, "0123456789abcdefABCDEF.:") != host.size ||
        evutil_inet_pton(v4 ? AF_INET : AF_INET6, copy.bytes,
                         range->bytes + (v4 ? BEFORE_V4 / 8 : 0)) != 1)
        return error_set(error, "\"%s\" is not an address such as 192.0.2.7 or 2001:db8::/48",
                         copy.bytes);
    int64_t bits = 0;
    if (slash && !text_to_integer((Slice){slash + 1, (size_t)(text.bytes + text.size - slash - 1)},
                                  v4              ? WIDEST_V4
                                  : is_v4(*range) ? BEFORE_V4 + WIDEST_V4
                                                  : WIDEST_V6,
                                  v4 ? ALL_BITS - BEFORE_V4 : ALL_BITS, &bits, error))
        return error_prefix(error, "the length of the range: ");
    *range = slash ? widen(*range, (int)bits + (v4 ? BEFORE_V4 : 0)) : ip_household(*range);
    return true;
}

bool ip_resembles(Slice text) {
    size_t dots = 0, colons = 0;
    for (size_t i = 0; i < text.size; i++) {
        dots += text.bytes[i] == '.';
        colons += text.bytes[i] == ':';
    }
    return text.size && text.bytes[0] != '"' && (dots >= 3 || colons >= 2);
}

IpText ip_text(IpRange range) {
    IpText text = {""};
    bool v4 = is_v4(range);
    if (range.bits)
        evutil_inet_ntop(v4 ? AF_INET : AF_INET6, range.bytes + (v4 ? BEFORE_V4 / 8 : 0),
                         text.bytes, sizeof text.bytes);
    size_t used = strlen(text.bytes);
    if (range.bits && (range.bits < ALL_BITS || ip_household(range).bits < ALL_BITS))
        snprintf(text.bytes + used, sizeof text.bytes - used, "/%d",
                 range.bits - (v4 ? BEFORE_V4 : 0));
    return text;
}

bool ip_contains(IpRange range, IpRange inner) {
    return range.bits && range.bits <= inner.bits && is_v4(range) == is_v4(inner) &&
           memcmp(widen(inner, range.bits).bytes, range.bytes, sizeof range.bytes) == 0;
}

bool ip_is_loopback(IpRange address) {
    static const uint8_t v6[16] = {[15] = 1};
    return is_v4(address) ? address.bytes[BEFORE_V4 / 8] == 127
                          : memcmp(address.bytes, v6, sizeof v6) == 0;
}

Key ip_key(IpRange range) {
    Key key;
    memcpy(&key, range.bytes, sizeof key);
    return key;
}
