#include "server/settings.h"

enum { TICKS_BETWEEN_LOOKS = TICKS_PER_SECOND / 2 };

DEFINE_FIELDS(ServerSettings, server_settings, SERVER_SETTINGS_FIELDS,
              .listen = {"127.0.0.1:26713"}, .max_players = 500);

static const ServerSettings *in_file(const Config *config) {
    return (const ServerSettings *)&config_section(config, &settings_service)->record;
}

const char *settings_listen(const Config *config) {
    return config->options->listen ? config->options->listen : in_file(config)->listen.bytes;
}

int settings_max_players(const Config *config) {
    return config->options->given & WITH(MAX_PLAYERS) ? (int)config->options->max_players
                                                      : in_file(config)->max_players;
}

static bool check(const SectionValues *values, Error *error) {
    return address_parse(((const ServerSettings *)&values->record)->listen.bytes, &(Address){0},
                         error) ||
           error_prefix(error, "listen: ");
}

static void start(Service *self) {
    const Config *config = server_config(self->server);
    if (config)
        server_set_max_players(self->server, settings_max_players(config));
}

static void reconfigured(Service *self, const SectionValues *before) {
    const Config *config = server_config(self->server);
    const ServerSettings *old = (const ServerSettings *)&before->record, *now = in_file(config);
    if (strcmp(old->listen.bytes, now->listen.bytes) != 0)
        log_line("server.listen %s", config->options->listen ? "has no effect, since --listen wins"
                                                             : "takes effect at the next start");
    if (old->max_players != now->max_players && config->options->given & WITH(MAX_PLAYERS))
        log_line("server.max_players has no effect, since --max-players wins");
    start(self);
}

void settings_reload(Server *server) {
    Config *config = server_config(server);
    Json *changed = json_object_new_array();
    Error error;
    if (config_reload(config, server_services(server), changed, &error))
        log_line("reloaded %s, which changed %s", config->path,
                 json_object_array_length(changed) ? json_text(changed) : "nothing");
    else
        log_line("the settings stay as they were: %s", error.message);
    json_object_put(changed);
}

static void tick(Service *self, uint32_t ticks) {
    const Config *config = server_config(self->server);
    if (config && ticks % TICKS_BETWEEN_LOOKS == 0 && config_was_edited(config))
        settings_reload(self->server);
}

Config *settings_require_config(const Server *server, Error *error) {
    Config *config = server_config(server);
    if (!config)
        error_write(error, "only perigee-server has a config file");
    return config;
}

static ANSWER(answer_config_reload) {
    Config *config = settings_require_config(console->server, error);
    Json *changed = json_object_new_array();
    json_object_object_add(result, "changed", changed);
    return config && config_reload(config, server_services(console->server), changed, error);
}

static ANSWER(answer_stop) {
    server_ask_to_quit(console->server);
    return true;
}

static const Verb verbs[] = {
    {"config_reload", "", "Read the server's config file again", &no_arguments_fields,
     .outside_world = true, .answer = answer_config_reload},
    {"stop", "", "Say goodbye to everyone, save, and stop the server", &no_arguments_fields,
     .outside_world = true, .answer = answer_stop},
    {0},
};

const ServiceType settings_service = {.name = "server",
                                      .summary = "Where it listens, and for how many",
                                      .size = sizeof(Service),
                                      .settings = &server_settings_fields,
                                      .verbs = verbs,
                                      .check = check,
                                      .start = start,
                                      .reconfigured = reconfigured,
                                      .tick = tick};
