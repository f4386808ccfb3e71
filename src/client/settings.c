#include "client/settings.h"

#include "base/os.h"
#include "client/view.h"

#define FILE_NAME "settings.json"
enum { SETTINGS_VERSION = 1 };

DEFINE_FIELDS(Settings, settings, SETTINGS_FIELDS, .sensitivity = 100,
              .field_of_view = (int32_t)VIEW_FOV, .range = VIEW_RANGE, .shadows = VIEW_SHADOWS,
              .render_scale = 100, .volume = 80, .music_volume = 50, .minimap = true,
              .minimap_tilt = 35, .hints = true, .tutorial = true);

DEFINE_FIELDS(Persona, persona, PERSONA_FIELDS, .skin = 0);

#define ACTION_FIELD(ID, key, title, ...)      \
    {.name = (key),                            \
     .doc = (title),                           \
     .type = FIELD_CHOICE,                     \
     .offset = ACTION_##ID * sizeof(uint32_t), \
     .size = sizeof(uint32_t),                 \
     .choices = button_names},
static const Field action_list[] = {ACTIONS(ACTION_FIELD)};
// Describes one row of Bindings.
static const FieldTable action_fields = {"actions", action_list, ACTION_COUNT,
                                         sizeof usual_bindings.buttons[0], usual_bindings.buttons};

#define USUAL_KEY(ID, name, title, key, second, pad) key,
#define USUAL_SECOND(ID, name, title, key, second, pad) second,
#define USUAL_PAD(ID, name, title, key, second, pad) pad,
const Bindings usual_bindings = {
    {{ACTIONS(USUAL_KEY)}, {ACTIONS(USUAL_SECOND)}, {ACTIONS(USUAL_PAD)}}};

#define KIND_FIELD(label, kind)                                                     \
    {                                                                               \
        .name = (label), .type = FIELD_CHOICE, .offset = (kind) * sizeof(uint32_t), \
        .size = sizeof(uint32_t), .choices = button_names                           \
    }
static const Field kind_list[] = {KIND_FIELD("key", BINDING_KEY),
                                  KIND_FIELD("second_key", BINDING_SECOND),
                                  KIND_FIELD("gamepad", BINDING_PAD)};
// Describes the buttons of a PackBinding.
static const FieldTable kind_fields = {
    .name = "buttons", .fields = kind_list, .count = BINDING_COUNT};

// The file's keys besides the settings, starting with one for each BindingKind.
static const char *const sections[] = {"keys",      "second_keys", "gamepad", "pack_keys",
                                       "character", "version",     NULL};

const char *action_title(Action action) {
    return action_list[action].doc;
}

static bool is_for_building(Action action) {
    return action >= ACTION_PALETTE;
}

static Action find(const Bindings *bindings, Button button, bool building) {
    for (BindingKind kind = 0; button && kind < BINDING_COUNT; kind++)
        for (Action action = 0; action < ACTION_COUNT; action++)
            if (bindings->buttons[kind][action] == button && is_for_building(action) == building)
                return action;
    return ACTION_NONE;
}

Action bindings_action(const Bindings *bindings, Button button) {
    return find(bindings, button, false);
}

Action bindings_building_action(const Bindings *bindings, Button button) {
    return find(bindings, button, true);
}

static void release(Bindings *bindings, Button button, bool building) {
    for (BindingKind each = 0; each < BINDING_COUNT; each++)
        for (Action other = 0; other < ACTION_COUNT; other++)
            if (bindings->buttons[each][other] == button && is_for_building(other) == building)
                bindings->buttons[each][other] = BUTTON_NONE;
}

void bindings_release(Bindings *bindings, Button button) {
    release(bindings, button, false);
}

void bindings_set(Bindings *bindings, BindingKind kind, Action action, Button button) {
    release(bindings, button, is_for_building(action));
    bindings->buttons[kind][action] = button;
}

Preferences preferences_usual(void) {
    return (Preferences){.settings = settings_defaults, .bindings = usual_bindings};
}

static bool read_pack_keys(Preferences *preferences, const Json *json, Error *error) {
    if (!json_expect(json, json_type_object, error))
        return false;
    if (json_object_object_length(json) > PACK_BINDING_LIMIT)
        return error_set(error, "more than the limit of %d", PACK_BINDING_LIMIT);
    json_object_object_foreach (json, name, buttons) {
        PackBinding *binding = &preferences->pack_bindings[preferences->pack_binding_count++];
        if (!text_set(&binding->name, slice_of(name), error) ||
            !fields_from_json(&kind_fields, binding->buttons, buttons, NULL, NULL, NULL, error))
            return error_prefix(error, "%s: ", name);
    }
    return true;
}

