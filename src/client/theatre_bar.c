#include "client/theatre_bar.h"

#include "client/hud.h"
#include "sim/worlds.h"

#include <inttypes.h>
#include <stdio.h>

#define SHORT_HOP (10.0 * TICKS_PER_SECOND)
#define LONG_HOP (60.0 * TICKS_PER_SECOND)
#define BAR_ROW 32.0F
#define BAR_GAP 6.0F
#define HINT_HEIGHT 18.0F
#define LIST_WIDTH 300.0F

EntityIds theatre_players(const Sim *any) {
    EntityIds players = {0};
    VEC_EACH (world, worlds_of(any))
        for (Cursor each = entities_with((*world)->entities, &player_fields); cursor_next(&each);)
            if (!entity_has((*world)->entities, each.entity, &away_fields))
                VEC_PUSH(&players, each.entity.id);
    entity_ids_sort(&players);
    return players;
}

static void seek(TheatreWish *wish, double tick) {
    wish->seeks = true;
    wish->tick = tick;
}

void theatre_bar_press(TheatreBar *bar, const InputEvent *event, uint64_t tick, TheatreWish *wish) {
    Button button = event_button(event);
    KeyName key = button && !button_is_mouse(button) ? event->key.name : KEY_NONE;
    double from = wish->seeks ? wish->tick : (double)tick;
    wish->quit |= event->kind == INPUT_CLOSE || key == KEY_ESCAPE || button == BUTTON_Q;
    wish->pause ^= key == KEY_ENTER;
    wish->faster += (button == BUTTON_RIGHTBRACKET) - (button == BUTTON_LEFTBRACKET);
    wish->free_camera |= button == BUTTON_F;
    wish->next_world |= button == BUTTON_N;
    bar->lists_players ^= button == BUTTON_L;
    bar->hidden ^= button == BUTTON_H;
    if (key == KEY_TAB)
        wish->next_camera = event->key.shift ? -1 : 1;
    if (button == BUTTON_COMMA || button == BUTTON_PERIOD)
        seek(wish, from + (button == BUTTON_COMMA ? -SHORT_HOP : SHORT_HOP));
    if (button == BUTTON_PAGEUP || button == BUTTON_PAGEDOWN)
        seek(wish, from + (button == BUTTON_PAGEUP ? -LONG_HOP : LONG_HOP));
    if (button == BUTTON_HOME || button == BUTTON_END)
        seek(wish, button == BUTTON_HOME ? 0 : INFINITY);
}

// It seeks when it is let go of, since a seek takes a moment.
static void draw_timeline(TheatreBar *bar, Ui *ui, Rect row, const TheatreState *state,
                          TheatreWish *wish) {
    ReplaySpan span = state->span;
    double tick = wish->seeks ? wish->tick : (double)state->sim->state.tick;
    if (!bar->scrubbing)
        bar->scrubbed = CLAMP(tick, (double)span.first_tick, (double)span.last_tick);
    Rect now = cut_left(&row, 74, BAR_GAP), length = cut_right(&row, 74, BAR_GAP);
    SliderRange range = {(double)span.first_tick, (double)MAX(span.last_tick, span.first_tick + 1),
                         1};
    bar->scrubbing |= ui_slider(ui, row, range, &bar->scrubbed);
    if (bar->scrubbing && (ui->released || !ui->gripped)) {
        bar->scrubbing = false;
        seek(wish, bar->scrubbed);
    }
    ui_label(ui, now, replay_clock((uint64_t)bar->scrubbed - span.first_tick).text,
             (TextStyle){FONT_BOLD, bar->scrubbing ? COLOR_ACCENT : COLOR_TEXT, 0.5F});
    ui_label(ui, length, replay_clock(span.last_tick - span.first_tick).text,
             (TextStyle){FONT_TEXT, COLOR_DIM, 0.5F});
}

