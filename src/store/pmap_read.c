#include "store/pmap.h"

#include "store/pmap_words.h"
#include "world/pieces.h"

#include <ctype.h>

// A short line can fill a large box, so these bound the time and the memory that a file may ask
// for.
#define FILLED_CELL_LIMIT 268435456.0
enum { LAYER_LIMIT = 1 << 18 };

typedef struct {
    const Content *content;
    Slice text; // after this line
    Slice line; // what is left of it
    size_t line_number;
    Buffer name; // the last one that was in quotes
    Map *map;
    double filled_cells;
    Table layers;       // each height of a plane of a chunk that has been written to
    Table keys;         // blocks plus one, by the letters that rows call them
    VEC(CellValue) row; // by [y][x]
    Error *error;
} Parser;

static void skip(Parser *parser, size_t count) {
    parser->line = (Slice){parser->line.bytes + count, parser->line.size - count};
}

// The next character that matters, or 0 at the end of the line.
static char peek(Parser *parser) {
    while (parser->line.size && (unsigned char)parser->line.bytes[0] <= ' ')
        skip(parser, 1);
    return parser->line.size && parser->line.bytes[0] != '#' ? parser->line.bytes[0] : '\0';
}

static bool take_mark(Parser *parser, char mark) {
    if (peek(parser) != mark)
        return false;
    skip(parser, 1);
    return true;
}

static Slice take_word(Parser *parser) {
    peek(parser);
    Slice word = {parser->line.bytes, 0};
    while (word.size < parser->line.size && !pmap_ends_word(word.bytes[word.size]))
        word.size++;
    skip(parser, word.size);
    return word;
}

// Moves to the next line that says something.
static bool next_line(Parser *parser) {
    while (parser->text.size) {
        const char *end = memchr(parser->text.bytes, '\n', parser->text.size);
        size_t size = end ? (size_t)(end - parser->text.bytes) + 1 : parser->text.size;
        parser->line = (Slice){parser->text.bytes, size};
        parser->text = (Slice){parser->text.bytes + size, parser->text.size - size};
        parser->line_number++;
        if (peek(parser))
            return true;
    }
    parser->line.size = 0;
    return false;
}

static bool expected(Parser *parser, const char *what) {
    if (!peek(parser))
        return error_set(parser->error, "expected %s, but the line ends", what);
    Slice found = text_trim((Slice){parser->line.bytes, MIN(parser->line.size, 40)});
    return error_set(parser->error, "expected %s, found \"%.*s\"", what, SLICE_PRINT(found));
}

static bool expect_line_end(Parser *parser) {
    return !peek(parser) || expected(parser, "the end of the line");
}

static bool take_name(Parser *parser, const char *what, Slice *name) {
    if (!take_mark(parser, '"')) {
        *name = take_word(parser);
        return name->size || expected(parser, what);
    }
    parser->name.count = 0;
    for (size_t i = 0; i < parser->line.size; i++) {
        char byte = parser->line.bytes[i];
        if (byte == '"') {
            skip(parser, i + 1);
            *name = buffer_slice(&parser->name);
            return true;
        }
        if (byte == '\\' && ++i < parser->line.size)
            byte = parser->line.bytes[i] == 'n' ? '\n' : parser->line.bytes[i];
        VEC_PUSH(&parser->name, byte);
    }
    return error_set(parser->error, "the quote is never closed");
}

static bool to_number(Parser *parser, Slice word, const char *what, int32_t *number) {
    int64_t value = 0;
    if (!word.size)
        return expected(parser, what);
    if (!text_to_integer(word, -COORDINATE_LIMIT, COORDINATE_LIMIT, &value, parser->error))
        return error_prefix(parser->error, "%s: ", what);
    *number = (int32_t)value;
    return true;
}

static bool take_number(Parser *parser, const char *what, int32_t *number) {
    return to_number(parser, take_word(parser), what, number);
}

static bool take_int3(Parser *parser, Int3 *value) {
    return take_number(parser, "X", &value->x) && take_number(parser, "Y", &value->y) &&
           take_number(parser, "Z", &value->z);
}

// Reads "3" or "3..7" as one side of a box.
static bool take_range(Parser *parser, Axis axis, Cells *cells) {
    static const char *const letters[] = {"X", "Y", "Z"};
    Slice first = take_word(parser), last = first;
    for (size_t i = 0; i + 1 < first.size; i++) {
        if (first.bytes[i] == '.' && first.bytes[i + 1] == '.') {
            last = (Slice){first.bytes + i + 2, first.size - i - 2};
            first.size = i;
        }
    }
    int32_t *low = &cells->min.on[axis], *high = &cells->max.on[axis];
    if (!to_number(parser, first, letters[axis], low) ||
        !to_number(parser, last, letters[axis], high))
        return false;
    return *low <= *high ||
           error_set(parser->error, "%s: %d..%d runs backwards", letters[axis], *low, *high);
}

