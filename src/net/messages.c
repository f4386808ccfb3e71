#include "net/messages.h"

DEFINE_FIELDS(Hello, hello, HELLO_FIELDS, .protocol = 0);
DEFINE_FIELDS(Input, input, INPUT_FIELDS, .number = 0);
DEFINE_FIELDS(Words, words, WORDS_FIELDS, .text = {0});
DEFINE_FIELDS(Stamp, stamp, STAMP_FIELDS, .value = 0);
DEFINE_FIELDS(Envelope, envelope, ENVELOPE_FIELDS, .type = {0});
DEFINE_FIELDS(Brief, brief, BRIEF_FIELDS, .index = 0);
DEFINE_FIELDS(Welcome, welcome, WELCOME_FIELDS, .entity = 0);
DEFINE_FIELDS(TintNews, tint_news, TINT_NEWS_FIELDS, .tint = 0);
DEFINE_FIELDS(Region, region, REGION_FIELDS, .at = {{0, 0, 0}});
DEFINE_FIELDS(HazeNews, haze_news, HAZE_NEWS_FIELDS, .origin = {{0, 0, 0}});
DEFINE_FIELDS(EntityNews, entity_news, ENTITY_NEWS_FIELDS, .entity = 0);
DEFINE_FIELDS(Ack, ack, ACK_FIELDS, .number = 0);
DEFINE_FIELDS(Belonging, belonging, SLOT_FIELDS, .holder = 0);
DEFINE_FIELDS(Carrying, carrying, CARRYING_FIELDS, .shut_in = 0);
DEFINE_FIELDS(Transfer, transfer, TRANSFER_FIELDS, .address = {0});
DEFINE_FIELDS(PackOffer, pack_offer, PACK_OFFER_FIELDS, .content = 0);
DEFINE_FIELDS(Want, want, WANT_FIELDS, .catalogue = {0});

#define MESSAGE_TABLE(KIND, label) &label##_fields,
static const FieldTable *const tables[] = {MESSAGES(MESSAGE_TABLE)};

void message_put(Buffer *out, const Message *message) {
    const FieldTable *table = tables[message->kind];
    put_unsigned(out, message->kind);
    fields_encode(table, &message->body, fields_differing(table, &message->body, table->defaults),
                  NULL, NAMES_AS_NUMBERS, out);
}

// Of another version's hello only the protocol can be read, which is enough to explain that.
static bool take_foreign_hello(Reader reader, Hello *hello) {
    bool has_protocol = take_unsigned(&reader) & 1;
    *hello = (Hello){.protocol = take_int32(&reader)};
    return has_protocol && !reader.failed && hello->protocol != PROTOCOL_VERSION;
}

bool message_take(Reader *reader, const Content *content, Message *message, Error *error) {
    message->kind = (MessageKind)take_below(reader, MESSAGE_COUNT);
    if (reader->failed)
        return error_set(error, "an unknown kind of message");
    if (message->kind == MESSAGE_HELLO && take_foreign_hello(*reader, &message->hello)) {
        reader->rest.size = 0;
        return true;
    }
    const FieldTable *table = tables[message->kind];
    memcpy((char *)message + offsetof(Message, body), table->defaults, table->size);
    return fields_decode(table, &message->body, content->names, NAMES_AS_NUMBERS, reader, error);
}

Envelope envelope_seal(const FieldTable *type, const void *record, Buffer *room) {
    room->count = 0;
    fields_encode(type, record, fields_differing(type, record, type->defaults), NULL,
                  NAMES_AS_NUMBERS, room);
    return (Envelope){slice_of(type->name), buffer_slice(room)};
}

bool envelope_open(Envelope envelope, const FieldTable *type, const Content *content,
                   Record *record, Error *error) {
    if (!type)
        return error_set(error, "an unknown kind of request or news");
    memcpy(record, type->defaults, type->size);
    Reader reader = {.rest = envelope.fields};
    return fields_decode(type, record, content->names, NAMES_AS_NUMBERS, &reader, error);
}
