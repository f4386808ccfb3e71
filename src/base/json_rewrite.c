#include "base/json_rewrite.h"

#include <ctype.h>

enum { LINE_WIDTH = 100, INDENT = 2 };

// A value in the old text, and what stands around it in its object or list:
//   lead key colon text trail , tail
// A comment above it is in its lead, and one after it on the same line is its tail.
typedef struct Span {
    Slice lead, key, colon, text, trail, tail;
    bool comma, taken;
    const char *name; // its key, as it was read
    Json *value;
    VEC(struct Span) items;
    Slice closing; // between the last item and the bracket
} Span;

typedef struct {
    Buffer *out;
    const char *line_end;
    const Span *root;
    bool in_comment; // nothing more may come on this line
} Writer;

// One member of a new object, or one item of a new list.
typedef struct {
    const char *name;
    Json *value;
    Span *old;
} Entry;
typedef VEC(Entry) Entries;

static Slice between(const char *from, const char *to) {
    return (Slice){from, (size_t)(to - from)};
}

static bool has(Slice text, char character) {
    return text.size && memchr(text.bytes, character, text.size);
}

// These return `at` itself if there is none there. A line's comment stops short of the line end.
static const char *skip_comment(const char *at, const char *end) {
    if (end - at < 2 || at[0] != '/' || (at[1] != '/' && at[1] != '*'))
        return at;
    bool block = at[1] == '*';
    for (at += 2; at < end; at++) {
        if (block && at[0] == '*' && at + 1 < end && at[1] == '/')
            return at + 2;
        if (!block && (*at == '\n' || (*at == '\r' && at + 1 < end && at[1] == '\n')))
            break;
    }
    return at;
}

static const char *skip_string(const char *at, const char *end) {
    if (at == end || (*at != '"' && *at != '\''))
        return at;
    char quote = *at++;
    while (at < end && *at != quote)
        at += *at == '\\' && at + 1 < end ? 2 : 1;
    return at + (at < end);
}

static const char *skip_blank(const char *at, const char *end) {
    for (const char *next; at < end; at = next)
        if ((next = isspace((unsigned char)*at) ? at + 1 : skip_comment(at, end)) == at)
            break;
    return at;
}

static const char *skip_tail(const char *at, const char *end) {
    const char *start = at;
    while (start < end && (*start == ' ' || *start == '\t'))
        start++;
    const char *after = skip_comment(start, end);
    return after > start ? after : at;
}

static bool is_container(const Json *value) {
    return json_object_is_type(value, json_type_object) ||
           json_object_is_type(value, json_type_array);
}

static Entries entries_of(Json *value) {
    Entries entries = {0};
    if (json_object_is_type(value, json_type_object)) {
        json_object_object_foreach (value, name, member)
            VEC_PUSH(&entries, (Entry){name, member, NULL});
    }
    for (size_t i = 0;
         json_object_is_type(value, json_type_array) && i < json_object_array_length(value); i++)
        VEC_PUSH(&entries, (Entry){NULL, json_object_array_get_idx(value, i), NULL});
    return entries;
}

// The text is one that json_parse has taken, and `span->value` is what it made of this part.
static const char *read_span(Span *span, const char *at, const char *end) {
    const char *start = at;
    if (at < end && (*at == '{' || *at == '[')) {
        Entries entries = entries_of(span->value);
        const char *next = skip_blank(++at, end);
        for (; next < end && *next != '}' && *next != ']'; next = skip_blank(at, end)) {
            Span item = {.lead = between(at, next)};
            if (span->items.count < entries.count) {
                item.name = entries.items[span->items.count].name;
                item.value = entries.items[span->items.count].value;
            }
            if (*start == '{') {
                item.key = between(next, at = skip_string(next, end));
                next = skip_blank(at, end);
                item.colon = between(at, next = skip_blank(next + (next < end), end));
            }
            at = read_span(&item, next, end);
            next = skip_blank(at, end);
            if ((item.comma = next < end && *next == ',')) {
                item.trail = between(at, next);
                at = next + 1;
            }
            item.tail = between(at, next = skip_tail(at, end));
            at = next;
            VEC_PUSH(&span->items, item);
        }
        span->closing = between(at, next);
        at = next + (next < end);
        VEC_FREE(&entries);
    } else if ((at = skip_string(at, end)) == start && at < end) {
        for (at++; at < end && !strchr(",]}/ \t\r\n", *at);)
            at++;
    }
    span->text = between(start, at);
    return at;
}

static void free_span(Span *span) {
    VEC_EACH (item, &span->items)
        free_span(item);
    VEC_FREE(&span->items);
}

