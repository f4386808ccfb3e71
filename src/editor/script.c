#include "editor/script.h"

#include "editor/paths.h"
#include "editor/sculpt.h"
#include "editor/things.h"
#include "store/pmap.h"

enum { WORD_LIMIT = 128 };

// One line: the verb, words in their order, `key=value` settings anywhere, and then overrides.
typedef struct {
    const Content *content;
    Sketch *sketch;
    Table labels; // things, by the names that they were placed `as`
    Slice words[WORD_LIMIT];
    size_t count, taken;
    Slice settings[WORD_LIMIT];
    size_t setting_count;
    Json *overrides;
    Error *error;
} Script;

typedef struct {
    const char *name, *usage;
    bool (*run)(Script *script);
    const char *settings; // those that it takes, and `{` if it takes overrides
} Operation;

static bool has_more(const Script *script) {
    return script->taken < script->count;
}

static bool take_word(Script *script, const char *what, Slice *word) {
    if (!has_more(script))
        return error_set(script->error, "expected %s, but the line ends", what);
    *word = script->words[script->taken++];
    return true;
}

static bool take_name(Script *script, NameKind kind, NameId *id) {
    Slice word = {0};
    return take_word(script, "a name", &word) &&
           content_require(script->content, kind, word, id, script->error);
}

static bool to_real(Script *script, Slice text, double least, double most, double *value) {
    return text_to_real(text, value, script->error) &&
           ((*value >= least && *value <= most) ||
            error_set(script->error, "%g is outside %g to %g", *value, least, most));
}

static bool to_vector(Script *script, Slice word, Vec3 *vector) {
    Slice rest = word;
    bool ok = true;
    for (Axis axis = 0; ok && axis < AXIS_COUNT; axis++)
        ok = to_real(script, axis == AXIS_Z ? rest : text_take_until(&rest, ','), -MAP_SIDE_LIMIT,
                     MAP_SIDE_LIMIT, &vector->on[axis]);
    return ok || error_prefix(script->error, "\"%.*s\" is not X,Y,Z: ", SLICE_PRINT(word));
}

static bool to_int3(Script *script, Slice word, Int3 *cell) {
    Vec3 vector = {0};
    if (!to_vector(script, word, &vector))
        return false;
    *cell = vec3_cell(vector);
    return vec3_distance(vector, vec3_of(*cell)) == 0 ||
           error_set(script->error, "\"%.*s\" is not three whole numbers", SLICE_PRINT(word));
}

static bool to_cell(Script *script, Slice word, Int3 *cell) {
    Int3 last = sketch_cells(script->sketch).max;
    return to_int3(script, word, cell) &&
           (cells_contain(sketch_cells(script->sketch), *cell) ||
            error_set(script->error, "%.*s is outside the map, whose last cell is %d,%d,%d",
                      SLICE_PRINT(word), last.x, last.y, last.z));
}

static bool take_cell(Script *script, Int3 *cell) {
    Slice word = {0};
    return take_word(script, "X,Y,Z", &word) && to_cell(script, word, cell);
}

static bool afford(Script *script, Cells cells) {
    return cells_volume(cells_overlap(cells, sketch_cells(script->sketch))) <= STROKE_CELL_LIMIT ||
           error_set(script->error, "that is more than the limit of %.0f cells for one stroke",
                     STROKE_CELL_LIMIT);
}

// Two opposite corners, or with none the whole map.
static bool take_box(Script *script, Cells *cells) {
    Int3 a = {0}, b = sketch_cells(script->sketch).max;
    bool ok = !has_more(script) || (take_cell(script, &a) && take_cell(script, &b));
    *cells = (Cells){int3_min(a, b), int3_max(a, b)};
    return ok && afford(script, *cells);
}

static bool find_setting(const Script *script, const char *key, Slice *value) {
    for (size_t i = script->setting_count; i--;) {
        *value = script->settings[i];
        if (text_is(text_take_until(value, '='), key))
            return true;
    }
    return false;
}

