#include "client/learning/guide.h"

#include "client/learning/coach.h"
#include "client/learning/page.h"
#include "content/job.h"
#include "content/tech.h"
#include "content/topic.h"
#include "rules/attire/attire.h"
#include "rules/hands/hands.h"
#include "ui/search.h"

#include <stdio.h>

#define COLUMN_GAP 16.0F
#define PICTURE_SIDE 36.0F
#define HEAD_HEIGHT 72.0F
// With the gap between rows, two lines of a paragraph.
#define STRIP_HEIGHT 36.0F
// What a scroll bar takes.
#define BAR_ROOM 20.0F

// One row of the page as it is shown.
typedef struct {
    const Passage *passage;
    Slice lines[2]; // of a paragraph
} Strip;

typedef struct {
    Module module;
    Book book, listed;
    Search search;
    Chapter chapter; // that is listed while nothing is searched for
    PageRef shown, wanted;
    VEC(PageRef) trail; // of the pages that links led away from
    Page page;
    VEC(Strip) strips;
    size_t list_scrolled, page_scrolled;
} Guide;

static Readership readers_of(const Display *display) {
    return (Readership){display->content, &display->preferences, wording_keys(display)};
}

// What is written out is searched whole, and the rest by its title.
static bool says(const Guide *guide, const Display *display, PageRef which) {
    if (which.chapter != CHAPTER_TOPICS && which.chapter != CHAPTER_JOBS &&
        which.chapter != CHAPTER_KEYS)
        return false;
    Readership readers = readers_of(display);
    Page page = {0};
    bool found = false;
    page_write(&page, &readers, which);
    VEC_EACH (passage, &page)
        found |= search_finds(&guide->search, passage->text);
    page_free(&page);
    return found;
}

typedef enum { MATCH_START, MATCH_TITLE, MATCH_TEXT, MATCH_NONE } Match;

static Match match_of(const Guide *guide, const Display *display, const BookEntry *entry) {
    const Search *search = &guide->search;
    if (!search->count)
        return entry->page.chapter == guide->chapter ? MATCH_START : MATCH_NONE;
    Text start;
    snprintf(start.bytes, sizeof start.bytes, "%.*s", (int)search->count, entry->title);
    return search_finds(search, start.bytes)    ? MATCH_START
           : search_finds(search, entry->title) ? MATCH_TITLE
           : says(guide, display, entry->page)  ? MATCH_TEXT
                                                : MATCH_NONE;
}

// The best matches come first.
static void list_pages(Guide *guide, const Display *display) {
    guide->listed.count = guide->list_scrolled = 0;
    for (Match match = MATCH_START; match < MATCH_NONE; match++)
        VEC_EACH (entry, &guide->book)
            if (match_of(guide, display, entry) == match)
                VEC_PUSH(&guide->listed, *entry);
    if (guide->listed.count)
        guide->wanted = guide->listed.items[0].page;
}

static void turn_page(Guide *guide, Display *display, float width) {
    Readership readers = readers_of(display);
    guide->shown = guide->wanted;
    guide->strips.count = guide->page_scrolled = 0;
    page_write(&guide->page, &readers, guide->shown);
    VEC_EACH (passage, &guide->page) {
        Slice rest = slice_of(passage->kind == PASSAGE_PARAGRAPH ? passage->text : "");
        // An empty line parts two paragraphs.
        size_t first = rest.size && guide->strips.count &&
                       guide->strips.items[guide->strips.count - 1].lines[1].size;
        do {
            Strip strip = {.passage = passage};
            for (size_t i = first; i < COUNT_OF(strip.lines) && rest.size; i++)
                strip.lines[i] = canvas_take_line(display->canvas, FONT_TEXT, &rest, width);
            VEC_PUSH(&guide->strips, strip);
            first = 0;
        } while (rest.size);
    }
}

static void draw_thing(Display *display, Rect rect, Lot lot) {
    portraits_draw(&display->portraits, display->canvas, rect, display->content, &lot);
}

