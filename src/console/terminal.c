#include "console/terminal.h"

#include "base/os.h"

#include <histedit.h>
#include <locale.h>
#include <stdio.h>

enum { HISTORY_LINES = 500, LISTING_WIDTH = 80 };
#define SECONDS_BETWEEN_SAVES 0.5

void terminal_print_json(Json *json) {
    char *line = text_printable(slice_of(json_text(json)));
    puts(line);
    fflush(stdout);
    free(line);
}

static void run_line(Terminal *terminal, Slice line) {
    Json *result =
        terminal->ask ? terminal->ask(terminal, line) : console_run(&terminal->console, line);
    if (!result)
        return;
    bool ok = console_succeeded(result);
    terminal->failed |= !ok;
    terminal->unsaved = true;
    if (terminal->json) {
        terminal_print_json(result);
    } else {
        Buffer words = {0};
        console_describe(result, &words);
        fputs(words.items, ok ? stdout : stderr);
        fflush(stdout);
        VEC_FREE(&words);
    }
    json_object_put(result);
}

static bool going(const Terminal *terminal) {
    return !terminal->console.quit && !os_stop_asked();
}

static void read_lines(Terminal *terminal, double seconds) {
    Buffer *typed = &terminal->typed;
    terminal->ended = !os_read_input(typed, seconds);
    if (terminal->ended)
        VEC_PUSH(typed, '\n');
    if (!typed->items)
        return;
    VEC_EACH (byte, typed)
        *byte = *byte == '\r' ? '\n' : *byte;
    Slice rest = buffer_slice(typed);
    for (const char *end; going(terminal) && (end = memchr(rest.bytes, '\n', rest.size));) {
        size_t size = (size_t)(end - rest.bytes);
        run_line(terminal, (Slice){rest.bytes, size});
        rest = (Slice){end + 1, rest.size - size - 1};
    }
    // Enough of an endless line is kept for it to be refused.
    typed->count = MIN(rest.size, CONSOLE_LINE_LIMIT + 1);
    memmove(typed->items, rest.bytes, typed->count);
}

void terminal_poll(Terminal *terminal) {
    if (!terminal->ended)
        read_lines(terminal, 0);
}

static void save_changes(Terminal *terminal) {
    Error error;
    if (terminal->unsaved && terminal->console.save && !save_flush(terminal->console.save, &error))
        log_line("%s", error.message);
    terminal->unsaved = false;
}

static const char *prompt(EditLine *editor) {
    (void)editor;
    return "> ";
}

static unsigned char complete(EditLine *editor, int key) {
    (void)key;
    const Terminal *terminal = NULL;
    el_get(editor, EL_CLIENTDATA, &terminal);
    const LineInfo *line = el_line(editor);
    Strings words = {0};
    char *ending =
        console_complete(terminal->console.sim->content,
                         (Slice){line->buffer, (size_t)(line->cursor - line->buffer)}, &words);
    el_insertstr(editor, ending);
    if (!*ending && words.count) {
        int column = LISTING_WIDTH;
        VEC_EACH (word, &words) {
            if (column + (int)strlen(*word) + 2 > LISTING_WIDTH)
                column = printf("\n") - 1;
            column += printf("%s  ", *word);
        }
        putchar('\n');
    }
    free(ending);
    strings_free(&words);
    return CC_REDISPLAY;
}

static void edit_lines(Terminal *terminal) {
    setlocale(LC_CTYPE, "");
    History *past = history_init();
    HistEvent event;
    history(past, &event, H_SETSIZE, HISTORY_LINES);
    EditLine *editor = el_init("perigee", stdin, stdout, stderr);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_SIGNAL, 1);
    el_set(editor, EL_PROMPT, prompt);
    el_set(editor, EL_HIST, history, past);
    el_set(editor, EL_CLIENTDATA, terminal);
    el_set(editor, EL_ADDFN, "complete", "Complete a word", complete);
    if (terminal->console.sim)
        el_set(editor, EL_BIND, "^I", "complete", NULL);
    log_line("Type help for the verbs. %sCtrl-D ends.",
             terminal->console.sim ? "Tab completes, and " : "");
    while (going(terminal)) {
        const char *line = el_gets(editor, &(int){0});
        if (line && text_trim(slice_of(line)).size)
            history(past, &event, H_ENTER, line);
        if (line)
            run_line(terminal, slice_of(line));
        else
            putchar('\n');
        save_changes(terminal);
        // Ctrl-C gives up the line, or the long command, and not the world.
        if (os_take_interrupt())
            el_reset(editor);
        else if (!line)
            break;
    }
    terminal->ended = true;
    el_end(editor);
    history_end(past);
}

void terminal_run(Terminal *terminal) {
    if (os_input_is_terminal() && !terminal->json) {
        edit_lines(terminal);
        return;
    }
    for (double saved = os_seconds(); !terminal->ended && going(terminal);) {
        read_lines(terminal, SECONDS_BETWEEN_SAVES);
        if (os_seconds() - saved >= SECONDS_BETWEEN_SAVES) {
            save_changes(terminal);
            saved = os_seconds();
        }
    }
}

void terminal_free(Terminal *terminal) {
    VEC_FREE(&terminal->typed);
}