// These leave the value alone if the line does not set it.
static bool real_setting(Script *script, const char *key, double least, double most,
                         double *value) {
    Slice text;
    return !find_setting(script, key, &text) || to_real(script, text, least, most, value) ||
           error_prefix(script->error, "%s: ", key);
}

static bool name_setting(Script *script, const char *key, NameKind kind, NameId *id) {
    Slice text;
    return !find_setting(script, key, &text) ||
           content_require(script->content, kind, text, id, script->error);
}

static bool take_block(Script *script, Brush *brush) {
    *brush = (Brush){.kind = BRUSH_BLOCK};
    return take_name(script, KIND_BLOCK, &brush->name);
}

static bool run_new(Script *script) {
    Slice word = {0};
    Int3 size = {0};
    NameId block = 0, world = 0;
    if (script->sketch)
        return error_set(script->error, "it must come first");
    Map *map = take_word(script, "a size", &word) && to_int3(script, word, &size) &&
                       take_name(script, KIND_BLOCK, &block) &&
                       name_setting(script, "world", KIND_WORLD, &world)
                   ? map_create_filled(script->content, size, block, world, script->error)
                   : NULL;
    script->sketch = map ? sketch_create(map) : NULL;
    return map != NULL;
}

static bool run_world(Script *script) {
    NameId world = 0;
    return take_name(script, KIND_WORLD, &world) &&
           sketch_set_world(script->sketch, world, script->error);
}

static bool run_box(Script *script) {
    Brush brush;
    Cells cells;
    if (!take_block(script, &brush) || !take_box(script, &cells))
        return false;
    brush_box(script->sketch, &brush, cells, FACE_TOP);
    return true;
}

static bool run_room(Script *script) {
    Brush brush;
    Cells cells;
    if (!take_block(script, &brush) || !take_box(script, &cells))
        return false;
    brush_room(script->sketch, &brush, cells, cells.min.y);
    return true;
}

static bool run_replace(Script *script) {
    Brush old, brush;
    Cells cells;
    if (!take_block(script, &old) || !take_block(script, &brush) || !take_box(script, &cells))
        return false;
    BOX_EACH (cell, cells)
        if (brush_sample(script->sketch, &old, (Dab){cell, FACE_TOP}) == old.name)
            brush_dab(script->sketch, &brush, (Dab){cell, FACE_TOP});
    return true;
}

// X,Y,Z, or X,Y,Z:RADIUS for another radius from there on.
static bool take_ball(Script *script, Ball *ball) {
    Slice word = {0};
    return take_word(script, "X,Y,Z", &word) &&
           to_cell(script, text_take_until(&word, ':'), &ball->centre) &&
           (!word.size || to_real(script, word, 0, SCULPT_RADIUS_LIMIT, &ball->radius));
}

static bool sweep_points(Script *script, const Sculpt *sculpt, double radius) {
    Ball from = {.radius = radius};
    if (!take_ball(script, &from))
        return false;
    do {
        Ball to = from;
        if ((has_more(script) && !take_ball(script, &to)) ||
            !afford(script,
                    (Cells){int3_min(from.centre, to.centre), int3_max(from.centre, to.centre)}))
            return false;
        sculpt_sweep(script->sketch, sculpt, from, to);
        from = to;
    } while (has_more(script));
    return true;
}

static bool run_sculpt(Script *script, Sculpt sculpt) {
    double radius = -1, seed = 0, times = 1;
    sculpt.tallness = 1;
    if (!real_setting(script, "radius", 0, SCULPT_RADIUS_LIMIT, &radius) ||
        !real_setting(script, "rough", 0, 1, &sculpt.roughness) ||
        !real_setting(script, "tall", 0.1, 10, &sculpt.tallness) ||
        !real_setting(script, "density", 0, 1, &sculpt.density) ||
        !real_setting(script, "seed", 0, 1e9, &seed) ||
        !real_setting(script, "times", 1, 8, &times) ||
        !name_setting(script, "on", KIND_BLOCK, &sculpt.on))
        return false;
    if (radius < 0 && sculpt.kind <= SCULPT_HEAP)
        return error_set(script->error, "it needs a radius, such as radius=4");
    sculpt.seed = (uint32_t)seed;
    size_t first = script->taken;
    for (int i = 0; i < (int)times; i++) {
        Cells cells;
        script->taken = first;
        if (radius >= 0 ? !sweep_points(script, &sculpt, radius) : !take_box(script, &cells))
            return false;
        if (radius < 0)
            sculpt_box(script->sketch, &sculpt, cells);
    }
    return true;
}

