#include "script.h"

#include "base/os.h"
#include "workshop.h"

#include <stdio.h>

enum { SOURCE_LIMIT = 64, DEPTH_LIMIT = 32 };

typedef struct {
    const Line *first, *end;
} Body;

typedef struct {
    const char *source_folder, *content_folder;
    Source sources[SOURCE_LIMIT];
    int source_count, depth;
    Names defined;
    VEC(Body) bodies;
    char *path;          // of the model that is being built, or NULL
    const Line *started; // where that was
    Workshop shop;
} Script;

static void run_lines(Script *script, Body body, Words arguments);
static void run_statement(Script *script, Words words);

static void save_model(Script *script) {
    if (!script->path)
        return;
    rig_bake(&script->shop);
    Buffer bytes = {0};
    model_write(&script->shop.model, &bytes);
    char *folder = string_copy(script->path);
    *strrchr(folder, '/') = '\0';
    Model checked;
    Error error;
    if (!model_read(buffer_slice(&bytes), &checked, &error) || !os_make_folder(folder, &error) ||
        !os_write_file(script->path, buffer_slice(&bytes), FILE_SHARED, &error))
        line_fail(script->started, script->path, error.message);
    printf("%s: triangles", script->path);
    VEC_EACH (part, &checked.parts)
        printf("%c%u", part > checked.parts.items && part[-1].level == part->level ? '+' : ' ',
               part->triangles);
    printf(", vertices %zu\n", checked.vertices.count);
    model_free(&checked);
    workshop_clear(&script->shop);
    VEC_FREE(&bytes);
    free(folder);
    free(script->path);
}

static void run_model(Script *script, Words *words) {
    save_model(script);
    const char *pack = words_take(words), *name = words_take(words);
    script->path = string_format("%s/%s/models/%s.pmodel", script->content_folder, pack, name);
    script->started = words->line;
    workshop_add_level(&script->shop, 0);
    if (words->left)
        script->shop.model.climate = string_copy(words_take(words));
}

static void run_beyond(Script *script, Words *words) {
    workshop_add_level(&script->shop, words_take_real(words));
}

static void run_grain(Script *script, Words *words) {
    script->shop.brush.grain = words_take_grain(words, script->content_folder);
}

static void run_ramp(Script *script, Words *words) {
    inks_add_ramp(script->shop.inks, words);
}

static bool run_file(Script *script, const char *name) {
    Source *source = &script->sources[script->source_count];
    if (!source_load(source, script->source_folder, name))
        return false;
    script->source_count++;
    run_lines(script, (Body){source->lines, source->lines + source->count}, (Words){0});
    return true;
}

static void run_include(Script *script, Words *words) {
    const char *name = words_take(words);
    if (script->source_count == SOURCE_LIMIT || !run_file(script, name))
        line_fail(words->line, "cannot include", name);
}

// Runs the rest of the line that many times, moved by `step` once more each time.
static void run_placed(Script *script, Words *rest, Affine first, int times, Affine step) {
    Affine *place = &script->shop.brush.place, outer = *place;
    for (int i = 0; i < times; i++, first = affine_multiply(step, first)) {
        *place = affine_multiply(outer, first);
        run_statement(script, *rest);
    }
    *place = outer;
    rest->left = 0;
}

static void run_at(Script *script, Words *words) {
    run_placed(script, words, affine_move(words_take_point(words)), 1, affine_identity());
}

static void run_scaled(Script *script, Words *words) {
    run_placed(script, words, affine_scale(words_take_point(words)), 1, affine_identity());
}

static void run_turned(Script *script, Words *words) {
    Axis axis = words_take_axis(words);
    Vec3 about = {0};
    about.on[axis] = words_take_real(words);
    run_placed(script, words, affine_turn(about), 1, affine_identity());
}

static void run_mirrored(Script *script, Words *words) {
    run_placed(script, words, affine_identity(), 2, affine_scale(vec3(-1, 1, 1)));
}

