#include "server/service.h"

#include "server/gate/bans.h"
#include "server/gate/gate.h"
#include "server/gate/roster.h"
#include "server/profile.h"
#include "server/settings.h"
#include "server/status.h"

const ServiceType *service_type_at(size_t index) {
    static const ServiceType *const own[] = {&settings_service, &gate_service,   &bans_service,
                                             &roster_service,   &limits_service, &profile_service,
                                             &status_service};
    return index < COUNT_OF(own) ? own[index] : service_types[index - COUNT_OF(own)];
}

SectionValues section_defaults(const ServiceType *type) {
    SectionValues values = {0};
    if (type->settings)
        memcpy(&values.record, type->settings->defaults, type->settings->size);
    return values;
}

void services_create(Services *services, Server *server) {
    for (const Verb *const *list = verb_lists; *list; list++)
        VEC_PUSH(&services->verbs, *list);
    for (size_t at = 0; service_type_at(at); at++) {
        const ServiceType *type = service_type_at(at);
        Service *service = (Service *)NEW_ARRAY(char, type->size);
        *service = (Service){type, server, section_defaults(type)};
        VEC_PUSH(&services->all, service);
        if (type->verbs)
            VEC_PUSH(&services->verbs, type->verbs);
    }
    VEC_PUSH(&services->verbs, NULL);
}

void services_configure(const Services *services, const Config *config) {
    VEC_EACH (service, &services->all) {
        SectionValues *own = &(*service)->values;
        const SectionValues *given = config_section(config, (*service)->type);
        section_values_free(own);
        own->record = given->record;
        for (size_t i = 0; i < LIST_SETTING_LIMIT; i++)
            VEC_EACH (text, &given->lists[i])
                VEC_PUSH(&own->lists[i], string_copy(*text));
    }
}

void services_start(const Services *services) {
    VEC_EACH (service, &services->all)
        if ((*service)->type->start)
            (*service)->type->start(*service);
}

bool strings_match(const Strings *a, const Strings *b) {
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++)
        same = strcmp(a->items[i], b->items[i]) == 0;
    return same;
}

void section_values_free(SectionValues *values) {
    for (size_t i = 0; i < LIST_SETTING_LIMIT; i++)
        strings_free(&values->lists[i]);
}

void services_destroy(Services *services) {
    while (services->all.count) {
        Service *service = services->all.items[services->all.count - 1];
        if (service->type->stop)
            service->type->stop(service);
        section_values_free(&service->values);
        free(service);
        services->all.count--;
    }
    VEC_FREE(&services->all);
    VEC_FREE(&services->verbs);
}

Verdict services_hear_stranger(const Services *services, Peer *peer, const Message *message,
                               Error *error) {
    Verdict verdict = VERDICT_PASSED;
    VEC_EACH (service, &services->all)
        if (verdict == VERDICT_PASSED && (*service)->type->hear_stranger)
            verdict = (*service)->type->hear_stranger(*service, peer, message, error);
    return verdict;
}

Service *service_of(const Server *server, const ServiceType *type) {
    VEC_EACH (service, &server_services(server)->all)
        if ((*service)->type == type)
            return *service;
    return NULL;
}
