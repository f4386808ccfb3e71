#include "client/water/sonar.h"

// In blocks, from the middle to the rim.
#define SMALL_REACH 34.0
#define LARGE_REACH CONTACT_RANGE
#define PING_SECONDS 4.0
// The share of that in which a ping gets to the rim.
#define SWEEP_SHARE 0.4
#define SECONDS_BETWEEN_CHARTS 1.0
#define LEAST_SECONDS_BETWEEN_CHARTS 0.15
#define CONTACT_RADIUS 9.0
enum { DRIFT = 8 };

void sonar_free(Sonar *sonar) {
    chart_free(&sonar->chart);
    VEC_FREE(&sonar->contacts);
}

Vec3 sonar_focus(const Connection *connection) {
    return vec3_add(prediction_position(&connection->prediction),
                    vec3(0, connection->sim->kind->person_size.y / 2, 0));
}

double sonar_pings(const Connection *connection) {
    return MAX(connection_shown_tick(connection), 0) / TICKS_PER_SECOND / PING_SECONDS;
}

static double reach_of(const Sonar *sonar) {
    return sonar->enlarged ? LARGE_REACH : SMALL_REACH;
}

void sonar_update(Sonar *sonar, const Connection *connection, const Swatches *swatches,
                  bool enlarged, double seconds) {
    Int3 middle = vec3_cell(sonar_focus(connection));
    sonar->age += seconds;
    if (sonar->chart.picture.image.pixels && sonar->enlarged == enlarged &&
        cells_contain(cells_around(sonar->middle, DRIFT - 2), middle) &&
        sonar->age <
            (middle.y == sonar->middle.y ? SECONDS_BETWEEN_CHARTS : LEAST_SECONDS_BETWEEN_CHARTS))
        return;
    sonar->enlarged = enlarged;
    sonar->middle = middle;
    sonar->age = 0;
    Cells layer = cells_around(middle, (int32_t)reach_of(sonar) + DRIFT);
    layer.min.y = layer.max.y = middle.y;
    soundings_draw(&sonar->chart, connection->sim->grid, swatches, layer, enlarged ? 4 : 2);
}

// A contact is brightest as the ping passes it. One beyond the rim waits there, if it is sought.
static void draw_contact(Ui *ui, Rect rect, const InsetView *view, const Contact *contact,
                         double ping) {
    InsetPoint point = inset_project(view, contact->position);
    double out = hypot(point.right, point.up), most = 1 - 2 * CONTACT_RADIUS / rect.width;
    if (out > 1 && contact->sort != CONTACT_BOMB && contact->sort < CONTACT_CRAFT)
        return;
    double since = fmod(ping - MIN(out, 1) + 1 / SWEEP_SHARE, 1 / SWEEP_SHARE) * SWEEP_SHARE;
    contacts_draw(ui->canvas, map_marks_spot_in(rect, point, most), contact->sort,
                  contact->position.y - view->focus.y, 1 - 0.4 * since);
}

InsetView sonar_draw(Sonar *sonar, Ui *ui, const Connection *connection, Rect rect) {
    InsetView view = {sonar_focus(connection), connection->controls.yaw, 0, reach_of(sonar)};
    const Chart *chart = &sonar->chart;
    double ping = fmod(sonar_pings(connection), 1) / SWEEP_SHARE,
           scale = 1 / chart->blocks_per_pixel, side = 2 * view.reach * scale;
    canvas_inset(ui->canvas, rect,
                 (Inset){.view = view,
                         .picture = &chart->picture,
                         .crop = {(view.focus.x - chart->west) * scale - side / 2,
                                  (view.focus.z - chart->north) * scale - side / 2, side, side},
                         .swept = true,
                         .ping = ping});
    contacts_list(&sonar->contacts, connection, view.focus);
    VEC_EACH (contact, &sonar->contacts)
        draw_contact(ui, rect, &view, contact, ping);
    if (sonar->enlarged)
        contacts_draw_legend(ui, (Point){rect.x + rect.width + 8, rect.y + rect.height / 3});
    return view;
}
