#include "client/waypoint_panel.h"

#include "render/swatches.h"
#include "rules/waypoints/waypoints.h"

static const struct {
    const char *name;
    Int3 color;
} inks[] = {
    {"White", {{255, 255, 255}}}, {"Red", {{255, 104, 96}}},     {"Orange", {{255, 164, 72}}},
    {"Yellow", {{255, 230, 96}}}, {"Green", {{120, 236, 112}}},  {"Cyan", {{96, 232, 240}}},
    {"Blue", {{112, 156, 255}}},  {"Violet", {{196, 132, 255}}}, {"Pink", {{255, 144, 208}}},
};

void waypoint_panel_open(WaypointPanel *panel, const Order *offered) {
    waypoint_panel_free(panel);
    *panel = (WaypointPanel){*offered, text_field_create(WAYPOINT_NAME_LIMIT)};
    text_field_type(panel->name, offered->name);
    text_field_press(panel->name, (KeyPress){.name = KEY_SELECT_ALL});
}

void waypoint_panel_free(WaypointPanel *panel) {
    text_field_destroy(panel->name);
    *panel = (WaypointPanel){0};
}

static void run_inks(Ui *ui, Rect row, Int3 *color) {
    size_t count = COUNT_OF(inks);
    float width = (row.width + 4) / (float)count - 4;
    for (size_t i = 0; i < count; i++) {
        Rect rect = cut_left(&row, width, 4);
        bool chosen = int3_equal(*color, inks[i].color);
        if (ui_button_as(ui, rect, (ButtonLook){"", .lit = chosen}))
            *color = inks[i].color;
        Rect patch = rect_inset(rect, 5, 5), name = cut_bottom(&patch, 16, 2);
        canvas_box(ui->canvas, patch, pixel_opaque(inks[i].color));
        ui_label(ui, patch, chosen ? "✓" : "", (TextStyle){FONT_BOLD, COLOR_PANEL, 0.5F});
        ui_label(ui, name, inks[i].name, (TextStyle){FONT_SMALL, COLOR_TEXT, 0.5F});
    }
}

bool waypoint_panel_run(WaypointPanel *panel, Ui *ui, Connection *connection) {
    const Sim *sim = connection->sim;
    EntityRef target = sim_find(sim, panel->order.target);
    if (!target.slot)
        return false;
    Rect inside = ui_panel(ui, rect_centred(ui->screen, 600, 300),
                           sim->content->archetypes[target.slot->archetype].title.bytes);
    bool done = ui_text_field(ui, cut_top(&inside, ROW_HEIGHT, ROW_GAP), panel->name, "Its name");
    run_inks(ui, cut_top(&inside, 56, ROW_GAP), &panel->order.color);
    ui_toggle(ui, cut_top(&inside, ROW_HEIGHT, ROW_GAP), "Show it in the world, with its distance",
              &panel->order.beacon);
    Rect foot = cut_bottom(&inside, ROW_HEIGHT, 0);
    done |= ui_button(ui, cut_right(&foot, 120, ROW_GAP), "Done");
    bool cancelled = ui_button(ui, cut_right(&foot, 120, ROW_GAP), "Cancel");
    ui_label(ui, foot, "Everyone sees it on their maps", (TextStyle){FONT_SMALL, COLOR_DIM, 0});
    if (done) {
        panel->order.name = text_field_text(panel->name);
        connection_order(connection, panel->order);
    }
    return !done && !cancelled && !ui_take_key(ui, KEY_ESCAPE);
}
