// A server's file of bans and mutes.
#include "base/os.h"
#include "fuzz/target.h"
#include "server/gate/sanctions.h"

static void try_input(Slice input) {
    Sanctions sanctions = {0};
    if (sanctions_read(fuzz_file("a.bans", input), &sanctions, &(Error){""}))
        VEC_EACH (sanction, &sanctions)
            json_object_put(sanction_to_json(sanction));
    VEC_FREE(&sanctions);
}

static void sow(Seeds *seeds) {
    Error error;
    Sanction both[] = {{.terms = {SANCTION_BAN, {"Ada"}, {"Arson"}, {"Bo"}, 2, 100, 200}},
                       {.terms = {SANCTION_MUTE, .rank = 1}}};
    memset(both[1].key.digits, 'a', sizeof both[1].key.digits - 1);
    const char *path = test_path("seed.bans");
    assert_ok(ip_parse(slice_of("192.0.2.0/24"), &both[0].range, &error) &&
                  sanctions_write(path, &(Sanctions){both, 2, 2}, &error) &&
                  os_read_file(path, seeds_add(seeds), &error),
              &error);
}

DEFINE_TARGET(bans);
