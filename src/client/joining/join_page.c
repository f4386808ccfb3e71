#include "client/joining/join_page.h"

#include "client/joining/menu_parts.h"
#include "client/joining/player_key.h"
#include "sim/players.h"

#define STAR_WIDTH 44.0F
enum { ADDRESS_LENGTH_LIMIT = 250, PATH_LENGTH_LIMIT = 1000 };

static void read_servers(JoinPage *page) {
    page->failed = !server_list_read(&page->servers, &page->outcome);
    if (!page->failed)
        page->outcome.message[0] = '\0';
}

void join_page_open(JoinPage *page, const char *name, const char *key) {
    if (!page->address) {
        page->address = text_field_create(ADDRESS_LENGTH_LIMIT);
        page->name = text_field_create(NAME_LENGTH_LIMIT);
        page->file = text_field_create(PATH_LENGTH_LIMIT);
        text_field_set(page->file, "~/perigee-player.key");
    }
    text_field_set(page->name, name);
    text_field_press(page->address, (KeyPress){.name = KEY_SELECT_ALL});
    page->key = key;
    page->shows_key = false;
    read_servers(page);
}

void join_page_free(JoinPage *page) {
    text_field_destroy(page->address);
    text_field_destroy(page->name);
    text_field_destroy(page->file);
    server_list_free(&page->servers);
}

static void draw_outcome(const JoinPage *page, Ui *ui, Rect rect) {
    ui_paragraph(ui, rect, page->outcome.message,
                 (TextStyle){FONT_TEXT, page->failed ? COLOR_WARNING : COLOR_GOOD, 0});
}

// No shell is there to expand a tilde. The caller frees it.
static char *typed_path(TextField *field) {
    Slice typed = text_trim(text_field_text(field));
    const char *home = getenv("HOME");
    if (home && typed.size > 1 && memcmp(typed.bytes, "~/", 2) == 0)
        return string_format("%s%.*s", home, (int)typed.size - 1, typed.bytes + 1);
    return string_format("%.*s", SLICE_PRINT(typed));
}

static void read_fingerprint(JoinPage *page) {
    page->fingerprint = (Fingerprint){""};
    Error error;
    if (!player_key_fingerprint(page->key, &page->fingerprint, &error) && !page->failed) {
        page->outcome = error;
        page->failed = true;
    }
}

static void turn(JoinPage *page, Ui *ui, bool to_key) {
    page->shows_key = to_key;
    page->outcome.message[0] = '\0';
    page->failed = false;
    (to_key ? read_fingerprint : read_servers)(page);
    ui_reset(ui);
}

static void run_key(JoinPage *page, Ui *ui) {
    Rect room = ui_panel(ui, rect_centred(ui->screen, 680, 420), "Your key"),
         foot = cut_bottom(&room, ROW_HEIGHT, ROW_GAP);
    ui_paragraph(
        ui, cut_top(&room, 66, ROW_GAP),
        "Servers know you by a secret key, and your body on each belongs to it. A host who "
        "is to list you needs only its fingerprint. To be yourself on another computer, "
        "export it here and import it there.",
        (TextStyle){FONT_TEXT, COLOR_DIM, 0});
    menu_fingerprint(ui, &room, "Its fingerprint", &page->fingerprint);
    ui_text_field(ui, menu_row(ui, &room, "File"), page->file, "The path of a file");
    draw_outcome(page, ui, room);
    bool exports = ui_button(ui, cut_left(&foot, 170, ROW_GAP), "Export to it"),
         imports = ui_button(ui, cut_left(&foot, 170, ROW_GAP), "Import from it");
    if (exports || imports) {
        char *path = typed_path(page->file);
        page->failed =
            !(exports ? player_key_export : player_key_import)(page->key, path, &page->outcome);
        log_line("perigee: %s", page->outcome.message);
        read_fingerprint(page);
        free(path);
    }
    if (menu_foot(ui, foot, NULL, "Back") == FOOT_BACK)
        turn(page, ui, false);
}

// Returns whether one was chosen. A star leaves the rows where they are until the page is next
// opened.
static bool run_servers(JoinPage *page, Ui *ui, Rect room) {
    ui_label(ui, cut_top(&room, 26, 4), "Favourite and recent servers",
             (TextStyle){FONT_BOLD, COLOR_DIM, 0});
    if (!page->servers.count)
        ui_paragraph(ui, room, "Those that you join are listed here. Star one to keep it.",
                     (TextStyle){FONT_TEXT, COLOR_DIM, 0});
    bool chosen = false;
    ListRows rows = ui_list(ui, room, page->servers.count, ROW_HEIGHT - 4, &page->scrolled);
    for (size_t i = rows.first; i < rows.end; i++) {
        ListedServer *server = &page->servers.items[i];
        Rect row = list_row(rows, i), star = cut_right(&row, STAR_WIDTH, 4);
        if (ui_button_as(ui, row, (ButtonLook){.label = server->address, .note = server->note})) {
            text_field_set(page->address, server->address);
            chosen = true;
        }
        if (!ui_button_as(
                ui, star,
                (ButtonLook){.label = server->favourite ? "★" : "☆", .lit = server->favourite}))
            continue;
        page->failed = !server_list_star(server->address, !server->favourite, &page->outcome);
        server->favourite ^= !page->failed;
    }
    return chosen;
}

JoinChoice join_page_run(JoinPage *page, Ui *ui) {
    if (page->shows_key) {
        run_key(page, ui);
        return JOIN_STAYS;
    }
    Rect room = ui_panel(ui, rect_centred(ui->screen, 680, 520), "Join a game"),
         foot = cut_bottom(&room, ROW_HEIGHT, 12);
    bool chosen =
        ui_text_field(ui, menu_row(ui, &room, "Address"), page->address, "A host, or host:port");
    chosen |= ui_text_field(ui, menu_row(ui, &room, "Your name"), page->name,
                            "What the others will call you");
    if (page->failed)
        draw_outcome(page, ui, cut_bottom(&room, 44, 0));
    chosen |= run_servers(page, ui, room);
    FootChoice choice = menu_foot(ui, foot, "Join", "Back");
    if (ui_button(ui, cut_left(&foot, 150, 0), "Your key"))
        turn(page, ui, true);
    return chosen || choice == FOOT_ON ? JOIN_CHOSEN : choice == FOOT_BACK ? JOIN_BACK : JOIN_STAYS;
}
