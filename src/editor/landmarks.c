#include "editor/landmarks.h"

#include "editor/ink.h"
#include "editor/paths.h"
#include "editor/things.h"
#include "rules/missions/quests.h"
#include "sim/currents.h"

#include <stdio.h>

#define COLOR_GOAL ((Pixel){255, 214, 92, 255})
#define COLOR_PATH ((Pixel){255, 150, 110, 255})
// When flying, what is further off is faint and has no caption.
#define NEAR_RANGE 48.0
#define LABELLED_SPAN 100.0 // from further above, checkpoints are only rings
#define SIGHT_LENGTH 2.5
enum { CURVE_STEPS = 8 };

static int compare_goals(const void *first, const void *second) {
    const ListedGoal *a = first, *b = second;
    return a->stage != b->stage ? a->stage - b->stage
                                : (a->thing > b->thing) - (a->thing < b->thing);
}

static int compare_lines(const void *first, const void *second) {
    return strcmp(((const Text *)first)->bytes, ((const Text *)second)->bytes);
}

void landmarks_list(Editor *editor) {
    MissionTab *tab = &editor->sidebar.mission;
    const Sketch *sketch = editor->sketch;
    if (tab->version == sketch_version(sketch) + 1 || sketch->changing)
        return;
    tab->version = sketch_version(sketch) + 1;
    tab->goals.count = tab->lines.count = 0;
    tab->start = things_first_spawn_point(sketch);
    Table seen = {0};
    mirror_note_landmarks(editor->mirror, sketch);
    TABLE_EACH (entry, &editor->mirror->landmarks) {
        ThingId thing = (ThingId)entry->key.low;
        Quest quest;
        Text line = path_name(sketch, thing);
        if (thing_component(editor->content, sketch_thing(sketch, thing), &quest_fields, &quest))
            VEC_PUSH(&tab->goals, (ListedGoal){thing, quest.stage});
        if (line.bytes[0] && table_count(&seen, names_key(slice_of(line.bytes)), true) == 1)
            VEC_PUSH(&tab->lines, line);
    }
    table_free(&seen);
    VEC_SORT(&tab->goals, compare_goals);
    VEC_SORT(&tab->lines, compare_lines);
}

static bool is_near(const Editor *editor, Vec3 position) {
    return !editor->vantage.flying || vec3_distance(position, editor->vantage.eye) < NEAR_RANGE;
}

static Pixel dimmed(const Editor *editor, Vec3 position, Pixel color) {
    return faded(color, is_near(editor, position) ? 230 : 70);
}

// From above, it says how far over or under the level it is.
static void label(const Editor *editor, Vec3 position, const char *text, Pixel color) {
    int32_t above = floor_to_int(position.y) - editor->vantage.level;
    char words[80];
    if (above && !editor->vantage.flying)
        snprintf(words, sizeof words, "%.40s %s%d", text, above > 0 ? "↑" : "↓", abs(above));
    else
        snprintf(words, sizeof words, "%.40s", text);
    Point point;
    if (is_near(editor, position) && ink_locate(editor, position, &point))
        ui_plate(&editor->display->ui, point.x, point.y - 28, words,
                 (TextStyle){FONT_SMALL, color, 0.5F});
}

static void draw_goal(const Editor *editor, ThingId thing) {
    EntityRef entity = mirror_entity(editor->mirror, thing);
    const Entities *entities = editor->mirror->sim->entities;
    const Quest *quest = quest_of(entities, entity);
    if (!quest)
        return;
    Vec3 at = place_of(entities, entity)->position;
    Pixel color = dimmed(editor, at, COLOR_GOAL);
    if (quest->kind == QUEST_REACH || quest->kind == QUEST_BRING)
        ink_ball(editor, at, vec3(quest->radius, quest->radius, quest->radius), 2, color);
    if (editor->showing.links)
        ink_links(editor, thing);
    ink_dot(editor, at, 6, color);
    char text[32];
    snprintf(text, sizeof text, quest->optional ? "⚐ Optional" : "⚑ Stage %d", quest->stage);
    label(editor, at, text, COLOR_GOAL);
}

static void draw_path(const Editor *editor, const char *name) {
    MapLine line;
    lines_find(editor->mirror->sim, slice_of(name), &line);
    bool bold = strcmp(name, editor->cave.line.bytes) == 0;
    Pixel color = faded(COLOR_PATH, bold ? 255 : 170);
    int steps = CURVE_STEPS * ((int)line.count - 1);
    for (int i = 0; i < steps; i++) {
        Vec3 from = lines_sample(&line, (double)i / steps).position,
             to = lines_sample(&line, (i + 1.0) / steps).position;
        (i % CURVE_STEPS == CURVE_STEPS / 2 ? ink_arrow : ink_line)(editor, from, to,
                                                                    bold ? 2.5F : 1.5F, color);
    }
    for (size_t i = 0; i < line.count; i++) {
        const Place *point = &line.points[i];
        char number[48];
        snprintf(number, sizeof number, "%.24s%s%zu", i ? "" : name, i ? "" : " ", i + 1);
        ink_dot(editor, point->position, bold ? 5 : 3, color);
        if (bold)
            label(editor, point->position, number, COLOR_PATH);
        if (bold && (point->yaw != 0 || point->pitch != 0))
            ink_arrow(editor, point->position,
                      vec3_add(point->position,
                               vec3_scale(look_direction(point->yaw, point->pitch), SIGHT_LENGTH)),
                      1.5F, COLOR_TEXT);
    }
}

