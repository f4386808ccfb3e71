#include "import/dmm_scan.h"
#include "store/map.h"

#include <xxhash.h>

// Rows of keys. The first is the northernmost.
typedef struct {
    Int3 corner; // the south-west tile, in the file's own x, y and z
    int rows;
    Slice text;
} GridBlock;

typedef struct {
    Scanner scanner;
    Dmm *dmm;
    Table paths;   // their numbers, plus one
    Table entries; // by key
    size_t key_size;
    VEC(GridBlock) blocks;
    uint16_t *covered; // for each tile, the last level that had it
} Parser;

static Key key_of_letters(const char *letters, size_t size) {
    char bytes[sizeof(Key)] = {0};
    Key key;
    memcpy(bytes, letters, size);
    memcpy(&key, bytes, sizeof key);
    return key;
}

static uint32_t number_path(Parser *parser, Slice path) {
    XXH128_hash_t hash = XXH3_128bits(path.bytes, path.size);
    Key key = {hash.low64, hash.high64};
    uint64_t number = table_number(&parser->paths, key);
    if (!number) {
        VEC_PUSH(&parser->dmm->paths, path);
        number = parser->dmm->paths.count;
        table_set_number(&parser->paths, key, number);
    }
    return (uint32_t)number - 1;
}

static bool read_atoms(Parser *parser) {
    Scanner *scanner = &parser->scanner;
    while (!scan_take(scanner, ')')) {
        Slice path = {0};
        DmmAtom atom;
        if (!scan_atom(scanner, &path, &atom))
            return false;
        atom.path = number_path(parser, path);
        VEC_PUSH(&parser->dmm->atoms, atom);
        if (!scan_take(scanner, ','))
            return scan_expect(scanner, ')', "a comma or the ) that ends the entry");
    }
    return true;
}

static bool read_entry(Parser *parser) {
    Scanner *scanner = &parser->scanner;
    Dmm *dmm = parser->dmm;
    Slice letters = {0};
    if (!scan_string(scanner, &letters))
        return false;
    if (!letters.size || letters.size > sizeof(Key))
        return error_set(scanner->error, "a key must have 1 to %zu letters", sizeof(Key));
    if (parser->key_size && letters.size != parser->key_size)
        return error_set(scanner->error, "the key \"%.*s\" is not %zu long like those before it",
                         SLICE_PRINT(letters), parser->key_size);
    parser->key_size = letters.size;
    uint32_t first = (uint32_t)dmm->atoms.count;
    if (!scan_expect(scanner, '=', "= after a key") ||
        !scan_expect(scanner, '(', "( before a key's atoms") || !read_atoms(parser))
        return false;
    // Of two entries with one key, the game itself loads the first.
    Key key = key_of_letters(letters.bytes, letters.size);
    if (!table_number(&parser->entries, key)) {
        table_set_number(&parser->entries, key, dmm->entries.count);
        VEC_PUSH(&dmm->entries, (DmmEntry){first, (uint32_t)dmm->atoms.count - first, 0});
    }
    return true;
}

static bool read_corner(Scanner *scanner, Int3 *corner) {
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        Slice word = scan_word(scanner);
        int64_t value = 0;
        if (!word.size)
            return scan_expected(scanner, "the (x,y,z) of a grid block");
        if (!text_to_integer(word, 1, MAP_SIDE_LIMIT, &value, scanner->error))
            return error_prefix(scanner->error, "a grid block's %c: ", "xyz"[axis]);
        corner->on[axis] = (int32_t)value;
        if (!scan_expect(scanner, ",,)"[axis], "the (x,y,z) of a grid block"))
            return false;
    }
    return true;
}

// Finds the block's size, which the tiles of the whole file must be laid out by.
static bool measure_block(Parser *parser, GridBlock *block) {
    Scanner *scanner = &parser->scanner;
    size_t letters = 0;
    Slice rest = block->text;
    for (Slice row = text_take_word(&rest); row.size; row = text_take_word(&rest)) {
        scanner->at = row.bytes;
        if (row.size % parser->key_size)
            return error_set(scanner->error, "a row of %zu letters cannot be made of keys of %zu",
                             row.size, parser->key_size);
        if (letters && row.size != letters)
            return error_set(scanner->error, "this row has %zu tiles, but the one before has %zu",
                             row.size / parser->key_size, letters / parser->key_size);
        letters = row.size;
        size_t width = (size_t)block->corner.x - 1 + letters / parser->key_size;
        int height = block->corner.y + block->rows++;
        if (width > MAP_SIDE_LIMIT || height > MAP_SIDE_LIMIT)
            return error_set(scanner->error, "the map passes the limit of %d tiles a side",
                             MAP_SIDE_LIMIT);
        parser->dmm->width = MAX(parser->dmm->width, (int)width);
        parser->dmm->height = MAX(parser->dmm->height, height);
    }
    return block->rows || error_set(scanner->error, "a grid block has no rows");
}

static bool read_block(Parser *parser) {
    Scanner *scanner = &parser->scanner;
    GridBlock block = {0};
    if (!parser->key_size)
        return error_set(scanner->error, "a grid block comes before any key");
    if (!read_corner(scanner, &block.corner) ||
        !scan_expect(scanner, '=', "= after a grid block's (x,y,z)") ||
        !scan_string(scanner, &block.text))
        return false;
    const char *after = scanner->at;
    if (!measure_block(parser, &block))
        return false;
    scanner->at = after;
    VEC_PUSH(&parser->blocks, block);
    return true;
}