static bool take_value(Parser *parser, Plane plane, CellValue *value) {
    Slice name = {0};
    if (!take_name(parser, "a name", &name))
        return false;
    if (plane >= PLANE_CONDUIT)
        return piece_read(parser->content, name, value, parser->error);
    if (plane == PLANE_AREA)
        return grid_intern(parser->map->grid, plane, name, value, parser->error);
    NameKind kind = plane >= PLANE_SPRITE && plane < PLANE_PANE ? KIND_SPRITE : KIND_BLOCK;
    NameId id = 0;
    if (!names_require(&parser->content->names[kind], name, &id, parser->error))
        return false;
    *value = (CellValue)id;
    return true;
}

static bool check_inside(Parser *parser, Plane plane, Cells cells) {
    Cells room = pmap_plane_cells(parser->map, plane);
    Int3 size = parser->map->size, corner = cells_contain(room, cells.min) ? cells.max : cells.min;
    return cells_contain(room, corner) ||
           error_set(parser->error, "the cell %d %d %d is outside the map, whose size is %d %d %d",
                     corner.x, corner.y, corner.z, size.x, size.y, size.z);
}

static bool afford(Parser *parser, Plane plane, Cells cells) {
    parser->filled_cells += cells_volume(cells);
    if (parser->filled_cells > FILLED_CELL_LIMIT)
        return error_set(parser->error, "the map fills more than the limit of %.0f cells",
                         FILLED_CELL_LIMIT);
    Cells layers = cells_shift(cells, CHUNK_BITS);
    layers.min.y = cells.min.y;
    layers.max.y = cells.max.y;
    BOX_EACH (at, layers)
        table_set_number(&parser->layers,
                         int3_key(int3(at.x, at.y * PLANE_COUNT + (int32_t)plane, at.z)), 1);
    return parser->layers.count <= LAYER_LIMIT ||
           error_set(parser->error,
                     "the map needs more than the limit of %d squares of %dx%d cells", LAYER_LIMIT,
                     CHUNK_SIDE, CHUNK_SIDE);
}

static bool fill(Parser *parser, Plane plane, Cells cells, CellValue value) {
    if (!check_inside(parser, plane, cells) || !afford(parser, plane, cells))
        return false;
    grid_fill(parser->map->grid, plane, cells, value);
    return true;
}

static bool read_blocks(Parser *parser, Cells cells) {
    for (cells.min.y = 0; peek(parser) && peek(parser) != ';'; cells.min.y = cells.max.y + 1) {
        CellValue block = 0;
        int32_t count = 1;
        if (!take_value(parser, PLANE_BLOCK, &block) ||
            (take_mark(parser, '*') && !take_number(parser, "a count", &count)))
            return false;
        if (count < 1)
            return error_set(parser->error, "a count must be 1 or more");
        cells.max.y = cells.min.y + count - 1;
        if (!fill(parser, PLANE_BLOCK, cells, block))
            return false;
    }
    return true;
}

static const PmapDetail *take_detail(Parser *parser) {
    Guess guess = {.typed = take_word(parser)};
    for (size_t i = 0; i < PMAP_DETAILS; i++)
        if (text_is(guess.typed, pmap_details[i].word))
            return &pmap_details[i];
    for (size_t i = 0; i < PMAP_DETAILS; i++)
        guess_offer(&guess, pmap_details[i].word);
    guess_report(&guess, "detail", parser->error);
    return NULL;
}

static bool read_detail(Parser *parser, Cells cells) {
    const PmapDetail *detail = take_detail(parser);
    CellValue value = 0;
    if (!detail || !take_range(parser, AXIS_Y, &cells) ||
        !take_value(parser, detail->plane, &value))
        return false;
    cells = (Cells){int3_add(cells.min, detail->offset), int3_add(cells.max, detail->offset)};
    Plane plane = detail->plane;
    if (plane == PLANE_CONDUIT)
        plane += (Plane)parser->content->conduits[value >> FACE_COUNT].lane;
    return fill(parser, plane, cells, value);
}

