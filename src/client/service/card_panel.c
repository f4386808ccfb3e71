#include "client/service/panels.h"
#include "content/job.h"
#include "rules/services/cards.h"
#include "sim/players.h"

#include <ctype.h>
#include <stdio.h>

#define COLUMN_GAP 16.0F
#define HEADING_HEIGHT 26.0F
#define CELL_GAP 4.0F
enum { COLUMNS = 3 };

typedef struct {
    Module module;
    TextField *name;
    EntityId card; // the one that is being changed
    NameId job;
    NameList access;
    size_t scrolled;
    size_t cards; // how many there were in the last frame
} CardPanel;

// One frame of the screen.
typedef struct {
    CardPanel *panel;
    Connection *connection;
    Ui *ui;
    const Content *content;
} Frame;

static const CardSheet *sheet_at(const Frame *frame, size_t index) {
    return connection_brief(frame->connection, &card_sheet_fields, index);
}

static void choose(CardPanel *panel, const CardSheet *sheet) {
    panel->card = sheet->card;
    panel->job = sheet->job;
    panel->access = sheet->access;
    text_field_set(panel->name, sheet->owner.bytes);
}

// A card that has just been printed is the one to change; otherwise any but their own. NULL if
// they have none.
static const CardSheet *find_chosen(const Frame *frame) {
    CardPanel *panel = frame->panel;
    const CardSheet *chosen = NULL, *newest = NULL;
    size_t count = 0;
    for (const CardSheet *sheet; (sheet = sheet_at(frame, count)) != NULL; count++) {
        if (sheet->card == panel->card)
            chosen = sheet;
        if (!newest || (!sheet->worn && (sheet->owner.bytes[0] == 0 || newest->owner.bytes[0])))
            newest = sheet;
    }
    if (newest && (!chosen || count > panel->cards))
        choose(panel, chosen = newest);
    panel->cards = count;
    return chosen;
}

static void set_access(NameList *list, NameId access, bool on) {
    NameList kept = {0};
    for (uint32_t i = 0; i < list->count; i++)
        if (list->items[i] != access)
            kept.items[kept.count++] = list->items[i];
    if (on && kept.count < NAME_LIST_LIMIT)
        kept.items[kept.count++] = access;
    *list = kept;
}

// It gets the job's access, as far as the user may change that.
static void choose_job(const Frame *frame, const CardSheet *sheet, NameId job) {
    frame->panel->job = job;
    for (uint32_t i = 0; i < sheet->granted.count; i++)
        set_access(&frame->panel->access, sheet->granted.items[i],
                   name_list_has(&frame->content->jobs[job].access, sheet->granted.items[i]));
}

// Cuts a heading, and the room for so many buttons under it, off the top.
static Rect cut_section(const Frame *frame, Rect *rest, const char *heading, float height) {
    ui_label(frame->ui, cut_top(rest, HEADING_HEIGHT, 0), heading,
             (TextStyle){FONT_SMALL, COLOR_DIM, 0});
    return cut_top(rest, height, CELL_GAP);
}

static Rect grid_cell(Rect grid, uint32_t index, uint32_t count) {
    uint32_t rows = (count + COLUMNS - 1) / COLUMNS, row = index / COLUMNS;
    float across = (grid.width + CELL_GAP) / COLUMNS,
          down = fminf(grid.height / (float)rows, ROW_HEIGHT + CELL_GAP);
    return (Rect){grid.x + across * (float)(index % COLUMNS), grid.y + down * (float)row,
                  across - CELL_GAP, down - CELL_GAP};
}

static void run_jobs(const Frame *frame, Rect grid, const CardSheet *sheet) {
    const Job *jobs = frame->content->jobs;
    NameId end = (NameId)names_count(&frame->content->names[KIND_JOB]);
    uint32_t count = 0, index = 0;
    for (NameId id = 1; id < end; id++)
        count += jobs[id].crew;
    for (NameId id = 1; id < end; id++)
        if (jobs[id].crew &&
            ui_button_as(frame->ui, grid_cell(grid, index++, count),
                         (ButtonLook){jobs[id].title.bytes, .lit = id == frame->panel->job}))
            choose_job(frame, sheet, id);
}

