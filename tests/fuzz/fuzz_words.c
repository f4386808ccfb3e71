// The small things that people type: addresses, their ranges, lengths of time and known servers.
#include "fuzz/target.h"
#include "net/ip.h"
#include "net/tls.h"
#include "server/gate/durations.h"

static void try_input(Slice input) {
    Error error;
    IpRange range, again;
    ip_resembles(input);
    if (ip_parse(input, &range, &error)) {
        assert_ok(ip_parse(slice_of(ip_text(range).bytes), &again, &error), &error);
        assert_true(ip_equal(range, again));
    }
    char *text = string_format("%.*s", SLICE_PRINT(input));
    address_parse(text, &(Address){0}, &error);
    free(text);
    identity_pinned(fuzz_file("known_servers", input), "example.org:26713");
    uint64_t seconds = 0;
    if (duration_take(&input, &seconds, &error))
        duration_text(seconds);
}

static void sow(Seeds *seeds) {
    static const char *const examples[] = {"192.0.2.0/24",
                                           "2001:db8::/48",
                                           "[::1]:26713",
                                           "30m",
                                           "2 days",
                                           "forever",
                                           "example.org:26713 00ff\r\n"};
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        seeds_add_text(seeds, examples[i]);
}

DEFINE_TARGET(words);
