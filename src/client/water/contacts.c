#include "client/water/contacts.h"

#include "client/map_marks.h"
#include "rules/missions/quests.h"
#include "sim/machine.h"

// Blocks above or below at which there is one arrowhead, and two.
#define OFF_LEVEL 3.0
#define FAR_OFF_LEVEL 10.0
#define LEGEND_LINE 22.0F
enum { SHAPE_QUADS = 2 };

// A shape is one or two quads, in units from its middle.
static const struct {
    const char *tag, *title;
    Pixel color;
    Point quads[SHAPE_QUADS][4];
} sorts[CONTACT_SORTS] = {
    // clang-format off
    [CONTACT_TREASURE] = {"treasure", "Treasure", {255, 222, 96, 255},
        {{{0, -5}, {4, 0}, {-4, 0}, {0, 5}}}},
    [CONTACT_CHECKPOINT] = {"checkpoint", "Checkpoint", {150, 232, 160, 255},
        {{{-3.5F, -5}, {-1.5F, -5}, {-3.5F, 5}, {-1.5F, 5}},
         {{-2, -5}, {5, -2}, {-2, 1}, {5, -2}}}},
    [CONTACT_MINE] = {"mine", "Mine", {255, 160, 90, 255},
        {{{-4, -2.6F}, {-2.6F, -4}, {2.6F, 4}, {4, 2.6F}},
         {{2.6F, -4}, {4, -2.6F}, {-4, 2.6F}, {-2.6F, 4}}}},
    [CONTACT_BOMB] = {"bomb", "Bomb", {255, 140, 240, 255},
        {{{-4, -2}, {4, -2}, {-4, 5}, {4, 5}},
         {{-1, -2}, {1, -2}, {1, -6}, {3, -6}}}},
    [CONTACT_FOE] = {"foe", "Foe", {255, 92, 84, 255},
        {{{-5, -4}, {5, -4}, {0, 5}, {0, 5}}}},
    [CONTACT_CRAFT] = {"craft", "Craft", {235, 245, 255, 255},
        {{{-6, -1}, {6, -1}, {-4.5F, 3.5F}, {4.5F, 3.5F}},
         {{-2, -4.5F}, {2, -4.5F}, {-2, -1}, {2, -1}}}},
    [CONTACT_GOAL] = {"", "Goal", {112, 208, 255, 255},
        {{{0, -7}, {6, 3.5F}, {-6, 3.5F}, {-6, 3.5F}},
         {{0, 7}, {6, -3.5F}, {-6, -3.5F}, {-6, -3.5F}}}},
    // clang-format on
};

void contacts_list(Contacts *contacts, const Connection *connection, Vec3 from) {
    const Sim *sim = connection->sim;
    NameId tags[CONTACT_SORTS] = {0}, dead = 0;
    for (ContactSort sort = 0; sort < CONTACT_GOAL; sort++)
        names_find(&sim->content->names[KIND_TAG], slice_of(sorts[sort].tag), &tags[sort]);
    names_find(&sim->content->names[KIND_TAG], slice_of("dead"), &dead);
    contacts->count = 0;
    for (Cursor each = entities_with(sim->entities, &place_fields); cursor_next(&each);) {
        const Place *place = place_of(sim->entities, each.entity);
        if (!each.entity.slot->space_handle || each.entity.id == connection->shut_in ||
            hypot(place->position.x - from.x, place->position.z - from.z) > CONTACT_RANGE)
            continue;
        ContactSort sort = 0;
        while (sort < CONTACT_SORTS &&
               !(tags[sort] && machine_has_tag(sim, each.entity, tags[sort])))
            sort++;
        if (sort == CONTACT_SORTS || (dead && machine_has_tag(sim, each.entity, dead)))
            continue;
        const Body *body = body_of(sim->entities, each.entity);
        Pose pose = tracks_pose(&connection->tracks, each.entity.id,
                                connection_shown_tick(connection), place);
        VEC_PUSH(contacts,
                 (Contact){sort, vec3_add(pose.position, vec3(0, body ? body->size.y / 2 : 0, 0))});
    }
    const QuestNews *quest = NULL;
    for (size_t i = 0; (quest = connection_brief(connection, &quest_news_fields, i)); i++)
        if (quest->marked && !quest->optional)
            VEC_PUSH(contacts, (Contact){CONTACT_GOAL, quest->mark});
}

static void draw_quad(Canvas *canvas, Point at, const Point shape[4], float scale, Pixel color) {
    Point corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = (Point){at.x + shape[i].x * scale, at.y + shape[i].y * scale};
    canvas_quad(canvas, corners, color);
}

void contacts_draw(Canvas *canvas, Point at, ContactSort sort, double above, double opacity) {
    Pixel color = sorts[sort].color, ink = INSET_BACKDROP;
    color.a = ink.a = (uint8_t)(255 * opacity);
    for (int i = 0; i < SHAPE_QUADS; i++)
        draw_quad(canvas, at, sorts[sort].quads[i], 1.35F, ink);
    for (int i = 0; i < SHAPE_QUADS; i++)
        draw_quad(canvas, at, sorts[sort].quads[i], 1, color);
    static const Point arrowhead[] = {{-4, 2}, {0, -2}, {0, 0.4F}, {4, 2}};
    float way = above > 0 ? 1 : -1;
    Pixel white = {255, 255, 255, color.a};
    for (int i = 0; i < (fabs(above) > OFF_LEVEL) + (fabs(above) > FAR_OFF_LEVEL); i++)
        draw_quad(canvas, (Point){at.x, at.y - way * (8.5F + 3.5F * (float)i)}, arrowhead, way,
                  white);
}

void contacts_draw_legend(Ui *ui, Point at) {
    static const TextStyle style = {FONT_SMALL, {232, 238, 245, 255}, 0};
    Rect plate = {at.x, at.y, 132, LEGEND_LINE * (CONTACT_SORTS + 3)};
    canvas_box(ui->canvas, plate, COLOR_PLATE);
    Rect rest = rect_inset(plate, 8, 6);
    for (int i = 0; i < CONTACT_SORTS + 2; i++) {
        bool is_sort = i < CONTACT_SORTS;
        Rect line = cut_top(&rest, is_sort ? LEGEND_LINE : LEGEND_LINE + 5, 0),
             mark = cut_left(&line, 20, 6);
        contacts_draw(ui->canvas, (Point){mark.x + mark.width / 2, mark.y + mark.height / 2},
                      is_sort ? (ContactSort)i : CONTACT_TREASURE,
                      is_sort              ? 0
                      : i == CONTACT_SORTS ? FAR_OFF_LEVEL
                                           : -FAR_OFF_LEVEL,
                      1);
        ui_label(ui, line,
                 is_sort              ? sorts[i].title
                 : i == CONTACT_SORTS ? "Above you"
                                      : "Below you",
                 style);
    }
}