static void draw_picture(Display *display, Rect rect, PageRef page) {
    const Content *content = display->content;
    const Pixel white = {255, 255, 255, 255};
    // Each job has a face of its own.
    const PersonLooks looks = {(int32_t)page.id * 5 % 6, (int32_t)page.id % 8,
                               (int32_t)page.id % 5};
    if (page.chapter == CHAPTER_JOBS)
        portraits_draw_person(display->canvas, rect, content, &looks,
                              content->jobs[page.id].uniform, VIEW_FRONT);
    else if (page.chapter == CHAPTER_RECIPES)
        draw_thing(display, rect, content->recipes[page.id].output);
    else if (page.chapter == CHAPTER_TECHS)
        draw_thing(display, rect, content->recipes[tech_next_recipe(content, page.id, 0)].output);
    else if (page.chapter == CHAPTER_KEYS)
        ui_label(&display->ui, rect, page.id == KEYS_OF_GAMEPAD ? "✚" : "⌨",
                 (TextStyle){FONT_TITLE, COLOR_DIM, 0.5F});
    else if (page.chapter != CHAPTER_TOPICS)
        draw_thing(display, rect, (Lot){.item = page.id});
    else if (content->topics[page.id].sprite)
        canvas_picture(display->canvas, rect, content,
                       figures_cell(content, content->topics[page.id].sprite, 0), white);
}

static bool link_button(Display *display, Rect row, PageRef page, ButtonLook look) {
    look.indent = PICTURE_SIDE;
    bool worked = ui_button_as(&display->ui, row, look);
    draw_picture(display, (Rect){row.x + 4, row.y + 1, PICTURE_SIDE, row.height - 2}, page);
    return worked;
}

static void run_list(Guide *guide, Display *display, ListRows rows) {
    Ui *ui = &display->ui;
    if (!guide->listed.count)
        ui_label(ui, rows.top, "Nothing has that in it", (TextStyle){FONT_TEXT, COLOR_DIM, 0.5F});
    for (size_t i = rows.first; i < rows.end; i++) {
        const BookEntry *entry = &guide->listed.items[i];
        ButtonLook look = {entry->title,
                           guide->search.count ? book_chapter_title(entry->page.chapter) : "",
                           .lit = pages_equal(entry->page, guide->shown)};
        if (link_button(display, list_row(rows, i), entry->page, look))
            guide->wanted = entry->page;
    }
}

static void draw_strip(Ui *ui, Rect row, const Strip *strip) {
    const Passage *passage = strip->passage;
    if (passage->kind == PASSAGE_HEADING) {
        ui_label(ui, cut_bottom(&row, 24, 0), passage->text,
                 (TextStyle){FONT_BOLD, COLOR_ACCENT, 0});
    } else if (passage->kind == PASSAGE_ROW) {
        canvas_box(ui->canvas, (Rect){row.x, row.y + row.height, row.width, 1}, COLOR_SLOT);
        row = rect_inset(row, ROW_GAP, 0);
        float width = canvas_text_width(ui->canvas, FONT_TEXT, slice_of(passage->note)) + 1;
        ui_label(ui, cut_right(&row, fminf(width, row.width * 0.6F), ROW_GAP), passage->note,
                 (TextStyle){FONT_TEXT, COLOR_DIM, 1});
        ui_label(ui, row, passage->text, (TextStyle){FONT_TEXT, COLOR_TEXT, 0});
    }
    for (size_t i = 0; i < COUNT_OF(strip->lines); i++)
        canvas_text(ui->canvas, row.x, row.y - 2 + (float)i * canvas_line_height(FONT_TEXT),
                    strip->lines[i], (TextStyle){FONT_TEXT, COLOR_TEXT, 0});
}

// What is no link can have the focus too, so that the arrows scroll past it.
static void run_page(Guide *guide, Display *display, ListRows rows) {
    Ui *ui = &display->ui;
    for (size_t i = rows.first; i < rows.end; i++) {
        const Passage *passage = guide->strips.items[i].passage;
        Rect row = list_row(rows, i);
        if (!passage->link.chapter) {
            if (ui_touch(ui, row).focused && !ui->pointing)
                canvas_box(ui->canvas, (Rect){row.x - 7, row.y, 3, row.height}, COLOR_ACCENT);
            draw_strip(ui, row, &guide->strips.items[i]);
        } else if (link_button(display, row, passage->link,
                               (ButtonLook){passage->text, .note = passage->note})) {
            VEC_PUSH(&guide->trail, guide->shown);
            guide->wanted = passage->link;
        }
    }
}

static void draw_head(const Guide *guide, Display *display, Rect head) {
    Ui *ui = &display->ui;
    Rect picture = cut_left(&head, HEAD_HEIGHT, 12);
    canvas_box(ui->canvas, picture, COLOR_SLOT);
    draw_picture(display, rect_inset(picture, 3, 3), guide->shown);
    head = rect_inset(head, 0, 8);
    ui_label(ui, cut_top(&head, 34, 0), book_title(display->content, guide->shown),
             (TextStyle){FONT_TITLE, COLOR_TEXT, 0});
    ui_label(ui, head, book_chapter_title(guide->shown.chapter),
             (TextStyle){FONT_TEXT, COLOR_DIM, 0});
}

