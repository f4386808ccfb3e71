#include "script.h"

#include "draw.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SOURCES = 64, MAX_DEFINITIONS = 1024, MAX_PARAMETERS = 8, MAX_DEPTH = 32 };

typedef struct {
    char name[NAME_SIZE];
    char parameters[MAX_PARAMETERS][NAME_SIZE];
    int parameter_count;
    const Line *body, *end;
} Definition;

// The values of a running definition's parameters.
typedef struct {
    const Definition *definition;
    const char *const *values;
} Call;

typedef struct {
    const char *source_folder, *content_folder;
    Source sources[MAX_SOURCES];
    Definition definitions[MAX_DEFINITIONS];
    int source_count, definition_count, depth;
    char sprite_path[PATH_SIZE]; // empty until the first sprite
    Easel easel;
} Script;

static void run_lines(Script *script, const Line *line, const Line *end, Call call);
static void run_statement(Script *script, Words words);

static const Definition *find_definition(const Script *script, const char *name) {
    for (int i = 0; i < script->definition_count; i++)
        if (strcmp(script->definitions[i].name, name) == 0)
            return &script->definitions[i];
    return NULL;
}

// Returns the line that ends the definition.
static const Line *add_definition(Script *script, Words words, const Line *limit) {
    if (script->definition_count == MAX_DEFINITIONS || words.left > MAX_PARAMETERS + 1)
        line_fail(words.line, "too many definitions or parameters", words.line->text);
    Definition definition = {.body = words.line + 1, .end = words.line + 1};
    words_take_name(&words, definition.name);
    if (find_definition(script, definition.name))
        line_fail(words.line, "defined twice", definition.name);
    while (words.left)
        words_take_name(&words, definition.parameters[definition.parameter_count++]);
    while (definition.end < limit && strcmp(definition.end->text, "end") != 0)
        definition.end++;
    if (definition.end == limit)
        line_fail(words.line, "no end to", definition.name);
    script->definitions[script->definition_count++] = definition;
    return definition.end;
}

static const char *argument(Call call, const Line *line, const char *name, size_t length) {
    for (int i = 0; call.definition && i < call.definition->parameter_count; i++) {
        const char *parameter = call.definition->parameters[i];
        if (strlen(parameter) == length && strncmp(parameter, name, length) == 0)
            return call.values[i];
    }
    line_fail(line, "unknown parameter", name);
}

// Copies the line's text, with each `{parameter}` replaced by its value.
static void expand(const Line *line, Call call, char out[STATEMENT_SIZE]) {
    size_t used = 0;
    for (const char *text = line->text; *text; text++) {
        const char *piece = text;
        size_t length = 1;
        const char *close = *text == '{' ? strchr(text, '}') : NULL;
        if (close) {
            piece = argument(call, line, text + 1, (size_t)(close - text - 1));
            length = strlen(piece);
            text = close;
        }
        if (used + length >= STATEMENT_SIZE)
            line_fail(line, "line too long", line->text);
        memcpy(out + used, piece, length);
        used += length;
    }
    out[used] = '\0';
}

static bool save_sprite(const Script *script) {
    const Easel *easel = &script->easel;
    return !*script->sprite_path ||
           canvas_write_png(&easel->canvas, &easel->palette, script->sprite_path);
}

// Saves the last picture, and reads the pack and the name of the next.
static void name_picture(Script *script, const char *folder, Words *words) {
    if (!save_sprite(script))
        exit(EXIT_FAILURE);
    const char *pack = words_take(words);
    snprintf(script->sprite_path, sizeof script->sprite_path, "%s/%s/%s/%s.png",
             script->content_folder, pack, folder, words_take(words));
}

static void run_texture(Script *script, Words words) {
    name_picture(script, "textures", &words);
    words_expect_end(&words);
    script->easel.canvas = (Canvas){1, 1, .pen.clip = {0, 0, CELL, CELL}};
}

static void run_sprite(Script *script, Words words) {
    name_picture(script, "sprites", &words);
    int columns = words.left ? words_take_number(&words) : 1;
    int rows = words.left ? words_take_number(&words) : 1;
    words_expect_end(&words);
    if (columns < 1 || columns > SHEET_COLUMNS || (rows != 1 && rows != SHEET_ROWS))
        line_fail(words.line, "a sprite has 1 to 16 columns, and 1 or 4 rows", script->sprite_path);
    script->easel.canvas = (Canvas){columns, rows, .pen.clip = {0, 0, CELL, CELL}};
}

