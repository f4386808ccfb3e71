#include "console/sandbox.h"

#include "base/error.h"
#include "console/patterns.h"

#include <lualib.h>

enum { INSTRUCTIONS_PER_CHECK = 1000, VALUE_DEPTH_LIMIT = 32 };

// Replaces what would differ between runs, or would outlast the budget inside C.
static const char prelude[] =
    "local next, type, error, setmetatable, rawget = next, type, error, setmetatable, rawget\n"
    "local sort, format, tostring, getmetatable, select = table.sort, string.format, tostring, "
    "getmetatable, select\n"
    "local rank = { boolean = 1, number = 2, string = 3 }\n"
    "local function before(a, b)\n"
    "  if type(a) ~= type(b) then return rank[type(a)] < rank[type(b)] end\n"
    "  if type(a) == 'boolean' then return b and not a end\n"
    "  return a < b\n"
    "end\n"
    "function pairs(t)\n"
    "  if type(t) ~= 'table' then error('pairs needs a table', 2) end\n"
    "  local keys, at = {}, 0\n"
    "  for key in next, t do\n"
    "    if not rank[type(key)] then error('pairs needs keys that have an order', 2) end\n"
    "    keys[#keys + 1] = key\n"
    "  end\n"
    "  sort(keys, before)\n"
    "  return function()\n"
    "    repeat at = at + 1 until keys[at] == nil or t[keys[at]] ~= nil\n"
    "    if keys[at] ~= nil then return keys[at], t[keys[at]] end\n"
    "  end\n"
    "end\n"
    "function table.sort(t, less)\n"
    "  less = less or function(a, b) return a < b end\n"
    "  local from, to, n, width = table.move(t, 1, #t, 1, {}), {}, #t, 1\n"
    "  while width < n do\n"
    "    for start = 1, n, 2 * width do\n"
    "      local a, b, stop = start, start + width, math.min(start + 2 * width - 1, n)\n"
    "      for i = start, stop do\n"
    "        if b <= stop and (a >= start + width or less(from[b], from[a])) then to[i], b = "
    "from[b], b + 1\n"
    "        else to[i], a = from[a], a + 1 end\n"
    "      end\n"
    "    end\n"
    "    from, to, width = to, from, 2 * width\n"
    "  end\n"
    "  table.move(from, 1, n, 1, t)\n"
    "end\n"
    "function table.move(from, first, last, at, to)\n"
    "  local copy = {}\n"
    "  for i = first, last do copy[i] = from[i] end\n"
    "  to = to or from\n"
    "  for i = first, last do to[at + i - first] = copy[i] end\n"
    "  return to\n"
    "end\n"
    "local function plain(value)\n"
    "  local meta = getmetatable(value)\n"
    "  if rank[type(value)] or value == nil or type(meta) == 'table' and meta.__tostring then "
    "return value end\n"
    "  return type(value)\n"
    "end\n"
    "function _G.tostring(value) return tostring(plain(value)) end\n"
    "function string.format(pattern, ...)\n"
    "  if pattern:gsub('%%%%', ''):find('%%[-%d]*p') then error('%p would show an address', 2) "
    "end\n"
    "  local values = table.pack(...)\n"
    "  for i = 1, values.n do values[i] = plain(values[i]) end\n"
    "  return format(pattern, table.unpack(values, 1, values.n))\n"
    "end\n"
    "local rep = string.rep\n"
    "function string.rep(text, count, gap) return #text + #(gap or '') == 0 and '' or rep(text, "
    "count, gap) end\n"
    "function _G.setmetatable(t, meta)\n"
    "  if meta and (rawget(meta, '__gc') or rawget(meta, '__mode') or rawget(meta, '__len')) then\n"
    "    error('__gc, __mode and __len are not allowed', 2)\n"
    "  end\n"
    "  return setmetatable(t, meta)\n"
    "end\n"
    "for _, name in ipairs{ 'next', 'load', 'loadfile', 'dofile', 'collectgarbage', 'warn', "
    "'rawset', 'xpcall' } do _G[name] = nil end\n"
    "string.dump, math.randomseed = nil, nil\n";

Sandbox *sandbox_of(lua_State *lua) {
    void *sandbox = NULL;
    lua_getallocf(lua, &sandbox);
    return sandbox;
}

static void *allocate(void *context, void *block, size_t old_size, size_t new_size) {
    Sandbox *sandbox = context;
    size_t after = sandbox->memory - (block ? old_size : 0) + new_size;
    if (after > sandbox->memory && after > SANDBOX_MEMORY_LIMIT)
        return NULL;
    sandbox->memory = after;
    if (new_size)
        return memory_resize(block, new_size, 1);
    free(block);
    return NULL;
}