static bool read_columns(Parser *parser) {
    Cells cells = {0};
    if (!take_range(parser, AXIS_X, &cells) || !take_range(parser, AXIS_Z, &cells) ||
        !read_blocks(parser, cells))
        return false;
    while (take_mark(parser, ';'))
        if (peek(parser) && !read_detail(parser, cells))
            return false;
    return expect_line_end(parser);
}

static Slice take_letters(Slice *word) {
    Slice letters = {word->bytes, 0};
    while (letters.size < word->size && !isdigit((unsigned char)word->bytes[letters.size]))
        letters.size++;
    *word = (Slice){word->bytes + letters.size, word->size - letters.size};
    return letters;
}

// It is 0 without any digit, and stops growing past any side of a map.
static int32_t take_digits(Slice *word) {
    int32_t number = 0;
    for (; word->size && isdigit((unsigned char)word->bytes[0]); word->bytes++, word->size--)
        number = MIN(number * 10 + (word->bytes[0] - '0'), MAP_SIDE_LIMIT + 1);
    return number;
}

static bool read_key(Parser *parser) {
    Slice word = take_word(parser), letters = take_letters(&word);
    CellValue block = 0;
    if (!letters.size || word.size)
        return error_set(parser->error, "a key is letters, with no digits");
    if (!take_value(parser, PLANE_BLOCK, &block))
        return false;
    table_set_number(&parser->keys, names_key(letters), block + 1U);
    return expect_line_end(parser);
}

// Reads such as "3r12.5r2" into the row, and moves `x` past its columns.
static bool read_short_column(Parser *parser, Slice word, int32_t *x) {
    Int3 size = parser->map->size;
    int32_t width = isdigit((unsigned char)word.bytes[0]) ? take_digits(&word) : 1;
    if (*x + width > size.x)
        return error_set(parser->error, "the row is longer than the map, which is %d", size.x);
    for (int32_t y = 0; word.size;) {
        Slice letters = take_letters(&word);
        uint64_t block =
            text_is(letters, ".") ? 1 : table_number(&parser->keys, names_key(letters));
        int32_t top = y + take_digits(&word);
        if (!block)
            return error_set(parser->error, "there is no key \"%.*s\"", SLICE_PRINT(letters));
        if (top == y || top > size.y)
            return error_set(parser->error,
                             "column %d: each block needs a count, and they add up to at most %d",
                             *x, size.y);
        for (; y < top; y++)
            for (int32_t i = 0; i < width; i++)
                parser->row.items[y * size.x + *x + i] = (CellValue)(block - 1);
    }
    *x += width;
    return true;
}

// The blocks go in along the row, which is how a grid holds them.
static bool read_row(Parser *parser) {
    Int3 size = parser->map->size;
    Cells cells = {.max = int3_sub(size, int3(1, 1, 1))};
    if (!take_number(parser, "Z", &cells.min.z))
        return false;
    cells.max.z = cells.min.z;
    if (!check_inside(parser, PLANE_BLOCK, cells) || !afford(parser, PLANE_BLOCK, cells))
        return false;
    size_t count = (size_t)size.x * (size_t)size.y;
    VEC_RESERVE(&parser->row, count);
    memset(parser->row.items, 0, count * sizeof(CellValue));
    int32_t width = 0;
    for (Slice word = take_word(parser); word.size; word = take_word(parser))
        if (!read_short_column(parser, word, &width))
            return false;
    for (int32_t y = 0; y < size.y; y++) {
        const CellValue *blocks = parser->row.items + (ptrdiff_t)y * size.x;
        for (int32_t x = 0, last = 0; x < width; x = ++last) {
            while (last + 1 < width && blocks[last + 1] == blocks[x])
                last++;
            grid_fill(parser->map->grid, PLANE_BLOCK,
                      (Cells){int3(x, y, cells.min.z), int3(last, y, cells.min.z)}, blocks[x]);
        }
    }
    return expect_line_end(parser);
}

Json *pmap_parse_overrides(Slice text, Error *error) {
    Json *overrides = json_parse(text, error);
    if (!overrides) {
        const char *colon = strchr(error->message, ':');
        char *cause = string_copy(colon ? colon + 2 : error->message);
        error_write(error, "%s", cause);
        free(cause);
    }
    return overrides;
}

static Json *take_overrides(Parser *parser) {
    Json *overrides = pmap_parse_overrides(parser->line, parser->error);
    if (!overrides)
        return NULL;
    const Content *content = parser->content;
    Patch patch = {0};
    bool ok = patch_read(&patch, overrides, &content->schema, content->names, parser->error);
    patch_free(&patch);
    if (!ok)
        json_object_put(overrides);
    return ok ? overrides : NULL;
}

