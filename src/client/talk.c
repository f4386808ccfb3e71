#include "client/talk.h"

#include "client/voice/captions.h"
#include "console/console.h"
#include "rules/hands/terminals.h"

#define CHAT_SHOWN_SECONDS 12.0
#define DROP_SECONDS 0.12
enum { CONSOLE_FIELD_LIMIT = 2000, SCROLL_LINES = 4, COMPLETIONS_SHOWN = 60 };

void talk_start(Talk *talk) {
    talk->chat.field = text_field_create(CHAT_LENGTH_LIMIT);
    talk->console.field = text_field_create(CONSOLE_FIELD_LIMIT);
    log_view_add(&talk->console.log,
                 slice_of("Type help for the verbs. Tab completes, and Esc closes."), COLOR_DIM, 0);
}

void talk_free(Talk *talk) {
    text_field_destroy(talk->chat.field);
    text_field_destroy(talk->console.field);
    log_view_free(&talk->chat.log);
    log_view_free(&talk->console.log);
}

static void submit(Talk *talk, Connection *connection) {
    Channel *channel = talk->open;
    Slice text = text_trim(text_field_text(channel->field));
    if (text.size && channel == &talk->chat)
        dial_send(&talk->dial, connection, text);
    else if (text.size)
        connection_send(connection, MESSAGE_LINE, text);
    if (channel == &talk->chat) {
        talk->open = NULL;
    } else {
        char *echo = string_format("> %.*s", SLICE_PRINT(text));
        log_view_add(&channel->log, slice_of(echo), COLOR_ACCENT, connection->now);
        free(echo);
    }
    text_field_submit(channel->field);
}

static void complete(Channel *console, const Connection *connection) {
    Strings words = {0};
    text_field_press(console->field, (KeyPress){.name = KEY_END});
    char *ending = console_complete(connection->content, text_field_text(console->field), &words);
    text_field_type(console->field, slice_of(ending));
    Buffer list = {0};
    for (size_t i = 0; !*ending && i < MIN(words.count, COMPLETIONS_SHOWN); i++)
        buffer_print(&list, "%s  ", words.items[i]);
    log_view_add(&console->log, buffer_slice(&list), COLOR_DIM, connection->now);
    VEC_FREE(&list);
    free(ending);
    strings_free(&words);
}

static void edit(Talk *talk, KeyPress key, Action action, Connection *connection) {
    Channel *channel = talk->open;
    if (key.name == KEY_ESCAPE || (action == ACTION_CONSOLE && channel == &talk->console))
        talk->open = NULL;
    else if (key.name == KEY_ENTER)
        submit(talk, connection);
    else if (key.name == KEY_TAB && channel == &talk->console)
        complete(channel, connection);
    else if (key.name == KEY_TAB)
        dial_turn(&talk->dial, connection, key.shift);
    else if (key.name == KEY_PAGE_UP || key.name == KEY_PAGE_DOWN)
        log_view_scroll(&channel->log, key.name == KEY_PAGE_UP ? SCROLL_LINES : -SCROLL_LINES);
    else if (key.name > KEY_TAB)
        text_field_press(channel->field, key);
}

static void type(Talk *talk, Slice text, const Connection *connection) {
    TextField *field = talk->open->field;
    text_field_type(field, text);
    Slice line = text_field_text(field);
    if (talk->open != &talk->chat || !dial_take_prefix(&talk->dial, connection, &line))
        return;
    char *rest = string_format("%.*s", SLICE_PRINT(line));
    text_field_set(field, rest);
    free(rest);
}

static void open_chat(Talk *talk, const Connection *connection, bool by_radio) {
    talk->open = &talk->chat;
    dial_start(&talk->dial, connection, by_radio);
}

bool talk_begin(Talk *talk, Action action, const Connection *connection) {
    if (action == ACTION_CONSOLE)
        talk->open = &talk->console;
    else if (action == ACTION_CHAT || action == ACTION_RADIO)
        open_chat(talk, connection, action == ACTION_RADIO);
    return talk->open != NULL;
}

bool talk_event(Talk *talk, const InputEvent *event, Action action, Connection *connection) {
    if (event->kind == INPUT_TEXT) {
        if (talk->open && !talk->skips_text)
            type(talk, event->text, connection);
        talk->skips_text = false;
    }
    if (event->kind != INPUT_PRESS)
        return talk->open != NULL;
    talk->skips_text = false;
    if (talk->open) {
        edit(talk, event->key, action, connection);
        return true;
    }
    talk->skips_text = talk_begin(talk, action, connection) && !button_is_pad(event->button);
    return talk->open != NULL;
}

