#include "client/talk.h"

#include "console/console.h"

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
    if (text.size)
        connection_send(connection, channel == &talk->chat ? MESSAGE_CHAT : MESSAGE_LINE, text);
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
    else if (key.name == KEY_PAGE_UP || key.name == KEY_PAGE_DOWN)
        log_view_scroll(&channel->log, key.name == KEY_PAGE_UP ? SCROLL_LINES : -SCROLL_LINES);
    else if (key.name > KEY_TAB)
        text_field_press(channel->field, key);
}

bool talk_event(Talk *talk, const InputEvent *event, Action action, Connection *connection) {
    if (event->kind == INPUT_TEXT) {
        if (talk->open && !talk->skips_text)
            text_field_type(talk->open->field, event->text);
        talk->skips_text = false;
    }
    if (event->kind != INPUT_PRESS)
        return talk->open != NULL;
    talk->skips_text = false;
    if (talk->open) {
        edit(talk, event->key, action, connection);
        return true;
    }
    talk->open = action == ACTION_CONSOLE ? &talk->console
                 : action == ACTION_CHAT  ? &talk->chat
                                          : NULL;
    talk->skips_text = talk->open != NULL;
    return talk->open != NULL;
}

// With the console shut, a line answers a pack's key action, and the chat shows what it has to say.
static void show_answer(Talk *talk, const char *text, Pixel color, double now) {
    size_t label = strncmp(text, "reply: ", strlen("reply: ")) == 0 ? strlen("reply: ") : 0;
    if (strcmp(text, "ok") != 0)
        log_view_add(&talk->chat.log, slice_of(text + label), color, now);
}

void talk_update(Talk *talk, Connection *connection, double seconds) {
    VEC_EACH (line, &connection->heard) {
        bool failed =
            line->kind == LINE_CONSOLE && strncmp(line->text, "error:", strlen("error:")) == 0;
        Pixel color = line->kind == LINE_NOTICE || failed ? COLOR_WARNING : COLOR_TEXT;
        log_view_add(line->kind == LINE_CONSOLE ? &talk->console.log : &talk->chat.log,
                     slice_of(line->text), color, connection->now);
        if (line->kind == LINE_CONSOLE && talk->open != &talk->console)
            show_answer(talk, line->text, color, connection->now);
    }
    connection_forget_heard(connection);
    talk->drop += (talk->open == &talk->console ? seconds : -seconds) / DROP_SECONDS;
    talk->drop = CLAMP(talk->drop, 0, 1);
}

static void draw_prompt(Channel *channel, Canvas *canvas, Rect rect, Font font,
                        const char *prompt) {
    float taken =
        canvas_text(canvas, rect.x, rect.y, slice_of(prompt), (TextStyle){font, COLOR_ACCENT, 0});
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
        canvas_box(
            canvas,
            (Rect){chat.x - 6, chat.y - 4, chat.width + 12, canvas_line_height(FONT_TEXT) + 8},
            COLOR_PANEL);
        draw_prompt(&talk->chat, canvas, chat, FONT_TEXT, "Say: ");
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
                FONT_MONO, "> ");
}