// What is selected or pointed at is joined to the start of the line that it follows.
static void draw_following(const Editor *editor, ThingId thing) {
    Text name;
    MapLine line = {0};
    if (path_followed(editor->sketch, thing, &name) && name.bytes[0])
        lines_find(editor->mirror->sim, slice_of(name.bytes), &line);
    if (!line.count)
        return;
    ink_line(editor, cell_foot(sketch_thing(editor->sketch, thing)->cell), line.points[0].position,
             2, COLOR_LINK);
    label(editor, line.points[0].position, name.bytes, COLOR_LINK);
}

static void draw_currents(const Editor *editor) {
    Entities *entities = editor->mirror->sim->entities;
    for (Cursor each = entities_with(entities, &current_fields); cursor_next(&each);) {
        const Current *current = current_of(entities, each.entity);
        Vec3 foot = place_of(entities, each.entity)->position;
        Box box = current_box(current, place_of(entities, each.entity));
        int32_t level = editor->vantage.level;
        Pixel color =
            editor->vantage.flying
                ? dimmed(editor, foot, COLOR_CURRENT)
                : faded(COLOR_CURRENT, level >= box.min.y && level < box.max.y ? 230 : 70);
        ink_outline(editor, box, 1.5F, color);
        ink_flow(editor, box, current->velocity, color);
        ink_dot(editor, foot, 4, color);
    }
}

static void draw_start(const Editor *editor) {
    const Placement *placed = sketch_thing(editor->sketch, editor->sidebar.mission.start);
    if (!placed->archetype)
        return;
    Vec3 at = cell_foot(placed->cell);
    ink_dot(editor, at, 6, COLOR_SPAWN);
    ink_arrow(editor, at, vec3_add(at, vec3_scale(yaw_direction(placed->yaw), 4)), 2, COLOR_SPAWN);
    label(editor, at, "Start", COLOR_SPAWN);
}

static void draw_checkpoints(const Editor *editor) {
    Entities *entities = editor->mirror->sim->entities;
    for (Cursor each = entities_with(entities, &checkpoint_fields); cursor_next(&each);) {
        Vec3 at = place_of(entities, each.entity)->position;
        double radius = checkpoint_of(entities, each.entity)->radius;
        ink_ball(editor, at, vec3(radius, radius, radius), 1, dimmed(editor, at, COLOR_SPAWN));
        if (editor->vantage.flying || editor->vantage.span < LABELLED_SPAN)
            label(editor, at, "Checkpoint", COLOR_SPAWN);
    }
}

// From far above they are too small to be seen: a creature is a ring, and an item a dot.
static void draw_small_fry(const Editor *editor) {
    const Sim *sim = editor->mirror->sim;
    double radius = editor->vantage.span / 100;
    for (Cursor each = entities_with(sim->entities, &place_fields); cursor_next(&each);) {
        Category category = editor->mirror->categories[each.entity.slot->archetype];
        Vec3 at = place_of(sim->entities, each.entity)->position;
        if ((category != CATEGORY_CREATURES && category != CATEGORY_ITEMS) ||
            !each.entity.slot->space_handle ||
            !target_uncovered(sim->grid, vec3_cell(at), editor->vantage.level))
            continue;
        if (category == CATEGORY_ITEMS)
            ink_dot(editor, at, 3, COLOR_GOAL);
        else
            ink_ball(editor, at, vec3(radius, radius, radius), 1.5F, COLOR_ERASE);
    }
}

void landmarks_draw(Editor *editor) {
    const MissionTab *tab = &editor->sidebar.mission;
    landmarks_list(editor);
    if (editor_is_deep(editor) && !editor->vantage.flying)
        draw_small_fry(editor);
    draw_currents(editor);
    draw_checkpoints(editor);
    VEC_EACH (line, &tab->lines)
        draw_path(editor, line->bytes);
    VEC_EACH (goal, &tab->goals)
        draw_goal(editor, goal->thing);
    if (editor_is_deep(editor) && !(editor->mirror->hidden >> CATEGORY_MARKERS & 1))
        draw_start(editor);
    draw_following(editor, editor->target.thing);
    if (editor->selection.things.count == 1)
        draw_following(editor, editor->selection.things.items[0]);
}
