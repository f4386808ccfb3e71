#include "client/theatre.h"

#include "base/os.h"
#include "client/arms/tracers.h"
#include "client/hud.h"
#include "client/steering.h"
#include "sim/events.h"
#include "sim/shapes.h"
#include "sim/worlds.h"

#include <inttypes.h>
#include <stdio.h>

#define FLYING_SPEED 6.0

typedef struct {
    Observer observer;
    Replay *replay;
    Sim *sim; // the world that is shown
    Display *display;
    View *view;
    Tracks tracks;
    Tracers tracers;
    Steering steering;
    Controls controls;
    Vec3 eye;
    EntityId followed; // or 0 for the free camera
    bool chosen;       // whether the watcher has picked a camera
    bool paused, quitting;
    ReplayStatus status;
    double phase; // how far on the next tick is
} Theatre;

static void on_tell(Observer *self, Audience audience, const FieldTable *type,
                    const void *details) {
    Theatre *theatre = (Theatre *)self;
    (void)audience;
    if (type == &tracer_fields)
        tracers_start(&theatre->tracers, theatre->view, details, NULL);
    else if (type == &strike_fields)
        tracers_strike(&theatre->tracers, theatre->view, details);
}

static void on_event(Observer *self, const FieldTable *type, const void *details) {
    if (type == &burst_fields)
        view_burst(((Theatre *)self)->view, details);
}

// The next player who is present, or 0 after the last.
static EntityId next_player(Sim *sim, EntityId after) {
    EntityId next = 0;
    VEC_EACH (world, worlds_of(sim))
        for (Cursor each = entities_with((*world)->entities, &player_fields); cursor_next(&each);)
            if ((!next || each.entity.id < next) && each.entity.id > after &&
                each.entity.slot->space_handle)
                next = each.entity.id;
    return next;
}

static void show_world(Theatre *theatre, Sim *sim) {
    if (theatre->view) {
        sim_unobserve(theatre->sim, &theatre->observer);
        view_destroy(theatre->view);
    }
    if (sim != theatre->sim) {
        Place start = players_spawn_place(sim);
        theatre->eye = vec3_add(start.position, vec3(0, sim->kind->eye, 0));
        theatre->controls.yaw = start.yaw;
        tracks_free(&theatre->tracks);
        theatre->tracks = (Tracks){0};
    }
    theatre->sim = sim;
    memset(&theatre->tracers, 0, sizeof theatre->tracers);
    theatre->view = view_create(sim, INT32_MAX);
    sim_observe(sim, &theatre->observer);
}

// Through the players, and then freely through each world.
static void next_camera(Theatre *theatre) {
    const Sims *sims = &theatre->sim->worlds->sims;
    size_t world = 0;
    while (sims->items[world] != theatre->sim)
        world++;
    world = theatre->followed ? 0 : world + 1;
    if (theatre->followed || world == sims->count)
        theatre->followed = next_player(theatre->sim, theatre->followed);
    if (!theatre->followed)
        show_world(theatre, sims->items[world % sims->count]);
    theatre->chosen = true;
}

static void take_input(Theatre *theatre, double seconds) {
    const Display *display = theatre->display;
    Controls *controls = &theatre->controls;
    for (InputEvent event; window_poll(display->window, &event);) {
        Button button = event_button(&event);
        KeyName key = button ? event.key.name : KEY_NONE;
        theatre->quitting |= event.kind == INPUT_CLOSE || key == KEY_ESCAPE || button == BUTTON_Q;
        theatre->paused ^= key == KEY_ENTER;
        if (key == KEY_TAB)
            next_camera(theatre);
        steering_event(&theatre->steering, display, &event, controls);
    }
    double rise = steering_axis(&theatre->steering, display, ACTION_SINK, ACTION_RISE);
    steering_update(&theatre->steering, display, seconds, controls);
    Vec3 way = vec3_add(
        vec3_scale(look_direction(controls->yaw, controls->pitch), controls->forward),
        vec3_add(vec3_scale(yaw_direction(controls->yaw + 90), controls->right), vec3(0, rise, 0)));
    theatre->eye =
        vec3_add(theatre->eye, vec3_scale(way, seconds * FLYING_SPEED * (controls->run ? 3 : 1)));
}

