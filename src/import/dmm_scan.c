#include "import/dmm_scan.h"

enum { NESTING_LIMIT = 64, PIXEL_LIMIT = 1024, SHOWN_BYTES = 30 };

static bool is_next(const Scanner *scanner, const char *at, char first, char second) {
    return scanner->end - at >= 2 && at[0] == first && at[1] == second;
}

static const char *find_pair(const Scanner *scanner, const char *at, char first, char second) {
    while (at < scanner->end && !is_next(scanner, at, first, second))
        at++;
    return at < scanner->end ? at : NULL;
}

char scan_peek(Scanner *scanner) {
    while (scanner->at < scanner->end) {
        const char *at = scanner->at, *last = NULL;
        if ((unsigned char)*at <= ' ') {
            scanner->at++;
        } else if (is_next(scanner, at, '/', '/')) {
            last = memchr(at, '\n', (size_t)(scanner->end - at));
            scanner->at = last ? last : scanner->end;
        } else if (is_next(scanner, at, '/', '*') &&
                   (last = find_pair(scanner, at + 2, '*', '/')) != NULL) {
            scanner->at = last + 2;
        } else {
            return *at;
        }
    }
    return '\0';
}

bool scan_take(Scanner *scanner, char mark) {
    if (scan_peek(scanner) != mark)
        return false;
    scanner->at++;
    return true;
}

bool scan_expected(Scanner *scanner, const char *what) {
    if (!scan_peek(scanner))
        return error_set(scanner->error, "the file is cut short: expected %s", what);
    Slice found = {scanner->at, 0};
    while (found.size < SHOWN_BYTES && found.bytes + found.size < scanner->end &&
           (unsigned char)found.bytes[found.size] >= ' ')
        found.size++;
    return error_set(scanner->error, "expected %s, found %.*s", what, SLICE_PRINT(found));
}

bool scan_expect(Scanner *scanner, char mark, const char *what) {
    return scan_take(scanner, mark) || scan_expected(scanner, what);
}

static bool is_name_part(char byte) {
    return (unsigned)((byte | 0x20) - 'a') < 26 || (unsigned)(byte - '0') < 10 || byte == '_';
}

// Numbers include -1.5e+006 and 1.#INF.
static bool is_word_part(char byte) {
    return is_name_part(byte) || byte == '-' || byte == '+' || byte == '.' || byte == '#';
}

Slice scan_word(Scanner *scanner) {
    scan_peek(scanner);
    const char *start = scanner->at;
    while (scanner->at < scanner->end && is_word_part(*scanner->at))
        scanner->at++;
    return (Slice){start, (size_t)(scanner->at - start)};
}

bool scan_string(Scanner *scanner, Slice *inside) {
    char quote = scan_peek(scanner);
    bool is_long = is_next(scanner, scanner->at, '{', '"');
    if (!is_long && quote != '"' && quote != '\'')
        return scan_expected(scanner, "a quote");
    size_t marks = is_long ? 2 : 1;
    const char *start = scanner->at + marks;
    for (const char *at = start; at < scanner->end && (is_long || *at != '\n'); at++) {
        if (is_long ? is_next(scanner, at, '"', '}') : *at == quote) {
            *inside = (Slice){start, (size_t)(at - start)};
            scanner->at = at + marks;
            return true;
        }
        if (*at == '\\' && scanner->end - at > 1)
            at += is_next(scanner, at + 1, '\r', '\n') ? 2 : 1;
    }
    return error_set(scanner->error, "the quote that opens here is never closed");
}

static bool scan_path(Scanner *scanner, Slice *path) {
    if (scan_peek(scanner) != '/')
        return scan_expected(scanner, "a type path");
    const char *at = scanner->at;
    while (at < scanner->end &&
           (is_name_part(*at) || (*at == '/' && scanner->end - at > 1 && is_name_part(at[1]))))
        at++;
    *path = (Slice){scanner->at, (size_t)(at - scanner->at)};
    if (!path->size)
        return scan_expected(scanner, "a type path");
    if (path->size > DMM_PATH_LIMIT)
        return error_set(scanner->error, "a type path is longer than the limit of %d letters",
                         DMM_PATH_LIMIT);
    // A slash after the last name changes nothing.
    scanner->at = at + (at < scanner->end && *at == '/' && !is_next(scanner, at, '/', '/'));
    return true;
}

// All are empty for a type path, which nothing here needs to look into.
typedef struct {
    Slice string, word;
    Slice list; // what follows its opening bracket
} Value;

static bool scan_value(Scanner *scanner, int depth, Value *value);

// What follows the bracket of list(1, "a" = 2).
static bool scan_arguments(Scanner *scanner, int depth) {
    while (!scan_take(scanner, ')')) {
        Value ignored;
        if (!scan_value(scanner, depth, &ignored) ||
            (scan_take(scanner, '=') && !scan_value(scanner, depth, &ignored)))
            return false;
        if (!scan_take(scanner, ','))
            return scan_expect(scanner, ')', "a comma or the ) that ends the list");
    }
    return true;
}

// An edit such as `dir = null` leaves the default.
static int16_t small_number(Slice word) {
    double number = 0;
    Error ignored;
    if (!text_to_real(word, &number, &ignored))
        return 0;
    return (int16_t)CLAMP(number, -PIXEL_LIMIT, PIXEL_LIMIT);
}

