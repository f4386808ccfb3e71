#include "client/foe/foe.h"

#include "rules/health/health.h"
#include "rules/hunters/hunters.h"

enum { MENACE_LIMIT = 16 };
#define MENACE_SECONDS 1.3
// Half the side of a sign, and how far from the middle of the screen an arrow is.
#define SIGN_HALF 14.0F
#define ARROW_RING 170.0F
#define COLOR_INK ((Pixel){14, 20, 33, 255})

typedef struct {
    EntityId entity;
    double until;
} Threat;

typedef struct {
    Module module;
    Threat threats[MENACE_LIMIT];
    size_t count; // so far; the newest take the places of the oldest
} Menaces;

static void hear(Module *self, const Playhouse *house, const FieldTable *type,
                 const void *details) {
    Menaces *menaces = (Menaces *)self;
    if (type == &menace_fields)
        menaces->threats[menaces->count++ % MENACE_LIMIT] = (Threat){
            ((const Menace *)details)->entity, house->view->scene.seconds + MENACE_SECONDS};
}

// `way` has length 1.
static void draw_triangle(Canvas *canvas, Point at, Point way, float half, Pixel color) {
    Point tip = {at.x + 1.3F * way.x * half, at.y + 1.3F * way.y * half};
    Point base = {at.x - 0.7F * way.x * half, at.y - 0.7F * way.y * half},
          side = {-way.y * half, way.x * half};
    canvas_quad(
        canvas,
        (Point[]){
            tip, {base.x + side.x, base.y + side.y}, {base.x - side.x, base.y - side.y}, base},
        color);
}

static void draw_sign(Canvas *canvas, Point at, float half) {
    draw_triangle(canvas, at, (Point){0, -1}, half + 3, COLOR_INK);
    draw_triangle(canvas, at, (Point){0, -1}, half, COLOR_MENACE);
    canvas_box(canvas, (Rect){at.x - 1.5F, at.y - 0.6F * half, 3, 0.7F * half}, COLOR_INK);
    canvas_box(canvas, (Rect){at.x - 1.5F, at.y + 0.28F * half, 3, 3}, COLOR_INK);
}

static void draw_threat(Ui *ui, const Camera *camera, Vec3 point, float half) {
    float x, y, scale = canvas_scale(ui->canvas);
    if (camera_project(camera, point, &x, &y) && x > 0 && y > 0 && x < (float)camera->width &&
        y < (float)camera->height) {
        draw_sign(ui->canvas, (Point){x / scale, y / scale - half}, half);
        return;
    }
    CameraAxes axes = camera_axes(camera);
    Vec3 away = vec3_sub(point, camera->eye);
    double bearing = atan2(vec3_dot(away, axes.right), vec3_dot(away, axes.up));
    Point way = {(float)sin(bearing), (float)-cos(bearing)};
    Point at = {ui->screen.width / 2 + way.x * ARROW_RING,
                ui->screen.height / 2 + way.y * ARROW_RING};
    draw_sign(ui->canvas, at, half);
    draw_triangle(ui->canvas, (Point){at.x + 2.2F * way.x * half, at.y + 2.2F * way.y * half}, way,
                  half / 2, COLOR_MENACE);
}

static void draw(Module *self, const Playhouse *house) {
    const Menaces *menaces = (Menaces *)self;
    const Connection *connection = house->connection;
    const Sim *sim = connection->sim;
    for (size_t i = 0; i < MIN(menaces->count, MENACE_LIMIT); i++) {
        double left = menaces->threats[i].until - house->view->scene.seconds;
        EntityRef entity = sim_find(sim, menaces->threats[i].entity);
        if (left <= 0 || !entity.slot || health_dead(sim, entity))
            continue;
        const Body *body = body_of(sim->entities, entity);
        Vec3 top = tracks_pose(&connection->tracks, entity.id, connection_shown_tick(connection),
                               place_of(sim->entities, entity))
                       .position;
        top.y += body ? body->size.y + 0.5 : 0;
        // It lands large, and settles.
        double fresh = MAX(1 - 5 * (MENACE_SECONDS - left), 0);
        draw_threat(&house->display->ui, &house->view->scene.camera, top,
                    SIGN_HALF * (float)(1 + 0.6 * fresh));
    }
}

Module *menaces_create(void) {
    Menaces *menaces = NEW(Menaces);
    menaces->module = (Module){.hear = hear, .draw = draw};
    return &menaces->module;
}
