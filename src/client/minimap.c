#include "client/minimap.h"

#include "base/workers.h"
#include "client/outlines.h"
#include "client/water/sonar.h"
#include "world/land.h"

// In blocks. A model is wider than what shows of it, so it is built anew only after some way.
enum { SMALL_RADIUS = 48, DRIFT = 4, FOOTING_DEPTH = 8, ROOF_HEIGHT = 16 };
// Shares of the model's radius: from the middle to the rim, and to the far rim however it tilts.
#define REACH_SHARE 0.625
#define DEPTH_SHARE 0.78
#define SECONDS_BETWEEN_LOOKS 0.2 // for changes
#define SETTLING_SECONDS 0.15     // of the focus, after a step up or down
#define DOOR_THICKNESS 0.5

struct Minimap {
    Sim *sim;
    Workers *workers;
    // These are the worker's while it is building.
    Diorama *diorama;
    Swatches swatches;
    Inlays doors, doors_before;
    InsetModel next;
    DioramaFrame frame;

    bool building, enlarged;
    double until_look;
    Vec3 focus;
    InsetModel model;
    MapMarks marks;
    Sonar sonar;
    double unsounded; // seconds since that was last brought up to date
};

Minimap *minimap_create(Sim *sim) {
    Minimap *minimap = NEW(Minimap);
    minimap->sim = sim;
    minimap->workers = workers_create(1);
    minimap->diorama = diorama_create(sim->grid, outlines_create(sim));
    minimap->swatches = swatches_make(sim->content);
    return minimap;
}

void minimap_destroy(Minimap *minimap) {
    if (!minimap)
        return;
    workers_wait(minimap->workers);
    workers_destroy(minimap->workers);
    diorama_destroy(minimap->diorama);
    swatches_free(&minimap->swatches);
    VEC_FREE(&minimap->doors);
    VEC_FREE(&minimap->doors_before);
    diorama_free_model(&minimap->next);
    diorama_free_model(&minimap->model);
    map_marks_free(&minimap->marks);
    sonar_free(&minimap->sonar);
    free(minimap);
}

// The cell above what is under the feet, so that a jump moves nothing and a flight shows the
// ground.
static Int3 footing(const Grid *grid, Vec3 foot) {
    Int3 own = vec3_cell(vec3_add(foot, vec3(0, 0.1, 0)));
    for (Int3 cell = own; cell.y > own.y - FOOTING_DEPTH; cell.y--) {
        Int3 below = int3_step(cell, FACE_BOTTOM);
        if (grid_solid(grid, below) || grid_liquid(grid, below))
            return cell;
    }
    if (grid->land) {
        const LandSurvey *survey = grid_survey(grid, int3_shift(own, CHUNK_BITS));
        int at = (own.z & CHUNK_MASK) * CHUNK_SIDE + (own.x & CHUNK_MASK);
        own.y = MIN(own.y, MAX(survey->ground[at], survey->water[at]));
    }
    return own;
}

static bool is_covered(const Grid *grid, Int3 cell) {
    for (int height = 0; height < ROOF_HEIGHT; height++)
        if (grid_solid(grid, int3(cell.x, cell.y + height, cell.z)))
            return true;
    return false;
}

// Passing under an arch or a ledge does not count.
static bool is_indoors(const Grid *grid, Int3 cell) {
    int covered = 0;
    for (int yaw = 0; yaw < 360; yaw += 90)
        covered += is_covered(grid, int3_step(cell, yaw_face(yaw)));
    return covered == 4 && is_covered(grid, cell);
}

DioramaFrame minimap_frame(const Sim *sim, Vec3 foot, bool enlarged) {
    Int3 middle = footing(sim->grid, foot);
    int32_t person = (int32_t)ceil(sim->kind->person_size.y),
            radius = enlarged ? DIORAMA_RADIUS_LIMIT : SMALL_RADIUS;
    bool cuts = sim->state.height || is_indoors(sim->grid, middle);
    // Where people are small, so is all that is built for them.
    return (DioramaFrame){middle, person > 1 ? radius : radius * 2 / 3,
                          middle.y + (cuts ? person : DIORAMA_HEIGHT / 2)};
}

static bool is_cut_away(DioramaFrame frame) {
    return frame.cut - frame.middle.y < DIORAMA_HEIGHT / 2;
}

static bool still_serves(DioramaFrame built, DioramaFrame wanted) {
    return built.radius == wanted.radius && is_cut_away(built) == is_cut_away(wanted) &&
           (!is_cut_away(built) || built.cut == wanted.cut) &&
           vec3_distance(vec3_of(built.middle), vec3_of(wanted.middle)) < DRIFT;
}

// An open one is only its sill. Returns whether they differ from the last time.
static bool list_doors(Minimap *minimap, DioramaFrame frame) {
    const Sim *sim = minimap->sim;
    Inlays before = minimap->doors, *doors = &minimap->doors;
    *doors = minimap->doors_before;
    minimap->doors_before = before;
    doors->count = 0;
    bool same = true;
    for (Cursor each = entities_with(sim->entities, &leaves_fields); cursor_next(&each);) {
        if (!cells_contain(diorama_cells(frame), sim_cell(sim, each.entity)))
            continue;
        const Place *place = place_of(sim->entities, each.entity);
        bool open = leaves_of(sim->entities, each.entity)->open;
        Box box = box_standing(place->position,
                               size_turned(vec3(1, open ? 0.125 : 1, DOOR_THICKNESS), place->yaw));
        same &= doors->count < before.count && box_equal(before.items[doors->count].box, box);
        VEC_PUSH(doors, (Inlay){box, pixel_shaded(COLOR_DOOR, open ? 60 : 100)});
    }
    return !same || doors->count != before.count;
}

