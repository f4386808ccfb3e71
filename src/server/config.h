// server/config.h: a dedicated server's config file, which has a section for each of its services.
#pragma once
#include "server/service.h"

enum { CONFIG_SIZE_LIMIT = 4 << 20 };

typedef struct Config {
    char *path;
    const Options *options;      // of the command line, which wins
    uint64_t stamp;              // of the file, when it was last read
    Json *document;              // which the values' slices borrow
    VEC(SectionValues) sections; // in the order of service_type_at
} Config;

// Reads the file, or takes the defaults if there is none. Free it either way.
bool config_open(Config *config, const char *path, const Options *options, Error *error);
void config_free(Config *config);
// If there is no file, writes one with every setting and what it is for.
bool config_write_if_missing(Config *config, Error *error);
const SectionValues *config_section(const Config *config, const ServiceType *type);

bool config_was_edited(const Config *config);
// Reads the file again, hands the services their values, and adds the names of those that changed
// to a list. If it fails, nothing has changed.
bool config_reload(Config *config, const Services *services, Json *changed, Error *error);

// The file as it is now, for a verb to change and hand to config_store.
Json *config_fetch(const Config *config, Error *error);
// Writes that over the file, whose comments stay, and reloads it.
bool config_store(Config *config, const Services *services, Json *document, Error *error);