static Slice take_comment(Slice *text) {
    if (!text->bytes)
        return slice_of("");
    const char *at = text->bytes, *end = at + text->size;
    while (at != end && skip_comment(at, end) == at)
        at = MAX(skip_string(at, end), at + 1);
    *text = between(skip_comment(at, end), end);
    return between(at, text->bytes);
}

static bool has_comment(Slice text) {
    return take_comment(&text).size;
}

static size_t count_comments(Slice text, Slice like) {
    size_t count = 0;
    for (Slice each = take_comment(&text); each.size; each = take_comment(&text))
        count += each.size == like.size && memcmp(each.bytes, like.bytes, like.size) == 0;
    return count;
}

Slice json_lost_comment(Slice before, Slice after) {
    Slice rest = before, comment = take_comment(&rest);
    while (comment.size && count_comments(after, comment) >= count_comments(before, comment))
        comment = take_comment(&rest);
    return comment;
}

// The line that ends at `end`.
static Slice line_before(const char *start, const char *end) {
    const char *at = end;
    while (at != start && at[-1] != '\n')
        at--;
    return between(at, end);
}

static Slice line_so_far(const Writer *writer) {
    return line_before(writer->out->items, writer->out->items + writer->out->count);
}

static size_t indent_of(Slice line) {
    size_t size = 0;
    while (size < line.size && (line.bytes[size] == ' ' || line.bytes[size] == '\t'))
        size++;
    return size;
}

static void new_line(Writer *writer, size_t indent) {
    buffer_print(writer->out, "%s%*s", writer->line_end, (int)indent, "");
    writer->in_comment = false;
}

static void put(Writer *writer, Slice text) {
    if (!text.size)
        return;
    if (writer->in_comment && text.bytes[0] != '\n' && text.bytes[0] != '\r')
        new_line(writer, indent_of(line_so_far(writer)));
    writer->in_comment = false;
    buffer_append(writer->out, text.bytes, text.size);
}

static void put_words(Writer *writer, const char *text) {
    put(writer, slice_of(text));
}

static void put_key(Writer *writer, const char *name) {
    Json *text = json_object_new_string(name);
    put_words(writer, json_text(text));
    json_object_put(text);
}

static void put_on_one_line(Writer *writer, Json *value) {
    Entries entries = entries_of(value);
    bool object = json_object_is_type(value, json_type_object);
    VEC_EACH (entry, &entries) {
        put_words(writer, entry > entries.items ? ", " : object ? "{ " : "[");
        if (object) {
            put_key(writer, entry->name);
            put_words(writer, ": ");
        }
        put_on_one_line(writer, entry->value);
    }
    put_words(writer, !entries.count ? json_text(value) : object ? " }" : "]");
    VEC_FREE(&entries);
}

static bool fits_line(const Writer *writer, Json *value, size_t extra) {
    Buffer line = {0};
    put_on_one_line(&(Writer){.out = &line}, value);
    bool fits = line_so_far(writer).size + line.count + extra < LINE_WIDTH;
    VEC_FREE(&line);
    return fits;
}

// Something of several lines that has only been moved.
static const Span *find_moved(const Span *span, Json *value) {
    if (!has(span->text, '\n'))
        return NULL;
    const Span *found = json_object_equal(span->value, value) ? span : NULL;
    for (size_t i = 0; !found && i < span->items.count; i++)
        found = find_moved(&span->items.items[i], value);
    return found;
}

static void put_moved(Writer *writer, const Span *moved) {
    size_t was = indent_of(line_before(writer->root->text.bytes, moved->text.bytes)),
           now = indent_of(line_so_far(writer));
    for (Slice rest = moved->text; rest.size;) {
        const char *end = rest.bytes + rest.size, *line_end = memchr(rest.bytes, '\n', rest.size);
        put(writer, between(rest.bytes, line_end ? line_end + 1 : end));
        rest = between(line_end ? line_end + 1 : end, end);
        size_t indent = indent_of(rest);
        if (indent)
            buffer_print(writer->out, "%*s", (int)(MAX(indent + now, was) - was), "");
        rest = between(rest.bytes + indent, end);
    }
}

static void put_new(Writer *writer, Json *value, bool spread) {
    const Span *moved = is_container(value) ? find_moved(writer->root, value) : NULL;
    Entries entries = entries_of(value);
    bool object = json_object_is_type(value, json_type_object);
    if (moved) {
        put_moved(writer, moved);
    } else if (!entries.count || (!spread && fits_line(writer, value, 1))) {
        put_on_one_line(writer, value);
    } else {
        size_t indent = indent_of(line_so_far(writer));
        VEC_EACH (entry, &entries) {
            put_words(writer, entry > entries.items ? "," : object ? "{" : "[");
            new_line(writer, indent + INDENT);
            if (object) {
                put_key(writer, entry->name);
                put_words(writer, ": ");
            }
            put_new(writer, entry->value, false);
        }
        new_line(writer, indent);
        put_words(writer, object ? "}" : "]");
    }
    VEC_FREE(&entries);
}

