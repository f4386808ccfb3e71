#include "rules/speech/speech.h"

#include "content/radio.h"
#include "rules/ghosts/ghosts.h"
#include "rules/ghosts/vigil.h"
#include "rules/health/health.h"
#include "rules/learning/learning.h"
#include "rules/shift/shift.h"
#include "rules/speech/earshot.h"
#include "rules/speech/radios.h"
#include "sim/bodiless.h"
#include "sim/events.h"
#include "sim/players.h"
#include "sim/worlds.h"

const char *const manner_names[] = {"unheard", "aloud",        "muffled", "radio",
                                    "dead",    "announcement", NULL};

DEFINE_FIELDS(Spoken, spoken, SPOKEN_FIELDS, .name = {"", 0}, .text = {"", 0});
DEFINE_FIELDS(Tuning, tuning, TUNING_FIELDS, .crewed = false);

static bool is_awake(const Sim *sim, EntityRef entity) {
    return !entity_has(sim->entities, entity, &bodiless_fields) && health_is_conscious(sim, entity);
}

static Earshot earshot_of(const Sim *sim, EntityRef speaker, const Sim *there, EntityRef listener) {
    if (there != sim)
        return EARSHOT_NONE;
    if (ghosts_count_as_dead(there, listener) || speaker.id == listener.id)
        return earshot_is_near(sim, speaker, listener) ? EARSHOT_CLEAR : EARSHOT_NONE;
    return earshot_between(sim, speaker, listener);
}

Manner speech_reaches(const Sim *sim, const Speak *speak, const Sim *there, EntityRef listener) {
    EntityRef speaker = sim_find(sim, speak->entity);
    bool dead = ghosts_count_as_dead(there, listener);
    if (entity_has(there->entities, listener, &away_fields))
        return MANNER_UNHEARD;
    if (ghosts_count_as_dead(sim, speaker))
        return dead ? MANNER_DEAD : MANNER_UNHEARD;
    if (!dead && !is_awake(there, listener))
        return MANNER_UNHEARD;
    if (speak->channel && (dead || (radios_admit(there, listener, speak->channel) &&
                                    radios_at_hand(there, listener))))
        return MANNER_RADIO;
    static const Manner by_earshot[] = {MANNER_UNHEARD, MANNER_MUFFLED, MANNER_ALOUD};
    return by_earshot[earshot_of(sim, speaker, there, listener)];
}

static void tell(Sim *sim, const Speak *speak, const Sim *there, EntityRef listener) {
    Manner manner = speech_reaches(sim, speak, there, listener);
    if (manner == MANNER_UNHEARD)
        return;
    EntityRef speaker = sim_find(sim, speak->entity);
    Spoken spoken = {
        .manner = manner,
        .channel = manner == MANNER_RADIO ? speak->channel : 0,
        .speaker = earshot_of(sim, speaker, there, listener) == EARSHOT_CLEAR ? speaker.id : 0,
        .name = slice_of(sim_title(sim, speaker)),
        .text = speak->text};
    Buffer muffled = {0};
    if (manner == MANNER_MUFFLED) {
        earshot_muffle(speak->text, sim->state.tick, &muffled);
        spoken.name = slice_of("Someone");
        spoken.text = buffer_slice(&muffled);
    }
    sim_tell(sim, (Audience){.player = listener.id}, &spoken_fields, &spoken);
    VEC_FREE(&muffled);
}

static bool check_voice(const Sim *sim, EntityRef speaker, NameId channel, Error *error) {
    if (!is_awake(sim, speaker))
        return error_set(error, "You cannot speak now");
    if (!channel)
        return earshot_has_air(sim, speaker) ||
               error_set(error, "There is no air to carry your voice: use the radio");
    if (!radios_at_hand(sim, speaker))
        return error_set(error, "You have no radio, and no intercom is near");
    return radios_admit(sim, speaker, channel) ||
           error_set(error, "Your card does not open the %s channel",
                     sim->content->radios[channel].title.bytes);
}