static void run_access(const Frame *frame, Rect grid, const CardSheet *sheet) {
    NameId end = (NameId)names_count(&frame->content->names[KIND_ACCESS]);
    for (NameId id = 1; id < end; id++) {
        const char *name = content_name(frame->content, KIND_ACCESS, id);
        bool on = name_list_has(&frame->panel->access, id);
        char title[sizeof(Text)];
        snprintf(title, sizeof title, "%c%s", toupper((unsigned char)*name), name + 1);
        if (ui_button_as(frame->ui, grid_cell(grid, id - 1, end - 1),
                         (ButtonLook){title, on ? "✓" : "", .lit = on,
                                      .disabled = !name_list_has(&sheet->granted, id)}))
            set_access(&frame->panel->access, id, !on);
    }
}

static void run_form(const Frame *frame, Rect rest, Rect button, const CardSheet *sheet) {
    CardPanel *panel = frame->panel;
    bool entered = ui_text_field(frame->ui, cut_section(frame, &rest, "Name", ROW_HEIGHT),
                                 panel->name, "Whose card it is");
    run_jobs(frame, cut_section(frame, &rest, "Job", 3 * (ROW_HEIGHT + CELL_GAP)), sheet);
    run_access(frame,
               cut_section(frame, &rest, "Access: only what your own card has can be changed",
                           rest.height - HEADING_HEIGHT),
               sheet);
    Slice name = text_trim(text_field_text(panel->name));
    bool is_same = panel->job == sheet->job && name_lists_match(&panel->access, &sheet->access) &&
                   name.size == strlen(sheet->owner.bytes) &&
                   (!name.size || memcmp(name.bytes, sheet->owner.bytes, name.size) == 0);
    const char *idle = !name.size ? "It needs a name" : is_same ? "✓ Written" : NULL;
    if (ui_button_as(frame->ui, button,
                     (ButtonLook){idle ? idle : "Write the card", .disabled = idle != NULL}) ||
        (entered && !idle))
        REQUEST(frame->connection, Rewrite, rewrite, .terminal = panel->module.terminal,
                .card = panel->card, .job = panel->job, .access = panel->access, .owner = name);
}

static void run_cards(const Frame *frame, Rect column) {
    CardPanel *panel = frame->panel;
    ListRows rows = ui_list(frame->ui, column, panel->cards, 42, &panel->scrolled);
    for (size_t i = rows.first; i < rows.end; i++) {
        const CardSheet *sheet = sheet_at(frame, i);
        const char *owner = sheet->owner.bytes[0] ? sheet->owner.bytes : "No name";
        if (ui_button_as(
                frame->ui, list_row(rows, i),
                (ButtonLook){owner, sheet->worn ? "worn" : "", .lit = sheet->card == panel->card}))
            choose(panel, sheet);
    }
}

static void print_blank(const Frame *frame) {
    Order order = {.kind = ORDER_ACT, .target = frame->panel->module.terminal};
    if (names_find(&frame->content->names[KIND_EVENT], slice_of("print"), &order.event))
        connection_order(frame->connection, order);
}

static bool run(Module *self, const Playhouse *house) {
    CardPanel *panel = (CardPanel *)self;
    Ui *ui = &house->display->ui;
    Frame frame = {panel, house->connection, ui, house->connection->sim->content};
    Rect inside = ui_panel(ui, rect_centred(ui->screen, 900, 574), "ID cards"),
         foot = cut_bottom(&inside, ROW_HEIGHT, 12), cards = cut_left(&inside, 270, COLUMN_GAP),
         close = cut_right(&foot, 110, ROW_GAP);
    const CardSheet *sheet = find_chosen(&frame);
    if (sheet)
        run_form(&frame, inside, cut_right(&foot, 200, ROW_GAP), sheet);
    else
        ui_label(ui, inside, "You carry no card", (TextStyle){FONT_TEXT, COLOR_DIM, 0.5F});
    if (ui_button(ui, cut_left(&foot, cards.width, 0), "Print a blank card"))
        print_blank(&frame);
    bool closed = ui_button(ui, close, "Close");
    // Last, since the number of its rows varies.
    run_cards(&frame, cut_section(&frame, &cards, "The cards that you carry",
                                  cards.height - HEADING_HEIGHT));
    if (!closed && !ui_take_key(ui, KEY_ESCAPE))
        return true;
    panel->card = 0;
    return false;
}

static void release(Module *self) {
    text_field_destroy(((CardPanel *)self)->name);
}

Module *card_panel_create(void) {
    CardPanel *panel = NEW(CardPanel);
    panel->module =
        (Module){.run = run, .release = release, .panel = CARDS_PANEL, .typed_into = true};
    panel->name = text_field_create(NAME_LENGTH_LIMIT);
    return &panel->module;
}
