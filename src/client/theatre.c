#include "client/theatre.h"

#include "base/os.h"
#include "client/arms/tracers.h"
#include "client/hud.h"
#include "client/steering.h"
#include "client/theatre_bar.h"
#include "rules/items/items.h"
#include "sim/events.h"
#include "sim/shapes.h"
#include "sim/worlds.h"
#include "ui/log_view.h"

#define FLYING_SPEED 6.0
// The most of a frame that ticks may take, so that the window answers at any speed.
#define STEPPING_SECONDS 0.05
#define SPEECH_SECONDS 12.0
enum { SLOWEST = -3, FASTEST = 5 }; // powers of two

typedef struct {
    Observer observer;
    Replay *replay;
    Sim *sim; // the world that is shown
    Display *display;
    View *view;
    Tracks tracks;
    Tracers tracers;
    LogView speech;
    Steering steering;
    Controls controls;
    TheatreBar bar;
    Vec3 eye;
    Text followed; // the key of a player, whatever their body; or empty for the free camera
    bool chosen;   // whether the watcher has picked a camera
    bool paused, looking;
    int speed; // as a power of two
    ReplayStatus status;
    Error trouble;  // that last made it fail; or empty
    double phase;   // how far on the next tick is
    double seconds; // that have been played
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
    Theatre *theatre = (Theatre *)self;
    if (type == &burst_fields)
        view_burst(theatre->view, details);
    if (type != &said_fields)
        return;
    const Said *said = details;
    char *line = string_format("%.*s%s%.*s%s: %.*s", SLICE_PRINT(said->name),
                               said->channel.size ? " (" : "", SLICE_PRINT(said->channel),
                               said->channel.size ? ")" : "", SLICE_PRINT(said->text));
    log_view_add(&theatre->speech, slice_of(line), COLOR_TEXT, theatre->seconds);
    free(line);
}

static void leave_world(Theatre *theatre) {
    sim_unobserve(theatre->sim, &theatre->observer);
    view_destroy(theatre->view);
    tracks_free(&theatre->tracks);
    theatre->tracks = (Tracks){0};
    memset(&theatre->tracers, 0, sizeof theatre->tracers);
}

static void go_to_spawn(Theatre *theatre) {
    Place start = players_spawn_place(theatre->sim);
    theatre->eye = vec3_add(start.position, vec3(0, theatre->sim->kind->eye, 0));
    theatre->controls.yaw = start.yaw;
    theatre->controls.pitch = 0;
}

static void show_world(Theatre *theatre, Sim *sim) {
    bool is_other = !theatre->sim || strcmp(world_name(sim), world_name(theatre->sim)) != 0;
    if (theatre->sim)
        leave_world(theatre);
    theatre->sim = sim;
    if (is_other)
        go_to_spawn(theatre);
    theatre->view = view_create(sim, INT32_MAX);
    sim_observe(sim, &theatre->observer);
    if (sim->content != theatre->display->content)
        display_use(theatre->display, sim->content);
}

// Its slot is NULL with the free camera, or while they are in another world or have no body.
static EntityRef followed_body(const Theatre *theatre) {
    return theatre->followed.bytes[0]
               ? players_body(theatre->sim, slice_of(theatre->followed.bytes))
               : (EntityRef){0};
}

static void follow(Theatre *theatre, EntityId id) {
    const Sim *sim = worlds_holding(theatre->sim, id);
    const Player *player = sim ? player_of(sim->entities, sim_find(sim, id)) : NULL;
    theatre->followed = player ? player->key : (Text){""};
}

static size_t world_index(const Sim *sim) {
    size_t index = 0;
    while (worlds_of(sim)->items[index] != sim)
        index++;
    return index;
}

// Through the players, and then freely through each world.
static void turn_camera(Theatre *theatre, int steps) {
    const Sims *sims = worlds_of(theatre->sim);
    EntityIds players = theatre_players(theatre->sim);
    size_t count = players.count + sims->count, at = players.count + world_index(theatre->sim);
    VEC_EACH (id, &players)
        if (*id == followed_body(theatre).id)
            at = (size_t)(id - players.items);
    at = (at + (steps < 0 ? count - 1 : 1)) % count;
    follow(theatre, at < players.count ? players.items[at] : 0);
    if (at >= players.count && sims->items[at - players.count] != theatre->sim)
        show_world(theatre, sims->items[at - players.count]);
    VEC_FREE(&players);
}