static bool apply_speak(Sim *sim, const Speak *given, EntityId *result, Error *error) {
    Speak speak = {given->entity, given->channel, text_trim(given->text)};
    EntityRef speaker;
    if (!sim_require(sim, speak.entity, &speaker, error) || !players_check_line(speak.text, error))
        return false;
    if (vigil_of(sim->entities, speaker))
        return error_set(error, "Nobody hears one who watches unseen, but in the chat to everyone");
    bool dead = ghosts_count_as_dead(sim, speaker);
    if (dead ? !player_of(sim->entities, speaker) && !error_set(error, "The dead do not speak")
             : !check_voice(sim, speaker, speak.channel, error))
        return false;
    VEC_EACH (world, worlds_of(sim))
        for (Cursor each = entities_with((*world)->entities, &player_fields); cursor_next(&each);)
            tell(sim, &speak, *world, each.entity);
    const char *channel = dead            ? manner_names[MANNER_DEAD]
                          : speak.channel ? content_name(sim->content, KIND_RADIO, speak.channel)
                                          : manner_names[MANNER_ALOUD];
    sim_emit(sim, &said_fields,
             &(Said){slice_of(sim_title(sim, speaker)), speak.text, speaker.id, slice_of(channel)});
    if (!dead)
        learning_hear(sim, speaker, speak.channel != 0);
    *result = speaker.id;
    return true;
}
DEFINE_COMMAND(Speak, speak, SPEAK_FIELDS, .text = {"", 0});

static void proclaim(Sim *sim, Slice from, Slice text) {
    sim_tell(sim, (Audience){0}, &spoken_fields,
             &(Spoken){.manner = MANNER_ANNOUNCED, .name = from, .text = text});
    sim_emit(sim, &said_fields, &(Said){from, text, 0, slice_of(manner_names[MANNER_ANNOUNCED])});
}

static bool apply_announce(Sim *sim, const Announce *announce, EntityId *result, Error *error) {
    *result = 0;
    if (!players_check_line(text_trim(announce->text), error))
        return false;
    proclaim(sim, slice_of("Central Command"), text_trim(announce->text));
    return true;
}
DEFINE_COMMAND(Announce, announce, ANNOUNCE_FIELDS, .text = {"", 0});

// The dead have seen too much to tell those who are still in the round.
static bool is_hushed(const Sim *sim, EntityRef player) {
    const Sim *station = shift_world(sim);
    uint32_t phase = station ? shift_in(station)->phase : PHASE_ENDLESS;
    return ghosts_count_as_dead(sim, player) && !vigil_of(sim->entities, player) &&
           (phase == PHASE_WORK || phase == PHASE_EVACUATION);
}

bool speech_say(Sim *sim, EntityId entity, Slice text, Error *error) {
    return is_hushed(sim, sim_find(sim, entity))
               ? submit_speak(sim, (Speak){entity, 0, text}, NULL, error)
               : submit_say(sim, (Say){entity, text}, NULL, error);
}

static void brief(const Sim *sim, EntityRef player, Briefing *briefing) {
    Tuning tuning = {.crewed = shift_world(sim) != NULL, .hushed = is_hushed(sim, player)};
    bool has_radio = is_awake(sim, player) && radios_at_hand(sim, player);
    for (NameId id = 1; has_radio && id < names_count(&sim->content->names[KIND_RADIO]); id++)
        if (radios_admit(sim, player, id))
            tuning.channels.items[tuning.channels.count++] = id;
    briefing->put(briefing, &tuning_fields, &tuning);
}

const Family speech_family = {
    .components = (const FieldTable *const[]){&transceiver_fields, NULL},
    .commands = (const CommandType *const[]){&announce_command, NULL},
    .requests = (const CommandType *const[]){&speak_command, NULL},
    .news = (const FieldTable *const[]){&spoken_fields, &tuning_fields, NULL},
    .brief = brief,
};