static void run_repeat(Script *script, Words *words) {
    int times = words_take_count(words, 1, 256);
    run_placed(script, words, affine_identity(), times, affine_move(words_take_point(words)));
}

static void run_around(Script *script, Words *words) {
    int times = words_take_count(words, 1, 256);
    run_placed(script, words, affine_identity(), times, affine_turn(vec3(0, 360.0 / times, 0)));
}

static bool run_own(Script *script, const char *name, Words *words) {
    static const struct {
        const char *name;
        void (*run)(Script *script, Words *words);
    } statements[] = {
        {"include", run_include}, {"ramp", run_ramp},
        {"model", run_model},     {"beyond", run_beyond},
        {"at", run_at},           {"scaled", run_scaled},
        {"turned", run_turned},   {"mirrored", run_mirrored},
        {"repeat", run_repeat},   {"around", run_around},
        {"grain", run_grain},
    };
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        if (strcmp(statements[i].name, name) == 0) {
            statements[i].run(script, words);
            return true;
        }
    }
    return false;
}

static bool run_listed(Script *script, const Statement *statement, const char *name, Words *words) {
    while (statement->name && strcmp(statement->name, name) != 0)
        statement++;
    if (!statement->name)
        return false;
    if (!script->path)
        line_fail(words->line, "comes before any model", name);
    statement->run(&script->shop, words);
    return true;
}

static void run_statement(Script *script, Words words) {
    const char *name = words_take(&words);
    NameId id = 0;
    if (++script->depth > DEPTH_LIMIT)
        line_fail(words.line, "nested too deeply", name);
    if (run_own(script, name, &words) || run_listed(script, shape_statements, name, &words) ||
        run_listed(script, rig_statements, name, &words))
        words_expect_end(&words);
    else if (names_find(&script->defined, slice_of(name), &id))
        run_lines(script, script->bodies.items[id], words);
    else
        line_fail(words.line, "unknown statement", name);
    script->depth--;
}

// Returns the line that ends it.
static const Line *define(Script *script, Words words, const Line *limit) {
    const char *name = words_take(&words);
    words_expect_end(&words);
    Body body = {words.line + 1, words.line + 1};
    while (body.end < limit && strcmp(body.end->text, "end") != 0)
        body.end++;
    if (body.end == limit || names_add(&script->defined, slice_of(name)) != script->bodies.count)
        line_fail(words.line, "has no end, or is defined twice", name);
    VEC_PUSH(&script->bodies, body);
    return body.end;
}

static void run_lines(Script *script, Body body, Words arguments) {
    for (const Line *line = body.first; line < body.end; line++) {
        char *text = string_copy(line->text);
        const char *slots[STATEMENT_WORDS];
        Words words = words_split(line, text, slots), rest = words;
        for (int i = 0; i < words.left; i++) {
            if (*slots[i] != '$')
                continue;
            int number = slots[i][1] - '0';
            if (number < 1 || number > MIN(arguments.left, 9) || slots[i][2])
                line_fail(arguments.line ? arguments.line : line, "nothing is given for", slots[i]);
            slots[i] = arguments.next[number - 1];
        }
        if (strcmp(words_take(&rest), "define") == 0)
            line = define(script, rest, body.end);
        else
            run_statement(script, words);
        free(text);
    }
}

bool script_run(const char *source_folder, const char *content_folder) {
    Script *script = NEW(Script);
    script->source_folder = source_folder;
    script->content_folder = content_folder;
    script->shop.inks = inks_create();
    workshop_clear(&script->shop);
    bool ok = run_file(script, "all.model");
    save_model(script);
    for (int i = 0; i < script->source_count; i++)
        source_free(&script->sources[i]);
    names_free(&script->defined);
    VEC_FREE(&script->bodies);
    free(script->shop.inks);
    free(script);
    return ok;
}
