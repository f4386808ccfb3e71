#include "import/art.h"
#include "import/tiled.h"

#include <ctype.h>
#include <expat.h>
#include <zlib.h>
#include <zstd.h>

enum { DEPTH_LIMIT = 64 };

typedef struct {
    XML_Parser xml;
    Json *open[DEPTH_LIMIT + 1]; // each holds a reference
    int depth;
    Buffer text;
    const char *fault;
} Parser;

static const struct {
    const char *element, *list;
} lists[] = {{"layer", "layers"},      {"objectgroup", "layers"},  {"group", "layers"},
             {"imagelayer", "layers"}, {"tileset", "tilesets"},    {"tile", "tiles"},
             {"object", "objects"},    {"property", "properties"}, {"chunk", "chunks"}};

static void refuse(Parser *parser, const char *fault) {
    parser->fault = fault;
    XML_StopParser(parser->xml, XML_FALSE);
}

static void on_start(void *context, const char *name, const char **attributes) {
    Parser *parser = context;
    if (parser->depth == DEPTH_LIMIT) {
        refuse(parser, "it passes the limit of 64 nested elements");
        return;
    }
    Json *parent = parser->open[parser->depth];
    bool image = strcmp(name, "image") == 0;
    bool merged =
        !parser->depth || image || strcmp(name, "data") == 0 || strcmp(name, "properties") == 0;
    Json *own = parser->open[++parser->depth] =
        merged ? json_object_get(parent) : json_object_new_object();
    for (; *attributes; attributes += 2) {
        const char *key = !image                               ? *attributes
                          : strcmp(*attributes, "source") == 0 ? "image"
                          : strcmp(*attributes, "trans") == 0  ? "transparentcolor"
                                                               : NULL;
        if (key)
            json_add_text(own, key, attributes[1]);
    }
    for (size_t i = 0; !merged && i < COUNT_OF(lists); i++) {
        if (strcmp(name, lists[i].element) != 0)
            continue;
        Json *list = report_part(parent, lists[i].list, json_type_array);
        if (json_object_is_type(list, json_type_array))
            json_object_array_add(list, json_object_get(own));
    }
    parser->text.count = 0;
}

static void on_end(void *context, const char *name) {
    Parser *parser = context;
    if (parser->fault)
        return;
    Json *own = parser->open[parser->depth--];
    Slice text = parser->text.count ? buffer_slice(&parser->text) : slice_of("");
    const char *key = strcmp(name, "property") == 0                             ? "value"
                      : strcmp(name, "data") == 0 || strcmp(name, "chunk") == 0 ? "data"
                                                                                : NULL;
    if (key && text_trim(text).size)
        json_object_object_add(own, key, json_slice(text));
    parser->text.count = 0;
    json_object_put(own);
}

static void on_text(void *context, const char *text, int size) {
    buffer_append(&((Parser *)context)->text, text, (size_t)size);
}

// Expat refuses entities that unpack without bound, and reads no outside ones unless asked.
Json *tiled_parse(Slice text, Error *error) {
    Slice start = text_trim(text_without_byte_order_mark(text));
    if (!start.size || start.bytes[0] != '<')
        return json_parse(text, error);
    Parser parser = {.xml = XML_ParserCreate(NULL), .open = {json_object_new_object()}};
    XML_SetUserData(parser.xml, &parser);
    XML_SetElementHandler(parser.xml, on_start, on_end);
    XML_SetCharacterDataHandler(parser.xml, on_text);
    bool ok =
        XML_Parse(parser.xml, text.bytes, (int)text.size, XML_TRUE) == XML_STATUS_OK ||
        error_set(error, "line %lu: broken XML: %s",
                  (unsigned long)XML_GetCurrentLineNumber(parser.xml),
                  parser.fault ? parser.fault : XML_ErrorString(XML_GetErrorCode(parser.xml)));
    for (; !ok && parser.depth >= 0; parser.depth--)
        json_object_put(parser.open[parser.depth]);
    XML_ParserFree(parser.xml);
    VEC_FREE(&parser.text);
    return ok ? parser.open[0] : NULL;
}

static bool decode_base64(const char *text, Buffer *out) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (uint32_t bits = 0, held = 0; *text && *text != '='; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit && !isspace((unsigned char)*text))
            return false;
        bits = digit ? bits << 6 | (uint32_t)(digit - digits) : bits;
        if (digit && (held += 6) >= 8)
            VEC_PUSH(out, (char)(bits >> (held -= 8)));
    }
    return out->count;
}

// Never more than `size` is unpacked.
static bool unpack(const char *method, Slice packed, uint8_t *out, size_t size) {
    if (strcmp(method, "zstd") == 0)
        return ZSTD_decompress(out, size, packed.bytes, packed.size) == size;
    if (!*method)
        return packed.size == size && memcpy(out, packed.bytes, size);
    z_stream stream = {.next_in = (Bytef *)packed.bytes,
                       .avail_in = (uInt)packed.size,
                       .next_out = out,
                       .avail_out = (uInt)size};
    enum { ZLIB_OR_GZIP = 32 + MAX_WBITS };
    bool ok = inflateInit2(&stream, ZLIB_OR_GZIP) == Z_OK &&
              inflate(&stream, Z_FINISH) == Z_STREAM_END && !stream.avail_out;
    inflateEnd(&stream);
    return ok;
}

static bool read_packed(const char *text, const char *method, uint32_t *ids, size_t count) {
    Buffer packed = {0};
    bool ok = decode_base64(text, &packed) &&
              unpack(method, buffer_slice(&packed), (uint8_t *)ids, count * sizeof *ids);
    for (size_t i = 0; ok && i < count; i++) {
        const uint8_t *bytes = (const uint8_t *)&ids[i];
        ids[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                 (uint32_t)bytes[3] << 24;
    }
    VEC_FREE(&packed);
    return ok;
}

static bool read_csv(const char *text, uint32_t *ids, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char *end = NULL;
        unsigned long long id = strtoull(text, &end, 10);
        if (end == text || id > UINT32_MAX)
            return false;
        ids[i] = (uint32_t)id;
        text = end + strspn(end, ", \t\r\n");
    }
    return !*text;
}

static bool read_list(const Json *chunk, const char *key, uint32_t *ids, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Json *item = tiled_item(chunk, key, i);
        if (!item)
            return false;
        ids[i] = (uint32_t)json_object_get_int64(json_object_is_type(item, json_type_object)
                                                     ? json_object_object_get(item, "gid")
                                                     : item);
    }
    return !tiled_item(chunk, key, count);
}

uint32_t *tiled_ids(const Json *layer, const Json *chunk, size_t count, Error *error) {
    uint32_t *ids = NEW_ARRAY(uint32_t, count);
    const Json *data = json_object_object_get(chunk, "data");
    if (!json_object_is_type(data, json_type_string)
            ? read_list(chunk, data ? "data" : "tiles", ids, count)
        : strcmp(tiled_text(layer, "encoding"), "base64") == 0
            ? read_packed(tiled_text(chunk, "data"), tiled_text(layer, "compression"), ids, count)
            : read_csv(tiled_text(chunk, "data"), ids, count))
        return ids;
    free(ids);
    error_write(error, "its data is damaged, or does not hold its %zu tiles", count);
    return NULL;
}
