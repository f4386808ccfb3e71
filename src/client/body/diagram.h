// client/body/diagram.h: a body and what ails it, for the HUD and for a scanner.
#pragma once
#include "rules/health/injuries.h"
#include "rules/health/plight.h"
#include "ui/widgets.h"

#define COLOR_DANGER ((Pixel){255, 112, 100, 255})
// Its width, as a share of its height.
#define DIAGRAM_ASPECT 0.56F

// Its left is on the left. A part fills from below as it is hurt, is crossed out when maimed, and
// has a drop on it while it bleeds.
void diagram_draw(Ui *ui, Rect rect, const Content *content, const Hurts *hurts);
Pixel diagram_color(double severity);

typedef struct {
    const char *word;
    Pixel color;
} Symptom;

typedef struct {
    size_t count;
    Symptom items[12];
} Symptoms;

// The gravest first. The entity must have an anatomy.
Symptoms diagram_symptoms(const Sim *sim, EntityRef entity);