static bool read_placement(Parser *parser) {
    Placement placement = {0};
    Slice name = {0};
    if (!take_int3(parser, &placement.cell) ||
        !check_inside(parser, PLANE_BLOCK, (Cells){placement.cell, placement.cell}) ||
        !take_name(parser, "an archetype", &name) ||
        !content_require(parser->content, KIND_ARCHETYPE, name, &placement.archetype,
                         parser->error))
        return false;
    Slice yaw = take_word(parser);
    if (yaw.size && !text_to_real(yaw, &placement.yaw, parser->error))
        return error_prefix(parser->error, "yaw: ");
    if (fabs(placement.yaw) > 360)
        return error_set(parser->error, "yaw: %g is outside -360 to 360", placement.yaw);
    if (peek(parser) == '{')
        placement.overrides = take_overrides(parser);
    if (!placement.overrides && (peek(parser) == '{' || !expect_line_end(parser)))
        return false;
    VEC_PUSH(&parser->map->placements, placement);
    return true;
}

static bool read_world(Parser *parser) {
    Slice name = {0};
    NameId world = 0;
    return take_name(parser, "a kind of world", &name) &&
           content_require(parser->content, KIND_WORLD, name, &world, parser->error) &&
           map_set_world(parser->map, world, parser->error) && expect_line_end(parser);
}

static bool read_header(Parser *parser) {
    int32_t version = 0;
    if (!next_line(parser) || !text_is(take_word(parser), "pmap"))
        return error_set(parser->error, "not a map: it must start with \"pmap %d\"", PMAP_VERSION);
    if (!take_number(parser, "the version", &version))
        return false;
    if (version > PMAP_VERSION)
        return error_set(parser->error,
                         "the map has version %d, from a newer Perigee; this one reads version %d",
                         version, PMAP_VERSION);
    if (version < 1)
        return error_set(parser->error, "there is no version %d", version);
    if (!expect_line_end(parser))
        return false;
    Int3 size = {0};
    if (!next_line(parser) || !text_is(take_word(parser), "size"))
        return error_set(parser->error, "expected \"size X Y Z\" after the version");
    if (!take_int3(parser, &size) || !expect_line_end(parser))
        return false;
    parser->map = map_create(parser->content, size, parser->error);
    return parser->map != NULL;
}

static bool read_statement(Parser *parser, Slice word) {
    if (text_is(word, "at"))
        return read_columns(parser);
    if (text_is(word, "place"))
        return read_placement(parser);
    if (text_is(word, "row"))
        return read_row(parser);
    if (text_is(word, "key"))
        return read_key(parser);
    if (text_is(word, "world"))
        return read_world(parser);
    if (word.size == 7 && strchr("<=>|", word.bytes[0]))
        return error_set(parser->error, "a merge conflict is still to be settled here");
    Guess guess = {.typed = word};
    guess_offer(&guess, "at");
    guess_offer(&guess, "place");
    guess_offer(&guess, "row");
    guess_offer(&guess, "key");
    guess_offer(&guess, "world");
    guess_offer(&guess, "end");
    guess_report(&guess, "word", parser->error);
    return false;
}

static bool read_body(Parser *parser) {
    while (next_line(parser)) {
        Slice word = take_word(parser);
        if (text_is(word, "end"))
            return expect_line_end(parser) &&
                   (!next_line(parser) || error_set(parser->error, "text after \"end\""));
        if (!read_statement(parser, word))
            return false;
    }
    return error_set(parser->error, "the map is cut short: its last line must be \"end\"");
}

Map *pmap_read(const Content *content, Slice text, Error *error) {
    Parser parser = {
        .content = content, .text = text_without_byte_order_mark(text), .error = error};
    if (text.size && memchr(text.bytes, 0, text.size)) {
        error_write(error, "it holds a zero byte: the file is damaged, or is not UTF-8 text");
        return NULL;
    }
    if (!read_header(&parser) || !read_body(&parser)) {
        error_prepend(error, "line %zu: ", MAX(parser.line_number, 1));
        map_destroy(parser.map);
        parser.map = NULL;
    }
    VEC_FREE(&parser.name);
    VEC_FREE(&parser.row);
    table_free(&parser.keys);
    table_free(&parser.layers);
    return parser.map;
}

Map *pmap_read_named(const Content *content, NameId name, Error *error) {
    const PackFile *file = content_file(content, KIND_MAP, name);
    Map *map = pmap_read(content, buffer_slice(&file->bytes), error);
    if (!map)
        error_prepend(error, "%s: ", file->origin);
    return map;
}