static void draw_buttons(TheatreBar *bar, Ui *ui, Rect row, const TheatreState *state,
                         TheatreWish *wish) {
    double tick = (double)state->sim->state.tick;
    char text[64];
    wish->pause ^= ui_button(ui, cut_left(&row, 84, BAR_GAP), state->paused ? "Play" : "Pause");
    if (ui_button(ui, cut_left(&row, 80, BAR_GAP), "−10 s"))
        seek(wish, tick - SHORT_HOP);
    if (ui_button(ui, cut_left(&row, 80, 3 * BAR_GAP), "+10 s"))
        seek(wish, tick + SHORT_HOP);
    wish->faster -= ui_button(ui, cut_left(&row, 44, 0), "−");
    snprintf(text, sizeof text, "%g×", state->speed);
    ui_label(ui, cut_left(&row, 60, 0), text, (TextStyle){FONT_BOLD, COLOR_TEXT, 0.5F});
    wish->faster += ui_button(ui, cut_left(&row, 44, 3 * BAR_GAP), "+");

    if (worlds_of(state->sim)->count > 1)
        wish->next_world |=
            ui_button_as(ui, cut_right(&row, 170, BAR_GAP),
                         (ButtonLook){.label = world_name(state->sim), .note = "world"});
    bar->lists_players ^=
        ui_button_as(ui, cut_right(&row, 240, BAR_GAP),
                     (ButtonLook){state->camera, state->followed ? "followed" : "change",
                                  .lit = bar->lists_players});
    snprintf(text, sizeof text, "%s at tick %" PRIu64, state->status, state->sim->state.tick);
    ui_label(ui, row, text, (TextStyle){FONT_TEXT, COLOR_DIM, 0});
}

static void draw_players(TheatreBar *bar, Ui *ui, Rect room, const TheatreState *state,
                         TheatreWish *wish) {
    EntityIds players = theatre_players(state->sim);
    Rect column = cut_right(&room, LIST_WIDTH, 0),
         panel = cut_bottom(
             &column,
             MIN(column.height, (float)(players.count + 1) * (BAR_ROW + BAR_GAP) + 2 * BAR_GAP), 0);
    canvas_box(ui->canvas, panel, COLOR_PANEL);
    ListRows rows = ui_list(ui, rect_inset(panel, BAR_GAP, BAR_GAP), players.count + 1, BAR_ROW,
                            &bar->first_row);
    for (size_t row = rows.first; row < rows.end; row++) {
        EntityId id = row && players.items ? players.items[row - 1] : 0;
        const Sim *sim = worlds_holding(state->sim, id);
        ButtonLook look = {sim ? sim_title(sim, sim_find(sim, id)) : "Free camera",
                           sim ? world_name(sim) : "", .lit = id == state->followed};
        if (ui_button_as(ui, list_row(rows, row), look)) {
            wish->follow = id;
            wish->free_camera = !id;
        }
    }
    VEC_FREE(&players);
}

Rect theatre_bar_draw(TheatreBar *bar, Ui *ui, const TheatreState *state, TheatreWish *wish) {
    Rect room = rect_inset(ui->screen, HUD_MARGIN, HUD_MARGIN);
    if (bar->hidden)
        return room;
    ui->focus = SIZE_MAX - 1; // the keys have meanings of their own here, and work no widget
    Rect panel = cut_bottom(&room, 2 * BAR_ROW + HINT_HEIGHT + 4 * BAR_GAP, BAR_GAP);
    canvas_box(ui->canvas, panel, COLOR_PANEL);
    panel = rect_inset(panel, BAR_GAP, BAR_GAP);
    draw_timeline(bar, ui, cut_top(&panel, BAR_ROW, BAR_GAP), state, wish);
    draw_buttons(bar, ui, cut_top(&panel, BAR_ROW, BAR_GAP), state, wish);
    ui_label(
        ui, panel,
        "Right button  look   ·   Enter  pause   ·   <  >  seek   ·   [  ]  speed   ·   "
        "Tab  camera   ·   F  free   ·   L  players   ·   N  world   ·   H  hide   ·   Esc  quit",
        (TextStyle){FONT_SMALL, COLOR_DIM, 0.5F});
    if (bar->lists_players)
        draw_players(bar, ui, room, state, wish);
    return room;
}