static bool run_carve(Script *script) {
    return run_sculpt(script, (Sculpt){.kind = SCULPT_CARVE});
}

static bool run_heap(Script *script) {
    Sculpt sculpt = {.kind = SCULPT_HEAP};
    return take_block(script, &sculpt.brush) && run_sculpt(script, sculpt);
}

static bool run_smooth(Script *script) {
    return run_sculpt(script, (Sculpt){.kind = SCULPT_SMOOTH});
}

static bool take_surface(Script *script, Surface *surface) {
    Slice word = {0};
    if (!take_word(script, "a surface", &word))
        return false;
    for (*surface = 0; *surface < SURFACE_COUNT; ++*surface)
        if (text_is(word, surface_names[*surface]))
            return true;
    return error_set(script->error, "expected floors, walls, ceilings or all, found \"%.*s\"",
                     SLICE_PRINT(word));
}

static bool run_coat(Script *script) {
    Sculpt sculpt = {.kind = SCULPT_COAT, .density = 1};
    return take_surface(script, &sculpt.surface) && take_block(script, &sculpt.brush) &&
           run_sculpt(script, sculpt);
}

static bool run_plant(Script *script) {
    Sculpt sculpt = {.kind = SCULPT_SCATTER, .density = 0.1};
    return take_surface(script, &sculpt.surface) && take_block(script, &sculpt.brush) &&
           run_sculpt(script, sculpt);
}

static bool run_scatter(Script *script) {
    Sculpt sculpt = {.kind = SCULPT_SCATTER,
                     .brush = {.kind = BRUSH_THING, .overrides = script->overrides},
                     .density = 0.02};
    return take_surface(script, &sculpt.surface) &&
           take_name(script, KIND_ARCHETYPE, &sculpt.brush.name) &&
           overrides_check(script->content, sculpt.brush.name, script->overrides, script->error) &&
           run_sculpt(script, sculpt);
}

static bool label_thing(Script *script, ThingId thing) {
    Slice name;
    if (!find_setting(script, "as", &name))
        return true;
    if (table_find(&script->labels, names_key(name)))
        return error_set(script->error, "something is called %.*s already", SLICE_PRINT(name));
    table_set_number(&script->labels, names_key(name), thing);
    return true;
}

// Moves the cell down to the floor or up to the ceiling, if the line says so.
static bool settle(Script *script, Int3 *cell) {
    const Grid *grid = script->sketch->map->grid;
    Slice to;
    if (!find_setting(script, "to", &to))
        return true;
    if (!text_is(to, "floor") && !text_is(to, "ceiling"))
        return error_set(script->error, "to: expected floor or ceiling");
    if (grid_solid(grid, *cell))
        return error_set(script->error, "%d,%d,%d is inside a block", cell->x, cell->y, cell->z);
    Face face = face_towards(AXIS_Y, text_is(to, "ceiling"));
    for (; !grid_solid(grid, int3_step(*cell, face)); *cell = int3_step(*cell, face))
        if (!cells_contain(sketch_cells(script->sketch), *cell))
            return error_set(script->error, "there is no %.*s there", SLICE_PRINT(to));
    return true;
}

static bool run_place(Script *script) {
    NameId archetype = 0;
    Place place = {0};
    if (!take_name(script, KIND_ARCHETYPE, &archetype) ||
        !real_setting(script, "yaw", -360, 360, &place.yaw) ||
        !real_setting(script, "pitch", -90, 90, &place.pitch))
        return false;
    do {
        Int3 cell = {0};
        if (!take_cell(script, &cell) || !settle(script, &cell))
            return false;
        place.position = cell_foot(cell);
        ThingId thing =
            things_add(script->sketch, archetype, place, script->overrides, script->error);
        if (!thing || !label_thing(script, thing))
            return false;
    } while (has_more(script));
    return true;
}