static void build(void *context, size_t index, int worker) {
    (void)index, (void)worker;
    Minimap *minimap = context;
    diorama_build(minimap->diorama, &minimap->swatches, &minimap->doors, &minimap->next);
}

static void look_for_changes(Minimap *minimap, DioramaFrame wanted) {
    bool stale = !still_serves(minimap->frame, wanted);
    if (!stale && minimap->until_look > 0)
        return;
    minimap->until_look = SECONDS_BETWEEN_LOOKS;
    DioramaFrame frame = minimap->frame = stale ? wanted : minimap->frame;
    stale |= !cells_empty(cells_overlap(diorama_follow(minimap->diorama), diorama_cells(frame)));
    stale |= swatches_follow(&minimap->swatches, minimap->sim->tints);
    stale |= list_doors(minimap, frame);
    if (!stale)
        return;
    diorama_prepare(minimap->diorama, frame);
    workers_start(minimap->workers, build, minimap, 1);
    minimap->building = true;
}

void minimap_update(Minimap *minimap, Vec3 foot, bool enlarged, double seconds) {
    minimap->enlarged = enlarged;
    if (minimap->sim->kind->submerged) {
        minimap->unsounded += seconds;
        return;
    }
    DioramaFrame wanted = minimap_frame(minimap->sim, foot, enlarged);
    double behind = minimap->frame.radius ? minimap->focus.y - wanted.middle.y : 0;
    minimap->focus =
        vec3(foot.x, wanted.middle.y + behind * exp(-seconds / SETTLING_SECONDS), foot.z);
    minimap->until_look -= seconds;
    if (minimap->building && !workers_busy(minimap->workers)) {
        InsetModel built = minimap->next;
        minimap->next = minimap->model;
        minimap->model = built;
        minimap->building = false;
    }
    if (!minimap->building)
        look_for_changes(minimap, wanted);
}

const InsetModel *minimap_model(const Minimap *minimap) {
    return &minimap->model;
}

bool minimap_settled(const Minimap *minimap) {
    return !minimap->building;
}

static void draw_north(Ui *ui, Rect rect, const InsetView *view) {
    Vec3 far = vec3_add(view->focus, vec3(0, 0, -100 * view->reach));
    Point at = map_marks_spot_in(rect, inset_project(view, far), 1 - 6 / rect.width);
    Rect plate = {at.x - 9, at.y - 9, 18, 18};
    canvas_box(ui->canvas, plate, INSET_BACKDROP);
    canvas_frame(ui->canvas, plate, 1, COLOR_DIM);
    ui_label(ui, plate, "N", (TextStyle){FONT_BOLD, COLOR_TEXT, 0.5F});
}

// One that is above the cut is shown on that.
static Point spot_of_mark(const Minimap *minimap, Rect rect, const InsetView *view,
                          const Mark *mark) {
    Vec3 position = mark->position;
    position.y = CLAMP(position.y, minimap->frame.cut - DIORAMA_HEIGHT, minimap->frame.cut);
    return map_marks_spot_in(rect, inset_project(view, position), 1 - 2 * MARK_RADIUS / rect.width);
}

static void draw_marks(Minimap *minimap, Ui *ui, Rect rect, const InsetView *view) {
    MapMarks *marks = &minimap->marks;
    VEC_EACH (mark, &marks->marks)
        map_marks_draw(marks, ui->canvas, spot_of_mark(minimap, rect, view, mark), mark);
    map_marks_draw_self(marks, ui->canvas, map_marks_spot_in(rect, (InsetPoint){0}, 1), 0);
    VEC_EACH (mark, &marks->marks)
        if (minimap->enlarged)
            map_marks_name(marks, ui->canvas, spot_of_mark(minimap, rect, view, mark), mark->name);
}

static InsetView draw_sonar(Minimap *minimap, Ui *ui, const Connection *connection, Rect rect) {
    sonar_update(&minimap->sonar, connection, &minimap->swatches, minimap->enlarged,
                 minimap->unsounded);
    minimap->unsounded = 0;
    return sonar_draw(&minimap->sonar, ui, connection, rect);
}

static InsetView draw_model(Minimap *minimap, Ui *ui, const Connection *connection, Rect rect,
                            double tilt) {
    InsetView view = {minimap->focus, connection->controls.yaw, tilt,
                      minimap->model.radius *
                          MIN(REACH_SHARE, DEPTH_SHARE * cos(tilt * RADIANS_PER_DEGREE))};
    canvas_inset(ui->canvas, rect, (Inset){.model = &minimap->model, .view = view});
    return view;
}

void minimap_draw(Minimap *minimap, Ui *ui, const Connection *connection, Rect rect, double tilt) {
    bool submerged = minimap->sim->kind->submerged;
    // Until the first model has come, there is nothing to scale the marks by.
    if (!submerged && !minimap->model.radius)
        return;
    InsetView view = submerged ? draw_sonar(minimap, ui, connection, rect)
                               : draw_model(minimap, ui, connection, rect, tilt);
    draw_north(ui, rect, &view);
    map_marks_list(&minimap->marks, connection);
    draw_marks(minimap, ui, rect, &view);
}
