// client/portraits.h: small pictures of archetypes, for the panels that list them.
#pragma once
#include "ui/canvas.h"

struct PersonLooks;

// Those of one content's models, each made when it is first drawn. All zeros is ready for use.
typedef struct {
    Table by_model;
} Portraits;

void portraits_free(Portraits *portraits);
// Its sprite, as it is with the lot's modifiers; or else its model; or else nothing.
void portraits_draw(Portraits *portraits, Canvas *canvas, Rect rect, const Content *content,
                    const Lot *lot);
// The same from in front, and only the head and shoulders of a model that stands.
void portraits_draw_face(Portraits *portraits, Canvas *canvas, Rect rect, const Content *content,
                         NameId archetype);
// A whole person in a uniform, which may be 0. They are about twice as tall as they are wide.
void portraits_draw_person(Canvas *canvas, Rect rect, const Content *content,
                           const struct PersonLooks *looks, NameId uniform, SpriteView view);
