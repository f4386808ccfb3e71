#include "client/body/diagram.h"

#include "client/looks.h"

#define COLOR_WHOLE ((Pixel){104, 150, 156, 255})
#define COLOR_GRAZED ((Pixel){246, 226, 120, 255})
#define COLOR_CROSS ((Pixel){60, 10, 14, 255})
// As shares of the diagram's height.
#define JOINT 0.012F
#define ROUNDING 0.03F
#define DROP_SIDE 0.17F

Pixel diagram_color(double severity) {
    return severity >= 1     ? COLOR_DANGER
           : severity >= 0.5 ? (Pixel){255, 164, 84, 255}
                             : COLOR_GRAZED;
}

// The band of a box with cut corners that lies below `top`.
static void draw_rounded(Canvas *canvas, Rect box, float corner, float top, Pixel color) {
    const float heights[] = {box.y, box.y + corner, box.y + box.height - corner,
                             box.y + box.height};
    const float insets[] = {corner, 0, 0, corner};
    for (size_t i = 0; i + 1 < COUNT_OF(heights); i++) {
        float upper = fmaxf(heights[i], top), lower = heights[i + 1], right = box.x + box.width;
        if (upper >= lower)
            continue;
        float in =
            insets[i] + (insets[i + 1] - insets[i]) * (upper - heights[i]) / (lower - heights[i]);
        canvas_quad(canvas,
                    (Point[]){{box.x + in, upper},
                              {right - in, upper},
                              {box.x + insets[i + 1], lower},
                              {right - insets[i + 1], lower}},
                    color);
    }
}

static void draw_cross(Canvas *canvas, Rect box) {
    float side = 0.7F * fminf(box.width, box.height), stroke = side / 3.5F;
    Rect cross = rect_centred(box, side, side);
    for (int i = 0; i < 2; i++) {
        float upper = cross.x + (i ? side - stroke : 0), lower = cross.x + (i ? 0 : side - stroke);
        canvas_quad(canvas,
                    (Point[]){{upper, cross.y},
                              {upper + stroke, cross.y},
                              {lower, cross.y + side},
                              {lower + stroke, cross.y + side}},
                    COLOR_CROSS);
    }
}

static Rect box_of_part(Rect rect, const BodyPart *part) {
    Rect box = {rect.x + rect.width * (float)(part->from.x + 1) / 2,
                rect.y + rect.height * (float)(1 - part->to.y),
                rect.width * (float)(part->to.x - part->from.x) / 2,
                rect.height * (float)(part->to.y - part->from.y)};
    return rect_inset(box, JOINT * rect.height, JOINT * rect.height);
}

void diagram_draw(Ui *ui, Rect rect, const Content *content, const Hurts *hurts) {
    for (size_t i = 0; i < hurts->count; i++) {
        Rect box = box_of_part(rect, hurts->parts[i].kind);
        double severity = hurts_severity(hurts, i);
        float corner =
            ROUNDING * rect.height * (hurts->parts[i].kind->use == PART_USE_WAKING ? 2 : 1);
        draw_rounded(ui->canvas, box, corner, box.y, COLOR_WHOLE);
        if (severity > 0)
            draw_rounded(ui->canvas, box, corner,
                         box.y + box.height * (float)(1 - CLAMP(severity, 0.08, 1)),
                         diagram_color(severity));
        if (severity >= 1)
            draw_cross(ui->canvas, box);
    }
    NameId drop = looks_sprite(content, "sprites/hud/drop");
    for (size_t i = 0; drop && i < hurts->count; i++) {
        Rect box = box_of_part(rect, hurts->parts[i].kind);
        float side = DROP_SIDE * rect.height;
        if (hurts->parts[i].bleeding > 0)
            canvas_picture(ui->canvas,
                           (Rect){box.x + (box.width - side) / 2, box.y - side / 3, side, side},
                           content, sprite_cell(&content->sprites[drop], 0, VIEW_FRONT),
                           (Pixel){255, 255, 255, 255});
    }
}

Symptoms diagram_symptoms(const Sim *sim, EntityRef entity) {
    Plight plight = plight_read(sim, entity);
    const Injuries *injuries = injuries_of(sim->entities, entity);
    const struct {
        bool holds;
        Symptom symptom;
    } all[] = {
        {plight.bleeding, {"Bleeding", COLOR_DANGER}},
        {plight.ill, {"Ill", COLOR_DANGER}},
        {plight.limping, {"Limping", COLOR_WARNING}},
        {plight.clumsy, {"Clumsy", COLOR_WARNING}},
        {plight.aching, {"In pain", COLOR_WARNING}},
        {plight.burnt, {"Burnt", COLOR_WARNING}},
        {plight.poisoned && !plight.ill, {"Poisoned", COLOR_WARNING}},
        {plight.pale, {"Faint", COLOR_WARNING}},
        {plight.cut && !plight.bleeding, {"Bruised", COLOR_TEXT}},
        {injuries && injuries->numbed, {"Numbed", COLOR_ACCENT}},
        {plight.abed, {"In bed", COLOR_GOOD}},
    };
    Symptoms symptoms = {0};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (all[i].holds)
            symptoms.items[symptoms.count++] = all[i].symptom;
    return symptoms;
}