static void play_on(Theatre *theatre, double seconds, Error *error) {
    Sim *sim = theatre->sim;
    if (theatre->paused || theatre->status != REPLAY_TICKED)
        return;
    theatre->phase += MIN(seconds, 0.25) * TICKS_PER_SECOND;
    while (theatre->phase >= 1 && theatre->status == REPLAY_TICKED) {
        theatre->phase--;
        theatre->status = replay_step(theatre->replay, sim, error);
        const FieldTable *movers[] = {&walker_fields, &tilt_fields};
        for (size_t i = 0; i < COUNT_OF(movers); i++)
            for (Cursor each = entities_with(sim->entities, movers[i]); cursor_next(&each);)
                tracks_add(&theatre->tracks, each.entity.id, sim->state.tick,
                           place_of(sim->entities, each.entity), shapes_tilt(sim, each.entity));
    }
    if (!theatre->chosen)
        theatre->followed = next_player(sim, 0);
}

static void draw(Theatre *theatre, double seconds) {
    const Sim *sim = theatre->sim;
    Display *display = theatre->display;
    Viewpoint viewpoint = {.seconds = seconds,
                           .calm = display->preferences.settings.reduced_motion,
                           .self = theatre->followed,
                           .tracks = &theatre->tracks,
                           .tick = (double)sim->state.tick - 1 + theatre->phase};
    EntityRef followed = sim_find(sim, theatre->followed);
    const Place *place = place_of(sim->entities, followed);
    if (place) {
        Pose pose = tracks_pose(&theatre->tracks, followed.id, viewpoint.tick, place);
        theatre->eye = vec3_add(pose.position, vec3(0, sim->kind->eye, 0));
        theatre->controls.yaw = pose.yaw;
        theatre->controls.pitch = place->pitch;
    }
    viewpoint.camera =
        display_camera(display, theatre->eye, theatre->controls.yaw, theatre->controls.pitch);
    view_build(theatre->view, &viewpoint);
    tracers_add(&theatre->tracers, theatre->view);
    Rect screen = display_begin(display);
    hud_draw(&display->ui, theatre->view);
    char hint[512];
    snprintf(hint, sizeof hint,
             "%s at tick %" PRIu64 "   ·   %s   ·   Tab  camera   ·   Enter  pause   ·   Esc  quit",
             theatre->status == REPLAY_FAILED  ? "Failed"
             : theatre->status == REPLAY_ENDED ? "Ended"
             : theatre->paused                 ? "Paused"
                                               : "Playing",
             sim->state.tick, place ? sim_title(sim, followed) : "Free camera");
    hud_draw_hint(&display->ui, screen.height - HUD_MARGIN, hint);
    display_present(display, theatre->view);
}

bool theatre_show(Replay *replay, Sim *sim, WindowSetup window, int64_t frames, Error *error) {
    Theatre theatre = {.observer = {.event = on_event, .tell = on_tell},
                       .replay = replay,
                       .display = display_open(sim->content, window, error)};
    if (!theatre.display)
        return false;
    theatre.display->preferences = preferences_load();
    show_world(&theatre, sim);
    window_capture_mouse(theatre.display->window, true);
    double started = os_seconds(), last = started;
    for (int64_t frame = 1; !theatre.quitting; frame++) {
        double now = os_seconds();
        take_input(&theatre, now - last);
        const Content *shown = sim->content;
        uint64_t seed = sim->state.seed; // each round has its own
        play_on(&theatre, now - last, error);
        Sim *wanted = worlds_holding(sim, theatre.followed);
        if (sim->content != shown || sim->state.seed != seed || (wanted && wanted != theatre.sim))
            show_world(&theatre, wanted ? wanted : theatre.sim);
        if (sim->content != shown)
            display_use(theatre.display, sim->content);
        draw(&theatre, now - started);
        last = now;
        theatre.quitting |= frame == frames;
    }
    sim_unobserve(theatre.sim, &theatre.observer);
    tracks_free(&theatre.tracks);
    view_destroy(theatre.view);
    display_close(theatre.display);
    return theatre.status != REPLAY_FAILED;
}
