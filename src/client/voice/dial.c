#include "client/voice/dial.h"

#include "client/voice/captions.h"
#include "content/radio.h"
#include "rules/ghosts/ghosts.h"

#include <stdio.h>

typedef struct {
    Voice voice;
    NameId channel;
} Way;

// Aloud, then the channels, then everyone. There is at least one.
typedef struct {
    size_t count;
    Way items[NAME_LIST_LIMIT + 2];
} Ways;

static Tuning tuning_of(const Connection *connection) {
    const Tuning *tuning = connection_brief(connection, &tuning_fields, 0);
    return tuning ? *tuning : (Tuning){0};
}

static bool is_dead(const Connection *connection) {
    return connection_brief(connection, &afterlife_fields, 0) != NULL;
}

static Ways ways_of(const Connection *connection) {
    Tuning tuning = tuning_of(connection);
    Ways ways = {0};
    if (is_dead(connection) || !connection_bodiless(connection))
        ways.items[ways.count++] = (Way){VOICE_ALOUD, 0};
    for (uint32_t i = 0; i < tuning.channels.count; i++)
        ways.items[ways.count++] = (Way){VOICE_RADIO, tuning.channels.items[i]};
    if (!tuning.hushed || !ways.count)
        ways.items[ways.count++] = (Way){VOICE_EVERYONE, 0};
    return ways;
}

static void choose(Dial *dial, Way way) {
    dial->voice = way.voice;
    dial->channel = way.channel ? way.channel : dial->channel;
}

// `ways->count` if it is not among them.
static size_t position_in(const Ways *ways, const Dial *dial) {
    size_t at = 0;
    while (at < ways->count &&
           (ways->items[at].voice != dial->voice ||
            (dial->voice == VOICE_RADIO && ways->items[at].channel != dial->channel)))
        at++;
    return at;
}

// The first that needs no access, or 0.
static NameId open_channel(const Content *content) {
    for (NameId id = 1; id < names_count(&content->names[KIND_RADIO]); id++)
        if (!content->radios[id].access)
            return id;
    return 0;
}

void dial_start(Dial *dial, const Connection *connection, bool by_radio) {
    Tuning tuning = tuning_of(connection);
    Ways ways = ways_of(connection);
    if (!name_list_has(&tuning.channels, dial->channel))
        dial->channel = open_channel(connection->content);
    bool has_hands = !is_dead(connection) && !connection_bodiless(connection);
    if (by_radio && has_hands && dial->channel && (tuning.crewed || tuning.channels.count))
        dial->voice = VOICE_RADIO;
    else
        choose(dial, ways.items[tuning.crewed ? 0 : ways.count - 1]);
    dial_refresh(dial, connection);
}

void dial_turn(Dial *dial, const Connection *connection, bool backwards) {
    Ways ways = ways_of(connection);
    size_t at = position_in(&ways, dial);
    choose(dial,
           ways.items[at == ways.count ? 0 : (at + (backwards ? ways.count - 1 : 1)) % ways.count]);
}

static bool take_prefix(Slice *line, const char *prefix) {
    size_t size = strlen(prefix), taken = size + (size > 1);
    if (line->size < taken || !text_is((Slice){line->bytes, size}, prefix) ||
        (size > 1 && line->bytes[size] != ' '))
        return false;
    *line = (Slice){line->bytes + taken, line->size - taken};
    return true;
}

// A channel that they lack is chosen too, so that a secret is not said aloud by mistake.
bool dial_take_prefix(Dial *dial, const Connection *connection, Slice *line) {
    const Content *content = connection->content;
    size_t size = line->size;
    if (take_prefix(line, PREFIX_ALOUD))
        dial->voice = VOICE_ALOUD;
    else if (take_prefix(line, PREFIX_EVERYONE))
        dial->voice = VOICE_EVERYONE;
    for (NameId id = 1; line->size == size && id < names_count(&content->names[KIND_RADIO]); id++)
        if (take_prefix(line, content->radios[id].prefix.bytes))
            choose(dial, (Way){VOICE_RADIO, id});
    return line->size != size;
}

static const char *prefix_of(const Content *content, Way way) {
    return way.voice == VOICE_RADIO   ? content->radios[way.channel].prefix.bytes
           : way.voice == VOICE_ALOUD ? PREFIX_ALOUD
                                      : PREFIX_EVERYONE;
}

static const char *title_of(const Connection *connection, Way way) {
    return way.voice == VOICE_RADIO      ? connection->content->radios[way.channel].title.bytes
           : way.voice == VOICE_EVERYONE ? "Everyone"
           : is_dead(connection)         ? "The dead"
                                         : "Aloud";
}

static void advise(Dial *dial, const Connection *connection, const Ways *ways) {
    size_t at = position_in(ways, dial);
    if (at == ways->count) {
        snprintf(dial->advice, sizeof dial->advice, "%s   Tab changes channel",
                 tuning_of(connection).channels.count
                     ? "Your card does not open this channel."
                     : "You have no radio, and no intercom is near.");
        return;
    }
    snprintf(dial->advice, sizeof dial->advice, "%s", ways->count > 1 ? "Tab, or type" : "");
    for (size_t i = 1; i < ways->count; i++) {
        Way way = ways->items[(at + i) % ways->count];
        size_t used = strlen(dial->advice);
        snprintf(dial->advice + used, sizeof dial->advice - used, "    %.8s\u00a0%.32s",
                 prefix_of(connection->content, way), title_of(connection, way));
    }
}

void dial_refresh(Dial *dial, const Connection *connection) {
    const Content *content = connection->content;
    Ways ways = ways_of(connection);
    // A reload may have taken the channel away.
    if (dial->channel >= names_count(&content->names[KIND_RADIO]))
        dial->channel = 0;
    bool may_try = dial->voice == VOICE_RADIO && dial->channel && !is_dead(connection) &&
                   !connection_bodiless(connection);
    if (!may_try && position_in(&ways, dial) == ways.count)
        choose(dial, ways.items[0]);
    Spoken own = {.manner = dial->voice == VOICE_RADIO ? MANNER_RADIO : MANNER_DEAD,
                  .channel = dial->channel};
    bool plain =
        dial->voice == VOICE_EVERYONE || (dial->voice == VOICE_ALOUD && !is_dead(connection));
    dial->color = plain ? COLOR_ACCENT : caption_pixel(caption_color(content, &own));
    snprintf(dial->prompt, sizeof dial->prompt,
             "%s: ", title_of(connection, (Way){dial->voice, dial->channel}));
    advise(dial, connection, &ways);
}

void dial_send(const Dial *dial, Connection *connection, Slice text) {
    if (dial->voice == VOICE_EVERYONE)
        connection_send(connection, MESSAGE_CHAT, text);
    else
        REQUEST(connection, Speak, speak, .channel = dial->voice == VOICE_RADIO ? dial->channel : 0,
                .text = text);
}