static Json *write_pack_keys(const Preferences *preferences) {
    Json *json = json_object_new_object();
    for (uint32_t i = 0; i < preferences->pack_binding_count; i++) {
        const PackBinding *binding = &preferences->pack_bindings[i];
        json_object_object_add(
            json, binding->name.bytes,
            fields_to_json(&kind_fields, binding->buttons, fields_all(&kind_fields), NULL));
    }
    return json;
}

static bool read_json(Preferences *preferences, const Json *json, Error *error) {
    if (json_object_get_int(json_get(json, "version")) > SETTINGS_VERSION)
        return error_set(error, "it is from a newer Perigee");
    if (!fields_from_json(&settings_fields, &preferences->settings, json, NULL, sections, NULL,
                          error))
        return false;
    for (BindingKind kind = 0; kind < BINDING_COUNT; kind++) {
        const Json *section = json_get(json, sections[kind]);
        if (section && !fields_from_json(&action_fields, preferences->bindings.buttons[kind],
                                         section, NULL, NULL, NULL, error))
            return error_prefix(error, "%s: ", sections[kind]);
    }
    const Json *character = json_get(json, "character");
    preferences->has_persona = character != NULL;
    if (character && !fields_from_json(&persona_fields, &preferences->persona, character, NULL,
                                       NULL, NULL, error))
        return error_prefix(error, "character: ");
    const Json *pack_keys = json_get(json, "pack_keys");
    return !pack_keys || read_pack_keys(preferences, pack_keys, error) ||
           error_prefix(error, "pack_keys: ");
}

static bool read_file(Preferences *preferences, const char *path, Error *error) {
    Buffer bytes = {0};
    Json *json = NULL;
    bool ok =
        os_read_file(path, &bytes, error) && (((json = json_parse(buffer_slice(&bytes), error)) &&
                                               read_json(preferences, json, error)) ||
                                              error_prefix(error, "%s: ", path));
    json_object_put(json);
    VEC_FREE(&bytes);
    return ok;
}

static void give_up_keeping(Preferences *preferences, const Error *cause) {
    preferences->kept = false;
    error_write(&preferences->trouble, "%s (until that is mended, no settings are kept)",
                cause->message);
    log_line("perigee: %s", preferences->trouble.message);
}

Preferences preferences_load(void) {
    Preferences preferences = preferences_usual();
    Error error;
    char *path = os_user_path(FOLDER_CONFIG, FILE_NAME, &error);
    preferences.kept =
        path && (os_path_kind(path) == PATH_MISSING || read_file(&preferences, path, &error));
    free(path);
    if (!preferences.kept) {
        preferences = preferences_usual();
        give_up_keeping(&preferences, &error);
    }
    return preferences;
}

const char *preferences_take_trouble(Preferences *preferences) {
    bool shown = preferences->trouble_shown;
    preferences->trouble_shown = preferences->trouble.message[0];
    return shown ? "" : preferences->trouble.message;
}

void preferences_save(Preferences *preferences) {
    if (!preferences->kept || !preferences->changed)
        return;
    preferences->changed = false;
    Json *json = fields_to_json(&settings_fields, &preferences->settings,
                                fields_all(&settings_fields), NULL);
    json_object_object_add(json, "version", json_object_new_int(SETTINGS_VERSION));
    for (BindingKind kind = 0; kind < BINDING_COUNT; kind++)
        json_object_object_add(json, sections[kind],
                               fields_to_json(&action_fields, preferences->bindings.buttons[kind],
                                              fields_all(&action_fields), NULL));
    json_object_object_add(json, "pack_keys", write_pack_keys(preferences));
    if (preferences->has_persona)
        json_object_object_add(json, "character",
                               fields_to_json(&persona_fields, &preferences->persona,
                                              fields_all(&persona_fields), NULL));
    const char *text = json_object_to_json_string_ext(
        json, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE);
    Error error;
    char *path = os_user_path(FOLDER_CONFIG, FILE_NAME, &error);
    if (!path || !os_write_file(path, slice_of(text), FILE_SHARED, &error))
        give_up_keeping(preferences, &error);
    free(path);
    json_object_put(json);
}