// The innermost line that is a pack's own, and not the prelude's.
static void push_place(lua_State *lua) {
    lua_Debug frame;
    for (int level = 0; lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "Sl", &frame);
        if (frame.source[0] == '@') {
            lua_pushfstring(lua, "%s:%d: ", frame.source + 1, frame.currentline);
            return;
        }
    }
    lua_pushliteral(lua, "");
}

static void on_count(lua_State *lua, lua_Debug *frame) {
    (void)frame;
    sandbox_charge(lua, INSTRUCTIONS_PER_CHECK);
}

void sandbox_charge(lua_State *lua, int64_t instructions) {
    Sandbox *sandbox = sandbox_of(lua);
    sandbox->budget -= instructions;
    if (sandbox->budget >= 0)
        return;
    lua_sethook(lua, on_count, LUA_MASKCOUNT, 1); // so that pcall cannot carry on regardless
    push_place(lua);
    lua_pushliteral(lua, "it ran for too long; is there an endless loop?");
    lua_concat(lua, 2);
    lua_error(lua);
}

// Makes sure that the message starts with a pack's file and line.
static int explain(lua_State *lua) {
    const char *message =
        lua_type(lua, 1) == LUA_TSTRING ? lua_tostring(lua, 1) : "an error that is not text";
    if (strstr(message, ".lua:"))
        return 1;
    push_place(lua);
    lua_pushstring(lua, message);
    lua_concat(lua, 2);
    return 1;
}

bool sandbox_run(Sandbox *sandbox, lua_CFunction body, void *context, Error *error) {
    lua_State *lua = sandbox->lua;
    sandbox->budget = SANDBOX_INSTRUCTION_LIMIT;
    lua_sethook(lua, on_count, LUA_MASKCOUNT, INSTRUCTIONS_PER_CHECK);
    lua_pushcfunction(lua, explain);
    lua_pushcfunction(lua, body);
    lua_pushlightuserdata(lua, context);
    int status = lua_pcall(lua, 1, 0, 1);
    if (status == LUA_ERRMEM)
        error_write(error, "it used more than %d MiB", SANDBOX_MEMORY_LIMIT >> 20);
    else if (status != LUA_OK)
        error_write(error, "%s",
                    lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "it failed");
    lua_settop(lua, 0);
    return status == LUA_OK;
}

static int random_number(lua_State *lua) {
    Random *random = sandbox_of(lua)->random;
    if (!random)
        return luaL_error(lua, "math.random belongs in a handler: there is no world yet");
    if (!lua_gettop(lua)) {
        lua_pushnumber(lua, random_real(random));
        return 1;
    }
    lua_Integer low = lua_gettop(lua) > 1 ? luaL_checkinteger(lua, 1) : 1,
                high = luaL_checkinteger(lua, lua_gettop(lua));
    luaL_argcheck(lua, low >= INT32_MIN && low <= high && high <= INT32_MAX, 1,
                  "the range is empty or too large");
    lua_pushinteger(lua, random_between(random, (int32_t)low, (int32_t)high));
    return 1;
}

static int print_line(lua_State *lua) {
    int count = lua_gettop(lua);
    sandbox_charge(lua, 50000);
    push_place(lua);
    for (int i = 1; i <= count; i++) {
        lua_getglobal(lua, "tostring");
        lua_pushvalue(lua, i);
        lua_call(lua, 1, 1);
        lua_pushliteral(lua, " ");
        lua_concat(lua, 3);
    }
    log_line("%s", lua_tostring(lua, -1));
    return 0;
}

static int set_global(lua_State *lua) {
    if (sandbox_of(lua)->sealed)
        return luaL_error(lua,
                          "the global \"%s\" would be lost with the next save; use local, a "
                          "component or perigee.store",
                          luaL_tolstring(lua, 2, NULL));
    lua_rawset(lua, 1);
    return 0;
}

static int release_json(lua_State *lua) {
    json_object_put(*(Json **)lua_touserdata(lua, 1));
    return 0;
}

static int set_up(lua_State *lua) {
    static const luaL_Reg libraries[] = {{LUA_GNAME, luaopen_base},
                                         {LUA_TABLIBNAME, luaopen_table},
                                         {LUA_STRLIBNAME, luaopen_string},
                                         {LUA_MATHLIBNAME, luaopen_math},
                                         {LUA_UTF8LIBNAME, luaopen_utf8}};
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        luaL_requiref(lua, libraries[i].name, libraries[i].func, true);
    patterns_guard(lua);
    if (luaL_loadbufferx(lua, prelude, sizeof prelude - 1, "=perigee", "t") != LUA_OK)
        return lua_error(lua);
    lua_call(lua, 0, 0);
    lua_getglobal(lua, "pairs");
    lua_setfield(lua, LUA_REGISTRYINDEX, "pairs");
    lua_register(lua, "print", print_line);
    lua_getglobal(lua, LUA_MATHLIBNAME);
    luaL_setfuncs(lua, (const luaL_Reg[]){{"random", random_number}, {0}}, 0);
    luaL_newmetatable(lua, "json");
    luaL_setfuncs(lua, (const luaL_Reg[]){{"__gc", release_json}, {0}}, 0);
    lua_pushglobaltable(lua);
    lua_newtable(lua);
    luaL_setfuncs(lua, (const luaL_Reg[]){{"__newindex", set_global}, {"__metatable", NULL}, {0}},
                  0);
    lua_setmetatable(lua, -2);
    return 0;
}

