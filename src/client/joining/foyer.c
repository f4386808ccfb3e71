#include "client/joining/foyer.h"

#include "base/os.h"
#include "base/random.h"
#include "base/workers.h"
#include "client/joining/menu_parts.h"

#include <stdio.h>

#define PANEL_WIDTH 640.0F
#define MEBIBYTE 1048576.0
enum { STAR_COUNT = 260, PASSWORD_LENGTH_LIMIT = sizeof(Text) - 1 };

typedef struct {
    Foyer *foyer;
    const LaunchPlan *plan;
    Launch launch;
    bool opened;
    bool blind; // no window can be had
    const View *behind;
    Error *error;
} Visit;

static bool has_window(Visit *visit) {
    Foyer *foyer = visit->foyer;
    if (!foyer->display && !visit->blind) {
        foyer->display = display_open(NULL, foyer->window, &(Error){""});
        visit->blind = !foyer->display;
        if (foyer->display)
            foyer->display->preferences = *foyer->preferences;
    }
    return foyer->display;
}

static void draw_stars(Ui *ui) {
    Random random = 1;
    for (int i = 0; i < STAR_COUNT; i++) {
        uint64_t dice = random_next(&random);
        float size = i % 9 ? 1 : 2;
        canvas_box(ui->canvas,
                   (Rect){ui->screen.width * (float)(dice & 0xffff) / 0x10000,
                          ui->screen.height * (float)(dice >> 16 & 0xffff) / 0x10000, size, size},
                   (Pixel){200, 220, 255, (uint8_t)(dice >> 32)});
    }
}

static Ui *begin_frame(Visit *visit) {
    Foyer *foyer = visit->foyer;
    Display *display = foyer->display;
    visit->behind = foyer->begin && !foyer->played ? foyer->begin(foyer) : NULL;
    if (visit->behind)
        return &display->ui;
    foyer->closed |= os_stop_asked();
    for (InputEvent event; display_poll(display, &event);) {
        foyer->closed |= event.kind == INPUT_CLOSE;
        if (ui_feed(&display->ui, &event))
            break;
    }
    display_begin(display);
    draw_stars(&display->ui);
    return &display->ui;
}

static void open_launch(void *context, size_t index, int worker) {
    (void)index, (void)worker;
    Visit *visit = context;
    visit->opened = launch_open(&visit->launch, visit->plan, visit->error);
}

static void run_progress(Visit *visit, Ui *ui, const char *going_on_to) {
    Entrance *entrance = &visit->launch.entrance;
    bool joins = visit->plan->join;
    double done = (double)entrance->fetched, total = (double)entrance->to_fetch, share = 0.3;
    char text[320] = "Opening the world…", amount[64] = "";
    if (done < total) {
        snprintf(text, sizeof text, "Fetching the server's packs…");
        snprintf(amount, sizeof amount, "%.1f of %.1f MiB", done / MEBIBYTE, total / MEBIBYTE);
        share = done / total;
    } else if (entrance->reached || visit->launch.served) {
        snprintf(text, sizeof text, "Joining…");
        share = total > 0 ? 1 : 0.75;
    } else if (joins) {
        snprintf(text, sizeof text, "%s %s…", going_on_to ? "Going on to" : "Reaching",
                 going_on_to ? going_on_to : visit->plan->join);
    }
    Rect room = ui_panel(ui, rect_centred(ui->screen, 500, joins ? 154 : 98), NULL);
    ui_label(ui, cut_top(&room, 24, 14), entrance->cancelled ? "Cancelling…" : text,
             (TextStyle){FONT_BOLD, COLOR_TEXT, 0});
    ui_progress(ui, cut_top(&room, 10, 0), share);
    if (!joins)
        return;
    if (menu_foot(ui, room, NULL, "Cancel") == FOOT_BACK || visit->foyer->closed)
        entrance->cancelled = true;
    ui_label(ui, cut_bottom(&room, ROW_HEIGHT, 0), amount, (TextStyle){FONT_TEXT, COLOR_DIM, 0});
}