static void keep_edit(DmmAtom *atom, Slice variable, Value value) {
    if (text_is(variable, "dir"))
        atom->dir = small_number(value.word);
    else if (text_is(variable, "pixel_x"))
        atom->pixel_x = small_number(value.word);
    else if (text_is(variable, "pixel_y"))
        atom->pixel_y = small_number(value.word);
    else if (text_is(variable, "name"))
        atom->name = value.string;
    else if (text_is(variable, "icon"))
        atom->icon = value.string;
    else if (text_is(variable, "icon_state"))
        atom->icon_state = value.string;
    else if (text_is(variable, "amount"))
        atom->amount = small_number(value.word);
    else if (text_is(variable, "density"))
        atom->open = text_is(value.word, "0");
    else if (text_is(variable, "id") || text_is(variable, "cycle_id"))
        atom->id = value.string.size || text_is(value.word, "null") ? value.string : value.word;
    else if (text_is(variable, "req_access") || text_is(variable, "req_access_txt"))
        atom->all = value.list.size ? value.list : value.string;
    else if (text_is(variable, "req_one_access") || text_is(variable, "req_one_access_txt"))
        atom->any = value.list.size ? value.list : value.string;
}

// What follows the brace of {dir = 4; name = "a"}.
static bool scan_edits(Scanner *scanner, int depth, DmmAtom *atom) {
    while (!scan_take(scanner, '}')) {
        Slice variable = scan_word(scanner);
        Value value;
        if (!variable.size)
            return scan_expected(scanner, "the name of a variable");
        if (!scan_expect(scanner, '=', "= after the name of a variable") ||
            !scan_value(scanner, depth, &value))
            return false;
        keep_edit(atom, variable, value);
        if (!scan_take(scanner, ';'))
            return scan_expect(scanner, '}', "; or } after a value");
    }
    return true;
}

static bool scan_value(Scanner *scanner, int depth, Value *value) {
    *value = (Value){0};
    if (depth > NESTING_LIMIT)
        return error_set(scanner->error, "values nest deeper than the limit of %d", NESTING_LIMIT);
    char first = scan_peek(scanner);
    if (first == '"' || first == '\'' || first == '{')
        return scan_string(scanner, &value->string);
    if (first == '/') {
        Slice path;
        DmmAtom inner = {0};
        return scan_path(scanner, &path) &&
               (!scan_take(scanner, '{') || scan_edits(scanner, depth + 1, &inner));
    }
    value->word = scan_word(scanner);
    if (!value->word.size)
        return scan_expected(scanner, "a value");
    if (!scan_take(scanner, '('))
        return true;
    const char *start = scanner->at;
    bool ok = scan_arguments(scanner, depth + 1);
    value->list = (Slice){start, (size_t)(scanner->at - start)};
    return ok;
}

bool scan_atom(Scanner *scanner, Slice *path, DmmAtom *atom) {
    *atom = (DmmAtom){0};
    if (!scan_path(scanner, path))
        return false;
    if (!scan_take(scanner, '{'))
        return true;
    const char *start = scanner->at;
    bool ok = scan_edits(scanner, 1, atom);
    atom->edits = (Slice){start, (size_t)(scanner->at - start)};
    return ok;
}

bool dmm_take_edit(Slice *edits, DmmEdit *edit) {
    if (!edits->size)
        return false;
    Error ignored;
    Scanner scanner = {edits->bytes, edits->bytes + edits->size, &ignored};
    Value value;
    edit->variable = scan_word(&scanner);
    if (!scan_take(&scanner, '='))
        return false;
    const char *start = scanner.at;
    if (!scan_value(&scanner, 1, &value))
        return false;
    edit->spelled = text_trim((Slice){start, (size_t)(scanner.at - start)});
    edit->value = value.string.size || value.list.size ? value.string : value.word;
    scan_take(&scanner, ';');
    *edits = (Slice){scanner.at, (size_t)(scanner.end - scanner.at)};
    return true;
}

Slice dmm_take_access(Slice *list) {
    size_t start = 0;
    while (start < list->size && !is_name_part(list->bytes[start]))
        start++;
    size_t end = start;
    while (end < list->size && is_name_part(list->bytes[end]))
        end++;
    if (!end)
        return (Slice){0};
    Slice access = {list->bytes + start, end - start};
    *list = (Slice){list->bytes + end, list->size - end};
    return access;
}

// How many letters of a text macro follow a backslash.
static size_t macro_size(Slice rest) {
    static const char *const macros[] = {"improper", "proper", "the", "The"};
    for (size_t i = 0; i < COUNT_OF(macros); i++) {
        size_t size = strlen(macros[i]);
        if (rest.size >= size && memcmp(rest.bytes, macros[i], size) == 0)
            return size + (rest.size > size && rest.bytes[size] == ' ');
    }
    return 0;
}

void dmm_show_string(Slice spelled, size_t limit, Buffer *out) {
    out->count = 0;
    // Macros show nothing, so the limit alone would not bound the work.
    spelled.size = MIN(spelled.size, 16 * limit);
    while (spelled.size) {
        bool escaped = spelled.bytes[0] == '\\' && spelled.size > 1;
        spelled = (Slice){spelled.bytes + escaped, spelled.size - escaped};
        size_t macro = escaped ? macro_size(spelled) : 0;
        if (macro || spelled.bytes[0] == '\r') {
            spelled = (Slice){spelled.bytes + MAX(macro, 1), spelled.size - MAX(macro, 1)};
            continue;
        }
        const char *start = spelled.bytes;
        uint32_t character = text_take_character(&spelled);
        size_t size = (size_t)(spelled.bytes - start);
        if (out->count + size > limit)
            return;
        bool is_gap = character < ' ' || (escaped && (character == 'n' || character == 't'));
        buffer_append(out, is_gap ? " " : start, size);
    }
}