static void match(Entry *entry, Span *old, bool fitting) {
    if (entry->old || old->taken || !fitting)
        return;
    entry->old = old;
    old->taken = true;
}

static bool is_same(const Entry *entry, const Span *old) {
    return entry->name ? old->name && strcmp(entry->name, old->name) == 0
                       : json_object_equal(entry->value, old->value);
}

// What is left over in the same place is taken to have been renamed or changed.
static void match_entries(Entries *entries, Span *old) {
    Span *items = old->items.items;
    bool as_many = entries->count == old->items.count;
    for (size_t i = 0; as_many && i < entries->count; i++)
        match(&entries->items[i], &items[i], is_same(&entries->items[i], &items[i]));
    VEC_EACH (entry, entries)
        VEC_EACH (item, &old->items)
            match(entry, item, is_same(entry, item));
    for (size_t i = 0; as_many && i < entries->count; i++)
        match(&entries->items[i], &items[i], true);
}

// A new entry is spaced as the last of the old ones is.
static void put_lead(Writer *writer, const Span *old, const Entry *entry, bool first) {
    Slice own = entry->old ? entry->old->lead : (Slice){0}, opening = old->items.items[0].lead,
          last = old->items.items[old->items.count - 1].lead;
    bool stays = entry->old && first == (entry->old == old->items.items);
    if (stays || has(own, '\n') || has_comment(own)) {
        put(writer, own);
    } else if (first && !has_comment(opening)) {
        put(writer, opening);
    } else if (!entry->old && has(last, '\n')) {
        Slice line = line_before(last.bytes, last.bytes + last.size);
        new_line(writer, 0);
        put(writer, (Slice){line.bytes, indent_of(line)});
    } else if (!entry->old &&
               !fits_line(writer, entry->value, entry->name ? strlen(entry->name) + 8 : 4)) {
        new_line(writer, indent_of(line_so_far(writer)) + INDENT);
    } else {
        put_words(writer, " ");
    }
}

static void put_value(Writer *writer, Span *old, Json *value);

static void put_entries(Writer *writer, Span *old, Entries *entries) {
    match_entries(entries, old);
    bool last_comma = old->items.items[old->items.count - 1].comma;
    put(writer, (Slice){old->text.bytes, 1});
    VEC_EACH (entry, entries) {
        Span *item = entry->old;
        put_lead(writer, old, entry, entry == entries->items);
        if (entry->name && item && is_same(entry, item))
            put(writer, item->key);
        else if (entry->name)
            put_key(writer, entry->name);
        if (entry->name)
            put(writer, item ? item->colon : slice_of(": "));
        put_value(writer, item, entry->value);
        put(writer, item ? item->trail : (Slice){0});
        if (last_comma || entry < entries->items + entries->count - 1)
            put_words(writer, ",");
        if (item && item->tail.size) {
            put(writer, item->tail);
            writer->in_comment = text_trim(item->tail).bytes[1] == '/';
        }
    }
    put(writer, old->closing);
    put(writer, (Slice){old->text.bytes + old->text.size - 1, 1});
}

static void put_value(Writer *writer, Span *old, Json *value) {
    Entries entries = entries_of(value);
    bool alike = old && json_object_get_type(old->value) == json_object_get_type(value),
         equal = old && json_object_equal(old->value, value);
    // One that was on a line of its own size is spread out once it outgrows that.
    bool outgrown = alike && !equal && !has(old->text, '\n') && !has_comment(old->text) &&
                    line_so_far(writer).size + old->text.size < LINE_WIDTH &&
                    !fits_line(writer, value, 1);
    if (equal && !entries.count)
        put(writer, old->text);
    else if (alike && old->items.count && !outgrown && (entries.count || has_comment(old->text)))
        put_entries(writer, old, &entries);
    else
        put_new(writer, value, old && old == writer->root);
    VEC_FREE(&entries);
}

void json_rewrite(Slice before, Json *value, Buffer *out) {
    Span root = {.value = json_parse(before, &(Error){""})};
    before = root.value ? before : slice_of("{}\n");
    const char *end = before.bytes + before.size,
               *start = skip_blank(text_without_byte_order_mark(before).bytes, end),
               *after = read_span(&root, start, end);
    Writer writer = {out, has(before, '\r') ? "\r\n" : "\n", &root, false};
    out->count = 0;
    VEC_RESERVE(out, before.size);
    put(&writer, between(before.bytes, start));
    put_value(&writer, &root, value);
    put(&writer, between(after, end));
    json_object_put(root.value);
    free_span(&root);
}
