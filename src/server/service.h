// server/service.h: one thing that a server does besides running its worlds, with its section of
// the config file and its verbs.
#pragma once
#include "console/verbs.h"
#include "server/server.h"

// A setting that is a list of texts.
typedef struct {
    const char *name, *doc;
} ListSetting;

enum { LIST_SETTING_LIMIT = 6 };
typedef struct {
    Record record;                     // as its type's `settings` describe
    Strings lists[LIST_SETTING_LIMIT]; // in the order of its type's `lists`
} SectionValues;

typedef struct ServiceType ServiceType;

// Each service's own struct begins with this, and is otherwise all zeros at first.
typedef struct {
    const ServiceType *type;
    Server *server;
    SectionValues values;
} Service;

typedef enum { VERDICT_PASSED, VERDICT_ANSWERED, VERDICT_REFUSED } Verdict;

// Any table or function may be NULL.
struct ServiceType {
    const char *name, *summary; // of its section
    size_t size;                // of its struct
    const FieldTable *settings; // with no names of content, which is loaded later
    ListSetting lists[LIST_SETTING_LIMIT];
    const Verb *verbs;
    // Refuses values that its fields alone would allow.
    bool (*check)(const SectionValues *values, Error *error);
    // Every service has its values by then.
    void (*start)(Service *self);
    // After any reload of the file, whether or not its own values differ.
    void (*reconfigured)(Service *self, const SectionValues *before);
    // Everyone has left by then.
    void (*stop)(Service *self);
    // After the worlds have moved on, and before clients are told.
    void (*tick)(Service *self, uint32_t ticks);
    // A message from a client that has not joined. A hello that every service passes lets it in.
    Verdict (*hear_stranger)(Service *self, Peer *peer, const Message *message, Error *error);
    void (*joined)(Service *self, Peer *peer);
    void (*left)(Service *self, Peer *peer);
    // Staff, or with NULL the terminal or the admin socket, has run a line.
    void (*commanded)(Service *self, const Peer *peer, Slice line, bool ok);
    // Fails if the host should look at it. Anyone who can reach /health sees the error.
    bool (*healthy)(const Service *self, Error *error);
};

// In the order that they are asked, ending with NULL.
extern const ServiceType *const service_types[];
// Those that the server itself relies on, such as its gate, and then the above; NULL past the last.
const ServiceType *service_type_at(size_t index);

typedef struct Services {
    VEC(Service *) all;
    VEC(const Verb *) verbs; // the console's lists and theirs, ending with NULL
} Services;

// Each has its default values.
void services_create(Services *services, Server *server);
void services_configure(const Services *services, const struct Config *config);
void services_start(const Services *services);
void services_destroy(Services *services);
Verdict services_hear_stranger(const Services *services, Peer *peer, const Message *message,
                               Error *error);
SectionValues section_defaults(const ServiceType *type);
bool strings_match(const Strings *a, const Strings *b);
void section_values_free(SectionValues *values);

#define SERVICES_CALL(services, hook, ...) \
    VEC_EACH (called, &(services)->all)    \
        if ((*called)->type->hook)         \
    (*called)->type->hook(*called, __VA_ARGS__)

Service *service_of(const Server *server, const ServiceType *type);
