#include "client/foe/foe.h"

#include "rules/health/guards.h"
#include "rules/hunters/hunters.h"

#include <stdio.h>

#define BAR_WIDTH 440.0F
#define BAR_HEIGHT 14.0F
#define BAR_TOP 10.0F
#define BAR_PADDING 8.0F
#define STRIPE_STEP 16.0F
// In blocks.
#define BAR_RANGE 80.0
// The share of the bar by which the mark of fresh damage shrinks in a second.
#define EBB 0.08

typedef struct {
    Module module;
    double lagging; // the share that was left a moment ago
} BossBar;

static EntityRef nearest_boss(const Sim *sim, Vec3 eye) {
    EntityRef nearest = {0};
    double least = BAR_RANGE;
    for (Cursor each = entities_with(sim->entities, &boss_fields); cursor_next(&each);) {
        double distance = vec3_distance(place_of(sim->entities, each.entity)->position, eye);
        if (boss_of(sim->entities, each.entity)->phase && health_of(sim->entities, each.entity) &&
            distance < least) {
            least = distance;
            nearest = each.entity;
        }
    }
    return nearest;
}

static Rect share_of(Rect bar, double share) {
    bar.width *= (float)share;
    return bar;
}

static void draw_stripes(Canvas *canvas, Rect rect) {
    float lean = rect.height / 2, bottom = rect.y + rect.height;
    for (int i = 0; (float)i * STRIPE_STEP + 2 * lean <= rect.width; i++) {
        float x = rect.x + (float)i * STRIPE_STEP;
        canvas_quad(
            canvas,
            (Point[]){{x + lean, rect.y}, {x + 2 * lean, rect.y}, {x, bottom}, {x + lean, bottom}},
            COLOR_SLOT);
    }
}

// It is striped while nothing can hurt the boss.
static void draw_bar(Canvas *canvas, Rect bar, const Boss *boss, double left, double lagging,
                     bool guarded) {
    canvas_box(canvas, bar, COLOR_SLOT);
    canvas_box(canvas, share_of(bar, lagging), COLOR_TEXT);
    canvas_box(canvas, share_of(bar, left), guarded ? COLOR_ACCENT : COLOR_MENACE);
    if (guarded)
        draw_stripes(canvas, share_of(bar, left));
    for (int32_t i = 1; i < boss->phases; i++)
        canvas_box(
            canvas,
            (Rect){bar.x + bar.width * (float)i / (float)boss->phases - 2, bar.y, 4, bar.height},
            COLOR_PANEL);
}

static void draw(Module *self, const Playhouse *house) {
    BossBar *shown = (BossBar *)self;
    const Sim *sim = house->connection->sim;
    EntityRef entity = nearest_boss(sim, house->view->scene.camera.eye);
    if (!entity.slot)
        return;
    const Boss *boss = boss_of(sim->entities, entity);
    const Health *health = health_of(sim->entities, entity);
    const Guard *guard = guard_of(sim->entities, entity);
    double left = CLAMP(1 - health->damage / health->limit, 0, 1);
    shown->lagging = MAX(left, shown->lagging - EBB * house->seconds);
    Ui *ui = &house->display->ui;
    float line = canvas_line_height(FONT_BOLD),
          hint = boss->hint.bytes[0] ? canvas_line_height(FONT_SMALL) + 3 : 0;
    Rect title = {(ui->screen.width - BAR_WIDTH) / 2, BAR_TOP + 3, BAR_WIDTH, line};
    Rect bar = {title.x, title.y + line + 2, BAR_WIDTH, BAR_HEIGHT};
    canvas_box(ui->canvas,
               (Rect){bar.x - BAR_PADDING, BAR_TOP, BAR_WIDTH + 2 * BAR_PADDING,
                      line + BAR_HEIGHT + hint + 5 + BAR_PADDING},
               COLOR_PLATE);
    char phase[48];
    snprintf(phase, sizeof phase, "Phase %d of %d", boss->phase, boss->phases);
    ui_label(ui, title, sim_title(sim, entity), (TextStyle){FONT_BOLD, COLOR_TEXT, 0});
    ui_label(ui, title, health->dead ? "Defeated" : phase, (TextStyle){FONT_SMALL, COLOR_DIM, 1});
    draw_bar(ui->canvas, bar, boss, left, shown->lagging, guard && guard->takes == 0);
    if (hint > 0)
        ui_label(ui, (Rect){bar.x, bar.y + BAR_HEIGHT + 3, BAR_WIDTH, hint}, boss->hint.bytes,
                 (TextStyle){FONT_SMALL, COLOR_WARNING, 0.5F});
}

Module *boss_bar_create(void) {
    BossBar *bar = NEW(BossBar);
    bar->module = (Module){.draw = draw};
    return &bar->module;
}