static bool run_current(Script *script) {
    Cells cells;
    Slice flow;
    Vec3 velocity = {0};
    if (!find_setting(script, "flow", &flow))
        return error_set(script->error, "it needs a flow, such as flow=4,0,0");
    ThingId thing = take_box(script, &cells) && to_vector(script, flow, &velocity)
                        ? things_add_current(script->sketch, cells, velocity, script->error)
                        : 0;
    return thing && label_thing(script, thing);
}

// X,Y,Z, or X,Y,Z>X,Y,Z for one that looks at the second cell.
static bool take_point(Script *script, Slice usual_sight, Place *place) {
    Slice word = script->words[script->taken++];
    Int3 cell = {0}, seen = {0};
    if (!to_cell(script, text_take_until(&word, '>'), &cell))
        return false;
    *place = (Place){.position = cell_foot(cell)};
    word = word.size ? word : usual_sight;
    if (!word.size)
        return true;
    if (!to_int3(script, word, &seen))
        return false;
    place->yaw = round(direction_yaw(vec3_of(int3_sub(seen, cell))));
    place->pitch = round(direction_pitch(vec3_of(int3_sub(seen, cell))));
    return true;
}

static bool run_line(Script *script) {
    Slice word = {0}, sight;
    Text name;
    if (!take_word(script, "a name", &word) || !text_set(&name, word, script->error))
        return false;
    if (!has_more(script))
        return error_set(script->error, "expected X,Y,Z, but the line ends");
    if (!find_setting(script, "look", &sight))
        sight = (Slice){0};
    for (Place place; has_more(script);)
        if (!take_point(script, sight, &place) ||
            !path_insert(script->sketch, name.bytes, SIZE_MAX, place, script->error))
            return false;
    return true;
}

// By the name that it was placed as, or by its cell.
static bool take_thing(Script *script, ThingId *thing) {
    Slice word = {0};
    Int3 cell = {0};
    if (!take_word(script, "a thing", &word))
        return false;
    if (!memchr(word.bytes, ',', word.size))
        return (*thing = (ThingId)table_number(&script->labels, names_key(word))) ||
               error_set(script->error, "nothing was placed with as=%.*s", SLICE_PRINT(word));
    return to_cell(script, word, &cell) &&
           ((*thing = sketch_first_at(script->sketch, cell)) ||
            error_set(script->error, "nothing stands at %.*s", SLICE_PRINT(word)));
}

static bool run_link(Script *script) {
    ThingId from = 0, to = 0;
    if (!take_thing(script, &from))
        return false;
    do {
        if (!take_thing(script, &to))
            return false;
        things_link(script->sketch, from, to);
    } while (has_more(script));
    return true;
}

static bool run_route(Script *script) {
    Slice word = {0};
    Text name;
    if (!take_word(script, "a line", &word) || !text_set(&name, word, script->error))
        return false;
    if (!path_find(script->sketch, name.bytes).count)
        return error_set(script->error, "there is no line %s yet", name.bytes);
    do {
        ThingId thing = 0;
        if (!take_thing(script, &thing) ||
            !path_assign(script->sketch, thing, name.bytes, script->error))
            return false;
    } while (has_more(script));
    return true;
}

#define BALL "radius rough tall seed"
static const Operation operations[] = {
    {"new", "X,Y,Z BLOCK", run_new, "world"},
    {"world", "KIND", run_world, ""},
    {"box", "BLOCK [CORNER CORNER]", run_box, ""},
    {"room", "BLOCK [CORNER CORNER]", run_room, ""},
    {"replace", "BLOCK BLOCK [CORNER CORNER]", run_replace, ""},
    {"carve", "POINT... radius=R", run_carve, BALL},
    {"heap", "BLOCK POINT... radius=R", run_heap, BALL},
    {"smooth", "WHERE", run_smooth, BALL " times"},
    {"coat", "SURFACE BLOCK WHERE", run_coat, BALL " density on"},
    {"plant", "SURFACE BLOCK WHERE", run_plant, BALL " density on"},
    {"scatter", "SURFACE THING WHERE", run_scatter, BALL " density on {"},
    {"place", "THING CELL...", run_place, "yaw pitch to as {"},
    {"current", "CORNER CORNER flow=X,Y,Z", run_current, "flow as"},
    {"line", "NAME CELL...", run_line, "look"},
    {"link", "THING THING...", run_link, ""},
    {"route", "LINE THING...", run_route, ""},
};