static bool read_file(Parser *parser) {
    Scanner *scanner = &parser->scanner;
    for (char next = scan_peek(scanner); next; next = scan_peek(scanner)) {
        bool ok = next == '"'               ? read_entry(parser)
                  : scan_take(scanner, '(') ? read_block(parser)
                                            : scan_expected(scanner, "a \"key\" or a grid block");
        if (!ok)
            return false;
    }
    return parser->blocks.count || scan_expected(scanner, "a grid block such as (1,1,1) = {\"");
}

// `kept` is the tiles of its level, or NULL.
static bool lay_row(Parser *parser, Slice row, Int3 first, uint32_t *kept) {
    Dmm *dmm = parser->dmm;
    Scanner *scanner = &parser->scanner;
    size_t start = (size_t)(dmm->height - first.y) * (size_t)dmm->width + (size_t)first.x - 1;
    for (size_t i = 0; i * parser->key_size < row.size; i++) {
        Slice letters = {row.bytes + i * parser->key_size, parser->key_size};
        uint64_t entry =
            table_number(&parser->entries, key_of_letters(letters.bytes, letters.size));
        scanner->at = letters.bytes;
        if (!entry)
            return error_set(scanner->error, "the key \"%.*s\" is not defined",
                             SLICE_PRINT(letters));
        if (parser->covered[start + i] == first.z)
            return error_set(scanner->error, "the tile (%d,%d,%d) is in an earlier grid block too",
                             first.x + (int)i, first.y, first.z);
        parser->covered[start + i] = (uint16_t)first.z;
        dmm->entries.items[entry].uses++;
        if (kept)
            kept[start + i] = (uint32_t)entry;
    }
    return true;
}

static int compare_blocks(const void *first, const void *second) {
    const GridBlock *a = first, *b = second;
    if (a->corner.z != b->corner.z)
        return a->corner.z - b->corner.z;
    return (a->text.bytes > b->text.bytes) - (a->text.bytes < b->text.bytes);
}

static bool lay_tiles(Parser *parser, int level) {
    Dmm *dmm = parser->dmm;
    size_t count = (size_t)dmm->width * (size_t)dmm->height;
    VEC_SORT(&parser->blocks, compare_blocks);
    dmm->decks = 1;
    for (size_t i = 1; level == DMM_ALL_LEVELS && i < parser->blocks.count; i++)
        dmm->decks += parser->blocks.items[i].corner.z != parser->blocks.items[i - 1].corner.z;
    if (count * (size_t)dmm->decks > DMM_STACK_LIMIT)
        return error_set(parser->scanner.error, "the %d levels together pass the limit of %d tiles",
                         dmm->decks, DMM_STACK_LIMIT);
    dmm->tiles = NEW_ARRAY(uint32_t, count * (size_t)dmm->decks);
    parser->covered = NEW_ARRAY(uint16_t, count);
    VEC_EACH (block, &parser->blocks) {
        Int3 first = block->corner;
        if (!dmm->levels.count || dmm->levels.items[dmm->levels.count - 1] != first.z)
            VEC_PUSH(&dmm->levels, first.z);
        uint32_t *kept = first.z == level ? dmm->tiles : NULL;
        if (level == DMM_ALL_LEVELS)
            kept = dmm->tiles + count * (dmm->levels.count - 1);
        Slice rest = block->text;
        for (first.y += block->rows - 1; first.y >= block->corner.y; first.y--)
            if (!lay_row(parser, text_take_word(&rest), first, kept))
                return false;
    }
    return true;
}

// A fault at the very end belongs to the last line that has something on it.
static size_t line_at(Slice text, const char *at) {
    Slice content = text_trim(text);
    size_t line = 1;
    for (const char *byte = text.bytes; byte < MIN(at, content.bytes + content.size); byte++)
        line += *byte == '\n';
    return line;
}

bool dmm_parse(Slice text, int level, Dmm *dmm, Error *error) {
    *dmm = (Dmm){0};
    text = text.size ? text_without_byte_order_mark(text) : slice_of("");
    const char *nul = memchr(text.bytes, 0, text.size);
    if (nul)
        return error_set(error, "line %zu: a zero byte: the file is damaged, or is not UTF-8 text",
                         line_at(text, nul));
    VEC_PUSH(&dmm->entries, (DmmEntry){0});
    Parser parser = {.scanner = {text.bytes, text.bytes + text.size, error}, .dmm = dmm};
    bool ok = (read_file(&parser) && lay_tiles(&parser, level)) ||
              error_prefix(error, "line %zu: ", line_at(text, parser.scanner.at));
    table_free(&parser.paths);
    table_free(&parser.entries);
    VEC_FREE(&parser.blocks);
    free(parser.covered);
    return ok;
}

bool dmm_is_object(const Dmm *dmm, const DmmAtom *atom) {
    Slice path = dmm->paths.items[atom->path];
    const char *slash = memchr(path.bytes + 1, '/', path.size - 1);
    path.size = slash ? (size_t)(slash - path.bytes) : path.size;
    return !text_is(path, "/turf") && !text_is(path, "/area");
}

void dmm_free(Dmm *dmm) {
    VEC_FREE(&dmm->paths);
    VEC_FREE(&dmm->atoms);
    VEC_FREE(&dmm->entries);
    VEC_FREE(&dmm->levels);
    free(dmm->tiles);
}