// A game from the command line has no window until it has joined, unless it has packs to fetch.
static bool open_in_view(Visit *visit) {
    Foyer *foyer = visit->foyer;
    const Entrance *entrance = &visit->launch.entrance;
    if (!foyer->display && !visit->plan->join)
        return launch_open(&visit->launch, visit->plan, visit->error);
    Address next = entrance->address;
    bool sent_on = entrance->vouched.digits[0];
    if (foyer->display)
        ui_reset(&foyer->display->ui);
    Workers *workers = workers_create(1);
    workers_start(workers, open_launch, visit, 1);
    while (workers_busy(workers)) {
        if (!foyer->display && (!entrance->to_fetch || !has_window(visit))) {
            os_sleep(0.002);
            continue;
        }
        run_progress(visit, begin_frame(visit), sent_on ? next.text : NULL);
        display_present(foyer->display, visit->behind);
    }
    workers_wait(workers);
    workers_destroy(workers);
    if (entrance->fetched)
        log_line("fetched %.2f MiB of packs", (double)entrance->fetched / MEBIBYTE);
    return visit->opened &&
           (!entrance->cancelled || error_set(visit->error, "stopped before joining"));
}

// What the player is being asked.
typedef struct {
    Entrance *entrance;
    const char *trouble;
    TextField *password;
    Fingerprint pinned;
    bool confirmed;
} Question;

static FootChoice ask_password(Question *question, Ui *ui) {
    Entrance *entrance = question->entrance;
    bool wrong = entrance->visitor.password.bytes[0];
    Rect room = ui_panel(ui, rect_centred(ui->screen, PANEL_WIDTH, 290), "Password");
    char text[400];
    snprintf(text, sizeof text,
             wrong ? "That is not the password of %s." : "%s asks for a password.",
             entrance->address.text);
    ui_label(ui, cut_top(&room, 24, ROW_GAP), text,
             (TextStyle){FONT_TEXT, wrong ? COLOR_WARNING : COLOR_TEXT, 0});
    bool entered = ui_text_field(ui, cut_top(&room, ROW_HEIGHT, 12), question->password, "");
    menu_fingerprint(ui, &room, "It is sent only to the server that has this key", &entrance->met);
    FootChoice choice = menu_foot(ui, room, "Join", "Cancel");
    if (choice == FOOT_BACK)
        return choice;
    Slice typed = text_field_text(question->password);
    return (entered || choice == FOOT_ON) && typed.size &&
                   text_set(&entrance->visitor.password, typed, &(Error){""})
               ? FOOT_ON
               : FOOT_NOTHING;
}

// No key that is pressed in haste trusts it: Enter is on Back, and the box must be ticked first.
static FootChoice ask_trust(Question *question, Ui *ui) {
    Rect room =
        ui_panel(ui, rect_centred(ui->screen, PANEL_WIDTH, 400), "This server's key has changed");
    char text[600];
    snprintf(text, sizeof text,
             "%s does not have the key that it had when you last joined it. Its host may have set "
             "it up afresh, or someone may be posing as it. It has been sent no name and no "
             "password. Ask its host which key is theirs.",
             question->entrance->address.text);
    ui_paragraph(ui, cut_top(&room, 84, 0), text, (TextStyle){FONT_TEXT, COLOR_WARNING, 0});
    menu_fingerprint(ui, &room, "The key that it had", &question->pinned);
    menu_fingerprint(ui, &room, "The key that it has now", &question->entrance->met);
    FootChoice choice = menu_foot(ui, room, NULL, "Back");
    ui_toggle(ui, cut_top(&room, ROW_HEIGHT, 0), "Its host says that the new key is theirs",
              &question->confirmed);
    Rect foot = cut_bottom(&room, ROW_HEIGHT, 0);
    bool trusts = ui_button_as(ui, cut_left(&foot, 240, 0),
                               (ButtonLook){"Trust it and join", .disabled = !question->confirmed});
    return trusts ? FOOT_ON : choice;
}

