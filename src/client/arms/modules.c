// The gun in the player's hand, its readout, and what is seen of everyone's shots.
#include "client/modules.h"

#include "client/arms/tracers.h"
#include "client/arms/trigger.h"
#include "client/gestures.h"
#include "client/handling.h"
#include "client/hotbar.h"
#include "client/hud.h"

#include <stdio.h>

#define RECOIL_SECONDS 0.22
#define HIT_MARK_SECONDS 0.3
// In blocks from the eye: a flash is just behind the gun, and a tracer starts further out.
#define FLASH_DEPTH 0.105
#define MUZZLE_DEPTH 0.4
// A magazine with more rounds than this shows a bar, and not each of them.
enum { PIP_LIMIT = 30 };

typedef struct {
    Module module;
    Trigger trigger;
    Tracers tracers;
    bool firing;    // the button went down for the gun, and is still down
    double seen;    // the tick that the last frame drew
    double lowered; // from 0 to 1, while it is reloaded
    Vec3 muzzle;
    Struck hit;
    double hit_at;
} Gunner;

static void hear(Module *self, const Playhouse *house, const FieldTable *type,
                 const void *details) {
    Gunner *gunner = (Gunner *)self;
    const Connection *connection = house->connection;
    if (type == &tracer_fields) {
        const Tracer *tracer = details;
        bool own = tracer->shooter == connection->self && trigger_gun(connection);
        tracers_start(&gunner->tracers, house->view, tracer, own ? &gunner->muzzle : NULL);
    } else if (type == &strike_fields) {
        const Strike *strike = details;
        tracers_strike(&gunner->tracers, house->view, strike);
        if (strike->shooter == connection->self && strike->struck >= STRUCK_FLESH) {
            gunner->hit = (Struck)strike->struck;
            gunner->hit_at = connection->now;
        }
    }
}

// What else can be done with a gun, such as recharging it, comes before firing it.
static bool press(Module *self, const Playhouse *house, const InputEvent *event, Action action) {
    (void)event;
    Gunner *gunner = (Gunner *)self;
    bool fires = action == ACTION_APPLY && !handling_with_held(&house->view->offers);
    if (!(fires || action == ACTION_THROW) || !trigger_gun(house->connection))
        return false;
    if (!fires)
        trigger_reload(&gunner->trigger, house->connection);
    else if (!(gunner->firing = trigger_pull(&gunner->trigger, house->connection)))
        display_cue(house->display, "arms/empty");
    return true;
}

static void update(Module *self, const Playhouse *house, Viewpoint *viewpoint) {
    Gunner *gunner = (Gunner *)self;
    Connection *connection = house->connection;
    gunner->firing &= house->playing && display_holds(house->display, ACTION_APPLY);
    trigger_update(&gunner->trigger, connection, gunner->firing, gunner->seen, house->seconds);
    gunner->seen = viewpoint->tick;
    const Sim *sim = connection->sim;
    bool busy = trigger_readout(&gunner->trigger, connection).reloaded ||
                work_of(sim->entities, sim_find(sim, connection->self));
    gunner->lowered = CLAMP(gunner->lowered + (busy ? 5 : -5) * house->seconds, 0, 1);
}

// The point at that depth which is seen behind a pixel of a picture before the eye.
static Vec3 behind_pixel(const Camera *camera, const NearPicture *picture, Int3 pixel,
                         double depth) {
    CameraAxes axes = camera_axes(camera);
    Vec3 tilt = yaw_direction(picture->tilt);
    double across = picture->size * ((double)pixel.x / SPRITE_SIDE - 0.5),
           up = picture->size * (1 - (double)pixel.y / SPRITE_SIDE),
           unit = 2 * depth * tan(camera->fov / 2 * RADIANS_PER_DEGREE);
    return vec3_add(
        vec3_add(camera->eye, vec3_scale(axes.forward, depth)),
        vec3_add(vec3_scale(axes.right, unit * (picture->right + up * tilt.x - across * tilt.z)),
                 vec3_scale(axes.up, unit * (picture->up - 0.5 - up * tilt.z - across * tilt.x))));
}

static void add_gun(Gunner *gunner, const Playhouse *house, const Gun *gun) {
    View *view = house->view;
    const Camera *camera = &view->scene.camera;
    const Trigger *trigger = &gunner->trigger;
    double age = trigger->shots ? house->connection->now - trigger->fired_at : INFINITY;
    double left = MAX(1 - age / RECOIL_SECONDS, 0),
           recoil = left * left * MIN(0.4 + gun->kick / 3, 1.5);
    double sway = gestures_sway(view, house->connection->calm), lowered = gunner->lowered;
    NearPicture picture = {gun->aimed,
                           .right = 0.33 + 0.01 * sin(sway) + 0.03 * recoil,
                           .up = -0.035 + 0.007 * cos(2 * sway) - 0.02 * recoil - 0.13 * lowered,
                           .size = 0.56 + 0.05 * recoil,
                           .tilt = 7 * recoil - 18 * lowered,
                           .glow = age < FLASH_SECONDS ? 0.9 : 0};
    gunner->muzzle = behind_pixel(camera, &picture, gun->muzzle, MUZZLE_DEPTH);
    if (!gun->aimed)
        return;
    figures_near(&view->scene, view->lights, picture);
    if (age < FLASH_SECONDS)
        tracers_add_flash(view, gun->fires,
                          behind_pixel(camera, &picture, gun->muzzle, FLASH_DEPTH),
                          FLASH_DEPTH * gun->muzzle.z / SPRITE_SIDE, trigger->shots);
}

