// A server's config file.
#include "base/os.h"
#include "fuzz/target.h"
#include "server/config.h"

static void try_input(Slice input) {
    Config config;
    config_open(&config, fuzz_file("a.config", input), &(Options){0}, &(Error){""});
    config_free(&config);
}

static void sow(Seeds *seeds) {
    Config config;
    Error error;
    const Options options = {0};
    const char *path = test_path("seed.config");
    assert_ok(config_open(&config, path, &options, &error) &&
                  config_write_if_missing(&config, &error) &&
                  os_read_file(path, seeds_add(seeds), &error),
              &error);
    config_free(&config);
    Json *json = json_parse(buffer_slice(&seeds->items[0]), &error);
    assert_ok(json, &error);
    json_object_object_foreach (json, name, section)
        buffer_print(seeds_add(seeds), "{\"%s\": %s}", name, json_text(section));
    json_object_put(json);
}

DEFINE_TARGET(config);