void sandbox_open(Sandbox *sandbox) {
    *sandbox = (Sandbox){0};
    sandbox->lua = lua_newstate(allocate, sandbox);
    Error error;
    if (!sandbox->lua || !sandbox_run(sandbox, set_up, NULL, &error))
        abort(); // it runs nothing but our own prelude
}

void sandbox_close(Sandbox *sandbox) {
    lua_close(sandbox->lua);
}

Json *sandbox_own(lua_State *lua, Json *value) {
    *(Json **)lua_newuserdatauv(lua, sizeof(Json *), 0) = value;
    luaL_setmetatable(lua, "json");
    return value;
}

void sandbox_push(lua_State *lua, Json *value) {
    luaL_checkstack(lua, 3, NULL);
    sandbox_charge(lua, 5);
    switch (json_object_get_type(value)) {
    case json_type_null:
        lua_pushnil(lua);
        break;
    case json_type_boolean:
        lua_pushboolean(lua, json_object_get_boolean(value));
        break;
    case json_type_double:
        lua_pushnumber(lua, json_object_get_double(value));
        break;
    case json_type_int:
        lua_pushinteger(lua, json_object_get_int64(value));
        break;
    case json_type_string:
        lua_pushlstring(lua, json_object_get_string(value),
                        (size_t)json_object_get_string_len(value));
        break;
    case json_type_array:
        lua_newtable(lua);
        for (size_t i = 0; i < json_object_array_length(value); i++) {
            sandbox_push(lua, json_object_array_get_idx(value, i));
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        }
        break;
    case json_type_object:
        lua_newtable(lua);
        json_object_object_foreach (value, key, part) {
            sandbox_push(lua, part);
            lua_setfield(lua, -2, key);
        }
    }
}

// A value, or an empty list or object that fill_json then fills. Tables with a first item are
// lists.
static Json *begin_json(lua_State *lua, int index) {
    size_t size = 0;
    sandbox_charge(lua, 20);
    switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
        return NULL;
    case LUA_TBOOLEAN:
        return json_object_new_boolean(lua_toboolean(lua, index));
    case LUA_TNUMBER:
        if (!isfinite(lua_tonumber(lua, index)))
            luaL_error(lua, "a number is not finite");
        return lua_isinteger(lua, index) ? json_object_new_int64(lua_tointeger(lua, index))
                                         : json_real(lua_tonumber(lua, index));
    case LUA_TSTRING:
        lua_tolstring(lua, index, &size);
        sandbox_charge(lua, (int64_t)size);
        return json_slice((Slice){lua_tostring(lua, index), size});
    case LUA_TTABLE:
        return lua_rawlen(lua, index) ? json_object_new_array() : json_object_new_object();
    default:
        luaL_error(lua, "a %s cannot be given to the world", luaL_typename(lua, index));
        return NULL;
    }
}

// Each part joins its parent before it is filled, so an error leaves nothing without an owner.
static void fill_json(lua_State *lua, int index, Json *json, int depth) {
    if (lua_type(lua, index) != LUA_TTABLE)
        return;
    if (depth == VALUE_DEPTH_LIMIT)
        luaL_error(lua, "tables nest deeper than %d", VALUE_DEPTH_LIMIT);
    luaL_checkstack(lua, 6, NULL);
    bool is_list = json_object_is_type(json, json_type_array);
    lua_getfield(lua, LUA_REGISTRYINDEX, "pairs");
    lua_pushvalue(lua, index);
    lua_call(lua, 1, 1);
    for (int next = lua_gettop(lua);; lua_settop(lua, next)) {
        lua_pushvalue(lua, next);
        lua_call(lua, 0, 2);
        if (lua_isnil(lua, -2))
            break;
        if (is_list ? !lua_isinteger(lua, -2) : lua_type(lua, -2) != LUA_TSTRING)
            luaL_error(lua, "a table must be a list, or have only names as keys");
        Json *part = begin_json(lua, -1);
        if (is_list)
            json_object_array_add(json, part);
        else
            json_object_object_add(json, lua_tostring(lua, -2), part);
        fill_json(lua, lua_gettop(lua), part, depth + 1);
    }
    lua_pop(lua, 3);
}

Json *sandbox_json(lua_State *lua, int index) {
    Json *json = sandbox_own(lua, begin_json(lua, index));
    fill_json(lua, index, json, 0);
    return json;
}
