// client/map_marks.h: what the minimap and the plan both show: the player, others and waypoints.
// Each has a shape of its own, and a letter.
#pragma once
#include "client/connection.h"
#include "ui/widgets.h"

#define MARK_RADIUS 11.0F
#define COLOR_DOOR ((Pixel){255, 186, 72, 255})

typedef struct {
    Vec3 position;
    const char *name;
    Pixel color;
    bool is_player, beacon;
    double beyond; // blocks from it to what it leads to
} Mark;

// All zeros is ready for use.
typedef struct {
    VEC(Mark) marks; // they hold until the world next changes
    VEC(Rect) taken; // by what has been drawn of them, and by captions
} MapMarks;

void map_marks_free(MapMarks *marks);
// Lists the waypoints and then the other players, and forgets what room was taken.
void map_marks_list(MapMarks *marks, const Connection *connection);
// In a round window. What is beyond `most`, as a share of the radius, is brought in to there.
Point map_marks_spot_in(Rect rect, InsetPoint point, double most);
void map_marks_draw(MapMarks *marks, Canvas *canvas, Point at, const Mark *mark);
// An arrow, turned clockwise from pointing up.
void map_marks_draw_self(MapMarks *marks, Canvas *canvas, Point at, double degrees);

typedef struct {
    const char *text;
    Font font;
    float width; // at which it breaks into a second line
} Caption;

// Centred there, on a plate. It is drawn only if it fits and that room is free; returns whether.
bool map_marks_caption(MapMarks *marks, Canvas *canvas, Point at, Caption caption);
// The name of a mark that is drawn there, under it or else over it.
void map_marks_name(MapMarks *marks, Canvas *canvas, Point at, const char *text);
// Over the world: one mark with its distance, which waits at the side if it is out of view.
void map_marks_draw_pointer(MapMarks *marks, Ui *ui, const Camera *camera, const Mark *mark);
// Over the world: the waypoints that are beacons, with their distances.
void map_marks_draw_beacons(MapMarks *marks, Ui *ui, const Connection *connection,
                            const Camera *camera);