static void seek(Theatre *theatre, double wanted) {
    ReplaySpan span = replay_span(theatre->replay);
    uint64_t tick = (uint64_t)CLAMP(wanted, (double)span.first_tick, (double)span.last_tick);
    Sim *old = worlds_first(theatre->sim),
        *first = replay_seek(theatre->replay, old, tick, &theatre->trouble);
    theatre->status = first ? REPLAY_TICKED : REPLAY_FAILED;
    if (!first)
        return;
    Sim *same = worlds_find(first, slice_of(world_name(theatre->sim)));
    show_world(theatre, same ? same : first);
    sim_destroy(old);
    theatre->phase = 0;
    theatre->seconds += SPEECH_SECONDS; // what was said elsewhere in time is not shown
}

static void grant(Theatre *theatre, const TheatreWish *wish) {
    const Sims *sims = worlds_of(theatre->sim);
    theatre->paused ^= wish->pause;
    theatre->speed = CLAMP(theatre->speed + wish->faster, SLOWEST, FASTEST);
    theatre->chosen |= wish->follow || wish->free_camera || wish->next_world || wish->next_camera;
    if (wish->follow || wish->free_camera || wish->next_world)
        follow(theatre, wish->follow);
    if (wish->next_world && sims->count > 1)
        show_world(theatre, sims->items[(world_index(theatre->sim) + 1) % sims->count]);
    if (wish->next_camera)
        turn_camera(theatre, wish->next_camera);
    if (wish->seeks)
        seek(theatre, wish->tick);
}

// The mouse is the widgets', unless its right button is held.
static void take_input(Theatre *theatre, TheatreWish *wish) {
    Display *display = theatre->display;
    for (InputEvent event; window_poll(display->window, &event);) {
        theatre_bar_press(&theatre->bar, &event, theatre->sim->state.tick, wish);
        steering_event(&theatre->steering, display, &event, &theatre->controls);
        bool points = event.kind == INPUT_POINT || event.button == MOUSE_LEFT ||
                      event.button == WHEEL_UP || event.button == WHEEL_DOWN;
        if (points && ui_feed(&display->ui, &event))
            break;
    }
    if (theatre->looking != window_holds(display->window, MOUSE_RIGHT))
        window_capture_mouse(display->window, theatre->looking ^= true);
}

static void fly(Theatre *theatre, double seconds, TheatreWish *wish) {
    Controls *controls = &theatre->controls;
    steering_update(&theatre->steering, theatre->display, seconds, controls);
    Vec3 way =
        vec3_add(vec3_scale(look_direction(controls->yaw, controls->pitch), controls->forward),
                 vec3_add(vec3_scale(yaw_direction(controls->yaw + 90), controls->right),
                          vec3(0, controls->rise, 0)));
    theatre->eye =
        vec3_add(theatre->eye, vec3_scale(way, seconds * FLYING_SPEED * (controls->run ? 3 : 1)));
    wish->free_camera |= controls->forward != 0 || controls->right != 0 || controls->rise;
}

static void step(Theatre *theatre) {
    Sim *sim = theatre->sim;
    const Content *content = sim->content;
    uint64_t seed = sim->state.seed; // each round has its own
    Error error;
    theatre->status = replay_step(theatre->replay, sim, &error);
    if (theatre->status == REPLAY_FAILED)
        theatre->trouble = error;
    if (sim->content != content || sim->state.seed != seed)
        show_world(theatre, sim);
    const FieldTable *movers[] = {&walker_fields, &tilt_fields};
    for (size_t i = 0; i < COUNT_OF(movers); i++)
        for (Cursor each = entities_with(sim->entities, movers[i]); cursor_next(&each);)
            tracks_add(&theatre->tracks, each.entity.id, sim->state.tick,
                       place_of(sim->entities, each.entity), shapes_tilt(sim, each.entity));
}

static void play_on(Theatre *theatre, double seconds) {
    if (theatre->paused || theatre->status != REPLAY_TICKED)
        return;
    seconds = ldexp(seconds, theatre->speed);
    theatre->seconds += seconds;
    theatre->phase += seconds * TICKS_PER_SECOND;
    for (double until = os_seconds() + STEPPING_SECONDS;
         theatre->phase >= 1 && theatre->status == REPLAY_TICKED && os_seconds() < until;
         theatre->phase--)
        step(theatre);
    theatre->phase = fmod(theatre->phase, 1);
}