// With the console shut, a line answers a pack's key action, and the chat shows what it has to say.
static void show_answer(Talk *talk, const char *text, Pixel color, double now) {
    size_t label = strncmp(text, "reply: ", strlen("reply: ")) == 0 ? strlen("reply: ") : 0;
    if (strcmp(text, "ok") != 0)
        log_view_add(&talk->chat.log, slice_of(text + label), color, now);
}

static bool has_used_intercom(const Connection *connection) {
    VEC_EACH (tiding, &connection->news)
        if (tiding->type == &opened_fields &&
            text_is(slice_of(((const Opened *)&tiding->record)->panel.bytes), "radio"))
            return true;
    return false;
}

void talk_update(Talk *talk, Connection *connection, double seconds) {
    if (!talk->open && has_used_intercom(connection))
        open_chat(talk, connection, true);
    if (talk->open == &talk->chat)
        dial_refresh(&talk->dial, connection);
    VEC_EACH (line, &connection->heard) {
        bool failed =
            line->kind == LINE_CONSOLE && strncmp(line->text, "error:", strlen("error:")) == 0;
        Pixel color = line->kind == LINE_NOTICE || failed ? COLOR_WARNING
                      : line->kind == LINE_SPOKEN         ? caption_pixel(line->color)
                                                          : COLOR_TEXT;
        log_view_add(line->kind == LINE_CONSOLE ? &talk->console.log : &talk->chat.log,
                     slice_of(line->text), color, connection->now);
        if (line->kind == LINE_CONSOLE && talk->open != &talk->console)
            show_answer(talk, line->text, color, connection->now);
    }
    connection_forget_heard(connection);
    talk->drop += (talk->open == &talk->console ? seconds : -seconds) / DROP_SECONDS;
    talk->drop = CLAMP(talk->drop, 0, 1);
}

static void draw_prompt(Channel *channel, Canvas *canvas, Rect rect, Font font, const char *prompt,
                        Pixel color) {
    float taken =
        canvas_text(canvas, rect.x, rect.y, slice_of(prompt), (TextStyle){font, color, 0});
    text_field_draw(channel->field, canvas,
                    (Rect){rect.x + taken, rect.y, rect.width - taken, canvas_line_height(font)},
                    font);
}

void talk_draw(Talk *talk, Canvas *canvas, Rect screen, double now) {
    bool chatting = talk->open == &talk->chat;
    Rect chat = {22, screen.height - 380, MIN(560, screen.width - 44), 230};
    log_view_draw(&talk->chat.log, canvas, chat, FONT_TEXT,
                  chatting ? -INFINITY : now - CHAT_SHOWN_SECONDS, COLOR_PLATE);
    if (chatting) {
        chat.y += chat.height + 10;
        canvas_box(canvas,
                   (Rect){chat.x - 6, chat.y - 4, chat.width + 12,
                          canvas_line_height(FONT_TEXT) + canvas_line_height(FONT_SMALL) + 10},
                   COLOR_PANEL);
        draw_prompt(&talk->chat, canvas, chat, FONT_TEXT, talk->dial.prompt, talk->dial.color);
        Slice advice = slice_of(talk->dial.advice);
        canvas_text(canvas, chat.x, chat.y + canvas_line_height(FONT_TEXT) + 2,
                    canvas_take_line(canvas, FONT_SMALL, &advice, chat.width),
                    (TextStyle){FONT_SMALL, COLOR_DIM, 0});
    }
    if (talk->drop == 0)
        return;
    float height = screen.height * 0.66F, bottom = height * (float)talk->drop,
          line = canvas_line_height(FONT_MONO);
    canvas_box(canvas, (Rect){0, 0, screen.width, bottom}, (Pixel){9, 13, 22, 236});
    canvas_box(canvas, (Rect){0, bottom, screen.width, 2}, COLOR_ACCENT);
    log_view_draw(&talk->console.log, canvas,
                  (Rect){16, bottom - height, screen.width - 32, height - line - 14}, FONT_MONO,
                  -INFINITY, (Pixel){0});
    draw_prompt(&talk->console, canvas, (Rect){16, bottom - line - 8, screen.width - 32, line},
                FONT_MONO, "> ", COLOR_ACCENT);
}