// Returns whether one was chosen.
static bool run_chapters(Guide *guide, Ui *ui, Rect row) {
    float spare = row.width + 4, widths[CHAPTER_COUNT];
    for (Chapter each = CHAPTER_TOPICS; each < CHAPTER_COUNT; each++)
        spare -= widths[each] =
            canvas_text_width(ui->canvas, FONT_BOLD, slice_of(book_chapter_title(each)));
    bool chosen = false;
    for (Chapter each = CHAPTER_TOPICS; each < CHAPTER_COUNT; each++) {
        if (!ui_button_as(ui, cut_left(&row, widths[each] + spare / (CHAPTER_COUNT - 1) - 4, 4),
                          (ButtonLook){book_chapter_title(each),
                                       .lit = each == guide->chapter && !guide->search.count}))
            continue;
        guide->chapter = each;
        chosen = true;
    }
    if (chosen)
        search_free(&guide->search);
    return chosen;
}

static bool run(Module *module, const Playhouse *house) {
    Guide *guide = (Guide *)module;
    Display *display = house->display;
    Ui *ui = &display->ui;
    Rect inside = ui_panel(ui,
                           rect_centred(ui->screen, fminf(940, ui->screen.width - 16),
                                        fminf(684, ui->screen.height - 16)),
                           NULL);
    Rect foot = cut_bottom(&inside, 34, 10), head = cut_top(&inside, ROW_HEIGHT, 12),
         tabs = cut_top(&inside, 34, 12), list = cut_left(&inside, 320, COLUMN_GAP);
    ui_label(ui, cut_left(&head, 120, 0), "Guide", (TextStyle){FONT_TITLE, COLOR_TEXT, 0});
    Rect close = cut_right(&head, 100, ROW_GAP), back = cut_right(&head, 100, ROW_GAP);
    // Wherever the focus is, typing searches.
    ui->focus = ui->typed.count ? 0 : ui->focus;
    search_run(&guide->search, ui, head, "Type to search");
    if (ui_button_as(ui, back, (ButtonLook){"Back", .disabled = !guide->trail.count}))
        guide->wanted = guide->trail.items[--guide->trail.count];
    bool closed = ui_button(ui, close, "Close");
    closed |= coach_run_bar(house, foot, !guide->shown.chapter);
    if (run_chapters(guide, ui, tabs) || guide->search.changed)
        list_pages(guide, display);
    if (!pages_equal(guide->wanted, guide->shown))
        turn_page(guide, display, inside.width - BAR_ROOM);
    draw_head(guide, display, cut_top(&inside, HEAD_HEIGHT, ROW_GAP));
    ListRows strips = ui_list(ui, inside, guide->strips.count, STRIP_HEIGHT, &guide->page_scrolled);
    run_list(guide, display,
             ui_list(ui, list, guide->listed.count, STRIP_HEIGHT, &guide->list_scrolled));
    run_page(guide, display, strips);
    return !closed && !ui_take_key(ui, KEY_ESCAPE);
}

// What the player looks at, or else what they hold.
static PageRef page_at_hand(const Playhouse *house) {
    const Sim *sim = house->connection->sim;
    EntityRef aimed = sim_find(sim, house->view->aim.entity);
    const Hands *hands = hands_of(sim->entities, sim_find(sim, house->connection->self));
    PageRef page = book_page_of(sim->content, aimed.slot ? aimed.slot->archetype : 0);
    return page.chapter ? page : book_page_of(sim->content, hands ? hands->held : 0);
}

static bool press(Module *module, const Playhouse *house, const InputEvent *event, Action action) {
    (void)event;
    Guide *guide = (Guide *)module;
    if (action != ACTION_GUIDE)
        return false;
    PageRef last = guide->shown, at_hand = page_at_hand(house);
    if (!guide->book.count)
        book_list(house->display->content, &guide->book);
    search_free(&guide->search);
    list_pages(guide, house->display);
    guide->wanted = at_hand.chapter ? at_hand : last.chapter ? last : guide->wanted;
    // It is written afresh, since the keys may have changed.
    guide->shown = (PageRef){0};
    guide->trail.count = 0;
    module->open = true;
    return true;
}

static void release(Module *module) {
    Guide *guide = (Guide *)module;
    VEC_FREE(&guide->book);
    VEC_FREE(&guide->listed);
    VEC_FREE(&guide->trail);
    VEC_FREE(&guide->strips);
    page_free(&guide->page);
    search_free(&guide->search);
}

Module *guide_create(void) {
    Guide *guide = NEW(Guide);
    guide->module = (Module){.press = press, .run = run, .release = release, .typed_into = true};
    guide->chapter = CHAPTER_TOPICS;
    return &guide->module;
}