static bool run_file(Script *script, const char *name) {
    Source *source = &script->sources[script->source_count];
    if (!source_load(source, script->source_folder, name))
        return false;
    script->source_count++;
    run_lines(script, source->lines, source->lines + source->count, (Call){0});
    return true;
}

static void run_include(Script *script, Words words) {
    const char *name = words_take(&words);
    words_expect_end(&words);
    if (script->source_count == MAX_SOURCES || !run_file(script, name))
        line_fail(words.line, "cannot include", name);
}

static void run_moved(Script *script, int x, int y, Words statement) {
    Pen *pen = &script->easel.canvas.pen;
    Pen before = *pen;
    pen->x += x;
    pen->y += y;
    run_statement(script, statement);
    *pen = before;
}

static void run_at(Script *script, Words words) {
    int x = words_take_number(&words);
    int y = words_take_number(&words);
    run_moved(script, x, y, words);
}

static void run_repeat(Script *script, Words words) {
    int count = words_take_number(&words);
    int x = words_take_number(&words);
    int y = words_take_number(&words);
    for (int i = 0; i < count; i++)
        run_moved(script, i * x, i * y, words);
}

static int random_below(uint32_t *state, int limit) {
    *state = *state * 1664525u + 1013904223u;
    uint32_t mixed = (*state ^ (*state >> 15)) * 2246822519u;
    return (int)(mixed >> 16) * limit / 65536;
}

static void run_scatter(Script *script, Words words) {
    int count = words_take_number(&words);
    uint32_t state = (uint32_t)words_take_number(&words);
    int width = words_take_number(&words);
    int height = words_take_number(&words);
    for (int i = 0; i < count; i++) {
        int x = random_below(&state, width);
        run_moved(script, x, random_below(&state, height), words);
    }
}

static void run_wrapped(Script *script, Words words) {
    Pen *pen = &script->easel.canvas.pen;
    Pen before = *pen;
    pen->wrap = true;
    run_statement(script, words);
    *pen = before;
}

static void run_statement(Script *script, Words words) {
    static const struct {
        const char *name;
        void (*run)(Script *script, Words words);
    } statements[] = {
        {"include", run_include}, {"sprite", run_sprite},   {"at", run_at},
        {"repeat", run_repeat},   {"scatter", run_scatter}, {"wrapped", run_wrapped},
        {"texture", run_texture},
    };
    const char *name = words_take(&words);
    for (size_t i = 0; i < sizeof statements / sizeof *statements; i++) {
        if (strcmp(statements[i].name, name) == 0) {
            statements[i].run(script, words);
            return;
        }
    }
    if (draw_statement(&script->easel, name, &words))
        return;
    const Definition *definition = find_definition(script, name);
    if (!definition)
        line_fail(words.line, "unknown statement", name);
    if (words.left != definition->parameter_count)
        line_fail(words.line, "wrong number of arguments to", name);
    if (++script->depth > MAX_DEPTH)
        line_fail(words.line, "nested too deeply", name);
    run_lines(script, definition->body, definition->end, (Call){definition, words.next});
    script->depth--;
}

static void run_lines(Script *script, const Line *line, const Line *end, Call call) {
    int grid_row = 0;
    for (; line < end; line++) {
        if (*line->text == '|') {
            draw_grid_row(&script->easel, line, grid_row++, line->text + 1);
            continue;
        }
        grid_row = 0;
        char text[STATEMENT_SIZE];
        const char *slots[STATEMENT_WORDS];
        expand(line, call, text);
        Words words = words_split(line, text, slots);
        Words rest = words;
        if (strcmp(words_take(&rest), "define") == 0)
            line = add_definition(script, rest, end);
        else
            run_statement(script, words);
    }
}

bool script_run(const char *source_folder, const char *content_folder) {
    Script *script = calloc(1, sizeof *script);
    if (!script) {
        perror("perigee-art");
        return false;
    }
    script->source_folder = source_folder;
    script->content_folder = content_folder;
    script->easel.canvas.pen.clip = (Rect){0, 0, CELL, CELL};
    bool ok = run_file(script, "all.art") && save_sprite(script);
    for (int i = 0; i < script->source_count; i++)
        source_free(&script->sources[i]);
    free(script);
    return ok;
}