static void add(Module *self, const Playhouse *house) {
    Gunner *gunner = (Gunner *)self;
    const Gun *gun = trigger_gun(house->connection);
    if (gun)
        add_gun(gunner, house, gun);
    tracers_add(&gunner->tracers, house->view);
}

// Four strokes around the crosshair: slanted for a wound, and square for armour that took it.
static void draw_hit_mark(Ui *ui, Struck hit, double age) {
    Pixel color = hit == STRUCK_ARMOUR ? COLOR_ACCENT : COLOR_TEXT;
    color.a = (uint8_t)(255 * MIN(2 - 2 * age / HIT_MARK_SECONDS, 1));
    float x = ui->screen.width / 2, y = ui->screen.height / 2;
    if (hit == STRUCK_ARMOUR) {
        canvas_frame(ui->canvas, (Rect){x - 14, y - 14, 28, 28}, 2, color);
        return;
    }
    for (int corner = 0; corner < 4; corner++) {
        float right = corner & 1 ? 1 : -1, down = corner & 2 ? 1 : -1;
        const Point stroke[] = {{x + 7 * right, y + 9 * down},
                                {x + 9 * right, y + 7 * down},
                                {x + 15 * right, y + 17 * down},
                                {x + 17 * right, y + 15 * down}};
        canvas_quad(ui->canvas, stroke, color);
    }
}

static void draw_rounds(Ui *ui, Rect row, GunReadout readout) {
    if (readout.capacity > PIP_LIMIT) {
        ui_progress(ui, row, (double)readout.rounds / readout.capacity);
        return;
    }
    float step = (row.width + 2) / (float)MAX(readout.capacity, 1);
    for (int32_t round = 0; round < readout.capacity; round++) {
        Rect pip = {row.x + step * (float)round, row.y, step - 2, row.height};
        if (round < readout.rounds)
            canvas_box(ui->canvas, pip, COLOR_WARNING);
        else
            canvas_box(ui->canvas, cut_bottom(&pip, 2, 0), COLOR_DIM);
    }
}

static void draw_readout(Display *display, const Connection *connection, GunReadout readout) {
    const float width = 196, height = 80;
    Ui *ui = &display->ui;
    const Gun *gun = trigger_gun(connection);
    Rect card = {ui->screen.width - HUD_MARGIN - width, ui->screen.height - HUD_MARGIN - height,
                 width, height};
    canvas_box(ui->canvas, card, COLOR_PLATE);
    card = rect_inset(card, 10, 6);
    Rect head = cut_top(&card, 32, 2), row = cut_top(&card, 10, 4);
    char text[96];
    snprintf(text, sizeof text, "%d", readout.rounds);
    ui_label(ui, head, text,
             (TextStyle){FONT_TITLE, readout.rounds ? COLOR_TEXT : COLOR_WARNING, 0});
    if (gun)
        snprintf(text, sizeof text, "%d spare", readout.spare);
    else
        snprintf(text, sizeof text, "of %d", readout.capacity);
    ui_label(ui, head, text, (TextStyle){FONT_TEXT, COLOR_TEXT, 1});
    if (gun && readout.reloaded) {
        double left =
            ((double)readout.reloaded - (double)connection->sim->state.tick) * TICK_SECONDS;
        ui_progress(ui, row, 1 - left / MAX(gun->reload_seconds, TICK_SECONDS));
        ui_label(ui, card, "Reloading", (TextStyle){FONT_SMALL, COLOR_TEXT, 0});
        return;
    }
    draw_rounds(ui, row, readout);
    if (!gun)
        return;
    snprintf(text, sizeof text, readout.rounds ? "[%s] Fire" : "Empty",
             display_key(display, ACTION_APPLY).text);
    ui_label(ui, card, text,
             (TextStyle){FONT_SMALL, readout.rounds ? COLOR_DIM : COLOR_WARNING, 0});
    snprintf(text, sizeof text, "[%s] Reload", display_key(display, ACTION_THROW).text);
    if (readout.spare && readout.rounds < readout.capacity)
        ui_label(ui, card, text, (TextStyle){FONT_SMALL, COLOR_ACCENT, 1});
}

static void draw(Module *self, const Playhouse *house) {
    const Gunner *gunner = (Gunner *)self;
    const Connection *connection = house->connection;
    GunReadout readout = trigger_readout(&gunner->trigger, connection);
    if (readout.gun)
        draw_readout(house->display, connection, readout);
    if (gunner->hit && connection->now - gunner->hit_at < HIT_MARK_SECONDS)
        draw_hit_mark(&house->display->ui, gunner->hit, connection->now - gunner->hit_at);
}

void arms_modules_add(Modules *modules) {
    Gunner *gunner = NEW(Gunner);
    gunner->module =
        (Module){.hear = hear, .press = press, .update = update, .add = add, .draw = draw};
    VEC_PUSH(modules, &gunner->module);
}