static FootChoice tell_trouble(Question *question, Ui *ui) {
    Ending obstacle = question->entrance->obstacle;
    Rect room = ui_panel(ui, rect_centred(ui->screen, PANEL_WIDTH, 260),
                         obstacle == ENDING_VERSION   ? "That server runs another version"
                         : obstacle == ENDING_GOODBYE ? "The server did not let you in"
                                                      : "Could not join"),
         foot = cut_bottom(&room, ROW_HEIGHT, ROW_GAP);
    ui_paragraph(ui, room, question->trouble, (TextStyle){FONT_TEXT, COLOR_WARNING, 0});
    return menu_foot(ui, foot, NULL, "Back");
}

// Returns whether to try again.
static bool ask(Visit *visit, FootChoice (*panel)(Question *, Ui *)) {
    Entrance *entrance = &visit->launch.entrance;
    Question question = {
        entrance, visit->error->message, text_field_create(PASSWORD_LENGTH_LIMIT), {""}, false};
    text_field_conceal(question.password);
    if (panel == ask_trust)
        question.pinned = identity_pinned(entrance->pins, entrance->address.text);
    FootChoice choice = FOOT_NOTHING;
    for (ui_reset(&visit->foyer->display->ui); !choice && !visit->foyer->closed;) {
        choice = panel(&question, begin_frame(visit));
        display_present(visit->foyer->display, visit->behind);
    }
    text_field_destroy(question.password);
    return choice == FOOT_ON;
}

// Returns whether to try again. With no window yet, only a password is worth opening one for.
static bool meet_obstacle(Visit *visit) {
    Entrance *entrance = &visit->launch.entrance;
    Error *error = visit->error;
    bool wants_password = entrance->obstacle == ENDING_PASSWORD;
    const Foyer *foyer = visit->foyer;
    bool may_ask = !foyer->frames && (foyer->display || (wants_password && has_window(visit))) &&
                   window_is_shown(foyer->display->window);
    if (!may_ask) {
        if (wants_password && !entrance->visitor.password.bytes[0])
            error_write(error, "the server needs a password: put it in " PASSWORD_VARIABLE);
        return false;
    }
    log_line("perigee: %s", error->message);
    bool again = wants_password && ask(visit, ask_password), tells = !wants_password;
    if (entrance->obstacle == ENDING_NEW_KEY) {
        bool trusts = ask(visit, ask_trust);
        again =
            trusts && identity_pin(entrance->pins, entrance->address.text, entrance->met, error);
        tells = trusts && !again;
    }
    if (tells && !entrance->cancelled && !os_stop_asked())
        ask(visit, tell_trouble);
    error->message[0] = '\0';
    return again;
}

static bool get_in(Visit *visit) {
    while (!open_in_view(visit))
        if (!visit->plan->join || !meet_obstacle(visit))
            return false;
    Foyer *foyer = visit->foyer;
    if (!foyer->display && (foyer->display = display_open(NULL, foyer->window, visit->error)))
        foyer->display->preferences = *foyer->preferences;
    return foyer->display;
}

bool foyer_visit(Foyer *foyer, const LaunchPlan *plan, GameEnd *end, Error *error) {
    Visit visit = {.foyer = foyer, .plan = plan, .error = error};
    bool ok = true;
    for (*end = GAME_SENT_ON; ok && *end == GAME_SENT_ON;) {
        *end = GAME_QUIT;
        ok = get_in(&visit);
        if (!ok || foyer->closed)
            break;
        ok = launch_play(&visit.launch, foyer->display, foyer->frames, end, error);
        foyer->played = true;
        window_capture_mouse(foyer->display->window, false);
    }
    launch_close(&visit.launch);
    return ok;
}