static const Operation *find_operation(Slice word, Error *error) {
    Guess guess = {.typed = word};
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        if (text_is(word, operations[i].name))
            return &operations[i];
        guess_offer(&guess, operations[i].name);
    }
    guess_report(&guess, "operation", error);
    return NULL;
}

static bool takes(const Operation *operation, Slice key) {
    Slice rest = slice_of(operation->settings);
    for (Slice word = text_take_word(&rest); word.size; word = text_take_word(&rest))
        if (word.size == key.size && memcmp(word.bytes, key.bytes, key.size) == 0)
            return true;
    return false;
}

static bool split(Script *script, const Operation *operation, Slice rest) {
    script->count = script->taken = script->setting_count = 0;
    for (Slice word; (rest = text_trim(rest)).size && rest.bytes[0] != '#';) {
        if (rest.bytes[0] == '{')
            return takes(operation, slice_of("{"))
                       ? (script->overrides = pmap_parse_overrides(rest, script->error)) != NULL
                       : error_set(script->error, "it takes no overrides");
        word = text_take_word(&rest);
        Slice value = word, key = text_take_until(&value, '=');
        if (script->count + script->setting_count == WORD_LIMIT)
            return error_set(script->error, "a line has at most %d words", WORD_LIMIT);
        if (key.size == word.size)
            script->words[script->count++] = word;
        else if (takes(operation, key))
            script->settings[script->setting_count++] = word;
        else
            return error_set(script->error, "it has no setting \"%.*s\", only: %.*s",
                             SLICE_PRINT(key), (int)strcspn(operation->settings, "{"),
                             operation->settings);
    }
    return true;
}

static bool run_operation(Script *script, Slice verb, Slice rest) {
    const Operation *operation = find_operation(verb, script->error);
    if (!operation)
        return false;
    if (!script->sketch && operation->run != run_new)
        return error_set(script->error, "there is no map yet: start with \"new X,Y,Z BLOCK\"");
    bool ok = split(script, operation, rest) && operation->run(script) &&
              (!has_more(script) || error_set(script->error, "\"%.*s\" is one word too many",
                                              SLICE_PRINT(script->words[script->taken])));
    json_object_put(script->overrides);
    script->overrides = NULL;
    return ok || error_prefix(script->error, "%s %s: ", operation->name, operation->usage);
}

// Takes lines until one says something, and returns its first word; or an empty one at the end.
static Slice take_line(Slice *text, Slice *rest, size_t *number) {
    while (text->size) {
        *rest = text_take_until(text, '\n');
        ++*number;
        Slice verb = text_take_word(rest);
        if (verb.size && verb.bytes[0] != '#')
            return verb;
    }
    return (Slice){0};
}

bool script_starts_anew(Slice text) {
    text = text_without_byte_order_mark(text);
    return text_is(take_line(&text, &(Slice){0}, &(size_t){0}), "new");
}

Map *script_edit(const Content *content, Map *map, Slice text, Error *error) {
    Script script = {.content = content, .sketch = map ? sketch_create(map) : NULL, .error = error};
    text = text_without_byte_order_mark(text);
    size_t number = 0;
    bool ok = true;
    for (Slice rest, verb; ok && (verb = take_line(&text, &rest, &number)).size;)
        ok = run_operation(&script, verb, rest) || error_prefix(error, "line %zu: ", number);
    ok = ok && (script.sketch || error_set(error, "it makes no map"));
    map = ok ? sketch_snapshot(script.sketch) : NULL;
    sketch_destroy(script.sketch);
    table_free(&script.labels);
    return map;
}
