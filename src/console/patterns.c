// No hook runs inside Lua's matcher, and a pattern may backtrack for years. So each search is first
// rehearsed here, step for step and on the budget, and only then given to Lua, whose answers and
// errors stand.
#include "console/patterns.h"

#include <ctype.h>
#include <lualib.h>

// Lua gives up at a depth of 200 and past 32 captures.
enum { DEPTH_LIMIT = 256, CAPTURE_LIMIT = 32, STEPS_PER_INSTRUCTION = 8, STEPS_PER_CHARGE = 4096 };
// Lua compares a capture many bytes at a time.
enum { BYTES_PER_STEP = 64 };

// In place of the index at which a match ends.
enum { NO_MATCH = -1, MALFORMED = -2 };

typedef struct {
    int64_t from, to; // `to` is negative while it is open, and for one that is only a position
    bool open;
} Capture;

typedef struct {
    lua_State *lua;
    const unsigned char *text, *pattern; // Lua ends each with a zero
    int64_t text_size, pattern_size, steps;
    Capture captures[CAPTURE_LIMIT];
    int capture_count, depth;
} Rehearsal;

static void spend(Rehearsal *self, int64_t steps) {
    self->steps += steps;
    if (self->steps < STEPS_PER_CHARGE)
        return;
    sandbox_charge(self->lua, self->steps / STEPS_PER_INSTRUCTION);
    self->steps = 0;
}

static int is_zero(int byte) {
    return !byte;
}

// `letter` is what follows a percent sign.
static bool in_class(int letter, int byte) {
    static const char letters[] = "acdglpsuwxz";
    static int (*const tests[])(int) = {isalpha, iscntrl, isdigit, isgraph,  islower, ispunct,
                                        isspace, isupper, isalnum, isxdigit, is_zero};
    const char *found = letter ? strchr(letters, tolower(letter)) : NULL;
    return found ? !tests[found - letters](byte) == !!isupper(letter) : letter == byte;
}

// Where the class, set or byte that begins at `item` ends.
static int64_t end_of_item(Rehearsal *self, int64_t item) {
    const unsigned char *pattern = self->pattern;
    if (pattern[item] != '[')
        return pattern[item] != '%'            ? item + 1
               : item + 1 < self->pattern_size ? item + 2
                                               : MALFORMED;
    int64_t first = item + 1 + (pattern[item + 1] == '^'), at = first;
    while (at < self->pattern_size && (at == first || pattern[at] != ']'))
        at += pattern[at] == '%' ? 2 : 1;
    spend(self, at - item);
    return at < self->pattern_size ? at + 1 : MALFORMED;
}

static bool item_takes(Rehearsal *self, int64_t item, int64_t end, int byte) {
    const unsigned char *pattern = self->pattern;
    spend(self, end - item);
    if (pattern[item] != '[')
        return pattern[item] == '%' ? in_class(pattern[item + 1], byte)
                                    : pattern[item] == '.' || pattern[item] == byte;
    bool negated = pattern[item + 1] == '^', listed = false;
    for (int64_t at = item + 1 + negated; at < end - 1; at++) {
        if (pattern[at] == '%') {
            listed |= in_class(pattern[++at], byte);
        } else if (pattern[at + 1] == '-' && at + 2 < end - 1) {
            listed |= pattern[at] <= byte && byte <= pattern[at + 2];
            at += 2;
        } else {
            listed |= pattern[at] == byte;
        }
    }
    return listed != negated;
}

static bool takes_at(Rehearsal *self, int64_t item, int64_t end, int64_t at) {
    return at < self->text_size && item_takes(self, item, end, self->text[at]);
}

static int64_t attempt(Rehearsal *self, int64_t at, int64_t item);

static int64_t pass_parenthesis(Rehearsal *self, int64_t at, int64_t item) {
    int index = self->capture_count;
    bool opens = self->pattern[item] == '(', is_position = opens && self->pattern[item + 1] == ')';
    while (!opens && --index >= 0 && !self->captures[index].open)
        continue;
    if (index < 0 || index == CAPTURE_LIMIT)
        return MALFORMED;
    Capture *capture = &self->captures[index], before = *capture;
    *capture = opens ? (Capture){at, -1, !is_position} : (Capture){before.from, at, false};
    self->capture_count += opens;
    int64_t end = attempt(self, at, item + 1 + is_position);
    self->capture_count -= opens;
    *capture = before;
    return end;
}

// Each of these three moves `item` on, and returns where the text then stands.

static int64_t pass_balanced(Rehearsal *self, int64_t at, int64_t *item) {
    if ((*item += 4) > self->pattern_size)
        return MALFORMED;
    int opener = self->pattern[*item - 2], closer = self->pattern[*item - 1];
    if (at == self->text_size || self->text[at] != opener)
        return NO_MATCH;
    for (int64_t open = 1; ++at < self->text_size; spend(self, 1)) {
        open += self->text[at] == closer ? -1 : self->text[at] == opener;
        if (!open)
            return at + 1;
    }
    return NO_MATCH;
}

static int64_t pass_frontier(Rehearsal *self, int64_t at, int64_t *item) {
    int64_t set = *item + 2;
    if (self->pattern[set] != '[' || (*item = end_of_item(self, set)) == MALFORMED)
        return MALFORMED;
    return !item_takes(self, set, *item, at ? self->text[at - 1] : 0) &&
                   item_takes(self, set, *item, self->text[at])
               ? at
               : NO_MATCH;
}