static void keep_following(Theatre *theatre) {
    if (!theatre->chosen && !theatre->followed.bytes[0]) {
        EntityIds players = theatre_players(theatre->sim);
        follow(theatre, players.count ? players.items[0] : 0);
        VEC_FREE(&players);
    }
    Slice key = slice_of(theatre->followed.bytes);
    Sim *sim = key.size ? players_world(theatre->sim, key) : theatre->sim;
    if (sim != theatre->sim && players_body(sim, key).slot)
        show_world(theatre, sim);
}

// Someone in a locker or a craft is seen from that.
static void look_through(Theatre *theatre, EntityRef body, Viewpoint *viewpoint) {
    const Sim *sim = theatre->sim;
    EntityRef outer = items_root(sim, body);
    const Place *place = place_of(sim->entities, outer);
    Pose pose = tracks_pose(&theatre->tracks, outer.id, viewpoint->tick, place);
    viewpoint->self = outer.id;
    theatre->eye = vec3_add(pose.position, vec3(0, sim->kind->eye, 0));
    theatre->controls.yaw = pose.yaw;
    theatre->controls.pitch = place->pitch;
}

static const char *status_name(const Theatre *theatre, const TheatreWish *wish) {
    static const char *const names[] = {"Playing", "Ended", "Cut short", "Failed"};
    return wish->seeks                                           ? "Seeking"
           : theatre->paused && theatre->status == REPLAY_TICKED ? "Paused"
                                                                 : names[theatre->status];
}

static void draw_widgets(Theatre *theatre, EntityRef body, TheatreWish *wish) {
    Ui *ui = &theatre->display->ui;
    TheatreState state = {replay_span(theatre->replay),
                          theatre->sim,
                          status_name(theatre, wish),
                          body.slot ? sim_title(theatre->sim, body) : "Free camera",
                          theatre->paused,
                          ldexp(1, theatre->speed),
                          body.id};
    if (!theatre->bar.hidden)
        hud_draw(ui, theatre->view);
    Rect room = theatre_bar_draw(&theatre->bar, ui, &state, wish), left = room;
    left.width /= 2;
    log_view_draw(&theatre->speech, ui->canvas, cut_bottom(&left, 170, 0), FONT_TEXT,
                  theatre->seconds - SPEECH_SECONDS, COLOR_PLATE);
    if (theatre->status == REPLAY_FAILED) {
        Rect banner = cut_top(&room, 72, 0);
        canvas_box(ui->canvas, banner, COLOR_PANEL);
        ui_paragraph(ui, rect_inset(banner, 12, 8), theatre->trouble.message,
                     (TextStyle){FONT_TEXT, COLOR_WARNING, 0});
    }
}

static void draw(Theatre *theatre, TheatreWish *wish) {
    Display *display = theatre->display;
    Viewpoint viewpoint = {.seconds = theatre->seconds,
                           .calm = display->preferences.settings.reduced_motion,
                           .tracks = &theatre->tracks,
                           .tick = (double)theatre->sim->state.tick - 1 + theatre->phase};
    EntityRef body = followed_body(theatre);
    if (body.slot)
        look_through(theatre, body, &viewpoint);
    viewpoint.camera =
        display_camera(display, theatre->eye, theatre->controls.yaw, theatre->controls.pitch);
    view_build(theatre->view, &viewpoint);
    tracers_add(&theatre->tracers, theatre->view);
    display_begin(display);
    draw_widgets(theatre, body, wish);
    display_present(display, theatre->view);
}

bool theatre_show(Replay *replay, Sim **sim, WindowSetup window, int64_t frames, Error *error) {
    Theatre theatre = {.observer = {.event = on_event, .tell = on_tell},
                       .replay = replay,
                       .display = display_open((*sim)->content, window, error)};
    if (!theatre.display)
        return false;
    theatre.display->preferences = preferences_load();
    show_world(&theatre, *sim);
    TheatreWish wish = {0};
    double last = os_seconds();
    for (int64_t frame = 1; !wish.quit && (!frames || frame <= frames); frame++) {
        double now = os_seconds(), seconds = MIN(now - last, 0.25);
        last = now;
        wish = (TheatreWish){0};
        take_input(&theatre, &wish);
        fly(&theatre, seconds, &wish);
        play_on(&theatre, seconds);
        keep_following(&theatre);
        draw(&theatre, &wish);
        grant(&theatre, &wish);
    }
    *sim = worlds_first(theatre.sim);
    leave_world(&theatre);
    log_view_free(&theatre.speech);
    display_close(theatre.display);
    return !theatre.trouble.message[0] || error_set(error, "%s", theatre.trouble.message);
}