static int64_t pass_copy(Rehearsal *self, int64_t at, int64_t *item) {
    int index = self->pattern[*item + 1] - '1';
    *item += 2;
    if (index < 0 || index >= self->capture_count || self->captures[index].open)
        return MALFORMED;
    Capture capture = self->captures[index];
    int64_t size = capture.to - capture.from;
    if (capture.to < 0 || size > self->text_size - at)
        return NO_MATCH;
    spend(self, size / BYTES_PER_STEP);
    return memcmp(self->text + capture.from, self->text + at, (size_t)size) ? NO_MATCH : at + size;
}

// The item, which takes the byte at `at`, is followed by one of * + - and ?.
static int64_t pass_repeats(Rehearsal *self, int64_t at, int64_t item, int64_t end) {
    int sign = self->pattern[end];
    int64_t reach = at, found = NO_MATCH;
    if (sign == '-') {
        while ((found = attempt(self, reach, end + 1)) == NO_MATCH &&
               takes_at(self, item, end, reach))
            reach++;
        return found;
    }
    for (reach++; sign != '?' && takes_at(self, item, end, reach);)
        reach++;
    for (; found == NO_MATCH && reach >= at + (sign == '+' || sign == '?'); reach--)
        found = attempt(self, reach, end + 1);
    return found;
}

static int64_t pass_items(Rehearsal *self, int64_t at, int64_t item) {
    while (at >= 0 && item < self->pattern_size) {
        int first = self->pattern[item], second = self->pattern[item + 1];
        spend(self, 1);
        if (first == '(' || first == ')')
            return pass_parenthesis(self, at, item);
        if (first == '$' && item + 1 == self->pattern_size)
            return at == self->text_size ? at : NO_MATCH;
        if (first == '%' && (second == 'b' || second == 'f' || isdigit(second))) {
            at = (second == 'b'   ? pass_balanced
                  : second == 'f' ? pass_frontier
                                  : pass_copy)(self, at, &item);
            continue;
        }
        int64_t end = end_of_item(self, item);
        if (end == MALFORMED)
            return MALFORMED;
        int sign = self->pattern[end];
        bool takes = takes_at(self, item, end, at), repeats = sign && strchr("*+-?", sign);
        int64_t found = takes && repeats ? pass_repeats(self, at, item, end) : NO_MATCH;
        if (takes && repeats && (found != NO_MATCH || sign != '?'))
            return found;
        if (!takes && (!repeats || sign == '+'))
            return NO_MATCH;
        at += !repeats;
        item = end + repeats;
    }
    return at;
}

static int64_t attempt(Rehearsal *self, int64_t at, int64_t item) {
    spend(self, 1);
    int64_t end = ++self->depth > DEPTH_LIMIT ? MALFORMED : pass_items(self, at, item);
    self->depth--;
    return end;
}

typedef enum { SEARCH_FIND, SEARCH_MATCH, SEARCH_GMATCH, SEARCH_GSUB, SEARCH_COUNT } Search;

static void rehearse(Rehearsal *self, int64_t at, bool anchored, int64_t most) {
    for (int64_t last_end = NO_MATCH; most > 0 && at <= self->text_size;) {
        int64_t end = attempt(self, at, anchored);
        bool counts = end >= 0 && end != last_end;
        most = anchored || end == MALFORMED ? 0 : most - counts;
        last_end = counts ? end : last_end;
        at = counts ? end : at + 1;
    }
}

// At each place, as much is compared as agrees with the pattern.
static void rehearse_plain(Rehearsal *self, int64_t at) {
    for (int64_t same = 0; same < self->pattern_size && at + self->pattern_size <= self->text_size;
         at++) {
        for (same = 0; same < self->pattern_size && self->text[at + same] == self->pattern[same];)
            same++;
        spend(self, 1 + same);
    }
}

// Its upvalues are Lua's own function, and which Search that is.
static int guard(lua_State *lua) {
    Search search = (Search)lua_tointeger(lua, lua_upvalueindex(2));
    size_t text_size = 0, pattern_size = 0;
    Rehearsal self = {.lua = lua};
    self.text = (const unsigned char *)luaL_checklstring(lua, 1, &text_size);
    self.pattern = (const unsigned char *)luaL_checklstring(lua, 2, &pattern_size);
    self.text_size = (int64_t)text_size;
    self.pattern_size = (int64_t)pattern_size;
    int64_t start = search == SEARCH_GSUB ? 1 : luaL_optinteger(lua, 3, 1);
    start = start > 0 ? start - 1 : start ? MAX(self.text_size + start, 0) : 0;
    bool plain = search == SEARCH_FIND;
    for (size_t i = 0; plain && !lua_toboolean(lua, 4) && i < pattern_size; i++)
        plain = !self.pattern[i] || !strchr("^$*+?.([%-", self.pattern[i]);
    if (plain && start <= self.text_size)
        rehearse_plain(&self, start);
    else
        rehearse(&self, start, search != SEARCH_GMATCH && self.pattern[0] == '^',
                 search == SEARCH_GSUB     ? luaL_optinteger(lua, 4, INT64_MAX)
                 : search == SEARCH_GMATCH ? INT64_MAX
                                           : 1);
    sandbox_charge(lua, self.steps / STEPS_PER_INSTRUCTION);
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

void patterns_guard(lua_State *lua) {
    static const char *const names[SEARCH_COUNT] = {"find", "match", "gmatch", "gsub"};
    lua_getglobal(lua, LUA_STRLIBNAME);
    for (Search search = 0; search < SEARCH_COUNT; search++) {
        lua_getfield(lua, -1, names[search]);
        lua_pushinteger(lua, search);
        lua_pushcclosure(lua, guard, 2);
        lua_setfield(lua, -2, names[search]);
    }
    lua_pop(lua, 1);
}
